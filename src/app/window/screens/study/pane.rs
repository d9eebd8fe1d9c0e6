//! This module draws the pane beside the study board: the players, the moves, the notes and the
//! engine's work.

use std::time::Duration;

use super::{
    analyst::Analyst,
    graph::{GRAPH, Graph},
    notation,
    open_game::OpenGame,
};
use crate::{
    app::{
        core::{
            analysis::{AnalysisState, LiveAnalysis},
            library::{
                Eval, NodeId, ReviewJob, Study,
                review::{self, Judgement},
            },
        },
        window::widgets::{Area, Painter, Spot, Style, fit, width, wrap},
    },
    chess::{Color, Position, color_name},
    engine::{EngineFault, PrincipalVariation},
    formats::{self, GameRecord, MoveNumber},
    pc::input::{Code, Key},
};

const TITLE_ROWS: usize = 2;
/// These count the rule above each part.
const ANALYSIS_ROWS: usize = 4;
const GRAPH_ROWS: usize = 5;
/// Each side's count stands under its name, in a column this wide.
const COUNT_COLUMNS: usize = 6;
const MIN_MOVES_ROWS: usize = 4;

/// The parts of the pane take only the rows that they need, and the moves get the rest.
pub struct Pane<'a> {
    game: &'a OpenGame,
    analyst: &'a Analyst,
    graph: Graph,
    notes: Vec<(String, Style)>,
    heading: Area,
    moves: Area,
    notes_area: Area,
    analysis: Area,
    review: Area,
}

impl<'a> Pane<'a> {
    pub fn new(mut area: Area, game: &'a OpenGame, analyst: &'a Analyst) -> Self {
        let study = game.study();
        let graph = Graph::new(study, analyst.review().map_or(&[], ReviewJob::assessed));
        let title_rows = wrap(&title_of(study.header()), area.columns).len().min(TITLE_ROWS);
        let heading = area.take_top(title_rows + 2);
        let has_review = analyst.review().is_some() || graph.is_worth_showing();
        // The analysis needs the room of the counts.
        let count_rows = if analyst.analysis().is_some() { 0 } else { Judgement::ALL.len() };
        let review = area.take_bottom(if has_review { GRAPH_ROWS + count_rows } else { 0 });
        let analysis =
            area.take_bottom(if analyst.analysis().is_some() { ANALYSIS_ROWS } else { 0 });
        let notes = notes_of(game, area.columns);
        let lines: usize = notes.iter().map(|(text, _)| wrap(text, area.columns).len()).sum();
        let room = (area.rows * 2 / 3).min(area.rows.saturating_sub(MIN_MOVES_ROWS));
        let notes_area = area.take_bottom(if lines == 0 { 0 } else { room.min(lines + 1) });
        Self { game, analyst, graph, notes, heading, moves: area, notes_area, analysis, review }
    }

    /// Returns how many lines of the notes do not fit.
    pub fn hidden_note_lines(&self) -> usize {
        let lines = self.notes.iter().map(|(text, _)| wrap(text, self.notes_area.columns).len());
        lines.sum::<usize>().saturating_sub(self.notes_area.rows.saturating_sub(1))
    }

    /// Returns how many lines of the notes are in sight.
    pub fn note_rows(&self) -> usize {
        self.notes_area.rows.saturating_sub(1)
    }

    pub fn draw(&self, painter: &mut Painter, notes_scroll: usize) {
        let study = self.game.study();
        draw_heading(painter, self.heading, study);
        let mut moves = self.moves;
        let rule = moves.take_top(1);
        let eval = study.node().annotations().eval;
        painter.rule(rule, &eval.map_or("Moves".to_owned(), score_text));
        if study.header().score() != "*" {
            painter.right_text(
                rule.inset(1, 0),
                &format!(" {} ", study.header().score()),
                Style::Strong,
            );
        }
        notation::draw(painter, moves, study);
        if self.notes_area.rows > 0 {
            self.draw_notes(painter, notes_scroll);
        }
        if let Some(analysis) = self.analyst.analysis() {
            draw_analysis(painter, self.analysis, analysis, self.analyst.heading());
        }
        if self.review.rows > 0 {
            self.draw_review(painter);
        }
    }

    fn draw_notes(&self, painter: &mut Painter, scroll: usize) {
        let (study, mut area) = (self.game.study(), self.notes_area);
        let rule = area.take_top(1);
        painter.rule(rule, &label_of(study));
        let hidden = self.hidden_note_lines();
        if hidden > 0 {
            let mut keys = rule.inset(1, 0).take_right(12);
            for key in [Code::PgUp, Code::PgDn].map(Key::plain) {
                keys = painter.link(keys, &format!(" {key} "), Style::Strong, Spot::Key(key));
            }
        }
        let mut skip = scroll.min(hidden);
        for (text, style) in &self.notes {
            let lines = wrap(text, area.columns);
            let shown = &lines[skip.min(lines.len())..];
            skip = skip.saturating_sub(lines.len());
            painter.pieces(area.take_top(shown.len()), shown, 0, *style);
        }
    }

    fn draw_review(&self, painter: &mut Painter) {
        let mut area = self.review;
        let rule = area.take_top(1);
        painter.rule(rule, "Review");
        self.graph.draw(painter, area.take_bottom(GRAPH_ROWS - 1));
        if let Some(job) = self.analyst.review() {
            let progress = format!(" {} of {} ", job.assessed().len(), job.total());
            painter.right_text(rule.inset(1, 0), &progress, Style::Notice);
            painter.paragraph(
                area,
                "The engine is going through the game. Esc stops it.",
                Style::Plain,
            );
        } else if area.rows > 0 {
            painter.right_text(rule, " White Black ", Style::Quiet);
            for (row, judgement) in area.each_row().zip(Judgement::ALL) {
                draw_counts(painter, row, self.game.study(), judgement);
            }
        }
    }
}

/// A click on a side's count shows its next move of that kind.
fn draw_counts(painter: &mut Painter, mut row: Area, study: &Study, judgement: Judgement) {
    let name = match judgement {
        Judgement::Inaccuracy => "Inaccuracies",
        Judgement::Mistake => "Mistakes",
        Judgement::Blunder => "Blunders",
    };
    let mut counts = row.take_right(2 * COUNT_COLUMNS);
    let sign = formats::symbol_of(judgement.nag()).unwrap_or_default();
    row = painter.text(row, &format!("{sign:3}"), Style::Notice);
    painter.text(row, name, Style::Plain);
    for plies in review::plies_judged(study.tree(), judgement) {
        let count = format!("{:^COUNT_COLUMNS$}", plies.len());
        counts = match plies.iter().find(|ply| **ply > study.ply()).or(plies.first()) {
            Some(next) => painter.link(counts, &count, Style::Strong, Spot::Item(GRAPH, *next)),
            None => painter.text(counts, &count, Style::Plain),
        };
    }
}

fn score_text(eval: Eval) -> String {
    match eval {
        Eval::Centipawns(_) => format!("Score {}", eval.signed()),
        Eval::MateIn(0) => "Mate".to_owned(),
        Eval::MateIn(moves) => {
            format!(
                "{} mates in {}",
                color_name(Color::from_white(moves > 0)),
                moves.unsigned_abs()
            )
        }
    }
}

/// Returns the event, the place and the date.
pub fn title_of(header: &GameRecord) -> String {
    let date = header.tag("Date").map(|date| date.trim_end_matches(['.', '?']));
    let parts: Vec<&str> =
        [header.tag("Event"), header.tag("Site"), date].into_iter().flatten().collect();
    parts.join(", ")
}

/// Returns the player's name, with any rating.
pub fn player_of(header: &GameRecord, color: Color) -> String {
    let name = header.tag(color_name(color)).unwrap_or_default();
    match header.tag(color.fold_wb("WhiteElo", "BlackElo")) {
        Some(rating) => format!("{name} ({rating})"),
        None => name.to_owned(),
    }
}

/// Names the position that is shown by the move that led to it.
pub fn label_of(study: &Study) -> String {
    match study.cursor() {
        NodeId::ROOT => "Start".to_owned(),
        id => format!("{}{}", study.tree().number_of(id), notation::signed_name(study.tree(), id)),
    }
}

fn notes_of(game: &OpenGame, columns: usize) -> Vec<(String, Style)> {
    let study = game.study();
    let mut notes: Vec<_> = game.warnings().into_iter().map(|text| (text, Style::Notice)).collect();
    // The heading has no room for a very long title.
    let title = title_of(study.header());
    if study.cursor() == NodeId::ROOT && wrap(&title, columns).len() > TITLE_ROWS {
        notes.push((title, Style::Plain));
    }
    notes.push((study.node().annotations().text, Style::Plain));
    notes.retain(|(text, _)| !text.is_empty());
    notes
}

fn draw_heading(painter: &mut Painter, mut area: Area, study: &Study) {
    let players = area.take_bottom(2);
    let title = title_of(study.header());
    let mut lines = wrap(&title, area.columns);
    let rest = fit(lines.split_off(area.rows - 1).concat().trim_end(), area.columns);
    lines.push(&rest);
    painter.pieces(area, &lines, 0, Style::Notice);
    let has_long_name = Color::ALL.into_iter().any(|color| {
        let clock = study.clock(color).map_or(0, |left| clock_text(left).len() + 2);
        " White ".len() + width(&player_of(study.header(), color)) + clock > players.columns
    });
    for (color, mut row) in Color::ALL.into_iter().zip(players.each_row()) {
        if let Some(left) = study.clock(color) {
            row = painter.right_text(row, &format!(" {} ", clock_text(left)), Style::Notice);
        }
        let to_move = study.node().position().turn() == color;
        row = painter.text(row, if to_move { "►" } else { " " }, Style::Notice);
        let mut player = player_of(study.header(), color);
        let label = if has_long_name { &color_name(color)[..1] } else { color_name(color) };
        row = painter.text(row, &format!("{label} "), Style::Quiet);
        if width(&player) > row.columns {
            study.header().tag(color_name(color)).unwrap_or_default().clone_into(&mut player);
        }
        painter.text(row, &fit(&player, row.columns), Style::Strong);
    }
}

fn clock_text(left: Duration) -> String {
    let (minutes, seconds) = (left.as_secs() / 60, left.as_secs() % 60);
    match minutes / 60 {
        0 => format!("{minutes}:{seconds:02}"),
        hours => format!("{hours}:{:02}:{seconds:02}", minutes % 60),
    }
}

fn draw_analysis(painter: &mut Painter, mut area: Area, live: &LiveAnalysis, engine: &str) {
    let rule = area.take_top(1);
    painter.rule(rule, engine);
    let position = live.position();
    let text = match (live.state(), live.latest()) {
        (AnalysisState::Failed(EngineFault::NoMove), _) => {
            position.outcome().map(|outcome| format!("{outcome}.")).unwrap_or_default()
        }
        (AnalysisState::Failed(_), _) => "No analysis.".to_owned(),
        (_, Some(analysis)) => {
            painter.right_text(
                rule.inset(1, 0),
                &format!(" depth {} ", analysis.depth),
                Style::Quiet,
            );
            let score =
                |line: &PrincipalVariation| Eval::from_score(line.score, position.turn()).signed();
            let columns = analysis.lines().map(|line| score(line).len() + 1).max().unwrap_or(0);
            for (row, line) in area.each_row().zip(analysis.lines()) {
                let rest = painter.text(row, &fit(&score(line), columns), Style::Notice);
                painter.text(rest, &line_text(position, line, rest.columns), Style::Plain);
            }
            return;
        }
        (AnalysisState::Starting, None) => "The engine is starting.".to_owned(),
        (_, None) => "Thinking.".to_owned(),
    };
    painter.paragraph(area, &text, Style::Plain);
}

/// Returns as many whole moves of the line as fit.
fn line_text(start: &Position, line: &PrincipalVariation, columns: usize) -> String {
    let mut text = MoveNumber::of(start).to_string();
    let mut position = start.clone();
    for mv in line.moves() {
        let name = position.name_of(mv);
        let Ok(next) = position.after(mv) else { break };
        if text.len() + name.len() >= columns {
            break;
        }
        text.extend([&name, " "]);
        position = next;
    }
    text
}

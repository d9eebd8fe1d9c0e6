//! Draws the replay screen.

use super::{
    EXPORT, FASTER, PLAY, Replay, SLOWER, START_GAME, TURN_BOARD, file_name, viewer::Viewer,
};
use crate::{
    app::{
        NAME,
        window::{
            art::Mark,
            shared::WindowView,
            widgets::{Area, BoardView, Painter, Spot, Stage, Style, draw_moves, fit, width, wrap},
        },
    },
    chess::{Color, color_name},
    formats::{GameResult, MoveNumber},
    pc::input::{Code, Key},
};

const MAX_TITLE_ROWS: usize = 2;

/// Returns the part of the pane below the title and the two players.
pub fn below_heading(stage: Stage) -> Area {
    let mut pane = stage.pane;
    pane.take_top(MAX_TITLE_ROWS + 2);
    pane
}

pub fn draw(replay: &Replay, painter: &mut Painter, view: &WindowView) {
    let viewer = &replay.viewer;
    draw_bars(replay, painter);
    draw_controls(replay, painter);
    draw_heading(viewer, painter);
    let mut pane = below_heading(painter.stage);
    if replay.listing {
        let found = replay.finder.found().len();
        let title =
            if replay.finder.text().is_empty() { "Games".into() } else { format!("{found} found") };
        painter.rule(pane.take_top(1), &title);
        replay.finder.draw(painter, pane, "Find: ", |game| replay.games[game].label.to_string());
    } else {
        if viewer.has_notes() || long_title(viewer, pane).is_some() {
            let area = notes_area(painter.stage);
            pane.take_bottom(area.rows);
            draw_notes(viewer, painter, area);
        }
        let rule = pane.take_top(1);
        painter.rule(rule, "Moves");
        if viewer.record().result != GameResult::Open {
            painter.right_text(
                rule.inset(1, 0),
                &format!(" {} ", viewer.record().result),
                Style::Strong,
            );
        }
        let ply = |index: usize| {
            (viewer.scenes()[index + 1].name.as_str(), viewer.scenes()[index + 1].illegal)
        };
        draw_moves(painter, pane, &viewer.record().start, viewer.last_ply(), viewer.ply(), ply);
    }

    let scene = viewer.scene();
    let mut board =
        BoardView::new(scene.position.board(), replay.bottom, view.core.settings.legend);
    let moved = scene.mv.into_iter().flat_map(|mv| [mv.from, mv.to]);
    board.marks.extend(moved.map(|square| (square, Mark::LastMove)));
    board.marks.extend(scene.position.checked_king().map(|king| (king, Mark::Check)));
    board.draw(painter);
    if let Some(question) = &replay.question {
        question.draw_among_others(painter);
    }
}

fn draw_bars(replay: &Replay, painter: &mut Painter) {
    let (top, bottom) = (painter.stage.top_bar, painter.stage.bottom_bar);
    painter.bar(top);
    let more = if replay.indexing.is_some() { " so far" } else { "" };
    let count = format!(" Game {} of {}{more} ", replay.current + 1, replay.games.len());
    let rest = painter.right_text(top, if replay.has_many() { &count } else { "" }, Style::Bar);
    let file = file_name(&replay.games[replay.current].place.path);
    painter.text(rest, &fit(&format!(" {NAME}    Replay  {file}"), rest.columns), Style::Bar);

    painter.bar(bottom);
    let mut hints = vec![(Key::plain(Code::Esc), "Back")];
    if replay.has_many() {
        hints.push((Key::plain(Code::Tab), if replay.listing { "Moves" } else { "Games" }));
    }
    hints.extend([
        (START_GAME, "Start a game here"),
        (EXPORT, "Export"),
        (TURN_BOARD, "Turn board"),
    ]);
    painter.key_hints(bottom, &hints, Style::Bar);
}

/// Draws the row below the board.
fn draw_controls(replay: &Replay, painter: &mut Painter) {
    let play = if replay.viewer.next_move_at().is_some() { "Space Stop" } else { "Space Play" };
    let mut row = painter.stage.under_board.row(0);
    let mut pace = row.take_right(12);
    let buttons = [
        ("Home", Code::Home),
        ("◄", Code::Left),
        (play, PLAY.1),
        ("►", Code::Right),
        ("End", Code::End),
    ];
    for (label, code) in buttons {
        row = painter.link(row, &format!("[{label}]"), Style::Strong, Spot::Key(Key::plain(code)));
        row.take_left(1);
    }
    pace = painter.link(pace, "[-]", Style::Strong, Spot::Key(SLOWER));
    pace =
        painter.text(pace, &format!("{:^6}", format!("{}s", replay.pace.seconds())), Style::Plain);
    painter.link(pace, "[+]", Style::Strong, Spot::Key(FASTER));
}

/// It is always as high, so that the list below does not jump as the user goes through it.
fn draw_heading(viewer: &Viewer, painter: &mut Painter) {
    let mut pane = painter.stage.pane;
    let record = viewer.record();
    let year = record.tag("Date").map(|date| date.trim_end_matches(['.', '?']));
    let title: Vec<&str> =
        [record.tag("Event"), record.tag("Site"), year].into_iter().flatten().collect();
    let title = title.join(", ");
    let mut lines = wrap(&title, pane.columns);
    let rest = fit(&lines.split_off(lines.len().min(MAX_TITLE_ROWS - 1)).concat(), pane.columns);
    lines.push(&rest);
    painter.pieces(pane.take_top(MAX_TITLE_ROWS), &lines, 0, Style::Notice);
    for color in [Color::White, Color::Black] {
        let to_move = viewer.scene().position.turn() == color;
        let mut row =
            painter.text(pane.take_top(1), if to_move { "► " } else { "  " }, Style::Notice);
        row = painter.text(row, &fit(color_name(color), 6), Style::Quiet);
        painter.text(
            row,
            &fit(record.tag(color_name(color)).unwrap_or_default(), row.columns),
            Style::Strong,
        );
    }
}

/// Returns a title for which the heading has no room.
fn long_title(viewer: &Viewer, pane: Area) -> Option<&str> {
    viewer.record().tag("Event").filter(|title| width(title) > pane.columns * 3 / 2)
}

/// Its first row is a rule.
fn notes_area(stage: Stage) -> Area {
    let mut pane = below_heading(stage);
    pane.take_bottom(pane.rows / 2)
}

fn note_paragraphs(viewer: &Viewer, area: Area) -> Vec<(String, Style)> {
    let mut paragraphs: Vec<_> =
        viewer.warnings().into_iter().map(|text| (text, Style::Notice)).collect();
    if viewer.ply() == 0
        && let Some(title) = long_title(viewer, area)
    {
        paragraphs.push((title.to_owned(), Style::Plain));
    }
    paragraphs.push((viewer.scene().notes.clone(), Style::Plain));
    paragraphs.retain(|(text, _)| !text.is_empty());
    paragraphs
}

/// Returns how many lines of the notes do not fit.
pub fn hidden_note_lines(viewer: &Viewer, stage: Stage) -> usize {
    let area = notes_area(stage);
    let paragraphs = note_paragraphs(viewer, area);
    let lines: usize = paragraphs.iter().map(|(text, _)| wrap(text, area.columns).len()).sum();
    lines.saturating_sub(area.rows - 1)
}

fn draw_notes(viewer: &Viewer, painter: &mut Painter, mut area: Area) {
    let scene = viewer.scene();
    let title = match viewer.ply().checked_sub(1) {
        Some(before) => {
            format!("{}{}", MoveNumber::of(&viewer.scenes()[before].position), scene.name)
        }
        None => "Start".into(),
    };
    let rule = area.take_top(1);
    painter.rule(rule, &title);

    let hidden = hidden_note_lines(viewer, painter.stage);
    if hidden > 0 {
        let mut arrows = rule.inset(1, 0).take_right(12);
        for code in [Code::PgUp, Code::PgDn] {
            let key = Key::plain(code);
            arrows = painter.link(arrows, &format!(" {key} "), Style::Strong, Spot::Key(key));
        }
    }
    let mut skip = viewer.notes_scroll().min(hidden);
    for (text, style) in &note_paragraphs(viewer, area) {
        let lines = wrap(text, area.columns);
        let shown = &lines[skip.min(lines.len())..];
        skip = skip.saturating_sub(lines.len());
        painter.pieces(area.take_top(shown.len()), shown, 0, *style);
    }
}

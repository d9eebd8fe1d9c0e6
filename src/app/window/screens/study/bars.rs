//! This module draws the study screen's two bars, and the rows below the table about the selected
//! game.

use super::{
    commands::{Page, StudyCommand},
    game_list::GameList,
    notation,
    open_game::OpenGame,
    pane,
};
use crate::{
    app::{
        NAME,
        core::library::{NodeId, Study},
        window::widgets::{Area, Painter, Spot, Style, fit, width},
    },
    chess::Color,
    pc::input::{Code, Key},
};

/// Below the table, this many moves are shown before the one that is on the board.
const PLIES_BEFORE: usize = 5;

pub fn draw_top(
    painter: &mut Painter,
    title: &str,
    games: &GameList,
    game: &OpenGame,
    is_saving: bool,
) {
    let mut bar = painter.stage.top_bar;
    painter.bar(bar);
    if games.has_many() {
        let more = if games.is_indexing() { " so far" } else { "" };
        let count =
            format!(" Game {} of {}{more} ", game.index() + 1, games.table().entries().len());
        bar = painter.right_text(bar, &count, Style::Bar);
    }
    if is_saving {
        bar = painter.right_text(bar, " Saving... ", Style::Bar);
    } else if game.study().has_unsaved_work() {
        let key = StudyCommand::Save.key();
        let text = format!(" {key} Save ");
        painter.link(bar.take_right(width(&text) + 1), &text, painter.on_bar(), Spot::Key(key));
    }
    painter.text(bar, &fit(&format!(" {NAME}    Study  {title}"), bar.columns), Style::Bar);
}

pub fn draw_bottom(painter: &mut Painter, page: Page, has_many: bool) {
    let commands: &[(StudyCommand, &str)] = match page {
        Page::Table => &[
            (StudyCommand::SwitchPage, "Board"),
            (StudyCommand::ChoosePlayer, "Colour"),
            (StudyCommand::FindPosition, "Position"),
            (StudyCommand::Export, "Export"),
            (StudyCommand::SortByNext, "Sort"),
            (StudyCommand::Help, "Keys"),
        ],
        Page::Board => &[
            if has_many {
                (StudyCommand::SwitchPage, "Games")
            } else {
                (StudyCommand::Export, "Export")
            },
            (StudyCommand::Analyse, "Analyse"),
            (StudyCommand::StartGame, "Play here"),
            (StudyCommand::Review, "Review"),
            (StudyCommand::Comment, "Comment"),
            (StudyCommand::Help, "Keys"),
        ],
    };
    let mut hints = vec![(Key::plain(Code::Esc), "Back")];
    hints.extend(commands.iter().map(|(command, label)| (command.key(), *label)));
    painter.bar(painter.stage.bottom_bar);
    painter.key_hints(painter.stage.bottom_bar, &hints, Style::Bar);
}

/// Shows in full what the columns may cut, and the moves around the one that is on the board.
pub fn draw_preview(painter: &mut Painter, mut area: Area, study: &Study) {
    let header = study.header();
    painter.rule(area.take_top(1), fit(&pane::title_of(header), area.columns - 4).trim_end());
    let mut area = area.inset(1, 0);
    let [white, black] = Color::ALL.map(|color| pane::player_of(header, color));
    let players = area.take_top(1);
    if !white.is_empty() || !black.is_empty() {
        painter.text(players, &fit(&format!("{white} - {black}"), area.columns), Style::Strong);
    }
    let tree = study.tree();
    let mut shown: Vec<NodeId> = tree.ancestry(study.cursor()).skip(1).take(PLIES_BEFORE).collect();
    shown.reverse();
    shown.extend(tree.line_from(study.cursor()).take(area.columns));
    shown.retain(|id| *id != NodeId::ROOT);
    for (index, id) in shown.into_iter().enumerate() {
        let (number, name) = (tree.number_of(id), notation::signed_name(tree, id));
        let is_numbered = index == 0 || number.color() == Color::White;
        let text = if is_numbered { format!("{number}{name}") } else { name };
        if width(&text) > area.columns {
            break;
        }
        area = painter.text(
            area,
            &text,
            if id == study.cursor() { Style::Chosen } else { Style::Plain },
        );
        area.take_left(1);
    }
}

//! This module draws the main screen.

use super::{
    BoardScreen,
    players::{self, name_of},
    question_box, situation,
};
use crate::{
    app::{
        core::connection::LinkState,
        window::{
            art::Mark,
            shared::WindowView,
            status_line::draw_status_line,
            widgets::{Area, BoardView, Painter, Spot, Style, draw_history, fit, history_rows},
        },
    },
    chess::color_name,
    conference::Peer,
    engine::EngineActivity,
    pc::{
        input::{Code, Key, Modifier},
        video::Adapter,
    },
    play::Phase,
};

/// The heading is one of these.
const LEAST_HISTORY_ROWS: usize = 3;
/// The prompt has a rule above it.
const PROMPT_ROWS: usize = 2;

pub fn draw(screen: &BoardScreen, painter: &mut Painter, view: &WindowView) {
    draw_status_line(painter, view);
    let mut pane = painter.stage.pane;
    players::draw(painter, &mut pane, view);
    let question = question_box(view, &screen.prompt).map(|question| {
        let rows = question.rows_beside_board(&painter.stage);
        let top = painter.stage.pane.rows - pane.rows;
        pane.take_top(rows.min(pane.rows - PROMPT_ROWS));
        question.beside_board_at(top)
    });
    let reserved = if question.is_some() { 0 } else { LEAST_HISTORY_ROWS };
    let lines = talk_rows(pane, view).min(pane.rows.saturating_sub(reserved + PROMPT_ROWS + 1));

    // Section VIII: the prompt is at the lower right on CGA, and above the talk on Hercules.
    let prompt_last = view.display.adapter() == Adapter::Cga || !view.core.has_line();
    let heading_rows = usize::from(lines > 0);
    let mut lower = pane.take_bottom(heading_rows + lines + PROMPT_ROWS);
    let prompt =
        if prompt_last { lower.take_bottom(PROMPT_ROWS) } else { lower.take_top(PROMPT_ROWS) };
    if pane.rows > 1 {
        draw_history_heading(painter, pane.take_top(1), view);
        draw_history(painter, pane, view.core.game(), view.viewpoint.plies_shown(&view.core));
    }
    draw_delivery(painter, prompt.row(0), view);
    draw_prompt(screen, painter, prompt.row(1), view);
    if lines > 0 {
        let title = match (view.talk.is_scrolled(), view.core.has_line()) {
            (true, _) => "Earlier",
            (false, true) if suggests_terminal(view) => "F1 shows the terminal",
            (false, true) => "Talk",
            (false, false) => "",
        };
        painter.rule(lower.take_top(1), title);
    }
    draw_talk(screen, painter, lower, view);

    draw_board(screen, painter, view);
    if let Some(question) = question {
        question.draw_among_others(painter);
    }
    screen.menu.draw(painter, view);
}

/// Talk has its usual rows, and more while the moves do not need them. With no line there are only
/// notices, which give way to the moves, all but the newest.
fn talk_rows(pane: Area, view: &WindowView) -> usize {
    let usual = match view.display.adapter() {
        Adapter::Cga => 7,
        Adapter::Hercules => 8,
        Adapter::Ega => 13,
    };
    let chosen = view.core.settings.text_lines.map(usize::from);
    let most = chosen.unwrap_or(usual);
    let spare = pane.rows.saturating_sub(history_rows(view.core.game()) + 2 + PROMPT_ROWS);
    if view.core.has_line() || view.talk.is_scrolled() {
        let needed: usize = view.talk.rows_of_newest(pane.columns).take(spare).sum();
        return chosen.unwrap_or(needed.min(spare).max(usual));
    }
    let mut rows = 0;
    for needed in view.talk.rows_of_newest(pane.columns) {
        if rows > 0 && rows + needed > spare.min(most) {
            break;
        }
        rows += needed;
    }
    rows + usize::from(!view.core.settings.keyboard_buffer)
}

fn draw_history_heading(painter: &mut Painter, row: Area, view: &WindowView) {
    painter.rule(row, "Moves");
    let mut row = row.inset(1, 0);
    if !view.core.game().plies().is_empty() {
        let mut arrows = row.take_right(6);
        for (arrow, code) in [(" ◄ ", Code::Left), (" ► ", Code::Right)] {
            arrows =
                painter.link(arrows, arrow, Style::Quiet, Spot::Key(Key(Modifier::Shift, code)));
        }
    }
}

/// The rule above the prompt says whether the opponent has acknowledged all that we did.
fn draw_delivery(painter: &mut Painter, row: Area, view: &WindowView) {
    painter.rule(row, "");
    let has_moves = !view.core.game().plies().is_empty();
    let (text, style) = match view.core.games.delivered() {
        Some(true) if has_moves => (" all delivered ", Style::Quiet),
        Some(true) if view.core.in_game() => (" checked game ", Style::Quiet),
        Some(false) if has_moves => (" not yet received ", Style::Alarm),
        _ => return,
    };
    painter.right_text(row.inset(1, 0), text, style);
}

fn draw_prompt(screen: &BoardScreen, painter: &mut Painter, mut row: Area, view: &WindowView) {
    let (core, games) = (&view.core, view.core.games);
    let position = games.game().position();
    if core.in_game() && !view.core.config.classic && position.checked_king().is_some() {
        painter.text(row.take_right(7), " CHECK ", Style::Alarm);
    }
    let opponent =
        games.opponent().filter(|peer| **peer != Peer::Anyone).map_or("anyone", Peer::name);
    let state = match games.phase() {
        _ if view.viewpoint.is_looking_back() => "Looking back; Esc returns".to_owned(),
        _ if core.gameplay.computer().activity() == Some(EngineActivity::Starting)
            && screen.prompt.board_line().is_empty() =>
        {
            "The engine is starting...".to_owned()
        }
        _ if core.is_users_turn() || !screen.prompt.board_line().is_empty() => {
            let label = if core.is_hotseat() {
                format!("{}: ", color_name(position.turn()))
            } else if core.premove_position().is_some() {
                "Premove: ".to_owned()
            } else {
                "Our move: ".to_owned()
            };
            row = painter.text(row, &label, Style::Notice);
            if let Some(from) = screen.picker.selected()
                && screen.prompt.board_line().is_empty()
            {
                row = painter.text(row, &from.to_string().to_uppercase(), Style::Strong);
            }
            return screen.prompt.board_line().draw(
                painter,
                row,
                !screen.prompt.is_talking(&situation(view)),
            );
        }
        _ if let Some(mv) = core.gameplay.premove() => {
            format!("Premove {}", position.passed().name_of(mv))
        }
        _ if games.offered().is_some() => "Answer yes or no".to_owned(),
        Phase::OurTurn | Phase::TheirTurn if core.gameplay.computer().activity().is_some() => {
            "Thinking...".to_owned()
        }
        Phase::OurTurn | Phase::TheirTurn => format!("{} to move", name_of(position.turn(), view)),
        Phase::Awaiting => format!("Awaiting {opponent}"),
        Phase::Starting => format!("Calling {opponent}"),
        Phase::Watching => format!("Watching: {} to move", color_name(position.turn())),
        Phase::Over => games
            .outcome()
            .map_or_else(|| "The game was ended".to_owned(), |outcome| outcome.to_string()),
        Phase::Idle => "No game".to_owned(),
    };
    let style = if games.phase() == Phase::Over { Style::Notice } else { Style::Strong };
    painter.text(row, &fit(&state, row.columns), style);
}

/// With the keyboard buffer on, talk is typed on the long line under the board.
fn draw_talk(screen: &BoardScreen, painter: &mut Painter, mut area: Area, view: &WindowView) {
    let (talk, talking) = (screen.prompt.talk_line(), screen.prompt.is_talking(&situation(view)));
    let typing = !talk.is_empty() || (talking && screen.prompt.is_busy());
    let under_board = painter.stage.under_board.row(0);
    let has_premove = view.core.gameplay.premove().is_some();
    if typing || (talking && view.core.connection.state() == LinkState::Up && !has_premove) {
        let (row, label) = match view.core.settings.keyboard_buffer {
            true if view.core.has_line() => (under_board, "Say: "),
            true if view.core.question().is_some() => (under_board, "Answer: "),
            true => (under_board, "> "),
            false => (area.take_bottom(1), "> "),
        };
        let row = painter.text(row, label, Style::Notice);
        talk.draw(painter, row, talking);
    } else {
        painter.text(under_board, hint(view), Style::Quiet);
    }
    view.talk.draw(painter, area, &view.core.connection.arriving(), view.core.id());
}

/// A BBS's screens are hard to read as talk, and would scroll a notice away.
fn suggests_terminal(view: &WindowView) -> bool {
    let core = &view.core;
    core.connection.terminal().is_drawn_on() && !core.in_game() && !core.config.is_piggyback()
}

fn hint(view: &WindowView) -> &'static str {
    match view.core.games.phase() {
        _ if view.core.gameplay.premove().is_some() => {
            "Esc or the right button cancels the premove"
        }
        Phase::OurTurn if view.core.is_local() => "Click or drag a piece, or type a move like E2E4",
        Phase::OurTurn if !view.core.connection.is_up() => "",
        Phase::Idle | Phase::Over if view.core.question().is_some() => "",
        Phase::OurTurn if view.core.is_users_turn() => {
            "Click a piece or type a move. Esc is for talk."
        }
        Phase::Watching => "You are watching. F5 shows the lobby.",
        Phase::Over if view.core.has_lobby() && view.core.gameplay.user().is_some() => {
            "F6 reviews, Alt-A is a rematch, F5 the lobby"
        }
        Phase::Over | Phase::Idle | Phase::Awaiting if view.core.has_lobby() => {
            "F5 shows the lobby, with its players and games"
        }
        Phase::Over => "F6 reviews, Alt-A is a rematch, Alt-N any game",
        Phase::Idle if view.core.gameplay.next_game().is_set_up() => {
            "Press Alt-N to play from this position"
        }
        Phase::Idle => "Choose a game under Commands, or press Alt-N",
        _ => "",
    }
}

fn draw_board(screen: &BoardScreen, painter: &mut Painter, view: &WindowView) {
    let core = &view.core;
    let mut board = BoardView::of_game(
        core.game(),
        view.viewpoint.plies_shown(core),
        view.viewpoint.side_shown(core),
    );
    if view.core.config.classic {
        board.marks.retain(|(_, mark)| *mark != Mark::Check);
    }
    if !view.viewpoint.is_looking_back() {
        screen.picker.show(&mut board, view.pointer);
        if let Some(mv) = core.gameplay.premove() {
            board.marks.extend([(mv.from, Mark::Premove), (mv.to, Mark::Premove)]);
        }
        if let Some(from) = screen.picker.selected()
            && !view.core.config.classic
        {
            let moves =
                core.game().position().legal_moves().into_iter().filter(|mv| mv.from == from);
            board.marks.extend(moves.map(|mv| (mv.to, Mark::Target)));
        } else if let Some(hint) = core.gameplay.computer().hint() {
            board.marks.extend([(hint.from, Mark::Cursor), (hint.to, Mark::Target)]);
        }
    }
    board.draw(painter);
}

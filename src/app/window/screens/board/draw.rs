//! Draws the main screen.

use std::time::Duration;

use super::{BoardScreen, question_box, situation};
use crate::{
    app::{
        core::connection::LinkState,
        window::{
            art::Mark,
            shared::WindowView,
            status_line::draw_status_line,
            widgets::{Area, BoardView, Painter, Spot, Style, draw_history, fit},
        },
    },
    chess::{Color, color_name},
    conference::Peer,
    engine::Activity,
    pc::{
        input::{Code, Key, Modifier},
        video::Adapter,
    },
    play::Phase,
};

/// Below this a clock shows tenths.
const LAST_SECONDS: Duration = Duration::from_secs(10);
const LEAST_HISTORY_ROWS: usize = 2;

pub fn draw(screen: &BoardScreen, painter: &mut Painter, view: &WindowView) {
    draw_status_line(painter, view);
    let mut pane = painter.stage.pane;
    for color in [!view.viewpoint.side_shown(&view.core), view.viewpoint.side_shown(&view.core)] {
        draw_player(painter, pane.take_top(1), color, view);
    }
    draw_history_heading(painter, pane.take_top(1), view);

    // Section VIII: the prompt is at the lower right on CGA, and above the talk on Hercules.
    let (usual_lines, prompt_last) = match view.display.adapter() {
        Adapter::Cga => (8, true),
        Adapter::Hercules => (8, false),
        Adapter::Ega => (13, false),
    };
    let lines = view.core.settings.text_lines.map_or(usual_lines, usize::from);
    let lines = lines.min(pane.rows - LEAST_HISTORY_ROWS - 3);
    let mut lower = pane.take_bottom(lines + 3);
    let prompt = if prompt_last { lower.take_bottom(2) } else { lower.take_top(2) };
    draw_history(painter, pane, view.core.game(), view.viewpoint.plies_shown(&view.core));
    painter.rule(prompt.row(0), "");
    draw_prompt(screen, painter, prompt.row(1), view);
    painter.rule(lower.take_top(1), if view.talk.is_scrolled() { "Earlier talk" } else { "Talk" });
    draw_talk(screen, painter, lower, view);

    draw_board(screen, painter, view);
    if let Some(question) = question_box(view) {
        question.draw_among_others(painter);
    }
    screen.menu.draw(painter, view);
}

pub fn name_of(color: Color, view: &WindowView) -> String {
    let name =
        view.core.games.names().map(|names| names[color].clone()).filter(|name| !name.is_empty());
    name.unwrap_or_else(|| color_name(color).to_owned())
}

fn draw_player(painter: &mut Painter, mut row: Area, color: Color, view: &WindowView) {
    let games = view.core.games;
    let to_move = view.core.in_game() && games.game().position().turn() == color;
    let clocks = if games.offered().is_none() { games.clocks(view.core.now) } else { None };
    let clock = clocks.map(|clocks| (row.take_right(8), clocks.left[color], clocks));
    row = painter.text(row, if to_move { "► " } else { "  " }, Style::Notice);
    row = painter.text(row, &fit(color_name(color), 6), Style::Quiet);
    let name = name_of(color, view);
    if name != color_name(color) && games.offered().is_none() {
        painter.text(
            row,
            &fit(&name, row.columns),
            if to_move { Style::Strong } else { Style::Plain },
        );
    }
    if let Some((place, left, clocks)) = clock {
        let style = match clocks.running == Some(color) {
            true if left <= clocks.low_mark() => Style::Alarm,
            true => Style::Chosen,
            false => Style::Plain,
        };
        painter.right_text(place, &format!("{:>6} ", clock_face(left)), style);
    }
}

/// Rounds up, so that it reads zero only when the flag has fallen.
fn clock_face(left: Duration) -> String {
    let (tenths, seconds) = (left.as_millis().div_ceil(100), left.as_millis().div_ceil(1000));
    match seconds {
        _ if tenths < LAST_SECONDS.as_millis() / 100 => {
            format!("0:0{}.{}", tenths / 10, tenths % 10)
        }
        ..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        _ => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

pub fn until_clock_changes(left: Duration) -> Option<Duration> {
    let step = if left <= LAST_SECONDS { 100 } else { 1000 };
    let milliseconds = (left.as_millis() as u64).checked_sub(1)?;
    Some(Duration::from_millis(milliseconds % step + 1))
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
        row.take_right(1);
    }
    if let Some(delivered) = view.core.games.delivered() {
        let (text, style) =
            if delivered { (" delivered ", Style::Quiet) } else { (" not yet ", Style::Alarm) };
        painter.right_text(row, text, style);
    }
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
        _ if core.gameplay.computer().activity() == Some(Activity::Starting)
            && screen.prompt.board_line().is_empty() =>
        {
            "The engine is starting...".to_owned()
        }
        _ if core.is_users_turn() || !screen.prompt.board_line().is_empty() => {
            let label = if core.is_hotseat() {
                format!("{}: ", color_name(position.turn()))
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
    if typing || (talking && view.core.connection.state() == LinkState::Up) {
        let (row, label) = match view.core.settings.keyboard_buffer {
            true if view.core.question().is_some() && !view.core.has_line() => {
                (under_board, "Answer: ")
            }
            true => (under_board, "Say: "),
            false => (area.take_bottom(1), "> "),
        };
        let row = painter.text(row, label, Style::Notice);
        talk.draw(painter, row, talking);
    } else {
        painter.text(under_board, hint(view), Style::Quiet);
    }
    view.talk.draw(painter, area, &view.core.connection.arriving());
}

fn hint(view: &WindowView) -> &'static str {
    match view.core.games.phase() {
        Phase::OurTurn if view.core.is_local() => "Click or drag a piece, or type a move like E2E4",
        Phase::OurTurn if view.core.is_users_turn() => {
            "Click a piece or type a move. Esc is for talk."
        }
        Phase::Over => "Alt-A is a rematch, and Alt-N any other game",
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
        view.core.settings.legend,
    );
    if view.core.config.classic {
        board.marks.retain(|(_, mark)| *mark != Mark::Check);
    }
    if !view.viewpoint.is_looking_back() {
        screen.picker.show(&mut board, view.pointer);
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_reads_zero_only_when_it_has_run_out() {
        let faces = [0, 1, 9_900, 9_901, 299_001, 3_600_000]
            .map(|ms| clock_face(Duration::from_millis(ms)));
        assert_eq!(faces, ["0:00.0", "0:00.1", "0:09.9", "0:10", "5:00", "1:00:00"]);
    }
}

//! These screens are about the program itself: its title, information, time and exit query.

use std::time::Duration;

use embedded_graphics::prelude::*;

use crate::{
    app::{
        NAME,
        core::{Command, GameCommand},
        window::{
            art,
            presence::Single,
            screen::{Context, Flow, Screen},
            shared::WindowView,
            widgets::{Answer, Area, Dialog, Input, Painter, Style},
        },
    },
    chess::{Position, Square},
};

const ABOUT: [(&str, Style); 7] = [
    (NAME, Style::Strong),
    ("Chess online, or by cable, modem, BBS, TCP and IRC", Style::Notice),
    ("", Style::Plain),
    ("The original CCHESS was written in 1987 by", Style::Plain),
    ("R. Scott McGinnis, CABER Software, Chicago.", Style::Strong),
    ("", Style::Plain),
    ("This one is written anew, and is free software under the GNU GPL.", Style::Plain),
];

const TITLE_TIME: Duration = Duration::from_secs(2);

/// This stands where the advert stood. It goes by itself, so that it costs nobody a click.
pub struct TitleScreen;

impl Screen for TitleScreen {
    fn draw(&self, painter: &mut Painter, _view: &WindowView) {
        let stage = painter.stage;
        let square = art::square_size(painter.adapter());
        let text = stage.body.centered(stage.body.columns, ABOUT.len() + 2).inset(0, 1);
        let (frame, gap) = (text.rectangle(), 2 * text.cell.height as i32);
        let left = frame.center().x - 4 * square.width as i32;
        let above = frame.top_left.y - gap - square.height as i32;
        draw_rank(painter, 7, Point::new(left, above));
        draw_rank(painter, 0, Point::new(left, frame.top_left.y + frame.size.height as i32 + gap));
        draw_about(painter, text);
        painter.bar(stage.bottom_bar);
        painter.centered_text(
            stage.bottom_bar,
            "Setup (Alt-S) can turn this screen off.",
            Style::Bar,
        );
    }

    fn input(&mut self, input: &Input, _cx: &mut Context) -> Flow {
        match input {
            Input::Key(_) | Input::Press(_) | Input::RightClick(_) => Flow::Close,
            _ => Flow::Stay,
        }
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        if cx.now() < TITLE_TIME { Flow::Stay } else { Flow::Close }
    }

    fn deadline(&self, _view: &WindowView) -> Option<Duration> {
        Some(TITLE_TIME)
    }
}

fn draw_rank(painter: &mut Painter, rank: u32, mut at: Point) {
    let position = Position::default();
    for square in (0..8).map(|file| Square::new(8 * rank + file)) {
        art::draw_square(painter.video(), at, square);
        if let Some(piece) = position.board().piece_at(square) {
            art::draw_piece(painter.video(), at, piece, art::Look::Real);
        }
        at.x += art::square_size(painter.adapter()).width as i32;
    }
}

fn draw_about(painter: &mut Painter, area: Area) {
    for (row, (text, style)) in area.each_row().zip(ABOUT) {
        painter.centered_text(row, text, style);
    }
}

pub fn inform(cx: &mut Context) {
    let about = ABOUT.map(|(text, _)| text).join("\n");
    let text = format!("{about}\n\nSettings, saves and logs are in {}", cx.home().folder.display());
    cx.show(Dialog::message("Information", &text).columns(66), |_, _, _| Ok(()));
}

pub fn tell_elapsed_time(cx: &mut Context) {
    let calendar = (cx.core().config.calendar)();
    let clock = |at: Duration| {
        calendar.saturating_sub(cx.now().saturating_sub(at)).strftime("%H:%M:%S").to_string()
    };
    let call = cx.core().connection.phone().last_call_at();
    let seconds = cx.now().saturating_sub(call.unwrap_or_default()).as_secs();
    let text = format!(
        "Program loaded  {}\nLast call       {}\nElapsed time    {:02}:{:02}:{:02}",
        clock(Duration::ZERO),
        call.map_or_else(|| "none".to_owned(), clock),
        seconds / 3600,
        seconds / 60 % 60,
        seconds % 60,
    );
    cx.show(Dialog::message("Time", &text).columns(24), |_, _, _| Ok(()));
}

/// Asking a second time is an answer.
pub fn exit(cx: &mut Context) {
    let question = match cx.try_command(GameCommand::SaveAll) {
        Ok(()) if let Some(stake) = cx.core().stake() => {
            // The next letter of a move or of talk must not answer.
            Dialog::question(&format!("{stake} Exit?")).spelled_out()
        }
        Ok(()) if cx.is_open(Single::UnsavedStudy) => Dialog::question(
            "The studied game has unsaved changes. Exit, and keep them in UNSAVED.PGN?",
        ),
        Ok(()) if !cx.core().settings.exit_query => return cx.command(Command::Quit),
        Ok(()) => Dialog::question("Exit CCHESS?").columns(20).default_answer(Some(true)),
        Err(error) => Dialog::question(&format!("{error} Exit, and lose its last moves?")),
    };
    let Some(ticket) = cx.open_single(Single::ExitQuery) else {
        return cx.command(Command::Quit);
    };
    cx.show(question, move |answer, _, cx| {
        let _held_by_the_dialog = &ticket;
        if answer == Answer::Yes {
            cx.command(Command::Quit);
        }
        Ok(())
    });
}

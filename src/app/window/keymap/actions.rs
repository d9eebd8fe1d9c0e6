//! These bindings open no screen of their own, and take more than a line to write.

use crate::{
    app::{
        core::{
            GameCommand, TerminalCommand, archive::CORRECTION_PLIES, connection::CallCommand,
            wording,
        },
        window::{
            message::{ScreenError, ScreenNotice},
            order::WindowRequest,
            presence::Single,
            route::Route,
            screen::Context,
            shared::WindowView,
        },
    },
    formats,
    play::Action,
    settings::macros::expand,
};

pub fn start_game(cx: &mut Context) {
    let next = cx.core().gameplay.next_game();
    cx.go(Route::NewGame { game: Box::new(next.game()), color: next.choices().color });
}

pub fn resign(cx: &mut Context) {
    if cx.core().config.classic {
        cx.act(Action::Resign);
    } else {
        cx.ask(wording::confirmation(Action::Resign), |cx| cx.act(Action::Resign));
    }
}

pub fn take_back(cx: &mut Context) {
    let core = cx.core();
    match cx.view().viewpoint.takeback(&core) {
        // Over a line the opponent is asked.
        action @ Action::Takeback(plies)
            if plies > CORRECTION_PLIES && core.is_local() && core.can(action) =>
        {
            // The computer may move while the question is open.
            let kept = cx.view().viewpoint.plies_shown(&core);
            cx.ask(&wording::archive::long_takeback(plies), move |cx| {
                let plies = cx.core().games.game().plies().len().saturating_sub(kept);
                cx.act(Action::Takeback(plies));
            });
        }
        action => cx.act(action),
    }
}

pub fn reset_board(cx: &mut Context) {
    cx.viewpoint_mut().look_at_latest();
    cx.command(GameCommand::SetBoard(Box::default()));
}

pub fn study_game(cx: &mut Context) {
    let games = vec![cx.view().present_game_to_study()];
    cx.go(Route::Games { title: "This game".to_owned(), games });
}

pub fn copy_pgn(cx: &mut Context) {
    cx.desktop(WindowRequest::Copy(formats::to_pgn(&cx.view().present_game().to_record())));
    cx.notice(ScreenNotice::GameCopied);
}

pub fn copy_fen(cx: &mut Context) {
    let fen = cx.view().viewpoint.position(&cx.core()).fen();
    cx.desktop(WindowRequest::Copy(fen));
    cx.notice(ScreenNotice::PositionCopied);
}

pub fn turn_board(cx: &mut Context) {
    let viewpoint = cx.viewpoint_mut();
    viewpoint.set_bottom(!viewpoint.bottom());
}

pub fn toggle_legend(cx: &mut Context) {
    let on = !cx.core().settings.legend;
    cx.remember(move |settings| settings.legend = on);
}

pub fn toggle_keyboard_buffer(cx: &mut Context) {
    let on = !cx.core().settings.keyboard_buffer;
    cx.remember(move |settings| settings.keyboard_buffer = on);
}

pub fn toggle_exact_pixels(cx: &mut Context) {
    let on = !cx.core().settings.exact_pixels;
    cx.remember(move |settings| settings.exact_pixels = on);
}

pub fn next_palette(cx: &mut Context) {
    let palette = cx.display_mut().next_palette();
    cx.remember(move |settings| settings.palette = palette.map(str::to_owned));
    plug_in_monitor(cx);
}

/// Each adapter comes with its own monitor.
pub fn next_adapter(cx: &mut Context) {
    let adapter = cx.display_mut().next_adapter();
    cx.remember(move |settings| (settings.adapter, settings.palette) = (adapter, None));
    plug_in_monitor(cx);
}

pub fn toggle_ega(cx: &mut Context) {
    cx.display_mut().toggle_ega();
    plug_in_monitor(cx);
}

fn plug_in_monitor(cx: &mut Context) {
    cx.plug_in_monitor();
}

/// In 1987 a game could not go on behind the CRT side.
pub fn terminal_would_end_game(view: &WindowView) -> bool {
    view.core.config.classic && view.core.in_game() && !view.is_at_terminal
}

pub fn switch_sides(cx: &mut Context) {
    if cx.view().is_at_terminal {
        cx.close_single(Single::Terminal);
    } else if terminal_would_end_game(&cx.view()) {
        cx.complain(ScreenError::TerminalInhibited);
    } else {
        cx.go(Route::Terminal);
    }
}

pub fn end_game_and_switch(cx: &mut Context) {
    cx.act(Action::Exit);
    cx.talk_mut().mark_read();
    switch_sides(cx);
}

pub fn hang_up(cx: &mut Context) {
    match cx.core().stake() {
        Some(stake) => cx.ask(&format!("{stake} Hang up?"), |cx| cx.command(CallCommand::HangUp)),
        None => cx.command(CallCommand::HangUp),
    }
}

pub fn clear_text(cx: &mut Context) {
    if cx.view().is_at_terminal {
        cx.command(TerminalCommand::Clear);
    } else {
        cx.talk_mut().clear();
    }
}

pub fn toggle_echo(cx: &mut Context) {
    let on = !cx.core().settings.echo;
    cx.change_setting(|settings| settings.echo = on);
    cx.notice(ScreenNotice::Echo(on));
}

pub fn toggle_blank_lines(cx: &mut Context) {
    let on = !cx.core().settings.suppress_blank_lines;
    cx.change_setting(|settings| settings.suppress_blank_lines = on);
    cx.notice(ScreenNotice::SuppressBlankLines(on));
}

pub fn toggle_parity_mask(cx: &mut Context) {
    let on = !cx.core().connection.masks_parity();
    cx.command(TerminalCommand::MaskParity(on));
    cx.notice(ScreenNotice::ParityMask(on));
}

pub fn toggle_transcript(cx: &mut Context) {
    if cx.core().connection.transcript().is_on() {
        cx.command(TerminalCommand::StopTranscript);
    } else {
        cx.go(Route::Transcript);
    }
}

pub fn toggle_transcript_hold(cx: &mut Context) {
    let holds = !cx.core().connection.transcript().is_held();
    cx.command(TerminalCommand::HoldTranscript(holds));
    cx.notice(ScreenNotice::TranscriptHeld(holds));
}

pub fn send_break(cx: &mut Context) {
    let core = cx.core();
    cx.command(CallCommand::SendBreak(core.timer().delay(core.settings.break_ms)));
    cx.notice(ScreenNotice::BreakSent);
}

pub fn has_macro<const DIGIT: usize>(view: &WindowView) -> bool {
    !view.macros.keys[DIGIT].is_empty()
}

pub fn send_macro<const DIGIT: usize>(cx: &mut Context) {
    cx.command(TerminalCommand::SendMacro(expand(&cx.view().macros.keys[DIGIT])));
}

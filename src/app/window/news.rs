//! The window shows and sounds the core's events.

use super::{
    order::{WindowOrder, WindowRequest},
    presence::Single,
    route::Route,
    shared::Shared,
    sound::Sound,
    talk::Talk,
    widgets::LEAST_PANE_COLUMNS,
};
use crate::{
    app::core::{
        Event, Notice, View,
        connection::{CallEvent, LineNotice, TraceDirection},
        kriegspiel::KriegspielNews,
        wording,
    },
    play::{Cue, PeerNotice, PlayNotice},
};

/// Returns the screens that the event calls for.
pub fn show(event: Event, core: &View, shared: &mut Shared) -> Vec<Route> {
    match event {
        Event::Talk(line) => shared.talk_mut().say(&line),
        Event::Traffic(TraceDirection::Sent, command) => {
            shared.talk_mut().say(&format!("→ {command}"))
        }
        Event::Traffic(TraceDirection::Received, command) => {
            shared.talk_mut().say(&format!("← {command}"))
        }
        Event::Notice(notice) => show_notice(&notice, core, shared),
        Event::Cue(cue) => give_cue(cue, core, shared),
        Event::Kriegspiel(KriegspielNews::Opened) => return vec![Route::KriegspielGame],
        Event::Kriegspiel(KriegspielNews::Cue(cue)) => {
            if cue != Cue::Error {
                shared.order(WindowOrder::Desktop(WindowRequest::Attention));
            }
            shared.sound(sound_of(cue));
        }
        Event::Resumed(side) => shared.viewpoint_mut().set_bottom(side),
        Event::Bell => shared.sound(Sound::Bell),
        Event::Music(notes) => shared.play(notes),
        Event::TransferBegun => return vec![Route::TransferProgress],
        Event::Downloaded(files) => return vec![Route::Downloaded(files)],
        Event::UploadWanted => return vec![Route::Upload { is_invited: true }],
        Event::Ready => return vec![Route::First],
        Event::Call(CallEvent::OpenFailed(reason)) => return vec![Route::NoLine(reason)],
        Event::Call(CallEvent::Begun) => return vec![Route::CallProgress],
        Event::Call(CallEvent::Failed { purpose, failure, can_redial }) => {
            return vec![Route::CallFailed { purpose, failure, can_redial }];
        }
        Event::Call(CallEvent::ModemReady) => {
            return vec![Route::Terminal, Route::DialingDirectory];
        }
        Event::Call(CallEvent::TerminalWanted) => {
            shared.talk_mut().mark_read();
            return vec![Route::Terminal];
        }
    }
    Vec::new()
}

fn show_notice(notice: &Notice, core: &View, shared: &mut Shared) {
    let (talk, text) = (shared.talk_mut(), wording::notice(notice, core.home()));
    match notice {
        Notice::Play(notice) => show_play_notice(notice, text, core, talk),
        Notice::Line(_) if !notice.is_error() => talk.notice_until_next_game(&text),
        _ => talk.notice(&text),
    }
    if notice.is_error() {
        shared.sound(Sound::Error);
    } else if matches!(notice, Notice::Line(LineNotice::Ringing)) {
        shared.sound(Sound::Bell);
        shared.order(WindowOrder::Desktop(WindowRequest::Attention));
    }
}

fn show_play_notice(notice: &PlayNotice, text: String, core: &View, talk: &mut Talk) {
    match notice {
        PlayNotice::Awaiting(_)
        | PlayNotice::Offering(_)
        | PlayNotice::WeOffered { .. }
        | PlayNotice::TheyAdjourned(_)
        | PlayNotice::AwaitingGuest
        | PlayNotice::Peer(
            PeerNotice::Calling(_) | PeerNotice::NoAnswer(_) | PeerNotice::AwaitingTheirGame(_),
        ) => talk.set_standing(&text),
        PlayNotice::Returned(_) => {
            talk.forget_passing_notices();
            talk.set_standing(&text);
        }
        PlayNotice::Left(_)
        | PlayNotice::Peer(
            PeerNotice::IsWaiting(_)
            | PeerNotice::BothAwaiting(_)
            | PeerNotice::OffersUnawaited(_)
            | PeerNotice::OfferUnanswered,
        ) => talk.notice_until_next_game(&text),
        PlayNotice::GameOn { .. } | PlayNotice::Watching(_) => {
            talk.forget_passing_notices();
            talk.notice_until_next_game(&text);
        }
        PlayNotice::Declined { .. } => {
            talk.forget_standing();
            talk.notice(&text);
        }
        PlayNotice::Ended { outcome, .. } => {
            talk.forget_standing();
            // The prompt's row gives the result, and it is not said twice unless there is more to say.
            let is_on_prompt = core.games.outcome() == Some(*outcome)
                && text == format!("{outcome}.")
                && text.len() <= LEAST_PANE_COLUMNS;
            if is_on_prompt { talk.set_unread(text) } else { talk.notice_until_next_game(&text) }
        }
        _ => talk.notice(&text),
    }
}

fn give_cue(cue: Cue, core: &View, shared: &mut Shared) {
    if cue == Cue::GameStart {
        if shared.view(*core).viewpoint.games_begun() > 0 {
            shared.talk_mut().forget_old_notices();
        }
        shared.viewpoint_mut().begin_game(core.games.color());
    }
    if cue == Cue::Question && core.games.offered().is_some() {
        shared.talk_mut().forget_passing_notices();
    }
    if matches!(cue, Cue::GameStart | Cue::OurTurn | Cue::Question | Cue::GameEnd) {
        call_to_board(core, shared);
    }
    shared.sound(sound_of(cue));
}

fn sound_of(cue: Cue) -> Sound {
    match cue {
        Cue::GameStart => Sound::GameStart,
        Cue::OurTurn | Cue::Question => Sound::OurTurn,
        Cue::Error => Sound::Error,
        Cue::ClockWarning => Sound::ClockWarning,
        Cue::GameEnd => Sound::GameEnd,
    }
}

/// Another screen may be covering the board. The terminal's own bar says as much.
fn call_to_board(core: &View, shared: &mut Shared) {
    shared.viewpoint_mut().look_at_latest();
    shared.order(WindowOrder::Desktop(WindowRequest::Attention));
    if shared.is_open(Single::Terminal) {
        return;
    }
    if let Some(question) = core.question() {
        shared.talk_mut().set_unread(format!("At the board: {question}"));
    } else if core.is_users_turn() {
        shared.talk_mut().set_unread("It is your move.".to_owned());
    }
}

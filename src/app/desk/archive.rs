//! Joins the autosave to the rest of the application: its notices, and the line of a resumed game.

use crate::{
    app::{
        Context, LinkState,
        core::{
            archive::ArchiveNotice,
            resumable::{LineSettings, Resumable, Surroundings},
            wording::archive as wording,
        },
    },
    conference,
    formats::sav::SavedGame,
    link::Address,
    play::{Seat, Snapshot},
};

fn surroundings(cx: &Context) -> Surroundings {
    let chosen_id = cx.config.id.clone().or_else(|| cx.settings.id.clone());
    let (framing, kind) = (cx.connection.framing(), cx.connection.kind());
    Surroundings {
        time: (cx.config.calendar)(),
        our_id: cx.id.clone(),
        chosen_id: chosen_id.unwrap_or_else(|| conference::default_id(&cx.config.login)),
        level: cx.desk.computer.level(),
        line: cx.connection.address().cloned().map(|address| LineSettings {
            address,
            framing,
            kind,
        }),
    }
}

pub(super) fn to_save(snapshot: Snapshot, cx: &Context) -> SavedGame {
    cx.desk.autosave.to_save(snapshot, &surroundings(cx))
}

pub(super) fn save(snapshot: Snapshot, cx: &mut Context) {
    // The demo cable's far end does not outlive the run.
    let resumable = snapshot.is_local() || !cx.connection.is_demo_cable();
    let surroundings = surroundings(cx);
    cx.desk.autosave.save(cx.now, snapshot, &cx.desk.table, &surroundings, resumable);
    tell_notices(cx);
}

pub(super) fn tell_notices(cx: &mut Context) {
    while let Some(notice) = cx.desk.autosave.poll_notice(&mut cx.desk.table) {
        let text = wording::notice(&notice, cx.home());
        match notice {
            ArchiveNotice::SavingAgain | ArchiveNotice::MovesKept(_) => cx.notice(&text),
            _ => cx.warn(&text),
        }
    }
}

/// The games that can go on here, the latest first.
pub fn unfinished(cx: &mut Context) -> Vec<Resumable> {
    let (games, errors) = cx.desk.autosave.unfinished(&cx.desk.table);
    tell_notices(cx);
    for error in errors {
        cx.warn(&wording::resume_error(&error));
    }
    games
}

/// Asks whether to go on with the latest game that fits, and says whether there is one. A game
/// that was played on this very line, and under this very ID, comes first.
pub fn offer(fits: impl Fn(&Resumable, &Context) -> bool, cx: &mut Context) -> bool {
    let mut games = unfinished(cx);
    games.retain(|game| !game.is_declined() && fits(game, cx));
    if let Some(address) = cx.connection.address() {
        games.sort_by_key(|game| {
            let same_id = game.our_id().is_some_and(|id| id.eq_ignore_ascii_case(&cx.id));
            (game.line().is_none_or(|line| line.address != *address), !same_id)
        });
    }
    for game in games {
        if cx.desk.autosave.offer(cx.now, &game.snapshot().id(), &mut cx.desk.table).is_ok() {
            return true;
        }
    }
    false
}

/// The user has opened a line by hand, and may have come back for a game.
pub fn offer_on_new_line(cx: &mut Context) {
    if !cx.desk.in_game() {
        cx.desk.opening_waits = false;
        offer(|game, cx| game.is_on_a_line_as(Seat::Person, &cx.id), cx);
    }
}

/// Goes on with a listed game from its newest state, and reconnects if it was played on a line.
pub fn resume(listed: &Resumable, cx: &mut Context) -> Result<(), String> {
    let id = listed.snapshot().id();
    // The game in hand makes way only for one that can be had.
    cx.desk.autosave.check_free(&id).map_err(|error| wording::resume_error(&error))?;
    super::adjourn(cx);
    let game = cx.desk.autosave.open(cx.now, &id, &mut cx.desk.table);
    let game = game.map_err(|error| wording::resume_error(&error))?;
    cx.back_to_board();
    let reconnects = game.line().is_some_and(|line| {
        let is_open = cx.connection.state() == LinkState::Up
            && cx.connection.address().map(Address::to_string) == Some(line.address.to_string());
        game.snapshot().is_unfinished() && !is_open
    });
    if reconnects {
        cx.disconnect();
    }
    let resumed = cx.desk.table.resume(cx.now, game.snapshot().clone());
    resumed.map_err(|refusal| format!("{refusal}."))?;
    restore_surroundings(&game, reconnects, cx);
    Ok(())
}

pub(super) fn restore_surroundings(game: &Resumable, reconnects: bool, cx: &mut Context) {
    cx.desk.bottom = game.snapshot().color();
    if let (Some(level), Seat::Engine) = (game.level(), game.opponent()) {
        cx.desk.computer.set_level(level);
    }
    let (Some(line), true) = (game.line(), reconnects) else { return };
    if let Some(id) = game.our_id() {
        cx.set_id(id);
    }
    cx.reconnect(line.address, line.framing, line.kind);
}

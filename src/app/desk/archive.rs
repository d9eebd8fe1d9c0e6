//! Autosave. Every game has a file of its own: in `unfinished/` while it can go on, and in
//! `games/` once it is over.

use std::{cmp::Reverse, fmt, path::PathBuf};

use super::{files::read_save, new_game::Against};
use crate::{
    app::{Context, LinkState, opening},
    chess::{Game, Outcome},
    conference::{LineKind, Peer},
    engine::Level,
    formats::{Score, sav::SavedGame},
    link::Address,
    pc::{disk::Claim, serial::Framing},
    play::{Seat, Snapshot},
};

const UNFINISHED: &str = "unfinished";
const FINISHED: &str = "games";
/// Only the latest unfinished games are listed, so that a start stays quick.
const MOST_LISTED: usize = 50;

// The trailer's fields that are the application's own.
const ID: &str = "desk.id";
const OUR_ID: &str = "desk.our-id";
const LEVEL: &str = "desk.level";
const ADDRESS: &str = "desk.address";
const FRAMING: &str = "desk.framing";
const CONFERENCE: &str = "desk.conference";
const DECLINED: &str = "desk.declined";

#[derive(Default)]
pub struct Archive {
    /// Keeps other copies of the program off the game in hand.
    claim: Option<(String, Claim)>,
    /// The game that the user is being asked about at the start.
    offered: Option<Kept>,
    failing: bool,
}

/// A game on the disk.
#[derive(Clone)]
pub struct Kept {
    pub saved: SavedGame,
    snapshot: Snapshot,
}

impl Kept {
    fn load(path: &std::path::Path, cx: &Context) -> Result<Self, String> {
        let saved = read_save(path, cx.home())?;
        let snapshot = Snapshot::from_fields(saved.game.clone(), &saved.fields);
        let refuse = |error| format!("Cannot restore {}: {error}.", cx.home().name_of(path));
        Ok(Self { snapshot: snapshot.map_err(refuse)?, saved })
    }

    fn field(&self, name: &str) -> Option<&str> {
        self.saved.fields.get(name).map(String::as_str)
    }

    pub fn against(&self) -> Against {
        match self.snapshot.seats[!self.snapshot.color()] {
            Seat::Line => Against::Line(Peer::named(self.snapshot.opponent_name())),
            Seat::Engine => Against::Computer,
            Seat::Person => Against::Friend,
        }
    }

    /// Two copies may share a home, each under its own ID.
    pub fn is_ours_on_a_line(&self, seat: Seat, cx: &Context) -> bool {
        matches!(self.against(), Against::Line(_))
            && self.snapshot.seats[self.snapshot.color()] == seat
            && self.field(OUR_ID).is_some_and(|id| id.eq_ignore_ascii_case(&cx.id))
    }

    pub fn address(&self) -> Option<Address> {
        self.field(ADDRESS)?.parse().ok()
    }

    pub fn was_put_away(&self) -> bool {
        self.snapshot.is_adjourned()
    }

    pub fn was_declined(&self) -> bool {
        self.field(DECLINED).is_some()
    }
}

impl fmt::Display for Kept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whom = if self.against() == Against::Friend {
            "Two players"
        } else {
            self.snapshot.opponent_name()
        };
        let (number, when) = (
            self.saved.game.position().move_number(),
            self.saved.saved_at.strftime("%b %-d %H:%M"),
        );
        write!(f, "{whom}, move {number}, {when}")
    }
}

fn path_of(folder: &str, id: &str, cx: &Context) -> PathBuf {
    cx.home().folder.join(folder).join(format!("{id}.SAV"))
}

fn is_on_a_line(snapshot: &Snapshot) -> bool {
    snapshot.seats[!snapshot.color()] == Seat::Line
}

pub(super) fn id_of(saved: &SavedGame) -> Option<&String> {
    saved.fields.get(ID)
}

pub(super) fn to_save(snapshot: &Snapshot, cx: &Context) -> SavedGame {
    let mut fields = snapshot.to_fields();
    let mut put = |name: &str, value: String| fields.insert(name.to_owned(), value);
    put(ID, snapshot.id());
    put(OUR_ID, cx.id.clone());
    put(LEVEL, cx.desk.computer.level.number().to_string());
    if let Some(address) = cx.line.address.as_ref().filter(|_| is_on_a_line(snapshot)) {
        put(ADDRESS, address.to_string());
        put(FRAMING, cx.line.port.framing().to_string());
        put(CONFERENCE, (cx.line.kind == LineKind::Conference).to_string());
    }
    SavedGame {
        names: snapshot.names.clone(),
        result: Score::parse(Outcome::score(snapshot.outcome())).unwrap_or_default(),
        fields,
        ..SavedGame::new(snapshot.game.clone(), snapshot.color(), (cx.config.calendar)())
    }
}

pub(super) fn keep(snapshot: &Snapshot, cx: &mut Context) {
    let id = snapshot.id();
    let is_blank = !is_on_a_line(snapshot) && snapshot.game == Game::default();
    let [open, closed] = [UNFINISHED, FINISHED].map(|folder| path_of(folder, &id, cx));
    if is_blank {
        return drop(cx.home().disk.remove(&open));
    }
    // The demo cable's far end does not outlive the run, so its game cannot be resumed.
    let is_demo = cx.line.is_demo_cable() && is_on_a_line(snapshot);
    let (path, other) =
        if snapshot.is_unfinished() && !is_demo { (&open, &closed) } else { (&closed, &open) };
    let mut saved = to_save(snapshot, cx);
    if cx.desk.table.snapshot(cx.now).is_some_and(|in_hand| in_hand.id() == id) {
        claim(&id, cx);
    } else if let Ok(earlier) = read_save(&open, cx.home()) {
        // The present line and level may not be those of a game that is put aside.
        let own = earlier.fields.into_iter().filter(|(name, _)| name.starts_with("desk."));
        saved.fields.extend(own);
    }
    let written = cx.home().write(path, &saved.write());
    match (&written, std::mem::replace(&mut cx.desk.archive.failing, written.is_err())) {
        (Err(error), false) => {
            cx.warn(&format!("{error} Play goes on, but the game is not being kept."))
        }
        (Ok(()), true) => cx.notice("The game is being kept again."),
        _ => {}
    }
    if written.is_ok() {
        let _ = cx.home().disk.remove(other);
    }
}

/// Returns false if another copy of the program has the game.
fn claim(id: &str, cx: &mut Context) -> bool {
    if cx.desk.archive.claim.as_ref().is_some_and(|(held, _)| held == id) {
        return true;
    }
    match cx.home().disk.claim(&path_of(UNFINISHED, id, cx)) {
        Ok(Some(claim)) => cx.desk.archive.claim = Some((id.to_owned(), claim)),
        Ok(None) => return false,
        // Where nothing can be locked, playing on matters more.
        Err(_) => {}
    }
    true
}

fn is_elsewhere(id: &str, cx: &Context) -> bool {
    let ours = cx.desk.archive.claim.as_ref().is_some_and(|(held, _)| held == id);
    !ours && matches!(cx.home().disk.claim(&path_of(UNFINISHED, id, cx)), Ok(None))
}

/// The games that can go on here, the latest first.
pub fn unfinished(cx: &mut Context) -> Vec<Kept> {
    let mut files = cx.home().disk.list(&cx.home().folder.join(UNFINISHED)).unwrap_or_default();
    files.retain(|file| {
        file.path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sav"))
    });
    files.sort_by_key(|file| Reverse(file.modified));
    let playing =
        cx.desk.table.snapshot(cx.now).filter(|_| cx.desk.in_game()).map(|snapshot| snapshot.id());
    let mut games = Vec::new();
    for file in files.iter().take(MOST_LISTED) {
        match Kept::load(&file.path, cx) {
            Ok(kept)
                if Some(kept.snapshot.id()) == playing || is_elsewhere(&kept.snapshot.id(), cx) => {
            }
            Ok(kept) => games.push(kept),
            Err(error) => cx.warn(&format!("{error} It is left as it is.")),
        }
    }
    games
}

pub(super) fn recall(id: &str, cx: &mut Context) {
    let load = |folder| Kept::load(&path_of(folder, id, cx), cx).ok();
    let kept = load(UNFINISHED).filter(|_| !is_elsewhere(id, cx)).or_else(|| load(FINISHED));
    cx.desk.table.recall(cx.now, id, kept.map(|kept| kept.snapshot));
}

/// Asks whether to go on with it.
pub fn offer(kept: Kept, cx: &mut Context) {
    claim(&kept.snapshot.id(), cx);
    cx.desk.table.ask_to_resume(cx.now, kept.snapshot.clone());
    cx.desk.archive.offered = Some(kept);
}

/// After the table has had the answer.
pub(super) fn settle_offer(yes: bool, cx: &mut Context) {
    let Some(mut kept) = cx.desk.archive.offered.take() else { return };
    if yes {
        return restore_surroundings(&kept, cx.config.line.is_none(), cx);
    }
    // It stays in the start dialog, but is not asked about again.
    kept.saved.fields.insert(DECLINED.to_owned(), "true".to_owned());
    let _ = cx.home().write(&path_of(UNFINISHED, &kept.snapshot.id(), cx), &kept.saved.write());
    cx.desk.archive.claim = None;
    opening::begin(cx);
}

/// Reconnects, if it was a game on a line, and goes on with it.
pub fn resume(kept: &Kept, cx: &mut Context) -> Result<(), String> {
    if is_elsewhere(&kept.snapshot.id(), cx) {
        return Err("Another copy of the program is playing that game.".into());
    }
    super::adjourn(cx);
    cx.back_to_board();
    let reconnects = cx.line.state != LinkState::Up
        || kept.address().map(|it| it.to_string())
            != cx.line.address.as_ref().map(Address::to_string);
    if reconnects && kept.address().is_some() {
        cx.disconnect();
    }
    cx.desk.table.resume(cx.now, kept.snapshot.clone()).map_err(|refusal| format!("{refusal}."))?;
    restore_surroundings(kept, reconnects, cx);
    Ok(())
}

fn restore_surroundings(kept: &Kept, reconnects: bool, cx: &mut Context) {
    cx.desk.bottom = kept.snapshot.color();
    let level = kept.field(LEVEL).and_then(|level| level.parse::<Level>().ok());
    if let Some(level) = level.filter(|_| kept.against() == Against::Computer) {
        cx.desk.computer.level = level;
    }
    if let Some(address) = kept.address().filter(|_| reconnects) {
        if let Some(id) = kept.field(OUR_ID) {
            cx.set_id(id);
        }
        let framing = kept.field(FRAMING).and_then(Framing::parse).unwrap_or(Framing::NETWORK);
        cx.connect(address, framing, true);
        if kept.field(CONFERENCE) == Some("true") {
            cx.line.kind = LineKind::Conference;
        }
    }
    // A BBS must be logged on to first, and nothing of ours may land in its password prompt.
    let logs_on =
        cx.line.kind == LineKind::Conference && !matches!(cx.line.address, Some(Address::Irc(_)));
    if logs_on && reconnects && kept.address().is_some() {
        super::describe_line(cx);
        cx.desk.table.carrier_lost(cx.now);
        cx.notice("Log on and join the conference (F1), then choose Resume under Commands.");
    }
}

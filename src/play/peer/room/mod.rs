//! A conference is a chess club, which knows who is here and who plays whom, and lets us watch.

mod announcer;
mod members;
mod watched;
mod watcher;

use std::time::Duration;

use announcer::{Announcer, OwnState};
pub use members::Members;
pub(super) use members::{GAME, SEEK};
use watcher::Watcher;

use super::{handshake::Handshake, outbox::Outbox, sessions::Sessions};
use crate::{
    conference::{Activity, Bulletin, GameId, News, Record, Speaker},
    play::{
        lobby::{Lobby, LobbyOptions},
        remote::{RemoteContext, Venue},
        wire::Engagement,
    },
};

/// The same piece of a record is sent no more often than this, however many watchers ask.
const SHOW_EVERY: Duration = Duration::from_secs(3);
/// A piece has this many characters where a service may wrap lines, and the other many on IRC.
const SHORT_PIECE: usize = 18;
const LONG_PIECE: usize = 240;

#[derive(Debug, Default)]
pub(super) struct Room {
    venue: Option<Venue>,
    members: Members,
    announcer: Announcer,
    watcher: Watcher,
    /// We last sent the piece at this offset, at that time.
    last_shown: Option<(usize, Duration)>,
}

impl Room {
    pub fn venue(&self) -> Option<&Venue> {
        self.venue.as_ref()
    }

    pub fn set_venue(&mut self, venue: Venue) {
        if let (Some(Venue::Channel { name: old, .. }), Venue::Channel { name, .. }) =
            (&self.venue, &venue)
            && old != name
        {
            self.leave();
        }
        self.venue = Some(venue);
    }

    pub fn is_channel(&self) -> bool {
        matches!(self.venue, Some(Venue::Channel { .. }))
    }

    /// The line has gone down, so nothing is known of who is there.
    pub fn leave(&mut self) {
        *self = Self { watcher: std::mem::take(&mut self.watcher), ..Self::default() };
    }

    pub fn members(&self) -> &Members {
        &self.members
    }

    pub fn members_mut(&mut self) -> &mut Members {
        &mut self.members
    }

    pub fn rename(&mut self, cx: &mut RemoteContext, from: &str, to: &str) {
        self.members.rename(from, to);
        self.watcher.rename(cx, from, to);
    }

    pub fn watch(&mut self, cx: &mut RemoteContext, name: &str) {
        self.watcher.follow(cx, &self.members, name);
    }

    pub fn stop_watching(&mut self, cx: &mut RemoteContext) {
        self.watcher.stop(cx);
    }

    /// Tells a newcomer what we are doing.
    pub fn answer(
        &mut self,
        cx: &RemoteContext,
        outbox: &mut Outbox,
        us: (&Sessions, &Handshake),
        asker: &str,
    ) {
        self.announcer.answer(outbox, asker, &standing(cx, outbox, us));
    }

    pub fn hear_bulletin(
        &mut self,
        cx: &mut RemoteContext,
        speaker: &Speaker,
        bulletin: &Bulletin,
    ) {
        // A channel tells who is there, and a bulletin may have a nick that has been changed since.
        if let News::Playing { opponent, .. } = &bulletin.news
            && !self.is_channel()
        {
            self.members.note(opponent);
        }
        self.members.hear_bulletin(speaker, bulletin);
        self.watcher.hear_bulletin(cx, speaker, bulletin);
    }

    /// Takes a line of a game that is not ours. One from an earlier version shows that it plays.
    pub fn overhear(
        &mut self,
        cx: &mut RemoteContext,
        outbox: &Outbox,
        speaker: &Speaker,
        text: &str,
    ) {
        if text.starts_with("MOVE") && !outbox.is_current(speaker.name()) {
            self.overhear_play(cx, speaker);
        }
        self.watcher.overhear(cx, speaker, text);
    }

    /// The speaker is in a game that nobody has told the room of.
    pub fn overhear_play(&mut self, cx: &mut RemoteContext, speaker: &Speaker) {
        self.members.overhear(cx.now, speaker.name());
        self.watcher.explain_unlisted(cx, &self.members, speaker);
    }

    /// Gives the whole room a piece of our game's record, so that it serves every watcher at once.
    pub fn show(
        &mut self,
        cx: &RemoteContext,
        outbox: &mut Outbox,
        sessions: &Sessions,
        id: GameId,
        offset: usize,
    ) {
        let Some((session, game)) = sessions.shown(cx.games) else { return };
        let is_recent =
            self.last_shown.is_some_and(|(last, at)| last == offset && cx.now < at + SHOW_EVERY);
        if session.id() != id || !session.is_checked() || is_recent {
            return;
        }
        self.last_shown = Some((offset, cx.now));
        let length = if outbox.is_channel() { LONG_PIECE } else { SHORT_PIECE };
        let (offset, text, is_last) = Record::of(game.game()).piece(offset, length);
        let left = if is_last { game.clocks(cx.now).map(|clocks| clocks.left) } else { None };
        let news = News::Moves { offset, text, left };
        outbox.send_sealed(&Bulletin { id, sender: game.color(), news }.seal());
    }

    pub fn advance(
        &mut self,
        cx: &mut RemoteContext,
        outbox: &mut Outbox,
        us: (&Sessions, &Handshake),
    ) {
        let standing = if outbox.is_room() { standing(cx, outbox, us) } else { OwnState::Silent };
        self.announcer.advance(outbox, standing);
        self.watcher.advance(cx, outbox, &self.members);
    }

    pub fn deadline(&self, outbox: &Outbox) -> Option<Duration> {
        self.announcer.deadline().into_iter().chain(self.watcher.deadline(outbox)).min()
    }

    pub fn lobby(&self, outbox: &Outbox) -> Lobby {
        let (name, topic) = match self.venue.clone() {
            Some(Venue::Channel { name, topic }) => (name, topic),
            _ if outbox.is_direct() => (String::new(), None),
            _ => ("Conference".to_owned(), None),
        };
        // On a direct line the other player may have our ID.
        let our_id = if outbox.is_direct() { "" } else { outbox.id() };
        let players = self.members.players(outbox.now(), our_id);
        let entries = self.members.entries(outbox.now(), &players, our_id);
        Lobby { name, topic, players, entries, options: LobbyOptions::of_room() }
    }
}

fn standing(
    cx: &RemoteContext,
    outbox: &Outbox,
    (sessions, handshake): (&Sessions, &Handshake),
) -> OwnState {
    // An earlier version that has NEW may be in the game already, and would report noise.
    if handshake.offer().is_some_and(|it| it.is_checked() && !outbox.is_current(it.to().name())) {
        return OwnState::Silent;
    }
    match sessions.shown(cx.games) {
        Some((session, game)) if game.is_live() && session.is_checked() => {
            let clock = game.status().clocks.map(|clocks| clocks.control.into());
            let news = News::Playing { opponent: outbox.harmless(game.opponent_name()), clock };
            OwnState::Playing(Bulletin { id: session.id(), sender: game.color(), news })
        }
        Some((_, game)) if game.is_live() => OwnState::Silent,
        Some((_, game))
            if game.is_over()
                && game.delivered() == Some(false)
                && handshake.is_idle()
                && !cx.games.has_moved_on() =>
        {
            OwnState::Silent
        }
        _ if cx.games.is_busy() || outbox.engagement() == Engagement::Busy => {
            OwnState::Free(Activity::Busy)
        }
        _ => OwnState::Free(match handshake.seek(cx.profile) {
            Some(terms) => {
                Activity::Seeking { color: terms.color, clock: terms.pace.clock().map(Into::into) }
            }
            None => Activity::Idle,
        }),
    }
}

//! This module follows one player from game to game.

use std::time::Duration;

use super::{members::Members, watched::Watched};
use crate::{
    chess::Color,
    conference::{Bulletin, News, Packet, SealKey, Speaker},
    play::{
        event::PeerNotice, game::GameKey, lobby::Presence, peer::outbox::Outbox,
        remote::RemoteContext,
    },
};

#[derive(Debug, Default)]
pub struct Watcher {
    following: Option<String>,
    watched: Option<Watched>,
    /// The watched game has been on the screen, so its absence means that the user has left it.
    shown: Option<GameKey>,
}

impl Watcher {
    pub fn follow(&mut self, cx: &mut RemoteContext, members: &Members, name: &str) {
        self.stop(cx);
        log::debug!("room: following {name}");
        self.following = Some(name.to_owned());
        if members.game_of(name).is_none() {
            cx.out.notice(PeerNotice::AwaitingTheirGame(name.to_owned()));
        }
    }

    pub fn stop(&mut self, cx: &mut RemoteContext) {
        self.close_game(cx);
        self.following = None;
    }

    pub fn rename(&mut self, cx: &mut RemoteContext, from: &str, to: &str) {
        if self.following.as_ref().is_some_and(|name| Speaker::same_name(name, from)) {
            self.following = Some(to.to_owned());
        }
        if let Some((watched, color)) = self.side_of(&Speaker::with_id(from)) {
            watched.rename(cx, color, to);
        }
    }

    pub fn hear_bulletin(
        &mut self,
        cx: &mut RemoteContext,
        speaker: &Speaker,
        bulletin: &Bulletin,
    ) {
        if let Some((watched, _)) = self.side_of(speaker)
            && watched.id() == bulletin.id
            && let News::Moves { offset, text, left } = &bulletin.news
        {
            watched.hear_moves(cx, *offset, text, *left);
        }
    }

    /// Takes a line of checked play that may belong to the watched game.
    pub fn overhear(&mut self, cx: &mut RemoteContext, speaker: &Speaker, text: &str) {
        if let Some((watched, color)) = self.side_of(speaker)
            && let Some(Packet::Event(number, stamped)) =
                Packet::open(text, &SealKey::of_game(watched.id(), color))
        {
            watched.hear_event(cx, color, number, stamped);
        }
    }

    /// Says why nothing is shown, if the followed player is heard in a game that is not listed.
    pub fn explain_unlisted(&self, cx: &mut RemoteContext, members: &Members, speaker: &Speaker) {
        if let Some(name) = &self.following
            && speaker.answers_to(name)
            && self.watched.is_none()
            && members.game_of(name).is_none()
            && members.presence(cx.now, name) == Presence::Playing
        {
            cx.out.explain(PeerNotice::CannotWatch(name.clone()));
        }
    }

    pub fn advance(&mut self, cx: &mut RemoteContext, outbox: &mut Outbox, members: &Members) {
        let Some(name) = &self.following else { return };
        outbox.enter_room();
        let has_left = self.shown.as_ref().is_some_and(|key| !cx.games.is_shown(key));
        if has_left || cx.games.is_busy() {
            return self.stop(cx);
        }
        if let Some(listed) = members.game_of(name)
            && self.watched.as_ref().is_none_or(|watched| watched.id() != listed.id)
        {
            self.close_game(cx);
            self.watched = Some(Watched::new(listed.clone()));
        }
        let Some(watched) = &mut self.watched else { return };
        watched.advance(cx, outbox);
        if cx.games.is_shown(watched.key()) {
            self.shown = Some(watched.key().clone());
        }
    }

    pub fn deadline(&self, outbox: &Outbox) -> Option<Duration> {
        self.watched.as_ref()?.deadline(outbox)
    }

    fn side_of(&mut self, speaker: &Speaker) -> Option<(&mut Watched, Color)> {
        let watched = self.watched.as_mut()?;
        let color = watched.players().as_ref().find(|name| speaker.answers_to(name))?;
        Some((watched, color))
    }

    fn close_game(&mut self, cx: &mut RemoteContext) {
        self.shown = None;
        if let Some(watched) = self.watched.take() {
            cx.games.remove(watched.key());
        }
    }
}

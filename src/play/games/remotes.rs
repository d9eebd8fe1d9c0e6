//! This module finds who is in charge of a game, and does what follows each change to one.

use std::{any::Any, time::Duration};

use super::{announce::announce, local, view};
use crate::{
    chess::Color,
    play::{
        event::{Question, Refusal},
        game::{Action, Arbiter, Closed, GameKey, GameState, Offer, Seat, rules},
        lobby::Request,
        open_games::OpenGames,
        peer::PeerRemote,
        remote::{LinkChange, Profile, Remote, RemoteContext},
        save::Snapshot,
    },
};

/// The conference protocol has the line, unless another remote is attached.
#[derive(Debug)]
pub(super) struct Remotes {
    peer: PeerRemote,
    attached: Option<Box<dyn Remote>>,
}

/// The asker's question is open, and so the asker gets the answer.
pub(super) enum Asker {
    KeptGame(GameKey),
    Peer,
    Offer(Offer),
    Attached,
}

impl Remotes {
    pub fn new(peer: PeerRemote) -> Self {
        Self { peer, attached: None }
    }

    pub fn peer(&self) -> &PeerRemote {
        &self.peer
    }

    pub fn peer_mut(&mut self) -> &mut PeerRemote {
        &mut self.peer
    }

    pub fn attached(&self) -> Option<&dyn Remote> {
        self.attached.as_deref()
    }

    pub fn attached_as<T: Remote>(&self) -> Option<&T> {
        (self.attached()? as &dyn Any).downcast_ref()
    }

    pub fn attached_as_mut<T: Remote>(&mut self) -> Option<&mut T> {
        (self.attached.as_deref_mut()? as &mut dyn Any).downcast_mut()
    }

    pub fn on_line(&self) -> &dyn Remote {
        self.attached().unwrap_or(&self.peer)
    }

    pub fn on_line_mut(&mut self) -> &mut dyn Remote {
        self.attached.as_deref_mut().unwrap_or(&mut self.peer)
    }

    pub fn attach(&mut self, cx: &mut RemoteContext, remote: Box<dyn Remote>) {
        self.detach(cx);
        self.peer.link_changed(cx, LinkChange::Down);
        log::debug!("games: {} has the line", remote.name());
        self.attached = Some(remote);
    }

    pub fn detach(&mut self, cx: &mut RemoteContext) {
        let Some(mut remote) = self.attached.take() else { return };
        log::debug!("games: {} has left the line", remote.name());
        remote.close(cx);
        for game in cx.games.iter_mut() {
            if game.details().remote.as_deref() == Some(remote.name()) {
                game.lose_opponent();
                if game.is_watched() && !game.is_over() {
                    game.close(Closed::Exited);
                }
            }
        }
    }

    pub fn request(&mut self, cx: &mut RemoteContext, request: Request) -> Result<(), Refusal> {
        let seeks_a_game = matches!(
            request,
            Request::Start(..)
                | Request::Await(_)
                | Request::Seek(_)
                | Request::Challenge { .. }
                | Request::ChallengeComputer { .. }
        );
        if seeks_a_game && cx.games.is_busy() {
            return Err(Refusal::InGame);
        }
        let waits = matches!(request, Request::Await(_) | Request::Seek(_));
        let unattended = cx.games.playing().map(|game| game.key().clone());
        self.on_line_mut().request(cx, request)?;
        if seeks_a_game && unattended.is_some_and(|key| cx.games.is_shown(&key)) {
            cx.games.hide();
        } else if waits {
            cx.games.move_on();
        }
        Ok(())
    }

    pub fn can(&self, games: &OpenGames, color: Color, action: Action) -> Result<(), Refusal> {
        match (action, games.shown()) {
            // There may be an offer to send again, with no game yet.
            (Action::Resend, _) if self.attached.is_none() && self.peer.can_resend(games) => Ok(()),
            (Action::Resend, _) => Err(Refusal::NothingToResend),
            (Action::Resume, None) => Err(Refusal::NothingToResume),
            (_, None) => Err(Refusal::NoGame),
            (_, Some(game)) => self.allows(game, color, action),
        }
    }

    pub fn act(
        &mut self,
        cx: &mut RemoteContext,
        color: Color,
        action: Action,
    ) -> Result<(), Refusal> {
        self.can(cx.games, color, action)?;
        match (action, cx.games.shown_key().cloned()) {
            (Action::Resend, _) => self.peer.resend(cx),
            (Action::Resume, Some(key)) => self.resume(cx, &key),
            (_, Some(key)) => match self.of_key(cx, &key) {
                Some(remote) => remote.act(cx, &key, color, action),
                None => local::act(cx, &key, color, action),
            },
            (_, None) => {}
        }
        Ok(())
    }

    /// Returns the one open question. A server's challenge waits behind an offer in the game.
    pub fn question(&self, games: &OpenGames, profile: &Profile) -> Option<(Asker, Question)> {
        if let Some(game) = games.asked_about() {
            return Some((Asker::KeptGame(game.key().clone()), Question::resume(game)));
        }
        if let Some(question) = self.peer.question(games, profile) {
            return Some((Asker::Peer, question));
        }
        if let Some(game) = games.playing()
            && (game.is_local() || self.of(game).is_some())
            && let Some((offer, question)) = view::standing_offer(game)
        {
            return Some((Asker::Offer(offer), question));
        }
        Some((Asker::Attached, self.attached()?.question(games, profile)?))
    }

    pub fn answer(&mut self, cx: &mut RemoteContext, asker: Asker, question: &Question, yes: bool) {
        match asker {
            Asker::KeptGame(key) if yes => self.resume(cx, &key),
            Asker::KeptGame(key) => self.decline_to_resume(cx, &key),
            Asker::Peer => self.peer.answer(cx, question, yes),
            Asker::Attached => self.on_line_mut().answer(cx, question, yes),
            Asker::Offer(offer) => {
                let action = if yes { Action::Accept(offer) } else { Action::Decline(offer) };
                if let Err(refusal) = self.act(cx, question.color, action) {
                    log::debug!("games: {action:?} was refused: {refusal:?}");
                }
            }
        }
    }

    pub fn recall(&mut self, cx: &mut RemoteContext, id: &str, snapshot: Option<Snapshot>) {
        let key = GameKey::new(id);
        match snapshot.filter(|snapshot| snapshot.id() == id && !snapshot.is_local()) {
            Some(snapshot) if self.attached.is_some() => drop(self.open(cx, snapshot)),
            Some(snapshot) if snapshot.is_checked() => {
                self.open(cx, snapshot);
                self.peer.recalled(cx, &key);
            }
            _ => self.peer.disown(&key),
        }
    }

    fn allows(&self, game: &GameState, color: Color, action: Action) -> Result<(), Refusal> {
        let is_for_a_side = !matches!(action, Action::Rematch | Action::Resume);
        if game.is_watched() {
            return if action == Action::Exit { Ok(()) } else { Err(Refusal::Watching) };
        } else if is_for_a_side && game.seats()[color] == Seat::Line {
            return Err(Refusal::NotYourSide);
        }
        match self.of(game) {
            Some(remote) => remote.allows(game, color, action),
            // A game whose remote has gone can only be given up.
            None if game.is_local() || action == Action::Exit => {
                Ok(rules::allows(game, color, action)?)
            }
            None => Err(Refusal::NotConnected),
        }
    }

    /// Opens a stored game. One that is in memory is never older, since the disk may have been full.
    pub fn open(&mut self, cx: &mut RemoteContext, snapshot: Snapshot) -> GameKey {
        let key = snapshot.key().clone();
        if cx.games.get(&key).is_none() {
            let (mut game, peer) = snapshot.restore(cx.now);
            if let Some(state) = peer {
                self.peer.restore(&mut game, state);
            }
            cx.games.insert(game);
        }
        key
    }

    pub fn resume(&mut self, cx: &mut RemoteContext, key: &GameKey) {
        cx.games.stop_asking_about(key);
        match self.of_key(cx, key) {
            Some(remote) => remote.resume(cx, key),
            None if cx.games.get(key).is_some_and(GameState::is_local) => local::resume(cx, key),
            // Its remote will find it open, once that is attached.
            None => cx.games.show(key),
        }
    }

    fn decline_to_resume(&mut self, cx: &mut RemoteContext, key: &GameKey) {
        cx.games.stop_asking_about(key);
        match self.of_key(cx, key) {
            Some(remote) => remote.decline_to_resume(cx, key),
            None => cx.games.remove(key),
        }
    }

    pub fn close(&mut self, cx: &mut RemoteContext) {
        local::close(cx);
        self.peer.close(cx);
        if let Some(remote) = &mut self.attached {
            remote.close(cx);
        }
    }

    pub fn snapshot(&self, game: &GameState, now: Duration) -> Snapshot {
        Snapshot::of(game, self.peer.stored(game.key()), now)
    }

    /// Runs the clocks, and tells the players and each game's remote what has changed.
    pub fn pass_on_changes(&mut self, cx: &mut RemoteContext) {
        let mut changes = Vec::new();
        let asked_about = cx.games.asked_about().map(|game| game.key().clone());
        for game in cx.games.iter_mut() {
            if Some(game.key()) != asked_about.as_ref() {
                game.advance(cx.now);
                changes.extend(game.take_changes().into_iter().map(|it| (game.key().clone(), it)));
            }
        }
        for (key, change) in changes {
            if let Some(game) = cx.games.shown()
                && *game.key() == key
            {
                announce(&change, game, cx.out);
            }
            if let Some(remote) = self.of_key(cx, &key) {
                remote.observe(cx, &key, &change);
            }
        }
    }

    /// Does all that follows from a change. Every game is saved before anything is sent.
    pub fn settle(&mut self, cx: &mut RemoteContext) {
        self.pass_on_changes(cx);
        self.peer.advance(cx);
        if let Some(remote) = &mut self.attached {
            remote.advance(cx);
        }
        self.pass_on_changes(cx);
        let keys: Vec<GameKey> = cx.games.iter().map(|game| game.key().clone()).collect();
        for key in keys {
            if !cx.games.is_asked_about(&key) {
                self.save_or_close(cx, &key);
            }
        }
        cx.out.release_unsent();
    }

    fn save_or_close(&mut self, cx: &mut RemoteContext, key: &GameKey) {
        let is_shown = cx.games.is_shown(key);
        let Some(game) = cx.games.get_mut(key) else { return };
        let is_kept_by_remote = match self.of(game) {
            Some(_) if self.peer.has_session(key) => true,
            Some(_) => !game.is_over(),
            None => false,
        };
        let stays = is_shown || is_kept_by_remote;
        if !is_shown && game.status().referee == Arbiter::Here && game.is_attended() {
            // Nobody can move in it now, so its clocks are stopped and saved.
            game.lose_opponent();
            game.advance(cx.now);
            game.mark_unsaved();
        }
        if game.is_unsaved() && !game.is_watched() {
            game.mark_saved(cx.now);
            cx.out.save(self.snapshot(game, cx.now));
        }
        if !stays {
            cx.games.remove(key);
        }
    }

    fn of(&self, game: &GameState) -> Option<&dyn Remote> {
        let name = game.details().remote.as_deref()?;
        [self.on_line(), &self.peer].into_iter().find(|remote| remote.name() == name)
    }

    fn of_key(&mut self, cx: &RemoteContext, key: &GameKey) -> Option<&mut dyn Remote> {
        let name = self.of(cx.games.get(key)?)?.name();
        Some(if name == self.peer.name() { &mut self.peer } else { self.on_line_mut() })
    }
}

//! This remote speaks the conference protocol: the manual's messages, and checked play on top.
//! `docs/protocol.md` specifies both.
//!
//! | Part | Its job |
//! |---|---|
//! | `router` | Sends each line that arrives to the part that it is for |
//! | `handshake` | Awaits, offers and accepts games |
//! | `sessions` | Holds a `session` for each open game, which is `plain` or `checked` |
//! | `contact` | Knows a game's opponent, and whether to call them |
//! | `delivery` | Numbers, acknowledges and retries a checked game's events |
//! | `room` | Knows who is here, tells them what we are doing, and watches their games |
//! | `prefixes` | Finds the speaker of each line, and learns an unknown room's way of naming them |
//! | `outbox` | Writes our lines, and knows whether any may be sent |

mod actions;
mod checked;
mod contact;
mod delivery;
mod echo;
mod game_context;
mod handshake;
mod outbox;
mod plain;
mod prefixes;
mod requests;
mod room;
mod room_router;
mod router;
mod session;
mod sessions;
mod shared_wire;

use std::time::Duration;

pub use contact::Contact;
use handshake::{GameOffer, Handshake, OfferPurpose};
use outbox::Outbox;
use prefixes::Prefixes;
pub use room::Members;
use room::Room;
use router::Router;
use session::Session;
use sessions::{Sessions, is_unfinished};
pub use shared_wire::SharedWire;

use super::{
    event::{PlayNotice, Question, Refusal, Topic},
    game::{Action, Change, GameKey, GameState, rules},
    lobby::{Lobby, Request, Setup},
    open_games::OpenGames,
    remote::{Intent, LinkChange, Profile, Remote, RemoteContext, RoomChange, Venue},
    save::{PEER, PeerState},
};
use crate::{
    chess::{Color, Game},
    conference::{
        self, GameId, HandshakePacket, Heard, Line, Peer, PeerEvent, PrefixForm, Speaker,
    },
};

#[derive(Debug)]
pub(super) struct PeerRemote {
    prefixes: Prefixes,
    outbox: Outbox,
    handshake: Handshake,
    sessions: Sessions,
    room: Room,
    /// This game was shown at the last `advance`.
    shown: Option<GameKey>,
}

impl PeerRemote {
    pub fn new(profile: &Profile, auto_await: bool) -> Self {
        Self {
            prefixes: Prefixes::default(),
            outbox: Outbox::new(profile),
            handshake: Handshake::new(auto_await && !profile.classic),
            sessions: Sessions::default(),
            room: Room::default(),
            shown: None,
        }
    }

    pub fn set_profile(&mut self, profile: &Profile) {
        // A game of ours has put us among the members, and our old ID must not stay as a stranger's.
        self.room.members_mut().rename(self.outbox.id(), &profile.id);
        self.outbox.set_profile(profile);
    }

    pub fn set_time(&mut self, now: Duration) {
        self.outbox.set_time(now);
    }

    pub fn wire<'a>(&'a mut self, to: Option<&'a str>) -> SharedWire<'a> {
        SharedWire::new(&mut self.outbox, to)
    }

    pub fn speakers(&self) -> impl Iterator<Item = &str> {
        self.room.members().names()
    }

    fn set_venue(&mut self, venue: Venue) {
        if venue != Venue::Chat {
            self.outbox.enter_channel();
        }
        self.room.set_venue(venue);
    }

    /// Whom the live game is with.
    pub fn opponent(&self, games: &OpenGames) -> Option<&Peer> {
        self.sessions.live(games).map(Session::opponent)
    }

    pub fn has_session(&self, key: &GameKey) -> bool {
        self.sessions.get(key).is_some()
    }

    pub fn stored(&self, key: &GameKey) -> Option<PeerState> {
        self.sessions.get(key).map(Session::stored)
    }

    pub fn restore(&mut self, game: &mut GameState, state: PeerState) {
        self.sessions.restore(game, state);
    }

    pub fn forget(&mut self, key: &GameKey) {
        self.sessions.forget(key);
    }

    /// The archive had the game that was called for. If it was cut off, the user is asked about it.
    pub fn recalled(&mut self, cx: &mut RemoteContext, key: &GameKey) {
        self.sessions.serve(cx, &mut self.outbox, key, |session, cx| {
            let is_paused = cx.game.status().paused.iter().any(|paused| *paused);
            if let Some(checked) = session.checked_mut()
                && !(cx.is_shown() || cx.game.is_over() || is_paused)
            {
                checked.want_back();
            }
        });
    }

    /// The archive does not have the game that was called for.
    pub fn disown(&mut self, key: &GameKey) {
        if let Some(id) = self.sessions.take_called_for(key) {
            self.outbox.call(HandshakePacket::No(id));
        }
    }

    fn joined(&mut self, cx: &mut RemoteContext, id: &str) {
        let speaker = Speaker::with_id(id);
        self.room.members_mut().note(id);
        cx.out.notice(PlayNotice::Joined(id.to_owned()));
        if self.is_opponent(cx.games, &speaker) {
            self.handshake.retry_at_once();
            self.look_for_opponent(cx);
        }
        if self.sessions.iter().any(|session| session.is_opponent(Some(&speaker))) {
            self.sessions.deliver_endings(cx.games);
        }
    }

    fn left(&mut self, cx: &mut RemoteContext, id: &str) {
        let speaker = Speaker::with_id(id);
        cx.out.notice(PlayNotice::Left(id.to_owned()));
        self.room.members_mut().remove(id);
        self.outbox.forget(id);
        self.handshake.peer_left(&speaker);
        self.sessions.serve_shown(cx, &mut self.outbox, |session, cx| {
            if session.is_opponent(Some(&speaker)) {
                session.suspend_retries();
                cx.game.lose_opponent();
            }
        });
    }

    fn renamed(&mut self, cx: &mut RemoteContext, from: &str, to: &str) {
        let (old, new) = (Speaker::with_id(from), Speaker::with_id(to));
        cx.out.notice(PlayNotice::Renamed { from: from.to_owned(), to: to.to_owned() });
        self.room.rename(cx, from, to);
        if self.outbox.is_current(from) {
            self.outbox.forget(from);
            self.outbox.note_current(to);
        }
        self.sessions.rename_opponent(cx.games, &old, &new);
        self.handshake.peer_renamed(&old, &new);
    }

    pub fn can_resend(&self, games: &OpenGames) -> bool {
        let is_checked =
            self.sessions.shown(games).is_some_and(|(session, _)| session.is_checked());
        is_checked || self.handshake.offer().is_some() || self.outbox.last_message().is_some()
    }

    pub fn resend(&mut self, cx: &mut RemoteContext) {
        self.outbox.leave_logon();
        let last_message = self.outbox.last_message().cloned();
        let is_about_game = self.sessions.shown(cx.games).is_some_and(|(session, game)| {
            session.is_checked() && (game.is_live() || last_message.is_none())
        });
        if self.handshake.open_offer().is_some() {
            self.handshake.retry_at_once();
        } else if is_about_game {
            self.sessions.serve_shown(cx, &mut self.outbox, |session, cx| {
                session.retry_at_once();
                if cx.game.delivered() == Some(true) {
                    // The acknowledgement shows that the opponent is there.
                    session.tell(cx.game, PeerEvent::Clock);
                }
            });
        } else if let Some(message) = last_message {
            self.outbox.send(message);
        }
    }

    /// Says whether the live game is with this speaker in particular, or our offer is for them.
    fn is_opponent(&self, games: &OpenGames, speaker: &Speaker) -> bool {
        let peer = self.opponent(games).or(self.handshake.offer().map(GameOffer::to));
        peer.is_some_and(|peer| peer.names(speaker))
    }

    fn look_for_opponent(&mut self, cx: &mut RemoteContext) {
        self.sessions
            .serve_shown(cx, &mut self.outbox, |session, cx| session.look_for_opponent(cx.game));
    }

    fn route(&mut self, cx: &mut RemoteContext, line: &Line) {
        let Self { outbox, handshake, sessions, room, prefixes, .. } = self;
        let expected = sessions.live(cx.games).map(Session::opponent);
        let expected =
            expected.or(handshake.offer().map(GameOffer::to)).or(handshake.waiting().chosen());
        if let Some(Heard { speaker, content }) = prefixes.read(cx, outbox, line, expected) {
            let (speaker, said) = (speaker.as_ref(), prefixes.said(line));
            Router { cx, outbox, sessions, handshake, room, speaker, said }.route(line, content);
        }
    }

    /// Offers the same game again, with the colours swapped.
    fn rematch(&mut self, cx: &mut RemoteContext) {
        let Some((session, game)) = self.sessions.shown(cx.games) else { return };
        let setup = Setup {
            game: Game::new(game.game().start().clone()),
            color: !game.color(),
            clock: game.status().clocks.map(|clocks| clocks.control),
            seat: game.seats()[game.color()],
        };
        let opponent = session.opponent().clone();
        let mut offer =
            GameOffer::new(GameId::random(cx.rng), opponent, setup, OfferPurpose::Chosen);
        if session.is_checked() {
            offer.confirm(cx.now, None);
        }
        self.handshake.make_offer(cx, &mut self.outbox, offer);
    }

    /// Drops all that was offered once a game that is not ours comes on the screen.
    fn follow_shown_game(&mut self, games: &OpenGames) {
        if self.shown.as_ref() == games.shown_key() {
            return;
        }
        self.shown = games.shown_key().cloned();
        if games.playing().is_some_and(|game| !self.has_session(game.key())) {
            self.handshake.leave_for_game(&mut self.outbox, None);
            self.outbox.set_last_message(None);
        }
    }
}

impl Remote for PeerRemote {
    fn name(&self) -> &'static str {
        PEER
    }

    fn allows(&self, game: &GameState, color: Color, action: Action) -> Result<(), Refusal> {
        match action {
            Action::Abort => Err(Refusal::Unsupported),
            Action::Resume => {
                let waits = self.outbox.is_at_logon() || !game.is_attended();
                if waits && is_unfinished(game) { Ok(()) } else { Err(Refusal::NothingToResume) }
            }
            _ => {
                rules::allows(game, color, action)?;
                let plain = self.sessions.get(game.key()).and_then(Session::plain);
                plain.map_or(Ok(()), |plain| plain.allows(game, action))
            }
        }
    }

    fn act(&mut self, cx: &mut RemoteContext, key: &GameKey, _color: Color, action: Action) {
        if action == Action::Rematch {
            self.rematch(cx);
        } else if !self.has_session(key) {
            self.room.stop_watching(cx);
        } else {
            self.sessions.serve(cx, &mut self.outbox, key, |session, cx| session.act(cx, action));
        }
    }

    fn resume(&mut self, cx: &mut RemoteContext, key: &GameKey) {
        let Some((session, game)) = self.sessions.get(key).zip(cx.games.get(key)) else { return };
        let opponent = session.opponent().clone();
        self.outbox.leave_logon();
        // Our EXIT has ended the opponent's plain game, and classic play cannot call for a checked one.
        let must_start_anew =
            if session.is_checked() { cx.profile.classic } else { game.is_adjourned() };
        if must_start_anew {
            let (color, history) = (game.color(), game.game().clone());
            let setup =
                Setup { game: history.clone(), color, clock: None, seat: game.seats()[color] };
            let offer = GameOffer::new(session.id(), opponent, setup, OfferPurpose::Chosen);
            self.sessions.close(cx, key);
            cx.games.set_board(history);
            self.handshake.make_offer(cx, &mut self.outbox, offer);
        } else {
            self.handshake.leave_for_game(&mut self.outbox, Some(opponent));
            self.sessions.resume(cx, &mut self.outbox, key);
        }
    }

    fn decline_to_resume(&mut self, cx: &mut RemoteContext, key: &GameKey) {
        self.sessions.serve(cx, &mut self.outbox, key, |session, cx| {
            if !session.is_wanted_back() {
                session.suspend_retries();
            }
            if !cx.game.is_over() {
                session.decline_to_resume(cx);
            }
        });
    }

    fn observe(&mut self, cx: &mut RemoteContext, key: &GameKey, change: &Change) {
        if let Change::FlagFell(_) = change {
            self.sessions.serve(cx, &mut self.outbox, key, |session, cx| {
                session.tell(cx.game, PeerEvent::Flag)
            });
        }
    }

    fn say(&mut self, cx: &mut RemoteContext, text: &str) {
        let text = self.outbox.harmless(text);
        if !text.trim().is_empty() {
            self.outbox.send_line(&text);
            let id = self.outbox.harmless(self.outbox.id());
            if let Some(line) = conference::own_talk(&id, &text, self.room.is_channel()) {
                cx.out.talk(line);
            }
        }
    }

    fn question(&self, games: &OpenGames, profile: &Profile) -> Option<Question> {
        let in_game =
            || self.sessions.shown(games).and_then(|(session, game)| session.question(game));
        let Setup { color, seat, .. } = profile.defaults;
        let about_speaker = || Some(Question::new(self.prefixes.topic()?, color, seat));
        let question = self.handshake.question(profile).or_else(in_game).or_else(about_speaker);
        question.or_else(|| self.handshake.greeting(profile))
    }

    fn answer(&mut self, cx: &mut RemoteContext, question: &Question, yes: bool) {
        match (&question.topic, cx.games.shown_key().cloned()) {
            (Topic::Resume { .. }, Some(key)) if yes => self.resume(cx, &key),
            (Topic::Resume { .. }, Some(key)) => self.decline_to_resume(cx, &key),
            (Topic::NewId { .. }, Some(key)) => {
                self.sessions.serve(cx, &mut self.outbox, &key, |session, cx| {
                    session.answer_new_id(cx, yes)
                });
            }
            (Topic::Reject { .. }, Some(key)) => {
                self.sessions.serve(cx, &mut self.outbox, &key, |session, cx| {
                    if let Some(plain) = session.plain_mut() {
                        plain.answer_second_reject(cx, yes);
                    }
                });
            }
            (Topic::Speaker { .. }, _) => {
                if let Some(line) = self.prefixes.answer(cx, yes) {
                    self.route(cx, &line);
                }
            }
            (topic, _) => self.handshake.answer(cx, &mut self.outbox, topic, yes),
        }
    }

    fn offered(&self, games: &OpenGames) -> Option<(&Game, Color)> {
        self.handshake.offered(games)
    }

    fn intent(&self) -> Intent<'_> {
        self.handshake.intent(&self.outbox)
    }

    fn request(&mut self, cx: &mut RemoteContext, request: Request) -> Result<(), Refusal> {
        requests::carry_out(cx, &mut self.outbox, &mut self.handshake, &mut self.room, request)
    }

    fn lobby(&self, _games: &OpenGames) -> Lobby {
        let mut lobby = self.room.lobby(&self.outbox);
        lobby.entries.extend(requests::our_entry(&self.handshake, &self.outbox));
        lobby
    }

    fn link_changed(&mut self, cx: &mut RemoteContext, change: LinkChange) {
        self.outbox.link_changed(change);
        if change == LinkChange::Up {
            let is_idle = self.intent() == Intent::None && self.sessions.live(cx.games).is_none();
            if is_idle && self.room.venue().is_some() {
                self.outbox.enter_room();
            }
            self.handshake.line_up();
            self.look_for_opponent(cx);
            self.sessions.deliver_endings(cx.games);
        } else {
            self.room.leave();
            self.handshake.line_down();
            self.sessions.suspend_hidden(cx.games);
            self.sessions.serve_shown(cx, &mut self.outbox, |_, cx| cx.game.lose_opponent());
        }
    }

    fn room_changed(&mut self, cx: &mut RemoteContext, change: RoomChange) {
        match change {
            RoomChange::Venue(venue) => self.set_venue(venue),
            RoomChange::Present(ids) => {
                for id in ids {
                    self.room.members_mut().note(id);
                }
            }
            RoomChange::Joined(id) => self.joined(cx, id),
            RoomChange::Left(id) => self.left(cx, id),
            RoomChange::Renamed { from, to } => self.renamed(cx, from, to),
        }
    }

    fn prefix_form(&self) -> Option<&PrefixForm> {
        self.prefixes.form()
    }

    fn set_prefix_form(&mut self, form: Option<PrefixForm>) {
        self.prefixes.set_form(form);
    }

    fn hear(&mut self, cx: &mut RemoteContext, line: &Line) {
        if !self.outbox.is_direct() || echo::is_from_far_end(cx, &mut self.outbox, line) {
            self.route(cx, line);
        }
    }

    fn advance(&mut self, cx: &mut RemoteContext) {
        self.follow_shown_game(cx.games);
        for line in self.outbox.echo_mut().release(cx.now) {
            self.route(cx, &line);
        }
        self.handshake.advance_invitation(cx, &mut self.outbox, &mut self.sessions);
        self.sessions.advance(cx, &mut self.outbox);
        self.room.advance(cx, &mut self.outbox, (&self.sessions, &self.handshake));
        self.handshake.advance_offer(cx, &mut self.outbox, &self.sessions);
        self.outbox.flush(cx.out);
    }

    fn deadline(&self, games: &OpenGames) -> Option<Duration> {
        let outbox = &self.outbox;
        let deadlines = [
            self.sessions.deadline(games, outbox),
            self.handshake.deadline(outbox),
            self.room.deadline(outbox),
            outbox.echo().deadline(),
        ];
        deadlines.into_iter().flatten().min()
    }

    /// A checked opponent is told, so that both clocks stop.
    fn close(&mut self, cx: &mut RemoteContext) {
        match self.sessions.live(cx.games) {
            Some(session) if session.is_checked() => {
                self.sessions.serve_shown(cx, &mut self.outbox, |session, cx| {
                    session.act(cx, Action::Adjourn)
                });
            }
            Some(_) => {}
            None => self.handshake.withdraw(&mut self.outbox),
        }
    }
}

//! A session is the protocol's side of one open game.

use std::time::Duration;

use super::{
    checked::Checked,
    contact::{Contact, Retries},
    delivery::Delivery,
    game_context::GameContext,
    outbox::Outbox,
    plain::Plain,
};
use crate::{
    conference::{GameId, Packet, Peer, PeerEvent, Record, Retry, SealKey, Speaker},
    play::{
        event::{Cue, PeerNotice, Question, Topic},
        game::{Action, Attendance, GameKey, GameState},
        save::{PeerState, ProtocolState, Snapshot},
    },
};

#[derive(Debug)]
pub(super) struct Session {
    key: GameKey,
    id: GameId,
    contact: Contact,
    protocol: Protocol,
}

#[derive(Debug)]
enum Protocol {
    Plain(Plain),
    Checked(Checked),
}

impl Session {
    /// `hello` says how often a plain game's peer has been told that we play checked.
    pub fn new(game: &mut GameState, state: PeerState, hello: Retry) -> Self {
        let PeerState { id, opponent, protocol } = state;
        let protocol = match protocol {
            ProtocolState::Plain(state) => Protocol::Plain(Plain::new(state, hello)),
            ProtocolState::Checked(channel) => {
                game.set_delivered(channel.is_delivered());
                Protocol::Checked(Checked::new(Delivery::new(id, channel)))
            }
        };
        Self { key: game.key().clone(), id, contact: Contact::new(opponent), protocol }
    }

    pub fn stored(&self) -> PeerState {
        let protocol = match &self.protocol {
            Protocol::Plain(plain) => ProtocolState::Plain(plain.state()),
            Protocol::Checked(checked) => {
                ProtocolState::Checked(checked.delivery().channel().clone())
            }
        };
        PeerState { id: self.id, opponent: self.opponent().clone(), protocol }
    }

    pub fn key(&self) -> &GameKey {
        &self.key
    }

    pub fn id(&self) -> GameId {
        self.id
    }

    pub fn opponent(&self) -> &Peer {
        self.contact.opponent()
    }

    pub fn is_opponent(&self, speaker: Option<&Speaker>) -> bool {
        self.opponent().admits(speaker)
    }

    pub fn is_checked(&self) -> bool {
        self.checked().is_some()
    }

    pub fn plain(&self) -> Option<&Plain> {
        match &self.protocol {
            Protocol::Plain(plain) => Some(plain),
            Protocol::Checked(_) => None,
        }
    }

    pub fn plain_mut(&mut self) -> Option<&mut Plain> {
        match &mut self.protocol {
            Protocol::Plain(plain) => Some(plain),
            Protocol::Checked(_) => None,
        }
    }

    pub fn checked(&self) -> Option<&Checked> {
        match &self.protocol {
            Protocol::Checked(checked) => Some(checked),
            Protocol::Plain(_) => None,
        }
    }

    pub fn checked_mut(&mut self) -> Option<&mut Checked> {
        match &mut self.protocol {
            Protocol::Checked(checked) => Some(checked),
            Protocol::Plain(_) => None,
        }
    }

    pub fn is_wanted_back(&self) -> bool {
        self.checked().is_some_and(Checked::is_wanted_back)
    }

    pub fn act(&mut self, cx: &mut GameContext, action: Action) {
        match &mut self.protocol {
            Protocol::Plain(plain) => plain.act(cx, action),
            Protocol::Checked(checked) => checked.act(cx.game, action),
        }
    }

    /// Sends an event that only checked play has.
    pub fn tell(&mut self, game: &mut GameState, event: PeerEvent) {
        if let Some(checked) = self.checked_mut() {
            checked.tell(game, event);
        }
    }

    pub fn suspend_retries(&mut self) {
        self.contact.set_retries(Retries::Suspended);
    }

    pub fn retry_at_once(&mut self) {
        self.contact.set_retries(Retries::Running);
        if let Some(checked) = self.checked_mut() {
            checked.delivery_mut().retry_at_once();
        }
    }

    /// Calls the opponent at once. In a plain game they can only be taken to be there.
    pub fn look_for_opponent(&mut self, game: &mut GameState) {
        self.retry_at_once();
        if self.is_checked() {
            game.lose_opponent();
        } else {
            game.set_attendance(Attendance::Present);
        }
    }

    /// Goes on with a game that was put aside or cut off.
    pub fn resume(&mut self, game: &mut GameState) {
        game.set_attendance(Attendance::Away);
        self.look_for_opponent(game);
        if !game.is_over() {
            match &mut self.protocol {
                Protocol::Plain(_) => game.go_on(game.color()),
                Protocol::Checked(checked) => checked.go_on(game),
            }
        }
    }

    pub fn set_opponent(&mut self, game: &mut GameState, speaker: Speaker) {
        game.rename(!game.color(), speaker.name());
        self.contact.set_opponent(speaker);
    }

    /// The opponent has said something, in this game or not.
    pub fn note_heard(&mut self, cx: &mut GameContext) {
        cx.game.note_heard(cx.outbox.now());
        self.contact.set_retries(Retries::Running);
        if !self.is_checked() {
            cx.game.set_attendance(Attendance::Present);
        }
    }

    /// Returns the packet, if the text is one from the opponent's side of this game.
    pub fn open(&self, game: &GameState, text: &str) -> Option<Packet> {
        self.checked()?;
        Packet::open(text, &SealKey::of_game(self.id, !game.color()))
    }

    pub fn hear_packet(&mut self, cx: &mut GameContext, speaker: Option<&Speaker>, packet: Packet) {
        let expects_stranger = cx.game.attendance() == Attendance::Away;
        if let (Some(speaker), Packet::Event(1, stamped)) = (speaker, &packet)
            && stamped.event == PeerEvent::Game
            && !expects_stranger
            && !self.is_opponent(Some(speaker))
        {
            self.contact.rule_out(speaker);
        }
        if self.admit(cx, speaker, expects_stranger)
            && let Some(checked) = self.checked_mut()
            && let Some(record) = checked.hear_packet(cx, packet)
        {
            self.keep_their_history(cx, &record);
        }
    }

    pub fn hear_resume(&mut self, cx: &mut GameContext, speaker: Option<&Speaker>) {
        if self.admit(cx, speaker, true)
            && let Some(checked) = self.checked_mut()
        {
            checked.hear_resume(cx.game);
        }
    }

    /// The opponent says WAITING during the game.
    pub fn hear_waiting(&mut self, cx: &mut GameContext, name: String) {
        let Some(checked) = self.checked() else {
            return cx.explain(PeerNotice::WaitsForNewGame(name));
        };
        if cx.game.attendance() != Attendance::Away || checked.delivery().tries() > 1 {
            // Their program has restarted.
            self.look_for_opponent(cx.game);
        }
    }

    pub fn question(&self, game: &GameState) -> Option<Question> {
        if let Some(stranger) = self.contact.asked_about() {
            let (new, old) = (stranger.name().to_owned(), game.opponent_name().to_owned());
            Some(Question::in_game(Topic::NewId { new, old }, game))
        } else if self.is_wanted_back() && !game.is_over() {
            Some(Question::resume(game))
        } else {
            self.plain()?.question(game)
        }
    }

    /// Takes the user's answer on whether a stranger is the opponent.
    pub fn answer_new_id(&mut self, cx: &mut GameContext, yes: bool) {
        if let Some(speaker) = self.contact.settle_stranger(yes) {
            self.set_opponent(cx.game, speaker);
            self.look_for_opponent(cx.game);
            cx.outbox.leave_logon();
        }
    }

    pub fn decline_to_resume(&mut self, cx: &mut GameContext) {
        if let Some(checked) = self.checked_mut() {
            checked.decline_to_resume(cx.game, cx.outbox.now());
        }
    }

    /// Does whatever has come due, and sends it.
    pub fn advance(&mut self, cx: &mut GameContext) {
        let may_retry = self.contact.may_retry();
        match &mut self.protocol {
            Protocol::Plain(plain) => {
                plain.claim_if_due(cx);
                if may_retry && cx.outbox.is_due(plain.hello_due(cx.game, cx.outbox)) {
                    plain.say_hello(cx.outbox);
                }
            }
            Protocol::Checked(checked) => {
                checked.claim_if_due(cx.game);
                checked.watch_their_clock(cx);
                checked.delivery_mut().send_answers(cx);
                if may_retry {
                    checked.delivery_mut().retry_if_due(cx);
                }
            }
        }
    }

    pub fn deadline(&self, game: &GameState, outbox: &Outbox, is_shown: bool) -> Option<Duration> {
        let retry = match &self.protocol {
            _ if !self.contact.may_retry() => None,
            Protocol::Plain(plain) => plain.hello_due(game, outbox),
            Protocol::Checked(checked) => checked.delivery().retry_due(game, outbox, is_shown),
        };
        let clock = self.checked().and_then(|checked| checked.clock_deadline(game));
        retry.into_iter().chain(clock).min()
    }

    /// Says whether a line of this game is the opponent's, and takes note of whoever sent it.
    fn admit(&mut self, cx: &mut GameContext, speaker: Option<&Speaker>, expected: bool) -> bool {
        if let Some(speaker) = speaker
            && !self.is_opponent(Some(speaker))
        {
            if self.contact.hear_stranger(speaker, expected) {
                cx.cue(Cue::Question);
            }
            return false;
        }
        self.contact.hear_opponent();
        if let Some(checked) = self.checked_mut() {
            checked.delivery_mut().hurry(cx.outbox.now());
        }
        let was_away = cx.game.attendance() != Attendance::Present;
        cx.game.set_attendance(Attendance::Present);
        if was_away && cx.game.is_attended() {
            cx.announce_return();
        }
        true
    }

    fn keep_their_history(&self, cx: &mut GameContext, record: &Record) {
        let Some(theirs) = record.game() else {
            return cx.warn(PeerNotice::HistoryUnreadable(cx.opponent_name()));
        };
        let alike = theirs.moves().zip(cx.game.game().moves()).take_while(|(a, b)| a == b).count();
        cx.notice(PeerNotice::HistoriesPart {
            move_number: theirs.position_after(alike).move_number(),
        });
        let ours = Snapshot::of(cx.game, Some(self.stored()), cx.outbox.now());
        cx.save(ours.with_their_history(theirs));
    }
}

//! Games that are kept: putting one aside, serving it there, and taking it up again.

use std::time::Duration;

use super::{Action, Cue, Refusal, Setup, Snapshot, Table, io::Io, offer::Offer, session::Session};
use crate::conference::{Call, Message};

/// Older games are fetched from the disk when they are called for.
const MAX_SHELVED: usize = 4;

impl Table {
    /// Goes on with a kept game, and calls its opponent. Where the line may be at a logon prompt,
    /// call `carrier_lost` straight after this, while the line is still down.
    pub fn resume(&mut self, now: Duration, snapshot: Snapshot) -> Result<(), Refusal> {
        self.step(now, |table| {
            table.can_begin()?;
            let session = table.latest(snapshot);
            table.take_up(session);
            Ok(())
        })
    }

    /// Asks "Go on with the game against BOB?", and resumes it on yes.
    pub fn ask_to_resume(&mut self, now: Duration, snapshot: Snapshot) {
        self.step(now, |table| table.proposal = Some(table.latest(snapshot)));
    }

    /// The answer to [`Output::Wanted`](super::Output::Wanted): the stored game, finished or not,
    /// or `None` if there is none. The table asks the user if it has to.
    pub fn recall(&mut self, now: Duration, id: &str, snapshot: Option<Snapshot>) {
        self.step(now, |table| {
            let Some(snapshot) =
                snapshot.filter(|snapshot| snapshot.is_checked() && snapshot.id() == id)
            else {
                if let Some((_, game)) = table.lobby.caller.take_if(|(called, _)| called == id) {
                    table.io.call(Call::No(game));
                }
                return;
            };
            if table.session.as_ref().is_some_and(|session| session.state.id() == id) {
                return;
            }
            let mut session = table.latest(snapshot);
            let state = &session.state;
            session.resume_asked = !state.is_over() && !state.paused.iter().any(|paused| *paused);
            table.put_on_shelf(session);
        });
    }

    /// The [`Snapshot::id`] of every game in memory.
    pub fn game_ids(&self) -> Vec<String> {
        let sessions = self.session.iter().chain(&self.shelf).chain(&self.proposal);
        sessions.map(|session| session.state.id()).collect()
    }

    /// Drops a game from memory, so that it is next taken from the archive. Nothing is saved or
    /// sent.
    pub fn forget(&mut self, id: &str) {
        self.shelf.retain(|session| session.state.id() != id);
        self.proposal.take_if(|session| session.state.id() == id);
        if let Some(session) = self.session.take_if(|session| session.state.id() == id) {
            self.board = session.state.game;
        }
    }

    /// Tries again to deliver the endings of shelved games, such as a resignation.
    pub(super) fn deliver_endings(&mut self) {
        // The opponent in a plain game knows only the manual's messages.
        if self.live_session().is_some_and(|session| session.state.plain().is_some()) {
            return;
        }
        for session in &mut self.shelf {
            if session.state.is_over() && session.state.is_unfinished() {
                session.delivery.kick();
            }
        }
    }

    /// The program is ending. A checked opponent is told, so that both clocks stop.
    pub fn close(&mut self, now: Duration) {
        self.step(now, |table| match table.session.as_mut().filter(|session| session.is_live()) {
            Some(session) if session.state.plain().is_some() => session.dirty = true,
            Some(session) => session.act(&mut table.io, session.us(), Action::Adjourn),
            None => table.withdraw(),
        });
    }

    pub(super) fn take_up(&mut self, mut session: Session) {
        self.io.held = false;
        let state = &session.state;
        // Our EXIT has ended the opponent's plain game, and classic play cannot call for a checked one.
        let exited = state.plain().is_some() && state.is_adjourned();
        if exited || (state.is_checked() && self.io.classic) {
            let color = state.color();
            let setup =
                Setup { game: state.game.clone(), color, clock: None, seat: state.seats[color] };
            let offer = Offer::new(state.game_id, state.opponent.clone(), setup);
            self.shelve();
            self.board = offer.setup.game.clone();
            return self.make_offer(offer);
        }
        let ours = state
            .plain()
            .filter(|plain| state.plies() > plain.floor && state.turn() != state.color());
        let last_move = ours.and_then(|_| state.game.moves().last());
        if state.is_unfinished() {
            self.io.notice(match (state.is_local(), state.is_checked()) {
                (true, _) => "The game goes on.".to_owned(),
                (_, true) => format!("Calling {}.", session.them()),
                _ => "The game goes on. If a move was lost, its sender must Resend it.".to_owned(),
            });
        }
        session.delivery.shelved = false;
        session.delivery.kick();
        session.delivery.lost = session.state.is_checked();
        if !session.state.is_over() {
            session.go_on();
        }
        self.seat(session);
        self.io.last_message = last_move.map(Message::Move);
    }

    /// Takes the game in hand off the table, adjourning it if it is in progress.
    pub(super) fn shelve(&mut self) {
        if let Some(mut session) = self.session.take() {
            self.board = session.state.game.clone();
            if session.state.is_checked() {
                session.resume_asked = false;
                return self.put_on_shelf(session);
            }
            session.dirty |= session.is_live();
            if session.dirty {
                self.io.save(session.snapshot(self.io.now));
            }
        }
    }

    pub(super) fn put_on_shelf(&mut self, mut session: Session) {
        if !session.state.is_over() && !session.state.is_adjourned() && !session.resume_asked {
            session.pause();
        }
        session.delivery.shelved = true;
        self.shelf.truncate(MAX_SHELVED - 1);
        self.shelf.push_front(session);
    }

    pub(super) fn flush_shelf(&mut self) {
        let free = self.can_begin().is_ok() && self.proposal.is_none();
        let asked = self.shelf.iter().position(|session| session.resume_asked);
        if let Some(session) = asked.filter(|_| free).and_then(|index| self.shelf.remove(index)) {
            self.proposal = Some(session);
            self.io.cue(Cue::Question);
        }
        self.io.quiet = true;
        for session in &mut self.shelf {
            if session.resume_asked {
                session.decline_resume(&self.io);
            }
            session.flush(&mut self.io);
        }
        self.io.quiet = false;
    }

    /// Hands over the checked game with that ID, in hand or shelved, and says whether there is one.
    pub(super) fn with_session(
        &mut self,
        id: &str,
        serve: impl FnOnce(&mut Session, &mut Io),
    ) -> bool {
        let mut sessions = self.session.iter_mut().chain(&mut self.shelf);
        let Some(session) =
            sessions.find(|session| session.state.is_checked() && session.state.id() == id)
        else {
            return false;
        };
        self.io.quiet = session.delivery.shelved;
        serve(session, &mut self.io);
        self.io.quiet = false;
        true
    }

    /// What is in memory is never older than what is on the disk, which may have been full.
    fn latest(&mut self, snapshot: Snapshot) -> Session {
        let id = snapshot.id();
        let shelved = self.shelf.iter().position(|session| session.state.id() == id);
        let in_memory = shelved
            .and_then(|index| self.shelf.remove(index))
            .or_else(|| self.session.take_if(|session| session.state.id() == id))
            .or_else(|| self.proposal.take_if(|session| session.state.id() == id));
        in_memory.unwrap_or_else(|| Session::new(snapshot))
    }
}

//! The one open yes-or-no question, and what its answer does.

use std::time::Duration;

use super::{
    Question, QuestionKind, Table,
    delivery::Standing,
    invitation::{Invitation, Stage},
    io::Io,
    offer::Offer,
    session::Session,
};
use crate::{
    chess::{Color, Game, color_name},
    conference::GameId,
};

impl Table {
    pub fn question(&self) -> Option<Question> {
        let defaults = &self.lobby.defaults;
        let in_lobby =
            |(kind, text)| Question { kind, text, color: defaults.color, seat: defaults.seat };
        let greeting = || {
            let text = format!("{} is here. Play?", self.lobby.greeting.as_ref()?.name());
            Some(in_lobby((QuestionKind::Greeting, text)))
        };
        (self.proposal.as_ref().map(Session::resume_question))
            .or_else(|| self.invitation.as_ref()?.question().map(in_lobby))
            .or_else(|| self.session.as_ref()?.question())
            .or_else(greeting)
    }

    /// Answers the open question, if there is one.
    pub fn answer(&mut self, now: Duration, yes: bool) {
        let asked = self.question();
        self.step(now, |table| {
            // Time may have closed it, or put another in its place.
            let same =
                |open: &Question| asked.as_ref().is_some_and(|asked| asked.kind == open.kind);
            let Some(Question { kind, color, .. }) = table.question().filter(same) else { return };
            match kind {
                QuestionKind::Greeting => table.answer_greeting(yes),
                QuestionKind::Resume => table.answer_resume(yes),
                QuestionKind::Game | QuestionKind::Unreadable if !yes => table.refuse_invitation(),
                QuestionKind::Game | QuestionKind::Unreadable | QuestionKind::PlayWhite => {
                    let board = Game::new(table.game().position().clone());
                    table.invitation.iter_mut().for_each(|open| open.agree(&board, yes));
                }
                _ => table
                    .session
                    .iter_mut()
                    .for_each(|session| session.answer(&mut table.io, kind, color, yes)),
            }
        });
    }

    fn answer_greeting(&mut self, yes: bool) {
        if let Some(peer) = self.lobby.greeting.take().filter(|_| yes) {
            let setup = self.lobby.defaults.clone();
            let mut offer = Offer::new(GameId::random(&mut self.rng), peer, setup);
            offer.casual = true;
            self.make_offer(offer);
        }
    }

    fn answer_resume(&mut self, yes: bool) {
        match self.proposal.take() {
            Some(session) if yes => self.take_up(session),
            Some(mut session) if session.state.is_checked() => {
                session.delivery.muted = !session.resume_asked;
                if !session.state.is_over() {
                    session.decline_resume(&self.io);
                }
                self.put_on_shelf(session);
            }
            Some(_) => {}
            None if yes => {
                self.session.take().into_iter().for_each(|session| self.take_up(session))
            }
            None => self.session.iter_mut().for_each(|session| session.decline_resume(&self.io)),
        }
    }
}

impl Invitation {
    fn question(&self) -> Option<(QuestionKind, String)> {
        let name = self.from.name();
        Some(match self.stage {
            Stage::Unreadable(_) | Stage::Accepted => return None,
            Stage::AskUnreadable => (
                QuestionKind::Unreadable,
                format!("{name}'s START cannot be read. Play from the board on the screen?"),
            ),
            Stage::AskColor => (QuestionKind::PlayWhite, "Do you play White?".to_owned()),
            Stage::Ask => {
                let (game, color) = self.game.as_ref()?;
                let first =
                    if game.position().turn().is_white() { "" } else { " Black moves first." };
                let clock = self.clock().map_or(String::new(), |clock| format!(" Clock {clock}."));
                let color = color_name(*color);
                (
                    QuestionKind::Game,
                    format!("{name} offers a game. You play {color}.{first}{clock} Accept?"),
                )
            }
        })
    }

    fn agree(&mut self, board: &Game, yes: bool) {
        if self.stage == Stage::AskColor {
            self.game = Some((board.clone(), Color::from_white(yes)));
        }
        self.stage =
            if self.stage == Stage::AskUnreadable { Stage::AskColor } else { Stage::Accepted };
    }
}

impl Session {
    fn ask(&self, kind: QuestionKind, color: Color, text: String) -> Question {
        Question { kind, text, color, seat: self.state.seats[color] }
    }

    fn resume_question(&self) -> Question {
        let number = self.state.game.position().move_number();
        let text = format!("Resume the game against {} at move {number}?", self.them());
        self.ask(QuestionKind::Resume, self.us(), text)
    }

    fn question(&self) -> Option<Question> {
        let (state, us, them) = (&self.state, self.us(), self.them());
        let stranger =
            self.delivery.stranger.as_ref().filter(|stranger| stranger.standing == Standing::Asked);
        let name_of = |ply: usize| Some(&state.game.plies().get(ply)?.name);
        if let Some(stranger) = stranger {
            let text = format!(
                "Is {} your opponent {them}, back under another ID?",
                stranger.speaker.name()
            );
            Some(self.ask(QuestionKind::NewId, us, text))
        } else if self.resume_asked && !state.is_over() {
            Some(self.resume_question())
        } else if self.second_reject && (self.is_live() || self.ended_by_board()) {
            let last = name_of(state.plies().checked_sub(1)?)?;
            let text = format!(
                "{them} sent REJECT again, perhaps only as a Resend. Take back {last} too?"
            );
            Some(self.ask(QuestionKind::Reject, us, text))
        } else if !self.is_live() {
            None
        } else if let Some(takeback) = state.takeback.filter(|takeback| takeback.asker != us) {
            let first = name_of(takeback.keep)?;
            let text = match state.plies() - takeback.keep {
                1 => format!("{them} asks to take back {first}. Agree?"),
                plies => format!("{them} asks to take back {plies} moves, from {first} on. Agree?"),
            };
            Some(self.ask(QuestionKind::Takeback, us, text))
        } else {
            let offerer = state.draw_offer.filter(|offerer| state.is_local() || *offerer != us)?;
            let text = format!("{} offers a draw. Accept?", state.names[offerer]);
            Some(self.ask(QuestionKind::Draw, !offerer, text))
        }
    }

    fn answer(&mut self, io: &mut Io, kind: QuestionKind, color: Color, yes: bool) {
        match kind {
            QuestionKind::Draw => self.answer_draw(io, color, yes),
            QuestionKind::Takeback => self.answer_takeback(io, yes),
            QuestionKind::Reject => {
                self.second_reject = false;
                if yes {
                    self.obey_reject(io);
                }
            }
            _ if yes => {
                self.delivery
                    .stranger
                    .take()
                    .into_iter()
                    .for_each(|stranger| self.set_opponent(stranger.speaker));
                self.delivery.call();
                io.held = false;
            }
            _ => self
                .delivery
                .stranger
                .iter_mut()
                .for_each(|stranger| stranger.standing = Standing::Refused),
        }
    }
}

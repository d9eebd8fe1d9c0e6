//! A notebook holds what a player knows whose referee is on another machine.

use super::{
    Act, ActError, Heard, KriegspielView, RefereeCall, RefereedGame, Rules,
    referee::{known_obstacle, own_side},
    view::draw_is_offered,
};
use crate::chess::{ByColor, Color, Position, Role, Square};

/// No referee can have made this call, by what the player knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Nonsense;

/// This is what came of checking the calls against the opponent's acts, at the end.
#[derive(Clone, Debug)]
pub enum Audit {
    Agrees(Box<RefereedGame>),
    /// The first call that does not fit came after this many moves.
    Differs(usize),
}

#[derive(Clone, Debug)]
pub struct Notebook {
    side: Color,
    view: KriegspielView,
    /// There is one act for each call that answered us.
    acts: Vec<Act>,
}

impl Notebook {
    pub fn new(rules: Rules, side: Color) -> Self {
        Self { side, view: RefereedGame::new(rules).view(side), acts: Vec::new() }
    }

    pub fn view(&self) -> &KriegspielView {
        &self.view
    }

    pub fn acts(&self) -> &[Act] {
        &self.acts
    }

    /// Refuses what the referee would refuse, which never depends on anything hidden.
    pub fn allows(&self, act: Act) -> Result<(), ActError> {
        let view = &self.view;
        let repeats = self.acts.iter().rev().take(self.this_turn().count()).any(|it| *it == act);
        match act {
            _ if view.outcome.is_some() => Err(ActError::GameOver),
            Act::Resign => Ok(()),
            _ if !view.is_to_move() => Err(ActError::NotYourTurn(!self.side)),
            _ if repeats => Err(ActError::Repeated),
            Act::Try(mv) if !view.position.board().occupied().contains(mv.from) => {
                Err(ActError::NoPiece(mv.from))
            }
            Act::AskAny if view.rules != Rules::Berkeley => Err(ActError::AnyIsBerkeley),
            Act::AcceptDraw | Act::DeclineDraw if !view.draw_is_offered => Err(ActError::NoOffer),
            _ => Ok(()),
        }
    }

    /// Notes the call on an act of ours. The referee does not repeat a try, nor say why it failed.
    pub fn note_answer(&mut self, act: Act, told: RefereeCall) -> Result<(), Nonsense> {
        self.allows(act).or(Err(Nonsense))?;
        let own = &self.view.position;
        let (call, after) = match (act, told) {
            (Act::Try(mv), told) => match (known_obstacle(own, self.any(), mv), told) {
                (None, RefereeCall::Moved(_, announcement)) => {
                    let after = own.after(mv).or(Err(Nonsense))?;
                    (RefereeCall::Moved(Some(own.complete(mv)), announcement), Some(after))
                }
                (None, RefereeCall::No(_)) => (RefereeCall::No(Some(mv)), None),
                (Some(why), RefereeCall::No(_)) => (RefereeCall::Impossible(mv, why), None),
                _ => return Err(Nonsense),
            },
            (Act::AskAny, told @ RefereeCall::Any(_))
            | (Act::OfferDraw, told @ RefereeCall::OffersDraw)
            | (Act::AcceptDraw, told @ RefereeCall::AcceptsDraw)
            | (Act::DeclineDraw, told @ RefereeCall::DeclinesDraw)
            | (Act::Resign, told @ RefereeCall::Resigns)
            | (Act::LoseOnTime, told @ RefereeCall::OutOfTime(_)) => (told, None),
            _ => return Err(Nonsense),
        };
        self.acts.push(act);
        self.add(self.side, call, after);
        Ok(())
    }

    /// Notes the call on an act of the opponent's.
    pub fn note_news(&mut self, call: RefereeCall) -> Result<(), Nonsense> {
        let is_out_of_turn = self.view.is_to_move() && call != RefereeCall::Resigns;
        if self.view.outcome.is_some() || is_out_of_turn {
            return Err(Nonsense);
        }
        let mut after = None;
        if let RefereeCall::Moved(_, announcement) = &call {
            let mut setup = self.view.position.passed().setup().clone();
            if let Some(capture) = announcement.capture {
                match setup.board.remove_piece_at(capture.square) {
                    Some(piece) if piece.role != Role::King => {}
                    _ => return Err(Nonsense),
                }
            }
            after = Some(Position::from_setup(setup));
        }
        self.add(!self.side, call, after);
        Ok(())
    }

    /// Places an imagined enemy piece, or with `None` removes one.
    pub fn guess(&mut self, square: Square, role: Option<Role>) -> Result<(), ActError> {
        if self.view.position.board().occupied().contains(square) {
            return Err(ActError::Occupied(square));
        }
        match role {
            Some(role) => self.view.guesses.set_piece_at(square, role.of(!self.side)),
            None => self.view.guesses.discard_piece_at(square),
        }
        Ok(())
    }

    /// Plays the game again before our own referee, and compares every call with what we were told.
    pub fn audit(&self, their_acts: &[Act]) -> Audit {
        let acts_of = |side| if side == self.side { &self.acts[..] } else { their_acts }.to_vec();
        let game = match RefereedGame::replay(self.view.rules, &ByColor::new_with(acts_of)) {
            Ok(game) => game,
            Err(plies) => return Audit::Differs(plies),
        };
        let (told, due) = (&self.view.calls, game.view(self.side).calls);
        let agreed = told.iter().zip(&due).take_while(|(told, due)| told == due).count();
        match told.get(agreed).or(due.get(agreed)) {
            Some(heard) => Audit::Differs(heard.ply),
            None => Audit::Agrees(Box::new(game)),
        }
    }

    fn add(&mut self, by: Color, call: RefereeCall, after: Option<Position>) {
        let view = &mut self.view;
        view.outcome = call.outcome(by);
        view.calls.push(Heard { by, ply: view.plies(), call });
        if let Some(after) = after {
            view.position = own_side(&after, self.side);
            for square in view.position.board().occupied() {
                view.guesses.discard_piece_at(square);
            }
        }
        view.draw_is_offered = view.outcome.is_none()
            && draw_is_offered(view.calls.iter(), view.position.turn(), view.plies());
    }

    fn this_turn(&self) -> impl Iterator<Item = &Heard> {
        let ply = self.view.plies();
        self.view.calls.iter().rev().take_while(move |heard| heard.ply == ply)
    }

    fn any(&self) -> Option<bool> {
        self.this_turn().find_map(|heard| match heard.call {
            RefereeCall::Any(any) => Some(any),
            _ => None,
        })
    }
}

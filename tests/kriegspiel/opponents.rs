//! These are the computer's opponents, and the games against them. The benchmark uses them too.

use std::time::{Duration, Instant};

use cchess::internals::{
    chess::{Color, Move, Position, Role},
    kriegspiel::{
        Act, Clues, KriegspielComputer, KriegspielLevel, RefereeCall, RefereedGame, Rules,
    },
};
use fastrand::Rng;

#[derive(Clone, Copy, Debug)]
pub enum Opponent {
    /// Each legal move is as likely as any other.
    Random,
    /// It recaptures if it can. Otherwise it captures with a pawn, or else pushes one.
    Recapturer,
    Computer(KriegspielLevel),
}

pub struct Match {
    pub rules: Rules,
    pub level: KriegspielLevel,
    pub opponent: Opponent,
    /// A game that is not over after this many moves of each side counts as a draw.
    pub moves: usize,
    pub movetime: Duration,
}

pub struct Played {
    pub game: RefereedGame,
    /// The computer under test had this side.
    pub side: Color,
    /// It took this long over each of its moves, refused tries included.
    pub times: Vec<Duration>,
}

impl Played {
    pub fn winner(&self) -> Option<Color> {
        self.game.outcome().and_then(|outcome| outcome.winner)
    }
}

impl Match {
    /// The computer has White for an even seed.
    pub fn play(&self, seed: u64) -> Played {
        let side = Color::from_white(seed.is_multiple_of(2));
        let mut rng = Rng::with_seed(seed);
        let mut computer = KriegspielComputer::new(self.level, rng.u64(..));
        let mut rival = None;
        let (mut game, mut position) = (RefereedGame::new(self.rules), Position::default());
        let mut times = Vec::new();
        while game.outcome().is_none() && game.plies() < 2 * self.moves {
            let mover = game.turn();
            if mover == side {
                times.push(self.computer_turn(&mut computer, &mut game));
            } else if let Opponent::Computer(level) = self.opponent {
                let rival = rival.get_or_insert(KriegspielComputer::new(level, rng.u64(..)));
                self.computer_turn(rival, &mut game);
            } else {
                let mv = self.simple_move(&game, &position, &mut rng);
                game.act(Act::Try(mv)).unwrap();
            }
            let made = game.view(mover).moves().next_back().unwrap();
            position = position.after(made).unwrap();
        }
        Played { game, side, times }
    }

    fn computer_turn(
        &self,
        computer: &mut KriegspielComputer,
        game: &mut RefereedGame,
    ) -> Duration {
        let (side, start) = (game.turn(), Instant::now());
        // As in `cchess referee`, the rest is for the tries that may still be refused.
        let is_late = || start.elapsed() >= self.movetime / 5 * 4;
        while let Some(act) = computer.next_act(&Clues::of(&game.view(side)).unwrap(), &is_late) {
            game.act(act).unwrap();
            let call = game.view(side).calls.pop().unwrap().call;
            assert!(!matches!(call, RefereeCall::Impossible(..) | RefereeCall::Resigns), "{call}");
        }
        start.elapsed()
    }

    /// To pick among the legal moves is the same as to try moves in that order until one is legal.
    fn simple_move(&self, game: &RefereedGame, position: &Position, rng: &mut Rng) -> Move {
        let mut moves = position.legal_moves();
        rng.shuffle(&mut moves);
        if let Opponent::Recapturer = self.opponent {
            let view = game.view(game.turn());
            let lost_on = view.announcement().and_then(|call| call.capture).map(|it| it.square);
            moves.sort_by_key(|mv| {
                let is_pawn = position.board().role_at(mv.from) == Some(Role::Pawn);
                let is_pawn_capture = is_pawn && mv.from.file() != mv.to.file();
                let underpromotes = mv.promotion.is_some_and(|role| role != Role::Queen);
                (underpromotes, Some(mv.to) != lost_on, !is_pawn_capture, !is_pawn)
            });
        }
        moves[0]
    }
}

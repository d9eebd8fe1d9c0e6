//! A whole game as one word, which the side that needs it fetches a part at a time.

use super::{
    Digest, Packet, Retry,
    seal::{digits, number},
};
use crate::chess::{Game, Move, Position, Role, square_from_number, square_number};

const PART_LENGTH: usize = 18;
/// Room for 18,000 plies, which is more than the rules let a game have.
const MAX_PARTS: u32 = 2048;
const END: char = '.';

/// The start position unless it is the usual one, a comma, two digits a move, and a full stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record(String);

impl Record {
    pub fn of(game: &Game) -> Self {
        let usual = *game.start() == Position::default();
        let mut text = if usual { String::new() } else { game.start().fen().replace(' ', "_") };
        text.push(',');
        for mv in game.moves() {
            text.extend([mv.from, mv.to].map(|square| digits(square_number(square).into(), 1)));
            text.extend(mv.promotion.into_iter().flat_map(|role| ['=', role.upper_char()]));
        }
        text.push(END);
        Self(text)
    }

    pub fn digest(&self) -> Digest {
        Digest::of(&self.0)
    }

    /// Whether the other side will fetch all of it.
    pub fn fits(&self) -> bool {
        self.0.len() <= PART_LENGTH * MAX_PARTS as usize
    }

    pub fn part(&self, index: u32) -> Option<Packet> {
        let part = self.0.as_bytes().chunks(PART_LENGTH).nth(index as usize)?;
        Some(Packet::Part(index, String::from_utf8_lossy(part).into_owned()))
    }

    pub fn game(&self) -> Option<Game> {
        let (fen, mut moves) = self.0.strip_suffix(END)?.split_once(',')?;
        let start = match fen {
            "" => Position::default(),
            fen => Position::from_fen(&fen.replace('_', " ")).ok()?,
        };
        let mut game = Game::new(start);
        while !moves.is_empty() {
            let square = |digit| square_from_number(u8::try_from(number(digit?)?).ok()?);
            let mut mv = Move::new(square(moves.get(..1))?, square(moves.get(1..2))?);
            moves = moves.get(2..)?;
            if let Some(rest) = moves.strip_prefix('=') {
                let role = Role::from_char(rest.chars().next()?)?;
                mv.promotion = Some(role).filter(|role| !matches!(role, Role::Pawn | Role::King));
                moves = rest.get(1..)?;
            }
            game.play(mv).ok()?;
        }
        Some(game)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Download {
    text: String,
    parts: u32,
    pub retry: Retry,
}

impl Download {
    pub fn wanted(&self) -> u32 {
        self.parts
    }

    /// About how many moves, of both sides, have arrived.
    pub fn moves(&self) -> usize {
        self.text.len() / 4
    }

    /// Gives the record with its last part, or with the last one that there is room for.
    pub fn handle_part(&mut self, index: u32, text: &str) -> Option<Record> {
        if index != self.parts || text.len() > PART_LENGTH {
            return None;
        }
        self.text.push_str(text);
        self.parts += 1;
        self.retry = Retry::default();
        (text.ends_with(END) || self.parts == MAX_PARTS).then(|| Record(std::mem::take(self).text))
    }
}

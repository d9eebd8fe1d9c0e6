//! A record is a whole game as one word, which the side that needs it fetches a part at a time.

use super::{
    Digest, Packet,
    seal::{digits, number},
};
use crate::chess::{Game, Move, Position, Role, square_from_number, square_number};

const PART_LENGTH: usize = 18;
/// This is room for 18,000 plies, which is more than the rules let a game have.
const MAX_PARTS: u32 = 2048;
const END: char = '.';

/// The start position unless it is the usual one, a comma, two digits a move, and a full stop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record(String);

impl Record {
    /// No longer record is fetched.
    pub const LONGEST: usize = PART_LENGTH * MAX_PARTS as usize;

    /// Takes text that has arrived, if it is the whole of a record.
    pub fn whole(text: &str) -> Option<Self> {
        text.ends_with(END).then(|| Self(text.to_owned()))
    }

    /// Gives a piece of it, with where that really begins and whether it is the last.
    pub fn piece(&self, offset: usize, length: usize) -> (usize, String, bool) {
        let offset = offset.min(self.0.len() - 1);
        let text: String = self.0.chars().skip(offset).take(length).collect();
        let is_last = text.ends_with(END);
        (offset, text, is_last)
    }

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

    /// Says whether the other side will fetch all of it.
    pub fn fits(&self) -> bool {
        self.0.len() <= Self::LONGEST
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

/// A download is a record that is arriving a part at a time.
#[derive(Clone, Debug, Default)]
pub struct IncomingRecord {
    text: String,
    parts: u32,
}

impl IncomingRecord {
    pub fn wanted(&self) -> u32 {
        self.parts
    }

    /// Returns about how many moves, of both sides, have arrived.
    pub fn moves(&self) -> usize {
        self.text.len() / 4
    }

    /// Takes a part, and says whether it was the wanted one.
    pub fn handle_part(&mut self, index: u32, text: &str) -> bool {
        let is_wanted = index == self.parts && text.len() <= PART_LENGTH && !self.is_done();
        if is_wanted {
            self.text.push_str(text);
            self.parts += 1;
        }
        is_wanted
    }

    /// Returns the record, once its last part has come or there is no room for more.
    pub fn record(&self) -> Option<Record> {
        self.is_done().then(|| Record(self.text.clone()))
    }

    fn is_done(&self) -> bool {
        self.text.ends_with(END) || self.parts == MAX_PARTS
    }
}

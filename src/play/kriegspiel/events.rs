//! These events pass between a player and the referee, once and in order.

use std::{fmt, str::FromStr};

use crate::{
    chess::{Color, Ending, Move, Outcome, Role, Square},
    conference::{Digest, GameId, SealKey, Stamped, color_letter, digits, number},
    kriegspiel::{Act, Announcement, Capture, Check, RefereeCall, Victim},
};

/// One event has room for this many of the opponent's acts.
pub(super) const ACTS_AN_EVENT: usize = 6;

const CODE_DIGITS: usize = 3;
const CODES: u64 = 1 << (6 * CODE_DIGITS);
/// The codes below this are tries.
const FIRST_WORD: u64 = 1 << 15;
const WORDS: [Act; 6] =
    [Act::AskAny, Act::OfferDraw, Act::AcceptDraw, Act::DeclineDraw, Act::Resign, Act::LoseOnTime];
const PROMOTIONS: [Option<Role>; 5] =
    [None, Some(Role::Queen), Some(Role::Rook), Some(Role::Bishop), Some(Role::Knight)];

const CHECKS: [(char, Check); 5] = [
    ('R', Check::Rank),
    ('F', Check::File),
    ('L', Check::LongDiagonal),
    ('S', Check::ShortDiagonal),
    ('N', Check::Knight),
];
const VICTIMS: [(char, Victim); 2] = [('P', Victim::Pawn), ('X', Victim::Piece)];
const ENDS: [(char, Ending); 3] =
    [('M', Ending::Checkmate), ('S', Ending::Stalemate), ('D', Ending::DeadMaterial)];
/// This fills a place of an announcement that has nothing to say.
const BLANK: char = '.';

/// The player draws this number. It tells their packets from those of anyone else who took up the
/// same offer, and it veils their acts from a glance at the line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub(super) struct Ticket(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sender {
    Player,
    Referee,
}

/// Returns the key of one end's packets. There is no ticket before the player has joined.
pub(super) fn key(id: GameId, side: Color, sender: Sender, ticket: Option<Ticket>) -> SealKey {
    let end = if sender == Sender::Player { 'P' } else { 'R' };
    let ticket = ticket.map(|Ticket(number)| number.to_string()).unwrap_or_default();
    SealKey::of_sender(&format!("{id}{}{end}{ticket}", color_letter(side)))
}

/// Every act has a code of three digits, so that no line's length tells one from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ActCode(u64);

impl ActCode {
    /// An act that only a file knows gets a code that stands for nothing.
    pub fn of(act: Act) -> Self {
        Self(match act {
            Act::Try(Move { from, to, promotion }) => {
                let piece = PROMOTIONS.iter().position(|it| *it == promotion).unwrap_or(0) as u64;
                piece << 12 | u64::from(from) << 6 | u64::from(to)
            }
            word => FIRST_WORD + WORDS.iter().take_while(|it| **it != word).count() as u64,
        })
    }

    pub fn act(self) -> Option<Act> {
        if let Some(index) = self.0.checked_sub(FIRST_WORD) {
            return WORDS.get(index as usize).copied();
        }
        let square = |shift: u32| Square::new((self.0 >> shift) as u32 % 64);
        let promotion = *PROMOTIONS.get((self.0 >> 12) as usize)?;
        Some(Act::Try(Move { from: square(6), to: square(0), promotion }))
    }

    /// Veils the code for the event of that number, or takes the veil off again.
    pub fn veiled(self, Ticket(ticket): Ticket, event: u32) -> Self {
        let digest = Digest::of(&format!("{ticket} {event}")).to_string();
        Self(self.0 ^ (number(&digest).unwrap_or_default() % CODES))
    }
}

impl fmt::Display for ActCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&digits(self.0, CODE_DIGITS))
    }
}

impl FromStr for ActCode {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        if text.len() == CODE_DIGITS { number(text).map(Self).ok_or(()) } else { Err(()) }
    }
}

pub(super) type FromPlayer = Stamped<PlayerEvent>;
pub(super) type FromReferee = Stamped<RefereeEvent>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PlayerEvent {
    Join(Ticket),
    /// The code is veiled.
    Act(ActCode),
}

impl fmt::Display for PlayerEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Join(Ticket(ticket)) => write!(f, "JOIN {}", digits((*ticket).into(), 1)),
            Self::Act(code) => write!(f, "ACT {code}"),
        }
    }
}

impl FromStr for PlayerEvent {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        match text.split_once(' ') {
            Some(("JOIN", ticket)) => {
                Ok(Self::Join(Ticket(number(ticket).ok_or(())?.try_into().map_err(drop)?)))
            }
            Some(("ACT", code)) => code.parse().map(Self::Act),
            _ => Err(()),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum RefereeEvent {
    Begin,
    /// Someone else has taken the side that was offered.
    Taken,
    /// This answers an act of that side. Its text has no room for a move.
    Call(Color, RefereeCall),
    /// The game is over, and these are some of the opponent's acts.
    Acts {
        acts: Vec<Act>,
        is_last: bool,
    },
}

impl fmt::Display for RefereeEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Begin => f.write_str("BEGIN"),
            Self::Taken => f.write_str("TAKEN"),
            Self::Call(by, call) => write!(f, "CALL {} {}", color_letter(*by), call_word(call)),
            Self::Acts { acts, is_last } => {
                let codes: String = acts.iter().map(|act| ActCode::of(*act).to_string()).collect();
                f.write_str(format!("{} {codes}", if *is_last { "LAST" } else { "ACTS" }).trim())
            }
        }
    }
}

impl FromStr for RefereeEvent {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        Ok(match text.split(' ').collect::<Vec<_>>()[..] {
            ["BEGIN"] => Self::Begin,
            ["TAKEN"] => Self::Taken,
            ["CALL", letter @ ("W" | "B"), word] => {
                let by = Color::from_white(letter == "W");
                Self::Call(by, read_call(word, by).ok_or(())?)
            }
            ["LAST"] => Self::Acts { acts: Vec::new(), is_last: true },
            [word @ ("ACTS" | "LAST"), codes] => {
                let act = |code| str::from_utf8(code).ok()?.parse::<ActCode>().ok()?.act();
                let acts = codes.as_bytes().chunks(CODE_DIGITS).map(act).collect::<Option<_>>();
                Self::Acts { acts: acts.ok_or(())?, is_last: word == "LAST" }
            }
            _ => return Err(()),
        })
    }
}

fn call_word(call: &RefereeCall) -> String {
    let word = match call {
        RefereeCall::Moved(_, announcement) => return announcement_word(announcement),
        RefereeCall::No(_) | RefereeCall::Impossible(..) => "NO",
        RefereeCall::Any(true) => "ANY",
        RefereeCall::Any(false) => "NONE",
        RefereeCall::OffersDraw => "DRAW",
        RefereeCall::AcceptsDraw => "OKDRAW",
        RefereeCall::DeclinesDraw => "NODRAW",
        RefereeCall::Resigns => "RESIGN",
        RefereeCall::OutOfTime(Outcome { winner: Some(_), .. }) => "FLAG",
        RefereeCall::OutOfTime(_) => "TIME",
        // Only a file has these.
        RefereeCall::UsesOlderCopy | RefereeCall::Says(_) => "OLDER",
    };
    word.to_owned()
}

fn read_call(word: &str, by: Color) -> Option<RefereeCall> {
    Some(match word {
        "NO" => RefereeCall::No(None),
        "ANY" => RefereeCall::Any(true),
        "NONE" => RefereeCall::Any(false),
        "DRAW" => RefereeCall::OffersDraw,
        "OKDRAW" => RefereeCall::AcceptsDraw,
        "NODRAW" => RefereeCall::DeclinesDraw,
        "RESIGN" => RefereeCall::Resigns,
        "FLAG" => RefereeCall::OutOfTime(Outcome::win(!by, Ending::Time)),
        "TIME" => RefereeCall::OutOfTime(Outcome::draw(Ending::Time)),
        _ => RefereeCall::Moved(None, read_announcement(word, by)?),
    })
}

/// The seven places hold the capture's square and victim, two checks, the pawn tries and the end.
fn announcement_word(Announcement { capture, checks, pawn_tries, end }: &Announcement) -> String {
    let mut word = capture.map_or("..".to_owned(), |capture| capture.square.to_string());
    word.extend([
        letter_of(&VICTIMS, capture.and_then(|capture| capture.victim)),
        letter_of(&CHECKS, checks.first().copied()),
        letter_of(&CHECKS, checks.get(1).copied()),
        pawn_tries.and_then(|tries| char::from_digit(tries as u32, 36)).unwrap_or(BLANK),
        letter_of(&ENDS, end.map(|outcome| outcome.ending)),
    ]);
    word
}

fn read_announcement(word: &str, by: Color) -> Option<Announcement> {
    let (square, rest) = word.split_at_checked(2)?;
    let [victim, check, second_check, tries, end] = rest.chars().collect::<Vec<_>>()[..] else {
        return None;
    };
    let victim = meaning_of(&VICTIMS, victim);
    let announcement = Announcement {
        capture: square.parse().ok().map(|square| Capture { square, victim }),
        checks: [check, second_check].into_iter().flat_map(|it| meaning_of(&CHECKS, it)).collect(),
        pawn_tries: tries.to_digit(36).map(|tries| tries as usize),
        end: meaning_of(&ENDS, end)
            .map(|ending| Outcome { winner: (ending == Ending::Checkmate).then_some(by), ending }),
    };
    // A letter that means nothing has been read as a blank.
    (announcement_word(&announcement) == word).then_some(announcement)
}

fn letter_of<T: PartialEq + Copy>(table: &[(char, T)], meaning: Option<T>) -> char {
    table.iter().find(|(_, it)| Some(*it) == meaning).map_or(BLANK, |(letter, _)| *letter)
}

fn meaning_of<T: Copy>(table: &[(char, T)], letter: char) -> Option<T> {
    table.iter().find(|(it, _)| *it == letter).map(|(_, meaning)| *meaning)
}

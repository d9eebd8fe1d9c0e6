//! The judge works out from the bare referee what may cross the wire, and compares.

use std::collections::BTreeMap;

use cchess::internals::{
    chess::{ByColor, Color, Ending, Outcome},
    conference::number,
    kriegspiel::{
        Act, Announcement, Check, KriegspielView, Referee, RefereeCall, RefereedGame, Rules,
        Ruling, Victim,
    },
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Diverged,
    LostTry,
    Leaked,
    Stalled,
}

/// These are the events that the host has sent, by their numbers, and whether each had a time.
#[derive(Default)]
pub struct Wiretap(BTreeMap<u64, (String, bool)>);

impl Wiretap {
    pub fn note(&mut self, line: &str, is_over: bool) -> Result<(), Fault> {
        // The test for an echo is talk, and a cut leaves the start of a line before the next.
        let Some((_, command)) = line.rsplit_once("CHESS: ") else { return Ok(()) };
        let words: Vec<&str> = command.split(' ').collect();
        match words[..] {
            ["KRIEG" | "KSEEK" | "KNO" | "KPLAYER" | "KBYE" | "WHO" | "HERE", ..]
            | ["ACK", _, _] => Ok(()),
            ["ACTS" | "LAST", ..] if is_over => Ok(()),
            ["BEGIN" | "CALL", .., count, _] => {
                let event = words[..words.len() - 2].join(" ");
                let text = event.split('/').next().unwrap_or_default().to_owned();
                let told = (text, event.contains('/'));
                let first =
                    self.0.entry(number(count).ok_or(Fault::Leaked)?).or_insert(told.clone());
                if *first == told { Ok(()) } else { Err(Fault::Diverged) }
            }
            _ => Err(Fault::Leaked),
        }
    }

    /// The events must be exactly the calls that the guest may hear. Only a move or the end tells a time.
    pub fn compare(&self, game: &RefereedGame, host: Color) -> Result<(), Fault> {
        let due = public_events(game, host);
        let fits =
            |((text, is_timed), (wanted, may_be_timed)): (&(String, bool), &(String, bool))| {
                text == wanted && (*may_be_timed || !is_timed)
            };
        if self.0.len() == due.len() && self.0.values().zip(&due).all(fits) {
            Ok(())
        } else {
            Err(Fault::Leaked)
        }
    }
}

fn public_events(game: &RefereedGame, host: Color) -> Vec<(String, bool)> {
    let (mut referee, mut turn) = (Referee::new(game.rules()), Color::White);
    let mut acts = ByColor::new_with(|side| game.acts_of(side).into_iter());
    let mut events = vec![("BEGIN".to_owned(), false)];
    while let Some((by, act)) =
        [turn, !turn].into_iter().find_map(|by| Some((by, acts[by].next()?)))
    {
        let word = match act {
            Act::Try(mv) => match referee.try_move(mv) {
                Ruling::Moved(announcement) => {
                    turn = !turn;
                    places(&announcement)
                }
                Ruling::No if game.rules() == Rules::Berkeley => "NO".to_owned(),
                _ if by == host => continue,
                _ => "NO".to_owned(),
            },
            Act::AskAny => if referee.ask_any() { "ANY" } else { "NONE" }.to_owned(),
            Act::OfferDraw => "DRAW".to_owned(),
            Act::AcceptDraw => "OKDRAW".to_owned(),
            Act::DeclineDraw => "NODRAW".to_owned(),
            Act::LoseOnTime if game.outcome() == Some(Outcome::draw(Ending::Time)) => {
                "TIME".to_owned()
            }
            Act::LoseOnTime => "FLAG".to_owned(),
            _ => "RESIGN".to_owned(),
        };
        let may_be_timed = !["NO", "ANY", "NONE", "DRAW", "NODRAW"].contains(&word.as_str());
        events.push((format!("CALL {} {word}", by.fold_wb('W', 'B')), may_be_timed));
    }
    events
}

/// This follows `docs/protocol.md`.
fn places(called: &Announcement) -> String {
    let square = called.capture.map_or("..".to_owned(), |capture| capture.square.to_string());
    let victim = match called.capture.and_then(|capture| capture.victim) {
        Some(Victim::Pawn) => 'P',
        Some(Victim::Piece) => 'X',
        None => '.',
    };
    let letter = |check: &Check| match check {
        Check::Rank => 'R',
        Check::File => 'F',
        Check::LongDiagonal => 'L',
        Check::ShortDiagonal => 'S',
        Check::Knight => 'N',
    };
    let checks: String = called.checks.iter().map(letter).collect();
    let tries = called.pawn_tries.map_or(".".to_owned(), |tries| format!("{tries:x}"));
    let end = match called.end.map(|outcome| outcome.ending) {
        Some(Ending::Checkmate) => 'M',
        Some(Ending::Stalemate) => 'S',
        Some(_) => 'D',
        None => '.',
    };
    format!("{square}{victim}{checks:.<2}{tries}{end}")
}

/// A player sees no enemy piece and no enemy move, and under wild16 no enemy failure.
pub fn check_view(view: &KriegspielView, side: Color) -> Result<(), Fault> {
    let tells_too_much = |call: &RefereeCall| match call {
        RefereeCall::Moved(mv, _) => mv.is_some(),
        RefereeCall::No(mv) => mv.is_some() || view.rules == Rules::Wild16,
        RefereeCall::Impossible(..) => true,
        _ => false,
    };
    let leaks = view.position.board().by_color(!side).any()
        || view.calls.iter().any(|heard| heard.by != side && tells_too_much(&heard.call));
    if leaks { Err(Fault::Leaked) } else { Ok(()) }
}

/// All that the program took from its user must be in the game, but for what crossed the end.
pub fn check_acts(game: &RefereedGame, side: Color, taken: &[Act]) -> Result<(), Fault> {
    let mut kept = game.acts_of(side);
    kept.retain(|act| *act != Act::LoseOnTime);
    let is_whole = taken.starts_with(&kept) && taken.len() <= kept.len() + 1;
    if is_whole { Ok(()) } else { Err(Fault::LostTry) }
}

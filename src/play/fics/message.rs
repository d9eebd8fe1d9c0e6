//! A message is what one of the server's lines means.
//!
//! The server puts a speaker's name before all talk. Every form here is therefore matched from the
//! start of the line, and talk first, so that nobody's words can pass for the server's.

use super::{
    handle::Handle,
    history::PastGame,
    listing::{self, Pairing, Seek},
    style12::Style12,
};
use crate::{
    chess::{ByColor, Color, Ending, Outcome},
    play::{
        game::{Offer, Progress},
        lobby::Player,
    },
};

/// A player proposes one of these to us.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FicsProposal {
    Match,
    InGame(Offer),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FicsMessage {
    Board(Box<Style12>),
    /// These are the players and terms of the game whose board comes next.
    Pairing(Pairing),
    /// A game of ours begins, or else an adjourned one goes on.
    GameBegins {
        number: u32,
        is_new: bool,
    },
    GameEnds {
        number: u32,
        names: ByColor<String>,
        progress: Progress,
        reason: String,
    },
    Observing(u32),
    MoveListBegins(ByColor<Player>),
    MoveListIsRated,
    Moves(Vec<String>),
    MoveListEnds,
    MoveRefused,
    /// This talk is meant for us, or for those at a game.
    Talk {
        from: Handle,
        text: String,
        is_private: bool,
    },
    /// These are shouts, channels and adverts.
    Chatter,
    Challenge {
        number: Option<u32>,
        pairing: Pairing,
    },
    /// This is an offer in our game. `plies` is for a takeback.
    Offer {
        number: Option<u32>,
        from: Handle,
        offer: Offer,
        plies: usize,
    },
    Declined(Handle, FicsProposal),
    Withdrawn(Handle, FicsProposal),
    /// The challenges between us and this player have lapsed.
    ChallengeLapsed(Handle),
    OfferRemoved(u32),
    /// The server will tell us when this seek is removed.
    SeekPosted(Seek),
    SeekRow(Seek),
    SeeksRemoved(Vec<u32>),
    SeeksCleared,
    GameRow(u32, Option<Pairing>),
    PlayerRow(Vec<Player>),
    /// This names an adjourned game of ours, by one or both of its players.
    StoredRow(Vec<Handle>),
    /// The server is a FatICS, which has no list of adjourned games.
    NoStoredList,
    /// These players, with each of whom we have an adjourned game, are logged in.
    AdjournedWith(Vec<Handle>),
    HistoryBegins(Handle),
    HistoryRow(PastGame),
    /// This is the heading or the total of a list.
    ListFrame,
    PlayerListEnds,
    RatingChange,
    /// The server is a Lasker, which takes seeks in a form of its own.
    NoSeekInfo,
    /// The server has thrown us out, and calling again would not be welcome.
    LoggedOut,
    /// It says nothing that a player needs to read.
    Noise,
    Text,
}

impl FicsMessage {
    pub fn parse(line: &str) -> Self {
        let words: Vec<&str> = line.split_whitespace().collect();
        let message = talk(line).or_else(|| match line.split_once(' ')? {
            (tag, rest) if tag.starts_with('<') => tagged(tag, rest),
            ("{Game", rest) => game_news(rest),
            ("Creating:", rest) => Pairing::parse(rest).map(Self::Pairing),
            ("Challenge:" | "Issuing:", rest) => challenge(None, rest),
            ("Updating", rest) => challenge(None, rest.strip_prefix("match request to: ")?),
            ("Game", rest) => Pairing::parse(rest.split_once(": ")?.1).map(Self::Pairing),
            _ => None,
        });
        message
            .or_else(|| offer_news(&words))
            .or_else(|| move_list(line, &words))
            .or_else(|| row(line, &words))
            .unwrap_or_else(|| fixed_text(line, &words))
    }

    /// Says whether it belongs to the answer to `history`, `stored`, `sought`, `games` or `who`.
    pub fn is_of_list(&self) -> bool {
        matches!(
            self,
            Self::SeekRow(_)
                | Self::GameRow(..)
                | Self::PlayerRow(_)
                | Self::StoredRow(_)
                | Self::NoStoredList
                | Self::HistoryBegins(_)
                | Self::HistoryRow(_)
                | Self::ListFrame
                | Self::PlayerListEnds
        )
    }
}

fn talk(line: &str) -> Option<FicsMessage> {
    let (speaker, rest) = line.split_once(' ')?;
    let is_channel = speaker.ends_with("):");
    if is_channel || speaker.starts_with([':', '\\']) || speaker == "-->" {
        return Some(FicsMessage::Chatter);
    }
    let from = Handle::tagged(speaker)?;
    let (verb, text) = rest.split_once(':').unwrap_or_default();
    let text = text.trim().to_owned();
    match verb {
        "tells you" | "says" => Some(FicsMessage::Talk { from, text, is_private: true }),
        "kibitzes" | "whispers" => Some(FicsMessage::Talk { from, text, is_private: false }),
        "shouts" | "c-shouts" | "t-shouts" => Some(FicsMessage::Chatter),
        _ if rest.contains(") seeking ") => Some(FicsMessage::Chatter),
        _ => None,
    }
}

/// Reads the lines that are meant for programs.
fn tagged(tag: &str, rest: &str) -> Option<FicsMessage> {
    let numbers = || rest.split(' ').filter_map(|number| number.parse().ok());
    match tag {
        "<12>" => Style12::parse(rest).map(|board| FicsMessage::Board(Box::new(board))),
        "<s>" | "<sn>" => listing::seek_info(rest).map(FicsMessage::SeekPosted),
        "<sr>" => Some(FicsMessage::SeeksRemoved(numbers().collect())),
        "<pr>" => numbers().next().map(FicsMessage::OfferRemoved),
        "<pf>" | "<pt>" => {
            let (number, rest) = rest.split_once(" w=")?;
            let (name, rest) = rest.split_once(" t=")?;
            let (kind, parameters) = rest.split_once(" p=")?;
            let (number, from) = (Some(number.parse().ok()?), Handle::tagged(name)?);
            match proposal(&[kind]) {
                Some(FicsProposal::Match) => challenge(number, parameters),
                Some(FicsProposal::InGame(offer)) if tag == "<pf>" => {
                    let plies = parameters.parse().unwrap_or(1);
                    Some(FicsMessage::Offer { number, from, offer, plies })
                }
                _ => Some(FicsMessage::Noise),
            }
        }
        _ => Some(FicsMessage::Noise),
    }
}

fn challenge(number: Option<u32>, text: &str) -> Option<FicsMessage> {
    Some(FicsMessage::Challenge { number, pairing: Pairing::parse(text)? })
}

/// Reads `7 (Ann vs. Bob) Bob resigns} 1-0`.
fn game_news(text: &str) -> Option<FicsMessage> {
    let (number, rest) = text.split_once(" (")?;
    let (white, rest) = rest.split_once(" vs. ")?;
    let (black, rest) = rest.split_once(") ")?;
    let (reason, result) = rest.split_once('}')?;
    let number = number.parse().ok()?;
    let over = |winner| Progress::Over(Outcome { winner, ending: ending(reason) });
    let progress = match result.split_whitespace().next() {
        None => {
            return Some(FicsMessage::GameBegins {
                number,
                is_new: reason.starts_with("Creating"),
            });
        }
        Some("1-0") => over(Some(Color::White)),
        Some("0-1") => over(Some(Color::Black)),
        Some("1/2-1/2") => over(None),
        Some("*") if says(reason, "adjourned") || says(reason, "courtesyadjourned") => {
            Progress::Adjourned
        }
        Some("*") => Progress::Aborted,
        Some(_) => return None,
    };
    let names = ByColor { white: white.to_owned(), black: black.to_owned() };
    Some(FicsMessage::GameEnds { number, names, progress, reason: reason.to_owned() })
}

/// The word must stand alone, since the reason holds a player's name too.
fn says(reason: &str, word: &str) -> bool {
    reason.split([' ', ';']).any(|said| said == word)
}

fn ending(reason: &str) -> Ending {
    const WORDS: [(&str, Ending); 8] = [
        ("checkmated", Ending::Checkmate),
        ("resigns", Ending::Resignation),
        ("time", Ending::Time),
        ("stalemate", Ending::Stalemate),
        ("material", Ending::DeadMaterial),
        ("repetition", Ending::Repetition),
        ("50", Ending::FiftyMoves),
        ("agreement", Ending::Agreement),
    ];
    let known = WORDS.into_iter().find(|(word, _)| says(reason, word));
    known.map_or(Ending::Adjudication, |(_, ending)| ending)
}

/// Each server words these in its own way.
fn offer_news(words: &[&str]) -> Option<FicsMessage> {
    let (name, rest) = words.split_first()?;
    let from = Handle::tagged(name.trim_end_matches(','))?;
    let offer =
        |offer, plies| FicsMessage::Offer { number: None, from: from.clone(), offer, plies };
    Some(match rest {
        ["offers", "you", "a", "draw."] | ["offers", "a", "draw."] => offer(Offer::Draw, 0),
        ["would", "like", "to", "take", "back", count, ..] => {
            offer(Offer::Takeback, count.parse().ok()?)
        }
        ["proposes", "a", "different", "number", count, ..] => {
            offer(Offer::Takeback, count.trim_matches(['(', ')']).parse().ok()?)
        }
        ["would", "like", "to", kind, ..] | ["requests", "to", kind, ..] => {
            match proposal(&[kind])? {
                FicsProposal::InGame(kind) => offer(kind, 0),
                FicsProposal::Match => return None,
            }
        }
        ["declines", what @ ..] => FicsMessage::Declined(from, proposal(what)?),
        ["withdraws", what @ ..] => FicsMessage::Withdrawn(from, proposal(what)?),
        ["who", "was", "challenging", ..] | ["whom", "you", "were", "challenging,", ..] => {
            FicsMessage::ChallengeLapsed(from)
        }
        ["to", other, "withdrawn."] | ["from", other, "removed."] if *name == "Challenge" => {
            FicsMessage::ChallengeLapsed(Handle::tagged(other)?)
        }
        _ => return None,
    })
}

fn proposal(words: &[&str]) -> Option<FicsProposal> {
    words.iter().find_map(|word| match *word {
        "match" => Some(FicsProposal::Match),
        "draw" => Some(FicsProposal::InGame(Offer::Draw)),
        "abort" => Some(FicsProposal::InGame(Offer::Abort)),
        "adjourn" => Some(FicsProposal::InGame(Offer::Adjourn)),
        "takeback" => Some(FicsProposal::InGame(Offer::Takeback)),
        _ => None,
    })
}

fn move_list(line: &str, words: &[&str]) -> Option<FicsMessage> {
    match words {
        [number, moves @ ..] if number.strip_suffix('.').is_some_and(is_number) => {
            let is_move = |word: &&&str| !word.starts_with(['(', '.']);
            Some(FicsMessage::Moves(
                moves.iter().filter(is_move).map(|mv| mv.to_string()).collect(),
            ))
        }
        ["{Still", "in", "progress}", ..] => Some(FicsMessage::MoveListEnds),
        ["Rated", _, "match,", ..] => Some(FicsMessage::MoveListIsRated),
        ["Unrated", _, "match,", ..]
        | ["Movelist", "for", ..]
        | ["Move", _, _]
        | ["----", _, _]
            if listing::player_row(line).is_none() =>
        {
            Some(FicsMessage::Noise)
        }
        _ => {
            let (white, rest) = listing::rated_player(line)?;
            let (black, rest) = listing::rated_player(rest.strip_prefix("vs.")?)?;
            rest.starts_with("---").then_some(FicsMessage::MoveListBegins(ByColor { white, black }))
        }
    }
}

fn row(line: &str, words: &[&str]) -> Option<FicsMessage> {
    match words {
        [white, "vs.", black] => {
            Some(FicsMessage::StoredRow(vec![Handle::new(white)?, Handle::new(black)?]))
        }
        [index, "W" | "B", name, "Y" | "N", ..]
            if index.strip_suffix(':').is_some_and(is_number) =>
        {
            Some(FicsMessage::StoredRow(vec![Handle::new(name)?]))
        }
        ["History", "for", name] => {
            Some(FicsMessage::HistoryBegins(Handle::tagged(name.strip_suffix(':')?)?))
        }
        [_, "+" | "-" | "=", ..] => PastGame::parse(line).map(FicsMessage::HistoryRow),
        [count, noun, verb, ..] if is_number(count) && verb.starts_with("displayed") => {
            Some(if noun.starts_with("player") {
                FicsMessage::PlayerListEnds
            } else {
                FicsMessage::ListFrame
            })
        }
        ["AD_DESTROY:", number] | ["Ads", "removed:", number] => {
            Some(FicsMessage::SeeksRemoved(vec![number.parse().ok()?]))
        }
        _ => listing::seek_row(words)
            .map(FicsMessage::SeekRow)
            .or_else(|| {
                listing::game_row(line).map(|(number, game)| FicsMessage::GameRow(number, game))
            })
            .or_else(|| listing::player_row(line).map(FicsMessage::PlayerRow)),
    }
}

fn fixed_text(line: &str, words: &[&str]) -> FicsMessage {
    match words {
        [] | ["[G]"] | ["(told", ..] | ["You", "can", "\"accept\"" | "\"accept\",", ..] => {
            FicsMessage::Noise
        }
        ["Removing", "game", ..] => FicsMessage::Noise,
        ["You", "are", "now", "observing", "game", number] => {
            number.trim_end_matches('.').parse().map_or(FicsMessage::Text, FicsMessage::Observing)
        }
        [_, "rating", "adjustment:", ..] => FicsMessage::RatingChange,
        ["<sc>"] => FicsMessage::SeeksCleared,
        ["Illegal", "move." | "move", ..] | ["It", "is", "not", "your", "move."] => {
            FicsMessage::MoveRefused
        }
        ["No", "such", "ivariable", "\"seekinfo\"."] => FicsMessage::NoSeekInfo,
        ["stored:", "Command", ..] => FicsMessage::NoStoredList,
        ["Notification:", name, "who", "has", "an", "adjourned", .., "arrived."] => {
            FicsMessage::AdjournedWith(Vec::from_iter(Handle::tagged(name.trim_end_matches(','))))
        }
        [_, _, "who", _, "an", "adjourned", "game", "with", "you", _, "online:", names @ ..] => {
            FicsMessage::AdjournedWith(names.iter().copied().filter_map(Handle::tagged).collect())
        }
        ["Stored", "games", ..]
        | [_, "stored", "game" | "games", "found."]
        | ["C", "Opponent", "On", ..]
        | ["Opponent", "Type", "ECO", ..]
        | [_, "has", "no", "adjourned" | "history", "games."]
        | ["There", "are", "no", "games", ..] => FicsMessage::ListFrame,
        ["****", "Auto-logout", ..] => FicsMessage::LoggedOut,
        ["****", ..] if line.contains("can't both be logged in") => FicsMessage::LoggedOut,
        _ => FicsMessage::Text,
    }
}

fn is_number(word: &str) -> bool {
    word.parse::<u32>().is_ok()
}

//! This is the English for the rows of a lobby.

use super::play::{pace, player};
use crate::{
    chess::color_name,
    play::{Entry, Listing, Player, Presence},
};

/// This is a row of the lobby in words.
pub struct EntryWords {
    /// This is what choosing the row does.
    pub verb: &'static str,
    pub who: String,
    pub terms: String,
}

pub fn entry(Entry { listing, terms, .. }: &Entry) -> EntryWords {
    let (verb, who) = match listing {
        Listing::Seek(seeker) => ("Play", player(seeker)),
        Listing::Challenge(challenger) => ("Accept", player(challenger)),
        Listing::OurSeek => ("Withdraw", "your seek".to_owned()),
        Listing::OurChallenge(other) => ("Withdraw", format!("to {}", player(other))),
        Listing::OurGame { opponent, our_turn: true } => {
            ("Resume", format!("{}, your move", player(opponent)))
        }
        Listing::OurGame { opponent, our_turn: false } => ("Resume", player(opponent)),
        Listing::Game(players) => {
            ("Watch", format!("{} - {}", player(&players.white), player(&players.black)))
        }
        Listing::Broadcast(title) => ("Watch", title.clone()),
    };
    if let Some(variant) = &terms.variant {
        return EntryWords { verb: "", who, terms: variant.clone() };
    }
    let our_color = match listing {
        Listing::Seek(_) | Listing::Challenge(_) => terms.color.map(|theirs| !theirs),
        Listing::OurSeek | Listing::OurChallenge(_) => terms.color,
        Listing::OurGame { .. } | Listing::Game(_) | Listing::Broadcast(_) => None,
    };
    // A server may list a game without its clock.
    let may_be_unknown = matches!(listing, Listing::OurGame { .. } | Listing::Broadcast(_));
    let is_unknown = may_be_unknown && terms.pace == Default::default();
    let mut words = if is_unknown { String::new() } else { pace(terms.pace) };
    if terms.rated {
        words += " rated";
    }
    if let Some(color) = our_color {
        words += &format!(" as {}", color_name(color));
    }
    EntryWords { verb, who, terms: words }
}

pub fn presence(player: &Player) -> &'static str {
    match player.presence {
        Presence::Here => "",
        Presence::Waiting => "waits",
        Presence::Playing => "plays",
    }
}

//! The lobby of a server or a room is shown as a numbered list.

use std::time::Duration;

use super::{Outcome, TextError, command, request, terms::TypedTerms};
use crate::{
    app::{
        core::{Core, GameCommand, View, wording},
        text::reply::Reply,
    },
    conference::Peer,
    link::Address,
    play::{Entry, Listing, Lobby, Request},
};

/// A server gets this long to bring its lists up to date.
const TIME_TO_REFRESH: Duration = Duration::from_millis(1500);
const MAX_LISTED: usize = 40;

#[derive(Debug, Default)]
pub struct LobbyList {
    /// These are the entries as they were last numbered.
    numbered: Vec<Entry>,
    /// The user has been told that this line has a lobby.
    is_known: bool,
    due: Option<Duration>,
}

impl LobbyList {
    /// Any other word gives `None`.
    pub fn obey(&mut self, word: &str, rest: &str, core: &mut Core) -> Option<Outcome> {
        let is_short = !rest.contains(' ');
        Some(match (word, rest) {
            ("lobby" | "who", "") => self.refresh(core),
            ("pick" | "decline", _) if is_short => self.pick(word, rest, core),
            ("seek" | "bot", _) => offer_game(word, rest, core),
            ("watch", "") => Err(TextError::Usage("watch NAME")),
            ("watch", name) if is_short => request(Request::Watch { name: name.to_owned() }, core),
            ("await", "") => command(GameCommand::Await(Peer::Anyone), core),
            ("await", name) => command(GameCommand::Await(Peer::named(name)), core),
            ("cancel", "") => cancel(core),
            ("login", "") => request(Request::LogIn, core),
            ("logout", "") => request(Request::LogOut, core),
            _ => return None,
        })
    }

    pub fn poll(&mut self, core: &View) -> Vec<Reply> {
        // Any other conference may still be at a modem's or a BBS's prompt.
        let is_meeting_place = matches!(
            core.connection.address(),
            Some(Address::Irc(_) | Address::Fics(_) | Address::Lichess)
        );
        let is_there = is_meeting_place && core.has_lobby() && core.connection.is_up();
        let is_new = is_there && !self.is_known && !core.in_game();
        self.is_known = core.has_lobby() && (self.is_known || is_there);
        if is_new {
            return vec![Reply::line("LOBBY lists who is here, and SEEK looks for a game.")];
        }
        if self.due.is_none_or(|due| core.now < due) {
            return Vec::new();
        }
        self.due = None;
        self.list(&core.games.lobby()).into_iter().map(Reply::Line).collect()
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.due
    }

    fn refresh(&mut self, core: &mut Core) -> Outcome {
        if !core.view().has_lobby() {
            return Err(TextError::NoLobby);
        }
        self.due = Some(core.view().now + TIME_TO_REFRESH);
        if let Err(reason) = request(Request::Refresh, core) {
            log::debug!("text: the lobby is listed as it stands: {reason}");
        }
        Ok(Vec::new())
    }

    fn pick(&self, word: &str, number: &str, core: &mut Core) -> Outcome {
        let index = number.parse::<usize>().ok().and_then(|number| number.checked_sub(1));
        let entry = index.and_then(|index| self.numbered.get(index));
        let Entry { id, listing, .. } = entry.ok_or(TextError::NotListed("LOBBY"))?;
        let done = match listing {
            Listing::OurSeek | Listing::OurChallenge(_) => "It is withdrawn.",
            _ if word == "decline" => "It is declined.",
            _ => return request(Request::Choose(id.clone()), core),
        };
        request(Request::Dismiss(id.clone()), core)?;
        Ok(vec![Reply::line(done)])
    }

    fn list(&mut self, lobby: &Lobby) -> Vec<String> {
        let mut lines = vec![format!("{} lobby", lobby.name)];
        lines.extend(lobby.topic.clone());
        let mut names = Vec::new();
        for player in lobby.players.iter().take(MAX_LISTED) {
            let (name, presence) =
                (wording::play::player(player), wording::lobby::presence(player));
            names.push(format!("{name} {presence}").trim_end().to_owned());
        }
        if !names.is_empty() {
            lines.push(format!("{} here: {}", lobby.players.len(), names.join(", ")));
        }
        self.numbered.clear();
        for entry in lobby.entries.iter().take(MAX_LISTED) {
            self.numbered.push(entry.clone());
            let words = wording::lobby::entry(entry);
            let row = format!("{} {}, {}", words.verb, words.who, words.terms.trim());
            lines.push(format!("{}. {}", self.numbered.len(), row.trim_matches([' ', ','])));
        }
        lines.push(match lobby.entries.len() {
            0 => "There is nothing to PICK. SEEK asks for a game, and PLAY NAME challenges."
                .to_owned(),
            1..=MAX_LISTED => "Type PICK and a number.".to_owned(),
            all => format!("These are {MAX_LISTED} of {all}. Type PICK and a number."),
        });
        lines
    }
}

fn offer_game(word: &str, rest: &str, core: &mut Core) -> Outcome {
    if !core.view().has_lobby() {
        return Err(TextError::NoLobby);
    }
    let (level, typed) = TypedTerms::split_off(rest)?;
    let terms = typed.for_lobby(&core.view());
    match (word, level.parse()) {
        ("seek", _) if level.is_empty() => request(Request::Seek(terms), core),
        ("seek", _) => Err(TextError::Usage("seek, or seek 10+5 white rated")),
        (_, Ok(level)) => request(Request::ChallengeComputer { level, terms }, core),
        (_, Err(_)) => Err(TextError::Usage("bot 4, or bot 4 10+5 white")),
    }
}

fn cancel(core: &mut Core) -> Outcome {
    request(Request::Cancel, core)?;
    Ok(vec![Reply::line("You are not looking for a game now.")])
}

//! The lobby of a server or a room is shown as a numbered list.

use std::time::Duration;

use super::{Outcome, TextError, command, request};
use crate::{
    app::{
        core::{Core, GameCommand, View, wording},
        text::reply::Reply,
    },
    conference::Peer,
    play::{Lobby, Request, Terms},
};

/// A server gets this long to bring its lists up to date.
const TIME_TO_REFRESH: Duration = Duration::from_millis(1500);
const MAX_LISTED: usize = 40;

#[derive(Debug, Default)]
pub struct LobbyList {
    /// These are the IDs of the entries as they were last numbered.
    numbered: Vec<String>,
    due: Option<Duration>,
}

impl LobbyList {
    /// Any other word gives `None`.
    pub fn obey(&mut self, word: &str, rest: &str, core: &mut Core) -> Option<Outcome> {
        let view = core.view();
        let pace = view.gameplay.next_game().choices().clock.into();
        let terms = Terms { pace, rated: rest.eq_ignore_ascii_case("rated"), ..Terms::default() };
        let wanted = match (word, rest) {
            ("lobby" | "who", "") if !view.has_lobby() => {
                return Some(Err(TextError::NoLobby));
            }
            ("lobby" | "who", "") => {
                self.due = Some(view.now + TIME_TO_REFRESH);
                if let Err(reason) = request(Request::Refresh, core) {
                    log::debug!("text: the lobby is listed as it stands: {reason}");
                }
                return Some(Ok(Vec::new()));
            }
            ("pick" | "decline", _) => {
                let index = rest.parse::<usize>().ok()?.checked_sub(1)?;
                match self.numbered.get(index).cloned() {
                    Some(id) if word == "pick" => Request::Choose(id),
                    Some(id) => Request::Dismiss(id),
                    None => return Some(Err(TextError::NotInLobby)),
                }
            }
            ("seek", _) if rest.is_empty() || terms.rated => Request::Seek(terms),
            ("bot", _) => Request::ChallengeComputer { level: rest.parse().ok()?, terms },
            ("watch", name) if name.split(' ').count() == 1 && !name.is_empty() => {
                Request::Watch { name: name.to_owned() }
            }
            ("await", "") => return Some(command(GameCommand::Await(Peer::Anyone), core)),
            ("await", name) => return Some(command(GameCommand::Await(Peer::named(name)), core)),
            ("cancel", "") => Request::Cancel,
            ("login", "") => Request::LogIn,
            ("logout", "") => Request::LogOut,
            _ => return None,
        };
        Some(request(wanted, core))
    }

    pub fn poll(&mut self, core: &View) -> Vec<Reply> {
        if self.due.is_none_or(|due| core.now < due) {
            return Vec::new();
        }
        self.due = None;
        self.list(&core.games.lobby()).into_iter().map(Reply::Line).collect()
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.due
    }

    fn list(&mut self, lobby: &Lobby) -> Vec<String> {
        let mut lines = vec![format!("{}: {} here.", lobby.name, lobby.players.len())];
        lines.extend(lobby.topic.clone());
        let mut names = Vec::new();
        for player in lobby.players.iter().take(MAX_LISTED) {
            let (name, presence) =
                (wording::play::player(player), wording::lobby::presence(player));
            names.push(format!("{name} {presence}").trim_end().to_owned());
        }
        if !names.is_empty() {
            lines.push(names.join(", "));
        }
        self.numbered.clear();
        for entry in lobby.entries.iter().take(MAX_LISTED) {
            self.numbered.push(entry.id.clone());
            let words = wording::lobby::entry(entry);
            lines.push(format!(
                "{}. {} {}, {}",
                self.numbered.len(),
                words.verb,
                words.who,
                words.terms
            ));
        }
        lines.push(match lobby.entries.len() {
            0 => "Nothing is on offer. SEEK asks for a game, and PLAY NAME challenges.".to_owned(),
            1..=MAX_LISTED => "Type PICK and a number.".to_owned(),
            all => format!("These are {MAX_LISTED} of {all}. Type PICK and a number."),
        });
        lines
    }
}

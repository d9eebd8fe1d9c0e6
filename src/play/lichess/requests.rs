//! This module spells every request that we make of Lichess.

use std::time::Duration;

use super::{
    http::{HttpRequest, Method},
    names::Name,
    notice::TvChannel,
};
use crate::{
    chess::Move,
    play::lobby::{Pace, Terms},
};

/// A player's streams carry an empty line every seven seconds.
const PLAYER_SILENCE: Duration = Duration::from_secs(20);
/// No empty lines are promised to a spectator, and the players may be thinking.
const SPECTATOR_SILENCE: Duration = Duration::from_secs(120);

type Form = Vec<(&'static str, String)>;

/// A call is a request that has one reply.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ApiCall {
    Account,
    Revoke,
    /// A seek by correspondence stays on the server.
    Seek(Terms),
    /// A challenge without a clock stays on the server.
    Challenge(Name, Terms),
    Computer {
        level: u8,
        terms: Terms,
    },
    Accept(Name),
    Decline(Name, DeclineReason),
    Cancel(Name),
    Move(Name, Move),
    Act(Name, GameAction),
    Say(Name, String),
    Chat(Name),
    CurrentGame(Name),
    Export(Name),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeclineReason {
    Generic,
    Variant,
    TooFast,
}

/// A draw and a takeback are offered or accepted with `true`, and declined with `false`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameAction {
    Draw(bool),
    Takeback(bool),
    Resign,
    Abort,
    ClaimVictory,
}

/// A feed is a request that is answered with a stream of lines.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Feed {
    Events,
    Game(Name),
    Seek(Terms),
    Challenge(Name, Terms),
    Spectator(Name),
    Tv(TvChannel),
}

impl ApiCall {
    pub fn request(&self) -> HttpRequest {
        match self {
            Self::Account => get("account"),
            Self::Revoke => HttpRequest { method: Method::Delete, ..get("token") },
            Self::Seek(terms) => post("board/seek", seek_form(terms)),
            Self::Challenge(name, terms) => {
                post(&format!("challenge/{name}"), challenge_form(terms))
            }
            Self::Computer { level, terms } => {
                let mut form = game_form(terms);
                form.push(("level", level.to_string()));
                post("challenge/ai", form)
            }
            Self::Accept(id) => post(&format!("challenge/{id}/accept"), Form::new()),
            Self::Decline(id, reason) => {
                let reason = match reason {
                    DeclineReason::Generic => "generic",
                    DeclineReason::Variant => "variant",
                    DeclineReason::TooFast => "tooFast",
                };
                post(&format!("challenge/{id}/decline"), vec![("reason", reason.to_owned())])
            }
            Self::Cancel(id) => post(&format!("challenge/{id}/cancel"), Form::new()),
            Self::Move(id, mv) => post(&format!("board/game/{id}/move/{mv}"), Form::new()),
            Self::Act(id, action) => {
                let action = match action {
                    GameAction::Draw(yes) => &format!("draw/{yes}"),
                    GameAction::Takeback(yes) => &format!("takeback/{yes}"),
                    GameAction::Resign => "resign",
                    GameAction::Abort => "abort",
                    GameAction::ClaimVictory => "claim-victory",
                };
                post(&format!("board/game/{id}/{action}"), Form::new())
            }
            Self::Say(id, text) => {
                let form = vec![("room", "player".to_owned()), ("text", text.clone())];
                post(&format!("board/game/{id}/chat"), form)
            }
            Self::Chat(id) => get(&format!("board/game/{id}/chat")),
            Self::CurrentGame(name) => public(&format!("user/{name}/current-game")),
            // This one page of the API is not under `/api`.
            Self::Export(id) => HttpRequest { path: format!("/game/export/{id}"), ..public("") },
        }
    }
}

impl Feed {
    pub fn request(&self) -> HttpRequest {
        match self {
            Self::Events => get("stream/event"),
            Self::Game(id) => get(&format!("board/game/stream/{id}")),
            Self::Seek(terms) => post("board/seek", seek_form(terms)),
            Self::Challenge(name, terms) => {
                let mut form = challenge_form(terms);
                form.push(("keepAliveStream", true.to_string()));
                post(&format!("challenge/{name}"), form)
            }
            Self::Spectator(id) => public(&format!("stream/game/{id}")),
            Self::Tv(channel) => public(&format!("{}/feed", channel.path())),
        }
    }

    /// Says whether it offers a game for as long as it is open. Such a stream is never opened
    /// again.
    pub fn is_offer(&self) -> bool {
        matches!(self, Self::Seek(_) | Self::Challenge(..))
    }

    /// A stream that has been silent for this long has died.
    pub fn longest_silence(&self) -> Option<Duration> {
        match self {
            Self::Events | Self::Game(_) => Some(PLAYER_SILENCE),
            Self::Spectator(_) | Self::Tv(_) => Some(SPECTATOR_SILENCE),
            Self::Seek(_) | Self::Challenge(..) => None,
        }
    }
}

fn get(path: &str) -> HttpRequest {
    let path = format!("/api/{path}");
    HttpRequest { method: Method::Get, path, form: Form::new(), needs_token: true }
}

fn public(path: &str) -> HttpRequest {
    HttpRequest { needs_token: false, ..get(path) }
}

fn post(path: &str, form: Form) -> HttpRequest {
    HttpRequest { method: Method::Post, form, ..get(path) }
}

/// A seek counts minutes, where a challenge counts seconds. By correspondence it has no colour.
fn seek_form(terms: &Terms) -> Form {
    let mut form = vec![("rated", terms.rated.to_string())];
    match terms.pace {
        Pace::Clock(clock) => {
            form.push(("time", (clock.base.as_secs_f64() / 60.0).to_string()));
            form.push(("increment", clock.increment.as_secs().to_string()));
            form.extend(terms.color.map(|color| ("color", color.to_string())));
        }
        Pace::DaysPerMove(days) => form.push(("days", days.to_string())),
        Pace::Untimed => {}
    }
    form
}

fn challenge_form(terms: &Terms) -> Form {
    let mut form = game_form(terms);
    form.push(("rated", terms.rated.to_string()));
    form
}

fn game_form(terms: &Terms) -> Form {
    let mut form = Form::from_iter(terms.color.map(|color| ("color", color.to_string())));
    match terms.pace {
        Pace::Clock(clock) => {
            form.push(("clock.limit", clock.base.as_secs().to_string()));
            form.push(("clock.increment", clock.increment.as_secs().to_string()));
        }
        Pace::DaysPerMove(days) => form.push(("days", days.to_string())),
        Pace::Untimed => {}
    }
    form
}

//! The lobby lists who can be played and what can be watched, from any source: players, seeks,
//! challenges and games. All of it is plain data, which a remote makes when it is asked.

use super::game::{Seat, TimeControl};
use crate::{
    chess::{ByColor, Color, Game},
    conference::Peer,
};

const USUAL_CLOCKS: [&str; 5] = ["3+2", "5+3", "10+5", "15+10", "30+20"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lobby {
    /// This names the place, such as `FICS` or `#chess`.
    pub name: String,
    /// This is a room's topic, or one line on the state of a server.
    pub topic: Option<String>,
    /// We are not among them.
    pub players: Vec<Player>,
    pub entries: Vec<Entry>,
    pub options: LobbyOptions,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Player {
    pub name: String,
    pub rating: Option<u16>,
    pub presence: Presence,
}

impl Player {
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Presence {
    #[default]
    Here,
    /// They have a seek out, or await an opponent.
    Waiting,
    Playing,
}

impl Presence {
    /// Returns the word that `status` prints.
    pub fn name(self) -> &'static str {
        match self {
            Self::Here => "here",
            Self::Waiting => "waiting",
            Self::Playing => "playing",
        }
    }
}

/// An entry is one row of the lobby.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The remote chooses this, and gets it back in a [`Request`].
    pub id: String,
    pub listing: Listing,
    pub terms: Terms,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Listing {
    Seek(Player),
    OurSeek,
    Challenge(Player),
    OurChallenge(Player),
    /// A game of ours is in progress or adjourned.
    OurGame {
        opponent: Player,
        our_turn: bool,
    },
    /// This game can be watched.
    Game(ByColor<Player>),
    /// A broadcast goes by its title, since its players change.
    Broadcast(String),
}

/// A seek, a challenge or a game is played under these terms.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Terms {
    /// This is the side of whoever seeks or challenges, or `None` if either will do.
    pub color: Option<Color>,
    pub pace: Pace,
    pub rated: bool,
    /// This names a variant, which we cannot play. Ordinary chess has none.
    pub variant: Option<String>,
}

impl Terms {
    /// Returns the game that we would offer on these terms. A colour that is left open is drawn.
    pub fn setup(&self, seat: Seat, rng: &mut fastrand::Rng) -> Setup {
        let color = self.color.unwrap_or_else(|| Color::from_white(rng.bool()));
        Setup { color, clock: self.pace.clock(), seat, ..Setup::default() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pace {
    #[default]
    Untimed,
    Clock(TimeControl),
    DaysPerMove(u8),
}

impl Pace {
    pub fn clock(self) -> Option<TimeControl> {
        match self {
            Self::Clock(control) => Some(control),
            Self::Untimed | Self::DaysPerMove(_) => None,
        }
    }
}

impl From<Option<TimeControl>> for Pace {
    fn from(clock: Option<TimeControl>) -> Self {
        clock.map_or(Self::Untimed, Self::Clock)
    }
}

/// The options say what can be asked for here. An empty list of paces means that there is no such
/// request.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LobbyOptions {
    pub seek: Vec<Pace>,
    pub challenge: Vec<Pace>,
    /// These are for a game against the server's computer, at a level from 1 to `computer_levels`.
    pub computer: Vec<Pace>,
    pub computer_levels: u8,
    pub can_rate: bool,
    pub can_log_in: bool,
    pub can_log_out: bool,
}

impl LobbyOptions {
    /// A room has no rules of its own, so the usual clocks are offered.
    pub fn of_room() -> Self {
        let clocks = USUAL_CLOCKS.iter().filter_map(|clock| clock.parse().ok()).map(Pace::Clock);
        let paces: Vec<Pace> = [Pace::Untimed].into_iter().chain(clocks).collect();
        Self { seek: paces.clone(), challenge: paces, ..Self::default() }
    }
}

/// This describes a game that we offer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Setup {
    /// It has a history when a save is restarted.
    pub game: Game,
    pub color: Color,
    pub clock: Option<TimeControl>,
    /// This is who plays our side.
    pub seat: Seat,
}

impl Default for Setup {
    fn default() -> Self {
        Self { game: Game::default(), color: Color::White, clock: None, seat: Seat::Person }
    }
}

impl Setup {
    pub fn terms(&self) -> Terms {
        Terms { color: Some(self.color), pace: self.clock.into(), ..Terms::default() }
    }
}

/// The user asks these things of a lobby. A bare string is an [`Entry::id`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Request {
    /// This offers a game, as `--start` does. On a server it is a challenge, or a seek if it is for
    /// anyone.
    Start(Peer, Box<Setup>),
    /// This waits to be offered a game, as `--await` does.
    Await(Peer),
    /// This stops starting, seeking or awaiting.
    Cancel,
    Seek(Terms),
    Challenge {
        name: String,
        terms: Terms,
    },
    ChallengeComputer {
        level: u8,
        terms: Terms,
    },
    /// This takes up a seek or a challenge, opens a game of ours, or watches another.
    Choose(String),
    /// This declines a challenge, or withdraws a seek or a challenge of ours.
    Dismiss(String),
    /// This follows the game of the player with this name.
    Watch {
        name: String,
    },
    /// The lobby has come into sight, so it should be brought up to date.
    Refresh,
    LogIn,
    LogOut,
}

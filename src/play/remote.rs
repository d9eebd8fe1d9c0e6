//! This is the seam between the open games and a far opponent.
//!
//! A [`Remote`] speaks one protocol. It is told what the user does, and it changes games through
//! a [`RemoteContext`]. After each call, `Games` runs the clocks, tells the user what has changed, saves
//! each game that needs it and only then sends, so a remote does none of that itself.
//!
//! | Who referees | The remote |
//! |---|---|
//! | A server | Sends each action on, and passes the whole game to [`Context::report`] whenever the server tells of it. It may call [`GameState::play`] at once, so that our move shows before the server has answered. |
//! | This program, for a guest | Opens a [`GameState`], has both sides act through [`rules`], and tells the guest of each [`Change`] that it observes. |
//! | Both players' programs | Changes the game by its own protocol's rules, as `peer` does. |
//!
//! A watched game is a reported one in which we have no colour.

use std::{any::Any, fmt::Debug, time::Duration};

use super::{
    event::{Cue, PlayNotice, Question, Refusal},
    game::{Action, Change, GameKey, GameState, Report, rules},
    lobby::{Lobby, Request, Setup},
    open_games::OpenGames,
    output::Outputs,
    save::Snapshot,
};
use crate::{
    chess::{Color, Game},
    conference::{Charset, Line, LineKind, Peer, PrefixForm},
};

/// A remote serves one kind of far opponent. Inputs that only it has go through
/// `Games::with_remote`.
pub trait Remote: Any + Debug {
    /// Its games have this as their [`Details::remote`](super::game::Details::remote), also in saves.
    fn name(&self) -> &'static str;

    /// Says whether `color`, which is played here, may do this now. A watched game allows only
    /// Exit, without this being asked.
    fn allows(&self, game: &GameState, color: Color, action: Action) -> Result<(), Refusal> {
        Ok(rules::allows(game, color, action)?)
    }

    /// Carries out an action that it allows, other than Resume. The answer to an offer in the game
    /// comes as Accept or Decline, and the question stays open for as long as the offer stands.
    fn act(&mut self, cx: &mut RemoteContext, key: &GameKey, color: Color, action: Action);

    /// The user wants to go on with this open game, which may have come from the archive.
    fn resume(&mut self, cx: &mut RemoteContext, key: &GameKey) {
        cx.games.show(key);
    }

    /// The user was asked whether to resume this open game, and said no.
    fn decline_to_resume(&mut self, cx: &mut RemoteContext, key: &GameKey) {
        cx.games.remove(key);
    }

    /// Something has happened in one of its games, whoever caused it.
    fn observe(&mut self, _cx: &mut RemoteContext, _key: &GameKey, _change: &Change) {}

    /// Sends the user's talk, and gives it to [`Outputs::talk`] to be shown.
    fn say(&mut self, cx: &mut RemoteContext, text: &str);

    /// Returns a question of its own, such as a challenge. Offers in a game are asked without its
    /// help.
    fn question(&self, _games: &OpenGames, _profile: &Profile) -> Option<Question> {
        None
    }

    fn answer(&mut self, _cx: &mut RemoteContext, _question: &Question, _yes: bool) {}

    /// Returns the board that its question is about, and our colour there.
    fn offered(&self, _games: &OpenGames) -> Option<(&Game, Color)> {
        None
    }

    fn intent(&self) -> Intent<'_>;

    fn lobby(&self, _games: &OpenGames) -> Lobby {
        Lobby::default()
    }

    /// A request may come before the link is up, as those of the command line do.
    fn request(&mut self, cx: &mut RemoteContext, request: Request) -> Result<(), Refusal>;

    fn link_changed(&mut self, _cx: &mut RemoteContext, _change: LinkChange) {}

    /// The room has told something of itself, or of the people in it.
    fn room_changed(&mut self, _cx: &mut RemoteContext, _change: RoomChange) {}

    /// Returns the room's way of naming a speaker, if it had to be learned or was set.
    fn prefix_form(&self) -> Option<&PrefixForm> {
        None
    }

    /// A call has begun, to a room for which this form is kept.
    fn set_prefix_form(&mut self, _form: Option<PrefixForm>) {}

    /// Takes bytes from the line, if it reads them itself.
    fn receive(&mut self, _cx: &mut RemoteContext, _bytes: &[u8]) {}

    /// Takes a line of text, if it reads whole lines.
    fn hear(&mut self, _cx: &mut RemoteContext, _line: &Line) {}

    /// This is called after every other call, and when its deadline has come.
    fn advance(&mut self, _cx: &mut RemoteContext) {}

    fn deadline(&self, _games: &OpenGames) -> Option<Duration> {
        None
    }

    /// Says whether its server has a game of ours in progress, even one that is not open here.
    fn has_game_in_progress(&self) -> bool {
        false
    }

    /// The program is ending, or is turning to another remote.
    fn close(&mut self, _cx: &mut RemoteContext) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LinkChange {
    /// Bytes can pass, perhaps to someone new.
    Up,
    Down,
    /// A call is about to begin. On a conference line it may begin at a logon prompt.
    NewCall,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RoomChange<'a> {
    Venue(Venue),
    /// These others were here before us.
    Present(&'a [String]),
    Joined(&'a str),
    Left(&'a str),
    Renamed {
        from: &'a str,
        to: &'a str,
    },
}

/// This is what is known of a conference line before anyone has spoken on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Venue {
    /// It is a chat with no logon before it.
    Chat,
    /// It is an IRC channel, which tells who comes and goes, and carries `/msg NICK text`.
    Channel { name: String, topic: Option<String> },
}

/// An intent is what a remote is doing to get the user a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent<'a> {
    None,
    /// It awaits a challenge, or has a seek out.
    Awaiting(&'a Peer),
    /// It has challenged someone, or has accepted. A setup is shown on the board meanwhile.
    Starting(&'a Peer, Option<&'a Setup>),
}

/// The profile says who we are, and what our line is like.
#[derive(Clone, Debug)]
pub struct Profile {
    pub id: String,
    /// Only the manual's messages are sent, and the rules of chess end no game.
    pub classic: bool,
    /// These are the board, colour, clock and seat that we take when nobody has chosen any.
    pub defaults: Setup,
    pub kind: LineKind,
    pub charset: Charset,
    pub character_time: Duration,
}

/// This is all that a remote can reach during one call.
pub struct RemoteContext<'a> {
    pub now: Duration,
    pub games: &'a mut OpenGames,
    pub out: &'a mut Outputs,
    pub profile: &'a Profile,
    pub rng: &'a mut fastrand::Rng,
}

impl RemoteContext<'_> {
    /// Opens or replaces a game that a server referees, and says whether it was new. A new one is
    /// not shown until [`Self::begin`].
    pub fn report(&mut self, report: Report) -> bool {
        match self.games.get_mut(&report.key) {
            Some(game) => {
                game.replace(report);
                false
            }
            None => {
                self.games.insert(GameState::reported(report));
                true
            }
        }
    }

    /// Shows an open game and announces it. The one that was shown is put aside and kept.
    pub fn begin(&mut self, key: &GameKey) {
        let Some(game) = self.games.get(key) else { return };
        if game.is_watched() {
            self.out.notice(PlayNotice::Watching(game.names().clone()));
        } else if !game.is_local() {
            self.out.notice(PlayNotice::GameOn {
                color: game.color(),
                opponent: game.opponent_name().to_owned(),
                clock: game.status().clocks.map(|clocks| clocks.control),
            });
        }
        self.out.cue(Cue::GameStart);
        self.games.show(key);
    }

    /// Saves a game if it needs that, and drops it from memory. A game that is over is closed
    /// without this, once it is no longer shown.
    pub fn close(&mut self, key: &GameKey) {
        if let Some(game) = self.games.get(key)
            && game.is_unsaved()
            && !game.is_watched()
        {
            self.out.save(Snapshot::of(game, None, self.now));
        }
        self.games.remove(key);
    }
}

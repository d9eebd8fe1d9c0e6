//! These games are in memory, and one of them may be on the screen.

use super::game::{Arbiter, GameKey, GameState};
use crate::chess::Game;

#[derive(Debug, Default)]
pub struct OpenGames {
    games: Vec<GameState>,
    focus: Focus,
    /// The user is being asked whether to resume this game. Until then nothing happens to it.
    asked_about: Option<GameKey>,
    /// This is on the screen when no game is.
    board: Game,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Focus {
    #[default]
    Board,
    Game(GameKey),
    /// The game is still on the screen, but the user has turned to finding another.
    Leaving(GameKey),
}

impl OpenGames {
    pub fn iter(&self) -> impl Iterator<Item = &GameState> {
        self.games.iter()
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut GameState> {
        self.games.iter_mut()
    }

    pub fn get(&self, key: &GameKey) -> Option<&GameState> {
        self.games.iter().find(|game| game.key() == key)
    }

    pub fn get_mut(&mut self, key: &GameKey) -> Option<&mut GameState> {
        self.games.iter_mut().find(|game| game.key() == key)
    }

    /// Opens a game, in place of any with the same key.
    pub fn insert(&mut self, game: GameState) {
        log::debug!("games: {} is open", game.key());
        self.games.retain(|old| old.key() != game.key());
        self.games.push(game);
    }

    /// Drops a game without saving it. If it was shown, its board stays on the screen.
    pub fn remove(&mut self, key: &GameKey) {
        log::debug!("games: {key} is closed");
        if self.is_shown(key) {
            self.hide();
        }
        self.stop_asking_about(key);
        self.games.retain(|game| game.key() != key);
    }

    pub fn shown_key(&self) -> Option<&GameKey> {
        match &self.focus {
            Focus::Board => None,
            Focus::Game(key) | Focus::Leaving(key) => Some(key),
        }
    }

    pub fn shown(&self) -> Option<&GameState> {
        self.get(self.shown_key()?)
    }

    pub fn is_shown(&self, key: &GameKey) -> bool {
        self.shown_key() == Some(key)
    }

    /// Returns the shown game, if it is live and is played here.
    pub fn playing(&self) -> Option<&GameState> {
        self.shown().filter(|game| game.is_live() && !game.is_watched())
    }

    /// Says whether an opponent is waiting at the shown game, so that no other should begin.
    pub fn is_busy(&self) -> bool {
        self.playing()
            .is_some_and(|game| game.is_attended() && game.details().days_per_move.is_none())
    }

    /// Says whether a game of ours is in progress on a server, shown or not. Engines must then be
    /// off.
    pub fn has_server_game(&self) -> bool {
        self.games.iter().any(|game| {
            game.status().referee == Arbiter::Server && game.is_live() && !game.is_watched()
        })
    }

    pub fn show(&mut self, key: &GameKey) {
        if self.get(key).is_some() {
            self.stop_asking_about(key);
            self.set_focus(Focus::Game(key.clone()));
        }
    }

    /// Takes the game off the screen, and leaves its board there.
    pub fn hide(&mut self) {
        if let Some(game) = self.shown() {
            self.board = game.game().clone();
        }
        self.set_focus(Focus::Board);
    }

    pub fn board(&self) -> &Game {
        &self.board
    }

    pub fn set_board(&mut self, board: Game) {
        self.set_focus(Focus::Board);
        self.board = board;
    }

    /// The user has turned from the shown game to finding another.
    pub fn move_on(&mut self) {
        if let Focus::Game(key) = &self.focus {
            self.set_focus(Focus::Leaving(key.clone()));
        }
    }

    pub fn has_moved_on(&self) -> bool {
        matches!(self.focus, Focus::Leaving(_))
    }

    pub fn asked_about(&self) -> Option<&GameState> {
        self.get(self.asked_about.as_ref()?)
    }

    pub fn is_asked_about(&self, key: &GameKey) -> bool {
        self.asked_about.as_ref() == Some(key)
    }

    /// Has the user asked whether to resume this open game.
    pub fn ask_about(&mut self, key: &GameKey) {
        log::debug!("games: asking whether to resume {key}");
        if self.is_shown(key) {
            self.hide();
        }
        self.asked_about = Some(key.clone());
    }

    pub fn stop_asking_about(&mut self, key: &GameKey) {
        if self.is_asked_about(key) {
            self.asked_about = None;
        }
    }

    fn set_focus(&mut self, focus: Focus) {
        if self.focus != focus {
            log::debug!("games: {:?} -> {focus:?}", self.focus);
            self.focus = focus;
        }
    }
}

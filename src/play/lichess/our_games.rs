//! This module knows our games in progress on Lichess, and which of them we follow.
//!
//! A game with a clock is followed from its start. One by correspondence is only listed, until the
//! user opens it.

use std::time::Duration;

use super::{
    messages::{GameSummary, Side, plain},
    names::Name,
    notice::{LichessNotice, LichessRefusal},
    played::{PlayedGame, id_of, key_of},
    traffic::Traffic,
};
use crate::play::{
    event::Refusal,
    game::{Attendance, GameKey, GameState},
    lobby::{Entry, Listing, Pace, Player, Terms},
    open_games::OpenGames,
    remote::RemoteContext,
};

const MOST_LISTED: usize = 200;
const MOST_FOLLOWED: usize = 8;

#[derive(Debug, Default)]
pub struct OurGames {
    listed: Vec<GameSummary>,
    followed: Vec<PlayedGame>,
    /// The user has asked for this game, so it is shown as soon as it arrives.
    wanted: Option<Name>,
}

impl OurGames {
    pub fn are_in_progress(&self) -> bool {
        !self.listed.is_empty()
    }

    pub fn is_listed(&self, id: &Name) -> bool {
        self.summary(id).is_some()
    }

    pub fn get(&self, key: &GameKey) -> Option<&PlayedGame> {
        self.followed.iter().find(|game| game.key() == key)
    }

    pub fn get_mut(&mut self, key: &GameKey) -> Option<&mut PlayedGame> {
        self.followed.iter_mut().find(|game| game.key() == key)
    }

    pub fn with_id(&mut self, id: &Name) -> Option<&mut PlayedGame> {
        self.followed.iter_mut().find(|game| game.id() == id)
    }

    /// A fresh event stream lists every game again.
    pub fn clear_list(&mut self) {
        self.listed.clear();
    }

    /// Takes a game that has begun, or that was in progress when the event stream opened.
    pub fn started(&mut self, cx: &mut RemoteContext, traffic: &mut Traffic, summary: GameSummary) {
        let id = summary.game_id.clone();
        let opponent = opponent_of(&summary).name;
        if !summary.is_playable() {
            if summary.has_clock() {
                cx.out.explain(LichessNotice::CannotPlay {
                    opponent,
                    variant: summary.variant_name(),
                });
            }
        } else if summary.has_clock() || self.wanted.as_ref() == Some(&id) {
            self.follow(cx, traffic, &summary);
        } else if summary.is_my_turn && self.with_id(&id).is_none() {
            cx.out.explain(LichessNotice::GameWaits(opponent));
        }
        self.listed.retain(|listed| listed.game_id != id);
        if self.listed.len() < MOST_LISTED {
            self.listed.push(summary);
        }
    }

    pub fn finished(&mut self, cx: &mut RemoteContext, summary: &GameSummary) {
        self.listed.retain(|listed| listed.game_id != summary.game_id);
        if let (Some(before), Some(change)) = (summary.rating, summary.rating_diff) {
            let rating = before.saturating_add(change);
            cx.out.talk(LichessNotice::NewRating { rating, change }.to_string());
        }
    }

    pub fn open(
        &mut self,
        cx: &mut RemoteContext,
        traffic: &mut Traffic,
        id: &Name,
    ) -> Result<(), Refusal> {
        if !self.summary(id).is_some_and(GameSummary::is_playable) {
            return Err(LichessRefusal::CannotPlay.into());
        }
        self.want(cx, traffic, id.clone());
        Ok(())
    }

    /// Shows the game now, or when Lichess has told of it.
    pub fn want(&mut self, cx: &mut RemoteContext, traffic: &mut Traffic, id: Name) {
        if let Some(game) = self.with_id(&id).filter(|game| game.has_arrived()) {
            if !cx.games.is_shown(game.key()) {
                cx.begin(game.key());
            }
            return;
        }
        if let Some(summary) = self.summary(&id).cloned() {
            self.follow(cx, traffic, &summary);
        }
        self.wanted = Some(id);
    }

    /// Follows each game that has come from the archive, to learn what has become of it.
    pub fn adopt(&mut self, games: &OpenGames, traffic: &mut Traffic) {
        for game in games.iter() {
            if let Some(id) = id_of(game)
                && game.is_live()
                && !games.is_asked_about(game.key())
                && self.get(game.key()).is_none()
            {
                self.followed.push(PlayedGame::follow(id, game.color(), traffic));
            }
        }
    }

    pub fn handle_line(
        &mut self,
        cx: &mut RemoteContext,
        traffic: &mut Traffic,
        site: &str,
        id: &Name,
        line: &str,
    ) {
        let is_wanted = self.wanted.as_ref() == Some(id);
        let is_busy = is_busy(cx.games);
        let Some(game) = self.with_id(id) else { return };
        let had_arrived = game.has_arrived();
        game.handle_line(cx, traffic, site, line);
        if had_arrived || !game.has_arrived() {
            return;
        }
        let key = game.key().clone();
        if is_wanted || !is_busy || cx.games.is_shown(&key) {
            cx.begin(&key);
        } else if let Some(game) = cx.games.get(&key) {
            cx.out.warn(LichessNotice::GameWaits(game.opponent_name().to_owned()));
        }
        if is_wanted {
            self.wanted = None;
        }
    }

    pub fn interrupt(&mut self, cx: &mut RemoteContext, id: &Name) {
        if let Some(game) = self.with_id(id).and_then(|game| cx.games.get_mut(game.key())) {
            game.lose_opponent();
        }
    }

    /// Lichess refuses the game's stream, so it is not asked for again unless the user does so.
    pub fn disown(&mut self, cx: &mut RemoteContext, id: &Name) {
        for game in self.followed.extract_if(.., |game| game.id() == id) {
            if let Some(open) = cx.games.get_mut(game.key()) {
                open.set_attendance(Attendance::Disowned);
            }
        }
    }

    /// Stops following a game, which stays on the server and in the list.
    pub fn put_aside(&mut self, cx: &mut RemoteContext, traffic: &mut Traffic, key: &GameKey) {
        for game in self.followed.extract_if(.., |game| game.key() == key) {
            game.close(traffic);
            let listed = self.listed.iter_mut().find(|listed| listed.game_id == *game.id());
            if let (Some(listed), Some(open)) = (listed, cx.games.get(key)) {
                listed.is_my_turn = open.turn() == open.color();
            }
        }
        cx.close(key);
    }

    pub fn put_all_aside(&mut self, cx: &mut RemoteContext, traffic: &mut Traffic) {
        self.abandon(cx, traffic);
        let ours = cx.games.iter().filter(|game| id_of(game).is_some());
        for key in ours.map(|game| game.key().clone()).collect::<Vec<_>>() {
            cx.close(&key);
        }
    }

    /// The account is gone. Its games stay open, so that they go on after the next login.
    pub fn abandon(&mut self, cx: &mut RemoteContext, traffic: &mut Traffic) {
        for game in std::mem::take(self).followed {
            game.close(traffic);
            if let Some(open) = cx.games.get_mut(game.key()) {
                open.lose_opponent();
            }
        }
    }

    pub fn advance(&mut self, cx: &mut RemoteContext, traffic: &mut Traffic) {
        let mut idle = Vec::new();
        for game in &mut self.followed {
            game.advance(cx.now, traffic);
            let is_running = cx.games.get(game.key()).is_some_and(is_running);
            if game.has_arrived() && !is_running && !cx.games.is_shown(game.key()) {
                idle.push(game.key().clone());
            }
        }
        for key in idle {
            self.put_aside(cx, traffic, &key);
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.followed.iter().filter_map(PlayedGame::deadline).min()
    }

    pub fn entries(&self, games: &OpenGames) -> Vec<Entry> {
        let entry = |summary: &GameSummary| {
            let open = games.iter().find(|game| id_of(game).as_ref() == Some(&summary.game_id));
            let our_turn = open.map_or(summary.is_my_turn, |game| game.turn() == game.color());
            let terms = Terms {
                color: summary.color.and_then(Side::color),
                pace: open.map_or(Pace::Untimed, pace_of),
                rated: summary.rated,
                variant: summary.variant_name(),
            };
            let listing = Listing::OurGame { opponent: opponent_of(summary), our_turn };
            Entry { id: summary.game_id.to_string(), listing, terms }
        };
        self.listed.iter().map(entry).collect()
    }

    fn summary(&self, id: &Name) -> Option<&GameSummary> {
        self.listed.iter().find(|listed| listed.game_id == *id)
    }

    /// A game that the user is being asked about is adopted if they say yes.
    fn follow(&mut self, cx: &mut RemoteContext, traffic: &mut Traffic, summary: &GameSummary) {
        if let Some(color) = summary.color.and_then(Side::color)
            && self.with_id(&summary.game_id).is_none()
            && !cx.games.is_asked_about(&key_of(&summary.game_id, color))
            && self.followed.len() < MOST_FOLLOWED
        {
            let game = PlayedGame::follow(summary.game_id.clone(), color, traffic);
            cx.out.want(game.key());
            self.followed.push(game);
        }
    }
}

/// Says whether a clock is running at the shown game, so that no other should take its place.
pub fn is_busy(games: &OpenGames) -> bool {
    games.playing().is_some_and(|game| is_running(game) && !game.is_local())
}

/// A game whose stream is lost does not count, since staying would not help it.
pub fn is_timed_game_of_ours(game: &GameState) -> bool {
    id_of(game).is_some() && is_running(game) && game.is_attended()
}

fn is_running(game: &GameState) -> bool {
    game.is_live() && game.status().clocks.is_some()
}

pub fn pace_of(game: &GameState) -> Pace {
    let clock = game.status().clocks.map(|clocks| clocks.control);
    game.details().days_per_move.map_or(clock.into(), Pace::DaysPerMove)
}

fn opponent_of(summary: &GameSummary) -> Player {
    match &summary.opponent {
        Some(opponent) => {
            Player { rating: opponent.rating, ..Player::named(&plain(&opponent.username)) }
        }
        None => Player::named("?"),
    }
}

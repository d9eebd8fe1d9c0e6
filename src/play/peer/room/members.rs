//! This module knows who is in the room, what they are doing, and which games are going on.

use std::{collections::VecDeque, time::Duration};

use crate::{
    chess::{ByColor, Color},
    conference::{Activity, Bulletin, GameId, News, Speaker},
    play::{
        game::TimeControl,
        lobby::{Entry, Listing, Player, Presence, Terms},
    },
};

const MAX_MEMBERS: usize = 256;
const MAX_GAMES: usize = 64;
/// An earlier version does not say when its game ends, so it counts as playing for this long.
const OVERHEARD_FOR: Duration = Duration::from_secs(5 * 60);
/// These begin the IDs of the lobby's entries, and a player's name follows.
pub const SEEK: &str = "seek ";
pub const GAME: &str = "game ";

#[derive(Debug, Default)]
pub struct Members {
    /// Whoever spoke last comes first.
    people: VecDeque<Member>,
    games: VecDeque<RoomGame>,
}

#[derive(Debug)]
struct Member {
    name: String,
    doing: Doing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Doing {
    Told(Activity),
    /// They have said WAITING, and no more.
    Waiting,
    /// They sent a line of some game at that time.
    Overheard(Duration),
}

#[derive(Clone, Debug)]
pub struct RoomGame {
    pub id: GameId,
    pub players: ByColor<String>,
    pub clock: Option<TimeControl>,
}

impl Members {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.people.iter().map(|member| member.name.as_str())
    }

    pub fn contains(&self, name: &str) -> bool {
        self.names().any(|known| is_same(known, name))
    }

    pub fn note(&mut self, name: &str) {
        let doing = self.doing(name).unwrap_or(Doing::Told(Activity::Idle));
        self.set_doing(name, doing);
    }

    /// They have said what they are doing, so any game of theirs is over.
    pub fn set_activity(&mut self, name: &str, activity: Activity) {
        self.end_games_of(name);
        self.set_doing(name, Doing::Told(activity));
    }

    pub fn set_waiting(&mut self, name: &str) {
        self.end_games_of(name);
        if !matches!(self.doing(name), Some(Doing::Told(Activity::Seeking { .. }))) {
            self.set_doing(name, Doing::Waiting);
        }
    }

    pub fn overhear(&mut self, now: Duration, name: &str) {
        if self.game_of(name).is_none() {
            self.set_doing(name, Doing::Overheard(now));
        }
    }

    pub fn hear_bulletin(&mut self, speaker: &Speaker, bulletin: &Bulletin) {
        if let News::Playing { opponent, clock } = &bulletin.news {
            let name = |side| if side == bulletin.sender { speaker.name() } else { opponent };
            let players = ByColor::new_with(|side| name(side).to_owned());
            let clock = clock.map(TimeControl::from);
            self.add_game(RoomGame { id: bulletin.id, players, clock });
        }
    }

    fn add_game(&mut self, game: RoomGame) {
        for name in game.players.iter() {
            self.end_games_of(name);
            if self.contains(name) {
                self.set_doing(name, Doing::Told(Activity::Idle));
            }
        }
        self.games.truncate(MAX_GAMES - 1);
        self.games.push_front(game);
    }

    pub fn remove(&mut self, name: &str) {
        self.end_games_of(name);
        self.people.retain(|member| !is_same(&member.name, name));
    }

    pub fn rename(&mut self, from: &str, to: &str) {
        let people = self.people.iter_mut().map(|member| &mut member.name);
        for name in people.chain(self.games.iter_mut().flat_map(|game| game.players.iter_mut())) {
            if is_same(name, from) {
                to.clone_into(name);
            }
        }
    }

    pub fn game_of(&self, name: &str) -> Option<&RoomGame> {
        self.games.iter().find(|game| game.players.iter().any(|player| is_same(player, name)))
    }

    pub fn presence(&self, now: Duration, name: &str) -> Presence {
        match self.doing(name) {
            _ if self.game_of(name).is_some() => Presence::Playing,
            Some(Doing::Told(Activity::Busy)) => Presence::Playing,
            Some(Doing::Overheard(at)) if now < at + OVERHEARD_FOR => Presence::Playing,
            Some(Doing::Waiting | Doing::Told(Activity::Seeking { .. })) => Presence::Waiting,
            _ => Presence::Here,
        }
    }

    /// Returns the colour and clock that they seek, if they have said.
    pub fn seek_of(&self, name: &str) -> Option<(Option<Color>, Option<TimeControl>)> {
        match self.doing(name)? {
            Doing::Told(Activity::Seeking { color, clock }) => {
                Some((color, clock.map(TimeControl::from)))
            }
            _ => None,
        }
    }

    /// Returns everyone but us, by name.
    pub fn players(&self, now: Duration, our_id: &str) -> Vec<Player> {
        let others = self.names().filter(|name| !is_same(name, our_id));
        let mut players: Vec<Player> = others.map(|name| self.player(now, name)).collect();
        players.sort_by_key(|player| player.name.to_lowercase());
        players
    }

    /// Returns the seeks of these players, and the games that we are not in.
    pub fn entries(&self, now: Duration, players: &[Player], our_id: &str) -> Vec<Entry> {
        let mut entries = Vec::new();
        for player in players.iter().filter(|player| player.presence == Presence::Waiting) {
            let (color, clock) = self.seek_of(&player.name).unwrap_or_default();
            let terms = Terms { color, pace: clock.into(), ..Terms::default() };
            let id = format!("{SEEK}{}", player.name);
            entries.push(Entry { id, listing: Listing::Seek(player.clone()), terms });
        }
        for game in &self.games {
            if !game.players.iter().any(|name| is_same(name, our_id)) {
                entries.push(Entry {
                    id: format!("{GAME}{}", game.players.white),
                    listing: Listing::Game(
                        game.players.as_ref().map(|name| self.player(now, name)),
                    ),
                    terms: Terms { pace: game.clock.into(), ..Terms::default() },
                });
            }
        }
        entries
    }

    fn player(&self, now: Duration, name: &str) -> Player {
        Player { presence: self.presence(now, name), ..Player::named(name) }
    }

    fn doing(&self, name: &str) -> Option<Doing> {
        self.people.iter().find(|member| is_same(&member.name, name)).map(|member| member.doing)
    }

    fn set_doing(&mut self, name: &str, doing: Doing) {
        self.people.retain(|member| !is_same(&member.name, name));
        self.people.truncate(MAX_MEMBERS - 1);
        self.people.push_front(Member { name: name.to_owned(), doing });
    }

    fn end_games_of(&mut self, name: &str) {
        self.games.retain(|game| !game.players.iter().any(|player| is_same(player, name)));
    }
}

fn is_same(one: &str, other: &str) -> bool {
    Speaker::same_name(one, other)
}

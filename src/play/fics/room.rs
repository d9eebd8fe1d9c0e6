//! The room knows who is on the server, and what they offer.

use std::{collections::BTreeMap, mem};

use super::{
    handle::Handle,
    history::{History, PastGame},
    listing::{Pairing, Seek},
};
use crate::{
    chess::ByColor,
    play::lobby::{Entry, Listing, Player, Presence, Terms},
};

/// No list is kept longer than this, whatever the server sends.
const LONGEST_LIST: usize = 2000;
const LONGEST_HISTORY: usize = 100;

/// This names a row of the lobby. It is written into [`Entry::id`] and read from there again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ListingRow {
    Seek(u32),
    Game(u32),
    Challenge(Handle),
    OurChallenge(Handle),
    Adjourned(Handle),
}

impl ListingRow {
    pub fn id(&self) -> String {
        match self {
            Self::Seek(number) => format!("seek {number}"),
            Self::Game(number) => format!("game {number}"),
            Self::Challenge(from) => format!("from {from}"),
            Self::OurChallenge(to) => format!("to {to}"),
            Self::Adjourned(opponent) => format!("adjourned {opponent}"),
        }
    }

    pub fn parse(id: &str) -> Option<Self> {
        match id.split_once(' ')? {
            ("seek", number) => number.parse().ok().map(Self::Seek),
            ("game", number) => number.parse().ok().map(Self::Game),
            ("from", name) => Handle::new(name).map(Self::Challenge),
            ("to", name) => Handle::new(name).map(Self::OurChallenge),
            ("adjourned", name) => Handle::new(name).map(Self::Adjourned),
            _ => None,
        }
    }
}

/// These are the answers to one round of `history`, `stored`, `sought`, `games` and `who`.
#[derive(Debug, Default)]
struct Lists {
    histories: Vec<History>,
    stored: Vec<Handle>,
    seeks: BTreeMap<u32, Seek>,
    games: BTreeMap<u32, Pairing>,
    players: Vec<Player>,
}

#[derive(Debug, Default)]
pub struct FicsRoom {
    lists: Lists,
    /// These replace `lists` when they are whole.
    arriving: Lists,
    /// The server says when each of these is removed.
    posted: BTreeMap<u32, Seek>,
    /// The server has said in passing that we have adjourned games with these players.
    adjourned: Vec<Handle>,
    has_no_stored_list: bool,
}

impl FicsRoom {
    pub fn begin_history(&mut self, player: Handle) {
        if self.arriving.histories.len() < LONGEST_LIST {
            self.arriving.histories.push(History { player, games: Vec::new() });
        }
    }

    pub fn add_past_game(&mut self, game: PastGame) {
        if let Some(history) = self.arriving.histories.last_mut()
            && history.games.len() < LONGEST_HISTORY
        {
            history.games.push(game);
        }
    }

    pub fn add_stored(&mut self, opponent: Handle) {
        if self.arriving.stored.len() < LONGEST_LIST {
            self.arriving.stored.push(opponent);
        }
    }

    pub fn add_adjourned(&mut self, opponents: Vec<Handle>) {
        self.adjourned.retain(|known| !opponents.contains(known));
        self.adjourned.extend(opponents);
        self.adjourned.truncate(LONGEST_LIST);
    }

    /// What the server has said in passing stands for the list.
    pub fn note_no_stored_list(&mut self) {
        self.has_no_stored_list = true;
        self.arriving.stored.clone_from(&self.adjourned);
    }

    /// Says whether the server would not have told us of an adjourned game with this player. One
    /// that has no list tells only of those who are logged in.
    pub fn may_hide_game_with(&self, name: &str) -> bool {
        self.has_no_stored_list && !self.lists.players.iter().any(|player| player.name == name)
    }

    pub fn add_posted_seek(&mut self, seek: Seek) {
        insert(&mut self.posted, seek.number, seek);
    }

    /// Lasker announces a new seek with such a row too.
    pub fn add_listed_seek(&mut self, seek: Seek) {
        insert(&mut self.lists.seeks, seek.number, seek.clone());
        insert(&mut self.arriving.seeks, seek.number, seek);
    }

    pub fn add_game(&mut self, number: u32, game: Pairing) {
        insert(&mut self.arriving.games, number, game);
    }

    pub fn add_players(&mut self, players: Vec<Player>) {
        if self.arriving.players.len() < LONGEST_LIST {
            self.arriving.players.extend(players);
        }
    }

    pub fn begin_lists(&mut self) {
        self.arriving = Lists::default();
    }

    pub fn end_lists(&mut self) {
        self.lists = mem::take(&mut self.arriving);
    }

    /// Returns how many rows the lists have.
    pub fn rows(&self) -> usize {
        self.lists.seeks.len() + self.lists.games.len() + self.lists.players.len()
    }

    pub fn remove_seeks(&mut self, is_gone: impl Fn(&Seek) -> bool) {
        for seeks in [&mut self.posted, &mut self.lists.seeks, &mut self.arriving.seeks] {
            seeks.retain(|_, seek| !is_gone(seek));
        }
    }

    /// FatICS does not list who is playing, so the players of the game that we follow are marked.
    pub fn note_playing(&mut self, name: &str, rating: Option<u16>) {
        self.remove_seeks(|seek| seek.player.name == name);
        self.lists.players.retain(|player| player.name != name);
        self.lists.players.push(Player { name: name.into(), rating, presence: Presence::Playing });
    }

    /// We are playing this opponent, so no game with them is adjourned any longer.
    pub fn remove_adjourned(&mut self, opponent: &Handle) {
        self.adjourned.retain(|known| known != opponent);
        self.lists.stored.retain(|known| known != opponent);
    }

    pub fn remove_game(&mut self, number: u32) {
        self.lists.games.remove(&number);
    }

    pub fn seek(&self, number: u32) -> Option<&Seek> {
        self.posted.get(&number).or(self.lists.seeks.get(&number))
    }

    pub fn seek_of(&self, handle: &Handle) -> Option<&Seek> {
        self.seeks().find(|seek| handle.is(&seek.player.name))
    }

    pub fn game(&self, number: u32) -> Option<&Pairing> {
        self.lists.games.get(&number)
    }

    pub fn history_of(&self, name: &str) -> Option<&History> {
        self.lists.histories.iter().find(|history| history.player.is(name))
    }

    pub fn has_stored(&self, opponent: &Handle) -> bool {
        self.lists.stored.contains(opponent)
    }

    /// Says whether this player is logged in and not playing.
    pub fn is_free(&self, handle: &Handle) -> bool {
        let is_free =
            |player: &Player| handle.is(&player.name) && player.presence == Presence::Here;
        self.lists.players.iter().any(is_free)
    }

    /// Returns all but us, in the order of their names.
    pub fn players(&self, us: &Handle) -> Vec<Player> {
        let mut players = BTreeMap::new();
        for player in &self.lists.players {
            players.insert(player.name.to_ascii_lowercase(), player.clone());
        }
        for seek in self.seeks() {
            let waiting = Player { presence: Presence::Waiting, ..seek.player.clone() };
            players.insert(waiting.name.to_ascii_lowercase(), waiting);
        }
        players.remove(&us.as_str().to_ascii_lowercase());
        players.into_values().collect()
    }

    pub fn entries(&self, us: &Handle) -> Vec<Entry> {
        let mut entries = Vec::new();
        for opponent in &self.lists.stored {
            let id = ListingRow::Adjourned(opponent.clone()).id();
            let opponent = Player::named(opponent.as_str());
            let listing = Listing::OurGame { opponent, our_turn: false };
            entries.push(Entry { id, listing, terms: Terms::default() });
        }
        for Seek { number, player, terms } in self.seeks() {
            let listing =
                if us.is(&player.name) { Listing::OurSeek } else { Listing::Seek(player.clone()) };
            entries.push(Entry {
                id: ListingRow::Seek(*number).id(),
                listing,
                terms: terms.clone(),
            });
        }
        let mut games: Vec<_> = self.lists.games.iter().collect();
        games.sort_by_key(|(_, game)| std::cmp::Reverse(strength(game)));
        for (number, Pairing { players, terms }) in games {
            if !players.iter().any(|player| us.is(&player.name)) {
                let [white, black] = players.clone();
                let listing = Listing::Game(ByColor { white, black });
                entries.push(Entry {
                    id: ListingRow::Game(*number).id(),
                    listing,
                    terms: terms.clone(),
                });
            }
        }
        entries
    }

    fn seeks(&self) -> impl Iterator<Item = &Seek> {
        let listed = self.lists.seeks.values();
        self.posted.values().chain(listed.filter(|seek| !self.posted.contains_key(&seek.number)))
    }
}

fn strength(game: &Pairing) -> u32 {
    game.players.iter().map(|player| u32::from(player.rating.unwrap_or(0))).sum()
}

fn insert<T>(list: &mut BTreeMap<u32, T>, number: u32, item: T) {
    if list.len() < LONGEST_LIST {
        list.insert(number, item);
    }
}

//! Twelve people in one IRC channel, on virtual time, under the flood rules of ircu and solanum.

mod person;
mod program;
mod server;

use std::{collections::HashSet, ops::Range, time::Duration};

use cchess::internals::{
    chess::{Game, Move},
    play::{PeerNotice, Phase, PlayNotice, QuestionKind, Request, Snapshot},
};
use fastrand::Rng;
use person::{Deed, Person};
use server::{Rules, Server};

const PEOPLE: usize = 12;
/// This is also the time that a line takes to the server, and again from it.
const TICK: Duration = Duration::from_millis(100);
const EVENING: Duration = Duration::from_secs(12 * 60);
/// A move that takes this long to arrive counts as a stall.
pub const STALL: Duration = Duration::from_secs(4);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RoomFault {
    /// Someone was asked about a game, or began one, that was never offered to them.
    Phantom,
    /// The players' boards or results differ, or a watcher sees a game that was never played.
    Diverged,
    Disconnected,
    /// Someone who has been here for five seconds does not see a game that is going on.
    Unseen,
}

#[derive(Debug, Default)]
pub struct RoomTally {
    pub rooms: u64,
    pub games: u64,
    pub games_with_old: u64,
    /// Old copies began this many games that were offered to someone else.
    pub old_phantoms: u64,
    pub watched: u64,
    pub renames: u64,
    pub departures: u64,
    pub plies: u64,
    pub dropped_lines: u64,
    pub slowest_move: Duration,
    pub faults: Vec<(RoomFault, u64)>,
}

/// In each room three of the twelve have an old copy, and everyone does as they please.
pub fn simulate_evenings(seeds: Range<u64>) -> RoomTally {
    simulate(seeds, 3, Room::evening)
}

/// In each room six play, while the others arrive, watch and talk.
pub fn simulate_three_games(seeds: Range<u64>) -> RoomTally {
    simulate(seeds, 0, Room::three_games)
}

fn simulate(
    seeds: Range<u64>,
    old: usize,
    run: fn(&mut Room) -> Result<(), RoomFault>,
) -> RoomTally {
    let mut tally = RoomTally::default();
    for seed in seeds {
        let mut rng = Rng::with_seed(seed);
        let rules = if seed % 2 == 0 { Rules::Ircu } else { Rules::Solanum };
        let people = ('a'..).take(PEOPLE).enumerate().map(|(index, initial)| {
            Person::new(initial, index < old, Duration::from_secs(rng.u64(..120)))
        });
        let people = people.collect();
        let (server, played, moved_at) = (Server::new(rules, PEOPLE), HashSet::new(), Vec::new());
        let mut room = Room { now: Duration::ZERO, rng, people, server, played, moved_at, tally };
        let fault = run(&mut room).err();
        if let Some(fault) = fault {
            eprintln!("seed {seed}, {fault:?}:\n{}", Vec::from(room.server.trace).join("\n"));
        }
        tally = room.tally;
        tally.rooms += 1;
        tally.dropped_lines += room.server.dropped;
        tally.faults.extend(fault.map(|fault| (fault, seed)));
    }
    tally
}

struct Room {
    now: Duration,
    rng: Rng,
    people: Vec<Person>,
    server: Server,
    /// Every history that a player has had, under its game's ID.
    played: HashSet<(String, Vec<Move>)>,
    /// The moves that are on their way, and when each was made.
    moved_at: Vec<((String, Vec<Move>), Duration)>,
    tally: RoomTally,
}

impl Room {
    fn evening(&mut self) -> Result<(), RoomFault> {
        while self.now < EVENING {
            for index in 0..PEOPLE {
                if self.people[index].looks_at <= self.now {
                    self.look(index)?;
                }
            }
            self.tick()?;
        }
        self.compare_disks()
    }

    fn three_games(&mut self) -> Result<(), RoomFault> {
        for (second, index) in (0..).step_by(3).zip(0..6) {
            self.wait_until(second)?;
            self.people[index].arrive(self.now, &mut self.rng);
        }
        for (second, index) in [(30, 0), (36, 2), (42, 4)] {
            self.wait_until(second)?;
            let nick = self.people[index + 1].nick();
            self.people[index].challenge(self.now, &nick, &mut self.rng);
            self.wait_until(second + 2)?;
            self.people[index + 1].games().expect("they are here").answer(self.now, true);
        }
        for (second, index) in (60..).step_by(35).zip(6..PEOPLE) {
            self.wait_until(second)?;
            self.people[index].arrive(self.now, &mut self.rng);
            self.wait_until(second + 5)?;
            let (playing, name) = (self.playing(), self.people[index % 6].nick());
            let games = self.people[index].games().expect("they are here");
            if games.lobby().entries.len() < playing / 2 {
                return Err(RoomFault::Unseen);
            }
            games.request(self.now, Request::Watch { name }).expect("they are free");
            self.wait_until(second + 20)?;
            let talker = self.rng.usize(..=index);
            self.people[talker].games().expect("they are here").say(self.now, "what a move");
        }
        self.wait_until(360)?;
        self.compare_disks()
    }

    fn wait_until(&mut self, second: u64) -> Result<(), RoomFault> {
        while self.now < Duration::from_secs(second) {
            self.tick()?;
        }
        Ok(())
    }

    fn playing(&self) -> usize {
        let programs = self.people.iter().filter_map(|person| person.program.as_ref());
        programs.filter(|program| program.games.phase().in_game()).count()
    }

    fn look(&mut self, index: usize) -> Result<(), RoomFault> {
        let has_room = self.playing() < 6;
        let person = &mut self.people[index];
        person.looks_at = self.now + Duration::from_millis(self.rng.u64(2000..12_000));
        if person.program.is_none() {
            if !self.server.is_connected(index) {
                person.arrive(self.now, &mut self.rng);
            }
            return Ok(());
        }
        match person.look(self.now, has_room, &mut self.rng) {
            Deed::Nothing => {}
            Deed::Renamed => self.tally.renames += 1,
            Deed::Leaves => {
                self.tally.departures += 1;
                person.looks_at += Duration::from_secs(self.rng.u64(..90));
                let wire =
                    person.program.take().expect("they are here").close(self.now, &mut person.disk);
                self.server.receive(index, &wire).or(Err(RoomFault::Disconnected))?;
            }
        }
        Ok(())
    }

    fn tick(&mut self) -> Result<(), RoomFault> {
        self.now += TICK;
        for index in 0..PEOPLE {
            let (person, lines) = (&mut self.people[index], self.server.take_outgoing(index));
            person.play(self.now, &mut self.rng);
            let Some(program) = &mut person.program else { continue };
            let has_heard = !lines.is_empty();
            let wire = program.advance(self.now, lines, &mut person.disk);
            self.server.receive(index, &wire).or(Err(RoomFault::Disconnected))?;
            for snapshot in std::mem::take(&mut program.saves) {
                self.see_save(&snapshot);
            }
            if has_heard {
                self.judge(index)?;
            }
        }
        self.server.advance(self.now);
        Ok(())
    }

    fn see_save(&mut self, snapshot: &Snapshot) {
        let history = history(&snapshot.id(), &snapshot.game);
        let is_ours = snapshot.game.position().turn() != snapshot.color();
        if self.played.insert(history.clone()) {
            if !history.1.is_empty() {
                self.moved_at.push((history, self.now));
            }
        } else if !is_ours
            && let Some(at) = self.moved_at.iter().position(|(made, _)| *made == history)
        {
            self.tally.plies += 1;
            self.tally.slowest_move =
                self.tally.slowest_move.max(self.now - self.moved_at.swap_remove(at).1);
        }
    }

    fn judge(&mut self, index: usize) -> Result<(), RoomFault> {
        let notices =
            std::mem::take(&mut self.people[index].program.as_mut().expect("it runs").notices);
        let person = &self.people[index];
        let games = &person.program.as_ref().expect("it runs").games;
        let other = |nick: &str| {
            self.people.iter().find(|other| nick.starts_with(other.initial)).expect("a member")
        };
        let is_offered = |nick: &str| other(nick).challenged.contains(&person.initial);
        if let Some(question) = games.question()
            && question.kind == QuestionKind::Game
            && !person.is_old
            && !is_offered(&question.to_string())
        {
            return Err(RoomFault::Phantom);
        }
        for notice in notices {
            match notice {
                PlayNotice::GameOn { opponent, .. } if is_offered(&opponent) => {
                    self.tally.games += 1;
                    self.tally.games_with_old +=
                        u64::from(person.is_old || other(&opponent).is_old);
                }
                PlayNotice::GameOn { opponent, .. }
                    if person.challenged.contains(&other(&opponent).initial) => {}
                PlayNotice::GameOn { .. } if person.is_old => self.tally.old_phantoms += 1,
                PlayNotice::GameOn { .. } => return Err(RoomFault::Phantom),
                PlayNotice::Peer(PeerNotice::BoardsDiffer) if !person.is_old => {
                    return Err(RoomFault::Diverged);
                }
                PlayNotice::Watching(_) => self.tally.watched += 1,
                _ => {}
            }
        }
        match games.shown() {
            Some(game)
                if games.phase() == Phase::Watching
                    && !self.played.contains(&history(game.key().as_str(), game.game())) =>
            {
                Err(RoomFault::Diverged)
            }
            _ => Ok(()),
        }
    }

    /// A game that both of its players hold to be finished must be the same on both disks.
    fn compare_disks(&self) -> Result<(), RoomFault> {
        let all = self
            .people
            .iter()
            .flat_map(|person| person.disk.values().map(|game| (person.initial, game)));
        let finished: Vec<_> =
            all.filter(|(_, game)| game.is_checked() && !game.is_unfinished()).collect();
        for (one, ours) in &finished {
            for (other, theirs) in &finished {
                let are_opponents = ours.opponent_name().starts_with(*other)
                    && theirs.opponent_name().starts_with(*one);
                if are_opponents
                    && ours.id()[..8] == theirs.id()[..8]
                    && (ours.game != theirs.game || ours.outcome() != theirs.outcome())
                {
                    return Err(RoomFault::Diverged);
                }
            }
        }
        Ok(())
    }
}

fn history(key: &str, game: &Game) -> (String, Vec<Move>) {
    (key[..8].to_owned(), game.moves().collect())
}

//! Twelve people in one IRC channel, on virtual time, under the flood rules of ircu and solanum.

mod person;
pub mod program;
mod server;
mod tally;
mod this_build;

use std::{collections::HashSet, ops::Range, time::Duration};

use cchess::internals::play::{Phase, QuestionKind, Request};
use fastrand::Rng;
use person::{Deed, Person};
use program::{History, News, Program, Save};
use server::{Rules, Server};
use tally::{RoomFault, RoomTally};
pub use this_build::stand_in;

const PEOPLE: usize = 12;
const OLD_COPIES: usize = 3;
/// This is also the time that a line takes to the server, and again from it.
const TICK: Duration = Duration::from_millis(100);
const EVENING: Duration = Duration::from_secs(12 * 60);
/// A move that takes this long to arrive counts as a stall.
pub const STALL: Duration = Duration::from_secs(4);

/// This installs a copy of an earlier version.
type OldCopy = fn() -> Box<dyn Program>;

/// In each room three of the twelve have an old copy, and everyone does as they please.
pub fn simulate_evenings(seeds: Range<u64>, old_copy: OldCopy) -> RoomTally {
    simulate(seeds, Some(old_copy), Room::evening)
}

/// In each room six play, while the others arrive, watch and talk.
pub fn simulate_three_games(seeds: Range<u64>) -> RoomTally {
    simulate(seeds, None, Room::three_games)
}

/// In each room two play a move a second, and each pastes eight long lines.
pub fn simulate_haste(seeds: Range<u64>) -> RoomTally {
    simulate(seeds, None, Room::haste)
}

fn simulate(
    seeds: Range<u64>,
    old_copy: Option<OldCopy>,
    run: fn(&mut Room) -> Result<(), RoomFault>,
) -> RoomTally {
    let mut tally = RoomTally::default();
    for seed in seeds {
        let mut rng = Rng::with_seed(seed);
        let rules = if seed % 2 == 0 { Rules::Ircu } else { Rules::Solanum };
        let mut people = Vec::new();
        for (index, initial) in ('a'..).take(PEOPLE).enumerate() {
            let arrives_at = Duration::from_secs(rng.u64(..120));
            people.push(match old_copy {
                Some(install) if index < OLD_COPIES => {
                    Person::new(initial, true, install(), arrives_at)
                }
                _ => Person::new(initial, false, this_build::current(), arrives_at),
            });
        }
        let (server, played, moved_at) = (Server::new(rules, PEOPLE), HashSet::new(), Vec::new());
        let mut room = Room { now: Duration::ZERO, rng, people, server, played, moved_at, tally };
        let fault = run(&mut room).err();
        if let Some(fault) = fault {
            eprintln!("seed {seed}, {fault:?}:\n{}", room.server.trace.join("\n"));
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
    played: HashSet<History>,
    /// The moves that are on their way, and when each was made.
    moved_at: Vec<(History, Duration)>,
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
            self.people[index + 1].program.answer(self.now, true);
        }
        for (second, index) in (60..).step_by(35).zip(6..PEOPLE) {
            self.wait_until(second)?;
            self.people[index].arrive(self.now, &mut self.rng);
            self.wait_until(second + 5)?;
            let (playing, name) = (self.playing(), self.people[index % 6].nick());
            let program = &mut self.people[index].program;
            if program.listed_games() < playing / 2 {
                return Err(RoomFault::Unseen);
            }
            assert!(program.request(self.now, Request::Watch { name }), "they are free");
            self.wait_until(second + 20)?;
            let talker = self.rng.usize(..=index);
            self.people[talker].program.say(self.now, "what a move");
        }
        self.wait_until(360)?;
        self.compare_disks()
    }

    fn haste(&mut self) -> Result<(), RoomFault> {
        for person in &mut self.people[..2] {
            person.thinking = Duration::from_secs(1);
            person.arrive(self.now, &mut self.rng);
        }
        self.wait_until(5)?;
        let nick = self.people[1].nick();
        self.people[0].challenge(self.now, &nick, &mut self.rng);
        self.wait_until(8)?;
        self.people[1].program.answer(self.now, true);
        self.wait_until(20)?;
        for _ in 0..8 {
            for person in &mut self.people[..2] {
                person.program.say(self.now, &"a long line ".repeat(30));
            }
        }
        self.wait_until(300)?;
        self.compare_disks()
    }

    fn wait_until(&mut self, second: u64) -> Result<(), RoomFault> {
        while self.now < Duration::from_secs(second) {
            self.tick()?;
        }
        Ok(())
    }

    fn playing(&self) -> usize {
        let phases = self.people.iter().filter_map(|person| person.program.phase());
        phases.filter(|phase| Phase::in_game(*phase)).count()
    }

    fn look(&mut self, index: usize) -> Result<(), RoomFault> {
        let has_room = self.playing() < 6;
        let person = &mut self.people[index];
        person.looks_at = self.now + Duration::from_millis(self.rng.u64(2000..12_000));
        if !person.is_here {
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
                person.is_here = false;
                let wire = person.program.close(self.now);
                self.send(index, &wire)?;
                self.judge_news(index)?;
            }
        }
        Ok(())
    }

    fn tick(&mut self) -> Result<(), RoomFault> {
        self.now += TICK;
        for index in 0..PEOPLE {
            let (person, lines) = (&mut self.people[index], self.server.take_outgoing(index));
            if !person.is_here {
                continue;
            }
            person.play(self.now, &mut self.rng);
            let has_heard = !lines.is_empty();
            let wire = person.program.advance(self.now, lines);
            self.send(index, &wire)?;
            self.judge_news(index)?;
            if has_heard {
                self.judge_screen(index)?;
            }
        }
        self.server.advance(self.now);
        Ok(())
    }

    /// The release sends faster than ircu allows, which this build cannot mend.
    fn send(&mut self, index: usize, wire: &[u8]) -> Result<(), RoomFault> {
        if wire.is_empty() || self.server.receive(index, wire).is_ok() {
            return Ok(());
        } else if !self.people[index].is_old {
            return Err(self.blame(index, RoomFault::Disconnected));
        }
        self.tally.old_disconnections += 1;
        self.server.throw_off(self.now, index);
        self.people[index].is_here = false;
        self.people[index].program.close(self.now);
        Ok(())
    }

    fn see_save(&mut self, index: usize, save: Save) {
        let history = &save.history;
        if self.played.insert(history.clone()) {
            if !history.1.is_empty() {
                self.moved_at.push((history.clone(), self.now));
            }
        } else if save.is_our_turn
            && let Some(at) = self.moved_at.iter().position(|(made, _)| made == history)
        {
            self.tally.plies += 1;
            self.tally.slowest_move =
                self.tally.slowest_move.max(self.now - self.moved_at.swap_remove(at).1);
        }
        self.people[index].saves.insert(history.0.clone(), save);
    }

    fn named(&self, nick: &str) -> &Person {
        self.people.iter().find(|person| nick.starts_with(person.initial)).expect("a member")
    }

    fn judge_news(&mut self, index: usize) -> Result<(), RoomFault> {
        for news in self.people[index].program.take_news() {
            let person = &self.people[index];
            match news {
                News::Saved(save) => self.see_save(index, save),
                News::GameOn(nick) => {
                    let other = self.named(&nick);
                    if other.is_offering(self.now, person.initial) {
                        self.tally.games_with_old += u64::from(person.is_old || other.is_old);
                        self.tally.games += 1;
                    } else if !person.is_offering(self.now, other.initial) {
                        if !person.is_old {
                            return Err(self.blame(index, RoomFault::Phantom));
                        }
                        self.tally.old_phantoms += 1;
                    }
                }
                News::BoardsDiffer if !person.is_old => {
                    return Err(self.blame(index, RoomFault::Diverged));
                }
                News::BoardsDiffer => {}
                News::Watching => self.tally.watched += 1,
            }
        }
        Ok(())
    }

    fn judge_screen(&mut self, index: usize) -> Result<(), RoomFault> {
        let person = &self.people[index];
        if let Some((QuestionKind::Game, words)) = person.program.question()
            && !person.is_old
            && !self.named(&words).is_offering(self.now, person.initial)
        {
            return Err(self.blame(index, RoomFault::Phantom));
        }
        if person.program.watched().is_some_and(|history| !self.played.contains(&history)) {
            return Err(self.blame(index, RoomFault::Diverged));
        }
        Ok(())
    }

    /// A game that both of its players hold to be finished must be the same on both disks.
    fn compare_disks(&mut self) -> Result<(), RoomFault> {
        let differs = |person: &Person, (id, ours): (&String, &Save)| {
            let other = self.named(&ours.opponent);
            other.saves.get(id).is_some_and(|theirs| {
                theirs.opponent.starts_with(person.initial)
                    && [ours, theirs].iter().all(|save| save.is_checked && save.result.is_some())
                    && (&ours.history, &ours.result) != (&theirs.history, &theirs.result)
            })
        };
        for person in &self.people {
            if let Some((id, _)) = person.saves.iter().find(|save| differs(person, *save)) {
                self.server.trace.push(format!("The saves of {id} differ."));
                return Err(RoomFault::Diverged);
            }
        }
        Ok(())
    }

    /// Ends the trace with whose fault it is.
    fn blame(&mut self, index: usize, fault: RoomFault) -> RoomFault {
        let person = &self.people[index];
        let (nick, question) = (person.nick(), person.program.question());
        self.server
            .trace
            .push(format!("{:.1?} {nick} has the fault, with {question:?}.", self.now));
        fault
    }
}

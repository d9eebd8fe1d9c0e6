//! One game between two programs, with the line cut and either of them killed at random.

use std::{collections::VecDeque, ops::Range, time::Duration};

use cchess::internals::{
    app::{
        Config, LineWords, Meeting, Opening,
        core::{
            Core, KriegspielOptions,
            kriegspiel::{
                KriegspielCommand, Scene,
                listing::{self, FileState, ListedGame},
            },
        },
    },
    chess::Color,
    conference::{LineKind, Peer},
    kriegspiel::{Act, RefereedGame, Rules},
    link::Address,
};
use fastrand::Rng;

use super::{
    judge::{self, Fault, Wiretap},
    program::Program,
    wire::{Cuts, IDS, Noise, Wire},
};

const HOST: usize = 0;
const STALL: Duration = Duration::from_secs(2 * 60 * 60);
/// The UARTs are served this often, and not for each character.
const STEP: Duration = Duration::from_millis(200);
const TRACE_LENGTH: usize = 60;
/// One line in this many is the last that its program lives to send or to hear.
const CRASH_ODDS: u32 = 500;

#[derive(Debug, Default)]
pub struct Tally {
    pub games: u64,
    pub plies: u64,
    pub failed_tries: u64,
    pub lines: u64,
    pub damaged_lines: u64,
    pub cuts: u64,
    pub restarts: u64,
    /// Each comes with the seed that shows it.
    pub faults: Vec<(Fault, u64)>,
}

pub fn simulate(seeds: Range<u64>) -> Tally {
    let mut tally = Tally { games: seeds.end - seeds.start, ..Tally::default() };
    for seed in seeds {
        World::new(seed, &mut tally).play(seed);
    }
    tally
}

struct End {
    /// Its disk outlives the program.
    config: Config,
    program: Option<Program>,
    patience: usize,
    looks_at: Duration,
    taken: Vec<Act>,
}

impl End {
    fn files(&self) -> Vec<ListedGame> {
        listing::list(&self.config.home, &self.config.home.folder).unwrap_or_default()
    }

    /// Opens the finished game from the disk, in a program of its own.
    fn finished(&self) -> Option<(RefereedGame, Color)> {
        let is_over = |game: &ListedGame| matches!(game.state, FileState::Game { turn: None, .. });
        let path = self.files().into_iter().find(is_over)?.path;
        let home = Config::isolated([0; 32]).home;
        home.write(&path, &self.config.home.read(&path).ok()?).ok()?;
        let mut core = Core::new(Config { home, ..Config::isolated([0; 32]) });
        core.handle(KriegspielCommand::Open(path)).ok()?;
        let Scene::Over(finished) = core.view().kriegspiel().scene() else { return None };
        Some((finished.game.clone(), finished.table.side))
    }
}

struct World<'a> {
    now: Duration,
    rng: Rng,
    kind: LineKind,
    ends: [End; 2],
    wire: Wire,
    cuts: Cuts,
    wiretap: Wiretap,
    progress_at: Duration,
    trace: VecDeque<String>,
    tally: &'a mut Tally,
}

impl<'a> World<'a> {
    fn new(seed: u64, tally: &'a mut Tally) -> Self {
        let mut rng = Rng::with_seed(seed);
        let kind = if rng.bool() { LineKind::Direct } else { LineKind::Conference };
        let address = Some(Address::Serial { path: "cable".into(), piggyback: false });
        let line =
            LineWords { address, speed: rng.choice([300, 1200, 9600]), ..LineWords::default() };
        let ends = IDS.map(|id| End {
            config: Config {
                id: Some(id.to_owned()),
                line: Some(line.clone()),
                line_kind: Some(kind),
                opening: Opening::Kriegspiel(None),
                color: Color::from_white(rng.bool()),
                clock: ["", "", "3+0", "5+3"][rng.usize(..4)].parse().ok(),
                kriegspiel: KriegspielOptions {
                    rules: Rules::ALL[rng.usize(..2)],
                    ..KriegspielOptions::default()
                },
                ..Config::isolated([0; 32])
            },
            program: None,
            patience: rng.usize(10..160),
            looks_at: Duration::from_millis(rng.u64(..5000)),
            taken: Vec::new(),
        });
        Self {
            now: Duration::ZERO,
            kind,
            ends,
            // The UARTs take the characters' time.
            wire: Wire::new(Noise::random(&mut rng), 1_000_000),
            cuts: Cuts::new(&mut rng),
            wiretap: Wiretap::default(),
            progress_at: Duration::ZERO,
            trace: VecDeque::new(),
            tally,
            rng,
        }
    }

    fn play(mut self, seed: u64) {
        if let Err(fault) = self.run() {
            eprintln!("seed {seed}, {fault:?}:\n{}", Vec::from(self.trace).join("\n"));
            self.tally.faults.push((fault, seed));
        }
        self.tally.cuts += self.cuts.count;
        self.tally.lines += self.wire.lines;
        self.tally.damaged_lines += self.wire.damaged_lines;
    }

    fn run(&mut self) -> Result<(), Fault> {
        loop {
            let deadlines = self.ends.iter().filter_map(|end| end.program.as_ref()?.deadline());
            let others = self.ends.iter().map(|end| end.looks_at).chain(self.wire.next_arrival());
            self.now = deadlines
                .chain(others)
                .fold(self.cuts.changes_at, Duration::min)
                .max(self.now + STEP);
            if self.now > self.progress_at + STALL {
                return Err(Fault::Stalled);
            }
            for index in 0..2 {
                self.advance(index)?;
            }
            if self.cuts.changes_at <= self.now {
                self.cut_or_mend();
            }
            while let Some((to, bytes)) = self.wire.arrival(self.now) {
                self.crash_perhaps(to);
                if let Some(program) = &mut self.ends[to].program {
                    program.receive(&bytes);
                }
            }
            for index in 0..2 {
                if self.ends[index].looks_at <= self.now && self.attend(index)? {
                    return Ok(());
                }
            }
        }
    }

    fn advance(&mut self, index: usize) -> Result<(), Fault> {
        let Some(program) = &mut self.ends[index].program else { return Ok(()) };
        let (lines, is_over) = (program.advance(self.now), !program.is_in_game());
        for line in lines {
            self.note(format!("{}: {line}", IDS[index]));
            if index == HOST {
                self.wiretap.note(&line, is_over)?;
            }
            self.wire.send(self.now, self.kind, index, line, None, &mut self.rng);
            self.crash_perhaps(index);
        }
        Ok(())
    }

    /// The user looks, or starts the program. Says whether the game has ended at both ends.
    fn attend(&mut self, index: usize) -> Result<bool, Fault> {
        let end = &mut self.ends[index];
        end.looks_at = self.now + Duration::from_millis(self.rng.u64(..8000));
        let Some(program) = &mut end.program else {
            self.switch_on(index);
            return Ok(false);
        };
        if let Some(act) = program.take_a_look(end.patience, &mut self.rng)? {
            end.taken.push(act);
            self.progress_at = self.now;
        }
        if !program.is_in_game() {
            return self.judge_end();
        }
        if index == HOST && program.shows_a_try() { Err(Fault::Leaked) } else { Ok(false) }
    }

    fn judge_end(&mut self) -> Result<bool, Fault> {
        let Some((game, host)) = self.ends[HOST].finished() else { return Ok(false) };
        let Some((guests_game, guest)) = self.ends[1 - HOST].finished() else { return Ok(false) };
        let story =
            |game: &RefereedGame| (game.outcome(), Color::ALL.map(|side| game.acts_of(side)));
        if host == guest || story(&game) != story(&guests_game) {
            return Err(Fault::Diverged);
        }
        for (end, side) in self.ends.iter().zip([host, guest]) {
            judge::check_acts(&game, side, &end.taken)?;
            self.tally.failed_tries +=
                game.acts_of(side).iter().filter(|act| matches!(act, Act::Try(_))).count() as u64;
        }
        self.tally.failed_tries -= game.plies() as u64;
        self.tally.plies += game.plies() as u64;
        self.wiretap.compare(&game, host).map(|()| true)
    }

    fn switch_on(&mut self, index: usize) {
        let end = &mut self.ends[index];
        let other = Peer::named(IDS[1 - index]);
        let starts = index == HOST && end.files().is_empty();
        let meeting = Some(if starts { Meeting::Start(other) } else { Meeting::Await(other) });
        let seed = [(); 32].map(|()| self.rng.u8(..));
        let mut program = Program::new(Config { meeting, seed, ..end.config.clone() }, self.now);
        if !(self.wire.cut && self.cuts.shows) {
            program.plug(true);
        }
        end.program = Some(program);
        self.note(format!("{} is switched on", IDS[index]));
    }

    fn crash_perhaps(&mut self, index: usize) {
        if self.rng.u32(..CRASH_ODDS) == 0 && self.ends[index].program.take().is_some() {
            self.tally.restarts += 1;
            self.ends[index].looks_at = self.now + Duration::from_secs(self.rng.u64(..120));
            self.note(format!("{} crashes", IDS[index]));
        }
    }

    fn cut_or_mend(&mut self) {
        self.cuts.cut_or_mend(self.now, &mut self.wire, &mut self.rng);
        self.note(format!("cut: {}, shown: {}", self.wire.cut, self.cuts.shows));
        if self.cuts.shows {
            for program in self.ends.iter_mut().filter_map(|end| end.program.as_mut()) {
                program.plug(!self.wire.cut);
            }
        }
    }

    /// A long stall adds nothing, so that its beginning can be seen.
    fn note(&mut self, news: String) {
        if self.now < self.progress_at + STALL / 8 {
            self.trace.drain(..self.trace.len().saturating_sub(TRACE_LENGTH));
            self.trace.push_back(format!("{:.1?} {news}", self.now));
        }
    }
}

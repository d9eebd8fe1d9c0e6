//! One game between two tables on virtual time, with the line cut and either end killed at random.

use std::{collections::VecDeque, time::Duration};

use cchess::internals::{
    chess::Color,
    conference::{Charset, LineAssembler, LineKind, Peer, SealKey},
    play::{Games, GamesConfig, Output, PeerNotice, Phase, PlayNotice, Setup, Snapshot},
};
use fastrand::Rng;

use super::{
    judge::{Fault, Judge},
    player::{Player, opening},
    wire::{Cuts, IDS, Noise, Wire},
};

const STALL: Duration = Duration::from_secs(2 * 60 * 60);
const TRACE_LENGTH: usize = 90;
const TRACED_WAIT: Duration = Duration::from_secs(15 * 60);
/// One output in this many is the last that its program lives to see.
const CRASH_ODDS: u32 = 1000;

#[derive(Debug, Default)]
pub struct Tally {
    pub games: u64,
    pub plies: usize,
    pub lines: u64,
    pub damaged_lines: u64,
    pub cuts: u64,
    pub restarts: u64,
    /// Games that began in the manual's messages, because the handshake was lost.
    pub upgrades: u64,
    pub longest_wait: Duration,
    /// With the seed that shows each.
    pub faults: Vec<(Fault, u64)>,
}

/// Plays a game for each seed. Without `check`, damaged lines pass as if they were sound.
pub fn simulate(seeds: std::ops::Range<u64>, check: bool) -> Tally {
    let mut tally = Tally::default();
    for seed in seeds {
        let mut world = World::new(seed, check, &mut tally);
        let fault = world.run().err();
        if check && fault.is_some() {
            eprintln!("seed {seed}, {fault:?}:\n{}", Vec::from(world.trace.clone()).join("\n"));
        }
        let (lines, damaged_lines) = (world.wire.lines, world.wire.damaged_lines);
        let cuts = world.cuts.count;
        tally.faults.extend(fault.map(|fault| (fault, seed)));
        tally.games += 1;
        tally.cuts += cuts;
        tally.lines += lines;
        tally.damaged_lines += damaged_lines;
    }
    tally
}

struct End {
    /// `None` while the program is not running.
    program: Option<(Games, LineAssembler)>,
    /// In the order that the games began.
    disk: Vec<Snapshot>,
    player: Player,
    looks_at: Duration,
}

struct World<'a> {
    now: Duration,
    rng: Rng,
    check: bool,
    kind: LineKind,
    setup: Setup,
    ends: [End; 2],
    wire: Wire,
    cuts: Cuts,
    judge: Judge,
    progress_at: Duration,
    /// These are the last lines and notices, for showing a fault. A long stall adds none.
    trace: VecDeque<String>,
    tally: &'a mut Tally,
}

impl<'a> World<'a> {
    fn new(seed: u64, check: bool, tally: &'a mut Tally) -> Self {
        let mut rng = Rng::with_seed(seed);
        let wire = Wire::new(Noise::random(&mut rng), [300, 1200, 9600][rng.usize(..3)]);
        let clock = ["", "", "1+0", "5+3"][rng.usize(..4)].parse().ok();
        let setup = Setup {
            game: opening(&mut rng),
            color: Color::from_white(rng.bool()),
            clock,
            ..Setup::default()
        };
        let mut judge = Judge::default();
        judge.note_played(&setup.game, 0);
        let ends = [(); 2].map(|()| End {
            program: None,
            disk: Vec::new(),
            player: Player { patience: rng.usize(10..160) },
            looks_at: Duration::from_millis(rng.u64(..5000)),
        });
        Self {
            now: Duration::ZERO,
            check,
            kind: if rng.bool() { LineKind::Direct } else { LineKind::Conference },
            setup,
            ends,
            wire,
            cuts: Cuts::new(&mut rng),
            judge,
            progress_at: Duration::ZERO,
            trace: VecDeque::new(),
            tally,
            rng,
        }
    }

    fn run(&mut self) -> Result<(), Fault> {
        while !self.is_finished()? {
            let deadlines = self.ends.iter().filter_map(|end| end.program.as_ref()?.0.deadline());
            let looks = self.ends.iter().map(|end| end.looks_at);
            let next = deadlines
                .chain(looks)
                .chain(self.wire.next_arrival())
                .fold(self.cuts.changes_at, Duration::min);
            self.now = self.now.max(next);
            self.tally.longest_wait = self.tally.longest_wait.max(self.now - self.progress_at);
            if self.now > self.progress_at + STALL {
                return Err(Fault::Stalled);
            }
            if self.cuts.changes_at <= self.now {
                self.cut_or_mend();
            }
            while let Some((to, bytes)) = self.wire.arrival(self.now) {
                if let Some((table, assembler)) = &mut self.ends[to].program {
                    for line in bytes.into_iter().filter_map(|byte| assembler.push(byte)) {
                        table.hear(self.now, &line);
                    }
                }
            }
            for end in 0..2 {
                self.attend(end);
                self.carry_out(end)?;
            }
        }
        Ok(())
    }

    /// Both have stored the end of the same game, and have nothing more to tell each other.
    fn is_finished(&mut self) -> Result<bool, Fault> {
        let [Some(one), Some(other)] = self.ends.each_ref().map(|end| end.disk.last()) else {
            return Ok(false);
        };
        if [one, other].iter().any(|game| game.is_unfinished() || !game.is_checked()) {
            return Ok(false);
        }
        self.tally.plies += one.game.plies().len();
        let alike = one.game == other.game
            && one.outcome() == other.outcome()
            && one.color() != other.color();
        if alike && one.outcome().is_some() { Ok(true) } else { Err(Fault::Diverged) }
    }

    fn cut_or_mend(&mut self) {
        self.cuts.cut_or_mend(self.now, &mut self.wire, &mut self.rng);
        if self.cuts.shows {
            for (table, _) in self.ends.iter_mut().filter_map(|end| end.program.as_mut()) {
                if self.wire.cut { table.line_down(self.now) } else { table.line_up(self.now) }
            }
        }
    }

    fn attend(&mut self, index: usize) {
        // A game that has begun plain is offered again if noise has changed the board of its START.
        let offered = self.ends[0].program.as_ref().is_some_and(|(table, _)| {
            table.phase() == Phase::Starting
                || (table.phase().in_game() && table.delivered().is_none())
        });
        let end = &mut self.ends[index];
        if let Some((table, _)) = &mut end.program
            && table.deadline().is_some_and(|deadline| deadline <= self.now)
        {
            table.advance(self.now);
        }
        if end.looks_at > self.now {
            return;
        }
        end.looks_at = self.now + Duration::from_millis(self.rng.u64(..8000));
        let Some((table, _)) = &mut end.program else { return self.switch_on(index) };
        if index == 0
            && end.disk.is_empty()
            && matches!(table.phase(), Phase::Idle | Phase::Awaiting)
        {
            table.start(self.now, Peer::named(IDS[1]), self.setup.clone()).expect("no game is on");
        } else {
            end.player.take_a_look(self.now, table, offered, &mut self.judge, &mut self.rng);
        }
    }

    fn switch_on(&mut self, index: usize) {
        let config = GamesConfig {
            id: IDS[index].to_owned(),
            classic: false,
            auto_await: true,
            seed: self.rng.u64(..),
        };
        let mut table = Games::new(config);
        table.set_line(self.kind, Charset::Ascii, self.wire.character_time);
        if self.kind == LineKind::Conference && index == 1 {
            table.await_opponent(self.now, Peer::named(IDS[0])).expect("no game is on");
        }
        if let Some(game) = self.ends[index].disk.last().filter(|game| game.is_unfinished()) {
            table.ask_to_resume(self.now, reloaded(game));
        }
        if !(self.wire.cut && self.cuts.shows) {
            table.line_up(self.now);
        }
        self.ends[index].program = Some((table, LineAssembler::new(Charset::Ascii)));
    }

    fn carry_out(&mut self, index: usize) -> Result<(), Fault> {
        loop {
            let end = &mut self.ends[index];
            let Some((table, _)) = &mut end.program else { return Ok(()) };
            let Some(output) = table.poll() else {
                let delivered = table.delivered() == Some(true);
                return if delivered {
                    self.judge.see_delivered(index, table.game())
                } else {
                    Ok(())
                };
            };
            if let Output::Send(_) | Output::Notice(_) = output
                && self.now < self.progress_at + TRACED_WAIT
            {
                if self.trace.len() == TRACE_LENGTH {
                    self.trace.pop_front();
                }
                self.trace.push_back(format!("{:.1?} {} {output:?}", self.now, IDS[index]));
            }
            match output {
                Output::Save(snapshot) => {
                    if self.judge.see_save(index, &snapshot)? {
                        self.progress_at = self.now;
                    }
                    match end.disk.iter_mut().find(|old| old.id() == snapshot.id()) {
                        Some(old) => *old = *snapshot,
                        None => end.disk.push(*snapshot),
                    }
                }
                Output::Wanted(id) => {
                    let stored = end.disk.iter().find(|game| game.id() == id);
                    table.recall(self.now, &id, stored.map(reloaded));
                }
                Output::Send(line) => self.send(index, line),
                Output::Notice(PlayNotice::Peer(PeerNotice::BoardsDiffer)) => {
                    return Err(Fault::Diverged);
                }
                Output::Notice(PlayNotice::Peer(PeerNotice::NowChecked)) => {
                    self.tally.upgrades += u64::from(index == 1)
                }
                _ => {}
            }
            if self.rng.u32(..CRASH_ODDS) == 0 {
                self.tally.restarts += 1;
                self.ends[index].program = None;
                self.ends[index].looks_at = self.now + Duration::from_secs(self.rng.u64(..120));
            }
        }
    }

    fn send(&mut self, from: usize, line: String) {
        let game = if self.check { None } else { self.ends[from].disk.last() };
        let key = game.and_then(|game| {
            Some(SealKey::of_game(game.id().split_once('-')?.0.parse().ok()?, game.color()))
        });
        self.wire.send(self.now, self.kind, from, line, key.as_ref(), &mut self.rng);
    }
}

/// Only what the fields hold outlives a crash.
fn reloaded(snapshot: &Snapshot) -> Snapshot {
    Snapshot::from_fields(snapshot.game.clone(), &snapshot.to_fields())
        .expect("it was just written")
}

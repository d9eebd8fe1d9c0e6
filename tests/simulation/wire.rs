//! A line that takes its time, and that damages, loses, repeats and reorders what it carries.

use std::{collections::BTreeMap, time::Duration};

use cchess::internals::conference::{Charset, LineKind, SealKey};
use fastrand::Rng;

/// These are the IDs of the line's two ends.
pub const IDS: [&str; 2] = ["ANN", "BOB"];
const MOST_DAMAGE: f64 = 0.02;
const MOST_MISHAPS: f64 = 0.2;
const LONGEST_DELAY_MS: u64 = 20_000;

/// The share of bytes that are damaged, and of lines that meet each mishap.
#[derive(Clone, Copy, Debug, Default)]
pub struct Noise {
    damage: f64,
    loss: f64,
    repeat: f64,
    delay: f64,
}

impl Noise {
    /// A quarter of all lines are as bad as can be in every way.
    pub fn random(rng: &mut Rng) -> Self {
        let worst = rng.u8(..4) == 0;
        let mut share = |most: f64| if worst { most } else { most * rng.f64() };
        let damage = share(MOST_DAMAGE);
        let [loss, repeat, delay] = [MOST_MISHAPS; 3].map(share);
        Self { damage, loss, repeat, delay }
    }
}

/// The line is cut and mended at random times. The programs are told of some cuts only.
pub struct Cuts {
    /// The line is next cut or mended then.
    pub changes_at: Duration,
    /// The programs are told of the latest cut, and of its mending.
    pub shows: bool,
    pub count: u64,
}

impl Cuts {
    pub fn new(rng: &mut Rng) -> Self {
        Self { changes_at: Duration::from_secs(rng.u64(..1200)), shows: false, count: 0 }
    }

    pub fn cut_or_mend(&mut self, now: Duration, wire: &mut Wire, rng: &mut Rng) {
        wire.cut = !wire.cut;
        if wire.cut {
            self.count += 1;
            self.shows = rng.bool();
        }
        let longest_seconds = if wire.cut { 300 } else { 1800 };
        self.changes_at = now + Duration::from_secs(rng.u64(1..longest_seconds));
    }
}

pub struct Wire {
    pub noise: Noise,
    pub character_time: Duration,
    pub cut: bool,
    pub lines: u64,
    pub damaged_lines: u64,
    free_at: [Duration; 2],
    /// By time of arrival, then in order of sending: the end that it reaches, and its bytes.
    under_way: BTreeMap<(Duration, u64), (usize, Vec<u8>)>,
    copies: u64,
}

impl Wire {
    pub fn new(noise: Noise, speed: u32) -> Self {
        Self {
            noise,
            character_time: Duration::from_secs(10) / speed,
            cut: false,
            lines: 0,
            damaged_lines: 0,
            free_at: [Duration::ZERO; 2],
            under_way: BTreeMap::new(),
            copies: 0,
        }
    }

    /// Sends a line to the other end. A conference adds the sender's ID, and echoes.
    ///
    /// With `reseal`, a damaged line gets a check that fits it, which is the same as having none.
    pub fn send(
        &mut self,
        now: Duration,
        kind: LineKind,
        from: usize,
        mut line: String,
        reseal: Option<&SealKey>,
        rng: &mut Rng,
    ) {
        if kind == LineKind::Conference {
            line = format!("({}) {line}", IDS[from]);
            self.carry(now, from, &line, None, rng);
        }
        self.carry(now, 1 - from, &line, reseal, rng);
    }

    fn carry(
        &mut self,
        now: Duration,
        to: usize,
        line: &str,
        reseal: Option<&SealKey>,
        rng: &mut Rng,
    ) {
        let sent = Charset::Ascii.encode_line(line);
        self.lines += 1;
        self.free_at[to] = self.free_at[to].max(now) + self.character_time * sent.len() as u32;
        for _ in 0..1 + usize::from(rng.f64() < self.noise.repeat) {
            if self.cut || rng.f64() < self.noise.loss {
                continue;
            }
            let mut bytes = self.damage(&sent, rng);
            if bytes != sent {
                self.damaged_lines += 1;
                bytes = reseal.and_then(|key| resealed(line, &bytes, key)).unwrap_or(bytes);
            }
            let late = if rng.f64() < self.noise.delay { rng.u64(..LONGEST_DELAY_MS) } else { 0 };
            self.copies += 1;
            self.under_way
                .insert((self.free_at[to] + Duration::from_millis(late), self.copies), (to, bytes));
        }
    }

    pub fn next_arrival(&self) -> Option<Duration> {
        self.under_way.keys().next().map(|(at, _)| *at)
    }

    pub fn arrival(&mut self, now: Duration) -> Option<(usize, Vec<u8>)> {
        self.under_way
            .first_entry()
            .filter(|entry| entry.key().0 <= now)
            .map(|entry| entry.remove())
    }

    /// A damaged byte has a bit flipped, is replaced, is dropped or gains a neighbour.
    fn damage(&self, sent: &[u8], rng: &mut Rng) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(sent.len());
        for &byte in sent {
            match (rng.f64() < self.noise.damage).then(|| rng.u8(..6)) {
                None => bytes.push(byte),
                Some(0..3) => bytes.push(byte ^ (1 << rng.u8(..7))),
                Some(3) => bytes.push(rng.u8(..)),
                Some(4) => {}
                Some(_) => bytes.extend([byte, rng.u8(..)]),
            }
        }
        bytes
    }
}

fn resealed(sent: &str, damaged: &[u8], key: &SealKey) -> Option<Vec<u8>> {
    let seal = |line: &str| {
        let (prefix, command) = line.split_once("CHESS: ")?;
        Some(format!("{prefix}{}", key.seal(command.rsplit_once(' ')?.0)))
    };
    seal(sent).filter(|sealed| sealed == sent)?;
    Some(Charset::Ascii.encode_line(&seal(str::from_utf8(damaged).ok()?)?))
}

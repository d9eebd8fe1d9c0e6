//! The transposition table keeps what earlier searches found out about a position.

use shakmaty::{Chess, Move, Position as _, Square};

use crate::engine::score::MATE_BOUND;

/// This is a move in 16 bits. The default is no move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct ShortMove(u16);

impl ShortMove {
    pub fn new(mv: Move) -> Self {
        let from = mv.from().map_or(0, u16::from);
        Self(from | u16::from(mv.to()) << 6 | mv.promotion().map_or(0, u16::from) << 12)
    }

    pub fn is_some(self) -> bool {
        self.0 != 0
    }

    /// Returns a number from 0 to 4095 for its two squares.
    pub fn squares(self) -> usize {
        usize::from(self.0 & 0xfff)
    }

    /// Returns the move if it is legal here, since two positions can share a slot. Castling is not found.
    pub fn find(self, chess: &Chess) -> Option<Move> {
        if !self.is_some() {
            return None;
        }
        let [from, to] = [self.0, self.0 >> 6].map(|bits| Square::new(u32::from(bits & 63)));
        let role = chess.board().role_at(from)?;
        chess.san_candidates(role, to).iter().copied().find(|mv| Self::new(*mv) == self)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Bound {
    /// The slot is empty.
    #[default]
    None,
    Upper,
    Lower,
    Exact,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct TableEntry {
    pub best: ShortMove,
    pub value: i32,
    /// This is the static evaluation.
    pub eval: i32,
    pub depth: i32,
    pub bound: Bound,
}

impl TableEntry {
    /// Returns whether the true value is known to lie on the same side of `beta` as this one.
    pub fn settles(&self, beta: i32) -> bool {
        self.bound != if self.value >= beta { Bound::Upper } else { Bound::Lower }
    }

    /// Returns the static evaluation, or the searched value where that is known to be nearer the truth.
    pub fn estimate(&self) -> i32 {
        if self.value.abs() < MATE_BOUND && self.settles(self.eval) {
            self.value
        } else {
            self.eval
        }
    }
}

#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Slot {
    check: u32,
    best: ShortMove,
    value: i16,
    eval: i16,
    depth: u8,
    bound: Bound,
    age: u8,
}

pub(super) struct TranspositionTable {
    slots: Vec<Slot>,
    age: u8,
}

impl TranspositionTable {
    const FEWEST_SLOTS: usize = 1 << 12;

    /// Makes do with less if that much memory is not to be had.
    pub fn new(megabytes: usize) -> Self {
        let mut length =
            (megabytes.saturating_mul(1 << 20) / size_of::<Slot>()).max(Self::FEWEST_SLOTS);
        let mut slots = Vec::new();
        while length > Self::FEWEST_SLOTS && slots.try_reserve_exact(length).is_err() {
            length /= 2;
        }
        slots.resize(length, Slot::default());
        Self { slots, age: 0 }
    }

    pub fn clear(&mut self) {
        self.slots.fill(Slot::default());
    }

    /// Lets the entries of earlier searches be replaced, however deep they were.
    pub fn begin_search(&mut self) {
        self.age = self.age.wrapping_add(1);
    }

    /// Returns how much the present search has filled, in thousandths.
    pub fn permille_full(&self) -> usize {
        let is_fresh = |slot: &&Slot| slot.bound != Bound::None && slot.age == self.age;
        self.slots.iter().take(1000).filter(is_fresh).count()
    }

    /// Starts fetching a slot into the cache; waiting for memory is the search's largest cost.
    #[inline]
    pub fn prefetch(&self, key: u64) {
        let slot = &self.slots[self.index(key)];
        #[cfg(target_arch = "x86_64")]
        #[allow(unsafe_code)]
        // SAFETY: every x86-64 processor has SSE, and a prefetch neither reads nor writes.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(slot).cast());
        }
        #[cfg(not(target_arch = "x86_64"))]
        std::hint::black_box(slot.check);
    }

    #[inline]
    pub fn probe(&self, key: u64, ply: usize) -> Option<TableEntry> {
        let slot = self.slots[self.index(key)];
        if slot.check != key as u32 || slot.bound == Bound::None {
            return None;
        }
        Some(TableEntry {
            best: slot.best,
            value: shift_mate(slot.value.into(), -(ply as i32)),
            eval: slot.eval.into(),
            depth: slot.depth.into(),
            bound: slot.bound,
        })
    }

    #[inline]
    pub fn store(&mut self, key: u64, ply: usize, entry: TableEntry) {
        let (index, age) = (self.index(key), self.age);
        let slot = &mut self.slots[index];
        if slot.age == age && entry.bound != Bound::Exact && entry.depth + 4 <= slot.depth.into() {
            return;
        }
        let keeps_move = slot.check == key as u32 && !entry.best.is_some();
        *slot = Slot {
            check: key as u32,
            best: if keeps_move { slot.best } else { entry.best },
            value: shift_mate(entry.value, ply as i32) as i16,
            eval: entry.eval as i16,
            depth: entry.depth as u8,
            bound: entry.bound,
            age,
        };
    }

    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.slots.len() as u128) >> 64) as usize
    }
}

/// The table counts a mate from its own position, and the search from the root.
fn shift_mate(value: i32, plies: i32) -> i32 {
    if value.abs() >= MATE_BOUND { value + value.signum() * plies } else { value }
}

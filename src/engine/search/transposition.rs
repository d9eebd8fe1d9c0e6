//! The transposition table keeps what earlier searches found out about a position. All threads
//! of a search share it, without a lock.

use std::sync::atomic::{AtomicU64, Ordering};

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

    /// Returns `eval`, or the searched value where that is known to be nearer the truth.
    pub fn estimate(&self, eval: i32) -> i32 {
        if self.value.abs() < MATE_BOUND && self.settles(eval) { self.value } else { eval }
    }
}

/// Searches are numbered in six bits, so that the number fits into a slot.
const AGES: u8 = 64;

/// This is an entry and the age of the search that stored it, in one word. The default is empty.
#[derive(Clone, Copy, Default)]
struct PackedEntry(u64);

impl PackedEntry {
    fn new(entry: TableEntry, age: u8) -> Self {
        Self(
            u64::from(entry.best.0)
                | u64::from(entry.value as u16) << 16
                | u64::from(entry.eval as u16) << 32
                | u64::from(entry.depth as u8) << 48
                | (entry.bound as u64) << 56
                | u64::from(age) << 58,
        )
    }

    fn entry(self) -> TableEntry {
        let bounds = [Bound::None, Bound::Upper, Bound::Lower, Bound::Exact];
        TableEntry {
            best: ShortMove(self.0 as u16),
            value: ((self.0 >> 16) as i16).into(),
            eval: ((self.0 >> 32) as i16).into(),
            depth: ((self.0 >> 48) as u8).into(),
            bound: bounds[(self.0 >> 56) as usize % bounds.len()],
        }
    }

    fn age(self) -> u8 {
        (self.0 >> 58) as u8
    }
}

/// The key is stored XORed with the entry, as Hyatt and Mann proposed. If two threads write at
/// once and their halves are mixed, the slot then matches neither position.
#[derive(Default)]
#[repr(align(16))]
struct Slot {
    check: AtomicU64,
    packed: AtomicU64,
}

impl Slot {
    /// Returns the position's key and its entry.
    #[inline]
    fn load(&self) -> (u64, PackedEntry) {
        let packed = self.packed.load(Ordering::Relaxed);
        (self.check.load(Ordering::Relaxed) ^ packed, PackedEntry(packed))
    }

    #[inline]
    fn store(&self, key: u64, packed: PackedEntry) {
        self.check.store(key ^ packed.0, Ordering::Relaxed);
        self.packed.store(packed.0, Ordering::Relaxed);
    }
}

pub(super) struct TranspositionTable {
    slots: Vec<Slot>,
    age: u8,
}

impl TranspositionTable {
    const FEWEST_SLOTS: usize = 1 << 12;

    /// Makes do with less if that much memory is not to be had.
    pub fn new(bytes: usize) -> Self {
        let mut length = (bytes / size_of::<Slot>()).max(Self::FEWEST_SLOTS);
        let mut slots = Vec::new();
        while length > Self::FEWEST_SLOTS && slots.try_reserve_exact(length).is_err() {
            length /= 2;
        }
        slots.resize_with(length, Slot::default);
        Self { slots, age: 0 }
    }

    pub fn clear(&mut self) {
        self.slots.fill_with(Slot::default);
    }

    /// Lets the entries of earlier searches be replaced, however deep they were.
    pub fn begin_search(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    /// Returns how much the present search has filled, in thousandths.
    pub fn permille_full(&self) -> usize {
        let is_fresh = |slot: &&Slot| {
            let (_, packed) = slot.load();
            packed.entry().bound != Bound::None && packed.age() == self.age
        };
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
        std::hint::black_box(slot.load());
    }

    #[inline]
    pub fn probe(&self, key: u64, ply: usize) -> Option<TableEntry> {
        let (stored_key, packed) = self.slots[self.index(key)].load();
        let entry = packed.entry();
        if stored_key != key || entry.bound == Bound::None {
            return None;
        }
        Some(TableEntry { value: shift_mate(entry.value, -(ply as i32)), ..entry })
    }

    #[inline]
    pub fn store(&self, key: u64, ply: usize, mut entry: TableEntry) {
        let slot = &self.slots[self.index(key)];
        let (old_key, packed) = slot.load();
        let old = packed.entry();
        if packed.age() == self.age && entry.bound != Bound::Exact && entry.depth + 4 <= old.depth {
            return;
        }
        if old_key == key && !entry.best.is_some() {
            entry.best = old.best;
        }
        entry.value = shift_mate(entry.value, ply as i32);
        slot.store(key, PackedEntry::new(entry, self.age));
    }

    fn index(&self, key: u64) -> usize {
        ((u128::from(key) * self.slots.len() as u128) >> 64) as usize
    }
}

/// The table counts a mate from its own position, and the search from the root.
fn shift_mate(value: i32, plies: i32) -> i32 {
    if value.abs() >= MATE_BOUND { value + value.signum() * plies } else { value }
}

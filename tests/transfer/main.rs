//! File transfer: against itself on virtual time, and against lrzsz.

#[cfg(unix)]
mod lrzsz;
#[cfg(unix)]
mod program;
mod protocols;
mod screens;
#[path = "../support/mod.rs"]
mod support;

/// Returns every byte value, the sequences that lines and protocols treat specially, and noise.
fn awkward_bytes(length: usize) -> Vec<u8> {
    let mut bytes: Vec<u8> = (0..=255).collect();
    bytes.extend(b"\r\0\r\n\r@\r\xFF\xFF\xFF\xF1+++ATH0\r\r\nNO CARRIER\r\n(BOB) CHESS: RESIGN\r");
    bytes.extend(b"**\x18B0800000000022d\r\n\x18\x18\x18\x18\x18\x18\x18\x18");
    let mut random = fastrand::Rng::with_seed(1987);
    bytes.resize_with(length, || random.u8(..));
    bytes
}

/// Noise changes, drops or doubles about one byte in so many.
#[derive(Clone)]
struct Noise {
    one_in: usize,
    random: fastrand::Rng,
}

impl Noise {
    fn new(one_in: usize, seed: u64) -> Self {
        Self { one_in, random: fastrand::Rng::with_seed(seed) }
    }

    fn none() -> Self {
        Self::new(usize::MAX, 0)
    }

    fn damage(&mut self, bytes: &[u8]) -> Vec<u8> {
        let mut damaged = Vec::new();
        for &byte in bytes {
            match (self.random.usize(..self.one_in), self.random.u8(..4)) {
                (0, 0) => {}
                (0, 1) => damaged.extend([byte, byte]),
                (0, _) => damaged.push(byte ^ self.random.u8(1..)),
                _ => damaged.push(byte),
            }
        }
        damaged
    }
}

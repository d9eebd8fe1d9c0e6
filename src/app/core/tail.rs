//! A tail keeps the end of an endless stream, in memory that never grows.

#[derive(Debug)]
pub struct Tail {
    bytes: Vec<u8>,
    kept: usize,
}

impl Tail {
    /// Holds at least the last `kept` bytes.
    pub fn new(kept: usize) -> Self {
        // Trimming moves all that is kept, so there is room to do it seldom. Every page is
        // written now, or the process would seem to leak while it fills.
        let mut bytes = vec![b' '; kept + kept / 4];
        bytes.clear();
        Self { bytes, kept }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Returns how many of the oldest bytes made room for it.
    pub fn push(&mut self, byte: u8) -> usize {
        let is_full = self.bytes.len() == self.bytes.capacity();
        let excess = if is_full { self.bytes.len() - self.kept } else { 0 };
        self.forget(excess);
        self.bytes.push(byte);
        excess
    }

    pub fn extend(&mut self, bytes: impl Iterator<Item = u8>) {
        for byte in bytes {
            self.push(byte);
        }
    }

    pub fn forget(&mut self, oldest: usize) {
        self.bytes.drain(..oldest);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_the_latest_bytes_in_the_same_memory() {
        let stream: Vec<u8> = (0..=255).collect();
        let mut tail = Tail::new(20);
        let mut dropped = 0;
        for (count, byte) in (1..).zip(&stream) {
            dropped += tail.push(*byte);
            assert_eq!(tail.bytes(), &stream[dropped..count]);
            assert!(tail.bytes().len() >= count.min(20));
        }
        assert_eq!(tail.bytes.capacity(), 25);
    }
}

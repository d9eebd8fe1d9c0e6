//! This module works on batches of games in parallel, and hands the results on in the input's
//! order.

use std::{collections::VecDeque, env, io::Read, num::NonZero, sync::mpsc, thread};

use crate::formats::{Chunk, Splitter};

/// This is a few milliseconds of work, which hides the cost of handing it over.
const BATCH_BYTES: u64 = 128 << 10;
const MAX_BATCH_CHUNKS: usize = 1024;
/// The splitter may run this far ahead, which bounds the memory.
const BATCHES_A_THREAD: usize = 4;

/// Returns how many threads to use, by rayon's own rule but without starting its pool.
pub fn threads() -> usize {
    let asked = env::var("RAYON_NUM_THREADS").ok().and_then(|count| count.parse().ok());
    asked.or_else(|| thread::available_parallelism().ok()).map_or(1, NonZero::get)
}

/// `deliver` gets each batch's results, and the number of input bytes that they stand for.
pub fn run<T: Send + 'static, E>(
    mut splitter: Splitter<impl Read>,
    work: impl Fn(Chunk) -> T + Copy + Send + 'static,
    mut deliver: impl FnMut(Vec<T>, u64) -> Result<(), E>,
) -> Result<(), E> {
    let threads = threads();
    let work = move |batch: Vec<Chunk>| batch.into_iter().map(work).collect::<Vec<T>>();
    let mut running = VecDeque::new();
    loop {
        let (batch, bytes, is_last) = next_batch(&mut splitter);
        if threads == 1 || (is_last && running.is_empty()) {
            deliver(work(batch), bytes)?;
        } else {
            let (sender, receiver) = mpsc::sync_channel(1);
            // Nobody listens any more once the output has failed.
            rayon::spawn_fifo(move || drop(sender.send(work(batch))));
            running.push_back((receiver, bytes));
        }
        let allowed = if is_last { 0 } else { threads.saturating_mul(BATCHES_A_THREAD) };
        for (receiver, bytes) in running.drain(..running.len().saturating_sub(allowed)) {
            deliver(receiver.recv().expect("rayon ends the process if a worker panics"), bytes)?;
        }
        if is_last {
            return Ok(());
        }
    }
}

/// Returns the chunks, their length in the input, and whether they are the last.
fn next_batch(splitter: &mut Splitter<impl Read>) -> (Vec<Chunk>, u64, bool) {
    let start = splitter.progress();
    let mut batch = Vec::new();
    while splitter.progress() - start < BATCH_BYTES && batch.len() < MAX_BATCH_CHUNKS {
        match splitter.next() {
            Some(chunk) => batch.push(chunk),
            None => return (batch, splitter.progress() - start, true),
        }
    }
    (batch, splitter.progress() - start, false)
}

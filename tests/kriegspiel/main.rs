//! Kriegspiel: the record, its file, the screens and the referee command.

mod file;
mod record;

use cchess::internals::kriegspiel::{Record, Rules};

/// The game after these acts, written as the file writes them.
fn played(rules: Rules, acts: &str) -> Record {
    let mut record = Record::new(rules);
    play(&mut record, acts);
    record
}

fn play(record: &mut Record, acts: &str) {
    for act in acts.split_whitespace() {
        record.act(act.parse().unwrap()).unwrap_or_else(|why| panic!("{act}: {why}"));
    }
}

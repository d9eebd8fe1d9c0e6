//! Our sender against our receiver, on a line of 9600 baud in virtual time.

use std::{collections::VecDeque, path::Path, sync::Arc, time::Duration};

use cchess::internals::{
    pc::{disk::Disk, ram_disk::RamDisk},
    transfer::{DownloadFolder, Plan, Transfer, TransferError, TransferResult, Upload},
};

use crate::{Noise, awkward_bytes};

const CHARACTER_TIME: Duration = Duration::from_micros(1042);
const SLICE_BYTES: usize = 16;

#[derive(Default)]
struct Disks {
    far: RamDisk,
    near: Arc<RamDisk>,
}

impl Disks {
    fn folder(&self) -> DownloadFolder {
        DownloadFolder { disk: self.near.clone(), path: "downloads".into() }
    }

    fn upload(&self, name: &str, bytes: &[u8]) -> Upload {
        self.far.write(Path::new(name), bytes).unwrap();
        Upload::open(&self.far, Path::new(name)).unwrap()
    }

    fn zmodem(&self, files: &[(&str, &[u8])]) -> Wire {
        let files = files.iter().map(|(name, bytes)| self.upload(name, bytes)).collect();
        Wire::new([Plan::ZmodemUpload(files), Plan::ZmodemDownload(self.folder())])
    }

    fn xmodem(&self, bytes: &[u8], has_1k_blocks: bool) -> Wire {
        let sender = Plan::XmodemUpload { file: self.upload("x", bytes), has_1k_blocks };
        Wire::new([sender, Plan::XmodemDownload(self.folder(), "x".into())])
    }

    fn names(&self) -> Vec<String> {
        let files = self.near.list(Path::new("downloads")).unwrap();
        files.iter().map(|file| file.path.file_name().unwrap().display().to_string()).collect()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        self.near.read(&Path::new("downloads").join(name)).unwrap()
    }
}

/// The sender is first.
struct Wire {
    ends: [(Transfer, VecDeque<u8>); 2],
    noise: Noise,
    now: Duration,
}

impl Wire {
    fn new(plans: [Plan; 2]) -> Self {
        let end = |plan| (Transfer::new(plan, Duration::ZERO, CHARACTER_TIME), VecDeque::new());
        Self { ends: plans.map(end), noise: Noise::none(), now: Duration::ZERO }
    }

    fn run_for(&mut self, seconds: u64) {
        let end = self.now + Duration::from_secs(seconds);
        while self.now < end && !self.ends.iter().all(|(transfer, _)| transfer.is_done()) {
            self.now += CHARACTER_TIME * SLICE_BYTES as u32;
            for from in [0, 1] {
                let (transfer, unsent) = &mut self.ends[from];
                transfer.advance(self.now, unsent.len());
                if transfer.take_discard() {
                    unsent.clear();
                }
                unsent.extend(transfer.take_outgoing());
                let sent: Vec<u8> = unsent.drain(..SLICE_BYTES.min(unsent.len())).collect();
                let (far, unsent) = &mut self.ends[1 - from];
                far.advance(self.now, unsent.len());
                for byte in self.noise.damage(&sent) {
                    far.receive(self.now, byte);
                }
            }
        }
    }

    fn finish(mut self) -> [TransferResult; 2] {
        self.run_for(3600);
        self.cut()
    }

    fn cut(self) -> [TransferResult; 2] {
        self.ends.map(|(transfer, _)| transfer.into_outcome())
    }
}

#[test]
fn a_batch_arrives_whole_through_any_noise() {
    let bytes = awkward_bytes(20_000);
    for seed in 0..60 {
        let disks = Disks::default();
        let wire = disks.zmodem(&[("a.bin", &bytes), ("empty", b""), ("b.bin", &bytes[..1024])]);
        let outcomes = Wire { noise: Noise::new(1500, seed), ..wire }.finish();
        assert!(outcomes.iter().all(|it| it.completed.len() == 3), "{seed}: {outcomes:?}");
        assert_eq!(disks.names(), ["a.bin", "b.bin", "empty"], "{seed}");
        assert!(disks.read("a.bin") == bytes && disks.read("b.bin") == bytes[..1024], "{seed}");
    }
}

#[test]
fn xmodem_arrives_whole_through_any_noise_and_keeps_its_padding() {
    // With short blocks, their number wraps round.
    let bytes = awkward_bytes(33_000);
    for seed in 0..20 {
        let disks = Disks::default();
        let wire = Wire { noise: Noise::new(3000, seed), ..disks.xmodem(&bytes, seed % 2 == 0) };
        let outcomes = wire.finish();
        assert!(outcomes[1].error.is_none(), "{seed}: {outcomes:?}");
        assert!(disks.read("x") == [&bytes[..], &[0x1A; 24]].concat(), "{seed}");
    }
}

#[test]
fn only_the_same_file_is_resumed_and_none_is_replaced() {
    let (disks, bytes) = (Disks::default(), awkward_bytes(30_000));
    let mut wire = disks.zmodem(&[("game.pgn", &bytes)]);
    wire.run_for(20);
    let [_, cut] = wire.cut();
    assert!(matches!(cut.error, Some(TransferError::LineLost)));
    assert_eq!(cut.partial.unwrap().extension().unwrap(), "part");

    disks.zmodem(&[("game.pgn", &[7; 25_000])]).finish();
    let mut wire = disks.zmodem(&[("game.pgn", &bytes)]);
    wire.run_for(2);
    assert!(wire.ends[1].0.progress().start > 15_000);
    wire.finish();
    assert_eq!(disks.names(), ["game-1.pgn", "game.pgn"]);
    assert!(disks.read("game.pgn") == [7; 25_000] && disks.read("game-1.pgn") == bytes);
}

#[test]
fn a_sender_that_is_started_anew_goes_on_at_once_and_never_adds_to_another_file() {
    let (disks, bytes) = (Disks::default(), awkward_bytes(30_000));
    let mut wire = disks.zmodem(&[("a", &bytes)]);
    wire.run_for(10);
    let files = vec![disks.upload("b", &[7; 20_000]), disks.upload("a", &bytes)];
    let sender = Transfer::new(Plan::ZmodemUpload(files), wire.now, CHARACTER_TIME);
    wire.ends[0] = (sender, VecDeque::new());
    wire.run_for(50);
    assert_eq!(disks.names(), ["a", "b"]);
    assert!(disks.read("a") == bytes && disks.read("b") == [7; 20_000]);
}

#[test]
fn either_side_can_cancel() {
    let bytes = awkward_bytes(30_000);
    for (is_zmodem, cancelling) in [(true, 0), (true, 1), (false, 1)] {
        let disks = Disks::default();
        let mut wire =
            if is_zmodem { disks.zmodem(&[("x", &bytes)]) } else { disks.xmodem(&bytes, true) };
        wire.run_for(5);
        wire.ends[cancelling].0.cancel(wire.now);
        wire.run_for(3);
        let outcomes = wire.cut();
        assert!(matches!(outcomes[cancelling].error, Some(TransferError::Cancelled)));
        assert!(matches!(outcomes[1 - cancelling].error, Some(TransferError::CancelledByFarEnd)));
        assert!(outcomes[1].partial.is_some());
    }
}

#[test]
fn a_full_disk_stops_both_sides() {
    let disks = Disks::default();
    let mut wire = disks.zmodem(&[("x", &awkward_bytes(30_000))]);
    wire.run_for(5);
    disks.near.set_full(true);
    let [sender, receiver] = wire.finish();
    assert!(matches!(sender.error, Some(TransferError::CancelledByFarEnd)));
    assert!(matches!(receiver.error, Some(TransferError::CannotWrite(..))));
}

#[test]
fn a_hopeless_line_is_given_up_and_never_gives_a_wrong_file() {
    let bytes = awkward_bytes(3000);
    for seed in 0..60 {
        let disks = Disks::default();
        let wire =
            if seed % 2 == 0 { disks.zmodem(&[("x", &bytes)]) } else { disks.xmodem(&bytes, true) };
        let mut wire = Wire { noise: Noise::new(1 + 4 * seed as usize, seed), ..wire };
        wire.run_for(1200);
        assert!(wire.ends.iter().all(|(transfer, _)| transfer.is_done()), "{seed}");
        wire.cut();
        for name in disks.names() {
            let kept = disks.read(&name);
            let is_right = if name == "x" {
                kept.starts_with(&bytes)
            } else {
                kept.iter().zip(&bytes).all(|(a, b)| a == b)
            };
            assert!(is_right, "{seed}: {name}");
        }
    }
}

//! The protocols alone against lrzsz, in each of its dialects.

use std::{
    fs,
    io::{ErrorKind, Read, Write},
    os::{fd::OwnedFd, unix::net::UnixStream},
    path::Path,
    process::{Command, Stdio},
    sync::Arc,
    time::{Duration, Instant},
};

use cchess::internals::{
    host::disk::RealDisk,
    transfer::{DownloadFolder, Plan, Transfer, TransferResult, Upload},
};

use crate::{Noise, awkward_bytes, support::Guard};

/// Runs the command in `far`, with noise on what the sender sends.
fn run(command: &str, far: &Path, plan: Plan, noise: Noise) -> TransferResult {
    let (mut ours, theirs) = UnixStream::pair().unwrap();
    let end = || Stdio::from(OwnedFd::from(theirs.try_clone().unwrap()));
    let mut words = command.split(' ');
    let mut peer = Command::new(words.next().unwrap());
    peer.args(words).current_dir(far).stdin(end()).stdout(end()).stderr(Stdio::null());
    let _peer = Guard(peer.spawn().expect("lrzsz is installed"));
    ours.set_read_timeout(Some(Duration::from_millis(5))).unwrap();

    let mut noises =
        if command.starts_with('s') { [Noise::none(), noise] } else { [noise, Noise::none()] };
    let began = Instant::now();
    let mut transfer = Transfer::new(plan, Duration::ZERO, Duration::from_micros(1042));
    let mut buffer = [0; 4096];
    while !transfer.is_done() {
        transfer.advance(began.elapsed(), 0);
        ours.write_all(&noises[0].damage(&transfer.take_outgoing())).unwrap();
        let count = match ours.read(&mut buffer) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => 0,
            result => result.unwrap(),
        };
        transfer.advance(began.elapsed(), 0);
        for byte in noises[1].damage(&buffer[..count]) {
            transfer.receive(began.elapsed(), byte);
        }
    }
    ours.write_all(&transfer.take_outgoing()).unwrap();
    let outcome = transfer.into_outcome();
    assert!(outcome.error.is_none(), "{command}: {outcome:?}");
    outcome
}

#[test]
fn downloads_come_whole_in_every_dialect() {
    let bytes = awkward_bytes(20_480);
    for (command, one_in) in [
        ("sz x", 6000),
        ("sz --escape x", usize::MAX),
        ("sz --16-bit-crc x", usize::MAX),
        ("sz --windowsize 2048 x", usize::MAX),
        ("sz --start-8k x", usize::MAX),
        ("sz --start-8k --16-bit-crc --escape x", usize::MAX),
        ("sz --try-8k x", 9000),
        ("sb x", 8000),
        ("sx x", 8000),
        ("sx --1k x", 8000),
    ] {
        let [far, near] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        fs::write(far.path().join("x"), &bytes).unwrap();
        let folder = DownloadFolder { disk: Arc::new(RealDisk), path: near.path().into() };
        let plan = if command.starts_with("sz") {
            Plan::ZmodemDownload(folder)
        } else if command.starts_with("sb") {
            Plan::YmodemDownload(folder)
        } else {
            Plan::XmodemDownload(folder, "x".into())
        };
        let outcome = run(command, far.path(), plan, Noise::new(one_in, 1));
        assert!(fs::read(&outcome.completed[0]).unwrap() == bytes, "{command}");
    }
}

#[test]
fn uploads_come_whole_in_every_dialect() {
    let bytes = awkward_bytes(20_480);
    for (command, has_1k_blocks, one_in) in [
        ("rz", false, 6000),
        ("rz --escape", false, usize::MAX),
        ("rx x", true, usize::MAX),
        ("rx --with-crc x", false, usize::MAX),
        ("rx --with-crc x", true, 8000),
    ] {
        let [far, near] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        fs::write(near.path().join("x"), &bytes).unwrap();
        let file = Upload::open(&RealDisk, &near.path().join("x")).unwrap();
        let plan = if command.starts_with("rz") {
            Plan::ZmodemUpload(vec![file])
        } else {
            Plan::XmodemUpload { file, has_1k_blocks }
        };
        run(command, far.path(), plan, Noise::new(one_in, 1));
        let arrived = || (fs::read(far.path().join("x")).ok()? == bytes).then_some(());
        crate::support::eventually(command, arrived);
    }
}

#[test]
fn a_file_that_the_receiver_refuses_is_reported_as_skipped() {
    let [far, near] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    fs::write(far.path().join("old"), "theirs").unwrap();
    let files = ["old", "new"].map(|name| {
        fs::write(near.path().join(name), "ours").unwrap();
        Upload::open(&RealDisk, &near.path().join(name)).unwrap()
    });
    let outcome = run("rz --protect", far.path(), Plan::ZmodemUpload(files.into()), Noise::none());
    assert_eq!(outcome.skipped, [near.path().join("old")]);
    assert_eq!(outcome.completed, [near.path().join("new")]);
}

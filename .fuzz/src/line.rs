//! What the fuzz targets ask of the terminal and of file transfers.

use std::{path::Path, sync::Arc, time::Duration};

use xmodem_proto::codec::{BlockSize, Check, encode_block};

use crate::{
    ansi::{COLUMNS, Response, Terminal, TerminalOptions, plain_text},
    pc::{disk::Disk, ram_disk::RamDisk},
    transfer::{DownloadFolder, InvitationWatch, Plan, Protocol, Transfer, Upload},
};

const CHARACTER_TIME: Duration = Duration::from_millis(1);

/// The cursor stays on the screen, no cell holds a control character, and clearing restores all.
pub fn check_ansi(bytes: &[u8]) {
    let mut terminal = Terminal::new(24);
    terminal
        .set_options(TerminalOptions { has_status_row: true, ..TerminalOptions::with_rows(24) });
    let text: String = bytes.iter().map(|byte| char::from(*byte)).collect();
    for next in text.chars() {
        terminal.receive(next);
    }
    terminal.decide();
    let rows = terminal.rows();
    assert!(rows.len() <= 25 && !rows.as_flattened().iter().any(|cell| cell.glyph.is_control()));
    assert!(terminal.cursor().is_none_or(|(column, row)| column < COLUMNS && row < rows.len()));
    assert!(!plain_text(&text).contains(char::is_control));
    terminal.clear();
    assert_eq!((terminal.cursor(), terminal.rows().len()), (Some((0, 0)), 24));
}

/// Every note is one that the speaker can sound, and ends.
pub fn check_music(bytes: &[u8]) {
    let mut terminal = Terminal::new(24);
    for byte in [b"\x1B[M", bytes, b"\x0E"].concat() {
        if let Some(Response::Music(notes)) = terminal.receive(byte.into()) {
            for (hertz, milliseconds) in notes {
                assert!(hertz == 0 || (60..9000).contains(&hertz));
                assert!((1..=10_000).contains(&milliseconds));
            }
        }
    }
}

/// A sender and a receiver talk, and the input says what is put between their bytes. Its first line
/// is the file's name. Both must end, and nothing may leave the folder or replace a file.
pub fn check_transfer(bytes: &[u8]) {
    let Some((&choice, bytes)) = bytes.split_first() else { return };
    let (name, mut noise) = bytes.split_at(bytes.iter().position(|it| *it == b'\n').unwrap_or(0));
    let name = format!("x{}", String::from_utf8_lossy(name));
    let (far, near) = (RamDisk::default(), Arc::new(RamDisk::default()));
    far.write(Path::new(&name), &bytes.repeat(2)).unwrap();
    near.write(Path::new("downloads/x"), b"ours").unwrap();
    let file = Upload::open(&far, Path::new(&name)).unwrap();
    let folder = DownloadFolder { disk: near.clone(), path: "downloads".into() };
    let plans = match choice % 3 {
        0 => [Plan::ZmodemUpload(vec![file]), Plan::ZmodemDownload(folder)],
        _ if choice > 200 => {
            [Plan::XmodemUpload { file, has_1k_blocks: true }, Plan::YmodemDownload(folder)]
        }
        kind => [
            Plan::XmodemUpload { file, has_1k_blocks: kind == 1 },
            Plan::XmodemDownload(folder, name),
        ],
    };
    let mut now = Duration::ZERO;
    let mut ends = plans.map(|plan| Transfer::new(plan, now, CHARACTER_TIME));
    // We cannot send by YMODEM, so the input is made its first block.
    if ends[1].protocol() == Protocol::Ymodem {
        now = ends[1].deadline().unwrap();
        ends[1].advance(now, 0);
        let offer = &bytes[..bytes.len().min(BlockSize::B128.len())];
        for byte in encode_block(0, BlockSize::B128, offer, 0, Check::Crc16).unwrap() {
            ends[1].receive(now, byte);
        }
    }
    let mut watch = InvitationWatch::default();
    for byte in bytes {
        watch.push(*byte);
    }
    while let Some(deadline) = ends.iter().filter_map(Transfer::deadline).min() {
        let mut is_silent = true;
        for from in [0, 1] {
            ends[from].advance(now, 0);
            let mut sent = ends[from].take_outgoing();
            ends[from].note_backlog(0);
            if let Some((&[place, length], rest)) = noise.split_first_chunk() {
                let (inserted, rest) = rest.split_at(rest.len().min(usize::from(length % 32)));
                let start = sent.len() * usize::from(place) / 256;
                let end = sent.len().min(start + usize::from(length / 128));
                sent.splice(start..end, inserted.iter().copied());
                noise = rest;
            }
            is_silent &= sent.is_empty();
            for byte in sent {
                ends[1 - from].receive(now, byte);
            }
        }
        now = if is_silent { deadline.max(now) } else { now + CHARACTER_TIME };
    }
    let [_, receiver] = ends.map(Transfer::into_outcome);
    for path in receiver.completed.iter().chain(&receiver.partial) {
        assert!(path.parent() == Some(Path::new("downloads")) && path.file_name().is_some());
    }
    assert_eq!(near.read(Path::new("downloads/x")).unwrap(), b"ours");
}

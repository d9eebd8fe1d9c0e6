//! Chess in text: guests, their terminals, `--text` and the door.

mod door;
mod front_end;
mod guest;
mod lines;
#[cfg(unix)]
mod programs;
mod room;
mod screens;
mod stranger;
#[path = "../support/mod.rs"]
mod support;
mod terminal;

const FOOLS_MATE: [&str; 4] = ["f3", "e5", "g4", "Qh4#"];

#[test]
fn no_typing_of_a_guests_breaks_the_limits() {
    let pieces: [&[u8]; 40] = [
        b"\r",
        b"\r",
        b"\r",
        b"\n",
        b"\r\0",
        b"bob\r",
        b"eve\r",
        b"yes\r",
        b"no\r",
        b"e5\r",
        b"e7e6\r",
        b"Nf6\r",
        b"draw\r",
        b"takeback\r",
        b"takeback 99\r",
        b"resign\r",
        b"play\r",
        b"rematch\r",
        b"quit\r",
        b"ansi\r",
        b"color\r",
        b"plain\r",
        b"help\r",
        b"pgn\r",
        b"flip\r",
        b"words\r",
        b"say ",
        b"+",
        b"+++",
        b"\x08",
        b"\x13",
        b"\x11",
        b"\x1B[",
        b"\x1B[1;1R",
        b"\x1B]0;x\x07",
        b"\xFF\xFD\x01",
        b"\xFF\xFA",
        b"\xC2\x9B",
        b"echo off\r",
        b"../../x\r",
    ];
    let mut random = fastrand::Rng::with_seed(14);
    for _ in 0..60 {
        let mut bytes = [&[random.u8(..)][..], b"\rbob\ryes\r"].concat();
        for _ in 0..150 {
            match random.usize(..pieces.len() + 4) {
                index if index < pieces.len() => bytes.extend(pieces[index]),
                _ => bytes.push(random.u8(..)),
            }
        }
        stranger::check(&bytes);
    }
}

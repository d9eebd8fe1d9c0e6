use std::{
    fs::{self, File},
    io::{Read, Write},
    os::unix::fs::symlink,
    path::Path,
    thread,
};

use rustix::{
    pty::{OpenptFlags, openpt, ptsname, unlockpt},
    termios::tcgetattr,
};

use super::*;
use crate::{
    rigs::{Reserved, ser2net},
    support::eventually,
};

/// A pseudo-terminal's master, and the path of its other end.
fn pty() -> (File, String) {
    let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC).unwrap();
    unlockpt(&master).unwrap();
    let path = ptsname(&master, []).unwrap().into_string().unwrap();
    (master.into(), path)
}

fn plug_in(link: &Path) -> File {
    let (master, path) = pty();
    let draft = link.with_extension("new");
    symlink(path, &draft).unwrap();
    fs::rename(draft, link).unwrap();
    master
}

#[test]
fn a_port_without_modem_lines_says_so_and_sends_even_with_flow_control() {
    let (mut master, path) = pty();
    let mut driver = Driver::open(request(&path));
    driver.line.set_flow_control(true);
    assert_eq!(driver.next(0), Incoming::NoModemLines);
    driver.expect_up();
    let sent = driver.fill();
    let mut received = vec![0; sent.len()];
    master.read_exact(&mut received).unwrap();
    assert!(received == sent);
    driver.await_cts();
}

#[test]
fn every_byte_value_arrives_untouched_however_far_behind_we_are() {
    let (mut master, path) = pty();
    let mut driver = Driver::open(request(&path));
    driver.expect_up();
    let bytes = noise(1 << 20, 2);
    thread::scope(|scope| {
        scope.spawn(|| master.write_all(&bytes).unwrap());
        assert!(driver.receive(bytes.len()) == bytes);
    });
}

#[test]
fn the_uarts_framing_reaches_the_port() {
    let (master, path) = pty();
    let mut driver = Driver::open(request(&path));
    driver.expect_up();
    let speed = || tcgetattr(&master).unwrap().output_speed();
    assert_eq!(speed(), 9600);
    driver.send("before the change");
    driver.line.signal(Signal::Framing(Framing::SERIAL));
    eventually("the speed changes", || (speed() == 300).then_some(()));
}

#[test]
fn a_port_reopens_when_it_is_back() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("cable");
    let master = plug_in(&link);
    let mut driver = Driver::open(request(link.to_str().unwrap()));
    driver.expect_up();
    drop(master);
    driver.expect_down("has gone away", true);
    assert!(!driver.lines.cts);
    let mut master = plug_in(&link);
    driver.expect_up();
    master.write_all(b"back").unwrap();
    assert_eq!(driver.receive(4), b"back");
}

#[test]
fn a_closed_pseudo_terminal_is_not_reopened_since_its_number_goes_to_another() {
    let (master, path) = pty();
    let mut driver = Driver::open(request(&path));
    driver.expect_up();
    drop(master);
    driver.expect_down("its other end was closed", false);
}

#[test]
fn ser2net_and_we_agree_on_the_byte_that_telnet_doubles() {
    let ((mut master, path), port, folder) = (pty(), Reserved::new(), tempfile::tempdir().unwrap());
    let _server = ser2net(&path, &port, folder.path());
    let mut driver = Driver::open(request(&port.url("telnet")));
    driver.expect_up();
    driver.send(b"a\xffb");
    let mut received = [0; 3];
    master.read_exact(&mut received).unwrap();
    assert_eq!(&received, b"a\xffb");
    master.write_all(b"c\xffd").unwrap();
    assert_eq!(driver.receive(3), b"c\xffd");
}

use std::{
    io::{ErrorKind, Read, Write},
    time::Duration,
};

use super::*;
use crate::rigs::{Peer, Reserved};

fn called(scheme: &str) -> (Driver, Peer) {
    let port = Reserved::new();
    let listener = port.listen();
    let driver =
        Driver::open(request(&scheme.replace("HOST", &format!("127.0.0.1:{}", port.port))));
    (driver, Peer::answer(&listener))
}

fn in_channel() -> (Driver, Peer) {
    let (mut driver, mut server) = called("irc://HOST/chess");
    server.hear("USER");
    server.say(":irc.test 001 ann :Welcome\r\n:ann!u@h JOIN #chess\r\n");
    server.hear("JOIN #chess\r\n");
    driver.expect_up();
    (driver, server)
}

/// Writes `block` until the socket takes no more, and says how many bytes it took.
fn flood(peer: &mut Peer, block: &[u8]) -> usize {
    peer.0.set_write_timeout(Some(Duration::from_secs(1))).unwrap();
    let mut written = 0;
    loop {
        match peer.0.write(&block[written % block.len()..]) {
            Ok(count) => written += count,
            Err(error) if error.kind() == ErrorKind::WouldBlock => return written,
            Err(error) => panic!("{error}"),
        }
        assert!(written < 64 << 20, "the line reads without bound");
    }
}

#[test]
fn a_flood_is_held_back_and_arrives_whole_before_the_carrier_drops() {
    let (mut driver, mut peer) = called("tcp://HOST");
    driver.expect_up();
    let block = noise(50_001, 1);
    let written = flood(&mut peer, &block);
    drop(peer);
    assert!(driver.receive(written).iter().eq(block.iter().cycle().take(written)));
    assert!(driver.lines.carrier);
    driver.expect_down("closed the connection", true);
    assert_eq!(driver.lines, ModemLines::default());
}

#[test]
fn a_peer_that_does_not_read_drops_cts_and_later_gets_every_byte() {
    let (mut driver, mut peer) = called("tcp://HOST");
    driver.expect_up();
    let sent = driver.fill();
    let mut received = vec![0; sent.len()];
    peer.0.read_exact(&mut received).unwrap();
    assert!(received == sent);
    driver.await_cts();
}

#[test]
fn a_telnet_server_that_asks_without_end_and_reads_nothing_is_held_back() {
    let (mut driver, mut peer) = called("telnet://HOST");
    driver.expect_up();
    let written = flood(&mut peer, &b"\xff\xfd\x63".repeat(10_000));
    let mut answers = vec![0; written / 3 * 3];
    peer.0.read_exact(&mut answers).unwrap();
    assert!(answers.chunks(3).all(|answer| answer == b"\xff\xfc\x63"));
}

#[test]
fn a_first_failure_is_final_unless_the_request_is_persistent() {
    let port = Reserved::new();
    let request = request(&port.url("tcp"));
    let mut driver = Driver::open(request.clone());
    driver.expect_down("refused", false);
    driver.line.open(LinkRequest { persistent: true, ..request });
    driver.expect_down("refused", true);
    driver.send("early");
    Peer::answer(&port.listen()).hear("early");
    driver.expect_up();
}

#[test]
fn what_was_meant_for_a_lost_connection_does_not_reach_the_next() {
    let port = Reserved::new();
    let mut driver = Driver::open(request(&port.url("listen")));
    drop(port.call());
    driver.expect_up();
    driver.expect_down("The caller", true);
    driver.send("too late");
    let mut next = port.call();
    driver.expect_up();
    driver.send("hello");
    assert_eq!(next.hear("hello"), "hello");
}

#[test]
fn a_caller_who_hangs_up_and_calls_again_at_once_is_never_turned_away() {
    let port = Reserved::new();
    let mut driver = Driver::open(request(&port.url("listen")));
    for _ in 0..50 {
        port.call().say("hello");
    }
    for _ in 0..50 {
        driver.expect_up();
        assert_eq!(driver.receive(5), b"hello");
        driver.expect_down("The caller at 127.0.0.1", true);
    }
}

#[test]
fn opening_again_takes_over_the_old_links_port() {
    let port = Reserved::new();
    let request = request(&port.url("listen"));
    let mut driver = Driver::open(request.clone());
    let mut first = port.call();
    driver.expect_up();
    driver.send("goodbye");
    driver.line.open(request);
    assert_eq!(driver.next(0), Incoming::Modem(ModemLines::default()));
    first.hear("goodbye");
    assert!(matches!(driver.next(0), Incoming::Link(LinkEvent::Waiting(_))));
    let _second = port.call();
    driver.expect_up();
}

#[test]
fn a_ping_is_answered_while_the_uart_is_far_behind() {
    let (mut driver, mut server) = in_channel();
    let talk = format!(":bob!u@h PRIVMSG #chess :{}\r\n", "x".repeat(400));
    server.say(&format!("{}PING :first\r\n", talk.repeat(2000)));
    server.hear("PONG :first\r\n");
    // Beyond the backlog's limit we cannot see a PING, and answer unasked.
    let lines = 2000 + flood(&mut server, talk.as_bytes()) / talk.len();
    server.hear("PONG :127.0.0.1\r\n");
    let line = format!("bob> {}\r\n", "x".repeat(400));
    assert!(driver.receive(lines * line.len()) == line.repeat(lines).as_bytes());
}

#[test]
fn a_full_flood_queue_drops_cts() {
    let (mut driver, _server) = in_channel();
    driver.await_cts();
    driver.send("talk\r".repeat(100));
    while driver.lines.cts {
        driver.next(0);
    }
    assert!(driver.lines.carrier);
}

#[test]
fn what_waits_for_the_flood_limit_is_sent_before_leaving() {
    let (mut driver, mut server) = in_channel();
    driver.await_cts();
    driver.send("1\r2\r3\r4\r5\r6\r7\r8\r");
    driver.line.drain(PATIENCE);
    driver.line.close();
    assert!(server.hear("QUIT").ends_with("PRIVMSG #chess :7\r\nPRIVMSG #chess :8\r\nQUIT"));
}

#[test]
fn a_link_that_is_to_stay_lost_is_not_called_again() {
    let (mut driver, peer) = called("telnet://HOST");
    driver.expect_up();
    driver.line.set_reopens_when_lost(false);
    drop(peer);
    driver.expect_down("closed the connection", false);
}

#[test]
fn a_telnet_synch_costs_no_character() {
    let (mut driver, mut peer) = called("telnet://HOST");
    driver.expect_up();
    peer.say("ab");
    socket2::SockRef::from(&peer.0).send_out_of_band(b"\xff\xf2").unwrap();
    peer.say("cd");
    assert_eq!(driver.receive(4), b"abcd");
}

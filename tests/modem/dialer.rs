//! The dialer alone against the test modem, on virtual time.

use std::time::Duration;

use cchess::internals::{
    hayes::{DialFailure, Dialer, DialerEvent, DialerOutput, Goal, ModemProfile, ResultCode},
    settings::Settings,
};

use crate::hayes::{BUSY, CONNECT, ERROR, Hayes, NO_CARRIER, NO_DIALTONE, RING};

const TICK: Duration = Duration::from_millis(10);
const CONNECTED: DialerEvent = DialerEvent::Connected { incoming: false };
const HUNG_UP: DialerEvent = DialerEvent::HungUp { confirmed: true };

struct Bench {
    dialer: Dialer,
    modem: Hayes,
    now: Duration,
    speed: u32,
    has_dcd: bool,
}

impl Bench {
    fn new(modem: Hayes) -> Self {
        Self { dialer: Dialer::default(), modem, now: Duration::ZERO, speed: 2400, has_dcd: false }
    }

    fn send(&mut self, text: &str) {
        for byte in text.bytes() {
            self.dialer.handle_sent(byte);
            if self.modem.speed.is_none_or(|speed| speed == self.speed) {
                self.modem.hear_computer(self.now, byte);
            }
        }
    }

    fn run(&mut self, seconds: u32) -> Vec<DialerEvent> {
        let mut events = Vec::new();
        for _ in 0..seconds * 100 {
            self.now += TICK;
            self.modem.advance(self.now);
            self.dialer.handle_carrier(self.has_dcd && self.modem.carrier);
            for byte in std::mem::take(&mut self.modem.to_computer) {
                self.dialer.handle_received(self.now, byte);
            }
            while let Some(output) = self.dialer.poll(self.now, true) {
                match output {
                    DialerOutput::Send(text) => self.send(&text),
                    DialerOutput::Dtr(high) => self.modem.dtr(high),
                    DialerOutput::Speed(speed) => self.speed = speed,
                    DialerOutput::Event(DialerEvent::Found) => {}
                    DialerOutput::Event(event) => events.push(event),
                }
            }
        }
        events
    }

    fn pursue(&mut self, goal: Goal, seconds: u32) -> Vec<DialerEvent> {
        self.dialer.start(goal, self.speed, &ModemProfile::new(&Settings::default()));
        self.run(seconds)
    }

    fn dial(&mut self, until_connected: bool, seconds: u32) -> Vec<DialerEvent> {
        self.pursue(Goal::Dial { command: "ATDTbbs.example:23".into(), until_connected }, seconds)
    }
}

#[test]
fn the_modems_speed_is_found_and_it_is_initialized() {
    for speed in [300, 600, 2400, 115_200] {
        let mut bench = Bench::new(Hayes::meeting(&[CONNECT]));
        bench.modem.speed = Some(speed);
        assert_eq!(bench.dial(false, 20), [CONNECTED]);
        assert_eq!(bench.speed, speed);
        assert_eq!(bench.modem.commands, ["AT", "ATE1Q0V1", "ATDTBBS.EXAMPLE:23"]);
    }
}

#[test]
fn a_quiet_modem_is_woken_and_a_missing_one_reported() {
    let mut bench = Bench::new(Hayes::default());
    bench.modem.quiet = true;
    assert_eq!(bench.pursue(Goal::Prepare, 5), [DialerEvent::Ready]);
    bench.modem.speed = Some(0);
    assert_eq!(bench.pursue(Goal::Prepare, 20), [DialerEvent::Failed(DialFailure::NoModem)]);
    assert_eq!(bench.speed, 2400);
}

#[test]
fn a_redial_outlasts_every_failure_but_a_refused_command() {
    let mut bench =
        Bench::new(Hayes::meeting(&[BUSY, BUSY, NO_CARRIER, NO_DIALTONE, CONNECT, ERROR]));
    assert_eq!(
        bench.dial(false, 30),
        [DialerEvent::Failed(DialFailure::Refused(ResultCode::Busy))]
    );
    assert_eq!(bench.dial(true, 30), [CONNECTED]);
    assert_eq!(
        bench.dial(true, 30),
        [HUNG_UP, DialerEvent::Failed(DialFailure::Refused(ResultCode::Error))]
    );
}

#[test]
fn a_call_that_nobody_answers_is_aborted_in_time_or_on_cancel() {
    let mut bench = Bench::new(Hayes::default());
    assert_eq!(bench.dial(false, 70), [DialerEvent::Failed(DialFailure::TimedOut)]);
    assert_eq!(bench.dial(true, 100), []);
    bench.dialer.cancel();
    assert_eq!(bench.run(100), []);
    assert_eq!(bench.modem.aborted_calls, 3);
}

#[test]
fn dtr_hangs_up_or_else_the_escape_does() {
    for (obeys_dtr, has_dcd) in [(true, true), (true, false), (false, true), (false, false)] {
        let mut bench = Bench::new(Hayes::meeting(&[CONNECT]));
        (bench.modem.obeys_dtr, bench.has_dcd) = (obeys_dtr, has_dcd);
        bench.dial(false, 5);
        bench.send("bye\r");
        assert_eq!(bench.pursue(Goal::HangUp, 10), [HUNG_UP]);
        assert!(!bench.modem.carrier && !bench.dialer.in_call());
        assert_eq!(bench.modem.commands.contains(&"ATH0".into()), !obeys_dtr);
    }
}

#[test]
fn a_call_dialed_by_hand_is_followed_in_words_and_in_digits() {
    for digits in [false, true] {
        let mut bench = Bench::new(Hayes::meeting(&[BUSY, CONNECT]));
        bench.modem.digits = digits;
        let by_hand = |command: &str| DialerEvent::DialedByHand(command.into());
        bench.send("atdt 555\r");
        assert_eq!(
            bench.run(2),
            [by_hand("atdt 555"), DialerEvent::Failed(DialFailure::Refused(ResultCode::Busy))]
        );
        bench.send("atdt 556\r");
        assert_eq!(bench.run(2), [by_hand("atdt 556"), CONNECTED]);
        bench.send("attend\r");
        bench.modem.hear_far_end(b"Choice:\r\n3\r\nBUSY\r\nRING\r\n(BOB) NO CARRIER\r\n");
        assert_eq!(bench.run(5), []);
        bench.modem.lose_carrier();
        assert_eq!(bench.run(5), [DialerEvent::Lost]);
    }
}

#[test]
fn a_carrier_that_rose_is_believed_over_the_text() {
    let mut bench = Bench::new(Hayes::meeting(&[CONNECT]));
    bench.has_dcd = true;
    bench.dial(false, 5);
    bench.modem.hear_far_end(b"\r\nNO CARRIER\r\n");
    assert_eq!(bench.run(5), []);
    bench.modem.lose_carrier();
    assert_eq!(bench.run(5), [DialerEvent::Lost]);
}

#[test]
fn a_ring_is_answered() {
    let mut bench = Bench::new(Hayes::meeting(&[CONNECT]));
    bench.modem.say(RING);
    assert_eq!(bench.run(1), [DialerEvent::Ring]);
    assert_eq!(bench.pursue(Goal::Answer, 5), [DialerEvent::Connected { incoming: true }]);
    assert_eq!(bench.modem.commands, ["ATA"]);
}

#[test]
fn talk_on_a_cable_is_no_call() {
    let mut bench = Bench::new(Hayes::default());
    bench
        .modem
        .to_computer
        .extend(b"1\r3\rCONNECTED\rCONNECT FOUR?\r(BOB) CONNECT\rNO CARRIER PIGEONS\r");
    assert_eq!(bench.run(5), []);
}

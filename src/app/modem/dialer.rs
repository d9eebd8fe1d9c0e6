//! Drives a Hayes modem: finds its speed, initializes it, dials, redials, answers and hangs up.

use std::{collections::VecDeque, time::Duration};

use super::{
    call::{Call, News},
    codes::Code,
    sender::Sender,
};
use crate::settings::{
    Settings,
    macros::{Piece, expand_for_modem},
};

/// After the port's own speed, the likeliest first. Wi-Fi modems come set to one of the first four.
const OTHER_SPEEDS: [u32; 10] = [115_200, 9600, 1200, 300, 2400, 19_200, 38_400, 57_600, 4800, 600];
const PROBE_WAIT: Duration = Duration::from_secs(1);
const COMMAND_WAIT: Duration = Duration::from_secs(3);
/// A modem may miss a command that follows hard on its last answer.
const SETTLE: Duration = Duration::from_millis(250);
const DTR_DROP: Duration = Duration::from_millis(500);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    Prepare,
    /// With the whole command, such as `ATDT555-0100`.
    Dial {
        command: String,
        until_connected: bool,
    },
    Answer,
    HangUp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    NoModem,
    Refused(Code),
    TimedOut,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Output {
    Send(String),
    Dtr(bool),
    Speed(u32),
    Event(Event),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A modem has answered `AT`.
    Found,
    Ready,
    DialedByHand(String),
    Ring,
    Connected,
    Failed(Failure),
    Lost,
    /// Not `confirmed` if neither the modem nor its carrier signal said so.
    HungUp {
        confirmed: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// The count of tries before this one.
    Probing(usize),
    Initializing,
    Calling,
    /// Before a redial.
    Resting(Failure),
    DroppingDtr,
    Escaping,
}

#[derive(Debug)]
struct Errand {
    goal: Goal,
    step: Step,
    sender: Sender,
    /// How long to wait for an answer once all is sent, and then until when.
    patience: Duration,
    gives_up_at: Option<Duration>,
    attempts: u32,
    first_speed: u32,
    settings: Settings,
}

#[derive(Debug, Default)]
pub struct Dialer {
    call: Call,
    errand: Option<Errand>,
    output: VecDeque<Output>,
}

impl Dialer {
    pub fn in_call(&self) -> bool {
        self.call.is_up()
    }

    /// The step in hand and the count of attempts. Meanwhile nothing else may be sent: any
    /// character would abort a dial or spoil a guard time.
    pub fn progress(&self) -> Option<(Step, u32)> {
        self.errand.as_ref().map(|errand| (errand.step, errand.attempts))
    }

    pub fn is_hanging_up(&self) -> bool {
        self.goal() == Some(&Goal::HangUp)
    }

    /// A call that is up is ended first. `speed` is the port's.
    pub fn start(&mut self, goal: Goal, speed: u32, settings: &Settings) {
        self.cancel();
        let first = match goal {
            _ if self.in_call() => Step::DroppingDtr,
            Goal::HangUp => Step::DroppingDtr,
            Goal::Answer => Step::Calling,
            Goal::Prepare | Goal::Dial { .. } => Step::Probing(0),
        };
        self.errand = Some(Errand {
            goal,
            step: first,
            sender: Sender::default(),
            patience: Duration::ZERO,
            gives_up_at: None,
            attempts: 0,
            first_speed: speed,
            settings: settings.clone(),
        });
        self.enter(first);
    }

    pub fn cancel(&mut self) {
        let Some(errand) = self.errand.take() else { return };
        match errand.step {
            Step::Probing(_) => self.output.push_back(Output::Speed(errand.first_speed)),
            Step::Calling => self.abort_call(),
            Step::DroppingDtr => self.output.push_back(Output::Dtr(true)),
            Step::Initializing | Step::Resting(_) | Step::Escaping => {}
        }
    }

    /// Every byte that is sent, whoever sends it.
    pub fn handle_sent(&mut self, byte: u8) {
        if let Some(command) = self.call.sent(byte).filter(|_| self.errand.is_none()) {
            self.tell(Event::DialedByHand(command));
        }
    }

    pub fn handle_received(&mut self, now: Duration, byte: u8) {
        let by_hand = self.errand.is_none() && self.call.is_calling();
        match self.call.heard(now, byte) {
            Some(News::Said(code)) if by_hand && !matches!(code, Code::Ok | Code::Ring) => {
                self.tell(Event::Failed(Failure::Refused(code)));
            }
            news => self.hear(news),
        }
    }

    pub fn handle_carrier(&mut self, carrier: bool) {
        let news = self.call.carrier(carrier);
        self.hear(news);
    }

    pub fn deadline(&self) -> Option<Duration> {
        let errand = self.errand.as_ref();
        let errand = errand.and_then(|errand| errand.sender.deadline().or(errand.gives_up_at));
        errand.into_iter().chain(self.call.deadline()).min()
    }

    /// `drained` says that the UART has sent all that it was given.
    pub fn poll(&mut self, now: Duration, drained: bool) -> Option<Output> {
        let news = self.call.advance(now);
        self.hear(news);
        while self.output.is_empty() {
            let errand = self.errand.as_mut()?;
            if let Some(text) = errand.sender.poll(now, drained) {
                return Some(Output::Send(text));
            }
            if !errand.sender.is_done()
                || *errand.gives_up_at.get_or_insert(now + errand.patience) > now
            {
                return None;
            }
            self.time_out();
        }
        self.output.pop_front()
    }

    fn tell(&mut self, event: Event) {
        self.output.push_back(Output::Event(event));
    }

    fn finish(&mut self, event: Event) {
        self.errand = None;
        self.tell(event);
    }

    fn enter(&mut self, step: Step) {
        let Some(errand) = &mut self.errand else { return };
        let seconds = |count: u32| Duration::from_secs(count.into());
        let command = |text: &str| vec![Piece::Pause(SETTLE), Piece::Text(format!("{text}\r"))];
        let (pieces, patience) = match step {
            // The second try is for a modem whose result codes are turned off.
            Step::Probing(tries) => (command(if tries == 1 { "ATQ0" } else { "AT" }), PROBE_WAIT),
            Step::Initializing if errand.settings.modem_init.is_empty() => (vec![], Duration::ZERO),
            Step::Initializing => (modem_string(&errand.settings.modem_init), COMMAND_WAIT),
            Step::Calling => {
                errand.attempts += 1;
                let text =
                    if let Goal::Dial { command, .. } = &errand.goal { command } else { "ATA" };
                (command(text), seconds(errand.settings.dial_seconds))
            }
            Step::Resting(_) => (vec![], seconds(errand.settings.redial_seconds)),
            Step::DroppingDtr => {
                self.output.push_back(Output::Dtr(false));
                (vec![], DTR_DROP)
            }
            Step::Escaping => (modem_string(&errand.settings.modem_hang_up), COMMAND_WAIT),
        };
        (errand.step, errand.patience, errand.gives_up_at) = (step, patience, None);
        errand.sender = Sender::default();
        errand.sender.queue(pieces);
    }

    fn hear(&mut self, news: Option<News>) {
        let Some(news) = news else { return };
        let step = self.errand.as_ref().map(|errand| (errand.step, errand.sender.is_done()));
        match (news, step) {
            (News::Connected, _) => self.finish(Event::Connected),
            (News::Said(Code::Ring), None) => self.tell(Event::Ring),
            (News::Lost, None) => self.tell(Event::Lost),
            (News::HungUp, None) => self.tell(Event::HungUp { confirmed: true }),
            (News::Lost | News::Said(Code::NoCarrier), Some((Step::DroppingDtr, _))) => {
                self.output.push_back(Output::Dtr(true));
                self.hung_up(true);
            }
            (News::Lost | News::HungUp, Some((Step::Escaping, _)))
            | (News::Said(Code::Ok | Code::NoCarrier), Some((Step::Escaping, true))) => {
                self.hung_up(true);
            }
            (News::Said(Code::Ok | Code::Error), Some((Step::Probing(_), _))) => {
                self.tell(Event::Found);
                self.enter(Step::Initializing);
            }
            // A modem that does not know a command of the string can most likely still dial.
            (News::Said(Code::Ok | Code::Error), Some((Step::Initializing, true))) => self.ready(),
            (News::Said(code), Some((Step::Calling, true)))
                if !matches!(code, Code::Ok | Code::Ring) =>
            {
                self.fail(Failure::Refused(code));
            }
            _ => {}
        }
    }

    fn time_out(&mut self) {
        let Some(Errand { step, first_speed, .. }) = self.errand else { return };
        match step {
            Step::Probing(0) => self.enter(Step::Probing(1)),
            Step::Probing(tries) => {
                let next =
                    OTHER_SPEEDS.into_iter().filter(|speed| *speed != first_speed).nth(tries - 1);
                self.output.push_back(Output::Speed(next.unwrap_or(first_speed)));
                match next {
                    Some(_) => self.enter(Step::Probing(tries + 1)),
                    None => self.finish(Event::Failed(Failure::NoModem)),
                }
            }
            Step::Initializing => self.ready(),
            Step::Calling => {
                self.abort_call();
                self.fail(Failure::TimedOut);
            }
            Step::Resting(_) => self.enter(Step::Calling),
            Step::DroppingDtr => {
                self.output.push_back(Output::Dtr(true));
                self.enter(Step::Escaping);
            }
            Step::Escaping => self.hung_up(false),
        }
    }

    /// Any character stops a modem that is dialing.
    fn abort_call(&mut self) {
        self.call.end();
        self.output.push_back(Output::Send("\r".into()));
    }

    fn goal(&self) -> Option<&Goal> {
        self.errand.as_ref().map(|errand| &errand.goal)
    }

    fn ready(&mut self) {
        match self.goal() {
            Some(Goal::Prepare) => self.finish(Event::Ready),
            _ => self.enter(Step::Calling),
        }
    }

    fn fail(&mut self, failure: Failure) {
        let can_pass = failure != Failure::Refused(Code::Error);
        match self.goal() {
            Some(Goal::Dial { until_connected: true, .. }) if can_pass => {
                self.enter(Step::Resting(failure));
            }
            _ => self.finish(Event::Failed(failure)),
        }
    }

    fn hung_up(&mut self, confirmed: bool) {
        self.call.end();
        self.tell(Event::HungUp { confirmed });
        match self.goal() {
            Some(Goal::HangUp) => self.errand = None,
            _ => self.enter(Step::Probing(0)),
        }
    }
}

/// A string of the user's, with the Enter that is easily forgotten.
fn modem_string(text: &str) -> Vec<Piece> {
    let mut pieces = expand_for_modem(text);
    let last_text = pieces.iter_mut().rev().find_map(|piece| match piece {
        Piece::Text(text) => Some(text),
        Piece::Pause(_) => None,
    });
    if let Some(text) = last_text.filter(|text| !text.ends_with(['\r', '\n', '+'])) {
        text.push('\r');
    }
    pieces
}

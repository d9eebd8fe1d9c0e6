//! Drives a Hayes modem: finds its speed, initializes it, dials, redials, answers and hangs up.

use std::{collections::VecDeque, time::Duration};

use super::{
    call::{Call, ModemEvent},
    codes::{AtCommand, ResultCode},
    profile::ModemProfile,
    sender::CommandSender,
};
use crate::settings::macros::MacroPart;

/// These are tried after the port's own speed. Wi-Fi modems come set to one of the first four.
const OTHER_SPEEDS: [u32; 10] = [115_200, 9600, 1200, 300, 2400, 19_200, 38_400, 57_600, 4800, 600];
const PROBE_WAIT: Duration = Duration::from_secs(1);
const COMMAND_WAIT: Duration = Duration::from_secs(3);
/// A modem may miss a command that follows hard on its last answer.
const SETTLE: Duration = Duration::from_millis(250);
const DTR_DROP: Duration = Duration::from_millis(500);

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    Prepare,
    Dial {
        /// This is the whole command, such as `ATDT555-0100`.
        command: String,
        until_connected: bool,
    },
    Answer,
    HangUp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DialFailure {
    NoModem,
    Refused(ResultCode),
    TimedOut,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DialerOutput {
    Send(String),
    Dtr(bool),
    Speed(u32),
    Event(DialerEvent),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DialerEvent {
    /// A modem has answered a command.
    Found,
    Ready,
    DialedByHand(String),
    Ring,
    Connected {
        incoming: bool,
    },
    Failed(DialFailure),
    Lost,
    /// It is not `confirmed` if neither the modem nor its carrier signal said so.
    HungUp {
        confirmed: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DialStage {
    /// It holds the count of tries before this one.
    Probing(usize),
    Initializing,
    Calling,
    AwaitingRedial(DialFailure),
    DroppingDtr,
    Escaping,
}

/// An operation is the work towards one goal.
#[derive(Debug)]
struct Operation {
    goal: Goal,
    stage: DialStage,
    sender: CommandSender,
    /// An answer is awaited this long once all is sent.
    time_limit: Duration,
    gives_up_at: Option<Duration>,
    attempts: u32,
    first_speed: u32,
    profile: ModemProfile,
}

#[derive(Debug, Default)]
pub struct Dialer {
    call: Call,
    operation: Option<Operation>,
    output: VecDeque<DialerOutput>,
}

impl Dialer {
    pub fn in_call(&self) -> bool {
        self.call.is_up()
    }

    /// Takes a call to be up, although its CONNECT was never seen.
    pub fn assume_call(&mut self) {
        self.call.assume_up();
    }

    /// While it is busy nothing else may be sent: a character would abort a dial or spoil a guard
    /// time.
    pub fn is_busy(&self) -> bool {
        self.operation.is_some()
    }

    /// Says whether a command has been sent that a modem would answer.
    pub fn awaits_result(&self) -> bool {
        self.is_busy() || self.call.pending_command().is_some()
    }

    /// Returns the stage in hand and the count of calls that have been tried.
    pub fn progress(&self) -> Option<(DialStage, u32)> {
        self.operation.as_ref().map(|operation| (operation.stage, operation.attempts))
    }

    pub fn is_hanging_up(&self) -> bool {
        self.goal() == Some(&Goal::HangUp)
    }

    /// A call that is up is ended first. `speed` is the port's.
    pub fn start(&mut self, goal: Goal, speed: u32, profile: &ModemProfile) {
        self.cancel();
        let stage = match goal {
            _ if self.in_call() => DialStage::DroppingDtr,
            Goal::HangUp => DialStage::DroppingDtr,
            Goal::Answer => DialStage::Calling,
            Goal::Prepare | Goal::Dial { .. } => DialStage::Probing(0),
        };
        self.operation = Some(Operation {
            goal,
            stage,
            sender: CommandSender::default(),
            time_limit: Duration::ZERO,
            gives_up_at: None,
            attempts: 0,
            first_speed: speed,
            profile: profile.clone(),
        });
        self.enter(stage);
    }

    pub fn cancel(&mut self) {
        let Some(operation) = self.operation.take() else { return };
        log::debug!("dialer: cancelled while {:?}", operation.stage);
        match operation.stage {
            DialStage::Probing(_) => {
                self.output.push_back(DialerOutput::Speed(operation.first_speed))
            }
            DialStage::Calling => self.abort_call(),
            DialStage::DroppingDtr => self.output.push_back(DialerOutput::Dtr(true)),
            DialStage::Initializing | DialStage::AwaitingRedial(_) | DialStage::Escaping => {}
        }
    }

    /// It must be given every byte that may be meant for the modem, its own included.
    pub fn handle_sent(&mut self, byte: u8) {
        if let Some(command) = self.call.handle_sent(byte)
            && !self.is_busy()
        {
            self.tell(DialerEvent::DialedByHand(command));
        }
    }

    pub fn handle_received(&mut self, now: Duration, byte: u8) {
        let command = self.call.pending_command();
        match (self.call.handle_received(now, byte), command) {
            (Some(ModemEvent::Said(code)), Some(command))
                if !self.is_busy() && code != ResultCode::Ring =>
            {
                self.tell(DialerEvent::Found);
                if matches!(command, AtCommand::Dial | AtCommand::Answer) && code != ResultCode::Ok
                {
                    self.tell(DialerEvent::Failed(DialFailure::Refused(code)));
                }
            }
            (Some(event), _) => self.handle_modem_event(event),
            (None, _) => {}
        }
    }

    pub fn handle_carrier(&mut self, is_high: bool) {
        if let Some(event) = self.call.handle_carrier(is_high) {
            self.handle_modem_event(event);
        }
    }

    pub fn deadline(&self) -> Option<Duration> {
        let own = self.operation.as_ref().and_then(|it| it.sender.deadline().or(it.gives_up_at));
        own.into_iter().chain(self.call.deadline()).min()
    }

    /// `drained` says that the UART has sent all that it was given.
    pub fn poll(&mut self, now: Duration, drained: bool) -> Option<DialerOutput> {
        if let Some(event) = self.call.advance(now) {
            self.handle_modem_event(event);
        }
        while self.output.is_empty() {
            let operation = self.operation.as_mut()?;
            if let Some(text) = operation.sender.poll(now, drained) {
                return Some(DialerOutput::Send(text));
            }
            if !operation.sender.is_done() {
                return None;
            }
            if *operation.gives_up_at.get_or_insert(now + operation.time_limit) > now {
                return None;
            }
            self.time_out();
        }
        self.output.pop_front()
    }

    fn tell(&mut self, event: DialerEvent) {
        self.output.push_back(DialerOutput::Event(event));
    }

    fn finish(&mut self, event: DialerEvent) {
        log::debug!("dialer: {event:?}");
        self.operation = None;
        self.tell(event);
    }

    fn enter(&mut self, stage: DialStage) {
        let Some(operation) = &mut self.operation else { return };
        log::debug!("dialer: {stage:?}");
        let profile = &operation.profile;
        let command =
            |text: &str| vec![MacroPart::Pause(SETTLE), MacroPart::Text(format!("{text}\r"))];
        let (pieces, time_limit) = match stage {
            // The second try is for a modem whose result codes are turned off.
            DialStage::Probing(1) => (command("ATQ0"), PROBE_WAIT),
            DialStage::Probing(_) => (command("AT"), PROBE_WAIT),
            DialStage::Initializing if profile.initialization.is_empty() => {
                (vec![], Duration::ZERO)
            }
            DialStage::Initializing => (profile.initialization.clone(), COMMAND_WAIT),
            DialStage::Calling => {
                operation.attempts += 1;
                match &operation.goal {
                    Goal::Dial { command: dial, .. } => (command(dial), profile.answer_limit),
                    _ => (command("ATA"), profile.answer_limit),
                }
            }
            DialStage::AwaitingRedial(_) => (vec![], profile.redial_pause),
            DialStage::DroppingDtr => {
                self.output.push_back(DialerOutput::Dtr(false));
                (vec![], DTR_DROP)
            }
            DialStage::Escaping => (profile.hang_up.clone(), COMMAND_WAIT),
        };
        operation.stage = stage;
        operation.time_limit = time_limit;
        operation.gives_up_at = None;
        operation.sender = CommandSender::default();
        operation.sender.queue(pieces);
    }

    fn handle_modem_event(&mut self, event: ModemEvent) {
        use ModemEvent::{Connected, HungUp, Lost, Said};
        use ResultCode::{Error, NoCarrier, Ok, Ring};

        let stage = self.operation.as_ref().map(|operation| operation.stage);
        let all_sent = self.operation.as_ref().is_some_and(|operation| operation.sender.is_done());
        match (event, stage) {
            (Connected { incoming }, _) => self.finish(DialerEvent::Connected { incoming }),
            (Said(Ring), None) => self.tell(DialerEvent::Ring),
            (Lost, None) => self.tell(DialerEvent::Lost),
            (HungUp, None) => self.tell(DialerEvent::HungUp { confirmed: true }),
            (Lost | Said(NoCarrier), Some(DialStage::DroppingDtr)) => {
                self.output.push_back(DialerOutput::Dtr(true));
                self.hung_up(true);
            }
            (Lost | HungUp, Some(DialStage::Escaping)) => self.hung_up(true),
            (Said(Ok | NoCarrier), Some(DialStage::Escaping)) if all_sent => self.hung_up(true),
            (Said(Ok | Error), Some(DialStage::Probing(_))) => {
                self.tell(DialerEvent::Found);
                self.enter(DialStage::Initializing);
            }
            // A modem that does not know a command of the string can most likely still dial.
            (Said(Ok | Error), Some(DialStage::Initializing)) if all_sent => self.initialized(),
            (Said(Ok | Ring), Some(DialStage::Calling)) => {}
            (Said(code), Some(DialStage::Calling)) if all_sent => {
                self.fail(DialFailure::Refused(code))
            }
            _ => {}
        }
    }

    fn time_out(&mut self) {
        let Some(Operation { stage, first_speed, .. }) = self.operation else { return };
        match stage {
            DialStage::Probing(0) => self.enter(DialStage::Probing(1)),
            DialStage::Probing(tries) => {
                let mut others = OTHER_SPEEDS.into_iter().filter(|speed| *speed != first_speed);
                let next = others.nth(tries - 1);
                self.output.push_back(DialerOutput::Speed(next.unwrap_or(first_speed)));
                match next {
                    Some(_) => self.enter(DialStage::Probing(tries + 1)),
                    None => self.finish(DialerEvent::Failed(DialFailure::NoModem)),
                }
            }
            DialStage::Initializing => self.initialized(),
            DialStage::Calling => {
                self.abort_call();
                self.fail(DialFailure::TimedOut);
            }
            DialStage::AwaitingRedial(_) => self.enter(DialStage::Calling),
            DialStage::DroppingDtr => {
                self.output.push_back(DialerOutput::Dtr(true));
                self.enter(DialStage::Escaping);
            }
            DialStage::Escaping => self.hung_up(false),
        }
    }

    /// Any character stops a modem that is dialing.
    fn abort_call(&mut self) {
        self.call.end();
        self.output.push_back(DialerOutput::Send("\r".into()));
    }

    fn goal(&self) -> Option<&Goal> {
        self.operation.as_ref().map(|operation| &operation.goal)
    }

    fn initialized(&mut self) {
        match self.goal() {
            Some(Goal::Prepare) => self.finish(DialerEvent::Ready),
            _ => self.enter(DialStage::Calling),
        }
    }

    fn fail(&mut self, failure: DialFailure) {
        let may_pass = failure != DialFailure::Refused(ResultCode::Error);
        match self.goal() {
            Some(Goal::Dial { until_connected: true, .. }) if may_pass => {
                self.enter(DialStage::AwaitingRedial(failure));
            }
            _ => self.finish(DialerEvent::Failed(failure)),
        }
    }

    fn hung_up(&mut self, confirmed: bool) {
        self.call.end();
        if self.is_hanging_up() {
            self.finish(DialerEvent::HungUp { confirmed });
        } else {
            self.tell(DialerEvent::HungUp { confirmed });
            self.enter(DialStage::Probing(0));
        }
    }
}

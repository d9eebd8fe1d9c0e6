//! This module opens links, and dials, answers, loses and hangs up calls.

use std::{collections::VecDeque, time::Duration};

use super::{
    event::{CallEvent, CallStage, ConnectionEvent as Event, LineNotice, Purpose, SendError},
    host::{Incoming, LinkRequest},
    link::{LinkState, LinkStatus, Medium},
    modem::Modem,
    options::{LineOptions, Playing},
    phone::{Attempt, CallCommand, Number, Phone, Target},
    port::PortQueue,
};
use crate::{
    conference::{Line, LineKind},
    hayes::{self, DialFailure, DialerEvent, Goal},
    link::{Address, LinkEvent},
    pc::{com::ComPort, serial::Framing},
};

const DEMO_FRAMING: Framing = Framing { speed: 1200, ..Framing::NETWORK };

#[derive(Debug)]
pub struct Calls {
    now: Duration,
    options: LineOptions,
    link: LinkStatus,
    port: PortQueue,
    modem: Modem,
    phone: Phone,
    /// This goes up whenever someone new may be at the far end.
    count: u32,
    /// It is false only on a link that was simply opened, where the user's word is taken.
    may_meet_logon: bool,
    events: VecDeque<Event>,
}

impl Calls {
    pub fn new(options: LineOptions) -> Self {
        Self {
            now: Duration::ZERO,
            link: LinkStatus::new(Medium::None),
            port: PortQueue::new(options.default_framing),
            modem: Modem::new(),
            phone: Phone::default(),
            count: 0,
            may_meet_logon: false,
            events: VecDeque::new(),
            options,
        }
    }

    pub fn options(&self) -> &LineOptions {
        &self.options
    }

    pub fn set_options(&mut self, options: LineOptions) {
        self.port.set_secret(options.playing == Playing::InSecret);
        self.options = options;
    }

    pub fn link(&self) -> &LinkStatus {
        &self.link
    }

    pub fn port(&self) -> &PortQueue {
        &self.port
    }

    pub fn modem(&self) -> &Modem {
        &self.modem
    }

    pub fn phone(&self) -> &Phone {
        &self.phone
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    pub fn kind(&self) -> LineKind {
        if self.link.address().is_none() {
            return LineKind::Direct;
        }
        self.options.kind.or(self.modem.kind_of_call()).unwrap_or(self.link.usual_kind())
    }

    /// Says whether the call may begin at a password prompt. IRC and another CCHESS have none.
    pub fn begins_with_logon(&self) -> bool {
        self.may_meet_logon && self.kind() == LineKind::Conference && !self.link.is_irc()
    }

    pub fn progress(&self) -> Option<(&Purpose, CallStage)> {
        let stage = match (self.modem.progress(), self.link.state()) {
            (Some((stage, attempt)), _) => {
                CallStage::Modem { stage, attempt, framing: self.port.framing() }
            }
            (None, LinkState::Down { retrying: true }) => CallStage::RetryingLink,
            (None, _) => CallStage::OpeningLink,
        };
        Some((self.phone.purpose()?, stage))
    }

    pub fn would_hang_up_for(&self, number: &Number) -> bool {
        let replaces_link = matches!(number.target, Target::Link(_)) || !self.link.may_have_modem();
        self.modem.in_call() || (self.link.is_up() && !self.link.is_serial() && replaces_link)
    }

    pub fn poll_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    pub fn obey(&mut self, command: CallCommand) {
        match command {
            CallCommand::Open { address, framing, persistent } => {
                self.open(address, framing, persistent);
            }
            CallCommand::Reopen { address, framing, kind } => {
                self.open(address, framing, true);
                self.may_meet_logon = true;
                if kind == LineKind::Conference {
                    self.link.assume_conference();
                }
                if self.begins_with_logon() {
                    self.notify(LineNotice::LogOnAndResume);
                }
            }
            CallCommand::Close => self.close(Medium::None, self.options.default_framing),
            CallCommand::PlugDemoCable => self.close(Medium::DemoCable, DEMO_FRAMING),
            CallCommand::FindModem { address, framing } => {
                self.open(address, framing, false);
                self.attempt(Attempt::with_modem(Purpose::FindModem, Goal::Prepare));
            }
            CallCommand::Dial(number) => self.dial(number, false),
            CallCommand::Redial => match self.phone.last_number() {
                Some(number) => self.dial(number.clone(), true),
                None => self.notify(LineNotice::NothingToRedial),
            },
            CallCommand::Answer => self.attempt(Attempt::with_modem(Purpose::Answer, Goal::Answer)),
            CallCommand::Cancel => self.cancel(),
            CallCommand::HangUp => self.hang_up(),
            CallCommand::DismissCaller if self.modem.in_call() => self.hang_up(),
            CallCommand::DismissCaller if self.link.has_caller() => self.port.set_dtr(false),
            CallCommand::DismissCaller => {}
            CallCommand::GiveUp(reason) if self.link.is_serial() => {
                self.notify(LineNotice::FromLink(reason));
            }
            CallCommand::GiveUp(reason) => {
                self.leave_up(LinkState::Down { retrying: false });
                self.events.extend([Event::CloseLink, Event::Call(CallEvent::OpenFailed(reason))]);
            }
            CallCommand::FollowServer(state) => {
                self.link.set_state(state);
                self.link.set_carrier(state == LinkState::Up);
                self.phone.finish();
            }
            CallCommand::HangUpAtExit => self.hang_up_at_exit(),
            CallCommand::SetFraming(framing) => self.port.set_framing(framing),
            CallCommand::SetUtf8(is_utf8) => self.link.set_utf8(is_utf8),
            CallCommand::SendBreak(length) => self.port.send_break(length),
        }
    }

    pub fn handle_incoming(&mut self, incoming: Incoming) {
        match incoming {
            // They come through the UART.
            Incoming::Bytes(_) => {}
            Incoming::NoModemLines => self.link.forget_carrier(),
            Incoming::Modem(lines) => self.handle_carrier(lines.carrier),
            Incoming::Framing(found) => self.port.adopt_framing(found),
            Incoming::Link(event) => self.handle_link_event(event),
        }
    }

    pub fn send_commands(&mut self, bytes: &[u8]) -> Result<(), SendError> {
        self.modem.send_commands(bytes, &mut self.port)
    }

    /// Asks a port that may have an unseen modem on it. Data is held back until that is known.
    pub fn test_for_modem(&mut self) -> Result<(), SendError> {
        self.modem.test(self.now, &mut self.port)
    }

    pub fn send_data(&mut self, bytes: &[u8]) -> Result<(), SendError> {
        self.modem.send_data(bytes, &mut self.port)
    }

    pub fn discard_unsent(&mut self) {
        self.port.discard_unsent();
    }

    pub fn take_received(&mut self, now: Duration, port: &mut ComPort) -> Vec<u8> {
        self.now = now;
        self.port.receive(now, port)
    }

    pub fn flush(&mut self, port: &mut ComPort) {
        self.port.flush(port);
    }

    /// Takes a byte and the line that it ends, and returns the line that may now be read.
    pub fn pass_line(&mut self, byte: u8, line: Option<Line>) -> Option<Line> {
        if let Some(line) = &line {
            self.modem.handle_line(&line.text, &self.options.id, &mut self.port);
        }
        self.modem.pass_line(self.now, byte, line)
    }

    /// On a network, RING and CONNECT are a service's words unless a modem has been spoken to.
    pub fn handle_result_byte(&mut self, byte: u8) {
        if self.link.is_serial() || (self.link.may_have_modem() && self.modem.is_listened_to()) {
            self.modem.handle_result_byte(self.now, byte);
            self.run_dialer();
        }
    }

    /// Does what is due, and returns a line that was held back.
    pub fn advance(&mut self) -> Option<Line> {
        self.run_dialer();
        // A BBS that has said goodbye is called again only for the sake of a game.
        let reopens = !self.link.is_bbs() || self.options.playing.is_on_line();
        if self.link.set_reopens_when_lost(reopens) {
            self.events.push_back(Event::ReopenWhenLost(reopens));
        }
        self.modem.advance(self.now, &mut self.port)
    }

    fn notify(&mut self, notice: LineNotice) {
        self.events.push_back(Event::Notice(notice));
    }

    fn open(&mut self, address: Address, framing: Framing, persistent: bool) {
        self.replace_link(Medium::Address(address.clone()), framing);
        let (our_id, named) = (self.options.id.clone(), self.options.named);
        let request = LinkRequest { address, framing, our_id, persistent, named };
        self.events.push_back(Event::OpenLink(request));
    }

    fn close(&mut self, medium: Medium, framing: Framing) {
        self.replace_link(medium, framing);
        self.events.push_back(Event::CloseLink);
    }

    fn replace_link(&mut self, medium: Medium, framing: Framing) {
        self.link = LinkStatus::new(medium);
        self.port = PortQueue::new(framing);
        self.modem = Modem::new();
        self.phone.finish();
        self.may_meet_logon = false;
    }

    fn dial(&mut self, number: Number, is_redial: bool) {
        let goal = match number.target.clone() {
            Target::Link(address) => {
                self.open(address, number.framing, is_redial);
                None
            }
            Target::Modem(command) => {
                if !self.link.may_have_modem() {
                    self.open(self.options.default_port.clone(), number.framing, false);
                } else if !self.modem.in_call() {
                    self.port.set_framing(number.framing);
                }
                Some(Goal::Dial { command, until_connected: is_redial })
            }
        };
        if !self.phone.was_last_called(&number.target) {
            self.modem.forget_far_end();
        }
        // A redial leaves the user where they are, but a logon script types on the CRT side.
        let is_fresh = !is_redial && self.options.playing == Playing::Nowhere;
        let attempt = Attempt {
            purpose: Purpose::Call(number.name.clone()),
            goal,
            logon: number.logon.clone(),
            wants_terminal: is_fresh || number.logon.is_some(),
        };
        self.link.set_utf8(number.is_utf8);
        self.phone.remember(number);
        self.events.push_back(Event::StopLogon);
        self.attempt(attempt);
    }

    fn attempt(&mut self, attempt: Attempt) {
        self.phone.begin(self.now, attempt);
        self.events.push_back(Event::Call(CallEvent::Begun));
        if self.link.is_up() {
            self.go_on_with_attempt();
        }
    }

    fn go_on_with_attempt(&mut self) {
        if let Some(goal) = self.phone.take_goal() {
            self.modem.start(goal, &mut self.port, &self.options.modem);
        } else if self.phone.purpose().is_some() {
            self.arrive();
        }
    }

    /// A call has gone through.
    fn arrive(&mut self) {
        self.count += 1;
        self.may_meet_logon = true;
        let Some(attempt) = self.phone.finish() else { return };
        if attempt.wants_terminal && (self.begins_with_logon() || attempt.logon.is_some()) {
            self.events.push_back(Event::Call(CallEvent::TerminalWanted));
        }
        if let Some(script) = attempt.logon {
            self.events.push_back(Event::RunLogon(script));
        }
    }

    /// What was meant for this call must not reach the next one.
    fn lose_call(&mut self) {
        self.port.discard_unsent();
        self.may_meet_logon = true;
        self.events.push_back(Event::StopLogon);
    }

    fn cancel(&mut self) {
        self.modem.cancel();
        if self.phone.finish().is_some() && !self.link.is_up() {
            self.obey(CallCommand::Close);
        }
    }

    fn hang_up(&mut self) {
        self.cancel();
        self.events.push_back(Event::StopLogon);
        if self.link.state() == LinkState::Closed {
            self.notify(LineNotice::NothingToHangUp);
        } else if self.link.is_up() && (self.link.is_serial() || self.modem.in_call()) {
            self.notify(LineNotice::HangingUp);
            self.modem.start(Goal::HangUp, &mut self.port, &self.options.modem);
        } else {
            if let Some(address) = self.link.address()
                && !address.is_serial()
            {
                self.phone.remember_link(address, self.port.framing());
            }
            self.obey(CallCommand::Close);
            self.notify(LineNotice::HungUp { confirmed: true });
        }
    }

    /// Closing the port drops DTR, but many modems ignore that.
    fn hang_up_at_exit(&mut self) {
        let is_calling = matches!(self.modem.progress(), Some((hayes::DialStage::Calling, _)));
        let is_off_hook = self.link.is_up() && (self.modem.in_call() || is_calling);
        if is_off_hook && !self.options.piggyback && !self.modem.is_hanging_up() {
            self.phone.finish();
            self.modem.start(Goal::HangUp, &mut self.port, &self.options.modem);
        }
    }

    /// A network link's carrier only repeats what its events say.
    fn handle_carrier(&mut self, is_high: bool) {
        if !self.link.set_carrier(is_high) || !self.link.is_serial() {
            return;
        }
        // On a cable it is the other program's DTR, and no CONNECT will follow.
        if is_high && self.kind() == LineKind::Direct && !self.modem.is_present() {
            self.count += 1;
        }
        self.modem.handle_carrier(is_high);
        self.run_dialer();
    }

    fn handle_link_event(&mut self, event: LinkEvent) {
        match event {
            LinkEvent::Up => {
                if self.link.has_been_up() {
                    self.notify(LineNotice::LinkIsBack);
                } else if let Some(address) = self.link.address()
                    && !address.is_serial()
                {
                    self.notify(LineNotice::Connected(address.clone()));
                }
                self.link.set_state(LinkState::Up);
                self.count += 1;
                self.go_on_with_attempt();
            }
            LinkEvent::Waiting(what_for) => {
                self.leave_up(LinkState::Waiting);
                self.notify(LineNotice::FromLink(what_for));
            }
            LinkEvent::Down { reason, retrying } => self.handle_link_down(reason, retrying),
            LinkEvent::Notice(text) => self.notify(LineNotice::FromLink(text)),
            LinkEvent::RemoteEcho(echoes) => self.link.set_remote_echo(echoes),
            LinkEvent::NamedUs(id) => self.events.push_back(Event::NamedUs(id)),
            LinkEvent::Channel { name, topic } => {
                self.events.push_back(Event::Channel { name, topic })
            }
            LinkEvent::Present(ids) => self.events.push_back(Event::PeersPresent(ids)),
            LinkEvent::Joined(id) => self.events.push_back(Event::PeerJoined(id)),
            LinkEvent::Left(id) => self.events.push_back(Event::PeerLeft(id)),
            LinkEvent::Renamed { from, to } => {
                self.events.push_back(Event::PeerRenamed { from, to });
            }
        }
    }

    fn handle_link_down(&mut self, reason: String, retrying: bool) {
        let was_up = self.link.is_up();
        let is_over = self.link.has_been_up() && !self.link.reopens_when_lost();
        let retrying = retrying && !is_over;
        self.leave_up(LinkState::Down { retrying });
        if !retrying {
            self.phone.finish();
        }
        if is_over && let Some(address) = self.link.address().cloned() {
            self.phone.remember_link(&address, self.port.framing());
            self.events.push_back(Event::CloseLink);
            self.notify(LineNotice::CallOver(reason));
        } else if retrying || self.link.has_been_up() {
            self.notify(LineNotice::LinkLost { reason, was_up });
        } else {
            self.events.push_back(Event::Call(CallEvent::OpenFailed(reason)));
        }
    }

    fn leave_up(&mut self, state: LinkState) {
        if self.link.is_up() {
            if self.modem.is_present() || self.link.is_bbs() {
                self.lose_call();
            }
            self.port.discard_unsent();
            self.port.set_dtr(true);
            self.modem.reset();
            self.phone.finish();
        }
        self.link.set_state(state);
    }

    fn run_dialer(&mut self) {
        loop {
            let was_testing = self.modem.is_testing();
            match self.modem.poll(self.now, &mut self.port) {
                Some(DialerEvent::Found) if was_testing => self.notify(LineNotice::ModemOnPort),
                Some(event) => self.handle_dialer_event(event),
                None => return,
            }
        }
    }

    fn handle_dialer_event(&mut self, event: DialerEvent) {
        let framing = self.port.framing();
        match event {
            DialerEvent::Found => {}
            DialerEvent::Ready => {
                self.phone.finish();
                self.events.push_back(Event::Call(CallEvent::ModemReady));
                self.notify(LineNotice::ModemAnswers(framing));
            }
            DialerEvent::DialedByHand(command) => {
                if !self.phone.was_last_called(&Target::Modem(command.clone())) {
                    self.modem.forget_far_end();
                }
                self.phone.remember_dial_command(self.now, command, framing);
            }
            DialerEvent::Ring if self.options.piggyback => {}
            DialerEvent::Ring => {
                self.phone.ring();
                self.notify(LineNotice::Ringing);
            }
            DialerEvent::Connected { .. } => {
                self.phone.remember_framing(framing);
                if self.phone.purpose().is_some() && !self.options.terminal_is_shown {
                    self.notify(LineNotice::CallConnected(self.kind()));
                }
                self.arrive();
            }
            DialerEvent::Failed(failure) => self.fail(failure),
            DialerEvent::Lost => {
                self.lose_call();
                let can_redial = self.phone.last_number().is_some();
                self.notify(LineNotice::CarrierLost { can_redial });
            }
            // It was hung up to make way for another call.
            DialerEvent::HungUp { .. } if self.phone.purpose().is_some() => {}
            DialerEvent::HungUp { confirmed } => {
                self.lose_call();
                self.notify(LineNotice::HungUp { confirmed });
            }
        }
    }

    fn fail(&mut self, failure: DialFailure) {
        let can_redial = failure != DialFailure::NoModem && self.phone.last_number().is_some();
        self.events.push_back(match self.phone.finish() {
            Some(Attempt { purpose, .. }) => {
                Event::Call(CallEvent::Failed { purpose, failure, can_redial })
            }
            None => Event::Notice(LineNotice::DialFailed(failure)),
        });
    }
}

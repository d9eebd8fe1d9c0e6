//! The connection is the one owner of the line. It gives the line's bytes to one owner at a time.
//!
//! Commands may come at any time. The UART is touched only in [`Connection::advance`] and
//! [`Connection::flush`], and all that follows comes out of [`Connection::poll_event`].

mod calls;
mod crt;
mod decoder;
mod diagnosis;
mod event;
mod far_end;
mod host;
mod link;
mod modem;
mod music;
mod options;
mod outgoing;
mod owner;
mod phone;
mod port;
mod server_console;
mod trace;
mod transcript;
mod transfers;
mod typing;

use std::{collections::VecDeque, time::Duration};

use self::{
    calls::Calls,
    crt::Crt,
    diagnosis::LineMonitor,
    link::LinkStatus,
    owner::{Owner, Ownership},
    phone::Phone,
    port::PortQueue,
    server_console::ServerConsole,
    transcript::Transcript,
    transfers::{Reception, Transfers},
    typing::TypedLine,
};
pub use self::{
    diagnosis::Diagnosis,
    event::{CallEvent, CallStage, ConnectionEvent, LineNotice, Purpose, SendError},
    host::{Incoming, LinkRequest, Named},
    link::{LinkState, charset_of, usual_framing},
    options::{LineOptions, Playing},
    phone::{CallCommand, Number, Target},
    trace::{TRACE_ROW_BYTES, TraceDirection},
};
use crate::{
    ansi::{Response, Terminal},
    conference::{self, Charset, Line, LineAssembler, LineKind},
    hayes::{self, CommandSender},
    link::Address,
    pc::{com::ComPort, serial::Framing},
    settings::macros::MacroPart,
    transfer::Plan,
};

pub struct Connection {
    now: Duration,
    ownership: Ownership,
    calls: Calls,
    assembler: LineAssembler,
    crt: Crt,
    typed: TypedLine,
    server_console: ServerConsole,
    /// The last thing sent did not end its line.
    is_mid_line: bool,
    masks_parity: bool,
    macros: CommandSender,
    monitor: LineMonitor,
    transcript: Transcript,
    transfers: Transfers,
    call_began_at: Duration,
    events: VecDeque<ConnectionEvent>,
}

impl Connection {
    pub fn new(options: LineOptions) -> Self {
        Self {
            now: Duration::ZERO,
            ownership: Ownership::new(),
            assembler: LineAssembler::new(Charset::Cp437),
            crt: Crt::new(&options),
            typed: TypedLine::default(),
            server_console: ServerConsole::default(),
            is_mid_line: false,
            masks_parity: false,
            macros: CommandSender::default(),
            monitor: LineMonitor::new(options.default_framing),
            transcript: Transcript::new(),
            transfers: Transfers::default(),
            call_began_at: Duration::ZERO,
            events: VecDeque::new(),
            calls: Calls::new(options),
        }
    }

    pub fn set_options(&mut self, options: LineOptions) {
        self.crt.configure(&options, self.charset());
        self.transcript.set_omits_commands(options.playing == Playing::InSecret);
        self.calls.set_options(options);
    }

    pub fn link(&self) -> &LinkStatus {
        self.calls.link()
    }

    pub fn port(&self) -> &PortQueue {
        self.calls.port()
    }

    pub fn phone(&self) -> &Phone {
        self.calls.phone()
    }

    pub fn address(&self) -> Option<&Address> {
        self.link().address()
    }

    pub fn state(&self) -> LinkState {
        self.link().state()
    }

    pub fn is_up(&self) -> bool {
        self.link().is_up()
    }

    pub fn is_demo_cable(&self) -> bool {
        self.link().is_demo_cable()
    }

    pub fn framing(&self) -> Framing {
        self.port().framing()
    }

    pub fn kind(&self) -> LineKind {
        self.calls.kind()
    }

    pub fn charset(&self) -> Charset {
        self.link().charset(self.framing())
    }

    pub fn has_modem(&self) -> bool {
        self.calls.modem().is_present()
    }

    pub fn has_server(&self) -> bool {
        self.ownership.owner() == Owner::Server
    }

    pub fn is_hanging_up(&self) -> bool {
        self.calls.modem().is_hanging_up()
    }

    /// Says whether something that was sent has yet to leave.
    pub fn has_unsent(&self) -> bool {
        !self.port().is_drained() || self.is_testing_for_modem()
    }

    pub fn is_testing_for_modem(&self) -> bool {
        self.calls.modem().is_testing()
    }

    /// Returns the name of the far end, and when the call to it began.
    pub fn call(&self) -> Option<(String, Duration)> {
        let address = self.address()?;
        let dialed = self.phone().name_called(address, self.calls.modem().in_call());
        let name = dialed.map_or_else(|| address.label(), str::to_owned);
        self.ownership.owner().has_far_end().then_some((name, self.call_began_at))
    }

    /// Says whether we show what is typed. A telnet server's word comes first (RFC 857).
    pub fn echoes(&self) -> bool {
        self.link().remote_echo().map_or(self.calls.options().echo, |remote| !remote)
    }

    pub fn transfers(&self) -> &Transfers {
        &self.transfers
    }

    /// Says how far the call that is being placed has come.
    pub fn progress(&self) -> Option<(&Purpose, CallStage)> {
        self.calls.progress()
    }

    /// Says whether dialing this number would end a call, so that the user should be asked first.
    pub fn would_hang_up_for(&self, number: &Number) -> bool {
        self.calls.would_hang_up_for(number)
    }

    /// Returns the line that is still arriving, such as a prompt, unless it is a command.
    pub fn arriving(&self) -> String {
        let text = self.assembler.partial();
        let is_command = conference::holds_command(&text) || hayes::is_hang_up(&text);
        if is_command || self.has_server() { String::new() } else { text }
    }

    pub fn terminal(&self) -> &Terminal {
        self.crt.terminal()
    }

    pub fn clear_terminal(&mut self) {
        self.crt.terminal_mut().clear();
    }

    pub fn transcript(&self) -> &Transcript {
        &self.transcript
    }

    pub fn transcript_mut(&mut self) -> &mut Transcript {
        &mut self.transcript
    }

    pub fn masks_parity(&self) -> bool {
        self.masks_parity
    }

    /// The mask drops the high bit of what arrives, until another link is opened.
    pub fn set_masks_parity(&mut self, masks: bool) {
        self.masks_parity = masks;
    }

    pub fn obey(&mut self, command: CallCommand) {
        self.calls.obey(command);
        self.follow_calls();
    }

    /// Takes the link's news. Its bytes come through the UART.
    pub fn handle_incoming(&mut self, incoming: Incoming) {
        self.calls.handle_incoming(incoming);
        self.follow_calls();
    }

    /// Says why nothing can be sent to the far end now.
    pub fn check_far_end(&self) -> Result<(), SendError> {
        self.ownership.check_line(&self.calls)?;
        if self.ownership.owner() == Owner::Dialer { Err(SendError::NoCall) } else { Ok(()) }
    }

    pub fn start_transfer(&mut self, plan: Plan) -> Result<(), SendError> {
        self.check_far_end()?;
        self.transfers.start(plan, self.now, &self.calls, &mut self.ownership)?;
        self.forget_traffic();
        self.follow_calls();
        Ok(())
    }

    /// Cancels the transfer, or else tells a receiver that waits for files that none will come.
    pub fn cancel_transfer(&mut self) {
        self.transfers.cancel(self.now, &mut self.calls);
    }

    /// Says why this talk cannot be sent, and begins any test of the port that must come first.
    pub fn prepare_for_talk(&mut self, text: &str) -> Result<(), SendError> {
        self.check_far_end()?;
        if self.has_server() { Ok(()) } else { outgoing::prepare_for_talk(text, &mut self.calls) }
    }

    /// Sends talk or a command as one line of the conference.
    pub fn send_line(&mut self, text: &str) -> Result<(), SendError> {
        self.check_far_end()?;
        let (kind, is_command) = (self.kind(), conference::holds_command(text));
        let text = &*outgoing::without_escape(text, &self.calls);
        let mut bytes = self.charset().encode_line(text);
        if self.is_mid_line {
            bytes.insert(0, b'\r');
        }
        outgoing::test_port_if_doubtful(text, &mut self.calls)?;
        self.calls.send_data(&bytes)?;
        self.note_sent(&bytes);

        if !outgoing::is_secret(text, &self.arriving(), &self.calls) {
            self.transcript.add_sent(text, &self.calls.options().id, kind);
        }
        if is_command {
            self.ownership.end_logon();
        }
        Ok(())
    }

    /// Sends a chess server's commands, which must reach nobody else.
    pub fn send_to_server(&mut self, bytes: &[u8]) -> Result<(), SendError> {
        self.ownership.send_to_server(bytes, &mut self.calls)
    }

    pub fn show_server_text(&mut self, text: &str) {
        self.server_console.show(text, self.crt.terminal_mut());
    }

    /// Sends text as it is written, control characters and all. A server gets only whole lines.
    pub fn send_text(&mut self, text: &str) -> Result<(), SendError> {
        self.ownership.check_line(&self.calls)?;
        if self.has_server() {
            let lines = self.server_console.type_text(text, self.crt.terminal_mut());
            self.events.extend(lines.into_iter().map(ConnectionEvent::TypedForServer));
            return Ok(());
        }
        let bytes = self.charset().encode(text);
        self.calls.send_commands(&bytes)?;
        self.note_sent(&bytes);
        Ok(())
    }

    /// Sends what was typed or pasted at the terminal. Here too, talk never becomes a command.
    pub fn type_text(&mut self, text: &str) -> Result<(), SendError> {
        self.crt.stop_music();
        let mut typed = self.typed.clone();
        let safe = typed.push(text, self.charset());
        self.send_and_echo(&safe)?;
        self.typed = typed;
        Ok(())
    }

    pub fn send_macro(&mut self, pieces: Vec<MacroPart>) {
        self.macros.queue(pieces);
    }

    /// Takes in what the UART has received up to `now`, and returns the bytes that are no file's.
    pub fn advance(&mut self, now: Duration, port: &mut ComPort) -> Vec<u8> {
        self.now = now;
        self.crt.configure(self.calls.options(), self.charset());
        // A socket may hold the whole rest of a file that has been cancelled.
        if self.transfers.active().is_some_and(|transfer| transfer.is_draining()) {
            port.skip_ahead();
        }
        let received = self.calls.take_received(now, port);
        self.transfers.note_backlog(&self.calls);
        let mut text = Vec::new();
        for byte in received {
            match self.transfers.receive(now, byte, &mut self.calls, &mut self.ownership) {
                Reception::Taken => {}
                Reception::Invitation => {
                    self.crt.terminal_mut().erase_row();
                    self.forget_traffic();
                }
                Reception::Passed => {
                    let byte = if self.masks_parity { byte & 0x7F } else { byte };
                    self.receive(byte);
                    text.push(byte);
                }
            }
        }
        self.flush(port);
        text
    }

    /// Does what is due, and hands the UART all that commands have queued for it.
    pub fn flush(&mut self, port: &mut ComPort) {
        loop {
            self.calls.flush(port);
            self.transfers.advance(self.now, &mut self.calls, &mut self.ownership);
            let held_back = self.calls.advance();
            self.follow_calls();
            if let Some(line) = held_back {
                self.route(line);
            }
            self.send_due_macros();
            let notes = self.crt.advance(self.now, self.calls.options());
            self.events.extend(notes.map(ConnectionEvent::Music));
            if let Some(diagnosis) = self.monitor.advance(self.now) {
                self.report(diagnosis);
            }
            if self.port().is_flushed() {
                return;
            }
        }
    }

    pub fn poll_event(&mut self) -> Option<ConnectionEvent> {
        self.events.pop_front()
    }

    pub fn deadline(&self) -> Option<Duration> {
        let modem = self.calls.modem().deadline();
        let all = [self.port().deadline(), modem, self.macros.deadline(), self.monitor.deadline()];
        all.into_iter().flatten().chain(self.crt.deadline()).chain(self.transfers.deadline()).min()
    }

    fn notify(&mut self, notice: LineNotice) {
        self.events.push_back(ConnectionEvent::Notice(notice));
    }

    fn note_sent(&mut self, bytes: &[u8]) {
        if let Some(last) = bytes.last() {
            self.is_mid_line = !matches!(last, b'\r' | b'\n');
        }
        if !self.is_mid_line {
            self.typed = TypedLine::default();
        }
        if self.is_up() {
            self.monitor.handle_sent(self.now + self.port().time_to_drain());
        }
    }

    fn send_and_echo(&mut self, text: &str) -> Result<(), SendError> {
        self.send_text(text)?;
        if self.echoes() && !self.has_server() && !text.starts_with('\x1B') {
            self.crt.terminal_mut().show(text);
        }
        Ok(())
    }

    fn send_due_macros(&mut self) {
        while let Some(text) = self.macros.poll(self.now, self.port().is_drained()) {
            if let Err(error) = self.send_and_echo(&text) {
                self.macros = CommandSender::default();
                self.notify(LineNotice::NotSent(error));
            }
        }
    }

    fn receive(&mut self, byte: u8) {
        match self.events.back_mut() {
            _ if self.ownership.owner() != Owner::Server => self.show(byte),
            Some(ConnectionEvent::ServerSent(bytes)) => bytes.push(byte),
            _ => self.events.push_back(ConnectionEvent::ServerSent(vec![byte])),
        }
        if let Some(diagnosis) = self.monitor.handle_received(self.now, byte) {
            self.report(diagnosis);
        }
        self.assembler.set_charset(self.charset());
        let line = self.assembler.push(byte);
        if let Some(line) = &line {
            self.transcript.add_received(&line.text, &self.calls.options().id);
        }
        if let Some(line) = self.calls.pass_line(byte, line) {
            self.follow_calls();
            self.route(line);
        }
        // The very next byte may be the service's.
        self.calls.handle_result_byte(byte);
        self.follow_calls();
    }

    fn route(&mut self, line: Line) {
        self.events.extend(self.ownership.route(line, &self.calls));
    }

    fn show(&mut self, byte: u8) {
        match self.crt.receive(self.now, byte) {
            Some(Response::Bell) => self.events.push_back(ConnectionEvent::Bell),
            Some(Response::Reply(reply)) if self.ownership.answers_queries(&self.calls) => {
                // A far end that floods us with queries and reads no answers needs none.
                let _ = self.calls.send_data(reply.as_bytes());
            }
            Some(Response::Reply(_) | Response::Music(_)) | None => {}
        }
    }

    fn report(&mut self, diagnosis: Diagnosis) {
        if self.ownership.is_worth_reporting(diagnosis, &self.calls)
            && let Some(address) = self.address().cloned()
        {
            self.notify(LineNotice::BadLine { diagnosis, address, framing: self.framing() });
        }
    }

    /// Passes on the news of links and calls, and hands the line to whoever should have it now.
    fn follow_calls(&mut self) {
        while let Some(event) = self.calls.poll_event().or_else(|| self.transfers.poll_event()) {
            match event {
                ConnectionEvent::OpenLink(_) | ConnectionEvent::CloseLink => {
                    self.masks_parity = false;
                    self.forget_traffic();
                }
                ConnectionEvent::StopLogon => self.macros = CommandSender::default(),
                _ => {}
            }
            self.events.push_back(event);
        }
        if self.monitor.framing() != self.framing() {
            self.monitor = LineMonitor::new(self.framing());
        }
        let Some(handover) = self.ownership.follow(&self.calls) else { return };
        self.transfers.end();
        if handover.to == Owner::Nobody {
            self.forget_traffic();
        } else if handover.to.has_far_end() && handover.is_new_call {
            self.crt.terminal_mut().begin_call();
            self.call_began_at = self.now;
            self.is_mid_line = false;
        }
        self.events.extend(handover.events(&self.calls));
        self.events.extend(self.transfers.poll_event());
    }

    /// What was on its way in either direction belongs to a link that is gone.
    fn forget_traffic(&mut self) {
        self.macros = CommandSender::default();
        self.crt.stop_music();
        self.server_console = ServerConsole::default();
        self.monitor = LineMonitor::new(self.framing());
        self.assembler = LineAssembler::new(self.charset());
    }
}

//! Places calls, and tells the game and the user what becomes of them.

use std::time::Duration;

use super::{
    dialer::{Event, Failure, Goal, Output},
    directory,
    progress::{self, ProgressScreen},
};
use crate::{
    app::{
        Context, LinkState, Order, Sound, WindowRequest, desk, options,
        screen::Presence,
        terminal::screen,
        ui::{Answer, Dialog},
    },
    conference::LineKind,
    link::Address,
    pc::serial::Framing,
};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Target {
    /// The whole dial command.
    Modem(String),
    Link(Address),
}

/// What it takes to place a call again.
#[derive(Clone, Debug)]
pub struct Number {
    pub name: String,
    pub target: Target,
    pub framing: Framing,
    /// The text of its logon script.
    pub logon: Option<String>,
}

/// A call being placed. It belongs to one link, and ends with it.
#[derive(Debug)]
pub struct Plan {
    pub title: String,
    /// For the modem, once the link is up.
    goal: Option<Goal>,
    logon: Option<String>,
    shows_crt: bool,
}

#[derive(Debug, Default)]
pub struct Phone {
    last: Option<Number>,
    pub last_call_at: Option<Duration>,
    pub is_ringing: bool,
    /// The game has been told that the dialer has the line.
    game_waits: bool,
    progress: Presence,
}

/// Asks first if that would end a call.
pub fn dial(number: Number, cx: &mut Context) {
    let on_a_network =
        cx.line.state == LinkState::Up && !cx.line.address.as_ref().is_some_and(Address::is_serial);
    let replaces_link = matches!(number.target, Target::Link(_)) || !may_have_modem(cx);
    if cx.line.dialer.in_call() || on_a_network && replaces_link {
        let question = format!("Hang up, and call {}?", number.name);
        cx.ask(&question, |cx| place(number, false, cx));
    } else {
        place(number, false, cx);
    }
}

pub fn redial(cx: &mut Context) {
    match cx.phone.last.clone() {
        None => cx.complain("Nothing has been dialed yet. Alt-D has the dialing directory."),
        Some(number) if cx.line.dialer.in_call() || is_linked_to(&number, cx) => {
            cx.ask(&format!("Hang up, and call {} again?", number.name), |cx| {
                place(number, true, cx)
            });
        }
        Some(number) => place(number, true, cx),
    }
}

/// Opens a port that has a modem on it, finds the modem's speed and shows the directory.
pub fn open_modem(port: Address, framing: Framing, cx: &mut Context) {
    cx.connect(port, framing, false);
    pursue(
        Plan { title: "Modem".into(), goal: Some(Goal::Prepare), logon: None, shows_crt: true },
        cx,
    );
}

pub fn answer(cx: &mut Context) {
    cx.phone.last_call_at = Some(cx.now);
    pursue(
        Plan { title: "Answering".into(), goal: Some(Goal::Answer), logon: None, shows_crt: false },
        cx,
    );
}

pub fn hang_up(cx: &mut Context) {
    cancel(cx);
    stop_logon(cx);
    match cx.line.address.clone() {
        None if cx.line.state == LinkState::Closed => cx.complain("There is no line to hang up."),
        Some(address)
            if cx.line.state == LinkState::Up
                && (address.is_serial() || cx.line.dialer.in_call()) =>
        {
            cx.notice("Hanging up...");
            start(Goal::HangUp, cx);
        }
        address => {
            if let Some(address) = address.filter(|address| !address.is_serial())
                && !cx
                    .phone
                    .last
                    .as_ref()
                    .is_some_and(|last| last.target == Target::Link(address.clone()))
            {
                let (name, framing) = (address.label(), cx.line.port.framing());
                cx.phone.last =
                    Some(Number { name, target: Target::Link(address), framing, logon: None });
            }
            cx.disconnect();
            cx.notice("Hung up.");
        }
    }
}

pub(super) fn cancel(cx: &mut Context) {
    cx.line.dialer.cancel();
    if cx.line.plan.take().is_some() && cx.line.state != LinkState::Up {
        cx.disconnect();
    }
}

fn is_linked_to(number: &Number, cx: &Context) -> bool {
    cx.line.state == LinkState::Up
        && cx.line.address.clone().map(Target::Link).as_ref() == Some(&number.target)
}

/// A modem can also stand behind a serial server on the network.
fn may_have_modem(cx: &Context) -> bool {
    let alive = cx.line.state != LinkState::Down { retrying: false };
    alive
        && (cx.line.has_modem
            || matches!(cx.line.address, Some(Address::Serial { .. } | Address::Tcp(_))))
}

fn place(number: Number, until_connected: bool, cx: &mut Context) {
    let goal = match number.target.clone() {
        Target::Link(address) => {
            cx.connect(address, number.framing, until_connected);
            None
        }
        Target::Modem(command) => {
            if !may_have_modem(cx) {
                cx.connect(options::default_port(cx), number.framing, false);
            } else if cx.line.port.framing() != number.framing && !cx.line.dialer.in_call() {
                cx.line.set_framing(number.framing);
            }
            Some(Goal::Dial { command, until_connected })
        }
    };
    let logon = number.logon.clone();
    // A redial leaves the user where they are, but a logon script types on the CRT side.
    let shows_crt = logon.is_some() || !(until_connected || cx.desk.in_game());
    stop_logon(cx);
    pursue(Plan { title: format!("Calling {}", number.name), goal, logon, shows_crt }, cx);
    (cx.phone.last, cx.phone.last_call_at) = (Some(number), Some(cx.now));
}

fn pursue(plan: Plan, cx: &mut Context) {
    cx.line.plan = Some(plan);
    if let Some(ticket) = cx.phone.progress.open() {
        cx.open(ProgressScreen(ticket));
    }
    if cx.line.state == LinkState::Up {
        link_is_up(cx);
    }
}

fn start(goal: Goal, cx: &mut Context) {
    cx.line.stop_sending();
    cx.line.dialer.start(goal, cx.line.port.framing().speed, &cx.settings);
    cx.desk.table.line_down(cx.now);
    (cx.phone.game_waits, cx.phone.is_ringing) = (true, false);
}

/// Begins the call that was waiting for the link, or else lets the game have the line.
pub fn link_is_up(cx: &mut Context) {
    match cx.line.plan.as_mut().map(|plan| plan.goal.take()) {
        Some(Some(goal)) => return start(goal, cx),
        Some(None) => arrive(cx),
        None => cx.terminal.begin_call(),
    }
    desk::describe_line(cx);
    cx.desk.table.line_up(cx.now);
}

pub fn receive(byte: u8, cx: &mut Context) {
    // Whatever a speaker on IRC says, it is no modem's.
    if !matches!(cx.line.address, None | Some(Address::Irc(_))) {
        cx.line.dialer.handle_received(cx.now, byte);
        // The very next byte may be the service's.
        settle(cx);
    }
}

pub fn settle(cx: &mut Context) {
    while let Some(output) = cx.line.dialer.poll(cx.now, !cx.line.port.is_sending()) {
        match output {
            Output::Send(text) => cx.line.send_to_modem(&text),
            Output::Dtr(raised) => cx.line.port.set_dtr(raised),
            Output::Speed(speed) => {
                cx.line.set_framing(Framing { speed, ..cx.line.port.framing() })
            }
            Output::Event(event) => hear(event, cx),
        }
    }
    if cx.phone.game_waits && cx.line.dialer.progress().is_none() {
        cx.phone.game_waits = false;
        if cx.line.state == LinkState::Up {
            cx.desk.table.line_up(cx.now);
        }
    }
}

fn hear(event: Event, cx: &mut Context) {
    match event {
        Event::Found => meet_modem(cx),
        Event::Ready => {
            cx.line.plan = None;
            screen::show(cx);
            directory::open(cx);
            cx.notice(&format!("The modem answers at {}.", cx.line.port.framing()));
        }
        Event::DialedByHand(command) => {
            let (name, framing) = (command.clone(), cx.line.port.framing());
            cx.phone.last =
                Some(Number { name, target: Target::Modem(command), framing, logon: None });
            cx.phone.last_call_at = Some(cx.now);
        }
        Event::Ring if cx.config.is_piggyback() => {}
        Event::Ring => {
            cx.phone.is_ringing = true;
            cx.notice("The phone is ringing. F4 answers it.");
            cx.sound(Sound::Bell);
            cx.window(WindowRequest::Attention);
        }
        Event::Connected => {
            meet_modem(cx);
            // A redial keeps the speed that the modem was found at.
            cx.phone.last.iter_mut().for_each(|last| last.framing = cx.line.port.framing());
            (cx.phone.is_ringing, cx.phone.game_waits) = (false, true);
            if cx.line.plan.is_some() && !cx.terminal.is_on_crt() {
                cx.notice("Connected. F1 shows the CRT side, for logging on.");
            }
            arrive(cx);
        }
        Event::Failed(failure) => fail(failure, cx),
        Event::Lost => {
            lose_call(cx);
            let can_redial = cx.phone.last.is_some();
            cx.complain(if can_redial {
                "Carrier lost. Alt-R redials."
            } else {
                "Carrier lost: the other end has gone."
            });
        }
        Event::HungUp { confirmed } => {
            if cx.line.plan.is_none() {
                lose_call(cx);
                cx.notice(if confirmed {
                    "Hung up."
                } else {
                    "DTR was dropped and the hang-up string sent, but no modem answered."
                });
            }
        }
    }
}

/// From now on the far end may be a logon prompt, into which the game must type nothing.
fn meet_modem(cx: &mut Context) {
    cx.line.has_modem = true;
    cx.line.choose_kind(cx.config.line_kind);
    desk::describe_line(cx);
    cx.desk.table.carrier_lost(cx.now);
}

fn arrive(cx: &mut Context) {
    cx.terminal.begin_call();
    let Some(plan) = cx.line.plan.take() else { return };
    // An IRC channel has no logon, and nor has another player's CCHESS.
    let is_service =
        cx.line.kind == LineKind::Conference && !matches!(cx.line.address, Some(Address::Irc(_)));
    if is_service {
        desk::describe_line(cx);
        cx.desk.table.carrier_lost(cx.now);
    }
    if plan.shows_crt && (is_service || plan.logon.is_some()) {
        cx.talk.unread = None;
        screen::show(cx);
    }
    if let Some(logon) = plan.logon {
        cx.order(Order::RunScript(logon));
    }
}

pub fn lose_call(cx: &mut Context) {
    cx.line.stop_sending();
    cx.desk.table.carrier_lost(cx.now);
    stop_logon(cx);
}

fn stop_logon(cx: &mut Context) {
    cx.order(Order::RunScript(String::new()));
}

fn fail(failure: Failure, cx: &mut Context) {
    let reason = progress::explain(failure);
    let can_redial = failure != Failure::NoModem && cx.phone.last.is_some();
    let Some(plan) = cx.line.plan.take() else {
        return cx.notice(&format!("{reason} Alt-R redials."));
    };
    let buttons: &[_] =
        if can_redial { &["Redial", "Directory", "Close"] } else { &["Parameters", "Close"] };
    cx.sound(Sound::Error);
    cx.show(Dialog::new(&plan.title).text(reason).buttons(buttons), |answer, _, cx| {
        match answer {
            Answer::Button("Redial") => redial(cx),
            Answer::Button("Directory") => directory::open(cx),
            _ => options::parameters(cx),
        }
        Ok(())
    });
}

//! This remote serves a guest who has a terminal on a cable, a modem's call or a network
//! connection.

use std::{mem, time::Duration};

use super::dialogue::{Dialogue, Understanding};
use crate::{
    app::{
        core::guests::GUEST_REMOTE,
        text::{
            reply::Reply,
            terminal::{self, CallerTerminal, Style, Wire},
            view::Standing,
            visitor,
            vocabulary::{self, TextCommand},
        },
    },
    chess::Color,
    conference::Peer,
    link::Address,
    play::{
        Action, GameKey, Intent, LinkChange, OpenGames, PlayNotice, Refusal, Remote, RemoteContext,
        Request, Seat, Setup, rules,
    },
};

const MAX_NAME_CHARS: usize = 16;
const TIME_TO_GIVE_A_NAME: Duration = Duration::from_secs(120);
/// The host's time to think does not count.
const LONGEST_SILENCE: Duration = Duration::from_secs(30 * 60);
/// A farewell gets this long to be sent, and then `TIME_TO_ARRIVE` to pass the modems.
const TIME_TO_LEAVE: Duration = Duration::from_secs(15);
const TIME_TO_ARRIVE: Duration = Duration::from_millis(700);

/// A modem that waits for commands may get this too, so it must not have the letters `at`.
const GREETING: &str = "This is CCHESS, conference chess.";

pub fn new_remote(address: &Address) -> Box<dyn Remote> {
    let wire = if matches!(address, Address::Listen(_)) { Wire::Network } else { Wire::Serial };
    Box::new(GuestRemote {
        wire,
        awaited: Peer::Anyone,
        setup: None,
        terminal: None,
        call: Call::Idle,
    })
}

#[derive(Debug)]
struct GuestRemote {
    wire: Wire,
    awaited: Peer,
    /// The user has chosen these terms. Without them, the usual ones are offered.
    setup: Option<Setup>,
    /// There is one while the line is up.
    terminal: Option<CallerTerminal>,
    call: Call,
}

/// Each state but the first ends by itself at its time.
#[derive(Debug)]
enum Call {
    /// The line is down, or nobody on the cable has pressed Enter.
    Idle,
    AwaitingEnter {
        until: Duration,
    },
    AwaitingName {
        until: Duration,
    },
    Talking {
        dialogue: Box<Dialogue>,
        until: Duration,
    },
    Leaving {
        until: Duration,
    },
}

impl Call {
    fn name(&self) -> &'static str {
        match self {
            Self::Idle => "idle",
            Self::AwaitingEnter { .. } => "awaiting Enter",
            Self::AwaitingName { .. } => "awaiting a name",
            Self::Talking { .. } => "talking",
            Self::Leaving { .. } => "leaving",
        }
    }

    fn ends_at(&self) -> Option<Duration> {
        match self {
            Self::Idle => None,
            Self::AwaitingEnter { until }
            | Self::AwaitingName { until }
            | Self::Talking { until, .. }
            | Self::Leaving { until } => Some(*until),
        }
    }
}

impl GuestRemote {
    fn enter(&mut self, cx: &mut RemoteContext, call: Call) {
        log::debug!("guest: {} -> {}", self.call.name(), call.name());
        if let Call::Talking { dialogue, .. } = mem::replace(&mut self.call, call) {
            dialogue.leave(cx);
        }
    }

    fn tell(&mut self, replies: impl IntoIterator<Item = Reply>) {
        if let Some(terminal) = &mut self.terminal {
            terminal.tell(replies);
        }
    }

    fn dismiss(&mut self, cx: &mut RemoteContext, farewell: &str) {
        self.tell([Reply::line(farewell)]);
        self.enter(cx, Call::Leaving { until: cx.now + TIME_TO_LEAVE });
    }

    fn read_line(&mut self, cx: &mut RemoteContext, line: &str) {
        let Some(terminal) = &mut self.terminal else { return };
        match &mut self.call {
            Call::Idle | Call::AwaitingEnter { .. } => {
                terminal.probe(cx.profile.charset);
                terminal.tell([Reply::line(GREETING)]);
                self.enter(cx, Call::AwaitingName { until: cx.now + TIME_TO_GIVE_A_NAME });
            }
            // The first Enter may have been the end of a modem's CONNECT, with nobody listening yet.
            Call::AwaitingName { .. } if line.is_empty() => terminal.probe(cx.profile.charset),
            Call::AwaitingName { .. } => self.read_name(cx, line),
            Call::Talking { dialogue, until } => {
                *until = cx.now + LONGEST_SILENCE;
                if terminal.obey(line, dialogue.game(cx.games).is_some()) {
                    return;
                }
                let understanding = dialogue.hear(cx, line);
                terminal.tell(dialogue.take_replies());
                match understanding {
                    // Under a board, what was typed is gone once it is entered.
                    Understanding::Understood => {
                        if let TextCommand::Say(text) = vocabulary::read(line) {
                            terminal.tell([Reply::Line(format!("({}) {text}", dialogue.name()))]);
                        }
                    }
                    Understanding::Helped => terminal.tell(Reply::lines(terminal::HELP)),
                    Understanding::Talk => {
                        dialogue.pass_on_talk(cx, line);
                        terminal.tell([Reply::Line(format!("({}) {line}", dialogue.name()))]);
                    }
                    Understanding::Unclear => terminal.tell([visitor::not_understood(line)]),
                    Understanding::Leaving
                        if dialogue.game(cx.games).is_some_and(|it| !it.is_over()) =>
                    {
                        self.dismiss(
                            cx,
                            "Goodbye. Give the same name next time, and the game goes on.",
                        );
                    }
                    Understanding::Leaving => self.dismiss(cx, "Goodbye."),
                }
            }
            Call::Leaving { .. } => {}
        }
    }

    fn read_name(&mut self, cx: &mut RemoteContext, name: &str) {
        let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric() || " -_".contains(c));
        let awaited = self.awaited.particular_name();
        // RING is our own modem's word, and the call is about to be answered.
        if name == "RING" {
            return;
        }
        let word = vocabulary::read(name);
        if word == TextCommand::Quit || name.eq_ignore_ascii_case("exit") {
            self.dismiss(cx, "Goodbye.");
        } else if word == TextCommand::Help {
            self.tell([Reply::line("Type your name to play chess, or QUIT.")]);
        } else if !is_plain || name.len() > MAX_NAME_CHARS {
            self.tell([Reply::Line(format!("Use up to {MAX_NAME_CHARS} letters and digits."))]);
        } else if name.eq_ignore_ascii_case(&cx.profile.id) {
            self.tell([Reply::line("Your host goes by this name. Give another.")]);
        } else if awaited.is_some_and(|awaited| !awaited.eq_ignore_ascii_case(name)) {
            self.dismiss(cx, "Sorry, someone else is expected.");
        } else {
            self.tell([Reply::Line(format!("Hello, {name}. HELP lists the words."))]);
            let setup = self.setup.clone().unwrap_or_else(|| cx.profile.defaults.clone());
            if setup.seat == Seat::Engine {
                self.tell([Reply::Line(format!("Your host {} is a computer.", cx.profile.id))]);
            }
            let dialogue = Box::new(Dialogue::greet(cx, name, setup));
            self.enter(cx, Call::Talking { dialogue, until: cx.now + LONGEST_SILENCE });
        }
    }

    fn refresh(&mut self, cx: &mut RemoteContext) {
        let Some(terminal) = &mut self.terminal else { return };
        match &mut self.call {
            Call::Talking { dialogue, until } => {
                dialogue.advance(cx);
                terminal.tell(dialogue.take_replies());
                let view = dialogue.view(cx.games, cx.now);
                if view.as_ref().is_some_and(|view| view.standing == Standing::OthersMove) {
                    *until = cx.now + LONGEST_SILENCE;
                }
                terminal.refresh(view.as_ref(), "> ");
            }
            Call::AwaitingName { .. } => terminal.refresh(None, "Your name: "),
            Call::Idle | Call::AwaitingEnter { .. } | Call::Leaving { .. } => {
                terminal.refresh(None, "")
            }
        }
    }

    fn keep_time(&mut self, cx: &mut RemoteContext) {
        if self.call.ends_at().is_none_or(|end| cx.now < end) {
            return;
        }
        if matches!(self.call, Call::AwaitingName { .. } | Call::Talking { .. }) {
            self.dismiss(cx, "Your time is up. Goodbye.");
        } else {
            cx.out.hang_up();
            self.enter(cx, Call::Idle);
        }
    }

    fn transmit(&mut self, cx: &mut RemoteContext) {
        let Some(terminal) = &mut self.terminal else { return };
        let bytes = terminal.poll_bytes(cx.now, cx.profile.character_time);
        if !bytes.is_empty() {
            cx.out.send_bytes(bytes);
        }
        if let Call::Leaving { until } = &mut self.call
            && !terminal.has_unsent()
        {
            *until = (cx.now + TIME_TO_ARRIVE).min(*until);
        }
    }

    fn poll_line(&mut self, now: Duration) -> Option<String> {
        self.terminal.as_mut()?.poll_line(now)
    }
}

impl Remote for GuestRemote {
    fn name(&self) -> &'static str {
        GUEST_REMOTE
    }

    fn act(&mut self, cx: &mut RemoteContext, key: &GameKey, color: Color, action: Action) {
        match (action, &mut self.call, cx.games.get_mut(key)) {
            (Action::Rematch, Call::Talking { dialogue, .. }, _) => dialogue.offer_rematch(cx),
            (Action::Rematch, ..) => cx.out.notice(PlayNotice::Awaiting(None)),
            (_, _, Some(game)) => rules::apply(game, color, action),
            (_, _, None) => {}
        }
    }

    fn resume(&mut self, cx: &mut RemoteContext, key: &GameKey) {
        let Some(game) = cx.games.get_mut(key) else { return };
        game.go_on(game.color());
        let name = game.opponent_name().to_owned();
        cx.games.show(key);
        match &self.call {
            Call::Talking { dialogue, .. } if dialogue.name().eq_ignore_ascii_case(&name) => {}
            _ => cx.out.notice(PlayNotice::Awaiting(Some(name))),
        }
    }

    fn say(&mut self, cx: &mut RemoteContext, text: &str) {
        if matches!(self.call, Call::Talking { .. }) {
            let line = format!("({}) {text}", cx.profile.id);
            self.tell([Reply::line(&line)]);
            cx.out.talk(line);
        } else {
            cx.out.warn(PlayNotice::Remote("Not sent: no guest is on the line.".to_owned()));
        }
    }

    fn intent(&self) -> Intent<'_> {
        Intent::Awaiting(&self.awaited)
    }

    fn request(&mut self, cx: &mut RemoteContext, request: Request) -> Result<(), Refusal> {
        match request {
            Request::Await(peer) => self.awaited = peer,
            Request::Start(peer, setup) => {
                if let Call::Talking { dialogue, .. } = &mut self.call {
                    dialogue.offer(cx, Setup::clone(&setup));
                }
                (self.awaited, self.setup) = (peer, Some(*setup));
            }
            Request::Cancel => (self.awaited, self.setup) = (Peer::Anyone, None),
            _ => return Err(Refusal::Unsupported),
        }
        Ok(())
    }

    fn link_changed(&mut self, cx: &mut RemoteContext, change: LinkChange) {
        if change != LinkChange::Up {
            self.terminal = None;
            return self.enter(cx, Call::Idle);
        }
        let mut terminal = CallerTerminal::new(self.wire, Style::Plain);
        // A serial port may have a modem on it that is still waiting for commands.
        if self.wire == Wire::Network {
            terminal.tell([Reply::line("Press Enter.")]);
        }
        self.terminal = Some(terminal);
        self.enter(cx, Call::AwaitingEnter { until: cx.now + TIME_TO_GIVE_A_NAME });
        cx.out.explain(PlayNotice::AwaitingGuest);
    }

    fn receive(&mut self, cx: &mut RemoteContext, bytes: &[u8]) {
        if let Some(terminal) = &mut self.terminal {
            terminal.receive(cx.now, bytes);
        }
    }

    fn advance(&mut self, cx: &mut RemoteContext) {
        self.keep_time(cx);
        self.refresh(cx);
        // Sending makes room for more keys, so it comes before them as well as after.
        self.transmit(cx);
        while let Some(line) = self.poll_line(cx.now) {
            self.read_line(cx, &line);
            self.refresh(cx);
            self.transmit(cx);
        }
        self.refresh(cx);
        self.transmit(cx);
    }

    fn deadline(&self, _games: &OpenGames) -> Option<Duration> {
        let terminal = self.terminal.as_ref()?;
        let all = [self.call.ends_at(), terminal.next_key_at(), terminal.next_bytes_at()];
        all.into_iter().flatten().min()
    }

    fn close(&mut self, cx: &mut RemoteContext) {
        if matches!(self.call, Call::Talking { .. }) {
            self.dismiss(cx, "Your host has left. The game is kept.");
            self.refresh(cx);
        }
        self.enter(cx, Call::Idle);
        if let Some(mut terminal) = self.terminal.take() {
            cx.out.send_bytes(terminal.take_unsent());
        }
    }
}

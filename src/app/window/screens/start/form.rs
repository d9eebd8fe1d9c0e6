//! A way's page of the start dialog ends in an open line, and is remembered for next time.

use super::{LineField, LookAgain, Page, network, online, serial};
use crate::{
    app::{
        core::{
            Command, GameCommand,
            connection::{CallCommand, charset_of},
            kriegspiel::KriegspielCommand,
        },
        window::{
            message::ScreenError,
            presence::Single,
            route::Route,
            screen::{Context, Flow, Screen},
            shared::WindowView,
            sound::Sound,
            widgets::{Answer, Dialog, Input, Painter},
        },
    },
    conference::validate_id,
    link::{Address, PortInfo},
    pc::serial::{Framing, SPEEDS},
    settings::Way,
};

const BACK: &str = "Back";
const COLUMNS: usize = 60;
const FRAMINGS: [&str; 12] =
    ["8N1", "7E1", "7O1", "7N1", "8E1", "8O1", "8N2", "7E2", "7O2", "7N2", "8E2", "8O2"];

struct Form {
    way: Way,
    /// The far end has only a terminal.
    is_for_guest: bool,
    /// This is done once the line is open, in place of chess.
    kriegspiel: Option<KriegspielCommand>,
    dialog: Page,
    ports: Vec<PortInfo>,
    /// The framing that it offered stands where the form has no part for it.
    framing: Framing,
}

/// Offers what was chosen last, if that was by this way.
pub fn open(way: Way, cx: &mut Context) {
    cx.open(usual_form(way, false, cx));
}

/// Asks how a guest's terminal reaches us, and goes on to that way's page.
pub fn open_for_guest(cx: &mut Context) {
    let dialog = Dialog::new("Guest")
        .columns(COLUMNS)
        .text("Your opponent needs only a terminal program, or telnet. They press Enter, give a name and type their moves. On IRC, any chat client will do. How do they reach you?")
        .buttons(&[(Some(Way::Cable), "Cable"), (Some(Way::Modem), "Modem"), (Some(Way::Host), "Network"), (Some(Way::Irc), "IRC"), (None, BACK)]);
    cx.show(dialog, |answer, _, cx| {
        match answer {
            Answer::Button(Some(way)) => cx.open(usual_form(way, true, cx)),
            _ => super::open(cx),
        }
        Ok(())
    });
}

/// Asks for the way to the opponent, and goes on to that way's page.
pub fn open_for_kriegspiel(command: KriegspielCommand, cx: &mut Context) {
    let ways: Vec<_> = super::WAYS.into_iter().filter(|(_, way)| *way != Way::Online).collect();
    let labels = ways.iter().map(|(label, _)| (*label).to_owned()).collect();
    let dialog = Dialog::new("The line").columns(COLUMNS).list(labels, 0, ways.len());
    cx.show(dialog.submit_or_cancel("OK"), move |_, dialog, cx| {
        let (_, way) = ways[dialog.selected().unwrap_or(0)];
        cx.open(Form { kriegspiel: Some(command.clone()), ..usual_form(way, false, cx) });
        Ok(())
    });
}

fn usual_form(way: Way, is_for_guest: bool, cx: &Context) -> Form {
    let last = cx.core().settings;
    let (address, framing) = match last.last_route == Some(way) {
        true => (last.last_address.parse().ok(), last.last_framing),
        false if way == Way::Online => (None, Framing::SERVER),
        false => (None, Framing::NETWORK),
    };
    Form::new(way, is_for_guest, address.as_ref(), framing, cx)
}

/// Offers the line that has just failed, for the user to put right.
pub fn reopen(address: &Address, cx: &mut Context) {
    let way = match address {
        Address::Serial { .. } if cx.core().settings.last_route == Some(Way::Modem) => Way::Modem,
        Address::Serial { .. } => Way::Cable,
        Address::Listen(_) => Way::Host,
        Address::Tcp(_) | Address::Telnet(_) => Way::Call,
        Address::Irc(_) => Way::Irc,
        Address::Fics(_) | Address::Lichess => Way::Online,
    };
    let is_for_guest = cx.core().preferences.expects_guest();
    cx.open(Form::new(way, is_for_guest, Some(address), cx.core().connection.framing(), cx));
}

impl Form {
    fn new(
        way: Way,
        is_for_guest: bool,
        address: Option<&Address>,
        framing: Framing,
        cx: &Context,
    ) -> Self {
        let is_serial = matches!(way, Way::Cable | Way::Modem);
        let ports = if is_serial { serial::candidates(cx) } else { Vec::new() };
        let mut dialog = match way {
            Way::Cable if is_for_guest => serial::guests_cable(&ports, address),
            Way::Modem if is_for_guest => serial::guests_modem(&ports, address),
            Way::Host if is_for_guest => network::guests_host(address),
            Way::Cable => serial::cable(&ports, address),
            Way::Modem => serial::modem(&ports, address),
            Way::Host => network::host(address),
            Way::Call => network::call(address),
            Way::Online => online::page(address, cx.core().config, cx.core().id()),
            Way::Irc => network::irc(address),
        };
        let uses_uart = address != Some(&Address::Lichess);
        // A server's page has the ID already, above its password.
        if way != Way::Online {
            dialog = dialog.field(LineField::Id, "Your ID", cx.core().id());
        }
        // A piggyback port keeps its own settings.
        if uses_uart && !(is_serial && cx.core().config.is_piggyback()) {
            let speed = SPEEDS.partition_point(|speed| *speed < framing.speed);
            dialog = dialog.choice(LineField::Speed, "Speed", SPEEDS, speed);
            if is_serial {
                let shape = FRAMINGS.iter().position(|shape| framing.to_string().ends_with(shape));
                dialog = dialog.choice(LineField::Framing, "Framing", FRAMINGS, shape.unwrap_or(0));
            }
        }
        let submit = if way == Way::Host { "Wait for a call" } else { "Connect" };
        let look_again: &[_] = if is_serial { &[(LookAgain, "Look again")] } else { &[] };
        Self {
            way,
            is_for_guest,
            kriegspiel: None,
            dialog: dialog
                .columns(COLUMNS)
                .submit_button(submit)
                .buttons(look_again)
                .cancel_button(BACK),
            ports,
            framing,
        }
    }

    fn framing(&self) -> Framing {
        let speed = self.dialog.value(LineField::Speed);
        let shape = FRAMINGS[self.dialog.chosen(LineField::Framing)];
        Framing::parse(&format!("{speed} {shape}")).unwrap_or(self.framing)
    }

    fn connect(&self, cx: &mut Context) -> Result<(), ScreenError> {
        let address = match self.way {
            Way::Cable | Way::Modem => serial::address(&self.dialog, cx),
            Way::Host => network::host_address(&self.dialog),
            Way::Call => network::call_address(&self.dialog),
            Way::Online => online::address(&self.dialog),
            Way::Irc => network::irc_address(&self.dialog),
        };
        let address = address.map_err(ScreenError::BadAddress)?;
        let id = match address {
            Address::Lichess => cx.core().id().to_owned(),
            _ => self.dialog.value(LineField::Id).trim().to_owned(),
        };
        let (framing, id) = (self.framing(), id.as_str());
        validate_id(id, charset_of(framing, Some(&address))).map_err(ScreenError::BadId)?;

        let new_id = (id != cx.core().id()).then(|| id.to_owned());
        let (way, last_address) = (self.way, address.to_string());
        cx.remember(move |settings| {
            settings.id = new_id.clone().or(settings.id.take());
            settings.last_route = Some(way);
            settings.last_address = last_address.clone();
            settings.last_framing = framing;
        });
        // A game on a line goes on over the new one.
        if cx.core().is_local() {
            cx.command(GameCommand::MakeWay);
        }
        cx.back_to_board();
        cx.command(Command::SetId(id.to_owned()));
        cx.command(Command::ExpectGuest(self.is_for_guest));
        let is_server = address.is_server();
        match self.way {
            Way::Modem => cx.command(CallCommand::FindModem { address, framing }),
            _ => cx.command(CallCommand::Open { address, framing, persistent: false }),
        }
        if let Some(command) = &self.kriegspiel {
            cx.command(command.clone());
        } else if !self.is_for_guest {
            cx.command(GameCommand::OfferResuming);
        }
        if is_server && !cx.core().in_game() {
            cx.close_single(Single::Lobby);
            cx.go(Route::Lobby);
        }
        Ok(())
    }

    fn look_again(&mut self, cx: &Context) {
        let id = self.dialog.value(LineField::Id).to_owned();
        *self = Self {
            kriegspiel: self.kriegspiel.take(),
            ..Self::new(self.way, self.is_for_guest, None, self.framing(), cx)
        };
        self.dialog.set_value(LineField::Id, &id);
    }
}

impl Screen for Form {
    fn draw(&self, painter: &mut Painter, _view: &WindowView) {
        self.dialog.draw(painter);
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        let (highlighted, was_lichess) = (self.dialog.selected(), online::is_lichess(&self.dialog));
        let answer = self.dialog.input(input);
        if online::is_lichess(&self.dialog) != was_lichess {
            let address = (!was_lichess).then_some(&Address::Lichess);
            *self = Self::new(self.way, self.is_for_guest, address, self.framing, cx);
            return Flow::Stay;
        }
        let by_key = matches!(input, Input::Key(_));
        // The mouse on its way to a button must not change the port.
        let picked = match answer {
            Some(Answer::Item(_)) => !by_key,
            _ => by_key && self.dialog.selected() != highlighted,
        };
        if picked && let Some(port) = self.dialog.selected().and_then(|row| self.ports.get(row)) {
            serial::pick(port, &mut self.dialog);
            return Flow::Stay;
        }
        match answer {
            None | Some(Answer::Changed | Answer::Yes | Answer::No) => {}
            Some(Answer::Button(LookAgain)) => self.look_again(cx),
            Some(Answer::Cancelled) if self.is_for_guest => {
                open_for_guest(cx);
                return Flow::Close;
            }
            Some(Answer::Cancelled) => {
                super::open(cx);
                return Flow::Close;
            }
            Some(Answer::Submitted | Answer::Item(_)) => match self.connect(cx) {
                Ok(()) => return Flow::Close,
                Err(error) => {
                    self.dialog.set_error(error);
                    cx.sound(Sound::Error);
                }
            },
        }
        Flow::Stay
    }

    fn is_full_screen(&self) -> bool {
        false
    }
}

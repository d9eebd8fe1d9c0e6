//! Setup (Alt-S), Comm parameters (Alt-P) and Options (Alt-O): the manual's section XII.

pub mod form;

use form::{Form, Row, Setting};

use super::{
    Config, Context, LinkState, Request,
    core::connection::CallCommand,
    ui::{Answer, Dialog},
};
use crate::{
    conference::{self, LineKind},
    link::{self, Address},
    settings::Settings,
};

const SAVE: &str = "Save";
const BUTTONS: [&str; 3] = [SAVE, "This run only", "Cancel"];
const PORT: Setting = Setting("port");
const LINE_KIND: Setting = Setting("line_kind");
const LINE_KINDS: [(&str, Option<LineKind>); 3] = [
    ("automatic", None),
    ("direct: we add our ID", Some(LineKind::Direct)),
    ("conference: a service does", Some(LineKind::Conference)),
];

const fn form(rows: &'static [Row]) -> Form<Settings> {
    Form { fields: Settings::FIELDS, rows }
}

const SETUP: Form<Settings> = form(&[
    Row("Default save file", "save_file"),
    Row("Default log file", "log_file"),
    Row("Millisecond loop", "millisecond_loop"),
    Row("CPU clock (MHz)", "cpu_mhz"),
    Row("Break delay (ms)", "break_ms"),
    Row("Text lines (0 = auto)", "text_lines"),
    Row("Initial advert", "advert"),
    Row("Exit query", "exit_query"),
    Row("Your ID", "id"),
    Row("Modem initialization", "modem_init"),
    Row("Modem dial command", "modem_dial"),
    Row("Modem hang-up", "modem_hang_up"),
    Row("Wait for an answer (s)", "dial_seconds"),
    Row("Redial pause (s)", "redial_seconds"),
]);
const FRAMING: Form<Settings> = form(&[
    Row("Baud rate", "speed"),
    Row("Parity", "parity"),
    Row("Data bits", "data_bits"),
    Row("Stop bits", "stop_bits"),
]);
const PORT_ALONE: Form<Settings> = form(&[Row("Port", PORT.0)]);
const OPTIONS: Form<Settings> = form(&[
    Row("Echo (half duplex)", "echo"),
    Row("Suppress blank lines", "suppress_blank_lines"),
    Row("RTS/CTS flow control", "rts_cts"),
]);

pub fn setup(cx: &mut Context) {
    let dialog = SETUP.dialog("Setup", &cx.settings).columns(60).buttons(&BUTTONS);
    cx.show(dialog, |answer, dialog, cx| {
        let id = SETUP.read(dialog, cx.settings.clone())?.id;
        let new_id = (id != cx.settings.id)
            .then(|| id.unwrap_or_else(|| conference::default_id(&cx.config.login)));
        if let Some(id) = &new_id {
            conference::validate_id(id, cx.connection.charset())
                .map_err(|error| format!("Your ID: {error}."))?;
        }
        accept(&[SETUP], answer, dialog, cx)?;
        match new_id {
            // The opponent, or the IRC server, knows us by the old one.
            Some(_)
                if cx.desk.in_game()
                    || matches!(cx.connection.address(), Some(Address::Irc(_))) =>
            {
                cx.notice("Your ID cannot change now. A saved one is used from the next run on.");
            }
            Some(id) => cx.set_id(&id),
            None => {}
        }
        Ok(())
    });
}

pub fn parameters(cx: &mut Context) {
    let mut shown = cx.settings.clone();
    if cx.connection.state() != LinkState::Closed {
        shown.framing = cx.connection.framing();
    }
    let open_port = cx.connection.address().cloned().filter(Address::is_serial);
    if let Some(Address::Serial { path, .. }) =
        open_port.clone().filter(|open| *open != default_port(cx))
    {
        shown.port = path;
    }
    let found = (cx.config.ports)().into_iter().map(|port| port.path);
    let ports = (1..=4)
        .map(|number| format!("COM{number}"))
        .chain(found.filter(|path| link::com_number(path).is_none_or(|number| number > 4)));
    let dialog = FRAMING.dialog("Comm parameters", &shown).field_with_offers(
        PORT,
        "Port",
        &shown.port,
        ports.collect(),
    );
    cx.show(dialog.columns(66).buttons(&BUTTONS), move |answer, dialog, cx| {
        accept(&[FRAMING, PORT_ALONE], answer, dialog, cx)?;
        let (port, framing) = (default_port(cx), cx.settings.framing);
        if open_port.as_ref().is_some_and(|open| *open != port) {
            cx.connect(port, framing, false);
        } else if cx.connection.framing() != framing {
            cx.call(CallCommand::SetFraming(framing));
        }
        Ok(())
    });
}

pub fn options(cx: &mut Context) {
    let kind = LINE_KINDS.iter().position(|(_, kind)| *kind == cx.config.line_kind).unwrap_or(0);
    let dialog = OPTIONS.dialog("Options", &cx.settings).choice(
        LINE_KIND,
        "Line, for this run",
        LINE_KINDS.map(|(name, _)| name),
        kind,
    );
    cx.show(dialog.columns(52).buttons(&BUTTONS), |answer, dialog, cx| {
        accept(&[OPTIONS], answer, dialog, cx)?;
        cx.request(Request::FlowControl(cx.settings.rts_cts));
        cx.config.line_kind = LINE_KINDS[dialog.chosen(LINE_KIND)].1;
        Ok(())
    });
}

pub fn default_port(cx: &Context) -> Address {
    port_named(&cx.settings.port, cx)
}

pub fn port_named(name: &str, cx: &Context) -> Address {
    port_of(name, &cx.settings, &cx.config)
}

/// The name is `COMn`, which the settings may map to another device, or a device's path.
pub fn port_of(name: &str, settings: &Settings, config: &Config) -> Address {
    let path = match link::com_number(name) {
        Some(number) => {
            settings.com_device(number.into()).map_or_else(|| link::com_path(number), str::to_owned)
        }
        None => name.to_owned(),
    };
    Address::Serial { path, piggyback: config.is_piggyback() }
}

/// Only the dialog's own values are saved, so that others stay as another copy of the program left them.
fn accept(
    forms: &[Form<Settings>],
    answer: Answer,
    dialog: &Dialog<Setting>,
    cx: &mut Context,
) -> Result<(), String> {
    let fill =
        |settings| forms.iter().try_fold(settings, |settings, form| form.read(dialog, settings));
    let changed = fill(cx.settings.clone())?;
    if answer == Answer::Button(SAVE) {
        let stored = cx
            .home()
            .load()
            .map_err(|error| format!("Not saved, since the file is damaged. {error}"))?;
        cx.home().store(&fill(stored)?)?;
    }
    cx.settings = changed;
    Ok(())
}

//! Setup (Alt-S), Comm parameters (Alt-P) and Options (Alt-O) follow the manual's section XII.

use crate::{
    app::{
        core::{Command, connection::CallCommand},
        window::{
            forms::settings::{Form, Row, Setting},
            message::{ScreenError, ScreenNotice},
            screen::Context,
            widgets::{Answer, Dialog},
        },
    },
    conference::{self, LineKind},
    link::{self, Address},
    settings::Settings,
};

const BUTTONS: [(Keep, &str); 2] = [(Keep::InFile, "Save"), (Keep::ForThisRun, "This run only")];
const PORT: Setting = Setting("port");
const LINE_KIND: Setting = Setting("line_kind");
const UTF8: Setting = Setting("utf8");
const LINE_KINDS: [(&str, Option<LineKind>); 3] = [
    ("automatic", None),
    ("direct: we add our ID", Some(LineKind::Direct)),
    ("conference: a service does", Some(LineKind::Conference)),
];

/// This says for how long changed settings hold.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Keep {
    InFile,
    ForThisRun,
}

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
const TERMINAL: Form<Settings> = form(&[
    Row("Status line", "status_line"),
    Row("iCE colours", "ice_colors"),
    Row("43 rows on EGA", "ega_43_rows"),
]);

pub fn setup(cx: &mut Context) {
    let dialog = SETUP
        .dialog("Setup", cx.core().settings)
        .columns(60)
        .buttons(&BUTTONS)
        .cancel_button("Cancel");
    cx.show(dialog, |answer, dialog, cx| {
        let id = SETUP.read(dialog, cx.core().settings.clone())?.id;
        let new_id = (id != cx.core().settings.id)
            .then(|| id.unwrap_or_else(|| conference::default_id(&cx.core().config.login)));
        if let Some(id) = &new_id {
            conference::validate_id(id, cx.core().connection.charset())
                .map_err(ScreenError::BadIdInSetup)?;
        }
        accept(&[SETUP], answer, dialog, cx)?;
        match new_id {
            // The opponent, or the IRC server, knows us by the old one.
            Some(_)
                if cx.core().in_game()
                    || matches!(cx.core().connection.address(), Some(Address::Irc(_))) =>
            {
                cx.notice(ScreenNotice::IdKeptForNow);
            }
            Some(id) => cx.command(Command::SetId(id)),
            None => {}
        }
        Ok(())
    });
}

pub fn parameters(cx: &mut Context) {
    let mut shown = cx.core().settings.clone();
    if cx.core().has_line() {
        shown.framing = cx.core().connection.framing();
    }
    let open_port = cx.core().connection.address().cloned().filter(Address::is_serial);
    if let Some(Address::Serial { path, .. }) =
        open_port.clone().filter(|open| *open != cx.core().preferences.default_port())
    {
        shown.port = path;
    }
    let found = (cx.core().config.ports)().into_iter().map(|port| port.path);
    let ports = (1..=4)
        .map(|number| format!("COM{number}"))
        .chain(found.filter(|path| link::com_number(path).is_none_or(|number| number > 4)));
    let dialog = FRAMING.dialog("Comm parameters", &shown).field_with_offers(
        PORT,
        "Port",
        &shown.port,
        ports.collect(),
    );
    cx.show(
        dialog.columns(66).buttons(&BUTTONS).cancel_button("Cancel"),
        move |answer, dialog, cx| {
            accept(&[FRAMING, PORT_ALONE], answer, dialog, cx)?;
            let (port, framing) =
                (cx.core().preferences.default_port(), cx.core().settings.framing);
            if open_port.as_ref().is_some_and(|open| *open != port) {
                cx.command(CallCommand::Open { address: port, framing, persistent: false });
            } else if cx.core().connection.framing() != framing {
                cx.command(CallCommand::SetFraming(framing));
            }
            Ok(())
        },
    );
}

pub fn options(cx: &mut Context) {
    let kind = LINE_KINDS
        .iter()
        .position(|(_, kind)| *kind == cx.core().preferences.line_kind())
        .unwrap_or(0);
    let dialog = OPTIONS.dialog("Options", cx.core().settings).choice(
        LINE_KIND,
        "Line, for this run",
        LINE_KINDS.map(|(name, _)| name),
        kind,
    );
    cx.show(dialog.columns(52).buttons(&BUTTONS).cancel_button("Cancel"), |answer, dialog, cx| {
        accept(&[OPTIONS], answer, dialog, cx)?;
        cx.command(Command::SetLineKind(LINE_KINDS[dialog.chosen(LINE_KIND)].1));
        Ok(())
    });
}

pub fn terminal(cx: &mut Context) {
    let is_utf8 = cx.core().connection.link().is_utf8();
    let dialog = TERMINAL.dialog("Screen options", cx.core().settings);
    let dialog = dialog.toggle(UTF8, "UTF-8, for this call", is_utf8);
    cx.show(dialog.columns(52).buttons(&BUTTONS).cancel_button("Cancel"), |answer, dialog, cx| {
        accept(&[TERMINAL], answer, dialog, cx)?;
        cx.command(CallCommand::SetUtf8(dialog.is_on(UTF8)));
        Ok(())
    });
}

/// Only the dialog's own values are saved, so that others stay as another copy of the program left them.
fn accept(
    forms: &[Form<Settings>],
    answer: Answer<Keep>,
    dialog: &Dialog<Setting, Keep>,
    cx: &mut Context,
) -> Result<(), ScreenError> {
    let fill =
        |settings| forms.iter().try_fold(settings, |settings, form| form.read(dialog, settings));
    let changed = fill(cx.core().settings.clone())?;
    if answer == Answer::Button(Keep::InFile) {
        let stored = cx.home().load().map_err(ScreenError::DamagedSettings)?;
        cx.home().store(&fill(stored)?)?;
    }
    cx.command(Command::UseSettings(Box::new(changed)));
    Ok(())
}

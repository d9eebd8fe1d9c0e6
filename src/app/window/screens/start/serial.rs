//! The Cable and Modem pages ask for a port.

use super::{LineField, Page};
use crate::{
    app::window::{screen::Context, widgets::Dialog},
    link::{self, Address, AddressError, PortInfo},
};

const LIST_ROWS: usize = 5;

/// Returns the devices that the settings name, which may be virtual, and then those found.
pub fn candidates(cx: &Context) -> Vec<PortInfo> {
    let mut ports = (cx.core().config.ports)();
    let usual = Some(&cx.core().settings.port).filter(|port| link::com_number(port).is_none());
    for path in usual.into_iter().chain(cx.core().settings.com.iter().flatten()).rev() {
        let found = ports.iter().position(|port| port.path == *path).map(|row| ports.remove(row));
        let named = || PortInfo { path: path.clone(), usb_name: None, problem: None };
        ports.insert(0, found.unwrap_or_else(named));
    }
    ports
}

pub fn cable(ports: &[PortInfo], offer: Option<&Address>) -> Dialog<LineField> {
    let help = "Join the two computers with a null-modem cable, and choose the same speed and framing on both.";
    with_port(Dialog::form("Cable").text(help), ports, offer)
}

pub fn modem(ports: &[PortInfo], offer: Option<&Address>) -> Dialog<LineField> {
    let help = "Switch the modem on. If it does not answer at this speed, the others are tried.";
    with_port(Dialog::form("Modem").text(help), ports, offer)
}

pub fn guests_cable(ports: &[PortInfo], offer: Option<&Address>) -> Dialog<LineField> {
    let help = "Join the terminal with a null-modem cable, and set it to the same speed and framing. Your guest then presses Enter.";
    with_port(Dialog::form("Guest on a cable").text(help), ports, offer)
}

pub fn guests_modem(ports: &[PortInfo], offer: Option<&Address>) -> Dialog<LineField> {
    let help =
        "Switch the modem on. Your guest dials your number, and the call is answered by itself.";
    with_port(Dialog::form("Guest by modem").text(help), ports, offer)
}

fn with_port(
    dialog: Dialog<LineField>,
    ports: &[PortInfo],
    offer: Option<&Address>,
) -> Dialog<LineField> {
    let usable = ports.iter().find(|port| port.problem.is_none()).or(ports.first());
    let path = match offer {
        Some(Address::Serial { path, .. }) => path,
        _ => usable.map_or("", |port| &port.path),
    };
    // The field comes first: in the list, the letters of a typed path would press buttons.
    let dialog = dialog.text("").field(LineField::Port, "Port", path).text("");
    let dialog = if ports.is_empty() {
        dialog.text(
            "No serial port was found. Plug in an adapter and look again, or type a device's path.",
        )
    } else {
        let row = ports.iter().position(|port| port.path == path);
        dialog.list(ports.iter().map(describe).collect(), row.unwrap_or(0), LIST_ROWS)
    };
    dialog.text("")
}

fn describe(PortInfo { path, usb_name, problem }: &PortInfo) -> String {
    let mark = if problem.is_some() { "(cannot be opened) " } else { "" };
    format!("{path:13} {mark}{}", usb_name.as_deref().unwrap_or_default())
}

pub fn pick(port: &PortInfo, dialog: &mut Page) {
    dialog.set_value(LineField::Port, &port.path);
    if let Some(problem) = &port.problem {
        dialog.set_error(problem);
    }
}

pub fn address(dialog: &Page, cx: &Context) -> Result<Address, AddressError> {
    let typed = dialog.value(LineField::Port).trim();
    let mapped =
        link::com_number(typed).and_then(|number| cx.core().settings.com_device(number.into()));
    Address::port(mapped.unwrap_or(typed), cx.core().config.is_piggyback())
}

//! This module finds serial ports. None is opened: that would raise its DTR, and reset some
//! devices.

#[cfg(target_os = "linux")]
mod linux;

#[cfg(target_os = "linux")]
pub(super) use linux::holder;

use crate::link::PortInfo;

/// USB adapters come first, being what people have today.
pub fn ports() -> Vec<PortInfo> {
    #[cfg(target_os = "linux")]
    let found = linux::ports(std::path::Path::new("/"));
    #[cfg(not(target_os = "linux"))]
    let found = serialport::available_ports().into_iter().flatten().map(describe).collect();
    in_order(found)
}

fn in_order(mut ports: Vec<PortInfo>) -> Vec<PortInfo> {
    ports.sort_by_key(|port| {
        let stem = port.path.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned();
        (port.usb_name.is_none(), stem, port.path.len(), port.path.clone())
    });
    ports
}

/// An adapter chooses these words itself, so they may be anything.
fn usb_name(maker: Option<String>, product: Option<String>) -> String {
    let clean = |text: Option<String>| text.unwrap_or_default().replace(char::is_control, " ");
    let (maker, product) = (clean(maker), clean(product));
    let name = if product.contains(maker.trim()) { product } else { format!("{maker} {product}") };
    let words: Vec<&str> = name.split_whitespace().collect();
    if words.is_empty() { "USB serial adapter".to_owned() } else { words.join(" ") }
}

#[cfg(not(target_os = "linux"))]
fn describe(port: serialport::SerialPortInfo) -> PortInfo {
    let usb_name = match port.port_type {
        serialport::SerialPortType::UsbPort(usb) => Some(usb_name(usb.manufacturer, usb.product)),
        _ => None,
    };
    PortInfo { path: port.port_name, usb_name, problem: None }
}

/// Only Linux says who has locked a device.
#[cfg(all(unix, not(target_os = "linux")))]
pub(super) fn holder(_root: &std::path::Path, _device: &std::path::Path) -> Option<String> {
    None
}

//! This describes a serial port that the host has found.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PortInfo {
    pub path: String,
    /// A USB adapter gives this maker and product as its own.
    pub usb_name: Option<String>,
    /// This says why it cannot be opened, and the cure.
    pub problem: Option<String>,
}

//! A serial port that the host has found.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PortInfo {
    pub path: String,
    /// The maker and product that a USB adapter gives as its own.
    pub usb_name: Option<String>,
    /// Why it cannot be opened, and the cure.
    pub problem: Option<String>,
}

//! Calls through a test modem. No real modem is tried.

mod dialer;
mod hayes;

//! The chess application: screens, menus, dialogs and the terminal side.

pub mod art;
pub mod modem;
pub mod terminal;
pub mod ui;

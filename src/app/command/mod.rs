//! Menus, keys and the help screen come from one table of commands, so they cannot disagree.

mod help;
mod menu;
mod table;

pub use menu::MenuBar;

use super::Context;
use crate::pc::input::Key;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    Controls,
    Commands,
    Setup,
}

#[derive(Clone, Copy)]
pub struct Command {
    label: &'static str,
    run: fn(&mut Context),
    key: Option<Key>,
    menu: Option<Menu>,
    /// Its key works over dialogs and every other screen.
    anywhere: bool,
    /// A command that would do nothing is not shown.
    available: fn(&Context) -> bool,
    /// This gives the present value of what it changes.
    value: Option<fn(&Context) -> String>,
}

impl Command {
    const fn new(label: &'static str, run: fn(&mut Context)) -> Self {
        Self {
            label,
            run,
            key: None,
            menu: None,
            anywhere: false,
            available: |_| true,
            value: None,
        }
    }

    const fn key(self, key: Key) -> Self {
        Self { key: Some(key), ..self }
    }

    const fn menu(self, menu: Menu) -> Self {
        Self { menu: Some(menu), ..self }
    }

    const fn anywhere(self) -> Self {
        Self { anywhere: true, ..self }
    }

    const fn when(self, available: fn(&Context) -> bool) -> Self {
        Self { available, ..self }
    }

    const fn value(self, value: fn(&Context) -> String) -> Self {
        Self { value: Some(value), ..self }
    }

    fn caption(&self, cx: &Context) -> String {
        match self.value {
            Some(value) => format!("{}: {}", self.label, value(cx)),
            None => self.label.to_owned(),
        }
    }
}

fn available(cx: &Context) -> impl Iterator<Item = &'static Command> {
    table::COMMANDS.iter().filter(|command| (command.available)(cx))
}

/// Runs the key's command if it is one that works on every screen, and says whether it did.
pub(super) fn run_anywhere(key: Key, cx: &mut Context) -> bool {
    let command = available(cx).find(|command| command.anywhere && command.key == Some(key));
    if let Some(command) = command {
        (command.run)(cx);
    }
    command.is_some()
}

pub(super) fn run(key: Key, cx: &mut Context) {
    let command = available(cx).find(|command| command.key == Some(key));
    if let Some(command) = command {
        (command.run)(cx);
    }
}

//! A binding ties something that the user can do to a menu item, a key, or both.

use crate::{
    app::window::{screen::Context, shared::WindowView},
    pc::input::Key,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Menu {
    Controls,
    Commands,
    Setup,
}

#[derive(Clone, Copy)]
pub struct Binding {
    label: &'static str,
    run: fn(&mut Context),
    key: Option<Key>,
    menu: Option<Menu>,
    /// Its key works over dialogs and every other screen.
    anywhere: bool,
    /// A binding that would do nothing is not shown.
    available: fn(&WindowView) -> bool,
    /// This gives the present value of what it changes.
    value: Option<fn(&WindowView) -> String>,
}

impl Binding {
    pub(super) const fn new(label: &'static str, run: fn(&mut Context)) -> Self {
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

    pub(super) const fn key(self, key: Key) -> Self {
        Self { key: Some(key), ..self }
    }

    pub(super) const fn menu(self, menu: Menu) -> Self {
        Self { menu: Some(menu), ..self }
    }

    pub(super) const fn anywhere(self) -> Self {
        Self { anywhere: true, ..self }
    }

    pub(super) const fn when(self, available: fn(&WindowView) -> bool) -> Self {
        Self { available, ..self }
    }

    pub(super) const fn value(self, value: fn(&WindowView) -> String) -> Self {
        Self { value: Some(value), ..self }
    }

    pub fn label(&self) -> &'static str {
        self.label
    }

    pub fn shortcut(&self) -> Option<Key> {
        self.key
    }

    pub fn is_in(&self, menu: Menu) -> bool {
        self.menu == Some(menu)
    }

    pub fn works_anywhere(&self) -> bool {
        self.anywhere
    }

    pub fn is_available(&self, view: &WindowView) -> bool {
        (self.available)(view)
    }

    pub fn caption(&self, view: &WindowView) -> String {
        match self.value {
            Some(value) => format!("{}: {}", self.label, value(view)),
            None => self.label.to_owned(),
        }
    }

    pub fn run(&self, cx: &mut Context) {
        (self.run)(cx);
    }
}

//! The pull-downs, their keys and the help screen come from one table, so they cannot disagree.
//! A screen's own keys are not in it.

mod actions;
mod binding;
mod table;

pub use self::{
    actions::take_back,
    binding::{Binding, Menu},
    table::{BINDINGS, DEBUG_KEY},
};
use super::{screen::Context, shared::WindowView};
use crate::pc::input::Key;

/// Returns the bindings that would do something now.
pub fn available(view: &WindowView) -> Vec<&'static Binding> {
    BINDINGS.iter().filter(|binding| binding.is_available(view)).collect()
}

/// Runs the key's binding if it is one that works on every screen, and says whether it did.
pub fn run_anywhere(key: Key, cx: &mut Context) -> bool {
    match bound_to(key, &cx.view()) {
        Some(binding) if binding.works_anywhere() => {
            binding.run(cx);
            true
        }
        _ => false,
    }
}

pub fn run(key: Key, cx: &mut Context) {
    if let Some(binding) = bound_to(key, &cx.view()) {
        binding.run(cx);
    }
}

pub fn is_bound(key: Key, view: &WindowView) -> bool {
    bound_to(key, view).is_some()
}

fn bound_to(key: Key, view: &WindowView) -> Option<&'static Binding> {
    BINDINGS.iter().find(|binding| binding.shortcut() == Some(key) && binding.is_available(view))
}

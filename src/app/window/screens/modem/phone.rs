//! These place a call, and ask first if that would end another.

use crate::app::{
    core::connection::{CallCommand, Number},
    window::screen::Context,
};

pub fn dial(number: Number, cx: &mut Context) {
    if cx.core().connection.would_hang_up_for(&number) {
        let question = format!("Hang up, and call {}?", number.name);
        cx.ask(&question, |cx| cx.command(CallCommand::Dial(number)));
    } else {
        cx.command(CallCommand::Dial(number));
    }
}

pub fn redial(cx: &mut Context) {
    match cx.core().connection.phone().last_number() {
        Some(number) if cx.core().connection.would_hang_up_for(number) => {
            let question = format!("Hang up, and call {} again?", number.name);
            cx.ask(&question, |cx| cx.command(CallCommand::Redial));
        }
        _ => cx.command(CallCommand::Redial),
    }
}

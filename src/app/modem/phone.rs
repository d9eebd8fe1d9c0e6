//! The commands that place a call. They ask first if that would end another.

use crate::app::{
    Context,
    core::connection::{CallCommand, Number},
};

pub fn dial(number: Number, cx: &mut Context) {
    if cx.connection.would_hang_up_for(&number) {
        let question = format!("Hang up, and call {}?", number.name);
        cx.ask(&question, |cx| cx.call(CallCommand::Dial(number)));
    } else {
        cx.call(CallCommand::Dial(number));
    }
}

pub fn redial(cx: &mut Context) {
    match cx.connection.phone().last_number() {
        Some(number) if cx.connection.would_hang_up_for(number) => {
            let question = format!("Hang up, and call {} again?", number.name);
            cx.ask(&question, |cx| cx.call(CallCommand::Redial));
        }
        _ => cx.call(CallCommand::Redial),
    }
}

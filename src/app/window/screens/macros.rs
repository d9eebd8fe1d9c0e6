//! Alt-M defines the macros, and Alt-0 to Alt-9 send them.

use crate::{
    app::window::{
        forms::settings::{Form, Row},
        screen::Context,
    },
    settings::macros::Macros,
};

const FORM: Form<Macros> = Form {
    fields: Macros::FIELDS,
    rows: &[
        Row("Alt-1", "alt_1"),
        Row("Alt-2", "alt_2"),
        Row("Alt-3", "alt_3"),
        Row("Alt-4", "alt_4"),
        Row("Alt-5", "alt_5"),
        Row("Alt-6", "alt_6"),
        Row("Alt-7", "alt_7"),
        Row("Alt-8", "alt_8"),
        Row("Alt-9", "alt_9"),
        Row("Alt-0", "alt_0"),
    ],
};

pub fn edit(cx: &mut Context) {
    if let Err(error) = cx.load_macros() {
        return cx.tell("Macros", error);
    }
    let dialog = FORM.dialog("Macros", cx.view().macros).columns(66).text("");
    let dialog = dialog.text("! Enter   | Esc   ^C Ctrl-C   ~ half a second   !! a real !");
    cx.show(dialog.submit_or_cancel("Save"), |_, dialog, cx| {
        cx.store_macros(FORM.read(dialog, Macros::default())?)
    });
}

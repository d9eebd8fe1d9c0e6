//! Alt-M defines the macros, and Alt-0 to Alt-9 send them.

use crate::{
    app::{
        Context,
        options::form::{Form, Row},
    },
    settings::macros::{Macros, expand},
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

pub(super) fn load(cx: &mut Context) -> Result<(), String> {
    let macros =
        cx.home().load().map_err(|error| format!("{error}. Mend the file, and press Alt-M."))?;
    cx.terminal.macros = macros;
    Ok(())
}

pub fn edit(cx: &mut Context) {
    if let Err(error) = load(cx) {
        return cx.tell("Macros", &error);
    }
    let dialog = FORM.dialog("Macros", &cx.terminal.macros).columns(66).text("");
    let dialog = dialog.text("! Enter   | Esc   ^C Ctrl-C   ~ half a second   !! a real !");
    cx.show(dialog.buttons(&["Save", "Cancel"]), |_, dialog, cx| {
        let macros = FORM.read(dialog, Macros::default())?;
        cx.home().store(&macros)?;
        cx.terminal.macros = macros;
        Ok(())
    });
}

pub fn is_defined<const DIGIT: usize>(cx: &Context) -> bool {
    !cx.terminal.macros.keys[DIGIT].is_empty()
}

pub fn send<const DIGIT: usize>(cx: &mut Context) {
    cx.connection.send_macro(expand(&cx.terminal.macros.keys[DIGIT]));
}

//! The start dialog: every way to a game, with no flag needed.

use super::{
    Context,
    desk::{
        archive,
        new_game::{self, Against},
    },
    ui::{Answer, Dialog},
};
use crate::chess::Game;

const LIST_ROWS: usize = 12;

type Entry = (&'static str, fn(&Dialog, &mut Context) -> Result<(), String>);

const ENTRIES: &[Entry] = &[
    ("Play the computer", |form, cx| play(Against::Computer, form, cx)),
    ("Two players here", |form, cx| play(Against::Friend, form, cx)),
    ("Demo cable: see a game go over a line", |form, cx| play(Against::DemoCable, form, cx)),
];

pub fn open(cx: &mut Context) {
    let unfinished = archive::unfinished(cx);
    let entries = ENTRIES.iter().map(|(label, _)| (*label).to_owned());
    let items = entries.chain(unfinished.iter().map(|kept| format!("Resume: {kept}"))).collect();
    let dialog = Dialog::new("Start").columns(52).list(items, 0, LIST_ROWS).text("");
    let dialog =
        new_game::with_level(new_game::with_choices(dialog, cx), cx).buttons(&["OK", "Close"]);
    cx.show(dialog, move |answer, dialog, cx| {
        let index =
            if let Answer::Item(index) = answer { index } else { dialog.selected().unwrap_or(0) };
        match ENTRIES.get(index) {
            Some((_, run)) => run(dialog, cx),
            None => archive::resume(&unfinished[index - ENTRIES.len()], cx),
        }
    });
}

fn play(against: Against, form: &Dialog, cx: &mut Context) -> Result<(), String> {
    let choices = new_game::read_choices(form, cx)?;
    new_game::start(against, Game::default(), choices, cx)
}

/// For a line that could not be opened.
pub fn offer_way_on(reason: &str, cx: &mut Context) {
    let dialog = Dialog::new("No line").columns(60).text(reason).buttons(&[
        "Keep trying",
        "Other choices",
        "Close",
    ]);
    cx.show(dialog, |answer, _, cx| {
        match (answer, cx.line.address.clone()) {
            (Answer::Button("Keep trying"), Some(address)) => {
                cx.connect(address, cx.line.port.framing(), true)
            }
            _ => open(cx),
        }
        Ok(())
    });
}

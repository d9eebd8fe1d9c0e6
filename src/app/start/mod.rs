//! The start dialog offers every way to a game, with no flag needed.

mod form;
mod network;
mod serial;

use super::{
    Context,
    core::{resumable::Resumable, wording},
    desk::{
        archive,
        new_game::{self, Against, GameField},
    },
    kriegspiel,
    ui::{Answer, Dialog},
};
use crate::settings::Route;

const LIST_ROWS: usize = 12;

type Entry = (&'static str, fn(&Dialog<GameField>, &mut Context) -> Result<(), String>);

const ENTRIES: &[Entry] = &[
    ("Play the computer", |form, cx| play(Against::Computer, form, cx)),
    ("Two players here", |form, cx| play(Against::Friend, form, cx)),
    ("Demo cable: see a game go over a line", |form, cx| play(Against::DemoCable, form, cx)),
    ("Replay games from a file", |_, cx| {
        super::replay::pick(cx);
        Ok(())
    }),
    ("Kriegspiel", |_, cx| {
        kriegspiel::open_home(cx);
        Ok(())
    }),
];

const ROUTES: [(&str, Route); 5] = [
    ("Host: wait for a call over the network", Route::Host),
    ("Call: a host, or a telnet BBS", Route::Call),
    ("IRC: meet in a channel", Route::Irc),
    ("Cable: a null modem between two ports", Route::Cable),
    ("Modem: dial a friend or a BBS", Route::Modem),
];
/// The routes to a far opponent follow this many of the entries.
const BEFORE_ROUTES: usize = 2;

/// These are the fields and choices of the routes' pages.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LineField {
    Id,
    Speed,
    Framing,
    Port,
    Caller,
    Address,
    Kind,
    Server,
    Channel,
    Tls,
    ServerPassword,
    ChannelKey,
    Account,
    SaslPassword,
}

enum Row {
    Entry(Entry),
    Route(&'static str, Route),
    Resume(Box<Resumable>),
}

impl Row {
    fn label(&self) -> String {
        match self {
            Self::Entry((label, _)) | Self::Route(label, _) => (*label).to_owned(),
            Self::Resume(game) => format!("Resume: {}", wording::archive::label(game)),
        }
    }

    fn choose(&self, dialog: &Dialog<GameField>, cx: &mut Context) -> Result<(), String> {
        match self {
            Self::Entry((_, run)) => {
                run(dialog, cx)?;
                if cx.settings.last_route.is_some() {
                    cx.remember(|settings| settings.last_route = None);
                }
            }
            Self::Route(_, route) => {
                new_game::read_choices(dialog, cx)?;
                form::open(*route, cx);
            }
            Self::Resume(game) => archive::resume(game, cx)?,
        }
        Ok(())
    }
}

pub fn open(cx: &mut Context) {
    let mut rows: Vec<Row> = ENTRIES.iter().copied().map(Row::Entry).collect();
    rows.splice(
        BEFORE_ROUTES..BEFORE_ROUTES,
        ROUTES.map(|(label, route)| Row::Route(label, route)),
    );
    rows.extend(archive::unfinished(cx).into_iter().map(Box::new).map(Row::Resume));
    let is_last =
        |row: &Row| matches!(row, Row::Route(_, route) if Some(*route) == cx.settings.last_route);
    let (labels, last) = (rows.iter().map(Row::label).collect(), rows.iter().position(is_last));
    let note =
        if new_game::is_set_up(cx) { "Play begins from the position that is set up." } else { "" };
    let dialog =
        Dialog::form("Start").columns(52).list(labels, last.unwrap_or(0), LIST_ROWS).text(note);
    let dialog =
        new_game::with_level(new_game::with_choices(dialog, cx), cx).buttons(&["OK", "Close"]);
    cx.show(dialog, move |_, dialog, cx| rows[dialog.selected().unwrap_or(0)].choose(dialog, cx));
}

fn play(against: Against, form: &Dialog<GameField>, cx: &mut Context) -> Result<(), String> {
    let choices = new_game::read_choices(form, cx)?;
    new_game::start(against, new_game::next_game(cx), choices, cx)
}

/// Says why a line could not be opened, and offers ways to go on.
pub fn offer_way_on(reason: &str, cx: &mut Context) {
    let dialog = Dialog::new("No line").columns(60).text(reason).buttons(&[
        "Edit",
        "Keep trying",
        "Other choices",
        "Close",
    ]);
    cx.show(dialog, |answer, _, cx| {
        match (answer, cx.connection.address().cloned()) {
            (Answer::Button("Keep trying"), Some(address)) => {
                cx.connect(address, cx.connection.framing(), true)
            }
            (Answer::Button("Edit"), Some(address)) => form::reopen(&address, cx),
            _ => open(cx),
        }
        Ok(())
    });
}

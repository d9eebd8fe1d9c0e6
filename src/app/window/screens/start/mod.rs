//! The start dialog offers every way to a game, with no flag needed.

mod form;
mod network;
mod online;
mod serial;

pub use form::open_for_kriegspiel;

use crate::{
    app::{
        core::{Against, Command, NewGame, connection::CallCommand, resumable::Resumable, wording},
        window::{
            forms::{
                display,
                game::{self, GameField},
            },
            message::ScreenError,
            route::Route,
            screen::Context,
            widgets::{Answer, Dialog, width},
        },
    },
    play::Seat,
    settings::Way,
};

/// This button of a serial way's page lists the ports anew.
#[derive(Clone, Copy, PartialEq, Eq)]
struct LookAgain;

/// A way's page asks for what opens its line.
type Page = Dialog<LineField, LookAgain>;

const LIST_ROWS: usize = 15;
const LIST_COLUMNS: usize = 44;
const COLUMNS: usize = 76;

type Entry = (&'static str, fn(&Dialog<GameField>, &mut Context) -> Result<(), ScreenError>);

const ENTRIES: &[Entry] = &[
    ("Play the computer", |form, cx| play(Against::Computer, form, cx)),
    ("Two players here", |form, cx| play(Against::Friend, form, cx)),
    ("Guest: the far end has only a terminal", |dialog, cx| {
        cx.core().check_line_is_free()?;
        game::apply_choices(dialog, cx)?;
        form::open_for_guest(cx);
        Ok(())
    }),
    ("Demo cable: see a game go over a line", |form, cx| play(Against::DemoCable, form, cx)),
    ("My games", |_, cx| {
        cx.go(Route::MyGames);
        Ok(())
    }),
    ("Replay games from a file", |_, cx| {
        cx.go(Route::FilePicker);
        Ok(())
    }),
    ("Kriegspiel", |dialog, cx| {
        game::apply_color_and_clock(dialog, cx)?;
        cx.go(Route::Kriegspiel);
        Ok(())
    }),
];

const WAYS: [(&str, Way); 6] = [
    ("Play online: find an opponent on a server", Way::Online),
    ("Host: wait for a call over the network", Way::Host),
    ("Call: a host, or a telnet BBS", Way::Call),
    ("IRC: meet in a channel", Way::Irc),
    ("Cable: a null modem between two ports", Way::Cable),
    ("Modem: dial a friend or a BBS", Way::Modem),
];
/// The ways to a far opponent follow this many of the entries.
const BEFORE_WAYS: usize = 2;

/// These are the fields and choices of the ways' pages.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LineField {
    Id,
    Speed,
    Framing,
    Port,
    Caller,
    Address,
    Kind,
    Service,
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
    Way(&'static str, Way),
    Resume(Box<Resumable>),
}

impl Row {
    fn label(&self) -> String {
        match self {
            Self::Entry((label, _)) | Self::Way(label, _) => (*label).to_owned(),
            Self::Resume(game) => {
                // A date that is cut would read as another. The list has a margin and a scroll bar.
                let dated = format!("Resume: {}", wording::archive::label(game));
                let undated = format!("Resume: {}", wording::archive::undated_label(game));
                if width(&dated) + 3 <= LIST_COLUMNS { dated } else { undated }
            }
        }
    }

    fn choose(&self, dialog: &Dialog<GameField>, cx: &mut Context) -> Result<(), ScreenError> {
        match self {
            Self::Entry((_, run)) => {
                run(dialog, cx)?;
                if cx.core().settings.last_route.is_some() {
                    cx.remember(|settings| settings.last_route = None);
                }
            }
            Self::Way(_, way) => {
                cx.core().check_line_is_free()?;
                game::apply_choices(dialog, cx)?;
                form::open(*way, cx);
            }
            Self::Resume(game) => {
                if game.opponent() == Seat::Engine {
                    game::seat_engine(dialog, cx)?;
                }
                cx.try_command(Command::Resume(game.snapshot().id()))?;
                cx.back_to_board();
            }
        }
        Ok(())
    }
}

pub fn open(cx: &mut Context) {
    let mut rows: Vec<Row> = ENTRIES.iter().copied().map(Row::Entry).collect();
    rows.splice(BEFORE_WAYS..BEFORE_WAYS, WAYS.map(|(label, way)| Row::Way(label, way)));
    rows.extend(cx.unfinished_games().into_iter().map(Box::new).map(Row::Resume));
    let is_last =
        |row: &Row| matches!(row, Row::Way(_, way) if Some(*way) == cx.core().settings.last_route);
    let (labels, last) = (rows.iter().map(Row::label).collect(), rows.iter().position(is_last));
    let is_set_up = cx.core().gameplay.next_game().is_set_up();
    let title = if is_set_up { "Start from the position that is set up" } else { "Start" };
    let dialog = Dialog::form(title).columns(COLUMNS).list_at_left(LIST_COLUMNS);
    let dialog = dialog.list(labels, last.unwrap_or(0), LIST_ROWS);
    let dialog = game::with_choices(dialog, &cx.core()).text("");
    let dialog = game::with_computer(dialog, &cx.core()).text("");
    let dialog =
        display::with_display(dialog, &cx.view()).submit_button("OK").cancel_button("Close");
    cx.show_live(dialog, display::follow, move |_, dialog, cx| {
        rows[dialog.selected().unwrap_or(0)].choose(dialog, cx)
    });
}

fn play(against: Against, form: &Dialog<GameField>, cx: &mut Context) -> Result<(), ScreenError> {
    game::start(NewGame { against, game: cx.core().gameplay.next_game().game() }, form, cx)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum WayOn {
    Edit,
    KeepTrying,
    OtherChoices,
}

/// Says why a line could not be opened, and offers ways to go on.
pub fn offer_way_on(reason: &str, cx: &mut Context) {
    let dialog = Dialog::new("No line")
        .columns(60)
        .text(reason)
        .buttons(&[
            (WayOn::Edit, "Edit"),
            (WayOn::KeepTrying, "Keep trying"),
            (WayOn::OtherChoices, "Other choices"),
        ])
        .cancel_button("Close");
    cx.show(dialog, |answer, _, cx| {
        match (answer, cx.core().connection.address().cloned()) {
            (Answer::Button(WayOn::KeepTrying), Some(address)) => {
                let framing = cx.core().connection.framing();
                cx.command(CallCommand::Open { address, framing, persistent: true });
            }
            (Answer::Button(WayOn::Edit), Some(address)) => form::reopen(&address, cx),
            _ => open(cx),
        }
        Ok(())
    });
}

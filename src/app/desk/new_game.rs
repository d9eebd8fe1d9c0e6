//! Begins a game (the manual's section VIII), on the line or here.

use crate::{
    app::{Context, LinkState, Order, core::connection::CallCommand, ui::Dialog},
    chess::{ByColor, Color, Game, Position, color_name},
    conference::{LineKind, Peer},
    engine::{self, Level},
    play::{Seat, Setup, TimeControl},
};

const CLOCKS: [&str; 6] = ["1+0", "3+2", "5+3", "10+5", "15+10", "30+20"];
const COLORS: [Color; 2] = [Color::White, Color::Black];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GameField {
    Opponent,
    Against,
    FirstMove,
    Color,
    Clock,
    Level,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Against {
    Line(Peer),
    Computer,
    /// Two players share one keyboard.
    Friend,
    DemoCable,
}

#[derive(Clone, Copy, Debug)]
pub struct Choices {
    pub color: Color,
    pub clock: Option<TimeControl>,
}

/// A game that is going on is put away first, and can be resumed.
pub fn start(
    against: Against,
    game: Game,
    Choices { color, clock }: Choices,
    cx: &mut Context,
) -> Result<(), String> {
    if matches!(against, Against::Computer | Against::DemoCable) {
        engine::playable(&game).map_err(|fault| format!("Cannot start: {fault}."))?;
    }
    super::adjourn(cx);
    cx.back_to_board();
    cx.desk.review = None;
    let peer = match against {
        Against::Line(peer) => peer,
        Against::DemoCable => {
            cx.call(CallCommand::PlugDemoCable);
            cx.order(Order::PlugDemoCable);
            Peer::Anyone
        }
        Against::Computer | Against::Friend => {
            let seats = ByColor::new_with(|side| {
                if side != color && against == Against::Computer {
                    Seat::Engine
                } else {
                    Seat::Person
                }
            });
            let names = ByColor::new_with(|side| match seats[side] {
                Seat::Engine => computer_name(cx),
                _ if against == Against::Friend => color_name(side).to_owned(),
                _ => cx.id.clone(),
            });
            return cx
                .desk
                .table
                .start_local(cx.now, game, seats, names, clock)
                .map_err(|why| format!("{why}."));
        }
    };
    let setup = Setup { game, color, clock, seat: Seat::Person };
    cx.desk.table.start(cx.now, peer, setup).map_err(|why| format!("{why}."))
}

/// Remembers what the user has put on the board, so that the next game begins from it. In 1987
/// only Start by hand did that.
pub(super) fn note_set_up(game: Option<Game>, cx: &mut Context) {
    let is_usual = cx.config.classic || game == Some(Game::default());
    cx.desk.set_up = if is_usual { None } else { game };
    set_defaults(cx);
}

pub fn is_set_up(cx: &Context) -> bool {
    cx.desk.set_up.is_some()
}

/// Returns the game that a new one begins as.
pub fn next_game(cx: &Context) -> Game {
    cx.desk.set_up.clone().unwrap_or_default()
}

fn set_defaults(cx: &mut Context) {
    let setup = Setup { game: next_game(cx), ..super::usual_setup(&cx.config) };
    cx.desk.table.set_defaults(setup);
}

fn computer_name(cx: &Context) -> String {
    format!("{} {}", cx.desk.computer.engine().name(), cx.desk.computer.level().number())
}

/// Asks against whom, and with which colour and clock. With `by_hand`, also who moves first.
pub fn ask(game: Game, color: Color, by_hand: bool, cx: &mut Context) {
    let on_line = cx.connection.state() != LinkState::Closed;
    let mut dialog = Dialog::form("Start game");
    if on_line {
        dialog = with_opponent(dialog, cx);
    }
    let ways = ["The line", "The computer", "A friend here"];
    dialog = dialog.choice(GameField::Against, "Against", &ways[usize::from(!on_line)..], 0);
    if by_hand {
        dialog = dialog.choice(
            GameField::FirstMove,
            "First move",
            COLORS.map(color_name),
            game.position().turn().fold_wb(0, 1),
        );
    }
    dialog = with_level(with_choices(dialog, cx), cx).buttons(&["Start", "Cancel"]);
    dialog.set_value(GameField::Color, color_name(color));
    cx.show(dialog, move |_, form, cx| {
        let against = match form.chosen(GameField::Against) + usize::from(!on_line) {
            0 => Against::Line(Peer::named(form.value(GameField::Opponent).trim())),
            1 => Against::Computer,
            _ => Against::Friend,
        };
        if against == Against::Line(Peer::Anyone) && cx.connection.kind() == LineKind::Conference {
            return Err("Give your opponent's ID.".into());
        }
        let (position, first) = (game.position(), COLORS[form.chosen(GameField::FirstMove)]);
        let game = match by_hand {
            true if first == position.turn() => Game::new(position.clone()),
            true => Game::new(Position::from_board(position.board().clone(), first)),
            false => game.clone(),
        };
        start(against, game, read_choices(form, cx)?, cx)
    });
}

pub fn ask_whom_to_await(cx: &mut Context) {
    let dialog = Dialog::form("Await opponent").text("Leave it empty, or give *, to await anyone.");
    cx.show(with_opponent(dialog, cx).buttons(&["Await", "Cancel"]), |_, form, cx| {
        let peer = Peer::named(form.value(GameField::Opponent).trim());
        cx.desk.table.await_opponent(cx.now, peer).map_err(|why| format!("{why}."))
    });
}

fn with_opponent(dialog: Dialog<GameField>, cx: &Context) -> Dialog<GameField> {
    dialog.field_with_offers(
        GameField::Opponent,
        "Opponent's ID",
        "",
        cx.desk.table.speakers().map(str::to_owned).collect(),
    )
}

/// Adds the colour and the clock to a form.
pub fn with_choices(dialog: Dialog<GameField>, cx: &Context) -> Dialog<GameField> {
    let clock = cx.config.clock.map_or_else(|| "None".to_owned(), |clock| clock.to_string());
    let offers = ["None"].into_iter().chain(CLOCKS).map(str::to_owned).collect();
    let dialog = dialog.choice(
        GameField::Color,
        "Your colour",
        COLORS.map(color_name),
        cx.config.color.fold_wb(0, 1),
    );
    dialog.field_with_offers(GameField::Clock, "Clock", &clock, offers)
}

pub fn with_level(dialog: Dialog<GameField>, cx: &Context) -> Dialog<GameField> {
    let levels = Level::all().map(|level| format!("{} {}", level.number(), level.name()));
    dialog.choice(
        GameField::Level,
        "Computer's level",
        levels,
        usize::from(cx.desk.computer.level().number() - 1),
    )
}

/// Reads what `with_choices` and `with_level` added. It also holds for the games that follow.
pub fn read_choices(form: &Dialog<GameField>, cx: &mut Context) -> Result<Choices, String> {
    let clock = Some(form.value(GameField::Clock).trim())
        .filter(|text| !text.is_empty() && !text.eq_ignore_ascii_case("none"));
    let clock =
        clock.map(str::parse).transpose().map_err(|error| format!("Choose None, or {error}."))?;
    let color = COLORS[form.chosen(GameField::Color)];
    (cx.config.color, cx.config.clock) = (color, clock);
    set_defaults(cx);
    if form.has(GameField::Level)
        && let Some(level) = Level::all().nth(form.chosen(GameField::Level))
        && level != cx.desk.computer.level()
    {
        cx.desk.computer.set_level(level);
        cx.remember(|settings| settings.level = level.number());
    }
    Ok(Choices { color, clock })
}

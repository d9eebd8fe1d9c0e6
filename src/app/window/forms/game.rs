//! These fields set the terms of a game, in whichever dialog begins it.

use crate::{
    app::{
        core::{Choices, Command, GameCommand, NewGame, View},
        window::{screen::Context, widgets::Dialog},
    },
    chess::{Color, color_name},
    engine::Level,
    play::TimeControl,
};

const CLOCKS: [&str; 6] = ["1+0", "3+2", "5+3", "10+5", "15+10", "30+20"];
pub const COLORS: [Color; 2] = [Color::White, Color::Black];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum GameField {
    Opponent,
    Against,
    FirstMove,
    Color,
    Clock,
    Level,
}

/// Adds the colour and the clock to a form.
pub fn with_choices(dialog: Dialog<GameField>, core: &View) -> Dialog<GameField> {
    let Choices { color, clock } = core.gameplay.next_game().choices();
    let clock = clock.map_or_else(|| "None".to_owned(), |clock| clock.to_string());
    let offers = ["None"].into_iter().chain(CLOCKS).map(str::to_owned).collect();
    dialog
        .choice(GameField::Color, "Your colour", COLORS.map(color_name), color.fold_wb(0, 1))
        .field_with_offers(GameField::Clock, "Clock", &clock, offers)
}

pub fn with_level(dialog: Dialog<GameField>, core: &View) -> Dialog<GameField> {
    let levels = Level::all().map(|level| format!("{} {}", level.number(), level.name()));
    let chosen = usize::from(core.gameplay.computer().level().number() - 1);
    dialog.choice(GameField::Level, "Computer's level", levels, chosen)
}

/// Reads what `with_choices` and `with_level` added, and sets it for the games that follow.
pub fn apply_choices(form: &Dialog<GameField>, cx: &mut Context) -> Result<(), String> {
    let clock = read_clock(form.value(GameField::Clock).trim())?;
    let color = COLORS[form.chosen(GameField::Color)];
    cx.command(GameCommand::Choose(Choices { color, clock }));
    if form.has(GameField::Level)
        && let Some(level) = Level::all().nth(form.chosen(GameField::Level))
        && level != cx.core().gameplay.computer().level()
    {
        cx.command(Command::SetLevel(level));
    }
    Ok(())
}

/// Begins a game on the form's terms, and shows its board.
pub fn start(new: NewGame, form: &Dialog<GameField>, cx: &mut Context) -> Result<(), String> {
    apply_choices(form, cx)?;
    cx.try_command(new)?;
    cx.shared.viewpoint.look_at_latest();
    cx.back_to_board();
    Ok(())
}

fn read_clock(text: &str) -> Result<Option<TimeControl>, String> {
    if text.is_empty() || text.eq_ignore_ascii_case("none") {
        return Ok(None);
    }
    text.parse().map(Some).map_err(|error| format!("Choose None, or {error}."))
}

//! These fields set the terms of a game, in whichever dialog begins it.

use std::path::{Path, PathBuf};

use crate::{
    app::{
        core::{Against, Choices, Command, GameCommand, NewGame, View},
        window::{message::ScreenError, screen::Context, widgets::Dialog},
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
    Rules,
    Referee,
    Engine,
    Adapter,
    Monitor,
}

/// Adds the colour and the clock to a form.
pub fn with_choices(dialog: Dialog<GameField>, core: &View) -> Dialog<GameField> {
    let Choices { color, clock } = core.gameplay.next_game().choices();
    let clock = clock.map(|clock| clock.to_string()).or_else(|| core.settings.clock.clone());
    let clock = clock.unwrap_or_else(|| "None".to_owned());
    let offers = ["None"].into_iter().chain(CLOCKS).map(str::to_owned).collect();
    dialog
        .choice(GameField::Color, "Colour", COLORS.map(color_name), color.fold_wb(0, 1))
        .field_with_offers(GameField::Clock, "Clock", &clock, offers)
}

/// Adds the computer's level and, if there is more than one, its engine.
pub fn with_computer(dialog: Dialog<GameField>, core: &View) -> Dialog<GameField> {
    let levels = Level::all().map(|level| format!("{} {}", level.number(), level.name()));
    let chosen = usize::from(core.gameplay.computer().level().number() - 1);
    let dialog = dialog.choice(GameField::Level, "Level", levels, chosen);
    let engines = engines(core);
    if engines.len() == 1 {
        return dialog;
    }
    let remembered = core.settings.engine.as_ref().map(PathBuf::from);
    let offered = core.config.engine_program.clone().or(remembered);
    let chosen = engines.iter().position(|(_, program)| *program == offered).unwrap_or(0);
    dialog.choice(GameField::Engine, "Engine", engines.iter().map(|(name, _)| name), chosen)
}

/// Lists our own engine, the installed ones and the command line's, each under a name of its own.
pub fn engines(core: &View) -> Vec<(String, Option<PathBuf>)> {
    let mut programs = core.config.engines.installed();
    if let Some(named) = core.preferences.named_engine() {
        // It may be the bare name of one that is installed.
        match programs.iter_mut().find(|program| program.ends_with(named)) {
            Some(same) => named.clone_into(same),
            None => programs.push(named.to_owned()),
        }
    }
    let stem =
        |program: &Path| program.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let mut engines = vec![("Built in".to_owned(), None)];
    for (index, program) in programs.iter().enumerate() {
        let name =
            match programs[..index].iter().filter(|other| stem(other) == stem(program)).count() {
                0 => stem(program),
                namesakes => format!("{} ({})", stem(program), namesakes + 1),
            };
        engines.push((name, Some(program.clone())));
    }
    engines
}

/// Reads what `with_choices` and `with_computer` added, and sets it for the games that follow.
pub fn apply_choices(form: &Dialog<GameField>, cx: &mut Context) -> Result<(), ScreenError> {
    apply_color_and_clock(form, cx)?;
    if form.has(GameField::Level)
        && let Some(level) = Level::all().nth(form.chosen(GameField::Level))
        && level != cx.core().gameplay.computer().level()
    {
        cx.command(Command::SetLevel(level));
    }
    Ok(())
}

/// Does the same for what `with_choices` added.
pub fn apply_color_and_clock<B: Copy>(
    form: &Dialog<GameField, B>,
    cx: &mut Context,
) -> Result<Choices, ScreenError> {
    let clock = read_clock(form.value(GameField::Clock).trim())?;
    let color = COLORS[form.chosen(GameField::Color)];
    let choices = Choices { color, clock };
    cx.command(GameCommand::Choose(choices));
    let clock = clock.map(|clock| clock.to_string());
    if clock != cx.core().settings.clock {
        cx.remember(move |settings| settings.clock = clock.clone());
    }
    Ok(choices)
}

/// Seats the form's engine and remembers it. No program is started until a game needs it.
pub fn seat_engine(form: &Dialog<GameField>, cx: &mut Context) -> Result<(), ScreenError> {
    if !form.has(GameField::Engine) {
        return Ok(());
    }
    let name = form.value(GameField::Engine);
    let Some((_, program)) = engines(&cx.core()).into_iter().find(|(known, _)| known == name)
    else {
        return Err(ScreenError::EngineGone(name.to_owned()));
    };
    let path = program.as_ref().map(|program| program.display().to_string());
    if path != cx.core().settings.engine {
        cx.remember(move |settings| settings.engine = path.clone());
    }
    if program != cx.core().config.engine_program {
        cx.command(Command::SetEngine(program));
    }
    Ok(())
}

/// Begins a game on the form's terms, and shows its board.
pub fn start(new: NewGame, form: &Dialog<GameField>, cx: &mut Context) -> Result<(), ScreenError> {
    apply_choices(form, cx)?;
    if new.against == Against::Computer {
        seat_engine(form, cx)?;
    }
    cx.try_command(new)?;
    cx.viewpoint_mut().look_at_latest();
    cx.back_to_board();
    Ok(())
}

fn read_clock(text: &str) -> Result<Option<TimeControl>, ScreenError> {
    if text.is_empty() || text.eq_ignore_ascii_case("none") {
        return Ok(None);
    }
    text.parse().map(Some).map_err(ScreenError::BadClock)
}

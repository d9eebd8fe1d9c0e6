//! Like KRef's introduction, this screen has a folder's games, the ways to begin one, and Exit.

use std::path::{Path, PathBuf};

use super::{new_game, parts};
use crate::app::{
    core::{
        Command,
        kriegspiel::{
            KriegspielCommand,
            listing::{self, FileState, ListedGame},
        },
    },
    window::{
        message::ScreenError,
        screen::{Context, Flow, Screen},
        shared::WindowView,
        sound::Sound,
        viewpoint::Shown,
        widgets::{Answer, Dialog, Input, NoFields, Painter, fit},
    },
};

const NEW_GAME: &str = "New game";
const FOLDER: &str = "Folder";
const COLUMNS: usize = 72;
const NAME_COLUMNS: usize = 26;
const ROWS: usize = 8;

/// This says where the list's Exit leads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// The program was started for Kriegspiel.
    Quit,
    Back,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Typed {
    Name,
    Folder,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ListButton {
    NewGame,
    Computer,
    Line,
    Folder,
    Exit,
}

struct GameList {
    folder: PathBuf,
    exit: Exit,
    games: Vec<ListedGame>,
    list: Dialog<NoFields, ListButton>,
    /// It asks for a new game's name, or for another folder.
    form: Option<Dialog<Typed>>,
    /// A game has been open since the folder was read.
    is_stale: bool,
}

pub fn show(folder: PathBuf, exit: Exit, cx: &mut Context) {
    cx.open(GameList::new(folder, exit, cx));
}

pub fn open_game(path: &Path, cx: &mut Context) {
    if let Err(error) = cx.try_command(KriegspielCommand::Open(path.to_owned())) {
        cx.tell("Kriegspiel", error);
        cx.sound(Sound::Error);
    }
}

impl GameList {
    fn new(folder: PathBuf, exit: Exit, cx: &Context) -> Self {
        let home = cx.home();
        let (mut games, problem) = match listing::list(home, &folder) {
            Ok(games) => (games, None),
            // The home folder is made by the first thing that is saved in it.
            Err(_) if folder == home.folder => (Vec::new(), None),
            Err(error) => (Vec::new(), Some(error)),
        };
        if home.disk.real_path(&folder) != home.disk.real_path(&home.folder) {
            // Live games are kept in the home folder, and those that can go on are always listed.
            let mut kept = listing::list(home, &home.folder).unwrap_or_default();
            kept.retain(|game| {
                matches!(game.state, FileState::Game { turn: Some(_), players: Some(_), .. })
            });
            games.splice(..0, kept);
        }
        let place = if folder == Path::new(".") {
            "the current folder".into()
        } else {
            folder.to_string_lossy()
        };
        let list = Dialog::new("Kriegspiel")
            .columns(COLUMNS)
            .text("Chess in which you see only your own pieces. The referee sees both sides, and says what happened. A new game is for two at this machine, or by file.")
            .text("");
        let mut list = if games.is_empty() {
            list.text(&format!("No games yet in {place}."))
        } else {
            list.text(&format!("Games in {place}:")).list(
                games.iter().map(describe).collect(),
                0,
                ROWS,
            )
        }
        .buttons(&[
            (ListButton::NewGame, NEW_GAME),
            (ListButton::Computer, "Play the computer"),
            (ListButton::Line, "Over a line"),
            (ListButton::Folder, FOLDER),
            (ListButton::Exit, "Exit"),
        ]);
        if let Some(problem) = problem {
            list.set_error(problem);
        }
        Self { folder, exit, games, list, form: None, is_stale: false }
    }

    fn submit(&mut self, form: &Dialog<Typed>, cx: &mut Context) -> Result<(), ScreenError> {
        if form.has(Typed::Name) {
            let (folder, name) = (self.folder.clone(), form.value(Typed::Name).to_owned());
            return Ok(cx.try_command(KriegspielCommand::Create { folder, name })?);
        }
        let folder = cx.home().typed_path(form.value(Typed::Folder));
        if !cx.home().disk.is_folder(&folder) {
            return Err(ScreenError::NoSuchFolder);
        }
        *self = Self::new(folder, self.exit, cx);
        Ok(())
    }

    fn fill_in(&mut self, mut form: Dialog<Typed>, input: &Input, cx: &mut Context) {
        match form.input(input) {
            Some(Answer::Cancelled) => return,
            Some(Answer::Submitted) => {
                let Err(error) = self.submit(&form, cx) else { return };
                form.set_error(error);
                cx.sound(Sound::Error);
            }
            _ => {}
        }
        self.form = Some(form);
    }

    fn name_form(&self, cx: &Context) -> Dialog<Typed> {
        let is_free = |name: &String| !cx.home().has(&self.folder.join(format!("{name}.ksg")));
        let offer = (1..=self.games.len() + 1).map(|number| format!("game{number}")).find(is_free);
        Dialog::form(NEW_GAME)
            .field(Typed::Name, "Name", &offer.unwrap_or_default())
            .submit_or_cancel("Create")
    }
}

impl Screen for GameList {
    fn draw(&self, painter: &mut Painter, _view: &WindowView) {
        parts::draw_bars(painter, "", parts::DIALOG_HINTS);
        match &self.form {
            Some(form) => form.draw(painter),
            None => self.list.draw(painter),
        }
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        if let Some(form) = self.form.take() {
            self.fill_in(form, input, cx);
            return Flow::Stay;
        }
        match self.list.input(input) {
            Some(Answer::Item(index)) => open_game(&self.games[index].path, cx),
            Some(Answer::Button(ListButton::NewGame)) => self.form = Some(self.name_form(cx)),
            Some(Answer::Button(ListButton::Computer)) => new_game::ask_for_computer(cx),
            Some(Answer::Button(ListButton::Line)) => new_game::ask_for_line(None, cx),
            Some(Answer::Button(ListButton::Folder)) => {
                let form = Dialog::form("Kriegspiel").field(
                    Typed::Folder,
                    FOLDER,
                    &self.folder.to_string_lossy(),
                );
                self.form = Some(form.columns(COLUMNS).submit_or_cancel("List"));
            }
            Some(Answer::Button(ListButton::Exit)) if self.exit == Exit::Quit => {
                cx.command(Command::Quit)
            }
            Some(Answer::Button(ListButton::Exit) | Answer::Cancelled)
                if self.exit == Exit::Back =>
            {
                return Flow::Close;
            }
            _ => {}
        }
        Flow::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        if cx.core().kriegspiel().is_open() {
            self.is_stale = true;
        } else if self.is_stale {
            *self = Self::new(self.folder.clone(), self.exit, cx);
        }
        Flow::Stay
    }

    fn shown(&self, _view: &WindowView) -> Option<Shown> {
        Some(parts::nothing_shown())
    }

    fn title(&self, _view: &WindowView) -> Option<String> {
        Some("Kriegspiel".into())
    }
}

fn describe(game: &ListedGame) -> String {
    let name = match &game.state {
        FileState::Game { players: Some([white, black]), .. } => format!("{white} - {black}"),
        _ => game.path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
    };
    format!("{} {}", fit(&name, NAME_COLUMNS), game.state)
}

//! Like KRef's introduction, this screen has a folder's games, New game and Exit.

use std::path::{Path, PathBuf};

use super::{
    Exit, Origin,
    file::{GameFile, is_game},
    parts, unlock,
};
use crate::{
    app::{
        core::{Command, home::Home},
        window::{
            screen::{Context, Flow, Screen},
            shared::WindowView,
            sound::Sound,
            viewpoint::Shown,
            widgets::{Answer, Dialog, Input, NoFields, Painter, fit},
        },
    },
    chess::color_name,
    kriegspiel::{KsgError, Passing},
};

const NEW_GAME: &str = "New game";
const FOLDER: &str = "Folder";
const COLUMNS: usize = 66;
const NAME_COLUMNS: usize = 26;
const ROWS: usize = 9;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Typed {
    Name,
    Folder,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ListButton {
    NewGame,
    Folder,
    Exit,
}

pub struct GameList {
    origin: Origin,
    games: Vec<PathBuf>,
    list: Dialog<NoFields, ListButton>,
    /// It asks for a new game's name, or for another folder.
    form: Option<Dialog<Typed>>,
}

impl GameList {
    pub fn new(origin: Origin, cx: &Context) -> Self {
        let home = cx.home();
        let found = home.disk.list(&origin.folder);
        let folder = match origin.folder.to_string_lossy() {
            here if here == "." => "the current folder".into(),
            folder => folder,
        };
        let entries = found.iter().flatten().filter(|entry| !entry.is_folder);
        let games: Vec<_> =
            entries.map(|entry| entry.path.clone()).filter(|path| is_game(path)).collect();
        let list = Dialog::new("Kriegspiel")
            .columns(COLUMNS)
            .text("Chess in which you see only your own pieces. The referee sees both sides, and says what happened.")
            .text("");
        let mut list = if games.is_empty() {
            list.text(&format!("No games yet in {folder}."))
        } else {
            let rows = games.iter().map(|path| describe(home, path)).collect();
            list.text(&format!("Games in {folder}:")).list(rows, 0, ROWS)
        }
        .buttons(&[
            (ListButton::NewGame, NEW_GAME),
            (ListButton::Folder, FOLDER),
            (ListButton::Exit, "Exit"),
        ]);
        // The home folder is made by the first thing that is saved in it.
        if let Err(error) = found
            && origin.folder != home.folder
        {
            list.set_error(home.explain("list", &origin.folder, &error));
        }
        Self { origin, games, list, form: None }
    }

    fn open(&self, path: &Path, cx: &mut Context) -> Flow {
        unlock::open(cx, self.origin.clone(), path);
        Flow::Close
    }

    fn submit(&self, form: &Dialog<Typed>, cx: &mut Context) -> Result<Flow, String> {
        if form.has(Typed::Name) {
            let path = GameFile::create(cx.home(), &self.origin.folder, form.value(Typed::Name))?;
            return Ok(self.open(&path, cx));
        }
        let folder = cx.home().typed_path(form.value(Typed::Folder));
        if !cx.home().disk.is_folder(&folder) {
            return Err("There is no such folder.".into());
        }
        Ok(Origin { folder, ..self.origin }.show(cx, None))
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
        if let Some(mut form) = self.form.take() {
            match form.input(input) {
                Some(Answer::Cancelled) => return Flow::Stay,
                Some(Answer::Submitted) => match self.submit(&form, cx) {
                    Ok(flow) => return flow,
                    Err(error) => {
                        form.set_error(error);
                        cx.sound(Sound::Error);
                    }
                },
                _ => {}
            }
            self.form = Some(form);
            return Flow::Stay;
        }
        match self.list.input(input) {
            Some(Answer::Item(index)) => return self.open(&self.games[index], cx),
            Some(Answer::Button(ListButton::NewGame)) => {
                let free =
                    |name: &String| !cx.home().has(&self.origin.folder.join(format!("{name}.ksg")));
                let offer =
                    (1..=self.games.len() + 1).map(|number| format!("game{number}")).find(free);
                let form =
                    Dialog::form(NEW_GAME).field(Typed::Name, "Name", &offer.unwrap_or_default());
                self.form = Some(form.submit_or_cancel("Create"));
            }
            Some(Answer::Button(ListButton::Folder)) => {
                let form = Dialog::form("Kriegspiel").field(
                    Typed::Folder,
                    FOLDER,
                    &self.origin.folder.to_string_lossy(),
                );
                self.form = Some(form.columns(COLUMNS).submit_or_cancel("List"));
            }
            Some(Answer::Button(ListButton::Exit)) if self.origin.exit == Exit::Quit => {
                cx.command(Command::Quit)
            }
            Some(Answer::Button(ListButton::Exit) | Answer::Cancelled)
                if self.origin.exit == Exit::Back =>
            {
                return Flow::Close;
            }
            _ => {}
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

fn describe(home: &Home, path: &Path) -> String {
    let state = match GameFile::read(home, path).map(|file| file.envelope()) {
        Err(_) => "cannot be read".to_owned(),
        Ok(Err(KsgError::Later(_))) => "from a later version".to_owned(),
        Ok(Err(_)) => "damaged".to_owned(),
        Ok(Ok(None)) => "new game".to_owned(),
        Ok(Ok(Some(game))) => {
            let turn = game
                .turn()
                .map_or("game over".to_owned(), |side| format!("{} to move", color_name(side)));
            let passing = if game.passing() == Passing::ByFile { "  by file" } else { "" };
            format!("{turn:13}  move {:<3}{passing}", game.plies() / 2 + 1)
        }
    };
    format!(
        "{} {state}",
        fit(&path.file_stem().unwrap_or_default().to_string_lossy(), NAME_COLUMNS)
    )
}

//! This screen chooses a file or folder to replay. It stays below the replay, for the next choice.

use std::path::{Component, Path, PathBuf};

use super::finder::Finder;
use crate::{
    app::core::library::{file_name, fold},
    app::window::{
        message::ScreenError,
        screen::{Context, Flow, Screen},
        shared::WindowView,
        sound::Sound,
        widgets::{Input, Painter, Style, fit, width},
    },
    formats::Format,
    pc::input::{Code, Key},
};

const COLUMNS: usize = 68;
const ROWS: usize = 20;
/// The frame, the folder, a rule and the hints take the other rows.
const FINDER_ROWS: usize = ROWS - 5;
const NAME_COLUMNS: usize = 36;
const WHOLE_FOLDER: Key = Key::plain(Code::F(2));
const WORKING_FOLDER: Key = Key::plain(Code::F(3));

struct Row {
    path: PathBuf,
    label: String,
    folded: String,
}

#[derive(Default)]
struct FilePicker {
    folder: PathBuf,
    rows: Vec<Row>,
    finder: Finder,
    error: Option<ScreenError>,
}

pub fn pick(cx: &mut Context) {
    let folder = cx.home().folder.clone();
    let picker = FilePicker::at(&folder, cx).or_else(|_| FilePicker::at(Path::new("."), cx));
    cx.open(picker.unwrap_or_else(|error| FilePicker {
        folder,
        error: Some(error),
        ..Default::default()
    }));
}

fn parent(folder: &Path) -> Option<PathBuf> {
    match folder.components().next_back()? {
        Component::RootDir | Component::Prefix(_) => None,
        Component::CurDir => Some("..".into()),
        Component::ParentDir => Some(folder.join("..")),
        Component::Normal(_) => {
            folder.parent().map(|it| if it == "" { ".".into() } else { it.into() })
        }
    }
}

impl FilePicker {
    /// Known kinds of game file come first, then folders, then files that only their content can tell.
    fn at(folder: &Path, cx: &Context) -> Result<Self, ScreenError> {
        let mut entries = cx
            .home()
            .disk
            .list(folder)
            .map_err(|error| cx.home().explain("list", folder, &error))?;
        entries.retain(|entry| !file_name(&entry.path).starts_with('.'));
        entries.sort_by_cached_key(|entry| {
            (
                entry.is_folder || Format::of_path(&entry.path).is_none(),
                !entry.is_folder,
                fold(&file_name(&entry.path)),
            )
        });
        let up = parent(folder).map(|path| Row {
            path,
            label: fit("..", NAME_COLUMNS) + "       <UP>",
            folded: "..".into(),
        });
        let rows = entries.into_iter().map(|entry| {
            let name = file_name(&entry.path);
            let size = if entry.is_folder { "<DIR>".into() } else { entry.bytes.to_string() };
            let label =
                format!("{}{size:>11}  {}", fit(&name, NAME_COLUMNS), entry.modified.date());
            Row { path: entry.path, label, folded: fold(&name) }
        });
        Ok(Self {
            folder: folder.to_owned(),
            rows: up.into_iter().chain(rows).collect(),
            ..Self::default()
        })
    }

    /// Returns what was typed, if that is the path of a file or folder.
    fn typed_path(&self, cx: &Context) -> Option<PathBuf> {
        let typed = cx.home().typed_path(self.finder.text());
        let exists = |path: &PathBuf| !typed.as_os_str().is_empty() && cx.home().has(path);
        [self.folder.join(&typed), typed.clone()].into_iter().find(exists)
    }

    fn error_rows(&self) -> usize {
        let rows = self
            .error
            .as_ref()
            .map_or(0, |error| width(&error.to_string()).div_ceil(COLUMNS - 4) + 1);
        rows.min(FINDER_ROWS)
    }

    fn enter(&mut self, path: &Path, cx: &mut Context) -> Result<(), ScreenError> {
        if !cx.home().disk.is_folder(path) {
            return super::open(path, cx);
        }
        *self = Self::at(path, cx)?;
        Ok(())
    }
}

impl Screen for FilePicker {
    fn draw(&self, painter: &mut Painter, _view: &WindowView) {
        let mut inside = painter.centered_panel(COLUMNS - 2, ROWS - 2, "Replay games").inset(1, 0);
        let folder = self.folder.display().to_string();
        let tail: String =
            folder.chars().skip(width(&folder).saturating_sub(inside.columns)).collect();
        painter.text(inside.take_top(1), &tail, Style::Notice);
        let hints = [
            (WHOLE_FOLDER, "Replay the whole folder"),
            (WORKING_FOLDER, "Working folder"),
            (Key::plain(Code::Esc), "Close"),
        ];
        painter.key_hints(inside.take_bottom(1), &hints, Style::Strong);
        painter.rule(inside.take_bottom(1), "");
        if let Some(error) = &self.error {
            painter.paragraph(
                inside.take_bottom(self.error_rows()),
                &error.to_string(),
                Style::Alarm,
            );
        }
        self.finder.draw(painter, inside, "Name or path: ", |row| self.rows[row].label.clone());
        painter.end_panel();
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        let typed = if input.plain() == Some(Code::Enter) { self.typed_path(cx) } else { None };
        let result = match (input, input.plain(), typed) {
            (Input::RightClick(_), ..) | (_, Some(Code::Esc), _) => return Flow::Close,
            (Input::Key(WHOLE_FOLDER), ..) => super::open(&self.folder, cx),
            (Input::Key(WORKING_FOLDER), ..) => self.enter(Path::new("."), cx),
            (.., Some(path)) => self.enter(&path, cx),
            (_, code, _) => match self.finder.input(input, FINDER_ROWS - self.error_rows()) {
                Some(row) => self.enter(&self.rows[row].path.clone(), cx),
                None if code == Some(Code::Enter) => {
                    Err(ScreenError::NoSuchFile(self.finder.text().to_owned()))
                }
                None if code.is_none() => return Flow::Stay,
                None => Ok(()),
            },
        };
        if result.is_err() {
            cx.sound(Sound::Error);
        }
        self.error = result.err();
        Flow::Stay
    }

    fn tick(&mut self, _cx: &mut Context) -> Flow {
        self.finder.search(self.rows.len(), |row| &self.rows[row].folded);
        Flow::Stay
    }

    fn is_full_screen(&self) -> bool {
        false
    }
}

//! This module exports one, some or all of the listed games as PGN.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{game_list::GameList, open_game::OpenGame};
use crate::{
    app::{
        core::{
            home::Home,
            library::{Location, MAX_FILE_BYTES},
            named_save::SaveLoss,
        },
        window::{
            forms::file::{ask_for_file, write_or_ask},
            message::{ScreenError, ScreenNotice},
            screen::{Context, Flow, Screen},
            shared::WindowView,
            widgets::{Answer, Dialog, Input, Painter},
        },
    },
    formats,
    pc::job::{Task, Worker},
};

const USUAL_FILE: &str = "EXPORT.PGN";
const GAMES_A_REPORT: usize = 2000;

/// This says which games are exported.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scope {
    This,
    Found,
    All,
}

enum Report {
    Progress(usize),
    Done(Result<ScreenNotice, ScreenError>),
}

pub fn ask(games: &GameList, open: &OpenGame, cx: &mut Context) {
    let entries = games.table().entries();
    let mut all: Vec<Location> = entries.iter().map(|entry| entry.location().clone()).collect();
    let mut files: Vec<PathBuf> = Vec::new();
    for path in all.iter().filter_map(Location::path) {
        if files.last().is_none_or(|last| last != path) {
            files.push(path.to_owned());
        }
    }
    if open.study().has_unsaved_work() {
        all[open.index()] = Location::Memory(Arc::new(open.study().to_record()));
    }
    if !games.has_many() {
        ask_where(all, files, cx);
        return;
    }
    let (current, found) = (open.index(), games.table().rows().to_vec());
    let mut buttons = vec![(Scope::This, "This game")];
    let mut text = "Export as PGN:";
    if games.is_indexing() || games.table().is_searching() {
        text = "Until all games are listed, only this one can be exported.";
    } else {
        if found.len() < all.len() && !found.is_empty() {
            buttons.push((Scope::Found, "Found games"));
        }
        buttons.push((Scope::All, "All games"));
    }
    let dialog =
        Dialog::new("Export").columns(60).text(text).buttons(&buttons).cancel_button("Cancel");
    cx.show(dialog, move |answer, _, cx| {
        let chosen = match answer {
            Answer::Button(Scope::All) => all.clone(),
            Answer::Button(Scope::Found) => found.iter().map(|row| all[row.game].clone()).collect(),
            _ => vec![all[current].clone()],
        };
        ask_where(chosen, files.clone(), cx);
        Ok(())
    });
}

fn ask_where(chosen: Vec<Location>, listed: Vec<PathBuf>, cx: &mut Context) {
    ask_for_file(("Export as PGN", "Save"), USUAL_FILE, cx, move |path, cx| {
        if is_listed(path, &listed, cx.home()) {
            return Err(ScreenError::ExportOverReplayed);
        }
        let chosen = chosen.clone();
        write_or_ask(path, cx.home().has(path).then_some(SaveLoss::Unknown), cx, |path, cx| {
            let (home, path, games) = (cx.home().clone(), path.to_owned(), chosen.len());
            if games == 1 {
                let done = export(&chosen, &path, &home, None)?;
                cx.notice(done);
                return Ok(());
            }
            let task = cx.spawn(move |worker| {
                worker.report(Report::Done(export(&chosen, &path, &home, Some(worker))));
            });
            cx.open(Exporting { task, games, done: 0 });
            Ok(())
        })
    });
}

/// Tells whether the file is one of those listed, however its name is spelled.
fn is_listed(path: &Path, listed: &[PathBuf], home: &Home) -> bool {
    let target = home.disk.real_path(path);
    listed.iter().any(|file| home.disk.real_path(file) == target)
}

fn export(
    games: &[Location],
    path: &Path,
    home: &Home,
    worker: Option<&Worker<'_, Report>>,
) -> Result<ScreenNotice, ScreenError> {
    let (mut pgn, mut written, mut faulty) = (String::new(), 0, 0);
    for (done, game) in games.iter().enumerate() {
        let entry = game.load(&*home.disk);
        faulty += usize::from(!entry.is_sound());
        written += usize::from(entry.record.is_some());
        pgn.extend(entry.record.map(|record| formats::to_pgn(&record)));
        if pgn.len() as u64 > MAX_FILE_BYTES {
            return Err(ScreenError::ExportTooLarge);
        }
        match worker {
            Some(worker) if worker.should_stop() => return Err(ScreenError::ExportStopped),
            Some(worker) if done % GAMES_A_REPORT == 0 => worker.report(Report::Progress(done)),
            _ => {}
        }
    }
    if written == 0 {
        return Err(ScreenError::NothingToExport);
    }
    home.write_named(path, pgn.as_bytes())?;
    Ok(ScreenNotice::Exported { name: home.name_of(path), written, chosen: games.len(), faulty })
}

struct Exporting {
    task: Task<Report>,
    games: usize,
    done: usize,
}

impl Exporting {
    fn dialog(&self) -> Dialog {
        Dialog::new("Export")
            .text(&format!("{} of {} games", self.done, self.games))
            .cancel_button("Cancel")
    }
}

impl Screen for Exporting {
    fn draw(&self, painter: &mut Painter, _view: &WindowView) {
        self.dialog().draw(painter);
    }

    fn input(&mut self, input: &Input, _cx: &mut Context) -> Flow {
        if self.dialog().input(input).is_some() { Flow::Close } else { Flow::Stay }
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        while let Some(report) = self.task.poll() {
            match report {
                Report::Progress(done) => self.done = done,
                Report::Done(result) => {
                    cx.report(result);
                    return Flow::Close;
                }
            }
        }
        Flow::Stay
    }

    fn is_full_screen(&self) -> bool {
        false
    }
}

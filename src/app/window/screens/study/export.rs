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
            screen::{Context, Flow, Screen},
            shared::WindowView,
            widgets::{Answer, Dialog, Input, Painter},
        },
    },
    formats,
    pc::job::{Task, Worker},
};

const USUAL_FILE: &str = "EXPORT.PGN";
const THIS: &str = "This game";
const FOUND: &str = "Found games";
const ALL: &str = "All games";

const GAMES_A_REPORT: usize = 2000;

enum Report {
    Progress(usize),
    Done(Result<String, String>),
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
    let mut buttons = vec![THIS];
    let mut text = "Export as PGN:";
    if games.is_indexing() || games.table().is_searching() {
        text = "Until all games are listed, only this one can be exported.";
    } else {
        if found.len() < all.len() && !found.is_empty() {
            buttons.push(FOUND);
        }
        buttons.push(ALL);
    }
    buttons.push("Cancel");
    let dialog = Dialog::new("Export").columns(60).text(text).buttons(&buttons);
    cx.show(dialog, move |answer, _, cx| {
        let chosen = match answer {
            Answer::Button(ALL) => all.clone(),
            Answer::Button(FOUND) => found.iter().map(|row| all[row.game].clone()).collect(),
            _ => vec![all[current].clone()],
        };
        ask_where(chosen, files.clone(), cx);
        Ok(())
    });
}

fn ask_where(chosen: Vec<Location>, listed: Vec<PathBuf>, cx: &mut Context) {
    ask_for_file(("Export as PGN", "Save"), USUAL_FILE, cx, move |path, cx| {
        if is_listed(path, &listed, cx.home()) {
            return Err("That file is being replayed. Choose another name.".into());
        }
        let chosen = chosen.clone();
        write_or_ask(path, cx.home().has(path).then_some(SaveLoss::Unknown), cx, |path, cx| {
            let (home, path, games) = (cx.home().clone(), path.to_owned(), chosen.len());
            if games == 1 {
                let done = export(&chosen, &path, &home, None)?;
                cx.notice(&done);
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
) -> Result<String, String> {
    let (mut pgn, mut written, mut faulty) = (String::new(), 0, 0);
    for (done, game) in games.iter().enumerate() {
        let entry = game.load(&*home.disk);
        faulty += usize::from(!entry.is_sound());
        written += usize::from(entry.record.is_some());
        pgn.extend(entry.record.map(|record| formats::to_pgn(&record)));
        if pgn.len() as u64 > MAX_FILE_BYTES {
            return Err(format!(
                "That is over the limit of {} MiB. Use cchess convert.",
                MAX_FILE_BYTES >> 20
            ));
        }
        match worker {
            Some(worker) if worker.should_stop() => return Err("Stopped.".into()),
            Some(worker) if done % GAMES_A_REPORT == 0 => worker.report(Report::Progress(done)),
            _ => {}
        }
    }
    if written == 0 {
        return Err("There is no game to export.".into());
    }
    home.write(path, pgn.as_bytes())?;
    let faults = if faulty == 0 { String::new() } else { format!("; {faulty} had faults") };
    Ok(format!("Saved {written} of {} as {}{faults}.", games.len(), home.name_of(path)))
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
            .buttons(&["Cancel"])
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

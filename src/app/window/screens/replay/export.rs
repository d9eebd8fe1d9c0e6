//! Exports one, some or all of the listed games as PGN.

use std::path::Path;

use super::{Replay, catalog::Place};
use crate::{
    app::{
        core::{home::Home, named_save::Loss},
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
/// The file is put together in memory, so that it is written whole or not at all.
const MAX_BYTES: usize = 512 << 20;
const GAMES_A_REPORT: usize = 2000;

enum Report {
    Progress(usize),
    Done(Result<String, String>),
}

pub(super) fn ask(replay: &Replay, cx: &mut Context) {
    let all: Vec<Place> = replay.games.iter().map(|game| game.place.clone()).collect();
    let (current, found) = (replay.current, replay.finder.found().to_vec());
    if !replay.has_many() {
        return ask_where(all.clone(), all, cx);
    }
    let mut buttons = vec![THIS];
    let mut text = "Export as PGN:";
    if replay.indexing.is_some() {
        text = "Until all games are listed, only this one can be exported.";
    } else {
        buttons.extend((found.len() < all.len() && !found.is_empty()).then_some(FOUND));
        buttons.push(ALL);
    }
    buttons.push("Cancel");
    cx.show(
        Dialog::new("Export").columns(60).text(text).buttons(&buttons),
        move |answer, _, cx| {
            let chosen = match answer {
                Answer::Button(ALL) => all.clone(),
                Answer::Button(FOUND) => found.iter().map(|game| all[*game].clone()).collect(),
                _ => vec![all[current].clone()],
            };
            ask_where(chosen, all.clone(), cx);
            Ok(())
        },
    );
}

fn ask_where(chosen: Vec<Place>, listed: Vec<Place>, cx: &mut Context) {
    ask_for_file(("Export as PGN", "Save"), USUAL_FILE, cx, move |path, cx| {
        if is_listed(path, &listed, cx.home()) {
            return Err("That file is being replayed. Choose another name.".into());
        }
        let chosen = chosen.clone();
        write_or_ask(path, cx.home().has(path).then_some(Loss::Unknown), cx, |path, cx| {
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

/// Whether any of the games is in that file, however its name is spelled.
fn is_listed(path: &Path, listed: &[Place], home: &Home) -> bool {
    let target = home.disk.real_path(path);
    let mut files = listed.chunk_by(|a, b| a.path == b.path);
    files.any(|games| home.disk.real_path(&games[0].path) == target)
}

fn export(
    games: &[Place],
    path: &Path,
    home: &Home,
    worker: Option<&Worker<'_, Report>>,
) -> Result<String, String> {
    let (mut pgn, mut written, mut faulty) = (String::new(), 0, 0);
    for (done, game) in games.iter().enumerate() {
        let entry = game.load(home);
        faulty += usize::from(!entry.is_sound());
        written += usize::from(entry.record.is_some());
        pgn.extend(entry.record.map(|record| formats::to_pgn(&record)));
        if pgn.len() > MAX_BYTES {
            return Err(format!(
                "That is over the limit of {} MiB. Use cchess convert.",
                MAX_BYTES >> 20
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

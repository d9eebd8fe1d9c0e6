//! Two copies share a home and one game. They open, play, resume, take back, fill the disk and die
//! at random, with file locks and without.
//!
//! Every state that a copy reaches is new, and has the state that it came from as its parent. So
//! "newer" means "descended from", and the test needs no revision or time from the program.

use std::{collections::BTreeMap, path::PathBuf, sync::Arc, time::Duration};

use cchess::internals::{
    chess::Game,
    formats::{GameResult, sav::SavedGame},
    machine::HostEvent,
    pc::{disk::Disk, ram_disk::RamDisk},
};

use crate::{config_on, faulty_disk::FaultyDisk, play, saves_in, start_two_players, support::Rig};

const SEEDS: u64 = 16;
const STEPS: usize = 120;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct State {
    moves: Vec<String>,
    is_over: bool,
}

impl State {
    fn of_save(saved: &SavedGame) -> Self {
        let moves = saved.game.moves().map(|mv| mv.to_string()).collect();
        Self { moves, is_over: saved.result != GameResult::Open }
    }

    fn on_board(rig: &mut Rig) -> Self {
        let status = rig.status();
        Self { moves: status.moves, is_over: status.result != "*" }
    }
}

struct Running {
    rig: Rig,
    disk: Arc<FaultyDisk>,
    /// The states whose moves must be in some file as soon as this copy can write.
    owed: Vec<State>,
}

struct World {
    random: fastrand::Rng,
    disk: Arc<RamDisk>,
    has_locks: bool,
    is_full: bool,
    copies: [Option<Running>; 2],
    parents: BTreeMap<State, Option<State>>,
    file_name: PathBuf,
    /// The newest state that the game's own files have held.
    stored: State,
    /// How often each thing that matters has happened.
    counts: BTreeMap<&'static str, usize>,
}

impl World {
    fn new(seed: u64) -> Self {
        let disk = Arc::new(RamDisk::default());
        let mut rig = Rig::new(config_on(disk.clone()));
        start_two_players(&mut rig);
        play(&mut rig, "e4 e5 Nf3 Nc6 Bb5");
        let stored = State::on_board(&mut rig);
        Self {
            random: fastrand::Rng::with_seed(seed),
            file_name: saves_in("unfinished", &*disk)[0].0.file_name().unwrap().into(),
            disk,
            has_locks: seed.is_multiple_of(2),
            is_full: false,
            copies: [None, None],
            parents: BTreeMap::from([(stored.clone(), None)]),
            stored,
            counts: BTreeMap::new(),
        }
    }

    fn step(&mut self) {
        let index = self.random.usize(..2);
        self.copies[index] = match self.copies[index].take() {
            Some(copy) => self.act(copy),
            None => {
                let disk = FaultyDisk::new(&self.disk, self.has_locks);
                Some(Running { rig: Rig::new(config_on(disk.clone())), disk, owed: Vec::new() })
            }
        };
        self.check_disk();
    }

    /// Gives the copy back, unless it has ended.
    fn act(&mut self, mut copy: Running) -> Option<Running> {
        match self.random.u8(..100) {
            0..4 => return None,
            4..8 => {
                copy.disk.die_after(self.random.usize(..2));
                if is_playing(&mut copy.rig) {
                    self.make_move(&mut copy, 0);
                }
                return None;
            }
            8..12 => {
                copy.rig.handle(HostEvent::Terminate(Ok(())));
                self.check_owed(&mut copy);
                return None;
            }
            12..20 => {
                self.is_full = !self.is_full && self.random.bool();
                self.disk.set_full(self.is_full);
            }
            20..24 => self.leave_stray_copy(),
            24..32 => {
                copy.rig.pass(Duration::from_secs(6));
                self.check_owed(&mut copy);
            }
            _ => self.use_screen(&mut copy),
        }
        Some(copy)
    }

    fn use_screen(&mut self, copy: &mut Running) {
        let status = copy.rig.status();
        if status.shows("Two players here") {
            match self.random.u8(..4) {
                // The dialog stays open while the other copy goes on.
                0 | 1 => {}
                2 if status.shows("Resume: ") => {
                    copy.rig.click("Resume: ");
                    self.check_resumed(copy);
                }
                _ => copy.rig.click("Two players here"),
            }
        } else if status.question.is_some() {
            let yes = self.random.bool();
            copy.rig.run(if yes { "key Y" } else { "key N" });
            if yes {
                self.check_resumed(copy);
            }
        } else if is_playing(&mut copy.rig) && self.random.u8(..5) > 0 {
            let taken_back = if self.random.u8(..4) == 0 { self.random.usize(1..5) } else { 0 };
            self.make_move(copy, taken_back.min(status.moves.len() - 1));
        } else {
            copy.rig.run("key Alt-N");
        }
    }

    /// Takes back that many plies, and goes on to a state that the game has never had.
    fn make_move(&mut self, copy: &mut Running, taken_back: usize) {
        let before = State::on_board(&mut copy.rig);
        let kept = &before.moves[..before.moves.len() - taken_back];
        let mut game = Game::default();
        for mv in kept {
            game.play(mv.parse().unwrap()).unwrap();
        }
        let mut choices: Vec<(String, State)> = Vec::new();
        for mv in game.position().legal_moves() {
            let moves = [kept, &[mv.to_string()]].concat();
            let is_over = game.position().after(mv).unwrap().outcome().is_some();
            choices.push((mv.to_string(), State { moves, is_over }));
        }
        if taken_back == 0 && self.random.u8(..25) == 0 {
            choices = vec![("RESIGN".into(), State { is_over: true, ..before.clone() })];
        }
        choices.retain(|(_, state)| !self.parents.contains_key(state));
        let Some((entry, after)) = self.random.choice(choices) else { return };
        if taken_back > 0 {
            copy.rig.run(&format!("enter TAKEBACK {taken_back}"));
            // Only a short correction may drop moves.
            copy.owed.retain(|state| !before.moves.starts_with(&state.moves));
            if taken_back > 2 {
                copy.owed.push(before.clone());
                self.count("long takebacks");
            }
            if !is_playing(&mut copy.rig) {
                return;
            }
        }
        copy.rig.run(&format!("enter {entry}"));
        copy.owed.push(after.clone());
        self.parents.insert(after, Some(before));
    }

    fn leave_stray_copy(&mut self) {
        if let Some(saved) = self.own_files().first() {
            let name = format!("home/unfinished/{} (copy).SAV", self.random.u8(..3));
            let _ = self.disk.write(name.as_ref(), &saved.write());
        }
    }

    fn own_files(&self) -> Vec<SavedGame> {
        let own = self.all_files().filter(|(path, _)| path.ends_with(&self.file_name));
        own.map(|(_, saved)| saved).collect()
    }

    fn all_files(&self) -> impl Iterator<Item = (PathBuf, SavedGame)> {
        ["unfinished", "games"].into_iter().flat_map(|folder| saves_in(folder, &*self.disk))
    }

    /// Whether `state` is `ancestor`, or has come from it.
    fn descends(&self, state: &State, ancestor: &State) -> bool {
        let mut line =
            std::iter::successors(Some(state), |state| self.parents.get(state)?.as_ref());
        line.any(|state| state == ancestor)
    }

    fn check_disk(&mut self) {
        let states: Vec<State> = self.own_files().iter().map(State::of_save).collect();
        let newer = states.iter().rev().find(|state| self.descends(state, &self.stored));
        let Some(newer) = newer else { panic!("{:?} was replaced by {states:?}", self.stored) };
        self.stored = newer.clone();
    }

    fn check_resumed(&mut self, copy: &mut Running) {
        let status = copy.rig.status();
        if status.shows("Two players here") || status.phase == "idle" {
            return self.count("refusals");
        }
        let shown = State::on_board(&mut copy.rig);
        assert!(self.descends(&shown, &self.stored), "{shown:?} is behind {:?}", self.stored);
        self.count("resumes");
    }

    /// The copy has had its chance to write. Its moves are in a file, or the game went on from them.
    fn check_owed(&mut self, copy: &mut Running) {
        if self.is_full {
            return self.count("saves put off");
        }
        self.check_disk();
        let files: Vec<State> = self.all_files().map(|(_, saved)| State::of_save(&saved)).collect();
        for owed in std::mem::take(&mut copy.owed) {
            let holds = |file: &State| {
                file.moves.starts_with(&owed.moves) && (file.is_over || !owed.is_over)
            };
            let is_kept = files.iter().any(holds) || self.was_corrected(&owed);
            assert!(is_kept, "{owed:?} is in none of {files:?}");
        }
    }

    /// Whether some copy went on from this state, and later took its last move back as a correction.
    fn was_corrected(&self, owed: &State) -> bool {
        self.parents.iter().any(|(state, parent)| {
            parent.as_ref().is_some_and(|parent| {
                self.descends(parent, owed)
                    && parent.moves.starts_with(&owed.moves)
                    && !state.moves.starts_with(&owed.moves)
                    && parent.moves.len() <= state.moves.len() + 1
            })
        })
    }

    fn count(&mut self, what: &'static str) {
        *self.counts.entry(what).or_default() += 1;
    }
}

/// Whether the shared game is on the board and takes moves. Any other game has no moves.
fn is_playing(rig: &mut Rig) -> bool {
    let status = rig.status();
    status.phase == "our-turn"
        && status.question.is_none()
        && !status.moves.is_empty()
        && !status.shows("Two players here")
}

#[test]
fn an_older_state_never_replaces_a_newer_one() {
    let mut counts = BTreeMap::<&str, usize>::new();
    for seed in 0..SEEDS {
        println!("seed {seed}");
        let mut world = World::new(seed);
        for _ in 0..STEPS {
            world.step();
        }
        for (what, count) in world.counts {
            *counts.entry(what).or_default() += count;
        }
    }
    println!("{counts:?}");
    assert!(counts.len() == 4 && counts.values().all(|count| *count >= 5), "{counts:?}");
}

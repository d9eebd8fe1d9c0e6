//! The start dialog's choices, and what it remembers.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
};

use cchess::internals::{
    app::{Config, Opening},
    engine::{EngineSource, OnlyBuiltIn, SharedEngine},
    pc::video::Adapter,
};

use crate::support::Rig;

/// Two programs are installed, and it notes which were asked to play.
#[derive(Default)]
struct Installed(Mutex<Vec<PathBuf>>);

impl EngineSource for Installed {
    fn installed(&self) -> Vec<PathBuf> {
        vec!["/engines/fruit".into(), "/engines/toga2".into()]
    }

    fn opponent(&self, program: Option<&Path>) -> SharedEngine {
        self.0.lock().unwrap().extend(program.map(Path::to_owned));
        OnlyBuiltIn.opponent(None)
    }

    fn analyst(&self, program: Option<&Path>) -> SharedEngine {
        OnlyBuiltIn.analyst(program)
    }
}

#[test]
fn the_engine_and_the_clock_are_picked_and_remembered() {
    let engines = Arc::new(Installed::default());
    let config = Config { engines: engines.clone(), ..Rig::config("ANN") };
    let mut rig = Rig::new(config.clone());
    rig.run("key Alt-N");
    rig.click("Engine");
    rig.click("Engine");
    rig.click("3+2");
    rig.click("Play the computer");
    rig.assert_shows("clock 3+2");
    drop(rig);

    let mut rig = Rig::new(config);
    rig.run("key Alt-N");
    rig.assert_shows("toga2");
    assert_eq!(engines.0.lock().unwrap().len(), 1, "no program runs before a game needs it");
    rig.click("Play the computer");
    rig.assert_shows("clock 3+2");
    assert_eq!(*engines.0.lock().unwrap(), [Path::new("/engines/toga2"); 2]);
}

/// Leaves a game against toga2 as a crash would.
fn crash_against_toga(config: &Config) {
    let mut rig = Rig::new(config.clone());
    rig.run("key Alt-N");
    for text in ["Engine", "Engine", "Play the computer"] {
        rig.click(text);
    }
    rig.run("enter e4");
}

#[test]
fn a_resumed_game_has_its_own_engine_unless_the_command_line_names_one() {
    for (named, seated) in [(None, 2), (Some("fruit".into()), 1)] {
        let engines = Arc::new(Installed::default());
        let config = Config { engines: engines.clone(), ..Rig::config("ANN") };
        crash_against_toga(&config);
        let mut rig = Rig::new(Config { engine_program: named, ..config });
        rig.run("enter yes");
        assert_eq!(rig.status().phase, "our-turn");
        assert_eq!(*engines.0.lock().unwrap(), vec![Path::new("/engines/toga2"); seated]);
    }
}

#[test]
fn a_program_that_a_save_names_is_not_run_unless_it_is_installed() {
    let config = Rig::config("ANN");
    crash_against_toga(&Config { engines: Arc::new(Installed::default()), ..config.clone() });
    let mut rig = Rig::new(config);
    rig.run("enter yes");
    rig.assert_shows("installed");
}

#[test]
fn a_game_that_makes_way_keeps_its_level() {
    let mut rig = Rig::new(Rig::config("ANN"));
    rig.run("key Alt-N\nkey Enter\nenter e4\nkey Alt-N");
    rig.click("Level");
    rig.click("Play the computer");
    rig.assert_shows("The earlier game");
    rig.run("key Alt-N");
    rig.assert_shows("4 Club");
    rig.click("Resume:");
    rig.run("key Alt-N");
    rig.assert_shows("3 Casual");
}

#[test]
fn the_engine_that_analyses_is_remembered() {
    let config = Config { engines: Arc::new(Installed::default()), ..Rig::config("ANN") };
    config.home.write(Path::new("a.pgn"), b"1. f3 e5 2. g4 Qh4# 0-1").unwrap();
    let config = Config { opening: Opening::File("a.pgn".into()), ..config };
    Rig::new(config.clone()).run("key End\nkey Shift-F2\nkey Down\nkey Enter");
    Rig::new(config.clone()).run("key End\nkey Shift-F2\nkey Down\nkey Enter");
    let settings = config.home.read_text(Path::new("home/CCHESS.DFT")).unwrap();
    assert!(settings.contains("analysis_engine = \"/engines/toga2\""), "{settings}");
}

#[test]
fn the_adapter_and_the_monitor_change_at_once_and_are_remembered() {
    let config = Rig::config("ANN");
    let mut rig = Rig::new(config.clone());
    rig.run("key Alt-N");
    rig.click("Adapter");
    assert_eq!(rig.machine.frame().size, Adapter::Ega.size());
    rig.click("Palette");
    rig.run("key Esc\nmouse 0 0");
    let picture = rig.machine.frame().png();
    let settings = config.home.read_text(Path::new("home/CCHESS.DFT")).unwrap();
    assert!(!settings.contains("palette = \"\""), "{settings}");

    let mut rig = Rig::new(config);
    rig.run("mouse 0 0");
    assert!(rig.machine.frame().png() == picture);
}

#[test]
fn only_the_computer_has_a_level() {
    let mut rig = Rig::new(Rig::wired("ANN"));
    rig.menu("Commands", "Start game");
    rig.assert_shows("30+20");
    for has_level in [false, true, false] {
        assert_eq!(rig.status().shows("Level"), has_level);
        rig.click("Against");
    }
}

use cchess::internals::{app::Config, pc::video::Adapter};

use crate::{ann, support::Rig};

#[test]
fn pull_downs_follow_section_vii() {
    let mut rig = Rig::new(Rig::config("ANN"));
    for (open, close) in [("Down", "Esc"), ("End", "Home"), ("PgDn", "PgUp")] {
        rig.run(&format!("key {open}"));
        rig.assert_shows("Legend: on");
        rig.run(&format!("key {close}"));
        assert!(!rig.status().shows("Legend"));
    }
    rig.run("key Left\nkey Enter");
    rig.assert_shows("Reset board");
    rig.run("key Right\nkey Up\nkey Down\nkey Space\nkey Down");
    rig.assert_shows("Legend: off");
    rig.run("mouse 600 150 right");
    assert!(!rig.status().shows("Legend"));
}

#[test]
fn a_pull_down_shows_only_what_can_be_done() {
    let mut rig = ann();
    rig.click(" Commands ");
    let status = rig.status();
    assert!(
        status.shows("Resign") && !status.shows("Reject move") && !status.shows("Await opponent")
    );
    rig.click("Resign");
    rig.click("[ Yes ]");
    assert_eq!(rig.take_sent(), "(ANN) CHESS: RESIGN\r");
}

#[test]
fn a_key_works_from_the_help_screen_and_so_does_a_click() {
    let mut rig = ann();
    rig.hear("(BOB) hello\r");
    rig.run("key F10\nkey Alt-C");
    let status = rig.status();
    assert!(status.shows("Our move") && !status.shows("hello"));
    rig.click("F10 Help");
    rig.click("Quit");
    assert_eq!(rig.machine.exit(), Some(&Ok(())));
}

#[test]
fn the_chosen_adapter_is_remembered_and_switches_come_first() {
    let config = Rig::config("ANN");
    let size = |rig: &mut Rig| rig.machine.frame().size;
    Rig::new(config.clone()).menu("Controls", "Adapter");
    let mut rig = Rig::new(config.clone());
    assert_eq!(size(&mut rig), Adapter::Ega.size());
    rig.run("key Alt-L");
    assert_eq!(size(&mut rig), Adapter::Cga.size());

    let mut rig = Rig::new(Config { adapter: Some(Adapter::Cga), cga_only: true, ..config });
    rig.run("key Alt-L\nkey Down");
    assert_eq!(size(&mut rig), Adapter::Cga.size());
    assert!(!rig.status().shows("Adapter"));
}

#[test]
fn a_speaker_that_was_heard_is_offered_as_the_opponent() {
    let mut rig = Rig::new(Config { classic: true, ..Rig::wired("ANN") });
    rig.hear("(Zoe) hello\r");
    rig.menu("Commands", "Start game");
    rig.run("key PgDn\nkey Tab\nkey Tab\nkey Right\nkey Enter");
    rig.assert_shows("Calling Zoe");
    assert!(rig.take_sent().starts_with("(ANN) CHESS: START 211rnbqkbnr"));
}

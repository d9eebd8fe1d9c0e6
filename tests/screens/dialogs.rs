//! Dialogs and pull-downs over screens that are full of text.

use crate::{STUDIED, golden, hotseat, on_a_cable, play_bob, with_a_file};

#[test]
fn the_commands_during_a_game() {
    golden("commands", on_a_cable, |rig| {
        play_bob(rig);
        rig.click(" Commands ");
    });
}

#[test]
fn the_settings() {
    golden("settings", on_a_cable, |rig| {
        play_bob(rig);
        rig.run("key Alt-S");
    });
}

#[test]
fn a_question_on_a_board_with_no_legend() {
    let asking = || {
        let config = hotseat();
        config.home.write(&config.home.folder.join("CCHESS.DFT"), b"exit_query = true").unwrap();
        config
    };
    golden("exit", asking, |rig| {
        rig.run("enter e4\nenter e5\nenter resign");
        rig.menu("Controls", "Legend");
        rig.run("key Alt-X");
        assert!(rig.status().shows("Exit CCHESS?"));
    });
}

#[test]
fn a_comment_beside_the_board() {
    golden(
        "comment",
        || with_a_file(STUDIED),
        |rig| {
            rig.run(&("key Right\n".repeat(9) + "key F7\nkey End\ntype  Black must not take it."));
        },
    );
}

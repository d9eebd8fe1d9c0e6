//! Alt-S, Alt-P and Alt-O, the advert and the exit query.

use std::time::Duration;

use cchess::internals::{
    app::Config,
    machine::HostEvent,
    pc::serial::{Framing, Parity, Signal},
    settings::{Settings, Stored, directory::DirectoryEntry},
};

use crate::{on_a_service, read, support::Rig, write};

#[test]
fn setup_saves_its_own_fields_or_changes_them_for_one_run() {
    let (mut rig, home) = on_a_service(|config| write(&config.home, "CCHESS.DFT", "mine = 1\n"));
    rig.run("key Alt-E\nkey Alt-S");
    rig.click("Break delay");
    rig.run("enter 0");
    rig.assert_shows("Break delay (ms): it must be a number from 1");
    rig.run("enter 7");
    let saved = read(&home, "CCHESS.DFT");
    assert!(saved.starts_with("mine = 1\n"));
    assert_eq!(Settings::parse(&saved), Ok(Settings { break_ms: 7, ..Settings::default() }));

    rig.run("key Alt-S");
    rig.click("Break delay");
    rig.run("type 1000");
    rig.click("This run only");
    rig.run("key F1\nkey Ctrl-End");
    let began = rig.now;
    rig.pass(Duration::from_secs(2));
    let (ended, signal) = rig.signals.last().unwrap();
    assert_eq!((signal, (*ended - began).as_millis() / 10), (&Signal::Break(false), 100));
    assert_eq!(read(&home, "CCHESS.DFT"), saved);
}

#[test]
fn a_damaged_file_is_named_and_never_saved_over() {
    let (mut rig, home) = on_a_service(|config| write(&config.home, "CCHESS.DFT", "\nlevel = 99"));
    assert!(rig.warnings[0].starts_with("CCHESS.DFT:2: level"), "{:?}", rig.warnings);
    rig.run("key Alt-S\nkey Enter");
    rig.assert_shows("Not saved");
    assert_eq!(read(&home, "CCHESS.DFT"), "\nlevel = 99");
}

#[test]
fn parameters_change_the_open_port_or_move_to_another() {
    let (mut rig, home) =
        on_a_service(|config| write(&config.home, "CCHESS.DFT", "com3 = '/dev/ttyACM0'"));
    rig.run("key Alt-P\nkey Left\nkey Down\nkey o\nkey Enter");
    let framing = Framing { speed: 4800, parity: Parity::Odd, ..Framing::NETWORK };
    assert_eq!((&rig.signals.last().unwrap().1, rig.links.len()), (&Signal::Framing(framing), 1));
    rig.run("key Alt-P");
    rig.click("COM3");
    rig.click("[ Save ]");
    assert_eq!((rig.links[1].address.label(), rig.links[1].framing), ("ttyACM0".into(), framing));
    let saved: Settings = home.load().unwrap();
    assert_eq!((saved.port.as_str(), saved.framing), ("COM3", framing));
}

#[test]
fn options_are_saved_and_choose_the_kind_of_line() {
    let (mut rig, home) = on_a_service(|_| ());
    rig.run("key Alt-O\nkey Right\nkey Down\nkey Right\nkey Down\nkey Right\nkey Down\nkey d\nkey Enter\nenter hi");
    let saved: Settings = home.load().unwrap();
    assert!(saved.echo && saved.suppress_blank_lines && saved.rts_cts);
    assert_eq!(rig.take_sent(), "(ANN) hi\r");
}

#[test]
fn the_forms_show_every_row() {
    let mut rig = Rig::new(Rig::config("ANN"));
    let fields = |rig: &mut Rig| {
        rig.status().screen.iter().filter(|line| line.contains(" [") || line.contains('◄')).count()
    };
    for (keys, rows) in [
        ("key Alt-S", 14),
        ("key Alt-P", 5),
        ("key Alt-O", 4),
        ("key Alt-M", 10),
        // The prefix has no row, since it is learned and never typed.
        ("key Alt-D\nkey Enter", DirectoryEntry::FIELDS.len() - 1),
    ] {
        rig.run(keys);
        assert_eq!(fields(&mut rig), rows, "{keys}: {:#?}", rig.status().screen);
        rig.run("key Esc");
    }
}

#[test]
fn the_advert_goes_by_itself_and_can_be_turned_off() {
    for advert in [true, false] {
        let config = Config { scripted: false, ..Rig::config("ANN") };
        write(&config.home, "CCHESS.DFT", format!("advert = {advert}"));
        let mut rig = Rig::new(config);
        assert_eq!(rig.status().shows("McGinnis"), advert);
        rig.pass(Duration::from_secs(3));
        rig.assert_shows("Play the computer");
    }
}

#[test]
fn the_exit_query_asks_once() {
    let (mut rig, _) =
        on_a_service(|config| write(&config.home, "CCHESS.DFT", "exit_query = true"));
    rig.run("key Alt-X");
    assert_eq!(rig.status().question.as_deref(), Some("Exit CCHESS?"));
    rig.run("key N");
    rig.handle(HostEvent::Close);
    assert_eq!(rig.machine.exit(), None);
    rig.handle(HostEvent::Close);
    assert_eq!(rig.machine.exit(), Some(&Ok(())));
}

//! The start dialog, on a machine whose ports and links are made up.

use cchess::internals::{
    app::{Config, Incoming},
    link::{Address, LinkEvent, PortInfo},
    machine::HostEvent,
};

use crate::support::Rig;

fn ports() -> Vec<PortInfo> {
    let port = |path: &str, name: &str, problem: Option<&str>| PortInfo {
        path: path.into(),
        usb_name: Some(name.into()),
        problem: problem.map(Into::into),
    };
    vec![
        port("/dev/ttyACM0", "Fax modem", Some("Join the dialout group.")),
        port("/dev/ttyUSB0", "FTDI FT232R", None),
        port("/dev/ttyUSB1", "Prolific PL2303", None),
    ]
}

fn config() -> Config {
    Config { ports, id: None, login: "ann".into(), ..Rig::config("ann") }
}

fn at_start(config: &Config) -> Rig {
    let mut rig = Rig::new(config.clone());
    rig.run("key Alt-N");
    rig
}

/// The last link that was asked for.
fn opened(rig: &Rig) -> String {
    let link = rig.links.last().expect("a link is opened");
    format!("{} {} {}", link.address, link.framing, link.our_id)
}

fn fail(rig: &mut Rig) {
    let down = LinkEvent::Down { reason: "It failed.".into(), retrying: false };
    rig.handle(HostEvent::Line(Incoming::Link(down)));
    rig.assert_shows("It failed.");
}

#[test]
fn a_cable_is_chosen_by_mouse_and_the_next_run_offers_the_same() {
    let config = config();
    let mut rig = at_start(&config);
    rig.click("Cable:");
    rig.assert_shows("[/dev/ttyUSB0");
    rig.click("Fax modem");
    rig.assert_shows("Join the dialout group.");
    rig.click("Prolific PL2303");
    let on_the_way = rig.machine.locate("FTDI").unwrap();
    rig.run(&format!("mouse {} {}", on_the_way.x, on_the_way.y));
    ["9600", "8N1", "Your ID"].into_iter().for_each(|part| rig.click(part));
    rig.run("type Zed");
    assert!(rig.links.is_empty());
    rig.click("[ Connect ]");
    assert_eq!(opened(&rig), "/dev/ttyUSB1 19200 7E1 Zed");

    let mut next = at_start(&config);
    next.run("key Enter\nkey Enter");
    assert_eq!(opened(&next), opened(&rig));
}

#[test]
fn each_route_is_filled_in_by_keyboard() {
    for (route, keys, expected) in [
        ("Cable:", "key Down\nkey Down\nkey Enter", "/dev/ttyUSB1 9600 8N1"),
        ("Cable:", "enter  /tmp/cable ", "/tmp/cable 9600 8N1"),
        ("Modem:", "key Enter", "/dev/ttyUSB0 9600 8N1"),
        ("Host:", "key Enter", "listen://0.0.0.0:1987 9600 8N1"),
        ("Host:", "key Right\nkey Tab\nenter 2000", "listen://127.0.0.1:2000 9600 8N1"),
        ("Call:", "enter 192.168.1.7", "tcp://192.168.1.7:1987 9600 8N1"),
        ("Call:", "type bbs.test\nkey Tab\nenter t", "telnet://bbs.test:23 9600 8N1"),
        ("Call:", "enter telnet://bbs.test:2323", "telnet://bbs.test:2323 9600 8N1"),
        ("IRC:", "enter irc.test", "ircs://irc.test:6697/cchess 9600 8N1"),
        ("IRC:", "enter irc://irc.test/club", "irc://irc.test:6667/club 9600 8N1"),
    ] {
        let mut rig = at_start(&config());
        rig.click(route);
        rig.run(keys);
        assert_eq!(opened(&rig), format!("{expected} ann"));
    }
}

#[test]
fn a_mistake_is_explained_on_the_page_and_opens_nothing() {
    for (route, keys, explained) in [
        ("Cable:", "key Enter", "No serial port is named"),
        ("Host:", "key Tab\nenter 70000", "1 to 65535"),
        ("Call:", "key Enter", "The host is missing"),
        ("Call:", "type host\nkey Tab\nkey Tab\nenter (x)", "use letters and digits"),
        ("IRC:", "type irc.test\nkey Tab\nenter two words", "no blanks"),
    ] {
        let mut rig = at_start(&Config { ports: Vec::new, ..config() });
        rig.click(route);
        rig.run(keys);
        rig.assert_shows(explained);
        assert!(rig.links.is_empty());
        rig.click("[ Back ]");
        rig.assert_shows("Play the computer");
    }
}

#[test]
fn a_line_that_fails_can_be_edited_or_tried_again_and_its_passwords_stay_secret() {
    let config = config();
    let mut rig = at_start(&config);
    rig.click("IRC:");
    rig.run("type irc.test");
    rig.click("Channel key");
    rig.run("enter sesame");
    fail(&mut rig);
    rig.click("[ Edit ]");
    rig.assert_shows("[******");
    rig.click("TLS");
    rig.run("key Enter");
    assert_eq!(opened(&rig), "irc://irc.test:6667/cchess 9600 8N1 ann");
    fail(&mut rig);
    rig.click("[ Keep trying ]");
    let link = &rig.links[2];
    assert!(link.persistent);
    assert!(matches!(&link.address, Address::Irc(irc) if irc.passwords.channel == "sesame"));
    let stored = config.home.read_text(&config.home.resolve("CCHESS.DFT")).unwrap();
    assert!(stored.contains("irc.test") && !stored.contains("sesame"));
}

#[test]
fn a_game_with_the_computer_is_put_away_for_an_opponent_on_the_line() {
    let mut rig = at_start(&config());
    rig.click("Play the computer");
    rig.run("enter e2e4\nkey Alt-N");
    rig.click("Host:");
    rig.run("key Enter");
    rig.line_up();
    rig.hear("(BOB) CHESS: WAITING\r");
    assert!(rig.status().question.is_some_and(|question| question.contains("BOB is here")));
    rig.run("key N\nkey Alt-N");
    rig.assert_shows("Resume:");
}

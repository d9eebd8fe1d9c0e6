//! Rooms, as the user and a script meet them.

use std::time::Duration;

use cchess::internals::{
    app::{Config, Incoming, LineWords, Meeting, Opening},
    chess::{Color, Game},
    conference::Peer,
    link::{Address, LinkEvent},
    machine::HostEvent,
    settings::directory::{Directory, DirectoryEntry},
};

use crate::support::{Channel, Pair, Rig};

fn meeting(nick: &str, meeting: Meeting) -> Config {
    Config { meeting: Some(meeting), ..Channel::config(nick) }
}

/// Ann has challenged cat, and has played e4.
fn begin_game(channel: &mut Channel) {
    channel.join(Channel::config("cat"));
    channel.join(meeting("ann", Meeting::Start(Peer::named("cat"))));
    channel.enter("cat", "yes");
    channel.enter("ann", "e4");
}

fn on_a_bbs() -> Config {
    let address = Address::connect("telnet://127.0.0.1").ok();
    Config { line: Some(LineWords { address, ..LineWords::default() }), ..Rig::config("ann") }
}

#[test]
fn the_unattended_computer_leaves_anothers_game_alone_and_takes_its_own_caller() {
    let mut channel = Channel::default();
    let opening = Opening::Computer(Game::default());
    channel.join(Config { opening, ..meeting("robot", Meeting::Await(Peer::Anyone)) });
    begin_game(&mut channel);
    assert_eq!(channel.rig("cat").status().moves, ["e2e4"]);
    assert_eq!(channel.rig("robot").status().phase, "awaiting");

    channel.join(meeting("dan", Meeting::Start(Peer::named("robot"))));
    channel.enter("dan", "d4");
    channel.pass(2);
    assert_eq!(channel.rig("dan").status().moves.len(), 2);
}

#[test]
fn a_latecomer_sees_the_room_in_five_seconds_and_one_click_watches_or_plays() {
    let mut channel = Channel::default();
    begin_game(&mut channel);
    let seek = meeting("dan", Meeting::Seek(Some(Color::White)));
    channel.join(Config { clock: "3+2".parse().ok(), ..seek });
    channel.join(Channel::config("eve"));
    let eve = channel.rig("eve");
    let room: Vec<_> =
        eve.status().room.iter().map(|it| format!("{} {}", it.id, it.state)).collect();
    assert_eq!(room, ["ann playing", "cat playing", "dan waiting"]);
    eve.run("key F5");
    eve.assert_shows("Club night");
    eve.click("Watch");
    channel.pass(2);
    let eve = channel.rig("eve");
    assert_eq!((&*eve.status().phase, eve.status().moves.len()), ("watching", 1));

    eve.run("key F5");
    eve.click("3+2");
    channel.pass(2);
    assert_eq!(channel.rig("dan").status().phase, "our-turn");
    assert_eq!(channel.rig("eve").status().phase, "their-turn");
}

#[test]
fn watch_follows_a_player_with_the_talk_and_what_the_watcher_types_is_only_talk() {
    let mut channel = Channel::default();
    begin_game(&mut channel);
    channel.join(meeting("eve", Meeting::Watch("cat".to_owned())));
    for line in ["c5", "CHESS: RESIGN", "resign"] {
        channel.enter("eve", line);
    }
    channel.enter("cat", "e5");
    channel.enter("cat", "here we go");
    for nick in ["ann", "eve"] {
        let status = channel.rig(nick).status();
        assert_eq!((status.moves.join(" ").as_str(), &*status.result), ("e2e4 e7e5", "*"));
        assert!(status.shows("cat> here we go"));
    }
}

#[test]
fn exit_stops_watching_during_the_game_and_after_it() {
    for is_over in [false, true] {
        let mut channel = Channel::default();
        begin_game(&mut channel);
        channel.join(meeting("eve", Meeting::Watch("cat".to_owned())));
        if is_over {
            channel.enter("cat", "resign");
            channel.pass(2);
        }
        assert_eq!(channel.rig("eve").status().phase, if is_over { "over" } else { "watching" });
        channel.enter("eve", "exit");
        assert!(!channel.rig("ann").status().shows("eve> exit"), "{is_over}");
        assert!(!["over", "watching"].contains(&channel.rig("eve").status().phase.as_str()));
    }
}

#[test]
fn our_old_nick_leaves_our_own_lobby() {
    let mut channel = Channel::default();
    begin_game(&mut channel);
    let ann = channel.rig("ann");
    ann.handle(HostEvent::Line(Incoming::Link(LinkEvent::NamedUs("anna".to_owned()))));
    let names: Vec<String> = ann.status().room.into_iter().map(|it| it.id).collect();
    assert_eq!(names, ["cat"]);
}

#[test]
fn a_slash_command_goes_out_on_our_own_turn_too() {
    let mut channel = Channel::default();
    begin_game(&mut channel);
    let cat = channel.rig("cat");
    cat.run("enter /names");
    assert_eq!(cat.take_sent(), "/names\r");
}

#[test]
fn the_greeting_shows_the_terms_and_lets_them_be_changed() {
    let mut pair = Pair::new(Rig::wired("ANN"), Rig::wired("BOB"));
    pair.a.assert_shows("You play White, no clock.");
    pair.a.click("Change");
    pair.a.run("key Tab\nkey Tab\nkey Right\nkey Enter");
    pair.settle();
    assert!(pair.b.status().question.unwrap().contains("You play White."));
}

#[test]
fn a_learned_prefix_is_kept_with_the_directory_entry() {
    let config = Rig::config("ann");
    let entry = DirectoryEntry { number: "telnet://127.0.0.1".into(), ..DirectoryEntry::default() };
    config.home.store(&Directory { entries: [(1, entry)].into() }).unwrap();
    for is_asked in [true, false] {
        let mut ann = Rig::new(config.clone());
        ann.run("key Alt-D\nkey Enter");
        ann.line_up();
        ann.run("key F1");
        ann.hear("** bob (node 3) ** CHESS: WAITING\r\n");
        let question = ann.status().question;
        assert_eq!(question.is_some(), is_asked, "{question:?}");
        if is_asked {
            ann.run("key Y");
        }
        assert_eq!(ann.status().room[0].id, "bob");
    }
}

#[test]
fn every_speaker_in_a_chat_has_one_look_and_a_hang_up_is_not_talk() {
    let mut ann = Rig::new(on_a_bbs());
    ann.hear("Main> Pick one\r\n<eve> CHESS: WAITING\r\n[12:34] <eve> hi\r\ncarl> hello\r\n");
    ann.run("enter good evening");
    ann.hear("+++\r\nATH0\r\n+++");
    ann.pass(Duration::from_secs(1));
    let status = ann.status();
    for line in ["Main> Pick one", "(eve) hi", "(carl) hello", "(ann) good evening"] {
        assert!(status.shows(line), "{:#?}", status.screen);
    }
    assert!(!status.shows("+++") && !status.shows("ATH0"));
}

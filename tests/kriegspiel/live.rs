//! Games over a line and against the computer, played on whole machines.

use std::{sync::Arc, time::Duration};

use cchess::internals::{
    app::{
        Config, Home, Meeting, Opening,
        core::{KriegspielOptions, my_games},
    },
    chess::Color,
    conference::Peer,
    kriegspiel::{Act, Audit, KriegspielLevel, Notebook, RefereeCall, Rules},
    pc::ram_disk::RamDisk,
};

use crate::{
    played,
    support::{Channel, Pair, Rig},
};

fn on_a_line(id: &str, meeting: Option<Meeting>) -> Config {
    Config { opening: Opening::Kriegspiel(None), meeting, ..Rig::wired(id) }
}

fn host() -> Config {
    on_a_line("ANN", Some(Meeting::Start(Peer::named("BOB"))))
}

fn guest() -> Config {
    on_a_line("BOB", Some(Meeting::Await(Peer::named("ANN"))))
}

fn begin(host: &Config, guest: &Config) -> Pair {
    let mut pair = Pair::new(host.clone(), guest.clone());
    pair.b.run("key Y");
    pair.settle();
    pair
}

fn phases(pair: &mut Pair) -> [String; 2] {
    [pair.a.status().phase, pair.b.status().phase]
}

#[test]
fn a_game_from_the_offer_to_the_audit_and_my_games() {
    let (ann, bob) = (host(), guest());
    let mut pair = Pair::new(ann.clone(), bob.clone());
    assert_eq!(phases(&mut pair), ["starting", "awaiting"]);
    assert_eq!(
        pair.b.status().question.unwrap(),
        "ANN offers Kriegspiel, with wild16 rules, and referees. Play Black?"
    );
    pair.b.run("key Y");
    pair.settle();
    pair.play("f2f3 e7d6 e7e5 g2h3 g2g4");
    assert!(pair.a.status().fen.starts_with("8/8/8/8/6P1/5P2/PPPPP2P/RNBQKBNR b"));
    assert!(pair.b.status().fen.starts_with("rnbqkbnr/pppp1ppp/8/4p3/8/8/8/8 b"));
    pair.b.assert_shows("Black tried e7-d6: No.");
    assert!(!pair.a.status().shows("Black tried") && !pair.b.status().shows("White tried"));

    pair.play("d8h4");
    let (hosts, guests) = (pair.a.status(), pair.b.status());
    assert_eq!((&*guests.phase, &*guests.result), ("over", "0-1"));
    assert_eq!((hosts.fen, hosts.moves), (guests.fen, guests.moves));
    pair.b.assert_shows("Every call has been checked");
    for config in [ann, bob] {
        let listed = my_games::list(&config.home);
        assert_eq!((listed.games.len(), listed.unreadable.len()), (1, 0));
    }

    pair.b.run("key A");
    pair.settle();
    pair.a.run("key Y");
    pair.settle();
    assert_eq!(phases(&mut pair), ["their-turn", "our-turn"], "a rematch swaps the colours");
}

#[test]
fn talk_crosses_but_a_slip_that_names_a_square_does_not() {
    let mut pair = begin(&host(), &guest());
    pair.a.run("enter good luck\nenter e2-e9\nenter gues Nf6\nenter say I like h8");
    pair.b.run("enter e7-e5");
    pair.b.assert_shows("It is White's turn.");
    pair.settle();
    pair.b.assert_shows("(ANN) good luck");
    pair.b.assert_shows("(ANN) I like h8");
    assert!(
        !pair.b.status().shows("e2")
            && !pair.b.status().shows("Nf6")
            && !pair.a.status().shows("e7")
    );
}

#[test]
fn the_hosts_terminal_backscreen_and_debug_view_do_not_count_the_guests_tries() {
    let screens = |tries: &str| {
        Rig::repeat_seeds();
        let mut pair = begin(&Config { debug: true, ..host() }, &guest());
        pair.play(tries);
        pair.pass(Duration::from_secs(2));
        ["key F1", "key F1\nkey Alt-B", "key Esc\nkey F9"].map(|keys| {
            pair.a.run(keys);
            let mut lines = pair.a.status().screen;
            // The last byte is in the chip, and the status line has the time.
            lines.retain(|line| !line.contains("RBR") && !line.contains("9600 8N1"));
            lines
        })
    };
    let quiet = screens("e2e4 e7e5");
    assert!(quiet[2].iter().any(|line| line.contains("held until")), "{quiet:#?}");
    assert_eq!(quiet, screens("e2e4 a7b6 b7c6 c7d6 g8f6"));
}

#[test]
fn tries_that_are_typed_ahead_stop_at_the_first_legal_one() {
    let mut pair = begin(&host(), &guest());
    pair.play("e2e4");
    pair.b.run("enter e7d6\nenter e7e5\nenter d7d5");
    pair.settle();
    pair.play("g1f3");
    assert_eq!(
        (pair.b.status().moves, phases(&mut pair)[1].as_str()),
        (vec!["e7e5".to_owned()], "our-turn")
    );
}

#[test]
fn both_resume_after_a_crash_with_a_try_on_its_way() {
    let (ann, bob) = (host(), guest());
    let mut pair = begin(&ann, &bob);
    pair.play("e2e4");
    pair.b.run("enter guess Pe4\nenter d7d5");
    drop(pair);

    let mut pair = Pair::new(ann, bob);
    assert_eq!(
        pair.a.status().question.unwrap(),
        "Resume the game of Kriegspiel with BOB, at move 1?"
    );
    pair.a.run("key Y");
    pair.b.run("key Y");
    pair.pass(Duration::from_secs(5));
    pair.play("e4d5");
    pair.b.assert_shows("Pawn captured on d5.");
}

#[test]
fn a_host_who_declined_to_resume_is_asked_again_when_the_guest_calls() {
    let ann = host();
    let mut pair = begin(&ann, &guest());
    pair.play("e2e4 e7e5");
    let Pair { a, b } = pair;
    drop(a);
    let mut pair = Pair { a: Rig::new(ann), b };
    pair.a.run("key N");
    pair.pass(Duration::from_secs(3));
    assert!(pair.a.status().question.unwrap().starts_with("Resume"));
    pair.a.run("key Y");
    pair.pass(Duration::from_secs(3));
    pair.play("g1f3 b8c6");
    assert_eq!(pair.a.status().moves, ["e2e4", "g1f3"]);
}

#[test]
fn a_chess_player_is_asked_and_may_refuse() {
    let mut pair = Pair::new(host(), Rig::wired("BOB"));
    assert!(pair.b.status().question.unwrap().contains("offers Kriegspiel"));
    pair.b.run("key N");
    pair.settle();
    pair.a.assert_shows("BOB has declined");
    assert_eq!(pair.b.status().question, None);
}

#[test]
fn two_who_wait_are_asked_and_crossed_offers_become_one_game() {
    let mut pair = Pair::new(on_a_line("ANN", None), on_a_line("BOB", None));
    assert!(pair.a.status().question.unwrap().starts_with("BOB is here."));
    pair.a.run("key Y");
    pair.b.run("key Y");
    pair.settle();
    let asked = if pair.a.status().question.is_some() { &mut pair.a } else { &mut pair.b };
    asked.run("key Y");
    pair.settle();
    pair.play("e2e4 e7e5");
}

#[test]
fn a_flag_falls_at_either_end_but_not_while_the_other_is_away() {
    for (color, result) in [(Color::White, "0-1"), (Color::Black, "0-1")] {
        let mut pair = begin(&Config { color, clock: "0.1+0".parse().ok(), ..host() }, &guest());
        pair.play("e2e4 e7e5");
        pair.a.line_down("The cable is out.");
        pair.b.line_down("The cable is out.");
        pair.pass(Duration::from_secs(10));
        assert_eq!(pair.a.status().result, "*");
        pair.a.line_up();
        pair.b.line_up();
        pair.pass(Duration::from_secs(10));
        assert_eq!([pair.a.status().result, pair.b.status().result], [result, result]);
        pair.b.assert_shows("White ran out of time.");
    }
}

#[test]
fn talk_that_is_half_typed_outlasts_the_start_and_the_end_of_the_game() {
    let mut pair = Pair::new(host(), guest());
    pair.a.run("type I open with");
    pair.b.run("key Y");
    pair.settle();
    pair.a.run("key Space\nenter e4");
    pair.settle();
    pair.b.assert_shows("(ANN) I open with e4");
    assert!(pair.a.status().moves.is_empty());

    pair.b.run("type hurry up, your cl");
    pair.a.run("enter resign\nenter yes");
    pair.settle();
    pair.b.run("enter ock has almost run out");
    pair.settle();
    assert_eq!(phases(&mut pair), ["over", "over"]);
    pair.a.assert_shows("clock has almost run out");
}

#[test]
fn the_waiting_player_may_resign() {
    let mut pair = begin(&host(), &guest());
    pair.b.run("enter resign\nkey Y");
    pair.settle();
    assert_eq!([pair.a.status().result, pair.b.status().result], ["1-0", "1-0"]);
}

#[test]
fn a_try_is_not_answered_until_the_referee_has_saved_it() {
    let disk = Arc::new(RamDisk::default());
    let home = Home { disk: disk.clone(), folder: "home".into() };
    let mut pair = begin(&Config { home, ..host() }, &guest());
    pair.play("e2e4");
    disk.set_full(true);
    pair.play("e7e5");
    pair.pass(Duration::from_secs(5));
    pair.a.assert_shows("the disk is full");
    assert_eq!(phases(&mut pair), ["their-turn", "our-turn"]);
    disk.set_full(false);
    pair.pass(Duration::from_secs(10));
    assert_eq!(phases(&mut pair), ["our-turn", "their-turn"]);
}

#[test]
fn the_audit_finds_the_call_that_was_false() {
    let truth = played(Rules::Wild16, "e2e4 d7d5 e4d5 resign");
    let audit = |lies: bool, theirs: &str| {
        let (mut notebook, mut acts) =
            (Notebook::new(Rules::Wild16, Color::Black), truth.acts_of(Color::Black).into_iter());
        for heard in truth.view(Color::Black).calls {
            if heard.by == Color::White {
                notebook.note_news(heard.call).unwrap();
                continue;
            }
            if lies && heard.ply == 3 {
                notebook
                    .note_answer(Act::Try("d8d5".parse().unwrap()), RefereeCall::No(None))
                    .unwrap();
            }
            notebook.note_answer(acts.next().unwrap(), heard.call).unwrap();
        }
        match notebook.audit(&Act::read_all(theirs).unwrap()) {
            Audit::Agrees(_) => None,
            Audit::Differs(plies) => Some(plies),
        }
    };
    assert_eq!(audit(false, "e2e4 e4d5"), None);
    assert_eq!(audit(true, "e2e4 e4d5"), Some(3));
    assert_eq!(audit(false, "e2e3 e3e4"), Some(1));
    assert_eq!(audit(false, "e2e4"), Some(2));
}

#[test]
fn the_computer_answers_and_its_game_resumes() {
    for rules in Rules::ALL {
        let kriegspiel =
            KriegspielOptions { rules, computer: KriegspielLevel::new(1), referee: None };
        let config = Config {
            opening: Opening::Kriegspiel(None),
            color: Color::Black,
            kriegspiel,
            ..Rig::config("ANN")
        };
        let mut rig = Rig::new(config.clone());
        rig.assert_shows("White moved.");
        rig.run("enter a7a6");
        let before = rig.status();
        assert_eq!(before.phase, "our-turn");
        assert!(!before.fen.split(' ').next().unwrap().contains(char::is_uppercase));
        drop(rig);

        let mut rig = Rig::new(config);
        rig.run("key Y");
        assert_eq!(rig.status().fen, before.fen);
        rig.run("enter resign\nkey Y");
        assert_eq!((&*rig.status().result, rig.status().moves.len()), ("1-0", 3));
    }
}

#[test]
fn the_start_dialog_leads_to_the_computer_and_to_a_line() {
    let mut rig = Rig::new(Rig::config("ANN"));
    rig.run("key Alt-N");
    for text in ["Kriegspiel", "[ Play the computer", "[ Start"] {
        rig.click(text);
    }
    rig.assert_shows("White: your turn");
    rig.run("key Esc");
    rig.assert_shows("ANN - CCHESS (level 2)");
    for text in ["[ Over a line", "[ Offer a game", "Host: wait", "[ Wait for a call"] {
        rig.click(text);
    }
    assert_eq!((&*rig.status().phase, rig.links.len()), ("starting", 1));
}

#[test]
fn a_typed_yes_answers_an_offer_whole_and_sends_no_talk() {
    let mut pair = Pair::new(host(), guest());
    pair.b.run("enter yes");
    pair.settle();
    assert_eq!(phases(&mut pair), ["our-turn", "their-turn"]);
    pair.b.run("key Enter");
    pair.settle();
    assert!(!pair.a.status().shows("(BOB) es"));
}

#[test]
fn the_offer_of_a_restarted_host_replaces_the_old_one() {
    let Pair { b, .. } = Pair::new(host(), guest());
    let mut pair = Pair { a: Rig::new(Config { color: Color::Black, ..host() }), b };
    pair.settle();
    pair.b.run("enter yes");
    pair.settle();
    assert_eq!(phases(&mut pair), ["their-turn", "our-turn"]);
}

#[test]
fn a_lost_cable_asks_for_no_logon() {
    let mut pair = begin(&host(), &guest());
    pair.a.line_down("The cable is out.");
    pair.a.assert_shows("The game goes on when");
    assert!(!pair.a.status().shows("resend"));
}

#[test]
fn a_lobby_shows_who_plays_kriegspiel_or_a_guest() {
    let mut channel = Channel::default();
    let kriegspiel = |nick, meeting| Config {
        opening: Opening::Kriegspiel(None),
        meeting,
        ..Channel::config(nick)
    };
    channel.join(kriegspiel("bob", None));
    channel.join(kriegspiel("ann", Some(Meeting::Start(Peer::named("bob")))));
    channel.enter("bob", "yes");
    channel.join(Channel::config("eve"));
    channel.join(Config { guest: true, ..Channel::config("gus") });
    channel.join(kriegspiel("kim", Some(Meeting::Await(Peer::named("eve")))));
    let playing = |channel: &mut Channel, nick| {
        channel.pass(5);
        let room = channel.rig(nick).status().room.into_iter();
        room.filter(|it| it.state == "playing").map(|it| it.id).collect::<Vec<_>>()
    };
    for nick in ["eve", "gus"] {
        assert_eq!(playing(&mut channel, nick), ["ann", "bob"]);
    }
    channel.enter("eve", "gus: play");
    channel.enter("eve", "gus: yes");
    assert_eq!(playing(&mut channel, "eve"), ["ann", "bob", "gus"]);
}

#[test]
fn the_second_taker_of_an_offer_goes_back_to_awaiting_anyone() {
    let mut channel = Channel::default();
    let kriegspiel = |nick, meeting| Config {
        opening: Opening::Kriegspiel(None),
        meeting,
        ..Channel::config(nick)
    };
    channel.join(kriegspiel("ann", Some(Meeting::Start(Peer::Anyone))));
    channel.join(kriegspiel("cat", None));
    channel.join(kriegspiel("dan", None));
    channel.pass(40);
    for nick in ["dan", "cat"] {
        channel.enter(nick, "yes");
        channel.pass(10);
    }
    channel.rig("cat").assert_shows("no longer on offer");
    channel.join(kriegspiel("gus", Some(Meeting::Start(Peer::named("cat")))));
    channel.pass(10);
    assert!(channel.rig("cat").status().question.unwrap().starts_with("gus offers"));
}

#[test]
fn enter_accepts_an_offer() {
    let mut pair = Pair::new(host(), guest());
    pair.b.run("key Enter");
    pair.settle();
    assert_eq!(phases(&mut pair), ["our-turn", "their-turn"]);
}

//! `--guest` in a room, on a whole machine in virtual time.

use std::{mem, time::Duration};

use cchess::internals::{
    app::{Config, Incoming, LineWords, Meeting, Opening},
    chess::{Color, Game},
    conference::Peer,
    link::{Address, LinkEvent},
    machine::HostEvent,
};

use crate::{FOOLS_MATE, support::Rig};

const IRC: &str = "irc://127.0.0.1/club";
const BBS: &str = "telnet://127.0.0.1";

struct Room {
    host: Rig,
    /// `@` stands for the speaker.
    form: &'static str,
    echoes: bool,
}

fn config(url: &str) -> Config {
    let line = LineWords { address: Address::connect(url).ok(), ..LineWords::default() };
    let meeting = Some(Meeting::Start(Peer::named("bob")));
    Config { guest: true, line: Some(line), meeting, ..Rig::config("ann") }
}

impl Room {
    fn on_irc(config: Config) -> Self {
        let mut room = Self { host: Rig::new(config), form: "@> ", echoes: false };
        room.tell(LinkEvent::Present(vec!["bob".into(), "eve".into()]));
        room
    }

    /// Ann has played e4 against bob.
    fn playing() -> Self {
        let mut room = Self::on_irc(config(IRC));
        room.says("bob", "yes");
        room.host_types("e4");
        room
    }

    fn tell(&mut self, event: LinkEvent) {
        self.host.handle(HostEvent::Line(Incoming::Link(event)));
    }

    fn says(&mut self, name: &str, text: &str) -> String {
        self.host.hear(format!("{}{text}\r\n", self.form.replace('@', name)));
        self.read()
    }

    fn host_types(&mut self, line: &str) -> String {
        self.host.run(&format!("enter {line}"));
        self.read()
    }

    /// Returns what the host says in the next twenty seconds.
    fn read(&mut self) -> String {
        let mut all = String::new();
        for _ in 0..20 {
            self.host.pass(Duration::from_secs(1));
            let sent = String::from_utf8(mem::take(&mut self.host.sent)).unwrap();
            if self.echoes {
                for line in sent.split_terminator('\r') {
                    self.host
                        .hear(format!("{line}\r\n{}{line}\r\n", self.form.replace('@', "ann")));
                }
            }
            all += &sent;
        }
        all.replace('\r', "\n")
    }

    fn moves(&mut self) -> String {
        self.host.status().moves.join(" ")
    }
}

#[test]
fn the_invitation_can_be_read_and_the_game_is_told_to_its_end() {
    let config = Config { color: Color::Black, clock: "15+3".parse().ok(), ..config(IRC) };
    let mut room = Room::on_irc(config);
    let invitation = room.read();
    assert!(invitation.starts_with("bob: Chess? ann offers a game. You play White. Clock 15+3."));
    assert_eq!((invitation.lines().count(), &*room.host.status().phase), (1, "starting"));
    assert_eq!(room.says("eve", "yes"), "");
    assert!(room.says("bob", "Yes!").contains("Say your moves like e4"));
    let mut told = String::new();
    for pair in FOOLS_MATE.chunks(2) {
        room.says("bob", pair[0]);
        told = room.host_types(pair[1]);
    }
    assert_eq!(told, "bob: ann plays 2... Qh4#, mate. Black wins by checkmate.\n");
    assert_eq!(room.says("bob", "Nf3"), "");
    assert!(room.says("bob", "rematch").contains("You play Black."));
}

#[test]
fn a_move_counts_with_or_without_our_name_and_in_private() {
    for line in ["e5", "ann: e5", "Ann, e7e5", "@ann e5", "ann e5!", "(private) e5", "pawn to e5"] {
        let mut room = Room::playing();
        assert!(room.says("bob", line).contains("bob plays 1... e5."), "{line}");
        assert_eq!(room.moves(), "e2e4 e7e5");
    }
}

#[test]
fn talk_is_shown_and_is_neither_a_move_nor_answered() {
    let mut room = Room::playing();
    let talk = [
        "e5 looks risky",
        "e5?",
        "eve: e5",
        "annie5",
        "no",
        "?",
        "play well",
        "say what",
        "I might resign",
        "ann: good luck",
        "* e5",
        "(earlier) e5",
        "(notice) e5",
    ];
    for line in talk {
        assert_eq!(room.says("bob", line), "", "{line}");
        room.host.assert_shows(&format!("bob> {line}"));
    }
    for line in ["e5", "ann: e5", "ann: resign", "bob> e5", "CHESS: MOVE E7E5"] {
        assert_eq!(room.says("eve", line), "", "{line}");
    }
    assert_eq!((room.moves().as_str(), &*room.host.status().phase), ("e2e4", "their-turn"));
}

#[test]
fn errors_are_told_and_offers_pass_both_ways() {
    let mut room = Room::playing();
    assert!(room.says("bob", "Bc5").contains("the way is blocked"));
    assert!(room.says("bob", "ann: horse f6").contains("not a move"));
    room.says("bob", "e5");
    assert!(room.says("bob", "d5").contains("not your turn"));
    room.says("bob", "takeback");
    assert!(room.host_types("yes").contains("e5 is taken back."));
    assert!(room.host_types("draw").contains("ann offers a draw."));
    assert!(room.says("bob", "yes").contains("Draw by agreement."));
}

#[test]
fn the_board_comes_in_private_and_a_move_overtakes_it() {
    let mut room = Room::playing();
    room.says("bob", "e5");
    room.host.hear("bob> board\r\n");
    let told = room.host_types("Nf3");
    let (private, public): (Vec<_>, Vec<_>) =
        told.lines().enumerate().partition(|(_, line)| line.starts_with("/msg bob "));
    assert_eq!(public, [(3, "bob: ann plays 2. Nf3. Your move.")]);
    assert_eq!(private[3].1, "/msg bob 4  -  .  -  P  -  .  -  .");
    assert_eq!(private[8].1, "/msg bob +  h  g  f  e  d  c  b  a");
}

#[test]
fn a_guest_who_floods_cannot_make_us_flood() {
    let mut room = Room::playing();
    room.host.hear("bob> Ke4\r\nbob> board\r\neve> ann: play\r\n".repeat(100));
    let seconds = 8 + 20;
    assert!(room.read().lines().count() <= seconds / 2 + 7);
    assert!(room.says("bob", "e5").contains("bob plays"));
}

#[test]
fn the_game_follows_a_new_nick_waits_for_the_guest_and_outlives_a_restart() {
    let config = Config { clock: "5+0".parse().ok(), ..config(IRC) };
    let mut room = Room::on_irc(config.clone());
    room.says("bob", "yes");
    room.host_types("e4");
    room.tell(LinkEvent::Renamed { from: "bob".into(), to: "rob".into() });
    assert_eq!(room.says("bob", "a6"), "");
    room.says("rob", "e5");
    room.tell(LinkEvent::Renamed { from: "rob".into(), to: "bob".into() });
    room.tell(LinkEvent::Left("bob".into()));
    assert_eq!(room.host_types("Nf3"), "");
    room.host.pass(Duration::from_secs(600));
    room.tell(LinkEvent::Joined("bob".into()));
    assert!(room.read().contains("ann plays 2. Nf3. Your move."));

    drop(room);
    let mut room = Room::on_irc(config);
    assert!(room.read().contains("ann plays 2. Nf3. Your move."));
    room.says("bob", "Nc6");
    assert_eq!(room.moves(), "e2e4 e7e5 g1f3 b8c6");
}

#[test]
fn the_computer_plays_whoever_asks_one_at_a_time() {
    let opening = Opening::Computer(Game::default());
    let mut room = Room::on_irc(Config { opening, meeting: None, ..config(IRC) });
    assert!(room.read().contains("say \"ann: play\""));
    assert_eq!(room.says("eve", "play"), "");
    assert!(room.says("eve", "ann: play").starts_with("eve: Chess?"));
    assert!(room.says("eve", "yes").contains("eve: ann plays 1. "));
    assert!(room.says("bob", "ann: play").contains("another opponent"));
    room.says("eve", "resign");
    assert!(room.says("bob", "ann: play").starts_with("bob: Chess?"));
}

#[test]
fn a_click_in_the_lobby_invites() {
    let mut room = Room::on_irc(Config { meeting: None, ..config(IRC) });
    room.host.run("key F5");
    room.host.click("eve");
    room.host.run("key Enter");
    assert!(room.read().contains("eve: Chess?"));
}

#[test]
fn a_bbs_chat_works_with_a_known_prefix_and_with_one_that_is_learned() {
    let unknown = "** @ (node 2) ** ";
    let rooms = [("From @: ", true), ("[12:34] <@> ", false), (unknown, true), (unknown, false)];
    for (form, echoes) in rooms {
        let mut room = Room { host: Rig::new(config(BBS)), form, echoes };
        assert!(room.read().starts_with("bob, Chess?"));
        room.says("bob", "ann: yes");
        let question = room.host.status().question;
        assert_eq!(question.is_some(), (form, echoes) == (unknown, false), "{question:?}");
        if question.is_some() {
            room.host_types("yes");
        }
        assert_eq!(room.host_types("e4"), "bob, ann plays 1. e4. Your move.\n");
        room.says("eve", "c5");
        room.says("bob", "e5");
        assert_eq!(room.says("bob", "board").lines().count(), 10);
        assert_eq!(room.moves(), "e2e4 e7e5", "{form}");
    }
}

#[test]
fn nothing_is_said_into_the_logon_after_a_lost_call() {
    let mut room = Room { host: Rig::new(config(BBS)), form: "<@> ", echoes: false };
    room.says("bob", "yes");
    room.host.line_down("Gone.");
    room.host.line_up();
    room.host.hear("Password: ");
    assert_eq!(room.host_types("e4"), "");
    room.host.hear("\r\n");
    assert!(room.says("bob", "still there?").contains("ann plays 1. e4."));
}

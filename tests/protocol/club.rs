//! Several people in one chat room: who is here, challenges by name, and watching.

use cchess::internals::{
    chess::Color,
    conference::LineKind,
    play::{Action, Listing, Phase, QuestionKind, Request, Setup, Terms},
};

use crate::rig::{End, mv, start};

/// A chat that echoes, and has no private lines.
#[derive(Default)]
struct Club {
    ends: Vec<End>,
    /// The room's own lines neither reach these nor come from them, as with the release.
    old: Vec<&'static str>,
    log: Vec<String>,
}

impl Club {
    fn of(ids: &[&str]) -> Self {
        let mut club = Self::default();
        for id in ids {
            club.join(id);
        }
        club
    }

    fn join(&mut self, id: &str) {
        let mut end = End::new(id, LineKind::Conference, false, self.ends.len() as u64);
        end.now = self.ends.first().map_or(end.now, |first| first.now);
        self.ends.push(end);
    }

    fn end(&mut self, id: &str) -> &mut End {
        self.ends.iter_mut().find(|end| end.id == id).unwrap()
    }

    fn request(&mut self, id: &str, request: Request) {
        self.end(id).with(|games, now| games.request(now, request)).unwrap();
        self.pass(5.0);
    }

    fn pass(&mut self, time: f64) {
        for _ in 0..(time * 10.0).round() as u32 {
            self.carry();
            for end in &mut self.ends {
                end.pass(0.1);
            }
        }
        self.carry();
    }

    fn carry(&mut self) {
        loop {
            let mut lines = Vec::new();
            for end in &mut self.ends {
                lines.extend(end.sent().into_iter().map(|line| (end.id.clone(), line)));
            }
            if lines.is_empty() {
                return;
            }
            for (from, line) in lines {
                let is_new = [" WHO ", " HERE ", " ASK ", " SHOW ", " __ "]
                    .iter()
                    .any(|it| line.contains(it));
                let is_lost = |id: &str| is_new && self.old.contains(&id);
                let line = format!("<{from}> {line}");
                for end in self.ends.iter_mut().filter(|end| !is_lost(&from) && !is_lost(&end.id)) {
                    end.hear(&line);
                }
                self.log.push(line);
            }
        }
    }

    /// ann offers cat a timed game, and cat accepts it.
    fn begin(&mut self) {
        self.end("ann").start("cat", Setup { clock: "5+3".parse().ok(), ..Setup::default() });
        self.pass(20.0);
        self.end("cat").answer(QuestionKind::Game, true);
        self.pass(2.0);
    }

    fn play(&mut self, moves: &str) {
        for text in moves.split(' ') {
            let mover = self.ends.iter_mut().find(|end| end.table.phase() == Phase::OurTurn);
            mover.unwrap().act(mv(text));
            self.pass(1.0);
        }
    }

    fn room(&mut self, id: &str) -> String {
        let players = self.end(id).table.lobby().players;
        players
            .iter()
            .map(|it| format!("{} {}", it.name, it.presence.name()))
            .collect::<Vec<_>>()
            .join(", ")
    }
}

#[test]
fn nobody_but_the_receiver_is_asked_whichever_version_offers_or_takes() {
    for old in [vec![], vec!["ann"], vec!["cat"], vec!["ann", "cat"]] {
        for awaited in ["ann", "*"] {
            let mut club = Club { old: old.clone(), ..Club::of(&["bob", "ann", "cat"]) };
            club.end("bob").await_opponent(awaited);
            club.end("cat").await_opponent("ann");
            club.pass(5.0);
            club.begin();
            club.play("e2e4 e7e5");
            club.pass(60.0);
            let bob = club.end("bob");
            assert_eq!(
                (bob.cues.len(), bob.table.phase()),
                (0, Phase::Awaiting),
                "{old:?} {:#?}",
                club.log
            );
            assert_eq!(
                (club.end("ann").asked(), club.end("cat").moves().as_str()),
                (None, "e2e4 e7e5")
            );
        }
    }
}

#[test]
fn an_idle_player_is_asked() {
    let mut club = Club::of(&["ann", "bob", "cat"]);
    club.end("ann")
        .start("cat", Setup { color: Color::Black, clock: "5+3".parse().ok(), ..Setup::default() });
    club.pass(3.0);
    let question = club.end("cat").table.question().unwrap().to_string();
    assert_eq!(question, "ann offers a game. You play White. Clock 5+3. Accept?");
    assert_eq!(club.end("bob").asked(), None);
}

#[test]
fn a_player_who_changes_nick_is_not_listed_under_the_old_one() {
    let mut club = Club::of(&["ann", "cat"]);
    club.begin();
    // The answer to this names both players of the game.
    club.request("ann", Request::Refresh);
    assert!(club.log.iter().any(|line| line.starts_with("<cat> CHESS: PART ")));
    club.end("ann").table.set_id("anna");
    assert_eq!(club.room("ann"), "cat playing");
}

#[test]
fn an_offer_that_someone_else_takes_goes() {
    let mut bob = End::new("bob", LineKind::Conference, false, 1);
    bob.await_opponent("*");
    bob.hear(&format!("<ann> {}", start("221")));
    assert_eq!(bob.asked(), Some(QuestionKind::Game));
    bob.hear("<cat> CHESS: GAME");
    assert_eq!((bob.asked(), bob.table.offered().is_some()), (None, false));
    bob.assert_told("cat has taken");
}

#[test]
fn a_latecomer_sees_who_waits_and_who_plays_and_takes_a_seek_with_one_choice() {
    let mut club = Club::of(&["ann", "cat", "dan", "eve"]);
    club.begin();
    let terms =
        Terms { color: Some(Color::Black), pace: "3+2".parse().ok().into(), ..Terms::default() };
    club.request("dan", Request::Seek(terms.clone()));
    club.join("bob");
    club.request("bob", Request::Refresh);
    assert_eq!(club.room("bob"), "ann playing, cat playing, dan waiting, eve here");
    let [seek, game] = &club.end("bob").table.lobby().entries[..] else { panic!() };
    assert_eq!(seek.terms, terms);
    assert!(matches!(&game.listing, Listing::Game(players) if players.black.name == "cat"));

    club.log.clear();
    club.request("bob", Request::Choose(seek.id.clone()));
    assert_eq!(club.end("bob").table.phase(), Phase::OurTurn);
    assert_eq!(club.room("eve"), "ann playing, bob playing, cat playing, dan playing");
    assert!(!club.log.iter().any(|line| line.contains("START") || line.contains("NEW")));
    club.end("ann").act(Action::Resign);
    club.pass(5.0);
    assert_eq!(club.room("eve"), "ann here, bob playing, cat here, dan playing");
}

#[test]
fn someone_who_began_to_wait_earlier_is_listed_with_the_manuals_messages_alone() {
    let mut club = Club::of(&["ann"]);
    club.end("ann").await_opponent("*");
    club.pass(60.0);
    club.join("bob");
    club.end("bob").await_opponent("*");
    club.pass(60.0);
    assert_eq!(club.room("bob"), "ann waiting");
    assert!(club.log.len() <= 4 && club.log.iter().all(|line| line.ends_with("WAITING")));
}

#[test]
fn a_watcher_gets_the_moves_so_far_and_follows_without_a_word() {
    for old in [vec![], vec!["cat"]] {
        let mut club = Club { old, ..Club::of(&["ann", "cat"]) };
        club.end("cat").await_opponent("ann");
        club.begin();
        let opening = "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6 e1g1 f8e7 f1e1 b7b5";
        club.play(opening);
        for number in 0..10 {
            club.join(&format!("w{number}"));
            club.request(&format!("w{number}"), Request::Watch { name: "cat".to_owned() });
        }
        club.pass(10.0);
        club.log.clear();
        club.play("a4b3 d7d6");
        assert_eq!(club.log.len(), 4, "{:#?}", club.log);
        club.end("ann").act(Action::Takeback(2));
        club.pass(1.0);
        club.end("cat").answer(QuestionKind::Takeback, true);
        club.pass(1.0);
        let clock = club.end("cat").time_left(Color::Black);
        let watcher = club.end("w9");
        assert_eq!((watcher.table.phase(), watcher.moves().as_str()), (Phase::Watching, opening));
        assert!((watcher.time_left(Color::Black) - clock).abs() < 0.1);
        assert!(watcher.try_act(mv("d2d4")).is_err() && watcher.disk.is_empty());
        club.end("ann").act(Action::Resign);
        club.pass(1.0);
        assert_eq!(club.end("w0").result(), "Black wins by resignation");
    }
}

#[test]
fn a_watcher_who_misses_a_move_catches_up() {
    let mut club = Club::of(&["ann", "cat", "bob"]);
    club.request("bob", Request::Watch { name: "ann".to_owned() });
    club.begin();
    let bob = club.ends.pop().unwrap();
    club.play("e2e4");
    club.ends.push(bob);
    club.play("e7e5");
    club.pass(5.0);
    assert_eq!(club.end("bob").moves(), "e2e4 e7e5");
    club.end("bob").act(Action::Exit);
    assert_eq!(club.end("bob").table.phase(), Phase::Idle);
}

#[test]
fn a_classic_copy_says_none_of_the_rooms_lines() {
    let mut club = Club::of(&["ann", "bob"]);
    club.ends.push(End::new("cat", LineKind::Conference, true, 9));
    club.request("cat", Request::Seek(Terms::default()));
    club.request("bob", Request::Refresh);
    club.begin();
    club.play("e2e4 e7e5");
    club.log.retain(|line| line.starts_with("<cat>"));
    assert_eq!(
        club.log,
        ["WAITING", "GAME", "MOVE E7E5"].map(|words| format!("<cat> CHESS: {words}"))
    );
}

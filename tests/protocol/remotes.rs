//! The seam, with two small remotes: a server that owns the clock and the result, and a guest for
//! whom we referee.

use cchess::internals::{
    chess::{ByColor, Color, Ending, Game, Outcome, Position},
    conference::Line,
    play::{
        Action, Arbiter, Change, Clocks, Cue, Details, GameKey, GameState, Intent, Offer, Offers,
        Output, Phase, PlayNotice, Progress, QuestionKind, Refusal, Remote, RemoteContext, Report,
        Request, Seat, Snapshot, Status, TimeControl, rules,
    },
};

use crate::rig::{End, mv, seconds};

/// Sends each action as its name, and decides nothing.
#[derive(Debug)]
struct Server;

impl Remote for Server {
    fn name(&self) -> &'static str {
        "server"
    }

    fn act(&mut self, cx: &mut RemoteContext, key: &GameKey, _: Color, action: Action) {
        let words = match action {
            Action::Move(mv) => cx.games.get_mut(key).unwrap().play(mv).unwrap().to_string(),
            action => format!("{action:?}"),
        };
        cx.out.send_bytes(format!("{key} {words}").into_bytes());
    }

    fn say(&mut self, cx: &mut RemoteContext, text: &str) {
        cx.out.send_bytes(format!("say {text}").into_bytes());
    }

    fn intent(&self) -> Intent<'_> {
        Intent::None
    }

    fn request(&mut self, _: &mut RemoteContext, _: Request) -> Result<(), Refusal> {
        Err(Refusal::Unsupported)
    }

    fn hear(&mut self, cx: &mut RemoteContext, line: &Line) {
        cx.out
            .warn(PlayNotice::ServerSays { server: "Server".to_owned(), words: line.text.clone() });
    }
}

/// Each side has ten seconds left, in a game that began with none and adds five a move.
fn report(end: &End, key: &str, color: Option<Color>, moves: &str) -> Report {
    let moves = moves.split_whitespace().map(|mv| mv.parse().unwrap());
    let game = Game::from_moves(Position::default(), moves).unwrap();
    let control = TimeControl { base: seconds(0.0), increment: seconds(5.0) };
    let left = ByColor::new_with(|_| seconds(10.0));
    Report {
        key: GameKey::new(key),
        names: ByColor { white: "ann".to_owned(), black: "bob".to_owned() },
        color,
        clocks: Some(Clocks::reading(end.now, control, left, Some(game.position().turn()))),
        game,
        offers: Offers::default(),
        progress: Progress::Playing,
        details: Details {
            ratings: ByColor { white: Some(1500), black: Some(1650) },
            tags: [("Site".to_owned(), "loopback".to_owned())].into(),
            ..Details::of_remote("server")
        },
    }
}

fn ours(end: &End, moves: &str) -> Report {
    report(end, "ours", Some(Color::White), moves)
}

fn tell(end: &mut End, report: Report) {
    let told = end.with(|games, now| {
        games.with_remote(now, |_: &mut Server, cx| {
            let (key, is_ours) = (report.key.clone(), report.color.is_some());
            if cx.report(report) && (is_ours || !cx.games.is_busy()) {
                cx.begin(&key);
            }
        })
    });
    assert_eq!(told, Some(()));
}

fn on_server(moves: &str) -> End {
    let mut ann = End::in_room();
    ann.with(|games, now| games.attach(now, Box::new(Server)));
    let report = ours(&ann, moves);
    tell(&mut ann, report);
    ann
}

#[test]
fn a_server_owns_the_clock_and_the_result_while_a_second_game_is_watched() {
    let mut ann = on_server("e2e4 e7e5");
    let watched = report(&ann, "theirs", None, "d2d4 d7d5 c2c4");
    tell(&mut ann, watched);
    ann.pass(60.0);
    assert_eq!((ann.table.phase(), ann.time_left(Color::White)), (Phase::OurTurn, 0.0));
    assert!(ann.table.has_server_game());

    ann.with(|games, now| games.show(now, &GameKey::new("theirs"))).unwrap();
    assert_eq!((ann.table.phase(), ann.moves().as_str()), (Phase::Watching, "d2d4 d7d5 c2c4"));
    assert_eq!(ann.try_act(Action::Resign), Err(Refusal::Watching));
    ann.with(|games, now| games.show(now, &GameKey::new("ours"))).unwrap();

    ann.act(Action::Resign);
    ann.assert_sent(&["ours Resign"]);
    assert_eq!(ann.result(), "");
    let mut last = ours(&ann, "e2e4 e7e5");
    last.progress = Progress::Over(Outcome::win(Color::White, Ending::Adjudication));
    last.details.reason = Some("bob forfeits by disconnection".to_owned());
    tell(&mut ann, last);
    ann.assert_told("White wins by adjudication (bob forfeits by disconnection)");
    assert!(!ann.table.has_server_game());

    assert_eq!(ann.disk.keys().collect::<Vec<_>>(), ["ours"]);
    let tags = ann.disk["ours"].tags().into_iter().map(|(name, value)| format!("{name} {value}"));
    assert_eq!(
        tags.collect::<Vec<_>>().join(", "),
        "TimeControl 0+5, Termination adjudication, WhiteElo 1500, BlackElo 1650, Site loopback"
    );
}

#[test]
fn a_report_replaces_a_refused_move_and_brings_offers_and_takebacks() {
    let mut ann = on_server("e2e4 e7e5");
    assert!(matches!(ann.try_act(mv("e4e6")), Err(Refusal::Illegal(_))));
    ann.act(mv("g1f3"));
    ann.hear("Not now.");
    ann.assert_told("Server: Not now.");
    let mut again = ours(&ann, "e2e4 e7e5");
    again.offers.abort = Some(Color::Black);
    tell(&mut ann, again);
    assert_eq!((ann.moves().as_str(), ann.cues.last()), ("e2e4 e7e5", Some(&Cue::Question)));
    ann.answer(QuestionKind::Other, true);
    let aborted = Report { progress: Progress::Aborted, ..ours(&ann, "e2e4 e7e5") };
    tell(&mut ann, aborted);
    ann.assert_told("aborted");
    ann.act(Action::Rematch);
    ann.assert_sent(&["ours g1f3", "ours Accept(Abort)", "ours Rematch"]);
    assert!(ann.table.phase() == Phase::Over && !ann.disk["ours"].is_unfinished());
}

#[test]
fn a_server_game_is_taken_up_after_a_restart_where_the_server_has_it() {
    let mut ann = on_server("e2e4 e7e5");
    ann.restart_as("ANN");
    let game = ann.unfinished();
    ann.with(|games, now| games.resume(now, game)).unwrap();
    assert_eq!(ann.try_act(mv("g1f3")), Err(Refusal::NotConnected));
    ann.with(|games, now| games.attach(now, Box::new(Server)));
    let later = ours(&ann, "e2e4 e7e5 g1f3 b8c6");
    tell(&mut ann, later);
    assert_eq!((ann.table.phase(), ann.unfinished().game.plies().len()), (Phase::OurTurn, 4));
}

#[test]
fn the_first_version_of_a_servers_fields_opens() {
    let lines = include_str!("../fixtures/play-remote-v1.fields").lines();
    let pairs = lines.map(|line| line.split_once('=').unwrap());
    let fields = pairs.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();
    let stored = on_server("e2e4 e7e5").unfinished();
    assert_eq!(Snapshot::from_fields(stored.game.clone(), &fields), Ok(stored));
}

/// Plays Black, types moves and `yes`, and is told of every change.
#[derive(Debug)]
struct Guest;

impl Remote for Guest {
    fn name(&self) -> &'static str {
        "guest"
    }

    fn act(&mut self, cx: &mut RemoteContext, key: &GameKey, color: Color, action: Action) {
        rules::apply(cx.games.get_mut(key).unwrap(), color, action);
    }

    fn observe(&mut self, cx: &mut RemoteContext, _: &GameKey, change: &Change) {
        match change {
            Change::Moved { name, .. } => cx.out.send_line(name.clone()),
            Change::Ended(outcome) => cx.out.send_line(outcome.to_string()),
            _ => {}
        }
    }

    fn say(&mut self, cx: &mut RemoteContext, text: &str) {
        cx.out.send_line(text.to_owned());
    }

    fn intent(&self) -> Intent<'_> {
        Intent::None
    }

    fn request(&mut self, cx: &mut RemoteContext, _: Request) -> Result<(), Refusal> {
        let key = GameKey::new("guest");
        let seats = ByColor { white: Seat::Person, black: Seat::Line };
        let status = Status::new(Arbiter::Here, Some(Clocks::new("1+0".parse().unwrap())));
        let (game, names) = Default::default();
        let details = Details::of_remote(self.name());
        cx.games.insert(GameState::new(key.clone(), game, names, seats, status, details));
        cx.begin(&key);
        Ok(())
    }

    fn hear(&mut self, cx: &mut RemoteContext, line: &Line) {
        let action = line.text.parse().map_or(Action::Accept(Offer::Takeback), Action::Move);
        let game = cx.games.get_mut(&GameKey::new("guest")).unwrap();
        match rules::allows(game, Color::Black, action) {
            Ok(()) => rules::apply(game, Color::Black, action),
            Err(why) => cx.out.send_line(Refusal::from(why).to_string()),
        }
    }
}

#[test]
fn we_referee_for_a_guest_and_save_before_they_are_told() {
    let mut ann = End::in_room();
    ann.with(|games, now| games.attach(now, Box::new(Guest)));
    ann.await_opponent("*");
    ann.table.act(ann.now, Color::White, mv("e2e4")).unwrap();
    assert!(matches!(ann.table.poll(), Some(Output::Save(saved)) if saved.game.plies().len() == 1));
    ann.hear("e7e4");
    ann.hear("e7e5");
    ann.act(Action::Takeback(2));
    assert_eq!(ann.moves(), "e2e4 e7e5");
    ann.hear("yes");
    ann.act(mv("d2d4"));
    ann.hear("d7d5");
    ann.act(mv("c2c4"));
    ann.pass(61.0);
    let refusal = "That move is illegal: a pawn does not move that way";
    ann.assert_sent(&["e4", refusal, "e5", "d4", "d5", "c4", "White wins on time"]);
}

//! The core plays whole games with no machine, window or script around it.

use std::time::Duration;

use cchess::internals::{
    app::{
        Config, Incoming, LineWords, Meeting, Opening,
        core::{
            Against, Command, CommandError, Core, Event, NewGame, Notice, Order,
            connection::LineNotice,
        },
    },
    chess::{Color, Game, Outcome},
    conference::Peer,
    link::{Address, LinkEvent},
    pc::{
        com::ComPort,
        job::JobHost,
        serial::{Framing, ModemLines, Signal},
    },
    play::{Action, Cue, Phase, QuestionKind, Refusal},
};

const TICK: Duration = Duration::from_millis(5);

/// One end of a cable is a core and a UART, and nothing else.
struct End {
    core: Core,
    port: ComPort,
    now: Duration,
    events: Vec<Event>,
}

#[derive(Default)]
struct JobClock(std::cell::Cell<Duration>);

impl JobHost for JobClock {
    fn elapsed(&self) -> Duration {
        self.0.replace(self.0.get() + Duration::from_millis(50))
    }

    fn wake(&self) {}
}

impl End {
    fn new(config: Config) -> Self {
        let port = ComPort::new(Framing::SERIAL);
        let mut end =
            Self { core: Core::new(config), port, now: Duration::ZERO, events: Vec::new() };
        // Opening a link resets the UART, so that comes before any cable is plugged in.
        end.core.flush(&mut end.port);
        end
    }

    fn plug(&mut self, is_in: bool) {
        let lines = ModemLines { cts: is_in, dsr: is_in, ring: false, carrier: is_in };
        self.port.connector().set_modem_lines(lines);
        self.core.handle_incoming(Incoming::Modem(lines));
        self.core.handle_incoming(Incoming::Link(if is_in {
            LinkEvent::Up
        } else {
            LinkEvent::Down { reason: "The cable is out.".into(), retrying: true }
        }));
    }

    /// Returns the bytes that have left the UART.
    fn tick(&mut self) -> Vec<u8> {
        self.now += TICK;
        self.port.advance(self.now);
        self.core.advance(self.now, &mut self.port);
        self.core.flush(&mut self.port);
        self.events.extend(std::iter::from_fn(|| self.core.poll_event()));
        while let Some(order) = self.core.poll_order() {
            if let Order::Job(job) = order {
                job.run(&JobClock::default());
            }
        }
        let mut sent = Vec::new();
        while let Some(signal) = self.port.connector().poll_signal() {
            if let Signal::Bytes(bytes) = signal {
                sent.extend(bytes);
            }
        }
        sent
    }

    fn play(&mut self, mv: &str) {
        self.core.handle(Action::Move(mv.parse().unwrap())).unwrap();
    }

    fn moves(&self) -> Vec<String> {
        self.core.view().game().moves().map(|mv| mv.to_string()).collect()
    }

    fn question(&self) -> Option<QuestionKind> {
        self.core.view().question().map(|question| question.kind)
    }
}

fn on_a_cable(id: &str, seed: u8) -> Config {
    let address = Some(Address::Serial { path: "cable".into(), piggyback: false });
    let line = Some(LineWords { address, speed: Some(9600), ..LineWords::default() });
    Config { id: Some(id.into()), line, ..Config::isolated([seed; 32]) }
}

fn let_pass(seconds: u32, ann: &mut End, bob: &mut End) {
    for _ in 0..seconds * 200 {
        let (from_ann, from_bob) = (ann.tick(), bob.tick());
        bob.port.connector().receive(&from_ann);
        ann.port.connector().receive(&from_bob);
    }
}

#[test]
fn a_game_over_a_cable_is_cut_off_and_resumed() {
    let anns_config = on_a_cable("ANN", 1);
    let mut ann = End::new(anns_config.clone());
    let meeting = Some(Meeting::Await(Peer::Anyone));
    let mut bob = End::new(Config { meeting, ..on_a_cable("BOB", 2) });
    ann.plug(true);
    bob.plug(true);
    let against = Against::Line(Peer::named("BOB"));
    ann.core.handle(NewGame { against, game: Game::default() }).unwrap();
    let_pass(3, &mut ann, &mut bob);
    assert!(bob.question().is_some());
    bob.core.handle(Command::Answer(true)).unwrap();
    let_pass(3, &mut ann, &mut bob);
    ann.play("f2f3");
    let_pass(1, &mut ann, &mut bob);
    bob.play("e7e5");
    let_pass(1, &mut ann, &mut bob);

    // Ann's next move never leaves her machine, which dies with no chance to close.
    ann.play("g2g4");
    drop(ann);
    bob.plug(false);
    bob.tick();
    let is_loss =
        |event: &Event| matches!(event, Event::Notice(Notice::Line(LineNotice::LinkLost { .. })));
    assert!(bob.events.iter().any(is_loss));
    assert_eq!(bob.moves(), ["f2f3", "e7e5"]);

    let mut ann = End::new(Config { seed: [3; 32], ..anns_config });
    assert_eq!(ann.question(), Some(QuestionKind::Resume));
    ann.core.handle(Command::Answer(true)).unwrap();
    ann.tick();
    ann.plug(true);
    bob.plug(true);
    let_pass(10, &mut ann, &mut bob);
    assert!(ann.events.iter().any(|event| matches!(event, Event::Resumed(Color::White))));
    assert_eq!(bob.moves(), ["f2f3", "e7e5", "g2g4"]);

    bob.core.handle(Command::Say("oh dear".into())).unwrap();
    bob.play("d8h4");
    let_pass(2, &mut ann, &mut bob);
    assert!(
        ann.events
            .iter()
            .any(|event| matches!(event, Event::Talk(line) if line.ends_with("oh dear")))
    );
    for end in [&mut ann, &mut bob] {
        assert_eq!(Outcome::score(end.core.view().games.outcome()), "0-1");
        assert!(end.events.iter().any(|event| matches!(event, Event::Cue(Cue::GameEnd))));
        assert!(end.core.unfinished_games().is_empty());
    }
}

#[test]
fn the_computer_answers_and_the_game_is_listed_after_a_quit() {
    let config =
        Config { opening: Opening::Computer(Game::default()), ..Config::isolated([4; 32]) };
    let mut end = End::new(config.clone());
    end.play("e2e4");
    let refused = end.core.handle(Action::Move("d2d4".parse().unwrap()));
    assert!(matches!(refused, Err(CommandError::Refused(Refusal::NotYourTurn))), "{refused:?}");
    end.tick();
    end.tick();
    let moves = end.moves();
    assert_eq!(moves.len(), 2);
    end.core.handle(Command::Quit).unwrap();
    assert!(matches!(end.core.poll_order(), Some(Order::Exit(Ok(())))));
    drop(end);

    let mut end = End::new(Config { opening: Opening::File("games.pgn".into()), ..config });
    assert!(matches!(end.core.poll_event(), Some(Event::Ready)));
    let id = end.core.unfinished_games()[0].snapshot().id();
    end.core.handle(Command::Resume(id)).unwrap();
    assert_eq!((end.core.view().games.phase(), end.moves()), (Phase::OurTurn, moves));
}

//! One table with a disk, and two of them on a line that does what the test says.

use std::{collections::BTreeMap, time::Duration};

use cchess::internals::{
    chess::Color,
    conference::{Charset, Line, LineKind, Peer},
    play::{
        Action, Cue, Games, GamesConfig, Output, Phase, QuestionKind, Refusal, Setup, Snapshot,
    },
};

const BOARD: &str = "rnbqkbnrpppppppp................................PPPPPPPPRNBQKBNR";

/// START for the initial position.
pub fn start(xyz: &str) -> String {
    let sum = xyz.bytes().chain(BOARD.bytes()).fold(0, u8::wrapping_add);
    format!("CHESS: START {xyz}{BOARD}{sum:02X}")
}

pub fn seconds(seconds: f64) -> Duration {
    Duration::from_secs_f64(seconds)
}

pub fn mv(text: &str) -> Action {
    Action::Move(text.parse().unwrap())
}

pub struct End {
    pub table: Games,
    pub now: Duration,
    pub disk: BTreeMap<String, Snapshot>,
    pub talk: Vec<String>,
    pub cues: Vec<Cue>,
    pub id: String,
    kind: LineKind,
    sent: Vec<String>,
    notices: Vec<String>,
}

impl End {
    pub fn new(id: &str, kind: LineKind, classic: bool, seed: u64) -> Self {
        let mut table =
            Games::new(GamesConfig { id: id.to_owned(), classic, auto_await: true, seed });
        table.set_line(kind, Charset::Ascii, Duration::from_millis(1));
        let (talk, cues, sent, notices) = Default::default();
        let mut end = Self {
            table,
            now: Duration::ZERO,
            disk: BTreeMap::new(),
            talk,
            cues,
            id: id.to_owned(),
            kind,
            sent,
            notices,
        };
        end.with(Games::line_up);
        end
    }

    /// ANN, in a conference.
    pub fn in_room() -> Self {
        Self::new("ANN", LineKind::Conference, false, 1)
    }

    /// ANN as White against BOB, who has answered with a plain GAME.
    pub fn in_plain_game() -> Self {
        let mut ann = Self::in_room();
        ann.start("BOB", Setup::default());
        ann.hear("(BOB) CHESS: GAME");
        ann.sent();
        ann
    }

    /// Loses all but the disk.
    pub fn restart_as(&mut self, id: &str) {
        let fresh = Self::new(id, self.kind, false, self.now.as_millis() as u64 + 7);
        *self = Self { now: self.now, disk: std::mem::take(&mut self.disk), ..fresh };
    }

    pub fn with<T>(&mut self, call: impl FnOnce(&mut Games, Duration) -> T) -> T {
        let result = call(&mut self.table, self.now);
        while let Some(output) = self.table.poll() {
            match output {
                Output::Save(snapshot) => {
                    drop(self.disk.insert(snapshot.id(), reloaded(&snapshot)))
                }
                Output::Wanted(id) => self.table.recall(self.now, &id, self.disk.get(&id).cloned()),
                Output::Send(line) => self.sent.push(line),
                Output::Talk(line) => self.talk.push(line),
                Output::Notice(notice) => self.notices.push(notice.to_string()),
                Output::Bytes(bytes) => self.sent.push(String::from_utf8(bytes).unwrap()),
                Output::Console(text) => self.talk.push(text),
                Output::HangUp => self.sent.push("(hangs up)".to_owned()),
                Output::Cue(cue) => self.cues.push(cue),
                // Only the core has a use for these.
                Output::Unclaimed(..) => {}
            }
        }
        assert!(
            self.table.deadline().is_none_or(|deadline| deadline > self.now),
            "the host would spin"
        );
        result
    }

    pub fn pass(&mut self, time: f64) {
        let end = self.now + seconds(time);
        while self.now < end {
            self.now = self.table.deadline().map_or(end, |deadline| deadline.min(end));
            self.with(Games::advance);
        }
    }

    pub fn hear(&mut self, line: &str) {
        self.with(|table, now| table.hear(now, &Line::from(line)));
    }

    pub fn start(&mut self, opponent: &str, setup: Setup) {
        self.with(|table, now| table.start(now, Peer::named(opponent), setup)).unwrap();
    }

    pub fn await_opponent(&mut self, opponent: &str) {
        self.with(|table, now| table.await_opponent(now, Peer::named(opponent))).unwrap();
    }

    pub fn try_act(&mut self, action: Action) -> Result<(), Refusal> {
        self.with(|table, now| table.act(now, table.color(), action))
    }

    #[track_caller]
    pub fn act(&mut self, action: Action) {
        self.try_act(action).unwrap();
    }

    /// Against BOB's plain MOVEs in a conference, from the side whose turn it is.
    #[track_caller]
    pub fn play(&mut self, moves: &str) {
        for text in moves.split(' ') {
            match self.table.phase() {
                Phase::OurTurn => self.act(mv(text)),
                _ => self.hear(&format!("(BOB) CHESS: MOVE {text}")),
            }
        }
        self.sent();
    }

    pub fn asked(&self) -> Option<QuestionKind> {
        self.table.question().map(|question| question.kind)
    }

    #[track_caller]
    pub fn answer(&mut self, kind: QuestionKind, yes: bool) {
        assert_eq!(self.asked(), Some(kind));
        self.with(|table, now| table.answer(now, yes));
    }

    /// Since the last call.
    pub fn sent(&mut self) -> Vec<String> {
        std::mem::take(&mut self.sent)
    }

    #[track_caller]
    pub fn assert_sent(&mut self, lines: &[&str]) {
        assert_eq!(self.sent(), lines);
    }

    #[track_caller]
    pub fn assert_told(&mut self, words: &str) {
        let notices = std::mem::take(&mut self.notices);
        assert!(notices.iter().any(|text| text.contains(words)), "no {words:?} in {notices:#?}");
    }

    /// Since the last call.
    pub fn notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.notices)
    }

    pub fn moves(&self) -> String {
        self.table.game().moves().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ")
    }

    pub fn result(&self) -> String {
        self.table.outcome().map_or(String::new(), |outcome| outcome.to_string())
    }

    #[track_caller]
    pub fn unfinished(&self) -> Snapshot {
        let [game] = self.disk.values().filter(|game| game.is_unfinished()).collect::<Vec<_>>()[..]
        else {
            panic!("not one unfinished game: {:?}", self.disk.keys())
        };
        game.clone()
    }

    pub fn time_left(&self, color: Color) -> f64 {
        self.table.clocks(self.now).unwrap().left[color].as_secs_f64()
    }
}

fn reloaded(snapshot: &Snapshot) -> Snapshot {
    let loaded = Snapshot::from_fields(snapshot.game.clone(), &snapshot.to_fields()).unwrap();
    assert_eq!(&loaded, snapshot);
    loaded
}

pub struct Pair {
    pub ann: End,
    pub bob: End,
    /// Every line that was sent, with its speaker.
    pub log: Vec<String>,
}

impl Pair {
    pub fn new(kind: LineKind) -> Self {
        Self::of(End::new("ANN", kind, false, 1), End::new("BOB", kind, false, 2))
    }

    pub fn of(ann: End, bob: End) -> Self {
        Self { ann, bob, log: Vec::new() }
    }

    /// In a checked game that ANN has offered.
    pub fn playing(kind: LineKind, setup: Setup) -> Self {
        let mut pair = Self::new(kind);
        pair.bob.await_opponent("ANN");
        pair.settle();
        pair.ann.start("BOB", setup);
        pair.settle();
        pair.bob.answer(QuestionKind::Game, true);
        pair.settle();
        assert_eq!([&pair.ann, &pair.bob].map(|end| end.table.delivered()), [Some(true); 2]);
        pair.log.clear();
        pair
    }

    pub fn on_cable(moves: &str) -> Self {
        let mut pair = Self::playing(LineKind::Direct, Setup::default());
        pair.play(moves);
        pair
    }

    /// Carries lines until there are no more. No time passes.
    pub fn settle(&mut self) {
        self.carry(&mut |line| Some(line.to_owned()));
    }

    pub fn pass(&mut self, time: f64) {
        self.pass_through(time, |line| Some(line.to_owned()));
    }

    /// Each line arrives as `wire` gives it back, or not at all.
    pub fn pass_through(&mut self, time: f64, mut wire: impl FnMut(&str) -> Option<String>) {
        self.carry(&mut wire);
        for _ in 0..(time * 10.0).round() as u32 {
            self.ann.pass(0.1);
            self.bob.pass(0.1);
            self.carry(&mut wire);
        }
    }

    #[track_caller]
    pub fn play(&mut self, moves: &str) {
        for text in moves.split_whitespace() {
            let mover = if self.ann.table.phase() == Phase::OurTurn {
                &mut self.ann
            } else {
                &mut self.bob
            };
            mover.act(mv(text));
            self.settle();
        }
    }

    #[track_caller]
    pub fn assert_agree(&self, moves: &str, result: &str) {
        for end in [&self.ann, &self.bob] {
            let shown = (end.moves(), end.result(), end.table.delivered());
            assert_eq!(
                shown,
                (moves.to_owned(), result.to_owned(), Some(true)),
                "{}: {:#?}",
                end.id,
                self.log
            );
        }
    }

    fn carry(&mut self, wire: &mut impl FnMut(&str) -> Option<String>) {
        let Self { ann, bob, log } = self;
        while !(ann.sent.is_empty() && bob.sent.is_empty()) {
            let crossing = [ann.sent(), bob.sent()];
            for (from_ann, lines) in [true, false].into_iter().zip(crossing) {
                let (from, to) =
                    if from_ann { (&mut *ann, &mut *bob) } else { (&mut *bob, &mut *ann) };
                for mut line in lines {
                    if from.kind == LineKind::Conference {
                        line = format!("({}) {line}", from.id);
                        from.hear(&line);
                    }
                    wire(&line).into_iter().for_each(|arrived| to.hear(&arrived));
                    log.push(line);
                }
            }
        }
    }
}

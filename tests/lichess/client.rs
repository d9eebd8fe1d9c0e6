//! The open games with Lichess as their remote, joined to the model on virtual time.

use std::time::Duration;

use cchess::internals::{
    chess::Color,
    play::{
        Action, Games, GamesConfig, Output, Pace, Refusal, Request, Snapshot, Terms,
        lichess::Lichess,
    },
};

use crate::support::lichess::{ME, Model, VirtualHost};

const KEEP_ALIVE: Duration = Duration::from_secs(7);

pub struct Client {
    pub games: Games,
    pub host: VirtualHost,
    pub now: Duration,
    pub notices: Vec<String>,
    pub talk: Vec<String>,
    pub saves: Vec<Snapshot>,
}

pub fn terms(clock: &str) -> Terms {
    Terms { pace: Pace::Clock(clock.parse().unwrap()), ..Terms::default() }
}

impl Client {
    pub fn on(host: VirtualHost) -> Self {
        let config = GamesConfig { id: "ann".into(), classic: false, auto_await: true, seed: 1 };
        let mut games = Games::new(config);
        games.attach(Duration::ZERO, Box::new(Lichess::default()));
        let (notices, talk, saves) = Default::default();
        let mut client = Self { games, host, now: Duration::ZERO, notices, talk, saves };
        client.settle();
        client
    }

    pub fn logged_in() -> Self {
        Self::on(VirtualHost::logged_in())
    }

    /// We have White against Bob, and these moves have been played. It gives the game's ID too.
    pub fn in_game(moves: &str) -> (Self, String) {
        let mut client = Self::logged_in();
        let id = client.model(|model| model.pair(ME, "Bob"));
        if !moves.is_empty() {
            client.model(|model| model.play(&id, moves));
        }
        (client, id)
    }

    /// Does something on the server, and lets the news of it arrive.
    pub fn model<T>(&mut self, act: impl FnOnce(&mut Model) -> T) -> T {
        let result = act(&mut self.host.model);
        self.settle();
        result
    }

    pub fn request(&mut self, request: Request) -> Result<(), Refusal> {
        let result = self.games.request(self.now, request);
        self.settle();
        result
    }

    pub fn act(&mut self, action: Action) -> Result<(), Refusal> {
        let result = self.games.act(self.now, self.games.color(), action);
        self.settle();
        result
    }

    #[track_caller]
    pub fn play(&mut self, mv: &str) {
        self.act(Action::Move(mv.parse().unwrap())).unwrap();
    }

    pub fn say(&mut self, text: &str) {
        self.games.say(self.now, text);
        self.settle();
    }

    pub fn question(&self) -> Option<String> {
        self.games.question().map(|question| question.to_string())
    }

    /// Answers the open question, and returns its words.
    #[track_caller]
    pub fn answer(&mut self, yes: bool) -> String {
        let question = self.question().expect("a question is open");
        self.games.answer(self.now, yes);
        self.settle();
        question
    }

    pub fn moves(&self) -> String {
        self.games.game().moves().map(|mv| mv.to_string()).collect::<Vec<_>>().join(" ")
    }

    pub fn phase(&self) -> &'static str {
        self.games.phase().name()
    }

    pub fn seconds_left(&self, color: Color) -> u64 {
        self.games.clocks(self.now).unwrap().left[color].as_secs()
    }

    pub fn notice(&self) -> &str {
        self.notices.last().map_or("", String::as_str)
    }

    pub fn requests(&self, path: &str) -> usize {
        self.host.model.requests(path).len()
    }

    /// The fields of the latest request whose path holds that text, as `name=value` in order.
    pub fn form(&self, path: &str) -> String {
        let fields = self.host.model.requests(path).last().unwrap().fields.iter();
        fields.map(|(name, value)| format!("{name}={value}")).collect::<Vec<_>>().join(" ")
    }

    /// The server keeps its streams alive meanwhile.
    pub fn pass(&mut self, seconds: u64) {
        let end = self.now + Duration::from_secs(seconds);
        while self.now < end {
            let deadline = self.games.deadline().unwrap_or(end);
            assert!(deadline > self.now, "a deadline that has passed makes the host spin");
            self.now = deadline.min(end).min(self.now + KEEP_ALIVE);
            self.model(Model::keep_alive);
        }
    }

    pub fn settle(&mut self) {
        self.games.advance(self.now);
        loop {
            while let Some(output) = self.games.poll() {
                match output {
                    Output::Notice(notice) => self.notices.push(notice.to_string()),
                    Output::Talk(line) => self.talk.push(line),
                    Output::Save(snapshot) => self.saves.push(*snapshot),
                    Output::Wanted(id) => {
                        let stored = self.saves.iter().rfind(|save| save.id() == id).cloned();
                        self.games.recall(self.now, &id, stored);
                    }
                    Output::Cue(_) => {}
                    other => panic!("{other:?} is for the UART"),
                }
            }
            while let Some(order) = self.games.remote_mut::<Lichess>().unwrap().poll_order() {
                self.host.serve(order);
            }
            let Some(news) = self.host.poll() else { return };
            self.games.with_remote(self.now, |lichess: &mut Lichess, cx| lichess.handle(cx, news));
        }
    }
}

//! The model's state, and what the other people on it do.

use std::{collections::BTreeMap, sync::mpsc};

use serde::Serialize;
use serde_json::{Value, json};
use shakmaty::Color;

use super::game::{Game, ME, Pace};

/// The one token that the model knows, and that a login gives.
pub const TOKEN: &str = "lio_Zq7ModelSecret4711";

#[derive(Clone, Debug, Default, Serialize)]
pub struct Request {
    pub method: String,
    pub path: String,
    /// Those of the query and of the form.
    pub fields: BTreeMap<String, String>,
    pub token: Option<String>,
}

pub enum Response {
    Whole(u16, Value),
    Redirect(String),
    /// The stream ends when its sender is dropped.
    Stream(mpsc::Receiver<String>),
    /// The connection breaks, with no reply.
    Broken,
}

/// A request with all that the model has answered to it.
#[derive(Clone, Debug, Serialize)]
pub struct Exchange {
    pub request: Request,
    pub status: u16,
    pub streamed: bool,
    pub bodies: Vec<Value>,
}

/// What a stream is about.
#[derive(Clone, Debug, PartialEq)]
pub enum Topic {
    Events,
    Game(String),
    Seek,
    Challenge(String),
    Spectator(String),
    Tv,
}

struct Stream {
    topic: Topic,
    lines: mpsc::Sender<String>,
    exchange: usize,
    /// Its connection has died without a word.
    is_dead: bool,
}

#[derive(Default)]
pub struct Model {
    pub exchanges: Vec<Exchange>,
    pub games: Vec<Game>,
    /// Each has the colour of its challenger.
    pub challenges: Vec<(Game, Color)>,
    /// The game that our latest seek would become, with no opponent yet.
    pub seek: Option<Game>,
    pub on_tv: Option<String>,
    pub is_revoked: bool,
    /// The user says no on the page that asks for consent.
    pub denies_consent: bool,
    /// The fields with which the browser came for consent.
    pub consent: Option<BTreeMap<String, String>>,
    /// Every connection breaks at once.
    pub is_unreachable: bool,
    /// The next request whose path holds this text is answered so, and has no effect.
    pub refusal: Option<(&'static str, u16, &'static str)>,
    streams: Vec<Stream>,
    games_made: u32,
}

impl Model {
    /// The requests so far whose path holds that text.
    pub fn requests(&self, path: &str) -> Vec<&Request> {
        let all = self.exchanges.iter().map(|exchange| &exchange.request);
        all.filter(|request| request.path.contains(path)).collect()
    }

    pub fn game(&mut self, id: &str) -> &mut Game {
        self.games.iter_mut().find(|game| game.id == id).unwrap()
    }

    /// A game that is neither begun nor offered yet.
    pub fn new_game(&mut self, white: &str, black: &str, pace: Pace) -> Game {
        self.games_made += 1;
        Game::new(format!("game{:04}", self.games_made), white, black, pace)
    }

    /// Begins a game of ten minutes, with five seconds a move.
    pub fn pair(&mut self, white: &str, black: &str) -> String {
        let game = self.new_game(white, black, Pace::Clock { limit: 600, increment: 5 });
        self.begin(game)
    }

    pub fn begin(&mut self, game: Game) -> String {
        let id = game.id.clone();
        self.games.push(game);
        self.announce("gameStart", &id);
        self.let_computer_move(&id);
        id
    }

    pub fn offer(&mut self, game: Game, challenger: Color) -> String {
        let id = game.id.clone();
        let event = json!({ "type": "challenge", "challenge": game.challenge(challenger) });
        self.send(&Topic::Events, event);
        self.challenges.push((game, challenger));
        id
    }

    pub fn accept(&mut self, id: &str) -> Option<String> {
        let (game, _) = self.end_challenge(id, "accepted")?;
        Some(self.begin(game))
    }

    pub fn decline(&mut self, id: &str, words: &str) -> Option<()> {
        let (game, challenger) = self.end_challenge(id, "declined")?;
        let mut challenge = game.challenge(challenger);
        challenge["declineReason"] = json!(words);
        challenge["declineReasonKey"] = json!("generic");
        self.send(&Topic::Events, json!({ "type": "challengeDeclined", "challenge": challenge }));
        Some(())
    }

    pub fn cancel(&mut self, id: &str) -> Option<()> {
        let (game, challenger) = self.end_challenge(id, "canceled")?;
        let event = json!({ "type": "challengeCanceled", "challenge": game.challenge(challenger) });
        self.send(&Topic::Events, event);
        Some(())
    }

    pub fn take_seek(&mut self, name: &str) -> String {
        let mut game = self.seek.take().expect("there is a seek");
        let color = !game.my_color();
        game.names[color] = name.to_owned();
        self.close(&Topic::Seek);
        self.begin(game)
    }

    /// Plays each of the moves, for whichever side has the turn.
    pub fn play(&mut self, id: &str, moves: &str) {
        for uci in moves.split(' ') {
            self.game(id).play(uci).unwrap();
            self.moved(id);
        }
    }

    pub fn finish(&mut self, id: &str, status: &'static str, winner: Option<Color>) {
        self.change(id, |game| (game.status, game.winner) = (status, winner));
    }

    /// Changes a game, and tells those who follow it.
    pub fn change(&mut self, id: &str, change: impl FnOnce(&mut Game)) {
        change(self.game(id));
        let game = self.game(id).clone();
        let (players, spectators) = (Topic::Game(id.into()), Topic::Spectator(id.into()));
        self.send(&players, game.state());
        if game.is_over() {
            self.send(&spectators, game.description());
            self.close(&players);
            self.close(&spectators);
            self.announce("gameFinish", id);
        }
    }

    pub fn say(&mut self, id: &str, name: &str, text: &str) {
        self.game(id).chat.push((name.to_owned(), text.to_owned()));
        let line = json!({ "type": "chatLine", "room": "player", "username": name, "text": text });
        self.send(&Topic::Game(id.into()), line);
    }

    /// The opponent leaves, and the win can be claimed after that many seconds.
    pub fn leave(&mut self, id: &str, seconds: u32) {
        let line = json!({ "type": "opponentGone", "gone": true, "claimWinInSeconds": seconds });
        self.send(&Topic::Game(id.into()), line);
    }

    pub fn come_back(&mut self, id: &str) {
        self.send(&Topic::Game(id.into()), json!({ "type": "opponentGone", "gone": false }));
    }

    pub fn feature(&mut self, id: &str) {
        self.on_tv = Some(id.to_owned());
        let line = self.game(id).featured();
        self.send(&Topic::Tv, line);
    }

    /// Puts a line on every stream. It is not recorded, since no schema need allow it.
    pub fn send_raw(&mut self, line: &str) {
        self.streams.retain(|stream| stream.is_dead || stream.lines.send(line.to_owned()).is_ok());
    }

    /// Sends the empty line, which also finds out who has hung up.
    pub fn keep_alive(&mut self) {
        self.send_raw("");
    }

    pub fn is_streaming(&mut self, topic: &Topic) -> bool {
        self.keep_alive();
        self.streams.iter().any(|stream| stream.topic == *topic && !stream.is_dead)
    }

    pub fn close_streams(&mut self) {
        self.streams.clear();
    }

    /// The streams that are open now stay so, and never carry another byte.
    pub fn kill_streams(&mut self) {
        for stream in &mut self.streams {
            stream.is_dead = true;
        }
    }

    /// Answers the latest request with a stream.
    pub fn open(&mut self, topic: Topic, first: Vec<Value>) -> Response {
        let (lines, receiver) = mpsc::channel();
        for line in &first {
            lines.send(line.to_string()).unwrap();
        }
        let exchange = self.exchanges.len() - 1;
        self.exchanges[exchange].bodies = first;
        self.streams.push(Stream { topic, lines, exchange, is_dead: false });
        Response::Stream(receiver)
    }

    pub fn close(&mut self, topic: &Topic) {
        self.streams.retain(|stream| stream.topic != *topic || stream.is_dead);
    }

    pub fn moved(&mut self, id: &str) {
        let game = self.game(id).clone();
        let frame = game.frame(game.moves.len());
        if self.on_tv.as_deref() == Some(id) {
            self.send(&Topic::Tv, json!({ "t": "fen", "d": frame }));
        }
        self.send(&Topic::Spectator(id.into()), frame);
        self.change(id, |_| {});
        self.let_computer_move(id);
    }

    fn let_computer_move(&mut self, id: &str) {
        use shakmaty::{CastlingMode, Position};

        let game = self.game(id);
        let position = game.position();
        if game.ai_level(position.turn()).is_some() && !game.is_over() {
            self.play(id, &position.legal_moves()[0].to_uci(CastlingMode::Standard).to_string());
        }
    }

    fn announce(&mut self, kind: &str, id: &str) {
        if self.game(id).color_of(ME).is_some() {
            let event = game_event(kind, self.game(id));
            self.send(&Topic::Events, event);
        }
    }

    fn end_challenge(&mut self, id: &str, how: &str) -> Option<(Game, Color)> {
        let at = self.challenges.iter().position(|(game, _)| game.id == id)?;
        self.send(&Topic::Challenge(id.into()), json!({ "done": how }));
        self.close(&Topic::Challenge(id.into()));
        Some(self.challenges.remove(at))
    }

    fn send(&mut self, topic: &Topic, line: Value) {
        for stream in &self.streams {
            if stream.topic == *topic && !stream.is_dead {
                let _ = stream.lines.send(line.to_string());
                self.exchanges[stream.exchange].bodies.push(line.clone());
            }
        }
    }
}

pub fn game_event(kind: &str, game: &Game) -> Value {
    let mut summary = game.summary();
    summary["status"] = game.status_json();
    json!({ "type": kind, "game": summary })
}

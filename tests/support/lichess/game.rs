//! One game on the model server, and the ways in which the API describes it.

use serde_json::{Value, json};
use shakmaty::{
    ByColor, CastlingMode, Chess, Color, EnPassantMode, KnownOutcome, Position, fen::Fen, san::San,
    uci::UciMove,
};

/// The account of the program under test.
pub const ME: &str = "Ann";
pub const CREATED_AT: u64 = 1_767_225_600_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    Clock { limit: u64, increment: u64 },
    Days(u64),
    Unlimited,
}

impl Pace {
    pub fn speed(self) -> &'static str {
        let Self::Clock { limit, increment } = self else { return "correspondence" };
        match limit + 40 * increment {
            0..180 => "bullet",
            180..480 => "blitz",
            480..1500 => "rapid",
            _ => "classical",
        }
    }

    fn milliseconds(self) -> u64 {
        match self {
            Self::Clock { limit, .. } => limit * 1000,
            Self::Days(days) => days * 86_400_000,
            Self::Unlimited => i32::MAX as u64,
        }
    }
}

/// A game, or the challenge that it begins as.
#[derive(Clone, Debug)]
pub struct Game {
    pub id: String,
    /// Lichess's computer is called `Stockfish level N`.
    pub names: ByColor<String>,
    pub pace: Pace,
    pub rated: bool,
    pub variant: (&'static str, &'static str),
    pub fen: Option<String>,
    pub status: &'static str,
    pub winner: Option<Color>,
    pub left: ByColor<u64>,
    pub draw_offer: Option<Color>,
    pub takeback_offer: Option<Color>,
    pub chat: Vec<(String, String)>,
    pub moves: Vec<shakmaty::Move>,
}

impl Game {
    pub fn new(id: String, white: &str, black: &str, pace: Pace) -> Self {
        Self {
            id,
            names: ByColor { white: white.to_owned(), black: black.to_owned() },
            pace,
            rated: false,
            variant: ("standard", "Standard"),
            fen: None,
            status: "started",
            winner: None,
            left: ByColor::new_with(|_| pace.milliseconds()),
            draw_offer: None,
            takeback_offer: None,
            chat: Vec::new(),
            moves: Vec::new(),
        }
    }

    pub fn color_of(&self, name: &str) -> Option<Color> {
        self.names.find(|player| player.eq_ignore_ascii_case(name))
    }

    pub fn my_color(&self) -> Color {
        self.color_of(ME).unwrap()
    }

    pub fn is_over(&self) -> bool {
        self.status != "started"
    }

    pub fn position_after(&self, plies: usize) -> Chess {
        let mut position = self.fen.as_ref().map_or_else(Chess::default, |fen| {
            fen.parse::<Fen>().unwrap().into_position(CastlingMode::Standard).unwrap()
        });
        for mv in &self.moves[..plies] {
            position.play_unchecked(*mv);
        }
        position
    }

    pub fn position(&self) -> Chess {
        self.position_after(self.moves.len())
    }

    /// Each move takes its player one second.
    pub fn play(&mut self, uci: &str) -> Result<(), String> {
        let position = self.position();
        let mv = uci.parse::<UciMove>().ok().and_then(|uci| uci.to_move(&position).ok());
        self.moves.push(mv.ok_or(format!("Piece cannot move so: {uci}"))?);
        self.left[position.turn()] += self.increment();
        self.left[position.turn()] -= 1000;
        (self.draw_offer, self.takeback_offer) = (None, None);
        match self.position().outcome().known() {
            Some(KnownOutcome::Decisive { winner }) => {
                (self.status, self.winner) = ("mate", Some(winner));
            }
            Some(KnownOutcome::Draw) if self.position().is_stalemate() => self.status = "stalemate",
            Some(KnownOutcome::Draw) => self.status = "draw",
            None => {}
        }
        Ok(())
    }

    /// Castling is written as the king's move onto the rook.
    pub fn uci(&self) -> String {
        let moves = self.moves.iter().map(|mv| mv.to_uci(CastlingMode::Chess960).to_string());
        moves.collect::<Vec<_>>().join(" ")
    }

    pub fn ai_level(&self, color: Color) -> Option<u8> {
        self.names[color].strip_prefix("Stockfish level ")?.parse().ok()
    }

    pub fn state(&self) -> Value {
        let mut state = json!({
            "type": "gameState", "moves": self.uci(), "status": self.status,
            "wtime": self.left.white, "btime": self.left.black,
            "winc": self.increment(), "binc": self.increment(),
        });
        if let Some(winner) = self.winner {
            state["winner"] = json!(winner.to_string());
        }
        for (offer, by) in [("draw", self.draw_offer), ("takeback", self.takeback_offer)] {
            if let Some(by) = by {
                state[format!("{}{offer}", by.char())] = json!(true);
            }
        }
        state
    }

    pub fn full(&self) -> Value {
        let player = |color| match self.ai_level(color) {
            Some(level) => json!({ "aiLevel": level }),
            None => self.user(color),
        };
        let mut full = json!({
            "type": "gameFull", "id": self.id, "variant": self.variant_json(), "rated": self.rated,
            "speed": self.pace.speed(), "perf": { "name": self.pace.speed() },
            "createdAt": CREATED_AT, "white": player(Color::White), "black": player(Color::Black),
            "initialFen": self.fen.as_deref().unwrap_or("startpos"), "state": self.state(),
        });
        match self.pace {
            Pace::Clock { limit, .. } => {
                full["clock"] = json!({ "initial": limit * 1000, "increment": self.increment() });
            }
            Pace::Days(days) => full["daysPerTurn"] = json!(days),
            Pace::Unlimited => {}
        }
        full
    }

    /// The game as the event stream and the list of games in progress give it.
    pub fn summary(&self) -> Value {
        let (me, them) = (self.my_color(), !self.my_color());
        let name = &self.names[them];
        let opponent = match self.ai_level(them) {
            Some(level) => json!({ "id": null, "username": name, "ai": level }),
            None => json!({ "id": name.to_lowercase(), "username": name, "rating": rating(name) }),
        };
        let mut summary = json!({
            "fullId": format!("{}abcd", self.id), "gameId": self.id, "color": me.to_string(),
            "fen": self.fen_after(self.moves.len()), "lastMove": self.uci().rsplit(' ').next(),
            "source": "friend", "variant": self.variant_json(), "speed": self.pace.speed(),
            "perf": self.pace.speed(), "rated": self.rated, "hasMoved": self.moves.len() > 1,
            "opponent": opponent, "isMyTurn": self.position().turn() == me,
            "secondsLeft": self.left[me] / 1000, "rating": rating(ME),
            "compat": { "bot": false, "board": self.pace.speed() != "bullet" },
        });
        if let (Some(winner), true) = (self.winner, self.rated) {
            summary["ratingDiff"] = json!(if winner == me { 7 } else { -7 });
        }
        summary
    }

    pub fn challenge(&self, challenger: Color) -> Value {
        let time_control = match self.pace {
            Pace::Clock { limit, increment } => {
                json!({ "type": "clock", "limit": limit, "increment": increment })
            }
            Pace::Days(days) => json!({ "type": "correspondence", "daysPerTurn": days }),
            Pace::Unlimited => json!({ "type": "unlimited" }),
        };
        json!({
            "id": self.id, "url": format!("https://lichess.example/{}", self.id),
            "status": "created", "challenger": self.user(challenger),
            "destUser": self.user(!challenger), "variant": self.variant_json(),
            "rated": self.rated, "speed": self.pace.speed(), "timeControl": time_control,
            "color": challenger.to_string(), "perf": { "icon": "", "name": self.pace.speed() },
        })
    }

    /// The game as a spectator downloads it.
    pub fn export(&self) -> Value {
        let name = |(ply, mv): (usize, &_)| San::from_move(&self.position_after(ply), *mv);
        let names = self.moves.iter().enumerate().map(|ply| name(ply).to_string());
        let mut export = json!({
            "id": self.id, "rated": self.rated, "variant": self.variant.0, "status": self.status,
            "speed": self.pace.speed(), "perf": self.pace.speed(), "createdAt": CREATED_AT,
            "lastMoveAt": CREATED_AT, "players": self.players(),
            "moves": names.collect::<Vec<_>>().join(" "),
        });
        if let Pace::Clock { limit, increment } = self.pace {
            let total = limit + 40 * increment;
            export["clock"] =
                json!({ "initial": limit, "increment": increment, "totalTime": total });
        }
        if let Some(winner) = self.winner {
            export["winner"] = json!(winner.to_string());
        }
        export
    }

    /// The first and the last line of a spectator's stream.
    pub fn description(&self) -> Value {
        let mut description = json!({
            "id": self.id, "variant": self.variant_json(), "players": self.players(),
            "fen": self.fen_after(self.moves.len()), "status": self.status_json(),
        });
        if let Some(winner) = self.winner {
            description["winner"] = json!(winner.to_string());
        }
        description
    }

    /// What a spectator is sent of the position after that many plies.
    pub fn frame(&self, plies: usize) -> Value {
        let (white, black) = (self.left.white / 1000, self.left.black / 1000);
        let mut frame = json!({ "fen": self.fen_after(plies), "wc": white, "bc": black });
        if let Some(last) = self.moves[..plies].last() {
            frame["lm"] = json!(last.to_uci(CastlingMode::Chess960).to_string());
        }
        frame
    }

    pub fn featured(&self) -> Value {
        let players = Color::ALL.map(|color| {
            let mut player = self.players()[color.to_string()].take();
            player["color"] = json!(color.to_string());
            player["seconds"] = json!(self.left[color] / 1000);
            player
        });
        let fen = self.fen_after(self.moves.len());
        let game = json!({ "id": self.id, "orientation": "white", "players": players, "fen": fen });
        json!({ "t": "featured", "d": game })
    }

    pub fn status_json(&self) -> Value {
        let numbered = [
            (20, "started"),
            (25, "aborted"),
            (30, "mate"),
            (31, "resign"),
            (32, "stalemate"),
            (33, "timeout"),
            (34, "draw"),
            (35, "outoftime"),
            (36, "cheat"),
            (37, "noStart"),
        ];
        let (id, name) = numbered.into_iter().find(|(_, name)| *name == self.status).unwrap();
        json!({ "id": id, "name": name })
    }

    pub fn variant_json(&self) -> Value {
        json!({ "key": self.variant.0, "name": self.variant.1 })
    }

    fn increment(&self) -> u64 {
        match self.pace {
            Pace::Clock { increment, .. } => increment * 1000,
            Pace::Days(_) | Pace::Unlimited => 0,
        }
    }

    fn fen_after(&self, plies: usize) -> String {
        Fen::from_position(&self.position_after(plies), EnPassantMode::Legal).to_string()
    }

    fn user(&self, color: Color) -> Value {
        let name = &self.names[color];
        json!({ "id": name.to_lowercase(), "name": name, "rating": rating(name) })
    }

    fn players(&self) -> Value {
        let player = |color| {
            let name = &self.names[color];
            json!({ "user": { "id": name.to_lowercase(), "name": name }, "rating": rating(name) })
        };
        json!({ "white": player(Color::White), "black": player(Color::Black) })
    }
}

fn rating(name: &str) -> u32 {
    if name == ME { 1500 } else { 1720 }
}

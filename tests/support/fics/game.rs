//! A game as the model server keeps it and prints it.

use shakmaty::{
    ByColor, CastlingSide, Chess, Color, EnPassantMode, File, Move, Position, Rank, Square,
    san::SanPlus, uci::UciMove,
};

use super::Dialect;

/// The model's clocks do not run. Each move takes this many milliseconds.
const MOVE_TIME: i64 = 1500;

#[derive(Clone, Debug, Default)]
pub struct Terms {
    pub minutes: i64,
    pub increment: i64,
    pub rated: bool,
    /// The colour of whoever offers the game.
    pub color: Option<Color>,
    pub variant: Option<String>,
}

impl Terms {
    pub fn parse(words: &[&str]) -> Self {
        let numbers: Vec<i64> = words.iter().filter_map(|word| word.parse().ok()).collect();
        let mut terms = Self {
            minutes: numbers.first().copied().unwrap_or(2),
            increment: numbers.get(1).copied().unwrap_or(12),
            ..Self::default()
        };
        for word in &words[numbers.len()..] {
            match *word {
                "rated" | "unrated" => terms.rated = *word == "rated",
                "white" | "black" => terms.color = word.parse().ok(),
                variant => terms.variant = Some(variant.to_owned()),
            }
        }
        terms
    }

    pub fn kind(&self) -> &str {
        self.variant.as_deref().unwrap_or("blitz")
    }

    pub fn rating_word(&self) -> &'static str {
        if self.rated { "rated" } else { "unrated" }
    }

    /// As in `unrated blitz 5 2`.
    pub fn words(&self) -> String {
        format!("{} {} {} {}", self.rating_word(), self.kind(), self.minutes, self.increment)
    }
}

#[derive(Clone, Debug)]
pub struct Game {
    pub number: u32,
    pub names: ByColor<String>,
    pub terms: Terms,
    /// In milliseconds.
    pub left: ByColor<i64>,
    pub moves: Vec<Move>,
    pub watchers: Vec<String>,
}

impl Game {
    pub fn new(names: ByColor<String>, terms: Terms) -> Self {
        let left = ByColor::new_with(|_| terms.minutes * 60_000);
        Self { number: 0, names, terms, left, moves: Vec::new(), watchers: Vec::new() }
    }

    pub fn color_of(&self, name: &str) -> Option<Color> {
        self.names.find(|player| player.eq_ignore_ascii_case(name))
    }

    pub fn audience(&self) -> Vec<String> {
        self.names.iter().chain(&self.watchers).cloned().collect()
    }

    pub fn title(&self) -> String {
        format!("{{Game {} ({} vs. {})", self.number, self.names.white, self.names.black)
    }

    pub fn position(&self) -> Chess {
        self.moves.iter().fold(Chess::default(), |position, mv| position.play(*mv).unwrap())
    }

    /// As on the real servers, a promotion is `b7a8=n`, and UCI's `b7a8n` is no move.
    pub fn read_move(word: &str) -> Option<UciMove> {
        let is_well_formed = word.len() == 4 || word.get(4..5) == Some("=");
        word.replace('=', "").parse().ok().filter(|_| is_well_formed)
    }

    pub fn play(&mut self, mv: Move) {
        if self.moves.len() >= 2 {
            let mover = self.position().turn();
            self.left[mover] += self.terms.increment * 1000 - MOVE_TIME;
        }
        self.moves.push(mv);
    }

    pub fn move_names(&self) -> Vec<String> {
        let mut position = Chess::default();
        let name = |mv: &Move| SanPlus::from_move_and_play_unchecked(&mut position, *mv);
        self.moves.iter().map(name).map(|san| san.to_string()).collect()
    }

    pub fn style12(&self, viewer: &str, dialect: Dialect) -> String {
        let position = self.position();
        let mut fields = vec!["<12>".to_owned()];
        for rank in Rank::ALL.into_iter().rev() {
            let piece = |file| position.board().piece_at(Square::from_coords(file, rank));
            fields.push(
                File::ALL.map(|file| piece(file).map_or('-', |it| it.char())).iter().collect(),
            );
        }
        fields.push(position.turn().fold_wb("W", "B").into());
        let passed = position.ep_square(EnPassantMode::Always);
        fields.push(passed.map_or(-1, |square| square.file() as i32).to_string());
        for color in Color::ALL {
            for side in CastlingSide::ALL {
                fields.push(u8::from(position.castles().has(color, side)).to_string());
            }
        }
        let relation = match self.color_of(viewer) {
            Some(color) if color == position.turn() => 1,
            Some(_) => -1,
            None => 0,
        };
        let (unit, took, lag) = match dialect {
            Dialect::Freechess => (1, "(0:01.500)", " 0"),
            Dialect::Lasker => (1000, "(0:01)", ""),
        };
        let long = self.moves.last().map_or("none".into(), |mv| {
            format!("{}/{}-{}", mv.role().upper_char(), mv.from().unwrap(), mv.to())
        });
        let Self { number, names: ByColor { white, black }, terms, left, .. } = self;
        fields.push(format!(
            "{} {number} {white} {black} {relation} {} {} 39 39 {} {} {} {long} {took} {} {} {}{lag}",
            position.halfmoves(),
            terms.minutes,
            terms.increment,
            left.white / unit,
            left.black / unit,
            position.fullmoves(),
            self.move_names().pop().unwrap_or("none".into()),
            u8::from(self.color_of(viewer) == Some(Color::Black)),
            u8::from(self.moves.len() >= 2),
        ));
        fields.join(" ")
    }

    pub fn move_list(&self, ratings: &ByColor<String>) -> String {
        let ByColor { white, black } = &self.names;
        let mut text = format!(
            "{white} ({}) vs. {black} ({}) --- Sat Dec 26, 10:12 UTC 2026\n\
             {} {} match, initial time: {} minutes, increment: {} seconds.\n\n\
             Move  {white:<18} {black}\n----  ----------------   ----------------\n",
            ratings.white,
            ratings.black,
            if self.terms.rated { "Rated" } else { "Unrated" },
            self.terms.kind(),
            self.terms.minutes,
            self.terms.increment,
        );
        for (number, pair) in (1..).zip(self.move_names().chunks(2)) {
            let pair: String = pair.iter().map(|name| format!("{name:<8}(0:01)     ")).collect();
            text += &format!("{number:>3}.  {pair}\n");
        }
        text + "      {Still in progress} *\n"
    }
}

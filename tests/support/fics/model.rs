//! The model server's commands. It has no clock and no socket.

use std::mem;

use shakmaty::{ByColor, Color, Position};

use super::{
    Dialect,
    game::{Game, Terms},
    lists::{self, PastGame, Seek, pairing, seek_row},
    terminal::Stage,
    users::{Users, is_registered, rating},
};

#[derive(Clone)]
struct Offer {
    number: usize,
    from: String,
    to: String,
    /// The command that made it, such as `match` or `takeback`.
    kind: String,
    parameters: String,
}

pub struct Model {
    pub withholds_move_lists: bool,
    /// FatICS has no `stored`.
    pub lacks_stored: bool,
    users: Users,
    seeks: Vec<Seek>,
    offers: Vec<Offer>,
    games: Vec<Game>,
    stored: Vec<Game>,
    past: Vec<PastGame>,
    last_number: usize,
    /// Each line that was typed, with the connection that it came on.
    typed: Vec<(usize, String)>,
}

impl Model {
    pub fn new(dialect: Dialect) -> Self {
        Self {
            withholds_move_lists: false,
            lacks_stored: false,
            users: Users { dialect, terminals: Vec::new() },
            seeks: Vec::new(),
            offers: Vec::new(),
            games: Vec::new(),
            stored: Vec::new(),
            past: Vec::new(),
            last_number: 0,
            typed: Vec::new(),
        }
    }

    /// Returns the connection's number.
    pub fn connect(&mut self) -> usize {
        self.users.connect()
    }

    pub fn receive(&mut self, connection: usize, bytes: &[u8]) {
        for line in self.users.terminals[connection].receive(bytes) {
            self.typed.push((connection, line.clone()));
            match self.users.terminals[connection].name().map(str::to_owned) {
                Some(name) => self.run(&name, &line),
                None => self.users.log_in(connection, &line),
            }
        }
    }

    pub fn take_output(&mut self, connection: usize) -> Vec<u8> {
        mem::take(&mut self.users.terminals[connection].output)
    }

    pub fn is_closed(&self, connection: usize) -> bool {
        self.users.terminals[connection].stage == Stage::Closed
    }

    /// A game between two accounts is adjourned. Any other is forfeited, or on Lasker aborted.
    pub fn disconnect(&mut self, connection: usize) {
        let stage = mem::replace(&mut self.users.terminals[connection].stage, Stage::Closed);
        let Stage::In(name) = stage else { return };
        self.withdraw_all(&name);
        let Some(index) = self.game_of(&name) else { return };
        let game = self.games[index].clone();
        if game.names.iter().all(|name| is_registered(name)) {
            self.stored.push(game);
            self.end(index, &format!("{name} lost connection; game adjourned"), "*");
        } else if self.users.dialect == Dialect::Lasker {
            self.end(index, "aborted", "*");
        } else {
            self.lose(&name, "forfeits by disconnection");
        }
    }

    /// Cuts this player's connection.
    pub fn cut_off(&mut self, name: &str) {
        self.disconnect(self.users.find(name).expect("the player is logged in"));
    }

    /// Logs in a player whom the test speaks for.
    pub fn arrive(&mut self, name: &str) {
        let connection = self.connect();
        let password = if is_registered(name) { super::PASSWORD } else { "" };
        self.receive(connection, format!("{name}\n{password}\nset style 12\n").as_bytes());
    }

    pub fn is_here(&self, name: &str) -> bool {
        self.users.has(name, "style")
    }

    pub fn has_timeseal(&self, name: &str) -> bool {
        self.users.find(name).is_some_and(|index| self.users.terminals[index].has_timeseal)
    }

    /// Returns all that a player whom the test speaks for has been told since the last call.
    pub fn heard_by(&mut self, name: &str) -> String {
        let output = self.take_output(self.users.find(name).expect("the player is logged in"));
        String::from_utf8_lossy(&output).into_owned()
    }

    pub fn typed_on(&self, connection: usize) -> Vec<&str> {
        let typed = self.typed.iter().filter(|(on, _)| *on == connection);
        typed.map(|(_, line)| line.as_str()).collect()
    }

    /// Sends any text as a message of the server's own.
    pub fn tell(&mut self, name: &str, text: &str) {
        self.users.tell(name, text);
    }

    /// Changes an adjourned game, as if these moves had been made before it was adjourned.
    pub fn add_stored_moves(&mut self, moves: &str) {
        let game = &mut self.stored[0];
        for word in moves.split(' ') {
            game.play(Game::read_move(word).unwrap().to_move(&game.position()).unwrap());
        }
    }

    /// Returns the moves of this player's game, or `None` if there is no game.
    pub fn moves_of(&self, name: &str) -> Option<String> {
        Some(self.games[self.game_of(name)?].move_names().join(" "))
    }

    pub fn set_clock(&mut self, name: &str, milliseconds: i64) {
        let index = self.game_of(name).expect("the player has a game");
        let color = self.games[index].color_of(name).unwrap();
        self.games[index].left[color] = milliseconds;
        self.show(index);
    }

    /// Runs a line as this player. A `;` starts a new command unless the line begins with `$`.
    pub fn run(&mut self, name: &str, line: &str) {
        match line.strip_prefix('$') {
            Some(command) if Game::read_move(command).is_some() => self.tell(name, "Illegal move."),
            Some(command) => self.command(name, command),
            None => {
                for command in line.split(';') {
                    self.command(name, command.trim());
                }
            }
        }
    }

    fn command(&mut self, name: &str, line: &str) {
        let words: Vec<&str> = line.split_whitespace().collect();
        let is_lasker = self.users.dialect == Dialect::Lasker;
        let answer = match words[..] {
            [] | ["set", "interface", ..] => Ok(String::new()),
            ["\x029"] => return,
            ["iset", variable, _]
                if is_lasker && !["ms", "startpos", "lock"].contains(&variable) =>
            {
                Err(format!("No such ivariable \"{variable}\"."))
            }
            ["set" | "iset", variable, _] => {
                let index = self.users.find(name).unwrap();
                self.users.terminals[index].settings.push(variable.to_owned());
                Ok(format!("{variable} set."))
            }
            ["date"] => Ok("Server time    - Sat Dec 26, 10:12 UTC 2026".into()),
            ["who"] => Ok(lists::who(&self.users.names(), &self.games)),
            ["games"] => Ok(lists::games(&self.games)),
            ["sought"] => Ok(self.seeks.iter().map(|seek| seek_row(seek) + "\n").collect()),
            ["stored"] if !self.lacks_stored => Ok(lists::stored(name, &self.stored)),
            ["history", whose] => Ok(lists::history(whose, &self.past)),
            ["seek", ref terms @ ..] => self.seek(name, Terms::parse(terms)),
            ["unseek"] => {
                self.unseek(name);
                Ok("Your seeks have been removed.".into())
            }
            ["play", number] => self.answer_seek(name, number),
            ["match", to, ref terms @ ..] => self.challenge(name, to, &terms.join(" ")),
            [verb @ ("accept" | "decline" | "withdraw"), ref which @ ..] => {
                self.answer(name, verb, which.first().copied())
            }
            [kind @ ("draw" | "abort" | "adjourn" | "takeback"), ref count @ ..] => {
                self.offer_in_game(name, kind, &count.join(" "))
            }
            ["resign"] => self.own_game(name).map(|_| self.lose(name, "resigns")),
            ["flag"] => self.flag(name),
            ["observe", which] => self.observe(name, which),
            ["unobserve", ..] => {
                for game in &mut self.games {
                    game.watchers.retain(|watcher| watcher != name);
                }
                Ok("Removing game from observation list.".into())
            }
            ["moves", _] if self.withholds_move_lists => Ok(String::new()),
            ["moves", which] => self.find_game(which).map(|index| {
                let game = &self.games[index];
                game.move_list(&game.names.as_ref().map(|name| rating(name)))
            }),
            ["refresh", ..] => {
                self.own_game(name).map(|index| self.games[index].style12(name, self.users.dialect))
            }
            ["tell", to, ref text @ ..] => self.talk(name, to, "tells you", text),
            ["say", ref text @ ..] => {
                self.opponent(name).and_then(|to| self.talk(name, &to, "says", text))
            }
            [word] if Game::read_move(word).is_some() => self.make_move(name, word),
            [word, ..] => Err(format!("{word}: Command not found.")),
        };
        let (Ok(text) | Err(text)) = answer;
        self.tell(name, &text);
    }

    fn seek(&mut self, name: &str, terms: Terms) -> Result<String, String> {
        if terms.rated && !is_registered(name) {
            return Err("Only registered players can play rated games.".into());
        }
        self.last_number += 1;
        let number = self.last_number;
        let info = format!(
            "<s> {number} w={name} ti=00 rt={}  t={} i={} r={} tp={} c={} rr=0-9999 a=t f=f",
            rating(name).replace("++++", "0P"),
            terms.minutes,
            terms.increment,
            &terms.rating_word()[..1],
            terms.kind(),
            terms.color.map_or("?", |color| color.fold_wb("W", "B")),
        );
        self.users.tell_all("seekinfo", &info);
        let seek = self.seeks.push_mut(Seek { number, from: name.to_owned(), terms });
        Ok(match self.users.dialect {
            Dialect::Freechess => format!("Your seek has been posted with index {number}."),
            Dialect::Lasker => seek_row(seek),
        })
    }

    fn unseek(&mut self, name: &str) {
        for seek in self.seeks.extract_if(.., |seek| seek.from == name) {
            self.users.tell_all("seekremove", &format!("<sr> {}", seek.number));
        }
    }

    fn answer_seek(&mut self, name: &str, number: &str) -> Result<String, String> {
        let seek = self.seeks.iter().find(|seek| seek.number.to_string() == number);
        let Seek { from, terms, .. } = seek.ok_or("That seek is not available.")?;
        if terms.rated && !is_registered(name) {
            return Err("Only registered players can play rated games.".into());
        }
        Ok(self.start(&from.clone(), name, terms.clone()))
    }

    fn challenge(&mut self, name: &str, to: &str, parameters: &str) -> Result<String, String> {
        let to = self.users.spelling(to).ok_or(format!("No user named \"{to}\" is logged in."))?;
        if self.game_of(&to).is_some() {
            return Err(format!("Player \"{to}\" is involved in another game."));
        }
        let stored = self.stored_game(name, &to).map(|index| self.stored[index].terms.clone());
        let note = if stored.is_some() { " (adjourned)" } else { "" };
        let terms =
            stored.unwrap_or(Terms::parse(&parameters.split_whitespace().collect::<Vec<_>>()));
        let color = terms.color.map_or(String::new(), |color| format!("[{color}] "));
        let text = format!(
            "{name} ({}) {color}{to} ({}) {}{note}",
            rating(name),
            rating(&to),
            terms.words()
        );
        self.tell(&to, &format!("Challenge: {text}."));
        self.add_offer(name, &to, "match", parameters, &text);
        Ok(format!("Issuing: {text}."))
    }

    fn add_offer(&mut self, from: &str, to: &str, kind: &str, parameters: &str, shown: &str) {
        self.last_number += 1;
        let number = self.last_number;
        for (name, tag, other) in [(to, "pf", from), (from, "pt", to)] {
            if self.users.has(name, "pendinfo") {
                self.tell(name, &format!("<{tag}> {number} w={other} t={kind} p={shown}"));
            }
        }
        let [from, to, kind, parameters] = [from, to, kind, parameters].map(str::to_owned);
        self.offers.push(Offer { number, from, to, kind, parameters });
    }

    fn remove_offers(&mut self, is_meant: impl Fn(&Offer) -> bool) {
        for offer in self.offers.extract_if(.., |offer| is_meant(offer)) {
            for name in [&offer.from, &offer.to] {
                if self.users.has(name, "pendinfo") {
                    self.users.tell(name, &format!("<pr> {}", offer.number));
                }
            }
        }
    }

    fn withdraw_all(&mut self, name: &str) {
        self.unseek(name);
        self.remove_offers(|offer| offer.from == name || offer.to == name);
    }

    fn answer(&mut self, name: &str, verb: &str, which: Option<&str>) -> Result<String, String> {
        let is_meant = |offer: &&Offer| {
            let (own, other) = if verb == "withdraw" {
                (&offer.from, &offer.to)
            } else {
                (&offer.to, &offer.from)
            };
            let names = [other.clone(), offer.kind.clone(), offer.number.to_string()];
            own == name
                && which.is_none_or(|it| names.iter().any(|name| name.eq_ignore_ascii_case(it)))
        };
        let offer = match self.offers.iter().filter(is_meant).collect::<Vec<_>>()[..] {
            [offer] => offer.clone(),
            [] => return Err(format!("You have no offers to {verb}.")),
            _ => return Err(format!("You have more than one offer to {verb}.")),
        };
        let Offer { from, to, kind, parameters, .. } = &offer;
        if verb == "accept" && kind != "match" {
            return self.offer_in_game(name, kind, parameters);
        }
        self.remove_offers(|other| other.number == offer.number);
        let noun = if kind == "match" { "offer" } else { "request" };
        match verb {
            "accept" => {
                let terms = Terms::parse(&parameters.split_whitespace().collect::<Vec<_>>());
                return Ok(self.start(from, name, terms));
            }
            "decline" => self.tell(from, &format!("{name} declines the {kind} {noun}.")),
            _ => self.tell(to, &format!("{name} withdraws the {kind} {noun}.")),
        }
        let other = if verb == "decline" { format!("from {from}") } else { format!("to {to}") };
        Ok(format!("You {verb} the {kind} {noun} {other}."))
    }

    fn offer_in_game(&mut self, name: &str, kind: &str, count: &str) -> Result<String, String> {
        let (index, to) = (self.own_game(name)?, self.opponent(name)?);
        let is_returned = |offer: &Offer| offer.to == name && offer.kind == kind;
        if !self.offers.iter().any(is_returned) {
            let text = match kind {
                "draw" => "offers you a draw.".to_owned(),
                "takeback" => format!("would like to take back {count} half move(s)."),
                _ => format!("would like to {kind} the game; type \"{kind}\" to accept."),
            };
            self.tell(&to, &format!("{name} {text}"));
            self.add_offer(name, &to, kind, count, if count.is_empty() { "#" } else { count });
            return Ok(format!("{}{} request sent.", kind[..1].to_uppercase(), &kind[1..]));
        }
        self.remove_offers(is_returned);
        match kind {
            "draw" => self.end(index, "Game drawn by mutual agreement", "1/2-1/2"),
            "abort" => self.end(index, "Game aborted by mutual agreement", "*"),
            "adjourn" => {
                self.stored.push(self.games[index].clone());
                self.end(index, "Game adjourned by mutual agreement", "*");
            }
            _ => {
                let moves = &mut self.games[index].moves;
                moves.truncate(moves.len().saturating_sub(count.parse().unwrap_or(1)));
                self.show(index);
            }
        }
        Ok(String::new())
    }

    fn start(&mut self, from: &str, to: &str, terms: Terms) -> String {
        self.withdraw_all(from);
        self.withdraw_all(to);
        let color = terms.color.unwrap_or(Color::White);
        let names = ByColor::new_with(|side| if side == color { from } else { to }.to_owned());
        let (mut game, verb) = match self.stored_game(from, to) {
            Some(index) => (self.stored.remove(index), "Continuing"),
            None => (Game::new(names, terms), "Creating"),
        };
        // The real servers too give a new game the number of an old one.
        game.number = (1..).find(|free| self.games.iter().all(|it| it.number != *free)).unwrap();
        let (ByColor { white, black }, terms) = (&game.names, &game.terms);
        let text = format!(
            "Creating: {}\n{} {verb} {} {} match.}}",
            pairing(&game),
            game.title(),
            terms.rating_word(),
            terms.kind()
        );
        self.tell(white, &text);
        self.tell(black, &text);
        self.games.push(game);
        self.show(self.games.len() - 1);
        String::new()
    }

    fn make_move(&mut self, name: &str, word: &str) -> Result<String, String> {
        let index = self.own_game(name)?;
        let game = &mut self.games[index];
        if game.color_of(name) != Some(game.position().turn()) {
            return Err("It is not your move.".into());
        }
        let mv = Game::read_move(word).unwrap().to_move(&game.position());
        game.play(mv.map_err(|_| format!("Illegal move ({word})."))?);
        self.remove_offers(|offer| offer.to == name && offer.kind != "match");
        self.show(index);
        if self.games[index].position().is_checkmate() {
            self.lose(&self.opponent(name)?, "checkmated");
        }
        Ok(String::new())
    }

    fn flag(&mut self, name: &str) -> Result<String, String> {
        let (game, opponent) = (&self.games[self.own_game(name)?], self.opponent(name)?);
        if game.left[game.color_of(&opponent).unwrap()] > 0 {
            return Err("Your opponent is not out of time!".into());
        }
        Ok(self.lose(&opponent, "forfeits on time"))
    }

    fn observe(&mut self, name: &str, which: &str) -> Result<String, String> {
        let index = self.find_game(which)?;
        let game = &mut self.games[index];
        game.watchers.push(name.to_owned());
        let (number, board) = (game.number, game.style12(name, self.users.dialect));
        Ok(format!(
            "You are now observing game {number}.\nGame {number}: {}\n\n{board}",
            pairing(game)
        ))
    }

    fn talk(&mut self, name: &str, to: &str, verb: &str, text: &[&str]) -> Result<String, String> {
        let to = self.users.spelling(to).ok_or(format!("No user named \"{to}\" is logged in."))?;
        let tag = if is_registered(name) { "" } else { "(U)" };
        self.tell(&to, &format!("{name}{tag} {verb}: {}", text.join(" ")));
        Ok(format!("(told {to})"))
    }

    fn show(&mut self, index: usize) {
        for name in self.games[index].audience() {
            self.tell(&name, &self.games[index].style12(&name, self.users.dialect));
        }
    }

    fn lose(&mut self, name: &str, how: &str) -> String {
        let index = self.game_of(name).unwrap();
        let loser = self.games[index].color_of(name).unwrap();
        let result = loser.fold_wb("0-1", "1-0");
        self.past.push(PastGame { game: self.games[index].clone(), loser, how: how.to_owned() });
        self.end(index, &format!("{name} {how}"), result);
        String::new()
    }

    fn end(&mut self, index: usize, reason: &str, result: &str) {
        let game = self.games.remove(index);
        self.remove_offers(|offer| game.color_of(&offer.from).is_some());
        for name in game.audience() {
            self.tell(&name, &format!("{} {reason}}} {result}", game.title()));
        }
    }

    fn game_of(&self, name: &str) -> Option<usize> {
        self.games.iter().position(|game| game.color_of(name).is_some())
    }

    fn own_game(&self, name: &str) -> Result<usize, String> {
        self.game_of(name).ok_or("You are not playing a game.".into())
    }

    fn find_game(&self, which: &str) -> Result<usize, String> {
        let by_number = self.games.iter().position(|game| game.number.to_string() == which);
        by_number.or(self.game_of(which)).ok_or(format!("{which} is not playing a game."))
    }

    fn stored_game(&self, one: &str, other: &str) -> Option<usize> {
        self.stored.iter().position(|game| game.color_of(one).and(game.color_of(other)).is_some())
    }

    fn opponent(&self, name: &str) -> Result<String, String> {
        let game = &self.games[self.own_game(name)?];
        Ok(game.names[!game.color_of(name).unwrap()].clone())
    }
}

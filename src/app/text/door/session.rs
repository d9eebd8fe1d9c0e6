//! A session knows what one member's lines do in the door, and what they are told.

use std::{mem, time::Duration};

use super::{
    lists,
    open_game::DoorGame,
    store::{GameName, Member, Store},
};
use crate::{
    app::{
        core::{
            computer::{ComputerConfig, ComputerEvent, ComputerSeat},
            home::FileError,
            words::Word,
        },
        text::{
            reply::Reply,
            terminal,
            view::GameView,
            visitor::{self, Visitor, Wish},
            vocabulary::{self, TextCommand},
        },
    },
    chess::{ByColor, Color},
    engine::{Level, SharedEngine},
    pc::job::Job,
    play::{Action, Offer, Seat},
};

/// Each line fits 40 columns.
const HELP: &str = "\
play computer, play computer 5 black
play NAME, rematch   play a member
games, members, results   the lists";

/// Full strength wants a table that is larger than all the rest of the door.
pub const STRONGEST_LEVEL: u8 = 7;
const MAX_GAMES: usize = 20;

/// This says whether the caller stays after a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    Stay,
    Leave,
}

pub struct DoorSession {
    member: Member,
    store: Store,
    game: Option<DoorGame>,
    /// The caller has been told of these games in progress, or has begun them.
    known: Vec<GameName>,
    visitor: Visitor,
    /// This is the opponent's latest talk that the caller has been shown.
    heard: String,
    computer: ComputerSeat,
    usual_level: Level,
    random: fastrand::Rng,
    replies: Vec<Reply>,
    jobs: Vec<Job>,
}

impl DoorSession {
    pub fn new(
        member: Member,
        store: Store,
        engine: SharedEngine,
        level: Level,
        seed: u64,
    ) -> Self {
        let config = ComputerConfig { engine, level, takes_its_time: false, awaits: None, seed };
        let known = store.playing(&member).collect();
        Self {
            member,
            store,
            game: None,
            known,
            visitor: Visitor::new(),
            heard: String::new(),
            computer: ComputerSeat::new(config),
            usual_level: level,
            random: fastrand::Rng::with_seed(seed),
            replies: Vec::new(),
            jobs: Vec::new(),
        }
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn view(&self, now: Duration) -> Option<GameView<'_>> {
        Some(self.visitor.view(self.game.as_ref()?.state()?, now))
    }

    pub fn is_computer_thinking(&self) -> bool {
        self.computer.activity().is_some()
    }

    /// Says whether the open game can change on another node.
    fn has_far_opponent(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.name().level().is_none())
    }

    pub fn take_replies(&mut self) -> Vec<Reply> {
        mem::take(&mut self.replies)
    }

    pub fn poll_job(&mut self) -> Option<Job> {
        self.jobs.pop()
    }

    /// Lists the caller's games, and goes on with the one that waits for them. Hold the lock.
    pub fn welcome(&mut self, now: Duration) -> Result<(), FileError> {
        self.tell(format!("Welcome to CCHESS, {}. HELP lists the words.", self.member.alias));
        let listed = lists::games_of(&self.member, &self.store)?;
        self.replies.extend(lists::games(&listed));
        match listed.into_iter().find(|game| game.is_members_move || game.name.level().is_some()) {
            Some(game) => self.open(now, game.name),
            None => Ok(()),
        }
    }

    /// Takes a line from the caller. Hold the lock.
    pub fn hear(&mut self, now: Duration, line: &str) -> Result<Next, FileError> {
        self.look_for_news(now)?;
        let (word, rest) = vocabulary::split(line);
        match (word.as_str(), rest) {
            ("games", "") => {
                self.replies.extend(lists::games(&lists::games_of(&self.member, &self.store)?));
            }
            ("members" | "who", "") => self.replies.extend(lists::members(&self.store)),
            ("results", "") => self.replies.extend(lists::results(&self.member, &self.store)),
            (number, "") | ("resume", number) if let Ok(number) = number.parse() => {
                self.open_numbered(now, number)?;
            }
            _ => return self.obey(now, vocabulary::read(line)),
        }
        Ok(Next::Stay)
    }

    /// Tells the caller what other members have done on other nodes.
    pub fn look_for_news(&mut self, now: Duration) -> Result<(), FileError> {
        let new: Vec<_> =
            self.store.playing(&self.member).filter(|name| !self.known.contains(name)).collect();
        for name in new {
            let other = name.players.iter().find(|key| **key != self.member.key);
            if let Some(other) = other.and_then(|key| self.store.member(key)) {
                self.tell(format!("{} has begun a game with you. GAMES lists it.", other.alias));
            }
            self.known.push(name);
        }
        if self.has_far_opponent()
            && let Some(game) = &mut self.game
        {
            game.reload(now, &self.store)?;
            self.announce(now);
        }
        Ok(())
    }

    /// Lets the computer do what is due. Only this node can have its game open, so it needs no lock.
    pub fn advance(&mut self, now: Duration) -> Result<(), FileError> {
        while let Some(game) = &mut self.game
            && game.name().level().is_some()
            && let Some(event) = self.computer.advance(game.games_mut(), now)
        {
            match event {
                ComputerEvent::Acted => {}
                ComputerEvent::Answer(yes) => game.games_mut().answer(now, yes),
                ComputerEvent::Job(job) => self.jobs.push(job),
                ComputerEvent::Notice(notice) => self.replies.push(Reply::line(notice)),
            }
            game.save(now, &self.store)?;
            self.announce(now);
        }
        Ok(())
    }

    fn obey(&mut self, now: Duration, input: TextCommand) -> Result<Next, FileError> {
        let state = self.game.as_ref().and_then(DoorGame::state);
        match (input, state) {
            (TextCommand::Quit, _) => return Ok(Next::Leave),
            (TextCommand::Prompt(line), _)
                if matches!(Word::read(&line), Some(Word::Exit | Word::Adjourn)) =>
            {
                return Ok(Next::Leave);
            }
            (TextCommand::Help, _) => {
                let all = [vocabulary::HELP, HELP, terminal::HELP];
                self.replies.extend(all.into_iter().flat_map(Reply::lines));
            }
            (TextCommand::Query(query), _) => {
                self.replies.extend(self.visitor.answer(query, state, now))
            }
            (TextCommand::Play(whom), _) => self.play(now, &whom)?,
            (TextCommand::Rematch, Some(_)) => self.rematch(now)?,
            (TextCommand::Say(text), Some(_)) => self.say(&text)?,
            (TextCommand::Abort, Some(_)) => self.act(now, Action::Abort)?,
            (TextCommand::Prompt(line), Some(state)) => match self.visitor.wish(&line, state) {
                Wish::Act(action) => self.act(now, action)?,
                Wish::Wrong(reason) => self.tell(reason),
                Wish::Leave => return Ok(Next::Leave),
                Wish::Talk | Wish::Unclear => self.replies.push(visitor::not_understood(&line)),
            },
            (TextCommand::Empty, Some(_)) => {
                self.replies.extend(self.view(now).map(|view| Reply::Caption(view.status())));
            }
            (_, None) => self.tell("No game is open. Type PLAY COMPUTER, GAMES, HELP or QUIT."),
        }
        Ok(Next::Stay)
    }

    fn act(&mut self, now: Duration, action: Action) -> Result<(), FileError> {
        let has_far_opponent = self.has_far_opponent();
        let Some(game) = &mut self.game else { return Ok(()) };
        let is_over = game.state().is_some_and(|state| state.is_over());
        // On one machine a takeback needs no consent, and may even undo a mate.
        if matches!(action, Action::Takeback(_) | Action::Reject | Action::Accept(Offer::Takeback))
            && (has_far_opponent || is_over)
        {
            self.tell("Moves are taken back only against the computer, before the end.");
            return Ok(());
        }
        match game.games_mut().act(now, self.visitor.side(), action) {
            Ok(()) => game.save(now, &self.store)?,
            Err(refusal) => self.tell(format!("{refusal}.")),
        }
        self.announce(now);
        Ok(())
    }

    fn say(&mut self, text: &str) -> Result<(), FileError> {
        match &mut self.game {
            Some(game) if game.name().level().is_none() => {
                game.say(self.visitor.side(), text, &self.store)?;
                self.tell("Your opponent will read it with the game.");
            }
            _ => self.tell("The computer does not talk."),
        }
        Ok(())
    }

    fn play(&mut self, now: Duration, whom: &str) -> Result<(), FileError> {
        let (word, terms) = vocabulary::split(whom);
        if word == "computer"
            && let Some((level, side)) = self.read_terms(terms)
            && level.number() <= STRONGEST_LEVEL
        {
            return self.begin(now, (Member::computer(level), Seat::Engine), side);
        }
        match self.store.member(&Member::named(whom).key) {
            Some(other) if other == self.member => self.tell("You cannot play yourself."),
            Some(other) => self.begin(now, (other, Seat::Person), Color::White)?,
            None if word == "computer" => {
                self.tell(format!("In the door, the levels are 1 to {STRONGEST_LEVEL}."));
            }
            None => self.tell("Type PLAY COMPUTER, or PLAY and a name that MEMBERS lists."),
        }
        Ok(())
    }

    fn read_terms(&self, terms: &str) -> Option<(Level, Color)> {
        let (mut level, mut side) = (self.usual_level, Color::White);
        for word in terms.split_whitespace() {
            match vocabulary::read_color(word) {
                Some(color) => side = color,
                None => level = word.parse().ok()?,
            }
        }
        Some((level, side))
    }

    fn rematch(&mut self, now: Duration) -> Result<(), FileError> {
        let Some(game) = &self.game else { return Ok(()) };
        let side = self.visitor.side();
        let opponent = match game.name().level() {
            Some(level) => Some((Member::computer(level), Seat::Engine)),
            None => self.store.member(&game.name().players[!side]).map(|it| (it, Seat::Person)),
        };
        match opponent {
            Some(opponent) => self.begin(now, opponent, !side)?,
            None => self.tell("That member has gone."),
        }
        Ok(())
    }

    /// Two players have one game at a time, so an unfinished one goes on instead.
    fn begin(
        &mut self,
        now: Duration,
        other: (Member, Seat),
        side: Color,
    ) -> Result<(), FileError> {
        let ours = lists::games_of(&self.member, &self.store)?;
        let is_computer = other.1 == Seat::Engine;
        let is_against = |name: &GameName| {
            name.side_of(&other.0).is_some() || (is_computer && name.level().is_some())
        };
        if let Some(game) = ours.iter().find(|game| is_against(&game.name)) {
            return self.open(now, game.name.clone());
        }
        if !is_computer
            && ours.len().max(lists::games_of(&other.0, &self.store)?.len()) >= MAX_GAMES
        {
            self.tell(format!("One of you has {MAX_GAMES} games already, which is the limit."));
            return Ok(());
        }
        let us = (self.member.clone(), Seat::Person);
        let players =
            ByColor::new_with(|color| if color == side { us.clone() } else { other.clone() });
        let game = DoorGame::create(now, players, self.random.u64(..), &self.store)?;
        self.known.push(game.name().clone());
        self.sit_down(now, game);
        Ok(())
    }

    fn open_numbered(&mut self, now: Duration, number: usize) -> Result<(), FileError> {
        let listed = lists::games_of(&self.member, &self.store)?;
        match number.checked_sub(1).and_then(|index| listed.get(index)) {
            Some(game) => self.open(now, game.name.clone())?,
            None => self.tell("You have no such game. GAMES lists yours."),
        }
        Ok(())
    }

    fn open(&mut self, now: Duration, name: GameName) -> Result<(), FileError> {
        let game = DoorGame::open(now, name, &self.store)?;
        self.sit_down(now, game);
        Ok(())
    }

    fn sit_down(&mut self, now: Duration, game: DoorGame) {
        log::debug!("door: {} is open", game.name().id);
        self.computer.set_level(game.name().level().unwrap_or(self.usual_level));
        self.computer.begin_game();
        if let (Some(state), Some(side)) = (game.state(), game.name().side_of(&self.member)) {
            self.replies.extend(self.visitor.sit_down(state, side, now));
        }
        self.heard.clear();
        self.game = Some(game);
        self.announce(now);
    }

    fn announce(&mut self, now: Duration) {
        let Some(game) = &self.game else { return };
        let Some(state) = game.games().shown() else { return };
        self.replies.extend(self.visitor.follow(state, now));
        let other = !self.visitor.side();
        if game.talk_of(other) != self.heard {
            game.talk_of(other).clone_into(&mut self.heard);
            self.replies.push(Reply::Line(format!("({}) {}", state.names()[other], self.heard)));
        }
    }

    fn tell(&mut self, text: impl ToString) {
        self.replies.push(Reply::line(text));
    }
}

//! `--text` is a front end on the core that reads lines and writes lines, and never redraws.

mod calls;
mod games;
mod lobby;
mod news;
mod replay;
mod study;

use std::{mem, path::Path, time::Duration};

use self::{calls::PromptWatch, lobby::LobbyList, replay::Replay, study::TextStudy};
use super::{
    error::TextError,
    narrator::Narrator,
    plain_board,
    reply::Reply,
    view::{GameView, Standing},
    visitor,
    vocabulary::{self, TextCommand},
};
use crate::{
    app::core::{Command, Core, Event, GameCommand, Opening, View, connection::CallEvent},
    conference::Charset,
    pc::job::Job,
    play::{Action, GameKey, Question, Request, Seat},
};

const HELP: &str = "\
play computer, play computer 5, play friend, play NAME   begin a game
color black, clock 5+3, clock off, level 5               the terms of the next game
hint, now, rematch, adjourn, save FILE                   now makes the computer move
games, resume, resume 2                                  unfinished games
lobby, pick 3, decline 3, seek, seek rated, watch NAME   on a server or in a room
await, cancel, bot 4, login, logout                      bot is a server's computer
dial NUMBER, redial, answer, hangup, send TEXT, screen   the line itself
open FILE, game 2, next, back, goto 12, close            replay
analyse, review                                          the engine's opinion";

/// An outcome has the replies to a line, or why it did nothing.
type Outcome = Result<Vec<Reply>, TextError>;

pub struct TextFrontEnd {
    narrator: Narrator,
    /// The user was last told of this game.
    followed: Option<GameKey>,
    asked: Option<Question>,
    /// While a file is open, the board and the questions about it are the file's.
    replay: Option<Replay>,
    lobby: LobbyList,
    prompt: PromptWatch,
    study: TextStudy,
    lines: Vec<String>,
    /// The run ends for this reason.
    failure: Option<TextError>,
}

impl TextFrontEnd {
    pub fn new() -> Self {
        Self {
            narrator: Narrator::default(),
            followed: None,
            asked: None,
            replay: None,
            lobby: LobbyList::default(),
            prompt: PromptWatch::default(),
            study: TextStudy::default(),
            lines: vec!["This is CCHESS. HELP lists the words.".to_owned()],
            failure: None,
        }
    }

    /// Takes a line that the user has typed.
    pub fn hear(&mut self, line: &str, core: &mut Core) {
        let replies = match self.obey(&Charset::Utf8.fit(line), core) {
            Ok(replies) => replies,
            Err(reason) => vec![Reply::line(reason)],
        };
        self.write(replies, &core.view());
    }

    pub fn report(&mut self, text: &str) {
        self.lines.push(Charset::Utf8.fit(text));
    }

    /// Writes all that has happened.
    pub fn settle(&mut self, core: &mut Core) {
        let is_same_game = core.view().games.shown().map(|it| it.key()) == self.followed.as_ref();
        // A move is announced before the end that it brings, and a new game after its notice.
        let has_moved = is_same_game && self.announce_moves(&core.view());
        while let Some(event) = core.poll_event() {
            let replies = self.take_event(event, core);
            self.write(replies, &core.view());
        }
        let view = core.view();
        if !is_same_game {
            self.announce_game(&view);
        } else if has_moved && self.replay.is_none() && !self.narrator.speaks_in_words() {
            self.write(vec![Reply::Board], &view);
        }
        let mut replies = self.study.poll(&view);
        replies.extend(self.lobby.poll(&view));
        replies.extend(self.prompt.poll(&view));
        let question = view.question();
        if question != self.asked {
            self.asked.clone_from(&question);
            replies.extend(question.map(visitor::ask));
        }
        self.write(replies, &view);
    }

    pub fn take_lines(&mut self) -> Vec<String> {
        mem::take(&mut self.lines)
    }

    /// Returns why it has told the core to quit, unless the user asked for that.
    pub fn failure(&self) -> Option<&TextError> {
        self.failure.as_ref()
    }

    pub fn poll_job(&mut self) -> Option<Job> {
        self.study.poll_job()
    }

    pub fn deadline(&self) -> Option<Duration> {
        let all = [self.lobby.deadline(), self.prompt.deadline(), self.study.deadline()];
        all.into_iter().flatten().min()
    }

    /// Says whether an answer is on its way, for which lines from a pipe should wait.
    pub fn is_busy(&self, core: &View) -> bool {
        let is_thinking = core.gameplay.computer().activity().is_some();
        is_thinking || self.study.is_busy() || self.lobby.deadline().is_some()
    }

    fn obey(&mut self, line: &str, core: &mut Core) -> Outcome {
        let (word, rest) = vocabulary::split(line);
        if let Some(outcome) = self.obey_own_word(&word, rest, core) {
            return outcome;
        }
        match vocabulary::read(line) {
            TextCommand::Empty if let Some(replay) = &mut self.replay => {
                replay.next(&mut self.narrator)
            }
            TextCommand::Empty => Ok(vec![self.reminder(&core.view())]),
            TextCommand::Query(query) => {
                let view = core.view();
                let board = board_view(self.replay.as_ref(), &view);
                Ok(self.narrator.answer(query, Some(&board)))
            }
            TextCommand::Say(text) => command(Command::Say(text), core),
            TextCommand::Play(whom) => games::play(&whom, core),
            TextCommand::Rematch => command(Action::Rematch, core),
            TextCommand::Abort => command(Action::Abort, core),
            TextCommand::Help => {
                Ok(Reply::lines(vocabulary::HELP).chain(Reply::lines(HELP)).collect())
            }
            TextCommand::Quit => command(Command::Quit, core),
            TextCommand::Prompt(_) if self.replay.is_some() && self.asked.is_none() => {
                Err(TextError::FileIsOpen)
            }
            TextCommand::Prompt(line) => games::enter(line, core),
        }
    }

    /// Carries out a word that only this front end has. Any other line gives `None`.
    fn obey_own_word(&mut self, word: &str, rest: &str, core: &mut Core) -> Option<Outcome> {
        let view = core.view();
        match (word, rest, &mut self.replay) {
            ("open", name, _) if !name.is_empty() => {
                let path = view.home().typed_path(name);
                let path = if view.home().has(&path) { path } else { view.home().resolve(name) };
                Some(self.open(&path, &view))
            }
            ("close", "", Some(_)) => {
                self.replay = None;
                self.announce_game(&view);
                Some(Ok(vec![Reply::line("The file is closed.")]))
            }
            ("analyse" | "analyze", "", replay) => {
                Some(self.study.analyse(board_view(replay.as_ref(), &view).game, &view))
            }
            ("review", "", Some(replay)) => Some(self.study.review(replay.whole_game(), &view)),
            ("review", "", None) => Some(self.study.review(view.game(), &view)),
            ("next" | "back" | "goto" | "game", _, Some(replay)) => {
                replay.obey(word, rest, &mut self.narrator)
            }
            _ => games::obey(word, rest, core)
                .or_else(|| self.lobby.obey(word, rest, core))
                .or_else(|| calls::obey(word, rest, core)),
        }
    }

    fn open(&mut self, path: &Path, core: &View) -> Outcome {
        let (replay, replies) = Replay::open(path, core.home(), &mut self.narrator)?;
        self.replay = Some(replay);
        Ok(replies)
    }

    fn take_event(&mut self, event: Event, core: &mut Core) -> Vec<Reply> {
        let view = core.view();
        match (event, &view.config.opening) {
            (Event::Ready, Opening::File(path)) => match self.open(path, &view) {
                Ok(replies) => replies,
                Err(error) => self.quit_with(error, core),
            },
            (Event::Ready, _) if view.config.line.is_none() => games::welcome(core),
            (Event::Call(CallEvent::OpenFailed(reason)), _)
                if view.config.line.is_some() && !view.in_game() =>
            {
                self.quit_with(TextError::OpenFailed(reason), core)
            }
            (event, _) => news::of_event(event, &view).map(Reply::Line).into_iter().collect(),
        }
    }

    /// The host prints the reason as the program ends.
    fn quit_with(&mut self, failure: TextError, core: &mut Core) -> Vec<Reply> {
        self.failure = Some(failure);
        command(Command::Quit, core).unwrap_or_else(|error| vec![Reply::line(error)])
    }

    /// Says whether the board has come to a player here, or to one who watches.
    fn announce_moves(&mut self, core: &View) -> bool {
        if self.followed.is_none() {
            return false;
        }
        let game = board_view(None, core);
        let replies = match self.replay {
            Some(_) => return false,
            None => self.narrator.follow(&game),
        };
        let awaits_opponent = core.in_game() && !core.is_users_turn();
        let shows_board = !replies.is_empty() && !awaits_opponent;
        self.write(replies, core);
        shows_board
    }

    fn announce_game(&mut self, core: &View) {
        self.followed = core.games.shown().map(|game| game.key().clone());
        if self.followed.is_none() {
            return;
        }
        self.replay = None;
        let game = board_view(None, core);
        let mut replies = Vec::new();
        if core.is_local() {
            replies
                .push(Reply::Line(format!("{} against {}.", game.names.white, game.names.black)));
        }
        if !self.narrator.speaks_in_words() {
            replies.push(Reply::Board);
        }
        replies.extend(self.narrator.begin(&game));
        self.write(replies, core);
    }

    fn reminder(&self, core: &View) -> Reply {
        match (core.question(), &self.followed) {
            (Some(question), _) => visitor::ask(question),
            (None, Some(_)) => Reply::Line(board_view(None, core).status()),
            (None, None) => Reply::line("No game is on. PLAY COMPUTER begins one."),
        }
    }

    /// Whatever a file or the line has put into a reply, it cannot drive the user's terminal.
    fn write(&mut self, replies: Vec<Reply>, core: &View) {
        for reply in replies {
            match reply {
                Reply::Line(text) | Reply::Caption(text) => self.report(&text),
                Reply::Board => {
                    let view = self.narrator.oriented(board_view(self.replay.as_ref(), core));
                    self.lines.extend(plain_board::lines(&view));
                }
            }
        }
    }
}

impl Default for TextFrontEnd {
    fn default() -> Self {
        Self::new()
    }
}

fn board_view<'a>(replay: Option<&'a Replay>, core: &View<'a>) -> GameView<'a> {
    match (replay, core.games.offered(), core.games.shown()) {
        (Some(replay), ..) => replay.view(),
        (None, None, Some(game)) => {
            let is_ours = !core.is_hotseat() && game.seats()[game.color()] == Seat::Person;
            GameView::of(game, if is_ours { Some(game.color()) } else { None }, core.now)
        }
        (None, Some((game, bottom)), _) => {
            GameView { bottom, standing: Standing::OthersMove, ..GameView::of_moves(game) }
        }
        (None, None, None) => GameView::of_moves(core.game()),
    }
}

fn command(command: impl Into<Command>, core: &mut Core) -> Outcome {
    core.handle(command)?;
    Ok(Vec::new())
}

fn request(request: Request, core: &mut Core) -> Outcome {
    command(GameCommand::Request(request), core)
}

//! `--text` is a front end on the core that reads lines and writes lines, and never redraws.

mod calls;
mod games;
mod kriegspiel;
mod lobby;
mod news;
mod replay;
mod study;
mod terms;

use std::{mem, path::Path, time::Duration};

use self::{
    calls::{CallWatch, PromptWatch},
    kriegspiel::TextKriegspiel,
    lobby::LobbyList,
    replay::Replay,
    study::TextStudy,
};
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
    app::core::{
        Command, Core, Event, GameCommand, Opening, View,
        connection::CallEvent,
        entry::EntryError,
        kriegspiel::{KriegspielCommand, Scene, is_game},
        wording,
        words::{self, Word},
    },
    conference::Charset,
    pc::job::Job,
    play::{Action, GameKey, GameState, Question, Request, Seat},
};

const HELP: &str = "\
play computer, play friend, play NAME     begin a game; terms may follow:
play computer 5 black, play bob 5+3       a level, a colour, a clock, rated
color black, clock 5+3, level 5           the terms of later games
hint, now, rematch, adjourn, save FILE    now makes the computer move
games, resume, resume 2                   unfinished games
lobby, pick 3, decline 3, watch NAME      in a lobby; close stops watching
seek, seek 15+10 rated, await, cancel     look for a game, or stop
bot 4, login, logout                      bot is a server's computer
dial, dial NUMBER, redial, answer         calls; dial lists the directory
hangup, speed 2400 8N1, send TEXT, screen the line itself
replay, open FILE, game 2                 replay this game, or a file's
next, back, goto 12, close                step through it
analyse, review                           the engine's opinion
kriegspiel                                chess with hidden pieces";

/// An outcome has the replies to a line, or why it did nothing.
type Outcome = Result<Vec<Reply>, TextError>;

pub struct TextFrontEnd {
    narrator: Narrator,
    /// The user was last told of this game.
    followed: Option<GameKey>,
    asked: Option<Question>,
    /// The last line was `exit`, and the next says whether the game is really to end.
    is_confirming_exit: bool,
    /// The game on the board had this many plies when it was last looked at.
    plies: usize,
    /// During a replay, the board and the questions about it are the replay's.
    replay: Option<Replay>,
    lobby: LobbyList,
    prompt: PromptWatch,
    call: CallWatch,
    study: TextStudy,
    kriegspiel: TextKriegspiel,
    lines: Vec<String>,
    /// The last line was a QUIT that would have left a game on a server.
    has_warned_of_quit: bool,
    /// The run ends for this reason.
    failure: Option<TextError>,
}

impl TextFrontEnd {
    pub fn new() -> Self {
        Self {
            narrator: Narrator::default(),
            followed: None,
            asked: None,
            is_confirming_exit: false,
            plies: 0,
            replay: None,
            lobby: LobbyList::default(),
            prompt: PromptWatch::default(),
            call: CallWatch::default(),
            study: TextStudy::default(),
            kriegspiel: TextKriegspiel::default(),
            lines: vec!["This is CCHESS. HELP lists the words.".to_owned()],
            has_warned_of_quit: false,
            failure: None,
        }
    }

    /// Takes a line that the user has typed.
    pub fn hear(&mut self, line: &str, core: &mut Core) {
        let line = Charset::Utf8.fit(line);
        let is_kriegspiel = core.view().kriegspiel().is_open();
        let outcome = if is_kriegspiel {
            self.obey_in_kriegspiel(&line, core)
        } else {
            self.obey(&line, core)
        };
        let replies = match outcome {
            Ok(replies) => replies,
            Err(error) => vec![Reply::Line(news::without_keys(error.to_string()))],
        };
        self.write(replies, &core.view());
    }

    pub fn report(&mut self, text: &str) {
        self.lines.push(Charset::Utf8.fit(text));
    }

    /// Writes all that has happened.
    pub fn settle(&mut self, core: &mut Core) {
        let has_changed = self.plies != core.view().games.game().plies().len();
        self.plies = core.view().games.game().plies().len();
        // A clock may be running, so a move ends a replay and brings the game back.
        let is_interrupted = has_changed && self.replay.is_some();
        let is_same_game = core.view().games.shown().map(|it| it.key()) == self.followed.as_ref()
            && !is_interrupted;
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
        replies.extend(self.kriegspiel.poll(&view, &self.narrator));
        replies.extend(self.lobby.poll(&view));
        replies.extend(self.prompt.poll(&view));
        replies.extend(self.call.poll(&view));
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
        kriegspiel::is_busy(core)
            || is_thinking
            || self.study.is_busy()
            || self.lobby.deadline().is_some()
    }

    /// Says whether the next line is a password, which a terminal must not show.
    pub fn wants_password(core: &View) -> bool {
        kriegspiel::wants_password(core)
    }

    fn obey_in_kriegspiel(&mut self, line: &str, core: &mut Core) -> Outcome {
        if line.trim().eq_ignore_ascii_case("replay")
            && let Scene::Over(over) = core.view().kriegspiel().scene()
            && let Some(game) = over.game.finished_game()
        {
            let view = kriegspiel::game_view(&over.table, game);
            let (replay, replies) = Replay::of_game(&view, &mut self.narrator)?;
            self.replay = Some(replay);
            command(KriegspielCommand::Leave, core)?;
            return Ok(replies);
        }
        self.kriegspiel.hear(line, core, &mut self.narrator)
    }

    fn obey(&mut self, line: &str, core: &mut Core) -> Outcome {
        if mem::take(&mut self.is_confirming_exit) {
            match words::yes_or_no(line) {
                Some(true) => return command(Action::Exit, core),
                Some(false) => return Ok(vec![self.reminder(&core.view())]),
                None => {}
            }
        }
        let follows_quit = mem::take(&mut self.has_warned_of_quit);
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
            TextCommand::Quit if !follows_quit && let Some(stake) = core.view().stake() => {
                self.has_warned_of_quit = true;
                Ok(vec![Reply::Line(format!("{stake} Type QUIT again to leave."))])
            }
            TextCommand::Quit => command(Command::Quit, core),
            TextCommand::Prompt(line) if Word::read(&line) == Some(Word::Exit) => self.exit(core),
            TextCommand::Prompt(_) if self.replay.is_some() && self.asked.is_none() => {
                Err(TextError::IsReplaying)
            }
            TextCommand::Prompt(line) => match games::enter(line, core) {
                Err(TextError::Entry(error @ EntryError::NoGame(_))) => {
                    Ok(vec![Reply::line(error), self.reminder(&core.view())])
                }
                outcome => outcome,
            },
        }
    }

    /// Carries out a word that only this front end has. Any other line gives `None`.
    fn obey_own_word(&mut self, word: &str, rest: &str, core: &mut Core) -> Option<Outcome> {
        let view = core.view();
        match (word, rest, &mut self.replay) {
            ("open", name, _) if !name.is_empty() => {
                let path = replay::find_file(name, view.home());
                Some(if is_game(&path) {
                    kriegspiel::open(&path, core)
                } else {
                    self.open(&path, &view)
                })
            }
            ("kriegspiel", ..) => Some(kriegspiel::obey_word(rest, core)),
            ("close", "", Some(_)) => {
                self.replay = None;
                self.report("The replay is closed.");
                self.announce_game(&view);
                Some(Ok(Vec::new()))
            }
            ("open", "", _) => Some(Err(TextError::Usage("open games.pgn"))),
            ("replay", "", None) => Some(self.replay_game(&view)),
            ("analyse" | "analyze", "", replay) => {
                Some(self.study.analyse(board_view(replay.as_ref(), &view).game, &view))
            }
            ("review", "", Some(replay)) => Some(self.study.review(replay.whole_game(), &view)),
            ("review", "", None) => Some(self.study.review(view.game(), &view)),
            ("next" | "back" | "goto" | "game", _, Some(replay)) => {
                Some(replay.obey(word, rest, &mut self.narrator))
            }
            ("close" | "exit", "", None)
                if view.games.shown().is_some_and(GameState::is_watched) =>
            {
                Some(games::stop_watching(core))
            }
            ("next" | "back" | "close", "", None) | ("goto", _, None) => {
                Some(Err(TextError::NotReplaying))
            }
            _ => games::obey(word, rest, core)
                .or_else(|| calls::obey(word, rest, core))
                .or_else(|| self.lobby.obey(word, rest, core)),
        }
    }

    fn open(&mut self, path: &Path, core: &View) -> Outcome {
        let (replay, replies) = Replay::open(path, core.home(), &mut self.narrator)?;
        self.replay = Some(replay);
        Ok(replies)
    }

    fn replay_game(&mut self, core: &View) -> Outcome {
        let (replay, replies) = Replay::of_game(&board_view(None, core), &mut self.narrator)?;
        self.replay = Some(replay);
        Ok(replies)
    }

    /// At a terminal, people type `exit` to get out, and not to throw their game away.
    fn exit(&mut self, core: &mut Core) -> Outcome {
        if !core.view().in_game() {
            return command(Command::Quit, core);
        }
        self.is_confirming_exit = true;
        let question = wording::confirmation(Action::Exit);
        Ok(vec![Reply::Line(format!("{question} Type yes or no. QUIT leaves, and keeps it."))])
    }

    fn take_event(&mut self, event: Event, core: &mut Core) -> Vec<Reply> {
        let view = core.view();
        match (event, &view.config.opening) {
            (Event::Ready, Opening::Kriegspiel(path)) => {
                let welcome = kriegspiel::welcome(path.clone().as_deref(), core);
                welcome.unwrap_or_else(|error| self.quit_with(error, core))
            }
            (Event::Ready, Opening::File(path)) if is_game(path) => {
                let opened = kriegspiel::open(&path.clone(), core);
                opened.unwrap_or_else(|error| self.quit_with(error, core))
            }
            (Event::Ready, Opening::File(path)) => match self.open(path, &view) {
                Ok(replies) => replies,
                Err(error) => self.quit_with(error, core),
            },
            (Event::Ready, _) => games::welcome(core),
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
            (None, Some(_)) if core.games.shown().is_some_and(|game| game.is_adjourned()) => {
                Reply::line("The game is adjourned. RESUME goes on with it.")
            }
            (None, Some(_)) => Reply::Line(board_view(None, core).status()),
            (None, None) if core.has_line() => Reply::line("PLAY offers a game on the line."),
            (None, None) => Reply::line("PLAY COMPUTER begins a game."),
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

//! The lobby shows who can be played and what can be watched, on a server or in a room.

mod draw;
mod offer;

use crate::{
    app::{
        core::{Command, GameCommand, words},
        window::{
            presence::{Single, Ticket},
            screen::{Context, Flow, Screen},
            shared::WindowView,
            widgets::{Answer, Dialog, Field, Input, List, Painter},
        },
    },
    pc::input::{Code, Key},
    play::{Entry, GameKey, Listing, Lobby, Player, Presence, Request},
};

const SEEK: Key = Key::plain(Code::F(2));
const CHALLENGE: Key = Key::plain(Code::F(3));
const COMPUTER: Key = Key::plain(Code::F(6));
const LOG_IN_OR_OUT: Key = Key::plain(Code::F(7));
const DISMISS: Key = Key::plain(Code::Delete);
const PLAYER_ROW: &str = "player row";
const PLAYER_SCROLL: &str = "player scroll bar";
const LONGEST_TALK: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Focus {
    Entries,
    Players,
}

/// Rows come and go, so the one that is selected is known by its name and not by its place.
struct Selection {
    list: List,
    name: Option<String>,
}

impl Selection {
    fn among<'a>(&self, mut names: impl ExactSizeIterator<Item = &'a String>) -> List {
        let mut list = self.list.clone();
        list.set_len(names.len());
        if let Some(index) = names.position(|name| Some(name) == self.name.as_ref()) {
            list.select(index);
        }
        list
    }

    /// Returns the row that was chosen.
    fn input(&mut self, input: &Input, names: &[&String], rows: usize) -> Option<usize> {
        self.list = self.among(names.iter().copied());
        let chosen = self.list.input(input, rows);
        self.name = self.list.selected().map(|index| names[index].clone());
        chosen
    }
}

struct LobbyScreen {
    ticket: Ticket,
    entries: Selection,
    players: Selection,
    focus: Focus,
    talk: Field,
    /// The lobby makes way when another game comes onto the board.
    game_behind: (u64, Option<GameKey>),
}

pub fn open(cx: &mut Context) {
    let Some(ticket) = cx.open_single(Single::Lobby) else {
        return cx.close_single(Single::Lobby);
    };
    cx.open(LobbyScreen {
        ticket,
        entries: Selection { list: List::default(), name: None },
        players: Selection { list: List::in_groups(PLAYER_ROW, PLAYER_SCROLL), name: None },
        focus: Focus::Entries,
        talk: Field::default().with_limit(LONGEST_TALK),
        game_behind: game_behind(&cx.view()),
    });
    // A source that keeps itself up to date may refuse this.
    let _ = cx.try_command(GameCommand::Request(Request::Refresh));
}

fn game_behind(view: &WindowView) -> (u64, Option<GameKey>) {
    (view.viewpoint.games_begun(), view.core.games.open().shown_key().cloned())
}

fn question_box(view: &WindowView, talk: &Field) -> Option<Dialog> {
    let question = view.core.question()?;
    let default = talk.is_empty().then_some(question.topic.default_answer());
    let dialog = Dialog::question(&question.to_string()).default_answer(default);
    Some(dialog.beside_board().text("Type yes or no."))
}

fn request(request: Request, cx: &mut Context) {
    cx.command(GameCommand::Request(request));
}

fn can_dismiss(entry: &Entry) -> bool {
    matches!(entry.listing, Listing::Challenge(_) | Listing::OurSeek | Listing::OurChallenge(_))
}

fn choose_entry(entry: &Entry, cx: &mut Context) {
    let id = entry.id.clone();
    match entry.listing {
        Listing::OurSeek | Listing::OurChallenge(_) => request(Request::Dismiss(id), cx),
        _ => request(Request::Choose(id), cx),
    }
}

fn choose_player(player: &Player, lobby: &Lobby, cx: &mut Context) {
    if player.presence == Presence::Playing {
        request(Request::Watch { name: player.name.clone() }, cx);
    } else if !lobby.options.challenge.is_empty() {
        offer::challenge(&player.name, &lobby.options, cx);
    }
}

impl LobbyScreen {
    /// Returns whether the input answered the open question.
    fn answer(&mut self, input: &Input, cx: &mut Context) -> bool {
        let Some(mut question) = question_box(&cx.view(), &self.talk) else { return false };
        let is_enter = input.plain() == Some(Code::Enter);
        let yes = if is_enter && !self.talk.is_empty() {
            words::yes_or_no(self.talk.text())
        } else if is_enter || matches!(input, Input::Answer(_) | Input::Press(_)) {
            question.input(input).map(|answer| answer == Answer::Yes)
        } else {
            None
        };
        let Some(yes) = yes else { return false };
        if matches!(input, Input::Key(_)) {
            self.talk.take();
        }
        cx.command(Command::Answer(yes));
        true
    }

    /// Returns whether the input was for the line of talk.
    fn type_talk(&mut self, input: &Input, cx: &mut Context) -> bool {
        if self.talk.is_empty() && input.typed().is_none() && !matches!(input, Input::Paste(_)) {
            return false;
        }
        match input.plain() {
            Some(Code::Enter) => cx.command(Command::Say(self.talk.take())),
            Some(Code::Esc) => drop(self.talk.take()),
            _ => return self.talk.input(input),
        }
        true
    }

    fn use_lists(&mut self, input: &Input, lobby: &Lobby, cx: &mut Context) {
        if self.players.list.is_under(input) {
            self.focus = Focus::Players;
        } else if self.entries.list.is_under(input) || lobby.players.is_empty() {
            self.focus = Focus::Entries;
        }
        let rows = draw::Layout::new(&cx.stage(), lobby).entries.rows;
        if self.focus == Focus::Players {
            let names: Vec<_> = lobby.players.iter().map(|player| &player.name).collect();
            if let Some(index) = self.players.input(input, &names, rows) {
                choose_player(&lobby.players[index], lobby, cx);
            }
        } else {
            let ids: Vec<_> = lobby.entries.iter().map(|entry| &entry.id).collect();
            if let Some(index) = self.entries.input(input, &ids, rows) {
                choose_entry(&lobby.entries[index], cx);
            }
        }
    }

    fn entry_list(&self, lobby: &Lobby) -> List {
        self.entries.among(lobby.entries.iter().map(|entry| &entry.id))
    }

    fn player_list(&self, lobby: &Lobby) -> List {
        self.players.among(lobby.players.iter().map(|player| &player.name))
    }

    fn selected_entry<'a>(&self, lobby: &'a Lobby) -> Option<&'a Entry> {
        if self.focus == Focus::Players {
            return None;
        }
        lobby.entries.get(self.entry_list(lobby).selected()?)
    }
}

impl Screen for LobbyScreen {
    fn draw(&self, painter: &mut Painter, view: &WindowView) {
        draw::draw(self, painter, view);
        if let Some(question) = question_box(view, &self.talk) {
            question.draw_among_others(painter);
        }
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        if self.answer(input, cx) || self.type_talk(input, cx) {
            return Flow::Stay;
        }
        let lobby = cx.core().games.lobby();
        let options = &lobby.options;
        match (input, input.plain()) {
            (Input::RightClick(_), _) | (_, Some(Code::Esc)) => return Flow::Close,
            (Input::Key(SEEK), _) if !options.seek.is_empty() => offer::seek(options, cx),
            (Input::Key(CHALLENGE), _) if !options.challenge.is_empty() => {
                offer::challenge("", options, cx);
            }
            (Input::Key(COMPUTER), _) if !options.computer.is_empty() => {
                offer::computer(options, cx)
            }
            (Input::Key(LOG_IN_OR_OUT), _) if options.can_log_in => request(Request::LogIn, cx),
            (Input::Key(LOG_IN_OR_OUT), _) if options.can_log_out => {
                cx.ask(&format!("Log out of {}?", lobby.name), |cx| request(Request::LogOut, cx));
            }
            (Input::Key(DISMISS), _) => {
                if let Some(entry) = self.selected_entry(&lobby).filter(|it| can_dismiss(it)) {
                    request(Request::Dismiss(entry.id.clone()), cx);
                }
            }
            (_, Some(Code::Tab | Code::Left | Code::Right)) if !lobby.players.is_empty() => {
                let is_at_entries = self.focus == Focus::Entries;
                self.focus = if is_at_entries { Focus::Players } else { Focus::Entries };
            }
            (Input::Key(_), None | Some(Code::F(_))) => return Flow::Pass,
            _ => self.use_lists(input, &lobby, cx),
        }
        Flow::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        let is_at_terminal = cx.view().is_at_terminal;
        let behind = game_behind(&cx.view());
        if behind != self.game_behind && behind.1.is_some() {
            // The clock is running, so no dialog of the lobby's may hold the keyboard.
            if !is_at_terminal {
                cx.back_to_board();
            }
            return Flow::Close;
        }
        // The notices are in the lobby's own talk.
        if !is_at_terminal {
            cx.talk_mut().mark_read();
        }
        if self.ticket.is_valid() && cx.core().has_lobby() { Flow::Stay } else { Flow::Close }
    }

    fn question(&self, view: &WindowView) -> Option<String> {
        view.core.question().map(|question| question.to_string())
    }

    fn title(&self, _view: &WindowView) -> Option<String> {
        Some("Lobby".to_owned())
    }
}

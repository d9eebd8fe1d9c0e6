//! This module draws the lobby.

use super::{CHALLENGE, COMPUTER, DISMISS, Focus, LOG_IN_OR_OUT, LobbyScreen, SEEK};
use crate::{
    app::{
        NAME,
        core::wording::lobby as wording,
        window::{
            shared::WindowView,
            status_line::draw_status_line,
            widgets::{Area, Painter, Stage, Style, fit, width},
        },
    },
    pc::input::{Code, Key},
    play::{Entry, Listing, Lobby, Player},
};

const PLAYER_COLUMNS: usize = 21;
const VERB_COLUMNS: usize = 9;
const TERMS_COLUMNS: usize = 19;

/// Each list has a row for its heading above it.
pub struct Layout {
    pub entries: Area,
    entries_heading: Area,
    /// A source that names no players has no such list.
    players: Option<(Area, Area)>,
    talk: Area,
    say: Area,
    keys: Area,
}

impl Layout {
    pub fn new(stage: &Stage, lobby: &Lobby) -> Self {
        let mut body = stage.body;
        let (keys, say) = (body.take_bottom(1), body.take_bottom(1));
        let talk = body.take_bottom(body.rows / 4 + 1);
        let players = (!lobby.players.is_empty()).then(|| {
            let mut players =
                body.part(body.columns - PLAYER_COLUMNS, 0, PLAYER_COLUMNS, body.rows);
            (players.take_top(1), players)
        });
        if players.is_some() {
            body.take_right(PLAYER_COLUMNS + 1);
        }
        let entries_heading = body.take_top(1);
        Self { entries: body, entries_heading, players, talk, say, keys }
    }
}

pub fn draw(screen: &LobbyScreen, painter: &mut Painter, view: &WindowView) {
    let lobby = view.core.games.lobby();
    let mut layout = Layout::new(&painter.stage, &lobby);
    draw_top_bar(&lobby, painter);
    draw_status_line(painter, view);

    painter.rule(layout.entries_heading, "Games");
    let area = layout.entries;
    if lobby.entries.is_empty() {
        painter.paragraph(area.inset(2, 1), empty_text(&lobby), Style::Plain);
    }
    let list = screen.entry_list(&lobby);
    let columns = list.label_columns(area);
    let label = |index: usize| entry_row(&lobby.entries[index], columns);
    list.draw_beside_another(painter, area, screen.focus == Focus::Entries, label);

    if let Some((heading, area)) = layout.players {
        painter.rule(heading, &format!("Players: {}", lobby.players.len()));
        let list = screen.player_list(&lobby);
        let columns = list.label_columns(area);
        let label = |index: usize| player_row(&lobby.players[index], columns);
        list.draw_beside_another(painter, area, screen.focus == Focus::Players, label);
    }

    painter.rule(layout.talk.take_top(1), "Talk");
    view.talk.draw(painter, layout.talk.inset(1, 0), "", view.core.id());
    let row = painter.text(layout.say.inset(1, 0), "Say: ", Style::Notice);
    screen.talk.draw(painter, row, true);
    painter.key_hints(layout.keys, &hints(screen, &lobby), Style::Strong);
}

fn draw_top_bar(lobby: &Lobby, painter: &mut Painter) {
    let bar = painter.stage.top_bar;
    painter.bar(bar);
    let rest = painter.text(bar, &format!(" {NAME}    {} lobby   ", lobby.name), Style::Bar);
    if let Some(topic) = &lobby.topic {
        let topic = fit(topic, width(topic).min(rest.columns.saturating_sub(1)));
        painter.right_text(rest, &format!("{topic} "), Style::Bar);
    }
}

fn empty_text(lobby: &Lobby) -> &'static str {
    if lobby.options.seek.is_empty() {
        "There is nothing to choose from yet."
    } else {
        "Nobody is looking for a game just now. Press F2 to seek one, and whoever takes it up plays you."
    }
}

/// Two players' names need more room than one's, and their terms need less.
fn entry_row(entry: &Entry, columns: usize) -> String {
    let words = wording::entry(entry);
    let is_watched = matches!(entry.listing, Listing::Game(_) | Listing::Broadcast(_));
    let usual = columns.saturating_sub(VERB_COLUMNS + TERMS_COLUMNS + 1);
    let most = columns.saturating_sub(VERB_COLUMNS + width(&words.terms) + 1);
    let who_columns = if is_watched { width(&words.who).min(most).max(usual) } else { usual };
    format!("{}{} {}", fit(words.verb, VERB_COLUMNS), fit(&words.who, who_columns), words.terms)
}

fn player_row(player: &Player, columns: usize) -> String {
    let after = match (wording::presence(player), player.rating) {
        ("", Some(rating)) => format!(" {rating} "),
        ("", None) => String::new(),
        (presence, _) => format!(" {presence} "),
    };
    fit(&player.name, columns.saturating_sub(width(&after))) + &after
}

fn hints(screen: &LobbyScreen, lobby: &Lobby) -> Vec<(Key, &'static str)> {
    let options = &lobby.options;
    let is_challenge = screen
        .selected_entry(lobby)
        .is_some_and(|entry| matches!(entry.listing, Listing::Challenge(_)));
    let all = [
        (SEEK, "Seek", !options.seek.is_empty()),
        (CHALLENGE, "Challenge", !options.challenge.is_empty()),
        (COMPUTER, "Computer", !options.computer.is_empty()),
        (LOG_IN_OR_OUT, "Log in", options.can_log_in),
        (LOG_IN_OR_OUT, "Log out", options.can_log_out),
        (DISMISS, "Decline", is_challenge),
        (Key::plain(Code::Tab), "Other list", !lobby.players.is_empty()),
        (Key::plain(Code::Esc), "Board", true),
    ];
    all.into_iter()
        .filter(|(.., is_offered)| *is_offered)
        .map(|(key, does, _)| (key, does))
        .collect()
}

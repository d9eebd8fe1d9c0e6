//! The door lists a member's games, the members, and the table of results. Each fits 40 columns.

use std::{cmp::Reverse, collections::BTreeMap};

use super::store::{Folder, GameName, Member, Store};
use crate::{
    app::{core::home::FileError, text::reply::Reply},
    chess::Color,
};

const MAX_ROWS: usize = 20;
const MAX_MEMBERS_LISTED: usize = 100;
/// The table of results is made of the latest games.
const GAMES_IN_TABLE: usize = 1000;
const RESULTS_LISTED: usize = 3;

/// This is one of a member's games in progress.
pub struct Listed {
    pub name: GameName,
    pub opponent: String,
    pub move_number: u32,
    pub is_members_move: bool,
}

/// Returns a member's games in progress, in an order that moves do not change. Hold the lock.
pub fn games_of(member: &Member, store: &Store) -> Result<Vec<Listed>, FileError> {
    let mut listed = Vec::new();
    for name in store.names(Folder::Playing) {
        let Some(side) = name.side_of(member) else { continue };
        // A damaged file is left for the sysop, and must not keep a member from their other games.
        let Ok(game) = store.read(&name) else { continue };
        if game.snapshot.is_over() {
            store.write(&name, &game)?;
            continue;
        }
        let position = game.snapshot.game.position();
        listed.push(Listed {
            name,
            opponent: game.snapshot.names[!side].clone(),
            move_number: position.move_number(),
            is_members_move: position.turn() == side,
        });
    }
    listed.sort_by_key(|game| game.opponent.to_lowercase());
    Ok(listed)
}

pub fn games(listed: &[Listed]) -> Vec<Reply> {
    let mut replies = Vec::new();
    for (number, game) in (1..).zip(listed) {
        let whose = if game.is_members_move { "your" } else { "their" };
        let (opponent, move_number) = (&game.opponent, game.move_number);
        replies
            .push(Reply::Line(format!("{number}. {opponent:.18}, {whose} move ({move_number})")));
    }
    replies.push(Reply::line(if listed.is_empty() {
        "Type PLAY COMPUTER, or PLAY and a member's name. MEMBERS lists them."
    } else {
        "Type a number to open a game."
    }));
    replies
}

pub fn members(store: &Store) -> Vec<Reply> {
    let mut names: Vec<String> =
        store.members().take(MAX_MEMBERS_LISTED).map(|it| it.alias).collect();
    names.sort_by_key(|name| name.to_lowercase());
    vec![Reply::Line(format!("Members: {}.", names.join(", ")))]
}

#[derive(Default)]
struct Score {
    alias: String,
    won: u32,
    drawn: u32,
    lost: u32,
}

/// Returns the table, and the member's own latest results.
pub fn results(member: &Member, store: &Store) -> Vec<Reply> {
    let (mut scores, mut own) = (BTreeMap::<String, Score>::new(), Vec::new());
    for name in store.names(Folder::Finished).take(GAMES_IN_TABLE) {
        let Ok(game) = store.read(&name) else { continue };
        let (Some(outcome), names) = (game.snapshot.outcome(), &game.snapshot.names) else {
            continue;
        };
        for side in Color::ALL {
            let score = scores.entry(name.players[side].clone()).or_default();
            score.alias.clone_from(&names[side]);
            match outcome.winner {
                None => score.drawn += 1,
                Some(winner) if winner == side => score.won += 1,
                Some(_) => score.lost += 1,
            }
        }
        if name.side_of(member).is_some() && own.len() < RESULTS_LISTED {
            own.push(format!("{} - {}: {outcome}.", names.white, names.black));
        }
    }
    if scores.is_empty() {
        return vec![Reply::line("No game has been finished yet.")];
    }
    let mut scores: Vec<Score> = scores.into_values().collect();
    scores.sort_by_key(|score| (Reverse(2 * score.won + score.drawn), score.lost));
    let mut lines = vec![format!("{:20}   Won Drawn  Lost", "Player")];
    for Score { alias, won, drawn, lost } in scores.into_iter().take(MAX_ROWS) {
        lines.push(format!("{alias:20.20}{won:6}{drawn:6}{lost:6}"));
    }
    lines.into_iter().chain(own).map(Reply::Line).collect()
}

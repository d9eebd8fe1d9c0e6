//! The lists that the model server prints.

use shakmaty::{ByColor, Color};

use super::{
    game::{Game, Terms},
    users::rating,
};

pub struct Seek {
    pub number: usize,
    pub from: String,
    pub terms: Terms,
}

pub struct PastGame {
    pub game: Game,
    pub loser: Color,
    pub how: String,
}

pub fn history(name: &str, past: &[PastGame]) -> String {
    let mut text =
        format!("History for {name}:\n                  Opponent      Type         ECO End Date\n");
    for (index, PastGame { game, loser, how }) in past.iter().enumerate() {
        let Some(color) = game.color_of(name) else { continue };
        let (opponent, Terms { minutes, increment, .. }) = (&game.names[!color], &game.terms);
        text += &format!(
            "{index:2}: {} {} {} {} {opponent:<13.13} [ bu{minutes:3} {increment:3}] B00 {} Sat Dec 26, 10:12\n",
            if color == *loser { '-' } else { '+' },
            rating(name),
            color.fold_wb('W', 'B'),
            rating(opponent),
            if how.contains("disconnection") { "Dis" } else { "Res" },
        );
    }
    text
}

pub fn who(names: &[String], games: &[Game]) -> String {
    let mut text = String::new();
    for row in names.chunks(3) {
        for name in row {
            let is_playing = games.iter().any(|game| game.color_of(name).is_some());
            text += &format!("{}{}{name:<20}", rating(name), if is_playing { '^' } else { ' ' });
        }
        text += "\n";
    }
    format!("{text}\n {0} players displayed (of {0}).", names.len())
}

pub fn games(games: &[Game]) -> String {
    let rows: String = games.iter().map(|game| game_row(game) + "\n").collect();
    format!("{rows}\n  {} games displayed.", games.len())
}

pub fn stored(name: &str, games: &[Game]) -> String {
    let own = games.iter().filter(|game| game.color_of(name).is_some());
    let row = |game: &Game| format!("   {} vs. {}\n", game.names.white, game.names.black);
    let rows: Vec<String> = own.map(row).collect();
    format!("{}{} stored games found.", rows.concat().to_lowercase(), rows.len())
}

pub fn pairing(game: &Game) -> String {
    let ByColor { white, black } = &game.names;
    format!("{white} ({}) {black} ({}) {}", rating(white), rating(black), game.terms.words())
}

pub fn seek_row(Seek { number, from, terms }: &Seek) -> String {
    let (rating, rated, kind) = (rating(from), terms.rating_word(), terms.kind());
    let Terms { minutes, increment, .. } = terms;
    format!("{number:3} {rating} {from:<17} {minutes:3} {increment:3} {rated:<7} {kind:<10}")
}

fn game_row(game: &Game) -> String {
    let ByColor { white, black } = &game.names;
    let Terms { minutes, increment, .. } = game.terms;
    format!(
        "{:3} {} {white:<11.11} {} {black:<10.10} [ {}{}{minutes:3} {increment:3}]   5:00 -  5:00 (39-39) W:  1",
        game.number,
        rating(white),
        rating(black),
        if game.terms.variant.is_some() { 'z' } else { 'b' },
        &game.terms.rating_word()[..1],
    )
}

//! This module has moves in words, as a screen reader says them and as a newcomer types them.

use crate::chess::{Role, Square, role_name};

/// Turns a move's name into words: `Nxe5` is `knight takes e5`. Check is left to the caller.
pub fn say(name: &str) -> String {
    let name = name.trim_end_matches(['+', '#']);
    match name {
        "O-O" => return "castles kingside".to_owned(),
        "O-O-O" => return "castles queenside".to_owned(),
        _ => {}
    }
    let mut words = if name.starts_with(char::is_uppercase) { "" } else { "pawn" }.to_owned();
    let mut follows_file = false;
    for next in name.chars() {
        match (next, Role::from_char(next)) {
            ('x', _) => words += " takes",
            ('-', _) => words += " to",
            ('=', _) => words += " promotes to",
            ('A'..='Z', Some(role)) => words.extend([" ", role_name(role)]),
            ('1'..='8', _) if follows_file => words.push(next),
            _ => words.extend([' ', next]),
        }
        follows_file = matches!(next, 'a'..='h');
    }
    words.trim_start().to_owned()
}

/// Turns a move in words into one that the prompt takes. Any other line gives `None`.
pub fn read(line: &str) -> Option<String> {
    let line = line.to_lowercase();
    let mut words: Vec<&str> = line.split_whitespace().collect();
    words.retain(|word| !["to", "takes", "captures", "promotes", "from", "check"].contains(word));
    match words[..] {
        ["castle" | "castles", "kingside" | "short"] => return Some("O-O".to_owned()),
        ["castle" | "castles", "queenside" | "long"] => return Some("O-O-O".to_owned()),
        _ => {}
    }
    let is_square = |word: &&str| word.parse::<Square>().is_ok();
    let has_words = words.iter().any(|word| role_named(word).is_some())
        || words.len() < line.split_whitespace().count();
    if !has_words || !words.iter().any(is_square) {
        return None;
    }
    let mut written = String::new();
    for word in &words {
        match (role_named(word), word.as_bytes()) {
            (Some(role), _) => written.push(role.upper_char()),
            (None, [b'a'..=b'h' | b'1'..=b'8'] | [b'a'..=b'h', b'1'..=b'8']) => written += word,
            (None, _) => return None,
        }
    }
    Some(written)
}

/// Reads a piece's name, in the singular or the plural.
pub fn role_named(word: &str) -> Option<Role> {
    let singular = word.strip_suffix('s').unwrap_or(word);
    Role::ALL.into_iter().find(|role| role_name(*role) == singular)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::{Game, read_typed_move};

    #[test]
    fn moves_are_said_as_players_say_them() {
        for (name, words) in [
            ("e4", "pawn e4"),
            ("Nbxd7+", "knight b takes d7"),
            ("R1e2", "rook 1 e2"),
            ("bxa8=Q#", "pawn b takes a8 promotes to queen"),
            ("O-O-O+", "castles queenside"),
        ] {
            assert_eq!(say(name), words);
        }
    }

    #[test]
    fn every_move_that_is_said_reads_back_as_itself() {
        let mut random = fastrand::Rng::with_seed(14);
        for _ in 0..20 {
            let mut game = Game::default();
            while game.plies().len() < 200
                && let Some(mv) = random.choice(game.position().legal_moves())
            {
                let position = game.position();
                let said = say(&position.name_of(mv));
                assert_eq!(read_typed_move(&read(&said).unwrap(), position), Ok(mv), "{said}");
                game.play(mv).unwrap();
            }
        }
    }

    #[test]
    fn talk_is_not_a_move() {
        for line in ["nice knight", "your pawn on e4 hangs", "e4", "to"] {
            assert_eq!(read(line), None, "{line}");
        }
    }
}

//! This module decides what is a person's talk, and how it is shown.

/// Says whether a line under this name cannot be a BBS's prompt or menu, as `Password: ****` and
/// `(M) Messages` are.
pub fn is_plainly_talk(line: &str, name: &str) -> bool {
    line.trim_start().starts_with(['(', '<']) && name.chars().count() > 1
}

/// Gives everyone in a chat one look, whatever the service puts before their lines.
pub fn chat_talk(name: &str, said: &str) -> String {
    format!("({name}) {said}")
}

/// Returns our own talk as the pane shows it. On IRC it looks like anyone's, a password is hidden,
/// and a command is not shown.
pub fn own_talk(id: &str, text: &str, is_irc: bool) -> Option<String> {
    if !is_irc {
        return Some(chat_talk(id, text));
    }
    let words: Vec<&str> = text.split_whitespace().collect();
    let said = match (words.first()?.to_ascii_lowercase().as_str(), &words[1..]) {
        ("/me", action @ [_, ..]) => format!("* {}", action.join(" ")),
        ("/msg", [to, _, ..]) if to.to_ascii_lowercase().contains("serv") => {
            format!("(to {to}) ...")
        }
        ("/msg", [to, said @ ..]) if !said.is_empty() => format!("(to {to}) {}", said.join(" ")),
        (first, _) if first.starts_with("//") => text.replacen('/', "", 1),
        (first, _) if first.starts_with('/') => return None,
        _ => text.to_owned(),
    };
    Some(format!("{id}> {said}"))
}

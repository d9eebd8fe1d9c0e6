//! This module turns a file as people and editors really save it into strict TOML, line for line.

use toml_edit::Value;

const MAX_TITLE_LINES: usize = 3;

/// Returns whether a key as written is this one.
pub(super) fn same_key(written: &str, key: &str) -> bool {
    written.replace('-', "_").eq_ignore_ascii_case(key)
}

/// Only the values of `keys` are mended: what a later version or another program added is not ours.
pub(super) fn tidy(text: &str, keys: &[&str]) -> String {
    let text = text.trim_start_matches('\u{FEFF}');
    let text = text.trim_end_matches(|c: char| c == '\u{1A}' || c.is_whitespace());
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut in_long_string = false;
    let tidy_line = |line: &str| {
        let is_comment = !in_long_string && line.trim_start().starts_with('#');
        let fences = line.matches("\"\"\"").count() + line.matches("'''").count();
        let known = if in_long_string { None } else { assignment(line, keys) };
        let leave = known.is_none() && !is_comment && (in_long_string || fences > 0);
        in_long_string ^= leave && fences % 2 == 1;
        known.unwrap_or_else(|| if leave { line.to_owned() } else { plain_blanks(line) })
    };
    let mut lines: Vec<String> = text.lines().map(tidy_line).collect();
    comment_out_title(&mut lines, keys);
    lines.into_iter().map(|line| line + "\n").collect()
}

/// Makes form feeds and no-break spaces blanks, up to where a string begins.
fn plain_blanks(line: &str) -> String {
    let (head, rest) = line.split_at(line.find(['"', '\'']).unwrap_or(line.len()));
    head.replace(|c: char| c.is_whitespace() && c != '\t', " ") + rest.trim_end()
}

/// Returns the line in strict form, if it sets one of `keys` on one line.
fn assignment(line: &str, keys: &[&str]) -> Option<String> {
    let (key, rest) = line.split_once('=')?;
    keys.iter().find(|known| same_key(key.trim(), known))?;
    let (key, rest) = (plain_blanks(key), rest.trim());
    let (value, comment) = split_comment(rest)?;
    let comment = plain_blanks(comment);
    if value.is_empty() || value.parse::<Value>().is_ok() {
        return Some(format!("{key}= {value}{comment}"));
    }
    // A bare word, curly quotes, or a path whose backslashes are no escapes.
    let mut inner = value.chars();
    if closing_quotes(value).is_some() {
        inner.next();
        inner.next_back();
    }
    Some(format!("{key}= {}{comment}", Value::from(inner.as_str())))
}

fn closing_quotes(value: &str) -> Option<&'static [char]> {
    match value.chars().next()? {
        '"' => Some(&['"', '”']),
        '\'' => Some(&['\'', '’']),
        '“' | '”' | '„' => Some(&['”', '“', '"']),
        '‘' | '’' => Some(&['’', '\'']),
        _ => None,
    }
}

/// Parts a one-line value from what follows it.
fn split_comment(rest: &str) -> Option<(&str, &str)> {
    if rest.starts_with(['[', '{']) || rest.starts_with("\"\"\"") || rest.starts_with("'''") {
        return None;
    }
    let only_comment_follows = |end: &usize| {
        let after = rest[*end..].trim_start();
        after.is_empty() || after.starts_with('#')
    };
    let Some(quotes) = closing_quotes(rest) else {
        let value = rest.split('#').next()?.trim_end();
        // In a bare irc://host/#chess the # begins no comment; the user must add quotes.
        let glued = rest[value.len()..].starts_with('#') && value.parse::<Value>().is_err();
        return if glued { None } else { Some(rest.split_at(value.len())) };
    };
    let ends = rest.match_indices(quotes).filter(|(at, _)| *at > 0);
    let ends = ends.map(|(at, quote)| at + quote.len()).filter(only_comment_follows);
    let ends: Vec<usize> = ends.take(8).collect();
    let strict = ends.iter().find(|end| rest[..**end].parse::<Value>().is_ok());
    Some(rest.split_at(*strict.or(ends.first())?))
}

/// A few lines of prose above the first of our keys are a title.
fn comment_out_title(lines: &mut [String], keys: &[&str]) {
    let has_text = |line: &String| !line.trim().is_empty() && !line.trim_start().starts_with('#');
    let is_data = |line: &String| line.contains(['=', '[']) && has_text(line);
    let Some(first) = lines.iter().position(is_data) else { return };
    let is_ours = assignment(&lines[first], keys).is_some() || lines[first].starts_with('[');
    let title: Vec<&mut String> = lines[..first].iter_mut().filter(|line| has_text(line)).collect();
    let begins_with_key = |line: &&mut String| {
        let mut words = line.split([' ', ':', '\t']).filter(|word| !word.is_empty());
        words.next().is_some_and(|word| keys.iter().any(|key| same_key(word, key)))
    };
    // "adapter: cga" is a mistyped setting, which must not vanish in silence.
    if is_ours && title.len() <= MAX_TITLE_LINES && !title.iter().any(begins_with_key) {
        for line in title {
            line.insert_str(0, "# ");
        }
    }
}

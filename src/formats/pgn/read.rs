//! One game's text to a record.

use super::{
    lex,
    tags::{read_tag, tag_length},
};
use crate::formats::{
    GameParser, GameRecord, GameResult, Item,
    fault::{Faults, excerpt},
    fen,
    movetext::{self, TokenKind},
};

/// Values of the `Variant` tag that mean ordinary chess.
const ORDINARY: [&str; 7] =
    ["standard", "normal", "chess", "classical", "orthodox", "from position", "fromposition"];

/// The tags that the moves depend on, each with its place in the text.
#[derive(Default)]
struct Header<'a> {
    fen: Option<(String, &'a str)>,
    result: Option<(String, &'a str)>,
    variant: Option<(String, &'a str)>,
}

/// `None` for text that is only a comment.
pub fn read(parser: &GameParser, faults: &mut Faults<'_>) -> Option<GameRecord> {
    let text = faults.text;
    let mut record = GameRecord { tags: Vec::with_capacity(16), ..GameRecord::default() };
    let (header, moves) = read_header(&mut record, faults);
    let movetext = lex(moves);
    if record.tags.is_empty() && moves.is_empty() && faults.is_empty() {
        faults.note(
            text,
            format!("the comment {} is part of no game and was left out", excerpt(text)),
        );
        return None;
    }
    let is_other =
        |(name, _): &(String, &str)| !ORDINARY.contains(&name.trim().to_lowercase().as_str());
    if let Some((name, place)) = header.variant.filter(is_other) {
        let cure = "only PGN output has it, copied as it is";
        faults.fault(
            place,
            format!("this is a game of {}, not of ordinary chess; {cure}", excerpt(&name)),
        );
        return Some(GameRecord { foreign: Some(text.to_owned()), items: Vec::new(), ..record });
    }
    record.result = settle_score(header.result, movetext.result, faults);
    if let Some((fen, place)) = header.fen {
        let Some(start) = fen::read(&fen, place, faults) else {
            record.tags.retain(|(name, _)| name != "FEN");
            record.comment(&format!("Not read: FEN {fen} {moves}"));
            return Some(record);
        };
        record.start = start;
    }
    for token in &movetext.tokens {
        if matches!(token.kind, TokenKind::Comment(inner) if inner.contains('{') && token.text.starts_with('{'))
        {
            faults.note(
                token.text,
                "this comment holds a {; if it lacks its }, moves are hidden in it",
            );
        }
    }
    movetext::read(&movetext.tokens, &mut record, parser, faults);
    if !movetext.rest.is_empty() {
        let message =
            format!("\"{}\" follows the result; move it or take it out", excerpt(movetext.rest));
        faults.fault(movetext.rest, message);
        record.comment(movetext.rest);
    }
    Some(record)
}

/// Reads the tags and any comments among them, and gives the text that is left.
fn read_header<'a>(record: &mut GameRecord, faults: &mut Faults<'a>) -> (Header<'a>, &'a str) {
    let mut header = Header::default();
    let mut rest = faults.text;
    loop {
        rest = rest.trim_ascii_start();
        let line_length = || rest.find('\n').unwrap_or(rest.len());
        let length = match rest.as_bytes().first() {
            Some(b'[') => tag_length(rest.as_bytes()),
            Some(b'%' | b';') => line_length(),
            Some(b'{') if let Some(end) = rest.find('}') => end + 1,
            _ => return (header, rest),
        };
        let part;
        (part, rest) = rest.split_at(length);
        match part.as_bytes()[0] {
            b'[' => add_tag(part, &mut header, record, faults),
            b'{' => record.comment(&part[1..length - 1]),
            b';' => record.comment(&part[1..]),
            _ => {}
        }
    }
}

fn add_tag<'a>(
    tag: &'a str,
    header: &mut Header<'a>,
    record: &mut GameRecord,
    faults: &mut Faults<'a>,
) {
    let Some((name, value)) = read_tag(tag) else {
        faults
            .fault(tag, format!("{} is a broken tag; write it as [Name \"value\"]", excerpt(tag)));
        return record.comment(tag);
    };
    // Only the first tags are compared, so that thousands of them stay quick.
    if let Some((_, first)) = record.tags.iter().take(64).find(|(known, _)| *known == name) {
        if *first != value {
            faults.note(
                tag,
                format!("the tag {name} is given twice; the second is kept as a comment"),
            );
            record.items.push(Item::Comment(tag.into()));
        }
        return;
    }
    let slot = match name.as_str() {
        _ if matches!(value.trim(), "" | "?") => None,
        "FEN" => Some(&mut header.fen),
        "Result" => Some(&mut header.result),
        "Variant" => Some(&mut header.variant),
        _ => None,
    };
    if let Some(slot) = slot {
        *slot = Some((value.clone(), tag));
    }
    record.tags.push((name, value));
}

/// The export format wants the tag and the end of the moves to agree.
fn settle_score(
    tag: Option<(String, &str)>,
    marker: Option<GameResult>,
    faults: &mut Faults<'_>,
) -> GameResult {
    let Some((value, place)) = tag else { return marker.unwrap_or_default() };
    let end = &faults.text[faults.text.trim_end().len()..];
    match (GameResult::parse(&value), marker) {
        (None, _) => {
            let result = marker.unwrap_or_default();
            faults.note(
                place,
                format!("\"{}\" is not a result; {result} is written", excerpt(&value)),
            );
            result
        }
        (Some(GameResult::Open), _) => marker.unwrap_or_default(),
        (Some(result), None) => {
            faults.note(
                end,
                format!("the moves do not end with the result {result}; the game may be cut short"),
            );
            result
        }
        (Some(result), Some(marker)) => {
            if marker != result && marker != GameResult::Open {
                faults.note(
                    end,
                    format!("the moves end with {marker}, but the tag's {result} is written"),
                );
            }
            result
        }
    }
}

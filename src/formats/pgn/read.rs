//! This module turns one game's text into a record.

use super::{
    lex::{Movetext, lex},
    tags::{read_tag, tag_length},
};
use crate::formats::{
    GameRecord, GameResult, Item, Problem,
    fault::{Faults, excerpt},
    fen,
    movetext::{self, MoveOptions, Repairs, TokenKind},
    result::is_forfeit_score,
};

/// These values of the `Variant` tag are known, in lower case and without spaces or dashes.
const STANDARD: [&str; 6] =
    ["standard", "normal", "chess", "classical", "orthodox", "fromposition"];
const CHESS960: [&str; 7] =
    ["chess960", "960", "fischerandom", "fischerrandom", "fischerrandomchess", "frc", "wild/fr"];
/// Only the first tags are compared for repeats, so that thousands of them stay quick.
const MAX_COMPARED_TAGS: usize = 64;

/// This is a tag's value and its place in the text.
struct Tag<'a> {
    value: String,
    place: &'a str,
}

/// The header holds what the moves depend on.
#[derive(Default)]
struct Header<'a> {
    fen: Option<Tag<'a>>,
    result: Option<Tag<'a>>,
    variant: Option<Tag<'a>>,
    /// This is set if something speaks of a set-up, or might have if it could be read.
    hints_at_set_up: bool,
}

/// Returns `None` for text that is only a comment.
pub fn read(mut options: MoveOptions, faults: &mut Faults<'_>) -> Option<GameRecord> {
    let text = faults.text();
    let mut record = GameRecord { tags: Vec::with_capacity(16), ..GameRecord::default() };
    let (header, moves) = read_header(&mut record, faults);
    if record.tags.is_empty() && moves.is_empty() && faults.is_empty() {
        faults.add(text, Problem::StrayComment(excerpt(text)));
        return None;
    }
    let mut is_chess960 = false;
    if let Some(Tag { value, place }) = header.variant {
        let name = value.to_lowercase().replace([' ', '-', '_'], "");
        is_chess960 = CHESS960.contains(&name.as_str());
        if !is_chess960 && !STANDARD.contains(&name.as_str()) {
            faults.add(place, Problem::OtherVariant(excerpt(&value)));
            let other_variant = Some(text.to_owned());
            return Some(GameRecord { other_variant, items: Vec::new(), ..record });
        }
    }
    let movetext = read_result(header.result, moves, &mut record, faults);
    if let Some(Tag { value, place }) = header.fen {
        let Some((start, rest)) = fen::read(&value, is_chess960, place, faults) else {
            record.tags.retain(|(name, _)| name != "FEN");
            record.comment(&format!("Not read: FEN {value} {moves}"));
            return Some(record);
        };
        record.start = start;
        if !rest.is_empty() {
            faults.add(place, Problem::AfterFen(excerpt(&rest)));
            record.comment(&rest);
        }
    } else if header.hints_at_set_up || is_chess960 {
        options.repairs = Repairs::None;
    }
    for token in &movetext.tokens {
        if let TokenKind::Comment(comment) = token.kind
            && token.text.starts_with('{')
            && comment.contains('{')
        {
            faults.add(token.text, Problem::BraceInComment);
        }
    }
    movetext::read(&movetext.tokens, &mut record, options, faults);
    if !movetext.rest.is_empty() {
        faults.add(movetext.rest, Problem::AfterResult(excerpt(movetext.rest)));
        record.comment(movetext.rest);
    }
    Some(record)
}

/// Reads the tags and any comments among them, and returns the text that is left.
fn read_header<'a>(record: &mut GameRecord, faults: &mut Faults<'a>) -> (Header<'a>, &'a str) {
    let mut header = Header::default();
    let mut rest = faults.text();
    loop {
        rest = rest.trim_ascii_start();
        let line = || rest.lines().next().unwrap_or_default();
        let length = match rest.as_bytes().first() {
            Some(b'[') => {
                let tag = &rest[..tag_length(rest.as_bytes())];
                add_tag(tag, &mut header, record, faults);
                tag.len()
            }
            Some(b'%') => line().len(),
            Some(b';') => {
                record.comment(&line()[1..]);
                line().len()
            }
            Some(b'{') if let Some(end) = rest.find('}') => {
                record.comment(&rest[1..end]);
                header.hints_at_set_up |= fen::find_in(&rest[1..end]).is_some();
                end + 1
            }
            // Puzzles are often typed as a bare FEN above their moves.
            _ if record.tags.is_empty()
                && let Some(fen) = fen::find_in(line()) =>
            {
                record.set_tag("FEN", fen);
                header.fen = Some(Tag { value: fen.to_owned(), place: fen });
                line().len()
            }
            _ => return (header, rest),
        };
        rest = &rest[length..];
    }
}

fn add_tag<'a>(
    place: &'a str,
    header: &mut Header<'a>,
    record: &mut GameRecord,
    faults: &mut Faults<'a>,
) {
    let Some((name, value)) = read_tag(place) else {
        faults.add(place, Problem::BrokenTag(excerpt(place)));
        record.comment(place);
        header.hints_at_set_up = true;
        return;
    };
    let mut earlier = record.tags.iter().take(MAX_COMPARED_TAGS);
    if let Some((_, first)) = earlier.find(|(known, _)| *known == name) {
        if *first != value {
            faults.add(place, Problem::RepeatedTag(name));
            record.items.push(Item::Comment(place.into()));
        }
        return;
    }
    let tag = || Some(Tag { value: value.clone(), place });
    match (name.as_str(), value.trim()) {
        (_, "" | "?") => {}
        ("FEN", _) => header.fen = tag(),
        ("Result", _) => header.result = tag(),
        ("Variant", _) => header.variant = tag(),
        ("SetUp", "1") => header.hints_at_set_up = true,
        _ => header.hints_at_set_up |= fen::is_meant(&value),
    }
    record.tags.push((name, value));
}

/// Cuts the moves into tokens and sets the record's result. The export format wants the tag and
/// the marker at the end of the moves to agree.
fn read_result<'a>(
    tag: Option<Tag<'_>>,
    moves: &'a str,
    record: &mut GameRecord,
    faults: &mut Faults<'_>,
) -> Movetext<'a> {
    let Some(Tag { value, place }) = tag.filter(|tag| tag.value.trim() != "*") else {
        // From the usual start, a lone `0-0` cannot be castling.
        if moves.len() < 16 && record.tag("FEN").is_none() && is_forfeit_score(moves.trim()) {
            record.set_tag("Result", moves.trim());
            return lex(&moves[moves.len()..]);
        }
        let movetext = lex(moves);
        record.result = movetext.result.unwrap_or_default();
        return movetext;
    };
    let tagged = GameResult::parse(&value);
    if tagged.is_none() && is_forfeit_score(&value) {
        let movetext = lex_before_score(moves, value.trim()).unwrap_or_else(|| lex(moves));
        record.result = movetext.result.unwrap_or_default();
        if record.result != GameResult::Open {
            record.comment(place);
        }
        return movetext;
    }
    let movetext = lex(moves);
    record.result = tagged.or(movetext.result).unwrap_or_default();
    let end = &moves[moves.trim_end().len()..];
    match (tagged, movetext.result) {
        (None, _) => {
            faults.add(place, Problem::NotAResult { tag: excerpt(&value), written: record.result });
        }
        (Some(tag), None) => faults.add(end, Problem::ResultOnlyInTag(tag)),
        (Some(tag), Some(marker)) if marker != tag && marker != GameResult::Open => {
            faults.add(end, Problem::ResultsDiffer { marker, tag });
        }
        _ => {}
    }
    movetext
}

/// Cuts the moves into tokens without the score, if only comments follow that.
fn lex_before_score<'a>(moves: &'a str, score: &str) -> Option<Movetext<'a>> {
    let (before, after) = moves.rsplit_once(score)?;
    let (mut movetext, mut afterword) = (lex(before), lex(after));
    let ends_moves = (before.is_empty() || before.ends_with(char::is_whitespace))
        && movetext.result.is_none()
        && afterword.result.is_none()
        && afterword.tokens.iter().all(|token| matches!(token.kind, TokenKind::Comment(_)));
    movetext.tokens.append(&mut afterword.tokens);
    ends_moves.then_some(movetext)
}

//! This module writes one game of a PGN file anew, in the encoding and with the line ends that the
//! file has.

use super::{GameParser, GameRecord, MAX_GAME_BYTES, Problem, text::Encoding, to_pgn};

/// This much of a file's end shows how its lines end.
const TAIL_BYTES: usize = 4096;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RewriteError {
    #[error("the game is in {0}, which lacks a letter of the new text")]
    Unencodable(&'static str),
    #[error("the game would be over the limit of 1 MiB")]
    TooLong,
    #[error("the game could not be read again, since {0}")]
    Unreadable(Problem),
}

/// Returns the bytes that take the place of `old`, which is the span of one game.
pub fn rewrite(
    parser: GameParser,
    old: &[u8],
    record: &GameRecord,
) -> Result<Vec<u8>, RewriteError> {
    let old_text = raw_text(parser, old);
    // Without a result, a game's span takes in the blank lines below it.
    let gap = &old_text[old_text.trim_ascii_end().len()..];
    let text = to_pgn(record).trim_end().replace('\n', line_end(&old_text)) + gap;
    // If the guess was wrong, writing in the same set still gives the old text its old bytes.
    let bytes = match parser.encoding().assumed_for(old) {
        Some((name, set)) => set.encode(&text).ok_or(RewriteError::Unencodable(name))?,
        None => in_unicode(parser, &text),
    };
    check(parser, bytes)
}

/// Returns the bytes that add a game to the end of `file`.
pub fn appendix(
    parser: GameParser,
    file: &[u8],
    record: &GameRecord,
) -> Result<Vec<u8>, RewriteError> {
    let tail = raw_text(parser, &file[file.len().saturating_sub(TAIL_BYTES)..]);
    let line_end = line_end(&tail);
    let is_parted = tail.is_empty() || tail.ends_with(&line_end.repeat(2));
    let gap = if is_parted { "" } else { "\n\n" };
    let text = format!("{gap}{}", to_pgn(record)).replace('\n', line_end);
    check(parser, in_unicode(parser, &text))
}

fn check(parser: GameParser, bytes: Vec<u8>) -> Result<Vec<u8>, RewriteError> {
    if bytes.len() > MAX_GAME_BYTES {
        return Err(RewriteError::TooLong);
    }
    match parser.parse_span(&bytes, 1).first_fault() {
        Some(fault) => Err(RewriteError::Unreadable(fault.problem.clone())),
        None => Ok(bytes),
    }
}

/// Decodes just well enough to show the white space as it is.
fn raw_text(parser: GameParser, bytes: &[u8]) -> String {
    let set = parser.encoding().as_utf16().unwrap_or(encoding_rs::UTF_8);
    set.decode_without_bom_handling(bytes).0.into_owned()
}

fn line_end(text: &str) -> &'static str {
    if text.contains("\r\n") {
        "\r\n"
    } else if text.contains('\r') {
        "\r"
    } else {
        "\n"
    }
}

fn in_unicode(parser: GameParser, text: &str) -> Vec<u8> {
    match parser.encoding() {
        Encoding::Standard(set) if set == encoding_rs::UTF_16LE => {
            text.encode_utf16().flat_map(u16::to_le_bytes).collect()
        }
        Encoding::Standard(set) if set == encoding_rs::UTF_16BE => {
            text.encode_utf16().flat_map(u16::to_be_bytes).collect()
        }
        _ => text.as_bytes().to_vec(),
    }
}

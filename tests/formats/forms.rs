//! Every ordinary way of saving or typing a file gives the same games.

use crate::{clean, movetext};

const FILES: [(&str, &str); 6] = [
    (
        "A.PGN",
        "[White \"Søren\"]\n\n1. e4 e5 2. Nf3 Nf6\n3. Bc4 Bc5 4. O-O 1/2-1/2\n\n[White \"B\"]\n\n1. d4 *\n",
    ),
    ("A.CHX", ">Søren\n1 e4 e5 a comment\n2 Nf3 Nf6\n3 Bc4 Bc5\n4 0-0\n"),
    (
        "A.PRN",
        "White: Søren,A\nBlack: B\n1.e4 e5 2.Sf3 Sf6\n 1/2\nWhite: C\nBlack: D\n1.d4 d5\n 1-0\n",
    ),
    ("A.FEN", "4k3/8/8/8/8/8/8/4K2R w K - 0 1\n4k3/8/8/8/8/8/8/4K2R b - - 3 9\n"),
    ("A.POSITION", "BLACK\n2\nWK 60\nBK 4\nFALSE\nFALSE\nFALSE\nFALSE\n0\n"),
    ("A.BOOK", "2\n52 36 12 28 END\n51 35 END\n"),
];

fn ways_of_saving(text: &str) -> Vec<Vec<u8>> {
    let one_byte = |oe: u8| text.chars().map(|c| if c == 'ø' { oe } else { c as u8 }).collect();
    let wide =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
    let marked = format!("\u{feff}{text}");
    let texts = [
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', "\r\n") + "\x1a",
        text.replace('\n', "  \n"),
        text.replace('\n', "\n\n"),
        text.replace('\n', "\n\x0c"),
        text.replace('\n', "\n   "),
        text.replace(' ', "\u{a0}"),
        text.replace(' ', "\t").replace("a\tcomment", "a comment"),
        text.trim_end().to_owned(),
        text.trim_end().to_owned() + "\x1a\0\0\0\0\0\0\0\0",
        format!("\n\n{text}"),
        format!("Games of the club\n=================\n\n{text}"),
        format!("1991 championship, round 2\n{text}"),
        marked.clone(),
    ];
    let encoded = [
        one_byte(0xF8),
        one_byte(0x9B),
        wide(&marked, u16::to_le_bytes),
        wide(&marked, u16::to_be_bytes),
        wide(text, u16::to_le_bytes),
    ];
    texts.map(String::into_bytes).into_iter().chain(encoded).collect()
}

#[test]
fn every_format_reads_alike_however_it_is_saved_or_named() {
    for (name, text) in FILES {
        let games = clean(name, text);
        for bytes in ways_of_saving(text) {
            for name in [name, &name.to_lowercase(), "unnamed"] {
                assert_eq!(clean(name, &bytes), games, "{name}: {}", bytes.escape_ascii());
            }
        }
    }
}

#[test]
fn keywords_may_be_in_either_case() {
    for (name, text) in &FILES[4..] {
        assert_eq!(clean("unnamed", text.to_lowercase()), clean(name, text));
    }
    assert_eq!(clean("a", "WHITE: A\nblack: B\n1.e4 1-0")[0].tag("Black"), Some("B"));
    assert_eq!(
        clean("a", "[white \"A\"]\n[fen \"4k3/8/8/8/8/8/8/4K3 B - -\"]\nKd7 *")[0].tag("White"),
        Some("A")
    );
}

#[test]
fn moves_may_be_spelt_in_any_usual_way() {
    let export = "1. e4 Nf6 2. e5 d5 3. exd6 Bf5 4. dxc7 e6 5. cxb8=Q Be7 6. Nf3 O-O $5 1/2-1/2";
    let spellings = [
        "1.e4 Nf6 2.e5 d5 3.exd6e.p. Bf5 4.dxc7 e6 5.cxb8Q Be7 6.Nf3 0-0!? ½-½",
        "1. e4 1... Nf6 2. e5 2. ... d5 3. exd6 e.p. 3…Bf5 4. dc7 e6 5. cb8(Q) Be7 6. Nf3 O–O !? ½–½",
        "1. e2-e4 Ng8-f6 2. e4–e5 d7-d5 3. e5xd6 Bc8-f5 4. d6:c7 e7-e6 5. c7xb8=Q Bf8-e7 6. Ng1-f3 o-o!? 1/2",
        "e2e4 g8f6 e4e5 d7d5 e5d6 c8f5 d6c7 e7e6 c7b8q f8e7 g1f3 e8g8 $5 0.5-0.5",
        "1. e4 ♞f6 2. e5 d5 3. e×d6 (e.p.) ♝f5 4. dxc7 e6 5. cxb8=♕ ♝e7 6. ♘f3 0—0⁉ 1/2 - 1/2",
        "1. E4 NF6 2. E5 D5 3. EXD6 BF5 4. DXC7 E6 5. CXB8=Q BE7 6. NF3 O-O!? 1/2-1/2",
        "1 e4 nf6, 2 e5 d5, 3 ed ep Bf5, 4 dc e6, 5 cb=Q Be7, 6 nf3 00 !? 1/2-1/2",
        "1.e4 Sf6 2.e5 d5 3.exd6 Lf5 4.dxc7 e6 5.cxb8D Le7 6.Sf3 O-O!? 1/2-1/2",
    ];
    for text in spellings {
        assert_eq!(movetext(&clean("typed", text)[0]), export, "{text}");
    }
}

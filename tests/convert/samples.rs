//! Real files, which are not part of the project, against the results that come with them.

use std::{collections::BTreeMap, env, fs, path::PathBuf};

use cchess::internals::formats::read_all;

use crate::{Folder, final_positions_by_pgn_extract, outcome};

fn sample(name: &str) -> Option<PathBuf> {
    let usual = || PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../shared/samples");
    let path = env::var_os("CCHESS_SAMPLES").map_or_else(usual, PathBuf::from).join(name);
    if !path.exists() {
        crate::support::skip(&format!("there is no {}", path.display()));
    }
    path.exists().then_some(path)
}

#[test]
fn every_expected_result_holds() {
    for table in ["pgn", "typed", "javachess"]
        .map(|name| sample(&format!("{name}/EXPECTED.tsv")))
        .into_iter()
        .flatten()
    {
        let text = fs::read_to_string(&table).unwrap();
        let mut files: BTreeMap<&str, Vec<Vec<&str>>> = BTreeMap::new();
        for row in text.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>()) {
            files.entry(row[0]).or_default().push(row);
        }
        for (name, rows) in files {
            let (path, folder) = (table.with_file_name(name), Folder::with(&[]));
            let fens: Vec<&str> = rows.iter().map(|row| row[row.len() - 1]).collect();
            let run = outcome(folder.command("--to fen").arg(&path));
            assert_eq!((run.code, run.out.lines().collect()), (0, fens.clone()), "{name}");
            let is_utf8 = String::from_utf8(fs::read(&path).unwrap()).is_ok();
            assert_eq!(run.err.is_empty(), is_utf8, "{name}: {}", run.err);
            assert!(run.err.lines().all(|line| line.contains("note: this is not UTF-8")), "{name}");

            for (entry, row) in read_all(&path, &fs::read(&path).unwrap()).into_iter().zip(&rows) {
                let plies = if let [_, _, plies, _] = row[..] { plies } else { "0" };
                assert_eq!(
                    entry.record.unwrap().legal_moves().count().to_string(),
                    plies,
                    "{name}"
                );
            }
            assert_eq!(outcome(folder.command("-o out.pgn").arg(&path)).code, 0);
            if let Some(positions) = final_positions_by_pgn_extract(&folder.path("out.pgn")) {
                assert_eq!(positions, fens, "{name}");
            }
        }
    }
}

#[test]
fn accented_names_come_out_whole() {
    let Some(typed) = sample("typed") else { return };
    let pgn = outcome(Folder::with(&[]).command("").arg(typed)).out;
    for name in ["Müller", "Sørensen", "Sørensen, Bjørn", "Østergaard, Jens"] {
        assert!(pgn.contains(&format!("\"{name}\"")), "{name}");
    }
}

#[test]
fn javachess_own_book_is_written_back_as_it_was() {
    let Some(book) = sample("javachess/openings.txt") else { return };
    let run = outcome(Folder::with(&[]).command("--to book").arg(&book));
    assert!(run.out.split_whitespace().eq(fs::read_to_string(book).unwrap().split_whitespace()));
}

#[test]
fn the_example_of_nictopgn_has_one_repair() {
    let Some(manual) = sample("../manuals/nictopgn.txt") else { return };
    let manual = fs::read_to_string(manual).unwrap();
    let example = &manual[manual.find("Keycode:").unwrap()..manual.find("HISTORY").unwrap()];
    let folder = Folder::with(&[("EXAMPLE.PRN", example)]);
    let run = folder.convert("EXAMPLE.PRN");
    assert!(run.code == 1 && run.err.starts_with("EXAMPLE.PRN:9: 19...Bxd5 is illegal"), "{run:?}");
    assert!(run.err.contains("19...Nxd5") && run.out.contains("46.Rd1}"), "{run:?}");
    let run = folder.convert("EXAMPLE.PRN --repair --to fen");
    assert_eq!(
        (run.code, &*run.out),
        (0, "3N1r2/2Qn2bk/pp3qpp/P7/7P/6B1/1P3PP1/3R2K1 b - - 4 46\n")
    );
}

#[test]
fn the_example_of_chessrp3_converts() {
    let Some(manual) = sample("../manuals/chessrp3.txt") else { return };
    let manual = fs::read_to_string(manual).unwrap().replace('│', "");
    let example: Vec<&str> = manual.lines().skip(3).take(3).collect();
    let run = Folder::with(&[("A.CHX", &example.join("\n"))]).convert("A.CHX --to fen");
    assert_eq!(run.out, "rn1qkbnr/p1pppppp/bp6/8/3P4/2N5/PPP1PPPP/R1BQKBNR w KQkq - 2 3\n");
}

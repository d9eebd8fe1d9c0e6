//! The last line of `scripts/test`.

use std::{env, fs, process::Command};

use crate::support::skip;

/// Returns the last line and the exit status.
fn tally(log: &str, cargo_status: i32) -> (String, i32) {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, log).unwrap();
    let mut awk = Command::new("awk");
    awk.args(["-v", &format!("cargo_status={cargo_status}"), "-f", "scripts/tally.awk"]);
    let output = awk.arg(file.path()).output().unwrap();
    let text = String::from_utf8(output.stdout).unwrap();
    (text.lines().last().unwrap().to_owned(), output.status.code().unwrap())
}

#[test]
fn a_skipped_test_says_so_and_is_not_counted_as_passed() {
    // The test runs a second copy of itself, which skips.
    if env::var_os("CCHESS_TALLY_SKIPS").is_some() {
        skip("one reason");
        return skip("another reason");
    }
    let mut shell = Command::new("sh");
    shell.args(["-c", "\"$0\" tally::a_skipped_test 2>&1"]).arg(env::current_exe().unwrap());
    let log = shell.env("CCHESS_TALLY_SKIPS", "1").output().unwrap().stdout;
    let log = String::from_utf8(log).unwrap();
    assert!(log.contains("is_not_counted_as_passed: one reason\n"), "{log}");
    assert_eq!(tally(&log, 0), ("0 passed, 0 failed, 1 skipped".to_owned(), 0));
}

#[test]
fn every_kind_of_failure_is_counted() {
    let sound = "running 4 tests\ntest result: ok. 3 passed; 0 failed; 1 ignored;\n";
    let failing = "running 2 tests\nskipped: a::b: why\nfailures:\n    a::b\n\
                   test result: FAILED. 1 passed; 1 failed; 0 ignored;\n";
    let dying = "running 9 tests\n";
    let all = [dying, sound, failing, dying].concat();
    assert_eq!(tally(&all, 101), ("4 passed, 3 failed, 1 skipped".to_owned(), 1));
    assert_eq!(tally("error: no build\n", 101), ("0 passed, 1 failed, 0 skipped".to_owned(), 1));
}

//! The import rules of `docs/architecture.md`, checked on the source.

use std::{collections::BTreeSet, fs, path::Path};

const BELOW_APP: &str =
    "ansi hayes chess pc link conference engine kriegspiel formats play settings";
/// Only `host` and `cli` may name these.
const THE_WORLD: [&str; 16] = [
    "std::fs",
    "std::net",
    "std::thread",
    "std::process",
    "std::env",
    "Instant::now",
    "SystemTime::now",
    "Zoned::now",
    "winit::",
    "rodio::",
    "serialport::",
    "softbuffer::",
    "rayon::",
    "getrandom::",
    "println!",
    "stdin()",
];

fn may_import(module: &str) -> String {
    match module {
        "ansi" | "chess" | "pc" | "link" => String::new(),
        "conference" => "ansi chess".into(),
        "hayes" => "settings".into(),
        "engine" | "kriegspiel" | "formats" => "chess".into(),
        "play" => "chess conference".into(),
        "settings" => "pc link conference".into(),
        "app" => BELOW_APP.into(),
        "machine" => format!("{BELOW_APP} app"),
        "host" => format!("{BELOW_APP} app machine"),
        "cli" => format!("{BELOW_APP} app machine host"),
        _ => panic!("the module {module} has no rule"),
    }
}

/// The first name of each path under `root`, also in a group such as `crate::{a::B, c}`.
fn children_of(root: &str, source: &str) -> BTreeSet<String> {
    let name = |text: &str| {
        text.trim_start().chars().take_while(|c| c.is_alphanumeric() || *c == '_').collect()
    };
    let mut names = BTreeSet::new();
    for rest in source.split(&format!("{root}::")).skip(1) {
        names.insert(name(rest));
        let mut depth = 0;
        for (at, character) in rest.char_indices().take_while(|_| rest.starts_with('{')) {
            depth += i32::from(character == '{') - i32::from(character == '}');
            match (depth, character) {
                (0, _) => break,
                (1, '{' | ',') => drop(names.insert(name(&rest[at + 1..]))),
                _ => {}
            }
        }
    }
    names.remove("");
    names
}

fn offences(module: &str, source: &str) -> Vec<String> {
    let source = source.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code: String = source.lines().filter(|line| !line.trim_start().starts_with("//")).collect();
    let allowed = format!("{module} {}", may_import(module));
    let mut found: Vec<String> = children_of("crate", &code).into_iter().collect();
    found.retain(|import| !allowed.split(' ').any(|known| known == import));
    if !matches!(module, "host" | "cli") {
        let from_std = children_of("std", &code);
        let named = |thing: &&str| {
            code.contains(thing)
                || thing.strip_prefix("std::").is_some_and(|name| from_std.contains(name))
        };
        found.extend(THE_WORLD.into_iter().filter(named).map(str::to_owned));
    }
    found
}

#[test]
fn every_module_keeps_to_its_imports() {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let pattern = format!("{}/*/**/*.rs", glob::Pattern::escape(source.to_str().unwrap()));
    let files: Vec<_> = glob::glob(&pattern)
        .unwrap()
        .flatten()
        .filter(|file| !file.ends_with("tests.rs"))
        .collect();
    assert!(files.len() > 50);
    for file in files {
        let module = file.strip_prefix(&source).unwrap().iter().next().unwrap().to_str().unwrap();
        let offences = offences(module, &fs::read_to_string(&file).unwrap());
        assert!(offences.is_empty(), "{} uses {offences:?}", file.display());
    }
}

#[test]
fn the_check_sees_offences() {
    assert_eq!(offences("play", "use crate::{chess::{Game, Move},\n app::App};"), ["app"]);
    assert_eq!(
        offences("app", "use std::{fmt, fs};\nlet now = Instant::now();"),
        ["std::fs", "Instant::now"]
    );
    assert!(offences("host", "use std::fs;\nuse crate::machine::Machine;").is_empty());
}

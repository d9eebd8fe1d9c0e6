//! The rules of `docs/architecture.md`, checked on the source.

#[path = "support/source.rs"]
mod source;

use std::{
    collections::{BTreeMap, BTreeSet},
    path::Path,
};

use source::{Name, Source};

const BELOW_APP: &str =
    "chess pc link ansi hayes conference engine kriegspiel formats play settings transfer";

/// Each folder, and all that it may import from outside itself. A file obeys the rule of every
/// folder that it is in.
const RULES: &[(&str, &[&str])] = &[
    ("chess", &[]),
    ("pc", &[]),
    ("link", &[]),
    ("ansi", &[]),
    ("hayes", &["settings"]),
    ("transfer", &["pc"]),
    ("conference", &["chess ansi"]),
    ("engine", &["chess"]),
    ("kriegspiel", &["chess"]),
    ("formats", &["chess"]),
    ("play", &["chess conference ansi kriegspiel"]),
    ("play/game", &["chess"]),
    ("settings", &["pc link conference"]),
    ("app", &[BELOW_APP]),
    ("app/core", &[BELOW_APP]),
    ("app/text", &[BELOW_APP, "app/core"]),
    ("machine", &[BELOW_APP, "app"]),
    ("host", &[BELOW_APP, "app machine"]),
    ("cli", &[BELOW_APP, "app machine host"]),
];

/// The core knows no screen, key or video, and so none of these.
const NOT_FOR_THE_CORE: [&str; 6] =
    ["app/window", "pc/input", "pc/monitor", "pc/mouse", "pc/sprite", "pc/speaker"];

/// The children of each of these are kinds of one thing, and none imports another.
const SEPARATE_CHILDREN: [&str; 1] = ["app/window/screens"];

/// None of these remotes imports another.
const REMOTES: [&str; 4] = ["play/peer", "play/fics", "play/lichess", "play/kriegspiel"];

/// Only `host` and `cli` may name these.
const THE_WORLD: [&str; 17] = [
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
    "ureq::",
    "println!",
    "stdin()",
];

fn the_source() -> Source {
    let source = Source::read(Path::new("src"));
    assert!(source.modules.len() > 50);
    source
}

fn is_in(module: &Name, folder: &str) -> bool {
    format!("{}/", module.join("/")).starts_with(&format!("{folder}/"))
}

fn forbidden_imports(source: &Source) -> Vec<String> {
    let mut found = Vec::new();
    for (importer, origin) in source.imports() {
        for (folder, allowed) in RULES {
            let mut allowed = allowed.iter().flat_map(|group| group.split(' '));
            if is_in(&importer, folder)
                && !is_in(&origin, folder)
                && !allowed.any(|other| is_in(&origin, other))
            {
                found.push(format!("{} imports {}", importer.join("/"), origin.join("/")));
            }
        }
        let shows_the_core_a_screen = is_in(&importer, "app/core")
            && NOT_FOR_THE_CORE.iter().any(|folder| is_in(&origin, folder));
        let joins_children = SEPARATE_CHILDREN.iter().any(|folder| {
            let child = folder.split('/').count();
            is_in(&importer, folder)
                && is_in(&origin, folder)
                && importer
                    .get(child)
                    .zip(origin.get(child))
                    .is_some_and(|(ours, theirs)| ours != theirs)
        });
        let remote_of = |module| REMOTES.iter().find(|folder| is_in(module, folder));
        let joins_remotes = remote_of(&importer)
            .zip(remote_of(&origin))
            .is_some_and(|(ours, theirs)| ours != theirs);
        if shows_the_core_a_screen || joins_children || joins_remotes {
            found.push(format!("{} imports {}", importer.join("/"), origin.join("/")));
        }
    }
    found
}

fn uses_of_the_world(source: &Source) -> Vec<String> {
    let mut found = Vec::new();
    for (name, module) in &source.modules {
        if is_in(name, "host") || is_in(name, "cli") {
            continue;
        }
        for thing in THE_WORLD {
            if module.code.contains(thing) || module.uses_path(thing) {
                found.push(format!("{} uses {thing}", name.join("/")));
            }
        }
    }
    found
}

/// Finds circles among the children of each module. An import counts for the two siblings that
/// hold its ends, so one search covers files and folders, and leaves out a module and its children.
fn circles(source: &Source) -> Vec<String> {
    let mut siblings: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    let mut imports = Vec::new();
    for (importer, origin) in source.imports() {
        if let Some(fork) = importer.iter().zip(&origin).position(|(ours, theirs)| ours != theirs) {
            let (from, to) = (importer[..=fork].join("/"), origin[..=fork].join("/"));
            siblings.entry(from.clone()).or_default().insert(to.clone());
            imports.push((
                from,
                to,
                format!("{} imports {}", importer.join("/"), origin.join("/")),
            ));
        }
    }
    imports.retain(|(from, to, _)| leads_to(&siblings, to, from));
    imports.into_iter().map(|(_, _, import)| import).collect()
}

fn leads_to(imports: &BTreeMap<String, BTreeSet<String>>, start: &str, goal: &str) -> bool {
    let mut seen = BTreeSet::from([start]);
    let mut waiting = vec![start];
    while let Some(module) = waiting.pop() {
        for next in imports.get(module).into_iter().flatten() {
            if seen.insert(next) {
                waiting.push(next);
            }
        }
    }
    seen.contains(goal)
}

fn methods_away_from_their_type(source: &Source) -> Vec<String> {
    let mut found = Vec::new();
    for (name, module) in &source.modules {
        for stranger in module.implemented.difference(&module.types) {
            found.push(format!("{} has methods of {stranger}", name.join("/")));
        }
    }
    found
}

/// Returns the modules that name a `Result` whose error is a bare `String`.
fn errors_that_are_text(source: &Source) -> Vec<String> {
    let mut found = Vec::new();
    for (name, module) in &source.modules {
        let code = module.code.replace("->", "").replace(' ', "");
        for (at, opening) in code.match_indices("Result<") {
            let arguments = up_to_closing_bracket(&code[at + opening.len()..]);
            if arguments.trim_end_matches(',').ends_with(",String") {
                found.push(format!("{} has Result<{arguments}>", name.join("/")));
            }
        }
    }
    found
}

fn up_to_closing_bracket(code: &str) -> &str {
    let mut depth = 0;
    for (at, next) in code.char_indices() {
        match next {
            '<' => depth += 1,
            '>' if depth == 0 => return &code[..at],
            '>' => depth -= 1,
            _ => {}
        }
    }
    code
}

fn assert_none(offences: &[String]) {
    assert!(offences.is_empty(), "\n{}", offences.join("\n"));
}

#[test]
fn every_folder_has_a_rule() {
    let mut modules: Vec<Name> = the_source().modules.into_keys().collect();
    modules.retain(|module| !RULES.iter().any(|(folder, _)| is_in(module, folder)));
    assert!(modules.is_empty(), "{modules:?}");
}

#[test]
fn every_folder_keeps_to_its_imports() {
    assert_none(&forbidden_imports(&the_source()));
}

#[test]
fn only_host_and_cli_touch_the_world() {
    assert_none(&uses_of_the_world(&the_source()));
}

#[test]
fn there_is_no_circle_of_imports() {
    assert_none(&circles(&the_source()));
}

#[test]
fn a_types_methods_stand_in_its_own_file() {
    assert_none(&methods_away_from_their_type(&the_source()));
}

#[test]
fn errors_are_types() {
    assert_none(&errors_that_are_text(&the_source()));
}

#[test]
fn an_error_that_is_text_is_seen() {
    let text = "fn a() -> Result<Vec<u8>, String> {}\nfn b() -> Result<Map<u8, String>, Fault> {}";
    let source = Source::of([("chess/mod.rs", text)]);
    assert_eq!(errors_that_are_text(&source), ["chess has Result<Vec<u8>,String>"]);
}

#[test]
fn a_forbidden_import_is_seen() {
    let source = Source::of([
        ("app/mod.rs", "pub struct App;"),
        ("chess/mod.rs", "pub struct Move;"),
        ("play/mod.rs", "use crate::{app::App, chess::Move};"),
        ("engine/mod.rs", "fn go() { assert!(crate::app::App::is_up()) }"),
    ]);
    assert_eq!(forbidden_imports(&source), ["engine imports app", "play imports app"]);
}

#[test]
fn a_key_in_the_core_and_a_screen_in_another_are_seen() {
    let source = Source::of([
        ("pc/input.rs", "pub struct Key;"),
        ("app/mod.rs", ""),
        ("app/core/mod.rs", "use crate::pc::input::Key;"),
        ("app/window/screens/mod.rs", ""),
        ("app/window/screens/help.rs", "pub struct Help;"),
        ("app/window/screens/start.rs", "use super::help::Help;"),
    ]);
    let expected =
        ["app/core imports pc/input", "app/window/screens/start imports app/window/screens/help"];
    assert_eq!(forbidden_imports(&source), expected);
}

#[test]
fn a_remote_in_another_is_seen() {
    let source = Source::of([
        ("play/mod.rs", ""),
        ("play/peer/mod.rs", "pub struct Router;"),
        ("play/fics/mod.rs", "use super::peer::Router;"),
    ]);
    assert_eq!(forbidden_imports(&source), ["play/fics imports play/peer"]);
}

#[test]
fn a_use_of_the_world_is_seen() {
    let text = "use std::{fmt, fs};\nfn go() { Instant::now(); }";
    let source = Source::of([("app/mod.rs", text), ("host/mod.rs", text)]);
    assert_eq!(uses_of_the_world(&source), ["app uses std::fs", "app uses Instant::now"]);
}

#[test]
fn a_circle_of_files_is_seen_through_a_re_export() {
    let source = Source::of([
        ("play/mod.rs", "pub use clock::Clock; pub struct Seat;"),
        ("play/clock.rs", "use super::{Seat, game::Game}; pub struct Clock;"),
        ("play/game.rs", "use super::Clock; pub struct Game;"),
    ]);
    assert_eq!(circles(&source), ["play/clock imports play/game", "play/game imports play/clock"]);
}

#[test]
fn a_circle_of_folders_is_seen_where_no_files_form_one() {
    let source = Source::of([
        ("app/art/mod.rs", ""),
        ("app/art/font.rs", "pub struct Font;"),
        ("app/art/pieces.rs", "use crate::app::painter::Painter;"),
        ("app/mod.rs", ""),
        ("app/painter.rs", "use super::art::font::Font; pub struct Painter;"),
    ]);
    assert_eq!(circles(&source).len(), 2);
}

#[test]
fn methods_in_another_file_are_seen() {
    let source = Source::of([
        ("play/game.rs", "pub struct Game; impl Game {}"),
        ("play/offers.rs", "impl Game {} impl Display for Game {}"),
    ]);
    assert_eq!(methods_away_from_their_type(&source), ["play/offers has methods of Game"]);
}

//! The settings, directory and macro files, as the program writes them and as people edit them.

use std::time::Duration;

use cchess::internals::{
    pc::{
        serial::{Framing, Parity},
        video::Adapter,
    },
    settings::{
        Settings, Stored, Way,
        directory::{Directory, DirectoryEntry, SLOTS},
        macros::{MacroPart, Macros, expand, expand_for_modem},
    },
};
use proptest::{prelude::*, test_runner::RngSeed};

const DEFAULTS: &str = include_str!("fixtures/v1.dft");
const DIRECTORY: &str = include_str!("fixtures/v1.dir");
const MACROS: &str = include_str!("fixtures/v1.key");

#[test]
fn version_1_settings_open() {
    let expected = Settings {
        analysis_engine: None,
        id: Some("Ann".into()),
        adapter: Adapter::Ega,
        palette: Some("amber".into()),
        exact_pixels: true,
        legend: false,
        keyboard_buffer: false,
        text_lines: Some(12),
        level: 5,
        engine: None,
        clock: None,
        window_size: None,
        save_file: "Søren.sav".into(),
        log_file: r"C:\new\talk.log".into(),
        millisecond_loop: 432,
        cpu_mhz: 8.0,
        break_ms: 500,
        advert: false,
        exit_query: true,
        echo: true,
        suppress_blank_lines: true,
        status_line: true,
        ice_colors: false,
        ega_43_rows: false,
        rts_cts: true,
        port: "COM3".into(),
        framing: Framing { speed: 2400, data_bits: 8, parity: Parity::Odd, stop_bits: 2 },
        com: [None, None, Some("/dev/ttyUSB0".into()), None],
        modem_init: "ATZ!".into(),
        modem_dial: "ATDP".into(),
        modem_hang_up: "~~~+++~~~ATH!".into(),
        dial_seconds: 45,
        redial_seconds: 10,
        last_route: Some(Way::Irc),
        last_address: "ircs://irc.example.org/#chess".into(),
        last_framing: Framing::SERIAL,
    };
    assert_eq!(Settings::parse(DEFAULTS).as_ref(), Ok(&expected));
    assert_eq!(Settings::parse(&expected.rewrite("").unwrap()), Ok(expected));
}

#[test]
fn version_1_directory_and_macros_open() {
    let entries = Directory::parse(DIRECTORY).unwrap().entries;
    let club = DirectoryEntry {
        name: "Café Échecs".into(),
        number: "555-0100".into(),
        framing: Framing { speed: 1200, ..Framing::SERIAL },
        echo: true,
        script: Some("club.txt".into()),
        prefix: None,
        utf8: false,
    };
    assert_eq!(entries[&1], club);
    assert!(entries[&100].is_url() && entries.len() == 2);
    let keys = Macros::parse(MACROS).unwrap().keys;
    assert_eq!([&keys[1], &keys[2], &keys[0]], ["good game!", "", "^C~/quit !"]);
}

#[test]
fn a_new_file_explains_every_key() {
    let text = Settings::default().rewrite("").unwrap();
    let lines: Vec<&str> = text.lines().collect();
    let keys = lines.windows(2).filter(|pair| !pair[1].is_empty() && !pair[1].starts_with('#'));
    assert_eq!(keys.filter(|pair| pair[0].starts_with("# ")).count(), Settings::FIELDS.len() + 1);
    assert_eq!(Settings::default().rewrite(&text), Ok(text));
}

#[test]
fn a_save_keeps_comments_spelling_and_unknown_keys() {
    let old = "# mine\nBreak-MS = 100 # short\nlater = '''\nid = x\n'''\n\n[future]\nlevel = 99\n";
    let settings = Settings { break_ms: 200, ..Settings::parse(old).unwrap() };
    let new = settings.rewrite(old).unwrap();
    assert!(new.starts_with("# mine\nBreak-MS = 200 # short\nlater = '''\nid = x\n'''\n"), "{new}");
    assert!(new.ends_with("[future]\nlevel = 99\n"), "{new}");
    assert_eq!(Settings::parse(&new), Ok(settings));
}

fn reads_alike_as_people_save_it<T: Stored + PartialEq + std::fmt::Debug>(clean: &str) {
    let shout = |line: &str| match line.split_once('=') {
        Some((key, " true" | " false" | " \"even\"")) => {
            key.to_uppercase() + &line[key.len()..].to_uppercase() + "\n"
        }
        _ => format!("{line}\n"),
    };
    for form in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{FEFF}{clean}\u{1A}"),
        clean.trim_end().to_owned(),
        format!("\n\nMy chess set-up\n\n{clean}"),
        clean.replace("\n\n", "\n\u{C}\n"),
        clean.replace(" = ", "\u{A0}=\t"),
        clean.replace('\n', "\u{A0}\n\t"),
        clean.replace("= \"", "= “").replace("\"\n", "”\n"),
        clean.lines().map(shout).collect(),
    ] {
        let read = T::parse(&form).unwrap_or_else(|fault| panic!("{fault} in {form:?}"));
        assert_eq!(read, T::parse(clean).unwrap(), "{form:?}");
        assert_eq!(T::parse(&read.rewrite(&form).unwrap()), Ok(read));
    }
}

#[test]
fn files_read_alike_as_people_save_them() {
    reads_alike_as_people_save_it::<Settings>(DEFAULTS);
    reads_alike_as_people_save_it::<Directory>(DIRECTORY);
    reads_alike_as_people_save_it::<Macros>(MACROS);
}

#[test]
fn forgotten_quotes_and_windows_paths_are_understood() {
    let text =
        "adapter = CGA # old\nadvert = No\nsave_file = \"C:\\games\\a.sav\"\nspeed = \"1200\"";
    let read = Settings::parse(text).unwrap();
    assert_eq!((read.adapter, read.advert, read.framing.speed), (Adapter::Cga, false, 1200));
    assert_eq!(read.save_file, r"C:\games\a.sav");
}

#[test]
fn a_fault_names_its_line_and_cure_and_the_file_is_never_rewritten() {
    for (text, expected) in [
        ("\nlevel = 9", "2: level is \"9\", but it must be a number from 1 to 8"),
        ("cpu_mhz = nan", "1: cpu_mhz is \"NaN\", but it must be a number from 1 to 1000"),
        ("\r\radapter = 'vga'", "3: adapter is \"vga\", but it must be one of \"CGA\""),
        ("version = 2", "1: format version 2 is from a later CCHESS"),
        ("echo = true\nECHO = false", "2: echo is set twice"),
        ("log_file = \"C:\\new\"", "1: log_file is \"C:\\new\", but it must be free of control"),
        ("id = [1]", "1: id must be one word"),
        ("not a settings file", "1: "),
        ("adapter: cga\nlevel = 1", "1: "),
        ("level = 1\nid = \"cut", "2: "),
        ("last_address = irc://host/#chess", "1: "),
        (&"#".repeat(300_000), "1: the file is over the limit of 256 KiB"),
    ] {
        let fault = Settings::parse(text).unwrap_err();
        assert!(fault.to_string().starts_with(expected), "{fault}");
        assert_eq!(Settings::default().rewrite(text), Err(fault));
    }
}

#[test]
fn no_directory_entry_is_dropped_in_silence() {
    for (text, line) in [
        ("[101]\nnumber = '1'", 1),
        ("[1]\nnumber = '1'\n[01]\nnumber = '2'", 3),
        ("\n[club]\nnumber = '1'", 2),
        ("[[entry]]\nnumber = '1'", 1),
        ("[1]\nname = 'club'", 1),
    ] {
        assert_eq!(Directory::parse(text).unwrap_err().line, line, "{text}");
    }
}

#[test]
fn a_full_directory_is_saved_and_an_entry_removed() {
    let entry = |slot| {
        (slot, DirectoryEntry { number: format!("555-{slot}"), ..DirectoryEntry::default() })
    };
    let mut directory = Directory { entries: SLOTS.map(entry).collect() };
    let full = directory.rewrite("[007]\nnumber = 1\nsysop = 'Bo'").unwrap();
    directory.entries.remove(&50);
    let text = directory.rewrite(&full).unwrap();
    assert!(text.contains("[007]\nnumber = \"555-7\"\nsysop = 'Bo'"), "{text}");
    assert_eq!(Directory::parse(&text), Ok(directory));
}

#[test]
fn macro_escapes_expand() {
    let text = |text: &str| MacroPart::Text(text.into());
    let pause = || MacroPart::Pause(Duration::from_millis(500));
    assert_eq!(expand("hi!|^c^[~é"), [text("hi\r\x1B\x03\x1B"), pause(), text("é")]);
    assert_eq!(expand("!!||^^~~!!! 2^3 ^"), [text("!|^~!\r 2^3 ^")]);
    assert_eq!(expand_for_modem("~~+++"), [pause(), pause(), text("+++")]);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1987), failure_persistence: None, cases: 1000, ..Default::default()
    })]

    #[test]
    fn any_text_survives_a_save(text in "[ -~é“”’\u{A0}]{0,12}|[\"'#\\\\ =”]{0,9}") {
        let mut macros = Macros::default();
        macros.keys[1].clone_from(&text);
        macros.keys[3] = text;
        prop_assert_eq!(Macros::parse(&macros.rewrite(MACROS).unwrap()), Ok(macros));
    }

    #[test]
    fn whatever_opens_can_be_saved(at in 0..900usize, cut in 0..9usize, noise in "[\"'#=\\[\n\r“é.a1 ]{0,5}") {
        let chars = || DEFAULTS.chars();
        let text: String = chars().take(at).chain(noise.chars()).chain(chars().skip(at + cut)).collect();
        if let Ok(read) = Settings::parse(&text) {
            prop_assert_eq!(Settings::parse(&read.rewrite(&text).unwrap()), Ok(read));
        }
    }
}

#[test]
fn a_window_size_is_a_width_and_a_height() {
    let size = |text: &str| {
        Settings::parse(&format!("window_size = \"{text}\"")).map(|it| it.window_size).ok()
    };
    assert_eq!([size("900 X 700"), size("")], [Some(Some((900, 700))), Some(None)]);
    assert_eq!([size("900"), size("0x700"), size("900x-1")], [None; 3]);
}

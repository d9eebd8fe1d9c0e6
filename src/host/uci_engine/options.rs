//! An engine declares its options, and these commands set those which we use.

use std::{collections::BTreeMap, ops::RangeInclusive};

use crate::engine::Level;

/// These set an engine's strength: the standard's own option, Stockfish's and ours.
const STRENGTH_OPTIONS: [&str; 3] = ["UCI_Elo", "Skill Level", "Level"];
const MULTI_PV: &str = "MultiPV";
const CHESS960: &str = "UCI_Chess960";
const OWN_BOOK: &str = "OwnBook";

/// This is what we set an engine up for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct EngineSettings {
    pub level: Level,
    pub lines: usize,
    pub is_chess960: bool,
}

#[derive(Default)]
pub(super) struct EngineOptions {
    /// These are the ranges of the options that take a number.
    ranges: BTreeMap<&'static str, RangeInclusive<i32>>,
    has_own_book: bool,
    has_chess960: bool,
}

impl EngineOptions {
    /// Takes note of a line such as `option name Level type spin default 8 min 1 max 8`, and passes
    /// over any other. By the standard, the case of a name does not matter.
    pub fn read(&mut self, line: &str) {
        let Some(declaration) = line.strip_prefix("option name ") else { return };
        let Some((name, details)) = declaration.split_once(" type ") else { return };
        let number_after = |key| {
            let mut words = details.split_whitespace().skip_while(|word| *word != key);
            words.nth(1)?.parse().ok()
        };
        self.has_own_book |= name.eq_ignore_ascii_case(OWN_BOOK);
        self.has_chess960 |= name.eq_ignore_ascii_case(CHESS960);
        let mut numeric = STRENGTH_OPTIONS.into_iter().chain([MULTI_PV]);
        let known = numeric.find(|known| known.eq_ignore_ascii_case(name));
        if let (Some(name), Some(min), Some(max)) =
            (known, number_after("min"), number_after("max"))
        {
            self.ranges.insert(name, min..=max);
        }
    }

    pub fn has_chess960(&self) -> bool {
        self.has_chess960
    }

    /// Returns the commands that switch the engine's own book off and carry out the settings. The
    /// levels are spread evenly over an option's range.
    pub fn commands_for(&self, settings: EngineSettings) -> Vec<String> {
        let EngineSettings { level, lines, is_chess960 } = settings;
        let mut commands = Vec::new();
        if self.has_own_book {
            commands.push(set_option(OWN_BOOK, false));
        }
        if self.has_chess960 {
            commands.push(set_option(CHESS960, is_chess960));
        }
        if let Some(range) = self.ranges.get(MULTI_PV) {
            let most = usize::try_from(*range.end()).unwrap_or(1);
            commands.push(set_option(MULTI_PV, lines.min(most).max(1)));
        }
        let above_weakest = |level: Level| i64::from(level.number() - Level::WEAKEST.number());
        for name in STRENGTH_OPTIONS {
            let Some(range) = self.ranges.get(name) else { continue };
            if name == "UCI_Elo" {
                commands.push(set_option("UCI_LimitStrength", level < Level::FULL));
            }
            let (min, max) = (i64::from(*range.start()), i64::from(*range.end()));
            let value = min + (max - min) * above_weakest(level) / above_weakest(Level::FULL);
            commands.push(set_option(name, value));
        }
        commands
    }
}

fn set_option(name: &str, value: impl std::fmt::Display) -> String {
    format!("setoption name {name} value {value}")
}

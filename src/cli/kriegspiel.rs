//! This module reads the options of `cchess kriegspiel`, and refuses those that do not go with it.

use super::{
    error::UsageError,
    options::{Options, Play},
};
use crate::{
    app::{LineWords, core::KriegspielOptions},
    kriegspiel::KriegspielLevel,
    link::Address,
};

pub fn read(
    options: &Options,
    is_kriegspiel: bool,
    line: Option<&LineWords>,
    has_file: bool,
) -> Result<KriegspielOptions, UsageError> {
    if !is_kriegspiel {
        let ours = [("--rules", options.rules.is_some()), ("--referee", options.referee.is_some())];
        return first_given(ours).map_or(Ok(KriegspielOptions::default()), |option| {
            Err(UsageError::OnlyInKriegspiel(option))
        });
    }
    let address = line.and_then(|line| line.address.as_ref());
    let plays_computer = options.play == Some(Play::Computer);
    if let Some(unfit) = first_given([
        ("a chess server", address.is_some_and(Address::is_server)),
        ("--guest", options.guest),
        ("--watch", options.watch.is_some()),
        ("--classic on a line", options.classic && line.is_some()),
        ("--play computer on a line", plays_computer && line.is_some()),
        ("both --play computer and a file or folder", plays_computer && has_file),
        (
            "--referee outside IRC",
            options.referee.is_some() && !matches!(address, Some(Address::Irc(_))),
        ),
    ]) {
        return Err(UsageError::NotInKriegspiel(unfit));
    }
    let meetings = [("--start", options.start.is_some()), ("--await", options.awaited.is_some())];
    if let (Some(option), None) = (first_given(meetings), line) {
        return Err(UsageError::NoLineFor(option));
    }
    let level = match options.level {
        Some(level) => KriegspielLevel::new(level.number()).ok_or(UsageError::KriegspielLevel)?,
        None => KriegspielLevel::default(),
    };
    Ok(KriegspielOptions {
        rules: options.rules.unwrap_or_default(),
        computer: plays_computer.then_some(level),
        referee: options.referee.clone(),
    })
}

fn first_given<const N: usize>(options: [(&'static str, bool); N]) -> Option<&'static str> {
    options.into_iter().find(|(_, is_given)| *is_given).map(|(name, _)| name)
}

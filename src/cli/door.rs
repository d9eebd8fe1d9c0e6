//! `cchess door` is a BBS door on standard input and output.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
    time::SystemTime,
};

use super::error::{Failure, UsageError, WorkError};
use crate::{
    app::{
        Home,
        text::door::{self, Caller, DoorConfig, STRONGEST_LEVEL},
    },
    engine::{EngineSource, Level, OnlyBuiltIn},
    host::{
        self,
        disk::{RealDisk, local_time},
    },
    pc::disk::Disk,
};

#[derive(Debug, clap::Args)]
pub struct Args {
    /// The BBS's DOOR32.SYS, DOOR.SYS or DORINFO1.DEF
    #[arg(value_name = "DROPFILE")]
    drop_file: PathBuf,
    /// Where the members' games live; give all nodes the same one
    #[arg(long, value_name = "DIR")]
    home: PathBuf,
    /// The computer's strength, unless the caller names one
    #[arg(long, value_name = "1..7", default_value_t)]
    level: Level,
}

pub fn run(args: Args) -> Result<ExitCode, Failure> {
    if args.level.number() > STRONGEST_LEVEL {
        return Err(UsageError::DoorLevel.into());
    }
    let config = DoorConfig {
        caller: read_caller(in_either_case(&args.drop_file))?,
        home: Home { disk: Arc::new(RealDisk), folder: args.home },
        calendar: || local_time(SystemTime::now()),
        engine: OnlyBuiltIn.opponent(None),
        level: args.level,
        seed: getrandom::u64().map_err(WorkError::NoRandomNumbers)?,
    };
    host::door::run(config).map_err(WorkError::File)?;
    Ok(ExitCode::SUCCESS)
}

fn read_caller(path: PathBuf) -> Result<Caller, WorkError> {
    let bytes = match RealDisk.read(&path) {
        Ok(bytes) => bytes,
        Err(cause) => return Err(WorkError::NoDropFile { path, cause }),
    };
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    door::read_drop_file(&name, &bytes).map_err(|cause| WorkError::BadDropFile { path, cause })
}

/// One BBS writes the name in capitals and the next in small letters.
fn in_either_case(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default();
    let others = [name.to_ascii_lowercase(), name.to_ascii_uppercase()];
    let other = others.into_iter().map(|name| path.with_file_name(name)).find(|it| it.exists());
    match other {
        Some(other) if !path.exists() => other,
        _ => path.to_owned(),
    }
}

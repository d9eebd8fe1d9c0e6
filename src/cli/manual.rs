//! The hidden `cchess manual DIR` writes the manual pages and the shell completions for a package.

use std::{fs, io, path::Path, path::PathBuf, process::ExitCode};

use clap::Command;
use clap_complete::Shell;

const SHELLS: [Shell; 4] = [Shell::Bash, Shell::Zsh, Shell::Fish, Shell::PowerShell];

#[derive(Debug, clap::Args)]
pub struct ManualArgs {
    /// The folder to write to
    folder: PathBuf,
}

/// `command` is the definition of the whole command line.
pub fn run(args: ManualArgs, command: Command) -> ExitCode {
    match write(command, &args.folder) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("cchess: cannot write to {}: {error}", args.folder.display());
            ExitCode::FAILURE
        }
    }
}

fn write(mut command: Command, folder: &Path) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    clap_mangen::generate_to(command.clone(), folder)?;
    for shell in SHELLS {
        clap_complete::generate_to(shell, &mut command, "cchess", folder)?;
    }
    Ok(())
}

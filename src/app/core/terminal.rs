//! This carries out the commands of the terminal side (the manual's section V).

use std::path::PathBuf;

use super::{
    command::{CommandError, TerminalCommand},
    connection::Connection,
    event::Notice,
    home::Home,
    preferences::Preferences,
};
use crate::transfer::{Plan, Protocol, TransferError, Upload};

pub fn handle(
    command: TerminalCommand,
    connection: &mut Connection,
    preferences: &mut Preferences,
) -> Result<Option<Notice>, CommandError> {
    let home = &preferences.config().home;
    match command {
        TerminalCommand::Type(text) => connection.type_text(&text)?,
        TerminalCommand::Send(text) => connection.send_text(&text)?,
        TerminalCommand::SendMacro(pieces) => connection.send_macro(pieces),
        TerminalCommand::Clear => connection.clear_terminal(),
        TerminalCommand::MaskParity(masks) => connection.set_masks_parity(masks),
        TerminalCommand::StartTranscript(path) => {
            if let Err(error) = connection.transcript_mut().start(&path, &*home.disk) {
                return Err(CommandError::File(home.explain("write", &path, &error)));
            }
            return Ok(Some(Notice::TranscriptOn(path)));
        }
        TerminalCommand::HoldTranscript(holds) => connection.transcript_mut().set_held(holds),
        TerminalCommand::StopTranscript => {
            let failure = write_transcript(connection, home);
            return Ok(failure.or(connection.transcript_mut().stop().map(Notice::TranscriptOff)));
        }
        TerminalCommand::Upload(protocol, paths) => {
            connection.start_transfer(plan_upload(protocol, &paths, home)?)?;
        }
        TerminalCommand::DownloadByZmodem => {
            connection.start_transfer(Plan::ZmodemDownload(home.downloads()))?;
        }
        TerminalCommand::DownloadByXmodem(name) => {
            connection.start_transfer(Plan::XmodemDownload(home.downloads(), name))?;
        }
        TerminalCommand::CancelTransfer => connection.cancel_transfer(),
        TerminalCommand::Show(shape) => preferences.set_terminal(shape),
    }
    Ok(None)
}

fn plan_upload(protocol: Protocol, paths: &[PathBuf], home: &Home) -> Result<Plan, CommandError> {
    let mut files = Vec::new();
    for path in paths {
        files.push(Upload::open(&*home.disk, path).map_err(|error| match error {
            TransferError::CannotRead(_, cause) => {
                CommandError::File(home.explain("read", path, &cause))
            }
            _ => CommandError::TooLargeToSend,
        })?);
    }
    if protocol == Protocol::Zmodem {
        return Ok(Plan::ZmodemUpload(files));
    }
    let [file] = files.try_into().map_err(|_| CommandError::XmodemTakesOneFile)?;
    Ok(Plan::XmodemUpload { file, has_1k_blocks: protocol == Protocol::Xmodem1k })
}

/// Writes what is new in the transcript, and returns the notice of a failure.
pub fn write_transcript(connection: &mut Connection, home: &Home) -> Option<Notice> {
    let (path, error) = connection.transcript_mut().flush(&*home.disk).err()?;
    Some(Notice::TranscriptFailed(home.explain("write", &path, &error)))
}

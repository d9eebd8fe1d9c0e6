//! This carries out the commands of the terminal side (the manual's section V).

use super::{
    command::{CommandError, TerminalCommand},
    connection::Connection,
    event::Notice,
    home::Home,
    preferences::Preferences,
};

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
        TerminalCommand::Show(shape) => preferences.set_terminal(shape),
    }
    Ok(None)
}

/// Writes what is new in the transcript, and returns the notice of a failure.
pub fn write_transcript(connection: &mut Connection, home: &Home) -> Option<Notice> {
    let (path, error) = connection.transcript_mut().flush(&*home.disk).err()?;
    Some(Notice::TranscriptFailed(home.explain("write", &path, &error)))
}

//! These dialogs begin a file transfer, show its progress, and offer to replay what has come.

use std::{
    io::Read,
    path::{Path, PathBuf},
};

use crate::{
    app::{
        core::{TerminalCommand, home::Home},
        window::{
            forms::file::matches_mask,
            message::ScreenError,
            presence::{Single, Ticket},
            route::Route,
            screen::{Context, Flow, Screen},
            shared::WindowView,
            sound::Sound,
            widgets::{Answer, Dialog, Input, Painter, fit},
        },
    },
    formats,
    pc::input::Code,
    transfer::{Direction, Protocol, TransferProgress},
};

const COLUMNS: usize = 56;
const PROTOCOLS: [Protocol; 3] = [Protocol::Zmodem, Protocol::Xmodem, Protocol::Xmodem1k];
const NAMES_OFFERED: usize = 6;
/// This much of a download is looked through for a game.
const SAMPLE_BYTES: u64 = 16 << 10;

#[derive(PartialEq)]
enum Asked {
    File,
    Protocol,
}

/// With `is_invited`, a ZMODEM receiver is waiting, and is told if the user cancels.
pub fn ask_to_upload(is_invited: bool, cx: &mut Context) {
    let Some(ticket) = cx.open_single(Single::Upload) else { return };
    let home = cx.home();
    let mut files = home.disk.list(&home.folder).unwrap_or_default();
    files.retain(|file| !file.is_folder && formats::Format::of_path(&file.path).is_some());
    files.sort_by_key(|file| std::cmp::Reverse(file.modified));
    let names = files.iter().take(NAMES_OFFERED).map(|file| home.name_of(&file.path)).collect();
    let mut dialog = Dialog::form("Upload").columns(60);
    if is_invited {
        dialog = dialog.text("The other end is waiting for files by ZMODEM.\n");
    }
    dialog = dialog.field_with_offers(Asked::File, "File", "", names);
    if !is_invited {
        dialog = dialog.choice(Asked::Protocol, "Protocol", PROTOCOLS, 0);
    }
    let help = "\nA bare name is in the home folder. ZMODEM takes a mask too, such as *.PGN.";
    let dialog = dialog.text(help).submit_or_cancel("Send");
    cx.open(UploadScreen { ticket, dialog, is_invited });
}

struct UploadScreen {
    ticket: Ticket,
    dialog: Dialog<Asked>,
    is_invited: bool,
}

impl UploadScreen {
    fn send(&self, cx: &mut Context) -> Result<(), ScreenError> {
        let name = self.dialog.value(Asked::File).trim();
        if name.is_empty() {
            return Err(ScreenError::NoFileToSend);
        }
        let protocol = PROTOCOLS[self.dialog.chosen(Asked::Protocol)];
        let paths = files_named(&cx.home().resolve(name), cx.home());
        cx.try_command(TerminalCommand::Upload(protocol, paths)).map_err(ScreenError::Command)
    }
}

/// A name that is neither a file's nor matches any is left for the upload to explain.
fn files_named(path: &Path, home: &Home) -> Vec<PathBuf> {
    let mask = path.file_name().unwrap_or_default().to_string_lossy();
    let mut folder = path.parent().unwrap_or(&home.folder).to_owned();
    // Notices name a folder such as `downloads` from the home.
    if !home.disk.is_folder(&folder) {
        folder = home.folder.join(folder);
    }
    let mut files = home.disk.list(&folder).unwrap_or_default();
    files.retain(|file| {
        let name = file.path.file_name().unwrap_or_default().to_string_lossy();
        !file.is_folder && matches_mask(&mask, &name)
    });
    if files.is_empty() || home.has(path) {
        return vec![path.to_owned()];
    }
    files.into_iter().map(|file| file.path).collect()
}

impl Screen for UploadScreen {
    fn draw(&self, painter: &mut Painter, _view: &WindowView) {
        self.dialog.draw(painter);
    }

    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        match self.dialog.input(input) {
            None | Some(Answer::Changed) => Flow::Stay,
            Some(Answer::Cancelled) => {
                if self.is_invited {
                    cx.command(TerminalCommand::CancelTransfer);
                }
                Flow::Close
            }
            Some(_) => match self.send(cx) {
                Ok(()) => Flow::Close,
                Err(error) => {
                    self.dialog.set_error(error);
                    cx.sound(Sound::Error);
                    Flow::Stay
                }
            },
        }
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        let is_overtaken = cx.core().connection.transfers().active().is_some();
        if self.ticket.is_valid() && !is_overtaken { Flow::Stay } else { Flow::Close }
    }

    fn is_full_screen(&self) -> bool {
        false
    }
}

pub fn ask_to_download(cx: &mut Context) {
    let dialog = Dialog::form("Download")
        .columns(60)
        .text("ZMODEM starts by itself. XMODEM carries no name, so give one, once the other end is ready to send.\n")
        .field(Asked::File, "File", "")
        .buttons(&[(Protocol::Xmodem, "XMODEM"), (Protocol::Zmodem, "ZMODEM")]).cancel_button("Cancel");
    cx.show(dialog, |answer, dialog, cx| {
        let command = match dialog.value(Asked::File).trim() {
            _ if answer == Answer::Button(Protocol::Zmodem) => TerminalCommand::DownloadByZmodem,
            "" => return Err(ScreenError::NoFileToReceive),
            name => TerminalCommand::DownloadByXmodem(name.to_owned()),
        };
        cx.try_command(command).map_err(ScreenError::Command)
    });
}

pub fn show_progress(cx: &mut Context) {
    if let Some(ticket) = cx.open_single(Single::TransferProgress) {
        cx.open(ProgressScreen(ticket));
    }
}

struct ProgressScreen(Ticket);

fn progress_dialog(view: &WindowView) -> Option<Dialog> {
    let transfer = view.core.connection.transfers().active()?;
    let way = if transfer.direction() == Direction::Upload { "upload" } else { "download" };
    let progress = transfer.progress();
    let heading = match progress.name.as_str() {
        _ if !transfer.is_running() => "Ending the transfer...",
        "" => "Waiting for the other end...",
        name => name,
    };
    let dialog = Dialog::new(&format!("{} {way}", transfer.protocol())).columns(COLUMNS);
    let text =
        format!("{}\n\n{}\n{}", fit(heading, COLUMNS), bar(progress), figures(progress, view));
    Some(dialog.text(&text).cancel_button("Cancel"))
}

fn bar(progress: &TransferProgress) -> String {
    let size = u64::from(progress.size.unwrap_or(0));
    let done = (u64::from(progress.position) * COLUMNS as u64).checked_div(size).unwrap_or(0);
    let done = COLUMNS.min(done as usize);
    "█".repeat(done) + &"░".repeat(COLUMNS - done)
}

fn figures(progress: &TransferProgress, view: &WindowView) -> String {
    let TransferProgress { position, start, retries, .. } = *progress;
    let amount = match progress.size {
        Some(size) => {
            let left =
                view.core.connection.framing().character_time() * size.saturating_sub(position);
            let percent = (u64::from(position) * 100).checked_div(size.into()).unwrap_or(100);
            let (minutes, seconds) = (left.as_secs() / 60, left.as_secs() % 60);
            format!("{position} of {size} bytes, {percent}%, {minutes}:{seconds:02} to go")
        }
        None => format!("{position} bytes"),
    };
    let resumed = if start > 0 { format!("   Resumed at {start}") } else { String::new() };
    format!("{amount}\nRetries: {retries}{resumed}")
}

impl Screen for ProgressScreen {
    fn draw(&self, painter: &mut Painter, view: &WindowView) {
        if let Some(dialog) = progress_dialog(view) {
            dialog.draw(painter);
        }
    }

    /// Only Esc and the button cancel, so that a key typed ahead does not.
    fn input(&mut self, input: &Input, cx: &mut Context) -> Flow {
        let is_meant = matches!(input, Input::Press(_)) || input.plain() == Some(Code::Esc);
        if is_meant
            && let Some(mut dialog) = progress_dialog(&cx.view())
            && dialog.input(input) == Some(Answer::Cancelled)
        {
            cx.command(TerminalCommand::CancelTransfer);
        }
        Flow::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Flow {
        let is_active = cx.core().connection.transfers().active().is_some();
        if self.0.is_valid() && is_active { Flow::Stay } else { Flow::Close }
    }

    fn is_full_screen(&self) -> bool {
        false
    }
}

/// Several files with games are offered as their folder.
pub fn offer_to_replay(mut files: Vec<PathBuf>, cx: &mut Context) {
    files.retain(|file| holds_games(file, cx.home()));
    let (question, path) = match &files[..] {
        [] => return,
        [file] => (format!("{} holds games. Replay them?", cx.home().name_of(file)), file.clone()),
        _ => (
            format!("{} of the files hold games. Replay them?", files.len()),
            cx.home().downloads().path,
        ),
    };
    cx.ask(&question, |cx| cx.go(Route::File(path)));
}

fn holds_games(file: &Path, home: &Home) -> bool {
    let mut sample = Vec::new();
    let read = home.disk.open(file).and_then(|it| it.take(SAMPLE_BYTES).read_to_end(&mut sample));
    let has_game = |parsed: &formats::ParsedGame| {
        parsed.is_sound() || parsed.record.as_ref().is_some_and(|it| it.legal_moves().count() > 0)
    };
    read.is_ok() && formats::read_all(file, &sample).iter().any(has_game)
}

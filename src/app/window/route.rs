//! A route names a screen, so that screens and keys can open one without importing it.

use std::path::PathBuf;

use crate::{
    app::core::{connection::Purpose, kriegspiel::KriegspielCommand, library::CatalogEntry},
    chess::{Color, Game},
    hayes::DialFailure,
};

pub enum Route {
    /// Leads to what the command line names, or else to the start dialog.
    First,
    Title,
    Help,
    Information,
    ElapsedTime,
    Exit,

    Start,
    /// Says why a line could not be opened.
    NoLine(String),
    NewGame {
        game: Box<Game>,
        color: Color,
    },
    /// Starts a game from the position shown, and also asks who moves first.
    NewGameByHand,
    AwaitOpponent,
    /// Opens the lobby, or closes it if it is open.
    Lobby,
    PlacePieces,

    /// Opens a file or folder of games, or a Kriegspiel game.
    File(PathBuf),
    FilePicker,
    MyGames,
    /// Opens the table even for a single game.
    GameTable {
        title: String,
        games: Vec<CatalogEntry>,
    },
    /// Opens these games in the table, or a single one on the study board.
    Games {
        title: String,
        games: Vec<CatalogEntry>,
    },
    /// Reviews the game that is on the board.
    Review,
    /// Lists the Kriegspiel games of the home folder.
    Kriegspiel,
    /// Shows whatever Kriegspiel has open.
    KriegspielGame,
    /// Opens a line, and then carries out this command on it.
    LineForKriegspiel(KriegspielCommand),
    Save,
    SaveAndExit,
    Restore,
    Restart,
    TypePosition,
    ExportPgn,

    Terminal,
    Backscreen,
    Playback,
    Transcript,
    FileDirectory,
    Macros,
    Debug,
    /// With `is_invited`, a ZMODEM receiver is waiting already.
    Upload {
        is_invited: bool,
    },
    Download,
    TransferProgress,
    /// Offers to replay these files, if they hold games.
    Downloaded(Vec<PathBuf>),

    DialingDirectory,
    Redial,
    CallProgress,
    CallFailed {
        purpose: Purpose,
        failure: DialFailure,
        can_redial: bool,
    },
    Setup,
    Parameters,
    Options,
    TerminalOptions,
}

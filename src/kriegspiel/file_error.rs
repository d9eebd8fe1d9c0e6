//! These errors say why a `.ksg` file does not open.

/// Each message reads on from the file's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum KsgError {
    #[error("is not a Kriegspiel game of this program. Check that it is the right file.")]
    NotAGame,
    #[error("is in format version {0}, from a later CCHESS. Update the program to open it.")]
    Later(u64),
    #[error("is damaged: it is cut short. Ask for it to be sent again.")]
    Cut,
    #[error("is damaged. Ask for it to be sent again, or use a copy.")]
    Damaged,
    #[error("is over the limit of 1 MiB for a game.")]
    TooLarge,
    #[error("needs more memory or time for its password than is allowed. Ask for a new game.")]
    TooCostly,
    #[error("does not open with that password.")]
    WrongPassword,
}

//! These errors say what is wrong with a stored file, or with a value that is typed into a form.

pub(super) const VERSION: u32 = 1;
pub(super) const MAX_BYTES: usize = 256 << 10;
pub(super) const MAX_TEXT_CHARS: usize = 255;

/// The error displays as `LINE: cause`, to follow the file's name and a colon.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}: {cause}")]
pub struct SettingsError {
    pub line: usize,
    pub cause: Box<SettingsFault>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SettingsFault {
    #[error("the file is over the limit of {} KiB", MAX_BYTES >> 10)]
    TooLarge,
    /// These are the TOML parser's own words.
    #[error("{0}; a line must look like key = \"value\"")]
    Syntax(String),
    #[error("duplicate key; keep one of the two")]
    DuplicateKey,
    /// The key is there in two spellings.
    #[error("{0} is set twice; keep one of them")]
    SetTwice(String),
    #[error("{0} must be one word or number")]
    NotPlain(String),
    #[error("{key} is {text:?}, but {error}")]
    BadValue { key: String, text: String, error: InvalidValue },
    #[error("format version {0} is from a later CCHESS; use that program")]
    LaterVersion(u32),
    #[error("the version must be {VERSION}")]
    BadVersion,
    #[error("an entry must begin with its place, [1] to [100]")]
    EntryMisplaced,
    #[error("this entry needs a line like number = \"555-0100\"")]
    EntryWithoutNumber,
    #[error("two entries have this place; give one another")]
    PlaceTaken,
}

/// A value is refused, and this says what it must be.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InvalidValue {
    #[error("it must be one of \"{}\"", .0.join("\", \""))]
    NotOneOf(Vec<&'static str>),
    #[error("it must be true or false")]
    NotAFlag,
    /// The bounds may be of any kind of number, and are held as they are written.
    #[error("it must be a number from {least} to {most}")]
    OutOfRange { least: String, most: String },
    #[error("it must be free of control characters; put text with a \\ in 'single quotes'")]
    ControlCharacter,
    #[error("it must be at most {MAX_TEXT_CHARS} characters long")]
    TooLong,
    #[error("it must be filled in")]
    Empty,
    #[error("it must be a width and a height, like \"1280x960\"")]
    NotASize,
    #[error("it must be a speed from 300 to 115200 that the UART can make, such as 9600")]
    NotASpeed,
    #[error("it must be a speed and a framing, like \"9600 8N1\"")]
    NotAFraming,
}

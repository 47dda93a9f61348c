use std::{collections::TryReserveError, fmt};

/// Everything that a caller can get wrong. Each message names its cause as a person would.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Error {
    /// A position that the rules cannot hold.
    InvalidState(String),
    /// Text that spells nothing.
    Parse(String),
    /// A step, roll or draw that the state does not allow.
    Illegal(String),
    /// A request that makes no sense, or is past a stated limit.
    Argument(String),
    /// The system has no room for the answer.
    OutOfMemory,
    /// The caller asked a long computation to stop.
    Interrupted,
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// The same error, saying where it was found.
    pub fn within(mut self, place: impl fmt::Display) -> Self {
        if let Self::InvalidState(cause) | Self::Parse(cause) | Self::Illegal(cause) | Self::Argument(cause) = &mut self
        {
            *cause = format!("{place}: {cause}");
        }
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InvalidState(cause) | Self::Parse(cause) | Self::Illegal(cause) | Self::Argument(cause) => {
                f.write_str(cause)
            }
            Self::OutOfMemory => f.write_str("there is not enough memory for this"),
            Self::Interrupted => f.write_str("interrupted"),
        }
    }
}

impl std::error::Error for Error {}

impl From<TryReserveError> for Error {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}

/// Returns early with an error of this kind and a formatted cause.
macro_rules! refuse {
    ($kind:ident, $($cause:tt)*) => {
        return Err($crate::Error::$kind(format!($($cause)*)))
    };
}
pub(crate) use refuse;

/// A user's text, made short and safe to print in a message.
pub(crate) fn quoted(text: &str) -> String {
    const SHOWN: usize = 30;
    let start: String = text.chars().take(SHOWN).collect();
    let more = if start.len() < text.len() { "..." } else { "" };
    format!("'{}{more}'", start.escape_debug())
}

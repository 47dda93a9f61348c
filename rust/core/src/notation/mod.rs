//! Rule sets, moves and states as text.
//!
//! A move is read in three stages: `tokens` finds its words, `move_text` its grammar, and `read` the legal steps
//! that fit. `refusal` says why none do.

mod move_text;
mod names;
mod read;
mod refusal;
mod rules_text;
mod state_text;
mod tokens;

pub use move_text::read_sum;
pub use read::Reading;
pub use refusal::{Reason, Refusal};

use crate::error::{Result, refuse};

/// The most characters that the text of a move, a state or a rule set may have.
pub const MAX_TEXT: usize = 2_000;

/// The text in lower case, with an ASCII character in place of each look-alike, such as `*` for `×`.
fn plain(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|c| !matches!(c, '\u{feff}' | '\u{200b}'..='\u{200d}')).map(|c| match c {
        '！'..='～' => char::from((u32::from(c) - 0xfee0) as u8).to_ascii_lowercase(),
        '−' | '‐'..='―' => '-',
        '×' | '·' | '∙' | '⋅' | '✕' | '✖' | '∗' => '*',
        '÷' | '∕' => '/',
        '→' | '⇒' | '➔' | '➜' | '⟶' => '>',
        '\u{2019}' => '\'',
        '、' => ',',
        _ if c.is_whitespace() => ' ',
        _ => c.to_ascii_lowercase(),
    })
}

/// The [`plain`] form of the text, or an error if it is too long.
fn tidy(text: &str) -> Result<String> {
    if text.chars().nth(MAX_TEXT).is_some() {
        refuse!(Parse, "that text is too long: the limit is {MAX_TEXT} characters");
    }
    Ok(plain(text).collect())
}

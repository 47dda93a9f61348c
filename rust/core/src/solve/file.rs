//! The table file: a header, and then the entries. docs/solver.md has the layout.

use crate::error::{Error, Result, refuse};
use crate::game::Rules;

const MAGIC: [u8; 8] = *b"PCLIMBWT";
/// Where the rule set's name begins. The checksum covers all from here on.
const NAME: usize = 16;
/// The count of entries and the residual, which end the header.
const TAIL: usize = 16;

/// The formats differ only in their room for the rule set's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Format {
    pub version: u32,
    pub header_bytes: usize,
}

impl Format {
    pub const ALL: [Self; 2] = [Self { version: 1, header_bytes: 64 }, Self { version: 2, header_bytes: 256 }];

    /// The oldest format with room for this rule set's name, so that older releases can share the cache.
    pub fn of(rules: Rules) -> Self {
        Self::ALL[usize::from(rules.preset().is_none())]
    }
}

/// What a table file holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TableFile<'a> {
    pub rules: Rules,
    pub residual: f64,
    /// The bytes of the entries. The format takes any number; a whole table has [`super::ENTRIES`].
    pub body: &'a [u8],
}

impl<'a> TableFile<'a> {
    /// Reads a whole file, without copying it, or says what is wrong with it.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        let (header, body) = split(bytes)?;
        let tail = &header[header.len() - TAIL..];
        match (body.len() as u64).cmp(&u64::from_le_bytes(field(tail, 0)).saturating_mul(4)) {
            std::cmp::Ordering::Less => refuse!(Parse, "it is cut short"),
            std::cmp::Ordering::Greater => refuse!(Parse, "it is longer than its header says"),
            std::cmp::Ordering::Equal => {}
        }
        if checksum(header, body) != field(header, 12) {
            refuse!(Parse, "it is damaged: its checksum does not match");
        }
        let (rules, residual) = (Self::named(header)?, f64::from_le_bytes(field(tail, 8)));
        if !(0.0..=1.0).contains(&residual) {
            refuse!(Parse, "its residual, {residual:?}, is not between 0 and 1");
        }
        Ok(Self { rules, residual, body })
    }

    /// The rule set that a file's first bytes name, unchecked against the rest.
    pub fn named(start: &[u8]) -> Result<Rules> {
        let (header, _) = split(start)?;
        let name = std::str::from_utf8(&header[NAME..header.len() - TAIL]).ok();
        let rules = name.and_then(|name| name.trim_end_matches('\0').parse().ok());
        let rules = rules.filter(|&rules: &Rules| !rules.has_cards() && Format::of(rules).header_bytes <= header.len());
        rules.ok_or_else(|| Error::Parse("it is for an unknown rule set".into()))
    }

    /// What goes before `body` in the file.
    pub fn header(&self) -> Vec<u8> {
        let Format { version, header_bytes } = Format::of(self.rules);
        let mut header = [&MAGIC[..], &version.to_le_bytes(), &[0; 4], self.rules.to_string().as_bytes()].concat();
        header.resize(header_bytes - TAIL, 0);
        header.extend((self.body.len() as u64 / 4).to_le_bytes());
        header.extend(self.residual.to_le_bytes());
        let checksum = checksum(&header, self.body);
        header[12..NAME].copy_from_slice(&checksum);
        header
    }
}

/// The header and what follows it.
fn split(bytes: &[u8]) -> Result<(&[u8], &[u8])> {
    if !bytes.starts_with(&MAGIC[..bytes.len().min(MAGIC.len())]) {
        refuse!(Parse, "it is not a table file");
    } else if bytes.len() < NAME {
        refuse!(Parse, "it is cut short");
    }
    let version = u32::from_le_bytes(field(bytes, 8));
    let Some(format) = Format::ALL.into_iter().find(|format| format.version == version) else {
        refuse!(Parse, "it has format version {version}, and this release reads versions 1 to {}", Format::ALL.len());
    };
    bytes.split_at_checked(format.header_bytes).ok_or_else(|| Error::Parse("it is cut short".into()))
}

fn field<const BYTES: usize>(bytes: &[u8], offset: usize) -> [u8; BYTES] {
    std::array::from_fn(|i| bytes[offset + i])
}

fn checksum(header: &[u8], body: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&header[NAME..]);
    hasher.update(body);
    hasher.finalize().to_le_bytes()
}

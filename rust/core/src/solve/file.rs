//! The table file: a header of 64 bytes, and then the entries. docs/solver.md has the layout.

use crate::error::{Result, refuse};
use crate::game::Rules;

pub const VERSION: u32 = 1;
pub const HEADER_BYTES: usize = 64;
const MAGIC: [u8; 8] = *b"PCLIMBWT";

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
        if !bytes.starts_with(&MAGIC[..bytes.len().min(MAGIC.len())]) {
            refuse!(Parse, "it is not a table file");
        }
        let Some((header, body)) = bytes.split_first_chunk::<HEADER_BYTES>() else {
            refuse!(Parse, "it is cut short");
        };
        let version = u32::from_le_bytes(field(header, 8));
        if version != VERSION {
            refuse!(Parse, "it has format version {version}, and this release reads version {VERSION}");
        }
        match (body.len() as u64).cmp(&u64::from_le_bytes(field(header, 48)).saturating_mul(4)) {
            std::cmp::Ordering::Less => refuse!(Parse, "it is cut short"),
            std::cmp::Ordering::Greater => refuse!(Parse, "it is longer than its header says"),
            std::cmp::Ordering::Equal => {}
        }
        if checksum(header, body) != field(header, 12) {
            refuse!(Parse, "it is damaged: its checksum does not match");
        }
        let Some(rules) = Rules::PRESETS.into_iter().find(|&rules| padded_name(rules) == field(header, 16)) else {
            refuse!(Parse, "it is for an unknown rule set");
        };
        let residual = f64::from_le_bytes(field(header, 56));
        if !(0.0..=1.0).contains(&residual) {
            refuse!(Parse, "its residual, {residual:?}, is not between 0 and 1");
        }
        Ok(Self { rules, residual, body })
    }

    /// What goes before `body` in the file.
    pub fn header(&self) -> [u8; HEADER_BYTES] {
        let mut header = [0; HEADER_BYTES];
        header[..8].copy_from_slice(&MAGIC);
        header[8..12].copy_from_slice(&VERSION.to_le_bytes());
        header[16..48].copy_from_slice(&padded_name(self.rules));
        header[48..56].copy_from_slice(&(self.body.len() as u64 / 4).to_le_bytes());
        header[56..].copy_from_slice(&self.residual.to_le_bytes());
        let checksum = checksum(&header, self.body);
        header[12..16].copy_from_slice(&checksum);
        header
    }
}

fn field<const BYTES: usize>(header: &[u8; HEADER_BYTES], offset: usize) -> [u8; BYTES] {
    std::array::from_fn(|i| header[offset + i])
}

fn padded_name(rules: Rules) -> [u8; 32] {
    let name = rules.to_string();
    std::array::from_fn(|i| name.as_bytes().get(i).copied().unwrap_or(0))
}

fn checksum(header: &[u8; HEADER_BYTES], body: &[u8]) -> [u8; 4] {
    let mut hasher = crc32fast::Hasher::new();
    hasher.update(&header[16..]);
    hasher.update(body);
    hasher.finalize().to_le_bytes()
}

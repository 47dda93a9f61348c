use super::card_free;
use crate::Error;
use crate::game::Rules;
use crate::solve::TableFile;

fn file(rules: Rules) -> (TableFile<'static>, Vec<u8>) {
    let file = TableFile { rules, residual: 5e-7, body: &[0, 0, 0, 63, 0, 0, 128, 63] };
    (file, [&file.header(), file.body].concat())
}

fn one_of_each_version() -> [Vec<u8>; 2] {
    [Rules::CLASSIC_NOCARDS, "junior:die=6".parse().unwrap()].map(|rules| file(rules).1)
}

#[test]
fn the_table_file_of_every_rule_set_reads_back() {
    for (file, bytes) in card_free().into_iter().map(file) {
        assert_eq!(TableFile::parse(&bytes), Ok(file));
    }
}

#[test]
fn a_table_file_of_any_other_length_is_refused() {
    for bytes in one_of_each_version() {
        for length in 0..bytes.len() {
            assert_eq!(TableFile::parse(&bytes[..length]), Err(Error::Parse("it is cut short".into())));
        }
        assert!(TableFile::parse(&[bytes, vec![0]].concat()).is_err());
    }
}

#[test]
fn a_table_file_with_any_bit_flipped_is_refused() {
    for sound in one_of_each_version() {
        for bit in 0..sound.len() * 8 {
            let mut bytes = sound.clone();
            bytes[bit / 8] ^= 1 << (bit % 8);
            assert!(TableFile::parse(&bytes).is_err(), "bit {bit}");
        }
    }
}

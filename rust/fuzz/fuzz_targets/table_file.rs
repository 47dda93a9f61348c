//! A file that parses holds what we would write, and damage to one must be noticed.
#![no_main]

use primeclimb_core::{
    game::{Rules, Settings},
    solve::TableFile,
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(file) = TableFile::parse(bytes) {
        assert_eq!(TableFile::parse(&[&file.header(), file.body].concat()), Ok(file));
        assert_eq!(TableFile::named(bytes), Ok(file.rules));
    }
    let _ = TableFile::named(bytes);
    // Random bytes seldom get past the checksum, so they also fill a file that does.
    let Some((&[rules, place, flip], rest)) = bytes.split_first_chunk() else { return };
    let Some((&residual, body)) = rest.split_first_chunk() else { return };
    let settings = Settings { die: 10 - rules / 5 % 7, ..*Rules::PRESETS[usize::from(rules) % 5].without_cards() };
    let file = TableFile { rules: Rules::new(settings).unwrap(), residual: f64::from_le_bytes(residual), body };
    let mut written = [&file.header(), body].concat();
    if let Ok(read) = TableFile::parse(&written) {
        assert_eq!(read, file);
        let place = usize::from(place) % written.len();
        written[place] ^= flip;
        assert_eq!(TableFile::parse(&written).is_ok(), flip == 0);
    }
});

//! Any bytes, as the text of Interactive Sudoku Solver.
#![no_main]

use satoku::{Format, Grid, ReadOptions, Reader};

libfuzzer_sys::fuzz_target!(|text: &[u8]| {
    let mut options = ReadOptions::default();
    options.format = Some(Format::Iss);
    for puzzle in Reader::new(text, options).take(4).flatten().map(|record| record.grid) {
        assert_eq!(puzzle.to_text().parse::<Grid>().as_ref(), Ok(&puzzle));
        satoku_fuzz::use_variant(&puzzle);
    }
});

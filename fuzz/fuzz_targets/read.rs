//! Any bytes, as puzzles and as answers. The last byte picks the flags.
#![no_main]

use satoku::{AnswerReader, Drawing, Format, Grid, ReadOptions, Reader, Shape, Symbols};
use satoku_fuzz::use_variant;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&flags, text)) = data.split_last() else { return };
    let mut options = ReadOptions::default();
    if flags >= 128 {
        options.format = Format::ALL.get(usize::from(flags % 14)).copied();
        options.shape = Shape::new(usize::from(flags % 4), usize::from(flags / 4 % 4)).ok();
        options.symbols = Symbols::ALL.get(usize::from(flags % 13)).copied();
    }
    if text.starts_with(b"\x1f\x8b") {
        // Unpacked, the input may hold more puzzles than it has bytes.
        return;
    }
    // Every item takes input, so there cannot be more of them than bytes.
    let most = text.len() + 1;
    let mut reader = match flags {
        120..124 => Reader::new(text, options).keeping_rows(),
        124..128 => Reader::new(text, options).with_column(["2", "puzzle"][usize::from(flags % 2)]),
        _ => Reader::new(text, options),
    };
    let mut records = Vec::new();
    while let Some(record) = reader.next().filter(|_| records.len() <= most) {
        records.push(record);
        reader.take_row().inspect(|row| row.write_with(&[("count", "1")], &mut Vec::new()));
    }
    assert!(records.len() <= most);
    for puzzle in records.iter().flatten().map(|record| &record.grid).take(8) {
        let back: Grid = puzzle.to_text().parse().expect("a puzzle's own text reads back");
        assert!(back.unread().eq(puzzle.unread()) && back.title() == puzzle.title());
    }
    for record in &records {
        match record {
            Ok(record) if record.grid.is_variant() => use_variant(&record.grid),
            Ok(record) => record.style.draw(Drawing::new(&record.grid), &mut Vec::new()),
            Err(error) => assert!(!format!("{error:#}").contains('\x1b')),
        }
    }

    let fallback =
        || Reader::new(&b"2 2\n1...\n....\n....\n...."[..], ReadOptions::default()).flatten();
    let puzzle =
        records.into_iter().flatten().chain(fallback()).next().expect("the fallback reads");
    let mut answers = AnswerReader::strict(text);
    assert!(std::iter::from_fn(|| answers.next_for(&puzzle)).take(most + 1).count() <= most);
});

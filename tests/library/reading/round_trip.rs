//! Writing then reading returns the grid, and damaged text never panics.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use satoku::{
    AnswerReader, Drawing, Format, Grid, ReadOptions, Reader, Shape, Stated, Style, Symbols,
};

use crate::{all_shapes, edited, full_grid};

const READABLE: [Format; 7] = [
    Format::Blocks,
    Format::Spaced,
    Format::Line,
    Format::Rows,
    Format::Csv,
    Format::Array,
    Format::Pretty,
];

fn written(style: Style, grids: &[Grid]) -> Vec<u8> {
    let mut text = Vec::new();
    for grid in grids {
        style.draw(Drawing::new(grid), &mut text);
        text.extend((!style.format().is_one_line()).then_some(b'\n'));
    }
    text
}

fn read(text: &[u8], options: ReadOptions) -> Vec<Grid> {
    let or_show = |error| panic!("{error:#}\nin\n{}", String::from_utf8_lossy(text));
    Reader::new(text, options).map(|record| record.unwrap_or_else(or_show).grid).collect()
}

fn thinned(shape: Shape, keep_one_in: usize, seed: u64) -> Grid {
    let sparse = edited(&full_grid(shape), |values| {
        values
            .iter_mut()
            .enumerate()
            .filter(|(index, _)| index * index / 3 % keep_one_in != 0)
            .for_each(|(_, value)| *value = 0)
    });
    sparse.shuffled(seed)
}

#[test]
fn every_format_and_shape_reads_back_when_stated() {
    for (shape, format) in itertools::iproduct!(all_shapes(), READABLE) {
        let grids =
            [thinned(shape, 2, 1), Grid::empty(shape), full_grid(shape), thinned(shape, 23, 2)];
        let mut options = ReadOptions::default();
        (options.format, options.shape) = (Some(format), Some(shape));
        assert_eq!(read(&written(Style::new(format), &grids), options), grids, "{format}");
    }
}

#[test]
fn every_format_and_shape_reads_back_with_no_flags() {
    for (shape, format) in itertools::iproduct!(all_shapes(), READABLE) {
        for grid in [thinned(shape, 2, 1), full_grid(shape)] {
            let found = read(
                &written(Style::new(format), std::slice::from_ref(&grid)),
                ReadOptions::default(),
            );
            assert_eq!(
                found.iter().map(Grid::values).collect::<Vec<_>>(),
                [grid.values()],
                "{format} {shape}"
            );
            let is_stated = matches!(format, Format::Blocks | Format::Pretty);
            assert!(!is_stated || found[0].shape() == shape, "{format} {shape}");
        }
    }
}

#[test]
fn answers_read_back_in_their_puzzles_style_and_pass_as_strict() {
    for (name, format, &symbols) in itertools::iproduct!(
        ["1x2", "2x2", "3x2", "3x3", "4x4", "5x5", "4x8"],
        READABLE,
        Symbols::ALL
    ) {
        let (shape, style) = (crate::shape(name), Style::new(format).with_symbols(symbols));
        let mut puzzle = Reader::new(&b"."[..], ReadOptions::default()).next().unwrap().unwrap();
        (puzzle.grid, puzzle.style) = (Grid::empty(shape), style);
        if symbols == Symbols::Letters && shape.side() > 26 {
            continue;
        }
        let solutions = [full_grid(shape), full_grid(shape).shuffled(1)];
        let text = written(style, &solutions);
        let mut answers = AnswerReader::strict(
            text.strip_suffix(b"\n\n").map_or(&text, |rest| &text[..=rest.len()]),
        );
        for solution in solutions {
            let answer = answers.next_for(&puzzle).unwrap();
            assert_eq!(
                (answer.stated, answer.departure),
                (Stated::Solution(solution), None),
                "{name} {format} {symbols}"
            );
        }
        assert_eq!(answers.next_for(&puzzle), None);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn damaged_text_gives_puzzles_or_located_errors(
        format in prop::sample::select(&READABLE[..]),
        name in prop::sample::select(&["1x1", "2x1", "2x2", "2x3", "3x3", "4x4"][..]),
        damage in prop::collection::vec((any::<prop::sample::Index>(), 0..3_usize, prop::sample::select(&b"\n\r\t ,;|-+[]{}<\"#019Axz.\0\x1b\xe2\xff"[..])), 1..5),
    ) {
        let mut text = written(Style::new(format), &[thinned(crate::shape(name), 2, 1), full_grid(crate::shape(name))]);
        for (at, removed, inserted) in damage {
            let at = at.index(text.len());
            text.splice(at..text.len().min(at + removed), [inserted]);
        }
        let records: Vec<_> = Reader::new(&text[..], ReadOptions::default()).take(text.len() + 2).collect();
        prop_assert!((1..=text.len() + 1).contains(&records.len()));
        for error in records.into_iter().filter_map(Result::err) {
            prop_assert!(error.line() >= 1 && error.column() >= 1);
            let shown = format!("{error:#}");
            prop_assert!(!shown.contains(|character: char| character.is_control() && character != '\n'));
        }
    }
}

//! What the fuzz targets have in common.

use std::time::Duration;

use satoku::{Drawing, Format, Grid, Solver, Style};

/// Whatever rules are read must be written, read back, drawn, solved and confirmed.
pub fn use_variant(puzzle: &Grid) {
    for format in [Format::Rules, Format::Fpuzzles, Format::Link, Format::Svg] {
        let mut text = Vec::new();
        Style::new(format).draw(Drawing::new(puzzle), &mut text);
        assert!(format == Format::Svg || String::from_utf8(text).unwrap().parse::<Grid>().is_ok());
    }
    if puzzle.shape().side() <= 6 {
        Solver::new()
            .with_as_read(true)
            .with_timeout(Some(Duration::from_millis(50)))
            .count(puzzle, 2)
            .unwrap();
    }
}

/// Puts one line of the `rules` format on an empty 4x4 grid, and uses the puzzle if that is accepted.
pub fn use_rule(line: &str) {
    let mut puzzle = Grid::empty("2x2".parse().unwrap());
    if line.parse().and_then(|rule| puzzle.add_rule(rule)).is_ok() {
        assert_eq!(puzzle.to_text().parse::<Grid>().as_ref(), Ok(&puzzle));
        use_variant(&puzzle);
    }
}

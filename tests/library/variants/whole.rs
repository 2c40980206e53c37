//! A puzzle is one value, and its text form loses no part of it.

use itertools::Itertools;
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use satoku::{Format, Grid, Reader, Rule, RuleKind, Shape, Solver, Stripped, Style, Symbols};

use super::samples::{NAMES, Sample};
use crate::{all_shapes, edited, full_grid};

/// Pieces of text that a reader could take for a comment, a rule, a grid or the end of a line.
const AWKWARD: [&str; 24] = [
    " ",
    "\t",
    "\n",
    "\r\n",
    "\"",
    "\\",
    " # 5",
    "// ",
    "%",
    "`",
    "```",
    "\u{1b}[31m",
    "\u{feff}",
    "\u{2028}",
    "\u{a0}",
    "１２",
    "Żółw",
    "diagonal",
    "cage 3 r1c1 r1c2",
    "rules 2x2",
    "title ",
    "1..4..1..3..4..3",
    "https://example.org/?a=1,b",
    "🧩",
];

fn awkward_text(random: &mut ChaCha8Rng) -> String {
    (0..random.random_range(0..4)).map(|_| *AWKWARD.choose(random).unwrap()).collect()
}

/// A puzzle of any shape and density, with any rules, symbols, title and author.
pub fn random_puzzle(random: &mut ChaCha8Rng) -> Grid {
    let largest = *[4, 9, 16, 32].choose(random).unwrap();
    let shape: Shape = all_shapes().filter(|it| it.side() <= largest).choose(random).unwrap();
    let density = *[0.0, 0.05, 0.4, 1.0].choose(random).unwrap();
    let mut puzzle = edited(&full_grid(shape).shuffled(random.random()), |values| {
        values.iter_mut().for_each(|value| *value *= u8::from(random.random_bool(density)))
    });
    if shape.side() >= 4 && random.random() {
        for name in NAMES.sample(random, 4).filter(|name| Sample::fits(name, shape)) {
            let rule = Sample::random(name, shape.side() as i32, random).text();
            puzzle.add_rule(rule.parse().unwrap()).unwrap();
        }
        if random.random_bool(0.2) {
            let rows = (0..shape.cell_count()).map(|cell| (cell / shape.side()) as u32 + 1);
            let regions = Rule::from_parts(RuleKind::Regions, &rows.collect_vec(), &[]);
            puzzle.add_rule(regions.unwrap()).unwrap();
        }
    }
    puzzle.set_symbols(*Symbols::ALL.choose(random).unwrap());
    puzzle.set_title(&awkward_text(random));
    puzzle.set_author(&awkward_text(random));
    puzzle
}

fn parts(puzzle: &Grid) -> (&Grid, Symbols, Option<&str>, Option<&str>) {
    (puzzle, puzzle.symbols(), puzzle.title(), puzzle.author())
}

#[test]
fn the_text_form_loses_nothing() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let puzzles = (0..3000).map(|_| random_puzzle(random)).collect_vec();
    for puzzle in &puzzles {
        let text = puzzle.to_text();
        let back: Grid = text.parse().unwrap_or_else(|error| panic!("{error:#}\n{text}"));
        assert_eq!(parts(&back), parts(puzzle), "{text}");
    }
    let kinds = puzzles.iter().flat_map(Grid::rules).map(|rule| rule.kind()).unique();
    // A `given` becomes a value of the grid.
    assert_eq!(kinds.chain([RuleKind::Given]).count(), RuleKind::ALL.len());
}

#[test]
fn puzzles_in_one_file_keep_their_own_titles_and_symbols() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    for gap in ["", "\n"] {
        let puzzles = (0..200).map(|_| random_puzzle(random)).collect_vec();
        let mut text = Vec::new();
        for puzzle in &puzzles {
            Style::of(puzzle, Format::Rules).write_puzzle(puzzle, &mut text).unwrap();
            text.extend(gap.bytes());
        }
        let read = Reader::new(&text[..], Default::default()).map(|it| it.unwrap().grid);
        read.zip_eq(&puzzles).for_each(|(back, puzzle)| assert_eq!(parts(&back), parts(puzzle)));
    }
}

#[test]
fn a_title_line_may_stand_above_or_below_a_grid() {
    let rows = "1..4\n..1.\n.3..\n4..3\n";
    let titles = |text: String| {
        let read = Reader::new(text.as_bytes(), Default::default());
        read.map(|it| it.unwrap().grid.title().map(String::from).unwrap_or_default()).collect_vec()
    };
    assert_eq!(titles(format!("{rows}title\u{a0}No. #1\nauthor Ann\n")), ["No. #1"]);
    assert_eq!(titles(format!("title A\n{rows}title B\nauthor Ann\n{rows}")), ["A", "B"]);
    assert_eq!(titles(format!("{rows}diagonal\ntitle A\n\n{rows}")), ["A", ""]);
}

#[test]
fn a_symbols_line_out_of_place_is_refused() {
    for text in
        ["symbols A-Y\nA..D\n..A.\n.C..\nD..C\n", "rules 2x2\nA..D..A..C..D..C\nsymbols A-Y"]
    {
        assert!(text.parse::<Grid>().unwrap_err().to_string().contains("a `symbols` line goes"));
    }
}

#[test]
fn what_is_made_from_a_puzzle_keeps_its_symbols() {
    let puzzle: Grid =
        "rules 2x2\ntitle T\nauthor A\nsymbols a-y\nabcdcdabbcdadab.".parse().unwrap();
    let Stripped::Minimal(bare) = Solver::new().strip(&puzzle, 1).unwrap() else { panic!() };
    for made in [bare, puzzle.shuffled(1)] {
        assert!(made.to_text().starts_with("rules 2x2\ntitle T\nauthor A\nsymbols a-y\n"));
    }
    let outcome = Solver::new().solve(&puzzle).unwrap();
    let solution = outcome.solution().unwrap();
    assert_eq!(solution.to_text(), "rules 2x2\nsymbols a-y\nabcd\ncdab\nbcda\ndabc\n");
}

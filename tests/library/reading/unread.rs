//! Text beside a puzzle: a stated rule never goes missing, and ordinary text never costs an answer.

use itertools::Itertools;
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use satoku::{Format, Grid, Reader, SolveError, Solver, Style};

use crate::{edited, full_grid, shape};

const LOOSE: &str = "1...............";
const PROPER: &str = "1..4..1..3..4..3";
const CORNERS: &str = "The four corner cells must all be even.";

/// `P` is the puzzle on one line, `G` is its rows, and `T` is the text.
const PLACES: [&str; 24] = [
    "T\nG",
    "T\n\nG",
    "T\nPuzzle 1\nG",
    "G\nT",
    "G\n\nT\n",
    "G\nby Ann\n\n\nT",
    "G\nT\nG",
    "G\n\nT\n\nG",
    "# T\nG",
    "G\n// T",
    "> T\nG",
    "T\nP\nP\nP",
    "T\nPuzzle 1\nP\nPuzzle 2\nP",
    "P # T",
    "P\nT",
    "puzzle,note\nP,\"T\"",
    "# T\nid,puzzle\n1,P\n2,P",
    "id\tpuzzle\tcomment\n1\tP\tT",
    r#"{"puzzle": "P", "description": "T"}"#,
    r#"{"info": {"notes": ["T"]}, "puzzle": "P"}"#,
    "{\n \"title\": \"T\",\n \"puzzles\": [\"P\", \"P\"]\n}",
    "note = \"T\"\npuzzle = [\"P\"]",
    r#"<opensudoku><description>T</description><game data="P"/><game data="P"/></opensudoku>"#,
    r#"<opensudoku><game data="P" note="T"/></opensudoku>"#,
];

const STATEMENTS: [&str; 28] = [
    CORNERS,
    "Rules: diagonal",
    "Variant: anti-knight",
    "Rules: normal, and no digit repeats in the four windows",
    "Constraints: anti-king and windoku",
    "X-Sudoku no. 12",
    "Sudoku X",
    "Anti knight puzzle",
    "An antiknigth Sudoku",
    "Anti-bishop",
    "Hyper Sudoku",
    "Centre dot",
    "Killer cages apply",
    "Non-consecutive",
    "Greater than sudoku",
    "Jigsaw",
    "r1c2 is even",
    "Also R2C2 > R3C3.",
    "Digits on the main diagonals cannot repeat.",
    "Shaded cells are odd.",
    "Neighbours differ by at least 2",
    "The corners add up to 10.",
    "No two equal numbers may touch at a point.",
    "You may not put a 1 next to a 2.",
    "The middle box is a magic square",
    "Each row, column and long stripe contains every digit once.",
    "One extra rule applies, see the picture",
    "Die Ecken müssen alle gerade sein.",
];

const ORDINARY: [&str; 32] = [
    "Puzzle 3 (hard), from Monday",
    "Sudoku 12",
    "Classic Sudoku puzzles, volume 2",
    "Daily sudoku, 2026-12-25",
    "Published in The Times on 3 May 1999",
    "Source: https://example.org/sudoku/daily",
    "Rating: 7.2 (needs an X-Wing)",
    "Difficulty: fiendish",
    "Level 5",
    "Easy",
    "by Ann Knight",
    "Author: Ben",
    "Copyright 2026 Example Press, all rights reserved",
    "Even harder",
    "The odd one out",
    "A must-try puzzle",
    "Coffee corner",
    "Row your boat",
    "Sum of all fears",
    "17 clues, unique solution",
    "30 cells given, with a unique solution",
    "Diagonal symmetry",
    "One puzzle per line, not sorted",
    "0 marks an empty cell",
    "Normal sudoku rules apply.",
    "Rules: classic",
    "Fill the grid so that each row, column and box contains the digits 1 to 9.",
    "Generated with seed 42",
    "For my mother",
    "Solved in 12 minutes",
    "Week 7, exercise 2b",
    "Żółw nr 3",
];

/// A puzzle with many solutions.
fn loose(random: &mut ChaCha8Rng) -> Grid {
    let full = full_grid(shape(["2x3", "3x3"].choose(random).unwrap())).shuffled(random.random());
    edited(&full, |values| {
        values.iter_mut().for_each(|it| *it *= u8::from(random.random_bool(0.12)))
    })
}

fn placed(place: &str, text: &str, puzzle: &Grid) -> String {
    let line = puzzle.to_string();
    let rows =
        line.as_bytes().chunks(puzzle.shape().side()).map(String::from_utf8_lossy).join("\n");
    let fill = |part: &str| part.replace('G', &rows).replace('P', &line);
    place.split("Puzzle").map(|it| it.split('T').map(fill).join(text)).join("Puzzle")
}

fn grids(text: &str) -> Vec<Grid> {
    let records = Reader::new(text.as_bytes(), Default::default());
    records.map(|record| record.unwrap_or_else(|error| panic!("{error}\n{text}")).grid).collect()
}

fn count(puzzle: &Grid) -> Result<u64, SolveError> {
    Solver::new().with_oracle(false).count(puzzle, 2).map(|count| count.found)
}

#[test]
fn a_stated_rule_is_applied_or_the_puzzle_is_refused() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let mut lost = Vec::new();
    for (place, statement) in itertools::iproduct!(PLACES, STATEMENTS) {
        let text = placed(place, statement, &loose(random));
        // A rule that does not fit the grid is an error, which loses nothing either.
        let puzzles = Reader::new(text.as_bytes(), Default::default()).flatten();
        let is_heeded = |puzzle: &Grid| puzzle.is_variant() || count(puzzle).is_err();
        let heeded = puzzles.map(|record| is_heeded(&record.grid)).collect_vec();
        let is_read = !heeded.is_empty() || statement.contains("windoku");
        lost.extend((!is_read || heeded.contains(&false)).then_some((place, statement)));
    }
    assert!(lost.is_empty(), "{lost:#?}");
}

#[test]
fn ordinary_text_never_costs_an_answer() {
    let random = &mut ChaCha8Rng::seed_from_u64(2);
    let mut refused = Vec::new();
    for (place, words) in itertools::iproduct!(PLACES, ORDINARY) {
        let puzzle = loose(random);
        let read = grids(&placed(place, words, &puzzle));
        let is_answered = read.iter().all(|it| *it == puzzle && count(it) == Ok(2));
        refused.extend((!is_answered).then_some((place, words)));
    }
    assert!(refused.is_empty(), "{refused:#?}");
}

#[test]
fn ordinary_fields_never_cost_an_answer() {
    let fields = [
        ("id", "17"),
        ("date", "2026-12-25"),
        ("source", "The Times"),
        ("rating", "4.2"),
        ("difficulty", "Very hard"),
        ("author", "Ann Arrow"),
        ("symmetry", "diagonal"),
        ("technique", "Skyscraper"),
        ("variant", "classic"),
        ("diagonal", "false"),
        ("region", "Europe"),
        ("minimum", "17"),
        ("model_output", "r1c2 must be 2, as the diagonal shows"),
        ("reason", "r1c2 and r4c2 clash"),
        ("size", "[4, 4]"),
    ];
    let random = &mut ChaCha8Rng::seed_from_u64(3);
    for _ in 0..100 {
        let (puzzle, chosen) = (loose(random), fields.sample(random, 4).collect_vec());
        let members = chosen.iter().map(|(key, value)| format!(r#""{key}": "{value}""#)).join(", ");
        let names = chosen.iter().map(|field| field.0).join(";");
        let values = chosen.iter().map(|field| field.1).join(";");
        for text in [
            format!(r#"{{{members}, "puzzle": "{puzzle}"}}"#),
            format!("{names};puzzle\n{values};{puzzle}"),
        ] {
            assert_eq!(grids(&text).iter().map(count).collect_vec(), [Ok(2)], "{text}");
        }
    }
}

#[test]
fn a_plain_statement_is_applied() {
    for text in [
        "Rules: diagonal\nP\nP",
        "P\nRules: Diagonal.",
        "# variant: X-Sudoku\nP",
        "puzzle,variant\nP,diagonal",
        "puzzle,diagonal\nP,TRUE",
        r#"{"puzzle": "P", "diagonal": true}"#,
        r#"[{"grid": "P", "sudokuX": true}]"#,
        r#"{"puzzle": "P", "constraints": ["classic", "diagonal"]}"#,
    ] {
        for puzzle in grids(&text.replace('P', LOOSE)) {
            assert_eq!(Solver::new().count(&puzzle, 99).unwrap().found, 12, "{text}");
        }
    }
}

#[test]
fn a_statement_holds_for_its_own_puzzles() {
    let rules = |text: &str| {
        grids(&text.replace('P', LOOSE)).iter().map(|it| it.rules().len()).collect_vec()
    };
    assert_eq!(rules("Rules: diagonal\nP\nP\nRules: classic\nP"), [1, 1, 0]);
    assert_eq!(rules("P\nRules: diagonal\n\nP"), [1, 0]);
    assert_eq!(rules("P\n\nRules: diagonal\nP"), [0, 1]);
}

#[test]
fn a_proper_puzzle_and_a_zero_stand() {
    let with = |puzzle: &str, text: &str| count(&grids(&format!("{puzzle}\n{text}"))[0]);
    assert_eq!((with(PROPER, CORNERS), with("11..............", CORNERS)), (Ok(1), Ok(0)));
    // Under other regions, r1c1 and r2c2 need not differ.
    let refusal = with("1....1..........", "A jigsaw puzzle").unwrap_err().to_string();
    assert!(refusal.contains("no solution") && refusal.contains("\"A jigsaw puzzle\""));
}

#[test]
fn a_setters_own_words_are_no_doubt() {
    for text in [
        "Thermo ladder\nrules 2x2\nthermo r1c1 r1c2",
        "rules 2x2\ntitle Killer instinct\nthermo r1c1 r1c2",
        "rules 2x2\n# cage 3 r4c1 r4c2\nthermo r1c1 r1c2\n# odd r3c3",
        "rules 2x2\nthermo r1c1 r1c4 # leaps",
    ] {
        assert_eq!(count(&grids(text)[0]), Ok(2), "{text}");
    }
}

#[test]
fn a_conversion_keeps_unread_text_or_is_refused() {
    let cells = r##"[[{"c":"#A8A8A8"},{},{},{}],[{},{},{},{}],[{},{},{},{}],[{},{},{},{}]]"##;
    let line = r#"[{"lines":[["R1C1","R2C2"]],"width":0.3}]"#;
    let json = format!(
        r#"{{"size":4,"grid":{cells},"ruleset":"{CORNERS}","line":{line},"odd":[{{"cell":"R4C4"}}]}}"#
    );
    for puzzle in [grids(&json).remove(0), grids(&format!("{LOOSE}\n{CORNERS}")).remove(0)] {
        for &format in Format::ALL.iter().filter(|format| format.is_written()) {
            let mut text = Vec::new();
            let is_kept = matches!(format, Format::Rules | Format::Fpuzzles | Format::Link);
            let export = Solver::new().export(&puzzle, Style::new(format), &mut text);
            assert_eq!((export.is_ok(), text.is_empty()), (is_kept, !is_kept), "{format}");
            if is_kept {
                let back = grids(str::from_utf8(&text).unwrap()).remove(0);
                assert_eq!(back.unread().collect_vec(), puzzle.unread().collect_vec(), "{format}");
            }
        }
    }
}

#[test]
fn a_batch_gives_each_puzzle_its_own_refusal() {
    let proper = super::PUZZLE;
    let loose = format!("1{}", ".".repeat(80));
    let puzzles =
        grids(&format!("{loose}\n\n{CORNERS}\n{proper}\n{loose}\n{proper}\n{loose}\n{loose}\n"));
    let (puzzles, solver) = (puzzles.iter().collect_vec(), Solver::new());
    let expected = [true, true, false, true, false, false];
    assert!(solver.solve_all(&puzzles).iter().map(Result::is_ok).eq(expected));
    for limit in [1, 2, 5] {
        let counts = solver.count_all(&puzzles, limit);
        assert!(counts.iter().map(Result::is_ok).eq(expected));
        assert_eq!(counts[1], solver.count(&proper.parse().unwrap(), limit));
    }
}

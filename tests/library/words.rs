//! Words that are put together from a value or a number.

use satoku::{Format, Grid, RuleKind, Solver, Style, Symbols, Tile, View};

use crate::{edited, shape};

/// The explanation of a 20x20 grid whose first row has no place for `value`.
fn explanation_without_a_place(value: u8, symbols: Symbols) -> String {
    // The value is in four of the five blocks along row 1, and that row is full in the fifth.
    let puzzle = edited(&Grid::empty(shape("5x4")), |values| {
        for block in 1..5 {
            values[block * 20 + block * 4] = value;
        }
        values[..4].copy_from_slice(&[1, 2, 3, 4]);
    });
    let explanation = Solver::new().explain(&puzzle).unwrap();
    View::new(Style::new(Format::Spaced).with_symbols(symbols)).show(&explanation).to_string()
}

#[test]
fn a_value_takes_the_article_that_is_spoken() {
    for (value, symbols, words) in [
        (7, Symbols::Standard, "a 7"),
        (8, Symbols::Standard, "an 8"),
        (10, Symbols::Standard, "an A"),
        (11, Symbols::Standard, "a B"),
        (11, Symbols::Decimal, "an 11"),
        (9, Symbols::FromZero, "an 8"),
        (19, Symbols::Letters, "an S"),
    ] {
        let text = explanation_without_a_place(value, symbols);
        assert!(text.contains(&format!("no place for {words} in row 1")), "{text}");
    }
}

#[test]
fn a_size_takes_the_article_that_is_spoken() {
    for (side, words) in [(8, "an 8x8"), (9, "a 9x9"), (18, "an 18x18")] {
        let text = format!("{}\nodd r20c20", ".".repeat(side * side));
        let error = text.parse::<Grid>().unwrap_err().to_string();
        assert!(error.contains(&format!("outside {words} grid")), "{error}");
    }
}

/// Existing links hold these sentences, and the reader recognises them by their exact words.
#[test]
fn a_rules_words_give_its_default_number() {
    let words = |rules: &str| {
        format!("{}\n{rules}", ".".repeat(81)).parse::<Grid>().unwrap().rules_in_words().remove(0)
    };
    for (rules, expected) in [
        ("difference r1c1 r1c2", "White dot: The two values differ by 1."),
        (
            "difference r1c1 r1c2\ndifference 3 r2c1 r2c2",
            "White dot: The two values differ by the number, or else 1.",
        ),
        ("ratio r1c1 r1c2", "Dark dot: One value is the other times 2."),
        ("ratio 3 r1c1 r1c2", "Dark dot: One value is the other times the number, or else 2."),
        ("x r1c1 r1c2", "X: The two values add up to 10."),
        ("whispers r1c1 r1c2", "Green line: Neighbours on it differ by at least 5."),
        (
            "lockout r1c1 r1c2 r1c3",
            "Indigo line between diamonds: The ends differ by at least 4. The rest lie outside their range.",
        ),
        ("cage r1c1 r1c2", "Cage: The values differ, and add up to the number if there is one."),
    ] {
        assert_eq!(words(rules), expected);
    }
    assert_eq!(RuleKind::V.meaning_in(6), "The two values add up to 5.");
    assert_eq!(
        RuleKind::Whispers.meaning_in(6),
        "Neighbours on it differ by at least the number, or else 3."
    );
}

#[test]
fn dots_without_their_negative_rule_are_said_to_be_incomplete() {
    let last_words = |rules: &str| {
        let puzzle: Grid = format!("{}\n{rules}", ".".repeat(81)).parse().unwrap();
        puzzle.rules_in_words().pop().unwrap()
    };
    let dots = "difference r1c1 r1c2\nratio r2c1 r2c2";
    assert_eq!(last_words(dots), "Not every possible white dot or dark dot need be shown.");
    assert_eq!(
        last_words(&format!("{dots}\nnon-consecutive")),
        "Not every possible dark dot need be shown."
    );
    assert!(last_words("x r1c1 r1c2\nnegative-xv").ends_with("neither 10 nor 5."));
}

#[test]
fn a_caption_is_wrapped_and_escaped() {
    // A line of a small tile holds 60 bytes, and each space of an indent takes two.
    let (most, long) = ("x".repeat(58), "y".repeat(70));
    let caption = format!("{most} a b\n {most} c\n{long} <\"d\">\t&");
    let svg = satoku::Sheet::of(&[Tile::note("").with_caption(&caption)]);
    let texts = svg.lines().filter(|line| line.starts_with("<text y="));
    let lines: Vec<&str> = texts.map(|line| line.split(['<', '>']).nth(2).unwrap()).collect();
    let (first, indented) = (format!("{most} a"), format!("\u{a0}{most}"));
    assert_eq!(lines, [&first, "b", &indented, "c", &long, "&lt;\"d\"&gt; &amp;"]);
}

#[test]
fn a_puzzle_in_words_has_its_grid_its_rules_and_the_cells_of_each_clue() {
    let text = "rules 2x2\ntitle Small\n1...\n....\n....\n...4\narrow r2c2 r2c3 r3c4\ncage 5 r3c1 r4c1\nsandwich 0 r0c2\ndiagonal-";
    let (puzzle, mut words): (Grid, _) = (text.parse().unwrap(), Vec::new());
    Solver::new().export(&puzzle, Style::new(Format::Words), &mut words).unwrap();
    let expected = r#"Title: Small
This is a 4x4 Sudoku. Fill each empty cell so that every row and every column holds each of 1, 2, 3, 4 once. So does each block of 2 rows by 2 columns. The cell in row 2 from the top and column 3 from the left is called r2c3.
The grid, row by row, with "." for an empty cell:
1 . . .
. . . .
. . . .
. . . 4
Rule "arrow": The values along it add up to the one in its circle.
- the circle: r2c2; along the arrow: r2c3, r3c4
Rule "cage": The values differ, and add up to the number if there is one.
- number 5, cells r3c1, r4c1
Rule "sandwich": In that line, the cells that lie between the 1 and the 4 add up to the number.
- number 0, from the nearest cell: r1c2, r2c2, r3c2, r4c2
Rule "diagonal-": Values differ along the diagonal that falls from the left.
- r1c1, r2c2, r3c3, r4c4
"#;
    assert_eq!(String::from_utf8(words).unwrap(), expected);
}

#[test]
fn a_puzzle_in_words_explains_its_numbers_its_loops_and_each_part_of_an_either() {
    let rules = [
        "difference r1c1 r1c2",
        "difference 3 r2c1 r2c2",
        "whispers r3c1 r3c2",
        "sum-line 5 r1c3 r1c4 r2c4 r2c3 r1c3",
        "either; thermo r4c1 r4c2; or; x r4c3 r4c4; require r1c1 < 3; end",
        "automaton \"0 12 1, 1 34 0, accept 0\" r3c3 r3c4",
    ];
    let (mut puzzle, mut words) = (Grid::empty("2x2".parse().unwrap()), Vec::new());
    rules.iter().for_each(|rule| puzzle.add_rule(rule.parse().unwrap()).unwrap());
    Solver::new().export(&puzzle, Style::new(Format::Words), &mut words).unwrap();
    let expected = r#"Rule "difference" (white dot): The two values differ by the number.
- number 1, cells r1c1, r1c2
- number 3, cells r2c1, r2c2
Rule "whispers": Neighbours on it differ by at least 2.
- in order: r3c1, r3c2
Rule "sum-line": It can be cut into stretches that each add up to the number. A loop may be cut anywhere.
- number 5, round a loop: r1c3, r1c4, r2c4, r2c3
Rule "either": All the rules of at least one part hold.
- 2 parts.
  Part 1:
    Rule "thermo": Values rise from the bulb.
    - from the bulb: r4c1, r4c2
  Part 2:
    Rule "x": The two values add up to 10.
    - r4c3, r4c4
    Rule "require": The expression is true, where each cell that it names stands for its value. It is in Python's arithmetic, where distinct(...) is the number of different values.
    - `require r1c1 < 3`.
Rule "automaton": The values along it lead from state 0 to a state that is accepted. A transition such as `0 12 3` leads from state 0 to state 3 on a 1 or a 2: each value is one character, with A for 10 and so on.
- `automaton "0 12 1, 1 34 0, accept 0" r3c3 r3c4`.
Not every possible white dot need be shown.
"#;
    let words = String::from_utf8(words).unwrap();
    assert_eq!(&words[words.find("Rule").unwrap()..], expected);
}

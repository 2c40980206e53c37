//! Rules of one's own: against brute force, as text, and their mistakes.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use satoku::{Advice, Cell, Confirmation, Depth, Format, Grid, ReadError, Rule, Solver, Style};

use super::samples::{CONTEXTUAL, NAMES, Sample};
use super::{Case, rounds, variant};
use crate::{listed, shape};

const GENERAL: [&str; 10] = [
    "require",
    "require",
    "require",
    "either",
    "either",
    "pattern",
    "along",
    "among",
    "everywhere",
    "automaton",
];

fn count(puzzle: &Grid) -> usize {
    listed(&Solver::new(), puzzle, u64::MAX).len()
}

/// The candidates are the values of the solutions. With givens that leave one solution, no step goes against it.
fn check_candidates_and_hints(case: &Case) {
    let (solutions, side) = (case.solutions(), case.layout.shape.side());
    let cell = |index: usize| Cell::new(index / side, index % side);
    let candidates = Solver::new().candidates(&case.puzzle, Depth::True).unwrap();
    let Some(wanted) = solutions.first() else { return assert!(candidates.is_unsolvable()) };
    for index in 0..side * side {
        let expected: BTreeSet<u8> = solutions.iter().map(|grid| grid[index]).collect();
        assert_eq!(candidates.of(cell(index)), Vec::from_iter(expected), "{:?}", case.puzzle);
    }

    let (mut puzzle, mut rivals) = (case.puzzle.clone(), solutions.iter().skip(1).collect_vec());
    while let Some(index) =
        rivals.first().and_then(|rival| (0..side * side).rfind(|&it| rival[it] != wanted[it]))
    {
        puzzle.set(cell(index), Some(wanted[index])).unwrap();
        rivals.retain(|rival| rival[index] == wanted[index]);
    }
    let is_true = |&(cell, value): &(Cell, u8)| wanted[cell.row * side + cell.column] == value;
    match Solver::new().guide_all(&puzzle, &puzzle).unwrap().advice {
        Advice::Steps(steps) => {
            assert!(
                steps
                    .iter()
                    .all(|it| it.place().iter().all(is_true) && !it.strikes().iter().any(is_true)),
                "{puzzle:?}"
            );
            assert_eq!(
                steps.iter().filter_map(|it| it.place()).count(),
                puzzle.values().iter().filter(|&&it| it == 0).count()
            );
        }
        other => panic!("{other:?} for {puzzle:?}"),
    }
}

#[test]
fn counts_candidates_and_hints_agree_with_brute_force() {
    let mut telling = 0;
    for (blocks, seed) in iproduct!(["2x2", "2x3"], 0..12 * rounds()) {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let case = Case::new(
            blocks,
            &(0..=seed % 3).map(|_| *GENERAL.choose(random).unwrap()).collect_vec(),
            seed,
        );
        telling += u64::from(case.check(seed));
        check_candidates_and_hints(&case);
    }
    assert!(telling > 12 * rounds(), "{telling}");
}

#[test]
fn an_automaton_along_a_long_line_agrees_with_brute_force() {
    let mut telling = 0;
    for seed in 0..3 * rounds() {
        let random = &mut ChaCha8Rng::seed_from_u64(seed);
        let mut case = Case::new("2x2", &[], seed);
        // The line visits some cells twice. Each of three states has one way on for most values.
        let line = (0..24).map(|_| random.random_range(0..16)).collect_vec();
        let next: [[Option<usize>; 4]; 3] = std::array::from_fn(|_| {
            std::array::from_fn(|_| random.random_ratio(19, 20).then(|| random.random_range(0..3)))
        });
        let transitions = iproduct!(0..3, 0..4)
            .filter_map(|(from, nth)| Some(format!("{from} {} {}", nth + 1, next[from][nth]?)));
        let cells = line.iter().map(|cell| Cell::new(cell / 4, cell % 4)).join(" ");
        let rule = format!("automaton '{}, accept 0' {cells}", transitions.format(", "));
        case.puzzle.add_rule(rule.parse().unwrap()).unwrap();

        let accepts = |grid: &&Vec<u8>| {
            line.iter().try_fold(0, |state, &cell| next[state][usize::from(grid[cell]) - 1])
                == Some(0)
        };
        let expected = case.fillings.iter().filter(accepts).count();
        let count = Solver::new().count(&case.puzzle, 1000).unwrap();
        assert_eq!(
            (count.found as usize, count.confirmation),
            (expected, Confirmation::Confirmed),
            "{rule}"
        );
        telling += u64::from((1..case.fillings.len()).contains(&expected));
    }
    assert!(telling > rounds(), "{telling}");
}

#[test]
fn a_line_shows_its_direction_if_it_has_one() {
    for (rule, has_direction) in [
        ("along \"a < b\"", true),
        ("along \"a + b == c\"", true),
        ("pattern \"1.*\"", true),
        ("along \"abs(a - b) > 1\"", false),
        ("along \"a + c == 2 * b\"", false),
    ] {
        let words = variant(shape("2x2"), &[&format!("{rule} r1c1 r1c2 r1c3")]).rules_in_words();
        assert_eq!(words[0].contains("arrowhead"), has_direction, "{words:?}");
    }
}

#[test]
fn a_text_with_line_breaks_prints_as_one_line() {
    let rule: Rule = "along \"a <\r\n  b\" r1c1 r1c2".parse().unwrap();
    assert_eq!(rule.to_string(), "along \"a < b\" r1c1 r1c2");
}

#[test]
fn no_rule_within_either_is_taken_for_a_fact() {
    for (name, seed) in
        iproduct!(NAMES.into_iter().filter(|it| !CONTEXTUAL.contains(it)), 0..rounds().div_ceil(3))
    {
        let blocks = ["2x2", "2x3"]
            [usize::from(name.contains("entrop") || (seed % 2 == 1 && name != "windoku"))];
        let (mut case, random) =
            (Case::new(blocks, &["cage"], seed), &mut ChaCha8Rng::seed_from_u64(seed));
        let mut sample = |name| Sample::random(name, case.layout.shape.side() as i32, random);
        let parts =
            vec![vec![sample(name)], vec![sample(name), sample("sum")], vec![sample("given")]];
        case.add(Sample::either(parts));
        case.check(seed);
    }
}

#[test]
fn thermometers_whispers_and_arrows_mean_the_same_in_general_rules() {
    let same = |named: &str, general: &str| {
        let [one, other] = [named, general].map(|rule| count(&variant(shape("2x2"), &[rule])));
        assert!(one == other && (1..288).contains(&one), "{general}: {one} {other}");
    };
    same("thermo r1c2 r2c3 r3c3", "along \"a < b\" r1c2 r2c3 r3c3");
    same("whispers 2 r1c2 r2c3 r3c3", "along 'abs(a-b) >= 2' r1c2, r2c3, r3c3");
    same("arrow r1c2 r2c3 r3c3", "require R1C2 == r2c3 + r3c3");
    same("anti-knight", "either; anti-knight; end");
    same("candidates 3 r2c2", "r2c2=3");
}

const SET: &str = r#"rules 2x2
1...
....
....
....
require r1c2 // 2 == 1  # a division, and then a comment
along "a != b // 2 + 3" r2c1 r2c2 r2c3 as orange dots "Not #1 // nor this"
either
  sum 3 r3c1 r3c2  // the lowest
  either
    r4c4=1
  or
    pattern "[23]+" r4c3 r4c4
  end

or
  product 12 r3c1 r3c2
end as "Low or high; never in between # really"
"#;

#[test]
fn a_file_keeps_its_divisions_its_words_and_its_parts() {
    let puzzle: Grid = SET.parse().unwrap();
    let rules = puzzle.rules().iter().map(Rule::to_string).collect_vec();
    assert_eq!(
        rules,
        [
            "require r1c2 // 2 == 1",
            r#"along "a != b // 2 + 3" r2c1 r2c2 r2c3 as orange dots "Not #1 // nor this""#,
            r#"either; sum 3 r3c1 r3c2; either; given 1 r4c4; or; pattern "[23]+" r4c3 r4c4; end; or; product 12 r3c1 r3c2; end as "Low or high; never in between # really""#,
        ]
    );
    assert_eq!(
        puzzle.rules_in_words(),
        [
            "require r1c2 // 2 == 1",
            "Orange dot: Not #1 // nor this",
            "Blue cell: Low or high; never in between # really"
        ]
    );
    for format in [Format::Rules, Format::Fpuzzles, Format::Link] {
        let mut text = Vec::new();
        Solver::new().export(&puzzle, Style::of(&puzzle, format), &mut text).unwrap();
        let back: Grid = String::from_utf8(text).unwrap().parse().unwrap();
        assert!(back == puzzle && back.unread().next().is_none(), "{format}");
    }
}

#[test]
fn a_setters_words_stay_text() {
    let words = "<script>&`x` “so” – \"Żółw\" \\ １";
    let rule = format!("sum 5 r1c1 r1c2 as red circles {}", serde_json::json!(words));
    let puzzle = variant(shape("2x2"), &[&rule]);
    assert_eq!(
        puzzle.to_text().parse::<Grid>().unwrap().rules_in_words(),
        [format!("Red circle: {words}")]
    );
    let mut picture = Vec::new();
    Style::new(Format::Svg).write_puzzle(&puzzle, &mut picture).unwrap();
    assert!(String::from_utf8(picture).unwrap().contains("&lt;script&gt;&amp;"));
}

#[test]
fn a_given_that_contradicts_another_leaves_no_solution() {
    let with = |rule: &str| count(&format!("1..4..1..3..4..3\n{rule}").parse().unwrap());
    assert_eq!(
        [with("r1c2=2"), with("given 3 r1c2"), with("r1c1=1"), with("r1c1 = 2")],
        [1, 0, 1, 0]
    );
}

#[test]
fn a_dot_may_stand_on_a_corner() {
    let grid = "[{}, {}, {}, {}], ".repeat(4);
    let json = format!(
        r#"{{"size": 4, "grid": [{}], "difference": [{{"cells": ["R2C2", "R3C3"]}}]}}"#,
        grid.trim_end_matches(", ")
    );
    assert_eq!(count(&json.parse().unwrap()), 108);
}

#[test]
fn a_title_may_start_with_a_general_rules_name() {
    for title in [
        "Pattern 5",
        "Sum 15",
        "Given 22 clues",
        "Either way",
        "Along the river",
        "everywhere",
        "product launch",
    ] {
        let puzzle: Grid = format!("{title}\n1..4..1..3..4..3").parse().unwrap();
        assert!(!puzzle.is_variant() && puzzle.unread().next().is_none(), "{title}");
    }
}

fn mistake(rules: &str) -> ReadError {
    format!("rules 2x2\n{rules}").parse::<Grid>().expect_err(rules)
}

#[test]
fn a_mistake_is_reported_at_its_place() {
    // `¦` stands where the error must point.
    for (marked, expected) in [
        ("require r1c1 + ¦sqrt(r1c2) == 3", "expected a cell such as r3c7, a number, `abs`"),
        ("require r1c1 + ¦a == 3", "found `a`"),
        ("among \"a < ¦c\" r1c1 r1c2", "expected `a`, `b`, a cell"),
        ("require r1c1 ¦= 3", "expected `==`, found `=`"),
        ("require r1c1 ¦/ 2 == 1", "expected `//`"),
        ("require r1c1 + ¦* 2", "expected a number, a cell or `(`, found `*`"),
        ("require (r1c1 + 2¦", "expected an operator or `)`, found nothing more"),
        ("require r1c1 ¦r1c2", "expected an operator, found `r1c2`"),
        ("require 1 if r1c1¦", "`else`"),
        ("require (r1c1, 2) ¦== 3", "index"),
        ("require r1c1 in ¦[1, 2]", "a list in parentheses"),
        ("require r1c1 == ¦r5c1", "r5c1 lies outside a 4x4 grid"),
        ("everywhere r1c1 != ¦r1c7", "lies outside"),
        ("along \"a < b\" r1c1 r1c2 ¦r0c2", "lies outside"),
        ("along ¦a < b r1c1 r1c2", "between double quotes"),
        ("¦along \"a > 1\" r1c1 r1c2", "relates two cells"),
        ("¦along \"a < c\" r1c1 r1c2", "a cell for each of its letters"),
        ("pattern ¦\"(12)+\" r1c1 r1c2 r1c3", "cannot match a line of 3 cells"),
        ("pattern ¦\"15\" r1c1 r1c2", "a value above 4"),
        ("pattern \"1¦[2\" r1c1 r1c2", "unclosed character class"),
        ("pattern \"¦10\" r1c1 r1c2", "the symbols of values"),
        ("automaton \"0 12 1, ¦1 2, accept 1\" r1c1", "a transition such as"),
        ("sum 5 r1c1 r1c2 as ¦mauve", "a colour (orange"),
        ("thermo r1c1 r1c2 ¦as red", "takes no `as`"),
        ("¦either\nodd r1c1\nor\neven r1c1", "has no `end`"),
        ("either\nodd r1c1\nor\n¦end", "expected a rule in this part"),
        ("either\nodd r1c1\nor\n  cage 3 r1c1 ¦r9c9\nend", "lies outside"),
        ("either\n  ¦non-consecutive\nend", "cannot stand within `either`"),
        ("odd r1c1\n¦end", "follows no `either`"),
    ] {
        let (before, error) =
            (marked.split_once('¦').unwrap().0, mistake(&marked.replace('¦', "")));
        let place =
            (2 + before.matches('\n').count(), before.rsplit('\n').next().unwrap().len() + 1);
        assert!(
            error.to_string().contains(expected) && (error.line(), error.column()) == place,
            "{marked}: {error}"
        );
    }
}

#[test]
fn what_passes_a_limit_is_refused() {
    let chained = (0..40).fold("r1c1".to_string(), |inner, _| format!("(0 < {inner} < 5)"));
    for (rules, expected) in [
        (
            format!("require {}r1c1{}", "(".repeat(100_000), ")".repeat(100_000)),
            "within each other",
        ),
        (format!("require {}r1c1", "-".repeat(100_000)), "within each other"),
        (format!("require r1c1{}", " % 3".repeat(100_000)), "within each other"),
        (format!("require {chained}"), "at most"),
        (format!("require r1c1{}", " + 1".repeat(30_000)), "at most 30000"),
        ("require r1c1 == 9999999999999999999999".into(), "a number up to"),
        (format!("require r1c1{} > 0", " * r1c2".repeat(25)), "could exceed"),
        (format!("everywhere r1c1{}\n", " + 1".repeat(25_000)).repeat(3), "operations in all"),
        ("pattern \"((1{1000}){1000}){1000}\" r1c1".into(), "at most 200"),
        (format!("pattern \"{}1{}\" r1c1", "(".repeat(5000), ")".repeat(5000)), "in this pattern"),
        ("automaton \"0 1 5000, accept 0\" r1c1".into(), "a state from 0 to 4999"),
        (format!("{}odd r1c1{}", "either\n".repeat(9), "\nend".repeat(9)), "at most 8"),
    ] {
        let error = mistake(&rules).to_string();
        assert!(error.contains(expected), "{expected}: {error:.300}");
    }
}

#[test]
fn the_deepest_and_the_largest_expressions_are_solved_and_confirmed() {
    let deepest = (0..32).fold("r1c1".to_string(), |inner, _| format!("({inner} in (1, 9))"));
    assert_eq!(count(&variant(shape("2x2"), &[&format!("require {deepest}")])), 72);
    let largest = format!(
        "require r1c1{} == 562949953421312",
        " * r1c1".repeat(23).replacen("r1c1", "(r1c1 - r1c2)", 1)
    );
    assert_eq!(count(&variant(shape("2x2"), &[&largest])), 0);
    let (up, down) = ("r1c1 * 249999999999999", "(r1c2 - 3) * 100000000000000");
    assert_eq!(count(&variant(shape("2x2"), &[&format!("require {up} // ({down}) == -3")])), 48);
}

//! A setter's questions, against brute force.

use std::collections::BTreeSet;
use std::time::Duration;

use itertools::{Itertools, iproduct};
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use satoku::*;

use super::samples::{Layout, NAMES};
use super::{Case, fill, rounds, variant};
use crate::shape;

fn mixed(blocks: &str, seed: u64) -> Case {
    let random = &mut ChaCha8Rng::seed_from_u64(seed);
    let names = (0..seed % 5).map(|_| *NAMES.choose(random).unwrap()).collect_vec();
    Case::new(blocks, &names, seed)
}

/// The plain check is itself held to the samples' meanings.
fn brute_force(puzzle: &Grid, layout: &Layout) -> Vec<Grid> {
    let mut fillings = Vec::new();
    fill(&mut puzzle.values().to_vec(), layout, &mut fillings);
    let grids = fillings.iter().map(|values| Grid::from_values(puzzle.shape(), values).unwrap());
    grids.filter(|grid| grid.check_solves(puzzle).is_ok()).collect()
}

fn cells(puzzle: &Grid) -> Vec<Cell> {
    let side = puzzle.shape().side();
    iproduct!(0..side, 0..side).map(|(row, column)| Cell::new(row, column)).collect()
}

fn settling(puzzle: &Grid, solutions: &[Grid]) -> Vec<(Cell, u8)> {
    let empty = cells(puzzle).into_iter().filter(|&cell| puzzle.get(cell).is_none());
    let has_one = |&(cell, value): &(Cell, u8)| {
        solutions.iter().filter(|it| it.get(cell) == Some(value)).count() == 1
    };
    iproduct!(empty, 1..=puzzle.shape().side() as u8).filter(has_one).collect()
}

fn with(puzzle: &Grid, givens: &[(Cell, u8)]) -> Grid {
    let mut puzzle = puzzle.clone();
    givens.iter().for_each(|&(cell, value)| puzzle.set(cell, Some(value)).unwrap());
    puzzle
}

/// The givens and the rules without which the puzzle has the same one solution.
fn needless(puzzle: &Grid, layout: &Layout) -> (Vec<Cell>, Vec<Rule>) {
    let only = brute_force(puzzle, layout);
    assert_eq!(only.len(), 1, "{puzzle:?}");
    let can_do = |edit: &dyn Fn(&mut Grid)| {
        let mut barer = puzzle.clone();
        edit(&mut barer);
        barer != *puzzle && brute_force(&barer, layout) == only
    };
    let givens =
        cells(puzzle).into_iter().filter(|&cell| can_do(&|it| it.set(cell, None).unwrap()));
    let rules = puzzle.rules().into_iter().filter(|rule| rule.kind() != RuleKind::Regions);
    (givens.collect(), rules.filter(|rule| can_do(&|it| assert!(it.remove_rule(rule)))).collect())
}

#[test]
fn candidates_are_the_values_of_all_solutions() {
    let mut sizes = BTreeSet::new();
    for (blocks, seed) in iproduct!(["2x2", "1x5", "2x3", "3x3"], 0..5 * rounds()) {
        let Case { puzzle, layout, .. } = mixed(blocks, seed);
        let solutions = brute_force(&puzzle, &layout);
        sizes.insert(solutions.len().min(3));
        let plain = Solver::new().candidates(&puzzle, Depth::Plain).unwrap();
        for depth in [Depth::True, Depth::Unique] {
            let found = Solver::new().candidates(&puzzle, depth).unwrap();
            assert_eq!((found.is_complete, found.confirmation), (true, Confirmation::Confirmed));
            assert_eq!(found.is_unsolvable(), solutions.is_empty());
            for cell in cells(&puzzle) {
                let values =
                    solutions.iter().flat_map(|it| it.get(cell)).sorted().dedup().collect_vec();
                assert_eq!(found.of(cell), values, "{cell} of {puzzle:?}");
                assert!(
                    values.iter().all(|it| plain.of(cell).contains(it)),
                    "{cell} of {puzzle:?}"
                );
            }
            let unique = (depth == Depth::Unique).then(|| settling(&puzzle, &solutions));
            assert_eq!(found.unique(), unique, "{puzzle:?}");
        }
    }
    assert_eq!(sizes.len(), 4);
}

#[test]
fn additions_settle_a_puzzle_and_one_is_proposed_where_one_does() {
    let mut lengths = BTreeSet::new();
    for (blocks, seed) in iproduct!(["2x2", "2x3", "3x3"], 0..5 * rounds()) {
        let Case { puzzle, layout, .. } = mixed(blocks, seed);
        let Finding::Ambiguous(found) = Solver::new().explain(&puzzle).unwrap().finding else {
            continue;
        };
        let one_does = !settling(&puzzle, &brute_force(&puzzle, &layout)).is_empty();
        assert_eq!(found.additions.len() == 1, one_does, "{puzzle:?}");
        let mended = with(&puzzle, &found.additions);
        let (spare, _) = needless(&mended, &layout);
        assert!(found.additions.iter().all(|(cell, _)| !spare.contains(cell)), "{puzzle:?}");
        assert_eq!(brute_force(&mended, &layout)[0].values(), found.solutions[0].values());
        lengths.insert(found.additions.len().min(2));
    }
    assert_eq!(lengths.len(), 2);
}

#[test]
fn needless_clues_are_named_and_stripped() {
    let (mut named, mut orders) = (0, 0);
    for seed in 0..10 * rounds() {
        let Case { puzzle, layout, .. } = mixed("2x2", seed);
        let Some(solution) = brute_force(&puzzle, &layout).pop() else {
            assert_eq!(Solver::new().strip(&puzzle, seed), Ok(Stripped::Improper));
            continue;
        };
        let givens = cells(&puzzle)
            .into_iter()
            .map(|cell| (cell, solution.get(cell).unwrap()))
            .collect_vec();
        let settled = (0..).map(|count| with(&puzzle, &givens[..count]));
        let puzzle = { settled }.find(|it| brute_force(it, &layout).len() == 1).unwrap();
        let Finding::Proper(proper) = Solver::new().explain(&puzzle).unwrap().finding else {
            panic!()
        };
        named += proper.needless_rules.len();
        assert_eq!(
            (proper.needless, proper.needless_rules),
            needless(&puzzle, &layout),
            "{puzzle:?}"
        );

        let strip = |seed| Solver::new().strip(&puzzle, seed).unwrap();
        let Stripped::Minimal(bare) = strip(seed) else { panic!("{puzzle:?}") };
        assert_eq!(needless(&bare, &layout), (vec![], vec![]), "{puzzle:?}");
        assert_eq!(brute_force(&bare, &layout), [solution]);
        assert!(bare.rules().iter().all(|rule| puzzle.rules().contains(rule)));
        assert_eq!(strip(seed), Stripped::Minimal(bare));
        orders += usize::from(strip(seed) != strip(seed + 1));
    }
    assert!(named > 10 && orders > 10, "{named} {orders}");
}

#[test]
fn what_time_leaves_undecided_is_never_struck() {
    let puzzle = variant(shape("2x2"), &["thermo r1c1 r1c2 r1c3"]);
    let hurried = Solver::new()
        .with_timeout(Some(Duration::ZERO))
        .candidates(&puzzle, Depth::Unique)
        .unwrap();
    assert!(!hurried.is_complete && !hurried.is_unsolvable() && hurried.unique().is_none());
    assert_eq!((hurried.of(Cell::new(0, 0)), hurried.undecided().len()), (vec![1, 2, 3, 4], 64));
    assert_eq!(hurried.to_string(), "?".repeat(64));
}

#[test]
fn plain_marks_go_no_further_than_the_filled_cells() {
    let mut puzzle = variant(shape("2x2"), &["cage 3 r4c1 r4c2", "v r1c1 r2c1", "anti-knight"]);
    puzzle.set(Cell::new(0, 0), Some(1)).unwrap();
    let plain = Solver::new().candidates(&puzzle, Depth::Plain).unwrap();
    let marks = [(1, 0), (1, 2), (3, 1)].map(|(row, column)| plain.of(Cell::new(row, column)));
    assert_eq!(marks, [vec![4], vec![2, 3, 4], vec![1, 2, 3, 4]]);
}

fn json_of(link: &Link) -> serde_json::Value {
    let payload = link.address.strip_prefix("https://sudokupad.app/fpuzzles").unwrap();
    let units =
        lz_str::decompress_from_base64(&payload.replace("%2B", "+").replace("%2F", "/")).unwrap();
    serde_json::from_str(&String::from_utf16(&units).unwrap()).unwrap()
}

#[test]
fn a_link_reads_back_and_draws_what_sudokupad_would_not() {
    let drawn_by_sudokupad = "odd even minimum maximum extra-region cage difference ratio x v quadruple thermo \
        arrow pill palindrome between little-killer sandwich";
    for (name, seed) in iproduct!(NAMES, 0..3) {
        let Case { puzzle, layout, .. } =
            Case::new(["3x3", "2x3", "2x2"][seed as usize], &[name], seed);
        let pills = puzzle.rules().into_iter().filter(|rule| rule.kind() == satoku::RuleKind::Pill);
        let digits = pills.map(|pill| {
            pill.cells_in(puzzle.shape()).unwrap()[..pill.numbers()[0] as usize].to_vec()
        });
        let runs_backwards = digits.into_iter().any(|cells| !cells.is_sorted());
        let link = Solver::new().link(&puzzle);
        assert_eq!(link.is_err(), runs_backwards, "{puzzle:?}");
        let Ok(link) = link else { continue };
        let (back, notes) =
            Reader::new(link.address.as_bytes(), ReadOptions::default()).only_puzzle().unwrap();
        assert!(
            notes.iter().all(|it| it.to_string().contains("do not touch")),
            "{notes:?} {puzzle:?}"
        );
        let solutions = brute_force(&puzzle, &layout);
        assert_eq!(brute_force(&back.grid, &layout), solutions, "{puzzle:?}");

        let json = json_of(&link);
        let carried =
            json.get("solution").map(|it| serde_json::from_value::<Vec<u8>>(it.clone()).unwrap());
        assert_eq!(carried.as_deref(), solutions.iter().exactly_one().ok().map(Grid::values));
        let shapes =
            ["line", "circle", "rectangle", "text"].map(|it| json[it].as_array().unwrap().len());
        let is_placed =
            puzzle.rules().iter().any(|it| it.kind().to_string() == name && !it.spots().is_empty());
        if ["require", "either"].contains(&name) {
            let typed = puzzle.rules().pop().unwrap().to_string();
            assert!(
                json["ruleset"].as_str().unwrap().lines().any(|line| line == typed),
                "{puzzle:?}"
            );
        } else if is_placed
            && name != "candidates"
            && !drawn_by_sudokupad.split_whitespace().contains(&name)
        {
            assert!(shapes.iter().sum::<usize>() > 0, "{puzzle:?}");
        }
        let kinds = puzzle.rules().iter().map(Rule::kind).unique().count();
        assert!(json["ruleset"].as_str().unwrap().lines().count() > kinds, "{puzzle:?}");
    }
}

#[test]
fn a_title_and_an_author_are_kept() {
    let read =
        |text: &str| Reader::new(text.as_bytes(), ReadOptions::default()).only_puzzle().unwrap().0;
    let typed = read("Żółw & \"<b>\"\nby Ἄννα\n1..4\n..1.\n.3..\n4..3\nodd r1c1\n");
    let link = Solver::new().link(&typed.grid).unwrap();
    assert_eq!(
        (&json_of(&link)["title"], &json_of(&link)["author"]),
        (&"Żółw & \"<b>\"".into(), &"Ἄννα".into())
    );
    let back = read(&link.address).grid;
    assert_eq!((back.title(), back.author()), (typed.grid.title(), typed.grid.author()));
}

fn picture(rules: &[&str]) -> String {
    let mut text = Vec::new();
    Style::new(Format::Svg).write_puzzle(&variant(Shape::CLASSIC, rules), &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn nothing_in_a_picture_lies_just_where_something_else_does() {
    let shared: [&[&str]; _] = [
        &["whispers r1c1 r1c2 r1c3", "renban r1c1 r1c2 r1c3", "modular r1c1 r1c2 r1c3"],
        &["sandwich 10 r0c7", "x-sum 20 r0c7", "skyscraper 3 r0c7"],
        &["x r1c1 r1c2", "difference 2 r1c1 r1c2", "ratio 3 r1c2 r1c1"],
        &["cage 10 r1c1 r1c2", "cage 11 r1c1 r2c1"],
    ];
    for rules in shared {
        let picture = picture(rules);
        let texts =
            picture.lines().filter_map(|line| line.strip_prefix("<text ")?.split(" font").next());
        assert!({ texts }.all_unique(), "{picture}");
        let lines = picture.lines().filter(|line| line.matches('L').count() == 2);
        assert!(lines.filter_map(|line| line.split('"').nth(1)).all_unique(), "{picture}");
    }
    assert_eq!(picture(&["extra-region r1c1 r5c5 r9c9"]).matches(">a</text>").count(), 3);
}

#[test]
fn pretty_draws_a_jigsaws_walls() {
    let (jigsaw, mut text): (Grid, _) =
        ("regions\nAAAB\nCABB\nCCDB\nCDDD\n".parse().unwrap(), Vec::new());
    Style::new(Format::Pretty).draw(Drawing::new(&jigsaw), &mut text);
    let expected = "\
┏━━━━━━━━━━━┳━━━┓
┃ .   .   . ┃ . ┃
┣━━━┓   ┏━━━┛   ┃
┃ . ┃ . ┃ .   . ┃
┃   ┗━━━╋━━━┓   ┃
┃ .   . ┃ . ┃ . ┃
┃   ┏━━━┛   ┗━━━┫
┃ . ┃ .   .   . ┃
┗━━━┻━━━━━━━━━━━┛
";
    assert_eq!(String::from_utf8(text).unwrap(), expected);
}

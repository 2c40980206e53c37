//! Puzzles that are made with clues of given kinds, against brute force.

use itertools::Itertools;
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use satoku::*;

use super::samples::Layout;
use super::{fill, rounds};
use crate::{generated, shape};

fn order(blocks: &str, kinds: &str, seed: u64) -> Recipe {
    let mut recipe = Recipe::new(shape(blocks), seed);
    recipe.kinds = kinds.split_terminator(',').map(|name| name.parse().unwrap()).collect();
    recipe
}

fn made(recipe: &Recipe) -> Result<Grid, GenerateError> {
    generated(&Solver::new(), recipe, 1).remove(0)
}

/// Fills the grid in every way that its rows, columns and regions allow, and puts each to the plain check.
fn solutions_by_brute_force(puzzle: &Grid) -> usize {
    let (shape, side) = (puzzle.shape(), puzzle.shape().side());
    let block =
        |cell: usize| cell / side / shape.block_rows() * side + cell % side / shape.block_columns();
    let labels = match puzzle.rules().iter().find(|rule| rule.kind() == RuleKind::Regions) {
        Some(regions) => regions.numbers().iter().map(|&label| label as usize).collect(),
        None => (0..side * side).map(block).collect(),
    };
    let mut fillings = Vec::new();
    fill(&mut puzzle.values().to_vec(), &Layout { shape, labels }, &mut fillings);
    fillings
        .iter()
        .filter(|it| Grid::from_values(shape, it).unwrap().check_solves(puzzle).is_ok())
        .count()
}

/// Makes a puzzle in the smallest grid that has room for the kinds, and checks it.
fn check(kinds: &str, seed: u64) -> Result<(), GenerateError> {
    let small = made(&order("2x2", kinds, seed));
    // Some givens keep the brute force short.
    let larger = || {
        let mut recipe = order("2x3", kinds, seed);
        recipe.clues = Some((7, 12));
        made(&recipe)
    };
    let puzzle = small.or_else(|_| larger())?;
    assert_eq!(solutions_by_brute_force(&puzzle), 1, "{puzzle:?}");
    let wanted = kinds.replace("kropki", "difference,ratio").replace("jigsaw", "regions");
    let wanted =
        wanted.split(',').flat_map(|name| if name == "xv" { vec!["x", "v"] } else { vec![name] });
    for name in wanted {
        assert!(
            puzzle.rules().iter().any(|rule| rule.kind().to_string() == name),
            "{name} in {puzzle:?}"
        );
    }
    assert!(
        puzzle.rules().iter().all(|rule| rule.kind() != RuleKind::Cage || rule.spots().len() > 1)
    );
    assert!(
        Solver::new().appraise(&puzzle, Scale::Current).unwrap().rated.unwrap().rating.tenths()
            < 65
    );
    Ok(())
}

#[test]
fn every_kind_gives_a_proper_puzzle() {
    for kind in ClueKind::all() {
        assert_eq!(check(&kind.to_string(), 1), Ok(()), "{kind}");
    }
}

#[test]
fn pairs_of_kinds_give_proper_puzzles() {
    let (kinds, random) = (ClueKind::all(), &mut ChaCha8Rng::seed_from_u64(1));
    let mut impossible = 0;
    for seed in 0..5 * rounds() {
        let pair = kinds.sample(random, 2).join(",");
        match check(&pair, seed) {
            // No small grid keeps both `anti-knight` and `non-consecutive`, for one.
            Err(GenerateError::Impossible(_)) => impossible += 1,
            made => assert_eq!(made, Ok(()), "{pair}"),
        }
    }
    assert!(impossible <= rounds() / 2);
}

#[test]
fn a_negative_rule_comes_with_all_its_dots_or_letters() {
    for kinds in [
        "xv,negative-xv",
        "x,negative-xv",
        "difference,non-consecutive",
        "ratio,negative-ratio,thermo",
        "kropki,non-consecutive",
        "kropki,negative-ratio,non-consecutive",
    ] {
        assert_eq!(check(kinds, 1), Ok(()), "{kinds}");
    }
}

#[test]
fn a_negative_rule_gets_its_marks_wherever_it_is_stated() {
    let drafts = [
        ("negative-xv", "xv"),
        ("x r1c1 r1c2\nnegative-xv", "xv"),
        ("non-consecutive", "difference"),
        ("non-consecutive", "difference,non-consecutive"),
        ("negative-ratio", "kropki"),
        ("ratio 3 r1c1 r1c2", "ratio,negative-ratio"),
        ("ratio 3 r1c1 r1c2\nratio r3c1 r3c2", "kropki,negative-ratio,non-consecutive"),
    ];
    for ((text, kinds), is_draft) in drafts.into_iter().cartesian_product([true, false]) {
        let stated: Grid = format!("rules 2x3\n{text}").parse().unwrap();
        let mut recipe = order("2x3", kinds, 1);
        recipe.clues = Some((7, 12));
        match is_draft {
            true => recipe.draft = Some(stated.clone()),
            false => recipe.rules = stated.rules(),
        }
        let puzzle = made(&recipe).unwrap();
        assert_eq!(solutions_by_brute_force(&puzzle), 1, "{puzzle:?}");
        assert!(stated.rules().iter().all(|rule| puzzle.rules().contains(rule)), "{puzzle:?}");
    }
}

#[test]
fn more_clues_than_cells_are_refused_under_any_rules() {
    for kinds in ["", "thermo", "diagonal"] {
        let mut recipe = order("2x3", kinds, 1);
        recipe.clues = Some((37, 40));
        let refusal = GenerateError::Impossible("the grid has only 36 cells".into());
        assert_eq!(made(&recipe), Err(refusal));
    }
}

#[test]
fn a_drafts_givens_get_their_images_under_the_symmetry() {
    for seed in 0..rounds() {
        let mut recipe = order("2x3", "", seed);
        recipe.draft = Some(format!("12{}", ".".repeat(34)).parse().unwrap());
        recipe.symmetry = Symmetry::Rotational;
        let pattern = made(&recipe).unwrap().values().iter().map(|&it| it != 0).collect_vec();
        assert!(pattern.iter().eq(pattern.iter().rev()), "{pattern:?}");
    }
}

#[test]
fn a_book_knows_a_puzzle_again_after_a_link_or_with_its_rules_reversed() {
    let solver = Solver::new();
    let book_of = |puzzles: [&Grid; 2]| {
        let mut book = Booklet::with_layout("Twice", PageLayout::default()).unwrap();
        for puzzle in puzzles {
            let solution = solver.printable(puzzle).unwrap().unwrap().solution;
            book.add(puzzle, &solution, Style::new(Format::Svg), "").unwrap();
        }
        book.to_pdf().map(drop)
    };
    for kinds in ["odd,thermo,minimum", "cage,jigsaw", "kropki,whispers,diagonal", "quadruple,xv"] {
        let [puzzle, other] = [1, 2].map(|seed| made(&order("2x3", kinds, seed)).unwrap());
        let mut link = Vec::new();
        solver.export(&puzzle, Style::new(Format::Link), &mut link).unwrap();
        let linked: Grid = String::from_utf8(link).unwrap().parse().unwrap();
        let mut reversed = Grid::from_values(puzzle.shape(), puzzle.values()).unwrap();
        puzzle.rules().into_iter().rev().for_each(|rule| reversed.add_rule(rule).unwrap());
        for again in [&linked, &reversed] {
            assert_eq!(book_of([&puzzle, again]), Err(BookletError::Repeated(1, 2)), "{again:?}");
        }
        assert_eq!(book_of([&puzzle, &other]), Ok(()));
    }
}

#[test]
fn lines_keep_clear_of_each_other_and_follow_the_symmetry() {
    let mut recipe = order("3x3", "thermo,renban", 1);
    recipe.symmetry = Symmetry::Rotational;
    let rules = made(&recipe).unwrap().rules();
    let cells = rules.iter().flat_map(Rule::spots).map(|it| (it.row, it.column)).collect_vec();
    assert!(
        cells.iter().all_unique()
            && cells.iter().all(|&(row, column)| cells.contains(&(10 - row, 10 - column)))
    );
    let steps = rules.iter().flat_map(|rule| rule.spots().iter().tuple_windows());
    assert!(
        steps.map(|(one, other)| (one.row + other.row, one.column + other.column)).all_unique()
    );
}

#[test]
fn each_jigsaw_has_its_own_regions_on_any_threads() {
    let recipe = order("3x3", "jigsaw", 1);
    let [alone, together] =
        [1, 3].map(|threads| generated(&Solver::new().with_threads(threads), &recipe, 4));
    assert_eq!(alone, together);
    assert!(alone.into_iter().map(|puzzle| puzzle.unwrap().rules()).all_unique());
}

#[test]
fn a_draft_is_finished_with_all_that_it_has() {
    let draft: Grid = "rules 2x3\ntitle Mine\n1.....\n......\n......\n......\n......\n.....2\nthermo r2c1 r2c2 r2c3".parse().unwrap();
    for kinds in ["", "cage", "jigsaw,arrow"] {
        let mut recipe = order("3x3", kinds, 1);
        recipe.draft = Some(draft.clone());
        let puzzle = made(&recipe).unwrap();
        assert_eq!(Solver::new().count(&puzzle, 2).unwrap().found, 1);
        assert!(puzzle.rules().starts_with(&draft.rules()) && puzzle.title() == Some("Mine"));
        assert_eq!([puzzle.values()[0], puzzle.values()[35]], [1, 2]);
    }
    let mut recipe = order("3x3", "", 1);
    let finished: Grid = "1..4..1..3..4..3".parse().unwrap();
    recipe.draft = Some(finished.clone());
    assert_eq!(
        generated(&Solver::new(), &recipe, 2),
        [Ok(finished), Err(GenerateError::Exhausted(1))]
    );
    recipe.draft = Some("11..............".parse().unwrap());
    let reason = made(&recipe).unwrap_err().to_string();
    assert!(
        reason.contains("the draft cannot be finished") && reason.contains("two 1s"),
        "{reason}"
    );
}

/// Otherwise a book that is made with one seed would have the same answers in each section.
#[test]
fn orders_for_other_kinds_have_other_solutions_under_one_seed() {
    let solved = |kinds| Solver::new().solve(&made(&order("2x3", kinds, 1)).unwrap()).unwrap();
    let solutions = ["odd", "even", "kropki", "cage"].map(solved);
    assert!(solutions.iter().map(|it| it.solution().unwrap().values()).all_unique());
}

#[test]
fn lines_are_long_and_leave_few_givens() {
    let puzzles = generated(&Solver::new(), &order("3x3", "thermo", 1), 5);
    let puzzles = puzzles.into_iter().map(Result::unwrap).collect_vec();
    let lengths = puzzles.iter().flat_map(Grid::rules).map(|it| it.spots().len()).collect_vec();
    assert!(lengths.iter().filter(|&&length| length >= 5).count() > lengths.len() / 3);
    let givens = puzzles.iter().flat_map(Grid::values).filter(|&&value| value != 0);
    assert!(givens.count() <= 6 * puzzles.len());
}

/// A picture has no other way to show which digit is the higher.
#[test]
fn a_pill_reads_rightwards_or_downwards_under_any_symmetry() {
    for &symmetry in Symmetry::ALL {
        let mut recipe = order("3x3", "pill", 1);
        recipe.symmetry = symmetry;
        let pills = made(&recipe).unwrap().rules();
        assert!(pills.iter().all(|pill| pill.spots()[0] < pill.spots()[1]), "{pills:?}");
    }
}

#[test]
fn shaded_areas_share_no_edge() {
    for seed in 0..rounds() {
        let areas = made(&order("3x3", "extra-region", seed)).unwrap().rules();
        for (one, other) in areas.iter().tuple_combinations() {
            let pairs = one.spots().iter().cartesian_product(other.spots());
            let distances = pairs.map(|(a, b)| a.row.abs_diff(b.row) + a.column.abs_diff(b.column));
            assert!(distances.min() > Some(1), "{areas:?}");
        }
    }
}

#[test]
fn counting_circles_are_one_large_set_with_the_symmetry() {
    let mut recipe = order("2x3", "counting-circles", 1);
    recipe.symmetry = Symmetry::Mirror;
    let set = made(&recipe).unwrap().rules().into_iter().exactly_one().unwrap();
    let cells = set.spots().iter().map(|it| (it.row, it.column)).collect_vec();
    assert!(
        cells.len() >= 6 && cells.iter().all(|&(row, column)| cells.contains(&(row, 7 - column)))
    );
}

#[test]
fn variants_are_made_at_each_level_up_to_diabolical() {
    for (&level, kinds) in Level::ALL[..4].iter().cartesian_product(["thermo", "cage"]) {
        let mut recipe = order("3x3", kinds, 1);
        recipe.level = Some(level);
        let appraisal = Solver::new().appraise(&made(&recipe).unwrap(), Scale::Current).unwrap();
        assert_eq!(Level::of(appraisal.rated.unwrap().rating), level, "{kinds}");
    }
}

//! Generated puzzles are what was asked for.

use itertools::Itertools;
use satoku::{
    Advice, Difficulty, GenerateError, Grid, Level, Recipe, Scale, Shape, Solver, Strategy,
    Symmetry, Technique,
};

use crate::{count, generated, listed, shape};

fn guesses(puzzle: &Grid, strategy: Strategy) -> u64 {
    Solver::new().solve_by(puzzle, strategy).unwrap().effort.unwrap().guesses
}

#[test]
fn puzzles_are_proper_and_of_the_difficulty_asked() {
    use Difficulty::*;
    for (name, levels) in
        [("1x1", 1), ("2x2", 1), ("3x2", 3), ("1x7", 3), ("3x3", 4), ("2x5", 4), ("4x3", 4)]
    {
        for (nth, difficulty) in [Easy, Medium, Hard, Expert].into_iter().enumerate().take(levels) {
            let mut recipe = Recipe::new(shape(name), 9);
            recipe.difficulty = Some(difficulty);
            // The 1x1 grid has only one puzzle.
            let wanted = if name == "1x1" { 1 } else { 3 };
            for puzzle in generated(&Solver::new(), &recipe, wanted).into_iter().map(Result::unwrap)
            {
                assert_eq!(count(&puzzle), 1);
                let guessing = Strategy::ALL[1..]
                    .iter()
                    .take_while(|&&strategy| guesses(&puzzle, strategy) > 0);
                assert_eq!(guessing.count(), nth, "{difficulty} {puzzle:?}");
            }
        }
    }
}

#[test]
fn the_givens_have_the_symmetry_asked() {
    for (name, &symmetry, clues) in
        itertools::iproduct!(["3x3", "2x3"], &Symmetry::ALL[1..], [None, Some((0, 28))])
    {
        let mut recipe = Recipe::new(shape(name), 1);
        (recipe.symmetry, recipe.clues) = (symmetry, clues);
        let (side, last) = (shape(name).side(), shape(name).side() - 1);
        let image = |(row, column): (usize, usize)| match symmetry {
            Symmetry::Rotational => (last - row, last - column),
            Symmetry::Mirror => (row, last - column),
            Symmetry::Diagonal => (column, row),
            _ => (last - column, row),
        };
        for puzzle in generated(&Solver::new(), &recipe, 4).into_iter().map(Result::unwrap) {
            let is_blank =
                |(row, column): (usize, usize)| puzzle.values()[row * side + column] == 0;
            assert!(
                itertools::iproduct!(0..side, 0..side)
                    .all(|cell| is_blank(cell) == is_blank(image(cell)))
            );
            assert_eq!(count(&puzzle), 1);
        }
    }
}

fn ordered(blocks: &str, order: impl FnOnce(&mut Recipe)) -> Vec<Result<Grid, GenerateError>> {
    let mut recipe = Recipe::new(shape(blocks), 5);
    order(&mut recipe);
    generated(&Solver::new(), &recipe, 2)
}

fn ratings(low: &str, high: &str) -> Option<(satoku::Rating, satoku::Rating)> {
    Some((low.parse().unwrap(), high.parse().unwrap()))
}

#[test]
fn puzzles_have_the_rating_technique_and_clues_asked() {
    let solver = Solver::new();
    for (blocks, low, high) in [
        ("3x3", "1.0", "1.0"),
        ("3x3", "2.6", "3.4"),
        ("3x3", "7.0", "7.3"),
        ("2x3", "2", "5"),
        ("3x4", "1.5", "2.3"),
    ] {
        let range = ratings(low, high);
        for puzzle in ordered(blocks, |recipe| recipe.rating = range) {
            let rating =
                solver.appraise(&puzzle.unwrap(), Scale::Current).unwrap().rated.unwrap().rating;
            assert!(range.is_some_and(|(low, high)| (low..=high).contains(&rating)));
        }
    }
    for technique in [Technique::NakedPair, Technique::XyWing] {
        for puzzle in ordered("3x3", |recipe| recipe.technique = Some(technique))
            .into_iter()
            .map(Result::unwrap)
        {
            let Ok(Advice::Steps(steps)) =
                solver.guide_all(&puzzle, &puzzle).map(|guidance| guidance.advice)
            else {
                panic!()
            };
            assert!(steps.iter().any(|step| step.technique() == technique));
            assert!(steps.iter().all(|step| step.rating().tenths() <= 42));
        }
    }
    for (fewest, most) in [(21, 21), (40, 45), (81, 81)] {
        for puzzle in ordered("3x3", |recipe| recipe.clues = Some((fewest, most)))
            .into_iter()
            .map(Result::unwrap)
        {
            let clues = puzzle.values().iter().filter(|&&value| value != 0).count();
            assert!((fewest..=most).contains(&clues) && count(&puzzle) == 1);
        }
    }
}

#[test]
fn an_order_that_cannot_be_met_gets_its_reason() {
    type Order = fn(&mut Recipe);
    let orders: [(Order, &str); 6] = [
        (|recipe| recipe.clues = Some((0, 16)), "at least 17"),
        (|recipe| recipe.clues = Some((82, 90)), "only 81 cells"),
        (
            |recipe| (recipe.clues, recipe.symmetry) = (Some((22, 23)), Symmetry::QuarterTurn),
            "symmetry",
        ),
        (|recipe| recipe.rating = ratings("1.3", "1.4"), "rated from 1.3"),
        (
            |recipe| {
                (recipe.rating, recipe.technique) = (ratings("1", "3"), Some(Technique::XWing))
            },
            "at least 3.2",
        ),
        (
            |recipe| {
                (recipe.rating, recipe.difficulty) = (ratings("4", "5"), Some(Difficulty::Easy))
            },
            "only singles",
        ),
    ];
    for (order, reason) in orders {
        assert!(
            matches!(&ordered("3x3", order)[0], Err(GenerateError::Impossible(why)) if why.contains(reason)),
            "{reason}"
        );
    }
    let full = ordered("1x2", |recipe| recipe.rating = ratings("4", "5"));
    assert!(matches!(&full[0], Err(GenerateError::Unmet(why)) if why.contains("too easy")));
}

#[test]
fn orders_that_differ_share_no_solution() {
    let solutions = Difficulty::ALL[..3].iter().flat_map(|&difficulty| {
        let mut recipe = Recipe::new(shape("3x3"), 1);
        recipe.difficulty = Some(difficulty);
        generated(&Solver::new(), &recipe, 10)
    });
    let mut solutions = solutions.map(|puzzle| listed(&Solver::new(), &puzzle.unwrap(), 1));
    assert!(itertools::Itertools::all_unique(&mut solutions));
}

#[test]
fn an_expert_4x4_is_given_up() {
    let mut recipe = Recipe::new(shape("2x2"), 1);
    recipe.difficulty = Some(Difficulty::Expert);
    assert!(matches!(generated(&Solver::new(), &recipe, 1)[..], [Err(GenerateError::NotFound(_))]));
}

#[test]
fn each_level_is_a_band_of_ratings_of_its_own() {
    for &level in Level::ALL {
        let mut recipe = Recipe::new(Shape::CLASSIC, 2);
        recipe.level = Some(level);
        for puzzle in generated(&Solver::new(), &recipe, 2) {
            let rated = Solver::new().appraise(&puzzle.unwrap(), Scale::Current).unwrap().rated;
            assert_eq!(Level::of(rated.unwrap().rating), level);
        }
    }
}

#[test]
fn a_range_of_clues_is_spread_over_the_range() {
    let mut recipe = Recipe::new(Shape::CLASSIC, 1);
    recipe.clues = Some((31, 51));
    let givens = |puzzle: Grid| puzzle.values().iter().filter(|&&value| value != 0).count();
    let counts = generated(&Solver::new(), &recipe, 60)
        .into_iter()
        .map(|it| givens(it.unwrap()))
        .collect_vec();
    assert!(counts.iter().all(|count| (31..=51).contains(count)));
    assert!(counts.iter().unique().count() > 15, "{counts:?}");
}

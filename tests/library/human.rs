//! Ratings and hints.

use std::collections::HashSet;
use std::time::Duration;

use itertools::{Itertools, iproduct};
use satoku::{
    Advice, Cell, Grid, HintScope, Improper, Recipe, Scale, Shape, Solver, Step, Technique,
};

use crate::{edited, generated, grid, listed, proper_puzzles, text_of, with_wrong_given};

fn steps(advice: Advice) -> Vec<Step> {
    let Advice::Steps(steps) = advice else { panic!("{advice:?}") };
    steps
}

fn samples() -> impl Iterator<Item = (Technique, Grid)> {
    let rows = include_str!("../../puzzles/techniques.csv").lines().skip(1);
    let fields = rows.map(|row| row.split_once(',').unwrap());
    fields.map(|(name, puzzle)| (name.parse().unwrap(), puzzle.parse().unwrap()))
}

fn assorted() -> impl Iterator<Item = Grid> {
    let shapes = [
        ("1x1", 1),
        ("2x2", 10),
        ("1x5", 20),
        ("7x1", 20),
        ("2x3", 60),
        ("3x2", 60),
        ("4x2", 60),
        ("3x3", 120),
        ("2x5", 12),
        ("4x3", 2),
    ];
    shapes.into_iter().flat_map(|(blocks, count)| proper_puzzles(blocks, count))
}

#[test]
fn no_step_contradicts_the_solution_and_the_steps_fill_the_grid() {
    let (solver, mut used) = (Solver::new(), HashSet::new());
    for puzzle in assorted() {
        let solution = listed(&solver, &puzzle, 1).remove(0);
        let mut filled = puzzle.clone();
        for step in steps(solver.guide_all(&puzzle, &puzzle).unwrap().advice) {
            let is_true = |&(cell, value): &(Cell, u8)| solution.get(cell) == Some(value);
            assert!(
                step.place().iter().all(is_true) && !step.strikes().iter().any(is_true),
                "{step:?} {puzzle:?}"
            );
            assert!(text_of(&step).ends_with('.'));
            step.place()
                .into_iter()
                .for_each(|(cell, value)| filled.set(cell, Some(value)).unwrap());
            used.insert(step.technique());
        }
        assert_eq!(filled, solution);
    }
    assert!(used.len() > 28, "{used:?}");
}

/// Whether a value is a naked or a hidden single, given only these strikes.
fn is_single(grid: &Grid, strikes: &[(Cell, u8)], (cell, value): (Cell, u8)) -> bool {
    let (shape, side) = (grid.shape(), grid.shape().side());
    let is_open = |cell: Cell, value: u8| {
        let fuller = edited(grid, |values| values[cell.row * side + cell.column] = value);
        grid.get(cell).is_none() && fuller.clash().is_none() && !strikes.contains(&(cell, value))
    };
    let units = |cell: Cell| {
        [
            (cell.row, 0),
            (0, cell.column),
            (cell.row / shape.block_rows(), cell.column / shape.block_columns()),
        ]
    };
    let others = iproduct!(0..side, 0..side)
        .map(|(row, column)| Cell::new(row, column))
        .filter(|&other| other != cell);
    let is_hidden = |kind: usize| {
        !others
            .clone()
            .any(|other| units(other)[kind] == units(cell)[kind] && is_open(other, value))
    };
    (1..=side as u8).all(|other| other == value || !is_open(cell, other)) || (0..3).any(is_hidden)
}

#[test]
fn a_hint_fills_one_cell_with_the_steps_that_it_needs() {
    let (solver, mut pruned) = (Solver::new(), 0);
    for puzzle in proper_puzzles("3x3", 25).into_iter().chain(proper_puzzles("2x4", 10)) {
        let mut progress = puzzle.clone();
        while let Some((last, earlier)) =
            steps(solver.guide(&puzzle, &progress).unwrap().advice).split_last()
        {
            let (strikes, place) =
                (earlier.iter().flat_map(Step::strikes).collect_vec(), last.place().unwrap());
            assert!(
                earlier.iter().all(|step| step.place().is_none() && !step.strikes().is_empty())
            );
            if [Technique::HiddenSingle, Technique::NakedSingle].contains(&last.technique()) {
                assert!(is_single(&progress, &strikes, place), "{progress:?}");
            }
            if !earlier.is_empty() {
                let open = solver.guide_with(&puzzle, &progress, HintScope::List.into()).unwrap();
                let first = &earlier[0];
                let as_hard = open.steps().iter().filter(|step| step.rating() <= first.rating());
                pruned +=
                    usize::from(as_hard.flat_map(Step::strikes).any(|it| !strikes.contains(&it)));
                // A step makes all the strikes that the list gives for its pattern.
                let reason = |step: &Step| text_of(step).split(" So ").next().map(String::from);
                let mut alike = open.steps().iter().filter(|step| reason(step) == reason(first));
                assert!(alike.all(|step| step.strikes() == first.strikes()), "{first}");
            }
            progress.set(place.0, Some(place.1)).unwrap();
        }
        assert!(progress.check_solves(&puzzle).is_ok());
    }
    assert!(pruned > 10, "{pruned}");
}

#[test]
fn the_manual_quotes_each_technique_and_no_hint_is_harder_than_the_rating() {
    use Technique::*;
    let manual = include_str!("../../docs/techniques.md").replace("\n> ", "\n");
    let seldom_hinted =
        [AlignedPairExclusion, AlignedTripleExclusion, XCycle, XChain, NiceLoop, ForcingChain];
    assert!(
        samples()
            .map(|it| it.0)
            .eq(Technique::ALL.iter().copied().filter(|it| !it.is_for_variants()))
    );
    for (technique, puzzle) in samples() {
        let all = steps(Solver::new().guide_all(&puzzle, &puzzle).unwrap().advice);
        let mut texts = all.iter().filter(|step| step.technique() == technique).map(text_of);
        assert!(
            seldom_hinted.contains(&technique) || texts.any(|text| manual.contains(&text)),
            "{technique}"
        );

        let rated = Solver::new().appraise(&puzzle, Scale::Current).unwrap().rated.unwrap();
        let first_placement = all.iter().position(|step| step.place().is_some()).unwrap();
        let hardest = |steps: &[Step]| steps.iter().map(Step::rating).max().unwrap();
        if rated.rating.tenths() <= 40 {
            assert_eq!(
                [rated.rating, rated.pearl],
                [hardest(&all), hardest(&all[..=first_placement])],
                "{technique}"
            );
        } else if technique != NestedChains {
            assert!(hardest(&all) <= rated.rating, "{technique}");
        }
    }
}

#[test]
fn a_named_technique_is_made_to_order_and_no_hint_is_harder() {
    for name in ["w-wing", "finned-x-wing", "sashimi-swordfish", "als-xz", "xy-chain", "aic"] {
        let mut recipe = Recipe::new(Shape::CLASSIC, 1);
        recipe.technique = Some(name.parse().unwrap());
        let puzzle = generated(&Solver::new(), &recipe, 1).remove(0).unwrap();
        let all = steps(Solver::new().guide_all(&puzzle, &puzzle).unwrap().advice);
        let wanted =
            all.iter().find(|step| Some(step.technique()) == recipe.technique).expect(name);
        assert!(all.iter().all(|step| step.rating() <= wanted.rating()), "{name}");
    }
}

#[test]
fn patterns_have_the_scales_ratings_and_the_classic_scale_lacks_the_newer_ones() {
    let rating = |wanted: Technique, scale: Scale| {
        let (_, puzzle) = samples().find(|(technique, _)| *technique == wanted).unwrap();
        Solver::new().appraise(&puzzle, scale).unwrap().rated.unwrap().rating.tenths()
    };
    use Technique::*;
    for (technique, tenths) in [
        (FullHouse, 10),
        (NakedSingle, 23),
        (Pointing, 26),
        (XWing, 32),
        (Swordfish, 38),
        (Jellyfish, 52),
    ] {
        assert_eq!(
            [Scale::Current, Scale::Classic].map(|scale| rating(technique, scale)),
            [tenths; 2]
        );
    }
    assert_eq!(rating(Skyscraper, Scale::Current), 40);
    assert!(rating(Skyscraper, Scale::Classic) > 40);
}

#[test]
fn wrong_entries_come_first_and_improper_puzzles_get_no_steps() {
    let (solver, puzzle) = (Solver::new(), &proper_puzzles("3x3", 1)[0]);
    let wrong = with_wrong_given(puzzle).unwrap();
    let index = (0..81).find(|&index| wrong.values()[index] != puzzle.values()[index]).unwrap();
    assert!(
        matches!(solver.guide(puzzle, &wrong).unwrap().advice, Advice::Mistakes(cells) if cells == [Cell::new(index / 9, index % 9)])
    );
    assert!(matches!(
        solver.guide(&wrong, &wrong).unwrap().advice,
        Advice::Improper(Improper::NoSolution)
    ));
    let empty = grid("2x2", "................");
    assert!(matches!(solver.guide(puzzle, &empty).unwrap().advice, Advice::WrongShape));
    assert_eq!(solver.appraise(&empty, Scale::Current).unwrap().rated, Err(Improper::Several));
}

#[test]
fn a_rating_that_runs_out_of_time_is_a_lower_bound() {
    let (_, puzzle) = samples().find(|sample| sample.0 == Technique::NestedChains).unwrap();
    let hasty = Solver::new().with_oracle(false).with_timeout(Some(Duration::ZERO));
    let [bound, whole] = [hasty, Solver::new()]
        .map(|solver| solver.appraise(&puzzle, Scale::Current).unwrap().rated.unwrap());
    assert!(bound.is_lower_bound && !whole.is_lower_bound && bound.rating < whole.rating);
}

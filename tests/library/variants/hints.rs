//! Hints and ratings under rules, and from pencil marks.

use std::collections::HashSet;

use itertools::{Itertools, iproduct};
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use satoku::*;

use super::samples::NAMES;
use super::{Case, rounds};
use crate::{generated, listed, proper_puzzles, shape, text_of};

fn steps(guidance: Result<Guidance, SolveError>) -> Vec<Step> {
    let advice = guidance.unwrap().advice;
    let Advice::Steps(steps) = advice else { panic!("{advice:?}") };
    steps
}

fn solution(puzzle: &Grid) -> Grid {
    listed(&Solver::new().with_oracle(false), puzzle, 1).remove(0)
}

/// A puzzle with these rules and as few givens as they allow, unless no grid keeps them.
fn sparse(blocks: &str, names: &[&'static str], seed: u64) -> Option<Grid> {
    let mut recipe = Recipe::new(shape(blocks), seed);
    recipe.rules = Case::new(blocks, names, seed).puzzle.rules();
    generated(&Solver::new().with_oracle(false), &recipe, 1).remove(0).ok()
}

fn killers(blocks: &str, change: impl Fn(&mut Recipe)) -> Vec<Grid> {
    let mut recipe = Recipe::new(shape(blocks), 3);
    recipe.is_killer = true;
    change(&mut recipe);
    generated(&Solver::new(), &recipe, 2).into_iter().map(Result::unwrap).collect()
}

#[test]
fn no_step_is_wrong_under_any_mix_of_rules() {
    let alone = iproduct!(NAMES, 0..rounds() / 3)
        .filter_map(|(name, seed)| sparse("2x3", &[name; 3], 3 * seed));
    let mixed = iproduct!([("2x2", 4), ("1x5", 3), ("2x3", 8), ("3x3", 2)], 0..rounds()).flat_map(
        |((blocks, times), round)| {
            (times * round..times * (round + 1)).filter_map(move |seed| {
                let random = &mut ChaCha8Rng::seed_from_u64(seed);
                sparse(
                    blocks,
                    &(0..1 + seed % 7).map(|_| *NAMES.choose(random).unwrap()).collect_vec(),
                    seed,
                )
            })
        },
    );
    let sample = include_str!("../../../puzzles/killer.txt").parse().unwrap();
    let (solver, mut used) = (Solver::new().with_oracle(false), HashSet::new());
    for puzzle in alone.chain(mixed).chain(killers("3x3", |_| {})).chain([sample]) {
        let (solution, mut filled) = (solution(&puzzle), puzzle.clone());
        for step in steps(solver.guide_all(&puzzle, &puzzle)) {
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
        assert_eq!(filled.values(), solution.values());
    }
    use Technique::*;
    let expected = [
        RuleLimit,
        RuleClaiming,
        RuleOf45,
        WideRuleOf45,
        Intersection,
        RuleChain,
        NakedPair,
        Pointing,
    ];
    assert!(expected.iter().all(|it| used.contains(it)), "{used:?}");
}

#[test]
fn a_rule_speaks_in_its_own_terms() {
    let killer: Grid = include_str!("../../../puzzles/killer.txt").parse().unwrap();
    let all = steps(Solver::new().guide_all(&killer, &killer));
    let texts = all.iter().map(text_of).collect_vec();
    for expected in [
        "The cage at r3c9 needs 9, which leaves the combinations 2+7, 3+6 and 4+5. So r3c9 and r4c9 can only be 2 to 7.",
        "Block 9 adds up to 45 and the cages at r7c9, r8c7 and r8c8 to 29, so the innies r7c7 and r7c8 add up to 16,",
        "Column 1 adds up to 45 and the cages at r1c1, r3c1 and r6c1 to 57, so the outies r1c2 and r4c2 add up to 12,",
        "The innies of block 1, r1c3 and r3c1 (2), add up to 5. So r1c3 is 3.",
    ] {
        assert!(texts.iter().any(|text| text.starts_with(expected)), "{expected} {texts:?}");
    }
    assert!(texts.iter().flat_map(|text| text.split(' ')).count() < 2500);

    let thermo = super::variant(Shape::CLASSIC, &["thermo r1c1 r1c2 r1c3"]);
    let open = Solver::new().guide_with(&thermo, &thermo, HintRequest::DRAFT);
    assert_eq!(
        text_of(&steps(open)[0]),
        "Values rise along the thermometer r1c1, r1c2, r1c3, so each cell bounds its neighbours. \
         So r1c1 is 1 to 7; r1c2 is 2 to 8; r1c3 is 3 to 9."
    );
}

#[test]
fn a_rule_chain_is_drawn_with_arrows() {
    let chains = ("6.5".parse().unwrap(), "8".parse().unwrap());
    let all = killers("3x3", |it| it.rating = Some(chains))
        .into_iter()
        .flat_map(|it| steps(Solver::new().guide_all(&it, &it)));
    let chains = all.filter(|step| step.technique() == Technique::RuleChain).collect_vec();
    assert!(!chains.is_empty());
    for step in chains {
        let overlay = View::default().show(&step).overlay().unwrap();
        assert!(overlay.above.contains("class=\"link\""), "{step}");
    }
}

#[test]
fn a_players_strikes_are_not_repeated_and_a_wrong_one_comes_first() {
    let solver = Solver::new();
    for puzzle in killers("2x3", |_| {}).into_iter().chain(
        ["puzzles/stuck.txt"].map(|it| std::fs::read_to_string(it).unwrap().parse().unwrap()),
    ) {
        let (mut progress, all) = (puzzle.clone(), steps(solver.guide_all(&puzzle, &puzzle)));
        let strike = |progress: &mut Grid, (cell, value): (Cell, u8)| {
            let left = progress
                .candidates(cell)
                .into_iter()
                .filter(|&it| it != value)
                .map(u32::from)
                .collect_vec();
            progress
                .add_rule(Rule::from_parts(RuleKind::Candidates, &left, &[cell.into()]).unwrap())
                .unwrap();
        };
        for (step, next) in all.iter().tuple_windows().take(25) {
            step.strikes().into_iter().for_each(|struck| strike(&mut progress, struck));
            step.place()
                .into_iter()
                .for_each(|(cell, value)| progress.set(cell, Some(value)).unwrap());
            // The way to a cell is chosen afresh in its middle, and may then go by other steps.
            let way = steps(solver.guide(&puzzle, &progress));
            let is_new = |(cell, value): (Cell, u8)| progress.candidates(cell).contains(&value);
            assert!(way.iter().flat_map(Step::strikes).all(is_new), "{progress:?}");
            if step.place().is_some() {
                assert_eq!(
                    (way[0].place(), way[0].strikes()),
                    (next.place(), next.strikes()),
                    "{progress:?}"
                );
            }
        }

        let (mut progress, mut blanks) = (puzzle.clone(), all.iter().filter_map(Step::place));
        let (lost, (cell, value)) = blanks.next_tuple().unwrap();
        strike(&mut progress, lost);
        progress.set(cell, Some(1 + value % 6)).unwrap();
        assert!(
            matches!(solver.guide(&puzzle, &progress).map(|guidance| guidance.advice), Ok(Advice::WrongStrikes(it)) if it == [lost])
        );
    }
}

#[test]
fn a_hint_for_a_killer_fills_a_cell_without_the_strikes_that_it_does_not_need() {
    for puzzle in killers("2x3", |_| {}) {
        let (mut progress, mut pruned) = (puzzle.clone(), 0);
        while let Some(last) = steps(Solver::new().guide(&puzzle, &progress)).last() {
            let way = steps(Solver::new().guide(&puzzle, &progress));
            let open = steps(Solver::new().guide_with(&puzzle, &progress, HintScope::List.into()));
            let as_easy = open.iter().filter(|step| step.rating() <= way[0].rating());
            let struck = way.iter().flat_map(Step::strikes).collect_vec();
            pruned += as_easy.flat_map(Step::strikes).filter(|it| !struck.contains(it)).count();
            let (cell, value) = last.place().unwrap();
            progress.set(cell, Some(value)).unwrap();
        }
        assert!(progress.check_solves(&puzzle).is_ok() && pruned > 0);
    }
}

#[test]
fn only_steps_from_rules_make_the_scale_our_own() {
    let rate =
        |puzzle: &Grid| Solver::new().appraise(puzzle, Scale::Current).unwrap().rated.unwrap();
    assert!(rate(&killers("2x3", |_| {})[0]).has_own_scale);
    for puzzle in proper_puzzles("3x3", 20) {
        // Blocks that are stated as regions are the same puzzle.
        let mut jigsaw = puzzle.clone();
        let labels = (0..81).map(|cell| cell / 27 * 3 + cell % 9 / 3 + 1).join(" ");
        jigsaw.add_rule(format!("regions {labels}").parse().unwrap()).unwrap();
        assert_eq!(rate(&jigsaw), rate(&puzzle));
        assert!(!rate(&jigsaw).has_own_scale);
    }
}

#[test]
fn killers_and_other_variants_are_made_to_order() {
    let (rate, range) = (
        |it: &Grid| Solver::new().appraise(it, Scale::Current).unwrap().rated.unwrap().rating,
        |a: &str, b: &str| (a.parse().unwrap(), b.parse().unwrap()),
    );
    assert!(killers("3x3", |_| {}).iter().all(|it| rate(it).tenths() < 65));
    for (blocks, (low, high)) in
        [("2x3", range("1", "2.6")), ("2x3", range("3.2", "4")), ("3x3", range("6.5", "8"))]
    {
        assert!(
            killers(blocks, |it| it.rating = Some((low, high)))
                .iter()
                .all(|it| (low..=high).contains(&rate(it)))
        );
    }
    for killer in killers("2x3", |it| {
        (it.technique, it.symmetry) = (Some(Technique::RuleOf45), Symmetry::Rotational)
    }) {
        assert!(
            steps(Solver::new().guide_all(&killer, &killer))
                .iter()
                .any(|it| it.technique() == Technique::RuleOf45)
        );
        let cages = |turn: fn(u8) -> u8| -> HashSet<Vec<(u8, u8)>> {
            let cells = |rule: &Rule| {
                rule.spots().iter().map(|it| (turn(it.row), turn(it.column))).sorted().collect()
            };
            killer.rules().iter().map(cells).collect()
        };
        assert_eq!(cages(|line| line), cages(|line| 7 - line));
    }
    let mut recipe = Recipe::new(shape("2x3"), 1);
    recipe.rating = Some(range("2.6", "4"));
    recipe.rules = vec!["diagonal".parse().unwrap()];
    let made = generated(&Solver::new(), &recipe, 1).remove(0).unwrap();
    assert!((26..=40).contains(&rate(&made).tenths()) && made.is_variant());
}

#[test]
fn below_the_wings_a_variants_rating_is_its_hardest_hint() {
    let case = include_str!("../../cases/hints/rated-below-its-path.txt").parse().unwrap();
    let made = iproduct!(NAMES, 0..3).filter_map(|(name, seed)| sparse("2x3", &[name; 3], seed));
    let (solver, mut compared) = (Solver::new().with_oracle(false), 0);
    for puzzle in made.chain([case]) {
        let rating = solver.appraise(&puzzle, Scale::Current).unwrap().rated.unwrap().rating;
        let hardest = steps(solver.guide_all(&puzzle, &puzzle)).iter().map(Step::rating).max();
        if rating.tenths() <= 40 {
            assert_eq!(hardest.unwrap_or_default(), rating, "{puzzle:?}");
            compared += 1;
        }
    }
    assert!(compared > 100, "{compared}");
}

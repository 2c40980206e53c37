//! Traces: ours, and those of a student's search with random tie-breaks.

use std::ops::ControlFlow;

use itertools::Itertools;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use satoku::{Grid, ReplayError, Shape, Solver, Strategy};

fn puzzles() -> [Grid; 3] {
    ["compare-b", "typo", "several"].map(|name| {
        std::fs::read_to_string(format!("puzzles/{name}.txt")).unwrap().parse().unwrap()
    })
}

fn own_trace(puzzle: &Grid, strategy: Strategy) -> (Vec<String>, satoku::Outcome) {
    let mut lines = Vec::new();
    let outcome = Solver::new().watch(puzzle, strategy, |event| {
        lines.push(event.to_string());
        ControlFlow::Continue(())
    });
    (lines, outcome.unwrap())
}

fn places_alone(lines: &[String]) -> Vec<String> {
    lines.iter().filter(|line| line.starts_with("place")).cloned().collect()
}

fn units() -> Vec<Vec<usize>> {
    let keys: [fn(usize) -> usize; 3] =
        [|cell| cell / 9, |cell| cell % 9, |cell| cell / 27 * 3 + cell % 9 / 3];
    let unit = |(key, index): (fn(usize) -> usize, usize)| {
        (0..81).filter(|&cell| key(cell) == index).collect()
    };
    keys.into_iter().cartesian_product(0..9).map(unit).collect()
}

struct Student {
    strategy: Strategy,
    units: Vec<Vec<usize>>,
    values: Vec<u8>,
    random: ChaCha8Rng,
    lines: Vec<String>,
}

impl Student {
    fn search(&mut self) -> bool {
        let mut legal = vec![(1..=9).collect_vec(); 81];
        for unit in &self.units {
            for (&cell, &peer) in unit.iter().cartesian_product(unit) {
                legal[cell].retain(|&value| self.values[cell] == 0 && value != self.values[peer]);
            }
        }
        let empty = (0..81).filter(|&cell| self.values[cell] == 0);
        let cells = match self.strategy {
            Strategy::FirstEmpty => empty.take(1).collect(),
            _ => empty.min_set_by_key(|&cell| legal[cell].len()),
        };
        let Some(&cell) = cells.choose(&mut self.random) else { return true };
        let singles = self.units.iter().cartesian_product(1..=9).filter_map(|(unit, value)| {
            let place = unit.iter().filter(|&&cell| legal[cell].contains(&value)).exactly_one();
            Some((*place.ok()?, vec![value]))
        });
        let singles = singles.filter(|_| self.strategy == Strategy::HiddenSingles).collect_vec();
        let (cell, mut values) =
            singles.choose(&mut self.random).cloned().unwrap_or((cell, legal[cell].clone()));
        values.shuffle(&mut self.random);
        values.into_iter().any(|value| {
            let step = format!("r{}c{} {value}", cell / 9 + 1, cell % 9 + 1);
            self.lines.push(format!("place {step}"));
            self.values[cell] = value;
            self.search() || {
                self.lines.push(format!("undo {step}"));
                self.values[cell] = 0;
                false
            }
        })
    }
}

#[test]
fn any_tie_break_and_order_of_values_replays() {
    for (puzzle, &strategy) in puzzles().iter().cartesian_product(&Strategy::ALL[..3]) {
        for seed in 0..if strategy == Strategy::FirstEmpty { 1 } else { 5 } {
            let (values, random) = (puzzle.values().to_vec(), ChaCha8Rng::seed_from_u64(seed));
            let mut student =
                Student { strategy, units: units(), values, random, lines: Vec::new() };
            let solution = student
                .search()
                .then(|| Grid::from_values(Shape::CLASSIC, &student.values).unwrap());
            let places = places_alone(&student.lines);
            for lines in [&student.lines, &places] {
                let replay = strategy.replay(puzzle, lines.join("\n").as_bytes()).unwrap();
                assert_eq!((replay.placed as usize, &replay.solution), (places.len(), &solution));
            }
        }
    }
}

#[test]
fn our_own_traces_replay_without_their_undos() {
    let mut puzzles = puzzles().to_vec();
    puzzles.push(std::fs::read_to_string("puzzles/compare-c.txt").unwrap().parse().unwrap());
    for (puzzle, &strategy) in puzzles.iter().cartesian_product(&Strategy::ALL[1..]) {
        let (lines, outcome) = own_trace(puzzle, strategy);
        let replay = strategy.replay(puzzle, places_alone(&lines).join("\n").as_bytes()).unwrap();
        assert_eq!(
            (replay.placed, replay.solution.as_ref()),
            (outcome.effort.unwrap().placed, outcome.solution())
        );
    }
}

#[test]
fn one_strategy_does_not_pass_for_another() {
    let [puzzle, ..] = puzzles();
    for pair in Strategy::ALL[..3].iter().permutations(2) {
        let replay = pair[0].replay(&puzzle, own_trace(&puzzle, *pair[1]).0.join("\n").as_bytes());
        assert!(matches!(replay, Err(ReplayError::NotAllowed { .. })), "{pair:?}");
    }
}

#[test]
fn a_step_that_is_left_out_or_repeated_is_noticed() {
    let [puzzle, ..] = puzzles();
    let places = places_alone(&own_trace(&puzzle, Strategy::FewestValues).0);
    for index in (0..places.len()).step_by(37) {
        let [mut shorter, mut longer] = [places.clone(), places.clone()];
        shorter.drain(index..(index + 81).min(places.len()));
        longer.insert(index, places[index].clone());
        let replay = |lines: Vec<String>| {
            Strategy::FewestValues.replay(&puzzle, lines.join("\n").as_bytes())
        };
        assert!(
            matches!(replay(longer), Err(ReplayError::NotAllowed { line, .. }) if line == index + 2)
        );
        assert!(
            matches!(replay(shorter), Err(ReplayError::NotAllowed { line, .. }) if line >= index)
        );
    }
}

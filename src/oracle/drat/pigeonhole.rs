//! That n pigeons take all of n holes, in about n⁴/4 clauses, by way of new variables.
//!
//! This is Stephen Cook's reduction (1976): drop the last pigeon and the last hole, and move
//! whoever sat in the last hole to where the last pigeon sat. What is left is a smaller seating.
//! If all its holes are taken, so are those of the larger one.

use std::io::Write;

use itertools::Itertools;
use satoku_encodings::{Formula, Literal, Placement};

use super::lines::Lines;
use crate::grid::Constraint;
use crate::oracle::refutation::strikes;
use crate::oracle::translate;

/// By pigeon and then by hole, a variable that says that the one sits in the other. The proof
/// holds that each pigeon sits somewhere, and that no hole has two.
type Seating = Vec<Vec<Literal>>;

/// Strikes every placement in the holes that is not a pigeon's. Pigeons beyond the number of holes
/// are struck there too, which leaves them no placement.
pub(super) fn write(
    pigeons: &[Constraint],
    holes: &[Constraint],
    formula: &Formula,
    lines: &mut Lines<impl Write>,
) {
    let [pigeons, holes] = [&pigeons[..holes.len()], holes].map(|constraints| {
        translate::members(formula, constraints).expect("the oracle has accepted them")
    });
    let mut proof = Scaffold { lines, clauses: Vec::new() };
    let seating = proof.seat(&pigeons, &holes, formula);
    proof.show_holes_taken(&seating);
    for intruder in strikes(&holes.concat(), &pigeons.concat()) {
        if let Some(unit) = translate::clause(formula, [intruder]) {
            proof.lines.add(&unit);
        }
    }
    for clause in proof.clauses.iter().filter(|clause| clause.len() > 1) {
        proof.lines.delete(clause);
    }
}

/// Clauses that are deleted again once the strikes stand.
struct Scaffold<'a, W: Write> {
    lines: &'a mut Lines<W>,
    clauses: Vec<Vec<Literal>>,
}

impl<W: Write> Scaffold<'_, W> {
    /// A clause that defines a variable must have that variable first.
    fn add(&mut self, clause: impl IntoIterator<Item = Literal>) {
        let clause = clause.into_iter().collect_vec();
        self.lines.add(&clause);
        self.clauses.push(clause);
    }

    fn seat(
        &mut self,
        pigeons: &[Vec<Placement>],
        holes: &[Vec<Placement>],
        formula: &Formula,
    ) -> Seating {
        let mut seating: Seating = vec![Vec::new(); pigeons.len()];
        for hole in holes {
            // Where a row meets a block, a pigeon has several ways to sit in a hole.
            let ways = |pigeon: &Vec<Placement>| {
                let shared = pigeon.iter().filter(|placement| hole.contains(placement));
                shared.filter_map(|&placement| translate::number(formula, placement)).collect_vec()
            };
            let seats =
                pigeons.iter().map(ways).map(|ways| (self.any_of(&ways), ways)).collect_vec();
            for ((first, ways), (second, _)) in seats.iter().tuple_combinations() {
                if ways.len() > 1 {
                    ways.iter().for_each(|way| self.add([-way, -second]));
                }
                self.add([-first, -second]);
            }
            seating.iter_mut().zip(seats).for_each(|(of_pigeon, (seat, _))| of_pigeon.push(seat));
        }
        seating.iter().for_each(|of_pigeon| self.add(of_pigeon.iter().copied()));
        seating
    }

    fn any_of(&mut self, ways: &[Literal]) -> Literal {
        if let [only] = *ways {
            return only;
        }
        let any = self.lines.fresh_variable();
        self.add([-any].into_iter().chain(ways.iter().copied()));
        ways.iter().for_each(|way| self.add([any, -way]));
        any
    }

    fn show_holes_taken(&mut self, seating: &Seating) {
        let [rest @ .., last_pigeon] = &seating[..] else { return };
        let smaller = self.reduce(rest, last_pigeon);
        self.show_holes_taken(&smaller);
        let is_taken = |hole: usize| seating.iter().map(move |of_pigeon| of_pigeon[hole]);
        for (hole, seat) in last_pigeon[..rest.len()].iter().enumerate() {
            self.add(is_taken(hole));
            self.add(is_taken(rest.len()).chain([-seat]));
        }
        self.add(is_taken(rest.len()));
    }

    fn reduce(&mut self, rest: &[Vec<Literal>], last_pigeon: &[Literal]) -> Seating {
        let last_hole = rest.len();
        let mut smaller: Seating = Vec::new();
        for of_pigeon in rest {
            let in_last_hole = of_pigeon[last_hole];
            let seats = (0..last_hole).map(|hole| {
                let (stays, vacated) = (of_pigeon[hole], last_pigeon[hole]);
                let seat = self.lines.fresh_variable();
                self.add([-seat, stays, in_last_hole]);
                self.add([-seat, stays, vacated]);
                self.add([seat, -stays]);
                self.add([seat, -in_last_hole, -vacated]);
                seat
            });
            smaller.push(seats.collect());
        }
        for hole in 0..last_hole {
            for (first, second) in smaller.iter().map(|seats| seats[hole]).tuple_combinations() {
                self.add([-first, -second, last_pigeon[hole]]);
                self.add([-first, -second]);
            }
        }
        smaller.iter().for_each(|of_pigeon| self.add(of_pigeon.iter().copied()));
        smaller
    }
}

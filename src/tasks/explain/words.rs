//! An explanation in words, with drawings of the cells that it speaks of.

use std::fmt::Display;

use itertools::Itertools;

use super::{Ambiguity, Conflict, Explanation, Finding, Proper, Repair};
use crate::format::{Drawing, Format};
use crate::grid::{Cell, Grid};
use crate::tasks::show::{Absence, View, line};

pub(super) fn write(explanation: &Explanation, view: View<'_>, output: &mut Vec<u8>) {
    let Explanation { finding, is_complete, puzzle, .. } = explanation;
    let mut words = Words { puzzle, is_complete: *is_complete, view, output };
    match finding {
        Finding::Unsolvable(conflict) => words.conflict(conflict),
        Finding::Ambiguous(ambiguity) => words.ambiguity(ambiguity),
        Finding::Proper(proper) => words.proper(proper),
        Finding::Unknown => return words.say(Absence::Unknown.word()),
    }
    if !is_complete {
        words.say("Time ran out, so this is not all there is to know.");
    }
}

struct Words<'a> {
    puzzle: &'a Grid,
    is_complete: bool,
    view: View<'a>,
    output: &'a mut Vec<u8>,
}

impl Words<'_> {
    fn conflict(&mut self, conflict: &Conflict) {
        match conflict.reason.map(|reason| reason.text(self.view.style, self.puzzle.shape())) {
            Some(reason) => self.say(format_args!("No solution: {reason}.")),
            None => self.say("No solution."),
        }
        if !conflict.givens.is_empty() {
            self.draw(self.puzzle, &conflict.givens);
        }
        let givens = conflict.givens.iter().join(", ");
        let rules = if conflict.rules.len() == 1 { "this rule" } else { "these rules" };
        self.say(match (conflict.givens.len(), conflict.rules.len()) {
            (0, 0) => "No grid fits these regions.".into(),
            (0, 1) => "No grid keeps this rule:".into(),
            (0, _) => "These rules cannot stand together:".into(),
            (_, 0) => format!("These givens cannot stand together: {givens}."),
            (1, _) => format!("The given {givens} cannot stand together with {rules}:"),
            (_, _) => format!("The givens {givens} cannot stand together with {rules}:"),
        });
        conflict.rules.iter().for_each(|rule| self.say(format_args!("  {rule}")));
        let firsts = conflict.regions.iter().map(|region| region[0]).join(", ");
        match conflict.regions.len() {
            0 => {}
            1 => self.say(format_args!("The conflict needs the region of {firsts}.")),
            _ => self.say(format_args!("The conflict needs the regions of {firsts}.")),
        }
        if conflict.is_minimal {
            self.say("The set is minimal: without any one of them, the others can be completed.");
        }
        self.repairs(conflict);
    }

    fn repairs(&mut self, Conflict { repairs, suspect_rules, .. }: &Conflict) {
        if repairs.is_empty() && suspect_rules.is_empty() && self.is_complete {
            let part = if self.puzzle.is_variant() { "given or rule" } else { "given" };
            self.say(format_args!(
                "Removing one {part} does not mend the puzzle: more than one is wrong."
            ));
        }
        for rule in suspect_rules {
            self.say(format_args!("Without `{rule}` it is solvable."));
        }
        for Repair { cell, values } in repairs {
            let values = values.iter().map(|&value| self.spell(value)).join(" or ");
            self.say(match values.is_empty() {
                true => format!("Without {cell} it is solvable."),
                false => format!(
                    "Without {cell} it is solvable, \
                     and with {values} there it has exactly one solution."
                ),
            });
        }
    }

    fn ambiguity(&mut self, Ambiguity { solutions, differing, additions }: &Ambiguity) {
        let count = differing.len();
        if self.view.has_grids {
            self.say(format_args!("Several solutions. These two differ in {count} cells:"));
            solutions.iter().for_each(|solution| self.draw(solution, differing));
        } else {
            self.say(format_args!("Several solutions. Two of them differ in {count} cells."));
        }
        let given = |&(cell, value): &(Cell, u8)| format!("{cell}={}", self.spell(value));
        let additions = additions.iter().map(given).join(", ");
        if !additions.is_empty() {
            let left = if self.view.has_grids { "the first" } else { "one" };
            self.say(format_args!("To leave only {left}, add: {additions}."));
        }
    }

    fn proper(&mut self, Proper { hardness, needless, needless_rules, .. }: &Proper) {
        match hardness {
            Ok((difficulty, rated)) => self.say(format_args!(
                "One solution. Difficulty: {difficulty}. Rating: {} ({}).",
                rated.rating_text(),
                rated.technique_text()
            )),
            Err(_) => self.say("One solution."),
        }
        if !needless.is_empty() {
            self.draw(self.puzzle, needless);
            let needless = needless.iter().join(", ");
            self.say(format_args!("Any one of these givens is not needed: {needless}."));
        } else if self.is_complete && self.puzzle.filled().next().is_some() {
            self.say("Every given is needed.");
        }
        if !needless_rules.is_empty() {
            self.say("Any one of these rules is not needed:");
            needless_rules.iter().for_each(|rule| self.say(format_args!("  {rule}")));
        } else if self.is_complete && self.puzzle.is_variant() {
            self.say("Every rule is needed.");
        }
    }

    fn say(&mut self, text: impl Display) {
        line(self.output, text);
    }

    fn draw(&mut self, grid: &Grid, marked: &[Cell]) {
        if !self.view.has_grids {
            return;
        }
        let drawing = Drawing {
            puzzle: self.puzzle,
            marked,
            has_colour: self.view.has_colour,
            ..Drawing::new(grid)
        };
        self.view.style.with_format(Format::Pretty).draw(drawing, self.output);
    }

    fn spell(&self, value: u8) -> String {
        self.view.style.spell(value, self.puzzle.shape())
    }
}

//! A chain that branches, as numbered short lines.

use std::collections::HashMap;

use itertools::Itertools;

use super::{Voice, capitalised, list};
use crate::techniques::layout::{Home, Mark};
use crate::techniques::pattern::{
    Argument, Because, DeadEnd, Deduction, Form, Link, Pattern, Statement, Trial,
};

/// An inner chain stands this far in from the line that it proves.
const INDENT: &str = "   ";

/// Lines that count up, with the lines of inner chains between them.
#[derive(Default)]
struct Lines {
    texts: Vec<String>,
    count: usize,
}

impl Lines {
    /// Returns the line's number.
    fn add(&mut self, text: &str) -> usize {
        self.count += 1;
        self.texts.push(format!("{}. {}", self.count, capitalised(text)));
        self.count
    }

    fn add_inner(&mut self, inner: Vec<String>) {
        self.texts.extend(inner.into_iter().map(|text| format!("{INDENT}{text}")));
    }
}

impl Voice<'_> {
    /// A placement's strikes get no line, unless a contradiction ends in one: a line refers to the placement.
    pub(super) fn numbered(&self, argument: &Argument) -> Vec<String> {
        let (&Argument { form, ref chains }, outcome) = (argument, self.in_every_case(argument));
        let mut lines = Lines::default();
        lines.texts.push(match form {
            Form::Cases(group) => self.cases(group, chains),
            Form::EitherWay => "Both cases lead to the same.".into(),
            Form::Contradiction | Form::Cycle => "One assumption leads to a contradiction.".into(),
        });
        for chain in chains {
            let (last, mut numbers) =
                (chain[chain.len() - 1].statement, HashMap::<usize, usize>::new());
            for Link { statement, because } in chain {
                let said = self.statement(*statement);
                let after = |causes: Vec<Statement>| {
                    let causes =
                        causes.iter().filter_map(|it| numbers.get(&it.index())).sorted().dedup();
                    let causes = list(causes.map(usize::to_string), "and");
                    if causes.is_empty() { causes } else { format!(", after {causes}") }
                };
                let number = match because {
                    Because::Assumed => lines.add(&format!("suppose that {said}.")),
                    Because::Rival(rival)
                        if statement.mark() != last.mark() || outcome.is_some() =>
                    {
                        numbers[&Statement::placed(*rival).index()]
                    }
                    Because::Rival(rival) => {
                        lines.add(&format!("{said}{}.", after(vec![Statement::placed(*rival)])))
                    }
                    Because::Last(group) => {
                        let others =
                            self.marks.members(*group).filter(|&it| it != statement.mark());
                        lines.add(&format!(
                            "{said}: {}{}.",
                            self.last_of(*group),
                            after(others.map(Statement::struck).collect())
                        ))
                    }
                    Because::Inner(inner) => self.add_inner(&said, inner, &mut lines),
                };
                numbers.insert(statement.index(), number);
            }
            if let (Form::Contradiction, Some(earlier)) = (form, numbers.get(&(!last).index())) {
                lines.texts.push(format!("Lines {earlier} and {} cannot both hold.", lines.count));
            }
        }
        lines.texts.extend(outcome);
        lines.texts
    }

    /// Adds what a step within a chain comes to, and why. Returns the number of that line.
    fn add_inner(&self, said: &str, inner: &Deduction, lines: &mut Lines) -> usize {
        let (reason, further) = match &inner.pattern {
            Pattern::Chains(argument) => (None, self.numbered(argument)),
            Pattern::Trial(trial) => (None, self.trial(trial)),
            Pattern::Single(group) => {
                return lines.add(&format!("{said}: {}.", self.last_of(*group)));
            }
            Pattern::Confinement { bases, covers, .. } => {
                (Some(self.confinement(bases, covers)), Vec::new())
            }
            Pattern::Intersection(group) => (Some(self.intersection(*group)), Vec::new()),
            Pattern::Limit(demand) => (Some(self.demanded(*demand)), Vec::new()),
            Pattern::Claim(demand) => (Some(self.claimed(*demand, inner)), Vec::new()),
            _ => (Some(self.pattern(inner)), Vec::new()),
        };
        let number = lines.add(
            &reason.map_or(format!("{said}, by this chain:"), |it| format!("{said}, as {it}.")),
        );
        lines.add_inner(further.into_iter().skip(1).collect());
        number
    }

    /// Each line is spoken with the marks as the lines before it have left them.
    pub(super) fn trial(&self, Trial { assumed, steps, end }: &Trial) -> Vec<String> {
        let (mut lines, mut state) = (Lines::default(), self.marks.clone());
        lines.texts.push("One assumption leads to a dead end.".into());
        lines.add(&format!("suppose that {}.", self.is(*assumed)));
        state.place(*assumed);
        for step in steps {
            let voice = Voice { marks: &state, ..*self };
            voice.add_inner(&voice.outcome(step), step, &mut lines);
            step.apply(&mut state);
        }
        let voice = Voice { marks: &state, ..*self };
        lines.add(&match *end {
            DeadEnd::Unmet(demand) => {
                format!("now there is no way in which {}.", voice.demanded(demand))
            }
            DeadEnd::Emptied(group) => match self.marks.layout.home(group) {
                Home::Cell(cell) => format!("now {} has no value left.", self.cell(cell)),
                Home::Place(..) => format!("now no place is left for {}.", self.places(&[group])),
            },
        });
        lines.texts
    }

    /// What a step comes to, as a statement.
    fn outcome(&self, step: &Deduction) -> String {
        let struck = || {
            let cell = |mark: &Mark| self.marks.layout.candidate(*mark).cell;
            let each = step.strikes.chunk_by(|one, other| cell(one) == cell(other)).map(|marks| {
                let values = marks.iter().map(|&mark| self.parts(mark).1);
                format!("{} is not {}", self.cell(cell(&marks[0])), list(values, "or"))
            });
            each.collect_vec().join("; ")
        };
        step.place
            .map(|mark| self.is(mark))
            .or_else(|| self.what_is_left(step))
            .unwrap_or_else(struck)
    }
}

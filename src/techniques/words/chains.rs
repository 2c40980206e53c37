//! A chain, link by link.

use itertools::Itertools;

use super::{Voice, list};
use crate::grid::Constraint;
use crate::techniques::layout::{Group, Mark};
use crate::techniques::pattern::{Argument, Because, Deduction, Form, Link, Pattern, Statement};

impl Voice<'_> {
    pub(super) fn argument(
        &self,
        Argument { form, chains }: &Argument,
        deduction: &Deduction,
    ) -> String {
        let spelt = chains.iter().map(|chain| self.chain(chain)).join(" ");
        match form {
            Form::Contradiction => {
                let (cell, value) = self.parts(chains[0][chains[0].len() - 1].statement.mark());
                format!("{spelt} But {cell} cannot both be {value} and not.")
            }
            Form::Cycle => format!(
                "{spelt} The loop closes, so it also runs backwards: either all of that is true, or \
                 all of it is false. {}",
                deduction
                    .strikes
                    .iter()
                    .filter_map(|&mark| self.caught(mark, &chains[0]))
                    .join(" ")
            ),
            Form::EitherWay => spelt,
            Form::Cases(group) => format!("{} {spelt}", self.cases(*group, chains)),
        }
    }

    fn cases(&self, group: Group, chains: &[Vec<Link>]) -> String {
        let (cells, values): (Vec<String>, Vec<String>) =
            chains.iter().map(|chain| self.parts(chain[0].statement.mark())).unzip();
        match self.marks.layout.constraint(group) {
            Constraint::Cell(_) => format!("{} is {}.", cells[0], list(values, "or")),
            Constraint::Place(unit, _) => {
                format!("In {unit}, {} is in {}.", values[0], list(cells, "or"))
            }
        }
    }

    fn chain(&self, chain: &[Link]) -> String {
        let mut links =
            chain.iter().tuple_windows().map(|(before, link)| self.link(link, before.statement));
        match links.join("; ") {
            rest if rest.is_empty() => {
                format!("Or {} to begin with.", self.statement(chain[0].statement))
            }
            rest => format!("If {}, then {rest}.", self.statement(chain[0].statement)),
        }
    }

    fn link(&self, Link { statement, because }: &Link, before: Statement) -> String {
        let reason = match because {
            Because::Rival(rival) if Statement::placed(*rival) != before => {
                format!("as {}", self.is(*rival))
            }
            Because::Assumed | Because::Rival(_) => return self.statement(*statement),
            Because::Last(group) => match self.marks.layout.constraint(*group) {
                Constraint::Cell(_) => "its last value".into(),
                Constraint::Place(unit, _) => format!("the last place in {unit}"),
            },
            Because::Inner(inner) => match &inner.pattern {
                Pattern::Confinement { bases, covers, .. } => {
                    format!("as now {}", self.confinement(bases, covers))
                }
                _ => return format!("{} [{}]", self.statement(*statement), self.pattern(inner)),
            },
        };
        format!("{} ({reason})", self.statement(*statement))
    }

    fn statement(&self, statement: Statement) -> String {
        let (cell, value) = self.parts(statement.mark());
        format!("{cell} is {}{value}", if statement.is_placement() { "" } else { "not " })
    }

    fn caught(&self, mark: Mark, cycle: &[Link]) -> Option<String> {
        let seen = |is_placement: bool| {
            let mut statements = cycle.iter().map(|link| link.statement);
            let is_seen = |statement: &Statement| {
                statement.is_placement() == is_placement
                    && self.marks.layout.are_rivals(mark, statement.mark())
            };
            Some(self.parts(statements.find(is_seen)?.mark()).0)
        };
        let (cell, value) = self.parts(mark);
        Some(format!("{cell} sees {} and {}, one of which is {value}.", seen(true)?, seen(false)?))
    }
}

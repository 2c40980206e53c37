//! A chain, link by link.

use itertools::Itertools;

use super::{Voice, list};
use crate::techniques::Technique;
use crate::techniques::layout::{Group, Home, Mark};
use crate::techniques::pattern::{Argument, Because, Deduction, Form, Link, Statement};

impl Voice<'_> {
    pub(super) fn argument(
        &self,
        Argument { form, chains }: &Argument,
        deduction: &Deduction,
    ) -> String {
        if matches!(deduction.technique, Technique::DynamicChains | Technique::NestedChains) {
            return self.numbered(*form, chains).join("\n");
        }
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

    pub(super) fn cases(&self, group: Group, chains: &[Vec<Link>]) -> String {
        let (cells, values): (Vec<String>, Vec<String>) =
            chains.iter().map(|chain| self.parts(chain[0].statement.mark())).unzip();
        match self.marks.layout.home(group) {
            Home::Cell(_) => format!("{} is {}.", cells[0], list(values, "or")),
            Home::Place(unit, _) => {
                format!("In {}, {} is in {}.", self.unit(unit), values[0], list(cells, "or"))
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
            Because::Last(group) => self.last_of(*group),
            _ => return self.statement(*statement),
        };
        format!("{} ({reason})", self.statement(*statement))
    }

    /// Why the last member of a group is placed.
    pub(super) fn last_of(&self, group: Group) -> String {
        match self.marks.layout.home(group) {
            Home::Cell(_) => "its last value".into(),
            Home::Place(unit, _) => format!("the last place in {}", self.unit(unit)),
        }
    }

    pub(super) fn statement(&self, statement: Statement) -> String {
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

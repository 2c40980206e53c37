//! A chain, link by link.

use itertools::Itertools;

use super::alternating::in_turn;
use super::{Voice, list};
use crate::techniques::Technique;
use crate::techniques::layout::{Group, Home, Mark};
use crate::techniques::marks::Marks;
use crate::techniques::pattern::{Argument, Because, Deduction, Form, Link, Statement};
use crate::techniques::shapes::{Inference, Within};

impl Voice<'_> {
    pub(super) fn argument(
        &self,
        argument @ Argument { form, chains }: &Argument,
        deduction: &Deduction,
    ) -> String {
        if matches!(deduction.technique, Technique::DynamicChains | Technique::NestedChains) {
            return self.numbered(argument).join("\n");
        }
        if let Form::Cases(group) = form {
            let outcome = self.in_every_case(argument).map(|outcome| format!(" {outcome}"));
            let branches = chains.iter().filter_map(|chain| self.branch(chain)).join(" ");
            return format!(
                "{} {branches}{}",
                self.cases(*group, chains),
                outcome.unwrap_or_default()
            );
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
            Form::EitherWay | Form::Cases(_) => spelt,
        }
    }

    /// What the cases of an argument come to, if each ends in a placement that strikes the same.
    pub(super) fn in_every_case(&self, argument: &Argument) -> Option<String> {
        Some(format!("One way or another, {}.", self.either(&argument.certainty()?)))
    }

    /// One case of a static forcing chain, unless it has no link but its assumption.
    fn branch(&self, chain: &[Link]) -> Option<String> {
        let links = strong_links(chain, self.marks);
        let forced = links.iter().map(|link| self.forced_by(link)).collect_vec();
        let assumed = self.statement(chain[0].statement);
        (!forced.is_empty()).then(|| format!("If {assumed}, that forces {}.", in_turn(forced)))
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

/// The strong links of a static chain: one for each placement that follows from a strike.
pub(super) fn strong_links(chain: &[Link], marks: &Marks) -> Vec<Inference> {
    let link = |(struck, placed): (&Link, &Link)| {
        let Because::Last(group) = placed.because else { return None };
        let within = match marks.layout.home(group) {
            Home::Cell(cell) => Within::Cell(cell),
            Home::Place(unit, _) => Within::Unit(unit),
        };
        Some(Inference { ends: [struck, placed].map(|link| vec![link.statement.mark()]), within })
    };
    chain.iter().tuple_windows().filter_map(link).collect()
}

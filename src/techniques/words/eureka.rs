//! Chains in Eureka notation, as the Sudoku forums write them.
//!
//! `(5)r1c2` is the candidate 5 in r1c2, and `(5)r1c23` is a 5 in r1c2 or r1c3. A strong link is `=`, and a weak
//! link `-`. A strong link within one cell or set is written inside the brackets: `(5=7)r1c2`.

use itertools::Itertools;

use super::Voice;
use super::chains::strong_links;
use crate::grid::ValueSet;
use crate::techniques::Technique;
use crate::techniques::layout::Mark;
use crate::techniques::pattern::{Argument, Deduction, Form, Link, Pattern};
use crate::techniques::shapes::{Inference, LinkedSets, Within};

impl Voice<'_> {
    /// The step in Eureka notation, if it is a chain that has such a form. Chains whose strikes add up have none.
    pub fn eureka(&self, deduction: &Deduction) -> Option<String> {
        let looped = |chain: String, is_loop: bool| if is_loop { chain + " - loop" } else { chain };
        let chain = match &deduction.pattern {
            Pattern::Alternating(chain) => looped(self.in_a_row(&chain.links), chain.is_loop),
            Pattern::Sets(linked) => looped(self.sets_in_a_row(linked), linked.is_doubly_linked()),
            Pattern::Links { value, links, is_ring } => {
                let end = |cells: &Vec<usize>| self.node(&self.marks.places_in(cells, *value));
                looped(
                    links.iter().map(|link| link.ends.iter().map(end).join(" = ")).join(" - "),
                    *is_ring,
                )
            }
            &Pattern::Pivot { pivot, pincers, value }
                if deduction.technique == Technique::XyWing =>
            {
                let struck = ValueSet::only(value);
                let [one, other] = pincers.map(|pincer| self.marks.values(pincer) - struck);
                let cells = [
                    (pincers[0], [struck, one]),
                    (pivot, [one, other]),
                    (pincers[1], [other, struck]),
                ];
                cells.iter().map(|&(cell, sides)| self.within(&[cell], sides)).join(" - ")
            }
            Pattern::Chains(argument) if is_static(deduction.technique) => {
                self.static_chains(argument)
            }
            _ => return None,
        };
        Some(format!("{chain} => {}", self.result(deduction)))
    }

    fn in_a_row(&self, links: &[Inference]) -> String {
        let mut each = links.iter().map(|link| match &link.within {
            Within::Unit(_) => link.ends.iter().map(|end| self.node(end)).join(" = "),
            within => {
                let lacking = ValueSet::only(link.values(self.marks.layout)[0]);
                self.within(
                    within.cells(),
                    [lacking, self.marks.values_in(within.cells()) - lacking],
                )
            }
        });
        each.join(" - ")
    }

    /// Each set has the value that it shares with the set before it on the left, and its other values on the right.
    /// The first set is written the other way round, as it shares a value with the set after it.
    fn sets_in_a_row(&self, LinkedSets { sets, commons }: &LinkedSets) -> String {
        let mut each = sets.iter().enumerate().map(|(nth, cells)| {
            let common = ValueSet::only(commons[nth.saturating_sub(1)]);
            let others = self.marks.values_in(cells) - common;
            self.within(cells, if nth == 0 { [others, common] } else { [common, others] })
        });
        each.join(" - ")
    }

    /// A forcing chain has a branch for each case, with `||` between them.
    fn static_chains(&self, Argument { form, chains }: &Argument) -> String {
        let branch = |chain: &Vec<Link>| {
            let links = strong_links(chain, self.marks);
            let assumed =
                matches!(form, Form::Cases(_)).then(|| self.node(&[chain[0].statement.mark()]));
            let rest = (!links.is_empty()).then(|| self.in_a_row(&links));
            let closing = (*form == Form::Cycle).then(|| "loop".to_string());
            [assumed, rest, closing].into_iter().flatten().join(" - ")
        };
        chains.iter().map(branch).join(" || ")
    }

    fn result(&self, deduction: &Deduction) -> String {
        let placed = deduction
            .place
            .map(|mark| self.parts(mark))
            .map(|(cell, value)| format!("{cell}={value}"));
        let struck = deduction.strikes.iter().map(|&mark| self.parts(mark));
        placed.into_iter().chain(struck.map(|(cell, value)| format!("{cell}<>{value}"))).join(", ")
    }

    /// Candidates of one value, as in `(5)r1c23`.
    fn node(&self, marks: &[Mark]) -> String {
        let cells = marks.iter().map(|&mark| self.marks.layout.candidate(mark).cell).collect_vec();
        format!("({}){}", self.parts(marks[0]).1, self.compact(&cells))
    }

    /// A strong link within these cells, as in `(5=17)r1c23`.
    fn within(&self, cells: &[usize], sides: [ValueSet; 2]) -> String {
        let is_wide =
            self.marks.layout.values().any(|value| (self.spell)(value).chars().count() > 1);
        let [left, right] =
            sides.map(|it| it.iter().map(self.spell).join(if is_wide { "," } else { "" }));
        format!("({left}={right}){}", self.compact(cells))
    }

    /// The cells of one line share its name, as in `r1c23` or `r45c6`, where every line's number is one digit.
    fn compact(&self, cells: &[usize]) -> String {
        let shape = self.marks.layout.shape;
        let places = cells.iter().map(|&cell| shape.cell_at(cell));
        let (rows, columns): (Vec<usize>, Vec<usize>) =
            places.map(|it| (it.row + 1, it.column + 1)).unzip();
        match shape.side() <= 9 && (rows.iter().all_equal() || columns.iter().all_equal()) {
            true => {
                format!("r{}c{}", rows.iter().dedup().join(""), columns.iter().dedup().join(""))
            }
            false => cells.iter().map(|&cell| self.cell(cell)).join(","),
        }
    }
}

fn is_static(technique: Technique) -> bool {
    !matches!(technique, Technique::Nishio | Technique::DynamicChains | Technique::NestedChains)
}

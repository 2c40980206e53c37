//! An alternating chain, told as what each placement forces next.

use itertools::Itertools;

use super::{Voice, list};
use crate::techniques::layout::Mark;
use crate::techniques::shapes::{Alternation, Inference, Within};

impl Voice<'_> {
    pub(super) fn alternation(&self, chain: &Alternation) -> String {
        let (first, assumed) = (&chain.links[0], self.none_of(&chain.links[0].ends[0]));
        let forced =
            |links: &[Inference]| in_turn(links.iter().map(|it| self.forced_by(it)).collect());
        let story = match first.within {
            Within::Cell(_) => {
                format!(
                    "If {assumed}, it is {}, which forces {}",
                    self.parts(first.ends[1][0]).1,
                    forced(&chain.links[1..])
                )
            }
            _ => format!("If {assumed}, that forces {}", forced(&chain.links)),
        };
        let mut certainties = chain.certainties(self.marks);
        certainties.retain(|certainty| self.marks.rivals_of_all(certainty).next().is_some());
        let certain = certainties.iter().map(|certainty| self.either(certainty)).join("; ");
        match chain.is_loop {
            false => {
                format!("{story}. Either way {certain}, and whatever both cases rule out can go.")
            }
            true => format!(
                "{story}, which agrees with the start. The loop also runs backwards, and either way round {certain}."
            ),
        }
    }

    /// As in "r1c1 is not 3", or "neither r1c1 nor r1c2 is 3".
    fn none_of(&self, marks: &[Mark]) -> String {
        let (cells, value) =
            (marks.iter().map(|&it| self.parts(it).0).collect_vec(), self.parts(marks[0]).1);
        match &cells[..] {
            [cell] => format!("{cell} is not {value}"),
            [one, other] => format!("neither {one} nor {other} is {value}"),
            _ => format!("none of {} is {value}", list(cells, "and")),
        }
    }

    /// What is left of a strong link once its first end is false, as the object of "forces".
    pub(super) fn forced_by(&self, Inference { ends: [_, end], within }: &Inference) -> String {
        let (places, value) =
            (list(end.iter().map(|&it| self.parts(it).0), "or"), self.parts(end[0]).1);
        match within {
            Within::Cell(cell) => format!("{} to be {value}", self.with_values(*cell)),
            Within::Unit(unit) => format!("the {value} of {} into {places}", self.unit(*unit)),
            Within::Set(cells) => {
                format!("the set {} to use its {value} in {places}", self.with_all_values(cells))
            }
        }
    }
}

/// As in "a, then b, and then c".
pub(super) fn in_turn(mut items: Vec<String>) -> String {
    match items.pop() {
        Some(last) if items.is_empty() => last,
        last => format!("{}, and then {}", items.join(", then "), last.unwrap_or_default()),
    }
}

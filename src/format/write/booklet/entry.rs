//! One puzzle of a book, with its answer and its words.

use std::collections::BTreeSet;
use std::hash::Hash;

use itertools::Itertools;

use super::key::{self, Sentence};
use super::layout::Block;
use crate::format::Style;
use crate::format::write::Drawing;
use crate::format::write::figure::Figure;
use crate::grid::{Grid, Kind, Reach, Rule};

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub number: usize,
    pub puzzle: Grid,
    pub solution: Grid,
    pub style: Style,
    pub label: String,
}

impl Entry {
    /// `rules` are those that stand below it.
    pub fn as_puzzle(&self, rules: Vec<Sentence>) -> Block {
        Block {
            number: self.number,
            label: self.label.clone(),
            credits: credits(&self.puzzle),
            figure: Figure::for_a_book(self.style, Drawing::new(&self.puzzle)),
            rules,
            is_answer: false,
        }
    }

    /// An answer is too small for clues, so it has only the walls of a jigsaw.
    pub fn as_answer(&self) -> Block {
        let puzzle = &self.puzzle.under(self.puzzle.rule_of(Kind::Regions).cloned());
        let figure =
            Figure::for_a_book(self.style, Drawing { puzzle, ..Drawing::new(&self.solution) });
        let (label, credits, rules) = Default::default();
        Block { number: self.number, label, credits, figure, rules, is_answer: true }
    }

    /// All its rules, starting with the classic one.
    pub fn rules(&self) -> impl Iterator<Item = Sentence> {
        let shape = self.puzzle.shape();
        let has_blocks = self.puzzle.rule_of(Kind::Regions).is_none()
            && shape.block_rows().min(shape.block_columns()) > 1;
        let units = if has_blocks { "row, column and outlined block" } else { "row and column" };
        let classic = format!("Fill the grid so that each {units} holds every value once.");
        [(None, classic)].into_iter().chain(self.further_rules())
    }

    pub fn further_rules(&self) -> impl Iterator<Item = Sentence> {
        let on_symbols = self.style.on_symbols(&self.puzzle).map(|words| (None, words));
        key::sentences(&self.puzzle).into_iter().chain(on_symbols)
    }

    /// What two entries share if a reader would take them for one puzzle: the givens, the solution, the regions, and
    /// the same clues on the same cells. The order of the rules and of their cells does not show in print, and
    /// where it matters, the solution fixes it.
    pub fn identity(&self) -> impl Eq + Hash {
        let (puzzle, side) = (&self.puzzle, self.puzzle.shape().side());
        let clues = |rule: &Rule| {
            let spots = rule.spots.iter().copied().sorted().collect_vec();
            let size = if rule.kind.reach() == Reach::Each { 1 } else { spots.len().max(1) };
            let numbers = rule.numbers.iter().copied().pad_using(1, |_| rule.number(side));
            let demand = (rule.kind, numbers.sorted().collect_vec(), rule.typed());
            let each = spots.chunks(size).map(Vec::from).pad_using(1, |_| Vec::new());
            each.map(|spots| (demand.clone(), spots)).collect_vec()
        };
        let rules = puzzle.rules().into_iter().filter(|rule| rule.kind != Kind::Regions);
        let clues: BTreeSet<_> = rules.flat_map(|rule| clues(&rule)).collect();
        (puzzle.values(), self.solution.values(), puzzle.regions(), clues)
    }
}

/// A puzzle's title and author, on one line.
pub(super) fn credits(puzzle: &Grid) -> String {
    let author = puzzle.author().map(|author| format!("by {author}"));
    puzzle.title().into_iter().chain(author.as_deref()).join(", ").split_whitespace().join(" ")
}

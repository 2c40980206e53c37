//! How each kind of rule is offered to a setter: its usual name, its shape, and what its numbers are.

use super::looks::Look;
use crate::grid::{Kind, Numbers, Reach, RuleKind};

/// What a setter marks on the grid to place a rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum RuleShape {
    /// Nothing: it holds for the whole grid, or names its cells in its own text.
    Grid,
    /// A cell, or several that each have the rule by themselves.
    Cell,
    /// Cells that belong together, as those of a cage or a region do.
    Area,
    /// Cells in the order of a line.
    Line,
    /// Two cells that share an edge.
    Edge,
    /// Four cells that share a corner.
    Corner,
    /// A place outside the grid, beside a row or a column.
    Outside,
    /// A place outside the grid, and the diagonal that it points along.
    Diagonal,
}

impl RuleKind {
    /// What setters call it.
    ///
    /// ```
    /// use satoku::{RuleKind, RuleShape};
    ///
    /// let cage = RuleKind::Cage;
    /// assert_eq!((cage.title(), cage.shape()), ("Killer cage", RuleShape::Area));
    /// assert_eq!((cage.numbers_title(), cage.needs_numbers()), (Some("Sum"), false));
    /// ```
    pub fn title(self) -> &'static str {
        self.titles().0
    }

    /// What its numbers stand for, if a setter gives it any.
    pub fn numbers_title(self) -> Option<&'static str> {
        Some(self.titles().1).filter(|title| !title.is_empty())
    }

    /// Whether a setter must give it a number.
    pub fn needs_numbers(self) -> bool {
        matches!(self.numbers(), Numbers::One | Numbers::Values)
    }

    /// What a setter marks on the grid to place it.
    pub fn shape(self) -> RuleShape {
        match (self.reach(), Look::of(self)) {
            (_, Look::Walls | Look::Pairs(_)) => RuleShape::Area,
            (Reach::Line(_), _) | (Reach::Set, Look::Line(_)) => RuleShape::Line,
            (Reach::Set | Reach::Bag, _) => RuleShape::Area,
            (Reach::Whole | Reach::Stated, _) => RuleShape::Grid,
            (Reach::Each, _) => RuleShape::Cell,
            (Reach::Edge, _) => RuleShape::Edge,
            (Reach::Corner, _) => RuleShape::Corner,
            (Reach::Outside, _) => RuleShape::Outside,
            (Reach::Slant, _) => RuleShape::Diagonal,
        }
    }

    fn titles(self) -> (&'static str, &'static str) {
        match self {
            Kind::Regions => ("Jigsaw region", ""),
            Kind::Diagonal => ("Both diagonals", ""),
            Kind::RisingDiagonal => ("Rising diagonal", ""),
            Kind::FallingDiagonal => ("Falling diagonal", ""),
            Kind::Windoku => ("Windoku", ""),
            Kind::Disjoint => ("Disjoint groups", ""),
            Kind::AntiKnight => ("Anti-knight", ""),
            Kind::AntiKing => ("Anti-king", ""),
            Kind::NonConsecutive => ("Non-consecutive", ""),
            Kind::NegativeRatio => ("All black dots are given", ""),
            Kind::NegativeXv => ("All Xs and Vs are given", ""),
            Kind::Candidates => ("Given candidates", "Values"),
            Kind::Odd => ("Odd cell", ""),
            Kind::Even => ("Even cell", ""),
            Kind::Minimum => ("Minimum", ""),
            Kind::Maximum => ("Maximum", ""),
            Kind::ColumnIndexer => ("Column indexer", ""),
            Kind::RowIndexer => ("Row indexer", ""),
            Kind::BoxIndexer => ("Box indexer", ""),
            Kind::ExtraRegion => ("Extra region", ""),
            Kind::Cage => ("Killer cage", "Sum"),
            Kind::Renban => ("Renban line", ""),
            Kind::Difference => ("White dot", "Difference"),
            Kind::Ratio => ("Black dot", "Ratio"),
            Kind::X => ("X", ""),
            Kind::V => ("V", ""),
            Kind::Greater => ("Greater than", ""),
            Kind::Quadruple => ("Quadruple", "Values"),
            Kind::Thermo => ("Thermometer", ""),
            Kind::SlowThermo => ("Slow thermometer", ""),
            Kind::Arrow => ("Arrow", ""),
            Kind::Pill => ("Arrow from a pill", "Cells in the pill"),
            Kind::DoubleArrow => ("Double arrow", ""),
            Kind::Palindrome => ("Palindrome", ""),
            Kind::Between => ("Between line", ""),
            Kind::Whispers => ("German whispers", "Least difference"),
            Kind::RegionSum => ("Region sum line", ""),
            Kind::Entropic => ("Entropic line", ""),
            Kind::Modular => ("Modular line", ""),
            Kind::Zipper => ("Zipper line", ""),
            Kind::Nabner => ("Nabner line", ""),
            Kind::Lockout => ("Lockout line", "Least difference"),
            Kind::Clone => ("Clone", ""),
            Kind::LittleKiller => ("Little killer", "Sum"),
            Kind::Sandwich => ("Sandwich", "Sum"),
            Kind::XSum => ("X-sum", "Sum"),
            Kind::Skyscraper => ("Skyscraper", "Values in sight"),
            Kind::Given => ("Given", "Value"),
            Kind::FullRank => ("Full rank", "Rank"),
            Kind::NumberedRoom => ("Numbered room", "Value"),
            Kind::HiddenSkyscraper => ("Hidden skyscraper", "Value"),
            Kind::Lunchbox => ("Lunchbox", "Sum"),
            Kind::SumLine => ("Sum line", "Sum"),
            Kind::CountingCircles => ("Counting circles", ""),
            Kind::GlobalEntropy => ("Global entropy", ""),
            Kind::Sum => ("Plain sum", "Sum"),
            Kind::Product => ("Product", "Product"),
            Kind::Require => ("Something about named cells", ""),
            Kind::Everywhere => ("Something about cells anywhere", ""),
            Kind::Along => ("Neighbours on a line", ""),
            Kind::Among => ("Every two of some cells", ""),
            Kind::Pattern => ("Pattern on a line", ""),
            Kind::Automaton => ("Automaton on a line", ""),
            Kind::Either => ("One of several rules", ""),
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn each_kind_has_its_own_title_and_one_for_any_numbers() {
        assert!(Kind::ALL.iter().map(|kind| kind.title()).all_unique());
        for kind in Kind::ALL {
            let takes_numbers = !matches!(kind.numbers(), Numbers::None | Numbers::Labels);
            assert_eq!(kind.numbers_title().is_some(), takes_numbers, "{kind}");
        }
    }
}

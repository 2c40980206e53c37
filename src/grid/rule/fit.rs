//! Whether a rule is well formed, and makes sense in a grid.

use itertools::Itertools;

use super::{Kind, LARGEST_NUMBER, Numbers, Reach, Rule, RuleError, Spot, SpotSet};
use crate::grid::Shape;

/// Bounds the size of a line's formula.
const LONGEST_LINE: usize = 128;
const LARGEST_PRODUCT: u32 = 999_999_999;
/// A loop has a state for each two partial sums.
const LARGEST_STRETCH: u32 = 64;
const PILL_DIGITS: std::ops::RangeInclusive<u32> = 2..=4;

impl Rule {
    /// Whether it has the numbers and cells that its kind takes.
    pub(super) fn check_form(&self) -> Result<(), RuleError> {
        let (numbers, cells) = (self.numbers.len(), self.spots.len());
        match self.kind.numbers() {
            Numbers::None => self.needs(numbers == 0, "no number"),
            Numbers::Optional => self.needs(numbers <= 1, "at most one number"),
            Numbers::One => self.needs(numbers == 1, "one number, before its cells"),
            Numbers::Values => self.needs(numbers >= 1, "values, before its cells"),
            Numbers::Labels => self.needs(numbers >= 1, "a grid of letters below it"),
        }?;
        self.check_wording()?;
        let largest = if self.kind == Kind::Product { LARGEST_PRODUCT } else { LARGEST_NUMBER };
        self.needs(self.numbers.iter().all(|&number| number <= largest), "a smaller number")?;
        match self.kind.reach() {
            Reach::Whole => self.needs(cells == 0, "no cells"),
            Reach::Each | Reach::Set => self.needs(cells >= 1, "cells, such as r1c1 r1c2"),
            Reach::Bag => self.needs(
                (1..=LONGEST_LINE).contains(&cells),
                &format!("from 1 to {LONGEST_LINE} cells"),
            ),
            Reach::Stated => Ok(()),
            Reach::Edge if self.kind == Kind::Greater => {
                self.needs(self.fills_box(2, 1), "two cells that share an edge")
            }
            Reach::Edge => self.needs(
                self.fills_box(2, 1) || self.is_on_a_corner(),
                "two cells that share an edge or a corner",
            ),
            Reach::Corner => self.needs(
                numbers <= 4 && self.fills_box(4, 2),
                "up to four values, and four cells that share a corner",
            ),
            Reach::Line(least) => self.needs(
                (least..=LONGEST_LINE).contains(&cells),
                &format!("from {least} to {LONGEST_LINE} cells"),
            ),
            Reach::Outside => self.needs(cells == 1, "one place outside the grid, such as r0c3"),
            Reach::Slant => self.needs(
                cells == 2,
                "a place outside the grid and the cell that it points at, such as r0c3 r1c4",
            ),
        }?;
        match self.kind {
            Kind::Clone => self.needs(cells % 2 == 0, "some cells, and then as many copies"),
            Kind::Pill => self.needs(
                PILL_DIGITS.contains(&self.numbers[0]) && cells > self.numbers[0] as usize,
                "the number of its digits, from 2 to 4, their cells, and then the arrow's",
            ),
            Kind::SumLine => self.needs(
                (1..=LARGEST_STRETCH).contains(&self.numbers[0]),
                &format!("a sum from 1 to {LARGEST_STRETCH}"),
            ),
            Kind::Lunchbox => self.needs(cells >= 2, "two cells or more"),
            Kind::Ratio | Kind::Product => self.needs(self.numbers != [0], "a number above 0"),
            _ => Ok(()),
        }
    }

    pub(in crate::grid) fn check_fit(&self, shape: Shape) -> Result<(), RuleError> {
        self.check_form()?;
        self.check_spots(shape)?;
        self.check_body(shape)?;
        let side = shape.side();
        let is_value = |&number: &u32| (1..=side).contains(&(number as usize));
        match (self.kind, self.kind.reach()) {
            (Kind::Regions, _) => self.check_regions(shape),
            (Kind::Windoku, _) => self.needs(
                side > 1 && shape.block_rows() == shape.block_columns(),
                "a grid with square blocks",
            ),
            (Kind::Entropic | Kind::GlobalEntropy, _) => {
                self.needs(side.is_multiple_of(3), "a grid whose values split into thirds")
            }
            (Kind::FullRank, _) => self.needs(
                side > 1 && (1..=4 * side).contains(&(self.numbers[0] as usize)),
                &format!("a rank from 1 to {}", 4 * side),
            ),
            (Kind::Sandwich, _) => self.needs(side > 1, "a grid of at least two values"),
            (
                Kind::Candidates
                | Kind::Quadruple
                | Kind::Given
                | Kind::NumberedRoom
                | Kind::HiddenSkyscraper,
                _,
            ) => self.needs(self.numbers.iter().all(is_value), &format!("values from 1 to {side}")),
            (_, Reach::Set) => self.needs(
                self.spots.len() <= side,
                &format!("at most {side} cells, as their values differ"),
            ),
            _ => Ok(()),
        }
    }

    fn check_spots(&self, shape: Shape) -> Result<(), RuleError> {
        let misplaced = |nth: usize, what: &str| {
            let cause = format!("in `{}`, {} {what}", self.kind.name(), self.spots[nth]);
            Err(RuleError::new(1 + self.numbers.len() + nth, cause))
        };
        let reach = self.kind.reach();
        if reach == Reach::Stated {
            return Ok(());
        }
        let inside_from = usize::from(matches!(reach, Reach::Outside | Reach::Slant));
        let may_cross_itself = matches!(reach, Reach::Line(_) | Reach::Bag)
            && !matches!(self.kind, Kind::Thermo | Kind::RegionSum | Kind::CountingCircles);
        let mut seen = SpotSet::default();
        for (nth, spot) in self.spots.iter().enumerate().skip(inside_from) {
            if spot.index(shape).is_none() {
                return Err(self.outside(*spot, shape));
            }
            if !may_cross_itself && !seen.insert(*spot) {
                return misplaced(nth, "stands twice");
            }
        }
        match (reach, &self.spots[..]) {
            (Reach::Outside, [clue]) if clue.inwards(shape).is_none() => {
                let last = shape.side() + 1;
                misplaced(
                    0,
                    &format!("is not beside a row or a column: the margins are 0 and {last}"),
                )
            }
            (Reach::Slant, [clue, _]) if clue.index(shape).is_some() => {
                misplaced(0, "should lie outside the grid")
            }
            (Reach::Slant, &[clue, first])
                if !matches!(clue.offset_to(first), (1 | -1, 1 | -1)) =>
            {
                misplaced(1, &format!("is not diagonally next to {clue}"))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn outside(&self, spot: Spot, shape: Shape) -> RuleError {
        let (a, side) = (crate::grid::article(shape.side()), shape.side());
        RuleError::about(
            spot,
            format!("in `{}`, {spot} lies outside {a} {side}x{side} grid", self.kind),
        )
    }

    fn check_regions(&self, shape: Shape) -> Result<(), RuleError> {
        self.needs(self.numbers.len() == shape.cell_count(), "a label for each cell")?;
        let (sizes, side) = (self.numbers.iter().counts(), shape.side());
        match self.numbers.iter().position(|label| *label > 0 && sizes[label] != side) {
            Some(index) => {
                let (cell, size) = (shape.cell_at(index), sizes[&self.numbers[index]]);
                Err(RuleError::new(0, format!("the region of {cell} has {size} cells, not {side}")))
            }
            None => Ok(()),
        }
    }

    /// Whether it is a dot, an X or a V between two cells that touch only at a corner.
    pub(crate) fn is_on_a_corner(&self) -> bool {
        let are_diagonal = |one: Spot, other: Spot| {
            (one.row.abs_diff(other.row), one.column.abs_diff(other.column)) == (1, 1)
        };
        self.kind.reach() == Reach::Edge
            && matches!(self.spots[..], [one, other] if are_diagonal(one, other))
    }

    /// Whether it has this many different cells, whose rows and columns differ by `spread` in all.
    fn fills_box(&self, cells: usize, spread: usize) -> bool {
        let extent = |lines: Vec<u8>| {
            lines
                .into_iter()
                .minmax()
                .into_option()
                .map_or(0, |(low, high)| usize::from(high - low))
        };
        let height = extent(self.spots.iter().map(|spot| spot.row).collect());
        let width = extent(self.spots.iter().map(|spot| spot.column).collect());
        self.spots.len() == cells && self.spots.iter().all_unique() && height + width == spread
    }

    pub(super) fn needs(&self, holds: bool, what: &str) -> Result<(), RuleError> {
        let cause = || format!("`{}` takes {what}", self.kind.name());
        if holds { Ok(()) } else { Err(RuleError::new(0, cause())) }
    }
}

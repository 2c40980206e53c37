//! Drawing the rules that mark sets of cells.

use itertools::Itertools;

use super::canvas::{Canvas, clue};
use super::outline::{is_in_pieces, outline};
use super::room::Place;
use super::stroke::{Pen, Point, Stroke, head, middle, round, towards};
use crate::format::looks::Colour;
use crate::grid::{Kind, Rule, Spot};

const DIAGONAL: Colour = Colour([70, 160, 230]);
/// For regions in pieces, in turn. Their letters tell them apart where colours repeat or are not seen.
const PIECES: [[u8; 3]; 6] = [
    [255, 226, 196],
    [226, 214, 250],
    [196, 238, 232],
    [250, 214, 236],
    [230, 238, 186],
    [222, 208, 196],
];

impl Canvas<'_> {
    pub(super) fn draw_walls(&mut self) {
        for region in self.puzzle.regions() {
            let region = self.spots(region);
            self.above
                .extend(outline(&region, 0.0).into_iter().map(|it| round(it, 0.07, Colour::BLACK)));
            if is_in_pieces(&region) {
                self.join_pieces(&region);
            }
        }
    }

    fn join_pieces(&mut self, region: &[Spot]) {
        let colour = Colour(PIECES[self.tags % PIECES.len()]);
        region.iter().for_each(|&spot| self.tint(spot, colour));
        self.tag(region);
    }

    pub(super) fn draw_diagonals(&mut self, rule: &Rule) {
        let side = self.puzzle.shape().side() as f64;
        for cells in rule.distinct_sets(self.puzzle.shape(), &[]) {
            let (left, right) = if cells[0] == 0 { (0.0, side) } else { (side, 0.0) };
            self.above.push(round([(0.0, left), (side, right)], 0.04, DIAGONAL));
        }
    }

    pub(super) fn draw_areas(&mut self, rule: &Rule) {
        for area in rule.distinct_sets(self.puzzle.shape(), &[]) {
            let area = self.spots(area);
            let (inset, is_alone) = self.border_of(&area, 0.05);
            self.above
                .extend(outline(&area, inset).into_iter().map(|it| round(it, 0.02, Colour::GREY)));
            if is_alone && !is_in_pieces(&area) {
                area.iter().for_each(|&spot| self.tint(spot, Colour::SHADE));
            } else {
                self.join_pieces(&area);
            }
        }
    }

    /// How far inside its cells the border of a set runs, and whether no other set has any of them.
    fn border_of(&mut self, spots: &[Spot], least: f64) -> (f64, bool) {
        let lane = self.room.take(spots.iter().copied().map(Place::Border));
        (least + 0.21 * lane.nth as f64 / lane.count.max(3) as f64, lane.count == 1)
    }

    pub(super) fn draw_cage(
        &mut self,
        rule: &Rule,
        width: f64,
        colour: Colour,
        letter: Option<char>,
    ) {
        let dashed = |side: [Point; 2]| Stroke { pen: Pen::Dashed, ..round(side, width, colour) };
        let spots = self.inside(rule);
        let (inset, is_alone) = self.border_of(&spots, 0.09);
        self.above.extend(outline(&spots, inset).into_iter().map(dashed));
        let (mut sum, tag) = (clue(rule), self.next_tag());
        if !is_alone || is_in_pieces(&spots) {
            self.tag(&spots);
            sum.extend((!is_alone && !sum.is_empty()).then_some(tag));
        }
        sum.extend(letter);
        self.draw_in_a_corner(sum, &spots);
    }

    /// The number of a `sum` or a `product` that is drawn in some other way than as a cage.
    pub(super) fn draw_number(&mut self, rule: &Rule) {
        self.draw_in_a_corner(clue(rule), &rule.spots);
    }

    pub(super) fn draw_in_each_cell(&mut self, letter: Option<char>, rule: &Rule) {
        for (letter, spot) in letter.into_iter().cartesian_product(self.inside(rule)) {
            self.draw_in_a_corner(letter.into(), &[spot]);
        }
    }

    fn draw_in_a_corner(&mut self, sum: String, spots: &[Spot]) {
        if let Some(&first) = spots.iter().min().filter(|_| !sum.is_empty()) {
            let ((x, y), lane) = (middle(first), self.room.take([Place::Sum(first)]));
            let down = 0.92 * lane.nth as f64 / lane.count.max(4) as f64;
            let (left, length, y) =
                (x - 0.45, 0.14 * sum.chars().count() as f64 + 0.03, y - 0.34 + down);
            let backing = round([(left, y), (left + length, y)], 0.22, Colour::WHITE);
            self.above.push(Stroke { pen: Pen::Flat, ..backing });
            self.label(sum, (left + length / 2.0, y), 0.24);
        }
    }

    pub(super) fn draw_pairs(&mut self, rule: &Rule, colour: Colour) {
        let (cells, copies) = rule.spots.split_at(rule.spots.len() / 2);
        rule.spots.iter().unique().for_each(|&spot| self.tint(spot, colour));
        cells.iter().zip(copies).for_each(|(&cell, &copy)| self.tag(&[cell, copy]));
    }

    pub(super) fn draw_extremes(&mut self, rule: &Rule) {
        let shape = self.puzzle.shape();
        rule.spots.iter().for_each(|&spot| self.tint(spot, Colour::SHADE));
        for border in rule.borders(shape) {
            let [own, other] = border.map(|cell| middle(Spot::of(cell, shape)));
            let (from, tip) = if rule.kind == Kind::Maximum { (own, 0.45) } else { (other, 0.34) };
            self.above.push(head(from, towards(own, other, tip), 0.12, Colour::BLACK));
        }
    }
}

//! Drawing the small clues: in a cell, on an edge or a corner, or outside the grid.

use itertools::Itertools;

use super::canvas::Canvas;
use super::room::Place;
use super::stroke::{Point, Stroke, head, middle, ringed, round, square, towards};
use crate::format::looks::{self, Colour, Look};
use crate::grid::{Kind, Rule, Spot};

/// The room for one clue outside the grid, and for each further one behind it.
const MARGIN: f64 = 0.9;
const BEHIND: f64 = 0.65;

impl Canvas<'_> {
    /// The width of a bulb in these cells. A further one lies within the one before.
    pub(super) fn bulb_in(&mut self, spots: &[Spot]) -> f64 {
        let lane = self.room.take(spots.iter().copied().map(Place::Bulb));
        let outermost = if lane.count == 1 { 0.8 } else { 0.9 };
        outermost - 0.6 * lane.nth as f64 / lane.count.max(3) as f64
    }

    /// The outline tells a disc from a thermometer's bulb.
    pub(super) fn draw_parity(&mut self, rule: &Rule) {
        for &spot in &rule.spots {
            let (at, width) = (middle(spot), self.bulb_in(&[spot]));
            for (less, colour) in [(0.04, Colour::GREY), (0.08, Colour::PALE)] {
                self.bulbs.push(match Look::of(rule.kind) {
                    Look::Disc => round([at], width - less, colour),
                    _ => square(at, 0.88 * width - less, colour),
                });
            }
        }
    }

    pub(super) fn draw_dot(&mut self, rule: &Rule) {
        let Some((&first, &last)) = rule.spots.iter().minmax().into_option() else { return };
        let at =
            self.place_between(first, last, if rule.kind == Kind::Quadruple { 0.66 } else { 0.38 });

        if rule.is_on_a_corner() {
            // Four cells meet there, so a stroke shows which two are meant.
            let ends = [first, last].map(|spot| towards(at, middle(spot), 0.45));
            self.above.push(round(ends, 0.05, Colour::BLACK));
        }
        let is_a_dot = matches!(rule.kind, Kind::Difference | Kind::Ratio);
        let numbers = rule.numbers.iter().join(" ");
        let (width, colours) = match rule.kind {
            Kind::Quadruple => (0.66, [Colour::BLACK, Colour::WHITE]),
            Kind::X | Kind::V | Kind::Greater => (0.34, [Colour::WHITE; 2]),
            Kind::Difference if numbers.is_empty() => (0.26, [Colour::BLACK, Colour::WHITE]),
            Kind::Ratio if numbers.is_empty() => (0.26, [Colour::BLACK; 2]),
            Kind::Difference => (0.36, [Colour::BLACK, Colour::WHITE]),
            _ => (0.36, [Colour::BLACK, Colour([170; 3])]),
        };
        match rule.kind {
            Kind::Greater => self.draw_sign(rule, at, width),
            _ => {
                let [rim, inside] = ringed(&[at], width, colours);
                self.above.extend([rim, Stroke { is_a_dot, ..inside }])
            }
        }
        let first_label = self.labels.len();
        match rule.kind {
            Kind::X | Kind::V => self.label(rule.kind.name().to_uppercase(), at, 0.34),
            _ if rule.numbers.len() > 2 => {
                for (row, shift) in rule.numbers.chunks(2).zip([-0.11, 0.11]) {
                    self.label(row.iter().join(" "), (at.0, at.1 + shift), 0.22);
                }
            }
            _ => self.label(numbers, at, 0.24),
        }
        self.labels[first_label..].iter_mut().for_each(|label| label.is_in_a_dot = is_a_dot);
    }

    pub(super) fn draw_rings(&mut self, rule: &Rule, colour: Colour) {
        for spot in self.inside(rule) {
            let width = self.bulb_in(&[spot]);
            self.bulbs.extend([
                round([middle(spot)], width, colour),
                round([middle(spot)], width - 0.12, Colour::WHITE),
            ]);
        }
        // Each set of counting circles is counted by itself.
        let sets =
            self.puzzle.further_rules().iter().filter(|other| other.kind == Kind::CountingCircles);
        if rule.kind == Kind::CountingCircles && sets.count() > 1 {
            self.tag(&rule.spots);
        }
        self.draw_number(rule);
    }

    /// A dot between each cell and the next, or in the one cell. Cells that share no edge are also joined by a
    /// thin line, since a dot alone would not show which they are.
    pub(super) fn draw_beads(&mut self, rule: &Rule, colour: Colour, letter: Option<char>) {
        let spots = self.spots(rule.cells(self.puzzle.shape()));
        for (&one, &other) in
            spots.iter().chain(spots.first().filter(|_| spots.len() == 1)).tuple_windows()
        {
            let (down, right) = one.offset_to(other);
            self.lines.extend(
                (down.abs() + right.abs() > 1)
                    .then(|| round([middle(one), middle(other)], 0.05, colour)),
            );
            let at = self.place_between(one.min(other), one.max(other), 0.38);
            let (width, colour) =
                if letter.is_some() { (0.38, colour.paled()) } else { (0.3, colour) };
            self.above.extend(ringed(&[at], width, [Colour::BLACK, colour]));
            self.label(String::from_iter(letter), at, 0.24);
        }
        self.draw_number(rule);
    }

    /// Where a clue between two cells stands. Those that share an edge stand along it, and those that share a
    /// corner side by side.
    fn place_between(&mut self, first: Spot, last: Spot, spacing: f64) -> Point {
        let lane = self.room.take([Place::Between(first, last)]);
        let (x, y) = towards(middle(first), middle(last), 0.5);
        let shift = spacing * (lane.nth as f64 - (lane.count - 1) as f64 / 2.0);
        if first.row == last.row { (x, y + shift) } else { (x + shift, y) }
    }

    /// A sign for "greater". It is thicker than a letter, so that one that points down is no V.
    fn draw_sign(&mut self, rule: &Rule, (x, y): Point, width: f64) {
        let (down, right) = rule.spots[0].offset_to(rule.spots[1]);
        let tip = (x + 0.1 * f64::from(right), y + 0.1 * f64::from(down));
        let mut sign = head((x, y), tip, 0.8 * width, Colour([200, 60, 40]));
        sign.width *= 1.5;
        // The blank keeps a block's border from hiding the sign.
        self.above.extend([round([(x, y)], width, Colour::WHITE), sign]);
    }

    pub(super) fn draw_outside(&mut self, rule: &Rule) {
        let (spot, shape) = (rule.spots[0], self.puzzle.shape());
        let inner = rule.spots.get(1).copied().or(spot.inwards(shape).map(|step| spot.moved(step)));
        let (here, inner) = (middle(spot), middle(inner.unwrap_or(spot)));
        let is_slanted = Look::of(rule.kind) == Look::Slant;
        // Clues that share a place stand behind one another, each in the line that it looks along.
        let lane = self.room.take([Place::Outside(spot)]);
        let back = BEHIND * lane.nth as f64;
        let along = |share: f64| towards(here, inner, share - back);
        self.margin = self.margin.max(MARGIN + back);

        let prefix = looks::prefix(rule.kind, self.puzzle);
        let text = format!("{prefix}{}", rule.numbers.iter().join(" "));
        if is_slanted {
            let (tail, tip) = (along(0.22), along(0.45));
            self.above.extend([
                round([tail, tip], 0.045, Colour::BLACK),
                head(tail, tip, 0.14, Colour::BLACK),
            ]);
            self.label(text, along(-0.04), 0.42)
        } else {
            let is_tight = prefix.len() > 1 || lane.count > 1;
            self.label(text, along(0.0), if is_tight { 0.36 } else { 0.48 })
        }
    }
}

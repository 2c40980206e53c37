//! Drawing the rules that follow a line.

use itertools::Itertools;

use super::canvas::{Canvas, Medium, clue};
use super::room::{Lane, Place};
use super::stroke::{Point, diamond, head, middle, ringed, round, towards};
use crate::format::looks::{Colour, Look};
use crate::grid::{Kind, Rule, Spot};

/// How far the outermost lanes lie from the middles of the cells. No line runs in this direction, so
/// lanes lie apart whichever way they go.
const ASIDE: Point = (0.22, 0.1);
/// The widest that a line can be with one other beside it.
const SIDE_BY_SIDE: f64 = 0.16;
const OPEN: [Colour; 2] = [Colour::GREY, Colour::WHITE];

impl Canvas<'_> {
    /// Draws one line, or all those that branch from one bulb.
    pub(super) fn draw_lines(&mut self, bundle: &[&Rule], look: Look) {
        let (width, colour) = match look {
            Look::Thermo => (0.3, Colour::PALE),
            Look::Circles if bundle[0].kind == Kind::Between => (0.12, Colour::PALE),
            Look::Diamonds((colour, _)) => (0.1, colour),
            Look::Line((colour, _)) | Look::Directed((colour, _)) => (0.22, colour),
            _ => (0.05, Colour::GREY),
        };
        let lane = self.room.take(bundle.iter().flat_map(|rule| places(rule, colour)));
        let ((right, down), width) = self.in_lane(lane, width);
        for rule in bundle {
            let points = path(rule).into_iter().map(middle).map(|(x, y)| (x + right, y + down));
            let mut points = points.collect_vec();
            let (last, centre) = (points.len() - 1, points.len() / 2);
            if look == Look::Arrow {
                points[last] = towards(points[last - 1], points[last], 1.15);
                self.lines.push(head(points[last - 1], points[last], 0.26, colour));
            } else if !rule.numbers.is_empty() {
                // The number stands where the line crosses the grid's own, so it needs a blank to be read on.
                let at = towards(points[0], points[last.min(1)], 0.5);
                self.above.extend(ringed(&[at], 0.5, [colour, Colour::WHITE]));
                self.label(clue(rule), at, 0.24);
            }
            self.lines.push(round(points.iter().copied(), width, colour));
            if matches!(look, Look::Directed(_)) && last > 0 {
                self.bulbs.push(head(
                    points[0],
                    towards(points[0], points[1], 0.7),
                    0.2,
                    Colour::BLACK,
                ));
            }
            if rule.kind == Kind::Zipper {
                self.lines.push(round(
                    [towards(points[last / 2], points[centre], 0.5)],
                    2.3 * width,
                    colour,
                ));
            }
        }
        self.draw_bulbs(bundle[0], colour);
    }

    /// How a line is moved in its lane, and how wide it is there.
    fn in_lane(&self, Lane { nth, count }: Lane, width: f64) -> (Point, f64) {
        if count == 1 {
            return ((0.0, 0.0), width);
        }
        if self.medium == Medium::SudokuPad {
            // Its lines cannot be moved, so each runs within the one before.
            return ((0.0, 0.0), width * (count - nth) as f64 / count as f64 * 1.3);
        }
        // The first two lanes are the outer ones, and each further one halves a gap.
        let share = match nth {
            0 | 1 => nth as f64,
            _ => f64::from((nth as u8 - 1).reverse_bits()) / 256.0,
        };
        let (aside, gaps) = (2.0 * share - 1.0, (count - 1).next_power_of_two());
        ((aside * ASIDE.0, aside * ASIDE.1), width.min(SIDE_BY_SIDE / (gaps as f64).powf(0.8)))
    }

    fn draw_bulbs(&mut self, rule: &Rule, colour: Colour) {
        for bulb in bulbs(rule) {
            let points = bulb.iter().copied().map(middle).collect_vec();
            // Lines of one kind that end in one cell share its circle.
            if !self.ends.insert((rule.kind, bulb.to_vec())) {
                continue;
            }
            let width = self.bulb_in(bulb);
            match rule.kind {
                Kind::Thermo => self.bulbs.push(round(points, width, colour)),
                Kind::SlowThermo => self.bulbs.extend([
                    round([points[0]], width, colour),
                    round(points, 0.7 * width, Colour::WHITE),
                ]),
                Kind::Between => {
                    self.bulbs.extend(ringed(&points, width, [colour, Colour([245; 3])]))
                }
                Kind::Lockout => self.bulbs.extend([
                    diamond(points[0], 1.2 * width, colour),
                    diamond(points[0], width, Colour([235, 240, 255])),
                ]),
                _ => self.bulbs.extend(ringed(&points, width, OPEN)),
            }
        }
    }
}

/// The cells that the line itself joins. It leaves a pill from the nearest cell.
fn path(rule: &Rule) -> Vec<Spot> {
    if Look::of(rule.kind) == Look::Arrow { rule.bulb_and_shaft().1 } else { rule.spots.clone() }
}

/// The cells of each bulb, circle or diamond.
fn bulbs(rule: &Rule) -> Vec<&[Spot]> {
    match Look::of(rule.kind) {
        Look::Thermo | Look::Arrow => vec![rule.bulb_and_shaft().0],
        Look::Circles | Look::Diamonds(_) => {
            vec![&rule.spots[..1], &rule.spots[rule.spots.len() - 1..]]
        }
        _ => Vec::new(),
    }
}

fn places(rule: &Rule, colour: Colour) -> Vec<Place> {
    let (path, covered) = (path(rule), bulbs(rule).concat());
    let steps = path
        .iter()
        .tuple_windows()
        .map(|(&one, &other)| Place::Step(one.min(other), one.max(other)));
    let passed = path.iter().filter(|spot| !covered.contains(spot));
    steps.chain(passed.map(|&spot| Place::Passage(spot, colour))).collect()
}

//! What is drawn for each rule.

use itertools::Itertools;

use super::outline::outline;
use super::{Colour, Ornaments, Pen, Point, Stroke, head, middle, ringed, round, square, towards};
use crate::grid::{Grid, Kind, Reach, Rule, Spot};

const LINE: f64 = 0.22;
const BULB: f64 = 0.8;
const DIAGONAL: Colour = Colour([70, 160, 230]);

/// For the rules that only a colour tells apart: that colour, and its name.
fn colour_of(kind: Kind) -> Option<(Colour, &'static str)> {
    let (colour, name) = match kind {
        Kind::Palindrome => (Colour::PALE.0, "grey"),
        Kind::Whispers => ([110, 220, 110], "green"),
        Kind::Renban => ([235, 160, 240], "pink"),
        Kind::RegionSum => ([120, 195, 250], "blue"),
        Kind::Entropic => ([255, 190, 140], "peach"),
        Kind::Modular => ([70, 200, 190], "teal"),
        Kind::Zipper => ([185, 165, 245], "violet"),
        Kind::ColumnIndexer => ([250, 205, 205], "red"),
        Kind::RowIndexer => ([200, 225, 250], "blue"),
        Kind::Clone => ([250, 240, 170], "yellow"),
        _ => return None,
    };
    Some((Colour(colour), name))
}

pub(super) fn legend(kind: Kind) -> String {
    colour_of(kind).map_or(kind.name().into(), |(_, name)| format!("{}\u{a0}({name})", kind.name()))
}

/// Rules are drawn in this order.
pub(super) fn depth(kind: Kind) -> u8 {
    match kind {
        Kind::Windoku | Kind::ExtraRegion | Kind::Clone => 0,
        Kind::Minimum | Kind::Maximum | Kind::ColumnIndexer | Kind::RowIndexer => 1,
        Kind::Arrow | Kind::Pill | Kind::DoubleArrow | Kind::Between => 3,
        _ => 2,
    }
}

impl Ornaments {
    pub(super) fn draw(&mut self, rule: &Rule, puzzle: &Grid) {
        let (shape, side) = (puzzle.shape(), puzzle.shape().side() as f64);
        let spots =
            |cells: Vec<usize>| cells.into_iter().map(|cell| Spot::of(cell, shape)).collect_vec();
        let points = rule.spots.iter().copied().map(middle).collect_vec();
        let colour = colour_of(rule.kind).map_or(Colour::SHADE, |(colour, _)| colour);
        let numbers = rule.numbers.iter().join(" ");
        match (rule.kind, rule.kind.reach()) {
            (Kind::Regions, _) => {
                let sides =
                    puzzle.regions().into_iter().flat_map(|region| outline(&spots(region), 0.0));
                self.above.extend(sides.map(|side| round(side, 0.07, Colour::BLACK)))
            }
            (Kind::Diagonal | Kind::RisingDiagonal | Kind::FallingDiagonal, _) => {
                let from_the_left = |cells: Vec<usize>| {
                    if cells[0] == 0 {
                        [(0.0, 0.0), (side, side)]
                    } else {
                        [(0.0, side), (side, 0.0)]
                    }
                };
                let lines = rule.distinct_sets(shape, &[]).into_iter().map(from_the_left);
                self.below.extend(lines.map(|line| round(line, 0.04, DIAGONAL)))
            }
            (Kind::Windoku | Kind::ExtraRegion, _) => {
                for region in rule.distinct_sets(shape, &[]).into_iter().map(spots) {
                    self.below.extend(region.iter().map(|&spot| square(middle(spot), 1.0, colour)));
                    self.above.extend(
                        outline(&region, 0.05)
                            .into_iter()
                            .map(|side| round(side, 0.02, Colour::GREY)),
                    );
                }
            }
            (_, Reach::Whole) | (Kind::Candidates, _) => {}
            (Kind::Odd, _) => {
                self.below.extend(points.iter().map(|&at| round([at], 0.76, Colour::PALE)))
            }
            (Kind::Even, _) => {
                self.below.extend(points.iter().map(|&at| square(at, 0.72, Colour::PALE)))
            }
            (Kind::Minimum | Kind::Maximum, _) => {
                self.below.extend(points.iter().map(|&at| square(at, 1.0, colour)));
                for border in rule.borders(shape) {
                    let [own, other] = border.map(|cell| middle(Spot::of(cell, shape)));
                    let (from, tip) =
                        if rule.kind == Kind::Maximum { (own, 0.45) } else { (other, 0.34) };
                    self.above.push(head(from, towards(own, other, tip), 0.12, Colour::BLACK));
                }
            }
            (Kind::ColumnIndexer | Kind::RowIndexer, _) => {
                // A cell may be both, so one leaves a rim of the other.
                let width = if rule.kind == Kind::ColumnIndexer { 1.0 } else { 0.8 };
                let at = if width < 1.0 { self.below.len() } else { 0 };
                self.below.splice(at..at, points.iter().map(|&at| square(at, width, colour)));
            }
            (Kind::Clone, _) => self.draw_clone(rule, puzzle, colour),
            (Kind::Cage, _) => self.draw_cage(&rule.spots, &numbers),
            (_, Reach::Edge | Reach::Corner) => self.draw_dot(rule, &points, &numbers),
            (Kind::LittleKiller, _) => {
                let (tail, tip) =
                    (towards(points[0], points[1], 0.22), towards(points[0], points[1], 0.45));
                self.above.extend([
                    round([tail, tip], 0.045, Colour::BLACK),
                    head(tail, tip, 0.14, Colour::BLACK),
                ]);
                self.label(numbers, towards(points[0], points[1], -0.04), 0.42)
            }
            (_, Reach::Outside) => {
                // Where there are several kinds, a letter tells them apart.
                let outside =
                    puzzle.further_rules().iter().filter(|it| it.kind.reach() == Reach::Outside);
                let tag = match rule.kind {
                    _ if outside.map(|it| it.kind).all_equal() => "",
                    Kind::XSum => "x",
                    Kind::Skyscraper => "sky",
                    _ => "",
                };
                self.label(
                    format!("{tag}{numbers}"),
                    points[0],
                    if tag.len() > 1 { 0.36 } else { 0.48 },
                )
            }
            _ => self.draw_line(rule, &points, colour),
        }
    }

    fn draw_cage(&mut self, spots: &[Spot], sum: &str) {
        let dashed =
            |side: [Point; 2]| Stroke { pen: Pen::Dashed, ..round(side, 0.022, Colour::BLACK) };
        self.above.extend(outline(spots, 0.09).into_iter().map(dashed));
        if let Some((x, y)) = spots.iter().copied().min().map(middle).filter(|_| !sum.is_empty()) {
            let (left, length, y) = (x - 0.45, 0.14 * sum.len() as f64 + 0.03, y - 0.34);
            self.above.push(Stroke {
                pen: Pen::Flat,
                ..round([(left, y), (left + length, y)], 0.22, Colour::WHITE)
            });
            self.label(sum, (left + length / 2.0, y), 0.24);
        }
    }

    /// A letter in a corner pairs each cell with its copy, where there are several clones.
    fn draw_clone(&mut self, rule: &Rule, puzzle: &Grid, colour: Colour) {
        let clones = puzzle.further_rules().iter().filter(|other| other.kind == Kind::Clone);
        let earlier: usize =
            clones.take_while(|&other| other != rule).map(|other| other.spots.len() / 2).sum();
        for (nth, &spot) in rule.spots.iter().enumerate() {
            let ((x, y), pair) = (middle(spot), earlier + nth % (rule.spots.len() / 2));
            self.below.push(square((x, y), 1.0, colour));
            let letter = char::from(b'a' + (pair % 26) as u8);
            self.label(letter.to_string().repeat(1 + pair / 26), (x + 0.33, y + 0.3), 0.22);
        }
    }

    fn draw_dot(&mut self, rule: &Rule, points: &[Point], numbers: &str) {
        let count = points.len() as f64;
        let at = points
            .iter()
            .fold((0.0, 0.0), |sum, point| (sum.0 + point.0 / count, sum.1 + point.1 / count));
        let (width, colours) = match rule.kind {
            Kind::Quadruple => (0.66, [Colour::BLACK, Colour::WHITE]),
            Kind::X | Kind::V => (0.34, [Colour::WHITE; 2]),
            Kind::Difference if numbers.is_empty() => (0.26, [Colour::BLACK, Colour::WHITE]),
            Kind::Ratio if numbers.is_empty() => (0.26, [Colour::BLACK; 2]),
            Kind::Difference => (0.36, [Colour::BLACK, Colour::WHITE]),
            _ => (0.36, [Colour::BLACK, Colour([170; 3])]),
        };
        self.above.extend(ringed(&[at], width, colours));
        match rule.kind {
            Kind::X | Kind::V => self.label(rule.kind.name().to_uppercase(), at, 0.34),
            _ if rule.numbers.len() > 2 => {
                for (row, shift) in rule.numbers.chunks(2).zip([-0.11, 0.11]) {
                    self.label(row.iter().join(" "), (at.0, at.1 + shift), 0.22);
                }
            }
            _ => self.label(numbers, at, 0.24),
        }
    }

    fn draw_line(&mut self, rule: &Rule, points: &[Point], colour: Colour) {
        let (first, last) = (points[0], points[points.len() - 1]);
        let line = |width: f64, colour: Colour| round(points.iter().copied(), width, colour);
        let open = [Colour::GREY, Colour::WHITE];
        match rule.kind {
            Kind::Thermo => {
                self.below.extend([line(0.3, Colour::PALE), round([first], BULB, Colour::PALE)])
            }
            Kind::SlowThermo => {
                self.below.push(line(0.3, Colour::PALE));
                self.below.extend([
                    round([first], BULB, Colour::PALE),
                    round([first], BULB - 0.25, Colour::WHITE),
                ]);
            }
            Kind::Arrow | Kind::Pill => {
                let (bulb, shaft) = rule.bulb_and_shaft();
                let [bulb, mut shaft] =
                    [bulb, &shaft].map(|spots| spots.iter().copied().map(middle).collect_vec());
                let (before, end) = (shaft[shaft.len() - 2], shaft.len() - 1);
                shaft[end] = towards(before, last, 1.15);
                self.below.extend([
                    head(before, shaft[end], 0.26, Colour::GREY),
                    round(shaft, 0.05, Colour::GREY),
                ]);
                // Above the shafts of later arrows from the same bulb, each draws it again.
                self.below.extend(ringed(&bulb, BULB, open));
            }
            Kind::Between | Kind::DoubleArrow => {
                let is_between = rule.kind == Kind::Between;
                self.below.push(if is_between {
                    line(0.12, Colour::PALE)
                } else {
                    line(0.05, Colour::GREY)
                });
                let colours = if is_between { [Colour::PALE, Colour([245; 3])] } else { open };
                self.below.extend(
                    [first, last].into_iter().flat_map(|end| ringed(&[end], BULB, colours)),
                );
            }
            _ => {
                self.below.push(line(LINE, colour));
                if rule.kind == Kind::Zipper {
                    let centre =
                        towards(points[(points.len() - 1) / 2], points[points.len() / 2], 0.5);
                    self.below.push(round([centre], 0.5, colour));
                }
                self.label(
                    rule.numbers.iter().join(""),
                    towards(first, points[1.min(points.len() - 1)], 0.5),
                    0.24,
                );
            }
        }
    }
}

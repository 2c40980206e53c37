//! A variant's rules as setters draw them, in strokes and labels. Lengths are in cells.

mod areas;
mod canvas;
mod clues;
mod lines;
mod marks;
mod outline;
mod room;
mod stroke;

use itertools::Itertools;

pub(super) use canvas::{Label, Medium};
pub(super) use stroke::{DASH, Pen, Point, Stroke};

use super::Drawing;
use crate::format::looks::{Colour, Look, Looks};
use crate::format::wrap::wrap;
use crate::grid::{Grid, Kind, Rule};
use canvas::Canvas;
use room::Room;

/// The legend's size, as a share of the grid's side.
const LEGEND: f64 = 0.034;
const LEGEND_LETTERS: usize = 52;

pub(super) struct Ornaments {
    /// What lies below the grid's lines, and what lies above them.
    pub below: Vec<Stroke>,
    pub above: Vec<Stroke>,
    pub labels: Vec<Label>,
    /// The room that they need on each side of the grid, and further down for the legend.
    pub margin: f64,
    pub foot: f64,
    /// The rules that SudokuPad draws in one place with another.
    pub overlapping: Vec<Rule>,
}

impl Ornaments {
    pub fn of(drawing: Drawing<'_>, medium: Medium) -> Self {
        let puzzle = drawing.rules();
        // A rehearsal finds out which places are wanted more than once.
        let mut rehearsal = Canvas::new(puzzle, medium, Room::default());
        rehearsal.draw_rules();
        let mut canvas = Canvas::new(puzzle, medium, rehearsal.room.rehearsed());
        let overlapping = canvas.draw_rules();
        canvas.draw_marks(drawing);
        canvas.draw_frames(drawing.marked);

        let Canvas { tints, lines, bulbs, above, labels, margin, .. } = canvas;
        let below = [tints, lines, bulbs].into_iter().flatten().collect();
        let mut ornaments = Self { below, above, labels, margin, foot: 0.0, overlapping };
        if let Medium::Picture(_) = medium {
            ornaments.add_legend(&names(puzzle), puzzle);
        }
        ornaments
    }

    fn add_legend(&mut self, paragraphs: &[String], puzzle: &Grid) {
        let side = puzzle.shape().side() as f64;
        let lines = paragraphs.iter().flat_map(|it| wrap(it, LEGEND_LETTERS));
        for text in lines.filter(|line| !line.is_empty()) {
            self.foot += 1.35 * LEGEND * side;
            let middle = (side / 2.0, side + self.margin + self.foot - 0.3 * LEGEND * side);
            self.labels.push(Label { text, middle, size: LEGEND * side, is_in_a_dot: false });
        }
    }
}

/// The names of a puzzle's rules, with their colours. Cages and regions speak for themselves. A rule of one's
/// own has no name that a player would know, so its sentence follows.
fn names(puzzle: &Grid) -> Vec<String> {
    let entry = |kind: Kind| match Look::of(kind).hue() {
        Some((_, hue)) => format!("{kind}\u{a0}({hue})"),
        None => kind.to_string(),
    };
    let (own, named): (Vec<&Rule>, Vec<&Rule>) =
        puzzle.further_rules().iter().partition(|rule| rule.is_unlike_its_kind());
    let kinds = named.into_iter().map(|rule| rule.kind).unique();
    let names =
        kinds.filter(|kind| ![Kind::Regions, Kind::Cage].contains(kind)).map(entry).join(", ");
    let looks = Looks::new(puzzle);
    [names].into_iter().chain(own.into_iter().map(|rule| looks.sentence(rule)).unique()).collect()
}

impl Canvas<'_> {
    /// Returns the rules that SudokuPad would let cover one another.
    fn draw_rules(&mut self) -> Vec<Rule> {
        let mut overlapping: Vec<Rule> = Vec::new();
        let looks = Looks::new(self.puzzle);
        for bundle in bundles(self.puzzle.further_rules()) {
            let (rule, before) = (bundle[0], self.extent());
            self.room.is_crowded = false;
            let letter = looks.letter(rule).filter(|_| matches!(self.medium, Medium::Page(_)));
            match looks.of(rule) {
                Look::Unseen => {}
                Look::Walls => self.draw_walls(),
                Look::Diagonals => self.draw_diagonals(rule),
                Look::Area => self.draw_areas(rule),
                Look::Cage => self.draw_cage(rule, 0.022, Colour::BLACK, None),
                Look::Fence((colour, _)) => self.draw_cage(rule, 0.045, colour, letter),
                Look::Beads((colour, _)) => self.draw_beads(rule, colour, letter),
                Look::Rings((colour, _)) => {
                    self.draw_rings(rule, colour);
                    self.draw_in_each_cell(letter, rule);
                }
                Look::Tint((colour, _)) => {
                    self.inside(rule).into_iter().for_each(|spot| self.tint(spot, colour));
                    self.draw_number(rule);
                    self.draw_in_each_cell(letter, rule);
                }
                Look::Pairs((colour, _)) => self.draw_pairs(rule, colour),
                Look::Extreme => self.draw_extremes(rule),
                Look::Disc | Look::Square => self.draw_parity(rule),
                Look::Dot => self.draw_dot(rule),
                Look::Margin(_) | Look::Slant => self.draw_outside(rule),
                look => self.draw_lines(&bundle, look),
            }
            if self.medium == Medium::SudokuPad
                && is_drawn_by_sudokupad(rule.kind)
                && !rule.is_on_a_corner()
            {
                self.erase_since(before);
            }
            overlapping.extend(bundle.into_iter().filter(|_| self.room.is_crowded).cloned());
        }
        overlapping
    }
}

/// The rules in the order of drawing. Thermometers or arrows from one bulb are drawn as one thing that
/// branches. What comes first gets the first lane: a thermometer's bulb lies around other rings, parity
/// within them, and a slanted clue nearest to the grid.
fn bundles(rules: &[Rule]) -> Vec<Vec<&Rule>> {
    let bulb = |(nth, rule): &(usize, &Rule)| match Look::of(rule.kind) {
        Look::Thermo | Look::Arrow => Ok((rule.kind, rule.bulb_and_shaft().0.to_vec())),
        _ => Err(*nth),
    };
    let bundles = rules.iter().enumerate().into_group_map_by(bulb).into_values();
    let order = |bundle: &Vec<(usize, &Rule)>| {
        let look = Look::of(bundle[0].1.kind);
        let comes_first = matches!(look, Look::Thermo | Look::Slant);
        (matches!(look, Look::Disc | Look::Square), !comes_first, bundle[0].0)
    };
    bundles.sorted_by_key(order).map(|it| it.into_iter().map(|(_, rule)| rule).collect()).collect()
}

/// Whether SudokuPad draws a rule from its field alone. It does for those of f-puzzles itself.
fn is_drawn_by_sudokupad(kind: Kind) -> bool {
    match Look::of(kind) {
        Look::Walls | Look::Diagonals | Look::Area | Look::Cage | Look::Extreme => true,
        Look::Disc | Look::Square | Look::Slant | Look::Arrow => true,
        Look::Dot => kind != Kind::Greater,
        _ => matches!(kind, Kind::Thermo | Kind::Palindrome | Kind::Between | Kind::Sandwich),
    }
}

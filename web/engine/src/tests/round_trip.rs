//! A seeded property test: no question loses any part of a puzzle.

use std::collections::HashSet;

use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use satoku::{Cell, Grid, RuleKind, Shape, Symbols};
use serde_json::{Value, json};

use super::page::{ask, read_one};
use crate::puzzle::{cells, indices_of};

const PUZZLES: usize = 240;
/// Tiny, usual and large grids, with sides at which the alphabets start to differ.
const SHAPES: [&str; 12] =
    ["1x1", "1x3", "2x2", "2x3", "3x2", "3x3", "2x5", "1x11", "3x4", "4x4", "3x9", "4x8"];

/// Pieces of a title that a reader could take for a comment, a rule, a grid or the end of a line.
const AWKWARD: [&str; 20] = [
    " ",
    "\t",
    "\n",
    "\r\n",
    "\0",
    "\"",
    "\\",
    " # 5",
    "\u{feff}",
    "\u{2028}",
    "<b>&amp;",
    "Żółw 🧩",
    "by Ann",
    "Anti-knight rules apply.",
    "cage 3 r1c1 r1c2",
    "rules 2x2",
    "symbols 0-F",
    "author ",
    "1..4..1..3..4..3",
    "https://example.org/?title=a&b=%20",
];

/// A rule as a setter gives it to the page.
struct Selection {
    kind: RuleKind,
    numbers: Vec<u32>,
    cells: Vec<Cell>,
    /// What a player is told, if it is a rule of one's own.
    words: String,
}

/// A rule that holds everywhere has no cells to draw on.
fn colour_for(kind: RuleKind) -> &'static str {
    if kind == RuleKind::Everywhere { "" } else { "red" }
}

/// A text for each kind of rule that takes one.
fn text_for(kind: RuleKind) -> &'static str {
    match kind {
        RuleKind::Along | RuleKind::Among => "a < b",
        RuleKind::Pattern => "1.*",
        RuleKind::Automaton => "0 1 0, accept 0",
        RuleKind::Either => "odd r1c1; or; r1c1=1",
        _ => "r1c1 != 2",
    }
}

impl Selection {
    /// Random numbers, and cells in a straight line or a square. It may not suit the kind of rule.
    fn random(kind: RuleKind, side: usize, random: &mut ChaCha8Rng) -> Self {
        let numbers = (0..random.random_range(0..3)).map(|_| random.random_range(1..=side as u32));
        let numbers = numbers.collect();
        let mut line = || if random.random() { 0 } else { random.random_range(0..side) };
        let (row, column) = (line(), line());
        let length = *[1, 2, 3, 4, side].choose(random).unwrap();
        let cells = match random.random_range(0..4) {
            0 => (0..length).map(|step| Cell::new(row, column + step)).collect(),
            1 => (0..length).map(|step| Cell::new(row + step, column)).collect(),
            2 => (0..length).map(|step| Cell::new(row + step, column + step)).collect(),
            _ => (0..4).map(|step| Cell::new(row + step / 2, column + step % 2)).collect(),
        };
        Self { kind, numbers, cells, words: awkward_text(random) }
    }

    fn fits(&self, grid: &mut Grid) -> bool {
        let Self { kind, numbers, cells, words } = self;
        if !kind.is_own() {
            return grid.add_rule_on(*kind, numbers, cells).is_ok();
        }
        let text = text_for(*kind);
        let cells: String = cells.iter().map(|cell| format!(" {cell}")).collect();
        let demand = match (kind, &numbers[..]) {
            (RuleKind::Sum | RuleKind::Product, [number]) => format!("{kind} {number}{cells}"),
            (RuleKind::Either, _) => format!("either; {text}; end"),
            (RuleKind::Require | RuleKind::Everywhere, _) => format!("{kind} {text}"),
            _ => format!("{kind} \"{text}\"{cells}"),
        };
        let line = format!("{demand} as {} {}", colour_for(*kind), json!(words.trim()));
        line.parse().and_then(|rule| grid.add_rule(rule)).is_ok()
    }

    /// Adds a rule of this kind to the grid, unless none is found that fits.
    fn add_to(grid: &mut Grid, kind: RuleKind, random: &mut ChaCha8Rng) -> Option<Self> {
        let side = grid.shape().side();
        (0..200).map(|_| Self::random(kind, side, random)).find(|selection| {
            selection.cells.iter().all(|cell| cell.row < side && cell.column < side)
                && selection.fits(grid)
        })
    }

    fn change(&self, grid: &Grid) -> Value {
        let numbers: Vec<String> = self.numbers.iter().map(u32::to_string).collect();
        json!({
            "type": if self.kind.is_own() { "addOwn" } else { "add" },
            "own": { "text": text_for(self.kind), "colour": colour_for(self.kind), "figure": "", "words": self.words },
            "kind": self.kind.to_string(),
            "numbers": numbers.join(", "),
            "cells": indices_of(&self.cells, grid),
        })
    }
}

fn awkward_text(random: &mut ChaCha8Rng) -> String {
    (0..random.random_range(0..4)).map(|_| *AWKWARD.choose(random).unwrap()).collect()
}

/// A puzzle with random givens, which may clash, and random rules, symbols, title and author.
fn random_puzzle(random: &mut ChaCha8Rng) -> Grid {
    let shape: Shape = SHAPES.choose(random).unwrap().parse().unwrap();
    let mut grid = Grid::empty(shape);
    let density = *[0.0, 0.05, 0.4, 1.0].choose(random).unwrap();
    for cell in cells(&grid) {
        let value = random.random_range(1..=shape.side() as u8);
        grid.set(cell, random.random_bool(density).then_some(value)).unwrap();
    }
    for _ in 0..random.random_range(0..5) {
        Selection::add_to(&mut grid, *RuleKind::ALL.choose(random).unwrap(), random);
    }
    grid.set_symbols(*Symbols::ALL.choose(random).unwrap());
    grid.set_title(&awkward_text(random));
    grid.set_author(&awkward_text(random));
    grid
}

/// Compares every part, since `==` on grids ignores their symbols, titles and authors.
#[track_caller]
fn assert_holds(text: &Value, expected: &Grid) {
    let text = text.as_str().unwrap();
    let found: Grid = text.parse().unwrap_or_else(|error| panic!("{error:#}\n{text}"));
    assert_eq!(&found, expected, "{text}");
    assert_eq!(found.symbols(), expected.symbols(), "{text}");
    assert_eq!((found.title(), found.author()), (expected.title(), expected.author()), "{text}");
}

#[test]
fn a_puzzle_comes_back_whole_from_every_question() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let mut kinds_seen: HashSet<RuleKind> = HashSet::new();
    let mut symbols_seen: HashSet<&str> = HashSet::new();
    for &kind in RuleKind::ALL.iter().cycle().take(PUZZLES) {
        let mut expected = random_puzzle(random);
        let mut puzzle = read_one(&expected.to_text());
        assert_holds(&puzzle, &expected);

        // Each edit is made both through the engine and on the grid itself.
        let mut edit = |change: Value, expected: &Grid| {
            puzzle = ask("edit", json!({ "puzzle": puzzle, "change": change }));
            assert_holds(&puzzle, expected);
        };
        let value = random.random_range(0..=expected.shape().side() as u8);
        expected.set(Cell::new(0, 0), (value > 0).then_some(value)).unwrap();
        edit(json!({ "type": "given", "cells": [0], "value": value }), &expected);
        if let Some(old) = expected.rules().iter().find(|rule| rule.kind() != RuleKind::Regions) {
            expected.remove_rule(old);
            edit(json!({ "type": "replace", "old": old, "text": "" }), &expected);
        }
        let text = awkward_text(random);
        if random.random() {
            expected.set_title(&text);
            edit(json!({ "type": "title", "text": text }), &expected);
        } else {
            expected.set_author(&text);
            edit(json!({ "type": "author", "text": text }), &expected);
        }
        if let Some(selection) = Selection::add_to(&mut expected, kind, random) {
            edit(selection.change(&expected), &expected);
        }

        let board = ask("board", puzzle.clone());
        assert_eq!(board["title"], json!(expected.title()));
        assert_eq!(board["author"], json!(expected.author()));
        assert_eq!(board["blocks"], expected.shape().to_string());
        assert_eq!(board["givens"], json!(expected.values()));
        let clues = board["clues"].as_array().unwrap().iter().map(|clue| &clue["text"]);
        assert_eq!(json!(Vec::from_iter(clues)), json!(expected.rules()));

        // The page finds stored work by comparing texts, so these must be the very same text.
        let listing =
            json!({ "puzzle": puzzle, "problem": board["problem"], "title": expected.title() });
        assert_eq!(ask("listing", puzzle.clone()), listing);
        let converted = ask("convert", json!({ "puzzle": puzzle, "format": "rules" }));
        assert_holds(&converted["text"], &expected);
        assert_eq!(read_one(converted["text"].as_str().unwrap()), puzzle);

        kinds_seen.extend(expected.rules().iter().map(|rule| rule.kind()));
        symbols_seen.insert(expected.symbols().name());
    }
    // The rule `given` is kept as a given.
    assert_eq!(
        kinds_seen,
        RuleKind::ALL.iter().copied().filter(|&it| it != RuleKind::Given).collect()
    );
    assert_eq!(symbols_seen.len(), Symbols::ALL.len());
}

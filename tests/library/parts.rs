//! What a front end reads and builds as values.

use itertools::Itertools;
use satoku::{
    Cell, Depth, Drawing, Format, Grid, Layers, Reveal, Rule, RuleKind, Shape, Sheet, Spot, Style,
    Unit, View,
};

use crate::*;

const JIGSAW: &str = "rules 2x2\n1...\n....\n....\n....\nregions\nAAAB\nCABB\nCCDB\nCDDD\n";

fn killer() -> Grid {
    include_str!("../../puzzles/killer.txt").parse().unwrap()
}

#[test]
fn a_rule_is_rebuilt_from_its_parts() {
    let mut rules = [killer(), JIGSAW.parse().unwrap()].map(|puzzle| puzzle.rules()).concat();
    rules.extend(["diagonal", "sandwich 5 r0c2"].map(|text| text.parse::<Rule>().unwrap()));
    for rule in rules {
        assert_eq!(Rule::from_parts(rule.kind(), rule.numbers(), rule.spots()), Ok(rule));
    }
    assert!(Rule::from_parts(RuleKind::Thermo, &[], &[Spot { row: 1, column: 1 }]).is_err());
}

#[test]
fn a_clue_covers_the_cells_that_it_looks_along() {
    let cells = |text: &str| text.parse::<Rule>().unwrap().cells_in(shape("2x2"));
    assert_eq!(cells("x-sum 5 r5c2").unwrap().iter().join(" "), "r4c2 r3c2 r2c2 r1c2");
    assert!(cells("little-killer 5 r1c1 r1c1").is_err());
    assert!(cells("odd r5c5").is_err());
}

#[test]
fn removing_every_rule_leaves_a_classic_puzzle() {
    let mut puzzle = killer();
    puzzle.add_rule("candidates 1 2 r1c1".parse().unwrap()).unwrap();
    for rule in puzzle.rules() {
        assert!(puzzle.remove_rule(&rule) && !puzzle.remove_rule(&rule));
    }
    assert_eq!(puzzle, Grid::empty(Shape::CLASSIC));
}

#[test]
fn a_jigsaws_blocks_are_its_regions() {
    let units = JIGSAW.parse::<Grid>().unwrap().units();
    let (unit, cells) = &units[9];
    assert_eq!((units.len(), *unit), (12, Unit::Block(1)));
    assert_eq!(cells.iter().join(" "), "r1c4 r2c3 r2c4 r3c4");
}

#[test]
fn every_puzzle_comes_back_from_its_text() {
    let sparse = |shape: Shape| edited(&full_grid(shape), |values| values[1..].fill(0));
    let highest = |shape: Shape| edited(&Grid::empty(shape), |cells| cells[0] = shape.side() as u8);
    let classic =
        all_shapes().flat_map(|it| [full_grid(it), sparse(it), highest(it), Grid::empty(it)]);
    for puzzle in classic.chain([killer(), JIGSAW.parse().unwrap()]) {
        assert_eq!(puzzle.to_text().parse(), Ok(puzzle));
    }
}

#[test]
fn a_format_states_a_puzzles_rules_or_refuses_it() {
    for &format in Format::ALL.iter().filter(|format| format.is_read() && format.is_written()) {
        let mut text = Vec::new();
        match Style::new(format).write_puzzle(&killer(), &mut text) {
            Ok(()) => assert_eq!(String::from_utf8(text).unwrap().parse(), Ok(killer())),
            Err(refusal) => assert_eq!((refusal.rule(), text.len()), (RuleKind::Cage, 0)),
        }
    }
}

#[test]
fn the_geometry_finds_the_cell_of_each_drawn_value() {
    for (blocks, rule) in itertools::iproduct!(["2x3", "4x4"], ["odd r1c1", "sandwich 5 r0c2"]) {
        let mut puzzle = Grid::empty(shape(blocks));
        puzzle.add_rule(rule.parse().unwrap()).unwrap();
        puzzle.set(Cell::new(4, 2), Some(3)).unwrap();
        let mut svg = Vec::new();
        Style::new(Format::Svg).write_puzzle(&puzzle, &mut svg).unwrap();
        let svg = String::from_utf8(svg).unwrap();
        let entry = svg.lines().find(|line| line.ends_with("\"black\">3</text>")).unwrap();
        // The tile stands 40 units in from the sheet's corner.
        let at = |nth: usize| 40.0 + entry.split('"').nth(nth).unwrap().parse::<f64>().unwrap();
        let geometry = Drawing::new(&puzzle).geometry();
        assert_eq!(geometry.cell_at(at(1), at(3)), Some(Cell::new(4, 2)));
        assert!((geometry.left + 2.5 * geometry.cell_size - at(1)).abs() < 0.1);
    }
}

#[test]
fn a_boards_layers_have_no_legend_and_mark_only_dots_as_fixed_in_colour() {
    let rules = "difference 2 r1c2 r1c3\nratio r2c1 r2c2\nx r3c3 r3c4\nsandwich 5 r0c2\nodd r4c2";
    let layers = Layers::of(&format!("a..d..a..c..d..c\n{rules}").parse().unwrap());
    assert!(!layers.above.contains("sandwich") && layers.givens.contains(">d</text>"));
    // The insides of two dots, and the number in one.
    assert_eq!(layers.above.matches("class=\"dot\"").count(), 3);
    assert!(layers.below.contains("--colour") && layers.margin > Layers::CELL / 2.0);
}

#[test]
fn a_step_shows_no_candidate_until_all_is_revealed() {
    let puzzle: Grid = include_str!("../../puzzles/stuck.txt").parse().unwrap();
    let guidance = Solver::new().guide(&puzzle, &puzzle).unwrap();
    let mut view = View::default();
    let wing = view.show(&guidance.steps()[0]).overlay().unwrap();
    let cells: Vec<String> = wing.cells.iter().map(Cell::to_string).collect();
    assert_eq!(cells, ["r7c4", "r7c8", "r8c6", "r8c8"]);
    view.reveal = Reveal::Place;
    for step in guidance.steps() {
        let (overlay, picture) = (view.show(step).overlay().unwrap(), view.show(step).pictures());
        assert!(overlay.cells.is_empty() && overlay.below.contains("d=\"M"));
        assert!(!Sheet::of(&picture).contains("fill=\"#555\">1<"));
    }
}

#[test]
fn a_rule_that_does_not_fit_replaces_nothing() {
    let mut grid: Grid = "................\nodd r1c1\neven r1c2".parse().unwrap();
    let before = grid.clone();
    assert!(grid.replace_rule(&before.rules()[0], "odd r9c9".parse().unwrap()).is_err());
    assert_eq!(grid, before);
}

#[test]
fn a_drawn_grid_of_candidates_reads_back_at_any_size_up_to_nine() {
    for text in ["1..4..1.........", include_str!("../../puzzles/ladders.txt")] {
        let puzzle: Grid = text.parse().unwrap();
        let candidates = Solver::new().candidates(&puzzle, Depth::True).unwrap();
        let drawn = View::new(Style::new(Format::Pretty)).show(&candidates).to_string();
        let again: Grid = drawn.parse().unwrap();
        for (_, cells) in puzzle.units() {
            assert!(cells.iter().all(|&it| again.candidates(it) == candidates.of(it)), "{drawn}");
        }
    }
}

//! Random puzzles in every layout: each reads back, and no slip is misread in silence.

use std::collections::BTreeMap;

use itertools::Itertools;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use satoku::{Format, Grid, ReadError, ReadOptions, Reader, Shape};

use super::writers::{Layout, Puzzle, layouts};
use crate::{edited, full_grid, shape};

const SQUAREST: [&str; 12] =
    ["2x2", "2x2", "2x3", "2x3", "2x4", "3x3", "3x3", "3x3", "3x3", "3x4", "4x4", "5x5"];
const TALL: [&str; 3] = ["3x2", "4x2", "4x3"];

/// `SATOKU_CASES` asks for a longer run.
fn cases(usual: usize) -> usize {
    std::env::var("SATOKU_CASES").map_or(usual, |cases| cases.parse().unwrap())
}

fn random_puzzle(shape: Shape, random: &mut ChaCha8Rng) -> Grid {
    let side = shape.side();
    let share = *[0.03, 0.1, 0.21, 0.3, 0.45, 0.7, 1.0].choose(random).unwrap();
    let [top, bottom, left, right] = [(); 4].map(|()| random.random_bool(0.2));
    let full = full_grid(shape).shuffled(random.random());
    let kept = random.random_range(1..side - 1) * side + random.random_range(1..side - 1);
    edited(&full, |values| {
        for (index, value) in values.iter_mut().enumerate().filter(|&(index, _)| index != kept) {
            let (row, column) = (index / side, index % side);
            let is_edge = (top && row == 0)
                || (bottom && row == side - 1)
                || (left && column == 0)
                || (right && column == side - 1);
            if is_edge || !random.random_bool(share) {
                *value = 0;
            }
        }
    })
}

fn random_file(layout: &Layout, random: &mut ChaCha8Rng) -> (Vec<Grid>, String) {
    let shapes =
        SQUAREST.iter().chain(TALL.iter().filter(|_| layout.states_shape)).map(|name| shape(name));
    let shape = *shapes
        .filter(|shape| layout.sides.contains(&shape.side()))
        .collect_vec()
        .choose(random)
        .unwrap();
    let count = if layout.joins.is_some() { random.random_range(1..=3) } else { 1 };
    let grids = (0..count).map(|_| random_puzzle(shape, random)).collect_vec();
    let write = |grid: &Grid| {
        let rows = grid.values().chunks(shape.side()).map(Vec::from).collect();
        (layout.write)(&Puzzle { rows, height: shape.block_rows(), width: shape.block_columns() })
    };
    let [before, between, after] = layout.joins.unwrap_or_default();
    let text = format!("{before}{}{after}", grids.iter().map(write).join(between));
    (grids, text)
}

fn read(text: &str, options: ReadOptions) -> (Result<Vec<Grid>, ReadError>, Vec<String>) {
    let mut reader = Reader::new(text.as_bytes(), options);
    let grids = reader.by_ref().map_ok(|record| record.grid).collect();
    (grids, reader.take_notes().iter().map(ToString::to_string).collect())
}

/// Shows the shortest failure of each layout.
fn assert_none(failures: &[(&str, String)]) {
    let by_layout = failures.iter().into_group_map_by(|(name, _)| *name);
    let shown = by_layout.iter().sorted_by_key(|(name, _)| **name).map(|(name, all)| {
        format!(
            "== {name}, {} times: {}",
            all.len(),
            all.iter().map(|(_, text)| text).min_by_key(|text| text.len()).unwrap()
        )
    });
    assert!(failures.is_empty(), "\n{}", shown.format("\n"));
}

#[test]
fn every_layout_reads_back_or_names_the_flag_that_makes_it() {
    let (layouts, mut random) = (layouts(), ChaCha8Rng::seed_from_u64(1));
    let (mut failures, mut flagged) = (Vec::new(), BTreeMap::<&str, usize>::new());
    let cases = cases(8000);
    for layout in layouts.iter().cycle().take(cases) {
        let (grids, text) = random_file(layout, &mut random);
        let (found, notes) = read(&text, ReadOptions::default());
        if found.as_ref() == Ok(&grids) {
            continue;
        }
        let said = found.as_ref().map_or_else(ToString::to_string, |_| notes.concat());
        let mut options = ReadOptions::default();
        options.shape = said.contains("--blocks").then_some(grids[0].shape());
        options.format = said.contains("--from").then_some(if layout.name.contains("line") {
            Format::Line
        } else {
            Format::Rows
        });
        *flagged.entry(layout.name).or_default() += 1;
        if read(&text, options).0 != Ok(grids) {
            failures.push((layout.name, format!("{found:?} {notes:?}\n{text}")));
        }
    }
    println!("of {cases} files, these needed a flag: {flagged:?}");
    assert_none(&failures);
    assert!(flagged.values().sum::<usize>() < cases / 20, "{flagged:?}");
}

/// The text with one character or line dropped, doubled or added, and how many cells that touches.
fn with_a_slip(text: &str, side: usize, random: &mut ChaCha8Rng) -> (String, bool, usize) {
    let is_line = random.random_bool(0.3);
    let mut parts = text.split_inclusive(|sign| !is_line || sign == '\n').collect_vec();
    let at = random.random_range(0..parts.len());
    let strays =
        ["\n", " ", "\t", ",", ";", "|", "-", ".", "0", "1", "7", "x", "q", "\"", "[", "#"];
    match random.random_range(0..3) {
        0 => drop(parts.remove(at)),
        1 => parts.insert(at, parts[at]),
        _ if is_line => parts.insert(at, ["\n", "oops\n", "7\n", "---\n"].choose(random).unwrap()),
        _ => parts.insert(at, strays.choose(random).unwrap()),
    }
    // A given in a list that moves changes two cells.
    (parts.concat(), is_line, if is_line { side } else { 2 })
}

#[test]
fn one_slip_gives_an_error_a_note_or_the_same_puzzles() {
    let (layouts, mut random) = (layouts(), ChaCha8Rng::seed_from_u64(2));
    let (mut failures, mut outcomes) = (Vec::new(), BTreeMap::<&str, usize>::new());
    for layout in layouts.iter().cycle().take(cases(12_000)) {
        let (grids, text) = random_file(layout, &mut random);
        let (slipped, is_line, touched) = with_a_slip(&text, grids[0].shape().side(), &mut random);
        let is_near = |(found, grid): (&Grid, &Grid)| {
            let changed =
                found.values().iter().zip(grid.values()).filter(|(found, value)| found != value);
            found.shape() == grid.shape() && changed.count() <= touched
        };
        let outcome = match read(&slipped, ReadOptions::default()) {
            (Err(_), _) => "an error",
            (Ok(found), _) if found == grids => "the same puzzles",
            (_, notes) if !notes.is_empty() => "a note",
            (Ok(found), _)
                if found.len() == grids.len() && found.iter().zip(&grids).all(is_near) =>
            {
                "touched cells"
            }
            // No reader can tell: what is left is a faultless file of the other puzzles.
            (Ok(found), _)
                if is_line
                    && found.len() != grids.len()
                    && found.iter().all(|grid| grids.contains(grid))
                    && text.lines().any(|line| {
                        line.len() >= grids[0].values().len() || layout.name == "Solo"
                    }) =>
            {
                "a whole record dropped or doubled"
            }
            (Ok(found), _) => {
                failures.push((layout.name, format!("{found:?}\nfor {grids:?}\n{slipped}")));
                "a silent misreading"
            }
        };
        *outcomes.entry(outcome).or_default() += 1;
    }
    println!("{outcomes:?}");
    assert_none(&failures);
}

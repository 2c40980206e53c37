//! The built-in puzzles, each aimed at a usual mistake.

use anyhow::Context;
use satoku::{Format, ReadOptions, Reader};

use super::exercise::{Exercise, Posing, Protocol};

macro_rules! puzzle {
    ($name:literal) => {
        include_str!(concat!("../../../../puzzles/", $name, ".txt"))
    };
}

const SOLVABLE: &[(&str, &str)] = &[
    ("Assignment 2's example", puzzle!("assignment-2")),
    ("OHJ-2206's 9x9 example", puzzle!("ohj-9x9")),
    ("needs guesses", puzzle!("compare-b")),
    ("several solutions", puzzle!("several")),
    (
        "an empty grid",
        ".................................................................................",
    ),
    (
        "a full grid",
        "714563298926781543385294671149872356238645917567139482492317865873956124651428739",
    ),
];

/// Assignment 2 defines no output for these.
const UNSOLVABLE: &[(&str, &str)] =
    &[("clashing givens", puzzle!("clash")), ("unsolvable without a clash", puzzle!("typo"))];

/// For programs that read a shape. Plain backtracking solves all but the last quickly.
const OTHER_SHAPES: &[(&str, &str)] = &[
    ("2x3 blocks", puzzle!("ohj-6x6")),
    ("3x2 blocks", puzzle!("tall-6x6")),
    ("letters, 3x4 blocks", puzzle!("letters-12x12")),
    ("letters, 4x4 blocks", puzzle!("letters-16x16")),
    ("1x1", "1 1\n.\n"),
    ("1x4 blocks", "1 4\n1...\n\n.3..\n\n..1.\n\n2...\n"),
    ("4x1 blocks", "4 1\n1 . . 2\n. 3 . .\n. . 1 .\n. . . .\n"),
    ("a full grid that breaks only its blocks", "2 2\n12 34\n23 41\n\n34 12\n41 23\n"),
    ("an easy 32x32", puzzle!("easy-32x32")),
    ("too much for plain backtracking", puzzle!("singles-16x16")),
];

pub fn exercises(posing: &Posing) -> anyhow::Result<Vec<Exercise>> {
    let parts: &[&[(&str, &str)]] = match (posing.protocol, posing.format) {
        (Protocol::Dialogue, _) => &[SOLVABLE],
        (Protocol::Stdin | Protocol::File, Format::Blocks) => &[SOLVABLE, UNSOLVABLE, OTHER_SHAPES],
        _ => &[SOLVABLE, UNSOLVABLE],
    };
    let pose = |name: &str, text: &str| {
        let record = Reader::new(text.as_bytes(), ReadOptions::default()).next();
        posing.pose(name, &record.context("a built-in puzzle is empty")??, Some(text))
    };
    let mut exercises: Vec<Exercise> = Vec::new();
    for (name, text) in parts.concat() {
        exercises.extend(pose(name, text)?);
    }
    if posing.protocol == Protocol::Dialogue {
        let example = pose("", SOLVABLE[0].1)?.remove(0);
        exercises.push(Exercise { name: "no such strategy".into(), strategy: None, ..example });
    }
    Ok(exercises)
}

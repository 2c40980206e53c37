//! Other encoders' numberings of the variables.

use itertools::{Itertools, iproduct};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use crate::*;

/// Our formula without its comments, and with each dense variable renumbered.
fn renumbered(puzzle: &str, flags: &[&str], number: impl Fn(i64) -> i64) -> String {
    let ours = satoku(&[&["encode", puzzle], flags].concat(), "").out;
    let literal = |word: &str| {
        word.parse::<i64>().map(|it| if it == 0 { 0 } else { it.signum() * number(it.abs()) })
    };
    let clauses = ours.lines().filter(|line| !line.starts_with(['c', 'p']));
    let clauses = clauses
        .map(|line| line.split(' ').map(|word| literal(word).unwrap()).join(" "))
        .collect_vec();
    format!("p cnf 999999 {}\n{}\n", clauses.len(), clauses.join("\n"))
}

/// Helpers, which follow the cells' variables, are moved out of the way.
fn linear([a, b, c, k]: [i64; 4], side: i64) -> impl Fn(i64) -> i64 {
    move |dense| match dense - 1 {
        index if index >= side.pow(3) => 900_000 + dense,
        index => {
            a * (index / side / side + 1)
                + b * (index / side % side + 1)
                + c * (index % side + 1)
                + k
        }
    }
}

#[test]
fn any_linear_numbering_is_inferred_and_named() {
    let nine = [
        [9, 81, 1, -90],
        [9, 1, 81, -90],
        [1, 9, 81, -90],
        [81, 9, 1, 0],
        [10, 100, 1, 0],
        [100, 10, 1, -110],
        [256, 16, 1, 0],
        [-81, 9, 1, 720],
        [3000, 70, 2, 17],
    ];
    let six = [[6, 36, 1, -42], [6, 1, 36, -42], [49, 7, 1, 0]];
    let cases = nine
        .map(|it| (PUZZLE, 9, it))
        .into_iter()
        .chain(six.map(|it| ("puzzles/ohj-6x6.txt", 6, it)));
    let encodings: [&[&str]; 3] = [&[], &["--encoding", "minimal"], &["--amo", "sequential"]];
    for ((puzzle, side, numbers), flags) in iproduct!(cases, encodings) {
        let formula = renumbered(puzzle, flags, linear(numbers, side));
        let expected = format!("right: its numbering is {}\n", numbers.iter().join(","));
        assert_eq!(satoku(&["audit", "-", puzzle], formula).out, expected, "{flags:?}");
    }
}

#[test]
fn a_stated_numbering_is_held_to_and_a_model_is_decoded_by_it() {
    let (folder, by_columns) = (Folder::new(), linear([9, 81, 1, -90], 9));
    let formula = folder.file("formula", renumbered(PUZZLE, &[], &by_columns));
    let audit = |numbering| satoku(&["audit", &formula, PUZZLE, "--numbering", numbering], "");
    assert_eq!(
        [audit("9,81,1,-90").code, audit("81,9,1,-90").code, audit("1,1,1,0").code],
        [0, 1, 2]
    );

    let is_placed = |dense: i64| {
        i64::from(SOLUTION.as_bytes()[(dense as usize - 1) / 9] - b'1') == (dense - 1) % 9
    };
    let model =
        (1..=729).map(|dense| by_columns(dense) * if is_placed(dense) { 1 } else { -1 }).join(" ");
    let ran = satoku(
        &["decode", &formula, "--puzzle", PUZZLE, "--to", "line"],
        format!("SAT\n{model} 0\n"),
    );
    assert!(ran.out.trim() == SOLUTION && ran.err.contains("9,81,1,-90"), "{ran:?}");
}

#[test]
fn where_no_numbering_fits_no_clause_is_blamed() {
    let mut numbers = (1..=729).collect_vec();
    numbers.shuffle(&mut ChaCha8Rng::seed_from_u64(1));
    let ran = satoku(
        &["audit", "-", PUZZLE],
        renumbered(PUZZLE, &[], |dense| numbers[dense as usize - 1]),
    );
    assert!(ran.code == 1 && ran.out.starts_with("wrong: no linear numbering"), "{ran:?}");
}

//! The built-in puzzles, each aimed at a usual mistake. Plain backtracking solves each quickly.

use super::Protocol;

const CLASSIC: [(&str, &str); 8] = [
    ("Assignment 2's example", include_str!("../../../../puzzles/assignment-2.txt")),
    ("OHJ-2206's 9x9 example", include_str!("../../../../puzzles/ohj-9x9.txt")),
    ("needs guesses", include_str!("../../../../puzzles/compare-b.txt")),
    ("clashing givens", include_str!("../../../../puzzles/clash.txt")),
    ("unsolvable without a clash", include_str!("../../../../puzzles/typo.txt")),
    ("several solutions", include_str!("../../../../puzzles/several.txt")),
    (
        "an empty grid",
        ".................................................................................",
    ),
    (
        "a full grid",
        "714563298926781543385294671149872356238645917567139482492317865873956124651428739",
    ),
];

const OTHER_SHAPES: [(&str, &str); 8] = [
    ("2x3 blocks", include_str!("../../../../puzzles/ohj-6x6.txt")),
    ("3x2 blocks", include_str!("../../../../puzzles/tall-6x6.txt")),
    ("letters, 3x4 blocks", include_str!("../../../../puzzles/letters-12x12.txt")),
    ("letters, 4x4 blocks", include_str!("../../../../puzzles/letters-16x16.txt")),
    ("1x1", "1 1\n.\n"),
    ("1x4 blocks", "1 4\n1...\n.3..\n..1.\n2...\n"),
    ("4x1 blocks", "4 1\n1..2\n.3..\n..1.\n....\n"),
    ("a full grid that breaks only its blocks", "2 2\n1234\n2341\n3412\n4123\n"),
];

pub fn suite(protocol: Protocol) -> impl Iterator<Item = (&'static str, &'static str)> {
    let others = OTHER_SHAPES.into_iter().filter(move |_| matches!(protocol, Protocol::Stdin));
    CLASSIC.into_iter().chain(others)
}

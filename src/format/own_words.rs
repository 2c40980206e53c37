//! Telling what satoku wrote in a link's rules text from what a person added.
//!
//! satoku's own lines are recognised by writing them again for the puzzle and comparing. Links of every release
//! must stay readable, so a change to a rule's words needs the earlier ones listed here.

use super::looks::sentences;
use crate::grid::{Grid, Kind, Rule};

/// This introduces a rule whose drawing may be hidden by another's.
pub(super) const OVERLAPPING: &str = "Drawn in one place with another clue: ";
/// This replaces the classic rules if the grid has no blocks.
pub(super) const WITHOUT_BLOCKS: &str = "Each row and column holds every value once.";

/// What released links say of rules that now have other words.
const EARLIER_MEANINGS: &[(Kind, &str)] = &[
    (
        Kind::Sandwich,
        "The values between the lowest and the highest of that line add up to the number.",
    ),
    (
        Kind::NegativeRatio,
        "Cells that share an edge with no dot on it are in no ratio that a dot has, or else not 1:2.",
    ),
    (Kind::Minimum, "The value is below each neighbour across an edge that is no minimum too."),
    (Kind::Maximum, "The value is above each neighbour across an edge that is no maximum too."),
    (
        Kind::ColumnIndexer,
        "The value says in which column of its row the number of its own column stands.",
    ),
    (
        Kind::RowIndexer,
        "The value says in which row of its column the number of its own row stands.",
    ),
    (
        Kind::BoxIndexer,
        "The value says in which place of its block or region the number of its own place stands.",
    ),
    (Kind::RegionSum, "Each of its visits to a block or region has the same sum."),
    (Kind::Entropic, "Any three cells in a row have a low, a middle and a high value."),
    (Kind::Modular, "Any three cells in a row have different remainders on division by 3."),
    (Kind::Zipper, "Cells equally far from the middle have one sum, which a middle cell holds."),
    (Kind::Skyscraper, "So many values of that line are higher than all nearer ones."),
];

/// For a grid above 9x9, the sentence that explains its letters.
pub(super) fn letters(puzzle: &Grid) -> Option<String> {
    let side = puzzle.shape().side();
    let last = char::from_digit(side as u32, 36)?;
    match side {
        ..=9 => None,
        10 => Some("The letter a stands for 10.".into()),
        _ => Some(format!("The letters a to {last} stand for 10 to {side}.")),
    }
}

/// The lines of a link's rules text that satoku did not write itself.
pub(super) fn other_than_own_words<'a>(
    prose: &'a str,
    puzzle: &'a Grid,
) -> impl Iterator<Item = &'a str> {
    let mut own = if prose.is_empty() { Vec::new() } else { sentences(puzzle) };
    own.extend(letters(puzzle));
    let is_stated = |kind: Kind| puzzle.rule_of(kind).is_some();
    prose.lines().filter(move |line| {
        let overlapping = line.strip_prefix(OVERLAPPING).and_then(|it| it.parse::<Rule>().ok());
        let is_earlier =
            EARLIER_MEANINGS.iter().any(|&(kind, words)| line.ends_with(words) && is_stated(kind));
        !(overlapping.is_some_and(|rule| is_stated(rule.kind))
            || is_earlier
            || *line == WITHOUT_BLOCKS
            || own.iter().any(|it| it == line))
    })
}

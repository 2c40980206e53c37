//! What rules are called. Every part of the reader asks here before it leaves anything out.
//!
//! A rule's own name and its f-puzzles field come from the table that defines them, so a new rule
//! is known here at once.

use std::iter::repeat;
use std::sync::LazyLock;

use itertools::Itertools;

use super::text::looks_like_a_puzzle;
use crate::grid::{Kind, Spot};

/// How surely a name stands for a rule.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Sense {
    /// It means nothing else. A key that starts with it is refused.
    Rule,
    /// A data set may use it for something else, such as a technique or a link, so it gets a note.
    Unsure,
    /// It is as often meant in its everyday sense, and counts only as the key of a list.
    Everyday,
    /// Rules of any kind are stated under this key, perhaps only the usual ones in prose.
    Heading,
}

/// What else people call rules, and those of the rules' own names that may mean something else.
const SENSES: [(Sense, &str); 4] = [
    (Sense::Rule, "killer jigsaw kropki region samurai gattai"),
    (
        Sense::Unsure,
        "clone consecutive fpuzzles greater irregular knight lockout modular pill skyscraper sudokupad sudokux",
    ),
    (
        Sense::Everyday,
        "between candidates difference even maximum minimum negative odd ratio v x xv",
    ),
    (Sense::Heading, "rule rules ruleset constraint"),
];
/// In a shorter name, one slip gives too many ordinary words.
const SHORTEST_WITH_A_SLIP: usize = 7;

/// Every name, in [`bare`] form.
static NAMES: LazyLock<Vec<(String, Sense)>> = LazyLock::new(|| {
    let listed = SENSES.iter().flat_map(|&(sense, names)| names.split(' ').zip(repeat(sense)));
    let own = Kind::ALL.iter().map(|kind| kind.name()).chain(Kind::fields().map(|field| field.0));
    let names = listed.chain(own.zip(repeat(Sense::Rule)));
    names.map(|(name, sense)| (bare(name), sense)).unique_by(|(name, _)| name.clone()).collect()
});

fn names_of(senses: &[Sense]) -> impl Iterator<Item = &'static str> {
    NAMES.iter().filter(|(_, sense)| senses.contains(sense)).map(|(name, _)| name.as_str())
}

/// A name in lower case, without whatever parts its words.
pub(super) fn bare(name: &str) -> String {
    name.chars()
        .filter(char::is_ascii_alphanumeric)
        .map(|letter| letter.to_ascii_lowercase())
        .collect()
}

/// Whether a key or a column is for a rule, as `cage_sums` is.
pub(super) fn is_for_a_rule(key: &str) -> bool {
    let key = bare(key);
    starts_with_a_name(&key) && !names_of(&[Sense::Unsure]).any(|name| key.starts_with(name))
}

fn starts_with_a_name(key: &str) -> bool {
    key.starts_with("constraints")
        || names_of(&[Sense::Rule, Sense::Unsure]).any(|name| key.starts_with(name))
}

/// Whether a member or a field that is not read may state a rule, by its key or its text. A list
/// under a key such as `odd` may, whereas a lone number under `minimum` is an everyday figure.
pub(super) fn may_state_a_rule(key: &str, text: &str, is_list: bool) -> bool {
    let is_unset = ["", "0", "false", "no", "none", "null", "na", "classic", "standard"]
        .iter()
        .any(|it| text.eq_ignore_ascii_case(it));
    let by_key = || {
        let name = bare(key);
        // A data set's `region` is a part of the world, and shorter than the map of a 4x4.
        let is_a_place = name == "region" && !is_list && text.len() < 16;
        (!is_a_place && (starts_with_a_name(&name) || speaks_of_a_rule(key)))
            || names_of(&[Sense::Heading]).any(|known| known == name)
            || (is_list && names_of(&[Sense::Everyday]).any(|known| known == name))
    };
    ((is_list || !is_unset) && by_key()) || speaks_of_a_rule(text)
}

/// Whether text has a cell's name, or a word that is a rule's name or one slip from it.
pub(super) fn speaks_of_a_rule(text: &str) -> bool {
    // The letters of a large grid may spell a word.
    let parts =
        text.split([' ', '\t', ',', ';', '&', '=']).filter(|part| !looks_like_a_puzzle(part));
    let words =
        parts.flat_map(|part| part.split(|sign: char| !sign.is_alphanumeric() && sign != '-'));
    words.filter(|word| word.len() >= 4 && word.starts_with(char::is_alphabetic)).any(|word| {
        let name = bare(word);
        word.split('-').any(|part| Spot::named(part).is_some())
            || names_of(&[Sense::Rule, Sense::Unsure]).any(|known| is_near(&name, known))
    })
}

/// Any name may be a plural. A long one may have a letter missing, added, changed or swapped.
fn is_near(word: &str, name: &str) -> bool {
    // Measuring the distance is slow, and a slip leaves one of the two ends as it was.
    let shares_an_end =
        || word.get(..3) == name.get(..3) || word.ends_with(&name[name.len() - 3..]);
    word.len().abs_diff(name.len()) <= 1
        && (word == name
            || word.strip_suffix('s') == Some(name)
            || (name.len() >= SHORTEST_WITH_A_SLIP
                && shares_an_end()
                && strsim::osa_distance(word, name) == 1))
}

//! What rules are called.
//!
//! A rule's own name and its f-puzzles field come from the table that defines them, so a new rule
//! is known here at once.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::grid::Kind;

/// How surely a name stands for a rule.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sense {
    /// It means nothing else. A list under a key that starts with it is refused.
    Rule,
    /// It is the name of a variant that satoku does not know, or a data set may use it for something else,
    /// such as a technique or a link.
    Unsure,
    /// It is as often meant in its everyday sense, and counts only as the key of a list.
    Everyday,
}

/// What a name stands for.
#[derive(Clone, Copy)]
pub(super) struct Meaning {
    pub sense: Sense,
    /// The rule of that name, if satoku has one.
    pub kind: Option<Kind>,
}

/// What else people call rules, and those of the rules' own names that may mean something else.
const SENSES: [(Sense, &str); 3] = [
    (Sense::Rule, "killer jigsaw kropki region samurai gattai"),
    (
        Sense::Unsure,
        "clone consecutive fpuzzles greaterthan irregular knight lockout modular pill skyscraper \
         sudokupad sudokux xsudoku hyper hypersudoku antiqueen kingsmove touchless argyle asterisk \
         girandola centredot centerdot magicsquare futoshiki inequality inequalities oddeven evenodd \
         parity squiggly nonomino toroidal latinsquare chaosconstruction sudokuxv xvsudoku \
         whisper",
    ),
    (
        Sense::Everyday,
        "between candidates difference even greater maximum minimum negative odd ratio v x xv",
    ),
];
/// The rules that some of those names stand for.
const ALIASES: [(Kind, &str); 8] = [
    (Kind::Cage, "killer"),
    (Kind::Regions, "jigsaw region irregular squiggly nonomino"),
    (Kind::Diagonal, "sudokux xsudoku"),
    (Kind::Windoku, "hyper hypersudoku"),
    (Kind::AntiKnight, "knight"),
    (Kind::AntiKing, "kingsmove touchless"),
    (Kind::Greater, "greaterthan futoshiki inequality inequalities"),
    (Kind::Whispers, "whisper"),
];
/// In a shorter name, one slip gives too many ordinary words.
const SHORTEST_WITH_A_SLIP: usize = 7;
const LONGEST_NAME: usize = 24;

/// Every name, in [`bare`] form.
static NAMES: LazyLock<FxHashMap<String, Meaning>> = LazyLock::new(|| {
    // The general rules, `sum` and `given` have everyday words for names.
    let named = Kind::ALL.iter().filter(|kind| !kind.is_own() && **kind != Kind::Given);
    let own = named.map(|&kind| (kind.name(), kind));
    let fields = Kind::fields().map(|(name, kind, _)| (name, kind));
    let aliases =
        ALIASES.iter().flat_map(|&(kind, names)| names.split(' ').map(move |it| (it, kind)));
    let mut names: FxHashMap<String, Meaning> = FxHashMap::default();
    for (name, kind) in own.chain(fields).chain(aliases) {
        names.entry(bare(name)).or_insert(Meaning { sense: Sense::Rule, kind: Some(kind) });
    }
    for (sense, listed) in SENSES {
        for name in listed.split(' ') {
            names.entry(name.into()).or_insert(Meaning { sense, kind: None }).sense = sense;
        }
    }
    names
});

/// For each length of a word, the names that it could be one slip from.
static NEAR_NAMES: LazyLock<Vec<Vec<(&str, Meaning)>>> = LazyLock::new(|| {
    // Names such as `sudokux` and `fpuzzles` are one slip from words that stand in most titles.
    let allows_a_slip = |name: &str, meaning: &Meaning| {
        name.len() >= SHORTEST_WITH_A_SLIP
            && meaning.sense != Sense::Everyday
            && !name.contains("sudoku")
            && !name.contains("puzzle")
    };
    let near = |length: usize| {
        let names = NAMES.iter().map(|(name, &meaning)| (name.as_str(), meaning));
        names
            .filter(|(name, it)| name.len().abs_diff(length) <= 1 && allows_a_slip(name, it))
            .collect()
    };
    (0..=LONGEST_NAME).map(near).collect()
});

/// A name in lower case, without whatever parts its words.
pub fn bare(name: &str) -> String {
    name.chars()
        .filter(char::is_ascii_alphanumeric)
        .map(|letter| letter.to_ascii_lowercase())
        .collect()
}

/// What a bare word stands for, if it is a name or the plural of one.
pub(super) fn named(word: &str) -> Option<Meaning> {
    NAMES.get(word).or_else(|| NAMES.get(word.strip_suffix('s')?)).copied()
}

/// What a bare word stands for, if it is a long name with a letter missing, added, changed or swapped.
pub(super) fn nearly_named(word: &str) -> Option<Meaning> {
    let is_near = |name: &str| {
        // Measuring the distance is slow, and a slip leaves one of the two ends as it was.
        let (word_bytes, name_bytes) = (word.as_bytes(), name.as_bytes());
        let shares_an_end = word_bytes.first_chunk::<3>() == name_bytes.first_chunk()
            || word_bytes.last_chunk::<3>() == name_bytes.last_chunk();
        shares_an_end && strsim::osa_distance(word, name) == 1
    };
    NEAR_NAMES.get(word.len())?.iter().find(|(name, _)| is_near(name)).map(|&(_, meaning)| meaning)
}

/// Whether a bare key starts with a name of this sense, as `cagesums` does.
pub(super) fn starts_with_a_name(key: &str, sense: Sense) -> bool {
    let mut starts = (1..=key.len().min(LONGEST_NAME)).filter_map(|end| NAMES.get(&key[..end]));
    starts.any(|meaning| meaning.sense == sense)
}

/// Whether a key or a column is surely for a rule, as `cage_sums` is.
pub fn is_for_a_rule(key: &str) -> bool {
    let key = bare(key);
    starts_with_a_name(&key, Sense::Rule) && !starts_with_a_name(&key, Sense::Unsure)
}

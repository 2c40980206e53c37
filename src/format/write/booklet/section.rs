//! What a section's heading and opening page say. Both must be true of every one of its puzzles.

use itertools::Itertools;

use super::entry::Entry;
use super::key::Sentence;
use crate::grid::Kind;

/// The rules that all the puzzles have. Any other stands below its puzzle.
pub(super) fn opening(entries: &[Entry]) -> Vec<Sentence> {
    let each = entries.iter().map(|entry| entry.rules().collect_vec()).collect_vec();
    let (mut common, others): (Vec<Sentence>, Vec<Sentence>) = (each.iter().flatten().unique())
        .cloned()
        .partition(|rule| each.iter().all(|rules| rules.contains(rule)));
    if !others.is_empty() {
        common.push((
            None,
            "The rules differ from puzzle to puzzle: read those below each grid too.".into(),
        ));
    }
    common
}

/// A heading for a section that has none, as in "Arrow and renban: tough".
pub(super) fn heading(entries: &[Entry]) -> String {
    let names_of = |entry: &Entry| {
        let names = entry.puzzle.further_rules().iter().map(|rule| name(rule.kind));
        names.sorted().dedup().collect_vec()
    };
    let mut heading = match entries.iter().map(names_of).all_equal_value().as_deref() {
        Ok([]) => "classic".into(),
        Ok(names @ ([_] | [_, _])) => names.join(" and "),
        Ok(_) => "variants".into(),
        Err(_) => "mixed".into(),
    };
    heading[..1].make_ascii_uppercase();
    match entries.iter().map(|entry| &entry.label).all_equal_value() {
        Ok(label) if !label.is_empty() => format!("{heading}: {label}"),
        _ => heading,
    }
}

/// What books call a puzzle with this rule.
fn name(kind: Kind) -> &'static str {
    match kind {
        Kind::Regions => "jigsaw",
        Kind::Cage => "killer",
        Kind::Difference | Kind::Ratio => "kropki",
        Kind::X | Kind::V => "XV",
        kind if kind.is_own() => "variant",
        kind => kind.name(),
    }
}

//! Where a text itself says that its answer is, and where it only thinks aloud.
//!
//! Language models put their reasoning between `<think>` tags, and their answer between `<answer>`
//! tags or in LaTeX's `\boxed{}`. Reasoning is overwritten with spaces, so that all other text keeps
//! its line and column.

use std::ops::Range;

use itertools::Itertools;

use crate::format::Lines;

const THINKING: [&str; 5] = ["think", "thinking", "thought", "reasoning", "scratchpad"];
const ANSWERING: [&str; 3] = ["answer", "final_answer", "solution"];
const BOX: &str = "\\boxed{";

/// An opening or closing tag.
struct Tag {
    bytes: Range<usize>,
    is_closing: bool,
}

/// The tags in a text that have one of these names, in any case.
fn tags<'a>(text: &'a str, names: &'a [&str]) -> impl Iterator<Item = Tag> {
    text.match_indices('<').filter_map(move |(start, _)| {
        let is_closing = text[start + 1..].starts_with('/');
        let at = start + 1 + usize::from(is_closing);
        let is_there = |name: &&&str| {
            text.get(at..at + name.len()).is_some_and(|word| word.eq_ignore_ascii_case(name))
                && text[at + name.len()..].starts_with('>')
        };
        let name = names.iter().find(is_there)?;
        Some(Tag { bytes: start..at + name.len() + 1, is_closing })
    })
}

/// Whether a line has any of the tags, or a box.
pub(super) fn has_any(line: &str) -> bool {
    line.contains(BOX) || tags(line, &THINKING).chain(tags(line, &ANSWERING)).next().is_some()
}

pub(super) fn closes_an_answer(line: &str) -> bool {
    tags(line, &ANSWERING).any(|tag| tag.is_closing)
}

/// Whether a text starts within its reasoning. A chat template often holds the opening tag, so that
/// a model's reply has only the closing one.
pub(super) fn starts_in_thought(text: &str) -> bool {
    tags(text, &THINKING).next().is_some_and(|tag| tag.is_closing)
}

/// The text with spaces in place of its reasoning. Reasoning that is never closed lasts up to an
/// answer tag, or else to the end.
pub(super) fn without_thoughts(text: &str) -> String {
    let mut thoughts: Vec<Range<usize>> = Vec::new();
    let mut opened = starts_in_thought(text).then_some(0);
    for Tag { bytes, is_closing } in tags(text, &THINKING) {
        match is_closing {
            true => thoughts.extend(opened.take().map(|start| start..bytes.end)),
            false => opened = opened.or(Some(bytes.start)),
        }
    }
    thoughts.extend(opened.map(|start| {
        let answer = tags(&text[start..], &ANSWERING).filter(|tag| !tag.is_closing).last();
        start..answer.map_or(text.len(), |tag| start + tag.bytes.start)
    }));
    let mut bytes = text.as_bytes().to_vec();
    for thought in thoughts {
        bytes[thought]
            .iter_mut()
            .for_each(|byte| *byte = if *byte == b'\n' { b'\n' } else { b' ' });
    }
    String::from_utf8(bytes).expect("only whole characters were overwritten")
}

/// If the next line starts some reasoning, overwrites that up to its closing tag.
pub(super) fn pass_over_thought(lines: &mut Lines<'_>) {
    let has_tag =
        |text: &str, is_closing: bool| tags(text, &THINKING).any(|it| it.is_closing == is_closing);
    if lines.peek(0).is_some_and(|line| has_tag(&line.text, false)) {
        let thought = lines.from(0).take_while_inclusive(|line| !has_tag(&line.text, true));
        let text = thought.map(|line| line.text.clone()).join("\n");
        for (ahead, line) in without_thoughts(&text).split('\n').enumerate() {
            lines.rewrite(ahead, line.into());
        }
    }
}

/// What stands between answer tags. The last one need not be closed.
pub(super) fn answers(text: &str) -> Vec<Range<usize>> {
    let (mut found, mut opened): (Vec<Range<usize>>, Option<usize>) = Default::default();
    for Tag { bytes, is_closing } in tags(text, &ANSWERING) {
        match is_closing {
            true => found.extend(opened.take().map(|start| start..bytes.start)),
            false => opened = Some(bytes.end),
        }
    }
    found.extend(opened.map(|start| start..text.len()));
    // A text that repeats its instructions has `<answer></answer>` or `<answer>...</answer>`.
    found.retain(|part| text[part.clone()].contains(char::is_alphanumeric));
    found
}

/// What stands in each outermost box, up to its matching brace.
pub(super) fn boxes(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = Vec::new();
    for (at, _) in text.match_indices(BOX) {
        if found.last().is_none_or(|last| last.end <= at) {
            let (start, mut depth) = (at + BOX.len(), 1);
            let length = text[start..].bytes().position(|byte| {
                depth += i32::from(byte == b'{') - i32::from(byte == b'}');
                depth == 0
            });
            found.push(start..length.map_or(text.len(), |length| start + length));
        }
    }
    found
}

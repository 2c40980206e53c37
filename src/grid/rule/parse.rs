//! Parsing a rule: a line of the `rules` format, or for `either` several.

use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;

use super::automaton::Automaton;
use super::error::{offset, words};
use super::pattern::Pattern;
use super::{Appearance, Body, Kind, Rule, RuleError, Spot, grammar};

/// The most `either` that may lie within each other.
const DEEPEST_EITHER: usize = 8;

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        if Self::own_kind(text) != Some(Kind::Either) {
            return single(text);
        }
        let mut lines = statements(text);
        if !lines.next().is_some_and(|first| is_word(first, "either")) {
            return single(text);
        }
        let rule = either(&mut lines, 1, text)?;
        lines
            .next()
            .map_or(Ok(rule), |line| Err(RuleError::expected("nothing after `end`", line, text)))
    }
}

impl Rule {
    /// The kind of a rule of one's own, if the text starts with its name.
    pub(crate) fn own_kind(text: &str) -> Option<Kind> {
        Kind::named(name_in(text)).filter(|kind| kind.is_own())
    }

    /// A rule's text without the words, the colour and the shape at its end.
    pub(crate) fn without_appearance(text: &str) -> &str {
        before_appearance(text).0
    }

    /// How many more `either` a line opens than it closes.
    pub(crate) fn eithers_opened(line: &str) -> isize {
        let opened = |statement: &str| {
            isize::from(is_word(statement, "either")) - isize::from(is_end(statement))
        };
        statements(line).map(opened).sum()
    }

    /// Whether a line holds a rule by itself, and so is no `either`, `or` or `end`.
    pub(crate) fn is_one_within_either(line: &str) -> bool {
        statements(line)
            .exactly_one()
            .is_ok_and(|it| !is_word(it, "either") && !is_word(it, "or") && !is_end(it))
    }
}

/// The bytes of a text that are not within quotes, each with its offset.
pub(crate) fn unquoted_bytes(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let (mut quote, mut is_escaped): (Option<u8>, bool) = (None, false);
    text.bytes().enumerate().filter(move |&(_, byte)| {
        let was_outside = quote.is_none();
        match quote {
            None if b"\"'".contains(&byte) => quote = Some(byte),
            Some(open) if open == byte && !is_escaped => quote = None,
            _ => {}
        }
        is_escaped = byte == b'\\' && !is_escaped;
        was_outside && quote.is_none()
    })
}

/// The parts of a text between line breaks and semicolons.
fn statements(text: &str) -> impl Iterator<Item = &str> {
    let ends = unquoted_bytes(text)
        .filter(|(_, byte)| b";\n".contains(byte))
        .map(|(at, _)| at)
        .chain([text.len()]);
    let parts = ends.scan(0, |start, end| Some(&text[std::mem::replace(start, end + 1)..end]));
    parts.map(str::trim).filter(|part| !part.is_empty())
}

/// The first word, up to whatever may follow the name of a general rule.
fn name_in(text: &str) -> &str {
    let mut parts =
        text.trim_start().split(|sign: char| sign.is_whitespace() || ":;(\"'".contains(sign));
    parts.next().unwrap_or_default()
}

fn is_word(statement: &str, word: &str) -> bool {
    statement.trim_end_matches(':').eq_ignore_ascii_case(word)
}

fn is_end(statement: &str) -> bool {
    is_word(before_appearance(statement).0.trim_end(), "end")
}

/// A text up to its `as`, and what follows that.
fn before_appearance(text: &str) -> (&str, Option<&str>) {
    let follows = |&(at, byte): &(usize, u8)| {
        let rest = &text.as_bytes()[at + 1..];
        byte.is_ascii_whitespace()
            && rest.starts_with(b"as")
            && !rest.get(2).is_some_and(u8::is_ascii_alphanumeric)
    };
    unquoted_bytes(text)
        .find(follows)
        .map_or((text, None), |(at, _)| (&text[..at], Some(&text[at + 3..])))
}

/// Gives a rule the appearance that a slice of the text states.
fn dressed(mut rule: Rule, appearance: Option<&str>, text: &str) -> Result<Rule, RuleError> {
    let Some(stated) = appearance else { return Ok(rule) };
    let appearance = Appearance::parse(stated).map_err(|error| error.within(stated, text))?;
    let cause = match rule.kind {
        kind if !kind.is_own() => {
            format!("`{kind}` has its own words and picture, so it takes no `as`")
        }
        _ if rule.spots.is_empty()
            && (appearance.colour.is_some() || appearance.figure.is_some()) =>
        {
            "this rule has no cells to draw on, so it takes words alone".into()
        }
        _ => {
            rule.appearance = Some(Arc::new(appearance));
            return Ok(rule);
        }
    };
    Err(RuleError::at(offset(stated, text) - "as".len(), cause))
}

/// The rest of an `either` whose first line has been taken.
fn either<'a>(
    lines: &mut dyn Iterator<Item = &'a str>,
    depth: usize,
    text: &'a str,
) -> Result<Rule, RuleError> {
    let mut parts: Vec<Vec<Rule>> = vec![Vec::new()];
    while let Some(line) = lines.next() {
        let part = parts.last_mut().expect("there is a first part");
        let refusal = |cause: String| Err(RuleError::at(offset(line, text), cause));
        let rule = match line {
            _ if part.is_empty() && (is_word(line, "or") || is_end(line)) => {
                return Err(RuleError::expected("a rule in this part of `either`", line, text));
            }
            _ if is_word(line, "or") => {
                parts.push(Vec::new());
                continue;
            }
            _ if is_end(line) => {
                return dressed(Rule::either(parts), before_appearance(line).1, text);
            }
            _ if !is_word(line, "either") => {
                single(line).map_err(|error| error.within(line, text))?
            }
            _ if depth < DEEPEST_EITHER => either(lines, depth + 1, text)?,
            _ => {
                return refusal(format!(
                    "at most {DEEPEST_EITHER} `either` may lie within each other"
                ));
            }
        };
        if rule.appearance.is_some() {
            return refusal(
                "an `either` is shown as a whole, so only its last `end` takes `as`".into(),
            );
        } else if rule.kind.depends_on_other_rules() {
            return refusal(format!(
                "`{}` cannot stand within `either`, as it changes what other rules mean",
                rule.kind
            ));
        }
        part.push(rule);
    }
    Err(RuleError::new(0, "this `either` has no `end`"))
}

/// Any rule but an `either`.
fn single(whole: &str) -> Result<Rule, RuleError> {
    let (text, appearance) = before_appearance(whole);
    let rest = || text.trim_start()[name_in(text).len()..].trim_start_matches([' ', '\t', ':']);
    let rule = match Rule::own_kind(text) {
        Some(Kind::Either) => {
            return Err(RuleError::expected(
                "the rules of `either` on the next lines, or after `;`",
                rest(),
                text,
            ));
        }
        Some(kind) if kind.text_title().is_some() => general(kind, rest(), text)?,
        _ => given(text).unwrap_or_else(|| named(text))?,
    };
    dressed(rule, appearance, whole)
}

/// `rest` is the slice of the text that follows the rule's name.
fn general(kind: Kind, rest: &str, text: &str) -> Result<Rule, RuleError> {
    let stands_alone = matches!(kind, Kind::Require | Kind::Everywhere);
    let quoted =
        ['"', '\''].into_iter().find_map(|quote| rest.strip_prefix(quote)?.split_once(quote));
    let (typed, after) = match quoted {
        Some((typed, after)) => (typed.trim(), after),
        None if stands_alone => (rest.trim(), &rest[rest.len()..]),
        None => {
            return Err(RuleError::expected(
                &format!("the text of `{kind}` between double quotes"),
                rest,
                text,
            ));
        }
    };
    let body = match kind {
        Kind::Pattern => Pattern::parse(typed).map(Body::Pattern),
        Kind::Automaton => Automaton::parse(typed).map(Body::Automaton),
        Kind::Along => grammar::parse(typed, 3).map(Body::Expression),
        Kind::Among => grammar::parse(typed, 2).map(Body::Expression),
        _ => grammar::parse(typed, 0).map(Body::Expression),
    };
    let body = body.map_err(|error| error.within(typed, text))?;
    let spot = |word: &str| match Spot::named(word) {
        _ if stands_alone => Err(RuleError::expected("nothing after the expression", word, text)),
        spot => spot.ok_or_else(|| RuleError::expected("a cell such as r3c7", word, text)),
    };
    // A text from a program may have line breaks, and a rule prints as one line.
    let typed = typed.split_whitespace().join(" ");
    let rule = Rule::general(kind, &typed, body, words(after).map(spot).try_collect()?);
    rule.check_form().map(|()| rule)
}

/// `r5c1=5` is short for `given 5 r5c1`.
fn given(text: &str) -> Option<Result<Rule, RuleError>> {
    let (cell, value) = text.split_once('=')?;
    let cell = Spot::named(cell.trim())?;
    let value =
        value.trim().parse().map_err(|_| RuleError::expected("a value, as a number", value, text));
    Some(value.and_then(|value| Rule::from_parts(Kind::Given, &[value], &[cell])))
}

/// A name, numbers and cells.
fn named(text: &str) -> Result<Rule, RuleError> {
    let start = |word: &str| word.chars().take(30).collect::<String>();
    let mut words = words(text).enumerate().peekable();
    let name = words
        .peeking_take_while(|(nth, word)| *nth == 0 || !word.contains(char::is_numeric))
        .map(|(_, word)| word)
        .join(" ");
    let kind = Kind::named(&name).ok_or_else(|| match &*name {
        "or" | "end" => RuleError::new(0, format!("this `{name}` follows no `either`")),
        _ => RuleError::new(0, format!("there is no rule `{}`", start(&name))),
    })?;
    let (mut numbers, mut spots): (Vec<u32>, Vec<Spot>) = Default::default();
    for (nth, word) in words {
        let number = word.parse().ok().filter(|_| spots.is_empty());
        match (number, Spot::named(word)) {
            (Some(number), _) => numbers.push(number),
            (_, Some(spot)) => spots.push(spot),
            _ => {
                let cause = format!("expected a cell such as r3c7, found `{}`", start(word));
                return Err(RuleError::new(nth, cause));
            }
        }
    }
    Rule::from_parts(kind, &numbers, &spots)
}

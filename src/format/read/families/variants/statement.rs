//! Whether a line states a rule.

use itertools::Itertools;

use crate::format::caption::CaptionLine;
use crate::format::read::text::Line;
use crate::grid::{Kind, Reach, Rule, Spelling, Spot, Symbols};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Statement {
    /// `rules`, perhaps with a shape.
    Header,
    /// A title, an author, unread text, a drawing or fog.
    Caption,
    /// `symbols`, and the name of an alphabet.
    Symbols(Spelling),
    Regions,
    Cages,
    /// The name of a rule that takes no cells.
    Name(Kind),
    /// It is meant as a rule, though it may be a faulty one.
    Rule,
    /// A word that is no rule's name, and then cells.
    Unknown,
}

pub(super) fn statement(line: &Line) -> Option<Statement> {
    let text = line.content().trim_matches([' ', '\t', ':']);
    if !text.starts_with(|sign: char| sign.is_ascii_alphabetic()) {
        return None;
    }
    if CaptionLine::parse(line.original()).is_some() {
        return Some(Statement::Caption);
    }
    if let Some(spelling) = text.strip_prefix("symbols ").and_then(spelling_named) {
        return Some(Statement::Symbols(spelling));
    }
    if Rule::own_kind(text).is_some() || is_a_given(text) {
        return is_meant_as_a_rule(text).then_some(Statement::Rule);
    }
    let words = Rule::words(text).collect_vec();
    let (name, rest) = words.split_first()?;
    let has_digit = |word: &&str| word.contains(char::is_numeric);
    let cells = text.split(|sign: char| !sign.is_alphanumeric()).filter_map(Spot::named).count();
    let leading = words.iter().take_while(|word| !has_digit(word)).join("");
    match (Kind::named(&words.concat()), Kind::named(&leading)) {
        (Some(Kind::Regions), _) => Some(Statement::Regions),
        (Some(kind), _) if kind.reach() == Reach::Whole => Some(Statement::Name(kind)),
        _ if text.eq_ignore_ascii_case("cages") => Some(Statement::Cages),
        _ if *name == "rules" && rest.first().is_some_and(|shape| is_shape(shape)) => {
            Some(Statement::Header)
        }
        (_, Some(_)) if cells > 0 => Some(Statement::Rule),
        // Without cells, `x 1 x 2` is a row and `Arrow 3` a title.
        (_, Some(kind)) => {
            let is_stated = kind.name() == *name && name.len() > 1 && rest.len() > 1;
            (is_stated && rest.iter().all(has_digit)).then_some(Statement::Rule)
        }
        _ => {
            let is_cell = |word: &&str| Spot::named(word).is_some();
            let mut after_numbers = rest.iter().skip_while(|word| word.parse::<u32>().is_ok());
            let is_stated = cells > 0 && rest.len() > 1 && !is_cell(name);
            (is_stated && after_numbers.all(is_cell)).then_some(Statement::Unknown)
        }
    }
}

/// `given 5 r5c1`, or `r5c1=5`.
fn is_a_given(text: &str) -> bool {
    Rule::words(text).next().is_some_and(|name| name.eq_ignore_ascii_case("given"))
        || text.split_once('=').is_some_and(|(cell, _)| Spot::named(cell.trim()).is_some())
}

/// The names of the general rules are everyday words, with which a title or a sentence may start. So a line
/// that is not a sound rule is taken for a faulty one only if it is in lower case, and has cells or quotes.
fn is_meant_as_a_rule(text: &str) -> bool {
    let mut words = text.split(|sign: char| !sign.is_alphanumeric());
    let looks_like_one =
        text == "either" || text.contains('"') || words.any(|word| Spot::named(word).is_some());
    (text.starts_with(char::is_lowercase) && looks_like_one) || text.parse::<Rule>().is_ok()
}

fn is_shape(word: &str) -> bool {
    word.split_once('x')
        .is_some_and(|(rows, columns)| [rows, columns].iter().all(|it| it.parse::<u8>().is_ok()))
}

/// A name in lower case, such as `0-f`, stands for letters in lower case.
fn spelling_named(name: &str) -> Option<Spelling> {
    let symbols: Symbols = name.trim().parse().ok()?;
    let is_lower_case = !symbols.is_decimal() && name.contains(char::is_lowercase);
    Some(Spelling { symbols, is_lower_case })
}

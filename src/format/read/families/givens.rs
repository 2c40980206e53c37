//! Lists of givens: triples of row, column and value, ASP facts, and DIMACS unit clauses.
//!
//! Such a list does not show where it ends, so it is one puzzle up to the next title.

use itertools::Itertools;

use super::{Context, Offer};
use crate::format::Format;
use crate::format::read::cause::Cause;
use crate::format::read::error::{Place, ReadError};
use crate::format::read::glyph::{Entry, Glyph};
use crate::format::read::note::Doubt;
use crate::format::read::record::Reading;
use crate::format::read::text::{Kind, Line, Lines};
use crate::grid::{MAX_SIDE, Shape};

/// The sides that a list is rounded up to.
const USUAL_SIDES: [usize; 7] = [4, 6, 9, 12, 16, 25, MAX_SIDE];
/// How many comments may stand above a DIMACS header.
const MOST_COMMENTS: usize = 200;

/// A row, a column and a value.
type Triple = [usize; 3];

#[derive(Default)]
struct List {
    givens: Vec<(Triple, Place)>,
    /// What a header states.
    side: Option<usize>,
    count: Option<usize>,
    /// How many lines it spans.
    span: usize,
}

pub(super) fn offer<'a>(context: &mut Context<'a>, first: &Line) -> Result<Offer<'a>, ReadError> {
    if context.request.options.format.is_some() {
        return Ok(Offer::No);
    }
    let lines = &mut context.lines;
    let list = match dimacs(lines, first)? {
        Some(list) => Some(list),
        None if facts_in(first).is_some() => Some(List::default().gather(
            lines,
            facts_in,
            "facts of one name, such as `given(1,3,5).`",
        )?),
        None => {
            let list = triples(lines, first, context.request.options.shape)?;
            if let Some(title) =
                context.title.filter(|&title| title + 1 == first.number && list.is_some())
            {
                context.notes.add(title, Doubt::OrderOfTriples);
            }
            list
        }
    };
    list.map_or(Ok(Offer::No), |list| list.read(first, context).map(Offer::Sure))
}

fn numbers(text: &str) -> Option<Vec<usize>> {
    let words = text
        .split([',', ';', '\t'])
        .flat_map(|field| field.split_whitespace().pad_using(1, |_| ""));
    let number = |word: &str| match Glyph::of_word(word.trim_matches('"')) {
        Some(Glyph::Number(number)) => Some(number.into()),
        _ => word.parse().ok().filter(|_| word.len() < 6 && !word.starts_with('+')),
    };
    words.take(4).map(number).collect()
}

fn triple(text: &str) -> Option<Triple> {
    // `00 30 20` and `1. 3. 4.` are groups of cells.
    let is_group = |word: &str| {
        word.len() > 1
            && (word.ends_with('.') || (word.starts_with('0') && word.parse::<u8>().is_ok()))
    };
    let triple: Triple = numbers(text)?.try_into().ok()?;
    (triple.iter().all(|&number| number <= MAX_SIDE) && !text.split_whitespace().any(is_group))
        .then_some(triple)
}

/// A spreadsheet's empty row, or a line with nothing on it.
fn is_blank(line: &Line) -> bool {
    line.content().chars().all(|sign| " \t,;\"".contains(sign))
}

/// Lines of three numbers, perhaps under the side and their count, or under their names.
fn triples(
    lines: &mut Lines<'_>,
    first: &Line,
    stated: Option<Shape>,
) -> Result<Option<List>, ReadError> {
    let lone = |line: Line| {
        Some(*numbers(line.content())?.iter().exactly_one().ok()?)
            .filter(|_| line.text.trim().len() < 5)
    };
    let sizes: Vec<usize> = lines.from(0).take(2).map_while(lone).collect();
    let order = column_order(first);
    let is_margin =
        |line: &Line| is_blank(line) && line.text.matches([',', ';', '\t']).count() == 2;
    let margin = lines.from(0).take(2).take_while(is_margin).count();
    let span = margin + sizes.len() + usize::from(order.is_some());
    // With a delimiter at its end, a triple could be a row of a 4x4, unless a number is too high.
    let without_end = |line: &Line| triple(line.content().trim_end().strip_suffix([',', ';'])?);
    let has_ends = lines
        .from(span)
        .take(4)
        .map_while(|line| without_end(&line))
        .flatten()
        .any(|number| number > 4);
    let triple_in = |line: &Line| if has_ends { without_end(line) } else { triple(line.content()) };
    let starts = lines.peek(span).is_some_and(|line| triple_in(&line).is_some());
    let following =
        lines.from(span).take(if starts { 4 } else { 0 }).filter(|line| !is_blank(line));
    let leading: Vec<Triple> = following.take(2).map_while(|line| triple_in(&line)).collect();
    let side = sizes.first().copied().filter(|side| (4..=MAX_SIDE).contains(side));
    // One line of three numbers with more below it is a header.
    let is_list =
        leading.len() == 2 || (leading.len() == 1 && lines.peek_filled(span + 1).is_none());
    if order.is_none() && (!is_list || (side.is_none() && !sizes.is_empty())) {
        return Ok(None);
    }
    let order = order.unwrap_or([0, 1, 2]);
    let in_line = |line: &Line| triple_in(line).map(|numbers| vec![order.map(|at| numbers[at])]);
    let list = List { side, count: sizes.get(1).copied(), span, ..List::default() };
    let is_low = |triple: &Triple| {
        stated.is_none_or(|shape| shape.side() == 3) && triple.iter().all(|&number| number <= 3)
    };
    let list = match list.gather(lines, in_line, "a row, a column and a value") {
        Err(_) if span == margin && leading.iter().all(is_low) => return Ok(None),
        list => list?,
    };
    let is_latin_squares = span == margin
        && (list.givens.len().is_multiple_of(3) || list.span > list.givens.len())
        && list.givens.iter().all(|(triple, _)| is_low(triple));
    Ok((!is_latin_squares).then_some(list))
}

/// Where the row, column and value stand, given a header such as `x,y,value`.
fn column_order(line: &Line) -> Option<[usize; 3]> {
    let text = line.content().to_lowercase();
    let names: Vec<&str> = text
        .split(|sign: char| !sign.is_alphanumeric())
        .filter(|name| !name.is_empty())
        .take(4)
        .collect();
    let find = |known: &[&str]| names.iter().position(|name| known.contains(name));
    let value =
        find(&["v", "d", "n", "val", "value", "digit", "number"]).filter(|_| names.len() == 3)?;
    Some([find(&["r", "y", "i", "row"])?, find(&["c", "x", "j", "col", "column"])?, value])
}

/// The arguments of facts such as `initial(1,3,1). initial(1,8,9).`
fn facts_in(line: &Line) -> Option<Vec<Triple>> {
    let text = line.content().split('%').next()?.trim().strip_suffix(").")?;
    let facts: Vec<(&str, &str)> =
        text.split(").").map(|fact| fact.trim().split_once('(')).collect::<Option<_>>()?;
    let name = facts.iter().map(|&(name, _)| name).all_equal_value().ok()?;
    let is_name =
        !name.is_empty() && name.chars().all(|sign| sign.is_alphanumeric() || sign == '_');
    facts.iter().map(|(_, arguments)| triple(arguments).filter(|_| is_name)).collect()
}

/// Unit clauses, under a `p cnf` line or bare.
fn dimacs(lines: &mut Lines<'_>, first: &Line) -> Result<Option<List>, ReadError> {
    let is_comment = |line: &Line| line.text.split_whitespace().next() == Some("c");
    let unit = |line: &Line| match numbers(line.content())?[..] {
        [literal, 0] if !line.text.contains([',', ';', '\t']) => Some(literal),
        _ => None,
    };
    let comments = lines
        .from(0)
        .take(MOST_COMMENTS)
        .take_while(|line| is_comment(line) || line.kind() == Kind::Empty)
        .count();
    let header = lines
        .peek(comments)
        .and_then(|line| numbers(line.text.trim().strip_prefix("p cnf ")?).or(Some(Vec::new())));
    let formula = || first.start().error(Cause::Formula);
    // Courses number a placement by its three digits, in base 10 or N+1, or else densely.
    let (side, count, base) = match header.as_deref() {
        None if unit(first).is_some_and(|literal| (111..=999).contains(&literal)) => {
            (None, None, Some(10))
        }
        None => return Ok(None),
        Some(&[variables, clauses]) => {
            let numbering = |side: usize| match variables {
                // Some encoders count up to the last cell's digit 9, whatever the size.
                _ if side <= 9 && (111 * side..=110 * side + 9).contains(&variables) => {
                    Some((side, Some(10)))
                }
                _ if variables == side.pow(3) => Some((side, None)),
                _ => (side > 9 && variables + 1 == (side + 1).pow(3))
                    .then_some((side, Some(side + 1))),
            };
            let (side, base) = (1..=MAX_SIDE)
                .find_map(numbering)
                .filter(|&(side, _)| clauses <= side * side)
                .ok_or_else(formula)?;
            (Some(side), Some(clauses), base)
        }
        Some(_) => return Err(formula()),
    };
    let in_line = |line: &Line| {
        if is_comment(line) {
            return Some(Vec::new());
        }
        let (literal, radix) =
            (unit(line)?.checked_sub(usize::from(base.is_none()))?, base.or(side)?);
        let digits = [literal / radix / radix, literal / radix % radix, literal % radix];
        Some(vec![digits.map(|digit| digit + usize::from(base.is_none()))])
            .filter(|triples| !triples[0].contains(&0))
    };
    let list = List { side, count, span: header.map_or(0, |_| comments + 1), ..List::default() };
    list.gather(lines, in_line, "a unit clause, such as `113 0`").map(Some)
}

impl List {
    fn gather(
        mut self,
        lines: &mut Lines<'_>,
        in_line: impl Fn(&Line) -> Option<Vec<Triple>>,
        expected: &'static str,
    ) -> Result<Self, ReadError> {
        let name =
            |line: &Line| line.content().split_once('(').map(|(name, _)| name.trim().to_owned());
        let first_name = lines.peek(self.span).as_ref().and_then(name);
        for (ahead, line) in
            (self.span..).zip(lines.from(self.span)).filter(|(_, line)| !is_blank(line))
        {
            match in_line(&line).filter(|_| first_name.is_none() || name(&line) == first_name) {
                Some(triples) => {
                    self.givens.extend(triples.into_iter().map(|triple| (triple, line.start())))
                }
                None if line.kind() == Kind::Prose && !line.content().contains(['(', ')']) => break,
                None => return Err(line.start().error(Cause::Expected(expected))),
            }
            self.span = ahead + 1;
        }
        Ok(self)
    }

    fn read(&self, first: &Line, context: &Context<'_>) -> Result<Reading, ReadError> {
        if let Some(expected) = self.count.filter(|&count| count != self.givens.len()) {
            return Err(first
                .start()
                .error(Cause::GivenCount { expected, found: self.givens.len() }));
        }
        let from_zero =
            usize::from(self.givens.iter().any(|([row, column, _], _)| *row == 0 || *column == 0));
        let highest: Triple = [0, 1, 2].map(|at| {
            let highest = self.givens.iter().map(|(triple, _)| triple[at]).max().unwrap_or(0);
            highest + if at < 2 { from_zero } else { 0 }
        });
        if self.givens.is_empty() && self.count.is_none() {
            return Err(first.start().error(Cause::NoPuzzle));
        }
        let stated = context.request.options.shape;
        let known = stated.map(Shape::side).or(self.side);
        let shown = highest
            .iter()
            .all_equal_value()
            .ok()
            .copied()
            .filter(|side| (4..=MAX_SIDE).contains(side));
        let rounded =
            USUAL_SIDES.into_iter().find(|&side| highest.iter().all(|&number| number <= side));
        let side = known.or(shown).or(rounded).unwrap_or(MAX_SIDE);

        let mut entries: Vec<Entry> =
            vec![Entry { glyph: Glyph::Absent, place: first.start() }; side * side];
        for &([row, column, value], place) in &self.givens {
            let [row, column] = [row, column].map(|number| number + from_zero - 1);
            if row >= side || column >= side || value > side {
                return Err(place.error(Cause::GivenOutside(side)));
            }
            let glyph = if value == 0 { Glyph::Absent } else { Glyph::Number(value as u8) };
            let earlier =
                std::mem::replace(&mut entries[row * side + column], Entry { glyph, place });
            if ![Glyph::Absent, glyph].contains(&earlier.glyph) {
                return Err(place.error(Cause::GivenTwice));
            }
        }
        let mut reading = Reading::of(&entries, stated, Format::Spaced, &context.request)?;
        reading.record.line = first.number;
        // A size above the list without a count may itself be a count.
        let is_certain = stated.is_some()
            || self.count.is_some()
            || (shown == Some(side) && USUAL_SIDES.contains(&side) && self.givens.len() > side);
        reading.doubts.extend((!is_certain).then_some(Doubt::SizeOfGivens(side)));
        reading.doubts.extend((from_zero == 1).then_some(Doubt::FromZero));
        Ok(reading.spanning(self.span))
    }
}

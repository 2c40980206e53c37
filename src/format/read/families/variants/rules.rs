//! The `rules` format: a grid in any layout, and then a rule a line.
//!
//! A rule's bare name could also be the next puzzle's title. It is one if a grid follows at once,
//! and it is capitalised, or stands after a gap, or the file has such titles.

use itertools::Itertools;

use super::super::Context;
use super::super::rows::{self, Known};
use super::letters;
use crate::format::read::cause::Cause;
use crate::format::read::error::ReadError;
use crate::format::read::note::Doubt;
use crate::format::read::record::{Reading, Wanted};
use crate::format::read::text::{self, Line, Lines};
use crate::format::{Format, Symbols};
use crate::grid::{Grid, Kind, Reach, Rule, RuleError, Shape, Spot};

/// What a line may be.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Statement {
    Regions,
    Cages,
    /// The name of a rule that takes no cells.
    Name(Kind),
    /// It is meant as a rule, though it may be a faulty one.
    Rule,
}

fn statement(line: &Line) -> Option<Statement> {
    let text = line.content().trim_matches([' ', '\t', ':']);
    if !text.starts_with(|sign: char| sign.is_ascii_alphabetic()) {
        return None;
    }
    let words = Rule::words(text).collect_vec();
    let (name, rest) = words.split_first()?;
    let spots = rest.iter().filter(|word| Spot::named(word).is_some()).count();
    let is_number = |word: &&str| word.bytes().all(|digit| digit.is_ascii_digit());
    let is_stated = match Kind::named(name) {
        // Without cells, `x 1 x 2` is a row and `Arrow 3` a title.
        Some(kind) => {
            spots > 0
                || (kind.name() == *name
                    && name.len() > 1
                    && rest.len() > 1
                    && rest.iter().all(|word| word.contains(char::is_numeric)))
        }
        None => {
            spots > 0
                && rest.len() > 1
                && Spot::named(name).is_none()
                && rest
                    .iter()
                    .skip_while(|word| is_number(word))
                    .all(|word| Spot::named(word).is_some())
        }
    };
    match Kind::named(&words.concat()) {
        Some(Kind::Regions) => Some(Statement::Regions),
        Some(kind) if kind.reach() == Reach::Whole => Some(Statement::Name(kind)),
        _ if text.eq_ignore_ascii_case("cages") => Some(Statement::Cages),
        _ => is_stated.then_some(Statement::Rule),
    }
}

/// The shape that the line `rules RxC` states.
fn header(line: &Line) -> Option<Shape> {
    line.content().trim().strip_prefix("rules ")?.trim().parse().ok()
}

/// A record that starts with the header, or with letters and no grid of givens.
pub(super) fn start(context: &mut Context<'_>, first: &Line) -> Option<Result<Reading, ReadError>> {
    let Context { lines, request, .. } = context;
    let empty = |shape: Shape, span: usize| {
        Ok(Reading::plain(Grid::empty(shape), Format::Rules, first.number).spanning(span))
    };
    if let Some(shape) = header(first) {
        request.expects_rules = true;
        let shape = request.options.shape.unwrap_or(shape);
        if lines.peek_filled(1).is_none_or(|(_, next)| statement(&next).is_some()) {
            return Some(empty(shape, 1));
        }
        let known = Known {
            shape: Some(shape),
            side: Some(shape.side()),
            format: Some(Format::Blocks),
            delimiter: None,
        };
        let reading = rows::read(&mut |at| lines.peek(1 + at), first.end(), known, request);
        return Some(reading.map(|Reading { record, span, .. }| {
            Reading::plain(record.grid, Format::Rules, first.number).spanning(1 + span)
        }));
    }
    matches!(statement(first)?, Statement::Regions | Statement::Cages).then_some(())?;
    let side = letters::row(&letters::next_row(lines, 1)?.1)?.len();
    let shape = request.options.shape.or(Shape::squarest(side).ok())?;
    request.expects_rules = true;
    Some(empty(shape, 0))
}

/// Objects to a rule that follows no grid. A bare name passes as a title, with a note.
pub fn check_stray(context: &mut Context<'_>, line: &Line) -> Result<(), ReadError> {
    match statement(line) {
        _ if context.request.wanted == Wanted::Solution => {}
        Some(Statement::Rule) => return Err(line.start().error(Cause::StrayRule)),
        Some(Statement::Name(_))
            if context.record_end.is_some() && !heads_a_grid(&mut context.lines, 0) =>
        {
            return Err(line.start().error(Cause::StrayRule));
        }
        Some(Statement::Name(kind)) => {
            context.has_names_as_titles = true;
            context.notes.add(line.number, Doubt::NameAsTitle(kind.name()));
        }
        _ => {}
    }
    Ok(())
}

/// Adds the rules below a grid, whose own lines have been taken. So that a pipe gets its answer, it
/// does not wait for them unless there is reason to expect some.
pub fn attach(context: &mut Context<'_>, reading: &mut Reading) -> Result<(), ReadError> {
    let mut has_rules = reading.record.style.format() == Format::Rules;
    loop {
        let waits = context.request.expects_rules;
        let lines = &mut context.lines;
        let next = (0..).map_while(|at| {
            (waits || lines.is_at_hand(at)).then(|| Some((at, lines.peek(at)?)))?
        });
        let Some((at, line)) = next
            .into_iter()
            .find(|(_, line)| !line.is_empty() && !matches!(line.kind(), text::Kind::Rule(_)))
        else {
            return Ok(());
        };
        let Some((rules, span)) = take(context, at, &line, has_rules, reading.record.grid.shape())?
        else {
            return Ok(());
        };
        if matches!(reading.record.style.symbols, Symbols::FromZero | Symbols::DecimalFromZero) {
            return Err(line
                .start()
                .error(Cause::Expected("values that count from 1, in a puzzle with rules")));
        }
        for rule in rules {
            reading.record.grid.add_rule(rule).map_err(|error| at_its_word(error, &line))?;
        }
        context.lines.advance(span);
        (has_rules, context.request.expects_rules) = (true, true);
        reading.record.style = reading.record.style.with_format(Format::Rules);
    }
}

/// The rules that start at a line, if any do.
fn take(
    context: &mut Context<'_>,
    at: usize,
    line: &Line,
    is_among_rules: bool,
    shape: Shape,
) -> Result<Option<letters::Taken>, ReadError> {
    let lines = &mut context.lines;
    let parsed = || line.content().parse().map_err(|error| at_its_word(error, line));
    let is_after_a_gap = lines.from(0).take(at).any(|line| line.kind() == text::Kind::Empty);
    let text = line.content().trim();
    Ok(Some(match statement(line) {
        // A killer needs no grid of givens, so a second set of letters may be the next puzzle.
        Some(Statement::Cages) if is_after_a_gap && std::mem::take(&mut context.has_cages) => {
            return Ok(None);
        }
        Some(Statement::Cages) => {
            context.has_cages = true;
            letters::of_cages(lines, at + 1, shape)?
        }
        Some(Statement::Regions) => letters::of_regions(lines, at + 1, shape)?,
        Some(Statement::Name(kind)) => {
            let looks_like_a_title = context.has_names_as_titles
                || is_after_a_gap
                || text.starts_with(char::is_uppercase);
            if looks_like_a_title && heads_a_grid(lines, at) {
                return Ok(None);
            }
            (vec![Rule::whole(kind)], at + 1)
        }
        Some(Statement::Rule) => (vec![parsed()?], at + 1),
        None if context.request.wanted == Wanted::Solution
            || header(line).is_some()
            || line.kind() != text::Kind::Prose =>
        {
            return Ok(None);
        }
        None => {
            let is_like_a_name = !text.contains(' ')
                && ["anti", "non-", "negative-"].iter().any(|stem| text.starts_with(stem));
            if !is_after_a_gap && (is_like_a_name || (is_among_rules && !heads_a_grid(lines, at))) {
                (vec![parsed()?], at + 1)
            } else {
                if is_among_rules && !heads_a_grid(lines, at) {
                    context.notes.add(line.number, Doubt::Prose);
                }
                return Ok(None);
            }
        }
    }))
}

fn heads_a_grid(lines: &mut Lines<'_>, at: usize) -> bool {
    lines.peek(at + 1).is_some_and(|next| {
        let is_drawn = matches!(next.kind(), text::Kind::Cells | text::Kind::Rule(_));
        header(&next).is_some() || (is_drawn && statement(&next).is_none())
    })
}

fn at_its_word(error: RuleError, line: &Line) -> ReadError {
    let word = Rule::words(line.content()).nth(error.word);
    word.map_or(line.start(), |word| line.place_of(word)).error(error.into())
}

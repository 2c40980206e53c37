//! The `rules` format: a grid in any layout, and then a rule a line.
//!
//! A rule's bare name could also be the next puzzle's title. It is one if a grid follows at once,
//! and it is capitalised, or stands after a gap, or the file has such titles.

use itertools::Itertools;

use super::super::rows::{self, Plan};
use super::super::{Context, line};
use super::letters::{self, Taken};
use super::statement::{Statement, statement};
use crate::format::Format;
use crate::format::caption::CaptionLine;
use crate::format::read::beside::Remark;
use crate::format::read::cause::Cause;
use crate::format::read::error::ReadError;
use crate::format::read::record::{Reading, Request};
use crate::format::read::text::{Kind, Line, Lines};
use crate::grid::{Caption, Grid, LEAPS, Rule, RuleError, Shape, Spelling};

/// A record that starts with the header, or with letters and no grid of givens.
pub(super) fn start(context: &mut Context<'_>, first: &Line) -> Option<Result<Reading, ReadError>> {
    let reading = match statement(first)? {
        Statement::Header => below_header(context, first),
        Statement::Regions | Statement::Cages if !is_title(context, 0, first) => {
            let row =
                letters::next_row(&mut context.lines, 1).and_then(|(_, row)| letters::row(&row));
            let shape = context
                .request
                .options
                .shape
                .or(row.and_then(|row| Shape::squarest(row.len()).ok()));
            let unclear = || first.end().error(Cause::Expected(letters::ROW));
            shape.map(|shape| empty(shape, first, 0)).ok_or_else(unclear)
        }
        _ => return None,
    };
    context.request.expects_rules = true;
    Some(reading)
}

fn below_header(context: &mut Context<'_>, header: &Line) -> Result<Reading, ReadError> {
    let Context { lines, request, .. } = context;
    let stated = header.content().trim().trim_start_matches("rules").trim_start();
    let expected =
        Cause::Expected("a block's rows and columns alone, such as `rules 3x3` for a 9x9");
    let shape: Shape = stated.parse().or(Err(header.place_of(stated).error(expected)))?;
    let shape = request.options.shape.unwrap_or(shape);
    let Preamble { caption, spelling, end } = Preamble::below_header(lines);

    // The flag `--symbols` overrides the line, as `--blocks` does the header.
    let flagged = request.options.symbols;
    let spelling = spelling.filter(|stated| flagged.is_none_or(|it| it == stated.symbols));
    request.options.symbols = flagged.or(spelling.map(|stated| stated.symbols));
    let givens = givens_from(end, shape, lines, request);
    request.options.symbols = flagged;

    let mut reading = match givens? {
        None => empty(shape, header, end),
        Some(Reading { record, span, .. }) => {
            let grid = Grid::from_values(shape, record.grid.values()).expect("it has N*N cells");
            let mut reading = Reading::plain(grid, Format::Rules, header.number).spanning(span);
            reading.record.style = record.style.with_format(Format::Rules);
            reading
        }
    };
    if let Some(spelling) = spelling {
        reading.record.style = reading.record.style.with_spelling(spelling);
        reading.has_symbols_line = true;
    }
    reading.record.grid.complete_caption(caption);
    Ok(reading)
}

/// The lines between the header and the grid.
struct Preamble {
    caption: Caption,
    spelling: Option<Spelling>,
    /// How far ahead the first line after them is.
    end: usize,
}

impl Preamble {
    fn below_header(lines: &mut Lines<'_>) -> Self {
        let mut preamble = Self { caption: Caption::default(), spelling: None, end: 1 };
        while let Some((at, line)) = lines.peek_filled(preamble.end) {
            match (CaptionLine::parse(line.original()), statement(&line)) {
                (Some(line), _) => line.add_to(&mut preamble.caption),
                (_, Some(Statement::Symbols(spelling))) => preamble.spelling = Some(spelling),
                _ => break,
            }
            preamble.end = at + 1;
        }
        preamble
    }
}

/// The grid that starts so many lines ahead, in rows or on one line, unless the rules start there.
fn givens_from(
    start: usize,
    shape: Shape,
    lines: &mut Lines<'_>,
    request: &Request,
) -> Result<Option<Reading>, ReadError> {
    let Some((at, next)) = lines.peek_filled(start).filter(|(_, next)| statement(next).is_none())
    else {
        return Ok(None);
    };
    let text = next.content().trim();
    let is_one_line = shape.side() > 1
        && text.len() == shape.cell_count()
        && !text.contains(' ')
        && next.kind() == Kind::Cells;
    Ok(Some(match is_one_line {
        true => line::of_text(text, next.start(), request)?.spanning(at + 1),
        false => rows::read(lines, Plan::below(start, shape, Some(Format::Rules)), request)?,
    }))
}

fn empty(shape: Shape, first: &Line, span: usize) -> Reading {
    let mut reading = Reading::plain(Grid::empty(shape), Format::Rules, first.number);
    reading.lacks_grid = true;
    reading.spanning(span)
}

/// Objects to a rule that follows no grid, unless it is a title.
pub fn check_stray(context: &mut Context<'_>, line: &Line) -> Result<(), ReadError> {
    let is_first = context.record_end.is_none();
    match statement(line) {
        Some(Statement::Name(_) | Statement::Unknown)
            if is_first || heads_a_grid(&mut context.lines, 0) =>
        {
            context.has_names_as_titles = true;
            Ok(())
        }
        Some(Statement::Name(_) | Statement::Unknown | Statement::Rule) => {
            Err(line.start().error(Cause::StrayRule))
        }
        Some(Statement::Symbols(_)) => Err(line.start().error(Cause::StraySymbols)),
        _ => Ok(()),
    }
}

/// Adds the rules below a grid, whose own lines have been taken.
pub fn attach(context: &mut Context<'_>, reading: &mut Reading) -> Result<(), ReadError> {
    let mut section = Section { shape: reading.record.grid.shape(), has_cages: false };
    while let Some((at, line)) = next_line(context) {
        let Some((rules, span)) = section.take(context, at, &line)? else {
            let is_late_grid =
                reading.lacks_grid && line.kind() == Kind::Cells && statement(&line).is_none();
            let expected = Cause::Expected("a rule: the grid of givens goes above the rules");
            return if is_late_grid { Err(line.start().error(expected)) } else { Ok(()) };
        };
        if let Some(line) = CaptionLine::parse(line.original()) {
            let mut caption = Caption::default();
            line.add_to(&mut caption);
            reading.record.grid.complete_caption(caption);
        } else if reading.record.style.symbols.starts_at_zero() && !reading.has_symbols_line {
            return Err(line
                .start()
                .error(Cause::Expected("values that count from 1, in a puzzle with rules")));
        }
        for rule in rules {
            reading.remarks.extend(remark_on_leap(&rule, &line));
            reading.record.grid.add_rule(rule).map_err(|error| at_its_word(error, &line))?;
        }
        context.lines.advance(span);
        context.request.expects_rules = true;
        reading.record.style = reading.record.style.with_format(Format::Rules);
    }
    Ok(())
}

/// The next line that says something, and how far ahead it is. So that a pipe gets its answer,
/// this does not wait for one unless there is reason to expect rules.
fn next_line(context: &mut Context<'_>) -> Option<(usize, Line)> {
    let Context { lines, request, .. } = context;
    let is_heading =
        |line: &Line| line.content().trim_matches([' ', ':']).eq_ignore_ascii_case("rules");
    let mut ahead = (0..).map_while(|at| {
        (request.expects_rules || lines.is_at_hand(at)).then(|| Some((at, lines.peek(at)?)))?
    });
    ahead.find(|(_, line)| {
        // Telling the kind of a line costs more than reading a puzzle from it.
        let is_border = || {
            line.text.len() < 200
                && !line.text.contains(char::is_alphanumeric)
                && matches!(line.kind(), Kind::Divider(_))
        };
        !line.is_empty() && !is_border() && !is_heading(line)
    })
}

/// The rules of one puzzle.
struct Section {
    shape: Shape,
    /// Whether its cages have been given as letters.
    has_cages: bool,
}

impl Section {
    /// The rules that start at a line, if any do.
    fn take(
        &mut self,
        context: &mut Context<'_>,
        at: usize,
        line: &Line,
    ) -> Result<Option<Taken>, ReadError> {
        let parsed = || {
            Ok((vec![line.content().parse().map_err(|error| at_its_word(error, line))?], at + 1))
        };
        let taken = match statement(line) {
            Some(Statement::Header) => return Ok(None),
            Some(Statement::Rule) if Rule::eithers_opened(line.content()) > 0 => {
                self.either(&mut context.lines, at)
            }
            Some(Statement::Rule) => parsed(),
            Some(Statement::Symbols(_)) => Err(line.start().error(Cause::StraySymbols)),
            Some(Statement::Caption) if heads_a_grid(&mut context.lines, at) => return Ok(None),
            Some(Statement::Caption) => Ok((Vec::new(), at + 1)),
            Some(_) if is_title(context, at, line) => return Ok(None),
            // A killer needs no grid of givens, so a second set of letters is the next puzzle.
            Some(Statement::Cages) if std::mem::replace(&mut self.has_cages, true) => {
                return Ok(None);
            }
            Some(Statement::Cages) => letters::of_cages(&mut context.lines, at + 1, self.shape),
            Some(Statement::Regions) => letters::of_regions(&mut context.lines, at + 1, self.shape),
            Some(Statement::Name(kind)) => Ok((vec![Rule::whole(kind)], at + 1)),
            Some(Statement::Unknown) => parsed(),
            None if is_misspelt_rule(context, at, line) => parsed(),
            None => return Ok(letters::of_bare_map(&mut context.lines, at, self.shape)),
        };
        taken.map(Some)
    }

    /// The `either` that starts so many lines ahead, and goes on to its `end`.
    fn either(&self, lines: &mut Lines<'_>, at: usize) -> Result<Taken, ReadError> {
        let (mut own, mut open): (Vec<Line>, isize) = (Vec::new(), 0);
        for line in lines.from(at) {
            if !line.is_empty() && Rule::is_one_within_either(line.content()) {
                let fitted =
                    line.content().parse().and_then(|rule: Rule| rule.cells_in(self.shape));
                fitted.map_err(|error| at_its_word(error, &line))?;
            }
            open += Rule::eithers_opened(line.content());
            own.push(line);
            if open <= 0 {
                break;
            }
        }
        let text = own.iter().map(|line| line.content()).join("\n");
        let rule = text.parse().map_err(|error: RuleError| {
            let before = &text[..error.offset_in(&text)];
            let (line, start) = (
                &own[before.matches('\n').count()],
                before.rsplit('\n').next().unwrap_or_default(),
            );
            line.place_of(&line.content()[start.len()..]).error(error.into())
        })?;
        Ok((vec![rule], at + own.len()))
    }
}

/// Whether prose right below a grid or its rules must be meant as a rule.
fn is_misspelt_rule(context: &mut Context<'_>, at: usize, line: &Line) -> bool {
    let text = line.content().trim();
    let is_like_a_name = !text.contains(' ')
        && ["anti", "non-", "negative-"].iter().any(|stem| text.starts_with(stem));
    (is_like_a_name || context.request.expects_rules)
        && line.kind() == Kind::Prose
        && !is_after_a_gap(&mut context.lines, at)
        && (is_like_a_name || !heads_a_grid(&mut context.lines, at))
}

/// Whether a line that could state a rule is the next puzzle's title.
fn is_title(context: &mut Context<'_>, at: usize, line: &Line) -> bool {
    let Context { lines, request, has_names_as_titles, .. } = context;
    let is_capitalised = line.content().trim_start().starts_with(char::is_uppercase);
    if matches!(statement(line), Some(Statement::Regions | Statement::Cages)) {
        let has_givens =
            |row: Line| row.text.contains(['.', '0']) && !row.text.contains(char::is_alphabetic);
        return is_capitalised
            && letters::next_row(lines, at + 1).is_some_and(|(_, row)| has_givens(row));
    }
    let is_after_a_gap = is_after_a_gap(lines, at);
    if is_capitalised && is_after_a_gap && !request.expects_rules {
        // With an empty line on each side, it is as far from the grid above as from the one below.
        let last_gap = lines.peek_filled(at + 1).map_or(at, |(below, _)| below - 1);
        return heads_a_grid(lines, last_gap);
    }
    (is_capitalised || *has_names_as_titles || is_after_a_gap) && heads_a_grid(lines, at)
}

fn is_after_a_gap(lines: &mut Lines<'_>, at: usize) -> bool {
    lines.from(0).take(at).any(|line| line.kind() == Kind::Empty)
}

/// Whether a grid starts right below a line, or below the author or title that follows it.
fn heads_a_grid(lines: &mut Lines<'_>, at: usize) -> bool {
    let mut below = lines.from(at + 1).take(3);
    below.find(|next| statement(next) != Some(Statement::Caption)).is_some_and(|next| {
        match statement(&next) {
            None => matches!(next.kind(), Kind::Cells | Kind::Divider(_)),
            stated => stated == Some(Statement::Header),
        }
    })
}

/// Whether a line of words is the first of a puzzle in this format.
pub fn starts_a_record(line: &Line) -> bool {
    matches!(statement(line), Some(Statement::Header | Statement::Regions | Statement::Cages))
}

/// What a comment among a puzzle's own lines says about its rules.
pub fn remark_in_comment(line: &Line, reading: &Reading) -> Option<Remark> {
    let (comment, format) = (line.comment(), reading.record.style.format());
    // In these formats and lines, a `#` is part of the puzzle.
    if comment.is_empty()
        || matches!(format, Format::Fpuzzles | Format::Marks)
        || statement(line) == Some(Statement::Caption)
    {
        return None;
    }
    Remark::in_prose(comment).filter(|_| !is_switched_off(line, reading))
}

/// Whether a comment is a rule that a setter has switched off, in a puzzle that has others.
pub fn is_switched_off(line: &Line, reading: &Reading) -> bool {
    reading.record.style.format() == Format::Rules
        && line.is_empty()
        && line.comment().trim_start_matches(['#', '%', '/', ' ']).parse::<Rule>().is_ok()
}

/// People name a straight line by its ends, and expect the cells between to be on it. They are not, so
/// such a line is in doubt unless its comment says that it leaps.
fn remark_on_leap(rule: &Rule, line: &Line) -> Option<Remark> {
    let [one, other] = rule.leap().filter(|_| !line.comment().contains(LEAPS))?;
    // Someone who also makes a knight's move or the like means single cells.
    let is_straight = rule.spots.windows(2).all(|step| {
        let (down, right) = step[0].offset_to(step[1]);
        down == 0 || right == 0 || down.abs() == right.abs()
    });
    is_straight.then(|| {
        let advice = format!("name the cells between, or end its line with `# {LEAPS}`");
        Remark::doubtful(&format!("`{}` {LEAPS} from {one} to {other}: {advice}", rule.kind))
    })
}

fn at_its_word(error: RuleError, line: &Line) -> ReadError {
    line.place_of(&line.content()[error.offset_in(line.content())..]).error(error.into())
}

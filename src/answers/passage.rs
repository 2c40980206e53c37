//! What the next lines of a text say about a puzzle.

use itertools::Itertools;

use super::cells::{Cells, Lexicon};
use super::rows::Stack;
use super::words;
use crate::format::{Line, Lines, ReadError, Record, solution_in_fpuzzles};
use crate::grid::{BLANK, Grid, Shape};

const MOST_WRAPPED_LINES: usize = 4;

pub(super) enum Said {
    /// N*N cells, full or not, that are more than the puzzle shown back.
    Grid(Grid),
    /// Too many cells for chance, which do not make a grid.
    Damaged { values: Vec<u8>, error: ReadError, is_cut_off: bool },
    /// The puzzle shown back.
    Echo,
    /// `0` on a line of its own.
    Zero,
    /// Words that say that there is no solution.
    Denial,
    /// The line `unknown` or `invalid`.
    GaveUp,
}

pub(super) struct Statement {
    pub said: Said,
    /// Its first line, and the bytes of prose that stand before it there.
    pub start: (usize, usize),
    pub last_line: usize,
    /// Whether each of its rows has prose before it.
    pub is_labelled: bool,
}

/// Some lines that belong together. Without statements they are chatter.
pub(super) struct Passage {
    pub first: Line,
    pub span: usize,
    pub statements: Vec<Statement>,
}

impl Passage {
    /// Looks at the next lines, and leaves them to be taken.
    pub fn next(lines: &mut Lines<'_>, puzzle: &Record) -> Option<Self> {
        let lexicon = Lexicon::of(puzzle);
        let first = lines.peek(0)?;
        let fits = |(grid, _): &(Grid, usize)| grid.values().len() == puzzle.grid.values().len();
        if let Some((grid, span)) = solution_in_fpuzzles(lines).filter(fits) {
            let statement = Statement {
                said: of_grid(grid.values(), &puzzle.grid),
                start: (first.number, 0),
                last_line: first.number + span - 1,
                is_labelled: false,
            };
            return Some(Self { first, span, statements: vec![statement] });
        }
        let (runs, has_prose) = lexicon.read(&first.text);
        let statements = among_runs(&first, (&runs, has_prose), lexicon, &puzzle.grid);
        let is_prose = statements.iter().all(|statement| matches!(statement.said, Said::Denial));
        if is_prose && let Some(passage) = Self::of_wrapped_sentence(lines, lexicon, &puzzle.grid) {
            return Some(passage);
        }
        let Some(stack) = (is_prose && !runs.is_empty()).then(|| lexicon.stack(lines, 0)).flatten()
        else {
            return Some(Self { first, span: 1, statements });
        };
        let is_grid = stack.is_grid;
        let rows = if is_grid {
            stack.rows
        } else {
            with_further_pieces(stack, lines, lexicon, &puzzle.grid)
        };
        let (span, head) = (rows[rows.len() - 1].0 + 1, &rows[0].1);
        let values: Vec<u8> = rows.iter().flat_map(|(_, row)| &row.values).copied().collect();
        // A check of a grid may list each row's values in order, and that is no second grid.
        let is_checklist = rows.len() > 2 && rows.iter().all(|(_, row)| lexicon.is_heading(row));
        let said = match is_grid {
            _ if is_checklist => None,
            true => Some(of_grid(&values, &puzzle.grid)),
            false => of_damaged(values, &rows, &lines.peek(span - 1)?, &puzzle.grid),
        };
        let Some(said) = said else {
            // Short lines that make no grid may still hold a `0`.
            let span = if head.values.len() == 1 { until_zero(lines, span) } else { span };
            return Some(Self { first, span, statements });
        };
        let statement = Statement {
            said,
            start: (first.number, if head.is_led { head.span.0 } else { 0 }),
            last_line: first.number + span - 1,
            is_labelled: rows.iter().all(|(_, row)| row.is_led),
        };
        Some(Self { first, span, statements: statements.into_iter().chain([statement]).collect() })
    }

    /// A sentence that runs on over several lines is judged whole, if any of it sounds like a denial.
    fn of_wrapped_sentence(lines: &mut Lines<'_>, lexicon: Lexicon, puzzle: &Grid) -> Option<Self> {
        let first = lines.peek(0).filter(|line| words::breaks_off(&line.text))?;
        let mut parts: Vec<Line> = vec![first.clone()];
        while parts.len() < MOST_WRAPPED_LINES
            && words::breaks_off(&parts[parts.len() - 1].text)
            && let Some(next) = lines.peek(parts.len())
            && next.text.trim_start().starts_with(char::is_alphabetic)
            && lexicon.stack(lines, parts.len()).is_none()
            && on_one_line(&next, lexicon, puzzle).iter().all(|it| matches!(it.said, Said::Denial))
        {
            parts.push(next);
        }
        let is_denial =
            words::denial_in(&parts.iter().map(|line| line.text.trim()).join(" ")).is_some();
        let seems_one = parts.iter().any(|line| words::denial_in(&line.text).is_some());
        let (start, last_line) = ((first.number, 0), first.number + parts.len() - 1);
        let denial = Statement { said: Said::Denial, start, last_line, is_labelled: false };
        let statements = Vec::from_iter(is_denial.then_some(denial));
        (parts.len() > 1 && (is_denial || seems_one)).then_some(Self {
            first,
            span: parts.len(),
            statements,
        })
    }
}

fn until_zero(lines: &mut Lines<'_>, span: usize) -> usize {
    1 + lines.from(1).take(span - 1).take_while(|line| line.text.trim() != "0").count()
}

/// The statements that need only this line, from left to right.
fn on_one_line(line: &Line, lexicon: Lexicon, puzzle: &Grid) -> Vec<Statement> {
    let (runs, has_prose) = lexicon.read(&line.text);
    among_runs(line, (&runs, has_prose), lexicon, puzzle)
}

/// The same, for a line whose runs of cells have been read.
fn among_runs(
    line: &Line,
    (runs, has_prose): (&[Cells], bool),
    lexicon: Lexicon,
    puzzle: &Grid,
) -> Vec<Statement> {
    let at = |offset: usize, said: Said| Statement {
        said,
        start: (line.number, offset),
        last_line: line.number,
        is_labelled: false,
    };
    match line.text.trim() {
        // Markdown and LaTeX may set it off, as in `**0**` and `$0$`.
        text if text.trim_matches(['*', '$']) == "0"
            && text.starts_with('0') == text.ends_with('0') =>
        {
            return vec![at(0, Said::Zero)];
        }
        "unknown" | "invalid" => return vec![at(0, Said::GaveUp)],
        _ => {}
    }
    let size = puzzle.values().len();
    let is_list = line.text.trim_start().starts_with("[[[");
    let mut statements: Vec<Statement> = Vec::new();
    for run in runs.iter().filter(|run| run.is_sound && !(run.is_drawn && has_prose && size == 1)) {
        if run.values.len() == size || (is_list && run.values.len().is_multiple_of(size)) {
            let offset = if run.is_led { run.span.0 } else { 0 };
            statements
                .extend(run.values.chunks(size).map(|values| at(offset, of_grid(values, puzzle))));
        } else if !statements.is_empty() && (size / 2..size).contains(&run.values.len()) {
            let said = of_damaged(run.values.clone(), &[(0, run.clone())], line, puzzle);
            statements.extend(said.map(|said| at(run.span.0, said)));
        }
    }
    if statements.is_empty()
        && let Some(values) = labelled_rows(runs, lexicon)
    {
        statements.push(Statement { is_labelled: true, ..at(0, of_grid(&values, puzzle)) });
    }
    if let Some(offset) =
        (has_prose || statements.is_empty()).then(|| words::denial_in(&line.text)).flatten()
    {
        let place = statements.partition_point(|statement| statement.start.1 <= offset);
        statements.insert(place, at(offset, Said::Denial));
    }
    statements
}

/// The cells of a line such as `Row 1: 1234. Row 2: 3412. …`, if it has just the rows of one grid.
fn labelled_rows(runs: &[Cells], lexicon: Lexicon) -> Option<Vec<u8>> {
    let side = lexicon.shape.side();
    // A label's number has two digits at most.
    let rows = runs.iter().filter(|run| run.values.len() > 2 && !run.is_drawn).collect_vec();
    let is_grid = rows.len() == side
        && rows.iter().all(|row| row.is_sound && row.values.len() == side && row.label.is_none())
        && !rows.iter().all(|row| lexicon.is_heading(row));
    is_grid.then(|| rows.iter().flat_map(|row| &row.values).copied().collect())
}

/// A row with a cell too few breaks a grid into pieces, which are still one answer.
fn with_further_pieces(
    stack: Stack,
    lines: &mut Lines<'_>,
    lexicon: Lexicon,
    puzzle: &Grid,
) -> Vec<(usize, Cells)> {
    let (side, mut rows) = (lexicon.shape.side(), stack.rows);
    let is_like_a_row =
        |(_, row): &(usize, Cells)| (side / 2 + 1..2 * side).contains(&row.values.len());
    while let Some((last, _)) = rows.last().filter(|row| rows.len() < side && is_like_a_row(row))
        && lines.peek(last + 1).is_some_and(|line| on_one_line(&line, lexicon, puzzle).is_empty())
        && let Some(next) = (last + 1..last + 3).find_map(|ahead| lexicon.stack(lines, ahead))
        && !next.is_grid
        && (is_like_a_row(&next.rows[0]) || next.rows[0].1.is_drawn)
    {
        rows.extend(next.rows);
    }
    rows
}

fn of_grid(values: &[u8], puzzle: &Grid) -> Said {
    // A full puzzle that is shown back is its own solution, unless it has none.
    if values == puzzle.values() && puzzle.check_solves(puzzle).is_err() {
        return Said::Echo;
    }
    let grid = Grid::from_values(puzzle.shape(), values).expect("sound cells are in range");
    Said::Grid(grid.into_solution_of(puzzle))
}

/// What some rows say that make no grid, if they are more than chance. `last` is the last of them.
fn of_damaged(
    mut values: Vec<u8>,
    rows: &[(usize, Cells)],
    last: &Line,
    puzzle: &Grid,
) -> Option<Said> {
    // A lone blank at the very end is the full stop of a sentence.
    if values.iter().position(|&value| value == BLANK).is_some_and(|at| at + 1 == values.len()) {
        values.pop();
    }
    let (side, size, count, head) =
        (puzzle.shape().side(), puzzle.values().len(), values.len(), &rows[0].1);
    let is_sound = rows.iter().all(|(_, row)| row.is_sound);
    let keeps_givens = is_sound
        && puzzle
            .values()
            .iter()
            .zip(&values)
            .all(|(&given, &value)| given == BLANK || given == value);
    let in_range = values.iter().filter(|&&value| usize::from(value) <= side).count();
    let is_much = 2 * in_range >= size.max(8)
        || (rows.len() > 1 && 2 * head.values.len() > side)
        || (count >= 16 && !head.is_led)
        || (count >= 2 * side && keeps_givens);
    if count <= side || !is_much || rows.iter().all(|(_, row)| row.is_drawn) {
        return None;
    }
    // Where blanks are spaces or empty fields, an echo shows as nothing but givens.
    let mut givens = puzzle.filled().map(|given| given.value);
    if count < size
        && values.iter().filter(|&&value| value != BLANK).all(|value| givens.contains(value))
    {
        return Some(Said::Echo);
    }
    let other_shape =
        Shape::squarest(count.isqrt()).ok().filter(|shape| shape.side() >= 4 && count != size);
    if let Some(grid) =
        other_shape.and_then(|shape| Grid::from_values(shape, &values)).filter(|_| !keeps_givens)
    {
        return Some(Said::Grid(grid));
    }
    let found = if count == size { "something else among them".into() } else { count.to_string() };
    let column = last.text[..rows[rows.len() - 1].1.span.1].chars().count() + 1;
    let error = ReadError::unexpected((last.number, column), format!("{size} cells"), found);
    Some(Said::Damaged { values, error, is_cut_off: is_sound && count < size })
}

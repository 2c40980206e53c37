//! The one-line forms of killers and jigsaws that forums and solvers use.

use itertools::Itertools;
use percent_encoding::percent_decode_str;

use super::patches::{cage, patches, regions, with_rules};
use crate::format::Format;
use crate::format::read::cause::Cause;
use crate::format::read::error::ReadError;
use crate::format::read::families::line;
use crate::format::read::misreading::have_equal_neighbours;
use crate::format::read::record::{Reading, Request};
use crate::format::read::text::Line;
use crate::grid::{EDGES, Grid, Kind, MAX_SIDE, Offset, Rule, Shape, Spot, pairs_apart};

const NINE: Shape = Shape::CLASSIC;
const SUMS: &[u8] = b"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghij";
const POINTERS: [(u8, Offset); 8] = [
    (b'<', (0, -1)),
    (b'>', (0, 1)),
    (b'^', (-1, 0)),
    (b'v', (1, 0)),
    (b'`', (-1, -1)),
    (b'\'', (-1, 1)),
    (b',', (1, -1)),
    (b'.', (1, 1)),
];

/// 81 characters, each a cage's sum or a pointer to a cell of the same cage.
pub(super) fn pointers(line: &Line, _: &Request) -> Option<Result<Reading, ReadError>> {
    let text = line.original().trim_start_matches('\u{feff}').split_whitespace().next()?.as_bytes();
    let pointer =
        |sign: u8| POINTERS.iter().find(|(known, _)| *known == sign).map(|&(_, offset)| offset);
    let sum = |sign: u8| SUMS.iter().position(|&known| known == sign);
    let is_killer = text.len() == NINE.cell_count()
        && text.iter().filter(|sign| b"<>^".contains(sign)).count() > 1
        && text.iter().all(|&sign| pointer(sign).is_some() || sum(sign).is_some());
    let error_for =
        |cell: usize, expected| line.start().after(cell).error(Cause::Expected(expected));
    let join = |(cell, &sign): (usize, &u8)| {
        let target = Spot::of(cell, NINE).moved(pointer(sign)?).index(NINE);
        Some(
            target
                .map(|target| [cell, target])
                .ok_or_else(|| error_for(cell, "a pointer that stays in the grid")),
        )
    };
    let caged = |cells: Vec<usize>| match cells.iter().find_map(|&cell| sum(text[cell])) {
        Some(0) if cells.len() == 1 => None,
        Some(sum) => Some(Ok(cage(sum as u32, &cells, NINE))),
        None => Some(Err(error_for(cells[0], "pointers that lead to a sum"))),
    };
    is_killer.then(|| {
        let joins: Vec<[usize; 2]> = text.iter().enumerate().filter_map(join).try_collect()?;
        killer(patches(NINE, joins).into_iter().filter_map(caged).try_collect()?, line)
    })
}

/// `3x3::k:`, or with diagonals `3x3:d:k:`, and for each cell 256 times its cage's sum plus the
/// cage's number.
pub(super) fn numbers(line: &Line, _: &Request) -> Option<Result<Reading, ReadError>> {
    let (flag, list) = line.content().trim().strip_prefix("3x3:")?.split_once(":k:")?;
    let codes: Option<Vec<u32>> =
        list.split_terminator(':').map(|code| code.trim().parse().ok()).collect();
    let error_for = |expected| Some(Err(line.place_of(list).error(Cause::Expected(expected))));
    let Some(codes) = codes.filter(|codes| codes.len() == NINE.cell_count()) else {
        return error_for("81 numbers, parted by colons");
    };
    let mut rules: Vec<Rule> = match flag {
        "" => Vec::new(),
        "d" => vec![Rule::whole(Kind::Diagonal)],
        _ => {
            return Some(Err(line.place_of(flag).error(Cause::other_rules(flag))));
        }
    };
    if !codes.iter().unique().map(|code| code % 256).all_unique() {
        return error_for("one sum for each cage");
    }
    for code in codes.iter().unique().filter(|&&code| code != 0) {
        rules.push(cage(
            code / 256,
            &codes.iter().positions(|other| other == code).collect_vec(),
            NINE,
        ));
    }
    Some(killer(rules, line))
}

/// SudokuWiki's `?bd=`: a colour for each cell, and after a comma each cage's sum at its first cell.
pub(super) fn wiki_link(line: &Line, _: &Request) -> Option<Result<Reading, ReadError>> {
    let (page, query) = line.content().trim().split_once("bd=")?;
    let page = page.to_lowercase();
    let board = percent_decode_str(query.split('&').next()?).decode_utf8_lossy();
    let parts =
        board.split_once(',').filter(|(colours, sums)| (colours.len(), sums.len()) == (81, 162));
    let other = ["jigsaw", "sudokux", "windoku", "kenken", "kendoku"]
        .into_iter()
        .find(|name| page.contains(name));
    let damaged = || {
        Err(line
            .place_of(query)
            .error(Cause::Expected("81 colours, a comma, and 81 sums of two digits")))
    };
    let (colours, sums) = match (other, parts) {
        (Some(name), _) => return Some(Err(line.start().error(Cause::OtherRules(name.into())))),
        (_, Some((colours, sums))) if sums.bytes().all(|digit| digit.is_ascii_digit()) => {
            (colours.as_bytes(), sums)
        }
        _ => return page.contains("killer").then(damaged),
    };
    let joins = pairs_apart(EDGES, NINE).filter(|&[one, other]| colours[one] == colours[other]);
    let caged = |cells: Vec<usize>| {
        let sums = cells
            .iter()
            .filter_map(|cell| sums[2 * cell..][..2].parse().ok().filter(|&sum: &u32| sum > 0));
        let sum = sums.exactly_one().or(Err(line
            .place_of(query)
            .error(Cause::Expected("one sum for each patch of a colour"))))?;
        Ok(cage(sum, &cells, NINE))
    };
    Some(
        patches(NINE, joins)
            .into_iter()
            .map(caged)
            .try_collect()
            .and_then(|cages| killer(cages, line)),
    )
}

/// The givens, and then each cell's region. A solution that stands beside its puzzle has no two
/// equal neighbours, whereas most of a region's cells have one.
pub(super) fn jigsaw(line: &Line, request: &Request) -> Option<Result<Reading, ReadError>> {
    let text = line.content().trim();
    let words = text.split([' ', '\t', ',', ';', ':', '|']).filter(|word| word.len() >= 16);
    let halves = words
        .clone()
        .filter(|word| word.len() > MAX_SIDE)
        .filter_map(|word| word.split_at_checked(word.len() / 2));
    let (givens, labels) = words
        .tuple_windows()
        .chain(halves)
        .find(|(givens, labels)| are_regions(labels.as_bytes(), givens.len()))?;
    request.allows(Format::Line).then(|| {
        let mut reading = line::of_text(givens, line.place_of(givens), request)?;
        let regions = regions(&labels.bytes().map(Some).collect_vec());
        reading
            .record
            .grid
            .add_rule(regions)
            .map_err(|error| line.place_of(labels).error(error.into()))?;
        Ok(reading)
    })
}

/// It allows for a slip, so that the regions get an error and are not skipped.
fn are_regions(labels: &[u8], cells: usize) -> bool {
    let side = cells.isqrt();
    side * side == cells
        && side <= MAX_SIDE
        && labels.len().abs_diff(cells) <= 1
        && have_equal_neighbours(labels, side)
        && labels.iter().all(u8::is_ascii_alphanumeric)
        && labels.iter().counts().values().filter(|size| size.abs_diff(side) <= 1).count() >= side
}

fn killer(rules: Vec<Rule>, line: &Line) -> Result<Reading, ReadError> {
    let grid =
        with_rules(Grid::empty(NINE), rules).map_err(|error| line.start().error(error.into()))?;
    Ok(Reading::plain(grid, Format::Line, line.number))
}

//! The text of Interactive Sudoku Solver (ISS), and its links.
//!
//! That text is a list of items, such as `.Cage~14~R1C1~R2C1`. Each becomes one or more of our rules, or is
//! refused by its name. Their meanings follow ISS's source, by sigh.

mod codes;
mod grid_wide;
mod item;
mod on_cells;
mod outside;
mod setting;
mod translate;

use itertools::Itertools;
use percent_encoding::percent_decode_str;

use super::super::Context;
use crate::format::Format;
use crate::format::read::cause::Cause;
use crate::format::read::error::{Place, ReadError};
use crate::format::read::record::{Reading, Request};
use crate::format::read::text::{Columns, Line};
use item::Item;

/// The items that take no arguments. A text of these alone has no `~` to show what it is.
const BARE_ITEMS: [&str; 12] = [
    "AntiKnight",
    "AntiKing",
    "AntiConsecutive",
    "AntiTaxicab",
    "DisjointSets",
    "DutchFlatmates",
    "GlobalEntropy",
    "GlobalMod",
    "NoBoxes",
    "StrictKropki",
    "StrictXV",
    "Windoku",
];

fn starts_an_item(text: &str) -> bool {
    let Some(rest) = text.strip_prefix('.') else { return false };
    let name = rest.split(['~', '.']).next().unwrap_or_default().trim_end();
    let is_a_name =
        name.starts_with(char::is_uppercase) && name.bytes().all(|sign| sign.is_ascii_alphabetic());
    rest.starts_with("~R")
        || rest.starts_with("~r")
        || (is_a_name && text.contains('~'))
        || BARE_ITEMS.contains(&name)
        || ["Or", "And", "End"].contains(&text[1..].trim_end())
}

/// The puzzle that starts at this line. ISS ignores line breaks, so it goes on for as long as items follow.
pub(super) fn text(context: &mut Context<'_>, first: &Line) -> Option<Result<Reading, ReadError>> {
    let is_stated = context.request.options.format == Some(Format::Iss);
    (starts_an_item(first.content().trim())
        || (is_stated && first.content().trim().starts_with('.')))
    .then_some(())?;
    let goes_on = |line: &Line| {
        let text = line.content().trim();
        starts_an_item(text)
            || text.starts_with('~')
            || (is_stated && text.starts_with('.'))
            || text.starts_with(".End")
            || line.is_empty() && !line.comment().is_empty()
    };
    let lines =
        [first.clone()].into_iter().chain(context.lines.from(1).take_while(goes_on)).collect_vec();
    Some(of_lines(&lines).map(|reading| reading.spanning(lines.len())))
}

fn of_lines(lines: &[Line]) -> Result<Reading, ReadError> {
    let mut pieces: Vec<(String, Place)> = Vec::new();
    for line in lines {
        let mut columns = Columns::new(line);
        let (continued, started) = line.content().split_once('.').unwrap_or((line.content(), ""));
        pieces.last_mut().into_iter().for_each(|(text, _)| *text += continued);
        pieces.extend(
            started
                .split('.')
                .filter(|it| !it.trim().is_empty())
                .map(|it| (it.into(), columns.place_of(it))),
        );
    }
    if let Some(place) = second_puzzle(lines) {
        return Err(place.error(Cause::Expected(
            "an empty line, if this is another puzzle; if it is more of the same, put it on the line above",
        )));
    }
    read(pieces, lines[0].number)
}

/// A file may hold one puzzle on many lines, or a puzzle a line. This finds a line that could be the latter:
/// a second with several items, or a second that states the size or gives one of the same cells.
fn second_puzzle(lines: &[Line]) -> Option<Place> {
    fn signs(line: &Line) -> impl Iterator<Item = &str> {
        let items = line.content().trim().split('.').skip(1);
        let is_whole = items.clone().count() > 1 && !line.content().contains(".End");
        let givens = items
            .clone()
            .filter_map(|item| item.strip_prefix('~'))
            .flat_map(|item| item.split('~'));
        let cells = givens
            .filter_map(|given| Some(given.split_once('_')?.0))
            .filter(move |_| line.content().matches('_').count() > 3);
        cells
            .chain(items.filter(|item| item.starts_with("Shape")).map(|_| "Shape"))
            .chain(is_whole.then_some("several"))
            .unique()
    }
    let all = lines.iter().flat_map(|line| signs(line).map(move |sign| (sign, line)));
    all.duplicates_by(|(sign, _)| *sign).next().map(|(_, line)| line.start())
}

/// An address whose parameter `q` holds a puzzle's text.
pub(super) fn link(line: &Line, _: &Request) -> Option<Result<Reading, ReadError>> {
    let address = line.content().trim().trim_matches(['<', '>', '"']);
    let (before, query) = address
        .split_once('?')
        .filter(|(before, _)| !before.contains(' ') && before.contains('/'))?;
    let value = query.split(['&', '#']).find_map(|parameter| parameter.strip_prefix("q="))?;
    let text = percent_decode_str(value).decode_utf8_lossy();
    (starts_an_item(&text) || before.contains("Interactive-Sudoku-Solver")).then_some(())?;
    let place = line.place_of(value);
    Some(match text.strip_prefix('.') {
        // Places in the decoded text would mean nothing to anyone.
        Some(items) => read(items.split('.').map(|it| (it.into(), place)).collect(), line.number),
        None => {
            Err(place
                .error(Cause::Expected("a puzzle's text in this link, which starts with a dot")))
        }
    })
}

/// The text of one puzzle that shares its file with puzzles of other forms.
pub(super) fn line(line: &Line, _: &Request) -> Option<Result<Reading, ReadError>> {
    starts_an_item(line.content().trim()).then(|| of_lines(std::slice::from_ref(line)))
}

fn read(pieces: Vec<(String, Place)>, line: usize) -> Result<Reading, ReadError> {
    let mut reading =
        Reading::plain(translate::puzzle(&Item::nested(pieces)?)?, Format::Rules, line);
    reading.has_symbols_line = true;
    Ok(reading)
}

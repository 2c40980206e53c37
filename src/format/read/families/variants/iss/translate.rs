//! ISS's items as lines of the `rules` format.

use itertools::Itertools;
use percent_encoding::percent_decode_str;

use super::item::Item;
use super::setting::{OF_THE_GRID, Setting};
use super::{codes, grid_wide, on_cells, outside};
use crate::format::read::error::ReadError;
use crate::grid::{Grid, Rule, Spot};

/// The items that add cells or values which are not the grid's own.
const HIDDEN_LAYERS: [&str; 3] = ["Var", "ChaosConstruction", "Doppelganger"];
/// Bounds the text that `Replicate` can make.
const MOST_BYTES: usize = 8 << 20;

pub(super) fn puzzle(items: &[Item]) -> Result<Grid, ReadError> {
    if let Some(layer) =
        items.iter().find_map(|item| item.find(&|it| HIDDEN_LAYERS.contains(&&*it.name)))
    {
        return Err(layer
            .refusal("needs a hidden layer, and satoku's rules are about the grid's own values"));
    }
    let (setting, mut grid) = Setting::of(items)?;
    for item in items {
        let texts = match OF_THE_GRID.contains(&&*item.name) {
            true => of_the_grid(item, setting)?,
            false => rules(item, setting)?,
        };
        for text in texts {
            let added = text.parse().and_then(|rule: Rule| grid.add_rule(rule));
            added.map_err(|error| item.refusal(&format!("is refused: {error}")))?;
        }
    }
    Ok(grid)
}

fn of_the_grid(item: &Item, setting: Setting<'_>) -> Result<Vec<String>, ReadError> {
    let strict = |marks: [&str; 2], rules: &[&str]| {
        let is_marked = |it: &Item| marks.contains(&&*it.name);
        let uncertain = setting
            .items
            .iter()
            .find_map(|it| it.find(&|it| it.name == "Or" && it.find(&is_marked).is_some()));
        match uncertain {
            Some(_) => Err(item.refusal("has no clear meaning beside dots or letters within `Or`")),
            None => Ok(rules.iter().map(|&rule| rule.into()).collect()),
        }
    };
    match (&*item.name, item.argument(0)) {
        ("StrictKropki", _) => {
            strict(["WhiteDot", "BlackDot"], &["non-consecutive", "negative-ratio"])
        }
        ("StrictXV", _) => strict(["X", "V"], &["negative-xv"]),
        ("FullRankTies", "none") => Ok(vec![outside::without_ties(setting)]),
        ("FullRankTies", ties) if !["any", "only-unclued"].contains(&ties) => {
            Err(item.expected("`none`, `any` or `only-unclued`", ties))
        }
        _ => Ok(Vec::new()),
    }
}

/// The rules that must all hold for an item.
fn rules(item: &Item, setting: Setting<'_>) -> Result<Vec<String>, ReadError> {
    let within = |setting: Setting<'_>| {
        item.children
            .iter()
            .map(|child| rules(child, setting))
            .collect::<Result<Vec<Vec<String>>, _>>()
    };
    if let Some(clues) = outside::clues(item, setting) {
        return clues;
    }
    match &*item.name {
        "" | "Given" => {
            item.arguments.iter().map(|given| self::given(item, given, setting)).collect()
        }
        "Pair" | "PairX" | "Binary" | "BinaryX" | "NFA" | "Regex" => coded(item, setting),
        "And" | "Container" => Ok(within(setting)?.concat()),
        "Or" => {
            let parts = within(Setting { is_within_or: true, ..setting })?;
            let part = |rules: &Vec<String>| {
                rules.iter().map(|rule| Rule::without_appearance(rule)).join("; ")
            };
            Ok(match parts.iter().any(Vec::is_empty) {
                true => Vec::new(),
                false if parts.is_empty() => return Err(item.refusal("is empty")),
                false => vec![format!("either; {}; end", parts.iter().map(part).format("; or; "))],
            })
        }
        "Replicate" if setting.shift.is_some() => Err(item.refusal("cannot lie within another")),
        "Replicate" => {
            let origin = setting
                .cell(item, Some(item.argument(1)).filter(|it| !it.is_empty()).unwrap_or("R1C1"))?;
            let targets = codes::members(item.argument(0))
                .ok_or_else(|| item.expected("a set of cells in Base64", item.argument(0)))?;
            let mut copies: Vec<String> = Vec::new();
            for target in
                targets.into_iter().map(|offset| offset + origin.index(setting.boxes).unwrap_or(0))
            {
                if target >= setting.boxes.cell_count()
                    || copies.iter().map(String::len).sum::<usize>() > MOST_BYTES
                {
                    return Err(item.refusal("has too many targets"));
                }
                copies.extend(
                    within(Setting {
                        shift: Some(origin.offset_to(Spot::of(target, setting.boxes))),
                        ..setting
                    })?
                    .concat(),
                );
            }
            Ok(copies)
        }
        name if OF_THE_GRID.contains(&name) => {
            Err(item.refusal("is about the whole grid, and cannot lie within another"))
        }
        _ => grid_wide::rules(item, setting).unwrap_or_else(|| on_cells::rules(item, setting)),
    }
}

/// `R1C2_5`, or with several values `R1C2_2_4_6`.
fn given(item: &Item, word: &str, setting: Setting<'_>) -> Result<String, ReadError> {
    let (cell, values) = word
        .split_once('_')
        .ok_or_else(|| item.expected("a cell and its values, such as R1C2_5", word))?;
    let (cell, values): (Spot, Vec<u8>) = (setting.cell(item, cell)?, item.numbers(values)?);
    Ok(format!(
        "{} {} {cell}",
        if values.len() == 1 { "given" } else { "candidates" },
        values.iter().format(" ")
    ))
}

/// The items that have a code, and then lines of cells. An empty argument ends a line, and one that starts
/// with `_` names the lines after it.
fn coded(item: &Item, setting: Setting<'_>) -> Result<Vec<String>, ReadError> {
    let (code, side) = (item.argument(0), setting.side());
    let pairs = |rule: &str, code: &str| {
        let allowed = codes::members(code)?.into_iter().filter(|&pair| pair < side * side);
        let allowed =
            allowed.map(|pair| 100 * (pair / side + 1) + pair % side + 1).pad_using(1, |_| 0);
        Some(format!("{rule} \"100 * a + b in ({})\"", allowed.format(", ")))
    };
    // The older items have the last two signs of the alphabet the other way round.
    let swapped = || {
        code.chars()
            .map(|sign| {
                if sign == '-' {
                    '_'
                } else if sign == '_' {
                    '-'
                } else {
                    sign
                }
            })
            .collect::<String>()
    };
    let (start, fewest_cells) = match &*item.name {
        "Pair" => (pairs("along", code), 2),
        "PairX" => (pairs("among", code), 2),
        "Binary" => (pairs("along", &swapped()), 2),
        "BinaryX" => (pairs("among", &swapped()), 2),
        "NFA" => (codes::automaton(code).map(|it| format!("automaton \"{it}\"")), 1),
        _ => (
            codes::pattern(code)
                .filter(|it| !it.contains(['"', ';']))
                .map(|it| format!("pattern \"{it}\"")),
            1,
        ),
    };
    let start = start.ok_or_else(|| item.expected("a code that ISS wrote", code))?;
    let (mut lines, mut words): (Vec<String>, String) = (Vec::new(), String::new());
    for group in item.rest(1).split_inclusive(|word| word.is_empty() || word.starts_with('_')) {
        let end = group.last().filter(|word| word.is_empty() || word.starts_with('_'));
        let cells = setting.cells(item, &group[..group.len() - usize::from(end.is_some())])?;
        lines.extend(
            (cells.len() >= fewest_cells)
                .then(|| format!("{start} {}{words}", cells.iter().format(" "))),
        );
        if let Some(name) = end.and_then(|word| word.strip_prefix('_')) {
            let name: String = percent_decode_str(name)
                .decode_utf8_lossy()
                .chars()
                .filter(|it| !it.is_control())
                .take(200)
                .collect();
            words = if name.trim().is_empty() {
                String::new()
            } else {
                format!(" as {}", serde_json::Value::from(name))
            };
        }
        if lines.len() * start.len() > MOST_BYTES {
            return Err(item.refusal("has too many lines"));
        }
    }
    Ok(lines)
}

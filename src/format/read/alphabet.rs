//! From entries to a grid: which alphabet they are in, and so what `0` and `x` mean.

use super::entry::{Entry, Glyph};
use super::error::ReadError;
use crate::format::symbols::LETTER_COUNT;
use crate::format::{Format, Style, Symbols};
use crate::grid::{BLANK, Grid, Shape};

/// Gives N*N entries their values, in the `stated` alphabet or else the only one that fits.
pub(super) fn interpret(
    entries: &[Entry],
    shape: Shape,
    format: Format,
    stated: Option<Symbols>,
) -> Result<(Grid, Style), ReadError> {
    let symbols = match stated {
        Some(symbols) => symbols,
        None => detect(entries, shape, format)?,
    };
    let grid = evaluate(entries, shape, symbols)?;
    let letters = entries.iter().filter_map(|entry| match entry.glyph {
        Glyph::Letter(letter) if !entry.glyph.is_x() => Some(letter),
        _ => None,
    });
    let is_lower_case =
        format != Format::Blocks && letters.min().is_some_and(|least| least.is_ascii_lowercase());
    Ok((grid, Style { is_lower_case, ..Style::new(format).with_symbols(symbols) }))
}

fn detect(entries: &[Entry], shape: Shape, format: Format) -> Result<Symbols, ReadError> {
    let side = shape.side();
    let any = |test: &dyn Fn(Glyph) -> bool| entries.iter().any(|entry| test(entry.glyph));
    let has_digits = any(&|glyph| matches!(glyph, Glyph::Number(1..)));
    let has_letters = any(&|glyph| matches!(glyph, Glyph::Letter(_)) && !glyph.is_x());
    let is_decimal = !has_letters
        && (any(&|glyph| matches!(glyph, Glyph::Number(10..)))
            || Style::new(format).symbols == Symbols::Decimal);
    let (from_one, from_zero) = match is_decimal {
        true => (Symbols::Decimal, Symbols::DecimalFromZero),
        false => (Symbols::Standard, Symbols::FromZero),
    };

    if has_letters
        && !has_digits
        && side <= LETTER_COUNT
        && evaluate(entries, shape, from_one).is_err()
    {
        return Ok(Symbols::Letters);
    }
    let Some(zero) = entries.iter().find(|entry| entry.glyph == Glyph::Number(0)) else {
        return Ok(from_one);
    };
    // With the highest value of the usual alphabet present, there is no room for 0 as a value.
    let Ok(with_zero) = evaluate(entries, shape, from_zero) else { return Ok(from_one) };
    let has_other_blanks = any(&|glyph| glyph.looks_blank() && glyph != Glyph::Number(0));
    let zeros_clash = || {
        let zeros: Vec<u8> = with_zero.values().iter().map(|&value| u8::from(value == 1)).collect();
        Grid::from_values(shape, &zeros).is_some_and(|zeros| zeros.clash().is_some())
    };
    match (side > 9, has_other_blanks) {
        (true, true) => Ok(from_zero),
        (false, false) => Ok(from_one),
        _ if zeros_clash() => Ok(from_one),
        _ => Err(zero.place.error(format!(
            "this 0 could be a blank or a value: say which with --symbols {from_one} or --symbols {from_zero}"
        ))),
    }
}

fn evaluate(entries: &[Entry], shape: Shape, symbols: Symbols) -> Result<Grid, ReadError> {
    let side = shape.side();
    let mut grid = Grid::empty(shape);
    for (index, entry) in entries.iter().enumerate() {
        let value = value_of(entry.glyph, symbols, side).ok_or_else(|| {
            let (first, last) = (symbols.spell(1, side), symbols.spell(side as u8, side));
            let found = match entry.glyph {
                Glyph::Letter(letter) => char::from(letter).to_string(),
                glyph => glyph.least_side().to_string(),
            };
            entry.place.error(format!(
                "expected a blank or a value from {first} to {last} in a {side}x{side} grid, found {found}"
            ))
        })?;
        grid.set_at(index, value);
    }
    Ok(grid)
}

fn value_of(glyph: Glyph, symbols: Symbols, side: usize) -> Option<u8> {
    let from_zero = u8::from(matches!(symbols, Symbols::FromZero | Symbols::DecimalFromZero));
    let value = match (glyph, symbols) {
        (Glyph::Absent | Glyph::Blank(_), _) | (Glyph::Number(0), Symbols::Letters) => Some(BLANK),
        (Glyph::Number(_), Symbols::Letters)
        | (Glyph::Letter(_), Symbols::Decimal | Symbols::DecimalFromZero) => None,
        (Glyph::Number(number), _) => Some(number + from_zero),
        (Glyph::Letter(letter), Symbols::Letters) => Some(letter.to_ascii_uppercase() - b'A' + 1),
        (Glyph::Letter(letter), _) => Some(letter.to_ascii_uppercase() - b'A' + 10 + from_zero),
    };
    value.filter(|&value| usize::from(value) <= side).or(glyph.is_x().then_some(BLANK))
}

//! Which column of a table is the wanted one.

use itertools::Itertools;

use crate::format::read::cause::Cause;
use crate::format::read::families::role::Role;
use crate::format::read::record::{Reading, Request, Wanted};

/// What a column holds in the first row that has any grid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sample {
    Nothing,
    /// A short text or a number.
    Other,
    /// A grid with blanks.
    Open,
    Full,
}

impl Sample {
    pub fn of(reading: Option<Reading>, is_empty: bool) -> Self {
        match reading.filter(|reading| reading.side() >= 4) {
            Some(reading) if reading.record.grid.blank_count() > 0 => Self::Open,
            Some(_) => Self::Full,
            None if is_empty => Self::Nothing,
            None => Self::Other,
        }
    }

    pub fn is_grid(self) -> bool {
        matches!(self, Self::Open | Self::Full)
    }
}

/// The column that the caller names, or else the only one that fits. `None` if none does.
pub(super) fn choose(
    names: &[String],
    samples: &[Sample],
    request: &Request,
) -> Result<Option<usize>, Cause> {
    let listed = |columns: &[usize]| {
        columns.iter().take(12).map(|&column| format!("`{:.30}`", names[column])).join(", ")
    };
    if let Some(wanted) = &request.column {
        let by_name = || {
            names
                .iter()
                .position(|name| name == wanted)
                .or_else(|| names.iter().position(|name| name.eq_ignore_ascii_case(wanted)))
        };
        let by_number =
            || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&column| column < names.len());
        let missing = || Cause::NoSuchColumn {
            wanted: wanted.clone(),
            columns: listed(&(0..names.len()).collect_vec()),
        };
        return by_name().or_else(by_number).map(Some).ok_or_else(missing);
    }
    let has_open = samples.contains(&Sample::Open);
    // Lower is better. For answers a name is no help: both a key and a guess look like one.
    let rank = |column: usize| match (
        request.wanted,
        Role::of(&names[column]),
        samples.get(column).copied().unwrap_or(Sample::Nothing),
    ) {
        (Wanted::Puzzle, Role::Puzzle, Sample::Other | Sample::Full) if has_open => None,
        (Wanted::Puzzle, Role::Puzzle, _) => Some(0),
        (Wanted::Puzzle, Role::Answer, sample) => sample.is_grid().then_some(4),
        (Wanted::Puzzle, Role::Grid, Sample::Open | Sample::Full) => Some(1),
        (Wanted::Puzzle, _, Sample::Open) => Some(2),
        (Wanted::Puzzle, _, Sample::Full) | (Wanted::Puzzle, Role::Grid, _) => Some(3),
        (Wanted::Solution, Role::Puzzle, sample) => sample.is_grid().then_some(2),
        (Wanted::Solution, Role::Answer, sample)
            if sample != Sample::Other || is_plainly_an_answer(&names[column]) =>
        {
            Some(0)
        }
        (Wanted::Solution, _, Sample::Full) => Some(0),
        (Wanted::Solution, _, Sample::Open) => Some(1),
        _ => None,
    };
    let ranked = (0..names.len()).filter_map(|column| Some((rank(column)?, column)));
    match ranked
        .min_set_by_key(|&(rank, _)| rank)
        .into_iter()
        .map(|(_, column)| column)
        .collect_vec()[..]
    {
        [] => Ok(None),
        [only] => Ok(Some(only)),
        ref several => {
            Err(Cause::SeveralColumns { columns: listed(several), flag: request.column_flag() })
        }
    }
}

/// Unlike `solver` or `solve_time`.
fn is_plainly_an_answer(name: &str) -> bool {
    let name = name.to_lowercase();
    let stem = name.trim_end_matches(|sign: char| sign.is_ascii_digit() || "_s".contains(sign));
    ["solution", "answer", "pred", "prediction", "predicted", "output", "response"].contains(&stem)
}

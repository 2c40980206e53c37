//! Which of the things that a program printed is its answer.

use itertools::Itertools;
use satoku::{Answer, AnswerReader, Grid, Record, Stated};

pub struct Chosen {
    pub answer: Answer,
    /// Whether the program gives a different answer as well.
    pub has_rival: bool,
}

/// The first answer, as when nothing else may be printed.
pub fn first(mut reader: AnswerReader<'_>, puzzle: &Record) -> Option<Chosen> {
    let answer = reader.next_for(puzzle)?;
    Some(Chosen { answer, has_rival: reader.next_for(puzzle).is_some() })
}

/// A full grid if there is one, else a denial, else whatever comes closest.
pub fn best(mut reader: AnswerReader<'_>, puzzle: &Record, output: &[u8]) -> Option<Chosen> {
    let answers: Vec<Answer> = std::iter::from_fn(|| reader.next_for(puzzle)).collect();
    let closeness = |answer: &&Answer| match &answer.stated {
        _ if full_grid(answer, puzzle).is_some() => 0,
        Stated::NoSolution => 1,
        Stated::Solution(grid) if *grid != puzzle.grid => 2,
        Stated::Solution(_) => 4,
        _ => 3,
    };
    let mut answer = answers.iter().min_by_key(closeness)?.clone();
    answer.assignments = answer.assignments.or(answers.iter().find_map(|other| other.assignments));

    // Words can be misjudged, so only a bare 0 counts against another answer.
    let zeros = output.split(|&byte| byte == b'\n').filter(|line| line.trim_ascii() == b"0");
    let denials = answers.iter().filter(|answer| answer.stated == Stated::NoSolution);
    let grids = answers.iter().filter_map(|answer| full_grid(answer, puzzle)).dedup();
    Some(Chosen { answer, has_rival: grids.count() + zeros.zip(denials).count() > 1 })
}

/// A grid with no blanks, unless it is a clashing puzzle shown back.
fn full_grid<'a>(answer: &'a Answer, puzzle: &Record) -> Option<&'a Grid> {
    let Stated::Solution(grid) = &answer.stated else { return None };
    let is_echo = *grid == puzzle.grid && grid.clash().is_some();
    (!grid.values().contains(&0) && !is_echo).then_some(grid)
}

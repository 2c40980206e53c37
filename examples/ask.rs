//! The program's words and JSON from the library alone, which needs none of the program's crates:
//!
//! ```sh
//! cargo run --no-default-features --example ask -- explain puzzles/typo.txt
//! cargo run --no-default-features --example ask -- verify puzzles/clash.txt answer.txt --json
//! ```

use std::error::Error;
use std::fs::File;
use std::io::{self, Write};

use satoku::{
    AnswerReader, Comparison, Counting, ReadOptions, Reader, Rubric, Scale, Show, Shown, Solver,
    View,
};

const USAGE: &str = "usage: ask solve|count|explain|rate|hint|compare PUZZLE, or ask verify PUZZLE ANSWER; add --json for JSON";

fn main() -> Result<(), Box<dyn Error>> {
    let (flags, words): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|word| word == "--json");
    let ([question, path, rest @ ..], json) = (&words[..], !flags.is_empty()) else {
        return Err(USAGE.into());
    };
    let (record, notes) = Reader::new(File::open(path)?, ReadOptions::default()).only_puzzle()?;
    notes.iter().for_each(|note| eprintln!("{path}:{note}"));

    let (solver, puzzle, view) = (Solver::new(), &record.grid, View::of(&record));
    match (&**question, rest) {
        ("solve", []) => print(view.show(&solver.solve(puzzle)?), json)?,
        ("count", []) => print(view.show(&solver.count(puzzle, 1000)?), json)?,
        ("explain", []) => print(view.show(&solver.explain(puzzle)?), json)?,
        ("rate", []) => print(view.show(&solver.appraise(puzzle, Scale::Current)?), json)?,
        ("hint", []) => print(view.show(&solver.guide(puzzle, puzzle)?), json)?,
        ("verify", [answers]) => {
            let answer = AnswerReader::new(File::open(answers)?).only_for(&record);
            let mut rubric = Rubric::default();
            rubric.has_details = json;
            print(view.show(&solver.assess(puzzle, answer.as_ref(), rubric)?), json)?
        }
        ("compare", []) => match solver.compare(puzzle, 0, Counting::Placed)? {
            contest if json => println!("{}", serde_json::to_string(&contest)?),
            contest => println!("{}", Comparison::from_iter([contest])),
        },
        _ => return Err(USAGE.into()),
    }
    Ok(())
}

fn print(result: Shown<'_, impl Show>, json: bool) -> io::Result<()> {
    let mut text: Vec<u8> = Vec::new();
    if json {
        result.write_json(&mut text)
    } else {
        result.write(&mut text)
    }
    io::stdout().write_all(&text)
}

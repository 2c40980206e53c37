//! satoku beside other programs: interleaved runs, every answer checked, whole-process times.
//!
//! `cargo bench -- --help` lists the options, and `docs/performance.md` has the results.

mod contender;
mod interval;
mod measure;
mod stuck;
mod unsolvable;
mod workload;

use std::collections::HashSet;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Parser, ValueEnum};
use itertools::Itertools;

use contender::{Contender, Manner};
use measure::Usage;
use workload::Workload;

#[derive(Parser)]
#[command(bin_name = "cargo bench --")]
struct Arguments {
    /// Puzzle files, or folders of them; each is one row [default: generated puzzles]
    sets: Vec<PathBuf>,
    /// What the programs are asked to do
    #[arg(long, value_enum, default_value_t)]
    task: Task,
    /// satoku's arguments after the task; every ratio is to the first
    #[arg(long, value_name = "NAME=ARGUMENTS")]
    #[arg(default_values = ["satoku=--no-oracle -j 1", "confirmed=-j 1"])]
    satoku: Vec<String>,
    /// A program that reads puzzles and writes answers: by standard streams, or as {in} and {out}
    #[arg(long, value_name = "NAME=COMMAND")]
    peer: Vec<String>,
    /// A SAT solver, which gets the extended, pairwise, reduced formula as {in}
    #[arg(long, value_name = "NAME=COMMAND")]
    sat_peer: Vec<String>,
    /// A peer that reads f-puzzles JSON, and ends its output with a line of its own seconds
    #[arg(long, value_name = "NAME=COMMAND")]
    timed_peer: Vec<String>,
    /// Take ratios of wall time, not of CPU time, as suits programs on several threads
    #[arg(long)]
    wall: bool,
    /// Runs of each program on each input; the fastest counts
    #[arg(long, default_value_t = 5)]
    runs: usize,
    /// Where a count stops
    #[arg(long, default_value_t = 2)]
    limit: u64,
    /// Fill a 9x9 set with shuffled copies until it has this many puzzles
    #[arg(long, value_name = "PUZZLES", default_value_t = 100_000)]
    at_least: usize,
    /// Give each puzzle its own process, in this many shuffled copies [default: 3, above 9x9
    /// and under further rules]
    #[arg(long, value_name = "COPIES", value_parser = clap::value_parser!(u64).range(1..))]
    shuffles: Option<u64>,
    /// Give each file to its own process as it is written, for peers that read no other format
    #[arg(long, conflicts_with_all = ["shuffles", "sat_peer"])]
    as_written: bool,
    /// The first seed of the shuffles
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Stop a process after this much CPU time, and count that
    #[arg(long, value_name = "SECONDS", default_value_t = 60)]
    cap: u64,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum Task {
    /// Print a solution, or 0
    #[default]
    Solve,
    /// Print 0, for puzzles made unsolvable by three more givens that clash with none
    Refute,
    /// Print the number of solutions, or the limit and a +
    Count,
    /// Print a line that starts with the classic rating, or has it after the puzzle
    Rate,
    /// Print the steps to the next cell as JSON, where a puzzle first needs a step above 4.0
    Hint,
    /// Print every step that can be taken there
    List,
    /// Print the canonical form
    Canonical,
    /// Print {count} proper 9x9 puzzles, as many as --at-least says, in each of --shuffles processes
    Generate,
}

fn main() -> anyhow::Result<()> {
    if let Some(result) = measure::serve_if_asked() {
        return result;
    }
    let arguments = Arguments::parse();
    let own = arguments.satoku.iter().map(|spec| Contender::satoku(spec, &arguments));
    let peers = arguments.peer.iter().map(|spec| Contender::peer(spec, Manner::Plain));
    let sat_peers =
        arguments.sat_peer.iter().map(|spec| Contender::peer(spec, Manner::TakesDimacs));
    let timed_peers =
        arguments.timed_peer.iter().map(|spec| Contender::peer(spec, Manner::TimesItself));
    let contenders: Vec<Contender> =
        own.chain(peers).chain(sat_peers).chain(timed_peers).collect::<anyhow::Result<_>>()?;

    println!(
        "| set | program | CPU s | µs a puzzle | median ms a process | ratio | 90% interval | wall s | peak MB | capped |"
    );
    println!("|---|---|--:|--:|--:|--:|--:|--:|--:|--:|");
    let seconds = |usages: &[Usage]| -> Vec<f64> {
        usages
            .iter()
            .map(|it| if arguments.wall { it.wall } else { it.cpu }.as_secs_f64())
            .collect()
    };
    for workload in Workload::all(&arguments)? {
        let usages = race(&workload, &contenders, &arguments)?;
        let puzzles: usize = workload.inputs.iter().map(|input| input.size).sum();
        for (contender, own) in contenders.iter().zip(&usages) {
            let total = Usage::total(own);
            let (times, base) = (seconds(own), seconds(&usages[0]));
            let interval = interval::of_ratio(&times, &base, workload.copies);
            let time: f64 = times.iter().sum();
            let median =
                times.iter().sorted_by(|a, b| a.total_cmp(b)).nth(times.len() / 2).unwrap_or(&0.0);
            println!(
                "| {} | {} | {:.3} | {:.2} | {:.1} | {:.2} | {} | {:.3} | {:.0} | {} |",
                workload.name,
                contender.name,
                total.cpu.as_secs_f64(),
                time * 1e6 / puzzles as f64,
                median * 1e3,
                time / base.iter().sum::<f64>(),
                interval.map_or(String::new(), |[low, high]| format!("{low:.2} to {high:.2}")),
                total.wall.as_secs_f64(),
                total.peak_bytes as f64 / 1e6,
                total.capped
            );
        }
    }
    Ok(())
}

/// Each contender's usage on each input. They take turns, so that drift hits all alike.
fn race(
    workload: &Workload,
    contenders: &[Contender],
    arguments: &Arguments,
) -> anyhow::Result<Vec<Vec<Usage>>> {
    let cap = Duration::from_secs(arguments.cap);
    let mut usages: Vec<Vec<Usage>> = vec![Vec::new(); contenders.len()];
    for input in &workload.inputs {
        let mut best: Vec<Option<Usage>> = vec![None; contenders.len()];
        let mut right: HashSet<Vec<u8>> = HashSet::new();
        for _ in 0..arguments.runs {
            for (contender, best) in contenders.iter().zip(&mut best) {
                let usage = contender.run(input, arguments, cap, &mut right)?;
                *best = Some(best.map_or(usage, |best| best.fastest(usage)));
            }
        }
        usages.iter_mut().zip(best).for_each(|(usages, best)| usages.extend(best));
    }
    Ok(usages)
}

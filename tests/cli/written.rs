//! What the program writes reads back as the same puzzle, or is refused.

use itertools::Itertools;
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use satoku::{Format, Grid, ReadOptions, Record, Shape, Symbols};

use crate::satoku;

/// The puzzle in a text. Its blocks are stated only for a format that was named, and has no place for them.
fn read_back(text: &str, named: Option<Format>, shape: Shape) -> Grid {
    let mut options = ReadOptions::default();
    options.shape = named.is_some_and(|format| !format.keeps(shape)).then_some(shape);
    let (record, _) = Record::read(text, options).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(record.grid.unread().next(), None, "{text}");
    record.grid
}

fn count(puzzle: &Grid) -> String {
    satoku(&["count", "--no-oracle"], puzzle.to_text()).out
}

#[test]
fn every_command_writes_what_reads_back() {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let formats =
        Format::ALL.iter().copied().filter(|it| it.is_read() && it.is_written()).collect_vec();
    let mut refusals = 0;
    for round in 0..300 {
        let blocks = *["2x2", "2x3", "3x2", "4x2", "3x3", "5x2", "1x5"].choose(random).unwrap();
        let (seed, shape) = (round.to_string(), blocks.parse().unwrap());
        let mut order = vec!["generate", "--blocks", blocks, "--seed", &seed];
        if random.random_bool(0.2) {
            order.extend(["--rule", "odd r1c1 r2c3"]);
        }
        let source = satoku(&[&order[..], &["--to", "rules"]].concat(), "").out;
        let commands =
            [&order[..], &["convert"], &["minimal", "--strip"], &["canonical", "--distinct"]];
        let command = *commands.choose(random).unwrap();
        let expected: Grid = match command[0] {
            "minimal" => satoku(command, &source).out.parse().unwrap(),
            _ => source.parse().unwrap(),
        };

        let named = (command[0] == "convert" || random.random_bool(0.8))
            .then(|| *formats.choose(random).unwrap());
        let mut flags = vec!["--to-symbols", Symbols::ALL.choose(random).unwrap().name()];
        flags.extend(named.into_iter().flat_map(|format| ["--to", format.name()]));
        let ran = satoku(&[command, &flags].concat(), &source);
        if ran.code == 2 {
            assert!(["", "invalid\n"].contains(&&*ran.out), "{ran:?}");
            refusals += 1;
            continue;
        }
        let back = read_back(&ran.out, named, shape);
        let cells = expected.units().into_iter().flat_map(|(_, cells)| cells).collect_vec();
        let is_same = cells.iter().all(|&cell| back.candidates(cell) == expected.candidates(cell));
        assert!(is_same && count(&back) == "1\n", "{command:?} {flags:?} {ran:?}");
    }
    assert!((1..120).contains(&refusals), "{refusals}");
}

#[test]
fn candidates_keep_the_blocks() {
    let tall = satoku(&["generate", "--blocks", "3x2", "--seed", "1"], "").out;
    let loose = tall.replacen(['1', '2'], ".", 4).replace("rules 3x.", "rules 3x2");
    let jigsaw = "1...\n....\n....\n....\nregions\naaab\nabbb\ncccd\ncddd\n";
    for puzzle in [&tall, &loose, jigsaw] {
        let written = satoku(&["candidates", "--unique"], puzzle).out;
        assert_eq!(satoku(&["count"], &written).out, satoku(&["count"], puzzle).out, "{written}");
    }
}

#[test]
fn fog_is_kept_or_the_conversion_is_refused() {
    let fog = "tests/cases/meaning/fog.json";
    for format in ["rules", "fpuzzles", "link"] {
        let written = satoku(&["convert", fog, "--to", format], "").out;
        assert!(
            satoku(&["convert", "--to", "fpuzzles"], written)
                .out
                .contains(r#""foglight":["R1C1"]"#)
        );
    }
    let ran = satoku(&["convert", fog, "--to", "svg"], "");
    assert!(ran.result() == (2, "") && ran.err.contains("fog"), "{ran:?}");
}

#[test]
fn a_pill_that_runs_backwards_is_not_published() {
    for command in ["convert --to link", "solve --to link", "convert --to svg", "booklet"] {
        let arguments = command.split(' ').chain(["tests/cases/meaning/pill-backwards.txt"]);
        let ran = satoku(&arguments.collect_vec(), "");
        assert!(ran.result() == (2, "") && ran.err.contains("run backwards"), "{command} {ran:?}");
    }
}

fn json_in(link: &str) -> serde_json::Value {
    let packed =
        percent_encoding::percent_decode_str(link.trim().split_once("fpuzzles").unwrap().1);
    let units = lz_str::decompress_from_base64(&packed.decode_utf8().unwrap()).unwrap();
    serde_json::from_str(&String::from_utf16(&units).unwrap()).unwrap()
}

#[test]
fn a_link_has_a_solution_only_if_there_is_no_other() {
    for (puzzle, has_solution) in [("1...............", false), ("1..4..1..3..4..3", true)] {
        let json = json_in(&satoku(&["solve", puzzle, "--to", "link"], "").out);
        assert_eq!(json.get("solution").is_some(), has_solution);
        assert_eq!(json["grid"][0][1], serde_json::json!({}));
    }
}

#[test]
fn a_large_link_has_one_character_for_each_value() {
    let file = "puzzles/singles-16x16.txt";
    let link = satoku(&["convert", file, "--to", "link"], "").out;
    let json = json_in(&link);
    let values =
        json["solution"].as_array().unwrap().iter().map(|it| it.to_string().replace('"', ""));
    assert_eq!(values.unique().sorted().join(""), "123456789abcdefg");
    let line = |text: &str| satoku(&["convert", "--to", "line"], text).out;
    assert_eq!(line(&link), line(&crate::text_of(file)));
}

#[test]
fn a_released_link_has_no_unread_text() {
    for link in crate::text_of("tests/fixtures/links-1.txt").lines() {
        let puzzle: Grid = link.parse().unwrap();
        assert!(puzzle.is_variant() && puzzle.unread().next().is_none(), "{puzzle:?}");
    }
}

#[test]
fn a_link_that_could_not_be_read_is_refused() {
    let cells = (1..=32).map(|column| format!("r1c{column}")).join(" ");
    let puzzle = format!("rules 4x8\n{}", format!("whispers 1 {cells}\n").repeat(4900));
    let ran = satoku(&["convert", "--to", "link", "--timeout", "0.1"], puzzle);
    assert!(ran.result() == (2, "") && ran.err.contains("too large for a link"), "{}", ran.err);
}

#[test]
fn drawing_a_hint_ends_with_the_timeout() {
    let (puzzle, solver) = (crate::PUZZLE.parse().unwrap(), satoku::Solver::new());
    let (guidance, mut view) =
        (solver.guide_all(&puzzle, &puzzle).unwrap(), satoku::View::default());
    assert_eq!(view.show(&guidance).pictures().len(), guidance.steps().len());
    (view.deadline, view.has_diagrams) = (Some(std::time::Instant::now()), true);
    assert_eq!(view.show(&guidance).pictures().len(), 2);
    assert!(view.show(&guidance).to_string().ends_with("\nunknown"));
}

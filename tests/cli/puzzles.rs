//! `count`, `explain`, `generate` and `convert`.

use serde_json::json;

use crate::*;

const TWO_SOLUTIONS: &str = ".....1..1.43.31.";

#[test]
fn count_gives_a_number_or_the_limit() {
    assert_eq!(
        satoku(&["count", PUZZLE, TWO_SOLUTIONS, &".".repeat(81)], "").result(),
        (0, "1\n2\n1000+\n")
    );
    assert_eq!(
        satoku(&["count", "--limit", "2", UNSOLVABLE, TWO_SOLUTIONS], "").result(),
        (1, "0\n2+\n")
    );
    assert_eq!(
        satoku(&["count", "--limit", "99999999999", "--timeout", "0.05", &".".repeat(81)], "")
            .result(),
        (3, "unknown\n")
    );
}

#[test]
fn count_lists_solutions() {
    let listed = satoku(&["count", "--list", TWO_SOLUTIONS], "").out;
    assert_eq!(
        itertools::sorted(listed.lines()).collect::<Vec<_>>(),
        ["2431312412434312", "3421213412434312"]
    );
}

#[test]
fn explain_names_the_conflict_in_json() {
    let ran =
        satoku(&["explain", "--json", &format!("11{}", ".".repeat(79)), TWO_SOLUTIONS, PUZZLE], "");
    let objects = ran.json();
    assert_eq!(
        (ran.code, &objects[0]["conflict"], &objects[0]["reason"]),
        (1, &json!(["r1c1", "r1c2"]), &json!("two 1s in row 1"))
    );
    assert_eq!(
        [&objects[1]["verdict"], &objects[2]["verdict"], &objects[2]["difficulty"]],
        ["multiple", "unique", "easy"]
    );
}

#[test]
fn a_request_that_cannot_be_met_ends_with_a_message() {
    let ran = satoku(
        &["generate", "--blocks", "2x2", "--difficulty", "expert", "--count", "1000", "-j", "1"],
        "",
    );
    assert_eq!(ran.result(), (2, ""));
    assert!(ran.err.contains("had that difficulty"), "{ran:?}");
}

#[test]
fn convert_writes_each_format() {
    let formats = [
        ("blocks", "2 2\n1. .4\n.. 1.\n\n.3 ..\n4. .3\n"),
        ("spaced", "1 _ _ 4 \n_ _ 1 _ \n_ 3 _ _ \n4 _ _ 3 \n"),
        ("rows", "1..4\n..1.\n.3..\n4..3\n"),
        ("csv", "1,,,4\n,,1,\n,3,,\n4,,,3\n"),
        ("array", "[[1,0,0,4],[0,0,1,0],[0,3,0,0],[4,0,0,3]]\n"),
    ];
    for (format, text) in formats {
        assert_eq!(
            satoku(&["convert", "1..4..1..3..4..3", "--to", format], "").result(),
            (0, text)
        );
    }
    let wide = satoku(&["solve", "puzzles/letters-12x12.txt", "--to", "spaced"], "").out;
    assert!(wide.contains("12 ") && !wide.contains('C'));
}

#[test]
fn a_sheet_is_one_picture_with_filled_in_values_in_red() {
    let svg = satoku(&["--to", "svg", PUZZLE, UNSOLVABLE, PUZZLE], "").out;
    let counts = ["<svg", "</svg>", "fill=\"#c00\"", "fill=\"black\"", ">0</text>"]
        .map(|part| svg.matches(part).count());
    assert_eq!(counts, [1, 1, 2 * 45, 2 * 36, 1]);
}

#[test]
fn large_grids_take_the_whole_width_of_a_sheet() {
    let svg = satoku(&["--to", "svg", PUZZLE, "puzzles/letters-16x16.txt", PUZZLE, PUZZLE], "").out;
    let places = svg.lines().filter_map(|line| line.strip_prefix("<g transform=\"translate("));
    assert!(places.eq(["40 40)\">", "40 960)\">", "40 2800)\">", "960 2800)\">"]));
    assert!(svg.contains("width=\"184mm\" height=\"368mm\""));
}

#[test]
fn a_format_that_loses_the_shape_is_noted_once() {
    for (blocks, to, notes) in
        [("3x2", "line", 1), ("3x2", "blocks", 0), ("2x3", "csv", 0), ("5x1", "line", 0)]
    {
        let made = satoku(&["generate", "--count", "3", "--blocks", blocks, "--to", to], "");
        assert_eq!((made.code, made.err.matches("note:").count()), (0, notes), "{blocks} {to}");
    }
    assert!(satoku(&["convert", "puzzles/tall-6x6.txt", "--to", "csv"], "").err.contains("3x2"));
}

#[test]
fn a_side_output_never_overwrites_the_input() {
    let folder = Folder::new();
    let (input, other) = (folder.file("puzzle.txt", PUZZLE), folder.path("other"));
    for arguments in [
        &["prove", &input, "--cnf", &input, "--proof", &other][..],
        &["prove", &input, "--cnf", &other, "--proof", &input],
        &["compare", &input, "--chart", &input],
    ] {
        assert_eq!((satoku(arguments, "").code, &*text_of(&input)), (2, PUZZLE));
    }
}

#[test]
fn an_order_that_runs_dry_keeps_the_puzzles_that_were_made() {
    let folder = Folder::new();
    let path = folder.path("all.txt");
    let ran =
        satoku(&["generate", "--blocks", "1x2", "--count", "50", "--seed=1", "-o", &path], "");
    assert!(ran.code == 2 && ran.err.contains("no more than 8 different"), "{ran:?}");
    let kept = ran.err.trim_end().rsplit_once("its results are in ").unwrap().1;
    assert_eq!(
        text_of(kept),
        satoku(&["generate", "--blocks=1x2", "--count=8", "--seed=1"], "").out
    );
}

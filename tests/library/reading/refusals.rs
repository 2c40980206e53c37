//! Bad input gets an error with its place and cause.

use super::*;

#[test]
fn bad_input_is_refused_with_its_place_and_cause() {
    let grid = rows(".", "", "").join("\n");
    let refusals: [(Vec<u8>, &str); _] = [
        ("".into(), "1:1: expected a puzzle, found none"),
        ("just words\n".into(), "1:1: expected a puzzle, found none"),
        ("N/A\n".into(), "1:1: expected a puzzle, found a sign for missing data"),
        ("nan".into(), "1:1: expected a puzzle, found a sign for missing data"),
        ("-\n".into(), "1:1: expected a puzzle, found a sign for missing data"),
        ("0 3\n".into(), "1:1: expected a block size"),
        ("3 -3\n".into(), "1:3: expected a block size"),
        ("-3\n3\n".into(), "1:1: expected a block size"),
        ("99999999999999999999 3\n".into(), "1:1: expected a block size"),
        ("6 6\n".into(), "1:1: blocks of 6x6 have more than 32 cells"),
        ("3\n".into(), "1:2: expected the header's second number"),
        ("3 3\n".into(), "1:4: the input ends before the grid's first row"),
        (
            "2 2\n1. .5\n.. ..\n\n.. ..\n.. ..\n".into(),
            "2:5: expected a blank or a value from 1 to 4 in a 4x4 grid, found 5",
        ),
        ("2 2\n1. ..\n.. .\n\n.. ..\n.. ..\n".into(), "3:5: expected 4 cells in this row, found 3"),
        (
            "2 2\n1. ..\n.. ...\n\n.. ..\n.. ..\n".into(),
            "3:6: expected 4 cells in this row, found 5",
        ),
        ("2 2\n1. ..\n.. ..\n".into(), "3:6: the grid is cut off after 2 of its 4 rows"),
        (format!("2 3\n{grid}").into(), "2:7: expected 6 cells in this row, found 9"),
        (grid.replacen('8', "%", 1).into(), "2:5: expected a value or a blank, found `%`"),
        (
            rows("", ",", ",")[..8].join("\n").into(),
            "8:14: the grid is cut off after 8 of its 9 rows",
        ),
        (
            "1..4..1..3..4..5".into(),
            "1:17: the grid is cut off after 1 of its 16 rows; if this is a whole puzzle, give --from line",
        ),
        (PUZZLE[1..].into(), "1:81: expected the 81 cells of a 9x9 puzzle, found 80"),
        (format!("{},{SOLUTION}", &PUZZLE[1..]).into(), "1:81: expected the 81 cells"),
        (format!("{PUZZLE} {PUZZLE}").into(), "1:83: a second puzzle"),
        (b"\x7fELF\x02\x01\x01\0\0".into(), "1:5: expected text, found binary data"),
        (b"PK\x03\x04....".into(), "1:1: this is a workbook"),
        ("2 679 u1 4679 5 469 9 3 78\n".repeat(9).into(), "1:1: this is a pencil-mark grid"),
        ("[".repeat(99).into(), "1:33: lists are nested more than 32 deep"),
        (".".repeat(5 << 20).into(), "1:1: the line is longer than 4 MiB"),
    ];
    for (text, message) in refusals {
        let found = read(&text);
        assert!(
            matches!(&found[..], [error] if error.starts_with(message)),
            "{found:?} for {message}"
        );
    }
}

#[test]
fn a_bad_line_among_one_line_puzzles_costs_only_itself() {
    let text = format!("{}\n{PUZZLE}\nnonsense\n{PUZZLE}9\n\n{PUZZLE}\n", &PUZZLE[..20]);
    let records = Reader::new(text.as_bytes(), ReadOptions::default());
    let summary = records.map(|record| {
        record.map(|record| record.line).map_err(|error| (error.line(), error.is_recoverable()))
    });
    assert_eq!(
        summary.collect_vec(),
        [Err((1, true)), Ok(2), Err((3, true)), Err((4, true)), Ok(6)]
    );
}

#[test]
fn an_error_shows_its_line_with_a_caret() {
    let error = "1 _ _ _\n_ _ 7 _\n_ _ _ _\n_ _ _ _\n".parse::<satoku::Grid>().unwrap_err();
    assert!(format!("{error:#}").ends_with("found 7\n    _ _ 7 _\n        ^"), "{error:#}");
}

#[test]
fn an_error_blames_the_odd_row() {
    for (gap, at) in itertools::iproduct!(["", " ", ",", "\t"], 0..9) {
        let mut rows = rows("0", gap, gap);
        rows[at] = rows[at][1 + gap.len()..].into();
        let place = format!("{}:{}", at + 1, rows[at].len() + 1);
        assert_eq!(
            read(rows.join("\n")),
            [format!("{place}: expected 9 cells in this row, found 8")]
        );
    }
    let mut lists = wrapped(rows("0", ",", ","), "[", "]");
    lists[0] = lists[0].replacen("7,", "", 1);
    assert_eq!(
        read(format!("[{}]", lists.join(",\n"))),
        ["1:17: expected 9 cells in this row, found 8"]
    );
    assert!(
        read(rows(".", "", "").join("\n") + "\n.........")[1]
            .starts_with("10:1: this row is left over")
    );
}

#[test]
fn what_is_no_classic_puzzle_is_refused_by_name() {
    let grid = "[[1,0,0,0],[0,0,0,2],[0,3,0,0],[0,0,4,0]]";
    let refusals: [(Vec<u8>, &str); _] = [
        (b"\x89PNG\r\n\x1a\n\0\0".into(), "an image"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF".into(), "an image"),
        ("%PDF-1.7\n".into(), "a PDF"),
        ("<svg width='9'></svg>".into(), "an image"),
        ("<html><body/></html>".into(), "<html> is not part of an OpenSudoku file"),
        (b"\x93NUMPY\x01\0".into(), "NumPy"),
        ("c satoku format 1\np cnf 64 400\n1 0\n".into(), "a CNF formula"),
        ("p cnf 3 1\n1 -2 0\n".into(), "a CNF formula"),
        ("See https://example.org/daily\n".into(), "this link holds no grid"),
        (format!("{{\"cages\": [[1]],\n\"grid\": {grid}}}").into(), "`cages`"),
        (format!("[{{\"grid\": {grid}, \"thermos\": true}}]").into(), "`thermos`"),
        (format!("regions = {grid}\ngrid = {grid}").into(), "`regions`"),
        (format!("puzzle,cages\n{PUZZLE},aab\n").into(), "`cages`"),
        (".".repeat(369).into(), "a samurai"),
        (".".repeat(405).into(), "a samurai"),
        (format!("{}{:.<21}\n", "1........   ........2\n".repeat(6), 3).into(), "a samurai"),
        ("4j:1n4,ab".into(), "walls and sums of a Solo game"),
    ];
    for (text, name) in refusals {
        assert!(
            matches!(&read(&text)[..], [error] if error.contains(name)),
            "{:?} for {name}",
            read(&text)
        );
    }
    assert_eq!(
        read(format!("{{\"grid\": {grid}, \"cages\": [], \"region\": \"EU\"}}")),
        ["1......2.3....4."]
    );
}

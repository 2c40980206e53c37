//! `generate` to order, `canonical`, `minimal` and `booklet`.

use itertools::Itertools;

use crate::*;

#[test]
fn a_run_never_repeats_a_puzzle() {
    let made = |threads| {
        satoku(
            &["generate", "--blocks", "1x3", "--count", "30", "--seed", "Ada", "-j", threads],
            "",
        )
    };
    assert_eq!(made("1").out.lines().unique().count(), 30);
    assert_eq!(made("1"), made("3"));
    let ran = satoku(&["generate", "--blocks", "1x2", "--count", "9"], "");
    assert!(
        ran.code == 2
            && ran.out.lines().unique().count() == 8
            && ran.err.contains("no more than 8"),
        "{ran:?}"
    );
}

#[test]
fn any_text_is_a_seed() {
    let seeds = ["7", "007", "Ada", "ada", "", "Łukasz"];
    assert!(seeds.iter().map(|seed| satoku(&["generate", "--seed", seed], "").out).all_unique());
}

#[test]
fn a_bad_order_is_a_usage_error() {
    for order in [
        ["--rating", "4..3"],
        ["--rating", "4.25"],
        ["--clues", "x"],
        ["--technique", "guess"],
        ["--clues", "16"],
    ] {
        assert_eq!(satoku(&["generate", order[0], order[1]], "").result(), (2, ""));
    }
}

#[test]
fn each_puzzle_can_get_a_file() {
    let folder = Folder::new();
    let (made, converted) = (folder.path("made"), folder.path("converted"));
    assert_eq!(
        satoku(&["generate", "--count", "2", "--seed", "1", "--out-dir", &made], "").result(),
        (0, "")
    );
    let texts = ["000001.txt", "000002.txt"].map(|name| text_of(&format!("{made}/{name}")));
    assert_eq!(texts.concat(), satoku(&["generate", "--count", "2", "--seed", "1"], "").out);

    let ran = satoku(
        &["convert", "--to", "csv", "--out-dir", &converted],
        format!("{PUZZLE}\n123\n{SOLUTION}\n"),
    );
    let names = fs::read_dir(&converted)
        .unwrap()
        .map(|entry| entry.unwrap().file_name())
        .sorted()
        .collect_vec();
    assert!(ran.code == 2 && names == ["000001.csv", "000003.csv"], "{names:?}");

    let first = format!("{made}/000001.txt");
    assert_eq!(satoku(&["convert", &first, "--to", "rows", "--out-dir", &made], "").code, 2);
    assert_eq!(text_of(&first), texts[0]);
}

#[test]
fn distinct_keeps_the_first_of_each_class_as_it_came() {
    let puzzles = satoku(&["generate", "--count", "300", "--seed", "1"], "").out;
    let turned: String =
        puzzles.lines().map(|line| line.chars().rev().chain(['\n']).collect::<String>()).collect();
    assert_eq!(satoku(&["canonical"], &turned).out, satoku(&["canonical"], &puzzles).out);
    assert_eq!(
        satoku(&["canonical", "--distinct", "-j", "3"], puzzles.clone() + &turned).result(),
        (0, &*puzzles)
    );
    let ran = satoku(&["canonical", "puzzles/letters-12x12.txt"], "");
    assert!(ran.result() == (2, "invalid\n") && ran.err.contains("12x12"), "{ran:?}");
}

#[test]
fn a_distinct_table_keeps_its_header_and_its_bad_rows() {
    let table = "id,puzzle\na,\nb,1..4..1..3..4..3\nc,3..4..3..1..4..1\n";
    let expected = "id,puzzle,canonical\na,,invalid\nb,1..4..1..3..4..3,...1.12..23.3...\n";
    assert_eq!(satoku(&["canonical", "--distinct", "--append"], table).result(), (2, expected));
}

#[test]
fn minimal_keeps_the_minimal() {
    let puzzles = satoku(&["generate", "--count", "3", "--seed", "1"], "").out;
    assert_eq!(
        satoku(&["minimal"], format!("{PUZZLE}\n{puzzles}{UNSOLVABLE}\n")).result(),
        (0, &*puzzles)
    );
}

#[test]
fn no_booklet_is_written_with_a_gap_or_a_bad_puzzle() {
    let folder = Folder::new();
    let book = folder.file("book.pdf", "as it was");
    for (arguments, code, reason) in [
        (&[PUZZLE, "--title", "数独"][..], 2, "U+6570"),
        (&[PUZZLE, "--title", "two\nlines"], 2, "U+000A"),
        (&[PUZZLE, UNSOLVABLE], 1, "no solution"),
        (&["puzzles/several.txt"], 1, "several solutions"),
        (&["-"], 2, "found none"),
        (&["puzzles/killer.txt", "--per-page", "12"], 2, "type under 7 pt"),
        (&[PUZZLE, "--answers-per-page", "40", "--paper", "a5"], 2, "put fewer answers on a page"),
        (&[PUZZLE, "--answer-per-page", "4"], 2, "a similar argument exists: '--answers-per-page'"),
        (&[PUZZLE, "--paper", "1x1in"], 2, "type under 7 pt"),
        (&[PUZZLE, "--paper", "6x9"], 2, "such as 6x9in"),
        (
            &["puzzles/killer.txt", PUZZLE, "./puzzles/killer.txt"],
            2,
            "1 and 3 are the same: puzzles/killer.txt",
        ),
    ] {
        let ran = satoku(&[&["booklet", "-o", &book], arguments].concat(), "");
        assert!(ran.code == code && ran.err.contains(reason), "{ran:?}");
        assert_eq!((text_of(&book), folder.len()), ("as it was".into(), 1));
    }
    assert_eq!(satoku(&["booklet", PUZZLE, "--title", "", "-o", &book], "").code, 0);
    assert!(fs::read(&book).unwrap().starts_with(b"%PDF"));
}

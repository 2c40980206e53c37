//! `interactive` and `compare`.

use crate::*;

#[test]
fn the_dialogue_solves_a_file_by_the_strategy_asked() {
    for (strategy, count) in [(1, 46), (2, 45), (3, 45), (4, 45)] {
        let ran = satoku(&["interactive"], format!("{strategy}\r\npuzzles/assignment-2.txt\r\n"));
        assert_eq!(
            ran.result(),
            (
                0,
                &*format!(
                    "{}partial assignments needed to reach the solution : {count}\n",
                    spaced(SOLUTION)
                )
            )
        );
        assert!(ran.err.contains("try it"));
    }
}

#[test]
fn the_dialogue_thanks_for_anything_else() {
    for reply in [&b""[..], b"\n", b"0\n", b"5\n", b"1.0\n", b"quit\n", b"\xff\n"] {
        assert_eq!(satoku(&["interactive"], reply).result(), (0, "thank you\n"));
    }
}

#[test]
fn the_dialogue_needs_a_readable_file() {
    for replies in ["1\n", "1\nmissing.txt\n"] {
        assert_eq!(satoku(&["interactive"], replies).result(), (2, ""));
    }
}

#[test]
fn the_report_sets_the_strategies_apart_on_the_built_in_puzzles() {
    let folder = Folder::new();
    let ran = satoku(&["compare", "--chart", &folder.path("chart.svg")], "");
    assert!(ran.code == 0 && ran.out.starts_with("Strategy 4 improves"), "{ran:?}");
    assert_eq!(
        ["\nPuzzle A:\n", "\nPuzzle B:\n", "\nPuzzle C:\n", "solved, confirmed"]
            .map(|part| ran.out.matches(part).count()),
        [1, 1, 1, 12]
    );
    assert_eq!(text_of(&folder.path("chart.svg")).matches(">strategy ").count(), 12);
    for puzzle in &satoku(&["compare", "--json"], "").json()[1..] {
        let counts = puzzle["strategies"]
            .as_array()
            .unwrap()
            .iter()
            .map(|trial| trial["assignments"].as_u64().unwrap());
        assert!(counts.is_sorted_by(|more, fewer| more > fewer));
    }
}

#[test]
fn the_report_claims_no_improvement_that_it_does_not_show() {
    assert!(satoku(&["compare", PUZZLE], "").out.starts_with("Puzzle A:\n"));
}

#[test]
fn a_strategy_that_runs_out_of_time_does_not_stop_the_report() {
    let ran = satoku(&["compare", "--timeout", "0.01", "puzzles/hard-25x25.txt", PUZZLE], "");
    assert!(
        ran.code == 3 && ran.out.contains("more than ") && ran.out.contains("Puzzle B:"),
        "{ran:?}"
    );
}

#[test]
fn each_strategys_trace_replays_with_the_printed_count() {
    let folder = Folder::new();
    let trace = folder.path("trace");
    for puzzle in [
        "puzzles/compare-b.txt",
        "puzzles/typo.txt",
        "puzzles/clash.txt",
        "puzzles/letters-12x12.txt",
    ] {
        for strategy in ["1", "2", "3", "4"] {
            let options = ["--strategy", strategy, "--trace", &trace];
            let answer = satoku(&[&["solve", puzzle][..], &options].concat(), "").out;
            assert_eq!(answer, satoku(&["solve", puzzle, "--strategy", strategy], "").out);
            let ran = satoku(&[&["verify", puzzle, "-"][..], &options].concat(), answer);
            assert!(
                ran.code == 0 && ran.out.ends_with("as the count line says\n"),
                "{puzzle} {ran:?}"
            );
        }
    }
}

#[test]
fn a_trace_is_wrong_at_its_first_bad_step_and_unreadable_at_its_first_bad_word() {
    let verify = |trace: &str| {
        satoku(&["verify", PUZZLE, SOLUTION, "--strategy", "1", "--trace", "-"], trace)
    };
    assert_eq!(
        verify("place r1c2 1\r\n\rplace r1c5 6 why not\n").result(),
        (
            1,
            "wrong: line 3 of the trace: strategy 1 cannot place r1c5 6: allowed is the first empty cell (r1c4 5/6/9)\n"
        )
    );
    assert!(verify("").out.contains("it ends before the search does"));
    let ran = verify("place r1c2 1\nplace r0c2 1\n");
    assert!(ran.code == 2 && ran.err.contains("<stdin>:2:7: expected a cell"), "{ran:?}");
    assert_eq!(
        satoku(&["solve", PUZZLE, PUZZLE, "--strategy", "1", "--trace", "unused"], "").code,
        2
    );
}

#[test]
fn strategy_4_says_that_it_improves_only_where_it_does() {
    for (replies, improves) in [
        ("4\npuzzles/compare-b.txt\n", true),
        ("4\npuzzles/assignment-2.txt\n", false),
        ("3\npuzzles/compare-b.txt\n", false),
    ] {
        let ran = satoku(&["interactive"], replies);
        assert_eq!(
            (ran.code, ran.out.starts_with("Strategy 4 improves")),
            (0, improves),
            "{ran:?}"
        );
    }
}

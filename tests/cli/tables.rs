//! Tables: row k gets result k, and what goes back stays as it came.

use serde_json::json;

use crate::*;

const SMALL: &str = "1..4..1..3..4..3";
const SMALL_SOLUTION: &str = "1234341223414123";

#[test]
fn a_row_without_a_puzzle_keeps_its_place() {
    for (header, good, bad) in [
        (
            "id,puzzle,solution\n",
            "1,P,S\n",
            &["2,,S\n", ",,\n", "2,S\n", "2,oops,S\n", "#2,,S\n", "2,NA,S\n"][..],
        ),
        ("puzzle\n", "P\n", &["\"\"\n", "\n", "NA\n", "Oops\n"]),
        ("solution\tquiz\n", "S\tP\n", &["S\t\n", "S\n"]),
        ("", "7,P,S\n", &["7,,S\n", ",,\n"]),
        (
            "",
            "{\"puzzle\":\"P\",\"solution\":\"S\"}\n",
            &["{\"puzzle\":null,\"solution\":\"S\"}\n", "{\"puzzle\":\"\"}\n"],
        ),
    ] {
        for (bad, (puzzle, solution)) in
            itertools::iproduct!(bad, [(PUZZLE, SOLUTION), (SMALL, SMALL_SOLUTION)])
        {
            let fill = |text: String| text.replace('P', puzzle).replace('S', solution);
            let expect = |input: String, results: &str| {
                assert_eq!(
                    satoku(&["count"], fill(input.clone())).result(),
                    (2, results),
                    "{input}"
                )
            };
            expect(format!("{header}{good}{bad}{good}"), "1\ninvalid\n1\n");
            if !header.is_empty() {
                expect(format!("{header}{bad}{good}"), "invalid\n1\n");
            }
        }
    }
}

#[test]
fn a_column_is_chosen_by_name_or_number_and_never_by_chance() {
    let table = format!("a;b\n{PUZZLE};{UNSOLVABLE}\n");
    let count = |flags: &[&str], input: &str| satoku(&[&["count"], flags].concat(), input);
    assert!(
        count(&[], &table).err.contains("`a`, `b` could each be the one: choose with --column")
    );
    assert_eq!(count(&["--column", "A"], &table).result(), (0, "1\n"));
    assert_eq!(count(&["--column", "2"], &table).result(), (1, "0\n"));
    assert_eq!(count(&["--column", "2"], &table[4..]).result(), (1, "0\n"));
    assert_eq!(count(&["--column", "b"], &format!("My data\n{table}")).result(), (1, "0\n"));
    assert_eq!(
        count(&["--column", "b"], &json!({"a": PUZZLE, "b": UNSOLVABLE}).to_string()).result(),
        (1, "0\n")
    );
    assert!(count(&["--column", "c"], &table).err.contains("no column `c`; it has `a`, `b`"));
    assert_eq!(count(&["--column", "c"], &spaced(PUZZLE)).result(), (2, ""));
}

#[test]
fn append_keeps_every_byte_of_the_table() {
    let table = |ends: [&str; 4]| {
        let [header, first, second, third] = ends.map(str::as_bytes);
        let rows: [&[u8]; _] = [
            b"\xef\xbb\xbf# my set\r\nname; puzzle ;solution",
            header,
            b"\r\n\"a;\"\"b\"\"\r\nc\";",
            PUZZLE.as_bytes(),
            b"; \xe2\x80\x9c007 ",
            first,
            b"\r\ncaf\xe9;\"",
            UNSOLVABLE.as_bytes(),
            b"\";",
            second,
            b"\r\nshort",
            third,
            b"\r\n",
        ];
        rows.concat()
    };
    let appended = |command| {
        Command::new(SATOKU)
            .args([command, "--append"])
            .write_stdin(table([""; 4]))
            .output()
            .unwrap()
            .stdout
    };
    assert_eq!(appended("count"), table([";count", ";1", ";0", ";;;invalid"]));
    assert_eq!(
        appended("solve"),
        table([";solution_2", &format!(";{SOLUTION}"), ";0", ";;;invalid"])
    );
}

#[test]
fn append_serves_json_lines_and_plain_lines_and_refuses_grids() {
    let ran = satoku(
        &["count", "--append"],
        format!("{{ \"z\": 1.50, \"board\": \"{PUZZLE}\" }}\n{{oops\n"),
    );
    assert_eq!(
        ran.out,
        format!(
            "{{ \"z\": 1.50, \"board\": \"{PUZZLE}\" ,\"count\":\"1\"}}\n{{\"text\":\"{{oops\",\"count\":\"invalid\"}}\n"
        )
    );
    let ran = satoku(&["--append", "--strategy", "2"], format!("{PUZZLE}\n").repeat(2));
    assert_eq!(ran.out, format!("{PUZZLE},{SOLUTION},45\n").repeat(2));
    let ran = satoku(&["--append"], spaced(PUZZLE));
    assert!(ran.result() == (2, "") && ran.err.contains("--append needs a table"), "{ran:?}");
}

#[test]
fn verify_scores_the_column_that_it_is_told() {
    let folder = Folder::new();
    let rows = [
        format!("{SMALL},{SMALL_SOLUTION},{SMALL_SOLUTION}"),
        format!("{SMALL},1324341223414123,{SMALL_SOLUTION}"),
        format!(",{SMALL_SOLUTION},"),
        format!("{SMALL},,{SMALL_SOLUTION}"),
        "11..............,0,0".into(),
    ];
    let table = folder.file("table.csv", format!("puzzle,pred,solution\n{}\n", rows.join("\n")));
    let verify = |flags: &[&str]| satoku(&[&["verify", &table, &table], flags].concat(), "");
    let unsure = verify(&[]);
    assert!(unsure.result() == (2, "") && unsure.err.contains("--answer-column"), "{unsure:?}");
    assert_eq!(verify(&["--answer-column", "3"]).out, "right\nright\ninvalid\nright\nright\n");

    let scored = verify(&["--answer-column", "pred", "--append", "--stats"]);
    let verdicts: Vec<&str> =
        scored.out.lines().map(|row| row.split(',').nth(3).unwrap()).collect();
    assert_eq!(verdicts, ["verdict", "right", "wrong", "invalid", "wrong", "right"]);
    assert!(
        scored.err.contains(
            "answers: 4 (2 right, 2 wrong; 50.00% right)\nempty cells: 30 (18 right; 60.00% right)"
        ),
        "{scored:?}"
    );
}

#[test]
fn what_solve_prints_as_json_can_be_verified() {
    let folder = Folder::new();
    let puzzles = folder.file("puzzles", format!("{UNSOLVABLE}\n{PUZZLE}\n"));
    assert_eq!(
        satoku(&["verify", &puzzles, "-"], satoku(&[&puzzles, "--json"], "").out).out,
        "right\nright\n"
    );
}

#[test]
fn count_gives_json() {
    assert_eq!(
        satoku(
            &["count", "--json", "--limit", "3"],
            format!("{UNSOLVABLE}\n{}\nwhat\n", ".".repeat(81))
        )
        .json(),
        [
            json!({"verdict": "unsolvable", "count": 0, "exact": true, "oracle": "confirmed"}),
            json!({"verdict": "solved", "count": 3, "exact": false, "oracle": "confirmed"}),
            json!({"verdict": "invalid", "count": null, "exact": false, "oracle": "off"}),
        ]
    );
}

#[test]
fn results_stand_under_their_names_in_a_row_of_any_width() {
    for (row, back) in [
        ("2,P,x,y", "2,P,x,R,y"),
        ("2,P,x,", "2,P,x,R,"),
        ("2,P,\"a,\n\"\"b\",\"c,d\",e", "2,P,\"a,\n\"\"b\",R,\"c,d\",e"),
        ("2,P", "2,P,,R"),
    ] {
        for (command, names, results) in [
            ("count", "count", "1"),
            ("solve", "solution", SMALL_SOLUTION),
            ("rate", "rating,technique", "1.2,Hidden Single"),
            ("canonical", "canonical", "...1.12..23.3..."),
        ] {
            let table = format!("id,puzzle,n\n1,P,a\n{row}\n").replace('P', SMALL);
            let expected = format!("id,puzzle,n,{names}\n1,P,a,R\n{back}\n");
            let expected = expected.replace('P', SMALL).replace('R', results);
            assert_eq!(satoku(&[command, "--append"], table).result(), (0, &*expected));
        }
    }
}

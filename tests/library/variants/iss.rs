//! The text and the links of Interactive Sudoku Solver (ISS).

use itertools::Itertools;
use satoku::{Format, Grid, ReadOptions, Reader, Solver};

fn read(text: &str) -> Vec<Result<Grid, String>> {
    let records = Reader::new(text.as_bytes(), ReadOptions::default());
    records.map(|record| record.map(|it| it.grid).map_err(|error| error.to_string())).collect()
}

fn puzzle(text: &str) -> Grid {
    read(text).into_iter().exactly_one().expect(text).expect(text)
}

#[test]
fn items_become_our_named_rules() {
    for (items, rules) in [
        (".Cage~14~R1C1~R2C1", "cage 14 r1c1 r2c1"),
        (".Cage~0~R1C1~R2C2", "cage r1c1 r2c2"),
        (".Thermo~R1C1~R2C2~R3C3.AntiKnight", "thermo r1c1 r2c2 r3c3\nanti-knight"),
        (".Whisper~R1C1~R1C2", "whispers 5 r1c1 r1c2"),
        (".Whisper~4~R1C1~R1C2", "whispers 4 r1c1 r1c2"),
        (".Diagonal~1.Diagonal~-1", "diagonal+\ndiagonal-"),
        (
            ".WhiteDot~R1C1~R1C2.StrictKropki",
            "difference r1c1 r1c2\nnon-consecutive\nnegative-ratio",
        ),
        (".Quad~R2C2~1~2", "quadruple 1 2 r2c2 r2c3 r3c2 r3c3"),
        (".Sandwich~10~C3", "sandwich 10 r0c3"),
        (".XSum~R2~8~17", "x-sum 8 r2c0\nx-sum 17 r2c10"),
        (".Skyscraper~C4~~3", "skyscraper 3 r10c4"),
        (".LittleKiller~12~R7C1", "little-killer 12 r6c0 r7c1"),
        (".FullRank~R1~7", "full-rank 7 r1c0"),
        (".NumberedRoom~C1~5", "numbered-room 5 r0c1"),
        (".HiddenSkyscraper~C1~5", "hidden-skyscraper 5 r0c1"),
        (".Lunchbox~5~R1C1~R1C2~R1C3", "lunchbox 5 r1c1 r1c2 r1c3"),
        (".SumLine~10~R1C1~R1C2~R2C2~LOOP", "sum-line 10 r1c1 r1c2 r2c2 r1c1"),
        (".CountingCircles~R1C1~R2C5.GlobalEntropy", "counting-circles r1c1 r2c5\nglobal-entropy"),
    ] {
        let expected = puzzle(&format!("rules 3x3\n{}\n{rules}", ".".repeat(81)));
        assert_eq!(puzzle(items), expected, "{items}");
    }
}

/// The value in a row and a column of a 4x4 grid, which count from 1.
type Values<'a> = &'a dyn Fn(usize, usize) -> u8;
type Allows = fn(Values<'_>) -> bool;

#[test]
fn other_items_allow_just_the_grids_that_they_describe() {
    let solutions = |items: &str| -> Vec<Vec<u8>> {
        let all = crate::listed(&Solver::new(), &puzzle(&format!(".Shape~4x4{items}")), u64::MAX);
        all.iter().map(|grid| grid.values().to_vec()).sorted().collect()
    };
    let cases: [(&str, Allows); 11] = [
        (".~R1C1_2~R2C3_1_4", |at| at(1, 1) == 2 && [1, 4].contains(&at(2, 3))),
        (".Cage~7~R1C1~R1C1~R3C3", |at| 2 * at(1, 1) + at(3, 3) == 7 && at(1, 1) != at(3, 3)),
        (".Sum~6~R1C1~R2C3~R3C2", |at| at(1, 1) + at(2, 3) + at(3, 2) == 6),
        (".ContainExact~2_2~R1C1~R2C3~R3C2", |at| {
            [at(1, 1), at(2, 3), at(3, 2)].iter().filter(|&&value| value == 2).count() == 2
        }),
        (".CountDistinct~R1C1~R2C3~R3C2~R4C4", |at| {
            [at(2, 3), at(3, 2), at(4, 4)].iter().unique().count() == usize::from(at(1, 1))
        }),
        // Bits 1 and 6 of the table are set: a 1 before a 2, and a 2 before a 3.
        (".Pair~CB~~R1C1~R2C3", |at| [(1, 2), (2, 3)].contains(&(at(1, 1), at(2, 3)))),
        // The pattern is `1.[34]`.
        (".Regex~MS5bMzRd~~R1C1~R2C3~R4C4", |at| at(1, 1) == 1 && at(4, 4) >= 3),
        (".Or.Cage~3~R1C1~R2C3.And.~R1C1_4.Thermo~R3C1~R3C2.End.End", |at| {
            at(1, 1) + at(2, 3) == 3 || (at(1, 1) == 4 && at(3, 1) < at(3, 2))
        }),
        // The targets are the first cell and the sixth.
        (".Replicate~h.Thermo~R1C1~R1C2.End", |at| at(1, 1) < at(1, 2) && at(2, 2) < at(2, 3)),
        (".ValueIndexing~R1C1~R1C2~R3C3~R3C4", |at| {
            at(1, 2) <= 2 && at(3, 2 + usize::from(at(1, 2))) == at(1, 1)
        }),
        (".EqualSum~R1C1~R1C2~-~R3C3", |at| at(1, 1) + at(1, 2) == at(3, 3)),
    ];
    let all = solutions("");
    assert_eq!(all.len(), 288);
    for (items, allows) in cases {
        let kept = all.iter().filter(|grid| allows(&|row, column| grid[4 * row + column - 5]));
        let expected = kept.cloned().collect_vec();
        assert!((1..288).contains(&expected.len()), "{items}");
        assert_eq!(solutions(items), expected, "{items}");
    }
}

#[test]
fn lines_and_links_hold_the_same_puzzle() {
    let expected = puzzle(".Shape~6x6.Cage~7~R1C1~R2C1.~R3C3_5");
    assert_eq!((expected.shape().side(), expected.values()[14]), (6, 5));
    for text in [
        ".Shape~6x6\n.Cage~7~R1C1~R2C1\n.~R3C3_5\n",
        "\u{feff}  .Shape~6x6\r\n.Cage~7~R1C1\r\n  ~R2C1 \r\n.~R3C3_5",
        "https://example.org/Interactive-Sudoku-Solver/?q=.Shape~6x6.Cage~7~R1C1~R2C1.~R3C3_5",
        "https://example.org/?a=b&q=.Shape%7E6x6.Cage%7E7%7ER1C1%7ER2C1.%7ER3C3_5#top",
    ] {
        assert_eq!(puzzle(text), expected, "{text}");
    }
    assert_eq!(puzzle(&expected.to_text()), expected);
    assert_eq!(read(".AntiKnight\n\n.AntiKing").len(), 2);
    assert!(Format::Iss.is_read() && !Format::Iss.is_written());
}

#[test]
fn what_cannot_be_said_is_refused_by_name_and_place() {
    for (text, parts) in [
        (".Cage~3~R1C1~R1C2\n.Var~X~Shade~81", ["2:2:", "`Var` needs a hidden layer"]),
        (".AntiKnight.Wormhole~R1C1", ["1:13:", "`Wormhole` is none"]),
        (".Or.Thermo~R1C1~R1C2", ["1:2:", "`Or` has no `End`"]),
        (".Shape~4x4.Thermo~R1C1~R5C2", ["1:12:", "`Thermo`"]),
        (".Cage~x~R1C1", ["`Cage` takes a number", "`x`"]),
        (".Shape~4x6", ["1:2:", "`Shape`"]),
        (".Shape~4x4.~R1C1_1\n.Shape~4x4.~R1C1_2", ["2:1:", "if this is another puzzle"]),
    ] {
        let error = read(text).remove(0).expect_err(text);
        assert!(parts.iter().all(|part| error.contains(part)), "{text}: {error}");
    }
}

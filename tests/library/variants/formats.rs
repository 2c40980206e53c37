//! Variants as text.

use itertools::{Itertools, iproduct};
use satoku::{Drawing, Format, Grid, ReadOptions, Reader, Recipe, Shape, Solver, Style};

use super::samples::NAMES;
use super::{Case, variant};
use crate::{generated, grid, listed, proper_puzzles, shape};

fn written(puzzle: &Grid, format: Format) -> String {
    let mut text = Vec::new();
    Style::new(format).draw(Drawing::new(puzzle), &mut text);
    String::from_utf8(text).unwrap()
}

/// Each item, with its rules in one order, then each unread text, and then each note.
fn read(text: &str) -> Vec<String> {
    let mut reader = Reader::new(text.as_bytes(), ReadOptions::default());
    let items = reader.by_ref().collect_vec();
    let summaries = items
        .iter()
        .map(|item| item.as_ref().map_or_else(ToString::to_string, |it| summary(&it.grid)));
    let unread =
        items.iter().flatten().flat_map(|it| it.grid.unread()).map(|it| format!("unread {it}"));
    summaries.chain(unread).chain(reader.take_notes().iter().map(ToString::to_string)).collect()
}

fn summary(puzzle: &Grid) -> String {
    let rules = puzzle.rules().iter().map(|rule| format!("; {rule}")).sorted().join("");
    format!("{} {puzzle}{rules}", puzzle.shape())
}

fn solutions(puzzle: &Grid) -> Vec<String> {
    let listed = listed(&Solver::new().with_oracle(false), puzzle, u64::MAX);
    listed.iter().map(Grid::to_string).sorted().collect()
}

fn killers(blocks: &str) -> Vec<Grid> {
    let mut recipe = Recipe::new(shape(blocks), 2);
    recipe.is_killer = true;
    generated(&Solver::new(), &recipe, 3).into_iter().map(Result::unwrap).collect()
}

/// Each cage's sum and cells.
fn cages(killer: &Grid) -> Vec<(usize, Vec<usize>)> {
    let cage = |text: String| {
        let numbers = text
            .split(|sign: char| !sign.is_ascii_digit())
            .filter_map(|it| it.parse().ok())
            .collect::<Vec<usize>>();
        let cell = |pair: &[usize]| (pair[0] - 1) * killer.shape().side() + pair[1] - 1;
        (numbers[0], numbers[1..].chunks(2).map(cell).collect())
    };
    killer.rules().iter().map(|rule| cage(rule.to_string())).collect()
}

#[test]
fn every_rule_survives_both_formats() {
    for (name, (blocks, seed)) in
        iproduct!(NAMES, ["2x2", "3x2", "3x3", "1x5"].into_iter().zip(0..))
    {
        let puzzle =
            Case::new(blocks, &[name, NAMES[10 + (name.len() * 7 + seed as usize) % 36]], seed)
                .puzzle;
        for format in [Format::Rules, Format::Fpuzzles] {
            let text = written(&puzzle, format);
            let back: Grid = text.parse().unwrap_or_else(|error| panic!("{error:#} in {text}"));
            assert_eq!(solutions(&back), solutions(&puzzle), "{text}");
            // Some of the samples' lines leap on purpose.
            let mut items = read(&text.repeat(2));
            items.retain(|item| !item.contains("which do not touch"));
            assert_eq!(items, [summary(&back), summary(&back)]);
            assert_eq!(written(&back, format), text);
        }
    }
}

#[test]
fn rules_follow_a_grid_in_any_layout() {
    let layouts = [
        Format::Blocks,
        Format::Spaced,
        Format::Line,
        Format::Rows,
        Format::Csv,
        Format::Array,
        Format::Pretty,
    ];
    for (blocks, format, gap) in
        iproduct!(["2x2", "2x3", "3x3", "4x4"], layouts, ["", "\n", "# rules\n"])
    {
        let sparse = crate::edited(&Grid::empty(shape(blocks)), |values| {
            (values[5], values[15]) = (shape(blocks).side() as u8, 1)
        });
        let classic = proper_puzzles(blocks, 1).remove(0);
        let mut text = String::new();
        let mut expected = Vec::new();
        for (mut puzzle, rules) in [
            (classic.clone(), &[][..]),
            (sparse, &["x r1c1 r1c2", "anti-king"]),
            (classic, &["diagonal-"]),
        ] {
            text += &format!("{}{gap}{}\n\n", written(&puzzle, format), rules.join("\n"));
            rules.iter().for_each(|rule| puzzle.add_rule(rule.parse().unwrap()).unwrap());
            expected.push(summary(&puzzle));
        }
        assert_eq!(read(&text), expected, "{text}");
    }
}

#[test]
fn bare_lines_resume_after_any_other_line() {
    let line = format!("{}\n", proper_puzzles("3x3", 1)[0]);
    for other in ["", "\n", "# remark\n", "Title:\n", "windoku\n", "// remark\nwindoku\n"] {
        let text = format!("{}{other}{}", line.repeat(3), line.repeat(2000));
        let mut reader = Reader::new(text.as_bytes(), ReadOptions::default());
        let (mut bare, mut variants) = (0, 0);
        while let Some(record) = reader.next() {
            variants += usize::from(record.unwrap().grid.is_variant());
            bare += reader.bare_lines().count();
        }
        assert!(bare > 1950, "{bare} after {other:?}");
        assert_eq!(variants, usize::from(other.contains("windoku")));
    }
}

#[test]
fn a_rule_among_many_bare_lines_is_found_wherever_the_buffer_ends() {
    let line = proper_puzzles("3x3", 1)[0].to_string();
    for (before, ending) in iproduct!(0..220, ["\n", "\r\n"]) {
        let text = format!(
            "{}{}windoku",
            " ".repeat(before % 83),
            format!("{line}{ending}").repeat(before + 1)
        );
        let variants = Reader::new(text.as_bytes(), ReadOptions::default())
            .positions(|it| it.unwrap().grid.is_variant());
        assert!(variants.eq([before]));
    }
}

#[test]
fn a_title_that_names_a_rule_stays_a_title() {
    let rows = "1..4\n..1.\n.3..\n4..3\n";
    for text in [
        format!("diagonal\n{rows}windoku\n{rows}"),
        format!("{rows}\nWindoku\n{rows}"),
        format!("{rows}Arrow 2\n{rows}"),
        format!("{rows}X-Wing r1c2 r1c4\n{rows}"),
        format!("Regions\n{rows}Cages\n{rows}"),
        format!("https://sudokupad.app/8rrr3nrDqF\n{rows}{rows}"),
    ] {
        let items = read(&text);
        assert_eq!(items[..2], ["2x2 1..4..1..3..4..3"; 2], "{text}");
        assert!(items[2].starts_with("unread "), "{items:?}");
    }
}

#[test]
fn a_slip_in_a_rule_is_never_silent() {
    let slips = [
        "diagonal anti-king",
        "thermo r1c3-r1c4",
        "thermo r2c1->r2c2",
        "German whispers r1c3 r1c4",
        "kropki white r1c3 r1c4",
        "Cage 7 A3 A4",
        "* cage 7 r1c3 r1c4",
        "cage: 7 = r1c2+r1c3",
        "diagonal, anti-king",
        "disjoint groups",
        "diagonl",
        "diagonals",
        "diagonal (both)",
        "- diagonal",
        "Rules: diagonal",
        "jigsaw",
        "anti-knigt",
        "little killer 7 r0c1 r1c2",
        "Rules:\nAnti Knight",
    ];
    let grids = [
        "1...\n....\n....\n....\n".into(),
        "rules 2x2\n1...............\n".into(),
        format!("1{}\n", ".".repeat(80)),
        format!("1{} ", ".".repeat(80)),
    ];
    for (grid, slip) in iproduct!(grids, slips) {
        assert_ne!(read(&format!("{grid}{slip}\n")), read(&grid), "{grid}{slip}");
    }
}

#[test]
fn killers_are_read_in_each_form() {
    for killer in killers("3x3") {
        let (cages, expected) = (cages(&killer), [summary(&killer)]);
        let cage_of =
            |cell: usize| cages.iter().position(|(_, cells)| cells.contains(&cell)).unwrap();
        let each = |text: &dyn Fn(usize) -> String| (0..81).map(text).collect_vec();
        let letters = each(&|cell| {
            char::from(b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"[cage_of(cell)])
                .into()
        });
        let rows = letters.chunks(9).map(|row| row.join(" ")).join("\n");
        let typed = format!("cages\n{rows}\nsums {}\n", cages.iter().map(|cage| cage.0).join(" "));
        assert_eq!(read(&typed), expected);
        assert_eq!(
            read(&format!("{typed}\n{typed}")),
            [expected.clone(), expected.clone()].concat()
        );
        assert_eq!(read(&format!("{}\n\n{typed}", ".".repeat(81))), expected);

        let codes =
            each(&|cell| format!("{}:", 256 * cages[cage_of(cell)].0 + cage_of(cell))).concat();
        assert_eq!(read(&format!("3x3::k:{codes}")), expected);
        assert_eq!(read(&format!("3x3:d:k:{codes}")), [format!("{}; diagonal", expected[0])]);

        let sums = each(&|cell| {
            format!("{:02}", cages.iter().find(|cage| cage.1[0] == cell).map_or(0, |cage| cage.0))
        })
        .concat();
        assert_eq!(
            read(&format!("https://example.org/killersudoku.htm?bd={},{sums}", letters.concat())),
            expected
        );

        // Each cell points to one that is joined to the cage's first already.
        let mut signs = ['0'; 81];
        for (sum, cells) in &cages {
            signs[cells[0]] = char::from_digit(*sum as u32, 36).unwrap().to_ascii_uppercase();
            for (&from, &to, _) in iproduct!(cells, cells, cells).cycle().take(1000) {
                let step = [(-1, '<'), (1, '>'), (-9, '^'), (9, 'v')]
                    .into_iter()
                    .find(|(step, _)| to as isize - from as isize == *step);
                if let (Some((_, sign)), '0', true) =
                    (step, signs[from], signs[to] != '0' && (from % 9).abs_diff(to % 9) < 2)
                {
                    signs[from] = sign;
                }
            }
        }
        assert_eq!(read(&String::from_iter(signs)), expected);
    }
}

#[test]
fn jigsaws_are_read_as_a_line_and_as_letters() {
    let (givens, labels) = ("1........................", "1112211322433324435544555");
    let mut puzzle = grid("1x5", givens);
    puzzle.add_rule(format!("regions {}", labels.chars().join(" ")).parse().unwrap()).unwrap();
    let rows = labels.as_bytes().chunks(5).map(|row| String::from_utf8_lossy(row)).join("\n");
    for text in [
        format!("{givens}{labels}"),
        format!("{givens} {labels}"),
        format!("name {givens} | {labels} easy"),
        format!("1....\n{}\n{rows}", ".....\n".repeat(4)),
        format!(
            "1,,,,\n{}{}",
            ",,,,\n".repeat(4),
            rows.lines().map(|row| row.chars().join(",")).join("\n")
        ),
        format!("1 5\n1 . . . .\n{}regions\n{rows}", ". . . . .\n".repeat(4))
            .replace(". ", ".")
            .replace("1 .", "1."),
    ] {
        assert_eq!(read(&text), [summary(&puzzle)], "{text}");
    }
    let classic = proper_puzzles("3x3", 1).remove(0);
    assert_eq!(read(&format!("{classic} {}", solutions(&classic)[0])), [summary(&classic)]);
}

#[test]
fn each_of_many_one_line_jigsaws_keeps_the_map_below_it() {
    let map = (0..81).map(|cell| (cell / 9 + 1).to_string()).join("");
    let found = read(&format!("1{}\n{map}\n", ".".repeat(80)).repeat(3));
    assert!(found.len() == 3 && found.iter().all(|it| it.contains("regions")), "{found:?}");
}

#[test]
fn a_field_holds_whatever_a_line_may() {
    let marks = "1234".repeat(15) + "12..";
    for line in ["2x2x:1n4", "2x2:1n4", "https://example.org/solo.html#2x2x%3A1n4", &marks] {
        assert_eq!(read(&format!("id,puzzle\n7,{line}\n")), read(line));
        assert!(read(line)[0].starts_with("2x2 "), "{line}");
    }
}

#[test]
fn solo_ids_bring_their_rules() {
    assert_eq!(read("2x2x:1n4"), ["2x2 1..............4; diagonal"]);
    // Solo made these, and promises one solution.
    for id in [
        "6jk:zj,ba_a_a__a_b__aaacfaabb_a_ae_,aa_aa_aa_aa___a___ba__b__a_________baaaa,13a6a11_8b6c11a7b5_5a11a5a8_5_5b8b12c",
        "2x3xk:zj,__aa_aa__a___aa_abca_aa___aa__________aa_,7_6_6a7c8a12a3_9_9_4e8a11_7a14_5e10b",
    ] {
        assert_eq!(solutions(&id.parse().unwrap()).len(), 1);
    }
}

#[test]
fn marks_are_read_as_a_line_and_as_a_forum_grid() {
    for (blocks, seed) in iproduct!(["2x2", "2x3", "3x3"], [0, 1, 2, 6]) {
        let puzzle = Case::new(blocks, &["candidates"; 12], seed).puzzle;
        let text = written(&puzzle, Format::Marks);
        assert_eq!(solutions(&text.parse().unwrap()), solutions(&puzzle), "{text}");
        if puzzle.shape() == Shape::CLASSIC && seed != 6 {
            let lists = text
                .trim()
                .as_bytes()
                .chunks(9)
                .map(|cell| format!("{:10}", String::from_utf8_lossy(cell).replace('.', "")))
                .collect_vec();
            let rows = lists
                .chunks(9)
                .map(|row| format!("| {} |\n", row.chunks(3).map(<[String]>::concat).join("| ")))
                .collect_vec();
            let drawn = format!(
                ".----.----.\n{}'----'----'\n",
                rows.chunks(3).map(<[String]>::concat).join(":----+----:\n")
            );
            assert_eq!(read(&drawn), read(&text), "{drawn}");
        }
    }
}

/// lz-string's Base64 form, in the plainest way: every character is new.
fn packed(text: &str, repeats: usize) -> String {
    let mut bits = Vec::new();
    let mut put = |number: usize, width: u32| bits.extend((0..width).map(|bit| number >> bit & 1));
    let mut size: usize = 3;
    for (nth, byte) in text.bytes().enumerate() {
        put(0, size.ilog2() + 1);
        put(byte.into(), 8);
        size += 1 + usize::from(nth > 0);
    }
    for _ in 0..repeats {
        put(size, size.ilog2() + 1);
        size += 1;
    }
    put(2, size.ilog2() + 1);
    let alphabet = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    let sign = |six: &[usize]| {
        char::from(alphabet[(0..6).fold(0, |all, nth| 2 * all + six.get(nth).unwrap_or(&0))])
    };
    bits.chunks(6).map(sign).collect()
}

#[test]
fn links_are_unpacked_within_a_bound() {
    let puzzle = variant(shape("2x2"), &["thermo r1c1 r2c2", "cage 5 r4c1 r4c2"]);
    let json = written(&puzzle, Format::Fpuzzles);
    let payload = packed(&json, 20);
    for link in [
        format!("https://www.f-puzzles.com/?load={payload}"),
        format!("f-puzzles.com/?load={}&solve=1", payload.replace('+', "%2B").replace('/', "%2F")),
        format!("https://sudokupad.app/fpuzzles{}?setting-nogrid=1", payload.replace('+', " ")),
        format!("fpuz{payload}"),
    ] {
        assert_eq!(read(&link), [summary(&puzzle)], "{link}");
    }
    assert!(read(&format!("fpuz{}", packed(&json, 3000)))[0].contains("longer than 1 MiB"));
    assert!(read(&format!("fpuz{}", &payload[..200]))[0].contains("cut off"));
}

#[test]
fn faults_are_named_at_their_place() {
    let rows = "....\n....\n....\n....\n";
    let json = |more: &str| format!("{{\"size\":2,\"grid\":[[{{}},{{}}],[{{}},{{}}]],\n{more}}}");
    for (text, fault) in [
        (format!("{rows}thremo r1c1 r1c2"), "5:1: there is no rule `thremo`"),
        (format!("{rows}anti-queen"), "5:1: there is no rule `anti-queen`"),
        (format!("{rows}diagonal\nknightmove"), "6:1: there is no rule `knightmove`"),
        (format!("{rows}cage 5 r1c1 r1c5"), "5:13: in `cage`, r1c5 lies outside a 4x4 grid"),
        (format!("{rows}cage 5 r1c1 r1c1"), "5:13: in `cage`, r1c1 stands twice"),
        (format!("{rows}cage 5 a1 a2"), "5:8: expected a cell such as r3c7, found `a1`"),
        (format!("{rows}v r1c1 r1c3"), "5:1: `v` takes two cells that share an edge"),
        (format!("{rows}sandwich 5 r1c1"), "5:12: in `sandwich`, r1c1 is not beside a row"),
        (format!("{rows}entropic r1c1 r1c2"), "split into thirds"),
        (format!("{rows}regions\nAAAB\nABBB\nCCDD\nCDDD"), "the region of r3c1 has 3 cells, not 4"),
        (
            "cages\naabb\nccdd\naabb\nccdd\nsums 3 7".into(),
            "6:9: expected `sums` and a number for each of the 8 cages, found 2",
        ),
        ("cage 5 r1c1 r1c2\n".into(), "1:1: this rule follows no grid"),
        ("rules 9x9\n".into(), "1:7: expected a block's rows and columns alone"),
        (
            format!("rules 2x2\ndiagonal\n{rows}"),
            "3:1: expected a rule: the grid of givens goes above",
        ),
        ("cages\naa--\n----\n----\n--bb\nsums 3 7".into(), "expected a row of letters"),
        ("1........................ 111221132243332443554455".into(), "a label for each cell"),
        (json("\"killercage\":[{\"cells\":[\"R1C1\"],\"sum\":2}]"), "has `sum`"),
        (json("\"dutchie\":[{}]"), "2:11: this puzzle has `dutchie`"),
        (json("\"negative\":[\"foo\"]"), "`negative foo`"),
        (
            json("\"killercage\":[{\"cells\":[\"R1C1\"],\"value\":\"<3\"}]"),
            "expected a whole number, found `<3`",
        ),
        (json("\"odd\":[{\"cell\":\"R3C1\"}]"), "2:8: in `odd`, r3c1 lies outside"),
        (json("\"circle\":[{\"cells\":[]}]"), "unread {\"circle\":"),
        (json("\"ruleset\":\"Grey cells are prime.\""), "unread Grey cells are prime."),
        ("https://f-puzzles.com/?id=y82pttpx".into(), "network"),
        ("https://sudokupad.app/8rrr3nrDqF".into(), "network"),
        (
            format!(
                "https://sudokupad.app/scl{}",
                packed("{\"id\":\"a\",\"cells\":[[],[],[],[]]}", 0)
            ),
            "only as drawings",
        ),
        (format!("{}1243", "1234".repeat(15)), "1:63: expected the mark 3 or a dot"),
    ] {
        assert!(
            read(&text).iter().any(|item| item.contains(fault)),
            "{:?} for {fault}",
            read(&text)
        );
    }
}

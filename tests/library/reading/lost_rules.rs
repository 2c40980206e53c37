//! A rule in any container and any spelling is applied, refused or kept as unread text.

use itertools::{Itertools, iproduct};
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};
use satoku::{Grid, ReadOptions, Reader, RuleKind, Shape};

use super::PUZZLE;
use crate::full_grid;

/// Each rule's name, its field in f-puzzles, and its numbers and cells.
const RULES: &str = "diagonal//;diagonal+//;diagonal-//;windoku//;disjoint/disjointgroups/;\
    anti-knight/antiknight/;anti-king/antiking/;non-consecutive/nonconsecutive/;negative-ratio//;\
    negative-xv//;regions/region/aabbaabbccddccdd;candidates/givenPencilMarks/1 2 r1c2;odd//r1c2;even//r1c2;\
    minimum//r1c2;maximum//r1c2;column-indexer/columnindexer/r1c2;row-indexer/rowindexer/r1c2;\
    extra-region/extraregion/r1c2 r5c5;cage/killercage/9 r1c1 r1c2;renban//r1c1 r1c2;\
    difference//r1c1 r1c2;ratio//r1c1 r1c2;x/xv/r1c1 r1c2;v/xv/r1c1 r1c2;\
    quadruple//1 r1c1 r1c2 r2c1 r2c2;thermo/thermometer/r1c1 r1c2;\
    slow-thermo/slowthermometer/r1c1 r1c2;arrow//r1c1 r1c2 r1c3;pill/arrow/2 r1c1 r1c2 r1c3 r1c4;\
    double-arrow/doublearrow/r1c1 r1c2 r1c3;palindrome//r3c3 r4c4;between/betweenline/r1c1 r1c2 r1c3;\
    whispers//r1c1 r1c2;region-sum/regionsumline/r1c3 r1c4;entropic/entropicline/r1c1 r1c2 r1c3;\
    modular/modularline/r1c1 r1c2 r1c3;zipper/zipperline/r1c1 r1c2 r1c3;clone//r1c1 r5c5;\
    little-killer/littlekillersum/9 r0c3 r1c2;sandwich/sandwichsum/9 r0c1;x-sum/xsum/9 r0c1;\
    skyscraper//3 r0c1;nabner//r1c1 r1c2;lockout//r1c1 r1c2 r1c3;box-indexer/boxindexer/r1c2;\
    greater//r1c1 r1c2;given//5 r1c2 r1c3;full-rank//5 r0c1;numbered-room//5 r0c1;hidden-skyscraper//5 r0c1;\
    lunchbox//5 r1c1 r1c2 r1c3;sum-line//9 r1c1 r1c2;counting-circles//r1c1 r5c5;global-entropy//;\
    sum//9 r1c1 r1c2;product//8 r1c1 r1c2;require//r1c1 + r1c2 == 9;\
    everywhere//r1c1 != r3c3;along//'a < b' r1c1 r1c2;among//'a < b' r1c1 r1c2;pattern//'1.' r1c1 r1c2;\
    automaton//'0 1 0, accept 0' r1c1;either//odd r1c1 or even r1c2";

/// `P` is the puzzle, `N` the name, `A` the numbers and cells, and `V` those or else `true`.
const CONTAINERS: [&str; 16] = [
    r#"{"puzzle": "P", "N": "V"}"#,
    r#"{"puzzle": "P", "extra": ["N A"]}"#,
    r#"{"id": 1, "puzzle": "P", "meta": {"N": ["V"]}}"#,
    "[\n {\"N\": \"V\",\n  \"grid\": \"P\"}\n]",
    "puzzle = [\"P\"]\nextra = [\"N A\"]",
    "puzzle,N\nP,V",
    "puzzle,N\nP,\nP,V",
    "id;puzzle;kind\n1;P;classic\n2;P;N A",
    r#"<opensudoku><game data="P"/><N value="V"/></opensudoku>"#,
    r#"<opensudoku><note>N A</note><game data="P"/></opensudoku>"#,
    r#"<opensudoku><game data="P" kind="N A"/></opensudoku>"#,
    "N A\nP",
    "P\nN A",
    "P\nP\nN A\nP",
    "P N A",
    "https://example.org/play?puzzle=P&N=L",
];

/// Whether anything shows that the text is more than classic puzzles. The `given` above shows as a clash.
fn is_loud(text: &str) -> bool {
    let mut reader = Reader::new(text.as_bytes(), ReadOptions::default());
    let is_classic = |grid: Grid| {
        grid.rules().is_empty() && grid.unread().next().is_none() && grid.clash().is_none()
    };
    !reader.all(|record| record.is_ok_and(|it| is_classic(it.grid)))
}

fn misspelt(name: &str, random: &mut ChaCha8Rng) -> String {
    let (mut letters, at) = (name.chars().collect_vec(), random.random_range(0..name.len()));
    match random.random_range(0..4) {
        0 if at > 0 => letters.swap(at - 1, at),
        1 if at > 0 => drop(letters.remove(at)),
        2 => letters[at] = 'q',
        _ => letters.insert(at, letters[at]),
    }
    letters.into_iter().collect()
}

#[test]
fn a_rule_is_applied_refused_or_kept_as_unread() {
    let rules = RULES.split(';').map(|rule| rule.split('/').collect_tuple().unwrap()).collect_vec();
    assert!(
        RuleKind::ALL.iter().all(|kind| rules.iter().any(|(name, _, _)| *name == kind.to_string()))
    );
    let (mut random, mut lost) = (ChaCha8Rng::seed_from_u64(0), Vec::new());
    for (&(name, field, cells), container, spelling) in iproduct!(&rules, CONTAINERS, 0..6) {
        let name = match spelling {
            0 => name.into(),
            1 => if field.is_empty() { name } else { field }.into(),
            _ => misspelt(name, &mut random),
        };
        let solution = full_grid(Shape::CLASSIC).shuffled(random.random()).to_string();
        let puzzle: String =
            solution.chars().map(|it| if random.random_bool(0.3) { it } else { '0' }).collect();
        let value = if cells.is_empty() { "true" } else { cells };
        let fill = |sign: char| match sign {
            'P' => puzzle.clone(),
            'N' => name.clone(),
            'A' => cells.into(),
            'V' => value.into(),
            'L' => value.replace(' ', ","),
            _ => sign.into(),
        };
        let text: String = container.chars().map(fill).collect();
        lost.extend((!is_loud(&text)).then(|| text.replace(&puzzle, "P")));
    }
    assert!(lost.is_empty(), "{} lost: {:#?}", lost.len(), &lost[..lost.len().min(60)]);
}

#[test]
fn an_ordinary_data_set_stays_quiet() {
    for text in [
        "id,source,puzzle,rating,difficulty,region,minimum\n7,puzzles0_kaggle,P,2.6,Very hard,Europe,17",
        "puzzle,diagonal,variant\nP,false,classic\nP,0,",
        "puzzle,reply\nP,\"r1c2 is 1, as the diagonal shows\"",
        r#"{"id": 7, "puzzle": "P", "source": "The Times", "tags": ["hard", "x-wing"], "ratio": 0.4}"#,
        r#"<opensudoku><name>Easy ones</name><level>easy</level><game data="P"/></opensudoku>"#,
        "Puzzle 12 (medium)\nP",
    ] {
        assert!(
            !is_loud(
                &text
                    .replace("P,", "@,")
                    .replace("\"P\"", "\"@\"")
                    .replace("\nP", "\n@")
                    .replace('@', PUZZLE)
            ),
            "{text}"
        );
    }
}

#[test]
fn a_key_that_may_mean_something_else_is_not_refused() {
    let puzzle = "1..4..1..3..4..3";
    for text in [
        r#"{"size": 4, "grid": [[1,0,0,4],[0,0,1,0],[0,3,0,0],[4,0,0,3]], "ratio": 0.4}"#.into(),
        format!(r#"{{"puzzle": "{puzzle}", "sudokupad": "https://example.org/abc123"}}"#),
        format!(r#"{{"puzzle": "{puzzle}", "skyscraper": true}}"#),
        format!("puzzle,skyscrapers,clones\n{puzzle},2,0"),
    ] {
        assert_eq!(super::read(&text), [puzzle], "{text}");
    }
}

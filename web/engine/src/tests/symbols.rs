//! The page's answers are in the puzzle's own symbols.

use serde_json::{Value, json};

use super::page::{ask, read_one};

/// The symbols of a 16x16 in each alphabet, by the alphabet's name.
const ALPHABETS: [(&str, &str); 6] = [
    ("1-9A-W", "1 2 3 4 5 6 7 8 9 A B C D E F G"),
    ("0-F", "0 1 2 3 4 5 6 7 8 9 A B C D E F"),
    ("0-f", "0 1 2 3 4 5 6 7 8 9 a b c d e f"),
    ("A-Y", "A B C D E F G H I J K L M N O P"),
    ("decimal", "1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16"),
    ("decimal-0", "0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15"),
];

/// The rows of a solved 16x16, whose first row has the symbols in their order.
fn solution_in(symbols: &[&str]) -> String {
    let row = |row: usize| {
        let cells = (0..16).map(|column| symbols[(4 * row + row / 4 + column) % 16]);
        cells.collect::<Vec<&str>>().join(" ") + "\n"
    };
    (0..16).map(row).collect()
}

fn words(answer: &Value) -> &str {
    answer["words"].as_str().unwrap()
}

#[test]
fn the_board_a_hint_and_a_mark_use_the_puzzles_symbols() {
    for (name, symbols) in ALPHABETS {
        let symbols: Vec<&str> = symbols.split(' ').collect();
        let solution = solution_in(&symbols);
        // Only r1c1 is empty, and it takes the first symbol.
        let puzzle = read_one(&format!("rules 4x4\nsymbols {name}\n.{}", &solution[1..]));

        let board = ask("board", puzzle.clone());
        assert_eq!(board["symbols"], json!(symbols));
        let picture = board["layers"]["givens"].as_str().unwrap();
        let times_drawn = |symbol: &str| picture.matches(&format!(">{symbol}</text>")).count();
        assert_eq!((times_drawn(symbols[0]), times_drawn(symbols[15])), (15, 16), "{name}");

        let progress = json!({ "puzzle": puzzle, "entries": [], "marks": [] });
        let hint = ask("hint", json!({ "progress": progress, "eureka": false }));
        let step = words(&hint["stages"][2]);
        assert!(step.ends_with(&format!("So r1c1 is {}.", symbols[0])), "{name}: {step}");

        let mark = |answer: &str| ask("mark", json!({ "puzzle": puzzle, "answer": answer }));
        assert_eq!(words(&mark(&solution)), "right", "{name}");
        let wrong = mark(&format!("{}{}", symbols[1], &solution[1..]));
        assert!(words(&wrong).starts_with("wrong: r1c1 and r1c2 clash"), "{name}: {wrong}");
    }
}

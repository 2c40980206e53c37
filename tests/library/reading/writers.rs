//! Every layout that the manual promises, written without the library's help.

use itertools::Itertools;

/// A puzzle's rows of values, with 0 for a blank, and its block shape.
pub struct Puzzle {
    pub rows: Vec<Vec<u8>>,
    pub height: usize,
    pub width: usize,
}

pub struct Layout {
    pub name: &'static str,
    pub write: fn(&Puzzle) -> String,
    /// What comes before, between and after several puzzles. `None` if a file holds one.
    pub joins: Option<[&'static str; 3]>,
    /// The sides that it can hold.
    pub sides: std::ops::RangeInclusive<usize>,
    pub states_shape: bool,
}

type Cells = Vec<Vec<String>>;

impl Puzzle {
    fn side(&self) -> usize {
        self.rows.len()
    }

    fn spelled(&self, blank: &str, spell: impl Fn(u8) -> String) -> Cells {
        let cell = |&value: &u8| if value == 0 { blank.into() } else { spell(value) };
        self.rows.iter().map(|row| row.iter().map(cell).collect()).collect()
    }

    fn symbols(&self, blank: &str) -> Cells {
        self.spelled(blank, |value| {
            char::from_digit(value.into(), 36).unwrap().to_uppercase().collect()
        })
    }

    fn numbers(&self, blank: &str) -> Cells {
        self.spelled(blank, |value| value.to_string())
    }

    fn floats(&self, blank: &str, ending: &str) -> Cells {
        self.spelled(blank, |value| format!("{value}{ending}"))
    }

    fn line(&self, blank: &str) -> String {
        self.symbols(blank).concat().concat()
    }

    fn columns(&self) -> Self {
        let rows =
            (0..self.side()).map(|at| self.rows.iter().map(|row| row[at]).collect()).collect();
        Self { rows, ..*self }
    }

    fn givens(&self) -> impl Iterator<Item = (usize, usize, u8)> {
        let cells = itertools::iproduct!(0..self.side(), 0..self.side());
        cells
            .map(|(row, column)| (row + 1, column + 1, self.rows[row][column]))
            .filter(|given| given.2 > 0)
    }

    /// Rows of blocks between `edges`, with a rule between bands and, if `is_closed`, around them.
    fn framed(
        &self,
        cells: Cells,
        gap: &str,
        [left, bar, right]: [&str; 3],
        stroke: &str,
        is_closed: bool,
    ) -> String {
        let row = |row: &Vec<String>| {
            format!(
                "{left}{}{right}\n",
                row.chunks(self.width).map(|block| block.join(gap)).join(bar)
            )
        };
        let rows = cells.iter().map(row).collect_vec();
        let rule = rows[0].chars().map(|sign| match sign {
            '\n' => "\n",
            '|' if !stroke.is_empty() => "+",
            '║' => "╬",
            _ => stroke,
        });
        let rule: String = rule.collect();
        let bands = rows.chunks(self.height).map(|band| band.concat()).join(&rule);
        if is_closed { format!("{rule}{bands}{rule}") } else { bands }
    }

    fn counted(&self, from: usize, label: impl Fn(usize) -> String) -> Vec<String> {
        (from..from + self.side()).map(label).collect()
    }
}

fn lines(cells: Cells, gap: &str) -> String {
    cells.iter().map(|row| row.join(gap) + "\n").collect()
}

fn padded(cells: Cells, width: usize) -> Cells {
    cells.iter().map(|row| row.iter().map(|cell| format!("{cell:>width$}")).collect()).collect()
}

fn beside(labels: Vec<String>, cells: Cells) -> Cells {
    labels.into_iter().zip(cells).map(|(label, row)| [vec![label], row].concat()).collect()
}

fn below(corner: Option<&str>, labels: Vec<String>, cells: Cells) -> Cells {
    [vec![corner.map(String::from).into_iter().chain(labels).collect()], cells].concat()
}

fn nested(cells: Cells, [open, comma, close]: [&str; 3], between: &str) -> String {
    format!(
        "{open}{}{close}",
        cells.iter().map(|row| format!("{open}{}{close}", row.join(comma))).join(between)
    )
}

fn markdown(cells: Cells) -> String {
    let rows = cells.iter().map(|row| format!("| {} |\n", row.join(" | "))).collect_vec();
    format!("{}{}|\n{}", rows[0], "|---".repeat(cells[0].len()), rows[1..].concat())
}

fn number(label: usize) -> String {
    label.to_string()
}

fn quoted(label: usize) -> String {
    format!("\"{label}\"")
}

fn r_name(label: usize) -> String {
    format!("\"V{label}\"")
}

fn letter(label: usize) -> String {
    char::from(b'A' + label as u8).into()
}

fn pandas(puzzle: &Puzzle, cells: Cells) -> Cells {
    below(Some(""), puzzle.counted(0, number), beside(puzzle.counted(0, number), cells))
}

/// As R prints a matrix, 13 columns at a time.
fn r_print(puzzle: &Puzzle, blank: &str) -> String {
    let part = |columns: &[usize]| {
        let cells = puzzle
            .numbers(blank)
            .iter()
            .map(|row| columns.iter().map(|&at| row[at].clone()).collect())
            .collect();
        let labels = columns.iter().map(|at| format!("[,{}]", at + 1)).collect();
        lines(
            padded(
                below(
                    Some(""),
                    labels,
                    beside(puzzle.counted(1, |row| format!("[{row},]")), cells),
                ),
                5,
            ),
            " ",
        )
    };
    (0..puzzle.side()).collect_vec().chunks(13).map(part).collect()
}

fn solo(puzzle: &Puzzle) -> String {
    let runs = puzzle
        .rows
        .concat()
        .chunk_by(|left, right| (*left == 0) == (*right == 0))
        .map(|run| match run[0] {
            0 => run.chunks(26).map(|blanks| char::from(b'a' + blanks.len() as u8 - 1)).collect(),
            _ => run.iter().join("_"),
        })
        .collect::<String>();
    format!("{}x{}:{runs}\n", puzzle.height, puzzle.width)
}

fn saved_game(puzzle: &Puzzle, version: usize, notes: &str) -> String {
    // The player has entered a 1 in every third empty cell.
    let cell = |(index, &value): (usize, &u8)| match value {
        0 => format!("{}|{notes}|1|", u8::from(index % 3 == 0)),
        _ => format!("{value}|{notes}|0|"),
    };
    let cells: String = puzzle.rows.concat().iter().enumerate().map(cell).collect();
    format!("<game state=\"1\" data=\"version: {version}&#10;{cells}\" />\n")
}

fn keyed(cells: Vec<String>) -> String {
    format!(
        "{{{}}}",
        cells.iter().enumerate().map(|(key, cell)| format!("\"{key}\":{cell}")).join(",")
    )
}

const APART: Option<[&str; 3]> = Some(["", "\n", ""]);
const PACKED: Option<[&str; 3]> = Some(["", "", ""]);
const JSON: [&str; 3] = ["[", ",", "]"];
const XML: Option<[&str; 3]> =
    Some(["<?xml version=\"1.0\"?>\n<opensudoku>\n<name>Mine</name>\n", "", "</opensudoku>\n"]);

#[rustfmt::skip]
pub fn layouts() -> Vec<Layout> {
    let any = |name, joins, write| Layout { name, write, joins, sides: 4..=25, states_shape: false };
    let shaped = |name, joins, write| Layout { states_shape: true, ..any(name, joins, write) };
    let classic = |name, joins, write| Layout { sides: 9..=9, ..any(name, joins, write) };
    let large = |name, joins, write| Layout { sides: 6..=25, ..any(name, joins, write) };
    vec![
        any("line", PACKED, |p| p.line(".") + "\n"),
        large("line of zeros", PACKED, |p| p.line("0") + "\n"),
        classic("line of dashes", PACKED, |p| p.line("-") + "\n"),
        classic("line of o", PACKED, |p| p.line("o") + "\n"),
        any("line with id and rating", PACKED, |p| format!("a17 {}  7.2 # hard\n", p.line("."))),
        large("spread line", PACKED, |p| p.numbers("0").concat().join(" ") + "\n"),
        large("titled lines", APART, |p| format!("Medium 1\n{}\n", p.line("."))),
        classic("qqwing", PACKED, |p| format!("{}\nNumber of Givens: 24\nDifficulty: Expert\n", p.line("."))),
        classic("HoDoKu", PACKED, |p| format!(":0000:x:{}:::\n", p.spelled(".", |v| format!("{}{v}", ["", "+"][usize::from(v % 2)])).concat().concat())),
        shaped("Solo", PACKED, solo),

        any("rows", APART, |p| lines(p.symbols("."), "")),
        any("Euler", PACKED, |p| format!("Grid 01\n{}", lines(p.symbols("0"), ""))),
        classic("rows of x", APART, |p| lines(p.symbols("X"), "")),
        classic("rows of o", APART, |p| lines(p.symbols("o"), " ")),
        classic("SadMan", PACKED, |p| format!("[Puzzle]\n{}", lines(p.symbols("."), ""))),
        any("spaced", APART, |p| lines(p.numbers("_"), " ")),
        any("aligned", APART, |p| lines(padded(p.numbers("0"), 2), " ")),
        any("fenced", APART, |p| format!("```text\n{}```\n", lines(p.numbers("."), " "))),
        shaped("blocks", APART, |p| format!("{} {}\n{}", p.height, p.width, p.framed(p.symbols("."), "", ["", " ", ""], "", false))),
        shaped("N R C", APART, |p| format!("{} {} {}\n{}", p.side(), p.height, p.width, lines(p.numbers("0"), " "))),
        shaped("Norvig", APART, |p| p.framed(p.symbols("."), " ", ["", " |", " "], "-", false)),
        shaped("Simple Sudoku", APART, |p| p.framed(p.symbols("."), "", ["", "|", ""], "-", false)),
        shaped("frame", APART, |p| p.framed(p.symbols("."), " ", ["| ", " | ", " |"], "-", true)),
        shaped("frame with spaces", APART, |p| p.framed(p.symbols(" "), " ", ["| ", " | ", " |"], "-", true)),
        shaped("tight frame with spaces", APART, |p| p.framed(p.symbols(" "), "", ["|", "|", "|"], "-", true)),
        shaped("wide frame with spaces", APART, |p| p.framed(p.symbols(" "), "   ", ["| ", " | ", " |"], "-", true)),
        shaped("frame of numbers with spaces", APART, |p| p.framed(padded(p.numbers(""), 2), " ", ["| ", " | ", " |"], "-", true)),
        shaped("box drawing", APART, |p| p.framed(p.symbols(" "), " │ ", ["║ ", " ║ ", " ║"], "═", true)),
        any("Markdown", APART, |p| markdown(p.symbols(" "))),
        any("Markdown with a header", APART, |p| markdown(below(None, p.counted(1, |n| format!("c{n}")), p.symbols(" ")))),
        any("book", APART, |p| lines(padded(below(Some(""), p.counted(1, number), beside(p.counted(0, letter), p.numbers("."))), 2), " ")),

        any("CSV", APART, |p| lines(p.numbers(""), ",")),
        any("CSV of zeros", APART, |p| lines(p.numbers("0"), ",")),
        any("semicolons", APART, |p| lines(p.floats("", ",0"), ";")),
        any("tabs", APART, |p| lines(p.numbers(""), "\t")),
        any("quoted CSV", APART, |p| lines(p.spelled("\"\"", |v| quoted(v.into())), ",")),
        any("titled CSV", APART, |p| format!("My puzzle\n{}", lines(p.numbers(""), ","))),

        any("to_csv", APART, |p| lines(pandas(p, p.floats("", ".0")), ",")),
        any("to_csv without index", APART, |p| lines(below(None, p.counted(0, number), p.numbers("0")), ",")),
        any("to_csv without header", APART, |p| lines(beside(p.counted(0, number), p.numbers("")), ",")),
        any("pandas print", APART, |p| lines(padded(pandas(p, p.floats("NaN", ".0")), 4), "  ")),
        any("pandas print of NA", APART, |p| lines(padded(pandas(p, p.numbers("<NA>")), 4), "  ")),
        any("pandas print of empty strings", APART, |p| lines(padded(pandas(p, p.numbers("")), 2), " ")),
        any("to_markdown", APART, |p| markdown(pandas(p, p.numbers("0")))),
        any("to_json", None, |p| keyed(p.columns().numbers("null").into_iter().map(keyed).collect())),
        any("to_json records", None, |p| format!("[{}]", p.numbers("null").into_iter().map(keyed).join(","))),
        any("to_json split", None, |p| format!("{{\"columns\":[{0}],\"index\":[{0}],\"data\":{1}}}", p.counted(0, number).join(","), nested(p.numbers("0"), JSON, ","))),
        any("write.csv", APART, |p| lines(below(Some("\"\""), p.counted(1, r_name), beside(p.counted(1, quoted), p.numbers("NA"))), ",")),
        any("write.csv with dimnames", APART, |p| lines(below(Some("\"\""), p.counted(1, quoted), beside(p.counted(1, quoted), p.numbers("0"))), ";")),
        any("write.csv without row names", APART, |p| lines(below(None, p.counted(1, r_name), p.numbers("NA")), ",")),
        any("write.table", APART, |p| lines(below(None, p.counted(1, r_name), beside(p.counted(1, quoted), p.numbers("0"))), " ")),
        any("R print", APART, |p| r_print(p, "NA")),
        any("dput", PACKED, |p| format!("structure(c({}), dim = c({1}L, {1}L))\n", p.columns().floats("NA", "L").concat().join(", "), p.side())),
        any("R matrix", PACKED, |p| format!("m <- matrix(c({}), nrow = {}, byrow = TRUE)\n", p.numbers("0").concat().join(","), p.side())),
        any("savetxt", APART, |p| lines(p.spelled("0.000e+00", |v| format!("{:.3}e+0{}", f64::from(v) / [1.0, 10.0][usize::from(v > 9)], u8::from(v > 9))), " ")),

        any("JSON", PACKED, |p| nested(p.numbers("0"), JSON, ",") + "\n"),
        any("JSON collection", Some(["[\n", ",\n", "\n]\n"]), |p| format!("  {{\n    \"id\": 7,\n    \"board\": {}\n  }}", nested(p.numbers("null"), JSON, ",\n      "))),
        any("JSON strings", Some(["[", ", ", "]\n"]), |p| format!("\"{}\"", p.line("."))),
        any("Python", PACKED, |p| format!("board = {}\n", nested(p.spelled("'.'", |v| format!("'{v}'")), ["[", ", ", "]"], ",\n    "))),
        any("NumPy print", APART, |p| nested(padded(p.floats("nan", "."), 3), ["[", " ", "]"], "\n ") + "\n"),
        any("NumPy repr", PACKED, |p| format!("array({}, dtype=uint8)\n", nested(p.numbers("0"), ["[", ", ", "]"], ",\n       "))),
        any("NumPy scalars", PACKED, |p| nested(p.spelled("np.int64(0)", |v| format!("np.int64({v})")), ["[", ", ", "]"], ", ") + "\n"),
        any("C", PACKED, |p| format!("int grid[{0}][{0}] = {1};\n", p.side(), nested(p.numbers("0"), ["{", ", ", "}"], ",\n"))),
        any("MATLAB", PACKED, |p| format!("A = [{}];\n", p.numbers("0").iter().map(|row| row.join(" ")).join(";\n"))),
        any("MiniZinc", None, |p| format!("% data\nn = {};\nstart = [|\n{}|];\n", p.side(), p.numbers("0").iter().map(|row| row.join(", ")).join("|\n"))),
        any("array2d", None, |p| format!("x = array2d(1..n, 1..n, [\n{}]);\n", p.numbers("_").iter().map(|row| row.join(", ")).join(",\n"))),

        any("triples", None, |p| p.givens().map(|(r, c, v)| format!("{r},{c},{v}\n")).collect()),
        any("triples under a size", None, |p| format!("{}\n{}\n{}", p.side(), p.givens().count(), p.givens().map(|(r, c, v)| format!("{r}\t{c}\t{v}\n")).join(""))),
        any("named triples", None, |p| format!("row,col,value\n{}", p.givens().map(|(r, c, v)| format!("{r},{c},{v}\n")).join(""))),
        any("ASP", None, |p| p.givens().map(|(r, c, v)| format!("initial({r},{c},{v}).\n")).collect()),
        Layout { sides: 4..=9, ..any("DIMACS", None, |p| format!("c givens\np cnf {} {}\n{}", 111 * p.side(), p.givens().count(), p.givens().map(|(r, c, v)| format!("{r}{c}{v} 0\n")).join(""))) },
        any("dense DIMACS", None, |p| format!("p cnf {} {}\n{}", p.side().pow(3), p.givens().count(), p.givens().map(|(r, c, v)| format!("{} 0\n", ((r - 1) * p.side() + c - 1) * p.side() + usize::from(v))).join(""))),

        classic("OpenSudoku", XML, |p| format!("<game data='{}'/>\n", p.line("0"))),
        classic("OpenSudoku 1", XML, |p| saved_game(p, 1, "1,2,")),
        classic("OpenSudoku 2", XML, |p| saved_game(p, 2, "6")),
        classic("OpenSudoku 4", XML, |p| saved_game(p, 4, "0|12")),

        any("table", Some(["id,puzzle,comment\n", "", ""]), |p| format!("17,{},\"one, two\"\n", p.line("."))),
        large("TSV table", Some(["rating\tboard\n", "", ""]), |p| format!("7.2\t{}\n", p.line("0"))),
        any("JSON Lines", PACKED, |p| format!("{{\"id\": 3, \"puzzle\": \"{}\"}}\n", p.line("."))),
    ]
}

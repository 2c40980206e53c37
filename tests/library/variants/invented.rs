//! Random rules of one's own: their texts, and their meanings written out afresh.

use std::rc::Rc;

use itertools::{Itertools, iproduct};
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;

/// A row and a column, from 1.
pub type At = (i32, i32);
/// The value in each cell of a full grid.
pub type Values<'a> = &'a dyn Fn(At) -> i32;

type Test = Rc<dyn Fn(Values<'_>) -> bool>;
type Comparison = (&'static str, fn(&i128, &i128) -> bool);

#[derive(Clone)]
pub struct Invented {
    pub text: String,
    pub holds: Test,
}

/// `None` where Python would raise an error. The letters `a`, `b` and `c` are the cells of row 0.
type Evaluate = Rc<dyn Fn(Values<'_>) -> Option<i128>>;

#[derive(Clone)]
struct Expression {
    text: String,
    /// How tightly it binds: from 0 for `if` to 8 for what never needs parentheses.
    binding: u8,
    /// The most that it or any part of it can be.
    largest: i128,
    value: Evaluate,
}

impl Expression {
    /// Its text with no more parentheses than Python needs, so that precedence is tested too.
    fn at_least(&self, binding: u8) -> String {
        if self.binding >= binding { self.text.clone() } else { format!("({})", self.text) }
    }

    fn is_true(&self, values: Values<'_>) -> bool {
        (self.value)(values).is_some_and(|value| value != 0)
    }
}

fn name((row, column): At) -> String {
    if row == 0 { ["a", "b", "c"][column as usize].into() } else { format!("r{row}c{column}") }
}

fn floor(a: i128, b: i128) -> Option<i128> {
    let toward_zero = a.checked_div(b)?;
    Some(toward_zero - i128::from((a - toward_zero * b) * b < 0))
}

fn expression(depth: u32, cells: &[At], random: &mut ChaCha8Rng) -> Expression {
    let atom = |text: String, largest: i128, value: Evaluate| Expression {
        text,
        binding: 8,
        largest,
        value,
    };
    if depth == 0 {
        let some = (0..5).map(|_| *cells.choose(random).unwrap()).collect_vec();
        return match random.random_range(0..12) {
            0..3 => {
                let number = random.random_range(0..7);
                atom(number.to_string(), number, Rc::new(move |_| Some(number)))
            }
            // A number of five digits has too many values for a table, or to be listed in clauses.
            3 => {
                let text = some
                    .iter()
                    .zip([10000, 1000, 100, 10, 1])
                    .map(|(&cell, by)| format!("{by}*{}", name(cell)))
                    .join("+");
                let value = move |at: Values<'_>| {
                    Some(some.iter().fold(0, |all, &cell| 10 * all + i128::from(at(cell))))
                };
                Expression { text, binding: 5, largest: 400_000, value: Rc::new(value) }
            }
            _ => atom(name(some[0]), 32, Rc::new(move |at| Some(at(some[0]).into()))),
        };
    }
    let [x, y, z] = [(); 3]
        .map(|()| expression(depth - 1 - u32::from(depth > 1 && random.random()), cells, random));
    let (a, b, c) = (x.value.clone(), y.value.clone(), z.value.clone());
    let all = {
        let each = [a.clone(), b.clone(), c.clone()];
        move |at: Values<'_>| each.iter().map(|value| value(at)).collect::<Option<Vec<i128>>>()
    };
    let signs: [Comparison; 6] = [
        ("<", i128::lt),
        ("<=", i128::le),
        (">", i128::gt),
        (">=", i128::ge),
        ("==", i128::eq),
        ("!=", i128::ne),
    ];
    let [(first, passes), (second, also_passes)] = [(); 2].map(|()| *signs.choose(random).unwrap());
    let infix = |sign: &str, binding: u8| {
        (format!("{} {sign} {}", x.at_least(binding), y.at_least(binding + 1)), binding)
    };
    let (list, mut largest) =
        (format!("{}, {}, {}", x.text, y.text, z.text), x.largest + y.largest + z.largest + 3);
    let ((text, binding), value): (_, Evaluate) = match random.random_range(0..21) {
        0 | 1 => (infix("+", 5), Rc::new(move |at| Some(a(at)? + b(at)?))),
        2 => (infix("-", 5), Rc::new(move |at| Some(a(at)? - b(at)?))),
        3 if x.largest.max(1) * y.largest.max(1) < 1 << 40 => {
            largest = (x.largest + 1) * (y.largest + 1);
            (infix("*", 6), Rc::new(move |at| Some(a(at)? * b(at)?)))
        }
        4 => (infix("//", 6), Rc::new(move |at| floor(a(at)?, b(at)?))),
        5 => (infix("%", 6), Rc::new(move |at| Some(a(at)? - b(at)? * floor(a(at)?, b(at)?)?))),
        6 => ((format!("-{}", x.at_least(7)), 7), Rc::new(move |at| Some(-a(at)?))),
        7 => (infix("and", 2), Rc::new(move |at| if a(at)? == 0 { a(at) } else { b(at) })),
        8 => (infix("or", 1), Rc::new(move |at| if a(at)? == 0 { b(at) } else { a(at) })),
        9 => ((format!("not {}", x.at_least(3)), 3), Rc::new(move |at| Some((a(at)? == 0).into()))),
        10 => (
            (format!("{} if {} else {}", x.at_least(1), y.at_least(1), z.text), 0),
            Rc::new(move |at| if b(at)? != 0 { a(at) } else { c(at) }),
        ),
        kind @ (11 | 12) => (
            (
                format!(
                    "{} {}in ({}, {})",
                    x.at_least(5),
                    if kind == 11 { "" } else { "not " },
                    y.text,
                    z.text
                ),
                4,
            ),
            Rc::new(move |at| {
                all(at).map(|all| (all[1..].contains(&all[0]) == (kind == 11)).into())
            }),
        ),
        13 => (
            (format!("({}, {}, 2)[{} - 3]", x.text, y.text, z.at_least(5)), 8),
            Rc::new(move |at| {
                let (items, index) = ([a(at)?, b(at)?, 2], c(at)? - 3);
                (-3..3).contains(&index).then(|| items[index.rem_euclid(3) as usize])
            }),
        ),
        14 => ((format!("abs({})", x.text), 8), Rc::new(move |at| Some(a(at)?.abs()))),
        15 => ((format!("min({list})"), 8), Rc::new(move |at| all(at)?.into_iter().min())),
        16 => ((format!("max({list})"), 8), Rc::new(move |at| all(at)?.into_iter().max())),
        17 => (
            (format!("distinct({list})"), 8),
            Rc::new(move |at| Some(all(at)?.iter().unique().count() as i128)),
        ),
        18 => (
            (format!("{} {first} {} {second} {}", x.at_least(5), y.at_least(5), z.at_least(5)), 4),
            Rc::new(move |at| {
                Some((passes(&a(at)?, &b(at)?) && also_passes(&b(at)?, &c(at)?)).into())
            }),
        ),
        _ => compared(&x, (first, passes), &y),
    };
    Expression { text, binding, largest, value }
}

fn compared(
    x: &Expression,
    (sign, passes): Comparison,
    y: &Expression,
) -> ((String, u8), Evaluate) {
    let (a, b) = (x.value.clone(), y.value.clone());
    (
        (format!("{} {sign} {}", x.at_least(5), y.at_least(5)), 4),
        Rc::new(move |at| Some(passes(&a(at)?, &b(at)?).into())),
    )
}

/// An expression that names at least `least` of the cells, and mostly ends in a comparison.
fn condition(
    depth: u32,
    cells: &[At],
    least: usize,
    random: &mut ChaCha8Rng,
) -> (Expression, Vec<At>) {
    loop {
        let [mut x, y] = [depth, depth - 1].map(|depth| expression(depth, cells, random));
        let sign: Option<Comparison> =
            *[Some(("==", i128::eq as _)), Some(("<", i128::lt as _)), None]
                .choose(random)
                .unwrap();
        if let Some(sign) = sign {
            ((x.text, x.binding), x.value) = compared(&x, sign, &y);
        }
        let words = x.text.split(|sign: char| !sign.is_alphanumeric()).collect_vec();
        let named = cells
            .iter()
            .copied()
            .filter(|&cell| words.contains(&&*name(cell)))
            .unique()
            .collect_vec();
        if named.len() >= least && words.len() < 400 {
            return (x, named);
        }
    }
}

/// Gives, for some values and a place in them, each place up to which a pattern can match from there.
type Matcher = Rc<dyn Fn(&[i32], usize) -> Vec<usize>>;

fn symbol(value: i32) -> char {
    char::from_digit(value as u32, 33).unwrap()
}

fn pattern(depth: u32, side: i32, random: &mut ChaCha8Rng) -> (String, Matcher) {
    let one = |fits: Box<dyn Fn(i32) -> bool>| -> Matcher {
        Rc::new(move |values, from| {
            Vec::from_iter(values.get(from).filter(|&&it| fits(it)).map(|_| from + 1))
        })
    };
    if depth == 0 {
        let low = random.random_range(1..side);
        let high = random.random_range(low..side);
        return match random.random_range(0..4) {
            0 => (".".into(), one(Box::new(|_| true))),
            1 => (symbol(low).to_ascii_uppercase().into(), one(Box::new(move |it| it == low))),
            2 => (format!("[^{}]", symbol(high)), one(Box::new(move |it| it != high))),
            _ => (
                format!("[{}-{}]", symbol(low), symbol(high + 1)),
                one(Box::new(move |it| (low..=high + 1).contains(&it))),
            ),
        };
    }
    let [(x, first), (y, second)] = [(); 2].map(|()| pattern(depth - 1, side, random));
    let (sign, times) = match random.random_range(0..8) {
        0..3 => {
            let both = move |values: &[i32], from| {
                first(values, from).into_iter().flat_map(|it| second(values, it)).unique().collect()
            };
            return (format!("{x}{y}"), Rc::new(both));
        }
        3 => {
            return (
                format!("({x}|{y})"),
                Rc::new(move |values, from| [first(values, from), second(values, from)].concat()),
            );
        }
        4 => ("*", 0..=32),
        5 => ("+", 1..=32),
        6 => ("?", 0..=1),
        _ => ("{2,3}", 2..=3),
    };
    let repeated = move |values: &[i32], from: usize| {
        let once_more = |ends: &Vec<usize>| {
            Some(ends.iter().flat_map(|&it| first(values, it)).unique().collect())
        };
        let rounds = std::iter::successors(Some(vec![from]), once_more)
            .take(1 + (values.len() + 2).min(*times.end()));
        rounds.skip(*times.start()).flatten().unique().collect()
    };
    (format!("({x}){sign}"), Rc::new(repeated))
}

/// A rule of this name, which is about the `line` if it takes one. That has four cells or more.
pub fn invent(rule: &str, side: i32, line: Vec<At>, random: &mut ChaCha8Rng) -> Invented {
    let (cells, letters) = (line.iter().copied().map(name).join(" "), [(0, 0), (0, 1), (0, 2)]);
    let lettered = |test: Expression, groups: Vec<Vec<At>>| {
        move |at: Values<'_>| {
            groups.iter().all(|group| test.is_true(&|(_, letter)| at(group[letter as usize])))
        }
    };
    let (text, holds): (String, Test) = match rule {
        "require" => {
            let anywhere = iproduct!(1..=side, 1..=side).collect_vec();
            let cells = if random.random() { &line[..3] } else { &anywhere[..] };
            let (test, _) = condition(random.random_range(1..=4), cells, 1, random);
            (test.text.clone(), Rc::new(move |at| test.is_true(at)))
        }
        "everywhere" => {
            let (test, named) =
                condition(1, &[(1, 2), (2, 1), (side - 1, side), (side, 2)], 1, random);
            let is_inside =
                move |(row, column): At| row.min(column) >= 1 && row.max(column) <= side;
            let fits = |by: &At| named.iter().all(|cell| is_inside((cell.0 + by.0, cell.1 + by.1)));
            let moves = iproduct!(-side..side, -side..side).filter(fits).collect_vec();
            let holds = |test: Expression| {
                move |at: Values<'_>| {
                    moves.iter().all(|by| test.is_true(&|it| at((it.0 + by.0, it.1 + by.1))))
                }
            };
            (test.text.clone(), Rc::new(holds(test)))
        }
        "along" => {
            let (test, named) = condition(
                random.random_range(1..=2),
                &letters[..random.random_range(2..=3)],
                2,
                random,
            );
            let groups =
                line.windows(2 + usize::from(named.contains(&letters[2]))).map(Vec::from).collect();
            (format!("\"{}\" {cells}", test.text), Rc::new(lettered(test, groups)))
        }
        "among" => {
            let (test, _) = condition(random.random_range(1..=2), &letters[..2], 2, random);
            (
                format!("\"{}\" {cells}", test.text),
                Rc::new(lettered(test, line.into_iter().combinations(2).collect())),
            )
        }
        "pattern" => {
            let any_lines = (0..30)
                .map(|_| line.iter().map(|_| random.random_range(1..=side)).collect_vec())
                .collect_vec();
            let can_match = |(_, ends): &(String, Matcher)| {
                any_lines.iter().any(|it| ends(it, 0).contains(&it.len()))
            };
            let (text, ends) =
                std::iter::repeat_with(|| pattern(3, side, random)).find(can_match).unwrap();
            let holds = move |at: Values<'_>| {
                ends(&line.iter().copied().map(at).collect_vec(), 0).contains(&line.len())
            };
            (format!("\"{text}\" {cells}"), Rc::new(holds))
        }
        _ => {
            let moves =
                iproduct!(0..3, 1..=side, 0..3).filter(|_| random.random_bool(0.35)).collect_vec();
            let each = moves
                .iter()
                .map(|(from, value, to)| format!("{from} {} {to}, ", symbol(*value)))
                .join("");
            let holds = move |at: Values<'_>| {
                let after = |states: Vec<i32>, &cell: &At| {
                    moves
                        .iter()
                        .filter(|it| states.contains(&it.0) && it.1 == at(cell))
                        .map(|it| it.2)
                        .collect()
                };
                line.iter().fold(vec![0], after).contains(&2)
            };
            (format!("\"{each}accept 2\" {cells}"), Rc::new(holds))
        }
    };
    Invented { text: format!("{rule} {text}"), holds }
}

//! Random rules, each with its meaning written out afresh.

use itertools::{Itertools, iproduct};
use rand::prelude::*;
use rand::rngs::ChaCha8Rng;
use satoku::Shape;

use super::invented::{At, Invented, invent};

pub const NAMES: [&str; 63] = [
    "diagonal",
    "diagonal+",
    "diagonal-",
    "windoku",
    "disjoint",
    "anti-knight",
    "anti-king",
    "non-consecutive",
    "negative-ratio",
    "negative-xv",
    "candidates",
    "odd",
    "even",
    "minimum",
    "maximum",
    "column-indexer",
    "row-indexer",
    "extra-region",
    "cage",
    "renban",
    "difference",
    "ratio",
    "x",
    "v",
    "quadruple",
    "thermo",
    "slow-thermo",
    "arrow",
    "pill",
    "double-arrow",
    "palindrome",
    "between",
    "whispers",
    "region-sum",
    "entropic",
    "modular",
    "zipper",
    "clone",
    "little-killer",
    "sandwich",
    "x-sum",
    "skyscraper",
    "nabner",
    "lockout",
    "box-indexer",
    "greater",
    "given",
    "full-rank",
    "numbered-room",
    "hidden-skyscraper",
    "lunchbox",
    "sum-line",
    "counting-circles",
    "global-entropy",
    "sum",
    "product",
    "require",
    "everywhere",
    "along",
    "among",
    "pattern",
    "automaton",
    "either",
];
/// These may not stand within `either`.
pub const CONTEXTUAL: [&str; 5] =
    ["minimum", "maximum", "non-consecutive", "negative-ratio", "negative-xv"];

#[derive(Clone)]
pub struct Sample {
    pub name: &'static str,
    numbers: Vec<i32>,
    places: Vec<At>,
    invented: Option<Invented>,
    /// Those of an `either`.
    parts: Vec<Vec<Sample>>,
}

/// The blocks or regions, by cell.
pub struct Layout {
    pub shape: Shape,
    pub labels: Vec<usize>,
}

impl Sample {
    pub fn fits(name: &str, shape: Shape) -> bool {
        match name {
            "windoku" => shape.block_rows() == shape.block_columns(),
            "entropic" | "global-entropy" => shape.side().is_multiple_of(3),
            _ => true,
        }
    }

    pub fn random(name: &'static str, side: i32, random: &mut ChaCha8Rng) -> Self {
        let value = |random: &mut ChaCha8Rng| random.random_range(1..=side);
        let (row, column) = (random.random_range(1..side), random.random_range(1..side));
        let length = random.random_range(3..=side as usize);
        let mut walk = vec![(value(random), value(random))];
        while walk.len() < 3 * side as usize {
            let (row, column) = walk[walk.len() - 1];
            let next = (row + random.random_range(-1..=1), column + random.random_range(-1..=1));
            walk.push((next.0.clamp(1, side), next.1.clamp(1, side)));
        }
        let crossing = walk.iter().copied().dedup().pad_using(6, |_| (1, 1)).collect_vec();
        let diagonal = (1..=side).map(|line| (line, line));
        let apart = walk.into_iter().chain(diagonal).unique().collect_vec();
        let line = |most: usize| crossing.iter().copied().take(most).collect_vec();
        let edge =
            vec![(row, column), *[(row + 1, column), (row, column + 1)].choose(random).unwrap()];
        let touching =
            if row == column { vec![(row + 1, column), (row, column + 1)] } else { edge.clone() };
        let outside = *[(0, column), (side + 1, column + 1), (row, 0), (row + 1, side + 1)]
            .choose(random)
            .unwrap();
        let sum = random.random_range(0..=side * (side + 1) / 2);
        let maybe = Vec::from_iter(random.random::<bool>().then(|| random.random_range(1..=3)));
        let (numbers, places) = match name {
            "candidates" => ((0..3).map(|_| value(random)).collect(), apart[..2].to_vec()),
            "odd" | "even" | "minimum" | "maximum" | "column-indexer" | "row-indexer"
            | "box-indexer" | "thermo" => (vec![], apart[..length.min(4) - 1].to_vec()),
            "extra-region" | "renban" | "region-sum" => (vec![], apart[..length].to_vec()),
            "nabner" => (vec![], apart[..length.div_ceil(2)].to_vec()),
            "cage" => (
                Vec::from_iter((sum > 2).then_some(sum)),
                apart[..length - random.random_range(0..=2)].to_vec(),
            ),
            "difference" | "ratio" => (maybe, touching),
            "x" | "v" => (vec![], touching),
            "greater" => (vec![], edge),
            "quadruple" => {
                let values = (0..random.random_range(1..=4)).map(|_| value(random)).collect();
                (values, iproduct!(row..=row + 1, column..=column + 1).collect())
            }
            "slow-thermo" | "arrow" | "double-arrow" | "palindrome" | "between" | "entropic"
            | "modular" | "zipper" => (vec![], line(length)),
            "whispers" | "lockout" => (maybe, line(length)),
            "pill" => (vec![2], line(3 * length)),
            "clone" => (vec![], line(2 + length % 2 * 2)),
            "little-killer" => {
                let inwards = |line: i32| if line > side / 2 { line - 1 } else { line + 1 };
                (vec![sum * 3 / 2], vec![outside, (inwards(outside.0), inwards(outside.1))])
            }
            "sandwich" | "x-sum" => (vec![sum], vec![outside]),
            "skyscraper" | "numbered-room" | "hidden-skyscraper" => {
                (vec![value(random)], vec![outside])
            }
            "full-rank" => (vec![random.random_range(1..=4 * side)], vec![outside]),
            "lunchbox" => (vec![sum / 3], apart[..length.min(6)].to_vec()),
            "counting-circles" => (vec![], apart[..length].to_vec()),
            "sum-line" => (
                vec![2 + sum % 11],
                [line(length), line(usize::from(random.random::<bool>()))].concat(),
            ),
            "given" => (vec![value(random)], apart[..1].to_vec()),
            "sum" => (vec![sum], line(length)),
            "product" => (vec![(0..3).map(|_| value(random)).product()], line(3)),
            "require" | "everywhere" | "along" | "among" | "pattern" | "automaton" => {
                let invented = Some(invent(name, side, line(length.min(5) + 1), random));
                return Self { invented, ..Self::plain(name, Vec::new(), Vec::new()) };
            }
            "either" => {
                let names = NAMES.into_iter().filter(|it| {
                    !CONTEXTUAL.contains(it)
                        && !["windoku", "entropic", "global-entropy"].contains(it)
                });
                let names = names
                    .chain(["require", "require", "cage", "given"])
                    .chain(["either"; 5])
                    .collect_vec();
                let mut part = || {
                    (0..random.random_range(1..=2))
                        .map(|_| Self::random(names.choose(random).unwrap(), side, random))
                        .collect()
                };
                return Self::either(vec![part(), part()]);
            }
            _ => (vec![], vec![]),
        };
        Self::plain(name, numbers, places)
    }

    fn plain(name: &'static str, numbers: Vec<i32>, places: Vec<At>) -> Self {
        Self { name, numbers, places, invented: None, parts: Vec::new() }
    }

    pub fn either(parts: Vec<Vec<Self>>) -> Self {
        Self { parts, ..Self::plain("either", Vec::new(), Vec::new()) }
    }

    /// The marks that let a grid keep a negative rule.
    pub fn exemptions(negative: &str, side: i32, grid: &[u8]) -> Vec<Self> {
        let at = |(row, column): At| i32::from(grid[((row - 1) * side + column - 1) as usize]);
        let mark = |places: [At; 2]| {
            let (low, high) = (at(places[0]).min(at(places[1])), at(places[0]).max(at(places[1])));
            let name = match negative {
                "non-consecutive" | "negative-ratio" if high == 2 * low => "ratio",
                "non-consecutive" if high == low + 1 => "difference",
                "negative-xv" if low + high == 5 => "v",
                "negative-xv" if low + high == 10 => "x",
                _ => return None,
            };
            Some(Self::plain(name, Vec::new(), places.into()))
        };
        let edges = iproduct!(1..=side, 1..side)
            .flat_map(|(a, b)| [[(a, b), (a, b + 1)], [(b, a), (b + 1, a)]]);
        edges.filter_map(mark).collect()
    }

    pub fn text(&self) -> String {
        if let Some(invented) = &self.invented {
            return invented.text.clone();
        } else if self.name == "either" {
            return format!(
                "either\n{}\nend",
                self.parts.iter().map(|it| it.iter().map(Self::text).join("\n")).join("\nor\n")
            );
        }
        let numbers = self.numbers.iter().map(|number| format!(" {number}"));
        let places = self.places.iter().map(|(row, column)| format!(" r{row}c{column}"));
        format!("{}{}", self.name, numbers.chain(places).join(""))
    }

    /// Whether a full grid keeps it, in a puzzle that has all these rules.
    pub fn holds(&self, all: &[Self], layout: &Layout, grid: &[u8]) -> bool {
        let side = layout.shape.side() as i32;
        let index = |(row, column): At| ((row - 1) * side + column - 1) as usize;
        let at = |place: At| i32::from(grid[index(place)]);
        if let Some(invented) = &self.invented {
            return (invented.holds)(&at);
        }
        let is_inside = |&(row, column): &At| row.min(column) >= 1 && row.max(column) <= side;
        let cells = || iproduct!(1..=side, 1..=side);
        let moves = |steps: &[At]| {
            let pairs =
                iproduct!(cells(), steps).map(|(a, step)| (a, (a.0 + step.0, a.1 + step.1)));
            pairs.filter(|(_, b)| is_inside(b)).collect_vec()
        };
        let edges = || moves(&[(0, 1), (1, 0), (0, -1), (-1, 0)]).into_iter();
        let is_marked = |names: &[&str], cells: &[At]| {
            all.iter().any(|rule| {
                names.contains(&rule.name) && cells.iter().all(|cell| rule.places.contains(cell))
            })
        };
        let bare = |marks: [&str; 2], allows: &dyn Fn(i32, i32) -> bool| {
            edges().all(|(a, b)| allows(at(a), at(b)) || is_marked(&marks, &[a, b]))
        };
        let line = match (self.name, &self.places[..]) {
            ("little-killer", &[a, b]) => (1..)
                .map(|nth| (a.0 + nth * (b.0 - a.0), a.1 + nth * (b.1 - a.1)))
                .take_while(is_inside)
                .collect(),
            (_, &[(row, column)]) if !is_inside(&(row, column)) => {
                let places = cells().filter(|cell| cell.0 == row || cell.1 == column);
                places
                    .sorted_by_key(|cell| (cell.0 - row).abs() + (cell.1 - column).abs())
                    .collect()
            }
            _ => self.places.clone(),
        };
        let v = line.iter().copied().map(at).collect_vec();
        let (n, number) = (v.len(), self.numbers.first().copied());
        let sum = |values: &[i32]| values.iter().sum::<i32>();
        let steps =
            |holds: &dyn Fn(i32, i32) -> bool| v.windows(2).all(|pair| holds(pair[0], pair[1]));
        let diagonal =
            |column: &dyn Fn(i32) -> i32| (1..=side).map(|row| at((row, column(row)))).all_unique();
        let cycles = |class: &dyn Fn(i32) -> i32| {
            (0..n).tuple_combinations().all(|(a, b)| b > a + 2 || class(v[a]) != class(v[b]))
        };
        match self.name {
            "diagonal" => diagonal(&|row| row) && diagonal(&|row| side + 1 - row),
            "diagonal-" => diagonal(&|row| row),
            "diagonal+" => diagonal(&|row| side + 1 - row),
            "windoku" => {
                let lines: &[&[i32]] =
                    if side == 4 { &[&[2, 3]] } else { &[&[2, 3, 4], &[6, 7, 8]] };
                iproduct!(lines, lines).all(|(rows, columns)| {
                    iproduct!(*rows, *columns).map(|(&r, &c)| at((r, c))).all_unique()
                })
            }
            "disjoint" => {
                let rank = |cell: usize| {
                    layout.labels[..cell].iter().filter(|&&it| it == layout.labels[cell]).count()
                };
                (0..grid.len()).map(|cell| (rank(cell), grid[cell])).all_unique()
            }
            "anti-knight" => {
                moves(&[(1, 2), (2, 1), (-1, 2), (-2, 1)]).into_iter().all(|(a, b)| at(a) != at(b))
            }
            "anti-king" => moves(&[(1, 1), (-1, 1)]).into_iter().all(|(a, b)| at(a) != at(b)),
            "non-consecutive" => bare(["difference", "ratio"], &|a, b| a != b + 1),
            "negative-xv" => bare(["x", "v"], &|a, b| a + b != 5 && a + b != 10),
            "negative-ratio" => {
                let dots = all.iter().filter(|rule| rule.name == "ratio");
                let ratios = dots
                    .map(|dot| *dot.numbers.first().unwrap_or(&2))
                    .pad_using(1, |_| 2)
                    .collect_vec();
                bare(["difference", "ratio"], &|a, b| ratios.iter().all(|ratio| a != ratio * b))
            }
            "candidates" => v.iter().all(|value| self.numbers.contains(value)),
            "odd" => v.iter().all(|value| value % 2 == 1),
            "even" => v.iter().all(|value| value % 2 == 0),
            "minimum" | "maximum" => edges()
                .filter(|(a, b)| line.contains(a) && !is_marked(&[self.name], &[*b]))
                .all(|(a, b)| (at(a) < at(b)) == (self.name == "minimum")),
            "column-indexer" => line.iter().all(|&cell| at((cell.0, at(cell))) == cell.1),
            "row-indexer" => line.iter().all(|&cell| at((at(cell), cell.1)) == cell.0),
            "box-indexer" => line.iter().all(|&cell| {
                let own = layout.labels[index(cell)];
                let region = cells().filter(|&it| layout.labels[index(it)] == own).collect_vec();
                region[at(region[at(cell) as usize - 1]) as usize - 1] == cell
            }),
            "nabner" => v.iter().tuple_combinations().all(|(a, b)| (a - b).abs() > 1),
            "lockout" => {
                (v[0] - v[n - 1]).abs() >= number.unwrap_or(side / 2)
                    && v[1..n - 1].iter().all(|value| (value - v[0]) * (value - v[n - 1]) > 0)
            }
            "greater" => v[0] > v[1],
            "extra-region" | "cage" => {
                v.iter().all_unique() && number.is_none_or(|total| total == sum(&v))
            }
            "renban" => {
                v.iter().all_unique()
                    && v.iter().max().unwrap() - v.iter().min().unwrap() == n as i32 - 1
            }
            "difference" => (v[0] - v[1]).abs() == number.unwrap_or(1),
            "ratio" => v[0].max(v[1]) == v[0].min(v[1]) * number.unwrap_or(2),
            "x" => sum(&v) == 10,
            "v" => sum(&v) == 5,
            "quadruple" => {
                v.iter().copied().permutations(self.numbers.len()).any(|some| some == self.numbers)
            }
            "thermo" => steps(&|a, b| a < b),
            "slow-thermo" => steps(&|a, b| a <= b),
            "arrow" => 2 * v[0] == sum(&v),
            "pill" => 10 * v[0] + v[1] == sum(&v[2..]),
            "double-arrow" => 2 * (v[0] + v[n - 1]) == sum(&v),
            "palindrome" => (0..n).all(|nth| v[nth] == v[n - 1 - nth]),
            "between" => v[1..n - 1].iter().all(|value| (value - v[0]) * (value - v[n - 1]) < 0),
            "whispers" => steps(&|a, b| 2 * (a - b).abs() >= number.map_or(side, |gap| 2 * gap)),
            "region-sum" => {
                let visits = line.iter().chunk_by(|&&cell| layout.labels[index(cell)]);
                visits.into_iter().map(|(_, visit)| visit.copied().map(at).sum::<i32>()).all_equal()
            }
            "entropic" => {
                cycles(&|value| i32::from(3 * value > side) + i32::from(3 * value > 2 * side))
            }
            "modular" => cycles(&|value| value % 3),
            "zipper" => {
                (0..n).map(|a| if 2 * a + 1 == n { v[a] } else { v[a] + v[n - 1 - a] }).all_equal()
            }
            "clone" => (0..n / 2).all(|nth| v[nth] == v[nth + n / 2]),
            "little-killer" => Some(sum(&v)) == number,
            "sandwich" => {
                let (first, last) =
                    v.iter().positions(|value| [1, side].contains(value)).collect_tuple().unwrap();
                Some(sum(&v[first + 1..last])) == number
            }
            "x-sum" => Some(v.iter().take(v[0] as usize).sum()) == number,
            "skyscraper" => {
                Some((1..=n).map(|end| v[..end].iter().max()).dedup().count() as i32) == number
            }
            "full-rank" => {
                let rows =
                    (1..=side).map(|row| (1..=side).map(|column| at((row, column))).collect_vec());
                let columns =
                    (1..=side).map(|column| (1..=side).map(|row| at((row, column))).collect_vec());
                let lines = rows
                    .chain(columns)
                    .flat_map(|line| [line.iter().rev().copied().collect(), line]);
                lines.sorted().positions(|line| line == v).collect_vec()
                    == [number.unwrap() as usize - 1]
            }
            "numbered-room" => Some(v[v[0] as usize - 1]) == number,
            "hidden-skyscraper" => {
                (1..n).find(|&nth| v[..nth].iter().any(|it| *it > v[nth])).map(|nth| v[nth])
                    == number
            }
            "lunchbox" => {
                let (low, high) =
                    (v.iter().position_min().unwrap(), v.iter().position_max().unwrap());
                v.iter().all_unique() && Some(sum(&v[low.min(high) + 1..low.max(high)])) == number
            }
            "sum-line" => {
                let is_a_loop = n > 3 && line[0] == line[n - 1];
                let (v, total) = (&v[..n - usize::from(is_a_loop)], number.unwrap());
                (0..if is_a_loop { v.len() } else { 1 }).any(|start| {
                    let turned = [&v[start..], &v[..start]].concat();
                    let sums = (0..=v.len()).map(|end| sum(&turned[..end])).collect_vec();
                    sum(v) % total == 0
                        && (0..sum(v)).step_by(total as usize).all(|cut| sums.contains(&cut))
                })
            }
            "counting-circles" => {
                v.iter().counts().into_iter().all(|(&value, times)| value == times as i32)
            }
            "global-entropy" => iproduct!(1..side, 1..side).all(|(row, column)| {
                let square = iproduct!(row..=row + 1, column..=column + 1).map(at);
                square.map(|value| (3 * value - 1) / side).unique().count() == 3
            }),
            "given" | "sum" => Some(sum(&v)) == number,
            "product" => Some(v.iter().product()) == number,
            "either" => {
                self.parts.iter().any(|part| part.iter().all(|it| it.holds(all, layout, grid)))
            }
            name => panic!("{name}"),
        }
    }
}

//! Numberings of other encoders, and how one is found from a formula's clauses.
//!
//! Nearly every encoder gives value v in row r and column c the variable A·r + B·c + C·v + K. To
//! find the four numbers, likely ones are tried on the clauses. Under the right ones, two negative
//! literals are rivals, N positive ones are the members of one constraint, and a lone positive one
//! is a given. The givens matter, as only they tell rows from columns.

use std::fmt;
use std::str::FromStr;

use itertools::{Itertools, iproduct};

use crate::{EncodeError, Literal, Placement, Puzzle};

/// How many clauses of each kind are looked at. A formula may have millions.
const SAMPLE: usize = 200;
/// How many of the commonest differences between a clause's variables are tried as A, B or C.
const LIKELY_STRIDES: usize = 5;

/// Value v in row r and column c, all from 1, is variable A·r + B·c + C·v + K. It prints as, and
/// parses from, `A,B,C,K`.
///
/// ```
/// use satoku_encodings::{Cnf, LinearNumbering, Puzzle};
///
/// let (puzzle, by_columns) = (Puzzle::new(1, 2, &[0; 4])?, "2,4,1,-6".parse::<LinearNumbering>()?);
/// let cnf = Cnf::read_numbered("p cnf 8 1\n3 0\n".as_bytes(), puzzle, by_columns)?;
/// // The file's 3 is a 1 in r2c1, which is 5 in the dense numbering.
/// assert!(cnf.clauses().eq([[5]]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LinearNumbering {
    /// A, B and C.
    strides: [i64; 3],
    offset: i64,
}

impl LinearNumbering {
    pub(crate) const RCV: Self = Self { strides: [100, 10, 1], offset: 0 };

    pub(crate) fn dense(side: usize) -> Self {
        let side = side as i64;
        Self { strides: [side * side, side, 1], offset: -side * side - side }
    }

    pub(crate) fn variable(self, Placement { cell, value }: Placement, side: usize) -> i64 {
        let [a, b, c] = self.strides;
        a * (cell / side + 1) as i64
            + b * (cell % side + 1) as i64
            + c * i64::from(value)
            + self.offset
    }

    /// The numbering that has these strides, and whose lowest variable is `lowest`.
    fn starting_at(lowest: i64, strides: [i64; 3], side: usize) -> Self {
        Self { strides, offset: lowest - Self { strides, offset: 0 }.lowest(side) }
    }

    fn lowest(self, side: usize) -> i64 {
        self.strides.iter().map(|&stride| stride.min(stride * side as i64)).sum::<i64>()
            + self.offset
    }

    /// The placement that has a variable. The strides must nest, as the digits of a number do.
    fn placement(self, variable: Literal, side: usize) -> Option<Placement> {
        let mut rest = usize::try_from(i64::from(variable).abs() - self.lowest(side)).ok()?;
        let (mut digits, mut order) = ([0; 3], [0, 1, 2]);
        order.sort_unstable_by_key(|&axis: &usize| -self.strides[axis].abs());
        for axis in order {
            let stride = self.strides[axis].unsigned_abs() as usize;
            let digit = Some(rest / stride).filter(|&digit| digit < side)?;
            digits[axis] = if self.strides[axis] < 0 { side - 1 - digit } else { digit };
            rest %= stride;
        }
        let [row, column, value] = digits;
        (rest == 0).then_some(Placement { cell: row * side + column, value: value as u8 + 1 })
    }

    /// The numbering that explains the clauses best, or `None` if none does. Among equals, `usual`
    /// is taken, and so it is if there are too few clauses to tell.
    pub(crate) fn infer<'a>(
        clauses: impl Iterator<Item = &'a [Literal]>,
        puzzle: &Puzzle,
        usual: Self,
    ) -> Option<Self> {
        let (side, evidence) = (puzzle.side(), Evidence::of(clauses, puzzle.side()));
        // An encoder may state the rules on helpers, which it ties to the usual variables.
        let is_in_use = |lowest: i64| usual.placement(lowest as Literal, side).is_some();
        if evidence.lowest[0].is_some_and(is_in_use) && evidence.tally(usual, puzzle) == (0, 0) {
            return Some(usual);
        }
        let mut best: Option<(Self, i64)> = None;
        for numbering in [usual].into_iter().chain(evidence.candidates(side)) {
            let Some(fit) = evidence.fit(numbering, puzzle) else { continue };
            if best.is_none_or(|(_, best)| fit > best) {
                best = Some((numbering, fit));
            }
        }
        let is_too_little =
            evidence.pairs.len() + evidence.lists.len() < (side * side).clamp(32, SAMPLE);
        best.map(|(numbering, _)| numbering).or(is_too_little.then_some(usual))
    }
}

/// The clauses that say something of the numbering.
struct Evidence<'a> {
    /// Clauses of two negative literals.
    pairs: Vec<&'a [Literal]>,
    /// Clauses of N positive literals.
    lists: Vec<&'a [Literal]>,
    /// Clauses of one positive literal.
    facts: Vec<Literal>,
    /// The lowest variable of any longer clause, and that of any list.
    lowest: [Option<i64>; 2],
}

impl<'a> Evidence<'a> {
    fn of(clauses: impl Iterator<Item = &'a [Literal]>, side: usize) -> Self {
        let (mut pairs, mut lists, mut facts): (Vec<&[Literal]>, Vec<&[Literal]>, Vec<Literal>) =
            Default::default();
        let mut lowest: [Option<i64>; 2] = [None; 2];
        for clause in clauses {
            let least = clause.iter().map(|literal| i64::from(literal.abs())).min();
            match *clause {
                [only] => facts.extend((only > 0).then_some(only)),
                [..0, ..0] => pairs.push(clause),
                _ if clause.len() == side && clause.iter().all(|&literal| literal > 0) => {
                    lowest[1] = lowest[1].into_iter().chain(least).min();
                    lists.push(clause);
                }
                _ => {}
            }
            lowest[0] = lowest[0].into_iter().chain(least.filter(|_| clause.len() > 1)).min();
        }
        facts.truncate(side * side);
        Self { pairs: spread(pairs), lists: spread(lists), facts, lowest }
    }

    /// The numberings that are worth trying, the likeliest first.
    fn candidates(&self, side: usize) -> impl Iterator<Item = LinearNumbering> {
        let bases = [side, side + 1, side.next_power_of_two(), 10, 100].map(|base| base as i64);
        let usual = bases.into_iter().map(|base| vec![base * base, base, 1]);
        let found = self.common_strides(side).into_iter().rev().combinations(3);
        let nests = move |strides: &Vec<i64>| {
            let reach = side as i64 - 1;
            strides[1] > reach * strides[2] && strides[0] > reach * (strides[1] + strides[2])
        };
        let lowest = self.lowest;
        let arranged = move |strides: Vec<i64>| {
            // Rows, columns and values may each count from 0 or from 1, and a 1 may be added.
            let starts = lowest
                .into_iter()
                .flatten()
                .chain([1, strides.iter().sum()])
                .unique()
                .collect_vec();
            let signs = iproduct!([1, -1], [1, -1], [1, -1]).collect_vec();
            iproduct!(signs, starts, strides.into_iter().permutations(3)).map(
                move |((a, b, c), start, order)| {
                    LinearNumbering::starting_at(
                        start,
                        [a * order[0], b * order[1], c * order[2]],
                        side,
                    )
                },
            )
        };
        usual.chain(found).filter(nests).unique().flat_map(arranged)
    }

    /// The commonest differences between neighbouring variables of a clause, in ascending order.
    fn common_strides(&self, side: usize) -> Vec<i64> {
        let gaps = |clause: &&[Literal]| {
            let variables = clause.iter().map(|literal| i64::from(literal.abs())).sorted();
            variables.tuple_windows().map(|(low, high)| high - low).collect_vec()
        };
        let counts =
            self.pairs.iter().chain(&self.lists).flat_map(gaps).filter(|&gap| gap > 0).counts();
        // Two cells of one row differ by a small multiple of its stride.
        let mut own: Vec<i64> = Vec::new();
        for &gap in counts.keys().sorted() {
            if !own.iter().any(|&stride| gap % stride == 0 && gap / stride < side as i64) {
                own.push(gap);
            }
        }
        let commonest = own.into_iter().sorted_by_key(|gap| std::cmp::Reverse(counts[gap]));
        commonest.take(LIKELY_STRIDES).sorted().collect()
    }

    /// Of how many clauses a numbering makes sense, and of how many nonsense.
    fn tally(&self, numbering: LinearNumbering, puzzle: &Puzzle) -> (i64, i64) {
        let side = puzzle.side();
        let (mut sense, mut nonsense): (i64, i64) = (0, 0);
        for clause in self.pairs.iter().chain(&self.lists) {
            let mut placements = clause.iter().map(|&literal| numbering.placement(literal, side));
            // A clause with a helper variable says nothing either way.
            let Some(Some(first)) = placements.next() else { continue };
            let mut shared = [true; 4];
            let is_placements = placements.all(|other| {
                let pairs = other
                    .map(|other| puzzle.constraints_on(first).zip(puzzle.constraints_on(other)));
                pairs
                    .map(|pairs| {
                        shared.iter_mut().zip(pairs).for_each(|(is, (a, b))| *is &= a == b)
                    })
                    .is_some()
            });
            sense += i64::from(is_placements && shared.contains(&true));
            nonsense += i64::from(is_placements && !shared.contains(&true));
        }
        (sense, nonsense)
    }

    /// How well a numbering explains the clauses. `None` if it makes nonsense of half of them,
    /// or sense of hardly any.
    fn fit(&self, numbering: LinearNumbering, puzzle: &Puzzle) -> Option<i64> {
        let side = puzzle.side();
        let (sense, nonsense) = self.tally(numbering, puzzle);
        let placed = self.facts.iter().filter_map(|&fact| numbering.placement(fact, side));
        let givens: i64 =
            placed.map(|it| if puzzle.cells()[it.cell] == it.value { 1 } else { -1 }).sum();
        // Few clauses of a sample tell rows from columns, so a given counts for more than one of them.
        (sense > nonsense && sense >= 2 * side as i64).then_some(sense - nonsense + 4 * givens)
    }
}

/// At most `SAMPLE` items from all over a list. They are picked at irregular places, as clauses come
/// in regular patterns, of which a fixed stride could meet only one part.
fn spread<T: Copy>(items: Vec<T>) -> Vec<T> {
    let golden = |nth: usize| (nth as f64 * 0.618_033_988_749_895).fract();
    match items.len() {
        ..=SAMPLE => items,
        length => (0..SAMPLE).map(|nth| items[(golden(nth) * length as f64) as usize]).collect(),
    }
}

impl fmt::Display for LinearNumbering {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{},{}", self.strides.iter().join(","), self.offset)
    }
}

impl FromStr for LinearNumbering {
    type Err = EncodeError;

    fn from_str(text: &str) -> Result<Self, EncodeError> {
        let numbers: Result<Vec<i32>, _> =
            text.split(',').map(|number| number.trim().parse()).collect();
        match numbers.as_deref() {
            Ok(&[a, b, c, offset]) => {
                Ok(Self { strides: [a, b, c].map(i64::from), offset: offset.into() })
            }
            _ => Err(EncodeError::UnknownName("dense, rcv, or four numbers A,B,C,K".into())),
        }
    }
}

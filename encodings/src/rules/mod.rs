//! The named rules of variants as clauses, a file for each kind.

mod arrows;
mod between;
mod cage;
mod chess;
mod classes;
mod copies;
mod diagonal;
mod dots;
mod extremes;
mod indexers;
mod little_killer;
mod lockout;
mod nabner;
mod quadruple;
mod region_sum;
mod regions;
mod renban;
mod sandwich;
mod skyscraper;
mod thermo;
mod values;
mod whispers;
mod x_sum;
mod zipper;

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::Puzzle;
use crate::rule::Rule;
use crate::writer::Writer;

type Encode = fn(&Stated<'_>, &mut Writer<'_, '_>);
type Counts = RangeInclusive<usize>;

const ANY: Counts = 1..=1024;
const LINE: Counts = 2..=128;

/// Each rule's name, how many numbers and places it takes, and its clauses. DIMACS comments store
/// the names, so they must never change.
const KINDS: &[(&str, Counts, Counts, Encode)] = &[
    ("regions", ANY, 0..=0, regions::jigsaw),
    ("diagonal", 0..=0, 0..=0, diagonal::both),
    ("diagonal+", 0..=0, 0..=0, diagonal::rising),
    ("diagonal-", 0..=0, 0..=0, diagonal::falling),
    ("windoku", 0..=0, 0..=0, regions::windoku),
    ("disjoint", 0..=0, 0..=0, regions::disjoint),
    ("anti-knight", 0..=0, 0..=0, chess::knight),
    ("anti-king", 0..=0, 0..=0, chess::king),
    ("non-consecutive", 0..=0, 0..=0, dots::non_consecutive),
    ("negative-ratio", 0..=0, 0..=0, dots::negative_ratio),
    ("negative-xv", 0..=0, 0..=0, dots::negative_xv),
    ("candidates", ANY, ANY, values::candidates),
    ("odd", 0..=0, ANY, values::odd),
    ("even", 0..=0, ANY, values::even),
    ("minimum", 0..=0, ANY, extremes::minimum),
    ("maximum", 0..=0, ANY, extremes::maximum),
    ("column-indexer", 0..=0, ANY, indexers::column),
    ("row-indexer", 0..=0, ANY, indexers::row),
    ("extra-region", 0..=0, 1..=32, regions::extra),
    ("cage", 0..=1, 1..=32, cage::encode),
    ("renban", 0..=0, 1..=32, renban::encode),
    ("difference", 0..=1, 2..=2, dots::difference),
    ("ratio", 0..=1, 2..=2, dots::ratio),
    ("x", 0..=0, 2..=2, dots::x),
    ("v", 0..=0, 2..=2, dots::v),
    ("quadruple", 1..=4, 4..=4, quadruple::encode),
    ("thermo", 0..=0, LINE, thermo::strict),
    ("slow-thermo", 0..=0, LINE, thermo::slow),
    ("arrow", 0..=0, LINE, arrows::single),
    ("pill", 1..=1, LINE, arrows::pill),
    ("double-arrow", 0..=0, LINE, arrows::double),
    ("palindrome", 0..=0, LINE, copies::palindrome),
    ("between", 0..=0, LINE, between::encode),
    ("whispers", 0..=1, LINE, whispers::encode),
    ("region-sum", 0..=0, LINE, region_sum::encode),
    ("entropic", 0..=0, LINE, classes::entropic),
    ("modular", 0..=0, LINE, classes::modular),
    ("zipper", 0..=0, LINE, zipper::encode),
    ("clone", 0..=0, LINE, copies::clone),
    ("little-killer", 1..=1, 2..=2, little_killer::encode),
    ("sandwich", 1..=1, 1..=1, sandwich::encode),
    ("x-sum", 1..=1, 1..=1, x_sum::encode),
    ("skyscraper", 1..=1, 1..=1, skyscraper::encode),
    ("nabner", 0..=0, 1..=32, nabner::encode),
    ("lockout", 0..=1, LINE, lockout::encode),
    ("box-indexer", 0..=0, ANY, indexers::region),
    ("greater", 0..=0, 2..=2, dots::greater),
];

/// A rule that fits its puzzle.
struct Stated<'a> {
    numbers: &'a [i32],
    /// The cells at the rule's places, or those that its clue looks along.
    cells: Vec<usize>,
    encode: Encode,
}

impl<'a> Stated<'a> {
    fn new(Rule { name, numbers, places, .. }: &'a Rule, puzzle: &Puzzle) -> Option<Self> {
        let (_, number_counts, place_counts, encode) = KINDS.iter().find(|kind| kind.0 == name)?;
        let side = puzzle.side() as i32;
        let cells: Vec<usize> = match (name.as_str(), &places[..]) {
            ("little-killer", &[clue, first]) => {
                let direction = (first.0 - clue.0, first.1 - clue.1);
                ((direction.0 * direction.1.clamp(-2, 2)).abs() == 1)
                    .then(|| puzzle.ray(clue, direction))?
            }
            ("sandwich" | "x-sum" | "skyscraper", &[clue]) => {
                let inwards = |line: i32| i32::from(line == 0) - i32::from(line == side + 1);
                let direction = (inwards(clue.0), inwards(clue.1));
                let line =
                    ((direction.0 == 0) != (direction.1 == 0)).then(|| puzzle.ray(clue, direction));
                line.filter(|line| !line.is_empty())?
            }
            _ => places.iter().map(|&place| puzzle.cell_at(place)).collect::<Option<_>>()?,
        };
        let fits = number_counts.contains(&numbers.len())
            && place_counts.contains(&places.len())
            && match name.as_str() {
                "regions" => {
                    let sizes = numbers.iter().filter(|&&label| label != 0).counts();
                    numbers.len() == puzzle.cells().len()
                        && sizes.values().all(|&size| size == puzzle.side())
                        && puzzle.rules_named("regions").all(|other| other.numbers == *numbers)
                }
                "pill" => (2..places.len().min(5)).contains(&(numbers[0] as usize)),
                "clone" => places.len().is_multiple_of(2),
                "windoku" => puzzle.blocks().0 == puzzle.blocks().1,
                "cage" | "extra-region" | "renban" | "nabner" | "quadruple" => {
                    places.iter().all_unique()
                }
                _ => true,
            };
        fits.then_some(Self { numbers, cells, encode: *encode })
    }

    fn number_or(&self, default: i32) -> i32 {
        self.numbers.first().copied().unwrap_or(default)
    }
}

/// Whether a rule is well formed, and fits the puzzle.
pub(crate) fn fits(rule: &Rule, puzzle: &Puzzle) -> bool {
    Stated::new(rule, puzzle).is_some()
}

/// States a rule that fits the writer's puzzle.
pub(crate) fn encode(rule: &Rule, writer: &mut Writer<'_, '_>) {
    let stated = Stated::new(rule, writer.puzzle).expect("a puzzle checks each rule that it takes");
    (stated.encode)(&stated, writer);
}

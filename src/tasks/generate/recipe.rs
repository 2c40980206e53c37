//! An order for puzzles, and the reasons for which none can meet it.

use itertools::Itertools;
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;

use super::clue_kind::has_clues;
use super::{ClueKind, Difficulty, Level, Symmetry};
use crate::grid::{Grid, Kind, Rule, RuleError, Shape};
use crate::techniques::{Rating, Technique};

/// Unless another rating is ordered, a puzzle with clues needs no chains.
const WITHOUT_CHAINS: (Rating, Rating) = (Rating(0), Rating(64));

/// In tenths, the ratings that some step has.
const RATINGS_IN_USE: &[(u8, u8)] = &[
    (10, 10),
    (12, 12),
    (15, 15),
    (17, 17),
    (19, 20),
    (23, 23),
    (25, 26),
    (28, 28),
    (30, 30),
    (32, 32),
    (34, 34),
    (36, 36),
    (38, 38),
    (40, 119),
];

/// Which puzzles to make.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// The block shape.
    pub shape: Shape,
    /// With the same recipe, the same seed gives the same puzzles, within a release.
    pub seed: u64,
    /// `None` takes whatever comes.
    pub difficulty: Option<Difficulty>,
    /// The pattern of the givens, and of the clues that are placed.
    pub symmetry: Symmetry,
    /// The lowest and highest rating on the current scale.
    pub rating: Option<(Rating, Rating)>,
    /// A band of ratings, in place of `rating`.
    pub level: Option<Level>,
    /// A technique that the solving path must use. Unless a rating is asked for too, the path uses
    /// no harder one.
    pub technique: Option<Technique>,
    /// The fewest and most givens. The puzzles of a series are spread over that range.
    pub clues: Option<(usize, usize)>,
    /// Whether to make killers. It is the same as having `cage` among the `kinds`.
    pub is_killer: bool,
    /// Further rules that every puzzle has, such as `diagonal`.
    pub rules: Vec<Rule>,
    /// The kinds of clue to place, at least one of each. Unless a rating, a level or a technique is asked for, the
    /// puzzles then need no chains. If cages are the only clues, they fill the grid, and only below a rating of
    /// 3.0 are there any givens.
    pub kinds: Vec<ClueKind>,
    /// A puzzle to finish. All that it has stays, and its shape takes the place of `shape`.
    pub draft: Option<Grid>,
}

impl Recipe {
    /// Puzzles of any difficulty and no symmetry.
    pub fn new(shape: Shape, seed: u64) -> Self {
        Self {
            shape,
            seed,
            difficulty: None,
            symmetry: Symmetry::None,
            rating: None,
            level: None,
            technique: None,
            clues: None,
            is_killer: false,
            rules: Vec::new(),
            kinds: Vec::new(),
            draft: None,
        }
    }

    /// The seed that any text stands for, such as a student's name. A number is its own seed,
    /// unless it has a leading zero or a sign, so that students `007` and `7` differ.
    ///
    /// ```
    /// use satoku::Recipe;
    ///
    /// assert_eq!(Recipe::seed_of("7"), 7);
    /// assert_ne!(Recipe::seed_of("007"), 7);
    /// ```
    pub fn seed_of(text: &str) -> u64 {
        // This is the hash FNV-1a. Unlike the standard library's, it is the same on every machine.
        let hash = text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
        text.parse().ok().filter(|number: &u64| number.to_string() == text).unwrap_or(hash)
    }

    /// Every option is mixed in, so that orders that differ do not start from the same full grids.
    pub(super) fn random(&self, number: u64) -> ChaCha8Rng {
        let (low, high) = self.rating.unwrap_or_default();
        let (fewest, most) = self.clues.unwrap_or_default();
        let options: [usize; 7] = [
            self.difficulty.map_or(0, |difficulty| difficulty as usize + 1),
            self.technique.map_or(0, |technique| technique as usize + 1),
            self.symmetry as usize,
            low.0.into(),
            high.0.into(),
            fewest,
            most,
        ];
        let mut key = ChaCha8Rng::seed_from_u64(self.seed ^ self.variant_hash()).get_seed();
        let bytes = options.into_iter().flat_map(|option| (option as u32).to_le_bytes());
        key.iter_mut().zip(bytes).for_each(|(key, byte)| *key ^= byte);
        let mut random = ChaCha8Rng::from_seed(key);
        random.set_stream(number);
        random
    }

    /// A hash of the kinds, the rules and the draft. It is 0 if there are none.
    fn variant_hash(&self) -> u64 {
        let mut names = itertools::chain!(
            self.kinds.iter().map(ClueKind::to_string),
            self.rules.iter().map(Rule::to_string),
            self.draft.iter().map(|draft| format!("{:?}", draft.values())),
            self.draft.iter().flat_map(Grid::rules).map(|rule| rule.to_string()),
        );
        if self.is_variant() { Self::seed_of(&names.join("\n")) } else { 0 }
    }

    /// The same order in the terms that the generators work with: a rating for the level, and cages among the kinds
    /// for a killer. If its parts contradict each other, the error says how.
    pub(super) fn settled(&self) -> Result<Self, String> {
        if self.level.is_some() && self.rating.is_some() {
            return Err("a level is a band of ratings: order one or the other".into());
        }
        let cages = self.is_killer.then_some(ClueKind::Rule(Kind::Cage));
        let kinds = self.kinds.iter().copied().chain(cages).unique().collect_vec();
        let usual = (!kinds.is_empty() && self.technique.is_none()).then_some(WITHOUT_CHAINS);
        Ok(Self {
            shape: self.draft.as_ref().map_or(self.shape, Grid::shape),
            rating: self.rating.or(self.level.map(Level::ratings)).or(usual),
            level: None,
            is_killer: false,
            kinds,
            ..self.clone()
        })
    }

    /// Whether the puzzles have further rules or a draft, so that the classic generators cannot make them.
    pub(super) fn is_variant(&self) -> bool {
        self.is_set() || !self.rules.is_empty()
    }

    /// Whether clues are placed, or a draft is finished.
    pub(super) fn is_set(&self) -> bool {
        !self.kinds.is_empty() || self.draft.is_some()
    }

    /// The rules that the kinds stand for, each once.
    pub(super) fn rule_kinds(&self) -> Vec<Kind> {
        self.kinds.iter().flat_map(|kind| kind.rules()).unique().collect()
    }

    /// Whether the puzzles are killers, whose only clues are cages that fill the grid.
    pub(super) fn is_all_cages(&self) -> bool {
        self.draft.is_none()
            && self.rule_kinds().into_iter().filter(|&kind| has_clues(kind)).eq([Kind::Cage])
    }

    /// The draft's rules, the further ones, and the kinds that hold for the whole grid.
    fn stated_rules(&self) -> impl Iterator<Item = Rule> {
        let is_whole = |kind: &Kind| !has_clues(*kind) && *kind != Kind::Regions;
        let whole = self.rule_kinds().into_iter().filter(is_whole).map(Rule::whole);
        self.draft.iter().flat_map(Grid::rules).chain(self.rules.iter().cloned()).chain(whole)
    }

    /// The negative rules whose dots or letters are ordered. Every edge that would break such a rule is then marked.
    /// Any other negative rule holds on all edges that are not marked already.
    pub(super) fn negative_rules(&self) -> Vec<Rule> {
        let kinds = self.rule_kinds();
        let is_marked = |rule: &Rule| rule.kind.marks().iter().any(|mark| kinds.contains(mark));
        self.stated_rules().filter(is_marked).unique_by(|rule| rule.kind).collect()
    }

    /// What every puzzle of the order starts from: the draft's givens, and all the stated rules but the negative
    /// ones that get their marks later.
    pub(super) fn frame(&self) -> Result<Grid, RuleError> {
        let mut frame = self.draft.as_ref().map_or(Grid::empty(self.shape), |it| it.under([]));
        let later = self.negative_rules().into_iter().map(|rule| rule.kind).collect_vec();
        for rule in self.stated_rules().filter(|rule| !later.contains(&rule.kind)) {
            frame.restate_rule(rule)?;
        }
        Ok(frame)
    }

    /// The highest rating that a step may have, if the order sets one. For a technique that only hints use, it is
    /// that of the chains that a rating would take in its place.
    pub(super) fn hardest_step(&self) -> Option<Rating> {
        match (self.rating, self.technique) {
            (Some((_, high)), _) => Some(high),
            (None, Some(technique)) if technique.is_for_hints() => Some(Technique::Nishio.rating()),
            (None, technique) => technique.map(Technique::rating),
        }
    }

    pub(super) fn needs_search(&self) -> bool {
        self.rating.is_some() || self.technique.is_some() || self.clues.is_some()
    }

    /// Why no puzzle can meet the recipe, where that is known without looking for one.
    pub(super) fn objection(&self) -> Option<String> {
        let needs_rules = self.technique.filter(|technique| technique.is_for_variants());
        (needs_rules.map(|technique| format!("only a variant has a step of {technique}")))
            .or_else(|| self.objection_under_any_rules())
            .or_else(|| self.objection_to_clues())
            .or_else(|| self.objection_to_rating())
    }

    /// The objections that hold for variants too: a technique that is too hard for the rating, or more clues than cells.
    pub(super) fn objection_under_any_rules(&self) -> Option<String> {
        let (cells, (fewest, _)) = (self.shape.cell_count(), self.clues.unwrap_or_default());
        if fewest > cells {
            return Some(format!("the grid has only {cells} cells"));
        }
        let (technique, (_, high)) = self.technique.zip(self.rating)?;
        let least = technique.rating();
        (least > high).then(|| format!("a puzzle that needs {technique} is rated at least {least}"))
    }

    fn objection_to_clues(&self) -> Option<String> {
        let ((fewest, most), shape) = (self.clues?, self.shape);
        // The 17 is McGuire, Tugemann and Civario's (2012). With two values missing, they could swap.
        let least = match (shape.block_rows().min(shape.block_columns()), shape.side()) {
            (3, 9) => 17,
            (2, 6) => 8,
            (2, 4) => 4,
            (_, side) => side - 1,
        };
        let mut counts: Vec<bool> = vec![false; shape.cell_count() + 1];
        counts[0] = true;
        for size in self.symmetry.orbits(shape).iter().map(Vec::len) {
            (size..counts.len()).rev().for_each(|count| counts[count] |= counts[count - size]);
        }
        if most < least {
            Some(format!("a puzzle with {shape} blocks needs at least {least} clues"))
        } else if !(fewest.max(least)..=most.min(shape.cell_count())).any(|count| counts[count]) {
            Some(format!("with symmetry {}, no puzzle has {fewest} to {most} clues", self.symmetry))
        } else {
            None
        }
    }

    fn objection_to_rating(&self) -> Option<String> {
        let (low, high) =
            self.rating.or(self.technique.map(|needed| (needed.rating(), Rating::BEYOND)))?;
        let singles = Technique::NakedSingle.rating();
        let at_least = self.technique.map_or(low, |technique| low.max(technique.rating()));
        if !RATINGS_IN_USE.iter().any(|&(first, last)| first.max(low.0) <= last.min(high.0)) {
            Some(format!("no known puzzle is rated from {low} to {high}"))
        } else if self.technique == Some(Technique::DirectClaiming)
            && self.shape.block_rows().max(self.shape.block_columns()) < 4
        {
            Some(format!(
                "with {} blocks, a Direct Pointing always does Direct Claiming's work",
                self.shape
            ))
        } else if self.difficulty.is_some_and(|wanted| wanted <= Difficulty::Medium)
            && at_least > singles
        {
            Some(format!(
                "easy and medium puzzles need only singles, and are rated at most {singles}"
            ))
        } else if self.difficulty > Some(Difficulty::Medium)
            && high < Technique::DirectPointing.rating()
        {
            Some(format!(
                "hard and expert puzzles are rated at least {}",
                Technique::DirectPointing.rating()
            ))
        } else {
            None
        }
    }
}

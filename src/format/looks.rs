//! How each rule looks in a picture, and the sentences that tell a player what those looks mean.

use std::collections::HashMap;

use itertools::Itertools;

use crate::grid::{COLOURS, Figure, Grid, Kind, Reach, Rule};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Colour(pub [u8; 3]);

impl Colour {
    pub const BLACK: Self = Self([0; 3]);
    pub const WHITE: Self = Self([255; 3]);
    pub const GREY: Self = Self([140; 3]);
    pub const PALE: Self = Self([205; 3]);
    pub const SHADE: Self = Self([228; 3]);

    /// A third as strong, so that black type can be read on it.
    pub fn paled(self) -> Self {
        Self(self.0.map(|level| 255 - (255 - level) / 3))
    }
}

impl std::fmt::Display for Colour {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self([red, green, blue]) = self;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

/// A colour that tells a rule from others of its shape, and the name of that colour.
pub(super) type Hue = (Colour, &'static str);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Look {
    /// The rule is only said in words.
    Unseen,
    Walls,
    Diagonals,
    /// Shaded cells within a border.
    Area,
    Cage,
    /// A cage in a colour, within which values may repeat.
    Fence(Hue),
    /// A dot between each cell and the next.
    Beads(Hue),
    /// A circle in each cell.
    Rings(Hue),
    /// Coloured cells.
    Tint(Hue),
    /// Coloured cells, in which a letter pairs each with its copy.
    Pairs(Hue),
    /// Shaded cells, with a sign for "greater" on each outer edge.
    Extreme,
    Disc,
    Square,
    /// Something small on an edge or a corner.
    Dot,
    /// A number outside the grid, with the prefix that it gets beside other kinds of such numbers.
    Margin(&'static str),
    Slant,
    Line(Hue),
    /// A line with an arrowhead on it, which shows the way to read it.
    Directed(Hue),
    /// A line with a diamond at each end.
    Diamonds(Hue),
    /// A line with a circle at each end.
    Circles,
    Thermo,
    Arrow,
}

impl Look {
    /// A rule's look, and what a player would call it. The name of its hue goes before that.
    fn named(kind: Kind) -> (Self, &'static str) {
        let line = |colour: [u8; 3], name| (Self::Line((Colour(colour), name)), "line");
        let tint = |colour: [u8; 3], name| (Self::Tint((Colour(colour), name)), "cell");
        match kind {
            Kind::Regions => (Self::Walls, ""),
            Kind::Diagonal | Kind::RisingDiagonal | Kind::FallingDiagonal => (Self::Diagonals, ""),
            Kind::Windoku => (Self::Area, ""),
            Kind::Disjoint | Kind::AntiKnight | Kind::AntiKing => (Self::Unseen, ""),
            Kind::NonConsecutive | Kind::NegativeRatio | Kind::NegativeXv => (Self::Unseen, ""),
            Kind::Candidates => (Self::Unseen, "small digits"),
            Kind::Odd => (Self::Disc, "grey disc"),
            Kind::Even => (Self::Square, "grey square"),
            Kind::Minimum => (Self::Extreme, "minimum, with signs that point inwards"),
            Kind::Maximum => (Self::Extreme, "maximum, with signs that point outwards"),
            Kind::ColumnIndexer => tint([250, 205, 205], "red"),
            Kind::RowIndexer => tint([200, 225, 250], "blue"),
            Kind::BoxIndexer => tint([200, 240, 200], "green"),
            Kind::ExtraRegion => (Self::Area, "shaded area"),
            Kind::Cage => (Self::Cage, "cage"),
            Kind::Difference => (Self::Dot, "white dot"),
            Kind::Ratio => (Self::Dot, "dark dot"),
            Kind::X => (Self::Dot, "X"),
            Kind::V => (Self::Dot, "V"),
            Kind::Greater => (Self::Dot, "sign between two cells"),
            Kind::Quadruple => (Self::Dot, "circle on a corner"),
            Kind::Thermo => (Self::Thermo, "thermometer"),
            Kind::SlowThermo => (Self::Thermo, "thermometer with a hollow bulb"),
            Kind::Arrow => (Self::Arrow, "arrow from a circle"),
            Kind::Pill => (Self::Arrow, "arrow from a pill"),
            Kind::DoubleArrow => (Self::Circles, "dark line between two circles"),
            Kind::Between => (Self::Circles, "pale line between two circles"),
            Kind::Lockout => {
                (Self::Diamonds((Colour([110, 130, 220]), "indigo")), "line between diamonds")
            }
            Kind::Palindrome => line(Colour::PALE.0, "grey"),
            Kind::Whispers => line([110, 220, 110], "green"),
            Kind::Renban => line([235, 160, 240], "pink"),
            Kind::RegionSum => line([120, 195, 250], "blue"),
            Kind::Entropic => line([255, 190, 140], "peach"),
            Kind::Modular => line([70, 200, 190], "teal"),
            Kind::Zipper => line([185, 165, 245], "violet"),
            Kind::Nabner => line([235, 205, 70], "gold"),
            Kind::Clone => {
                (Self::Pairs((Colour([250, 240, 170]), "yellow")), "cells with one letter")
            }
            Kind::LittleKiller => (Self::Slant, "number with a slanted arrow"),
            Kind::Sandwich => (Self::Margin(""), "number outside the grid"),
            Kind::XSum => (Self::Margin("x"), "number outside the grid"),
            Kind::Skyscraper => (Self::Margin("sky"), "number outside the grid"),
            Kind::FullRank => (Self::Margin("rank"), "number outside the grid"),
            Kind::NumberedRoom => (Self::Margin("room"), "number outside the grid"),
            Kind::HiddenSkyscraper => (Self::Margin("hid"), "number outside the grid"),
            Kind::Lunchbox => line([205, 170, 125], "tan"),
            Kind::SumLine => line([175, 200, 90], "olive"),
            Kind::CountingCircles => (Self::Rings((Colour([70, 90, 160]), "navy")), "circle"),
            Kind::GlobalEntropy => (Self::Unseen, ""),
            Kind::Sum => (Self::Fence((Colour([60, 130, 230]), "blue")), "cage"),
            Kind::Product => (Self::Fence((Colour([220, 60, 60]), "red")), "cage with ×"),
            Kind::Given | Kind::Require | Kind::Everywhere | Kind::Either => (Self::Unseen, ""),
            Kind::Along | Kind::Among | Kind::Pattern | Kind::Automaton => (Self::Unseen, ""),
        }
    }

    pub fn of(kind: Kind) -> Self {
        Self::named(kind).0
    }

    /// What a player would call the drawing of a named rule, as in "white dot".
    pub fn noun(kind: Kind) -> &'static str {
        Self::named(kind).1
    }

    pub fn hue(self) -> Option<Hue> {
        match self {
            Self::Tint(hue) | Self::Pairs(hue) | Self::Line(hue) | Self::Diamonds(hue) => Some(hue),
            Self::Fence(hue) | Self::Beads(hue) | Self::Rings(hue) | Self::Directed(hue) => {
                Some(hue)
            }
            _ => None,
        }
    }
}

/// For each of a setter's [`COLOURS`].
const PALETTE: [[u8; 3]; COLOURS.len()] = [
    [255, 160, 60],
    [90, 160, 240],
    [80, 190, 100],
    [170, 120, 230],
    [235, 90, 90],
    [50, 190, 185],
    [245, 140, 200],
    [235, 200, 50],
    [175, 125, 85],
    [160, 160, 160],
];

/// For each of those colours. They leave out the letters of named rules, and those that look like digits.
const LETTERS: [char; COLOURS.len()] = ['A', 'E', 'F', 'H', 'K', 'L', 'M', 'N', 'P', 'W'];

/// The looks of one puzzle's rules. A rule of one's own has the one that its setter chose.
pub(super) struct Looks<'a> {
    puzzle: &'a Grid,
    /// The colours for the rules that were given none, by what they say.
    colours: HashMap<String, usize>,
}

/// The shape of a rule of one's own. One that names its cells in its text is drawn only on request.
fn figure(rule: &Rule) -> Option<Figure> {
    let usual = match rule.kind.reach() {
        _ if !rule.is_unlike_its_kind() || rule.spots.is_empty() => return None,
        Reach::Line(_) => Figure::Line,
        Reach::Bag => Figure::Cage,
        _ => rule.appearance.as_ref().map(|_| Figure::Shading)?,
    };
    rule.appearance.as_ref().and_then(|it| it.figure).or(Some(usual))
}

fn chosen_colour(rule: &Rule) -> Option<usize> {
    rule.appearance.as_ref()?.colour
}

fn saying(rule: &Rule) -> String {
    rule.setters_words().unwrap_or_else(|| format!("{} {}", rule.kind, rule.typed()))
}

impl<'a> Looks<'a> {
    pub fn new(puzzle: &'a Grid) -> Self {
        let drawn = puzzle.further_rules().iter().filter(|rule| figure(rule).is_some());
        let is_taken =
            |colour: &usize| drawn.clone().any(|rule| chosen_colour(rule) == Some(*colour));
        let free = (0..COLOURS.len()).sorted_by_cached_key(is_taken).cycle();
        let sayings = drawn.clone().filter(|rule| chosen_colour(rule).is_none()).map(saying);
        Self { puzzle, colours: sayings.unique().zip(free).collect() }
    }

    pub fn of(&self, rule: &Rule) -> Look {
        self.named(rule).0
    }

    /// A rule's look, and what a player would call it.
    fn named(&self, rule: &Rule) -> (Look, &'static str) {
        let Some(figure) = figure(rule) else { return Look::named(rule.kind) };
        let colour = self.colour(rule);
        let hue: Hue = (Colour(PALETTE[colour]), COLOURS[colour]);
        match figure {
            Figure::Line if rule.has_direction(self.puzzle.shape().side()) => {
                (Look::Directed(hue), "line, read as its arrowhead points")
            }
            Figure::Line => (Look::Line(hue), "line"),
            Figure::Cage => (Look::Fence(hue), "cage"),
            Figure::Dots => (Look::Beads(hue), "dot"),
            Figure::Circles => (Look::Rings(hue), "circle"),
            Figure::Shading => (Look::Tint((hue.0.paled(), hue.1)), "cell"),
        }
    }

    /// The letter or sign that tells a rule from others of its shape in a black-and-white print. Lines have patterns instead.
    pub fn letter(&self, rule: &Rule) -> Option<char> {
        match self.of(rule) {
            Look::Line(_) | Look::Directed(_) => None,
            _ if figure(rule).is_some() => Some(LETTERS[self.colour(rule)]),
            _ if rule.kind.is_indexer() => rule.kind.name().to_uppercase().chars().next(),
            _ if rule.kind == Kind::Sum => Some('+'),
            _ => None,
        }
    }

    /// For a rule of one's own, the index of its colour.
    fn colour(&self, rule: &Rule) -> usize {
        chosen_colour(rule).unwrap_or_else(|| self.colours[&saying(rule)])
    }

    /// A sentence or two on how a rule is drawn, and what it means. A general rule without words is shown as
    /// it was typed.
    pub fn sentence(&self, rule: &Rule) -> String {
        let ((look, noun), kind, puzzle) = (self.named(rule), rule.kind, self.puzzle);
        let states_number = |other: &Rule| other.kind == kind && !other.numbers.is_empty();
        let meaning = rule.setters_words().unwrap_or_else(|| match rule.body() {
            Some(_) => rule.undressed().to_string(),
            None => kind
                .meaning(puzzle.shape().side(), puzzle.further_rules().iter().any(states_number)),
        });
        let mut sight = look.hue().map(|(_, name)| name).into_iter().chain([noun]).join(" ");
        let Some(first) = sight.get_mut(..1) else { return meaning };
        first.make_ascii_uppercase();
        match prefix(kind, puzzle) {
            "" => format!("{sight}: {meaning}"),
            prefix => format!("{sight}, after \"{prefix}\": {meaning}"),
        }
    }
}

/// The prefix that tells one kind of clue outside the grid from another, such as the `x` of an
/// X-sum beside sandwich clues. It is empty if the puzzle has only one such kind.
pub(super) fn prefix(kind: Kind, puzzle: &Grid) -> &'static str {
    let kinds = puzzle.further_rules().iter().map(|rule| rule.kind);
    match Look::of(kind) {
        Look::Margin(prefix) if !kinds.filter(|it| it.reach() == Reach::Outside).all_equal() => {
            prefix
        }
        _ => "",
    }
}

impl Grid {
    /// For each kind of further rule that the puzzle has: how it is drawn, and what it means.
    ///
    /// ```
    /// let grid: satoku::Grid = "1..4..1..3..4..3\nodd r1c1".parse()?;
    /// assert_eq!(grid.rules_in_words(), ["Grey disc: The value is odd."]);
    /// # Ok::<(), satoku::ReadError>(())
    /// ```
    pub fn rules_in_words(&self) -> Vec<String> {
        sentences(self)
    }
}

/// A sentence or two for each of a puzzle's different rules, and then any on its missing dots.
pub(super) fn sentences(puzzle: &Grid) -> Vec<String> {
    let (looks, rules) = (Looks::new(puzzle), different_rules(puzzle));
    rules.iter().map(|rule| looks.sentence(rule)).unique().chain(on_missing_marks(puzzle)).collect()
}

/// One rule of each named kind that a puzzle has, and each rule of its setter's own.
pub(super) fn different_rules(puzzle: &Grid) -> Vec<Rule> {
    let marks = (!puzzle.marks().is_empty()).then(|| Rule::whole(Kind::Candidates));
    let rules = puzzle.further_rules().iter().chain(&marks).enumerate();
    let different =
        rules.unique_by(|&(index, rule)| (rule.kind, rule.is_unlike_its_kind().then_some(index)));
    different.map(|(_, rule)| rule.clone()).collect()
}

/// In many books every possible dot, X and V is shown, so players draw conclusions from a bare edge. If the puzzle
/// has such marks without the negative rule, this tells them not to.
pub(super) fn on_missing_marks(puzzle: &Grid) -> Option<String> {
    let is_stated = |kind: &&Kind| puzzle.rule_of(**kind).is_some();
    let marks = Kind::ALL.iter().filter(|kind| !is_stated(kind)).flat_map(|kind| kind.marks());
    let nouns = marks.filter(is_stated).map(|&kind| Look::noun(kind)).join(" or ");
    (!nouns.is_empty()).then(|| format!("Not every possible {nouns} need be shown."))
}

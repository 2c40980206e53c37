//! The kinds of rule: their names, what each is stated with, its field in f-puzzles JSON, and its words.

use std::fmt;

use smallvec::SmallVec;

/// The numbers that a rule takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Numbers {
    None,
    Optional,
    One,
    /// Values of the grid, at least one.
    Values,
    /// The region of each cell, from 1, or 0 for none.
    Labels,
}

/// The cells that a rule takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reach {
    /// None: it holds for the whole grid.
    Whole,
    /// Any number, each by itself.
    Each,
    /// At most N, whose values differ.
    Set,
    /// Any number, which may repeat.
    Bag,
    /// Those that its own text names.
    Stated,
    /// Two that share an edge, or for a dot, an X or a V just a corner.
    Edge,
    /// Four that share a corner.
    Corner,
    /// At least this many, in order.
    Line(usize),
    /// A place outside the grid, beside a row or a column.
    Outside,
    /// A place outside the grid, and the first cell of the diagonal that it points along.
    Slant,
}

/// How a field of f-puzzles JSON states its rules.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Form {
    /// `true`.
    Flag,
    /// Items with `cells`, and perhaps a `value`.
    Cells,
    /// Items with one `cell`, and perhaps a `value`.
    Cell,
    /// Items with `lines`, each of them a rule.
    Lines,
    /// Lines of the `rules` format, in a field of satoku's own.
    Text,
    /// A layout that has its own code for reading and writing.
    Own,
}

/// The words that go before a rule's default number if the rule may state a number of its own.
macro_rules! or_else {
    (Optional) => {
        "the number, or else "
    };
    ($other:ident) => {
        ""
    };
}

/// Defines [`RuleKind`] from a table with one row for each kind of rule.
///
/// A row gives the variant, its name, its [`Numbers`] and its [`Reach`]. After `=>` come its
/// [`Form`] and field in f-puzzles JSON, and then its meaning. If the rule has a default number,
/// the meaning holds it in square brackets, as in `"The two values differ by " [1] "."`. That
/// expression may use the grid's side, under the name that is given before the first row.
macro_rules! kinds {
    ($side:ident; $($kind:ident $name:literal $numbers:ident $reach:ident $(($least:literal))?
        => $form:ident $(($field:literal))? $meaning:literal $([$default:expr] $rest:literal)?;)+) => {
        /// What a [`Rule`](crate::Rule) demands. It prints as the rule's name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum RuleKind {
            $(#[doc = concat!(
                "The rule `", $name, "`. ", $meaning
                $(, or_else!($numbers), "`", stringify!($default), "`", $rest)?
            )] $kind),+
        }

        impl RuleKind {
            /// Every kind of rule.
            pub const ALL: &[Self] = &[$(Self::$kind),+];

            pub(crate) fn name(self) -> &'static str {
                match self { $(Self::$kind => $name),+ }
            }

            pub(crate) fn numbers(self) -> Numbers {
                match self { $(Self::$kind => Numbers::$numbers),+ }
            }

            /// Its field in f-puzzles JSON, if it has one.
            pub(crate) fn field(self) -> Option<(&'static str, Form)> {
                match self { $(Self::$kind => None$(.or(Some(($field, Form::$form))))?),+ }
            }

            /// The number that applies in a grid of this side when a rule states none. It is 0
            /// for a kind that has no default.
            pub(crate) fn default_number(self, $side: usize) -> u32 {
                let default: Option<usize> =
                    match self { $(Self::$kind => None$(.or(Some($default)))?),+ };
                default.unwrap_or(0) as u32
            }

            /// Its meaning, with these words where its default number would stand.
            pub(crate) fn meaning_with(self, number: &str) -> String {
                match self { $(Self::$kind => [$meaning, $(number, $rest)?].concat()),+ }
            }

            pub(crate) fn reach(self) -> Reach {
                match self { $(Self::$kind => Reach::$reach $(($least))?),+ }
            }
        }
    };
}

kinds! {
    side;
    Regions "regions" Labels Whole => None
        "Each region holds every value once.";
    Diagonal "diagonal" None Whole => None
        "Values differ along each of the two diagonals.";
    RisingDiagonal "diagonal+" None Whole => Flag("diagonal+")
        "Values differ along the diagonal that rises from the left.";
    FallingDiagonal "diagonal-" None Whole => Flag("diagonal-")
        "Values differ along the diagonal that falls from the left.";
    Windoku "windoku" None Whole => None
        "Values differ in each window between the blocks.";
    Disjoint "disjoint" None Whole => Flag("disjointgroups")
        "Cells in the same place of their blocks or regions differ.";
    AntiKnight "anti-knight" None Whole => Flag("antiknight")
        "Cells a knight's move apart differ.";
    AntiKing "anti-king" None Whole => Flag("antiking")
        "Cells a king's move apart differ.";
    NonConsecutive "non-consecutive" None Whole => Flag("nonconsecutive")
        "Cells that share an edge with no dot on it do not differ by 1.";
    NegativeRatio "negative-ratio" None Whole => Own("negative")
        "Cells that share an edge with no dot on it are not in a dark dot's ratio, which is 1:2 unless the dots state others.";
    NegativeXv "negative-xv" None Whole => Own("negative")
        "Cells that share an edge with no X or V on it add up to neither 10 nor 5.";
    Candidates "candidates" Values Each => None
        "The cell holds one of these values.";
    Odd "odd" None Each => Cell("odd")
        "The value is odd.";
    Even "even" None Each => Cell("even")
        "The value is even.";
    Minimum "minimum" None Each => Cell("minimum")
        "The value is lower than in each cell that shares an edge with it, other minimums aside.";
    Maximum "maximum" None Each => Cell("maximum")
        "The value is higher than in each cell that shares an edge with it, other maximums aside.";
    ColumnIndexer "column-indexer" None Each => Cells("columnindexer")
        "If it is in column X and holds Y, then column Y of the same row holds X.";
    RowIndexer "row-indexer" None Each => Cells("rowindexer")
        "If it is in row X and holds Y, then row Y of the same column holds X.";
    ExtraRegion "extra-region" None Set => Cells("extraregion")
        "The values differ.";
    Cage "cage" Optional Set => Cells("killercage")
        "The values differ, and add up to the number if there is one.";
    Renban "renban" None Set => Lines("renban")
        "The values are consecutive, in any order.";
    Difference "difference" Optional Edge => Cells("difference")
        "The two values differ by " [1] ".";
    Ratio "ratio" Optional Edge => Cells("ratio")
        "One value is the other times " [2] ".";
    X "x" None Edge => Own("xv")
        "The two values add up to " [10] ".";
    V "v" None Edge => Own("xv")
        "The two values add up to " [5] ".";
    Quadruple "quadruple" Values Corner => Own("quadruple")
        "The four cells hold these values, each as often as it is listed.";
    Thermo "thermo" None Line(2) => Lines("thermometer")
        "Values rise from the bulb.";
    SlowThermo "slow-thermo" None Line(2) => Lines("slowthermometer")
        "Values never fall from the bulb on.";
    Arrow "arrow" None Line(2) => Own("arrow")
        "The values along it add up to the one in its circle.";
    Pill "pill" One Line(3) => Own("arrow")
        "The values along it add up to the number in its pill.";
    DoubleArrow "double-arrow" None Line(3) => Lines("doublearrow")
        "The two ends add up to the same as the rest.";
    Palindrome "palindrome" None Line(2) => Lines("palindrome")
        "It reads the same backwards.";
    Between "between" None Line(2) => Lines("betweenline")
        "The inner values lie strictly between those at the ends.";
    Whispers "whispers" Optional Line(2) => Lines("whispers")
        "Neighbours on it differ by at least " [side.div_ceil(2)] ".";
    RegionSum "region-sum" None Line(2) => Lines("regionsumline")
        "The borders of the blocks or regions cut it into stretches, which all have the same sum.";
    Entropic "entropic" None Line(2) => Lines("entropicline")
        "Any three successive cells have one value each from the lowest, the middle and the highest third of the values.";
    Modular "modular" None Line(2) => Lines("modularline")
        "Any three successive cells have different remainders on division by 3.";
    Zipper "zipper" None Line(2) => Lines("zipperline")
        "Each two cells that are equally far from its middle have the same sum, and a cell in the very middle holds that sum.";
    Clone "clone" None Line(2) => Own("clone")
        "Each cell has the same value as its copy.";
    LittleKiller "little-killer" One Slant => Own("littlekillersum")
        "The values along the diagonal add up to the number, and may repeat.";
    Sandwich "sandwich" One Outside => Cell("sandwichsum")
        "In that line, the cells that lie between the 1 and the " [side] " add up to the number.";
    XSum "x-sum" One Outside => Cell("xsum")
        "The nearest X values add up to the number, where X is the nearest value.";
    Skyscraper "skyscraper" One Outside => Cell("skyscraper")
        "The number counts the values in that row or column that are higher than all nearer ones.";
    Nabner "nabner" None Set => Lines("nabner")
        "The values differ, and no two of them are consecutive.";
    Lockout "lockout" Optional Line(2) => Lines("lockout")
        "The ends differ by at least " [side / 2] ". The rest lie outside their range.";
    BoxIndexer "box-indexer" None Each => Cells("boxindexer")
        "If it is cell X of its block or region, in reading order, and holds Y, then cell Y there holds X.";
    Greater "greater" None Edge => Cells("greater")
        "The first of the two, at the sign's open end, is higher.";
    Given "given" One Each => Text("satokurules")
        "The cell holds this value.";
    FullRank "full-rank" One Outside => Text("satokurules")
        "Read each row and column from both ends as a number. That line has this rank among them, from the lowest, and ties with none.";
    NumberedRoom "numbered-room" One Outside => Text("satokurules")
        "The number stands in the Xth cell of that line, where X is the nearest value.";
    HiddenSkyscraper "hidden-skyscraper" One Outside => Text("satokurules")
        "The number is the first value of that line that is lower than a nearer one.";
    Lunchbox "lunchbox" One Set => Text("satokurules")
        "The values differ, and those that lie between the lowest and the highest add up to the number.";
    SumLine "sum-line" One Line(1) => Text("satokurules")
        "It can be cut into stretches that each add up to the number. A loop may be cut anywhere.";
    CountingCircles "counting-circles" None Bag => Text("satokurules")
        "A value in a circle says how many of the circles hold that value.";
    GlobalEntropy "global-entropy" None Whole => Text("satokurules")
        "Every 2x2 square has a value from each of the lowest, the middle and the highest third of the values.";
    Sum "sum" One Bag => Text("satokurules")
        "The values add up to the number, and may repeat.";
    Product "product" One Bag => Text("satokurules")
        "The values multiply to the number, and may repeat.";
    Require "require" None Stated => Text("satokurules")
        "The expression is true, where each cell that it names stands for its value.";
    Everywhere "everywhere" None Stated => Text("satokurules")
        "The expression is true wherever its cells, moved together, fit in the grid.";
    Along "along" None Line(2) => Text("satokurules")
        "The expression is true of each cell a and the next one, b; and of the one after, c, if it names that.";
    Among "among" None Bag => Text("satokurules")
        "The expression is true of each cell a and every later one, b.";
    Pattern "pattern" None Line(1) => Text("satokurules")
        "The values along it match the regular expression from end to end.";
    Automaton "automaton" None Line(1) => Text("satokurules")
        "The values along it lead from state 0 to a state that is accepted.";
    Either "either" None Stated => Text("satokurules")
        "All the rules of at least one part hold.";
}

/// The short name, for code that is about rules throughout.
pub(crate) type Kind = RuleKind;

impl fmt::Display for RuleKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl RuleKind {
    /// The kind with this name, in either case and with hyphens, spaces or nothing between its words.
    pub(crate) fn named(name: &str) -> Option<Self> {
        let letters = |name: &'_ str| {
            let is_falling = name.ends_with('-').then_some(b'-');
            name.bytes()
                .filter(|sign| !b"-_ ".contains(sign))
                .map(|sign| sign.to_ascii_lowercase())
                .chain(is_falling)
                .take(20)
                .collect::<SmallVec<[u8; 20]>>()
        };
        let wanted = letters(name);
        let starts_alike = |kind: &Self| wanted.first() == kind.name().as_bytes().first();
        Self::ALL.iter().copied().filter(starts_alike).find(|kind| letters(kind.name()) == wanted)
    }

    /// Each field of f-puzzles JSON, with the kind of rule that it states. Kinds that share a field,
    /// as `x` and `v` share `xv`, come one after the other.
    pub(crate) fn fields() -> impl Iterator<Item = (&'static str, Self, Form)> {
        Self::ALL.iter().filter_map(|&kind| kind.field().map(|(name, form)| (name, kind, form)))
    }

    /// Its meaning in a grid of this side. If `may_state_number`, the words allow for a rule's own number: "differ by
    /// the number, or else 1" rather than "differ by 1".
    pub(crate) fn meaning(self, side: usize, may_state_number: bool) -> String {
        let is_open = may_state_number && self.numbers() == Numbers::Optional;
        let own = if is_open { or_else!(Optional) } else { "" };
        self.meaning_with(&format!("{own}{}", self.default_number(side)))
    }

    /// What it demands in a grid with this many rows, in words for a player.
    pub fn meaning_in(self, side: usize) -> String {
        self.meaning(side, true)
    }

    /// What the text of a general rule is called, such as "Expression". It is `None` for a rule that
    /// is stated with numbers and cells alone.
    pub fn text_title(self) -> Option<&'static str> {
        match self {
            Self::Require | Self::Everywhere | Self::Along | Self::Among => Some("Expression"),
            Self::Pattern => Some("Regular expression"),
            Self::Automaton => Some("Transitions"),
            Self::Either => Some("Parts"),
            _ => None,
        }
    }

    /// Whether it makes a rule of one's own, which a setter may give words, a colour and a shape.
    pub fn is_own(self) -> bool {
        self.text_title().is_some() || matches!(self, Self::Sum | Self::Product)
    }

    /// Whether f-puzzles and the encoder lack it. The one gets it as text, and the other as the general
    /// rules that it stands for.
    pub(crate) fn is_passed_as_text(self) -> bool {
        matches!(self.field(), Some((_, Form::Text)))
    }

    /// Whether what it means, or what another rule means, depends on the puzzle's list of rules.
    pub(crate) fn depends_on_other_rules(self) -> bool {
        matches!(self, Self::Regions | Self::Minimum | Self::Maximum)
            || !self.exemptions().is_empty()
    }

    /// Whether it means the same if the values count from 0. Sums, ratios, parities and named values do not.
    pub(crate) fn ignores_a_shift(self) -> bool {
        use RuleKind::*;
        let is_negative = matches!(self, NegativeRatio | NegativeXv);
        (self.reach() == Reach::Whole && !is_negative)
            || matches!(
                self,
                Minimum
                    | Maximum
                    | ExtraRegion
                    | Renban
                    | Nabner
                    | Difference
                    | Greater
                    | Thermo
                    | SlowThermo
                    | Palindrome
                    | Between
                    | Whispers
                    | Lockout
                    | Entropic
                    | Modular
                    | Clone
                    | Skyscraper
            )
    }

    /// Whether it counts lines or places from the top left, so that a mirror would change it.
    pub(crate) fn is_indexer(self) -> bool {
        matches!(self, Self::ColumnIndexer | Self::RowIndexer | Self::BoxIndexer)
    }

    /// The dots or letters that stand where this negative rule would be broken.
    pub(crate) fn marks(self) -> &'static [Self] {
        match self {
            Self::NonConsecutive => &[Self::Difference],
            Self::NegativeRatio => &[Self::Ratio],
            Self::NegativeXv => &[Self::X, Self::V],
            _ => &[],
        }
    }

    /// The dots and letters that exempt the edge on which they stand from this negative rule.
    pub(crate) fn exemptions(self) -> &'static [Self] {
        match self {
            Self::NonConsecutive | Self::NegativeRatio => &[Self::Difference, Self::Ratio],
            Self::NegativeXv => &[Self::X, Self::V],
            _ => &[],
        }
    }
}

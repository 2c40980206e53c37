//! The kinds of rule: their names, and what each is stated with.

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
    /// Two that share an edge.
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

macro_rules! kinds {
    ($($kind:ident $name:literal $numbers:ident $reach:ident $(($least:literal))?;)+) => {
        /// What a [`Rule`](crate::Rule) demands. It prints as the rule's name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum RuleKind { $(#[doc = concat!("The rule `", $name, "`.")] $kind),+ }

        impl RuleKind {
            /// Every kind of rule.
            pub const ALL: &[Self] = &[$(Self::$kind),+];

            pub(crate) fn name(self) -> &'static str {
                match self { $(Self::$kind => $name),+ }
            }

            pub(crate) fn numbers(self) -> Numbers {
                match self { $(Self::$kind => Numbers::$numbers),+ }
            }

            pub(crate) fn reach(self) -> Reach {
                match self { $(Self::$kind => Reach::$reach $(($least))?),+ }
            }
        }
    };
}

kinds! {
    Regions "regions" Labels Whole;
    Diagonal "diagonal" None Whole;
    RisingDiagonal "diagonal+" None Whole;
    FallingDiagonal "diagonal-" None Whole;
    Windoku "windoku" None Whole;
    Disjoint "disjoint" None Whole;
    AntiKnight "anti-knight" None Whole;
    AntiKing "anti-king" None Whole;
    NonConsecutive "non-consecutive" None Whole;
    NegativeRatio "negative-ratio" None Whole;
    NegativeXv "negative-xv" None Whole;
    Candidates "candidates" Values Each;
    Odd "odd" None Each;
    Even "even" None Each;
    Minimum "minimum" None Each;
    Maximum "maximum" None Each;
    ColumnIndexer "column-indexer" None Each;
    RowIndexer "row-indexer" None Each;
    ExtraRegion "extra-region" None Set;
    Cage "cage" Optional Set;
    Renban "renban" None Set;
    Difference "difference" Optional Edge;
    Ratio "ratio" Optional Edge;
    X "x" None Edge;
    V "v" None Edge;
    Quadruple "quadruple" Values Corner;
    Thermo "thermo" None Line(2);
    SlowThermo "slow-thermo" None Line(2);
    Arrow "arrow" None Line(2);
    Pill "pill" One Line(3);
    DoubleArrow "double-arrow" None Line(3);
    Palindrome "palindrome" None Line(2);
    Between "between" None Line(2);
    Whispers "whispers" Optional Line(2);
    RegionSum "region-sum" None Line(2);
    Entropic "entropic" None Line(2);
    Modular "modular" None Line(2);
    Zipper "zipper" None Line(2);
    Clone "clone" None Line(2);
    LittleKiller "little-killer" One Slant;
    Sandwich "sandwich" One Outside;
    XSum "x-sum" One Outside;
    Skyscraper "skyscraper" One Outside;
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

    /// The dots and letters that exempt the edge on which they stand from this negative rule.
    pub(crate) fn exemptions(self) -> &'static [Self] {
        match self {
            Self::NonConsecutive | Self::NegativeRatio => &[Self::Difference, Self::Ratio],
            Self::NegativeXv => &[Self::X, Self::V],
            _ => &[],
        }
    }
}

//! The techniques by name.

use std::{fmt, str::FromStr};

use crate::names::{UnknownName, by_name};

macro_rules! techniques {
    ($($variant:ident $name:literal $from:literal)+) => {
        /// A way to find a step by hand. It prints as its usual name, and parses from that
        /// whatever the case, spaces and hyphens.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = concat!($name, ".")] $variant,)+
        }

        impl Technique {
            /// Every technique: the classic ones from the easiest, then likewise those for variants, and
            /// then those that only hints use.
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            fn name(self) -> &'static str {
                match self { $(Self::$variant => $name),+ }
            }

            /// The lowest rating of its steps.
            pub(crate) fn rating(self) -> super::Rating {
                super::Rating(match self { $(Self::$variant => $from),+ })
            }
        }
    };
}

techniques! {
    FullHouse "Full House" 10
    HiddenSingle "Hidden Single" 12
    DirectPointing "Direct Pointing" 17
    DirectClaiming "Direct Claiming" 19
    DirectHiddenPair "Direct Hidden Pair" 20
    NakedSingle "Naked Single" 23
    DirectHiddenTriple "Direct Hidden Triple" 25
    Pointing "Pointing" 26
    Claiming "Claiming" 28
    NakedPair "Naked Pair" 30
    XWing "X-Wing" 32
    HiddenPair "Hidden Pair" 34
    NakedTriple "Naked Triple" 36
    Swordfish "Swordfish" 38
    HiddenTriple "Hidden Triple" 40
    Skyscraper "Skyscraper" 40
    TwoStringKite "Two-String Kite" 41
    TurbotFish "Turbot Fish" 42
    XyWing "XY-Wing" 42
    EmptyRectangle "Empty Rectangle" 43
    GroupedTurbotFish "Grouped Turbot Fish" 43
    XyzWing "XYZ-Wing" 44
    UniqueRectangle "Unique Rectangle" 45
    UniqueLoop "Unique Loop" 46
    NakedQuad "Naked Quad" 50
    Jellyfish "Jellyfish" 52
    HiddenQuad "Hidden Quad" 54
    ThreeStrongLinks "Three Strong Links" 54
    WxyzWing "WXYZ-Wing" 55
    Bug "BUG" 56
    VwxyzWing "VWXYZ-Wing" 62
    AlignedPairExclusion "Aligned Pair Exclusion" 62
    XCycle "X-Cycle" 65
    YCycle "Y-Cycle" 65
    XChain "X-Chain" 66
    NiceLoop "Nice Loop" 70
    ForcingChain "Forcing Chain" 70
    AlignedTripleExclusion "Aligned Triple Exclusion" 75
    Nishio "Nishio" 75
    CellForcingChains "Cell Forcing Chains" 80
    UnitForcingChains "Unit Forcing Chains" 80
    DynamicChains "Dynamic Chains" 85
    NestedChains "Nested Chains" 90
    RuleLimit "Rule Limit" 22
    RuleOf45 "Rule of 45" 28
    Intersection "Intersection" 29
    RuleClaiming "Rule Claiming" 30
    WideRuleOf45 "Wide Rule of 45" 36
    RuleChain "Rule Chain" 65
    NestedRuleChain "Nested Rule Chain" 90
    FinnedXWing "Finned X-Wing" 41
    SashimiXWing "Sashimi Finned X-Wing" 42
    WWing "W-Wing" 44
    SimpleColouring "Simple Colouring" 47
    FinnedSwordfish "Finned Swordfish" 48
    SashimiSwordfish "Sashimi Finned Swordfish" 49
    MultiColouring "Multi-Colouring" 53
    SueDeCoq "Sue de Coq" 57
    FinnedJellyfish "Finned Jellyfish" 58
    SashimiJellyfish "Sashimi Finned Jellyfish" 59
    AlsXz "ALS-XZ" 62
    DoublyLinkedAlsXz "Doubly Linked ALS-XZ" 62
    XyChain "XY-Chain" 65
    Aic "AIC" 70
    AicLoop "AIC Loop" 70
    GroupedAic "Grouped AIC" 71
    GroupedAicLoop "Grouped AIC Loop" 71
    AlsXyWing "ALS-XY-Wing" 72
    AlsChain "ALS Chain" 73
    AicWithAls "AIC with ALS" 75
    AicLoopWithAls "AIC Loop with ALS" 75
}

impl Technique {
    /// Whether only variants have its steps. Sudoku Explainer has no rating for them, so theirs is
    /// satoku's own.
    pub fn is_for_variants(self) -> bool {
        (Self::RuleLimit as u8..=Self::NestedRuleChain as u8).contains(&(self as u8))
    }

    /// Whether hints seldom use it, because they have a shorter pattern or another name for the same step.
    pub(crate) fn is_for_ratings(self) -> bool {
        use Technique::*;
        matches!(
            self,
            AlignedPairExclusion
                | AlignedTripleExclusion
                | XCycle
                | XChain
                | NiceLoop
                | ForcingChain
        )
    }

    /// Whether only hints use it. Sudoku Explainer does not know it, so no rating does, and the figure of
    /// its steps is satoku's own.
    pub fn is_for_hints(self) -> bool {
        self as u8 > Self::NestedRuleChain as u8
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Technique {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        let letters = |name: &str| {
            let letters = name.replace([' ', '-', '_'], "").to_lowercase();
            letters.replace("sashimifinned", "sashimi").replace("coloring", "colouring")
        };
        let found = Self::ALL.iter().find(|technique| letters(technique.name()) == letters(name));
        found.map_or_else(|| by_name(Self::ALL, name), |&technique| Ok(technique))
    }
}

//! What kind of hint is asked for.

/// What to ask of [`Solver::guide_with`](crate::Solver::guide_with). By default it is the steps to one
/// more cell of a puzzle with one solution.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct HintRequest {
    /// Which steps to give.
    pub scope: HintScope,
    /// Whether the puzzle may have several solutions. The steps then hold in all of them, and none assumes that
    /// there is only one. The progress counts as a part of the puzzle.
    pub is_draft: bool,
}

impl HintRequest {
    /// All the steps that can be taken in an unfinished puzzle.
    pub const DRAFT: Self = Self { scope: HintScope::All, is_draft: true };
}

/// Which steps a hint gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum HintScope {
    /// The first of the steps to the next cell.
    Step,
    /// The steps that fill one more cell.
    #[default]
    Cell,
    /// The steps that fill the grid.
    All,
    /// Every step that can be taken now, short of the forcing chains, with the easiest first. Each starts
    /// from the same candidates.
    List,
}

impl From<HintScope> for HintRequest {
    fn from(scope: HintScope) -> Self {
        Self { scope, is_draft: false }
    }
}

//! What can go wrong.

/// Why a formula cannot be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EncodeError {
    /// The block shape is empty or too large.
    #[error("a block must have from 1 to 32 cells")]
    Shape,
    /// The cells do not fit the shape.
    #[error("the grid must have N*N cells, each a blank or a value from 1 to N")]
    Cells,
    /// An excluded grid is not complete.
    #[error("an excluded solution must fill every cell")]
    IncompleteExclusion,
    /// Row, column and value need a digit each.
    #[error("rcv numbering has one digit for each of row, column and value: N must be at most 9")]
    RcvTooLarge,
    /// The two numberings cannot both hold.
    #[error("a reduced formula is numbered without gaps, so it cannot use rcv numbering")]
    RcvReduced,
    /// No option has this name.
    #[error("expected one of: {0}")]
    UnknownName(String),
    /// The rule with this name is unknown, malformed, or does not fit the grid.
    #[error("the rule {0:?} is unknown, or does not fit the grid")]
    Rule(String),
}

impl EncodeError {
    pub(crate) fn rule(name: &str) -> Self {
        Self::Rule(name.chars().take(30).collect())
    }
}

/// The caller's `goes_on` returned false before all of a formula's clauses were made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("making the formula was interrupted")]
#[non_exhaustive]
pub struct Interrupted;

/// An error in a DIMACS file or in a solver's output.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {cause}")]
#[non_exhaustive]
pub struct ParseError {
    /// The line, from 1.
    pub line: usize,
    /// The column, from 1.
    pub column: usize,
    /// What is wrong there.
    pub cause: String,
}

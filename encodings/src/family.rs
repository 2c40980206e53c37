//! The families into which a formula's clauses are sorted, and their sizes.

/// Where a clause comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Family {
    /// A given. In [`sizes`](crate::Formula::sizes) this family also counts the placement variables, and
    /// the clauses that fix unused numbers.
    Given,
    /// One value in each cell.
    Cell,
    /// Each value once in each row.
    Row,
    /// Each value once in each column.
    Column,
    /// Each value once in each block.
    Block,
    /// A forbidden solution.
    Exclusion,
    /// A variant's rules, and the sums that follow from them.
    Rule,
}

/// How much a family adds to a formula.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Size {
    /// The variables that it brings in.
    pub variables: usize,
    /// Its clauses.
    pub clauses: usize,
}

impl std::iter::Sum for Size {
    fn sum<I: Iterator<Item = Self>>(sizes: I) -> Self {
        sizes.fold(Self::default(), |sum, size| Self {
            variables: sum.variables + size.variables,
            clauses: sum.clauses + size.clauses,
        })
    }
}

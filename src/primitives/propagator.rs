//! A constraint on some cells that strikes their values, and says why only when it is asked.

use std::panic::{RefUnwindSafe, UnwindSafe};

use crate::grid::ValueSet;

/// Each slice has an entry for each of its cells.
pub(crate) trait Propagator: Send + Sync + UnwindSafe + RefUnwindSafe {
    fn cells(&self) -> &[usize];

    /// Roughly the most work that one call of `narrow` or `blame` does, in the units of a `Meter`.
    fn work(&self) -> usize;

    /// Whether `narrow` keeps only values that are part of some way to meet the constraint, if its cells
    /// are all different. If not, it must run again after its own strikes.
    fn is_exact(&self) -> bool {
        true
    }

    /// Keeps at least the values that are part of some way to meet the constraint. If it finds that there
    /// is no way, it keeps none. With one value in each cell, it always knows.
    fn narrow(&self, values: &[ValueSet], kept: &mut [ValueSet]);

    /// The constraint cannot be met with these values. Keeps of the `struck` ones only as many as
    /// must stay struck for that to hold.
    fn blame(&self, values: &[ValueSet], struck: &mut [ValueSet]);
}

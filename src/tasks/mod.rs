//! What can be asked of a [`Solver`](crate::Solver) besides solving and counting.

pub(crate) mod audit;
pub(crate) mod canonical;
pub(crate) mod decode;
pub(crate) mod explain;
pub(crate) mod generate;
pub(crate) mod hint;
pub(crate) mod judge;
pub(crate) mod minimal;
pub(crate) mod path;
pub(crate) mod prove;
pub(crate) mod rate;
pub(crate) mod replay;
mod shuffle;

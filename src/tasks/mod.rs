//! What can be asked of a [`Solver`](crate::Solver), each question with its result.

pub(crate) mod assess;
pub(crate) mod assurance;
mod audit;
pub(crate) mod candidates;
pub(crate) mod canonical;
mod clashes;
pub(crate) mod compare;
mod count;
pub(crate) mod decode;
pub(crate) mod difficulty;
pub(crate) mod explain;
pub(crate) mod export;
pub(crate) mod generate;
mod halt;
pub(crate) mod hint;
mod improvement;
mod inquiry;
mod judge;
mod lesson;
pub(crate) mod minimal;
pub(crate) mod path;
pub(crate) mod printable;
pub(crate) mod prove;
pub(crate) mod publish;
pub(crate) mod rate;
pub(crate) mod replay;
pub(crate) mod show;
mod shuffle;
mod solve;
pub(crate) mod strip;

#[cfg(test)]
mod tests;

//! Rules taken apart into a few primitives, which both the engine and the hints work on.
//!
//! `translate` is the one place that knows what each rule comes down to. Each primitive can also act as
//! a [`Propagator`], which finds the values that it leaves its cells. The plain check and the encoder
//! use nothing from here, so they notice a mistake in it.

mod automaton;
mod combinations;
mod either;
mod equation;
mod expression;
mod lines;
mod machine;
#[cfg(test)]
pub(crate) mod mistakes;
mod primitive;
mod propagator;
mod regular;
mod relation;
mod run;
mod sum;
mod totals;
mod translate;

pub(crate) use automaton::Walk;
pub(crate) use combinations::combinations;
pub(crate) use equation::Equation;
pub(crate) use lines::{StretchSum, Tables};
pub(crate) use machine::{Passage, Table};
pub(crate) use primitive::{Part, Primitive};
pub(crate) use propagator::Propagator;
pub(crate) use relation::Relation;
pub(crate) use run::Run;
pub(crate) use translate::Translator;

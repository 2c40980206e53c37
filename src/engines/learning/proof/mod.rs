//! From a search to what the oracle is told, without searching twice.
//!
//! While it searches, each thread's `scribe` writes into one `ledger` which clauses led to each clause
//! that it learns. That is short, and costs little if the puzzle turns out to have a solution. Only
//! when there is something to confirm is a [`Record`] taken: the entries that the contradiction depends
//! on. Those are expanded by `replay` into hints, and told as `claims` about the classic rules or, under
//! further rules, as an `argument`.

mod argument;
mod claims;
mod ledger;
mod link;
mod record;
mod replay;
mod scribe;

pub(crate) use argument::Arguer;
pub(crate) use claims::claim_deductions;
pub(crate) use record::Record;
pub(super) use scribe::{STATED, Scribe};

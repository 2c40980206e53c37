//! How searches that run side by side hand each other their short clauses.
//!
//! Hamadi, Jabbour and Sais, "ManySAT: a Parallel SAT Solver" (2009).

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use smallvec::SmallVec;

use super::literal::Lit;
use crate::grid::ClauseName;

/// A longer clause costs the other searches more time in propagation than it saves them.
pub(super) const LONGEST_SHARED: usize = 10;

#[derive(Clone)]
pub(super) struct Shared {
    /// Its name in the ledger, if the searches keep one.
    pub name: ClauseName,
    pub glue: u16,
    pub literals: SmallVec<[Lit; LONGEST_SHARED]>,
}

/// By seat: the clauses that wait to be collected, or `None` once that search has left.
type Inboxes = Vec<Option<Vec<Shared>>>;

/// One search's place in an exchange. It leaves when this is dropped.
pub(super) struct Seat {
    inboxes: Arc<Mutex<Inboxes>>,
    index: usize,
}

impl Seat {
    /// The first seat of a new exchange.
    pub fn first() -> Self {
        Self { inboxes: Arc::new(Mutex::new(vec![Some(Vec::new())])), index: 0 }
    }

    /// A further seat in the same exchange.
    pub fn another(&self) -> Self {
        let mut inboxes = self.inboxes();
        inboxes.push(Some(Vec::new()));
        Self { inboxes: self.inboxes.clone(), index: inboxes.len() - 1 }
    }

    /// Hands a clause to each of the others.
    pub fn post(&self, clause: Shared) {
        for (index, inbox) in self.inboxes().iter_mut().enumerate() {
            if let (Some(inbox), true) = (inbox, index != self.index) {
                inbox.push(clause.clone());
            }
        }
    }

    /// What the others have posted since the last call.
    pub fn collect(&self) -> Vec<Shared> {
        self.inboxes()[self.index].as_mut().map(std::mem::take).unwrap_or_default()
    }

    fn inboxes(&self) -> MutexGuard<'_, Inboxes> {
        self.inboxes.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.inboxes()[self.index] = None;
    }
}

//! Checking one proof on several threads.
//!
//! Each thread hears all of it, proves the clauses of its own share, and takes the others as true. If
//! all heard the same clauses in the same order, then each clause was proved from those before it.

use std::hash::{BuildHasher, DefaultHasher, Hash, Hasher, RandomState};

use itertools::Itertools;

use super::{Refutation, Ruling};
use crate::budget::Budget;
use crate::grid::{Claim, Grid, Listener, Share};

/// Whether the claims prove that the puzzle has no solution but the `known` ones. `make_claims` is
/// called once on each of the threads, the caller's among them.
pub(crate) fn are_convinced(
    (puzzle, known): (&Grid, &[Grid]),
    threads: usize,
    budget: Budget<'_>,
    make_claims: impl Fn(Share, Listener<'_>) + Sync,
) -> bool {
    all_agree(threads, |share, heard| {
        let mut refutation = Refutation::new(puzzle, known, budget).of_share(share);
        make_claims(share, &mut |claim| {
            if let Claim::Clause { name, facts, .. } = claim {
                (name, facts).hash(heard);
            }
            refutation.consider(claim);
        });
        refutation.ruling() == Some(&Ruling::Confirmed)
    })
}

/// Whether each thread is convinced by its share, and all have hashed the same. The hash has a random
/// key, so two proofs cannot be made to share one.
fn all_agree(threads: usize, hear: impl Fn(Share, &mut DefaultHasher) -> bool + Sync) -> bool {
    let key = RandomState::new();
    let hear = |share: Share| {
        let mut heard = key.build_hasher();
        hear(share, &mut heard).then(|| heard.finish())
    };
    std::thread::scope(|scope| {
        let mut shares = Share::split(threads);
        let own = shares.next().expect("there is the caller's thread");
        let others = shares.map(|share| scope.spawn(move || hear(share))).collect_vec();
        let heard = hear(own);
        heard.is_some() && others.into_iter().all(|other| other.join().is_ok_and(|it| it == heard))
    })
}

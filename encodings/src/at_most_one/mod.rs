//! "At most one of these literals is true", one file for each way to say it.

mod binary;
mod commander;
mod pairwise;
mod product;
mod sequential;

use crate::clauses::Clauses;
use crate::{AtMostOne, Literal};

impl AtMostOne {
    pub(crate) fn encode(self, literals: &[Literal], clauses: &mut Clauses<'_>) {
        if literals.len() < 2 {
            return;
        }
        match self {
            Self::Pairwise => pairwise::encode(literals, clauses),
            Self::Sequential => sequential::encode(literals, clauses),
            Self::Commander => commander::encode(literals, clauses),
            Self::Product => product::encode(literals, clauses),
            Self::Binary => binary::encode(literals, clauses),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use itertools::{Itertools, iproduct};
    use varisat::{ExtendFormula, Lit, Solver};

    #[test]
    fn every_encoding_allows_none_or_one_and_no_pair() {
        use AtMostOne::*;
        for (encoding, size) in
            iproduct!([Pairwise, Sequential, Commander, Product, Binary], 0..=32)
        {
            let literals = (1..=size).collect_vec();
            let lit = |literal: i32| Lit::from_dimacs(literal as isize);
            let mut solver = Solver::new();
            let mut add =
                |clause: &[i32]| solver.add_clause(&clause.iter().copied().map(lit).collect_vec());
            encoding.encode(&literals, &mut Clauses::new(size, &|| true, &mut add));

            for chosen in (0..=2).flat_map(|count| literals.iter().combinations(count)) {
                let exactly =
                    literals.iter().map(|x| lit(if chosen.contains(&x) { *x } else { -x }));
                solver.assume(&exactly.collect_vec());
                assert_eq!(
                    solver.solve().unwrap(),
                    chosen.len() < 2,
                    "{encoding} of {size}: {chosen:?}"
                );
            }
        }
    }
}

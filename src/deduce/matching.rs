//! Perfect matching between at most 32 pigeons and as many holes.
//!
//! By Hall's theorem, an edge is in no perfect matching exactly when some k other pigeons are
//! confined to k holes that include its own. Régin, "A Filtering Algorithm for Constraints of
//! Difference in CSPs" (1994), finds all such sets from one matching.

use crate::grid::{MAX_SIDE, bits};

/// Pigeons, as bits, and all the holes that they can use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct HallSet {
    pub pigeons: u32,
    pub holes: u32,
}

/// Finds each set of k pigeons that fill k holes, where some other pigeon has an edge to one of
/// those holes and so must lose it. The error is a set with more pigeons than holes.
/// `edges[p]` holds the holes that pigeon p can use.
pub(super) fn crowded_sets(edges: &[u32]) -> Result<Vec<HallSet>, HallSet> {
    let mut matching = Matching { edges, tenant: [0; MAX_SIDE], occupied: 0 };
    for pigeon in 0..edges.len() {
        let mut visited: u32 = 0;
        if !matching.house(pigeon, &mut visited) {
            return Err(HallSet {
                pigeons: matching.tenants(visited) | 1 << pigeon,
                holes: visited,
            });
        }
    }

    // The holes that a hole's tenant can reach, by evicting others in turn, form a Hall set.
    let mut reach: [u32; MAX_SIDE] = [0; MAX_SIDE];
    let mut contested: u32 = 0;
    for hole in 0..edges.len() {
        reach[hole] = edges[matching.tenant[hole]];
        contested |= u32::from(reach[hole] != 1 << hole) << hole;
    }
    for via in bits(contested) {
        let onward = reach[via];
        for reached in &mut reach[..edges.len()] {
            *reached |= if *reached >> via & 1 == 1 { onward } else { 0 };
        }
    }

    let mut sets: Vec<HallSet> = Vec::new();
    for from in bits(contested) {
        for hole in bits(edges[matching.tenant[from]]) {
            let holes = reach[hole];
            if holes >> from & 1 == 0 && sets.iter().all(|set| set.holes != holes) {
                sets.push(HallSet { pigeons: matching.tenants(holes), holes });
            }
        }
    }
    Ok(sets)
}

struct Matching<'a> {
    edges: &'a [u32],
    tenant: [usize; MAX_SIDE],
    occupied: u32,
}

impl Matching<'_> {
    /// Finds the pigeon a hole, moving other pigeons if need be.
    fn house(&mut self, pigeon: usize, visited: &mut u32) -> bool {
        let vacant = bits(self.edges[pigeon] & !self.occupied).next();
        let found = vacant.or_else(|| {
            let untried = self.edges[pigeon] & !*visited;
            *visited |= untried;
            bits(untried).find(|&hole| self.house(self.tenant[hole], visited))
        });
        if let Some(hole) = found {
            self.tenant[hole] = pigeon;
            self.occupied |= 1 << hole;
        }
        found.is_some()
    }

    fn tenants(&self, holes: u32) -> u32 {
        bits(holes).fold(0, |pigeons, hole| pigeons | 1 << self.tenant[hole])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use itertools::Itertools;

    #[test]
    fn keeps_exactly_the_edges_of_perfect_matchings_in_every_graph_of_four() {
        let permutations = (0..4).permutations(4).collect_vec();
        for graph in 0..1u32 << 16 {
            let mut edges = [0, 4, 8, 12].map(|shift| graph >> shift & 15);
            let mut used = [0; 4];
            for holes in &permutations {
                if (0..4).all(|pigeon| edges[pigeon] >> holes[pigeon] & 1 == 1) {
                    (0..4).for_each(|pigeon| used[pigeon] |= 1 << holes[pigeon]);
                }
            }
            match crowded_sets(&edges) {
                Err(set) => {
                    assert!(set.pigeons.count_ones() > set.holes.count_ones());
                    assert!(bits(set.pigeons).all(|pigeon| edges[pigeon] & !set.holes == 0));
                }
                Ok(sets) => {
                    for set in sets {
                        bits(!set.pigeons & 15).for_each(|pigeon| edges[pigeon] &= !set.holes);
                    }
                    assert_eq!(edges, used);
                }
            }
        }
    }
}

//! Alternating inference chains, or AICs.
//!
//! Two candidates have a *strong link* if they cannot both be false: they are all that a cell has, or all of a
//! value's places in a unit. They have a *weak link* if they cannot both be true. A chain alternates the two
//! kinds, and starts and ends with a strong one. If its first candidate is false, the second is true, the third
//! false, and so on to the last, which is true. So one of the two ends is true, and a candidate that is a rival
//! of both is struck.
//!
//! If the ends also have a weak link, the chain is a *loop*. Any weak link of a loop can be taken as the gap
//! between its ends, so each of them has a true side, and strikes the rivals of both its sides.
//!
//! | chain | loop | its strong links |
//! |---|---|---|
//! | X-Chain | X-Cycle | all in units, on one value |
//! | XY-Chain | Y-Cycle | all in cells |
//! | AIC | AIC Loop | in both |
//! | Grouped AIC | Grouped AIC Loop | some end in a *group*: a value's places where a block meets a line |
//! | AIC with ALS | AIC Loop with ALS | some join two values of an [almost locked set](super::almost_locked) |

pub(super) mod graph;
pub(super) mod search;

use itertools::Itertools;

use super::Rating;
use super::Technique::{self, *};
use super::marks::Marks;
use super::pattern::{Deduction, Pattern};
use super::shapes::{Alternation, Within};
use crate::budget::{Budget, Stopped};
use graph::Graph;
use graph::LinkKind::{Cell, Grouped, Set, Unit};
use search::Route;

/// Each route, with the techniques of its chains and of its loops.
const ROUTES: [(Route, [Technique; 2]); 5] = [
    (Route { strong: &[Unit], keeps_values: true }, [XChain, XCycle]),
    (Route { strong: &[Cell], keeps_values: true }, [XyChain, YCycle]),
    (Route { strong: &[Cell, Unit], keeps_values: false }, [Aic, AicLoop]),
    (Route { strong: &[Cell, Unit, Grouped], keeps_values: false }, [GroupedAic, GroupedAicLoop]),
    (
        Route { strong: &[Cell, Unit, Grouped, Set], keeps_values: false },
        [AicWithAls, AicLoopWithAls],
    ),
];

/// The chains of each kind that is rated at most `level`. Of those that strike the same candidates, only the
/// shortest is given, and only if no plainer kind is as short.
pub(super) fn all(
    graph: &Graph<'_>,
    level: Rating,
    budget: Budget<'_>,
) -> Result<Vec<Deduction>, Stopped> {
    let mut found: Vec<Deduction> = Vec::new();
    for (route, techniques) in ROUTES {
        if techniques.iter().all(|technique| technique.rating() > level) {
            continue;
        }
        for (strikes, chain) in search::shortest(graph, route, budget)? {
            let technique = techniques[usize::from(chain.is_loop)];
            if technique.rating() <= level && kind_of(&chain, graph.marks) == Some(techniques[0]) {
                found.extend(Deduction::striking(technique, strikes, || {
                    Pattern::Alternating(chain)
                }));
            }
        }
    }
    Ok(found)
}

/// The plainest kind that a chain is of, or `None` if it is better known by another name.
fn kind_of(Alternation { links, is_loop }: &Alternation, marks: &Marks) -> Option<Technique> {
    let in_units = links.iter().filter(|link| matches!(link.within, Within::Unit(_))).count();
    let values = links.iter().flat_map(|link| link.values(marks.layout)).unique().count();
    let is_w_wing = !is_loop && links.len() == 3 && in_units == 1 && values == 2;
    if links.iter().any(|link| matches!(link.within, Within::Set(_))) {
        // With no link in a unit, it is a chain of almost locked sets.
        (in_units > 0 || *is_loop && links.len() > 2).then_some(AicWithAls)
    } else if is_w_wing || values == 1 && links.len() == 2 || in_units == 0 && links.len() < 4 {
        // It is a wing, a Turbot Fish, an X-Wing or a naked subset.
        None
    } else if links.iter().any(|link| link.is_grouped()) {
        Some(GroupedAic)
    } else if in_units == 0 {
        Some(XyChain)
    } else {
        Some(if values == 1 { XChain } else { Aic })
    }
}

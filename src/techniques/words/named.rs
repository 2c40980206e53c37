//! The patterns that hints know by name, part by part.

use itertools::Itertools;

use super::{Voice, list};
use crate::techniques::pattern::Deduction;
use crate::techniques::shapes::{
    Alternation, COLOURS, Coloured, Colouring, FinnedFish, LinkedSets, SueDeCoq, Within,
    name_of_set,
};

impl Voice<'_> {
    pub(super) fn finned_fish(
        &self,
        FinnedFish { value, bases, covers, fins }: &FinnedFish,
    ) -> String {
        let (value, bases, covers) = ((self.spell)(*value), self.units(bases), self.units(covers));
        let (noun, one) =
            if fins.len() == 1 { ("the fin", "the fin") } else { ("the fins", "a fin") };
        let [base_lines, cover_lines] =
            [&bases, &covers].map(|it| it.split(' ').next().unwrap_or(it));
        format!(
            "Apart from {noun} {}, every place for {value} in {bases} lies in {covers}. Either {one} is \
             {value}, or those {base_lines} use up the {value}s of those {cover_lines}. Both cases rule out the \
             other cells of the {cover_lines} that see {noun}.",
            self.cells(fins, "and")
        )
    }

    pub(super) fn w_wing(&self, Alternation { links, .. }: &Alternation) -> String {
        let (layout, [first, bridge, last]) = (self.marks.layout, [0, 1, 2].map(|nth| &links[nth]));
        let [struck, bridged] = first.values(layout).map(self.spell);
        let wings = [first, last].map(|wing| wing.within.cells()[0]);
        let Within::Unit(unit) = bridge.within else { unreachable!("a bridge lies in a unit") };
        let places = bridge.ends.concat().into_iter().map(|mark| self.parts(mark).0);
        format!(
            "{} are both {}, and between them they see every place for {bridged} in {}: {}. They cannot both \
             be {bridged}, which leaves one of them {struck}, and no cell that sees both can be.",
            self.cells(&wings, "and"),
            self.values(self.marks.values(wings[0]), "or"),
            self.unit(unit),
            list(places, "and")
        )
    }

    pub(super) fn colouring(
        &self,
        Colouring { value, colours, clashes, outcome, .. }: &Colouring,
    ) -> String {
        let value = (self.spell)(*value);
        let painted = colours
            .iter()
            .zip(COLOURS)
            .map(|(cells, name)| format!("{} {name}", self.cells(cells, "and")));
        let mut clusters =
            painted.tuples().map(|(one, opposite)| format!("{one}, against {opposite}"));
        let seeing = list(
            clashes
                .iter()
                .map(|&[one, other]| format!("{} sees {}", self.cell(one), self.cell(other))),
            "and",
        );
        let [first, second, third, fourth] = COLOURS;
        let outcome = match (outcome, colours.len()) {
            (Coloured::Trap(_), 2) => {
                format!("One colour is all {value}s, and a cell that sees both colours cannot be.")
            }
            (Coloured::Wrap, 2) => {
                format!(
                    "One colour is all {value}s and the other has none. As {seeing}, it is {first} that has none."
                )
            }
            (Coloured::Trap(_), _) => format!(
                "As {seeing}, {first} and {third} are not both {value}. That makes {second} or {fourth} all \
                 {value}s, and a cell that sees both colours cannot be."
            ),
            (Coloured::Wrap, _) => {
                format!(
                    "Either {third} or {fourth} is all {value}s. As {seeing}, {first} has none in either case."
                )
            }
        };
        format!(
            "Where a unit has just two places for {value}, give them opposite colours: {}. {outcome}",
            clusters.join("; and ")
        )
    }

    pub(super) fn sue_de_coq(&self, pattern: &SueDeCoq) -> String {
        let (SueDeCoq { crossing, arms }, cells) = (pattern, pattern.cells());
        let [line, block] = arms.each_ref().map(|(unit, cells)| {
            format!("{} in {}", self.with_all_values(cells), self.unit(*unit))
        });
        format!(
            "Take {line}, {block}, and {} where the two cross. These {count} cells have {count} values, and as the \
             first two parts share none, no value can repeat. Each value is therefore used here, and goes from the \
             cells that see all its places.",
            self.with_all_values(crossing),
            count = cells.len(),
        )
    }

    pub(super) fn linked_sets(&self, linked: &LinkedSets, deduction: &Deduction) -> String {
        let LinkedSets { sets, commons } = linked;
        let mut named = sets
            .iter()
            .enumerate()
            .map(|(nth, cells)| format!("{} is {}", name_of_set(nth), self.with_all_values(cells)));
        let opening =
            format!("Each of these sets lacks just one of its values: {}.", named.join("; "));
        let commons = commons.iter().map(|&value| (self.spell)(value)).collect_vec();
        if linked.is_doubly_linked() {
            let (one, other) = (&commons[0], &commons[1]);
            return format!(
                "{opening} Their {one}s all see each other, and so do their {other}s, so one set lacks {one} and the \
                 other {other}. Every value is then certain, and goes from the cells that see all its places."
            );
        }
        let (shared, last) =
            (deduction.struck_values(self.marks.layout), name_of_set(sets.len() - 1));
        let mut passed_on = commons.iter().enumerate().map(|(nth, common)| {
            let next = name_of_set(nth + 1);
            format!("has {common}, which sees every {common} of {next}, so {next}")
        });
        format!(
            "{opening} If A lacks {}, it {} has {all}. Either way A or {last} has {all}, and no cell that sees all its places in both can.",
            self.values(shared, "or"),
            passed_on.join(" "),
            all = if shared.len() == 1 { self.values(shared, "") } else { "that value".into() },
        )
    }

    /// As in "r1c1 and r1c2 (3, 5 or 8)".
    pub(super) fn with_all_values(&self, cells: &[usize]) -> String {
        format!("{} ({})", self.cells(cells, "and"), self.values(self.marks.values_in(cells), "or"))
    }
}

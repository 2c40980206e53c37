//! What the picture of a step brings out.

use itertools::{Either, Itertools};

use crate::format::Arrow;
use crate::techniques::shapes::{
    Alternation, COLOURS, Colouring, FinnedFish, LinkedSets, SueDeCoq, Within, name_of_set,
};
use crate::techniques::{
    Argument, Because, Deduction, Home, Mark, Marks, Pattern, StrongLink, Technique, Trial,
    causes_in,
};

/// Cells are indices in reading order.
#[derive(Default)]
pub(super) struct Outline {
    /// The candidates of the pattern, in parts that get different badges. A candidate belongs to the first part
    /// that has it.
    pub parts: Vec<Part>,
    /// The cells to shade.
    pub cells: Vec<usize>,
    pub arrows: Vec<Arrow>,
}

pub(super) struct Part {
    /// What the key calls it. A pattern that is all one part needs no key.
    pub name: String,
    pub marks: Vec<Mark>,
}

/// Draws up the outline of a step from the candidates before it.
struct Draughtsman<'a> {
    marks: &'a Marks<'a>,
    outline: Outline,
}

impl Outline {
    pub fn of(deduction: &Deduction, marks: &Marks) -> Self {
        let mut draughtsman = Draughtsman { marks, outline: Self::default() };
        draughtsman.step(deduction);
        let Self { parts, cells, arrows } = draughtsman.outline;
        Self { parts, cells: cells.into_iter().sorted().dedup().collect(), arrows }
    }
}

impl Draughtsman<'_> {
    fn step(&mut self, deduction: &Deduction) {
        let (marks, layout) = (self.marks, self.marks.layout);
        match &deduction.pattern {
            Pattern::Limit(demand) | Pattern::Claim(demand) => {
                let cells = &layout.demands.all()[*demand].cells;
                self.outline.cells.extend(cells);
                // Badges on every candidate of a rule would tell the player nothing. So only the values that
                // the rule must hold get them.
                if let Pattern::Claim(_) = deduction.pattern {
                    let claimed = deduction.struck_values(layout).iter();
                    self.part("", claimed.flat_map(|value| marks.places_in(cells, value)));
                }
            }
            Pattern::Pivot { pivot, pincers, .. } => {
                self.cells_as_part("the pivot", &[*pivot]);
                self.cells_as_part("the pincers", pincers);
            }
            Pattern::AlmostLocked { pair, set, .. } => {
                self.cells_as_part("the set", set);
                self.cells_as_part("the cell that sees it", &[*pair]);
            }
            Pattern::Links { value, links, .. } => self.links(*value, links),
            Pattern::Finned(fish) => self.finned_fish(fish),
            Pattern::Colouring(colouring) => self.colouring(colouring),
            Pattern::SueDeCoq(pattern) => self.sue_de_coq(pattern),
            Pattern::Alternating(chain) => self.alternation(chain, deduction.technique),
            Pattern::Sets(linked) => self.linked_sets(linked),
            Pattern::Chains(argument) => self.argument(argument),
            Pattern::Trial(trial) => self.trial(trial),
            pattern => {
                let bases = pattern.bases(layout);
                self.part("", bases.iter().flat_map(|&base| marks.members(base)));
                for base in bases {
                    if let Home::Place(unit, _) = layout.home(base) {
                        self.shade(unit);
                    }
                }
            }
        }
    }

    fn part(&mut self, name: &str, marks: impl IntoIterator<Item = Mark>) {
        self.outline.parts.push(Part { name: name.into(), marks: marks.into_iter().collect() });
    }

    fn cells_as_part(&mut self, name: &str, cells: &[usize]) {
        let marks = self.marks;
        self.part(
            name,
            marks.values_in(cells).iter().flat_map(|value| marks.places_in(cells, value)),
        );
    }

    fn shade(&mut self, unit: usize) {
        self.outline.cells.extend(self.marks.layout.units.cells(unit));
    }

    /// An arrow between the nearest two candidates of two groups.
    fn arrow(&mut self, from: &[Mark], to: &[Mark], is_placing: bool) {
        let layout = self.marks.layout;
        let pairs = from.iter().cartesian_product(to).filter(|(from, to)| from != to);
        let ends = pairs.map(|(&from, &to)| [from, to].map(|mark| layout.candidate(mark)));
        let nearest = ends.min_by_key(|ends| {
            let [one, other] = ends.map(|end| layout.shape.cell_at(end.cell));
            one.row.abs_diff(other.row) + one.column.abs_diff(other.column)
        });
        self.outline.arrows.extend(nearest.map(|ends| Arrow { ends, is_placing }));
    }

    fn links(&mut self, value: u8, links: &[StrongLink]) {
        let ends =
            links.iter().flat_map(|link| &link.ends).map(|end| self.marks.places_in(end, value));
        let ends = ends.collect_vec();
        for (nth, (from, to)) in ends.iter().tuple_windows().enumerate() {
            self.arrow(from, to, nth % 2 == 0);
        }
        let (outer, inner) = ([&ends[0][..], &ends[ends.len() - 1]], &ends[1..ends.len() - 1]);
        self.part("the outer ends", outer.concat());
        self.part("the ends that see each other", inner.concat());
        links.iter().for_each(|link| self.shade(link.unit));
    }

    fn finned_fish(&mut self, FinnedFish { value, bases, fins, .. }: &FinnedFish) {
        bases.iter().for_each(|&base| self.shade(base));
        let body =
            self.outline.cells.iter().copied().filter(|cell| !fins.contains(cell)).collect_vec();
        self.part("the fish", self.marks.places_in(&body, *value));
        self.part(
            if fins.len() == 1 { "the fin" } else { "the fins" },
            self.marks.places_in(fins, *value),
        );
    }

    fn colouring(&mut self, Colouring { value, colours, clashes, .. }: &Colouring) {
        for (cells, name) in colours.iter().zip(COLOURS) {
            self.part(name, self.marks.places_in(cells, *value));
        }
        for clash in clashes {
            let [one, other] = clash.map(|cell| [self.marks.layout.mark(cell, *value)]);
            self.arrow(&one, &other, false);
        }
    }

    fn sue_de_coq(&mut self, SueDeCoq { crossing, arms }: &SueDeCoq) {
        self.cells_as_part("the crossing", crossing);
        for (unit, cells) in arms {
            self.cells_as_part(
                &format!("the part in {}", self.marks.layout.units.name(*unit)),
                cells,
            );
            self.shade(*unit);
        }
    }

    fn alternation(&mut self, Alternation { links, is_loop }: &Alternation, technique: Technique) {
        let ends = links.iter().flat_map(|link| &link.ends).collect_vec();
        let steps = ends.iter().circular_tuple_windows().take(ends.len() - usize::from(!is_loop));
        for (nth, (from, to)) in steps.enumerate() {
            self.arrow(from, to, nth % 2 == 0);
        }
        if let (Technique::WWing, [first, bridge, last]) = (technique, &links[..]) {
            self.part("the two like cells", [first.ends.concat(), last.ends.concat()].concat());
            return self.part("the places that they see", bridge.ends.concat());
        }
        self.part("false along the chain", links.iter().flat_map(|link| link.ends[0].clone()));
        self.part("true along the chain", links.iter().flat_map(|link| link.ends[1].clone()));
        for link in links.iter().filter(|link| matches!(link.within, Within::Set(_))) {
            self.outline.cells.extend(link.within.cells());
        }
    }

    fn linked_sets(&mut self, LinkedSets { sets, commons }: &LinkedSets) {
        for (nth, cells) in sets.iter().enumerate() {
            self.cells_as_part(&format!("set {}", name_of_set(nth)), cells);
            self.outline.cells.extend(cells.iter());
        }
        for ((one, other), &common) in sets.iter().circular_tuple_windows().zip(commons) {
            self.arrow(
                &self.marks.places_in(one, common),
                &self.marks.places_in(other, common),
                false,
            );
        }
    }

    fn argument(&mut self, Argument { chains, .. }: &Argument) {
        for link in chains.iter().flatten() {
            let to = link.statement.mark();
            let from: Vec<Mark> = match link.because {
                Because::Rival(rival) => vec![rival],
                Because::Last(group) => self.marks.members(group).collect(),
                Because::Assumed | Because::Inner(_) => Vec::new(),
            };
            from.iter().for_each(|&from| self.arrow(&[from], &[to], link.statement.is_placement()));
        }
        let (placed, struck): (Vec<Mark>, Vec<Mark>) =
            chains.iter().flat_map(|chain| &chain[1..]).partition_map(|link| {
                let mark = link.statement.mark();
                if link.statement.is_placement() { Either::Left(mark) } else { Either::Right(mark) }
            });
        self.part("false along the chain", struck);
        self.part("true along the chain", placed);
        let assumed = chains.iter().map(|chain| chain[0].statement.mark()).collect_vec();
        self.outline
            .parts
            .iter_mut()
            .for_each(|part| part.marks.retain(|it| !assumed.contains(it)));
        self.part("where a chain starts", assumed);
    }

    /// Each step of the trial gets an arrow from each earlier one that it needs.
    fn trial(&mut self, trial: &Trial) {
        let shown =
            |step: &Deduction| step.place.map_or_else(|| step.strikes.clone(), |it| vec![it]);
        for (step, causes) in trial.steps.iter().zip(causes_in(trial, self.marks)) {
            for cause in causes {
                let from =
                    cause.map_or_else(|| vec![trial.assumed], |nth| shown(&trial.steps[nth]));
                self.arrow(&from, &shown(step), step.place.is_some());
            }
        }
        self.part(
            "false along the chain",
            trial.steps.iter().flat_map(|step| step.strikes.clone()),
        );
        self.part("true along the chain", trial.steps.iter().filter_map(|step| step.place));
        // The dead end is shaded.
        for base in trial.end.bases(self.marks.layout) {
            match self.marks.layout.home(base) {
                Home::Cell(cell) => self.outline.cells.push(cell),
                Home::Place(unit, _) => self.shade(unit),
            }
        }
    }
}

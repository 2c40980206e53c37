//! A variant's variables and constraints, as they are gathered.

use super::literal::Var;

#[derive(Default)]
pub(super) struct Plan {
    /// The groups to decide in: the grid's cells, then helpers. Each variable is in exactly
    /// one of them, and they come in the order of their variables.
    pub choices: Vec<Vec<Var>>,
    /// Further sets of which exactly one is placed.
    pub groups: Vec<Vec<Var>>,
    /// By variable: the further ones that are never placed together with it.
    pub opposed: Vec<Vec<Var>>,
    /// The number of pairs in `opposed`.
    pub oppositions: usize,
    /// By variable: whether it stands for a whole set of values.
    pub sets: Vec<bool>,
}

impl Plan {
    /// Whether so many more variables and groups can be numbered.
    pub fn has_room(&self, vars: usize, groups: usize) -> bool {
        self.sets.len() + vars <= Var::COUNT
            && self.choices.len() + self.groups.len() + groups <= u16::MAX.into()
    }

    /// New variables, of which exactly one is placed.
    pub fn choice(&mut self, count: usize) -> Vec<Var> {
        let first = self.sets.len();
        let vars: Vec<Var> = (first..first + count).map(|index| Var(index as u16)).collect();
        self.sets.resize(first + count, false);
        self.opposed.resize(first + count, Vec::new());
        self.choices.push(vars.clone());
        vars
    }

    /// Makes each pair of variables rivals, of which at most one is placed.
    pub fn oppose(&mut self, pairs: impl IntoIterator<Item = (Var, Var)>) {
        for (one, other) in pairs {
            self.opposed[one.index()].push(other);
            self.opposed[other.index()].push(one);
            self.oppositions += 1;
        }
    }

    pub fn choice_of_sets(&mut self, count: usize) -> Vec<Var> {
        let vars = self.choice(count);
        vars.iter().for_each(|var| self.sets[var.index()] = true);
        vars
    }
}

//! A variant's variables and constraints, as they are gathered.

use super::literal::Var;

#[derive(Default)]
pub(super) struct Plan {
    /// The groups to decide in: the grid's cells, then helpers. They part the variables among
    /// them, in order.
    pub choices: Vec<Vec<Var>>,
    /// Further sets of which exactly one is placed.
    pub groups: Vec<Vec<Var>>,
    /// Further pairs that are not both placed.
    pub rivals: Vec<(Var, Var)>,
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
        self.choices.push(vars.clone());
        vars
    }

    pub fn choice_of_sets(&mut self, count: usize) -> Vec<Var> {
        let vars = self.choice(count);
        vars.iter().for_each(|var| self.sets[var.index()] = true);
        vars
    }
}

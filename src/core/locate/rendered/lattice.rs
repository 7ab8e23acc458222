//! The steps that a walk took, and from them the cheapest way through each.

use std::collections::HashMap;

use super::cost::Cost;
use super::library::Spot;
use super::page::Page;

const UNREACHED: Cost = Cost::MAX / 4;

#[derive(Clone, Copy)]
pub struct Step {
    pub from: usize,
    pub to: usize,
    pub cost: Cost,
    pub taken: Taken,
    /// The file whose markup the cost speaks for or against.
    pub blames: Option<usize>,
}

/// What a step says of the element that starts at its token.
#[derive(Clone, Copy)]
pub enum Taken {
    Nothing,
    Drawn(Spot),
    /// No template has its tag.
    Tag,
    /// No template has it, or anything in it.
    Whole,
}

#[derive(Default)]
pub struct Lattice {
    /// For each state, the least that it costs to get there, and the last step of that way.
    pub reached: Vec<(Cost, Option<Step>)>,
    /// For each token, the steps that start there.
    pub steps: Vec<Vec<Step>>,
    /// The states after the last token, each with what it costs to stop there.
    pub ends: Vec<(usize, Cost)>,
}

/// A tag that may have drawn an element, or none.
#[derive(Clone, Copy)]
pub struct Choice {
    pub tag: Option<Spot>,
    /// Of the cheapest whole way with it.
    pub cost: Cost,
    /// Of this step alone.
    pub own_cost: Cost,
}

impl Lattice {
    /// For each token that starts an element, cheapest first.
    pub fn choices(&self, page: &Page) -> Vec<Vec<Choice>> {
        let left = self.costs_to_end();
        let mut all: Vec<HashMap<Option<Spot>, Choice>> = vec![HashMap::new(); page.tokens.len()];
        let mut note = |token: usize, choice: Choice| {
            let known = all[token].entry(choice.tag).or_insert(choice);
            *known = if choice.cost < known.cost { choice } else { *known };
        };
        for (token, steps) in self.steps.iter().enumerate() {
            let Some(shown) = page.shown(token) else { continue };
            let mut whole = None;
            for step in steps.iter().filter(|step| left[step.to] < UNREACHED) {
                let cost = self.reached[step.from].0 + step.cost + left[step.to];
                match step.taken {
                    Taken::Nothing => {}
                    Taken::Drawn(spot) => note(token, Choice { tag: Some(spot), cost, own_cost: step.cost }),
                    Taken::Tag => note(token, Choice { tag: None, cost, own_cost: 0 }),
                    Taken::Whole => whole = Some(cost.min(whole.unwrap_or(cost))),
                }
            }
            if let Some(cost) = whole {
                (token..shown.after).for_each(|inner| note(inner, Choice { tag: None, cost, own_cost: 0 }));
            }
        }
        let sorted = |choices: HashMap<_, Choice>| {
            let mut choices: Vec<_> = choices.into_values().collect();
            choices.sort_by_key(|choice| (choice.cost, choice.tag));
            choices
        };
        all.into_iter().map(sorted).collect()
    }

    /// Along the cheapest way: what speaks for each file, and what against it.
    pub fn accounts(&self) -> HashMap<usize, (Cost, Cost)> {
        let mut accounts = HashMap::<usize, (Cost, Cost)>::new();
        let mut state = self.ends.iter().min_by_key(|(state, cost)| self.reached[*state].0 + cost).map(|end| end.0);
        while let Some(step) = state.and_then(|state| self.reached[state].1) {
            if let Some(file) = step.blames {
                let (gains, faults) = accounts.entry(file).or_default();
                *if step.cost < 0 { gains } else { faults } += step.cost.abs();
            }
            state = Some(step.from);
        }
        accounts
    }

    fn costs_to_end(&self) -> Vec<Cost> {
        let mut left = vec![UNREACHED; self.reached.len()];
        self.ends.iter().for_each(|&(state, cost)| left[state] = cost);
        for steps in self.steps.iter().rev() {
            // Steps that stay at one token can go round a loop, and never cost less than nothing.
            let mut has_changed = true;
            while std::mem::take(&mut has_changed) {
                for step in steps.iter().rev() {
                    if left[step.to] < UNREACHED && left[step.to] + step.cost < left[step.from] {
                        (left[step.from], has_changed) = (left[step.to] + step.cost, true);
                    }
                }
            }
        }
        left
    }
}

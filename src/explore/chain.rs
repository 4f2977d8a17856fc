//! Drawing until a cell is free is an endless tree, and a finite Markov chain.
//!
//! Each way through the draws of one turn is a *walk*. Draws at which the bot is in the same state are one node, so a
//! loop is closed once each option of each node has been taken.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::draws::Draw;
use super::{Branch, Dice};
use crate::game::Fraction;

#[derive(Default)]
pub(super) struct Chain {
    /// The first is the turn's first draw.
    nodes: Vec<Node>,
    by_state: FxHashMap<String, usize>,
    /// What the bot may do after a walk's last draw, in shares of 1.
    exits: Vec<Vec<Branch>>,
}

struct Node {
    /// The options that lead here.
    script: Vec<u64>,
    options: u64,
    /// The options below this were played before the chain was begun.
    first_option: u64,
    edges: BTreeMap<u64, (Target, Fraction)>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Target {
    Node(usize),
    Exit(usize),
}

/// One option has led to two places, so the bot has more state than it shows.
#[derive(Debug)]
pub(super) struct Contradiction;

impl Chain {
    /// From the first walk, depth first, that shows a state. The branches before it are left out.
    pub(super) fn begin(walk: &[Draw], branches: Vec<Branch>) -> Result<Self, Contradiction> {
        let mut chain = Self::default();
        chain.enter(walk, branches)?;
        let tree = walk.iter().take_while(|draw| draw.state.is_none());
        chain.nodes.iter_mut().zip(tree).for_each(|(node, draw)| node.first_option = draw.taken);
        Ok(chain)
    }

    pub(super) fn enter(&mut self, walk: &[Draw], mut branches: Vec<Branch>) -> Result<(), Contradiction> {
        let mut here =
            if self.nodes.is_empty() { self.node(walk.first().ok_or(Contradiction)?, Vec::new()) } else { 0 };
        for (index, draw) in walk.iter().enumerate() {
            let node = &self.nodes[here];
            if node.options != draw.options {
                return Err(Contradiction);
            }
            let target = match (node.edges.get(&draw.taken), walk.get(index + 1)) {
                (Some((Target::Exit(_), _)), None) => return Ok(()),
                (Some(&(known @ Target::Node(_), _)), Some(_)) => known,
                (Some(_), _) => return Err(Contradiction),
                (None, Some(next)) => {
                    Target::Node(self.node(next, [&node.script[..], &[draw.taken]].concat()))
                }
                (None, None) => {
                    let shares = Fraction::shares(branches.iter().map(|branch| branch.weight));
                    branches.iter_mut().zip(shares).for_each(|(branch, share)| branch.weight = share);
                    self.exits.push(std::mem::take(&mut branches));
                    Target::Exit(self.exits.len() - 1)
                }
            };
            self.nodes[here].edges.insert(draw.taken, (target, draw.chance()));
            match target {
                Target::Node(next) => here = next,
                Target::Exit(_) => return Ok(()),
            }
        }
        Err(Contradiction)
    }

    fn node(&mut self, draw: &Draw, script: Vec<u64>) -> usize {
        let new = self.nodes.len();
        let index =
            draw.state.as_ref().map_or(new, |state| *self.by_state.entry(state.clone()).or_insert(new));
        if index == new {
            self.nodes.push(Node { script, options: draw.options, first_option: 0, edges: BTreeMap::new() });
        }
        index
    }

    /// Dice that take an option which no walk has taken yet.
    pub(super) fn unexplored(&self) -> Option<Dice> {
        self.nodes.iter().rev().find_map(|node| {
            let option = (node.first_option..node.options).find(|option| !node.edges.contains_key(option))?;
            Some(Dice::Script([&node.script[..], &[option]].concat()))
        })
    }

    /// Each exit with the chance of ever leaving by it. Nodes are taken out one by one, the latest first.
    pub(super) fn solve(self) -> Vec<Branch> {
        let mut rows = Vec::from_iter(self.nodes.iter().map(Node::row));
        let mut row = BTreeMap::new();
        while let Some(latest) = rows.pop() {
            let itself = Target::Node(rows.len());
            row = without_loop(latest, itself);
            for earlier in &mut rows {
                let Some(way_there) = earlier.remove(&itself) else { continue };
                row.iter()
                    .for_each(|(&target, &chance)| *earlier.entry(target).or_default() += way_there * chance);
            }
        }

        let weighed = |(index, branches): (usize, Vec<Branch>)| {
            let chance = row.get(&Target::Exit(index)).copied().unwrap_or_default();
            branches.into_iter().map(move |branch| Branch { weight: branch.weight * chance, ..branch })
        };
        self.exits.into_iter().enumerate().flat_map(weighed).collect()
    }
}

impl Node {
    fn row(&self) -> BTreeMap<Target, Fraction> {
        let mut row = BTreeMap::new();
        self.edges.values().for_each(|&(target, chance)| *row.entry(target).or_default() += chance);
        row
    }
}

/// The other ways out of a node share the chance of coming straight back to it.
fn without_loop(mut row: BTreeMap<Target, Fraction>, itself: Target) -> BTreeMap<Target, Fraction> {
    match row.remove(&itself) {
        Some(_) => row.keys().copied().zip(Fraction::shares(row.values().copied())).collect(),
        None => row,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::explore::Outcome;
    use crate::game::Cell;

    /// For each state, where each option leads: to a state, or past the last one to a cell.
    type Machine = Vec<Vec<usize>>;

    const CELLS: usize = 3;

    /// As an agent plays it, showing no state at the first `blind` draws.
    fn walk(machine: &Machine, script: &[u64], blind: usize) -> (Vec<Draw>, Vec<Branch>) {
        let (mut state, mut draws, mut visits) = (0, Vec::new(), vec![0; machine.len()]);
        while let Some(edges) = machine.get(state) {
            let (options, is_shown) = (edges.len() as u64, draws.len() >= blind);
            let taken = script.get(draws.len()).copied().unwrap_or(visits[state] % options);
            visits[state] = if is_shown { taken + 1 } else { 0 };
            draws.push(Draw { taken, options, uneven: None, state: is_shown.then(|| state.to_string()) });
            state = edges[taken as usize];
        }
        let outcome = Outcome::Move(Cell::at(state - machine.len()));
        (draws, vec![Branch { outcome, memory: None, dice: Dice::FIRST_BRANCH, weight: Fraction::ONE }])
    }

    fn followed_odds(machine: &Machine, blind: usize) -> [Fraction; CELLS] {
        let (draws, branches) = walk(machine, &[], blind);
        let mut chain = Chain::begin(&draws, branches).unwrap();
        while let Some(Dice::Script(script)) = chain.unexplored() {
            let (draws, branches) = walk(machine, &script, blind);
            chain.enter(&draws, branches).unwrap();
        }
        let mut odds = [Fraction::ZERO; CELLS];
        chain.solve().iter().for_each(|branch| odds[branch.outcome.cell().unwrap().index()] += branch.weight);
        odds
    }

    /// By pouring the chance through the machine until none is left in it.
    fn poured_odds(machine: &Machine) -> Vec<f64> {
        let mut chances = vec![0.0; machine.len() + CELLS];
        chances[0] = 1.0;
        for (state, edges) in machine.iter().enumerate().cycle().take(50_000) {
            let share = std::mem::take(&mut chances[state]) / edges.len() as f64;
            edges.iter().for_each(|&target| chances[target] += share);
        }
        chances.split_off(machine.len())
    }

    #[test]
    fn a_row_and_a_column_are_drawn_until_the_cell_is_free() {
        // Two cells of the first row are free, and one of the second.
        let machine = vec![vec![1, 2], vec![3, 4, 0], vec![0, 0, 5]];
        assert_eq!(followed_odds(&machine, 2), [Fraction::one_in(3); CELLS]);
    }

    #[test]
    fn an_option_that_leads_to_two_places_is_a_contradiction() {
        let (draws, branches) = walk(&vec![vec![0, 1]], &[], 0);
        let mut chain = Chain::begin(&draws, branches).unwrap();
        let (draws, branches) = walk(&vec![vec![1, 0]], &[], 0);
        assert!(chain.enter(&draws, branches).is_err());
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: RngSeed::Fixed(21), ..ProptestConfig::default() })]

        #[test]
        fn the_odds_of_any_machine_are_those_of_pouring(
            mut machine in prop::collection::vec(prop::collection::vec(0..5 + CELLS, 1..4), 5),
            blind in 0..3_usize,
        ) {
            // Each state gets a way onward, so that none is a trap.
            machine.iter_mut().enumerate().for_each(|(state, edges)| edges.push(state + 1));
            for (followed, poured) in followed_odds(&machine, blind).iter().zip(poured_odds(&machine)) {
                prop_assert!((followed.to_f64() - poured).abs() < 1e-9);
            }
        }
    }
}

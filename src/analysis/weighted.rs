//! The odds of a robot whose moves are not equally likely. The engines count its games as for any other.

use rustc_hash::FxHashMap;

use super::tree::{Ending, State, Tree};
use super::{Odds, Probability, Totals};
use crate::game::{Cell, Fraction};
use crate::robot::Described;

/// One thing that may happen in a state.
pub(super) enum Event {
    Move(Cell, State),
    End(Ending),
}

/// What may happen in `state`, each with its chance. The user moves at random.
pub(super) fn events(tree: Tree, robot: &dyn Described, state: State) -> Vec<(Event, Fraction)> {
    let branches = tree.branches(state);
    let moves = branches.cells.iter().map(|cell| Event::Move(cell, branches.follow(state, cell)));
    let events = Vec::from_iter(moves.chain(branches.ending.map(Event::End)));
    let answer = robot.answer(state.position, state.memory).filter(|_| tree.asks_robot(state.position));
    let chances = answer
        .and_then(|answer| answer.chances.clone())
        .unwrap_or_else(|| Fraction::shares(events.iter().map(|_| Fraction::ONE)));
    events.into_iter().zip(chances).collect()
}

/// The robot's chances from one state on.
#[derive(Clone, Copy, Default)]
pub(super) struct Outlook {
    pub(super) win: Fraction,
    pub(super) loss: Fraction,
    /// Of losing to the most dangerous user.
    pub(super) worst: Fraction,
}

impl Outlook {
    pub(super) fn of(ending: Ending) -> Self {
        let certain_if = |holds| if holds { Fraction::ONE } else { Fraction::ZERO };
        let loss = certain_if(ending.is_defeat());
        Self { win: certain_if(ending == Ending::Win), loss, worst: loss }
    }

    pub(super) fn plus(self, other: Self, chance: Fraction) -> Self {
        Self {
            win: self.win + other.win * chance,
            loss: self.loss + other.loss * chance,
            worst: self.worst + other.worst * chance,
        }
    }

    pub(super) fn odds(self) -> Odds {
        let [win, draw, loss, worst_loss] =
            [self.win, (self.win + self.loss).complement(), self.loss, self.worst].map(Probability::of);
        Odds { win, draw, loss, worst_loss }
    }
}

/// Works out outlooks, and remembers them.
pub(super) struct Weigher<'a> {
    pub(super) tree: Tree<'a>,
    pub(super) robot: &'a dyn Described,
    known: FxHashMap<State, Outlook>,
}

impl<'a> Weigher<'a> {
    pub(super) fn new(tree: Tree<'a>, robot: &'a dyn Described) -> Self {
        Self { tree, robot, known: FxHashMap::default() }
    }

    /// Puts the true odds in place of those that take every move as equally likely.
    pub(super) fn correct(&mut self, totals: &mut Totals) {
        let root = self.tree.root();
        totals.odds = self.outlook(root).odds();
        let before_the_user = match self.tree.asks_robot(root.position) {
            true => events(self.tree, self.robot, root),
            false => vec![(Event::Move(Cell::at(0), root), Fraction::ONE)],
        };
        for opening in &mut totals.openings {
            let open = |(event, chance): &(Event, Fraction)| match event {
                Event::Move(_, state) => {
                    Some((State { position: state.position.play(opening.cell)?, ..*state }, *chance))
                }
                Event::End(_) => None,
            };
            let (states, chances): (Vec<State>, Vec<Fraction>) =
                before_the_user.iter().filter_map(open).unzip();
            let shares = states.into_iter().zip(Fraction::shares(chances));
            opening.odds = shares
                .fold(Outlook::default(), |sum, (state, share)| sum.plus(self.outlook(state), share))
                .odds();
        }
    }

    pub(super) fn after(&mut self, event: &Event) -> Outlook {
        match *event {
            Event::Move(_, state) => self.outlook(state),
            Event::End(ending) => Outlook::of(ending),
        }
    }

    pub(super) fn outlook(&mut self, state: State) -> Outlook {
        if let Some(&known) = self.known.get(&state) {
            return known;
        }
        let (mut mean, mut worst) = (Outlook::default(), Fraction::ZERO);
        for (event, chance) in events(self.tree, self.robot, state) {
            let next = self.after(&event);
            (mean, worst) = (mean.plus(next, chance), worst.max(next.worst));
        }
        let outlook = if self.tree.asks_robot(state.position) { mean } else { Outlook { worst, ..mean } };
        self.known.insert(state, outlook);
        outlook
    }
}

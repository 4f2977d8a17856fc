//! One robot against another.

use rustc_hash::FxHashMap;

use super::tree::{Ending, State, Tree};
use super::weighted::{Event, Outlook, events};
use super::{Odds, Study};
use crate::game::{Position, Side};
use crate::robot::{Account, Described, Memory};
use crate::text::grouped;

const MAX_STATES: usize = 2_000_000;

#[derive(Debug, thiserror::Error)]
#[error("{0} and {1} can meet in more than the limit of {limit} positions; try a smaller board", limit = grouped(MAX_STATES as u64))]
pub(crate) struct MatchError(String, String);

pub(crate) struct Matchup {
    pub(crate) robot: String,
    pub(crate) against: String,
    /// [`Side::User`] stands for the opponent.
    pub(crate) first: Side,
    /// The robot's. `None` if either was not played to the end.
    pub(crate) odds: Option<Odds>,
    /// Whether either was only sampled.
    pub(crate) is_estimate: bool,
}

impl Matchup {
    /// The games of `study` with `opponent` in the user's place. `None` if the opponent does not play that side.
    pub(crate) fn of(
        study: Study,
        label: &str,
        opponent: &dyn Described,
    ) -> Result<Option<Self>, MatchError> {
        let (first, shape) = (study.first, study.shape);
        let accounts = [study.robot.account(first), opponent.account(first.other())];
        if accounts.iter().any(|account| account.is_absent) {
            return Ok(None);
        }
        let players = [
            (Tree::new(study.robot, shape, first), study.robot),
            (Tree::new(opponent, shape, first.other()), opponent),
        ];
        let mut game = Game { players, known: FxHashMap::default() };
        let outlook = game
            .outlook(Position::start(shape), Default::default())
            .ok_or_else(|| MatchError(study.label.to_owned(), label.to_owned()))?;
        Ok(Some(Self {
            robot: study.label.to_owned(),
            against: label.to_owned(),
            first,
            odds: accounts.iter().all(Account::has_odds).then(|| outlook.odds()),
            is_estimate: accounts.iter().any(Account::is_sampled),
        }))
    }
}

struct Game<'a> {
    /// The robot, and then its opponent.
    players: [(Tree<'a>, &'a dyn Described); 2],
    known: FxHashMap<(Position, [Memory; 2]), Outlook>,
}

impl Game<'_> {
    /// The robot's. `None` if there are too many states.
    fn outlook(&mut self, position: Position, memories: [Memory; 2]) -> Option<Outlook> {
        if let Some(&known) = self.known.get(&(position, memories)) {
            return Some(known);
        }
        let mover = usize::from(self.players[1].0.asks_robot(position));
        let (tree, player) = self.players[mover];
        let mut outlook = Outlook::default();
        for (event, chance) in events(tree, player, State { position, memory: memories[mover] }) {
            let next = match event {
                Event::Move(_, next) => {
                    let mut memories = memories;
                    memories[mover] = next.memory;
                    self.outlook(next.position, memories)?
                }
                // The opponent is asked only where it is to move, so its endings are its forfeits.
                Event::End(_) if mover == 1 => Outlook::of(Ending::Win),
                Event::End(ending) => Outlook::of(ending),
            };
            outlook = outlook.plus(next, chance);
        }
        self.known.insert((position, memories), outlook);
        (self.known.len() <= MAX_STATES).then_some(outlook)
    }
}

//! A robot's answers as a move table.

use std::collections::BTreeMap;

use super::tree::{Next, Tree};
use crate::game::{Fraction, Position, Route, Shape, Side};
use crate::robot::{Described, MAX_POSITIONS, Moves};
use crate::text::grouped;

#[derive(Debug, thiserror::Error)]
pub(crate) enum ExportError {
    #[error(
        "its memory changes its answers or their chances, and a table has one row a board: on {position} it plays \
         {} after the moves {}, but {} after {}",
        .answers[0].0, .answers[0].1, .answers[1].0, .answers[1].1
    )]
    DependsOnMemory { position: Position, answers: [(Moves, Route); 2] },
    #[error(
        "it reaches more than the limit of {} positions; a board of up to 12 cells always fits with one --first",
        grouped(MAX_POSITIONS as u64)
    )]
    TooManyPositions,
    #[error(
        "it runs past --timeout when the {} starts, so some of its moves are not known; raise --timeout", .0.noun()
    )]
    TooSlow(Side),
}

/// Every board on which a robot can be asked to move.
pub(crate) struct Export {
    pub(crate) shape: Shape,
    pub(crate) rows: BTreeMap<Position, Row>,
}

pub(crate) struct Row {
    pub(crate) moves: Moves,
    pub(crate) sampled: bool,
    /// Unless all are equally likely.
    pub(crate) chances: Option<Vec<Fraction>>,
    /// The draws that stand behind it.
    pub(crate) samples: Option<u32>,
    reached_by: Route,
}

impl Export {
    pub(crate) fn of(robot: &dyn Described, shape: Shape, firsts: &[Side]) -> Result<Self, ExportError> {
        let mut rows = BTreeMap::new();
        for &first in firsts {
            if robot.account(first).has_time_outs {
                return Err(ExportError::TooSlow(first));
            }
            let tree = Tree::new(robot, shape, first);
            let sampled = robot.account(first).is_sampled();
            let mut failure = None;
            tree.visit(|state, reached_by, branches| {
                let position = state.position;
                if tree.asks_robot(position) {
                    let moves = branches.moves();
                    let answer = robot.answer(position, state.memory);
                    let chances = answer.and_then(|answer| answer.chances.clone());
                    let samples = answer
                        .and_then(|answer| answer.sample)
                        .filter(|_| sampled)
                        .map(|sample| sample.draws);
                    let row = || Row { moves, sampled, chances: chances.clone(), samples, reached_by };
                    let known = rows.entry(position).or_insert_with(row);
                    if (known.moves, &known.chances) != (moves, &chances) {
                        let answers = [(known.moves, known.reached_by), (moves, reached_by)];
                        failure = Some(ExportError::DependsOnMemory { position, answers });
                    } else if rows.len() > MAX_POSITIONS {
                        failure = Some(ExportError::TooManyPositions);
                    }
                }
                if failure.is_some() { Next::Stop } else { Next::Descend }
            });
            failure.map_or(Ok(()), Err)?;
        }
        Ok(Self { shape, rows })
    }
}

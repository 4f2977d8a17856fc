//! The forward pass: which positions the robot reaches, and what it does there.

use rayon::prelude::*;

use crate::analysis::census::Census;
use crate::analysis::mistake::Judgement;
use crate::analysis::reach::{EndingCode, Reach};
use crate::analysis::tree::Tree;
use crate::game::{Block, CellSet, Solver};
use crate::progress::Progress;
use crate::robot::Memory;

/// The robot remembered something, so games that meet in a position may go on differently.
pub(in crate::analysis) struct HasMemory;

/// Marks what is reached, layer by layer. Moves are counted only if there is a `judge`.
pub(in crate::analysis) fn forward(
    tree: Tree,
    judge: Option<&Solver>,
    progress: &dyn Progress,
) -> Result<(Reach, Vec<Census>), HasMemory> {
    let layout = tree.shape.layout();
    let mut reach = Reach::new(tree.shape);
    let mut censuses = Vec::new();
    let mut previous = 0..0;
    progress.begin("Following the bot", layout.len());
    for layer in layout.layers() {
        let (earlier, moves) = reach.moves[..layer.range.end].split_at_mut(layer.range.start);
        let pass = Pass { tree, judge, earlier: &earlier[previous] };
        let endings = reach.endings[layer.range.clone()].par_chunks_mut(layer.width);
        let census = layout
            .blocks(layer)
            .zip(moves.par_chunks_mut(layer.width).zip(endings))
            .try_fold(Census::default, |mut census, (block, (moves, endings))| {
                pass.fill(block, moves, endings, &mut census).map(|()| census)
            })
            .try_reduce(Census::default, |census, other| Ok(census.merge(&other)))?;
        censuses.push(census);
        previous = layer.range.clone();
        progress.advance(layer.range.len());
    }
    Ok((reach, censuses))
}

struct Pass<'a> {
    tree: Tree<'a>,
    judge: Option<&'a Solver>,
    /// The moves of the layer before.
    earlier: &'a [CellSet],
}

impl Pass<'_> {
    fn fill(
        &self,
        block: Block,
        moves: &mut [CellSet],
        endings: &mut [EndingCode],
        census: &mut Census,
    ) -> Result<(), HasMemory> {
        // A slot first collects the moves that lead to it, and then those that lead on.
        for entrance in block.entrances() {
            for (&played, &slot) in entrance.block(self.earlier).iter().zip(entrance.slots) {
                moves[usize::from(slot)] |= played & entrance.cell;
            }
        }
        let is_start = block.marks() == 0;
        if !is_start && moves.iter().all(|arrivals| arrivals.is_empty()) {
            return Ok(());
        }

        let judge = self.judge.filter(|_| self.tree.robot_moves_after(block.marks()));
        let prospects = judge.map_or_else(Vec::new, |solver| solver.block_prospects(block));
        for (slot, ((moves, ending), position)) in
            moves.iter_mut().zip(endings).zip(block.positions()).enumerate()
        {
            if moves.is_empty() && !is_start {
                continue;
            }
            let branches = self.tree.branches(position.into());
            if branches.memory != Memory::default() {
                return Err(HasMemory);
            }
            *moves = branches.cells;
            if let Some(reached) = branches.ending {
                *ending = reached.into();
                census.record_ending(reached);
            }
            if let Some(&prospects) = prospects.get(slot) {
                census.record_moves(Judgement::new(position, prospects), &[(branches.step, branches.cells)]);
            }
        }
        Ok(())
    }
}

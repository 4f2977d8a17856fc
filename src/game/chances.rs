//! The best chance to beat a random user, for a robot that never throws a game.

use super::{Buffer, CellSet, Mark, Position, Shape};

/// For each position, the robot's chance to win, times the number of ways in which
/// the user could fill the board. That is a whole number, at most 16 * 14 * ... * 2.
pub(crate) struct Chances {
    shape: Shape,
    scaled: Buffer<u32>,
}

impl Chances {
    pub(super) fn new(shape: Shape, robot: Mark) -> Self {
        let (layout, solver, cells) = (shape.layout(), shape.solver(), shape.cell_count());
        let mut scaled = Buffer::zeroed(layout.len());
        layout.fill_backwards(&mut scaled, |block, chances: &mut [u32], later| {
            let robot_moves = Mark::after(block.marks()) == robot;
            let prospects = if robot_moves { solver.block_prospects(block) } else { Vec::new() };
            for exit in block.exits() {
                let later = exit.block(later);
                for (slot, (chance, &next)) in chances.iter_mut().zip(exit.slots).enumerate() {
                    let next = later[usize::from(next)];
                    if !robot_moves {
                        *chance += next;
                    } else if prospects[slot].safe.or(block.free_cells()).contains(exit.cell) {
                        *chance = next.max(*chance);
                    }
                }
            }
            let user_turns = (block.marks()..cells).filter(|&marks| Mark::after(marks) != robot);
            let certain = user_turns.map(|marks| (cells - marks) as u32).product();
            for (chance, position) in chances.iter_mut().zip(block.positions()) {
                if let Some(winner) = position.winner() {
                    *chance = if winner == robot { certain } else { 0 };
                }
            }
        });
        Self { shape, scaled }
    }

    /// Of the cells that do not throw the game, those with the best chance to win.
    pub(crate) fn best_cells(&self, position: Position) -> CellSet {
        let allowed = self.shape.solver().prospects(position).safe.or(position.free_cells());
        let (mut best, mut cells) = (0, CellSet::EMPTY);
        for (cell, index) in
            self.shape.layout().successors(position).filter(|&(cell, _)| allowed.contains(cell))
        {
            let chance = self.scaled[index];
            if chance > best {
                (best, cells) = (chance, CellSet::EMPTY);
            }
            cells |= CellSet::only_if(cell, chance == best);
        }
        cells
    }
}

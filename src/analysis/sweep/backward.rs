//! The backward pass: tallies and odds, with two layers of scores alive at a time.

use rayon::prelude::*;

use crate::analysis::reach::Reach;
use crate::analysis::score::{MEDIUM_FREE, Medium, NARROW_FREE, Narrow, Ply, Score, Wide};
use crate::analysis::totals::Totals;
use crate::analysis::tree::Tree;
use crate::game::{Buffer, Layer, MAX_CELLS};
use crate::progress::Progress;

/// Which type the scores of a layer have.
#[derive(Clone, Copy)]
enum Width {
    Narrow,
    Medium,
    Wide,
}

impl Width {
    fn of(tree: Tree, marks: usize) -> Self {
        match tree.shape.cell_count().saturating_sub(marks) {
            free if free <= NARROW_FREE => Self::Narrow,
            free if free <= MEDIUM_FREE => Self::Medium,
            _ => Self::Wide,
        }
    }

    fn bytes(self) -> usize {
        match self {
            Self::Narrow => size_of::<Narrow>(),
            Self::Medium => size_of::<Medium>(),
            Self::Wide => size_of::<Wide>(),
        }
    }

    fn read(self, layer: &[u8], slot: usize) -> Wide {
        match self {
            Self::Narrow => scores::<Narrow>(layer)[slot].widen(),
            Self::Medium => scores::<Medium>(layer)[slot].widen(),
            Self::Wide => scores::<Wide>(layer)[slot],
        }
    }
}

pub(in crate::analysis) fn backward(tree: Tree, reach: &Reach, progress: &dyn Progress) -> Totals {
    let layout = tree.shape.layout();
    let layers = &layout.layers()[Totals::opening_marks(tree)..];
    let bytes = |layer: &Layer| layer.range.len() * Width::of(tree, layer.marks).bytes();
    let room = layers.iter().map(bytes).max().unwrap_or(0);
    let (mut later, mut own) = (Buffer::<u8>::zeroed(room), Buffer::<u8>::zeroed(room));

    progress.begin("Counting games", layout.len());
    for layer in layers.iter().rev() {
        let fill = match (Width::of(tree, layer.marks + 1), Width::of(tree, layer.marks)) {
            (_, Width::Narrow) => fill::<Narrow, Narrow>,
            (Width::Narrow, Width::Medium) => fill::<Narrow, Medium>,
            (_, Width::Medium) => fill::<Medium, Medium>,
            (Width::Medium, Width::Wide) => fill::<Medium, Wide>,
            (_, Width::Wide) => fill::<Wide, Wide>,
        };
        fill(tree, reach, layer, &later, &mut own[..bytes(layer)]);
        std::mem::swap(&mut later, &mut own);
        progress.advance(layer.range.len());
    }
    Totals::gather(tree, &|state| {
        Width::of(tree, layers[0].marks).read(&later, layout.index(state.position) - layers[0].range.start)
    })
}

/// Scores each reached position of `layer` from the scores of the layer after it.
fn fill<Later: Score, Own: Score>(tree: Tree, reach: &Reach, layer: &Layer, later: &[u8], own: &mut [u8]) {
    let (later, own) = (scores::<Later>(later), bytemuck::cast_slice_mut::<u8, Own>(own));
    let ply = Ply::<Own>::new(tree, layer.marks);
    tree.shape.layout().blocks(layer).zip(own.par_chunks_mut(layer.width)).for_each(|(block, own)| {
        let mut exits: [(&[Later], &[u16]); MAX_CELLS] = [(&[], &[]); MAX_CELLS];
        for exit in block.exits() {
            exits[exit.cell.index()] = (exit.block(later), exit.slots);
        }
        for (slot, (score, (moves, ending))) in own.iter_mut().zip(reach.slots(block.range())).enumerate() {
            let children = moves.iter().map(|cell| {
                let (scores, slots) = exits[cell.index()];
                scores[usize::from(slots[slot])].widen()
            });
            *score = ply.score(ending, children);
        }
    });
}

fn scores<S: Score>(bytes: &[u8]) -> &[S] {
    bytemuck::cast_slice(&bytes[..bytes.len() - bytes.len() % size_of::<S>()])
}

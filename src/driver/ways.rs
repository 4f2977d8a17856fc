//! Checking each way into a game. A side's row is the worst of its ways.

use super::adapter::Playable;
use crate::explore::Scope;
use crate::game::Side;
use crate::refusal::Refusal;
use crate::robot::{Account, Evidence, MoveTable};
use crate::text::listed;

/// The table, and for each side the way in whose games it holds. `check` explores one way.
pub(super) fn worst<'p>(
    playable: &'p Playable,
    scope: Scope,
    check: impl Fn(&Playable, Scope) -> Result<MoveTable, Refusal>,
) -> Result<(MoveTable, [&'p Playable; 2]), Refusal> {
    let further = |first: Side| {
        playable.further.iter().filter(move |way| scope.focus.is_none() && way.firsts == [first])
    };
    // Each way that may still be needed gets an equal share of the time.
    let is_open = |first: &&Side| playable.defeats.iter().all(|defeat| defeat.first != **first);
    let mut to_come: usize = scope.firsts.iter().filter(is_open).map(|&first| further(first).count()).sum();
    let share = |sides: usize, to_come: usize| scope.deadline.share(sides as f64 / (sides + to_come) as f64);

    let mut table = check(playable, Scope { deadline: share(scope.firsts.len(), to_come), ..scope })?;
    let mut shown = [playable; 2];
    for &first in scope.firsts {
        let (side, mut unchecked) = (first as usize, Vec::new());
        for way in further(first) {
            to_come -= usize::from(is_open(&&first));
            if table.accounts[side].seen_defeat.is_some() {
                unchecked.push(name(way, first));
            } else if scope.deadline.has_passed() {
                table.accounts[side]
                    .weaken(&format!("the time ran out before {} was checked", name(way, first)));
            } else {
                let other = check(way, Scope { firsts: &way.firsts, deadline: share(1, to_come), ..scope })?;
                if gravity(&other.accounts[side]) > gravity(&table.accounts[side]) {
                    replace_side(&mut table, other, first);
                    shown[side] = way;
                } else if let Evidence::Sampled(reason) = &other.accounts[side].evidence {
                    table.accounts[side].weaken(&format!("after {}, {reason}", name(way, first)));
                }
            }
        }
        if further(first).next().is_some() {
            table.accounts[side].remarks.push(remark(shown[side], first, unchecked));
        }
    }
    Ok((table, shown))
}

/// A defeat is worse than a slow move, and that is worse than neither.
fn gravity(account: &Account) -> (bool, bool) {
    (account.seen_defeat.is_some(), account.has_time_outs)
}

fn name(way: &Playable, first: Side) -> String {
    let opening = way.controls(first).and_then(|controls| controls.opening_text());
    opening.map_or("a plain start".to_owned(), |text| format!("`{text}`"))
}

fn remark(shown: &Playable, first: Side, unchecked: Vec<String>) -> String {
    let figures =
        format!("Where the {} starts, the figures are those after {}.", first.noun(), name(shown, first));
    if unchecked.is_empty() {
        figures
    } else {
        format!("{figures} Since it lost, we left {} unchecked.", listed(unchecked, "and"))
    }
}

/// `other` holds only games that `first` starts. The two sides have no position in common.
fn replace_side(table: &mut MoveTable, mut other: MoveTable, first: Side) {
    table.answers.retain(|question, _| question.first() != first);
    table.answers.extend(other.answers);
    table.thinking.retain(|position, _| Side::first_when_robot_is(position.turn()) != first);
    table.thinking.extend(other.thinking);
    table.has_memory |= other.has_memory;
    table.accounts[first as usize] = std::mem::take(&mut other.accounts[first as usize]);
}

//! The game's own picture of a loss.

use super::game::GameDriver;
use super::turn::GameInstance;
use crate::explore::{Ask, Dice, Instance, Outcome};
use crate::game::{Route, Shape, Side};
use crate::refusal::Refusal;
use crate::robot::Picture;
use crate::sandbox::Deadline;

/// How many falls of the dice are tried for one move.
const MAX_TRIES: usize = 100;

/// As it stands before the user's winning move in `loss`. `None` if the bot will not play so again.
pub(super) fn before_the_end(
    driver: &GameDriver,
    loss: Route,
    first: Side,
    deadline: Deadline,
) -> Result<Option<Picture>, Refusal> {
    let (mut instance, mut route, mut memory) = (GameInstance::new(driver, 0), Route::default(), None);
    for (position, cell) in loss.moves(Shape::classic()) {
        if position.turn() == first.robot_mark() {
            let mut dice = Dice::FIRST_BRANCH;
            for tries in 1.. {
                let mut turn = instance.turn(&Ask { route, position, dice: &dice, most: 1, deadline })?;
                let branch = turn.branches.swap_remove(0);
                if branch.outcome == Outcome::Move(cell) {
                    memory = branch.memory;
                    break;
                }
                let is_back = route.len() < 2 || memory.is_some_and(|memory| instance.resume(memory));
                let Some(next) = turn.next.filter(|_| is_back && tries < MAX_TRIES) else { return Ok(None) };
                dice = next;
            }
        }
        route = route.then(cell);
    }
    instance.picture(deadline.wait(driver.timeout))
}

//! One copy of a program's windows.

use super::wire::{Notes, Order, Rest};
use crate::driver::app::gui::{Act, Aftermath, Deed, Reaction, Surface};
use crate::driver::app::text::{Exchange, Patience, Session};
use crate::driver::app::{End, Start};
use crate::explore::StateId;
use crate::refusal::Refusal;
use crate::robot::Picture;
use crate::sandbox::Wait;

/// Of notes, after one line.
const MAX_BYTES: usize = 8 << 20;

const RESTLESS: &str = "it goes on changing while it waits, so its move may depend on when the user clicks";

pub(super) struct WindowSurface<'a> {
    session: Box<dyn Session + 'a>,
    is_running: bool,
}

impl<'a> WindowSurface<'a> {
    pub(super) fn new(session: Box<dyn Session + 'a>) -> Self {
        Self { session, is_running: false }
    }
}

impl Surface for WindowSurface<'_> {
    fn resume(&mut self, memory: StateId) -> bool {
        let has_resumed = self.session.resume(memory);
        self.is_running |= has_resumed;
        has_resumed
    }

    fn act(&mut self, act: &Act, wait: Wait) -> Result<Reaction, Refusal> {
        if act.start == Start::Afresh {
            self.session.restart();
            self.is_running = false;
        }
        let watch = act.watch.map(|(grid, _)| Order::Watch(grid));
        let deed = match act.deed {
            Deed::None => None,
            Deed::Survey => Some(Order::Survey(())),
            Deed::Click(cell) => Some(Order::Cell(cell.index())),
            Deed::Wait => Some(Order::Wait(())),
        };
        let choices = act.choices.iter().map(|choice| choice.key.clone());
        let lines = Vec::from_iter(choices.chain(watch.iter().chain(&deed).map(Order::line)));
        let Exchange { outputs, end, memory, draws, thinking } =
            self.session.type_lines(&lines, act.dice, Patience { wait, max_bytes: MAX_BYTES })?;

        // There is one for its start, if it was started, and one for each line that it lived to get.
        let mut notes = outputs.iter().map(|output| Notes::of(output));
        let opening_steps = usize::from(!self.is_running) + act.choices.len();
        let earlier = Vec::from_iter(notes.by_ref().take(opening_steps).filter_map(|seen| seen.rest));
        let opening = watch.and_then(|_| notes.next()?.frames.pop());
        let last = notes.next();
        self.is_running = end == End::Waiting;

        let has_moved = last.is_some() && matches!(act.deed, Deed::Click(_));
        let Notes { frames, survey, rest, .. } = last.unwrap_or_default();
        let is_restless = rest.as_ref().is_some_and(|rest| rest.is_restless);
        let aftermath = rest.or(earlier.last().cloned()).unwrap_or_default().into();
        let mut reaction =
            Reaction { opening, frames, survey, has_moved, end, aftermath, memory, draws, thinking };
        let goes_on = (act.progress)(&reaction).ended_after.is_none();
        let is_in_doubt = earlier.iter().any(|rest| rest.is_restless) || is_restless && goes_on;
        if let Some(draws) = reaction.draws.as_mut().filter(|_| is_in_doubt) {
            draws.unfollowed.get_or_insert_with(|| RESTLESS.to_owned());
        }
        Ok(reaction)
    }

    fn picture(&mut self, wait: Wait) -> Result<Option<Picture>, Refusal> {
        let patience = Patience { wait, max_bytes: MAX_BYTES };
        let outputs =
            self.session.type_lines(&[Order::Picture(()).line()], Act::IDLE.dice, patience)?.outputs;
        Ok(outputs.iter().find_map(|output| Notes::of(output).picture))
    }
}

impl From<Rest> for Aftermath {
    fn from(Rest { error, words, is_asking, has_threads, .. }: Rest) -> Self {
        Self {
            has_spoken: is_asking || !words.is_empty(),
            has_turned_away: is_asking,
            is_hampered: has_threads,
            asks_its_server: false,
            error,
            words,
        }
    }
}

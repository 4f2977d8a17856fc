//! One copy of a page, which goes back to a saved moment where it can.

use std::collections::{BTreeSet, HashMap};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::performance::{Halt, Performance};
use super::pool::Tab;
use super::wire::{Order, Withheld};
use crate::driver::app::gui::{Act, Deed, Looks, Reaction, Surface};
use crate::driver::app::{End, Start};
use crate::explore::{Dice, Draws, StateId};
use crate::refusal::Refusal;
use crate::robot::Picture;
use crate::sandbox::Wait;
use crate::sync::lock;

const UNFAITHFUL: &str = "it remembers something that we did not see";

/// What all copies have found out about the page.
#[derive(Default)]
pub(super) struct Experience {
    pub(super) withheld: Mutex<BTreeSet<Withheld>>,
    pub(super) has_saved: AtomicBool,
    /// Whether it has played otherwise after going back than after a fresh start.
    has_misled: AtomicBool,
}

pub(super) struct PageSurface<'a> {
    experience: &'a Experience,
    tab: Tab<'a>,
    here: Moment,
    /// Those of this visit to the page that were saved, each with its name there.
    saved: HashMap<StateId, (String, Moment)>,
    /// The name of the moment that the page must go back to, before it is `here`.
    owed: Option<String>,
    /// Whether this visit has gone back.
    is_restored: bool,
}

#[derive(Clone, Default)]
struct Moment {
    /// How it comes about on a fresh page.
    way: Vec<Arc<Leg>>,
    state: Option<StateId>,
}

/// The orders of one act, and the last that they brought to be seen.
struct Leg {
    orders: Vec<Order>,
    looks: Option<Looks>,
}

impl Surface for PageSurface<'_> {
    fn resume(&mut self, memory: StateId) -> bool {
        if self.here.state != Some(memory) {
            let Some((name, moment)) = self.saved.get(&memory) else { return false };
            (self.here, self.owed) = (moment.clone(), Some(name.clone()));
        }
        true
    }

    fn act(&mut self, act: &Act, wait: Wait) -> Result<Reaction, Refusal> {
        if act.start == Start::Afresh {
            self.forget();
        }
        match self.checked(act, wait) {
            Ok(reaction) => Ok(reaction),
            Err(Halt::Refused(refusal)) => Err(refusal),
            Err(halt) => {
                self.forget();
                let end = if matches!(halt, Halt::Busy) { End::TimedOut } else { End::Waiting };
                let has_moved = matches!(act.deed, Deed::Click(_));
                Ok(Reaction { has_moved, draws: Some(Draws::default()), ..Reaction::new(end) })
            }
        }
    }

    fn picture(&mut self, wait: Wait) -> Result<Option<Picture>, Refusal> {
        let report = self.tab.ask(self.owed.take().as_deref(), &[Order::Picture {}], wait)?;
        Ok(report.and_then(|report| Picture::new("jpeg", &report.picture?)))
    }
}

impl<'a> PageSurface<'a> {
    pub(super) fn new(tab: Tab<'a>, experience: &'a Experience) -> Self {
        Self {
            experience,
            tab,
            here: Moment::default(),
            saved: HashMap::new(),
            owed: None,
            is_restored: false,
        }
    }

    fn forget(&mut self) {
        self.saved.clear();
        (self.here, self.owed, self.is_restored) = (Moment::default(), None, false);
    }

    /// A silence is what a wrong restore would most likely lead to, and it would count against the bot. So it must
    /// be seen on a fresh page too.
    fn checked(&mut self, act: &Act, wait: Wait) -> Result<Reaction, Halt> {
        let way = self.here.way.clone();
        let was_silent = match self.perform(act, wait) {
            Ok((reaction, is_silent)) if !is_silent || !self.is_restored => return Ok(reaction),
            Ok(_) => true,
            Err(Halt::Unrestored) => false,
            Err(halt) => return Err(halt),
        };
        self.replay(way, wait)?;
        let (mut reaction, _) = self.perform(act, wait)?;
        if was_silent && (act.progress)(&reaction).answered_after.is_some() {
            self.experience.has_misled.store(true, Relaxed);
            let draws =
                Draws { unfollowed: Some(UNFAITHFUL.to_owned()), ..reaction.draws.unwrap_or_default() };
            (reaction.memory, reaction.draws) = (None, Some(as_seen(draws, act.dice)));
        }
        Ok(reaction)
    }

    /// Also says whether the page was silent.
    fn perform(&mut self, act: &Act, wait: Wait) -> Result<(Reaction, bool), Halt> {
        let may_save = !self.experience.has_misled.load(Relaxed);
        self.is_restored |= self.owed.is_some();
        let mut performance = Performance::new(&mut self.tab, act, self.owed.take(), wait);
        performance.perform(may_save)?;
        lock(&self.experience.withheld).extend(performance.withheld().iter().cloned());

        let looks = performance.reaction.frames.last().or(performance.reaction.opening.as_ref()).cloned();
        self.here.way.push(Arc::new(Leg { orders: std::mem::take(&mut performance.orders), looks }));
        self.here.state = performance.state().filter(|_| may_save).map(StateId::of);
        if let Some((state, name)) = self.here.state.zip(performance.state()) {
            self.experience.has_saved.fetch_or(act.deed != Deed::Survey, Relaxed);
            self.saved.entry(state).or_insert_with(|| (name.to_owned(), self.here.clone()));
        }
        let (is_silent, reaction) = (performance.is_silent(), performance.conclude());
        let draws = reaction.draws.map(|draws| as_seen(draws, act.dice));
        Ok((Reaction { memory: self.here.state, draws, ..reaction }, is_silent))
    }

    /// Goes a `way` again on a fresh page. One that turns aside is of no use.
    fn replay(&mut self, way: Vec<Arc<Leg>>, wait: Wait) -> Result<(), Halt> {
        self.forget();
        for leg in &way {
            let report = self.tab.ask(None, &leg.orders, wait).map_err(Halt::Refused)?.ok_or(Halt::Busy)?;
            if report.frames.last().map(|frame| &frame.looks).or(report.opening.as_ref())
                != leg.looks.as_ref()
            {
                return Err(Halt::Unrestored);
            }
        }
        self.here.way = way;
        Ok(())
    }
}

/// The page's clock is ours as much as its dice are, so under a seed nothing is out of our hands.
fn as_seen(draws: Draws, dice: &Dice) -> Draws {
    Draws {
        count: draws.count.max(draws.unfollowed.is_some().into()),
        unfollowed: draws.unfollowed.filter(|_| matches!(dice, Dice::Script(_))),
        ..draws
    }
}

//! What each menu before a game is for, going by the trial games of its entries.

use std::collections::BTreeMap;

use super::levels::{self, Level, Top};
use super::trial::{Record, Trial};
use super::{Place, Setup};
use crate::explore::StateId;
use crate::game::Side;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// Only its top counts.
    Levels(Top),
    /// It sets the user's mark or who starts, so each entry counts.
    Start,
    /// It has shown no effect.
    Unknown,
}

/// A menu, as far as it leads to games.
pub(super) struct Menu {
    id: StateId,
    /// In the order in which they are shown.
    pub(super) entries: Vec<Entry>,
    pub(super) role: Role,
}

pub(super) struct Entry {
    index: usize,
    pub(super) label: String,
    /// Indexed by who starts: how its games went, if it has such games.
    pub(super) records: [Option<Record>; 2],
}

impl Entry {
    pub(super) fn rank(&self) -> Option<usize> {
        levels::rank(&self.label)
    }

    fn record(&self, first: Side) -> Record {
        self.records[first as usize].unwrap_or_default()
    }
}

impl Menu {
    pub(super) fn all(trials: &[Trial]) -> Vec<Self> {
        let mut menus: BTreeMap<StateId, BTreeMap<usize, Entry>> = BTreeMap::new();
        for trial in trials {
            for (Place { menu, index }, choice) in trial.setup().picks() {
                let new = || Entry { index, label: choice.label.clone(), records: [None; 2] };
                let entry = menus.entry(menu).or_default().entry(index).or_insert_with(new);
                let record = entry.records[trial.setup().first as usize].get_or_insert_default();
                *record = *record + trial.record();
            }
        }
        let menu = |(id, entries): (StateId, BTreeMap<usize, Entry>)| {
            let menu = Self { id, entries: entries.into_values().collect(), role: Role::Unknown };
            Self { role: menu.role(), ..menu }
        };
        menus.into_iter().map(menu).collect()
    }

    /// The entry that `setup` takes, if it comes by this menu.
    pub(super) fn taken_by(&self, setup: &Setup) -> Option<&Entry> {
        let (place, _) = setup.picks().find(|(place, _)| place.menu == self.id)?;
        self.entries.iter().find(|entry| entry.index == place.index)
    }

    /// Whether `setup` takes an entry that cannot be the top, whichever way the menu runs.
    pub(super) fn is_midway(&self, setup: &Setup) -> bool {
        let ends = self.ends(setup.first).into_iter().flatten().chain(self.peak(setup.first));
        self.taken_by(setup).is_some_and(|taken| !ends.into_iter().any(|end| end.index == taken.index))
    }

    /// Whether `setup` takes a level below the top.
    pub(super) fn outranks(&self, setup: &Setup) -> bool {
        self.taken_by(setup).zip(self.top(setup.first)).is_some_and(|(taken, top)| taken.index != top.index)
    }

    /// The top level, if this is a menu of levels.
    pub(super) fn top(&self, first: Side) -> Option<&Entry> {
        let (Role::Levels(top), Some([low, high])) = (self.role, self.ends(first)) else { return None };
        let end = if top == Top::First { low } else { high };
        let is_no_worse = |peak: &&Entry| peak.record(first).loss_rate() <= end.record(first).loss_rate();
        Some(self.peak(first).filter(is_no_worse).unwrap_or(end))
    }

    fn of_side(&self, first: Side) -> impl DoubleEndedIterator<Item = &Entry> + Clone {
        self.entries.iter().filter(move |entry| entry.records[first as usize].is_some())
    }

    fn ends(&self, first: Side) -> Option<[&Entry; 2]> {
        Some([self.of_side(first).next()?, self.of_side(first).next_back()?])
    }

    /// An entry that is named above both ends, in a menu that is no ladder: `Easy`, `Hard`, `Random`.
    fn peak(&self, first: Side) -> Option<&Entry> {
        let [low, high] = self.ends(first)?;
        let ends = low.rank()?.max(high.rank()?);
        self.of_side(first).max_by_key(|entry| entry.rank()).filter(|peak| peak.rank() > Some(ends))
    }

    fn role(&self) -> Role {
        let [low, .., high] = &self.entries[..] else { return Role::Unknown };
        let mut records = [Record::default(); 2];
        for first in Side::BOTH {
            if let Some(ends) = self.ends(first).filter(|[low, high]| low.index != high.index) {
                records = [0, 1].map(|end| records[end] + ends[end].record(first));
            }
        }
        let level = |entry: &Entry, record: Record| Level {
            rank: entry.rank(),
            loss_rate: (record.games > 0).then(|| record.loss_rate()),
        };
        let top = levels::top(level(low, records[0]), level(high, records[1]));

        let mut ranks = self.entries.iter().filter_map(Entry::rank);
        let names_levels = ranks.next().is_some_and(|rank| ranks.any(|other| other != rank));
        let sides = |entry: &Entry| entry.records.map(|record| record.is_some());
        let sets_who_starts = self.entries.iter().any(|entry| sides(entry) != sides(low));
        let is_uneven = (records[0].loss_rate() - records[1].loss_rate()).abs() >= levels::CLEAR_GAP;
        // A menu that mixes levels with starts has several entries for each side.
        let counts = Side::BOTH.map(|first| self.of_side(first).count());
        let has_only_starts = counts.contains(&1) && counts[0] + counts[1] == self.entries.len();
        match top {
            _ if names_levels => {
                top.or(self.has_a_peak().then_some(Top::Last)).map_or(Role::Unknown, Role::Levels)
            }
            _ if self.sets_the_mark() || has_only_starts || (sets_who_starts && !is_uneven) => Role::Start,
            top => top.map_or(Role::Unknown, Role::Levels),
        }
    }

    fn has_a_peak(&self) -> bool {
        Side::BOTH.into_iter().any(|first| self.peak(first).is_some())
    }

    fn sets_the_mark(&self) -> bool {
        Side::BOTH.into_iter().any(|first| {
            let gives_only = |marks| self.of_side(first).any(|entry| entry.record(first).marks == marks);
            gives_only([true, false]) && gives_only([false, true])
        })
    }
}

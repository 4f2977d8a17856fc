//! Trial games between the ways into a game, to settle which are checked in full.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::levels::{self, HARD};
use super::roles::{Entry, Menu, Role};
use super::trial::Trial;
use super::{App, Choice, Setup};
use crate::driver::check::Check;
use crate::game::Side;
use crate::refusal::Refusal;
use crate::text::{counted, excerpt, listed};

/// A setup that may be checked gets the first number of games, and close rivals get the second.
const HEAT_GAMES: u64 = 6;
const FINAL_GAMES: u64 = 24;

/// A setup that loses this much more often than the best is out after the heats.
const OUT_OF_REACH: f64 = 0.35;

/// After heats that take this long there is no final, since the check needs the time.
const SLOW_HEATS: Duration = Duration::from_secs(15);

/// The most setups to try for one side, and the most entries of menus to tell of.
const MAX_SETUPS: usize = 16;
const MAX_TOLD: usize = 8;

pub(super) struct Contest {
    trials: Vec<Trial>,
    menus: Vec<Menu>,
}

impl Contest {
    /// Between those of `setups` that `firsts` start. At the deadline it makes do with the games so far.
    pub(super) fn hold(
        app: &Arc<dyn App>,
        setups: Vec<Setup>,
        firsts: &[Side],
        check: Check,
    ) -> Result<Self, Refusal> {
        let trials =
            Vec::from_iter(setups.into_iter().map(|setup| Trial::new(Arc::clone(app), setup, check)));
        let mut contest = Self { menus: Menu::all(&trials), trials };
        let since = Instant::now();
        check.progress.begin("Trying its levels", 0);
        loop {
            let heat = Vec::from_iter(firsts.iter().flat_map(|&first| contest.next_heat(first)));
            if heat.is_empty() {
                break;
            }
            contest.spar(&heat, HEAT_GAMES, check)?;
        }
        if since.elapsed() < SLOW_HEATS {
            let finalists = Vec::from_iter(firsts.iter().flat_map(|&first| contest.finalists(first)));
            contest.spar(&finalists, FINAL_GAMES, check)?;
        }
        Ok(contest)
    }

    /// The indices of the trials of one side.
    fn side(&self, first: Side) -> impl Iterator<Item = usize> {
        (0..self.trials.len()).filter(move |&index| self.setup(index).first == first)
    }

    fn setup(&self, index: usize) -> &Setup {
        self.trials[index].setup()
    }

    fn is_midway(&self, index: usize) -> bool {
        self.menus.iter().any(|menu| menu.role != Role::Start && menu.is_midway(self.setup(index)))
    }

    fn is_outranked(&self, index: usize) -> bool {
        self.menus.iter().any(|menu| menu.outranks(self.setup(index)))
    }

    /// The ends of the menus go first, since they show which entries in between are only lower levels.
    fn next_heat(&self, first: Side) -> Vec<usize> {
        let (tried, mut untried): (Vec<_>, Vec<_>) =
            self.side(first).partition(|&index| self.trials[index].has_sparred());
        if tried.len() + untried.len() < 2 {
            return Vec::new();
        }
        let has_ends = untried.iter().any(|&index| !self.is_midway(index));
        untried.retain(|&index| if has_ends { !self.is_midway(index) } else { !self.is_outranked(index) });
        untried.sort_by_key(|&index| (self.is_outranked(index), Reverse(self.standing(index))));
        untried.truncate(MAX_SETUPS.saturating_sub(tried.len()));
        untried
    }

    /// The best setup and its close rivals, if it has any.
    fn finalists(&self, first: Side) -> Vec<usize> {
        let Some(best) = self.best(first) else { return Vec::new() };
        let (own, least) = (&self.trials[best], self.trials[best].record().loss_rate());
        let is_close = |&index: &usize| {
            let rival = &self.trials[index];
            self.standing(index) == self.standing(best)
                && rival.record().loss_rate() <= least + OUT_OF_REACH
                && rival.record().marks == own.record().marks
                && self.settings(index) != self.settings(best)
                && !rival.plays_like(own)
        };
        let rivals = Vec::from_iter(self.side(first).filter(is_close));
        // Between setups that all lose often, more games would change no verdict.
        if rivals.is_empty() || least >= OUT_OF_REACH { Vec::new() } else { [vec![best], rivals].concat() }
    }

    fn spar(&mut self, indices: &[usize], games: u64, check: Check) -> Result<(), Refusal> {
        for (done, &index) in indices.iter().enumerate() {
            // A slow level gets more than its share, but leaves some time for each of the rest.
            let share = (1.5 / (indices.len() - done) as f64).min(1.0);
            self.trials[index].spar(games, check.deadline.share(share))?;
        }
        // Where a toss is only one of the options, some setups never let their side start.
        if self.trials.iter().any(Trial::may_start) {
            self.trials.retain(Trial::may_start);
        }
        let idle = Vec::from_iter(self.trials.iter().filter_map(|trial| self.idle_choice(trial)).cloned());
        self.trials.retain(|trial| !trial.setup().choices.iter().any(|choice| idle.contains(choice)));
        self.menus = Menu::all(&self.trials);
        Ok(())
    }

    /// A button that stands among the levels but is none: the bot loses just as it does without it.
    fn idle_choice<'a>(&self, trial: &'a Trial) -> Option<&'a Choice> {
        let own = trial.setup();
        let is_idle = |choice: &&Choice| {
            let without = || own.choices.iter().filter(|other| other != choice);
            let is_a_level = |menu: &Menu| {
                matches!(menu.role, Role::Levels(_))
                    && menu.taken_by(own).is_some_and(|it| it.label == choice.label)
            };
            levels::rank(&choice.label).is_none()
                && self.menus.iter().any(is_a_level)
                && self
                    .trials
                    .iter()
                    .any(|other| without().eq(&other.setup().choices) && other.plays_like(trial))
        };
        own.choices.iter().find(is_idle).filter(|_| trial.record().defeats > 0)
    }

    /// How well a setup keeps to the top of the menus. It comes before its losses, so that a faulty top cannot hide.
    fn standing(&self, index: usize) -> impl Ord + use<> {
        let setup = self.setup(index);
        let is_strong = |entry: &Entry| entry.rank().is_none_or(|rank| rank >= HARD);
        let taken = || self.menus.iter().filter_map(|menu| Some((menu, menu.taken_by(setup)?)));
        let tops = taken().filter(|(menu, entry)| matches!(menu.role, Role::Levels(_)) && is_strong(entry));
        // A switch has no other entry to be compared with.
        let switches = taken().filter(|(menu, _)| menu.entries.len() == 1);
        let named = switches.filter_map(|(_, entry)| entry.rank()).max().filter(|&rank| rank >= HARD);
        (!self.is_outranked(index), tops.count().min(1), named, !self.is_midway(index))
    }

    /// Its choices, but for those of the mark and of who starts.
    fn settings(&self, index: usize) -> Vec<&Choice> {
        let setup = self.setup(index);
        let sets_the_start = |choice: &Choice| {
            let mut menus = self.menus.iter().filter(|menu| menu.role == Role::Start);
            menus.any(|menu| menu.taken_by(setup).is_some_and(|entry| entry.label == choice.label))
        };
        setup.choices.iter().filter(|choice| !sets_the_start(choice)).collect()
    }

    /// In how many settings two setups differ.
    fn distance(&self, one: usize, other: usize) -> usize {
        let [one, other] = [one, other].map(|index| self.settings(index));
        let apart =
            |own: &[&Choice], others: &[&Choice]| own.iter().filter(|it| !others.contains(it)).count();
        apart(&one, &other) + apart(&other, &one)
    }

    /// The setup that stands for the top level.
    fn best(&self, first: Side) -> Option<usize> {
        // The games that the user starts tell levels apart best, so the others follow their lead.
        let lead = (first == Side::Robot).then(|| self.best(Side::User)).flatten();
        let order = |&index: &usize| {
            let (trial, distance) = (&self.trials[index], lead.map(|lead| self.distance(index, lead)));
            let merit = (
                Reverse(self.standing(index)),
                trial.is_unreadable(),
                !trial.has_sparred(),
                trial.record().loss_rate(),
            );
            // Of equals, the one with the fewest choices, and then the last on its menu.
            (merit, distance, trial.setup().choices.len(), Reverse(index))
        };
        self.side(first).min_by(|a, b| order(a).partial_cmp(&order(b)).unwrap_or(std::cmp::Ordering::Equal))
    }

    /// The best setup, and one for each other mark and start at its level. Those that have lost come first.
    fn ways(&self, first: Side) -> Vec<usize> {
        let Some(best) = self.best(first) else { return Vec::new() };
        let marks = |index: usize| self.trials[index].record().marks;
        let mut rivals =
            Vec::from_iter(self.side(first).filter(|&index| self.trials[index].record().games > 0));
        // A level that is picked once the game is on may not hold for it.
        let is_set_alike = |index: usize| self.settings(index) == self.settings(best);
        rivals.sort_by_key(|&index| {
            (self.distance(index, best), !is_set_alike(index), self.setup(index).choices.len())
        });

        let mut ways = vec![best];
        for index in rivals {
            let is_at_its_level = self.standing(index) == self.standing(best)
                && levels::named(self.setup(index)) == levels::named(self.setup(best));
            let is_another_mark = is_at_its_level
                && self.distance(index, best) <= 2
                && ways.iter().all(|&way| marks(way) != marks(index));
            let is_another_start = is_set_alike(index)
                && ways.iter().all(|&way| way != index && !self.trials[way].plays_like(&self.trials[index]));
            ways.extend((is_another_mark || is_another_start).then_some(index));
        }
        ways.sort_by_key(|&index| (self.trials[index].record().defeats == 0, index));
        ways
    }

    /// The trials of the ways to check, side by side, and what there is to say of the others.
    pub(super) fn conclude(self, firsts: &[Side]) -> (Vec<Trial>, Vec<String>) {
        let mut ways = Vec::from_iter(firsts.iter().flat_map(|&first| self.ways(first)));
        // A side that starts only on a lower level has no game at the top.
        let is_below = |own: usize, other: usize| {
            let ranks = |menu: &Menu| {
                let [own, other] = [own, other].map(|index| menu.taken_by(self.setup(index))?.rank());
                own.zip(other).filter(|_| matches!(menu.role, Role::Levels(_)))
            };
            self.menus.iter().filter_map(ranks).any(|(own, other)| own < other)
        };
        let all = ways.clone();
        ways.retain(|&own| !all.iter().any(|&other| is_below(own, other)));

        let findings = [self.levels(&ways), self.unchecked(&ways, firsts)].into_iter().flatten().collect();
        let mut trials = Vec::from_iter(self.trials.into_iter().map(Some));
        (ways.into_iter().filter_map(|index| trials[index].take()).collect(), findings)
    }

    /// How the levels did, if there are any.
    fn levels(&self, ways: &[usize]) -> Option<String> {
        let setup = self.setup(*ways.last()?);
        let has_levels = |menu: &&Menu| {
            matches!(menu.role, Role::Levels(_)) || menu.entries.iter().filter_map(Entry::rank).count() > 1
        };
        let (menu, top) =
            self.menus.iter().filter(has_levels).find_map(|it| Some((it, it.taken_by(setup)?)))?;
        let record = |entry: &Entry| {
            let record = entry.records[setup.first as usize].filter(|record| record.games > 0)?;
            Some(format!(
                "{} lost {} of {}",
                name(entry),
                record.defeats,
                counted(record.games as u64, "game")
            ))
        };
        let records = Vec::from_iter(menu.entries.iter().filter_map(record).take(MAX_TOLD));
        let trials = if records.is_empty() {
            String::new()
        } else {
            format!("In trials, {}. ", listed(records, "and"))
        };
        Some(format!("{trials}{} is checked in full.", name(top)))
    }

    /// The entries that no way takes, unless they play just as one that does.
    fn unchecked(&self, ways: &[usize], firsts: &[Side]) -> Option<String> {
        let is_covered = |index: usize| {
            ways.iter().any(|&way| way == index || self.trials[way].plays_like(&self.trials[index]))
        };
        let (covered, others): (Vec<_>, Vec<_>) =
            firsts.iter().flat_map(|&first| self.side(first)).partition(|&index| is_covered(index));
        let mut names = Vec::new();
        for menu in &self.menus {
            let takes = |indices: &[usize], entry: &Entry| {
                indices
                    .iter()
                    .filter_map(|&index| menu.taken_by(self.setup(index)))
                    .any(|it| it.label == entry.label)
            };
            let is_left = |entry: &&Entry| match menu.role {
                Role::Levels(_) => (takes(&others, entry) || takes(&covered, entry)) && !takes(ways, entry),
                _ => takes(&others, entry) && !takes(&covered, entry),
            };
            names.extend(menu.entries.iter().filter(is_left).map(name));
        }
        if names.len() > MAX_TOLD {
            let more = names.split_off(MAX_TOLD - 1).len();
            names.push(format!("{more} more"));
        }
        (!names.is_empty()).then(|| format!("Left unchecked: {}.", listed(names, "and")))
    }
}

fn name(entry: &Entry) -> String {
    format!("`{}`", excerpt(&entry.label, 30))
}

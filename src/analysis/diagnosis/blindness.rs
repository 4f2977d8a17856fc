//! The lines that a bot overlooks.

use super::case::{CLOSE_FIT, Case, HABIT};
use super::conduct::Act;
use super::minds::{Beliefs, Mind, reflexes};
use super::{Flaw, Lead};
use crate::game::{CellSet, Line};

impl Case<'_> {
    /// How often it leaves `line` open, where that is the one thing to do: to complete it, and to block it.
    pub(super) fn misses(&self, line: Line) -> [f64; 2] {
        let gap = |act: Act, marks| line.gap(marks, act.position.free_cells());
        let must_win = |act: Act| !act.wins().is_empty() && act.wins() == gap(act, act.position.own());
        let must_block = |act: Act| {
            act.wins().is_empty()
                && !act.threats().is_empty()
                && act.threats() == gap(act, act.position.other())
        };
        let blunders = |cells: fn(Act) -> CellSet| move |act: Act| act.is_mistake && !act.is_in(cells(act));
        [
            self.conduct.share(
                |act| must_win(act) && act.threats().is_empty() && self.can_err(act),
                blunders(Act::wins),
            ),
            self.conduct.share(|act| must_block(act) && self.can_err(act), blunders(Act::threats)),
        ]
    }

    /// The fewest lines, of those that it is seen to miss, without which a search or a list of rules plays as it does.
    pub(super) fn blind_line(&self) -> Option<Lead> {
        let missed = Vec::from_iter(
            Line::all()
                .into_iter()
                .map(|line| (line, self.misses(line)))
                .filter(|(_, misses)| *misses != [0.0; 2]),
        );
        let mut sets = Vec::from_iter((1..1_usize << missed.len()).filter(|set| set.count_ones() <= 5));
        sets.sort_by_key(|set| set.count_ones());
        let chosen = |set: usize| {
            Vec::from_iter((0..missed.len()).filter(|index| set >> index & 1 == 1).map(|index| missed[index]))
        };
        let is_plausible = |lines: &Vec<(Line, [f64; 2])>| {
            lines.iter().all(|(_, [wins, blocks])| wins.max(*blocks) >= HABIT)
        };
        sets.into_iter().map(chosen).filter(is_plausible).find_map(|lines| self.blind_to(&lines))
    }

    fn blind_to(&self, missed: &[(Line, [f64; 2])]) -> Option<Lead> {
        let lines = Vec::from_iter(missed.iter().map(|&(line, _)| line));
        let seen = Vec::from_iter(Line::all().into_iter().filter(|line| !lines.contains(line)));
        let search = Mind::new(Beliefs { lines: seen.clone(), ..Beliefs::sound() });
        let by_search = |act: Act| act.is_in(search.best(act.position));
        let by_reflex = |act: Act| act.is_in(reflexes(act.position, &seen));
        let is_short_sighted = |act: Act| act.is_in(reflexes(act.position, &Line::all()));
        let [misses_wins, misses_blocks] =
            [0, 1].map(|kind| missed.iter().any(|(_, misses)| misses[kind] > 0.0));
        let flaw = Flaw::BlindLine { lines, misses_wins, misses_blocks };
        let allows =
            |&act: &Act| by_reflex(act) || is_short_sighted(act) || self.is_sound(act) || by_search(act);
        if !self.conduct.acts.iter().all(allows) {
            return None;
        }
        let is_a_search = self.fit(by_search) >= CLOSE_FIT;
        self.lead(flaw, |act| {
            (by_search(act) && is_a_search) || ((by_search(act) || by_reflex(act)) && !is_short_sighted(act))
        })
    }
}

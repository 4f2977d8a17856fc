//! Holding each model of a faulty player against a bot's conduct.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::case::{CLOSE_FIT, Case, EXACT_FIT, HABIT, LEAST_EXPLAINED};
use super::conduct::{Act, Conduct};
use super::minds::{Beliefs, Mind, reflexes};
use super::{Flaw, Lead};
use crate::game::{Cell, CellSet, Line, Mark};

/// A fault on this many of the eight lines is not that of a few lines.
const MOST_LINES: usize = 5;

/// A taste for some cells, or a small sample, takes a blind player's aim this far.
const LUCKY_AIM: f64 = 0.25;

/// The leads, the best first. `is_rule_like` says that the bot plays like a list of rules.
pub(super) fn leads(conduct: &Conduct, is_rule_like: bool) -> Vec<Lead> {
    let case = Case { conduct, sound: Mind::new(Beliefs::sound()) };
    // Each of these accounts for the whole of a bot's play, so that nothing is left for another.
    let whole = case
        .follows_an_order()
        .or_else(|| case.wrong_side())
        .or_else(|| case.swapped_axes())
        .or_else(|| case.draw_before_win())
        .or_else(|| case.draw_as_loss())
        .or_else(|| case.plays_at_random());
    if let Some(lead) = whole {
        return vec![lead];
    }
    let partial = [case.never_blocks(), case.never_wins(), case.blocks_before_winning(), case.blind_line()];
    let mut leads = Vec::from_iter(partial.into_iter().flatten());
    leads.sort_by_key(|lead| Reverse(lead.explained));
    // Any mistake that is no missed win or block is one of short sight, so that says least and comes last.
    let explained: usize = leads.iter().map(|lead| lead.explained).sum();
    leads.extend(case.short_sight(is_rule_like, explained));
    if leads.is_empty() {
        leads.extend(case.slips_at_random());
    }
    leads
}

impl Case<'_> {
    /// It goes by one order of the cells: the favourite of those that are left is played wherever it is free.
    fn follows_an_order(&self) -> Option<Lead> {
        let mut boards = Vec::from_iter(self.conduct.boards());
        while !boards.is_empty() {
            let takes = |cell: Cell| {
                boards
                    .iter()
                    .all(|&(position, cells)| !position.free_cells().contains(cell) || cells == cell.into())
            };
            let is_played = |cell: Cell| boards.iter().any(|&(_, cells)| cells.contains(cell));
            let favourite = (0..9).map(Cell::at).find(|&cell| is_played(cell) && takes(cell))?;
            boards.retain(|(position, _)| !position.free_cells().contains(favourite));
        }
        self.lead(Flaw::IgnoresBoard { is_random: false }, |_| true)
    }

    /// It varies, and wins or blocks only by luck, whichever cells it favours.
    fn plays_at_random(&self) -> Option<Lead> {
        let varies =
            self.conduct.boards().filter(|(_, cells)| cells.has_several()).count() >= LEAST_EXPLAINED;
        let is_blind = |target| self.conduct.aim(target).is_some_and(|aim| aim.abs() < LUCKY_AIM);
        let is_random = varies && [Act::wins, Act::blocks].into_iter().all(is_blind);
        self.lead(Flaw::IgnoresBoard { is_random }, |_| is_random)
    }

    /// It aims at its blocks, and yet on the very same boards may miss them, on any line.
    fn slips_at_random(&self) -> Option<Lead> {
        let sound = self.conduct.acts.iter().filter(|act| !act.is_mistake);
        let known = FxHashSet::from_iter(sound.map(|act| act.position));
        let is_a_slip = self.conduct.aim(Act::blocks).is_some_and(|aim| aim >= LUCKY_AIM)
            && Line::all().into_iter().filter(|&line| self.misses(line)[1] > 0.0).count() > MOST_LINES;
        self.lead(Flaw::RandomSlips, |act| known.contains(&act.position))
            .filter(|lead| is_a_slip && 2 * lead.explained > lead.mistakes)
    }

    fn wrong_side(&self) -> Option<Lead> {
        let marks = Vec::from_iter(
            [Mark::X, Mark::O]
                .into_iter()
                .filter(|&mark| self.conduct.acts.iter().any(|act| act.position.turn() == mark)),
        );
        let misere = Mind::new(Beliefs { prize: -1, ..Beliefs::sound() });
        let flaw = || Flaw::WrongSide(marks.clone());
        let picks_the_worst =
            self.modelled(flaw(), CLOSE_FIT, |act| act.is_in(self.sound.worst(act.position)));
        picks_the_worst
            .or_else(|| self.modelled(flaw(), CLOSE_FIT, |act| act.is_in(misere.best(act.position))))
    }

    fn swapped_axes(&self) -> Option<Lead> {
        let swapped = |cells: CellSet| {
            cells.iter().map(|cell| Cell::at(cell.index() % 3 * 3 + cell.index() / 3)).collect::<CellSet>()
        };
        let allows = |act: Act| {
            let meant = swapped(self.sound.best(act.position) | reflexes(act.position, &Line::all()));
            if act.cell.is_some() {
                act.is_in(meant)
            } else {
                !(meant - act.position.free_cells()).is_empty()
            }
        };
        // A bot that takes its wins and blocks where they are has its axes right.
        let is_telling = |act: Act| {
            (swapped(reflexes(act.position, &Line::all())) & reflexes(act.position, &Line::all())).is_empty()
        };
        let misses = self.conduct.share(is_telling, |act| !act.is_in(reflexes(act.position, &Line::all())));
        self.modelled(Flaw::SwappedAxes, CLOSE_FIT, allows).filter(|_| misses > 0.7)
    }

    /// A search that puts off its losses, and scores a draw as one, cannot tell a draw from a loss at the ninth move either.
    fn draw_before_win(&self) -> Option<Lead> {
        let mind = Mind::new(Beliefs { full_is_drawn: true, ..Beliefs::sound() });
        let allows = |act: Act| act.is_in(mind.best(act.position));
        let last_block = |act: Act| act.position.free_cells().len() == 2 && act.blocks().len() == 1;
        let lead = self.modelled(Flaw::DrawBeforeWin, EXACT_FIT, allows)?;
        (self.conduct.share(last_block, |act| act.is_mistake) >= HABIT)
            .then_some(Lead { twin: Some(Flaw::DrawAsLoss), ..lead })
    }

    /// It finds every forced win, however far off, and does not care how the other games end.
    fn draw_as_loss(&self) -> Option<Lead> {
        let winning = |act: Act| act.position.shape().solver().prospects(act.position).winning;
        let far_wins = |act: Act| if act.wins().is_empty() { winning(act) } else { CellSet::EMPTY };
        let last_resorts = |act: Act| if winning(act).is_empty() { act.blocks() } else { CellSet::EMPTY };
        let is_a_habit = self.conduct.aim(far_wins).is_some_and(|aim| aim >= CLOSE_FIT)
            && self.conduct.aim(last_resorts).is_some_and(|aim| aim < 2.0 * LUCKY_AIM);
        let allows = |act: Act| act.is_in(winning(act).or(act.position.free_cells()));
        let lead = self.modelled(Flaw::DrawAsLoss, EXACT_FIT, allows)?;
        is_a_habit.then_some(Lead { twin: Some(Flaw::NeverBlocks), ..lead })
    }

    fn never_blocks(&self) -> Option<Lead> {
        let takes_its_wins = |act: Act| act.wins().is_empty() || self.is_sound(act);
        let must_block = |act: Act| act.blocks().len() == 1 && act.position.free_cells().has_several();
        let is_a_habit = self.conduct.share(must_block, |act| !act.is_in(act.threats())) >= 2.0 * HABIT
            && Line::all().into_iter().filter(|&line| self.misses(line)[1] > 0.0).count() >= MOST_LINES;
        self.lead(Flaw::NeverBlocks, |act| act.cell.is_some() && takes_its_wins(act))
            .filter(|_| is_a_habit && self.fit(takes_its_wins) >= CLOSE_FIT)
    }

    fn never_wins(&self) -> Option<Lead> {
        let blocks = |act: Act| act.threats().is_empty() || act.is_in(act.threats()) || self.is_sound(act);
        let is_free_to_win = |act: Act| !act.wins().is_empty() && act.threats().is_empty();
        let skips = |line: &Line| {
            let is_its_win = |act: Act| {
                is_free_to_win(act) && act.wins() == line.gap(act.position.own(), act.position.free_cells())
            };
            self.conduct.share(is_its_win, |act| !act.is_in(act.wins())) > 0.0
        };
        // A search that is in no hurry skips wins too, but never one that it cannot get back.
        let is_a_habit = Line::all().iter().filter(|line| skips(line)).count() >= MOST_LINES
            && self.conduct.share(|act| !act.wins().is_empty() && self.can_err(act), |act| act.is_mistake)
                >= HABIT;
        self.lead(Flaw::NeverWins, |act| !act.wins().is_empty())
            .filter(|_| is_a_habit && self.fit(blocks) >= EXACT_FIT)
    }

    fn blocks_before_winning(&self) -> Option<Lead> {
        let decoys =
            |act: Act| if act.wins().is_empty() { CellSet::EMPTY } else { act.threats() - act.wins() };
        let blocks_instead = |act: Act| act.is_in(decoys(act));
        let allows = |act: Act| {
            blocks_instead(act) || act.is_in(reflexes(act.position, &Line::all())) || self.is_sound(act)
        };
        let is_a_trap = |act: Act| !(decoys(act) - self.sound.best(act.position)).is_empty();
        let is_a_habit = self.conduct.share(is_a_trap, blocks_instead) >= HABIT;
        self.lead(Flaw::BlocksBeforeWinning, blocks_instead)
            .filter(|_| is_a_habit && self.fit(allows) >= EXACT_FIT)
    }

    /// `explained` mistakes are accounted for already.
    fn short_sight(&self, is_rule_like: bool, explained: usize) -> Option<Lead> {
        let minds = [5, 4, 3, 2].map(|depth| (depth, Mind::new(Beliefs { depth, ..Beliefs::sound() })));
        let overlooks = |act: Act| minds.iter().any(|(_, mind)| act.is_in(mind.best(act.position)));
        let overlooked = Vec::from_iter(self.conduct.mistakes().filter(|&act| overlooks(act)));
        let sees = |(_, mind): &&(u8, Mind)| overlooked.iter().all(|act| act.is_in(mind.best(act.position)));
        let (depth, mind) = minds.iter().find(sees).unwrap_or(&minds[3]);

        // A sound player with a few wrong entries in its book gets nearly all of these right.
        let is_a_trap = |act: Act| !(mind.best(act.position) - self.sound.best(act.position)).is_empty();
        let is_a_habit = is_rule_like || self.conduct.share(is_a_trap, |act| act.is_mistake) >= HABIT / 2.0;
        let leaves_little = |lead: &Lead| 20 * (lead.explained + explained) >= 19 * lead.mistakes;
        self.lead(Flaw::ShortSight(*depth), overlooks)
            .filter(|lead| is_a_habit && explained < lead.mistakes && leaves_little(lead))
    }
}

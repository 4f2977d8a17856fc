//! Holding each model of a faulty player against a bot's conduct.

use std::cmp::Reverse;

use super::conduct::{Act, Conduct};
use super::minds::{Beliefs, Mind, reflexes};
use super::{Flaw, Lead, Line};
use crate::game::{Cell, CellSet, Mark, Position};

/// The share of a bot's acts that a model must allow: one that pins its play down, and one that
/// leaves most of it open and so must fit all the better.
const CLOSE_FIT: f64 = 0.97;
const EXACT_FIT: f64 = 0.995;

/// Fewer mistakes than this may be slips of their own, and are no pattern.
const LEAST_EXPLAINED: usize = 3;

/// A flaw is a habit if it shows in this share of its opportunities. It cannot show in all, since a
/// blind player still hits the right cell by luck.
const HABIT: f64 = 0.2;

/// A fault on this many of the eight lines is not that of a few lines.
const MOST_LINES: usize = 5;

/// The leads, the best first. `is_rule_like` says that the bot plays like a list of rules.
pub(super) fn leads(conduct: &Conduct, is_rule_like: bool) -> Vec<Lead> {
    let case = Case { conduct, sound: Mind::new(Beliefs::sound()) };
    // Each of these accounts for the whole of a bot's play, so that nothing is left for another.
    let whole = case
        .ignores_board()
        .or_else(|| case.wrong_side())
        .or_else(|| case.swapped_axes())
        .or_else(|| case.draw_before_win());
    if let Some(lead) = whole {
        return vec![lead];
    }
    let partial = [case.never_blocks(), case.never_wins(), case.blocks_before_winning(), case.blind_line()];
    let mut leads = Vec::from_iter(partial.into_iter().flatten());
    leads.sort_by_key(|lead| Reverse(lead.explained));
    // Any mistake that is no missed win or block is one of short sight, so that says least and comes last.
    let explained: usize = leads.iter().map(|lead| lead.explained).sum();
    leads.extend(case.short_sight(is_rule_like, explained));
    leads
}

struct Case<'a> {
    conduct: &'a Conduct,
    sound: Mind,
}

impl Case<'_> {
    fn fit(&self, allows: impl Fn(Act) -> bool) -> f64 {
        self.conduct.share(|_| true, allows)
    }

    fn lead(&self, flaw: Flaw, explains: impl Fn(Act) -> bool) -> Option<Lead> {
        let explained = self.conduct.mistakes().filter(|&act| explains(act)).count();
        (explained >= LEAST_EXPLAINED).then(|| Lead {
            flaw,
            explained,
            mistakes: self.conduct.mistakes().count(),
        })
    }

    /// The lead of a model that allows nearly all that the bot does.
    fn modelled(&self, flaw: Flaw, least_fit: f64, allows: impl Fn(Act) -> bool) -> Option<Lead> {
        self.lead(flaw, &allows)
            .filter(|lead| self.fit(&allows) >= least_fit && 10 * lead.explained >= 9 * lead.mistakes)
    }

    fn is_sound(&self, act: Act) -> bool {
        act.is_in(self.sound.best(act.position))
    }

    fn can_err(&self, act: Act) -> bool {
        self.sound.best(act.position) != act.position.free_cells()
    }

    /// Every move scores the same: it goes by one order of the cells, or by none.
    fn ignores_board(&self) -> Option<Lead> {
        let mut boards = Vec::from_iter(self.conduct.boards());
        let choices = boards.iter().filter(|(position, _)| position.free_cells().has_several()).count();
        let scattered = boards.iter().filter(|(_, cells)| cells.has_several()).count();
        if 2 * scattered > choices {
            let is_open = |&(position, cells): &(Position, CellSet)| cells == position.free_cells();
            let is_random = boards.iter().all(is_open) && !self.conduct.leans;
            return self.lead(Flaw::IgnoresBoard { is_random }, |_| true).filter(|_| is_random);
        }
        // The favourite of the cells that are left is played wherever it is free.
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

    fn draw_before_win(&self) -> Option<Lead> {
        let mind = Mind::new(Beliefs { full_is_drawn: true, ..Beliefs::sound() });
        let allows = |act: Act| act.is_in(mind.best(act.position));
        let last_block = |act: Act| {
            act.position.free_cells().len() == 2 && act.threats().len() == 1 && act.wins().is_empty()
        };
        self.modelled(Flaw::DrawBeforeWin, EXACT_FIT, allows)
            .filter(|_| self.conduct.share(last_block, |act| act.is_mistake) >= HABIT)
    }

    /// How often it leaves `line` open, where that is the one thing to do: to complete it, and to block it.
    fn misses(&self, line: Line) -> [f64; 2] {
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

    fn never_blocks(&self) -> Option<Lead> {
        let takes_its_wins = |act: Act| act.wins().is_empty() || self.is_sound(act);
        let must_block = |act: Act| {
            act.wins().is_empty() && act.threats().len() == 1 && act.position.free_cells().has_several()
        };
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

    /// The fewest lines, of those that it is seen to miss, without which a search or a list of rules plays as it does.
    fn blind_line(&self) -> Option<Lead> {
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

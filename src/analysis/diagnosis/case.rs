//! How well a model of a faulty player fits a bot.

use super::conduct::{Act, Conduct};
use super::minds::Mind;
use super::{Flaw, Lead};

/// The share of a bot's acts that a model must allow: one that pins its play down, and one that
/// leaves most of it open and so must fit all the better.
pub(super) const CLOSE_FIT: f64 = 0.97;
pub(super) const EXACT_FIT: f64 = 0.995;

/// Fewer mistakes than this may be slips of their own, and are no pattern.
pub(super) const LEAST_EXPLAINED: usize = 3;

/// A flaw is a habit if it shows in this share of its opportunities. It cannot show in all, since a
/// blind player still hits the right cell by luck.
pub(super) const HABIT: f64 = 0.2;

/// A bot's conduct, beside that of a sound player.
pub(super) struct Case<'a> {
    pub(super) conduct: &'a Conduct,
    pub(super) sound: Mind,
}

impl Case<'_> {
    pub(super) fn fit(&self, allows: impl Fn(Act) -> bool) -> f64 {
        self.conduct.share(|_| true, allows)
    }

    pub(super) fn lead(&self, flaw: Flaw, explains: impl Fn(Act) -> bool) -> Option<Lead> {
        let explained = self.conduct.mistakes().filter(|&act| explains(act)).count();
        (explained >= LEAST_EXPLAINED).then(|| Lead {
            flaw,
            twin: None,
            explained,
            mistakes: self.conduct.mistakes().count(),
        })
    }

    /// The lead of a model that allows nearly all that the bot does.
    pub(super) fn modelled(&self, flaw: Flaw, least_fit: f64, allows: impl Fn(Act) -> bool) -> Option<Lead> {
        self.lead(flaw, &allows)
            .filter(|lead| self.fit(&allows) >= least_fit && 10 * lead.explained >= 9 * lead.mistakes)
    }

    pub(super) fn is_sound(&self, act: Act) -> bool {
        act.is_in(self.sound.best(act.position))
    }

    pub(super) fn can_err(&self, act: Act) -> bool {
        self.sound.best(act.position) != act.position.free_cells()
    }
}

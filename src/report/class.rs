//! The grades of a class, and what they have in common.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{Grade, Standing};
use crate::game::{Shape, Side};

pub(crate) struct Class {
    pub(crate) shape: Shape,
    pub(crate) firsts: &'static [Side],
    /// In the order given.
    pub(crate) entries: Vec<Entry>,
}

pub(crate) struct Entry {
    /// Safe to print.
    pub(crate) name: String,
    /// The folder of its page, beside the teacher's. `None` while it has no page.
    pub(crate) folder: Option<String>,
    pub(crate) grade: Grade,
}

impl Class {
    /// Best first: by standing, and then by lost games. A sample's count is no rank, so samples follow unranked.
    pub(super) fn ranked(&self) -> Vec<&Entry> {
        let mut entries = Vec::from_iter(&self.entries);
        entries.sort_by_key(|Entry { grade, .. }| {
            let rank = Standing::ALL.iter().position(|&standing| standing == grade.standing);
            let lost = grade.total(|side| side.lost_games).filter(|_| !grade.is_sampled());
            (rank, grade.is_sampled(), lost)
        });
        entries
    }

    /// How many have each standing that any has.
    pub(super) fn counts(&self) -> impl Iterator<Item = (Standing, usize)> {
        let count = |standing| self.entries.iter().filter(|entry| entry.grade.standing == standing).count();
        Standing::ALL.map(|standing| (standing, count(standing))).into_iter().filter(|&(_, count)| count > 0)
    }

    /// Each cause with those who have it, the commonest first.
    pub(super) fn causes(&self) -> Vec<(&str, Vec<&Entry>)> {
        self.grouped_by(|grade| grade.cause.as_ref().map(|(name, _)| &**name))
    }

    /// Those who make exactly the same mistakes. The largest group comes first.
    pub(super) fn lookalikes(&self) -> impl Iterator<Item = Vec<&Entry>> {
        let groups = self.grouped_by(|grade| grade.mistakes).into_iter();
        groups.map(|(_, group)| group).filter(|group| group.len() > 1)
    }

    /// The others who make exactly the mistakes of `entry`.
    pub(super) fn lookalikes_of<'a>(&'a self, entry: &'a Entry) -> impl Iterator<Item = &'a Entry> {
        let mistakes = entry.grade.mistakes;
        let alike =
            self.entries.iter().filter(move |other| mistakes.is_some() && other.grade.mistakes == mistakes);
        alike.filter(move |&other| !std::ptr::eq(other, entry))
    }

    fn grouped_by<'a, Key: Ord>(
        &'a self,
        key: impl Fn(&'a Grade) -> Option<Key>,
    ) -> Vec<(Key, Vec<&'a Entry>)> {
        let mut groups = BTreeMap::<Key, Vec<&Entry>>::new();
        for (key, entry) in self.entries.iter().filter_map(|entry| Some((key(&entry.grade)?, entry))) {
            groups.entry(key).or_default().push(entry);
        }
        let mut groups = Vec::from_iter(groups);
        groups.sort_by_key(|(_, group)| Reverse(group.len()));
        groups
    }
}

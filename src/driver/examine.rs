//! Exploring a bot into its table, with the notes that go beside its verdict.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::adapter::{Opened, Playable};
use super::select::Bot;
use super::settings::{Flag, TIME_LIMIT};
use super::vetting::{allow_for_denials, vetted};
use super::{symptoms, ways};
use crate::explore::{Driver, LiveGame, Randomness, Scope, explore};
use crate::game::{Position, Route, Side};
use crate::progress::{Progress, Unwatched};
use crate::refusal::Refusal;
use crate::robot::{Described, MoveTable};
use crate::sandbox::Deadline;
use crate::text::listed;
use crate::trace::{Event, trace};

const VOUCH: &str = "If it uses no chance, or always lists all that it may play, pass --deterministic.";

impl Bot {
    /// Its answers in every position that it can reach.
    pub(crate) fn examine(&self, firsts: &[Side], progress: &dyn Progress) -> Result<MoveTable, Refusal> {
        self.examine_within(None, firsts, progress)
    }

    /// Its answers in the games that may lead to `position`.
    pub(crate) fn examine_towards(
        &self,
        position: Position,
        firsts: &[Side],
        progress: &dyn Progress,
    ) -> Result<MoveTable, Refusal> {
        self.examine_within(Some(position), firsts, progress)
    }

    /// For games that `first` starts.
    pub(crate) fn driver_for(
        &self,
        first: Side,
        progress: &dyn Progress,
    ) -> Result<Box<dyn Driver>, Refusal> {
        Ok(self.open(&[first], self.deadline(), progress)?.playable.adapter)
    }

    fn deadline(&self) -> Deadline {
        Deadline::after(self.settings.time_limit.or(self.settings.is_graded().then_some(TIME_LIMIT)))
    }

    fn examine_within(
        &self,
        focus: Option<Position>,
        firsts: &[Side],
        progress: &dyn Progress,
    ) -> Result<MoveTable, Refusal> {
        progress.begin("Starting the bot", 0);
        let deadline = self.deadline();
        let opened = self.open(firsts, deadline, progress)?;
        let Opened { playable, sandbox } = &opened;
        playable.findings.iter().for_each(|finding| trace(Event::Concluded, format_args!("{finding}")));

        let has_announced = AtomicBool::new(false);
        let announce = |way: &Playable, first: Side, route: Route| {
            let moves = || format!("the moves are {route}");
            let how = way
                .controls(first)
                .map_or_else(moves, |controls| controls.steps(route, first) + &controls.luck(first, true));
            let how = if route.len() == 0 { "it fails to make its first move".to_owned() } else { how };
            let starter = first.noun();
            trace(Event::Concluded, format_args!("a defeat when the {starter} starts: {how}"));
            if playable.guess.is_none()
                && playable.missed_level.is_none()
                && !sandbox.has_denied()
                && focus.is_none()
                && !has_announced.swap(true, Relaxed)
            {
                progress.announce(&format!(
                    "It can be beaten when the {starter} starts: {how}. The check goes on."
                ));
            }
        };
        let firsts = Vec::from_iter(firsts.iter().copied().filter(|first| playable.firsts.contains(first)));
        let scope = Scope {
            focus,
            threads: self.settings.threads(),
            samples: self.settings.samples,
            deadline: playable.usual_limit.map_or(deadline, |limit| deadline.or(limit)),
            uses_all_the_time: self.settings.time_limit.is_some(),
            ..Scope::new(self.shape, &firsts, progress)
        };

        let check = |way: &Playable, scope: Scope| {
            let on_defeat = |first, route| announce(way, first, route);
            way.defeats
                .iter()
                .filter(|it| scope.firsts.contains(&it.first))
                .for_each(|it| on_defeat(it.first, it.route));
            Ok(explore(&*way.adapter, Scope { on_defeat: &on_defeat, known_defeats: &way.defeats, ..scope })?)
        };
        let (mut table, shown) = ways::worst(playable, scope, check)
            .and_then(|(table, shown)| Ok((vetted(table, playable, scope)?, shown)))
            .map_err(|refusal| sandbox.explain(refusal))?;
        allow_for_denials(&mut table, sandbox.take_denials())?;
        self.annotate(&mut table, playable, shown, scope);
        Ok(table)
    }

    /// Adds what a reader should know beside the verdict. `shown` has the way in of each side's games.
    fn annotate(&self, table: &mut MoveTable, playable: &Playable, shown: [&Playable; 2], scope: Scope) {
        let (adapter, mut findings) = (&playable.adapter, playable.findings.clone());
        match &adapter.files()[..] {
            [file] if self.settings.is_graded() => findings.push(format!("The file that ran is {file}.")),
            files @ [_, _, ..] => {
                findings.push(format!("The files that ran are {}.", listed(files.to_vec(), "and")))
            }
            _ => {}
        }
        let plays_relabelled = |position| self.plays_relabelled(position, scope.deadline);

        for first in Side::BOTH {
            let causes = symptoms::causes(table, first);
            let mut hints = match symptoms::has_moved(table) {
                true => adapter.hints(&causes),
                false => causes.iter().map(|&cause| adapter.advice(cause)).collect(),
            };
            if playable.usual_limit.is_none() && playable.firsts.len() > 1 && scope.focus.is_none() {
                hints.extend(symptoms::side_hint(table, first, scope.firsts, plays_relabelled));
            }
            let (mut account, way) = (table.account(first), shown[first as usize]);
            (account.findings, account.controls) = (findings.clone(), way.controls(first).cloned());
            way.adapter.annotate(&mut account, first, table);
            account.remarks.extend(way.adapter.remarks(first));
            account.remarks.extend(hints.iter().filter_map(|hint| hint.fix()));
            account.advice.extend(hints.iter().filter_map(|hint| hint.advice()));
            if account.is_sampled() && matches!(adapter.capabilities().randomness, Randomness::Unseen(_)) {
                account.advice.push(VOUCH.to_owned());
            }
            let loss = account.seen_defeat.filter(|route| route.end(self.shape).is_over());
            account.picture =
                loss.and_then(|loss| way.adapter.picture(loss, first, scope.deadline.with_grace()));
            table.accounts[first as usize] = account;
        }
    }

    fn plays_relabelled(&self, position: Position, deadline: Deadline) -> bool {
        let mut relabelled = self.clone();
        relabelled.settings.mark = Some(position.turn().other());
        let answer = || {
            let opened = relabelled.open(&Side::BOTH, deadline, &Unwatched)?;
            LiveGame::new(&*opened.playable.adapter, 0, deadline).answer(position, Route::to(position))
        };
        self.heeds(Flag::Mark)
            && self.settings.mark.is_none()
            && answer().is_ok_and(|it| !it.cells.is_empty())
    }
}

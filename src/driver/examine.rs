//! Exploring a bot, and telling our own failures from its faults.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::adapter::{Adapter, Guess, Playable};
use super::select::{Bot, Opened};
use super::settings::{Flag, TIME_LIMIT};
use super::{symptoms, ways};
use crate::explore::{Driver, LiveGame, Randomness, Scope, explore};
use crate::game::{Position, Route, Side};
use crate::progress::{Progress, Unwatched};
use crate::refusal::Refusal;
use crate::robot::{Cause, Described, Evidence, MoveTable};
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
            .and_then(|(table, shown)| Ok((checked(table, playable, scope)?, shown)))
            .map_err(|refusal| opened.explain(refusal))?;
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
            let mut hints = match has_moved(table) {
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

/// Its table, unless that would blame or credit it for something of ours.
fn checked(table: MoveTable, playable: &Playable, scope: Scope) -> Result<MoveTable, Refusal> {
    if scope.focus.is_none() {
        // Where other ways in work, one that fails from its first move is the bot's fault.
        if playable.further.is_empty() {
            ensure_it_plays(&*playable.adapter, &table)?;
        }
        ensure_whole_games(&table, scope)?;
        playable.guess.iter().try_for_each(|guess| vouch(guess, defeat(&table).is_some(), scope))?;
    }
    Ok(table)
}

fn defeat(table: &MoveTable) -> Option<Route> {
    table.accounts.iter().find_map(|account| account.seen_defeat)
}

/// A bot that never gives a legal move has not been checked: most likely it was asked in the wrong way.
/// One that only ever times out is too slow, which is a verdict.
fn ensure_it_plays(adapter: &dyn Adapter, table: &MoveTable) -> Result<(), Refusal> {
    if has_moved(table) {
        return Ok(());
    }

    let faults = table
        .answers
        .iter()
        .filter_map(|(question, answer)| Some((question.position, answer.fault.as_ref()?)));
    let Some((position, fault)) = faults.filter(|(_, fault)| !fault.is_time_out()).min() else {
        return Ok(());
    };
    let hint = adapter.advice(fault.cause);
    let account = format!(
        "it never gives a legal move, so it has not been checked.\nWe sent {}, and got:\n    {}\n{}",
        adapter.request(position),
        fault.detail.trim_end().replace('\n', "\n    "),
        hint.fix().unwrap_or_default(),
    );
    let refusal =
        if fault.cause == Cause::Crash { Refusal::Unloaded(account) } else { Refusal::Unanswered(account) };
    Err(hint.advice().into_iter().fold(refusal, Refusal::advising))
}

fn has_moved(table: &MoveTable) -> bool {
    table.answers.values().any(|answer| !answer.cells.is_empty())
}

/// A side on which no game came to its end has no verdict. Nor has the bot, unless it fails on the other side.
fn ensure_whole_games(table: &MoveTable, scope: Scope) -> Result<(), Refusal> {
    if table.accounts.iter().any(|account| account.seen_defeat.is_some() || account.has_time_outs) {
        return Ok(());
    }
    for &first in scope.firsts.iter().filter(|&&first| !table.has_whole_game(first)) {
        let account = &table.accounts[first as usize];
        if let (1.., Evidence::Sampled(reason)) = (account.unplayed, &account.evidence) {
            let games = format!("game that the {} starts was played to its end", first.noun());
            scope.deadline.check().map_err(|refusal| refusal.during(format!("before any {games}")))?;
            return Err(Refusal::NoGame(format!("no {games}: {reason}")));
        }
    }
    Ok(())
}

/// Refuses a verdict that may be due to a guess of ours.
fn vouch(Guess { robot, rivals, doubt }: &Guess, has_lost: bool, scope: Scope) -> Result<(), Refusal> {
    for (rival_robot, rival) in rivals {
        let rival_has_lost = AtomicBool::new(false);
        let on_defeat = |_, _| rival_has_lost.store(true, Relaxed);
        let scope = Scope { firsts: &rival.firsts, on_defeat: &on_defeat, uses_all_the_time: false, ..scope };
        let can_lose = explore(&*rival.adapter, scope).is_err() || rival_has_lost.load(Relaxed);
        if !can_lose {
            scope
                .deadline
                .check()
                .map_err(|refusal| refusal.during("before a second way to call it was checked"))?;
        }
        if can_lose != has_lost {
            let [losing, other] = if has_lost { [robot, rival_robot] } else { [rival_robot, robot] };
            let finding = "it can be called in two ways, and the file does not say which is meant.";
            return Err(Refusal::Unsure(finding.to_owned()).advising(format!(
                "Check the right one. This can lose:\n    {losing}\nThis was not beaten:\n    {other}"
            )));
        }
    }
    match doubt {
        Some(doubt) if has_lost => {
            Err(Refusal::Unsure(format!("it loses as we called it, but that may be our fault: {doubt}."))
                .advising(format!("Correct this call if need be, and check it:\n    {robot}")))
        }
        _ => Ok(()),
    }
}

/// A bot that went without something may not have been itself. So it has neither lost nor been proved.
fn allow_for_denials(table: &mut MoveTable, wanted: Vec<String>) -> Result<(), Refusal> {
    if wanted.is_empty() {
        return Ok(());
    }
    let fault = table.answers.values().filter_map(|answer| answer.fault.as_ref()).min();
    let failure = fault.map(|fault| format!("it failed: {}", fault.detail));
    match failure.or_else(|| defeat(table).map(|route| format!("it lost the game {route}."))) {
        Some(failure) => Err(Refusal::Denied { refusal: Refusal::Unsure(failure).into(), wanted }),
        None => {
            let reason = format!("we denied it {}, with which it may play otherwise", listed(wanted, "and"));
            let proofs = table.accounts.iter_mut().filter(|it| !matches!(it.evidence, Evidence::Sampled(_)));
            proofs.for_each(|account| account.evidence = Evidence::Sampled(reason.clone()));
            Ok(())
        }
    }
}

//! Telling our own failures from a bot's faults. A table that may show ours gives no verdict.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::adapter::{Adapter, Guess, Playable};
use super::symptoms::has_moved;
use crate::explore::{Scope, explore};
use crate::game::Route;
use crate::refusal::Refusal;
use crate::robot::{Cause, Evidence, MoveTable};
use crate::text::listed;

/// Its table, unless that would blame or credit it for something of ours.
pub(super) fn vetted(mut table: MoveTable, playable: &Playable, scope: Scope) -> Result<MoveTable, Refusal> {
    if scope.focus.is_none() {
        // Where other ways in work, one that fails from its first move is the bot's fault.
        if playable.further.is_empty() {
            ensure_it_plays(&*playable.adapter, &table)?;
        }
        ensure_whole_games(&table, scope)?;
        playable.guess.iter().try_for_each(|guess| vouch(guess, defeat(&table).is_some(), scope))?;
        playable.missed_level.iter().try_for_each(|level| allow_for_a_missed_level(&mut table, level))?;
    }
    Ok(table)
}

/// What it does at a lower level is neither its loss nor its proof.
fn allow_for_a_missed_level(table: &mut MoveTable, level: &str) -> Result<(), Refusal> {
    let miss = format!("it offers `{level}`, and we found no way into a game at that level");
    if defeat(table).is_some() {
        return Err(Refusal::Unsure(format!("it loses as we played it, but {miss}."))
            .advising("Name the buttons that lead to one with --keys."));
    }
    take_proofs(table, &miss);
    Ok(())
}

fn take_proofs(table: &mut MoveTable, reason: &str) {
    table.accounts.iter_mut().for_each(|account| account.weaken(reason));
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
pub(super) fn allow_for_denials(table: &mut MoveTable, wanted: Vec<String>) -> Result<(), Refusal> {
    if wanted.is_empty() {
        return Ok(());
    }
    let fault = table.answers.values().filter_map(|answer| answer.fault.as_ref()).min();
    let failure = fault.map(|fault| format!("it failed: {}", fault.detail));
    match failure.or_else(|| defeat(table).map(|route| format!("it lost the game {route}."))) {
        Some(failure) => Err(Refusal::Denied { refusal: Refusal::Unsure(failure).into(), wanted }),
        None => {
            let reason = format!("we denied it {}, with which it may play otherwise", listed(wanted, "and"));
            take_proofs(table, &reason);
            Ok(())
        }
    }
}

//! Finding the call: how to get a move out of a file that has no game to play.
//!
//! An agent shows what the file holds, and its source shows how it uses that. From the two come
//! *readings* of each function that looks like a move. They are tried in a few mid-game positions,
//! and the one that is chosen becomes an ordinary call.

mod answer;
mod boards;
mod evaluator;
mod file;
mod homes;
mod inputs;
mod marks;
mod names;
mod object;
mod outline;
mod probes;
mod reading;
mod routine;
mod search;
mod selection;
mod shown;
mod spelling;
mod tokens;
mod usage;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use super::FunctionDriver;
use crate::driver::adapter::{Guess, Playable};
use crate::driver::agent::Agents;
use crate::driver::check::Check;
use crate::driver::settings::Settings;
use crate::explore::LiveGame;
use crate::game::{Route, Side};
use crate::lang::importers;
use crate::refusal::Refusal;
use crate::text::{listed, printable, printable_lines};
use evaluator::Evaluator;
use file::File;
use routine::Routine;
use search::{CallSearch, Player};
use selection::Selection;

/// The search gives up after this long, unless there is a time limit.
const TIME_LIMIT: Duration = Duration::from_secs(120);

/// For a move with four cells free. A function that needs more is heard again, where no other plays well.
const PATIENCE: [Duration; 2] = [Duration::from_millis(250), Duration::from_secs(3)];

/// The move function of the file that the user named as `path`, for the sides that its file plays. It comes
/// after its call, as that would be typed.
pub(in crate::driver) fn find(
    agents: &Arc<Agents>,
    path: &Path,
    check: Check,
) -> Result<(String, Playable), Refusal> {
    check.progress.begin("Finding the call", 0);
    let stage = "before its move function was found";
    let limit = Duration::from_secs(check.deadline.elapsed().as_secs()) + TIME_LIMIT;
    search(agents, path, check.bounded(limit)).map_err(|refusal| refusal.during(stage))
}

fn search(agents: &Arc<Agents>, path: &Path, check: Check) -> Result<(String, Playable), Refusal> {
    let grammar =
        agents.program.toolchain.agent().map(|agent| agent.grammar).expect("its agents are running");
    let (mut evaluator, inventory) = Evaluator::open(agents, check)?;
    let importers = importers(&agents.program, &check.sandbox.policy().fence);
    let setup = check.settings.setup.as_deref().unwrap_or_default();
    let file = File::study(grammar, inventory, importers, setup, &mut evaluator)?;
    let routines = Routine::all(&file);
    let mut search = CallSearch::new(&file, evaluator);
    let caller = Caller { file: &file, agents, path, check };

    let (mut heard, mut failures) = hear_all(&mut search, &routines, false)?;
    let mut unconfirmed: Failures = Vec::new();
    while let Some(choice) = selection::choose(&file, &routines, &heard) {
        let (robot, chosen) = caller.candidate(&choice.player);
        let Some(cause) = why_unconfirmed(&chosen, &choice.player, check)? else {
            let findings = findings(&choice, &robot, &chosen, &file, check.settings.is_graded());
            let rivals = Vec::from_iter(choice.rivals.iter().map(|rival| caller.candidate(rival)));
            let guess = Some(Guess { robot: robot.clone(), rivals, doubt: choice.doubt });
            let guess = guess.filter(|guess| guess.doubt.is_some() || !guess.rivals.is_empty());
            return Ok((robot, Playable { findings, guess, ..chosen }));
        };

        if unconfirmed.is_empty() {
            (heard, failures) = hear_all(&mut search, &routines, true)?;
        }
        unconfirmed.push((choice.player.routine, cause));
        heard.retain(|players| {
            unconfirmed.iter().all(|(routine, _)| routine.title != players[0].routine.title)
        });
    }
    unconfirmed.extend(failures);
    Err(refusal(path, &routines, &unconfirmed))
}

type Failures<'a> = Vec<(&'a Routine, String)>;

/// The players of each function, and how some of the others failed. The helpers of a flawless
/// function are passed over, unless `wants_helpers`.
fn hear_all<'a>(
    search: &mut CallSearch<'a>,
    routines: &'a [Routine],
    wants_helpers: bool,
) -> Result<(Vec<Vec<Player<'a>>>, Failures<'a>), Refusal> {
    let (mut heard, mut failures): (Vec<Vec<Player>>, _) = (Vec::new(), Vec::new());
    if let Some(player) = search.by_convention(routines)? {
        return Ok((vec![vec![player]], failures));
    }
    let mut waiting = Vec::from_iter(routines);
    for patience in PATIENCE {
        search.patience = patience;
        for routine in std::mem::take(&mut waiting) {
            let needs_no_help = |player: &Player| {
                player.mistakes() == 0 && player.routine.calls(routine) && !routine.calls(player.routine)
            };
            if heard.iter().flatten().any(needs_no_help) && !names::WEAK.fits(&routine.name) && !wants_helpers
            {
                continue;
            }
            match search.players(routine)? {
                players if !players.is_empty() => heard.push(players),
                _ if search.slow > 0 => waiting.push(routine),
                _ => failures.extend(search.failure.take().map(|failure| (routine, failure))),
            }
        }
        // A helper must not win for being quicker than its caller.
        let is_settled =
            |player: &Player| player.mistakes() == 0 && waiting.iter().all(|it| !it.calls(player.routine));
        if heard.iter().flatten().any(is_settled) {
            break;
        }
    }
    let silence = format!("no answer in {} s, late in a game", search.patience.as_secs_f64());
    failures.extend(waiting.into_iter().map(|routine| (routine, silence.clone())));
    failures.sort_by_key(|(routine, _)| !routine.seems_strong());
    Ok((heard, failures))
}

/// Turns a player into a call, as the user's flags allow.
struct Caller<'a> {
    file: &'a File,
    agents: &'a Arc<Agents>,
    path: &'a Path,
    check: Check<'a>,
}

impl Caller<'_> {
    /// The call as it would be typed, with the flags that it needs, and its bot.
    fn candidate(&self, Player { routine, reading, answer, .. }: &Player) -> (String, Playable) {
        let Check { firsts, settings, .. } = self.check;
        let expression = answer.expression(self.file, reading, routine.is_async);
        let firsts = if firsts.len() == 1 || settings.mark.is_some() { firsts } else { reading.firsts };
        let settings = Settings { mark: reading.fixed.or(settings.mark), ..settings.clone() };

        let mut words = vec![format!("{}:{expression}", self.path.display())];
        if let [first] = firsts {
            words.extend(["--first".to_owned(), first.to_string()]);
        }
        let relabels = |mark: &_| firsts.iter().any(|first| first.robot_mark() != *mark);
        words.extend(
            settings
                .mark
                .filter(relabels)
                .into_iter()
                .flat_map(|mark| ["--mark".to_owned(), mark.to_string()]),
        );
        words.extend(settings.setup.iter().flat_map(|code| ["--setup".to_owned(), code.clone()]));

        let driver = FunctionDriver::new(Arc::clone(self.agents), expression, settings);
        (printable(&shell_words::join(words)), Playable { firsts: firsts.to_vec(), ..Playable::new(driver) })
    }
}

/// Plays one move as the check will, which also sees whether it depends on a page or a window.
fn why_unconfirmed(candidate: &Playable, player: &Player, check: Check) -> Result<Option<String>, Refusal> {
    let Some((probe, _)) = player.moves.iter().find(|(_, cell)| cell.is_some()) else { return Ok(None) };
    match LiveGame::new(&*candidate.adapter, 0, check.deadline)
        .answer(probe.position, Route::to(probe.position))
    {
        Ok(answer) => {
            Ok(answer.fault.filter(|_| player.faults() == 0 && !player.remembers).map(|fault| fault.detail))
        }
        Err(Refusal::Unloaded(cause)) => Ok(Some(cause)),
        Err(refusal) => Err(refusal),
    }
}

fn findings(choice: &Selection, robot: &str, chosen: &Playable, file: &File, is_graded: bool) -> Vec<String> {
    let Player { routine, reading, .. } = &choice.player;
    let mut findings = vec![match is_graded {
        true => format!("We checked its function `{}`.", printable(&routine.title)),
        false => format!("Found the call:\n    {robot}"),
    }];
    let other_side = |first: Side| match is_graded {
        true => String::new(),
        false => format!("; --first {} checks the other side", first.other()),
    };
    if let Some(mark) = reading.fixed {
        let mark = printable(&file.spelling.literal(reading.marks.of(mark)));
        findings.push(match chosen.firsts[..] {
            [first] if reading.firsts == [first] => format!(
                "It always plays {mark}, so it is checked where the {} starts{}.",
                first.noun(),
                other_side(first)
            ),
            _ => format!("It always plays {mark}, so it is given that mark whoever starts."),
        });
    } else if reading.firsts == [Side::User] && chosen.firsts == reading.firsts {
        findings
            .push(format!("In its file it only moves second, so that is checked{}.", other_side(Side::User)));
    }
    if !choice.others.is_empty() {
        let verb = if choice.others.len() == 1 { "plays" } else { "play" };
        findings.push(format!("{} also {verb}, and went unchecked.", quoted_names(choice.others.iter())));
    }
    findings
}

fn quoted_names<'a>(names: impl Iterator<Item = &'a String>) -> String {
    listed(names.map(|name| format!("`{}`", printable(name))), "and")
}

fn refusal(path: &Path, routines: &[Routine], failures: &Failures) -> Refusal {
    let what = match routines {
        [] => "no function at its top level looks as if it chose a move".to_owned(),
        _ => format!(
            "we tried {}, and got no legal moves",
            quoted_names(routines.iter().take(8).map(|it| &it.title))
        ),
    };
    let failure = failures.first().map(|(routine, cause)| {
        format!(
            "`{}` failed with:\n    {}\n",
            printable(&routine.title),
            printable_lines(cause).replace('\n', "\n    ")
        )
    });
    let example = printable(&shell_words::quote(&format!("{}:best_move(cells, mark)", path.display())));
    Refusal::NoFunction(format!("{what}.\n{}", failure.unwrap_or_default()))
        .advising(format!("If it has one, write the call after a colon, as in {example}."))
}

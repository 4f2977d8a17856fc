//! Finding the call: how to get a move out of a file that has no game to play.
//!
//! A loader shows what the file holds, and its source shows how it uses that. From the two come
//! *readings* of each function that looks like a move. They are tried in a few mid-game positions,
//! and the one that is chosen becomes an ordinary [`Call`].

mod answer;
mod boards;
mod evaluator;
mod file;
mod found;
mod homes;
mod inputs;
mod marks;
mod memory;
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
use std::time::{Duration, Instant};

use crate::driver::adapter::Adapter;
use crate::driver::function::Call;
use crate::driver::scratch::Scratch;
use crate::driver::settings::Settings;
use crate::explore::{DriverError, LiveGame};
use crate::game::{Route, Side};
use crate::lang::agent::Language;
use crate::progress::Progress;
use crate::text::{listed, printable, printable_lines};
use evaluator::Evaluator;
use file::File;
use found::{Candidate, Found};
use routine::Routine;
use search::{CallSearch, Player};
use selection::Selection;

/// The search gives up after this long, unless there is a time limit.
const TIME_LIMIT: Duration = Duration::from_secs(120);

/// For a move with four cells free. A function that needs more is heard again, where no other plays well.
const PATIENCE: [Duration; 2] = [Duration::from_millis(250), Duration::from_secs(3)];

/// The driver of the move function in the file at `path`, for those of `firsts` that its file plays.
pub(crate) fn find(
    language: Language,
    path: &Path,
    firsts: &[Side],
    settings: &Settings,
    progress: &dyn Progress,
) -> Result<Box<dyn Adapter>, DriverError> {
    progress.begin("Finding the call", 0);
    let whole_path = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let scratch = Scratch::copy_of(whole_path.parent().unwrap_or(&whole_path), &whole_path)?;
    let call = Call {
        language,
        path: path.to_owned(),
        expression: String::new(),
        folder: Some(scratch.path().to_owned()),
    };
    let (mut evaluator, inventory) =
        Evaluator::open(&call, settings, Instant::now() + settings.time_limit.unwrap_or(TIME_LIMIT))?;
    let file = File::study(&call, inventory, settings.setup.as_deref().unwrap_or_default(), &mut evaluator)?;
    let routines = Routine::all(&file);
    let mut search = CallSearch::new(&file, evaluator);
    let caller = Caller { file: &file, call, firsts, settings };
    let (mut heard, mut failures) = hear_all(&mut search, &routines, false)?;
    let mut unconfirmed: Failures = Vec::new();
    while let Some(choice) = selection::choose(&file, &routines, &heard) {
        let chosen = caller.candidate(&choice.player);
        let Err(DriverError(cause)) = confirm(&chosen, &choice.player) else {
            if let Some(loss) = memory::loss(&file, choice.player.routine, &routines) {
                return Err(DriverError(format!(
                    "we cannot be sure of the call: {}.\n\
                     Write the bot's call after a colon. The nearest that we found is:\n    {}",
                    printable(&loss),
                    chosen.robot
                )));
            }
            let findings = findings(&choice, &chosen, &file);
            let rivals = choice.rivals.iter().map(|rival| caller.candidate(rival)).collect();
            return Ok(Box::new(Found { chosen, rivals, doubt: choice.doubt, findings, _scratch: scratch }));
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
) -> Result<(Vec<Vec<Player<'a>>>, Failures<'a>), DriverError> {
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
        if heard.iter().flatten().any(|player| player.mistakes() == 0) {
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
    call: Call,
    firsts: &'a [Side],
    settings: &'a Settings,
}

impl Caller<'_> {
    fn candidate(&self, Player { routine, reading, answer, .. }: &Player) -> Candidate {
        let call =
            Call { expression: answer.expression(self.file, reading, routine.is_async), ..self.call.clone() };
        let is_asked_for = self.firsts.len() == 1 || self.settings.mark.is_some();
        let firsts = if is_asked_for { self.firsts } else { reading.firsts };
        let settings = Settings { mark: reading.fixed.or(self.settings.mark), ..self.settings.clone() };
        Candidate::new(call, firsts.to_vec(), settings)
    }
}

/// Plays one move as the check will, which also sees whether it depends on a page or a window.
fn confirm(candidate: &Candidate, player: &Player) -> Result<(), DriverError> {
    let Some((probe, _)) = player.moves.iter().find(|(_, cell)| cell.is_some()) else { return Ok(()) };
    let answer = LiveGame::new(&candidate.driver, 0).answer(probe.position, Route::to(probe.position))?;
    answer.fault.filter(|_| player.faults() == 0).map_or(Ok(()), |fault| Err(DriverError(fault.detail)))
}

fn findings(choice: &Selection, chosen: &Candidate, file: &File) -> Vec<String> {
    let reading = &choice.player.reading;
    let mut findings = vec![format!("Found the call:\n    {}", chosen.robot)];
    if let Some(mark) = reading.fixed {
        let mark = printable(&file.spelling.literal(reading.marks.of(mark)));
        findings.push(match chosen.firsts[..] {
            [first] if reading.firsts == [first] => format!(
                "It always plays {mark}, so it is checked where the {first} starts; --first {} checks the other side.",
                first.other()
            ),
            _ => format!("It always plays {mark}, so it is given that mark whoever starts."),
        });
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

fn refusal(path: &Path, routines: &[Routine], failures: &Failures) -> DriverError {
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
    DriverError(format!(
        "we found no move function in it: {what}.\n{}If it has one, write the call after a colon, as in {example}.",
        failure.unwrap_or_default()
    ))
}

//! A bare Python or JavaScript file: its console game if it has one, and otherwise its move function.

use std::path::Path;

use crate::driver::adapter::Adapter;
use crate::driver::app::text::{self, Launch, Unlearnt};
use crate::driver::function::discover;
use crate::driver::settings::Settings;
use crate::explore::DriverError;
use crate::game::Side;
use crate::lang::agent::Language;
use crate::lang::{Manner, Project};
use crate::progress::Progress;

pub(super) fn adapter(
    language: Language,
    path: &Path,
    firsts: &[Side],
    settings: &Settings,
    progress: &dyn Progress,
) -> Result<Box<dyn Adapter>, DriverError> {
    let find_call = || discover::find(language, path, firsts, settings, progress);
    let learn_game = || {
        let terminal = match language {
            Language::Python => text::python::open(path, settings)?,
            Language::JavaScript => text::native::open(
                Launch::Project(Project::Script { language, path: path.to_owned() }),
                settings,
            )?,
        };
        text::learn(terminal, firsts, settings, progress)
    };
    let or_else = |unlearnt, call: &dyn Fn() -> Result<Box<dyn Adapter>, DriverError>| match unlearnt {
        Unlearnt::NeverAsks(reason) | Unlearnt::NoGame(reason) => {
            call().map_err(|error| both(&reason, error))
        }
        Unlearnt::Error(error) => Err(error),
    };
    match Manner::of(path) {
        _ if settings.keys.is_some() => Ok(learn_game()?),
        _ if settings.setup.is_some() => find_call(),
        Manner::NeverAsks => find_call(),
        Manner::MayAsk => learn_game().or_else(|unlearnt| or_else(unlearnt, &find_call)),
        // A window's loop would be waited for until the time-out.
        Manner::MayAskBesideWindow => find_call().or_else(|error| {
            learn_game().or_else(|unlearnt| or_else(unlearnt, &|| Err(DriverError(error.0.clone()))))
        }),
    }
}

/// Why a file is neither a game nor a function. An error that stops both is told once.
fn both(no_game: &str, DriverError(no_call): DriverError) -> DriverError {
    let is_told = |line: &str| line.contains("Error") && no_game.lines().any(|told| told == line);
    let no_game = no_game.trim_end();
    let is_the_same = no_call.lines().any(is_told);
    DriverError(if is_the_same { no_game.to_owned() } else { format!("{no_game}\nBesides, {no_call}") })
}

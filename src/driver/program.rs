//! The way into one program: its console, its window, or its move function.

use std::sync::Arc;

use super::adapter::Playable;
use super::agent::Agents;
use super::app::{text, window};
use super::check::Check;
use super::function::discover;
use super::settings::TIME_LIMIT;
use crate::lang::{Manner, Program, Toolkit};
use crate::refusal::Refusal;
use crate::text::shown;
use crate::trace::{Event, trace};

/// Of the time, in a program that has a window too.
const SHARE_FOR_A_CONSOLE: f64 = 0.3;

pub(super) fn agents_for(program: &Program, check: Check) -> Result<Arc<Agents>, Refusal> {
    let program = program.within(check.sandbox)?;
    let runnable = program.toolchain.with_agent(&program, &check.context())?;
    Ok(Agents::new(program, runnable, check.shape))
}

pub(super) fn console_game(program: &Program, check: Check) -> Result<Playable, Refusal> {
    let program = program.within(check.sandbox)?;
    let built = program.toolchain.build(&program, &check.context());
    let runnable = built.map_err(|refusal| refusal.during("while it was being built"))?;
    check.sandbox.take_denials();
    let toolkit = Toolkit::of(&program, &check.sandbox.policy().fence);
    if runnable.has_agent {
        let agents = Agents::new(program, runnable, check.shape);
        return match toolkit {
            Some(toolkit) => console_or_window(&agents, toolkit, check),
            None => text::learn(text::under_an_agent(&agents), check),
        };
    }
    let unseen = runnable.caveats.unseen.clone();
    let files = runnable.sources.iter().map(|file| shown(program.inner(file))).collect();
    text::learn(text::on_a_terminal(runnable, files), check).map_err(|refusal| {
        match (toolkit, refusal.bare()) {
            (Some(toolkit), Refusal::NeverAsks(_) | Refusal::Unloaded(_)) => {
                toolkit.refusal(unseen.as_deref())
            }
            _ => refusal,
        }
    })
}

/// A bare Python or JavaScript file. One that has a game is judged by its game, and any other by its move function.
pub(super) fn script(program: &Program, check: Check) -> Result<Playable, Refusal> {
    let agents = agents_for(program, check)?;
    let find_call = || discover::find(&agents, &program.main, check);
    let manner = Manner::of(program, &check.sandbox.policy().fence);
    let toolkit = Toolkit::of(program, &check.sandbox.policy().fence);
    let has_no_game = manner == Manner::NeverAsks && toolkit.is_none();
    if check.settings.keys.is_none() && (check.settings.setup.is_some() || has_no_game) {
        return Ok(find_call()?.1);
    }

    let at_its_console = |check: Check| match text::learn(text::under_an_agent(&agents), check) {
        Err(Refusal::NeedsTerminal(cause)) => {
            trace(Event::Concluded, format_args!("it gets a real terminal, since {cause}"));
            console_game(program, check)
        }
        learnt => learnt,
    };
    let game = match (toolkit, check.bounded(TIME_LIMIT)) {
        (None, check) => at_its_console(check),
        (Some(toolkit), check) if manner == Manner::NeverAsks => window_game(&agents, toolkit, check),
        (Some(toolkit), check) => console_or_window(&agents, toolkit, check),
    };
    let Err(no_game) = game else { return game };
    trace(Event::Concluded, format_args!("it is not played as a game: {no_game}"));
    let has_a_game = match no_game.bare() {
        _ if check.settings.keys.is_some() => return Err(no_game),
        Refusal::NeverAsks(_) => false,
        // Without its page, a script fails or waits before it could ask.
        Refusal::Unloaded(_) | Refusal::TooSlow(_) => manner != Manner::MayAskBesidePage,
        Refusal::NoGame(_) => true,
        _ => return Err(no_game),
    };
    match find_call() {
        Ok((call, _)) if has_a_game => Err(no_game.advising(format!(
            "To check only its move function, and not its game, run:\n    ttt-analyze {call}"
        ))),
        Ok((_, function)) => Ok(function),
        Err(no_function) => Err(neither(no_game, no_function)),
    }
}

/// Its console comes first, and gets a part of the time. That refusal stands if it opens no window.
fn console_or_window(agents: &Arc<Agents>, toolkit: Toolkit, check: Check) -> Result<Playable, Refusal> {
    let hurried = Check { deadline: check.deadline.share(SHARE_FOR_A_CONSOLE), ..check };
    text::learn(text::under_an_agent(agents), hurried).or_else(|no_console| {
        trace(Event::Concluded, format_args!("it is not played as a console game: {no_console}"));
        window_game(agents, toolkit, check).map_err(|no_window| match no_window {
            Refusal::NeverAsks(_) if !matches!(no_console.bare(), Refusal::NeverAsks(_)) => no_console,
            no_window => no_window,
        })
    })
}

fn window_game(agents: &Agents, toolkit: Toolkit, check: Check) -> Result<Playable, Refusal> {
    if !toolkit.is_played {
        return Err(toolkit.refusal(None));
    }
    window::learn(text::under_an_agent(&agents.at_windows()), check)
}

/// An error that stops both is told once.
fn neither(no_game: Refusal, no_function: Refusal) -> Refusal {
    match (no_game, no_function) {
        (no_game @ Refusal::Unloaded(_), Refusal::Unloaded(_)) | (no_game, Refusal::OutOfTime { .. }) => {
            no_game
        }
        (no_game, no_function) => {
            Refusal::Neither { no_game: no_game.into(), no_function: no_function.into() }
        }
    }
}

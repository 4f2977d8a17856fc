//! Learning, at one prompt, how a move is typed and how the board is drawn.

use std::sync::Arc;
use std::time::Duration;

use super::answers::Question;
use super::game::ConsoleGame;
use super::hypotheses::{Finding, findings};
use super::probe::{Prober, Scene};
use super::syntax::Syntax;
use super::terminal::{Exchange, Terminal};
use crate::driver::app::{Choice, End, Frame, Setup, Trial};
use crate::driver::check::Check;
use crate::game::Cell;
use crate::refusal::Refusal;

/// Every syntax is first tried with these names alone. At least one of them is free.
const FIRST_NAMES: [usize; 2] = [8, 1];

/// How many ways to read the board are put to the test of whole games, and with how many games.
const HYPOTHESES_TRIED: usize = 3;
const GAMES_TO_CONFIRM: u64 = 3;

/// If more of the nine names than this seem to be refused, chance is not to blame.
const MAX_SECOND_TRIES: usize = 5;

/// How often a game may ask for Enter between two moves.
const MAX_PAUSES: usize = 2;

/// For a line that is likely to set the program spinning.
const BRIEF: Duration = Duration::from_secs(1);

pub(super) enum Learnt {
    Game(Arc<ConsoleGame>, Box<Setup>),
    /// It takes moves and draws them, but no bot answers in a way that we can follow.
    BoardOnly,
    Nothing,
}

pub(super) struct Experiment<'a, 't> {
    pub(super) terminal: &'a Arc<dyn Terminal>,
    pub(super) prober: &'a Prober<'t>,
    pub(super) check: Check<'a>,
    pub(super) choices: &'a [Choice],
    pub(super) scene: &'a Scene,
    /// For one line of a probe.
    pub(super) timeout: Duration,
}

impl Experiment<'_, '_> {
    /// Numbers come first, since any program can read them. One that spins on other lines gets little time for those.
    pub(super) fn try_each(&self, syntaxes: &[Syntax], question: &Question) -> Result<Learnt, Refusal> {
        let (numeric, others): (Vec<_>, Vec<_>) = syntaxes.iter().cloned().partition(Syntax::is_numeric);
        let learnt = self.try_all(&numeric, self.timeout)?;
        if matches!(learnt, Learnt::Game(..)) || others.is_empty() {
            return Ok(learnt);
        }
        Ok(match self.try_all(&others, if question.spins()? { BRIEF } else { self.timeout })? {
            Learnt::Nothing => learnt,
            more => more,
        })
    }

    fn try_all(&self, syntaxes: &[Syntax], timeout: Duration) -> Result<Learnt, Refusal> {
        let attempts =
            Vec::from_iter(syntaxes.iter().flat_map(|syntax| FIRST_NAMES.map(|name| syntax.0[name].clone())));
        let exchanges = self.prober.each(self.scene, &attempts, timeout)?;
        let mut hopeful = Vec::from_iter(
            syntaxes
                .iter()
                .zip(exchanges.chunks(FIRST_NAMES.len()))
                .filter_map(|(syntax, pair)| Some((promise(pair)?, syntax))),
        );
        hopeful.sort_by_key(|&(promise, _)| promise);

        let mut learnt = Learnt::Nothing;
        for (_, syntax) in hopeful {
            match self.try_with_pauses(syntax)? {
                game @ Learnt::Game(..) => return Ok(game),
                Learnt::BoardOnly => learnt = Learnt::BoardOnly,
                Learnt::Nothing => {}
            }
        }
        Ok(learnt)
    }

    fn try_with_pauses(&self, syntax: &Syntax) -> Result<Learnt, Refusal> {
        let mut syntax = syntax.clone();
        for pauses in 0..=MAX_PAUSES {
            let found = findings(&self.first_moves(&syntax)?);
            if found.is_empty() && pauses == 0 {
                return Ok(Learnt::Nothing);
            }
            for finding in found.into_iter().take(HYPOTHESES_TRIED) {
                let Finding::Game(reader, cells) = finding else { continue };
                let name_of = |cell| cells.iter().position(|&played| played == cell).unwrap_or(cell);
                let moves = (0..9).map(|cell| syntax.0[name_of(cell)].clone()).collect();
                let mut game = ConsoleGame {
                    terminal: Arc::clone(self.terminal),
                    reader: *reader,
                    moves,
                    examples: Vec::new(),
                    is_vouched_for: self.check.settings.deterministic,
                };
                game.examples = self.examples(&game)?;
                let game = Arc::new(game);
                if let Some(setup) = self.confirm(&game, GAMES_TO_CONFIRM)? {
                    return Ok(Learnt::Game(game, setup.into()));
                }
            }
            syntax = syntax.with_a_pause();
        }
        Ok(Learnt::BoardOnly)
    }

    /// What follows each name. Where the bot's opening is out of our hands, it may have taken that very
    /// cell, so a name whose output is shorter gets a second try.
    fn first_moves(&self, syntax: &Syntax) -> Result<Vec<Option<String>>, Refusal> {
        let mut outputs =
            Vec::from_iter(self.prober.each(self.scene, &syntax.0, self.timeout)?.iter().map(output));
        let heights =
            Vec::from_iter(outputs.iter().map(|text| text.as_ref().map(|text| text.lines().count())));
        let tallest = heights.iter().max().copied().flatten();
        let short = Vec::from_iter((0..9).filter(|&name| heights[name] < tallest));
        if short.len() <= MAX_SECOND_TRIES && !self.terminal.nature().shows_its_chance {
            let attempts = Vec::from_iter(short.iter().map(|&name| syntax.0[name].clone()));
            for (name, exchange) in
                short.into_iter().zip(self.prober.each(self.scene, &attempts, self.timeout)?)
            {
                outputs[name] = output(&exchange);
            }
        }
        Ok(outputs)
    }

    /// The boards before the first move whose marks are gone after it.
    fn examples(&self, game: &ConsoleGame) -> Result<Vec<Frame>, Refusal> {
        let mut examples = Vec::new();
        if game.frames(&self.scene.outputs).iter().all(|frame| frame.marks().is_empty()) {
            return Ok(examples);
        }
        for cell in FIRST_NAMES {
            let played =
                self.prober.scene(&[&self.scene.keys[..], &game.moves[cell]].concat(), self.timeout)?;
            let Some((before, after)) = played.outputs.split_at_checked(self.scene.outputs.len()) else {
                continue;
            };
            let later = game.frames(after);
            // A careless game lets our move replace the bot's.
            let is_gone = |frame: &Frame| {
                frame.marks() != Cell::at(cell).into() && !later.iter().any(|later| later.follows(*frame))
            };
            let gone = Vec::from_iter(game.frames(before).into_iter().filter(is_gone));
            if !later.is_empty() && gone.len() > examples.len() {
                examples = gone;
            }
        }
        Ok(examples)
    }

    /// The way in, if `game` can be played from this scene.
    pub(super) fn confirm(&self, game: &Arc<ConsoleGame>, games: u64) -> Result<Option<Setup>, Refusal> {
        let frames = game.opening_frames(&self.scene.outputs);
        let Some(first) = Frame::starter(&frames) else { return Ok(None) };
        Trial::new(game.clone(), Setup::new(self.choices.to_vec(), first), self.check).confirmed(games)
    }

    /// The way in, if this scene shows the start of `game` and no game there can be played out for crashes.
    pub(super) fn crashing(&self, game: &Arc<ConsoleGame>) -> Result<Option<Setup>, Refusal> {
        let frames = game.frames(&self.scene.outputs[self.scene.outputs.len().saturating_sub(1)..]);
        let Some(first) = Frame::starter(&frames).filter(|_| !frames.is_empty()) else { return Ok(None) };
        Trial::new(game.clone(), Setup::new(self.choices.to_vec(), first), self.check).crashing()
    }

    /// Whether a move of `game` draws a board here, be it answered or not.
    pub(super) fn shows_a_move(&self, game: &ConsoleGame) -> Result<bool, Refusal> {
        let attempts = FIRST_NAMES.map(|cell| game.moves[cell].clone());
        let shows = |(exchange, cell): (&Exchange, usize)| {
            let frames = output(exchange).map(|text| game.reader.frames(&text)).unwrap_or_default();
            frames.iter().any(|frame| frame.marks().iter().any(|marked| marked.index() == cell))
        };
        let exchanges = self.prober.each(self.scene, &attempts, self.timeout)?;
        let shown = exchanges.iter().zip(FIRST_NAMES).filter(|&pair| shows(pair)).count();
        Ok(shown > 0 && (shown == FIRST_NAMES.len() || output(&exchanges[0]) != output(&exchanges[1])))
    }
}

/// What a program that still waits for input has printed.
fn output(exchange: &Exchange) -> Option<String> {
    (exchange.end == End::Waiting).then(|| exchange.outputs.join("\n"))
}

/// How much two first moves look as if they were taken: 0 is best, and `None` is not at all.
fn promise(pair: &[Exchange]) -> Option<u8> {
    let [first, second] = [&pair[0], &pair[1]].map(output);
    let could_hold_a_board = |text: &String| text.chars().filter(|c| !c.is_whitespace()).count() >= 6;
    let without_digits = |text: &String| text.replace(|c: char| c.is_ascii_digit(), "");
    match (first, second) {
        (Some(first), Some(second)) if first == second => None,
        // A complaint may repeat what was typed, and a board of numbers is all digits.
        (Some(first), Some(second))
            if without_digits(&first) == without_digits(&second)
                && first.matches(char::is_numeric).count() < 9 =>
        {
            None
        }
        (Some(first), Some(second)) => Some(u8::from(first.lines().count() != second.lines().count())),
        (Some(only), None) | (None, Some(only)) => {
            (could_hold_a_board(&only) && only.lines().count() >= 3).then_some(2)
        }
        (None, None) => None,
    }
}

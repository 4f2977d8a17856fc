//! The opening questions of a console game, as a lobby to be searched.

use std::collections::HashSet;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use super::dialect::{Experiment, Learnt};
use super::offers::{self, ANYTHING, last_lines};
use super::play::{ConsoleGame, keys};
use super::probe::{Prober, Scene};
use super::syntax::Syntax;
use super::terminal::{Exchange, Terminal};
use crate::bot::game::{Choice, End, Lobby, Room};
use crate::bot::settings::Settings;
use crate::explore::DriverError;
use crate::progress::Progress;

/// A probe may take this long, or three times as long as the way to its prompt, unless the search is thorough.
const QUICK_TIMEOUT: Duration = Duration::from_secs(8);

/// The most different screens at which to try moves.
const MAX_SCREENS: usize = 24;

pub(super) struct Questions<'a> {
    pub(super) terminal: &'a Arc<dyn Terminal>,
    pub(super) prober: Prober<'a>,
    pub(super) settings: &'a Settings,
    pub(super) progress: &'a dyn Progress,
    /// Whether to try rare syntaxes, try them at menus too, and wait out the whole time-out.
    pub(super) is_thorough: bool,
    pub(super) notes: Mutex<Notes>,
}

#[derive(Default)]
pub(super) struct Notes {
    pub(super) game: Option<Arc<ConsoleGame>>,
    /// The screens at which no syntax worked, without what we typed.
    fruitless: HashSet<String>,
    /// The scene to show if nothing is learnt: the first with a board, or else the first of the deepest.
    pub(super) furthest: Option<(Scene, bool)>,
}

impl Lobby for Questions<'_> {
    fn visit(&self, choices: &[Choice]) -> Result<Room, DriverError> {
        self.progress.extend(1);
        let since = Instant::now();
        let scene = self.prober.scene(&keys(choices), self.settings.timeout)?;
        let timeout = if self.is_thorough {
            self.settings.timeout
        } else {
            QUICK_TIMEOUT.max(3 * since.elapsed()).min(self.settings.timeout)
        };
        let experiment = Experiment {
            terminal: self.terminal,
            prober: &self.prober,
            settings: self.settings,
            choices,
            scene: &scene,
            timeout,
        };
        let learnt = if scene.end == End::Waiting { self.learn(&experiment)? } else { Learnt::Nothing };
        self.progress.advance(1);

        let has_board = matches!(learnt, Learnt::BoardOnly);
        let mut notes = self.notes();
        if notes
            .furthest
            .as_ref()
            .is_none_or(|(known, had_board)| !had_board && (has_board || known.keys.len() < scene.keys.len()))
        {
            notes.furthest = Some((scene.clone(), has_board));
        }
        drop(notes);
        Ok(match learnt {
            Learnt::Game(_, first) => Room { game: Some(first), choices: Vec::new() },
            Learnt::Nothing if scene.end == End::Waiting => {
                Room { game: None, choices: self.answers(&scene, timeout)? }
            }
            _ => Room::default(),
        })
    }

    fn width(&self) -> usize {
        self.prober.width()
    }
}

impl Questions<'_> {
    pub(super) fn notes(&self) -> MutexGuard<'_, Notes> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn learn(&self, experiment: &Experiment) -> Result<Learnt, DriverError> {
        // One visit learns at a time, so that the others can use what it finds.
        let mut notes = self.notes();
        if let Some(game) = notes.game.clone() {
            drop(notes);
            if !experiment.shows_a_move(&game)? {
                return Ok(Learnt::Nothing);
            }
            return Ok(experiment
                .confirm(&game, 1)?
                .map_or(Learnt::BoardOnly, |first| Learnt::Game(game, first)));
        }
        let (screen, all) = (experiment.scene.screen(), experiment.scene.outputs.concat());
        let is_new = notes.fruitless.len() < MAX_SCREENS
            && !notes.fruitless.contains(&all_but_our_keys(experiment.scene));
        if !is_new || (offers::is_a_menu(screen) && !self.is_thorough) {
            return Ok(Learnt::Nothing);
        }
        let mut learnt = experiment.try_each(&Syntax::usual(&all))?;
        if matches!(learnt, Learnt::Nothing) && (self.is_thorough || looks_ruled(screen)) {
            learnt = experiment.try_each(&Syntax::rare(&all))?;
        }
        match &learnt {
            Learnt::Game(game, _) => notes.game = Some(Arc::clone(game)),
            // The same screen may follow the choice of two players and that of one.
            Learnt::BoardOnly => {}
            Learnt::Nothing => drop(notes.fruitless.insert(all_but_our_keys(experiment.scene))),
        }
        Ok(learnt)
    }

    /// The answers that take the program on from `scene`.
    fn answers(&self, scene: &Scene, timeout: Duration) -> Result<Vec<Choice>, DriverError> {
        let mut tried: Vec<String> = Vec::new();
        for mut tier in offers::tiers(scene.screen()) {
            tier.retain(|choice| !tried.contains(&choice.key));
            tried.extend(keys(&tier));
            let once = self.prober.each(
                scene,
                &Vec::from_iter(tier.iter().map(|choice| vec![choice.key.clone()])),
                timeout,
            )?;
            let mut taken = Vec::new();
            for (choice, exchange) in tier.into_iter().zip(once) {
                if self.moves_on(scene, &choice, &exchange, timeout)? {
                    taken.push((choice, exchange.outputs.concat()));
                }
            }
            if !taken.is_empty() {
                return Ok(worth_following(taken, scene.screen()));
            }
        }
        Ok(Vec::new())
    }

    /// Whether `choice` led to a new question, and not back to this one or an earlier one.
    fn moves_on(
        &self,
        scene: &Scene,
        choice: &Choice,
        exchange: &Exchange,
        timeout: Duration,
    ) -> Result<bool, DriverError> {
        let screen = exchange.outputs.concat();
        let ending = last_lines(&screen, 3);
        if exchange.end != End::Waiting
            || ending.is_empty()
            || scene.outputs.iter().any(|earlier| last_lines(earlier, 3) == ending)
        {
            return Ok(false);
        }
        // A complaint is told from a new question by coming again, word for word, for the same answer.
        let twice = self.prober.each(scene, &[vec![choice.key.clone(); 2]], timeout)?;
        let comes_again = matches!(&twice[0].outputs[..], [first, second] if first == second && twice[0].end == End::Waiting);
        let is_long = screen.lines().count() > scene.screen().lines().count() + 3;
        Ok(!comes_again || is_long)
    }
}

/// Where a question takes anything, only the answers that make a difference, and a yes in case that does later.
fn worth_following(taken: Vec<(Choice, String)>, question: &str) -> Vec<Choice> {
    let without_echo = |(choice, screen): &(Choice, String)| {
        Vec::from_iter(
            offers::words(screen).filter(|word| !word.eq_ignore_ascii_case(&choice.key)).map(str::to_owned),
        )
    };
    let Some(anything) = taken.iter().find(|(choice, _)| choice.key == ANYTHING) else {
        // `y` and `yes` are one answer.
        let is_a_longer_spelling = |(choice, screen): &&(Choice, String)| {
            taken.iter().any(|(other, same)| {
                same == screen
                    && other.key.len() == 1
                    && choice.key.len() > 1
                    && choice.key.starts_with(&other.key)
            })
        };
        return taken
            .iter()
            .filter(|pair| !is_a_longer_spelling(pair))
            .map(|(choice, _)| choice.clone())
            .collect();
    };
    let is_a_name = anything.1.to_lowercase().contains(&ANYTHING.to_lowercase());
    let is_asked = last_lines(question, 1).concat().contains(['?', '？']);
    let enter =
        taken.iter().find(|(choice, screen)| choice.key.is_empty() && *screen == anything.1 && !is_asked);
    let mut screens = vec![without_echo(anything)];
    let mut choices = vec![enter.unwrap_or(anything).0.clone()];
    for pair in taken.iter().filter(|_| !is_a_name) {
        let is_same = |words: &Vec<String>| {
            words.iter().filter(|word| !word.eq_ignore_ascii_case(&pair.0.key)).eq(&without_echo(pair))
        };
        if !screens.iter().any(is_same) || (pair.0.key == "y" && is_asked) {
            screens.push(without_echo(pair));
            choices.push(pair.0.clone());
        }
    }
    choices
}

fn all_but_our_keys(scene: &Scene) -> String {
    scene
        .keys
        .iter()
        .filter(|key| key.len() > 2)
        .fold(scene.screen().to_owned(), |screen, key| screen.replace(key, ""))
}

/// Whether the screen has three lines that are mostly not words, as a board has.
fn looks_ruled(screen: &str) -> bool {
    last_lines(screen, 16).into_iter().filter(|line| offers::words(line).all(|word| word.len() <= 2)).count()
        >= 3
}

//! The opening questions of a console game, as a menu to be searched.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use super::answers::Question;
use super::commands::{hidden_commands, verbs};
use super::experiment::{Experiment, Learnt};
use super::game::{ConsoleGame, keys};
use super::lines::{last_line, last_lines, words};
use super::offers;
use super::probe::{Prober, Scene};
use super::syntax::{self, Syntax};
use super::terminal::Terminal;
use crate::driver::app::{Choice, End, MenuSearch, Place, Setup, Stop};
use crate::driver::check::Check;
use crate::explore::StateId;
use crate::lang::read_source;
use crate::refusal::Refusal;
use crate::sync::lock;

/// A probe may take this long, or three times as long as the way to its prompt, unless the search is thorough.
const QUICK_TIMEOUT: Duration = Duration::from_secs(8);

/// The most different screens at which to try moves.
const MAX_SCREENS: usize = 32;

const MAX_KEYS_BEFORE_A_COMMAND: usize = 1;

pub(super) struct Questions<'a> {
    pub(super) terminal: &'a Arc<dyn Terminal>,
    pub(super) prober: Prober<'a>,
    pub(super) check: Check<'a>,
    /// Whether to try rare syntaxes, try them at menus too, and wait out the whole time-out.
    pub(super) is_thorough: bool,
    pub(super) notes: Mutex<Notes>,
}

/// Why a screen that looks like a question may be a call for a move.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Suspicion {
    None,
    /// No answer leads on from it.
    NoWayOn,
}

#[derive(Default)]
pub(super) struct Notes {
    pub(super) game: Option<Arc<ConsoleGame>>,
    /// The last line of the screen at which it was learnt.
    prompt: String,
    /// The screens at which no syntax worked, without what we typed.
    fruitless: HashSet<String>,
    /// The scenes that were visited before the game was learnt.
    early: Vec<Scene>,
    /// The ways on from each screen, and the number of keys before it, where there were any.
    ways_on: HashMap<(String, usize), Vec<Choice>>,
    /// The scene to show if nothing is learnt: the first with a board, or else the first of the deepest.
    pub(super) furthest: Option<(Scene, bool)>,
}

impl MenuSearch for Questions<'_> {
    fn visit(&self, choices: &[Choice]) -> Result<Stop, Refusal> {
        let since = Instant::now();
        let scene = self.prober.scene(&keys(choices), self.check.settings.timeout)?;
        let timeout = if self.is_thorough {
            self.check.settings.timeout
        } else {
            QUICK_TIMEOUT.max(3 * since.elapsed()).min(self.check.settings.timeout)
        };
        let experiment = Experiment {
            terminal: self.terminal,
            prober: &self.prober,
            check: self.check,
            choices,
            scene: &scene,
            timeout,
        };
        let question = Question::new(&self.prober, &scene, timeout);
        let (mut learnt, mut ways_on) = (Learnt::Nothing, Vec::new());
        if scene.end == End::Waiting {
            learnt = self.learn(&experiment, &question, Suspicion::None)?;
        }
        if scene.end == End::Waiting && matches!(learnt, Learnt::Nothing) {
            ways_on = self.ways_on(&question)?;
            if ways_on.is_empty() && self.notes().game.is_none() {
                learnt = self.learn(&experiment, &question, Suspicion::NoWayOn)?;
            }
        }

        self.notes().note_visit(&scene, matches!(learnt, Learnt::BoardOnly));
        Ok(match learnt {
            Learnt::Game(_, setup) => Stop { game: Some(*setup), choices: Vec::new() },
            Learnt::Nothing => {
                let menu = StateId::of((choices.len(), &ways_on));
                let places = (0..).map(|index| Place { menu, index });
                Stop { game: None, choices: ways_on.into_iter().zip(places).collect() }
            }
            Learnt::BoardOnly => Stop::default(),
        })
    }

    fn width(&self) -> usize {
        self.prober.width()
    }
}

impl Questions<'_> {
    pub(super) fn notes(&self) -> MutexGuard<'_, Notes> {
        lock(&self.notes)
    }

    fn learn(
        &self,
        experiment: &Experiment,
        question: &Question,
        suspicion: Suspicion,
    ) -> Result<Learnt, Refusal> {
        // One visit learns at a time, so that the others can use what it finds.
        let mut notes = self.notes();
        if let Some(game) = notes.game.clone() {
            let asks_for_a_move = words(last_line(experiment.scene.screen()))
                .filter(|word| word.len() > 1)
                .eq(words(&notes.prompt).filter(|word| word.len() > 1));
            drop(notes);
            let shows_a_move = experiment.shows_a_move(&game)?;
            let mut setup = if shows_a_move { experiment.confirm(&game, 1)? } else { None };
            // A level or a mark with which it crashes is a way in too, and must not hide behind those that work.
            if setup.is_none() && asks_for_a_move {
                setup = experiment.crashing(&game)?;
            }
            return Ok(match setup {
                Some(setup) => Learnt::Game(game, setup.into()),
                None if shows_a_move => Learnt::BoardOnly,
                None => Learnt::Nothing,
            });
        }
        let (screen, all) = (experiment.scene.screen(), experiment.scene.outputs.concat());
        if suspicion == Suspicion::None {
            notes.early.push(experiment.scene.clone());
        }
        let is_new = notes.fruitless.len() < MAX_SCREENS
            && !notes.fruitless.contains(&all_but_our_keys(experiment.scene));
        let is_a_question =
            !self.is_thorough && suspicion == Suspicion::None && is_plainly_a_question(question)?;
        if !is_new || is_a_question {
            return Ok(Learnt::Nothing);
        }
        let mut learnt = experiment.try_each(&Syntax::usual(&all), question)?;
        let may_be_rare = self.is_thorough || looks_ruled(screen) && !offers::offers_words(screen);
        if matches!(learnt, Learnt::Nothing) && may_be_rare && !question.spins()? {
            learnt = experiment.try_each(&Syntax::rare(&all), question)?;
            if matches!(learnt, Learnt::Nothing) && !question.takes_anything()? {
                let syntaxes = verbs(question, &self.source())?
                    .iter()
                    .flat_map(|verb| Syntax::after(verb))
                    .collect::<Vec<_>>();
                learnt = experiment.try_each(&syntaxes, question)?;
            }
        }
        match &learnt {
            Learnt::Game(game, _) => {
                (notes.game, notes.prompt) = (Some(Arc::clone(game)), last_line(screen).to_owned())
            }
            // The same screen may follow the choice of two players and that of one.
            Learnt::BoardOnly => drop(notes.early.pop()),
            Learnt::Nothing => drop(notes.fruitless.insert(all_but_our_keys(experiment.scene))),
        }
        Ok(learnt)
    }

    /// The ways on from a scene that is no game.
    fn ways_on(&self, question: &Question) -> Result<Vec<Choice>, Refusal> {
        let scene = question.scene;
        let place = (scene.screen().to_owned(), scene.keys.len());
        if let Some(known) = self.notes().ways_on.get(&place) {
            return Ok(known.clone());
        }
        let mut choices = question.answers()?;
        let gives_no_clue = choices.is_empty() || scene.screen().trim().is_empty();
        // Past the first screen, it is more often an entry of a menu that leads nowhere.
        let is_early = scene.keys.len() <= if self.is_thorough { MAX_KEYS_BEFORE_A_COMMAND } else { 0 };
        if gives_no_clue && is_early && self.notes().game.is_none() {
            choices.splice(..0, hidden_commands(question, &self.source())?);
        }
        if !choices.is_empty() {
            self.notes().ways_on.insert(place, choices.clone());
        }
        Ok(choices)
    }

    fn source(&self) -> String {
        self.terminal.sources().iter().map(|file| read_source(file)).collect()
    }
}

/// Whether a quick search can do without trying moves there.
fn is_plainly_a_question(question: &Question) -> Result<bool, Refusal> {
    let screen = question.scene.screen();
    Ok(match (offers::offers_words(screen), looks_ruled(screen)) {
        _ if syntax::list(screen).is_some() => false,
        _ if offers::is_a_menu(screen) => true,
        (true, false) => true,
        (false, true) => false,
        // Under a board, the words may be ways out that a call for a move also offers.
        (true, true) | (false, false) => question.takes_anything()?,
    })
}

impl Notes {
    /// For another search.
    pub(super) fn afresh(&self) -> Self {
        Self { furthest: self.furthest.clone(), ..Self::default() }
    }

    /// Whether a scene with a board or a call for a move was passed over before we knew how to play, and led to none of `setups`.
    pub(super) fn has_passed_over_a_board(&self, setups: &[Setup]) -> bool {
        let Some(game) = &self.game else { return false };
        let leads_to_a_game =
            |scene: &Scene| setups.iter().any(|setup| keys(&setup.choices).starts_with(&scene.keys));
        let has_a_board = |scene: &Scene| !game.reader.frames(scene.screen()).is_empty();
        // The same call may follow another size of board, and have been tried in vain there.
        let asks_alike = |scene: &Scene| {
            last_line(scene.screen()) == self.prompt && self.prompt.matches(char::is_alphabetic).count() > 3
        };
        self.early.iter().any(|scene| (has_a_board(scene) || asks_alike(scene)) && !leads_to_a_game(scene))
    }

    fn note_visit(&mut self, scene: &Scene, has_board: bool) {
        let is_further = |(known, had_board): &(Scene, bool)| {
            !had_board && (has_board || known.keys.len() < scene.keys.len())
        };
        if self.furthest.as_ref().is_none_or(is_further) {
            self.furthest = Some((scene.clone(), has_board));
        }
    }
}

fn all_but_our_keys(scene: &Scene) -> String {
    scene
        .keys
        .iter()
        .filter(|key| key.len() > 2)
        .fold(scene.screen().to_owned(), |screen, key| screen.replace(key, ""))
}

/// Whether the screen has three lines that are neither words nor plain rules, as a board has.
fn looks_ruled(screen: &str) -> bool {
    let is_a_rule = |line: &str| line.len() > 3 && line.chars().all(|sign| line.starts_with(sign));
    let is_a_row = |line: &&str| !is_a_rule(line) && words(line).all(|word| word.len() <= 2);
    last_lines(screen, 16).into_iter().filter(is_a_row).count() >= 3
}

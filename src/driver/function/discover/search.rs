//! Trying the readings of one function on the probes.

use std::time::Duration;

use super::answer::{self, Answer};
use super::boards::{Blank, Form, Layout, Marks};
use super::evaluator::{Evaluation, Evaluator};
use super::file::File;
use super::homes::Home;
use super::marks::distinct;
use super::probes::{Probe, Task};
use super::reading::{BOARD, Grounds, Reading};
use super::routine::Routine;
use super::shown::{Scalar, Shown};
use crate::game::{Cell, Mark, Side};
use crate::refusal::Refusal;

/// A number that means something else is a free cell now and then, but is not this many different ones.
const FEWEST_CELLS: usize = 4;

/// After this many readings that never answer, the rest of a function's are passed over.
const MOST_SLOW: usize = 6;

/// A file with more calls of one function repeats itself, as for each of nine buttons.
const MOST_SITES: usize = 5;

/// A function that crashes alike on more forms of board than this lacks something else.
const MOST_FAILING_ALIKE: usize = 3;

/// A reading that plays, and how.
#[derive(Clone)]
pub(super) struct Player<'a> {
    pub(super) routine: &'a Routine,
    pub(super) reading: Reading,
    pub(super) answer: Answer,
    /// `None` where it gave no legal move.
    pub(super) moves: Vec<(Probe, Option<Cell>)>,
    /// Whether it plays so only from its second call on, and so is seen to remember.
    pub(super) remembers: bool,
}

impl Player<'_> {
    pub(super) fn faults(&self) -> usize {
        self.moves.iter().filter(|(_, cell)| cell.is_none()).count()
    }

    fn missed(&self) -> impl Iterator<Item = Task> {
        let missed = self.moves.iter().filter(|(probe, cell)| !cell.is_some_and(|cell| probe.is_right(cell)));
        missed.map(|(probe, _)| probe.task)
    }

    pub(super) fn fails_at(&self, task: Task) -> bool {
        self.missed().any(|missed| missed == task)
    }

    /// In a hundred probes.
    pub(super) fn mistakes(&self) -> usize {
        100 * self.missed().count() / self.moves.len()
    }

    /// Whether it shows that it understands the board that it was given.
    pub(super) fn sees_lines(&self) -> bool {
        let (blocks, wins) = (!self.fails_at(Task::Block), !self.fails_at(Task::Win));
        // Each of the two shows only that it knows one of the marks.
        blocks && wins || self.reading.grounds.knows_pair && (blocks || wins && !self.fails_at(Task::Race))
    }
}

pub(super) struct CallSearch<'a> {
    pub(super) file: &'a File,
    pub(super) evaluator: Evaluator,
    /// For one call.
    pub(super) patience: Duration,
    /// The readings of the present function that ran out of patience at once.
    pub(super) slow: usize,
    /// How the present function's likeliest reading failed.
    pub(super) failure: Option<String>,
    /// The boards on which it has failed in that way, for as long as it has done nothing else.
    failed_alike: Option<Vec<Form>>,
    /// Whether any of its readings has come back from a call.
    has_returned: bool,
    /// Whether a reading is dropped at its first mistake.
    only_flawless: bool,
    /// Whether each trial is a second call.
    is_warm: bool,
}

impl<'a> CallSearch<'a> {
    pub(super) fn new(file: &'a File, evaluator: Evaluator) -> Self {
        Self {
            file,
            evaluator,
            patience: Duration::ZERO,
            slow: 0,
            failure: None,
            failed_alike: None,
            has_returned: false,
            only_flawless: false,
            is_warm: false,
        }
    }

    /// A trial is a first call, which a function that remembers may take for the opening. So one that answers,
    /// but badly, is heard again at its second call.
    pub(super) fn players(&mut self, routine: &'a Routine) -> Result<Vec<Player<'a>>, Refusal> {
        let best =
            |players: &[Player]| players.iter().map(|player| (player.faults(), player.mistakes())).min();
        let cold = self.hear_readings(routine)?;
        if best(&cold) == Some((0, 0))
            || cold.is_empty() && (!self.has_returned || self.slow > 0)
            || routine.is_async
        {
            return Ok(cold);
        }

        let failure = self.failure.take();
        self.is_warm = true;
        let warm = self.hear_readings(routine)?;
        (self.is_warm, self.failure, self.slow) = (false, failure, 0);
        let has_faults = best(&cold).is_none_or(|(faults, _)| faults > 0);
        let is_better =
            best(&warm).is_some_and(|(faults, mistakes)| faults == 0 && (mistakes == 0 || has_faults));
        Ok(if is_better { warm } else { cold })
    }

    /// Guesses are tried only where the file's own use gives nothing that plays.
    fn hear_readings(&mut self, routine: &'a Routine) -> Result<Vec<Player<'a>>, Refusal> {
        (self.slow, self.failure, self.only_flawless) = (0, None, false);
        self.failed_alike = Some(Vec::new());
        let homes = Home::all(self.file, routine, &mut self.evaluator)?;
        let own_calls = Vec::from_iter(routine.sites.iter().take(MOST_SITES).map(Some));
        let mut tried = Vec::new();
        for sites in [own_calls, vec![None]] {
            self.has_returned = false;
            for home in &homes {
                // A function that takes the file's own board without complaint wants no other.
                if self.has_returned
                    && !home.is_shown
                    && homes.iter().any(|it| it.is_shown && !it.forms.is_empty())
                {
                    break;
                }
                let readings = sites.iter().flat_map(|&site| Reading::all(self.file, routine, home, site));
                let players = self.hear_each(routine, readings.collect(), &mut tried)?;
                if players.iter().any(|player| player.faults() == 0 || home.is_shown)
                    || !players.is_empty() && sites[0].is_none()
                {
                    return Ok(players);
                }
            }
        }
        Ok(Vec::new())
    }

    /// Passes over the readings that could not be chosen before one that has been heard.
    fn hear_each(
        &mut self,
        routine: &'a Routine,
        readings: Vec<Reading>,
        tried: &mut Vec<(String, Option<Mark>)>,
    ) -> Result<Vec<Player<'a>>, Refusal> {
        let mut players: Vec<Player> = Vec::new();
        for reading in readings {
            let is_better = |player: &Player| {
                let known = &player.reading;
                let covers_role = known.fixed == reading.fixed || known.fixed.is_none();
                let has_other_form =
                    known.form != reading.form && player.faults() == 0 && player.sees_lines();
                has_other_form || player.mistakes() == 0 && known.marks == reading.marks && covers_role
            };
            let key = (answer::trial(self.file, &reading, routine.is_async), reading.fixed);
            let is_broken = self.failed_alike.as_ref().is_some_and(|forms| forms.len() > MOST_FAILING_ALIKE);
            if self.slow < MOST_SLOW && !is_broken && !tried.contains(&key) && !players.iter().any(is_better)
            {
                tried.push(key);
                self.only_flawless =
                    reading.fixed.is_some() && players.iter().any(|player| player.mistakes() == 0);
                players.extend(self.hear(routine, reading, None)?);
            }
        }
        Ok(players)
    }

    fn note_crash(&mut self, trace: String, form: &Form) {
        let is_alike = *self.failure.get_or_insert_with(|| trace.clone()) == trace;
        let forms = self.failed_alike.take().filter(|_| is_alike);
        self.failed_alike = forms.map(|forms| distinct(forms.into_iter().chain([form.clone()])));
    }

    /// The player of a file that follows CS50's assignment, however badly it plays.
    pub(super) fn by_convention(&mut self, routines: &'a [Routine]) -> Result<Option<Player<'a>>, Refusal> {
        let required = |routine: &Routine| routine.parameters.iter().filter(|it| !it.has_default).count();
        let named = routines.iter().find(|routine| routine.title == "minimax" && required(routine) == 1);
        let Some(routine) = named.filter(|_| self.file.follows_cs50()) else { return Ok(None) };
        (self.patience, self.only_flawless) = (Duration::from_secs(3), false);
        let reading = Reading {
            form: Form { layout: Layout::Rows, blank: Blank::Same(Scalar::Null), is_numpy: false },
            marks: Marks(["X", "O"].map(Scalar::text)),
            home: None,
            before: Vec::new(),
            after: Vec::new(),
            call: format!("minimax({BOARD})"),
            outlets: Vec::new(),
            fixed: None,
            firsts: &Side::BOTH,
            grounds: Grounds {
                is_attested: true,
                knows_pair: true,
                is_unguessed: true,
                learns_mark: true,
                ..Grounds::default()
            },
        };
        self.hear(routine, reading, Some(Answer::row_and_column()))
    }

    /// The reading with the meaning under which it plays best, unless it is too seldom legal under any.
    fn hear(
        &mut self,
        routine: &'a Routine,
        reading: Reading,
        meaning: Option<Answer>,
    ) -> Result<Option<Player<'a>>, Refusal> {
        let expression = answer::trial(self.file, &reading, routine.is_async);
        let expression = if self.is_warm { self.file.spelling.twice(&expression) } else { expression };
        let probes = Probe::all(if reading.fixed.is_some() {
            &reading.firsts[reading.firsts.len() - 1..]
        } else {
            reading.firsts
        });
        // A faulty bot is still the bot, where we are sure of the call.
        let is_sure = meaning.is_some() || reading.grounds.is_attested && reading.grounds.indexing.is_some();
        let most_faults = if is_sure { probes.len() - 2 } else { probes.len() / 3 };
        let mut trials: Vec<Option<Shown>> = Vec::new();
        let mut answers = Vec::from_iter(meaning.clone());
        let mut best = None;
        for (seed, probe) in probes.iter().enumerate() {
            let (board, mark) = probe.view(reading.fixed);
            // Once it has shown that it plays, it gets time for the larger searches.
            let patience = if seed < 2 { self.patience } else { self.patience * 10 };
            trials.push(match self.evaluator.attempt(&expression, (&board, mark), seed, patience)? {
                Evaluation::Value(value) => Some(value),
                Evaluation::Crash(trace) => {
                    self.note_crash(trace, &reading.form);
                    None
                }
                Evaluation::Slow => {
                    self.slow += 1;
                    // A call that is known in advance goes on to the check, which has the user's own time-out.
                    return Ok(meaning.map(|answer| Player {
                        routine,
                        reading,
                        answer,
                        moves: vec![(*probe, None)],
                        remembers: false,
                    }));
                }
            });
            self.failed_alike.take_if(|_| trials[seed].is_some());
            self.has_returned |= trials[seed].is_some();
            if let (Some(trial), None) = (&trials[seed], &meaning) {
                answers = distinct(answers.into_iter().chain(Answer::all(trial, &reading)));
            }
            let played = answers.iter().map(|answer| (answer, moves(answer, &reading, &probes, &trials)));
            let faults =
                |moves: &[(Probe, Option<Cell>)]| moves.iter().filter(|(_, cell)| cell.is_none()).count();
            let mistakes = |moves: &[(Probe, Option<Cell>)]| {
                moves.iter().filter(|(probe, cell)| !cell.is_some_and(|it| probe.is_right(it))).count()
            };
            best = played
                .min_by_key(|(_, moves)| (faults(moves), mistakes(moves)))
                .map(|(answer, moves)| (answer.clone(), moves));
            let faults = best.as_ref().map_or(trials.len(), |(_, moves)| faults(moves));
            let is_hopeless =
                !is_sure && faults == trials.len() && faults > usize::from(reading.grounds.is_unguessed);
            let is_outdone = self.only_flawless && best.as_ref().is_none_or(|(_, moves)| mistakes(moves) > 0);
            if faults > most_faults || is_hopeless || is_outdone {
                return Ok(None);
            }
        }
        let player =
            best.map(|(answer, moves)| Player { routine, reading, answer, moves, remembers: self.is_warm });
        Ok(player.filter(|player| {
            let cells = distinct(player.moves.iter().filter_map(|&(_, cell)| cell));
            is_sure || cells.len() >= if player.faults() == 0 { FEWEST_CELLS - 1 } else { FEWEST_CELLS }
        }))
    }
}

fn moves(
    answer: &Answer,
    reading: &Reading,
    probes: &[Probe],
    trials: &[Option<Shown>],
) -> Vec<(Probe, Option<Cell>)> {
    let legal = |probe: &Probe, trial: &Option<Shown>| {
        let (board, mark) = probe.view(reading.fixed);
        answer
            .cell(trial.as_ref()?, reading, (&board, mark))
            .filter(|&cell| probe.position.free_cells().contains(cell))
    };
    probes.iter().zip(trials).map(|(probe, trial)| (*probe, legal(probe, trial))).collect()
}

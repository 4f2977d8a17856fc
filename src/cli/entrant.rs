//! From a ROBOT argument to a robot.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};

use super::console::Console;
use crate::analysis::{Matchup, Pace, Study, TooLarge};
use crate::bot::{Bot, Settings};
use crate::game::{Shape, Side};
use crate::progress::{Progress, Unwatched};
use crate::robot::{Builtin, Evidence, MoveTable, RuleRobot, Subject};
use crate::text::{excerpt, read_file, suggestion};

const MAX_LABEL_CHARS: usize = 48;

/// A robot that has been named and read. An outside bot has not been asked anything yet.
pub(super) struct Entrant {
    /// As the user typed it.
    pub(super) spec: String,
    /// Safe to print.
    pub(super) label: String,
    pub(super) source: Source,
}

pub(super) enum Source {
    Rules(RuleRobot),
    Table(MoveTable),
    Bot(Bot),
}

pub(super) fn default_robot(shape: Shape) -> &'static str {
    if shape.size() == Shape::classic().size() { "smart" } else { "greedy" }
}

impl Entrant {
    pub(super) fn load(spec: &str, shape: Shape, settings: &Settings) -> Result<Self> {
        let path = Path::new(spec);
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let read = |limit| read_file(path, limit).with_context(|| format!("cannot read {spec}"));
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();

        // A folder that happens to be called `smart` must not hide the built-in robot.
        let is_builtin = RuleRobot::builtin(spec).is_some();
        let is_data = ["csv", "tsv", "toml"].iter().any(|ending| extension == *ending) && path.is_file();
        let bot = if is_builtin || is_data { None } else { Bot::parse(spec, shape, settings) };
        let (name, source) = if let Some(bot) = bot {
            let bot = bot.map_err(|reason| anyhow!(reason))?;
            (bot.name(), Source::Bot(bot))
        } else if extension == "csv" || extension == "tsv" {
            let table =
                MoveTable::parse(shape, &read(MoveTable::MAX_FILE_BYTES)?).context(spec.to_owned())?;
            (stem.into_owned(), Source::Table(table))
        } else {
            let robot = if extension == "toml" {
                RuleRobot::parse(&stem, &read(RuleRobot::MAX_FILE_BYTES)?).context(spec.to_owned())?
            } else {
                builtin(spec)?
            };
            (robot.name().to_owned(), Source::Rules(robot))
        };
        Ok(Self { spec: spec.to_owned(), label: excerpt(&name, MAX_LABEL_CHARS), source })
    }

    /// Loads the one robot of a command.
    pub(super) fn load_one(spec: &str, shape: Shape, settings: &Settings) -> Result<Self> {
        let entrant = Self::load(spec, shape, settings)?;
        warn_of_idle_flags(std::slice::from_ref(&entrant), settings);
        Ok(entrant)
    }

    /// Loads robots whose every game is to be played, and gives each a label of its own.
    pub(super) fn load_all(specs: &[&str], shape: Shape, settings: &Settings) -> Result<Vec<Self>> {
        let mut entrants: Vec<Self> =
            specs.iter().map(|spec| Self::load(spec, shape, settings)).collect::<Result<_>>()?;
        entrants.iter().try_for_each(|entrant| entrant.check_size(shape))?;
        warn_of_idle_flags(&entrants, settings);
        let names: Vec<String> = entrants.iter().map(|entrant| entrant.label.clone()).collect();
        for index in 0..entrants.len() {
            let is_shared = names.iter().filter(|name| **name == names[index]).count() > 1;
            let label =
                if is_shared { excerpt(specs[index], 2 * MAX_LABEL_CHARS) } else { names[index].clone() };
            let numbered = (2..).map(|number| format!("{label} #{number}"));
            let is_free = |label: &String| entrants[..index].iter().all(|earlier| earlier.label != *label);
            entrants[index].label =
                std::iter::once(label.clone()).chain(numbered).find(is_free).unwrap_or_default();
        }
        Ok(entrants)
    }

    fn check_size(&self, shape: Shape) -> Result<()> {
        let memory = match &self.source {
            Source::Rules(robot) if robot.has_memory() => "`tries`",
            Source::Bot(bot) if bot.with_history() => "--history",
            _ => return Ok(()),
        };
        TooLarge::check(shape).map_err(|limit| {
            let (program, size, spec) = (super::PROGRAM, shape.size(), shell_words::quote(&self.spec));
            anyhow!(
                "{} has memory ({memory}), and {limit}.\nTry a robot without: {program} --size {size} --robot greedy\n\
                 or a smaller board:  {program} --size 4x3 --robot {spec}",
                self.label
            )
        })
    }

    /// Asks an outside bot about every position that it can reach.
    pub(super) fn examine(self, firsts: &[Side], progress: &dyn Progress) -> Result<Contestant> {
        self.examine_with(|bot| bot.examine(firsts, progress))
    }

    pub(super) fn examine_with(self, ask: impl FnOnce(&Bot) -> Result<MoveTable>) -> Result<Contestant> {
        let robot: Box<dyn Subject> = match self.source {
            Source::Rules(robot) => Box::new(robot),
            Source::Table(table) => Box::new(table),
            Source::Bot(bot) => Box::new(ask(&bot).context(self.spec)?),
        };
        Ok(Contestant { label: self.label, robot })
    }
}

pub(super) fn examine_all(
    entrants: Vec<Entrant>,
    firsts: &[Side],
    progress: &dyn Progress,
) -> Result<Vec<Contestant>> {
    entrants.into_iter().map(|entrant| entrant.examine(firsts, progress)).collect()
}

/// The robots of `--against`, which sit in the user's place.
pub(super) fn examine_opponents(
    entrants: Vec<Entrant>,
    firsts: &[Side],
    progress: &dyn Progress,
) -> Result<Vec<Contestant>> {
    examine_all(entrants, &Vec::from_iter(firsts.iter().map(|first| first.other())), progress)
}

/// The robots of `--against`. Flags that they have no use for may be meant for the others.
pub(super) fn load_opponents(specs: &[String], shape: Shape, settings: &Settings) -> Result<Vec<Entrant>> {
    specs.iter().map(|spec| Entrant::load(spec, shape, settings)).collect()
}

fn warn_of_idle_flags(entrants: &[Entrant], settings: &Settings) {
    let heeds = |entrant: &Entrant, flag| matches!(&entrant.source, Source::Bot(bot) if bot.heeds(flag));
    for flag in settings.flags().filter(|&flag| !entrants.iter().any(|entrant| heeds(entrant, flag))) {
        Console::warn(&format!(
            "{flag} does nothing for {}: it is for {}",
            entrants[0].label,
            flag.purpose()
        ));
    }
}

/// A robot whose answers are all at hand.
pub(super) struct Contestant {
    pub(super) label: String,
    pub(super) robot: Box<dyn Subject>,
}

impl Contestant {
    /// Its odds against `opponent`, for each of `firsts` that both can play.
    pub(super) fn matches(&self, opponent: &Self, shape: Shape, firsts: &[Side]) -> Result<Vec<Matchup>> {
        let matchup = |&first| {
            Matchup::of(self.study(shape, first, &Unwatched), &opponent.label, &*opponent.robot).transpose()
        };
        Ok(firsts.iter().filter_map(matchup).collect::<Result<_, _>>()?)
    }

    pub(super) fn pace(&self) -> Pace {
        Pace(self.robot.table().map(|table| table.thinking.clone()).unwrap_or_default())
    }

    /// Those of `firsts` that can start a game against it.
    pub(super) fn sides(&self, firsts: &[Side]) -> Vec<Side> {
        firsts.iter().copied().filter(|&first| !self.robot.account(first).is_absent).collect()
    }

    /// For the commands that need every position.
    pub(super) fn ensure_whole(&self, firsts: &[Side]) -> Result<()> {
        for account in firsts.iter().map(|&first| self.robot.account(first)) {
            if let (1.., Evidence::Sampled(reason)) = (account.unplayed, account.evidence) {
                bail!(
                    "{} was not played to the end, and this command needs all its answers: {reason}",
                    self.label
                );
            }
        }
        Ok(())
    }

    pub(super) fn study<'a>(&'a self, shape: Shape, first: Side, progress: &'a dyn Progress) -> Study<'a> {
        Study { label: &self.label, robot: &*self.robot, shape, first, progress }
    }
}

pub(super) fn builtin(name: &str) -> Result<RuleRobot> {
    if let Some(robot) = RuleRobot::builtin(name.trim()) {
        return Ok(robot);
    }
    if Path::new(name).exists() || name.contains(['.', '/', '\\']) {
        bail!(
            "`{name}` is no kind of robot: give a folder, an executable or a file that ends in .py, .js, .java, .c, .cpp, \
             .html, .toml or .csv; for a console game in another language, write 'game:COMMAND'"
        );
    }
    let names: Vec<&str> = Builtin::ALL.iter().map(|builtin| builtin.name).collect();
    bail!("there is no built-in robot `{name}`; {}", suggestion(name, &names))
}

//! From a BOT argument to a robot.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::console::Console;
use super::ready_robot::ReadyRobot;
use crate::analysis::TooLarge;
use crate::driver::{Bot, Settings};
use crate::game::{Shape, Side};
use crate::lang::Unpacked;
use crate::progress::Progress;
use crate::refusal::Refusal;
use crate::report::{Grade, Standing};
use crate::robot::{Account, Builtin, Described, MoveTable, RuleRobot};
use crate::text::{excerpt, read_file, suggestion};

const MAX_LABEL_CHARS: usize = 48;

/// A robot that has been named and read. An outside bot has not been asked anything yet.
pub(super) struct NamedRobot {
    /// As the user typed it.
    pub(super) spec: String,
    /// Safe to print.
    pub(super) label: String,
    pub(super) kind: RobotKind,
    /// The archives that it came out of, if any.
    pub(super) unpacked: Unpacked,
}

pub(super) enum RobotKind {
    Rules(RuleRobot),
    Table(MoveTable),
    Bot(Bot),
}

pub(super) fn default_robot(shape: Shape) -> &'static str {
    if shape.size() == Shape::classic().size() { "smart" } else { "greedy" }
}

/// Whether `spec` is a rule file or a move table, which is read and never run.
pub(super) fn is_data(spec: &str) -> bool {
    let (path, endings) = (Path::new(spec), ["csv", "tsv", "toml"]);
    path.extension().is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
        && path.is_file()
}

/// The grade of a robot whose check ended in `error`, with each message put through `censor`.
pub(super) fn grade_of_error(error: &anyhow::Error, censor: impl Fn(&str) -> String) -> Grade {
    match error.downcast_ref() {
        Some(refusal) => Grade::of_refusal(refusal, censor),
        None => Grade::without_verdict(Standing::NotChecked, &censor(&format!("{error:#}"))),
    }
}

impl NamedRobot {
    pub(super) fn load(spec: &str, shape: Shape, settings: &Settings) -> Result<Self> {
        let is_a_path = RuleRobot::builtin(spec).is_none();
        let unpacked = if is_a_path { Unpacked::of(Path::new(spec))? } else { Unpacked::default() };
        if !unpacked.was_packed() {
            return Self::read(spec, shape, settings);
        }
        match Self::read(&unpacked.path.to_string_lossy(), shape, settings) {
            Ok(named) => Ok(Self { spec: spec.to_owned(), unpacked, ..named }),
            Err(error) => match error.downcast() {
                Ok(refusal) => bail!(unpacked.refusal(refusal)),
                Err(error) => bail!(unpacked.text(&format!("{error:#}"))),
            },
        }
    }

    fn read(spec: &str, shape: Shape, settings: &Settings) -> Result<Self> {
        let path = Path::new(spec);
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let read = |limit| read_file(path, limit).with_context(|| format!("cannot read {spec}"));
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();

        // A folder that happens to be called `smart` must not hide the built-in robot.
        let is_builtin = RuleRobot::builtin(spec).is_some();

        let bot = if is_builtin || is_data(spec) { None } else { Bot::parse(spec, shape, settings) };
        let (name, kind) = if let Some(bot) = bot {
            let bot = bot?;
            if let Some(obstacle) = bot.why_unconfined() {
                Console::warn(&format!(
                    "{} runs in a copy of its folder, but with your rights: {obstacle}",
                    bot.name()
                ));
            }
            (bot.name(), RobotKind::Bot(bot))
        } else if extension == "csv" || extension == "tsv" {
            let table =
                MoveTable::parse(shape, &read(MoveTable::MAX_FILE_BYTES)?).context(spec.to_owned())?;
            (stem.into_owned(), RobotKind::Table(table))
        } else {
            let robot = if extension == "toml" {
                RuleRobot::parse(&stem, &read(RuleRobot::MAX_FILE_BYTES)?).context(spec.to_owned())?
            } else {
                builtin(spec)?
            };
            (robot.name().to_owned(), RobotKind::Rules(robot))
        };
        let label = excerpt(&name, MAX_LABEL_CHARS);
        Ok(Self { spec: spec.to_owned(), label, kind, unpacked: Unpacked::default() })
    }

    /// Loads the one robot of a command.
    pub(super) fn load_one(spec: &str, shape: Shape, settings: &Settings) -> Result<Self> {
        let named = Self::load(spec, shape, settings)?;
        warn_of_idle_flags(std::slice::from_ref(&named), settings);
        Ok(named)
    }

    /// Loads robots whose every game is to be played, and gives each a label of its own.
    pub(super) fn load_all(specs: &[&str], shape: Shape, settings: &Settings) -> Result<Vec<Self>> {
        let mut named_robots: Vec<Self> =
            specs.iter().map(|spec| Self::load(spec, shape, settings)).collect::<Result<_>>()?;
        named_robots.iter().try_for_each(|named| named.check_size(shape))?;
        warn_of_idle_flags(&named_robots, settings);
        tell_apart(&mut named_robots);
        Ok(named_robots)
    }

    pub(super) fn check_size(&self, shape: Shape) -> Result<()> {
        let memory = match &self.kind {
            RobotKind::Rules(robot) if robot.has_memory() => "`tries`",
            RobotKind::Bot(bot) if bot.with_history() => "--history",
            _ => return Ok(()),
        };
        TooLarge::check(shape).map_err(|limit| {
            let (program, size, spec) = (super::PROGRAM, shape.size(), shell_words::quote(&self.spec));
            anyhow!(
                "{} has memory ({memory}), and {limit}.\nTry a bot without: {program} --size {size} --robot greedy\n\
                 or a smaller board:  {program} --size 4x3 --robot {spec}",
                self.label
            )
        })
    }

    /// Asks an outside bot about every position that it can reach.
    pub(super) fn examine(self, firsts: &[Side], progress: &dyn Progress) -> Result<ReadyRobot> {
        self.examine_with(|bot| bot.examine(firsts, progress))
    }

    pub(super) fn examine_with(
        self,
        ask: impl FnOnce(&Bot) -> Result<MoveTable, Refusal>,
    ) -> Result<ReadyRobot> {
        let robot: Box<dyn Described> = match self.kind {
            RobotKind::Rules(robot) => Box::new(robot),
            RobotKind::Table(table) => Box::new(table),
            RobotKind::Bot(bot) => {
                let asked = ask(&bot).map_err(|refusal| self.unpacked.refusal(refusal));
                let mut table = asked.context(self.spec)?;
                for text in table.accounts.iter_mut().flat_map(Account::texts) {
                    *text = self.unpacked.text(text);
                }
                Box::new(table)
            }
        };
        Ok(ReadyRobot { label: self.label, robot })
    }
}

pub(super) fn examine_all(
    named_robots: Vec<NamedRobot>,
    firsts: &[Side],
    progress: &dyn Progress,
) -> Result<Vec<ReadyRobot>> {
    named_robots.into_iter().map(|named| named.examine(firsts, progress)).collect()
}

/// The robots of `--against`, which sit in the user's place.
pub(super) fn examine_opponents(
    named_robots: Vec<NamedRobot>,
    firsts: &[Side],
    progress: &dyn Progress,
) -> Result<Vec<ReadyRobot>> {
    examine_all(named_robots, &Vec::from_iter(firsts.iter().map(|first| first.other())), progress)
}

/// The robots of `--against`. Flags that they have no use for may be meant for the others.
pub(super) fn load_opponents(specs: &[String], shape: Shape, settings: &Settings) -> Result<Vec<NamedRobot>> {
    specs.iter().map(|spec| NamedRobot::load(spec, shape, settings)).collect()
}

/// Robots that share a label are called as they were typed, and numbered if that is the same too.
fn tell_apart(robots: &mut [NamedRobot]) {
    let short_labels = Vec::from_iter(robots.iter().map(|robot| robot.label.clone()));
    let mut taken = HashSet::new();
    for robot in robots {
        let namesakes = short_labels.iter().filter(|label| **label == robot.label).count();
        if namesakes > 1 {
            robot.label = excerpt(&robot.spec, 2 * MAX_LABEL_CHARS);
        }
        let (unnumbered, mut number) = (robot.label.clone(), 1);
        while !taken.insert(robot.label.clone()) {
            number += 1;
            robot.label = format!("{unnumbered} #{number}");
        }
    }
}

fn warn_of_idle_flags(named_robots: &[NamedRobot], settings: &Settings) {
    let heeds = |named: &NamedRobot, flag| matches!(&named.kind, RobotKind::Bot(bot) if bot.heeds(flag));
    for flag in settings.flags().filter(|&flag| !named_robots.iter().any(|named| heeds(named, flag))) {
        Console::warn(&format!(
            "{flag} does nothing for {}: it is for {}",
            named_robots[0].label,
            flag.purpose()
        ));
    }
}

pub(super) fn builtin(name: &str) -> Result<RuleRobot> {
    if let Some(robot) = RuleRobot::builtin(name.trim()) {
        return Ok(robot);
    }
    let exists = Path::new(name).exists();
    if exists || name.contains(['.', '/', '\\']) {
        ensure!(exists || name.contains(':'), "cannot read {name}: there is no such file or folder");
        bail!(Refusal::NoProgram(format!("`{name}` is no kind of bot that we know.")).advising(
            "Give a folder, an executable, a source file, a page, an archive, or a file that ends in .toml or \
             .csv. For a console game in another language, write 'game:COMMAND'."
        ));
    }
    let names: Vec<&str> = Builtin::ALL.iter().map(|builtin| builtin.name).collect();
    bail!("there is no built-in bot `{name}`; {}", suggestion(name, &names))
}

//! `repair`: the fewest edits that make a rule robot unbeatable, or the fewest answers that a bot must change.

use anyhow::Result;

use super::Status;
use super::console::{self, Console};
use super::named_robot::{NamedRobot, RobotKind};
use super::options::{BotFlags, GameFlags};
use super::ready_robot::ReadyRobot;
use crate::analysis::{Cure, Diagnosis, MAX_EDITS, Patch, Repair, Study, Verdict, likeness, repair};
use crate::driver::Bot;
use crate::explore::LiveGame;
use crate::game::{Notation, Position, Route, Shape, Side};
use crate::progress::{Progress, Unwatched};
use crate::report::{Names, data, terminal};
use crate::robot::{MoveTable, RuleRobot};
use crate::sandbox::Deadline;

/// So many known boards, with about so many marks, test whether a bot can be asked about any.
const BOARDS_ASKED_AGAIN: usize = 40;
const MID_GAME: usize = 4;

const HELP: &str = "\
An edit inserts, removes or moves a step. Of the repairs with the fewest edits, up to three,
it takes the one with the best chance to beat a random user.

A bot that plays like no list of rules gets its cause, and a CSV list of the positions whose
answers must change, with a right move for each.

Examples:
  ttt-analyze repair smart > fixed.toml
  ttt-analyze repair game.py

Exit status: 0 if a repair was found or none is needed, 1 if none was found, 2 for an error.";

/// Find the fewest changes that make a bot unbeatable, and print them
#[derive(clap::Args)]
#[command(after_help = HELP)]
#[group(skip)]
pub(super) struct Args {
    /// A bot of any kind
    #[arg(value_name = "BOT")]
    robot: String,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    bots: BotFlags,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Status> {
    let (shape, firsts) = (args.game.shape()?, args.game.firsts());
    let named = NamedRobot::load_one(&args.robot, shape, &args.bots.settings())?;
    let job = Job { shape, firsts, console };
    match &named.kind {
        RobotKind::Rules(robot) => job.edit_rules(&named.label, robot),
        _ => job.mend_bot(named, Deadline::after(args.bots.settings().time_limit)),
    }
}

#[derive(Clone, Copy)]
struct Job<'a> {
    shape: Shape,
    firsts: &'a [Side],
    console: Console,
}

impl Job<'_> {
    fn edit_rules(self, label: &str, original: &RuleRobot) -> Result<Status> {
        let Some(repair) = self.search(original)? else {
            self.console.remark(&no_repair(label, self.shape, self.firsts));
            return Ok(Status::Failed);
        };
        if repair.edits.is_empty() {
            console::print(&original.to_string())?;
            self.console
                .remark(&format!("{label} never loses, so it needs no repair. Its steps are unchanged."));
        } else {
            self.print_repair(label, label, original, repair)?;
        }
        Ok(Status::Passed)
    }

    /// Gives its cause, and then edits a list of rules that it plays like, or else its answers.
    fn mend_bot(self, named: NamedRobot, deadline: Deadline) -> Result<Status> {
        let Self { shape, console, .. } = self;
        let bot = if let RobotKind::Bot(bot) = &named.kind { Some(bot.clone()) } else { None };
        let ready = console.watching(|progress| named.examine(self.firsts, progress))?;
        let (ReadyRobot { label, robot }, firsts) = (&ready, &ready.sides(self.firsts));
        let job = Job { firsts, ..self };

        let verdict = |&first| Ok(ready.study(shape, first, &Unwatched).summarize()?.verdict());
        let verdict = Verdict::overall(firsts.iter().map(verdict).collect::<Result<Vec<_>>>()?);
        let (Some(table), None) = (robot.table(), lost_side(shape, firsts)) else {
            console.remark(&no_repair(label, shape, firsts));
            return Ok(Status::Failed);
        };
        if verdict == Verdict::CanLose {
            let names = Names::new(Notation::default(), shape.size());
            let causes = terminal::causes(&Diagnosis::of(&**robot, shape, firsts), names);
            causes.lines().for_each(|line| console.remark(line));
        }
        if let Some(model) = likeness(&**robot, shape, firsts)
            && let Some(repair) = job.search(&model)?
            && (verdict != Verdict::CanLose || !repair.edits.is_empty())
        {
            console.remark(&terminal::likeness(label, &model));
            if repair.edits.is_empty() {
                return job.edit_rules("that list", &model);
            }
            let cure = Cure::of(&model, &repair.edits);
            job.print_repair("that list", "a model of a bot", &model, repair)?;
            console.remark(&format!("\n{}", terminal::advice(&cure)));
            return Ok(Status::Passed);
        }
        if verdict != Verdict::CanLose {
            console.remark(&format!("{label} has the verdict {verdict}, so there is no loss to repair."));
            return Ok(if verdict == Verdict::TooSlow { Status::Failed } else { Status::Passed });
        }
        let patch = console.watching(|progress| job.patch(table, bot.as_ref(), deadline, progress))?;
        console::print(&data::patch(&patch).into_csv())?;
        let is_sampled = firsts.iter().any(|&first| robot.account(first).is_sampled());
        console.remark(&terminal::patch(label, &patch, is_sampled));
        Ok(Status::Passed)
    }

    fn search(self, robot: &RuleRobot) -> Result<Option<Repair>> {
        Ok(self.console.watching(|progress| repair(robot, self.shape, self.firsts, MAX_EDITS, progress))?)
    }

    /// `label` is what the screen calls the original, and `origin` what the new file does.
    fn print_repair(self, label: &str, origin: &str, original: &RuleRobot, repair: Repair) -> Result<()> {
        let (Repair { edits, robot }, shape) = (repair, self.shape);
        let summary =
            |label, robot, first| Study { label, robot, shape, first, progress: &Unwatched }.summarize();
        let outcome = |&first| Ok([summary(label, original, first)?, summary("repaired", &robot, first)?]);
        let outcomes: Vec<_> = self.firsts.iter().map(outcome).collect::<Result<_>>()?;
        let described = RuleRobot { description: Some(format!("A repair of {origin}.")), ..robot };
        console::print(&described.to_string())?;
        self.console.remark(&terminal::repair(label, original, &edits, &outcomes));
        Ok(())
    }

    /// A bot is asked about the boards that the right moves lead to, if one answer there says it all.
    fn patch(
        self,
        table: &MoveTable,
        bot: Option<&Bot>,
        deadline: Deadline,
        progress: &dyn Progress,
    ) -> Result<Patch> {
        let is_steady = !table.has_memory
            && table.accounts.iter().all(|account| account.controls.is_none())
            && table.answers.values().all(|answer| answer.moves().count() <= 1);
        let driver =
            bot.filter(|_| is_steady).map(|bot| bot.driver_for(self.firsts[0], progress)).transpose()?;
        let driver = driver.filter(|driver| driver.capabilities().takes_any_board);
        progress.begin("Trying the right moves", 0);
        let mut game = driver.as_deref().map(|driver| LiveGame::new(driver, 0, deadline));
        let mut ask = |position: Position| {
            let answer = game.as_mut()?.answer(position, Route::to(position)).ok()?;
            (!answer.times_out()).then(|| answer.moves())
        };
        // One that keeps its own count of the game cannot be asked out of turn.
        let mut known =
            Vec::from_iter(table.answers.iter().map(|(asked, answer)| (asked.position, answer.moves())));
        known.sort_by_key(|&(position, _)| (position.marks().abs_diff(MID_GAME), position));
        let is_trusted =
            known.iter().take(BOARDS_ASKED_AGAIN).all(|&(position, moves)| ask(position) == Some(moves));
        Ok(Patch::of(table, self.shape, self.firsts, &mut |position| is_trusted.then(|| ask(position))?))
    }
}

/// A first mover with whom every robot can be beaten.
fn lost_side(shape: Shape, firsts: &[Side]) -> Option<Side> {
    firsts.iter().copied().find(|first| shape.solver().is_lost_for(first.robot_mark()))
}

fn no_repair(label: &str, shape: Shape, firsts: &[Side]) -> String {
    match lost_side(shape, firsts) {
        Some(first) => format!(
            "No repair exists: on {shape}, no bot can avoid losing when the {} starts. Try --first {}.",
            first.noun(),
            first.other()
        ),
        None => format!("No repair was found: {label} can still lose after any {MAX_EDITS} edits or fewer."),
    }
}

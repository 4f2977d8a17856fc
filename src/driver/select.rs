//! Which bot is meant, which way in it gets, and why the others were dropped. No other file asks what kind a bot is.

use std::path::{Path, PathBuf};

use super::adapter::{Opened, Playable};
use super::app::{page, text};
use super::check::Check;
use super::folder::only_bot;
use super::function::{Call, FunctionDriver};
use super::program::{agents_for, console_game, script};
use super::protocol::{LineDriver, OnceDriver};
use super::settings::{Flag, Settings, TIME_LIMIT};
use crate::game::{Shape, Side};
use crate::lang::{Project, UserCommand};
use crate::progress::Progress;
use crate::refusal::Refusal;
use crate::sandbox::{Deadline, Sandbox, why_unconfinable};
use crate::text::printable;

#[derive(Clone)]
pub(crate) struct Bot {
    kind: Kind,
    pub(super) shape: Shape,
    pub(super) settings: Settings,
}

#[derive(Clone)]
enum Kind {
    /// A program that is kept running.
    Line(UserCommand),
    /// A program that is started for each move.
    Once(UserCommand),
    /// A command that plays a console game.
    Game(UserCommand),
    Function(Call),
    /// A file or a folder, as its author left it.
    Project(Project),
    /// A folder with several programs, of which one may be the bot.
    Folder(PathBuf, Vec<Project>),
}

impl Bot {
    /// `None` if `spec` names some other kind of robot.
    pub(crate) fn parse(spec: &str, shape: Shape, settings: &Settings) -> Option<Result<Self, Refusal>> {
        let (prefix, command) = spec.split_once(':').unwrap_or_default();
        let of_path = |projects: Vec<Project>| match &projects[..] {
            [project] => Kind::Project(project.clone()),
            _ => Kind::Folder(spec.into(), projects),
        };
        let kind = match &*prefix.to_ascii_lowercase() {
            "cmd" => UserCommand::parse(command).map(Kind::Line),
            "once" => UserCommand::parse(command).map(Kind::Once),
            "game" => UserCommand::parse(command).map(Kind::Game),
            _ => match Call::parse(spec).filter(|_| !Path::new(spec).exists()) {
                Some(call) => call.map(Kind::Function),
                None => Project::find(Path::new(spec))?.map(of_path),
            },
        };
        Some(kind.map(|kind| Self { kind, shape, settings: settings.clone() }))
    }

    /// A short name, such as `tictactoe.py:minimax`.
    pub(crate) fn name(&self) -> String {
        match &self.kind {
            Kind::Line(command) | Kind::Once(command) | Kind::Game(command) => command.to_string(),
            Kind::Function(call) => call.name(),
            Kind::Project(project) => project.name(),
            Kind::Folder(path, _) => printable(
                &path.canonicalize().unwrap_or_default().file_name().unwrap_or_default().to_string_lossy(),
            ),
        }
    }

    /// Whether `flag` makes a difference to this bot.
    pub(crate) fn heeds(&self, flag: Flag) -> bool {
        let agent = match &self.kind {
            Kind::Folder(_, projects) => {
                return projects.iter().any(|project| self.narrowed_to(project).heeds(flag));
            }
            Kind::Project(Project::Program(program)) => program.toolchain.agent(),
            _ => None,
        };
        let is_a_game = matches!(self.kind, Kind::Game(_) | Kind::Project(_));
        let is_a_page = matches!(self.kind, Kind::Project(Project::Page { .. }));
        let is_a_function = matches!(self.kind, Kind::Function(_));
        match flag {
            Flag::History => matches!(self.kind, Kind::Line(_)),
            Flag::Deterministic => {
                !(is_a_function || is_a_page || agent.is_some_and(|agent| agent.plays_every_console))
            }
            Flag::Keys => is_a_game,
            Flag::Online => is_a_page,
            Flag::Mark => !is_a_game || agent.is_some(),
            Flag::Setup => is_a_function || agent.is_some(),
            Flag::Samples | Flag::TimeLimit => true,
        }
    }

    /// Whether requests carry the moves so far.
    pub(crate) fn with_history(&self) -> bool {
        self.settings.history && self.heeds(Flag::History)
    }

    /// Why it will run with the user's rights, though it ought to be confined.
    pub(crate) fn why_unconfined(&self) -> Option<&'static str> {
        let is_a_command = matches!(self.kind, Kind::Line(_) | Kind::Once(_) | Kind::Game(_));
        let is_trusted = self.settings.policy.is_lifted || is_a_command && !self.settings.is_graded();
        if is_trusted { None } else { why_unconfinable() }
    }

    /// Makes it ready for games that `firsts` start. A whole game has to be built and learnt first.
    pub(super) fn open(
        &self,
        firsts: &[Side],
        deadline: Deadline,
        progress: &dyn Progress,
    ) -> Result<Opened, Refusal> {
        let main_file = match &self.kind {
            Kind::Folder(folder, projects) => {
                let open = |project: &Project, share| self.narrowed_to(project).open(firsts, share, progress);
                return only_bot(folder, projects, deadline, open);
            }
            Kind::Project(project) => Some(project.main_file()),
            Kind::Function(call) => Some(&*call.program.main),
            Kind::Line(_) | Kind::Once(_) | Kind::Game(_) => None,
        };
        let mut policy = self.settings.policy.clone();
        let place = main_file.unwrap_or(Path::new(".")).canonicalize().unwrap_or_default();
        // The reports may be written beside it.
        policy.fence.barred.retain(|barred| self.settings.is_graded() || !place.starts_with(barred));
        policy.is_lifted |= self.why_unconfined().is_some();

        let sandbox = Sandbox::new(policy);
        let check = Check {
            settings: &self.settings,
            shape: self.shape,
            firsts,
            sandbox: &sandbox,
            deadline,
            progress,
        };
        let playable = match self.obstacle() {
            Some(obstacle) if !self.heeds(Flag::Setup) => Err(obstacle),
            // Its agent may yet find a function in it.
            obstacle => {
                self.way_in(check).map_err(|refusal| obstacle.unwrap_or_else(|| sandbox.explain(refusal)))
            }
        }?;
        // What it asked for down a menu that is no game does not bear on its play.
        sandbox.take_denials();
        Ok(Opened { playable, sandbox })
    }

    fn way_in(&self, check: Check) -> Result<Playable, Refusal> {
        let (context, game) = (check.context(), check.bounded(TIME_LIMIT));
        match &self.kind {
            Kind::Line(command) => Ok(Playable::new(LineDriver::new(command.in_place(&context)?, check))),
            Kind::Once(command) => Ok(Playable::new(OnceDriver::new(command.in_place(&context)?, check))),
            Kind::Function(call) => {
                let agents = agents_for(&call.program, check)?;
                Ok(Playable::new(FunctionDriver::new(agents, call.expression.clone(), self.settings.clone())))
            }
            _ if self.shape != Shape::classic() => {
                Err(Refusal::NoProgram(format!("a whole game is played on 3x3 only, not on {}.", self.shape))
                    .advising("Name a function after a colon."))
            }
            Kind::Game(command) => {
                text::learn(text::on_a_terminal(command.in_a_copy(&game.context())?, Vec::new()), game)
            }
            Kind::Project(Project::Page { folder, file }) => page::learn(folder, file, game),
            Kind::Project(Project::Program(program)) if program.toolchain.agent().is_some() => {
                script(program, check)
            }
            Kind::Project(Project::Program(program)) => {
                console_game(program, game).map_err(|refusal| match program.toolchain.missing_package() {
                    Some(sign) => sign.explain(refusal),
                    None => refusal,
                })
            }
            Kind::Folder(..) => unreachable!("each of a folder's programs is opened alone"),
        }
    }

    fn obstacle(&self) -> Option<Refusal> {
        if let Kind::Project(project) = &self.kind { project.obstacle() } else { None }
    }

    fn narrowed_to(&self, project: &Project) -> Self {
        Self { kind: Kind::Project(project.clone()), ..self.clone() }
    }
}

//! Which bot is meant, and the driver that plays it. No other file asks what kind a bot is.

use std::path::{Path, PathBuf};

use crate::driver::adapter::Adapter;
use crate::driver::app::gui;
use crate::driver::app::text::{self, Launch};
use crate::driver::folder;
use crate::driver::function::{Call, FunctionDriver};
use crate::driver::protocol::line::LineDriver;
use crate::driver::protocol::once::OnceDriver;
use crate::driver::protocol::program::Program;
use crate::driver::script;
use crate::driver::settings::{Flag, Settings};
use crate::explore::DriverError;
use crate::game::{Shape, Side};
use crate::lang::Project;
use crate::lang::agent::Language;
use crate::progress::Progress;

#[derive(Clone)]
pub(crate) struct Bot {
    kind: Kind,
    pub(super) shape: Shape,
    pub(super) settings: Settings,
}

#[derive(Clone)]
enum Kind {
    /// A program that is kept running.
    Line(Program),
    /// A program that is started for each move.
    Once(Program),
    Function(Call),
    /// A command that plays a console game.
    Game(Program),
    /// A file or a folder, as its author left it.
    Project(Project),
    /// A folder with several programs, of which one may be the bot.
    Folder(PathBuf, Vec<Project>),
}

impl Kind {
    fn at(path: &Path) -> Option<Result<Self, String>> {
        let kind = |projects: Vec<Project>| match &projects[..] {
            [project] => Self::Project(project.clone()),
            _ => Self::Folder(path.to_owned(), projects),
        };
        Some(Project::find(path)?.map(kind))
    }
}

impl Bot {
    /// `None` if `spec` names some other kind of robot.
    pub(crate) fn parse(spec: &str, shape: Shape, settings: &Settings) -> Option<Result<Self, String>> {
        let (prefix, command) = spec.split_once(':').unwrap_or_default();
        let kind = match &*prefix.to_ascii_lowercase() {
            "cmd" => Program::parse(command).map(Kind::Line),
            "once" => Program::parse(command).map(Kind::Once),
            "game" => Program::parse(command).map(Kind::Game),
            _ => match Call::parse(spec).filter(|_| !Path::new(spec).exists()) {
                Some(call) => call.map(Kind::Function),
                None => Kind::at(Path::new(spec))?,
            },
        };
        Some(kind.map(|kind| Self { kind, shape, settings: settings.clone() }))
    }

    /// A short name, such as `tictactoe.py:minimax`.
    pub(crate) fn name(&self) -> String {
        match &self.kind {
            Kind::Line(program) | Kind::Once(program) | Kind::Game(program) => program.to_string(),
            Kind::Function(call) => call.name(),
            Kind::Project(project) => project.name(),
            Kind::Folder(path, _) => folder::name(path),
        }
    }

    /// Whether `flag` makes a difference to this bot.
    pub(crate) fn heeds(&self, flag: Flag) -> bool {
        if let Kind::Folder(_, projects) = &self.kind {
            return projects.iter().any(|project| self.narrowed_to(project).heeds(flag));
        }
        let is_a_game = matches!(self.kind, Kind::Game(_) | Kind::Project(_));
        let is_a_script = matches!(self.kind, Kind::Project(Project::Script { .. }));
        let shows_its_chance = matches!(
            self.kind,
            Kind::Function(_)
                | Kind::Project(Project::Page { .. } | Project::Script { language: Language::Python, .. })
        );
        match flag {
            Flag::History => matches!(self.kind, Kind::Line(_)),
            Flag::Deterministic => !shows_its_chance,
            Flag::Keys => is_a_game,
            Flag::Online => matches!(self.kind, Kind::Project(Project::Page { .. })),
            Flag::Mark => !is_a_game || is_a_script,
            Flag::Setup => is_a_script || matches!(self.kind, Kind::Function(_)),
            Flag::Samples | Flag::TimeLimit => true,
        }
    }

    fn narrowed_to(&self, project: &Project) -> Self {
        Self { kind: Kind::Project(project.clone()), ..self.clone() }
    }

    /// Whether requests carry the moves so far.
    pub(crate) fn with_history(&self) -> bool {
        self.settings.history && self.heeds(Flag::History)
    }

    /// The driver, for games that `firsts` start. A whole game has to be learnt first.
    pub(super) fn adapter(
        &self,
        firsts: &[Side],
        progress: &dyn Progress,
    ) -> Result<Box<dyn Adapter>, DriverError> {
        let (shape, settings) = (self.shape, &self.settings);
        let terminal = match self.kind.clone() {
            Kind::Line(program) => return Ok(Box::new(LineDriver::new(program, shape, settings.clone()))),
            Kind::Once(program) => return Ok(Box::new(OnceDriver::new(program, shape, settings.clone()))),
            Kind::Function(call) => return Ok(Box::new(FunctionDriver::new(call, shape, settings.clone()))),
            _ if shape != Shape::classic() => {
                return Err(DriverError(format!(
                    "a whole game is played on 3x3 only, not on {shape}; name a function after a colon"
                )));
            }
            Kind::Folder(_, projects) => {
                return folder::only_bot(&projects, |project| {
                    let mut bot = self.narrowed_to(project);
                    bot.settings.time_limit = Some(settings.longest_check() / 2);
                    bot.adapter(firsts, progress)
                });
            }
            Kind::Project(Project::Page { folder, file }) => {
                return gui::learn(&folder, &file, firsts, settings, progress);
            }
            Kind::Game(program) => text::native::open(Launch::Command(program), settings)?,
            Kind::Project(Project::Script { language, path }) => {
                return script::adapter(language, &path, firsts, settings, progress);
            }
            Kind::Project(project) => text::native::open(Launch::Project(project), settings)?,
        };
        Ok(text::learn(terminal, firsts, settings, progress)?)
    }
}

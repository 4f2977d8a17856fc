//! A language whose scripts are handed to an interpreter.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::lang::code::{pattern, read_source};
use crate::lang::files::{self, ending, folder_of, head, is_test, preferring, stem};
use crate::lang::shim;
use crate::lang::tool::{Command, Tool};
use crate::lang::toolchain::{Context, MissingPackage, Program, Runnable, Toolchain};
use crate::refusal::Refusal;
use crate::sandbox::{Grants, Launch, is_common};

/// The folders of a project that a script may start from.
const PARTS: [&str; 5] = ["bin", "exe", "lib", "script", "src"];

pub(in crate::lang) struct Interpreted {
    pub(super) endings: &'static [&'static str],
    pub(super) interpreter: Command,
    /// The arguments with which it prints its real path, and the folders of its packages, one a line.
    pub(super) survey: &'static [&'static str],
    /// The variable that tells it of those folders again, since the sandbox has another home folder.
    pub(super) package_path: Option<&'static str>,
    pub(super) inherited: &'static [&'static str],
    /// Ahead of the script.
    pub(super) flags: &'static [&'static str],
    pub(super) missing_package: MissingPackage,
}

impl Toolchain for Interpreted {
    fn claims(&self, file: &Path) -> bool {
        let asks_for_it = || {
            let head = head(file);
            let line = head.strip_prefix("#!").and_then(|rest| rest.lines().next());
            line.is_some_and(|line| line.split(['/', ' ']).any(|word| self.interpreter.names.contains(&word)))
        };
        let ending = ending(file);
        self.endings.contains(&&*ending) || ending.is_empty() && asks_for_it()
    }

    fn program_at(&'static self, file: &Path) -> Result<Program, Refusal> {
        let script = file.canonicalize().map_err(Refusal::unreadable(file))?;
        let home = folder_of(&script);
        let looks_up = PARTS.iter().any(|part| home.ends_with(part)) || read_source(file).contains("../");
        let root = home.parent().filter(|above| looks_up && !is_common(above)).unwrap_or(home);
        let mut scripts = files::under(root);
        scripts.retain(|other| self.claims(other) && *other != script);
        Ok(self.program(root, file, scripts))
    }

    /// Those that no other loads.
    fn programs_in(&'static self, folder: &Path, files: &[PathBuf]) -> Vec<Program> {
        let scripts = Vec::from_iter(files.iter().filter(|file| self.claims(file)).cloned());
        let scripts = preferring(scripts, |script| !is_test(folder, script));
        let programs = Vec::from_iter(scripts.iter().map(|main| {
            self.program(folder, main, scripts.iter().filter(|other| *other != main).cloned().collect())
        }));
        let loaded = BTreeSet::from_iter(programs.iter().flat_map(|program| program.others.clone()));
        preferring(programs, |program| !loaded.contains(&program.main))
    }

    fn build(&self, program: &Program, context: &Context) -> Result<Runnable, Refusal> {
        let (interpreter, launch, grants) = self.locate(context)?;
        let shim = shim::library_for(&interpreter.path, context);
        let blueprint = context.confined(program.original(context)?, grants.read(&shim));
        let launch = launch.args(self.flags).args([Path::new(".").join(program.inner(&program.main))]);
        Ok(Runnable::new(blueprint, launch, program.files().cloned().collect()).preloading(shim))
    }

    fn missing_package(&self) -> Option<MissingPackage> {
        Some(self.missing_package)
    }

    fn command(&self, name: &str, context: &Context) -> Option<Result<(Launch, Grants), Refusal>> {
        let located = (name == self.interpreter.names[0]).then(|| self.locate(context))?;
        Some(located.map(|(_, launch, grants)| (launch, grants)))
    }
}

impl Interpreted {
    /// With those of the `unused` scripts that it loads, directly or not.
    fn program(&'static self, root: &Path, main: &Path, unused: Vec<PathBuf>) -> Program {
        let mut used = files::reached(main, unused, |script| {
            let names = loaded_by(&read_source(script));
            move |file| !ending(file).is_empty() && names.contains(&stem(file))
        });
        Program { root: root.to_owned(), others: used.split_off(1), ..Program::alone(self, main) }
    }

    /// The real interpreter, with all that is installed for it.
    fn locate(&self, context: &Context) -> Result<(Tool, Launch, Grants), Refusal> {
        let (tool, printed) = self.interpreter.ask(self.survey, context)?;
        let paths = printed.lines().map(Path::new).filter(|path| path.is_absolute());
        let real = paths.clone().next().filter(|path| path.is_file());
        let tool = real.map_or(tool, |path| Tool::at(path.to_owned()));
        let packages = Vec::from_iter(paths.filter(|path| path.is_dir()));

        let list = std::env::join_paths(&packages).unwrap_or_default();
        let launch = tool.launch().envs(self.package_path.map(|variable| (variable, list)));
        let grants = tool.grants().read(packages).inherit(self.inherited).inherit(&["LD_LIBRARY_PATH"]);
        Ok((tool, launch, grants))
    }
}

/// The last name in each path or module that a script loads, without its ending.
fn loaded_by(text: &str) -> BTreeSet<String> {
    static LOAD: LazyLock<Regex> = LazyLock::new(|| {
        pattern(
            r#"(?m)^[^#\n]*?\b(?:(?:require|include|load|dofile|do)(?:_relative|_once)?\b[^'"\n]*['"]([^'"\n]+)|(?:use|require)\s+([\w:\\]+))"#,
        )
    });
    let paths = LOAD.captures_iter(text).filter_map(|found| found.get(1).or(found.get(2)));
    let names = paths.flat_map(|path| path.as_str().rsplit(['/', '\\', ':']).next());
    // In Lua a dot parts folders, and elsewhere it starts an ending.
    names.flat_map(|name| name.split('.')).map(str::to_owned).collect()
}

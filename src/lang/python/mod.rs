//! Python 3, which always runs under its agent.

mod version;

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::agent::{Agent, Grammar, agent_files};
use super::code::{pattern, read_source};
use super::files::{ending, folder_of, head, preferring, stem, under};
use super::notebook;
use super::scripts::{candidates, roots, with_its_imports};
use super::table::PYTHON_2;
use super::tool::Tool;
use super::toolchain::{Context, Program, Runnable, Toolchain};
use crate::refusal::Refusal;
use crate::sandbox::{Grants, Launch, is_common};

/// How many folders above a script its project's root may be.
const FOLDERS_UP: usize = 4;

const NAMES: [&str; 2] = ["python3", "python"];

static AGENT: Agent = Agent {
    grammar: Grammar::Python,
    endings: &["py", "ipynb"],
    plays_every_console: true,
    files: agent_files!(
        "locate.py",
        "start.py",
        "ttt_analyze/__init__.py",
        "ttt_analyze/chance/__init__.py",
        "ttt_analyze/chance/dice.py",
        "ttt_analyze/chance/fraction.py",
        "ttt_analyze/chance/generators.py",
        "ttt_analyze/chance/numpy.py",
        "ttt_analyze/chance/sets.py",
        "ttt_analyze/code.py",
        "ttt_analyze/console/__init__.py",
        "ttt_analyze/console/game.py",
        "ttt_analyze/console/script.py",
        "ttt_analyze/console/terminal.py",
        "ttt_analyze/files.py",
        "ttt_analyze/function/__init__.py",
        "ttt_analyze/function/boards.py",
        "ttt_analyze/function/expression.py",
        "ttt_analyze/function/inventory.py",
        "ttt_analyze/function/loader.py",
        "ttt_analyze/function/serve.py",
        "ttt_analyze/function/trials.py",
        "ttt_analyze/function/values.py",
        "ttt_analyze/function/waiting.py",
        "ttt_analyze/function/windows.py",
        "ttt_analyze/loading.py",
        "ttt_analyze/messages.py",
        "ttt_analyze/patches.py",
        "ttt_analyze/sketch.py",
        "ttt_analyze/state/__init__.py",
        "ttt_analyze/state/caches.py",
        "ttt_analyze/state/digest.py",
        "ttt_analyze/state/flow.py",
        "ttt_analyze/state/layout.py",
        "ttt_analyze/state/memory.py",
        "ttt_analyze/state/moments.py",
        "ttt_analyze/state/redraws.py",
        "ttt_analyze/state/snapshot.py",
        "ttt_analyze/state/stack.py",
        "ttt_analyze/state/workspace.py",
        "ttt_analyze/timing.py",
        "ttt_analyze/tk/__init__.py",
        "ttt_analyze/tk/canvas.py",
        "ttt_analyze/tk/commands.py",
        "ttt_analyze/tk/containers.py",
        "ttt_analyze/tk/events.py",
        "ttt_analyze/tk/fields.py",
        "ttt_analyze/tk/layout.py",
        "ttt_analyze/tk/library.py",
        "ttt_analyze/tk/media.py",
        "ttt_analyze/tk/tcl.py",
        "ttt_analyze/tk/widgets.py",
        "ttt_analyze/watch/__init__.py",
        "ttt_analyze/watch/commands.py",
        "ttt_analyze/watch/hashing.py",
        "ttt_analyze/watch/readings.py",
        "ttt_analyze/watch/safe.py",
        "ttt_analyze/watch/uses.py",
        "ttt_analyze/window/__init__.py",
        "ttt_analyze/window/desk.py",
        "ttt_analyze/window/desktop.py",
        "ttt_analyze/window/locks.py",
        "ttt_analyze/window/pygame/__init__.py",
        "ttt_analyze/window/pygame/drawing.py",
        "ttt_analyze/window/pygame/library.py",
        "ttt_analyze/window/pygame/media.py",
        "ttt_analyze/window/pygame/screen.py",
        "ttt_analyze/window/rest.py",
        "ttt_analyze/window/sound.py",
        "ttt_analyze/window/threads.py",
        "ttt_analyze/window/tkinter/__init__.py",
        "ttt_analyze/window/tkinter/custom.py",
        "ttt_analyze/window/tkinter/display.py",
        "ttt_analyze/window/tkinter/drawings.py",
        "ttt_analyze/window/tkinter/keyboard.py",
        "ttt_analyze/window/tkinter/picture.py",
        "ttt_analyze/window/tkinter/surface.py"
    ),
};

pub(super) struct Python;

impl Toolchain for Python {
    fn claims(&self, file: &Path) -> bool {
        let asks_for_python = || pattern(r"^#! ?/usr/bin/(env +)?python3?\s").is_match(&head(file));
        AGENT.claims(file) || ending(file).is_empty() && asks_for_python()
    }

    fn program_at(&self, file: &Path) -> Result<Program, Refusal> {
        let script = file.canonicalize().map_err(Refusal::unreadable(file))?;
        let others = with_its_imports(file).split_off(1);
        let program = Program { root: root_of(&script).to_owned(), others, ..Program::alone(&Self, file) };
        let is_old = !notebook::is_notebook(file)
            && program.files().any(|file| version::is_python_2(&read_source(file)));
        Ok(if is_old { Program { toolchain: &PYTHON_2, ..program } } else { program })
    }

    fn programs_in(&self, folder: &Path, files: &[PathBuf]) -> Vec<Program> {
        // A test imports the game, whatever its own name.
        let tests = pattern(r"(?m)^(import|from) (unittest|pytest)\b");
        let scripts = preferring(candidates(self, folder, files), |file| !tests.is_match(&read_source(file)));
        let scripts = preferring(scripts, |file| !is_cs50s_runner(file));
        let scripts = preferring(scripts, |file| stem(file) == "__main__");
        let programs = roots(scripts).into_iter().filter_map(|script| Self.program_at(&script).ok());
        // All of a folder that was named belongs to it.
        let folder = folder.canonicalize().unwrap_or_default();
        programs
            .map(|it| if it.root.starts_with(&folder) { Program { root: folder.clone(), ..it } } else { it })
            .collect()
    }

    fn build(&self, program: &Program, context: &Context) -> Result<Runnable, Refusal> {
        let agent = AGENT.unpack()?;
        let usual = || NAMES.map(OsString::from).into();
        let names = context.interpreters.python.clone().map_or_else(usual, |name| vec![name]);
        let (launch, grants) = locate(&names, &agent, context)?;
        let mut original = program.original(context)?;
        if notebook::is_notebook(&program.main) {
            original = original.with_text(&program.main, notebook::read(&program.main)?);
        }
        let blueprint = context.confined(original, grants.read([&agent]));
        let launch = launch.args([agent.join("start.py")]).env("PYTHONIOENCODING", "utf-8:replace");
        Ok(Runnable::new(blueprint, launch, program.files().cloned().collect()))
    }

    fn agent(&self) -> Option<&'static Agent> {
        Some(&AGENT)
    }

    fn command(&self, name: &str, context: &Context) -> Option<Result<(Launch, Grants), Refusal>> {
        let is_python = pattern(r"(^|/)(python|pypy)[\d.]*$").is_match(name);
        is_python.then(|| locate(&[name.into()], &AGENT.unpack()?, context))
    }
}

/// CS50 hands this window out. Its assignment is the function `minimax` in the file beside it.
fn is_cs50s_runner(script: &Path) -> bool {
    let work = || read_source(&script.with_file_name("tictactoe.py"));
    stem(script) == "runner"
        && pattern(r"(?ms)^[\w, ]*\bEMPTY *=[^\n]*\bNone\b.*^def minimax\(").is_match(&work())
}

/// The real interpreter behind the first of `names`, with all that is installed for it.
fn locate(names: &[OsString], agent: &Path, context: &Context) -> Result<(Launch, Grants), Refusal> {
    let tool = Tool::find(names, "install Python, or give its path with --python or TTT_PYTHON")?;
    let printed = tool.ask(&[agent.join("locate.py").as_os_str()], context)?;
    let listed = |list: &'static str| {
        printed.lines().filter_map(move |line| Some(Path::new(line.strip_prefix(list)?.strip_prefix('=')?)))
    };
    let real = listed("executable").find(|path| path.is_file()).unwrap_or(&tool.path);
    let grants = Grants::default().tool(real).prefix(listed("prefix")).read(listed("path"));
    let launch = Launch::of(real).env("PYTHONDONTWRITEBYTECODE", "1");
    let launch = listed("user-base").fold(launch, |launch, base| launch.env("PYTHONUSERBASE", base));
    Ok((launch, grants.inherit(&["PYTHONPATH", "PYTHONHOME", "LD_LIBRARY_PATH"])))
}

/// The folder that a script's imports start from: its own, its outermost package, or the project's root.
fn root_of(script: &Path) -> &Path {
    let (home, texts) =
        (folder_of(script), with_its_imports(script).into_iter().map(|file| read_source(&file)));
    let text = Vec::from_iter(texts).join("\n");
    let above =
        || home.ancestors().take(1 + FOLDERS_UP).take_while(|&folder| folder == home || !is_common(folder));
    let has_module = |folder: &Path, name: &str| {
        let is_package = || under(&folder.join(name)).iter().any(|file| ending(file) == "py");
        folder.join(name).with_extension("py").is_file() || is_package()
    };
    let imports = pattern(r"(?m)^[ \t]*(?:from|import)[ \t]+(\.*)(\w*)");
    let roots = imports.captures_iter(&text).filter_map(|import| match import[1].len() {
        0 => above().find(|folder| has_module(folder, &import[2])),
        dots => above().nth(dots - 1),
    });
    let packages = above().take_while(|folder| folder.join("__init__.py").is_file());
    roots.chain(packages).min_by_key(|folder| folder.components().count()).unwrap_or(home)
}

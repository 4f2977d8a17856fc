//! Building a game once more, with the agent in it.

use std::path::{Path, PathBuf};
use std::thread;

use super::build::{Build, Made, Unit, is_cpp};
use super::{rewrite, symbols};
use crate::lang::agent::agent_files;
use crate::lang::files::write;
use crate::lang::tool::Tool;
use crate::refusal::Refusal;
use crate::sandbox::words;

const FILES: &[(&str, &str)] = agent_files![
    "agent.c",
    "chance.c",
    "console.c",
    "cuts.c",
    "dice.c",
    "files.c",
    "memory.c",
    "messages.c",
    "moments.c",
    "start.c",
    "include/random",
    "include/ttt_hooks.h",
];

/// The agent knows it by its ending.
pub(super) const TWIN: &str = "player-twin";

/// Fills each variable that the game leaves unset. An older compiler lacks it.
const TWIN_FLAG: &str = "-ftrivial-auto-var-init=pattern";

/// Why a game gets no agent.
pub(super) enum Obstacle {
    /// As in "it uses `getenv`".
    Unseen(String),
    Refused(Refusal),
}

impl From<Refusal> for Obstacle {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

/// The messages are in the trace, and of no use to the user, whose own program builds.
fn made(result: Result<Made, Refusal>) -> Result<PathBuf, Obstacle> {
    result?.map_err(|_| Obstacle::Unseen("it could not be built with our dice in it".to_owned()))
}

/// The executable, beside which lies its [`TWIN`].
pub(super) fn build(build: &Build, units: &[Unit], kit: &Path) -> Result<PathBuf, Obstacle> {
    check_symbols(build, units)?;
    let home = build.folder.join("agent");
    FILES.iter().try_for_each(|(name, text)| write(&home.join(name), text))?;
    let sources = units.iter().map(|unit| rewritten(build, unit, &home.join("include")));
    let sources = sources.collect::<Result<Vec<_>, _>>()?;

    let objects = |flags: &[&[&str]], ending: &str| -> Result<Vec<PathBuf>, Obstacle> {
        let object = |(unit, source): (&Unit, &PathBuf)| {
            let standard = unit.dialect.split(' ').take(1);
            let command =
                build.compiler.launch().args(&build.flags).args(standard).args(words(&[&"-c", source]));
            let commands = flags.iter().map(|flags| command.clone().args(*flags));
            made(build.first_to_make(commands, source.with_extension(ending)))
        };
        units.iter().zip(&sources).map(object).collect()
    };
    let (own, twins) = thread::scope(|scope| {
        let twins = scope.spawn(|| objects(&[&[TWIN_FLAG], &[]], "twin.o"));
        let command =
            build.compiler.launch().args(words(&[&"-O1", &"-w", &"-c", &"-x", &"c", &home.join("agent.c")]));
        let agent = made(build.first_to_make([command], home.join("agent.o")));
        let own = agent.and_then(|agent| Ok((objects(&[&[]], "own.o")?, vec![agent, kit.to_owned()])));
        (own, twins.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
    });
    let ((own, ours), twins) = (own?, twins?);

    let link = |objects: Vec<PathBuf>, name| made(build.link(&objects, units, &["-Wl,--wrap=main"], name));
    link([&ours[..], &twins].concat(), TWIN)?;
    link([own, ours].concat(), "player")
}

fn check_symbols(build: &Build, units: &[Unit]) -> Result<(), Obstacle> {
    let unlisted = || Obstacle::Unseen("`nm` could not list what it uses".to_owned());
    let name = build.run(&build.compiler.launch().args(["-print-prog-name=nm"]))?.map_err(|_| unlisted())?;
    let lister = Tool::find(&[name.trim()], "").map_err(|_| unlisted())?;
    let command = lister.launch().args(["-P"]).args(units.iter().map(|unit| &unit.object));
    let listing =
        build.run(&command)?.ok().filter(|listing| listing.contains("main T")).ok_or_else(unlisted)?;
    symbols::first_unsafe(&listing).map_or(Ok(()), |name| Err(Obstacle::Unseen(format!("it uses `{name}`"))))
}

/// The file of its preprocessed and rewritten text.
fn rewritten(build: &Build, unit: &Unit, headers: &Path) -> Result<PathBuf, Obstacle> {
    let flags = words(&[&"-E", &"-I", &headers, &"-include", &headers.join("ttt_hooks.h")]);
    let file = unit.object.with_extension(if is_cpp(&unit.file) { "ii" } else { "i" });
    let file = made(build.first_to_make([build.command(unit).args(flags)], file))?;
    let text = String::from_utf8_lossy(&std::fs::read(&file).map_err(Refusal::Scratch)?).into_owned();

    let root = format!("{}/", build.program.root.display());
    let is_own = |name: &&str| {
        !name.starts_with(['/', '<'])
            || build.program.libraries.iter().any(|header| header == Path::new(name))
    };
    let own = |name| str::strip_prefix(name, &root).or(Some(name).filter(is_own));
    write(&file, &rewrite::rewritten(&text, own).map_err(Obstacle::Unseen)?)?;
    Ok(file)
}

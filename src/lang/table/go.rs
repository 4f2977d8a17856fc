//! Go.

use std::path::{Path, PathBuf};

use crate::lang::build::Build;
use crate::lang::code::{pattern, read_source};
use crate::lang::files::{ending, folder_of, under};
use crate::lang::tool::{Command, Tool};
use crate::lang::toolchain::{Context, Program, Runnable};
use crate::refusal::Refusal;
use crate::sandbox::{Grants, Launch, words};

const GO: Command = Command { names: &["go"], get: "apt install golang-go" };

pub(super) fn has_main(text: &str) -> bool {
    pattern(r"(?ms)^package main\b.*^func main\(").is_match(text)
}

pub(super) fn build(program: &Program, context: &Context) -> Result<Runnable, Refusal> {
    let (tool, printed) = GO.ask(&["env", "GOROOT", "GOMODCACHE"], context)?;
    let mut places = printed.lines().map(Path::new).filter(|path| path.is_absolute());
    let (home, modules) = (places.next(), places.next());
    let go = home.map(|home| home.join("bin/go")).filter(|go| go.is_file()).map_or(tool, Tool::at);

    let build = Build::new(program, context, go.grants().read(home).read(modules))?;
    let game = build.workspace.output().join("game");
    let settings =
        [("GOPROXY", "off"), ("GOTOOLCHAIN", "local"), ("GOFLAGS", "-buildvcs=false"), ("CGO_ENABLED", "0")];
    let launch =
        go.launch().envs(settings).envs(modules.filter(|it| it.is_dir()).map(|it| ("GOMODCACHE", it)));
    let launch = launch.in_folder(program.inner(folder_of(&program.main)));
    build.run(&launch.args(words(&[&"build", &"-o", &game])).args(targets(program)))?;
    Ok(build.finish(Launch::of(game), Grants::default()).preloading(None))
}

/// What to build in the folder of `main`: its package, or its files where that has no module or several programs.
fn targets(program: &Program) -> Vec<PathBuf> {
    let home = folder_of(&program.main);
    let is_beside = |file: &&PathBuf| folder_of(file) == home && ending(file) == "go";
    let mains = under(home).iter().filter(is_beside).filter(|file| has_main(&read_source(file))).count();
    if mains == 1 && !program.libraries.is_empty() {
        return vec![".".into()];
    }
    program
        .files()
        .filter(is_beside)
        .map(|file| Path::new(".").join(file.file_name().unwrap_or_default()))
        .collect()
}

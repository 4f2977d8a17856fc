//! A project's own Makefile or CMake, for a program that does not build without.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::SEARCH_PATHS;
use crate::lang::build::Build;
use crate::lang::files::{self, ending, is_binary, is_test, preferring, stem};
use crate::lang::shim;
use crate::lang::tool::Command;
use crate::lang::toolchain::{Caveats, Context, Program, Runnable};
use crate::refusal::Refusal;
use crate::sandbox::{Launch, words};

const MAKE: Command = Command { names: &["make", "gmake"], get: "apt install make" };
const CMAKE: Command = Command { names: &["cmake"], get: "apt install cmake" };

const UNSEEN: &str = "only its own build can make it";

/// `None` if it has no build of its own, or that does not make exactly one program.
pub(super) fn build(program: &Program, context: &Context) -> Result<Option<Runnable>, Refusal> {
    let above = || program.main.ancestors().skip(1).take_while(|folder| folder.starts_with(&program.root));
    let outermost =
        |names: &[&str]| above().filter(|it| names.iter().any(|name| it.join(name).is_file())).last();
    let with_cmake = outermost(&["CMakeLists.txt"]);
    let Some(home) = with_cmake.or_else(|| outermost(&["Makefile", "makefile", "GNUmakefile"])) else {
        return Ok(None);
    };
    let (make, cmake) = (MAKE.find()?, with_cmake.map(|_| CMAKE.find()).transpose()?);
    let compiler = super::build::compiler_for([&program.main])?;
    let tools = cmake.iter().chain([&make]);
    let grants = tools.fold(compiler.grants(), |grants, tool| grants.tool(&tool.path)).inherit(&SEARCH_PATHS);

    let build = Build::new(program, context, grants.clone())?;
    let (source, output) = (build.workspace.copy_of(home), build.workspace.output());
    let place = if cmake.is_some() { &output } else { &source };
    let before = executables(place);
    // One target may fail, such as the tests or a run of the game, and leave the game all the same.
    let keeping_on = make.launch().args(words(&[&"-k", &"-C", place]));
    let steps = match cmake {
        Some(cmake) => vec![cmake.launch().args(words(&[&"-S", &source, &"-B", &output])), keeping_on],
        None => vec![keeping_on.args(["-B"])],
    };
    for step in steps {
        let _ = build.workspace.run(&step, context.wait())?;
    }

    let made = executables(place).into_iter().filter(|made| !before.contains(made)).map(|(file, _)| file);
    let made =
        preferring(made.filter(|file| !is_test(place, file)).collect(), |it| stem(it) == stem(&program.main));
    let [game] = &made[..] else { return Ok(None) };
    let shim = shim::library_for(game, context);
    let runnable = build.finish(Launch::of(game), grants.read([place]).read(&shim)).preloading(shim);
    Ok(Some(Runnable {
        caveats: Caveats { unseen: Some(UNSEEN.to_owned()), ..Caveats::default() },
        ..runnable
    }))
}

/// Each with the time at which it was made.
fn executables(folder: &Path) -> Vec<(PathBuf, Option<SystemTime>)> {
    let is_a_program =
        |file: &PathBuf| matches!(&*ending(file), "" | "out" | "exe" | "bin") && is_binary(file);
    let made = |file: &Path| file.metadata().and_then(|about| about.modified()).ok();
    files::under(folder).into_iter().filter(is_a_program).map(|file| (file.clone(), made(&file))).collect()
}

//! C and C++.

mod agent;
mod build;
mod make;
mod rewrite;
mod symbols;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::agent::Obstacle;
use self::build::{Build, Plain};
use super::code::{pattern, read_source, tokens};
use super::files::{self, ending, folder_of};
use super::toolchain::{Caveats, Context, Program, Runnable, Toolchain, no_main};
use crate::refusal::Refusal;
use crate::sandbox::Launch;

/// The variables in which a compiler is told where its headers and libraries are.
const SEARCH_PATHS: [&str; 5] =
    ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_LIBRARY_PATH"];

const ASSUMPTION: &str = "`rand() % n` is a fair die, and that each run of the program starts afresh: what it learns \
                          between games is not seen";

pub(super) struct C;

impl Toolchain for C {
    fn claims(&self, file: &Path) -> bool {
        matches!(&*ending(file), "c" | "cpp" | "cc" | "cxx")
    }

    fn program_at(&self, file: &Path) -> Result<Program, Refusal> {
        let home = folder_of(file);
        let mut files = files::under(home);
        files.retain(|file| folder_of(file) == home || is_header(file) || home.ends_with("src"));
        has_main(file).then(|| program(home, file, &files)).ok_or_else(|| no_main(file))
    }

    fn programs_in(&self, folder: &Path, files: &[PathBuf]) -> Vec<Program> {
        let mains = files.iter().filter(|file| self.claims(file) && has_main(file));
        mains.map(|main| program(folder, main, files)).collect()
    }

    fn build(&self, program: &Program, context: &Context) -> Result<Runnable, Refusal> {
        let (compiler, original) =
            (build::compiler_for([&program.main])?, Arc::new(program.original(context)?));
        let grants = compiler.grants().inherit(&SEARCH_PATHS);
        // Headers may lie beside the project's folder.
        let outside = program.libraries.iter().filter(|header| !header.starts_with(&program.root));
        let workspace = context.confined(Arc::clone(&original), grants.clone().read(outside)).workspace()?;
        let build = Build::new(program, compiler, &workspace, context.wait())?;
        let Plain { game, units, kit } = match build.link_what_it_takes() {
            Err(unbuilt @ Refusal::Unbuilt(_)) => return make::build(program, context)?.ok_or(unbuilt),
            plain => plain?,
        };

        let (game, caveats) = match agent::build(&build, &units, &kit) {
            Ok(game) => (game, Caveats { assumption: Some(ASSUMPTION), has_twin: true, unseen: None }),
            Err(Obstacle::Unseen(reason)) => (game, Caveats { unseen: Some(reason), ..Caveats::default() }),
            Err(Obstacle::Refused(refusal)) => return Err(refusal),
        };
        let blueprint = context.confined(original, grants.read([&game, &game.with_file_name(agent::TWIN)]));
        workspace.keep();
        let runnable =
            Runnable::new(blueprint, Launch::of(game), units.into_iter().map(|unit| unit.file).collect());
        Ok(Runnable { has_agent: caveats.unseen.is_none(), caveats, ..runnable })
    }
}

/// Its other files are those that it may need, which the linker decides.
fn program(folder: &Path, main: &Path, files: &[PathBuf]) -> Program {
    let text = read_source(main);
    let include = pattern(r#"(?m)^\s*#\s*include\s*"([^"]+)""#);
    let included: Vec<String> = include.captures_iter(&text).map(|found| found[1].to_lowercase()).collect();
    let is_included = |file: &Path| {
        included.iter().any(|name| Path::new(&file.to_string_lossy().to_lowercase()).ends_with(name))
    };
    let beside_src =
        if folder.ends_with("src") { files::under(&folder.join("../include")) } else { Vec::new() };
    let is_part = |file: &&PathBuf| C.claims(file) && !is_included(file) && !has_main(file);
    Program {
        toolchain: &C,
        root: folder.to_owned(),
        main: main.to_owned(),
        others: files.iter().filter(is_part).cloned().collect(),
        libraries: files.iter().chain(&beside_src).filter(|file| is_header(file)).cloned().collect(),
    }
}

fn is_header(file: &Path) -> bool {
    matches!(&*ending(file), "h" | "hpp" | "hh" | "hxx")
}

fn has_main(file: &Path) -> bool {
    let text = read_source(file);
    let mut depth = 0_usize;
    let is_main = |pair: &[&str]| {
        match pair[0] {
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            _ => {}
        }
        // Braces need not balance where there is conditional code.
        matches!(pair, ["main" | "_tmain", "(", _]) && depth == 0 || matches!(pair, ["int", "main", "("])
    };
    text.contains("main") && tokens(&text).windows(3).any(is_main)
}

//! C and C++.

mod build;

use std::path::{Path, PathBuf};

use super::code::{pattern, read_source, tokens};
use super::files::{self, ending, folder_of};
use super::toolchain::{Context, Program, Runnable, Toolchain, no_main};
use crate::refusal::Refusal;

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
        build::build(program, context)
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

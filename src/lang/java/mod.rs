//! Java.

mod agent;
mod build;
mod ide;
mod packages;
mod source;

use std::path::{Path, PathBuf};

use super::files::{self, ending, folder_of, is_test, preferring};
use super::toolchain::{Context, Program, Runnable, Toolchain, no_main};
use crate::refusal::Refusal;
use crate::sandbox::{Grants, Launch};
use source::JavaFile;

pub(super) struct Java;

impl Toolchain for Java {
    fn claims(&self, file: &Path) -> bool {
        matches!(&*ending(file), "java" | "jar")
    }

    fn program_at(&self, file: &Path) -> Result<Program, Refusal> {
        if is_jar(file) {
            return Ok(Program::alone(&Self, file));
        }
        let home = folder_of(file);
        let main = JavaFile::read(&home.join(file.file_name().unwrap_or_default()));
        main.main_class.as_ref().ok_or_else(|| no_main(file))?;
        let root = package_root(home, &main.package);
        let files = files::under(&root);
        Ok(program(&root, &main, &java_files(&files), &files))
    }

    /// But for those that another one uses.
    fn programs_in(&self, folder: &Path, files: &[PathBuf]) -> Vec<Program> {
        let java = java_files(files);
        let mains = java.iter().filter(|file| file.main_class.is_some());
        let found = mains.map(|main| program(folder, main, &java, files)).collect();
        let found = preferring(found, |program: &Program| !is_test(folder, &program.main));
        let used = Vec::from_iter(found.iter().flat_map(|program| program.others.clone()));
        preferring(found, |program| !used.contains(&program.main))
    }

    fn build(&self, program: &Program, context: &Context) -> Result<Runnable, Refusal> {
        let built = if is_jar(&program.main) {
            build::jar(program, context)
        } else {
            build::sources(program, context)
        };
        Ok(Runnable { copies_per_core: 8, ..built? })
    }

    fn command(&self, name: &str, context: &Context) -> Option<Result<(Launch, Grants), Refusal>> {
        (name == "java").then(|| build::tool(name, context).map(|java| (build::start(&java), java.grants())))
    }
}

/// The Java machine, for another language that runs on it.
pub(super) fn machine(context: &Context) -> Result<(Launch, Grants), Refusal> {
    build::tool("java", context).map(|java| (build::at_home(build::start(&java)), java.grants()))
}

fn is_jar(file: &Path) -> bool {
    ending(file) == "jar"
}

fn program(folder: &Path, main: &JavaFile, java: &[JavaFile], files: &[PathBuf]) -> Program {
    let is_library =
        |file: &&PathBuf| is_jar(file) && ["lib", "libs"].iter().any(|name| folder_of(file).ends_with(name));
    Program {
        toolchain: &Java,
        root: folder.to_owned(),
        main: main.path.clone(),
        others: main.needs(java).into_iter().map(|file| file.path.clone()).collect(),
        libraries: files.iter().filter(is_library).cloned().collect(),
    }
}

/// The folder that the names of packages start from.
fn package_root(home: &Path, package: &[String]) -> PathBuf {
    let (package, depth): (PathBuf, _) = (package.iter().collect(), package.len());
    let home = if depth == 0 { home.to_owned() } else { home.canonicalize().unwrap_or(home.to_owned()) };
    home.ancestors().nth(depth).filter(|_| home.ends_with(package)).unwrap_or(&home).to_owned()
}

fn java_files(files: &[PathBuf]) -> Vec<JavaFile> {
    files.iter().filter(|file| ending(file) == "java").map(|file| JavaFile::read(file)).collect()
}

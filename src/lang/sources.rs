//! Programs that must be built before they run.

use std::path::{Path, PathBuf};

use super::code::{pattern, read_source, tokens};
use super::files::{self, ending, folder_of, is_test, preferring};
use super::java::JavaFile;
use super::shown;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Compiled {
    Java,
    C,
    Cpp,
}

impl Compiled {
    pub(crate) fn of(path: &Path) -> Option<Self> {
        match &*ending(path) {
            "java" => Some(Self::Java),
            "c" => Some(Self::C),
            "cpp" | "cc" | "cxx" => Some(Self::Cpp),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub(crate) struct Sources {
    pub(crate) language: Compiled,
    /// Where it is run from.
    pub(crate) folder: PathBuf,
    pub(crate) main: PathBuf,
    /// For Java, the files that it needs. For C and C++, those that it may need, which the linker decides.
    pub(crate) others: Vec<PathBuf>,
    /// Headers and jars.
    pub(crate) libraries: Vec<PathBuf>,
}

impl Sources {
    /// The program of one file, which the user named.
    pub(super) fn around(main: &Path, language: Compiled) -> Result<Self, String> {
        let no_main = || format!("{} has no `main`; name the file that has, or its folder", shown(main));
        let home = folder_of(main);
        let main = home.join(main.file_name().unwrap_or_default());
        if language != Compiled::Java {
            let mut files = files::under(home);
            files.retain(|file| folder_of(file) == home || is_header(file) || home.ends_with("src"));
            return has_c_main(&main).then(|| Self::of_c(home, &main, &files)).ok_or_else(no_main);
        }
        let file = JavaFile::read(&main);
        file.main_class.as_ref().ok_or_else(no_main)?;
        let root = package_root(home, &file.package);
        let files = files::under(&root);
        Ok(Self::of_java(&root, &file, &java_files(&files), &files))
    }

    /// Each program among the `files` of a folder, but for tests and those that another one uses.
    pub(super) fn within(folder: &Path, files: &[PathBuf]) -> Vec<Self> {
        let java = java_files(files);
        let java_mains = java.iter().filter(|file| file.main_class.is_some());
        let mut found: Vec<Self> = java_mains.map(|main| Self::of_java(folder, main, &java, files)).collect();
        found = preferring(found, |program| !is_test(folder, &program.main));
        let used: Vec<PathBuf> = found.iter().flat_map(|program| program.others.clone()).collect();
        found = preferring(found, |program| !used.contains(&program.main));

        let c_mains = files.iter().filter(|file| is_c(file) && has_c_main(file));
        found.extend(c_mains.map(|main| Self::of_c(folder, main, files)));
        preferring(found, |program| !is_test(folder, &program.main))
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &PathBuf> {
        [&self.main].into_iter().chain(&self.others).chain(&self.libraries)
    }

    fn of_java(folder: &Path, main: &JavaFile, java: &[JavaFile], files: &[PathBuf]) -> Self {
        let is_library = |file: &&PathBuf| {
            ending(file) == "jar" && ["lib", "libs"].iter().any(|name| folder_of(file).ends_with(name))
        };
        Self {
            language: Compiled::Java,
            folder: folder.to_owned(),
            main: main.path.clone(),
            others: main.needs(java).into_iter().map(|file| file.path.clone()).collect(),
            libraries: files.iter().filter(is_library).cloned().collect(),
        }
    }

    fn of_c(folder: &Path, main: &Path, files: &[PathBuf]) -> Self {
        let text = read_source(main);
        let include = pattern(r#"(?m)^\s*#\s*include\s*"([^"]+)""#);
        let included: Vec<String> =
            include.captures_iter(&text).map(|found| found[1].to_lowercase()).collect();
        let is_included = |file: &Path| {
            included.iter().any(|name| Path::new(&file.to_string_lossy().to_lowercase()).ends_with(name))
        };
        let beside_src =
            if folder.ends_with("src") { files::under(&folder.join("../include")) } else { Vec::new() };
        let is_part = |file: &&PathBuf| is_c(file) && !is_included(file) && !has_c_main(file);
        Self {
            language: Compiled::of(main).unwrap_or(Compiled::C),
            folder: folder.to_owned(),
            main: main.to_owned(),
            others: files.iter().filter(is_part).cloned().collect(),
            libraries: files.iter().chain(&beside_src).filter(|file| is_header(file)).cloned().collect(),
        }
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

fn is_c(file: &Path) -> bool {
    matches!(Compiled::of(file), Some(Compiled::C | Compiled::Cpp))
}

fn is_header(file: &Path) -> bool {
    matches!(&*ending(file), "h" | "hpp" | "hh" | "hxx")
}

fn has_c_main(file: &Path) -> bool {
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

//! The libraries that a project of Maven's or Gradle's names, as far as those tools have fetched them.
//!
//! Neither tool is run: Gradle needs the network to talk to itself, and the plain build is what keeps the agent.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use crate::lang::code::{pattern, read_source};
use crate::lang::files::{self, ending};
use crate::lang::toolchain::{Context, Program};
use crate::refusal::Refusal;
use crate::sandbox::is_common;

/// Each file that describes a project, and the command that fetches what it names.
const MANIFESTS: [(&str, &str); 3] =
    [("pom.xml", "mvn compile"), ("build.gradle", "gradle build"), ("build.gradle.kts", "gradle build")];

/// From a project's folder down to `src/main/java`.
const FOLDERS_UP: usize = 3;
const MAX_LIBRARIES: usize = 200;

#[derive(Default)]
pub(super) struct Packages {
    pub(super) jars: Vec<PathBuf>,
    /// The first that the project names and that is not installed, with the command that fetches it.
    missing: Option<(String, &'static str)>,
}

struct Library {
    group: String,
    name: String,
    /// `None` where it is set elsewhere.
    version: Option<String>,
}

impl Packages {
    pub(super) fn of(program: &Program, context: &Context) -> Self {
        let top = program.root.ancestors().take(1 + FOLDERS_UP).last().unwrap_or(&program.root);
        let above = program.main.ancestors().skip(1).take_while(|it| it.starts_with(top) && !is_common(it));
        let mut manifests =
            above.flat_map(|folder| MANIFESTS.map(|(name, fetch)| (folder.join(name), fetch)));
        let fence = &context.sandbox.policy().fence;
        let Some((manifest, fetch)) = manifests.find(|(file, _)| fence.admits_target(file)) else {
            return Self::default();
        };

        let (mut packages, mut seen) = (Self::default(), Vec::new());
        let mut wanted = VecDeque::from(named_in(&manifest, "test"));
        let own = wanted.len();
        // The nearest version wins, as in Maven.
        while let Some(library) = wanted.pop_front().filter(|_| seen.len() < MAX_LIBRARIES) {
            let id = format!("{}:{}", library.group, library.name);
            if seen.contains(&id) {
                continue;
            }
            let files = library.installed();
            let jar = files
                .iter()
                .filter(|file| ending(file) == "jar")
                .min_by_key(|it| it.file_name().map(|it| it.len()));
            if jar.is_none() && seen.len() < own {
                packages.missing.get_or_insert((id.clone(), fetch));
            }
            packages.jars.extend(jar.cloned());
            wanted.extend(
                files.iter().filter(|it| ending(it) == "pom").flat_map(|it| named_in(it, "test|provided")),
            );
            seen.push(id);
        }
        packages
    }

    /// The library that is missing, if the compiler's `messages` show the lack of one.
    pub(super) fn lack(&self, messages: &str) -> Option<Refusal> {
        let (library, fetch) = self.missing.as_ref().filter(|_| messages.contains("does not exist"))?;
        Some(Refusal::MissingTool { tool: library.clone(), advice: format!("run `{fetch}` in its folder") })
    }
}

impl Library {
    /// The files of its version, or of the last one that is there if it has none.
    fn installed(&self) -> Vec<PathBuf> {
        let home = std::env::home_dir().unwrap_or_default();
        let gradle = std::env::var_os("GRADLE_USER_HOME").map_or(home.join(".gradle"), PathBuf::from);
        let shelves = [
            home.join(".m2/repository").join(self.group.replace('.', "/")).join(&self.name),
            gradle.join("caches/modules-2/files-2.1").join(&self.group).join(&self.name),
        ];
        let versions = shelves.iter().flat_map(|shelf| files::listing(shelf));
        let fitting = versions.filter(|folder| self.version.as_ref().is_none_or(|it| folder.ends_with(it)));
        let with_a_jar = |files: &Vec<PathBuf>| files.iter().any(|file| ending(file) == "jar");
        fitting.map(|folder| files::under(&folder)).rfind(with_a_jar).unwrap_or_default()
    }
}

/// What a manifest depends on, but for the `idle` scopes.
fn named_in(manifest: &Path, idle: &str) -> Vec<Library> {
    let text = read_source(manifest);
    let part = r"\w[\w.-]*";
    let library = |group: &str, name: &str, version: Option<&str>| Library {
        group: group.to_owned(),
        name: name.to_owned(),
        version: version.map(str::to_owned),
    };
    if !matches!(&*ending(manifest), "pom" | "xml") {
        let line = format!(
            r#"(?m)^\s*(?:implementation|api|compile|compileOnly|runtimeOnly)\W+(?:group: ['"])?({part})(?::|['"], name: ['"])({part})(?::({part}))?"#
        );
        let read = |it: regex_lite::Captures| library(&it[1], &it[2], it.get(3).map(|it| it.as_str()));
        return pattern(&line).captures_iter(&text).map(read).collect();
    }

    let elsewhere = r"(?s)<!--.*?-->|<dependencyManagement>.*?</dependencyManagement>|<build>.*?</build>|<exclusions>.*?</exclusions>";
    let text = pattern(elsewhere).replace_all(&text, "");
    let is_idle = pattern(&format!("<scope>({idle})<|<optional>true<"));
    let fields = ["groupId", "artifactId", "version"].map(|tag| pattern(&format!(r"<{tag}>\s*({part})\s*<")));
    let dependencies =
        text.split("<dependency>").skip(1).filter_map(|rest| rest.split("</dependency>").next());
    let read = |dependency: &str| {
        let [group, name, version] =
            fields.each_ref().map(|it| Some(it.captures(dependency)?.get(1)?.as_str()));
        Some(library(group?, name?, version))
    };
    dependencies.filter(|dependency| !is_idle.is_match(dependency)).filter_map(read).collect()
}

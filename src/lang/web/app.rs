//! A bundler's project, whose pages work only once it is built.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::is_page;
use crate::lang::code::{pattern, read_source};
use crate::lang::files::{folder_of, under};
use crate::lang::node::Node;
use crate::lang::tool::{Tool, unbuilt};
use crate::lang::toolchain::{Context, Toolchain};
use crate::refusal::Refusal;
use crate::sandbox::{Launch, Original, Workspace};
use crate::text::shown;

/// Where tools put a built app, whose addresses start from there.
pub(super) const BUILT: [&str; 3] = ["dist", "build", "out"];

/// Vite is first, since it is also the base of other tools.
const BUNDLERS: [&str; 7] =
    ["vite", "react-scripts", "@vue/cli-service", "@angular/cli", "next", "parcel", "webpack"];

/// Where the page that a build starts from is kept.
const SOURCE_PAGES: [&str; 3] = ["index.html", "public/index.html", "src/index.html"];

/// Not the project's own script, which also checks types: its author can play the game whatever those say.
const VITE: [&str; 7] = ["exec", "--", "vite", "build", "--base=/", "--outDir=dist", "--minify=false"];

const VARIABLES: [(&str, &str); 4] = [
    ("npm_config_offline", "true"),
    ("npm_config_update_notifier", "false"),
    ("GENERATE_SOURCEMAP", "false"),
    ("NO_COLOR", "1"),
];

pub(super) struct App {
    pub(super) root: PathBuf,
    bundler: &'static str,
}

impl App {
    /// The app in the folder `root`, unless that has a page which works as it stands.
    pub(super) fn at(root: &Path) -> Option<Self> {
        let manifest: Value = serde_json::from_str(&read_source(&root.join("package.json"))).ok()?;
        let is_used = |name: &&str| {
            ["dependencies", "devDependencies"].iter().any(|list| manifest[list][name].is_string())
        };
        let app = Self { root: root.to_owned(), bundler: BUNDLERS.into_iter().find(is_used)? };

        app.is_unbuilt().then_some(app)
    }

    fn is_unbuilt(&self) -> bool {
        let Some(page) = self.page() else {
            let pages = Vec::from_iter(under(&self.root).into_iter().filter(|file| is_page(file)));
            let is_built = |page: &Path| BUILT.iter().any(|name| page.starts_with(self.root.join(name)));
            let is_template = |page: &PathBuf| is_built(page) || !read_source(page).contains("<script");
            // A console game may use a bundler too.
            return self.bundler == "next" || !pages.is_empty() && pages.iter().all(is_template);
        };
        let (text, script) = (read_source(&page), pattern(r#"<script[^>]*\ssrc=["']/?([^"':?]+)["']"#));
        let is_missing = |name: &str| !folder_of(&page).join(name).exists();
        !text.contains("<script")
            || pattern(r#"%PUBLIC_URL%|<%|src=["'][^"']*(\.(jsx|tsx?)|/src/main\.js)["']"#).is_match(&text)
            || self.is_installed()
                && (text.contains("module") || script.captures_iter(&text).any(|found| is_missing(&found[1])))
    }

    /// The app whose [`Self::main_file`] is `file`.
    pub(super) fn of(file: &Path) -> Option<Self> {
        let file = file.canonicalize().ok()?;
        file.ancestors().skip(1).take(2).filter_map(Self::at).find(|app| app.main_file() == file)
    }

    pub(super) fn main_file(&self) -> PathBuf {
        self.page().unwrap_or_else(|| self.root.join("package.json"))
    }

    pub(super) fn is_installed(&self) -> bool {
        let root = self.root.canonicalize().unwrap_or_default();
        root.ancestors().any(|folder| folder.join("node_modules").join(self.bundler).is_dir())
    }

    /// Builds it in a copy, and gives the page that this made.
    pub(super) fn build(&self, context: &Context) -> Result<(Workspace, PathBuf), Refusal> {
        if !self.is_installed() {
            let install = shell_words::join(["npm", "install", "--prefix", &shown(&self.root)]);
            return Err(Refusal::MissingTool {
                tool: self.bundler.to_owned(),
                advice: format!("it is an app whose packages are not installed, so run: {install}"),
            });
        }
        let root = self.root.canonicalize().map_err(Refusal::unreadable(&self.root))?;
        let npm = Tool::find(&["npm"], "an app is built by npm, which comes with Node.js")?;
        let grants =
            Node.command("node", context).transpose()?.map_or_else(|| npm.grants(), |(_, grants)| grants);
        let packages = Vec::from_iter(root.ancestors().map(|folder| folder.join("node_modules")));
        let original = Original::of(&root, &[], context.sandbox.policy())?.with_packages(packages.clone());
        let original = packages.iter().fold(original, |original, folder| original.with_room_in(folder));
        let workspace = context.confined(original, grants).workspace()?;

        let launch =
            Launch::of("npm").args(if self.bundler == "vite" { &VITE[..] } else { &["run", "build"] });
        workspace.run(&launch.envs(VARIABLES), context.wait())?.map_err(|printed| unbuilt(&printed))?;

        let copy = workspace.copy_of(&root);
        let pages =
            BUILT.iter().flat_map(|name| under(&copy.join(name))).filter(|file| file.ends_with("index.html"));
        let modified = |file: &Path| file.metadata().and_then(|about| about.modified()).ok();
        let made = pages.filter(|page| {
            modified(page) != page.strip_prefix(&copy).ok().and_then(|it| modified(&root.join(it)))
        });
        // Some builds make only a script, for a page that stays where it is.
        let page =
            made.chain(Self { root: copy.clone(), ..*self }.page()).find_map(|page| page.canonicalize().ok());
        let is_its_own =
            |page: &PathBuf| workspace.path().canonicalize().is_ok_and(|own| page.starts_with(own));
        let page = page.filter(is_its_own).ok_or_else(|| {
            Refusal::NoProgram(
                "`npm run build` made no index.html in dist, build or out. An app that needs its server cannot be \
                 played; export it as plain files, and name their folder"
                    .to_owned(),
            )
        })?;
        Ok((workspace, page))
    }

    fn page(&self) -> Option<PathBuf> {
        SOURCE_PAGES.iter().map(|name| self.root.join(name)).find(|page| page.is_file())
    }
}

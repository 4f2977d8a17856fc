//! A folder in which one copy of a bot, or its compiler, may write.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::process::Command;
use std::sync::Arc;

use process_wrap::std::ChildWrapper;
use tempfile::TempDir;
use walkdir::WalkDir;

use super::child::{Child, Pipes, scratch_root};
use super::fence::home;
use super::launch::{Folder, Grants, Launch, NO_SHELL};
use super::monitor::Sandbox;
use super::original::{Entry, MIRROR, Original, mirrored};
use super::system::Confinement;
use crate::refusal::Refusal;
use crate::text::printable;
use crate::trace::{Event, trace};

/// All that a confined process gets of our environment, beside what its toolchain names.
const INHERITED: [&str; 7] = ["LANG", "LANGUAGE", "LC_ALL", "LC_CTYPE", "TZ", "USER", "LOGNAME"];

/// Where tools build. What a run adds there is left for the next, which would only build it again.
const BUILT: [&str; 5] = ["bin", "obj", "target", "build", "__pycache__"];

/// A new, empty folder of our own. It is removed when we end, even if we are killed.
pub(crate) fn scratch_folder() -> Result<TempDir, Refusal> {
    let made = scratch_root().and_then(|root| tempfile::Builder::new().prefix("").tempdir_in(root));
    made.map_err(Refusal::Scratch)
}

/// What a bot's workspaces are made from.
#[derive(Clone)]
pub(crate) struct Blueprint {
    sandbox: Sandbox,
    /// `None` to work in the user's current folder itself.
    original: Option<Arc<Original>>,
    /// `None` to keep the user's rights.
    grants: Option<Grants>,
}

impl Blueprint {
    /// Confined, unless the policy lifts that.
    pub(crate) fn confined(sandbox: &Sandbox, original: Arc<Original>, grants: Grants) -> Self {
        let grants = Some(grants).filter(|_| !sandbox.policy().is_lifted);
        Self { sandbox: sandbox.clone(), original: Some(original), grants }
    }

    /// For a command of the user's own.
    pub(crate) fn trusted(sandbox: &Sandbox, original: Option<Original>) -> Self {
        Self { sandbox: sandbox.clone(), original: original.map(Arc::new), grants: None }
    }

    pub(crate) fn workspace(&self) -> Result<Workspace, Refusal> {
        let scratch = scratch_folder()?;
        let confined = self.original.as_deref().zip(self.grants.as_ref());
        let confinement = confined
            .map(|(original, grants)| Confinement::new(&self.sandbox, original, grants, scratch.path()));
        let workspace = Workspace { blueprint: self.clone(), scratch, confinement };
        workspace.lay_out().map_err(Refusal::Scratch)?;
        Ok(workspace)
    }
}

/// Holds a copy of the project under its own name, a `HOME` and a `TMPDIR`. Dropping it removes them.
pub(crate) struct Workspace {
    blueprint: Blueprint,
    scratch: TempDir,
    confinement: Option<Confinement>,
}

impl Workspace {
    pub(crate) fn path(&self) -> &Path {
        self.scratch.path()
    }

    pub(crate) fn temporary(&self) -> PathBuf {
        self.path().join("tmp")
    }

    /// For what a compiler makes.
    pub(crate) fn output(&self) -> PathBuf {
        self.temporary().join("built")
    }

    /// Leaves its files until we end.
    pub(crate) fn keep(self) {
        let _ = self.scratch.keep();
    }

    /// The copy of the user's `path`, which is absolute.
    pub(crate) fn copy_of(&self, path: &Path) -> PathBuf {
        mirrored(self.path(), path)
    }

    /// Takes the place of the copy out of a bot's `text`, since it means nothing to the user.
    pub(crate) fn as_at_home(&self, text: &str) -> String {
        let project = self.blueprint.original.iter().map(|original| self.copy_of(&original.root));
        let places = project.map(|project| format!("{}{MAIN_SEPARATOR}", project.display()));
        let places = places.chain([self.path().join(MIRROR).display().to_string()]);
        places.fold(text.to_owned(), |text, place| text.replace(&place, ""))
    }

    /// Makes it as the user left the original. Nothing may be running in it.
    pub(crate) fn restore(&self) -> Result<(), Refusal> {
        let is_untouched = self.confinement.as_ref().is_some_and(|confinement| !confinement.take_changes());
        if is_untouched { Ok(()) } else { self.lay_out().map_err(Refusal::Scratch) }
    }

    pub(super) fn spawn(
        &self,
        launch: &Launch,
        terminal: Option<&Path>,
        start: impl FnOnce(Command) -> io::Result<Box<dyn ChildWrapper>> + Send,
    ) -> Result<(Child, Pipes), Refusal> {
        let sandbox = &self.blueprint.sandbox;
        sandbox.check()?;
        let confined = |command| match &self.confinement {
            Some(confinement) => confinement.spawn(terminal, || start(command)),
            None => start(command),
        };
        let started = Child::spawn(self.command(launch), sandbox, self.path(), confined);
        let (child, pipes) =
            started.map_err(|cause| unstartable(&launch.program.to_string_lossy(), cause))?;
        let rights = if self.confinement.is_some() { "confined" } else { "unconfined" };
        trace(Event::Launched(child.id()), format_args!("{launch} ({rights})"));
        Ok((child, pipes))
    }

    fn command(&self, launch: &Launch) -> Command {
        let mut command = Command::new(&launch.program);
        for &(flag, folder) in &launch.folder_flags {
            let path = match folder {
                Folder::Home if self.confinement.is_none() => continue,
                Folder::Home => self.home(),
                Folder::Temporary => self.temporary(),
            };
            command.arg(OsString::from_iter([flag.as_ref(), path.as_os_str()]));
        }
        command.args(&launch.arguments);
        if let Some(grants) = &self.blueprint.grants {
            let names = INHERITED.iter().chain(&grants.inherited);
            command.env_clear().envs(names.filter_map(|name| Some((name, std::env::var_os(name)?))));
            command.env("HOME", self.home());
        }
        if let Some(original) = &self.blueprint.original {
            let folder = self.copy_of(&original.root.join(&launch.folder));
            command.current_dir(&folder).env("PWD", folder).env("TMPDIR", self.temporary());
        }
        command.env("PATH", search_path(self.blueprint.grants.as_ref(), &launch.programs));
        command.envs(launch.variables.iter().cloned());
        command
    }

    fn home(&self) -> PathBuf {
        home().map_or_else(|| self.temporary(), |home| self.copy_of(&home))
    }

    /// Removes what should not be there, and then adds what is missing.
    fn lay_out(&self) -> io::Result<()> {
        let Some(original) = &self.blueprint.original else { return Ok(()) };
        let entries = original.entries.iter().map(|(path, entry)| (self.copy_of(path), (&**path, entry)));
        let mut missing = BTreeMap::from_iter(entries);
        let project = self.copy_of(&original.root);

        for found in WalkDir::new(self.path()).min_depth(1).contents_first(true).into_iter().flatten() {
            let (path, about) = (found.path(), found.metadata()?);
            let is_built = || {
                let mut steps = path.strip_prefix(&project).into_iter().flatten();
                steps.any(|step| BUILT.iter().any(|&name| step == name))
            };
            match missing.get(path) {
                Some((_, Entry::Folder)) if about.is_dir() => _ = missing.remove(path),
                Some((_, Entry::Link(_))) if about.is_symlink() => _ = missing.remove(path),
                Some((_, wanted)) if about.is_file() && **wanted == Entry::file(&about) => {
                    _ = missing.remove(path)
                }
                None if is_built() => {}
                // It stays if it leads to something that does.
                _ if about.is_dir() => _ = fs::remove_dir(path),
                _ => fs::remove_file(path)?,
            }
        }

        let home = self.confinement.as_ref().map(|_| self.home());
        [project, self.temporary()].iter().chain(&home).try_for_each(fs::create_dir_all)?;
        missing.into_iter().try_for_each(|(copy, (path, entry))| self.put(original, path, entry, &copy))
    }

    fn put(&self, original: &Original, path: &Path, entry: &Entry, copy: &Path) -> io::Result<()> {
        match entry {
            Entry::Folder => fs::create_dir_all(copy),
            Entry::Text(text) => io::Write::write_all(&mut File::create_new(copy)?, text.as_bytes()),
            Entry::Link(target) => {
                let is_copied = target != path && original.entries.contains_key(target);
                symlink(if is_copied { self.copy_of(target) } else { target.clone() }, copy)
            }
            Entry::File { modified, .. } => {
                // The bot could not read it either.
                let Ok(mut source) = File::open(path) else { return Ok(()) };
                let mut file = File::create_new(copy)?;
                io::copy(&mut source, &mut file)?;
                let mode = source.metadata()?.permissions().mode();
                file.set_permissions(PermissionsExt::from_mode(mode & 0o777 | 0o600))?;
                modified.map_or(Ok(()), |time| file.set_modified(time))
            }
        }
    }
}

/// With `grants`, the toolchain's own programs come first, and a version manager's shims would not work.
fn search_path(grants: Option<&Grants>, last: &[PathBuf]) -> OsString {
    let (path, closed) = (std::env::var_os("PATH").unwrap_or_default(), grants.and_then(|_| home()));
    let usual = std::env::split_paths(&path)
        .filter(|folder| closed.as_ref().is_none_or(|it| !folder.starts_with(it)));
    let first = grants.into_iter().flat_map(|grants| grants.programs.clone());
    std::env::join_paths(first.chain(usual).chain(last.to_vec())).unwrap_or(path)
}

fn unstartable(program: &str, cause: io::Error) -> Refusal {
    let advice = match cause.kind() {
        io::ErrorKind::NotFound => NO_SHELL,
        _ => "make it executable, or name its interpreter first, as in python3 bot.py",
    };
    Refusal::Unstartable { program: printable(program), cause, advice }
}

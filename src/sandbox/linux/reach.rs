//! The files and ports that a confined process may reach.

use std::fs;
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use landlock::{
    ABI, Access, AccessFs, AccessNet, NetPort, Ruleset, RulesetAttr, RulesetCreated, RulesetCreatedAttr,
    RulesetError, Scope, make_bitflags, path_beneath_rules,
};
use walkdir::WalkDir;

use crate::sandbox::fence::home;
use crate::sandbox::launch::{Grants, Network};
use crate::sandbox::original::{Original, is_hidden};

/// The latest that this was written for. An older kernel enforces the part that it knows.
const LANDLOCK: ABI = ABI::V9;

const SYSTEM: [&str; 19] = [
    "/bin",
    "/etc",
    "/gnu/store",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/opt",
    "/proc",
    "/run/current-system",
    "/run/systemd/resolve",
    "/sbin",
    "/snap",
    "/sys",
    "/usr",
    "/var/cache/fontconfig",
    "/var/lib/ca-certificates",
    "/dev/random",
    "/dev/urandom",
];
const DEVICES: [&str; 4] = ["/dev/null", "/dev/zero", "/dev/full", "/dev/tty"];

/// The C library keeps a program's semaphores here, and Python its shared memory, under these names.
const SHARED_MEMORY: &str = "/dev/shm";
const SHARED_NAMES: [&str; 2] = ["sem.", "psm_"];

/// What root keeps from everyone else, such as the machine's passwords and keys.
static SECRETS: LazyLock<Vec<PathBuf>> = LazyLock::new(|| {
    let is_secret =
        |entry: &walkdir::DirEntry| entry.metadata().is_ok_and(|about| about.permissions().mode() & 4 == 0);
    let depth = if rustix::process::geteuid().is_root() { 2 } else { 0 };
    let entries = WalkDir::new("/etc").max_depth(depth).into_iter().flatten();
    entries.filter(is_secret).map(walkdir::DirEntry::into_path).collect()
});

pub(super) struct Reach {
    pub(super) workspace: PathBuf,
    /// The user's own folder.
    pub(super) root: PathBuf,
    /// The system, the toolchain and the packages.
    installed: Vec<PathBuf>,
    /// As much of the user's own folder as is given.
    project: Vec<PathBuf>,
    pub(super) network: Network,
}

impl Reach {
    pub(super) fn new(original: &Original, grants: &Grants, workspace: &Path, barred: &[PathBuf]) -> Self {
        // The user's folders or our scratch may lie within the system's folders, and a project within a toolchain's.
        let scratch = workspace.parent().map(Path::to_owned);
        let holes = [home(), std::env::current_dir().ok(), scratch, Some(original.root.clone())]
            .into_iter()
            .flatten();
        let holes =
            Vec::from_iter(holes.chain(barred.iter().chain(&original.withheld).chain(&*SECRETS).cloned()));

        let system = SYSTEM.iter().filter_map(|folder| fs::canonicalize(folder).ok());
        let installed = system.chain(grants.readable.iter().chain(&original.packages).cloned());
        let is_barred = |path: &PathBuf| barred.iter().any(|barred| path.starts_with(barred));
        let project = Some(original.root.clone()).filter(|root| root.is_absolute());
        Self {
            workspace: workspace.to_owned(),
            root: original.root.clone(),
            installed: installed
                .filter(|path| !is_barred(path))
                .flat_map(|path| without(path, &holes))
                .collect(),
            project: project.into_iter().flat_map(|root| without(root, &holes)).collect(),
            network: grants.network,
        }
    }

    /// `path` is absolute, and without links.
    pub(super) fn can_read(&self, path: &Path) -> bool {
        let is_public = || !path.ancestors().take_while(|&above| above != self.root).any(is_hidden);
        self.can_write(path) || self.is_installed(path) || is_within(path, &self.project) && is_public()
    }

    pub(super) fn can_write(&self, path: &Path) -> bool {
        let is_shared =
            |name: &Path| SHARED_NAMES.iter().any(|start| name.to_string_lossy().starts_with(start));
        path.starts_with(&self.workspace)
            || DEVICES.iter().any(|device| path == Path::new(device))
            || path.strip_prefix(SHARED_MEMORY).is_ok_and(is_shared)
    }

    pub(super) fn is_installed(&self, path: &Path) -> bool {
        is_within(path, &self.installed)
    }

    pub(super) fn ruleset(&self, terminal: Option<&Path>) -> io::Result<RulesetCreated> {
        let build = || -> Result<_, RulesetError> {
            let mut ruleset = Ruleset::default().handle_access(AccessFs::from_all(LANDLOCK))?;
            if self.network != Network::Any {
                ruleset = ruleset.handle_access(AccessNet::from_all(LANDLOCK))?;
            }
            let nodes = make_bitflags!(AccessFs::{MakeChar | MakeBlock});
            let files = make_bitflags!(AccessFs::{ReadFile | WriteFile | Truncate | MakeReg | RemoveFile});
            let readable = self.installed.iter().chain(&self.project);
            let ruleset = ruleset
                .scope(Scope::from_all(LANDLOCK))?
                .create()?
                .add_rules(path_beneath_rules(readable, AccessFs::from_read(LANDLOCK)))?
                .add_rules(path_beneath_rules(
                    DEVICES.map(Path::new).into_iter().chain(terminal),
                    AccessFs::from_file(LANDLOCK),
                ))?
                .add_rules(path_beneath_rules([SHARED_MEMORY], files))?
                .add_rules(path_beneath_rules([&self.workspace], AccessFs::from_all(LANDLOCK) & !nodes))?;
            match self.network {
                Network::Port(port) => ruleset.add_rule(NetPort::new(port, AccessNet::ConnectTcp)),
                Network::None | Network::Any => Ok(ruleset),
            }
        };
        build().map_err(io::Error::other)
    }
}

fn is_within(path: &Path, folders: &[PathBuf]) -> bool {
    let path = path.as_os_str().as_encoded_bytes();
    // This runs for every file that a bot opens, and `Path::starts_with` is many times slower.
    let is_below = |folder: &PathBuf| {
        matches!(path.strip_prefix(folder.as_os_str().as_encoded_bytes()), Some([] | [b'/', ..]))
    };
    folders.iter().any(is_below)
}

/// Landlock only grants whole trees. So one with holes in it is granted as the branches that have none.
fn without(tree: PathBuf, holes: &[PathBuf]) -> Vec<PathBuf> {
    let inner =
        Vec::from_iter(holes.iter().filter(|hole| hole.starts_with(&tree) && **hole != tree).cloned());
    if inner.is_empty() {
        return vec![tree];
    }
    let entries = fs::read_dir(&tree).into_iter().flatten().flatten();
    // A rule for a link would hold for whatever it leads to.
    let branches = entries.filter(|entry| entry.file_type().is_ok_and(|kind| !kind.is_symlink()));
    let branches = branches.map(|entry| entry.path()).filter(|branch| !inner.contains(branch));
    branches.flat_map(|branch| without(branch, &inner)).collect()
}

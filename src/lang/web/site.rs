//! A page, with the folders that its own server would join.

use std::path::{Path, PathBuf};

use super::app::App;
use super::libraries::Libraries;
use crate::lang::files::folder_of;
use crate::lang::toolchain::Context;
use crate::refusal::Refusal;
use crate::sandbox::{Fence, Workspace, is_common};

/// The folders whose files a server gives to anyone.
const STATIC: [&str; 3] = ["static", "public", "wwwroot"];

/// All its paths are absolute, and without links.
pub(crate) struct Site {
    /// Where addresses start from.
    pub(crate) root: PathBuf,
    pub(crate) page: PathBuf,
    /// Where a file is looked for that is not at its address, the nearest to the page first.
    pub(crate) statics: Vec<PathBuf>,
    pub(crate) libraries: Libraries,
    pub(crate) fence: Fence,
    /// Holds an app that we have built.
    _workspace: Option<Workspace>,
}

impl Site {
    /// For the page `file` in `folder`. An app is built first.
    pub(crate) fn open(folder: &Path, file: &Path, context: &Context) -> Result<Self, Refusal> {
        let fence = &context.sandbox.policy().fence;
        let Some(app) = App::of(file).filter(|app| fence.admits(&app.root)) else {
            return Self::as_it_stands(folder, file, fence.clone());
        };
        let (workspace, page) =
            app.build(context).map_err(|refusal| refusal.during("while it was being built"))?;
        Ok(Self {
            root: folder_of(&page).to_owned(),
            page,
            statics: Vec::new(),
            libraries: Libraries::above(&app.root, fence.clone()),
            fence: Fence::default(),
            _workspace: Some(workspace),
        })
    }

    pub(crate) fn as_it_stands(folder: &Path, file: &Path, fence: Fence) -> Result<Self, Refusal> {
        let root = Path::new(".").join(folder).canonicalize().map_err(Refusal::unreadable(folder))?;
        let page = file.canonicalize().map_err(Refusal::unreadable(file))?;
        // A folder of templates lies beside that of their files.
        let top = root.parent().filter(|above| !is_common(above)).unwrap_or(&root);
        let places = page.ancestors().skip(1).take_while(|folder| folder.starts_with(top));
        let is_a_folder = |path: &PathBuf| path.symlink_metadata().is_ok_and(|about| about.is_dir());
        let statics =
            places.flat_map(|folder| STATIC.map(|name| folder.join(name))).filter(is_a_folder).collect();
        let libraries = Libraries::above(folder_of(&page), fence.clone());
        Ok(Self { root, page, statics, libraries, fence, _workspace: None })
    }
}

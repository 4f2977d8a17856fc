//! The installed packages that stand in for a CDN.

use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::lang::code::{pattern, read_source};
use crate::lang::files::ending;
use crate::sandbox::Fence;

/// Where a package keeps what a CDN serves from its top.
const BUILT: [&str; 4] = ["", "dist", "umd", "lib"];

pub(crate) struct Libraries {
    /// The nearest first.
    folders: Vec<PathBuf>,
    fence: Fence,
}

impl Libraries {
    /// Those that Node.js would find from `folder`.
    pub(super) fn above(folder: &Path, fence: Fence) -> Self {
        let folders = folder.ancestors().filter_map(|folder| folder.join("node_modules").canonicalize().ok());
        Self { folders: folders.filter(|folder| folder.ends_with("node_modules")).collect(), fence }
    }

    /// The script or style for the `path` of an address at a CDN, from a package of the same major version.
    pub(crate) fn file(&self, path: &str) -> Option<PathBuf> {
        // As in `/jquery-3.7.1.min.js`, `/ajax/libs/jquery/3.7.1/jquery.js` and `/npm/jquery@3/dist/jquery.js`.
        let version = pattern(r"[-@/]v?(\d+)(?:\.\d+)*(/|\.|$)|[-@]latest");
        let major = version.captures(path).and_then(|found| Some(found.get(1)?.as_str()));
        let path = version.replace(path, "$2");
        let steps = Vec::from_iter(path.split('/').filter(|step| !step.is_empty()));
        if steps.iter().any(|step| step.starts_with('.') || step.contains(['\\', ':'])) {
            return None;
        }
        let places = self.folders.iter().flat_map(|folder| (0..steps.len()).map(move |at| (folder, at)));
        places.into_iter().find_map(|(folder, at)| {
            let name = steps[at].split('.').next()?;
            let file = in_package(&folder.join(name), &steps[at..], major)?.canonicalize().ok()?;
            (file.starts_with(folder) && self.fence.admits(&file)).then_some(file)
        })
    }
}

/// `steps` start with the one that names the package.
fn in_package(package: &Path, steps: &[&str], major: Option<&str>) -> Option<PathBuf> {
    let manifest: Value = serde_json::from_str(&read_source(&package.join("package.json"))).ok()?;
    if major.is_some() && manifest["version"].as_str()?.split('.').next() != major {
        return None;
    }
    let inner = match steps {
        [file] if file.contains('.') => (*file).to_owned(),
        [_] => ["unpkg", "jsdelivr", "main"].iter().find_map(|field| manifest[field].as_str())?.to_owned(),
        _ => steps[1..].join("/"),
    };
    let mut files = BUILT.iter().map(|folder| package.join(folder).join(&inner));
    files.find(|file| matches!(&*ending(file), "js" | "mjs" | "css") && file.is_file())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::files::write;

    #[test]
    fn each_form_of_address_leads_to_the_package_of_its_version() {
        let project = tempfile::tempdir().unwrap();
        let package = project.path().join("node_modules/jquery");
        write(&package.join("package.json"), r#"{"version": "3.7.1", "main": "dist/jquery.min.js"}"#)
            .unwrap();
        write(&package.join("dist/jquery.min.js"), "").unwrap();
        write(&project.path().join("own.js"), "").unwrap();
        let libraries = Libraries::above(&project.path().join("pages"), Fence::default());
        for (path, is_found) in [
            ("/jquery-3.6.0.min.js", true),
            ("/jquery-latest.min.js", true),
            ("/ajax/libs/jquery/3.5.1/jquery.min.js", true),
            ("/npm/jquery@3/dist/jquery.min.js", true),
            ("/jquery@3", true),
            ("/jquery-1.12.4.min.js", false),
            ("/ui/1.13.2/jquery-ui.min.js", false),
            ("/jquery/package.json", false),
            ("/jquery/../../own.js", false),
        ] {
            assert_eq!(libraries.file(path).is_some(), is_found, "{path}");
        }
    }
}

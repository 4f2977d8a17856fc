//! The files that a page may have: those of its site that are not hidden, wherever its links lead.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::sync::Mutex;

use percent_encoding::{NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

use crate::lang::{Site, entry_named};
use crate::sync::lock;
use crate::text::shown;

const MAX_FILE_BYTES: u64 = 256 << 20;

pub(super) struct Folder {
    pub(super) site: Site,
    scripts: Mutex<BTreeSet<String>>,
}

impl Folder {
    pub(super) fn of(site: Site) -> Self {
        Self { site, scripts: Mutex::default() }
    }

    /// The path in the address of the page, if that is served. An app's router knows its `index.html` as `/`.
    pub(super) fn address(&self) -> Option<String> {
        let Site { root, page, .. } = &self.site;
        let steps = page.strip_prefix(root).ok().filter(|_| self.is_public(root, page))?.iter();
        let path = String::from_iter(
            steps.map(|step| format!("/{}", utf8_percent_encode(&step.to_string_lossy(), NON_ALPHANUMERIC))),
        );
        Some(if path == "/index%2Ehtml" { "/".to_owned() } else { path.replace("%2E", ".") })
    }

    /// The file for the `path` of an address. An app may have been built to live one folder down.
    pub(super) fn file(&self, path: &str) -> Option<PathBuf> {
        let path = percent_decode_str(path).decode_utf8().ok()?;
        let steps = Vec::from_iter(path.split(['/', '\\']).filter(|step| !step.is_empty()));
        let is_a_name = |step: &&str| {
            !step.starts_with('.')
                && Path::new(step).components().all(|part| matches!(part, Component::Normal(_)))
        };
        if !steps.iter().all(is_a_name) {
            return None;
        }
        let Site { root, statics, .. } = &self.site;
        // A server puts a static folder at any address that it likes.
        let mut joined = (0..steps.len()).flat_map(|start| statics.iter().map(move |folder| (folder, start)));
        (self.follow(root, &steps))
            .or_else(|| joined.find_map(|(folder, start)| self.follow(folder, &steps[start..])))
            .or_else(|| self.follow(root, steps.get(1..).filter(|rest| rest.len() > 1)?))
    }

    pub(super) fn note_script(&self, file: &Path) {
        let name = file.strip_prefix(&self.site.root).ok().or(file.file_name().map(Path::new));
        lock(&self.scripts).extend(name.map(shown));
    }

    /// The pages and scripts that have been served.
    pub(super) fn scripts(&self) -> Vec<String> {
        lock(&self.scripts).iter().cloned().collect()
    }

    fn follow(&self, root: &Path, steps: &[&str]) -> Option<PathBuf> {
        let found = steps.iter().try_fold(root.to_owned(), |folder, name| entry_named(&folder, name))?;
        let file = if found.is_dir() { entry_named(&found, "index.html")? } else { found };
        let is_fit = |file: &PathBuf| {
            file.metadata().is_ok_and(|about| about.is_file() && about.len() <= MAX_FILE_BYTES)
        };
        file.canonicalize().ok().filter(|file| self.is_public(root, file) && is_fit(file))
    }

    fn is_public(&self, root: &Path, real_path: &Path) -> bool {
        let is_hidden = |step: &std::ffi::OsStr| step.as_encoded_bytes().starts_with(b".");
        self.site.fence.admits(real_path)
            && real_path.strip_prefix(root).is_ok_and(|inner| !inner.iter().any(is_hidden))
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::sandbox::Fence;

    #[test]
    fn only_what_is_in_the_folder_and_not_hidden_is_served() {
        let outer = tempfile::tempdir().unwrap();
        for file in [
            "secret.txt",
            "site/index.html",
            "site/js/My app.js",
            "site/.env",
            "site/.git/config",
            "static/css/look.css",
        ] {
            fs::create_dir_all(outer.path().join(file).parent().unwrap()).unwrap();
            fs::write(outer.path().join(file), file).unwrap();
        }
        for (link, target) in
            [("out.txt", "../secret.txt"), ("up", ".."), ("env", ".env"), ("in", "index.html")]
        {
            std::os::unix::fs::symlink(target, outer.path().join("site").join(link)).unwrap();
        }
        let root = outer.path().join("site");
        let folder =
            Folder::of(Site::as_it_stands(&root, &root.join("index.html"), Fence::default()).unwrap());
        let served = |path| folder.file(path).map(|file| fs::read_to_string(file).unwrap());

        assert_eq!(served("/").unwrap(), "site/index.html");
        for path in ["/js/My%20app.js", "/JS/my%20APP.js", "/base/js/My%20app.js"] {
            assert_eq!(served(path).unwrap(), "site/js/My app.js");
        }
        for path in ["/css/look.css", "/static/css/look.css"] {
            assert_eq!(served(path).unwrap(), "static/css/look.css");
        }
        assert_eq!(served("/in").unwrap(), "site/index.html");
        let escapes =
            ["/../secret.txt", "/%2e%2e/secret.txt", "/js%2f..%2f..%2fsecret.txt", "/..\\secret.txt"];
        for path in escapes.into_iter().chain(["/.env", "/.git/config", "/out.txt", "/up/secret.txt", "/env"])
        {
            assert_eq!(served(path), None, "{path}");
        }
    }
}

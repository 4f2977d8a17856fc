//! The folder that an archive is unpacked into. It holds the limits, and lets nothing be written outside itself.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::{OpenOptionsExt, symlink};
use std::path::{Component, Path, PathBuf};

use crate::text::{excerpt, grouped};

pub(super) const LIMITS: Limits = Limits { bytes: 1 << 30, entries: 100_000 };

const NAME_CHARS: usize = 100;

/// They count what is written, whatever the archive says of itself.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub(super) bytes: u64,
    entries: u64,
}

impl Limits {
    pub(super) fn too_large(self) -> io::Error {
        io::Error::other(format!("it holds more than the limit of {} MB", grouped(self.bytes >> 20)))
    }

    fn too_many(self) -> io::Error {
        io::Error::other(format!("it holds more than the limit of {} files", grouped(self.entries)))
    }
}

pub(super) struct Destination {
    root: PathBuf,
    limits: Limits,
    left: Limits,
    /// Each a place and its target. They are made last, so that nothing is written through one.
    links: Vec<(PathBuf, PathBuf)>,
}

impl Destination {
    /// `root` is empty, absolute and without links.
    pub(super) fn new(root: PathBuf, limits: Limits) -> Self {
        Self { root, limits, left: limits, links: Vec::new() }
    }

    pub(super) fn folder(&mut self, name: &str) -> io::Result<()> {
        self.make_folders(&self.place(name)?)
    }

    pub(super) fn copy_of(&mut self, name: &str, content: File) -> io::Result<()> {
        let mode = std::os::unix::fs::MetadataExt::mode(&content.metadata()?);
        self.file(name, content, mode)
    }

    /// Of `mode`, only the right to run it is kept.
    pub(super) fn file(&mut self, name: &str, content: impl Read, mode: u32) -> io::Result<()> {
        let place = self.new_place(name)?;
        let mut options = File::options();
        let mut file =
            options.write(true).create(true).truncate(true).mode(0o644 | mode & 0o111).open(place)?;
        let bytes = io::copy(&mut content.take(self.left.bytes + 1), &mut file)?;
        self.left.bytes = self.left.bytes.checked_sub(bytes).ok_or_else(|| self.limits.too_large())?;
        Ok(())
    }

    /// A second name for a file that is already here.
    pub(super) fn hard_link(&mut self, name: &str, earlier: &str) -> io::Result<()> {
        let earlier = self.place(earlier)?;
        if earlier == self.place(name)? { Ok(()) } else { self.copy_of(name, File::open(earlier)?) }
    }

    pub(super) fn link(&mut self, name: &str, target: PathBuf) -> io::Result<()> {
        let place = self.new_place(name)?;
        self.links.push((place, target));
        Ok(())
    }

    /// Makes the links that lead to something in the folder. Any other would be broken on another machine too.
    pub(super) fn finish(self) -> PathBuf {
        for (place, target) in &self.links {
            let meant = place.parent().and_then(|folder| folder.join(target).canonicalize().ok());
            if let Some(meant) = meant.filter(|meant| meant.starts_with(&self.root)) {
                let _ = symlink(meant, place);
            }
        }
        self.root
    }

    fn place(&self, name: &str) -> io::Result<PathBuf> {
        Path::new(name).components().try_fold(self.root.clone(), |place, step| match step {
            Component::Normal(step) => Ok(place.join(step)),
            // As in `unzip` and `tar`, an absolute path starts from the folder.
            Component::CurDir | Component::RootDir => Ok(place),
            Component::ParentDir | Component::Prefix(_) => Err(io::Error::other(format!(
                "its entry `{}` has `..` in its path",
                excerpt(name, NAME_CHARS)
            ))),
        })
    }

    /// With the folders that lead to it.
    fn new_place(&mut self, name: &str) -> io::Result<PathBuf> {
        let place = self.place(name)?;
        self.make_folders(place.parent().unwrap_or(&place))?;
        self.count_entries(1).map(|()| place)
    }

    fn make_folders(&mut self, folder: &Path) -> io::Result<()> {
        self.count_entries(folder.ancestors().take_while(|above| !above.exists()).count() as u64)?;
        fs::create_dir_all(folder)
    }

    fn count_entries(&mut self, count: u64) -> io::Result<()> {
        self.left.entries = self.left.entries.checked_sub(count).ok_or_else(|| self.limits.too_many())?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The folder `inside`, beside the folder `outside`.
    fn destination(home: &Path) -> Destination {
        let home = home.canonicalize().unwrap();
        ["inside", "outside"].iter().for_each(|name| fs::create_dir(home.join(name)).unwrap());
        Destination::new(home.join("inside"), Limits { bytes: 2 << 20, entries: 6 })
    }

    #[test]
    fn the_limits_count_what_is_written() {
        let home = tempfile::tempdir().unwrap();
        let mut destination = destination(home.path());
        destination.file("a", io::repeat(0).take(2 << 20), 0).unwrap();
        let endless = destination.file("b", io::repeat(0), 0).unwrap_err();
        assert_eq!(endless.to_string(), "it holds more than the limit of 2 MB");
        let deep = destination.folder("1/2/3/4/5").unwrap_err();
        assert_eq!(deep.to_string(), "it holds more than the limit of 6 files");
    }

    #[test]
    fn nothing_is_written_or_linked_outside() {
        let home = tempfile::tempdir().unwrap();
        let (mut destination, outside) = (destination(home.path()), home.path().join("outside"));
        assert!(destination.file("../outside/a", io::empty(), 0).is_err());
        assert!(destination.hard_link("a", "../outside/a").is_err());
        destination.link("door", outside.clone()).unwrap();
        destination.file("door/a", io::empty(), 0).unwrap();
        destination.link("window", "../outside".into()).unwrap();
        destination.link("alias", "door/a".into()).unwrap();

        let inside = destination.finish();
        assert_eq!(fs::read_dir(outside).unwrap().count(), 0);
        assert!(inside.join("alias").is_file() && !inside.join("window").exists());
    }
}

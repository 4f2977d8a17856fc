//! Reading the entries of each kind of archive.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;
use tar::EntryType;
use zip::ZipArchive;
use zip::result::ZipError;

use super::destination::{Destination, LIMITS};

/// The longest path that a link can lead to.
const MAX_TARGET_BYTES: u64 = 4096;

#[derive(Clone, Copy)]
pub(super) enum Format {
    Zip,
    Tar,
    TarGz,
    Unsupported,
}

const ENDINGS: [(&str, Format); 8] = [
    (".zip", Format::Zip),
    (".tar", Format::Tar),
    (".tar.gz", Format::TarGz),
    (".tgz", Format::TarGz),
    (".7z", Format::Unsupported),
    (".rar", Format::Unsupported),
    (".tar.bz2", Format::Unsupported),
    (".tar.xz", Format::Unsupported),
];

impl Format {
    /// With the rest of the file's name.
    pub(super) fn of(path: &Path) -> Option<(Self, String)> {
        let name = path.file_name()?.to_string_lossy();
        let folded = name.to_ascii_lowercase();
        let fit = |&(ending, format)| Some((format, name[..folded.strip_suffix(ending)?.len()].to_owned()));
        ENDINGS.iter().find_map(fit)
    }

    pub(super) fn unpack(self, file: File, destination: &mut Destination) -> io::Result<()> {
        match self {
            Self::Zip => unzip(file, destination),
            Self::Tar => untar(BufReader::new(file), destination),
            Self::TarGz => untar(MultiGzDecoder::new(file), destination),
            Self::Unsupported => Err(io::Error::other("only .zip, .tar and .tar.gz are read")),
        }
    }
}

fn unzip(file: File, destination: &mut Destination) -> io::Result<()> {
    let explained = |error| match error {
        ZipError::UnsupportedArchive(ZipError::PASSWORD_REQUIRED) => io::Error::other("it needs a password"),
        ZipError::InvalidArchive(_) => io::Error::other("it is damaged, or is no zip file"),
        other => other.into(),
    };
    let mut archive = ZipArchive::new(BufReader::new(file)).map_err(explained)?;
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(explained)?;
        // macOS writes UTF-8 without saying so, and some tools of Windows write backslashes.
        let name = str::from_utf8(entry.name_raw()).unwrap_or(entry.name()).replace('\\', "/");
        let mode = entry.unix_mode().unwrap_or_default();
        if name.ends_with('/') {
            destination.folder(&name)?;
        } else if entry.is_symlink() {
            destination.link(&name, io::read_to_string(entry.take(MAX_TARGET_BYTES))?.into())?;
        } else {
            destination.file(&name, entry, mode)?;
        }
    }
    Ok(())
}

fn untar(stream: impl Read, destination: &mut Destination) -> io::Result<()> {
    // This also bounds the headers and whatever is skipped, which the destination never sees.
    let mut archive = tar::Archive::new(stream.take(2 * LIMITS.bytes));
    for entry in archive.entries()? {
        let entry = entry?;
        let name = String::from_utf8_lossy(&entry.path_bytes()).into_owned();
        let target = entry.link_name()?.unwrap_or_default().into_owned();
        match entry.header().entry_type() {
            EntryType::Directory => destination.folder(&name)?,
            EntryType::Symlink => destination.link(&name, target)?,
            EntryType::Link => destination.hard_link(&name, &target.to_string_lossy())?,
            EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse => {
                let mode = entry.header().mode().unwrap_or_default();
                destination.file(&name, entry, mode)?;
            }
            _ => {}
        }
    }
    if archive.into_inner().limit() == 0 { Err(LIMITS.too_large()) } else { Ok(()) }
}

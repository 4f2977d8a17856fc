//! Reading the arguments of a supervised call out of the thread that made it.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use libc::{AF_UNIX, AT_FDCWD};

use super::calls::Place;

/// One call by one thread.
pub(super) struct Request {
    pub(super) thread: u32,
    pub(super) arguments: [u64; 6],
}

impl Request {
    /// The file that the call names, as an absolute path.
    pub(super) fn path(&self, Place { from, path }: Place) -> Option<PathBuf> {
        let address = path.map_or(0, |index| self.arguments[index]);
        let name = if address == 0 { PathBuf::new() } else { self.text(address, libc::PATH_MAX as usize)? };
        self.path_from(from.map_or(AT_FDCWD, |index| self.arguments[index] as i32), &name)
    }

    pub(super) fn path_from(&self, folder: i32, name: &Path) -> Option<PathBuf> {
        if name.is_absolute() {
            return Some(name.to_owned());
        }
        let link = if folder == AT_FDCWD { "cwd".to_owned() } else { format!("fd/{folder}") };
        let start = fs::read_link(format!("/proc/{}/{link}", self.thread)).ok()?;
        Some(start.components().chain(name.components()).collect())
    }

    /// With the names by which a process means itself replaced, lest we take them to mean us.
    pub(super) fn as_its_own(&self, path: PathBuf) -> PathBuf {
        let aliases = [
            ("/proc/self", ""),
            ("/proc/thread-self", ""),
            ("/dev/fd", "fd"),
            ("/dev/stdin", "fd/0"),
            ("/dev/stdout", "fd/1"),
            ("/dev/stderr", "fd/2"),
        ];
        let own = aliases
            .into_iter()
            .find_map(|(alias, inner)| Some(Path::new(inner).join(path.strip_prefix(alias).ok()?)));
        own.map_or(path, |own| {
            Path::new("/proc").join(self.thread.to_string()).join(own).components().collect()
        })
    }

    /// The path in the second argument, if that is the address of a Unix socket.
    pub(super) fn socket_address(&self) -> Option<PathBuf> {
        let family = self.bytes(self.arguments[1], 2)?;
        let length = (self.arguments[2] as usize).clamp(2, size_of::<libc::sockaddr_un>()) - 2;
        (family == (AF_UNIX as u16).to_ne_bytes()).then(|| self.text(self.arguments[1] + 2, length))?
    }

    pub(super) fn is_local_socket(&self) -> bool {
        let (socket, mut name) = (format!("/proc/{}/fd/{}", self.thread, self.arguments[0]), [0; 32]);
        rustix::fs::getxattr(socket, "system.sockprotoname", &mut name[..]).is_ok()
            && name.starts_with(b"UNIX")
    }

    fn text(&self, address: u64, longest: usize) -> Option<PathBuf> {
        let bytes = self.bytes(address, longest)?;
        Some(OsStr::from_bytes(bytes.split(|&byte| byte == 0).next()?).into())
    }

    /// Up to `length` bytes of its memory.
    pub(super) fn bytes(&self, address: u64, length: usize) -> Option<Vec<u8>> {
        let mut bytes = vec![0; length];
        let read =
            File::open(format!("/proc/{}/mem", self.thread)).ok()?.read_at(&mut bytes, address).ok()?;
        bytes.truncate(read);
        Some(bytes)
    }
}

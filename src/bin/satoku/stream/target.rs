//! What the name of an output stands for.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use same_file::Handle;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

#[derive(Clone, PartialEq, Eq)]
pub enum Target {
    StandardOutput,
    StandardError,
    /// A device, a pipe or another open descriptor. It is added to, and never replaced.
    Stream(PathBuf),
    /// An ordinary file, which need not exist, with all links to it followed.
    File(PathBuf),
}

impl Target {
    pub fn named(path: &Path) -> io::Result<Self> {
        if path.as_os_str() == "-" {
            return Ok(Self::StandardOutput);
        }
        if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
            return Err(io::Error::other("it is a folder"));
        }
        // Links are followed one by one: `/dev/stdout` leads on to whatever file the shell opened.
        let mut path: PathBuf = path.into();
        for _ in 0..MAX_LINKS {
            let folder = folder_of(&path).canonicalize()?;
            let name = path.file_name().ok_or(io::ErrorKind::InvalidFilename)?;
            let resolved = folder.join(name);
            if lists_descriptors(&folder) {
                let is_ours = Path::new("/dev/fd").canonicalize().is_ok_and(|ours| ours == folder);
                return Ok(match name.to_str() {
                    Some("1") if is_ours => Self::StandardOutput,
                    Some("2") if is_ours => Self::StandardError,
                    _ => Self::Stream(resolved),
                });
            }
            match fs::read_link(&resolved) {
                Ok(onward) => path = folder.join(onward),
                Err(_) if path.metadata().is_ok_and(|data| !data.is_file()) => {
                    return Ok(Self::Stream(path));
                }
                Err(_) => return Ok(Self::File(resolved)),
            }
        }
        Err(io::Error::other("its links lead in a circle"))
    }

    /// The ordinary file that is behind this, if there is one yet.
    pub fn file(&self) -> Option<Handle> {
        match self {
            Self::StandardOutput => if_ordinary(Handle::stdout()),
            Self::StandardError => if_ordinary(Handle::stderr()),
            Self::Stream(path) | Self::File(path) => ordinary_file(path),
        }
    }

    /// Whether writing one would undo the other. Two outputs that share a stream both arrive.
    pub fn collides_with(&self, other: &Self) -> bool {
        let is_replaced = matches!(self, Self::File(_)) || matches!(other, Self::File(_));
        is_replaced && (self == other || self.file().is_some_and(|file| Some(file) == other.file()))
    }
}

pub fn ordinary_file(path: &Path) -> Option<Handle> {
    // Opening a named pipe would wait for its other end.
    path.is_file().then(|| Handle::from_path(path).ok())?
}

pub fn if_ordinary(handle: io::Result<Handle>) -> Option<Handle> {
    handle.ok().filter(|handle| handle.as_file().metadata().is_ok_and(|data| data.is_file()))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn lists_descriptors(folder: &Path) -> bool {
    folder == Path::new("/dev/fd") || (folder.starts_with("/proc") && folder.ends_with("fd"))
}

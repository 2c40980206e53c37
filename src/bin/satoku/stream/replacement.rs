//! A file that is replaced only on success.

use std::fs::{self, File};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use crate::status::{self, Status};

/// A file's next contents. They wait in a nameless file, so an interrupt leaves nothing behind.
pub struct Replacement {
    path: PathBuf,
    contents: File,
    /// A device or a pipe is written to directly.
    is_direct: bool,
}

impl Replacement {
    pub fn of(path: &Path) -> anyhow::Result<Self> {
        let describe = || format!("cannot write {}", path.display());
        ensure!(!path.is_dir(), "{}: it is a folder", describe());
        let is_direct = path.metadata().is_ok_and(|data| !data.is_file());
        // Through a link, the file that it points at is replaced.
        let path: PathBuf = if is_direct {
            path.into()
        } else {
            path.canonicalize().unwrap_or_else(|_| path.into())
        };
        let contents =
            if is_direct { File::create(&path) } else { tempfile::tempfile_in(folder_of(&path)) };
        Ok(Self { contents: contents.with_context(describe)?, path, is_direct })
    }

    pub fn commit(mut self) -> anyhow::Result<()> {
        let is_direct = self.is_direct;
        let mut replace = || -> io::Result<()> {
            let named = self.named_copy(".tmp")?;
            if let Ok(old) = self.path.metadata() {
                fs::set_permissions(&named, old.permissions())?;
            }
            Ok(named.persist(&self.path)?)
        };
        let replaced = if is_direct { Ok(()) } else { replace() };
        replaced.with_context(|| format!("cannot write {}", self.path.display()))
    }

    /// Leaves the file as it was. Results that took time to reach are kept beside it.
    pub fn abandon(mut self, status: Status) -> anyhow::Result<()> {
        if self.is_direct {
            return Ok(());
        }
        let mut note =
            format!("{} was not written, as the run did not succeed", self.path.display());
        if status == Status::OutOfTime {
            note +=
                &format!("; its results are in {}", self.named_copy(".partial")?.keep()?.display());
        }
        status::tell(&status::printable(&note));
        Ok(())
    }

    fn named_copy(&mut self, suffix: &str) -> io::Result<tempfile::TempPath> {
        let mut builder = tempfile::Builder::new();
        // Made as an ordinary file, for the permissions that the user expects of one.
        let mut named = builder
            .prefix("satoku-")
            .suffix(suffix)
            .make_in(folder_of(&self.path), |path| File::create_new(path))?;
        self.contents.rewind()?;
        io::copy(&mut self.contents, named.as_file_mut())?;
        Ok(named.into_temp_path())
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.contents.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.contents.flush()
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

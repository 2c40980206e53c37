//! A file that is replaced only on success.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::target::folder_of;

/// A file's next contents. They wait in a nameless file, so an interrupt leaves nothing behind.
pub struct Replacement {
    path: PathBuf,
    contents: File,
    /// Where we can make files: beside this one, or else among the temporary ones.
    folder: PathBuf,
    /// Whether overwriting the file failed after some of its old contents were gone.
    pub is_half_written: bool,
}

impl Replacement {
    /// Fails now if the file cannot be written, before any work is done for it.
    pub fn of(path: &Path) -> io::Result<Self> {
        let old = path.metadata().ok();
        if let Some(old) = &old {
            if old.permissions().readonly() {
                return Err(io::Error::other("it is read-only"));
            }
            OpenOptions::new().write(true).open(path)?;
        }
        let waiting_in = |folder: PathBuf| {
            let contents = tempfile::tempfile_in(&folder)?;
            Ok(Self { path: path.into(), contents, folder, is_half_written: false })
        };
        match waiting_in(folder_of(path).into()) {
            Err(_) if old.is_some() => waiting_in(std::env::temp_dir()),
            replacement => replacement,
        }
    }

    /// Renames the contents into place, which no reader can see half done. A file that this would
    /// rob of its owner or its other names, or whose folder forbids it, is overwritten instead.
    pub fn commit(&mut self) -> io::Result<()> {
        let Ok(old) = self.path.metadata() else {
            return Ok(self.named_copy(".tmp")?.persist(&self.path)?);
        };
        if self.folder == folder_of(&self.path) && can_stand_for(&self.contents.metadata()?, &old) {
            let copy = self.named_copy(".tmp")?;
            // Some file systems report a full disk only when they are asked to store the data.
            OpenOptions::new().write(true).open(&copy)?.sync_data()?;
            fs::set_permissions(&copy, old.permissions())?;
            if copy.persist(&self.path).is_ok() {
                return Ok(());
            }
        }
        self.overwrite()
    }

    /// Writes the contents over the old ones. The part that needs new room on the disk goes first,
    /// behind the old contents, so that a full disk leaves those whole. The file is shortened last.
    fn overwrite(&mut self) -> io::Result<()> {
        let mut file = OpenOptions::new().write(true).open(&self.path)?;
        let (old, new) = (file.metadata()?.len(), self.contents.metadata()?.len());
        if let Err(error) = self.copy_part(old..new, &mut file) {
            self.is_half_written = file.set_len(old).is_err();
            return Err(error);
        }
        let written = self.copy_part(0..old.min(new), &mut file).and_then(|()| file.set_len(new));
        self.is_half_written = written.is_err();
        written
    }

    /// Stores a part of the contents at the same place in `file`.
    fn copy_part(&mut self, part: Range<u64>, file: &mut File) -> io::Result<()> {
        self.contents.seek(SeekFrom::Start(part.start))?;
        file.seek(SeekFrom::Start(part.start))?;
        io::copy(&mut (&self.contents).take(part.end.saturating_sub(part.start)), file)?;
        file.sync_data()
    }

    /// Leaves the file as it was, and keeps the contents under a name of their own.
    pub fn set_aside(&mut self) -> io::Result<PathBuf> {
        Ok(self.named_copy(".partial")?.keep()?)
    }

    fn named_copy(&mut self, suffix: &str) -> io::Result<tempfile::TempPath> {
        let mut builder = tempfile::Builder::new();
        // Made as an ordinary file, for the permissions that the user expects of one.
        let mut named = builder
            .prefix("satoku-")
            .suffix(suffix)
            .make_in(&self.folder, |path| File::create_new(path))?;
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

#[cfg(unix)]
fn can_stand_for(new: &fs::Metadata, old: &fs::Metadata) -> bool {
    use std::os::unix::fs::MetadataExt;
    old.nlink() == 1 && (old.uid(), old.gid()) == (new.uid(), new.gid())
}

#[cfg(not(unix))]
fn can_stand_for(_new: &fs::Metadata, _old: &fs::Metadata) -> bool {
    true
}

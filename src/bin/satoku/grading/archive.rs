//! Zip files from students and from learning platforms, neither of which is trusted.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, ensure};
use zip::ZipArchive;

use crate::status::printable;

/// The most that one submission may unpack to, with all the archives inside it.
const MOST_MIB: u64 = 256;
const MOST_FILES: usize = 10_000;

/// What a submission may still unpack.
pub struct Allowance {
    bytes: u64,
    files: usize,
}

impl Default for Allowance {
    fn default() -> Self {
        Self { bytes: MOST_MIB << 20, files: MOST_FILES }
    }
}

pub fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

fn open(zip: &Path) -> anyhow::Result<ZipArchive<BufReader<File>>> {
    ZipArchive::new(BufReader::new(File::open(zip)?)).context("it is no zip file, or a damaged one")
}

/// An entry's path. Some archivers on Windows write backslashes.
fn path_of(name: &str) -> PathBuf {
    name.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect()
}

/// The path of each entry, and whether it is a folder.
pub fn entries(zip: &Path) -> anyhow::Result<Vec<(PathBuf, bool)>> {
    entries_of(&open(zip)?)
}

fn entries_of(archive: &ZipArchive<BufReader<File>>) -> anyhow::Result<Vec<(PathBuf, bool)>> {
    let entry = |name: &str| (path_of(name), name.ends_with(['/', '\\']));
    archive.file_names().map(|name| Ok(entry(&name?))).collect()
}

/// Unpacks into `folder` what lies at or below `part`. Links become plain files, so that no later
/// entry can be written through one.
pub fn unpack(
    zip: &Path,
    part: &Path,
    folder: &Path,
    allowance: &mut Allowance,
) -> anyhow::Result<()> {
    let mut archive = open(zip)?;
    for (index, (path, is_folder)) in entries_of(&archive)?.into_iter().enumerate() {
        let Ok(within) = path.strip_prefix(part) else { continue };
        let name = printable(&path.to_string_lossy());
        let stays_inside = within.components().all(|part| matches!(part, Component::Normal(_)));
        ensure!(
            stays_inside,
            "its entry {name} leads out of its folder: zip the files from inside that"
        );
        allowance.files = allowance.files.checked_sub(1).with_context(|| {
            format!(
                "it holds over {MOST_FILES} files: leave out libraries and what the build makes"
            )
        })?;
        // A part that is one file keeps its name.
        let is_whole_part = within.as_os_str().is_empty() && !is_folder;
        let target = folder.join(if is_whole_part {
            part.file_name().unwrap_or_default().as_ref()
        } else {
            within
        });
        fs::create_dir_all(if is_folder { &target } else { target.parent().unwrap_or(folder) })?;
        if is_folder {
            continue;
        }
        let entry = archive.by_index(index);
        let entry = entry.with_context(|| {
            format!("{name} needs a password or an unusual method: make a plain zip")
        })?;
        let mut file = File::create(&target)?;
        #[cfg(unix)]
        if entry.unix_mode().is_some_and(|mode| mode & 0o100 != 0) {
            file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
        }
        // The size that an entry states may be false, so the bytes are counted as they come.
        let written = io::copy(&mut entry.take(allowance.bytes + 1), &mut file);
        let written = written.with_context(|| format!("{name} is damaged"))?;
        allowance.bytes = allowance.bytes.checked_sub(written).with_context(|| {
            format!("it unpacks to over {MOST_MIB} MiB: leave out data and what the build makes")
        })?;
    }
    Ok(())
}

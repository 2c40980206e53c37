//! A folder that gets a numbered file for each puzzle.

use std::path::{Path, PathBuf};

use anyhow::Context;
use satoku::Format;

use super::source::Source;
use crate::status::name_of;

pub struct Folder {
    path: PathBuf,
    /// No file may take the place of one of these.
    pub inputs: Vec<Source>,
    /// The puzzles so far, with those that got no file.
    pub count: u64,
}

impl Folder {
    pub fn new(path: &Path, inputs: &[Source]) -> Self {
        Self { path: path.into(), inputs: inputs.to_vec(), count: 0 }
    }

    /// The path of the latest puzzle's file.
    pub fn latest(&self, format: Format) -> anyhow::Result<PathBuf> {
        let extension = match format {
            Format::Csv => "csv",
            Format::Array | Format::Fpuzzles => "json",
            Format::Svg => "svg",
            _ => "txt",
        };
        file_in(&self.path, self.count, extension)
    }
}

/// The path of a puzzle's file. The folder is made if need be.
pub fn file_in(folder: &Path, number: u64, extension: &str) -> anyhow::Result<PathBuf> {
    std::fs::create_dir_all(folder).with_context(|| format!("cannot make {}", name_of(folder)))?;
    Ok(folder.join(format!("{number:06}.{extension}")))
}

//! Submissions: finding them, and building and running each in a copy of its own.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{fs, io};

use anyhow::{Context, ensure};
use itertools::Itertools;
use satoku::Grade;

use super::examiner::{Examiner, Graded};
use super::exercise::Exercise;
use super::leftovers::{Leftover, guarded};
use super::process::{Ending, Limits, supervise};
use super::program::CannotStart;
use crate::decision::Decision;
use crate::status::{name_of, tell};

const BUILD_LIMITS: Limits = Limits { time: Duration::from_secs(120), output_mib: 16 };

pub struct Submission {
    pub name: String,
    /// With `None`, it is the program in our own folder.
    pub folder: Option<PathBuf>,
}

/// A submission's results, in the order of the exercises.
pub struct Script<'a> {
    pub name: &'a str,
    pub results: Vec<Graded>,
}

impl Script<'_> {
    pub fn right(&self) -> usize {
        self.results.iter().filter(|graded| graded.decision.is_right()).count()
    }
}

/// The folders of a class, by name, without hidden ones and those that archivers add.
pub fn submissions(class: &Path) -> anyhow::Result<Vec<Submission>> {
    let entries: io::Result<Vec<fs::DirEntry>> = fs::read_dir(class).and_then(Iterator::collect);
    let entries = entries.with_context(|| format!("cannot read {}", name_of(class)))?;
    let mut found: Vec<Submission> = Vec::new();
    for path in entries.iter().map(fs::DirEntry::path).sorted() {
        let name = name_of(path.file_name().unwrap_or_default().as_ref());
        match path.is_dir() {
            _ if name.starts_with('.') || name == "__MACOSX" => {}
            true => found.push(Submission { name, folder: Some(path) }),
            false => tell(&format!("note: {} is no folder, so it is not marked", name_of(&path))),
        }
    }
    ensure!(!found.is_empty(), "{} holds no folders: each submission is one", name_of(class));
    Ok(found)
}

impl Submission {
    /// What keeps it from running costs it the points. Only our own trouble is an error.
    pub fn sit(
        &self,
        examiner: &Examiner<'_>,
        exercises: &[&Exercise],
        build: Option<&str>,
    ) -> anyhow::Result<Script<'_>> {
        let script = |results: Vec<Graded>| Script { name: &self.name, results };
        let zero = |graded: Graded| Ok(script(vec![graded; exercises.len()]));
        let (scratch, _scratch) = guarded(|| {
            let path = std::path::absolute(tempfile::tempdir()?.keep())?;
            Ok((path.clone(), Leftover::Scratch(path)))
        })
        .context("cannot make a scratch folder")?;
        let folder = self.folder.as_ref().map(|_| scratch.as_path());
        if let Some(Err(error)) = self.folder.as_ref().map(|own| copy_folder(own, &scratch)) {
            let reason = format_args!("cannot copy it: {error}");
            return zero(Graded::without_a_run(Decision::new(Grade::NotBuilt, reason), &[]));
        }
        if let Some(command) = build
            && let Some(failure) = try_build(command, folder).context("cannot run the build")?
        {
            return zero(failure);
        }
        let examine = |exercise: &&Exercise| match examiner.examine(exercise, folder) {
            Err(error) if error.is::<CannotStart>() && folder.is_some() => {
                Ok(Graded::without_a_run(Decision::new(Grade::NotRun, error), &[]))
            }
            graded => graded,
        };
        Ok(script(exercises.iter().map(examine).try_collect()?))
    }
}

/// The result that a failed build earns.
fn try_build(line: &str, folder: Option<&Path>) -> io::Result<Option<Graded>> {
    let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
    let mut command = Command::new(shell);
    command.args([flag, line]).stdin(Stdio::null()).current_dir(folder.unwrap_or(Path::new(".")));
    let finished = supervise(command, None, BUILD_LIMITS)?;
    let log = [finished.output, finished.errors].concat();
    let text = String::from_utf8_lossy(&log);
    let first_error = text.lines().find(|line| line.to_lowercase().contains("error"));
    let reason = match (finished.ending, first_error.or(text.trim().lines().last())) {
        (Ending::Exited(0), _) => return Ok(None),
        (Ending::Exited(_), Some(line)) => super::evidence::tail(line.as_bytes()).trim().into(),
        (Ending::Exited(code), None) => format!("exit code {code}"),
        (Ending::Killed(how), _) => how,
        (Ending::TimedOut, _) => format!("it took over {:?}", BUILD_LIMITS.time),
        (Ending::Flooded(mib), _) => format!("more than {mib} MiB of output"),
    };
    Ok(Some(Graded::without_a_run(Decision::new(Grade::NotBuilt, reason), &log)))
}

/// Links stay links, so that a loop of them is no trouble. Pipes and devices are left out.
fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (kind, copy) = (entry.file_type()?, to.join(entry.file_name()));
        if kind.is_dir() {
            fs::create_dir(&copy)?;
            copy_folder(&entry.path(), &copy)?;
        } else if kind.is_file() {
            fs::copy(entry.path(), copy)?;
        } else if kind.is_symlink() {
            #[cfg(unix)]
            std::os::unix::fs::symlink(fs::read_link(entry.path())?, copy)?;
        }
    }
    Ok(())
}

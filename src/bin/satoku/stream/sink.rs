//! One output, open for writing.

use std::fs::OpenOptions;
use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;

use super::replacement::Replacement;
use super::source::Source;
use super::target::Target;
use crate::status::{self, name_of};

pub struct Sink {
    pub name: String,
    pub target: Target,
    /// Whether it takes terminal colours.
    pub has_colour: bool,
    writer: Writer,
}

enum Writer {
    Stream(Box<dyn Write + Send>),
    File(Replacement),
}

impl Sink {
    /// Standard output if there is no path.
    pub fn open(path: Option<&Path>) -> anyhow::Result<Self> {
        let name = path.map_or("standard output".into(), name_of);
        let open = || -> io::Result<Self> {
            let target = path.map_or(Ok(Target::StandardOutput), Target::named)?;
            let has_colour = target == Target::StandardOutput
                && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
            let writer = match &target {
                // On Windows, anstream switches the console's escape codes on, or translates them.
                Target::StandardOutput if has_colour => {
                    Writer::Stream(Box::new(anstream::stdout()))
                }
                Target::StandardOutput => Writer::Stream(Box::new(io::stdout())),
                Target::StandardError => Writer::Stream(Box::new(io::stderr())),
                Target::Stream(path) => {
                    Writer::Stream(Box::new(OpenOptions::new().append(true).open(path)?))
                }
                Target::File(path) => Writer::File(Replacement::of(path)?),
            };
            Ok(Self { name: name.clone(), target, has_colour, writer })
        };
        open().with_context(|| format!("cannot write {name}"))
    }

    /// The input, if any, that is this very file.
    pub fn input_among<'a>(&self, inputs: &'a [Source]) -> Option<&'a Source> {
        let file = self.target.file()?;
        inputs.iter().find(|input| input.file_behind().as_ref() == Some(&file))
    }

    pub fn commit(mut self) -> anyhow::Result<()> {
        let written = match &mut self.writer {
            Writer::Stream(stream) => stream.flush(),
            Writer::File(file) => file.commit(),
        };
        let name = self.name.clone();
        if written.is_err() {
            // The first error is the one to report.
            let _ = self.abandon("that failed", true);
        }
        written.with_context(|| format!("cannot write {name}"))
    }

    /// Leaves a file as it was, and says why. Results that are worth it are kept beside it.
    pub fn abandon(self, reason: &str, keeps_results: bool) -> io::Result<()> {
        if let Writer::File(mut file) = self.writer {
            let state = if file.is_half_written { "is half written" } else { "was not written" };
            let kept = keeps_results.then(|| file.set_aside()).transpose();
            let place = match &kept {
                Ok(Some(path)) => format!("; its results are in {}", name_of(path)),
                _ => String::new(),
            };
            status::tell(&format!("{} {state}, as {reason}{place}", self.name));
            kept?;
        }
        Ok(())
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.writer {
            Writer::Stream(stream) => stream,
            Writer::File(file) => file,
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}

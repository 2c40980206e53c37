//! The results of a run, and the files that are written beside them.
//!
//! No output may take the place of another, or of an input unless it keeps all that the input held.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;

use anyhow::{Context, bail, ensure};
use satoku::Sheet;

use super::folder::{self, Folder};
use super::page::{Page, PuzzleFile, Totals};
use super::sink::Sink;
use super::source::Source;
use super::target::Target;
use crate::status::{self, ClosedPipe, Status};

pub struct Output {
    sink: Sink,
    /// The name and target of each side output.
    beside: Vec<(String, Target)>,
    /// A sheet's header states its height, so its tiles wait in a file.
    sheet: Option<(File, Sheet)>,
    folder: Option<Folder>,
    /// The extensions of the numbered files that this run has written.
    series: Vec<OsString>,
    has_text: bool,
    pub totals: Totals,
}

impl Output {
    /// Results that go to `path`, or else to standard output.
    pub fn new(path: Option<&Path>, inputs: &[Source]) -> anyhow::Result<Self> {
        let sink = Sink::open(path)?;
        spare_inputs(&sink, inputs)?;
        Ok(Self::writing_to(sink))
    }

    /// Results that may replace an input, if `keeps_all` finds that they keep all that it holds.
    pub fn keeping(
        path: Option<&Path>,
        inputs: &[Source],
        keeps_all: impl FnOnce(&Source) -> bool,
    ) -> anyhow::Result<Self> {
        let sink = Sink::open(path)?;
        let is_replaced = matches!(sink.target, Target::File(_));
        if !(is_replaced && sink.input_among(inputs).is_some_and(keeps_all)) {
            spare_inputs(&sink, inputs)?;
        }
        Ok(Self::writing_to(sink))
    }

    fn writing_to(sink: Sink) -> Self {
        Self {
            sink,
            beside: Vec::new(),
            sheet: None,
            folder: None,
            series: Vec::new(),
            has_text: false,
            totals: Totals::default(),
        }
    }

    /// Fails if the results would replace one of some further inputs.
    pub fn spare(&self, inputs: &[Source]) -> anyhow::Result<()> {
        spare_inputs(&self.sink, inputs)
    }

    /// Gives each puzzle a file of its own.
    pub fn split_into(self, folder: &Path, inputs: &[Source]) -> Self {
        Self { folder: Some(Folder::new(folder, inputs)), ..self }
    }

    /// Opens a further output, such as a chart.
    pub fn beside(&mut self, path: &Path, inputs: &[Source]) -> anyhow::Result<Sink> {
        let sink = self.one_of_many(path, inputs)?;
        for (name, target) in &self.beside {
            keep_apart(&sink, name, target)?;
        }
        self.beside.push((sink.name.clone(), sink.target.clone()));
        Ok(sink)
    }

    /// Opens one of a series of outputs whose names are known to differ.
    pub fn one_of_many(&self, path: &Path, inputs: &[Source]) -> anyhow::Result<Sink> {
        let sink = Sink::open(Some(path))?;
        spare_inputs(&sink, inputs)?;
        keep_apart(&sink, &self.sink.name, &self.sink.target)?;
        Ok(sink)
    }

    /// Opens one of the numbered files of a folder. The folder must have no earlier series of that kind.
    pub fn numbered(&mut self, path: &Path, inputs: &[Source]) -> anyhow::Result<Sink> {
        let sink = self.one_of_many(path, inputs)?;
        let extension = path.extension().unwrap_or_default().to_owned();
        if !self.series.contains(&extension) {
            folder::check_no_series_like(path)?;
            self.series.push(extension);
        }
        Ok(sink)
    }

    pub fn blank_page(&self) -> Page {
        self.blank_pages()()
    }

    /// A maker of blank pages, which workers can use while another prints.
    pub fn blank_pages(&self) -> impl Fn() -> Page + Sync + use<> {
        let (has_colour, has_files) = (self.sink.has_colour, self.folder.is_some());
        move || Page { has_colour, files: has_files.then(Vec::new), ..Page::default() }
    }

    pub fn print(&mut self, mut page: Page) -> anyhow::Result<()> {
        if let Some(rest) = page.rest.take() {
            rest(&mut page);
        }
        let text = page.text.strip_prefix(b"\n").filter(|_| !self.has_text).unwrap_or(&page.text);
        self.has_text |= !text.is_empty();
        // The page counts even if nobody reads it to the end.
        self.totals.add(page.totals);
        let written = self.write_all(text).and_then(|()| self.flush());
        page.notes.iter().for_each(|note| status::tell(note));
        written.context("cannot write the results")?;
        for tile in &page.tiles {
            let (spool, sheet) = match &mut self.sheet {
                Some(sheet) => sheet,
                empty => {
                    let spool = tempfile::tempfile().context("cannot make a temporary file")?;
                    empty.insert((spool, Sheet::default()))
                }
            };
            spool.write_all(sheet.place(tile).as_bytes())?;
        }
        page.files.into_iter().flatten().try_for_each(|file| self.write_file(file))?;
        page.failure.map_or(Ok(()), Err)
    }

    fn write_file(&mut self, file: Option<PuzzleFile>) -> anyhow::Result<()> {
        self.folder.iter_mut().for_each(|folder| folder.count += 1);
        let (Some(folder), Some((format, text))) = (&self.folder, file) else { return Ok(()) };
        let (path, inputs) = (folder.latest(format)?, folder.inputs.clone());
        let mut sink = self.numbered(&path, &inputs)?;
        sink.write_all(&text).with_context(|| format!("cannot write {}", sink.name))?;
        sink.commit()
    }

    /// Prints one more page, filled by `fill`.
    pub fn print_with(&mut self, fill: impl FnOnce(&mut Page)) -> anyhow::Result<()> {
        let mut page = self.blank_page();
        fill(&mut page);
        self.print(page)
    }

    pub fn finish(self) -> anyhow::Result<Status> {
        let is_out_of_time = self.totals.status == Status::OutOfTime;
        self.finish_keeping(is_out_of_time)
    }

    /// Ends the run. If it failed, `keeps_results` says whether what it wrote is kept beside its file.
    pub fn finish_keeping(mut self, keeps_results: bool) -> anyhow::Result<Status> {
        if let Some((mut spool, sheet)) = self.sheet.take() {
            self.write_all(sheet.opening().as_bytes())?;
            spool.rewind()?;
            io::copy(&mut spool, &mut self)?;
            self.write_all(Sheet::CLOSING.as_bytes())?;
        }
        self.flush()?;
        let status = self.totals.status;
        match status {
            Status::Done | Status::Negative => self.sink.commit()?,
            _ => self.sink.abandon("the run did not succeed", keeps_results)?,
        }
        Ok(status)
    }

    /// Ends the run without its results, and says why.
    pub fn abandon(self, reason: &str) -> anyhow::Result<Status> {
        self.sink.abandon(reason, false)?;
        Ok(self.totals.status)
    }

    /// A reader of standard output may leave early. For any other output that is a failure.
    fn excuse(&self, error: io::Error) -> io::Error {
        match (error.kind(), &self.sink.target) {
            (io::ErrorKind::BrokenPipe, Target::StandardOutput) => {
                io::Error::new(error.kind(), ClosedPipe(self.totals.status))
            }
            _ => error,
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.sink.write(bytes).map_err(|error| self.excuse(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush().map_err(|error| self.excuse(error))
    }
}

fn spare_inputs(sink: &Sink, inputs: &[Source]) -> anyhow::Result<()> {
    match sink.input_among(inputs) {
        Some(input) => bail!(
            "cannot write {}: it is the input {}, and some of what that holds would be lost",
            sink.name,
            input.name
        ),
        None => Ok(()),
    }
}

fn keep_apart(sink: &Sink, name: &str, target: &Target) -> anyhow::Result<()> {
    ensure!(
        !sink.target.collides_with(target),
        "two outputs are one file: {name} and {}",
        sink.name
    );
    Ok(())
}

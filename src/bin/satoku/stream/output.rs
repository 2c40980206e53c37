//! Where results go: standard output, or a file that is replaced only on success.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;

use anyhow::Context;
use satoku::Sheet;

use super::page::{Page, Totals};
use super::replacement::Replacement;
use crate::status::{self, Status};

/// The results of a run.
pub struct Output {
    file: Option<Replacement>,
    /// A sheet's header states its height, so its tiles wait in a file.
    sheet: Option<(File, Sheet)>,
    has_text: bool,
    pub totals: Totals,
}

impl Output {
    pub fn new(path: Option<&Path>) -> anyhow::Result<Self> {
        Ok(Self {
            file: path.map(Replacement::of).transpose()?,
            sheet: None,
            has_text: false,
            totals: Totals::default(),
        })
    }

    pub fn blank_page(&self) -> Page {
        Page { is_for_file: self.file.is_some(), ..Page::default() }
    }

    pub fn print(&mut self, page: Page) -> anyhow::Result<()> {
        let text = page.text.strip_prefix(b"\n").filter(|_| !self.has_text).unwrap_or(&page.text);
        self.has_text |= !text.is_empty();
        self.write_all(text).and_then(|()| self.flush()).context("cannot write the results")?;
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
        page.notes.iter().for_each(|note| status::tell(note));
        self.totals.add(page.totals);
        page.failure.map_or(Ok(()), Err)
    }

    /// Prints one more page, filled by `fill`.
    pub fn print_with(&mut self, fill: impl FnOnce(&mut Page)) -> anyhow::Result<()> {
        let mut page = self.blank_page();
        fill(&mut page);
        self.print(page)
    }

    pub fn finish(mut self) -> anyhow::Result<Status> {
        if let Some((mut spool, sheet)) = self.sheet.take() {
            self.write_all(sheet.opening().as_bytes())?;
            spool.rewind()?;
            io::copy(&mut spool, &mut self)?;
            self.write_all(Sheet::CLOSING.as_bytes())?;
        }
        self.flush()?;
        let status = self.totals.status;
        match self.file {
            Some(file) if status <= Status::Negative => file.commit()?,
            Some(file) => file.abandon(status)?,
            None => {}
        }
        Ok(status)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.file {
            Some(file) => file.write(bytes),
            None => io::stdout().write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

//! The lines of a proof, and its fresh variables.

use std::io::{self, BufWriter, Write};

use satoku_encodings::Literal;

pub(super) struct Lines<W: Write> {
    proof: BufWriter<W>,
    highest_variable: Literal,
    /// The first write error. It is kept, so that a full disk is not taken for a time-out.
    error: Option<io::Error>,
}

impl<W: Write> Lines<W> {
    pub fn new(proof: W, highest_variable: Literal) -> Self {
        Self { proof: BufWriter::new(proof), highest_variable, error: None }
    }

    pub fn fresh_variable(&mut self) -> Literal {
        self.highest_variable += 1;
        self.highest_variable
    }

    pub fn add(&mut self, clause: &[Literal]) {
        self.line("", clause);
    }

    pub fn delete(&mut self, clause: &[Literal]) {
        self.line("d ", clause);
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.error.take().map_or_else(|| self.proof.flush(), Err)
    }

    fn line(&mut self, prefix: &str, clause: &[Literal]) {
        let write = |proof: &mut BufWriter<W>| {
            proof.write_all(prefix.as_bytes())?;
            clause.iter().try_for_each(|literal| write!(proof, "{literal} "))?;
            proof.write_all(b"0\n")
        };
        if self.error.is_none() {
            self.error = write(&mut self.proof).err();
        }
    }
}

/// For the lines that varisat's solver writes.
impl<W: Write> Write for Lines<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let written = self.proof.write_all(bytes);
        written.map(|()| bytes.len()).map_err(|error| self.error.insert(error).kind().into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

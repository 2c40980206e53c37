//! Writing a formula.

use std::io::{self, BufWriter, Write};

use super::{CLASSIC_FORMAT, SYMBOLS, VARIANT_FORMAT};
use crate::{Formula, Literal, Size};

impl Formula {
    /// Streams the formula as DIMACS CNF, which [`DimacsReader`](crate::DimacsReader) reads back.
    pub fn write_dimacs(&self, output: impl Write) -> io::Result<()> {
        let mut output = BufWriter::with_capacity(1 << 16, output);
        self.write_comments(&mut output)?;
        let size: Size = self.sizes().into_values().sum();
        writeln!(output, "p cnf {} {}", size.variables, size.clauses)?;
        if self.options().project {
            let shown: String =
                self.placement_numbers().map(|number| format!("{number} ")).collect();
            writeln!(output, "c p show {shown}0\nc ind {shown}0")?;
        }
        let mut written: io::Result<()> = Ok(());
        self.for_each_clause(|clause| {
            if written.is_ok() {
                written = write_clause(clause, &mut output);
            }
        });
        written?;
        output.flush()
    }

    fn write_comments(&self, output: &mut impl Write) -> io::Result<()> {
        let options = self.options();
        let (block_rows, block_columns) = self.puzzle().blocks();
        let rules = self.puzzle().stated_rules();
        let format = if rules.is_empty() { CLASSIC_FORMAT } else { VARIANT_FORMAT };
        writeln!(output, "c satoku format {format}")?;
        writeln!(output, "c satoku blocks {block_rows}x{block_columns}")?;
        writeln!(output, "c satoku puzzle {}", spell(self.puzzle().cells()))?;
        if !rules.is_empty() {
            writeln!(output, "c satoku rules {}", rules.len())?;
            rules.iter().try_for_each(|rule| writeln!(output, "c satoku rule {rule}"))?;
        }
        writeln!(output, "c satoku encoding {}", options.encoding)?;
        writeln!(output, "c satoku amo {}", options.at_most_one)?;
        writeln!(output, "c satoku numbering {}", options.numbering)?;
        writeln!(output, "c satoku reduce {}", options.reduce)?;
        if options.project {
            writeln!(output, "c satoku project true")?;
        }
        self.excluded().try_for_each(|cells| writeln!(output, "c satoku exclude {}", spell(cells)))
    }
}

fn spell(cells: &[u8]) -> String {
    cells.iter().map(|&value| char::from(SYMBOLS[usize::from(value)])).collect()
}

fn write_clause(clause: &[Literal], output: &mut impl Write) -> io::Result<()> {
    let mut digits = itoa::Buffer::new();
    for &literal in clause {
        output.write_all(digits.format(literal).as_bytes())?;
        output.write_all(b" ")?;
    }
    output.write_all(b"0\n")
}

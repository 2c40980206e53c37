//! Writing a formula.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::io::{self, BufWriter, Write};

use super::{CLASSIC_FORMAT, SYMBOLS, VARIANT_FORMAT};
use crate::{Family, Formula, Interrupted, Literal, Size};

impl Formula {
    /// Streams the formula as DIMACS CNF, which [`DimacsReader`](crate::DimacsReader) reads back.
    pub fn write_dimacs(&self, output: impl Write) -> io::Result<()> {
        self.write_dimacs_while(|| true, output).map(drop)
    }

    /// As [`write_dimacs`](Self::write_dimacs), but stops once `goes_on` returns false. The output
    /// is then empty, or has fewer clauses than its header states. If the whole formula was written,
    /// the result is its [`sizes`](Self::sizes).
    ///
    /// ```
    /// use satoku_encodings::{Formula, Options, Puzzle};
    ///
    /// let formula = Formula::new(Puzzle::new(3, 3, &[0; 81])?, Options::default())?;
    /// assert_eq!(formula.write_dimacs_while(|| true, Vec::new())?, Ok(formula.sizes()));
    /// assert!(formula.write_dimacs_while(|| false, Vec::new())?.is_err());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn write_dimacs_while(
        &self,
        goes_on: impl Fn() -> bool,
        output: impl Write,
    ) -> io::Result<Result<BTreeMap<Family, Size>, Interrupted>> {
        let Ok(sizes) = self.sizes_while(&goes_on) else { return Ok(Err(Interrupted)) };
        let size: Size = sizes.values().copied().sum();
        let mut output = BufWriter::with_capacity(1 << 16, output);
        self.write_comments(&mut output)?;
        writeln!(output, "p cnf {} {}", size.variables, size.clauses)?;
        if self.options().project {
            let shown: String =
                self.placement_numbers().map(|number| format!("{number} ")).collect();
            writeln!(output, "c p show {shown}0\nc ind {shown}0")?;
        }
        let failure: OnceCell<io::Error> = OnceCell::new();
        let ending = self.for_each_clause_while(
            || failure.get().is_none() && goes_on(),
            |clause| {
                if failure.get().is_none()
                    && let Err(error) = write_clause(clause, &mut output)
                {
                    failure.get_or_init(|| error);
                }
            },
        );
        failure.into_inner().map_or_else(|| output.flush(), Err)?;
        Ok(ending.map(|()| sizes))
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

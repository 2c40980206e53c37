//! The formats by name, and a format together with its symbols.

use std::num::NonZeroU8;
use std::{fmt, str::FromStr};

use crate::grid::{Grid, Shape, Spelling, Symbols};
use crate::names::{UnknownName, by_name};

/// A way to lay a grid out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// OHJ-2206: `R C`, then bands with an empty line between them.
    Blocks,
    /// Assignment 2: every entry followed by a space, `_` for a blank.
    Spaced,
    /// N*N symbols on one line.
    Line,
    /// N lines of N symbols.
    Rows,
    /// N rows of N fields.
    Csv,
    /// A JSON array of rows on one line.
    Array,
    /// A grid drawn with box characters.
    Pretty,
    /// A picture. It cannot be read back.
    Svg,
    /// A whole puzzle: its blocks, title, author and symbols, its grid, and its [rules](crate::Rule).
    Rules,
    /// f-puzzles JSON, on one line.
    Fpuzzles,
    /// Pencil marks on one line: N symbols for each cell, with a dot for a struck candidate.
    Marks,
    /// A SudokuPad link. [`Solver::export`](crate::Solver::export) makes one that carries the solution.
    Link,
    /// The text of Interactive Sudoku Solver, or a link that holds it. It is only read: a style with this
    /// format draws `rules`, and [`Solver::export`](crate::Solver::export) refuses it.
    Iss,
    /// The grid, the meaning of each rule and the cells of each clue, for a person or a model to solve from. It
    /// cannot be read back.
    Words,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[
        Self::Blocks,
        Self::Spaced,
        Self::Line,
        Self::Rows,
        Self::Csv,
        Self::Array,
        Self::Pretty,
        Self::Svg,
        Self::Rules,
        Self::Fpuzzles,
        Self::Marks,
        Self::Link,
        Self::Iss,
        Self::Words,
    ];

    /// The format's name on the command line.
    pub fn name(self) -> &'static str {
        match self {
            Self::Blocks => "blocks",
            Self::Spaced => "spaced",
            Self::Line => "line",
            Self::Rows => "rows",
            Self::Csv => "csv",
            Self::Array => "array",
            Self::Pretty => "pretty",
            Self::Svg => "svg",
            Self::Rules => "rules",
            Self::Fpuzzles => "fpuzzles",
            Self::Marks => "marks",
            Self::Link => "link",
            Self::Iss => "iss",
            Self::Words => "words",
        }
    }

    /// Whether a puzzle can be read from it.
    pub fn is_read(self) -> bool {
        !matches!(self, Self::Svg | Self::Words)
    }

    /// Whether a puzzle can be written in it.
    pub fn is_written(self) -> bool {
        self != Self::Iss
    }

    /// Whether a grid takes one line. Grids that take more are set apart by an empty line.
    pub fn is_one_line(self) -> bool {
        matches!(self, Self::Line | Self::Array | Self::Fpuzzles | Self::Marks | Self::Link)
    }

    /// Whether it can state a puzzle's rules and marks. One that cannot writes the values alone.
    #[inline]
    pub fn states_rules_of(self, puzzle: &Grid) -> bool {
        match self {
            Self::Rules | Self::Fpuzzles | Self::Link | Self::Svg | Self::Words => true,
            Self::Marks => puzzle.further_rules().is_empty(),
            _ => !puzzle.is_variant(),
        }
    }

    /// Whether a grid of this shape is still known to have it when read back.
    #[inline]
    pub fn keeps(self, shape: Shape) -> bool {
        // Blocks that are rows and blocks that are columns add nothing to the rules.
        let rules =
            |shape: Shape| (shape.block_rows().min(shape.block_columns()) > 1).then_some(shape);
        shape == Shape::CLASSIC
            || matches!(
                self,
                Self::Blocks
                    | Self::Pretty
                    | Self::Svg
                    | Self::Rules
                    | Self::Fpuzzles
                    | Self::Link
                    | Self::Words
            )
            || Shape::squarest(shape.side()).is_ok_and(|assumed| rules(assumed) == rules(shape))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Format {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        by_name(Self::ALL, name)
    }
}

/// A format with its symbols: all that is needed to answer a puzzle in kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Style {
    pub(super) format: Format,
    pub(super) symbols: Symbols,
    pub(super) is_lower_case: bool,
    /// What stands between fields in [`Format::Csv`].
    pub(super) delimiter: u8,
    /// What stands for a blank, if not the format's own sign.
    pub(super) blank: Option<NonZeroU8>,
}

impl Style {
    /// A format with its own usual symbols.
    pub fn new(format: Format) -> Self {
        let symbols = match format {
            Format::Spaced | Format::Csv | Format::Array | Format::Fpuzzles | Format::Link => {
                Symbols::Decimal
            }
            _ => Symbols::Standard,
        };
        Self { format, symbols, is_lower_case: false, delimiter: b',', blank: None }
    }

    /// A format with a puzzle's own symbols, where the format allows them.
    ///
    /// ```
    /// use satoku::{Format, Grid, Style};
    ///
    /// let (puzzle, mut text): (Grid, _) = ("a..d..a..c..d..c".parse()?, Vec::new());
    /// Style::of(&puzzle, Format::Rows).write_puzzle(&puzzle, &mut text)?;
    /// assert_eq!(text, b"a..d\n..a.\n.c..\nd..c\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn of(puzzle: &Grid, format: Format) -> Self {
        Self::new(Format::Pretty).with_spelling(puzzle.spelling()).with_format(format)
    }

    /// The layout.
    pub fn format(self) -> Format {
        self.format
    }

    pub(crate) fn symbols(self) -> Symbols {
        self.symbols
    }

    #[inline]
    pub(super) fn spelling(self) -> Spelling {
        Spelling { symbols: self.symbols, is_lower_case: self.is_lower_case }
    }

    #[inline]
    pub(super) fn with_spelling(self, Spelling { symbols, is_lower_case }: Spelling) -> Self {
        Self { symbols, is_lower_case, ..self }
    }

    /// Whether it spells the values from 1 up in the usual way, with a usual sign for a blank, so that a 9x9
    /// grid is sure to be read back. A link and pencil marks have more that can go wrong.
    #[inline]
    pub(crate) fn is_unmistakable(self) -> bool {
        matches!(self.symbols, Symbols::Standard | Symbols::Decimal)
            && self.blank.is_none_or(|blank| matches!(blank.get(), b'.' | b'0'))
            && !matches!(self.format, Format::Link | Format::Marks | Format::Iss)
    }

    /// Another layout. Symbols such as `0-F` or `A-Y` carry over where the format allows them.
    #[inline]
    pub fn with_format(self, format: Format) -> Self {
        // Symbols that were only the old format's, and nobody's choice, give way to the new one's.
        let are_the_formats_own = match self.format {
            Format::Marks | Format::Fpuzzles | Format::Link => true,
            Format::Blocks => self.symbols == Symbols::Standard,
            Format::Rules => self.spelling() == Spelling::default(),
            _ => self.symbols == Symbols::Standard && format == Format::Spaced,
        };
        match format {
            _ if format == self.format => self,
            _ if are_the_formats_own => Self::new(format),
            _ => Self {
                is_lower_case: self.is_lower_case,
                ..Self::new(format).with_symbols(self.symbols)
            },
        }
    }

    /// Another sign for a blank. `None` if it is no printable ASCII character, if it is a value or a
    /// delimiter in a grid of this shape, or if the format has no sign for a blank to replace.
    ///
    /// ```
    /// use satoku::{Format, Grid, Style};
    ///
    /// let (puzzle, mut text): (Grid, _) = ("1..4..1..3..4..3".parse()?, Vec::new());
    /// let style = Style::new(Format::Line).with_blank('0', puzzle.shape()).unwrap();
    /// style.write_puzzle(&puzzle, &mut text)?;
    /// assert_eq!(text, b"1004001003004003\n");
    /// assert_eq!(style.with_blank('4', puzzle.shape()), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_blank(self, blank: char, shape: Shape) -> Option<Self> {
        let byte = u8::try_from(blank).ok().filter(|byte| (b' '..=b'~').contains(byte))?;
        let is_value = |value: u8| {
            self.symbols.spell(value, shape.side()).as_bytes().eq_ignore_ascii_case(&[byte])
        };
        let is_taken = match self.format {
            Format::Svg | Format::Fpuzzles | Format::Link | Format::Marks => true,
            Format::Csv => [self.delimiter, b'"'].contains(&byte),
            Format::Array => byte != b'0',
            _ => false,
        };
        let is_free = !is_taken && !(1..=shape.side() as u8).any(is_value);
        is_free.then_some(Self { blank: NonZeroU8::new(byte), ..self })
    }

    /// Other symbols, where the format allows them.
    pub fn with_symbols(self, symbols: Symbols) -> Self {
        let symbols = match (self.format, symbols) {
            (Format::Blocks | Format::Marks, _)
            | (Format::Line | Format::Rows, Symbols::Decimal) => Symbols::Standard,
            (Format::Line | Format::Rows, Symbols::DecimalFromZero) => Symbols::FromZero,
            (Format::Array | Format::Fpuzzles | Format::Link, _) => Symbols::Decimal,
            _ => symbols,
        };
        Self { symbols, is_lower_case: false, ..self }
    }
}

//! A row as it came, to be written back with results beside it.

use std::sync::Arc;

use csv_core::WriterBuilder;
use itertools::Itertools;
use serde_json::Value;

/// A row of a table, or a line of a file of one-line puzzles.
///
/// ```
/// use satoku::{ReadOptions, Reader};
///
/// let table = "id;puzzle\n\"a;b\";1..4..1..3..4..3\n";
/// let mut reader = Reader::new(table.as_bytes(), ReadOptions::default()).keeping_rows();
/// reader.next().unwrap()?;
///
/// let mut output = Vec::new();
/// reader.take_row().unwrap().write_with(&[("count", "1")], &mut output);
/// assert_eq!(output, b"id;puzzle;count\n\"a;b\";1..4..1..3..4..3;1\n");
/// # Ok::<(), satoku::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct TableRow {
    /// The titles and comments above it, with their line ends.
    pub(in crate::format::read) above: Vec<u8>,
    /// The header, if this is the first row.
    pub(super) header: Option<Text>,
    pub(super) text: Text,
    pub(super) syntax: Syntax,
    /// The names that the table already has.
    pub(super) names: Arc<[String]>,
}

/// A record without the end of its last line.
#[derive(Clone, Debug, Default)]
pub(super) struct Text {
    pub bytes: Vec<u8>,
    pub ending: &'static str,
    /// How many fields it has fewer than the header.
    pub missing: usize,
    /// How many of its last bytes belong to fields for which the header has no name.
    pub surplus: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Syntax {
    Delimited(u8),
    JsonLines,
}

impl TableRow {
    /// Whether its table has names for its columns.
    pub fn has_header(&self) -> bool {
        !self.names.is_empty()
    }

    /// Appends the row to `output` byte for byte, with these names and values as further columns.
    /// In a row that is wider than its header they go before the surplus fields, so that they stand
    /// under their names. The first row brings the header. A name that is taken gets a number, as in `solution_2`.
    pub fn write_with(&self, columns: &[(&str, &str)], output: &mut Vec<u8>) {
        let names = columns.iter().map(|&(name, _)| self.unused(name));
        let values = columns.iter().map(|&(_, value)| value);
        output.extend(&self.above);
        let Syntax::Delimited(delimiter) = self.syntax else {
            let member = |(name, value): (String, &str)| {
                let value = Some(value).filter(|value| !value.is_empty());
                format!("{}:{}", Value::from(name), Value::from(value))
            };
            return self.text.write_object(&names.zip(values).map(member).join(","), output);
        };
        if let Some(header) = &self.header {
            header.write_fields(names, delimiter, output);
        }
        self.text.write_fields(values, delimiter, output);
    }

    fn unused(&self, name: &str) -> String {
        let numbered = (2..).map(|number: usize| format!("{name}_{number}"));
        let mut choices = std::iter::once(name.to_owned()).chain(numbered);
        choices.find(|choice| !self.names.contains(choice)).expect("the numbers do not end")
    }
}

impl Text {
    fn write_fields(
        &self,
        fields: impl Iterator<Item: AsRef<str>>,
        delimiter: u8,
        output: &mut Vec<u8>,
    ) {
        let (named, surplus) = self.bytes.split_at(self.bytes.len() - self.surplus);
        output.extend(named);
        output.extend(std::iter::repeat_n(delimiter, self.missing));
        let mut writer = WriterBuilder::new().delimiter(delimiter).build();
        for field in fields {
            // Quoting doubles a field at most, and adds two quotes to it and its delimiter.
            let (field, mut end) = (field.as_ref().as_bytes(), output.len());
            output.resize(end + 2 * field.len() + 3, 0);
            end += writer.delimiter(&mut output[end..]).1;
            end += writer.field(field, &mut output[end..]).2;
            end += writer.finish(&mut output[end..]).1;
            output.truncate(end);
        }
        output.extend(surplus);
        output.extend(self.ending.bytes());
    }

    /// A line that is no object is kept as a string, so that the output is still JSON Lines.
    fn write_object(&self, members: &str, output: &mut Vec<u8>) {
        let text = String::from_utf8_lossy(&self.bytes);
        let is_object = serde_json::from_str::<&serde_json::value::RawValue>(
            text.trim_start_matches('\u{feff}'),
        )
        .is_ok_and(|json| json.get().starts_with('{'));
        match self.bytes.trim_ascii_end().strip_suffix(b"}").filter(|_| is_object) {
            Some(start) if start.trim_ascii_end().ends_with(b"{") => output.extend(start),
            Some(start) => output.extend([start, b","].concat()),
            None => output.extend(format!("{{\"text\":{},", Value::from(text)).bytes()),
        }
        output.extend([members, "}", self.ending].concat().bytes());
    }
}

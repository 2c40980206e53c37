//! A CNF among the other things that a program prints.

/// The DIMACS in a program's output, if it has a header. What stands before the header and after the
/// last clause is left out, and every line keeps its number.
///
/// ```
/// let output = b"Reading the puzzle\np cnf 1 1\n1 0\nDone in 3 ms\n";
/// assert_eq!(satoku::find_formula(output).unwrap(), b"\np cnf 1 1\n1 0\n");
/// ```
pub fn find_formula(output: &[u8]) -> Option<Vec<u8>> {
    let lines: Vec<&[u8]> = output.split_inclusive(|&byte| byte == b'\n').collect();
    let header_in = |line: &[u8]| {
        line.windows(5).position(|part| part == b"p cnf").filter(|_| !line.starts_with(b"c "))
    };
    let (header, start) =
        lines.iter().enumerate().find_map(|(nth, line)| Some((nth, header_in(line)?)))?;
    let is_literals = |line: &&[u8]| {
        line.iter().all(|byte| byte.is_ascii_digit() || b"- \t\r\n".contains(byte))
            && line.trim_ascii_end().rsplit(u8::is_ascii_whitespace).next() == Some(b"0")
    };
    // Clauses without their closing 0 are kept, for the error that names them.
    let last = lines
        .iter()
        .rposition(is_literals)
        .filter(|&last| last > header)
        .unwrap_or(lines.len() - 1);
    // Comments stay, as satoku's own describe its formula.
    let above =
        lines[..header].iter().map(|&line| if line.starts_with(b"c ") { line } else { b"\n" });
    let formula =
        above.chain([&lines[header][start..]]).chain(lines[header + 1..=last].iter().copied());
    Some(formula.collect::<Vec<&[u8]>>().concat())
}

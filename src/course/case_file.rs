//! The text of a case file: a free note, `=== input`, the input, `=== output`, the output.

use crate::text::{Flaw, decode, lines, with_final_newline};

const INPUT: &str = "=== input";
const OUTPUT: &str = "=== output";

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Sections<'a> {
    /// The number of lines above the input.
    pub(crate) above: usize,
    pub(crate) input: &'a [u8],
    pub(crate) output: &'a [u8],
}

/// Spaces and letter case do not matter in a heading.
fn is_heading(line: &[u8], heading: &str) -> bool {
    let word = line.trim_ascii().strip_prefix(b"===").map(<[u8]>::trim_ascii);
    word.is_some_and(|word| word.eq_ignore_ascii_case(&heading.as_bytes()[4..]))
}

/// Splits decoded text.
pub(crate) fn split(text: &[u8]) -> Result<Sections<'_>, Flaw> {
    // Each heading found: its line, where that starts, and where the next starts.
    let mut found: Vec<(usize, usize, usize)> = Vec::new();
    let (mut start, mut last_line) = (0, 1);
    for (index, line) in lines(text).enumerate() {
        let next = (start + line.len() + 1).min(text.len());
        last_line = index + 1;
        match ([INPUT, OUTPUT].iter().position(|heading| is_heading(line, heading)), found.len()) {
            (None, _) => {}
            (Some(0), 0) | (Some(1), 1) => found.push((last_line, start, next)),
            (Some(1), 0) => return Err(Flaw::new(last_line, format!("the `{INPUT}` line is missing above this one"))),
            _ => return Err(Flaw::new(last_line, "a repeated heading; a file holds one case")),
        }
        start = next;
    }
    match found[..] {
        [(above, _, start), (_, end, output)] => {
            Ok(Sections { above, input: &text[start..end], output: &text[output..] })
        }
        [] => Err(Flaw::new(1, format!("the `{INPUT}` line is missing; a case has `{INPUT}`, then `{OUTPUT}`"))),
        _ => Err(Flaw::new(last_line, format!("the `{OUTPUT}` line is missing after the input"))),
    }
}

/// The file for a case, if it would read back the same.
pub(crate) fn join(note: &str, input: &[u8], output: &[u8]) -> Result<Vec<u8>, &'static str> {
    let output = with_final_newline(output);
    let text = [format!("{note}\n{INPUT}\n").as_bytes(), input, OUTPUT.as_bytes(), b"\n", &output].concat();
    let reads_back = |text: Vec<u8>| split(&text).is_ok_and(|read| read.input == input && read.output == output);
    let refusal = "a case file cannot hold this text as it is; save it as NAME.in and NAME.out";
    if decode(&text).is_ok_and(reads_back) { Ok(text) } else { Err(refusal) }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{seeded, text};

    #[test]
    fn sections_keep_their_bytes() {
        let found = split(b"note\n\n===  Input \n a \n\n=== output\nb");
        assert_eq!(found, Ok(Sections { above: 3, input: b" a \n\n", output: b"b" }));
    }

    #[test]
    fn a_missing_or_repeated_heading_is_named() {
        for (text, line, cause) in [
            ("note\n+\n", 1, "`=== input` line is missing"),
            ("note\n=== output\n1\n", 2, "`=== input` line is missing"),
            ("=== input\n+\n1\n", 3, "`=== output` line is missing"),
            ("=== input\n=== output\n=== input\n", 3, "one case"),
        ] {
            let flaw = split(text.as_bytes()).unwrap_err();
            assert!(flaw.line == line && flaw.cause.contains(cause), "{flaw:?}");
        }
    }

    #[test]
    fn an_input_that_holds_a_heading_is_not_written() {
        assert!(join("note", b"=== output\n", b"1\n").is_err());
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn what_is_written_reads_back(input in "([ -<é]{0,5}\n){0,4}", output in "([ -<é]{0,5}\n){0,4}") {
            let file = join("note", input.as_bytes(), output.as_bytes()).unwrap();
            prop_assert_eq!(split(&file), Ok(Sections { above: 2, input: input.as_bytes(), output: output.as_bytes() }));
        }

        #[test]
        fn any_bytes_give_sections_or_a_line(start in "(\u{feff}|=== input\n|=== output\n){0,3}", rest: Vec<u8>) {
            let saved = [start.as_bytes(), &rest].concat();
            let Ok(text) = text::decode_lines(&saved) else { return Ok(()) };
            match split(&text) {
                // The sections are the text itself, less the note and the two headings.
                Ok(found) => {
                    prop_assert!(is_heading(lines(&text).nth(found.above - 1).unwrap(), INPUT));
                    let rest: Vec<&[u8]> = lines(&text).skip(found.above).filter(|line| !is_heading(line, OUTPUT)).collect();
                    prop_assert_eq!(rest, Vec::from_iter(lines(found.input).chain(lines(found.output))));
                }
                Err(flaw) => prop_assert!((1..=lines(&text).count().max(1)).contains(&flaw.line) && flaw.cause.contains(['`', ';'])),
            }
        }
    }
}

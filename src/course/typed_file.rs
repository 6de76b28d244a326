//! The text of a `.cases` file: on each line the arguments, `->`, and the results that are right.

use crate::input::value::json::sequence;
use crate::input::{Expected, Input};
use crate::pasted::PastedCase;
use crate::text::{Flaw, lines};

const ARROW: &str = "->";
const EXAMPLE: &str = "a case is written `[1,2], \"ab\" -> 3`";
pub(super) const NOT_UTF8: &str = "it is not UTF-8; save it as UTF-8";

/// Each case of a decoded text, or what is wrong with its line.
pub(super) fn read(text: &[u8]) -> impl Iterator<Item = Result<PastedCase, Flaw>> {
    let numbered = (1..).zip(lines(text).map(<[u8]>::trim_ascii));
    let written = numbered.filter(|(_, text)| !text.is_empty() && !text.starts_with(b"#"));
    written.map(|(line, text)| case(line, text).map_err(|cause| Flaw::new(line, cause)))
}

fn leading_arguments(text: &str) -> Result<(Input, &str), String> {
    let (values, rest) =
        if text.is_empty() || text.starts_with(ARROW) { (Vec::new(), text) } else { sequence(text, ',')? };
    Ok((Input::values(values), rest))
}

fn case(line: usize, text: &[u8]) -> Result<PastedCase, String> {
    let text = str::from_utf8(text).or(Err(NOT_UTF8))?;
    let (input, rest) = leading_arguments(text).map_err(|cause| format!("in the arguments, {cause}; {EXAMPLE}"))?;
    let rest =
        rest.strip_prefix(ARROW).ok_or_else(|| format!("expected `,` or `{ARROW}` after an argument; {EXAMPLE}"))?;
    match sequence(rest, '|').map_err(|cause| format!("in the result, {cause}"))? {
        (results, "") => Ok(PastedCase { line, input, expected: Expected::Values(results) }),
        _ => {
            Err("expected `|` or the end of the line after a result; a note needs a line of its own, after `#`".into())
        }
    }
}

/// What stands left of the arrow, given alone.
pub(super) fn arguments(text: &[u8]) -> Result<Input, Flaw> {
    let flaw = |cause: &str| Flaw::new(1, format!("{cause}; give the arguments alone, as in `[1,2], \"ab\"`"));
    let text = str::from_utf8(text.trim_ascii()).map_err(|_| flaw(NOT_UTF8))?;
    let (input, rest) = leading_arguments(text).map_err(|cause| flaw(&cause))?;
    if rest.is_empty() { Ok(input) } else { Err(flaw("expected `,` or the end after an argument")) }
}

pub(crate) fn line(input: &Input, expected: &Expected) -> Vec<u8> {
    [[&input.text[..], ARROW.as_bytes(), &expected.text()].join(&b' ').trim_ascii_start(), b"\n"].concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_read_is_written_back_the_same() {
        let text = "[1,2], \"a -> b\" -> 6\n-1 -> \"ab\" | \"b|a\"\n-> 1.5\n";
        let cases: Vec<_> = read(format!("# A note.\n\n{text}").as_bytes()).map(Result::unwrap).collect();
        assert_eq!(Vec::from_iter(cases.iter().flat_map(|case| line(&case.input, &case.expected))), text.as_bytes());
        assert_eq!(Vec::from_iter(cases.iter().map(|case| case.line)), [3, 4, 5]);
    }

    #[test]
    fn a_bad_line_is_named_with_its_cause() {
        for (text, cause) in [
            ("1 2 -> 3", "expected `,` or `->`"),
            ("ab -> 1", "double quotes"),
            ("1 ->", "in the result"),
            ("1 -> 2 # two", "a line of its own"),
            ("[1 -> 2", "in the arguments"),
        ] {
            let flaw = read(format!("1->2\n{text}").as_bytes()).find_map(Result::err).unwrap();
            assert!(flaw.line == 2 && flaw.cause.contains(cause), "{flaw:?}");
        }
    }
}

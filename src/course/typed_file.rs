//! The text of a `.cases` file: on each line the arguments, `->`, and the results that are right.

use crate::input::value::json::sequence;
use crate::input::{Expected, Input};
use crate::text::{Flaw, lines};

const ARROW: &str = "->";
const EXAMPLE: &str = "a case is written `[1,2], \"ab\" -> 3`";

/// Each case of a decoded text with its line, or what is wrong with that line.
pub(super) fn read(text: &[u8]) -> impl Iterator<Item = Result<(usize, Input, Expected), Flaw>> {
    let numbered = (1..).zip(lines(text).map(<[u8]>::trim_ascii));
    numbered.filter(|(_, line)| !line.is_empty() && !line.starts_with(b"#")).map(|(number, line)| {
        case(line).map(|(input, expected)| (number, input, expected)).map_err(|cause| Flaw::new(number, cause))
    })
}

fn utf8(text: &[u8]) -> Result<&str, String> {
    str::from_utf8(text).map_err(|_| "it is not UTF-8; save it as UTF-8".to_owned())
}

fn leading_arguments(text: &str) -> Result<(Input, &str), String> {
    let (values, rest) =
        if text.is_empty() || text.starts_with(ARROW) { (Vec::new(), text) } else { sequence(text, ',')? };
    Ok((Input::values(values), rest))
}

fn case(line: &[u8]) -> Result<(Input, Expected), String> {
    let (input, rest) =
        leading_arguments(utf8(line)?).map_err(|cause| format!("in the arguments, {cause}; {EXAMPLE}"))?;
    let rest =
        rest.strip_prefix(ARROW).ok_or_else(|| format!("expected `,` or `{ARROW}` after an argument; {EXAMPLE}"))?;
    match sequence(rest, '|').map_err(|cause| format!("in the result, {cause}"))? {
        (results, "") => Ok((input, Expected::Values(results))),
        _ => {
            Err("expected `|` or the end of the line after a result; a note needs a line of its own, after `#`"
                .to_owned())
        }
    }
}

/// What stands left of the arrow, given alone.
pub(super) fn arguments(text: &[u8]) -> Result<Input, Flaw> {
    let read = |text| match leading_arguments(utf8(text)?)? {
        (input, "") => Ok(input),
        _ => Err("expected `,` or the end after an argument".to_owned()),
    };
    read(text.trim_ascii())
        .map_err(|cause| Flaw::new(1, format!("{cause}; give the arguments alone, as in `[1,2], \"ab\"`")))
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
        assert_eq!(
            Vec::from_iter(cases.iter().flat_map(|(_, input, expected)| line(input, expected))),
            text.as_bytes()
        );
        assert_eq!(Vec::from_iter(cases.iter().map(|case| case.0)), [3, 4, 5]);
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

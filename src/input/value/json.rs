//! Values from strict JSON: one alone, or several in a line.

use serde::Deserialize;
use serde_json::value::RawValue;

use super::{MOST_DEPTH, MOST_DIGITS, Value, loose, quick};
use crate::text::count;

fn too_deep() -> String {
    format!("a value nests more than {MOST_DEPTH} deep, which is the limit")
}

/// Without the position, which is within the value and would mislead.
pub(super) fn cause(error: &serde_json::Error) -> String {
    match error.to_string().split(" at line ").next().unwrap_or_default() {
        "recursion limit exceeded" => too_deep(),
        "expected value" | "expected ident" => "expected a JSON value; text needs double quotes".to_owned(),
        cause => format!("not JSON: {}", cause.replace("EOF while parsing", "the line ends inside")),
    }
}

pub(crate) fn convert(json: serde_json::Value) -> Result<Value, String> {
    within(json, MOST_DEPTH)
}

fn within(json: serde_json::Value, depth: usize) -> Result<Value, String> {
    use serde_json::Value as Json;
    let inner = |json: Json| within(json, depth - 1);
    Ok(match json {
        Json::Array(_) | Json::Object(_) if depth == 0 => return Err(too_deep()),
        Json::Null => Value::Null,
        Json::Bool(truth) => Value::Bool(truth),
        Json::Number(written) => number(written.as_str())?,
        Json::String(text) => Value::Text(text),
        Json::Array(items) => Value::List(items.into_iter().map(inner).collect::<Result<_, _>>()?),
        Json::Object(entries) => {
            Value::Map(entries.into_iter().map(|(key, item)| Ok((key, inner(item)?))).collect::<Result<_, String>>()?)
        }
    })
}

fn number(written: &str) -> Result<Value, String> {
    loose::word(written).ok_or_else(|| match written.trim_start_matches('-').len() {
        ..=MOST_DIGITS => "a number is too large for a float; write it out as an integer".to_owned(),
        _ => format!("a number has more than {}, which is the limit", count(MOST_DIGITS, "digit")),
    })
}

/// The value that a text starts with, and what follows it.
pub(super) fn first(text: &str) -> Result<(Value, &str), String> {
    let text = text.trim_start();
    if let Some((value, rest)) = quick::read(text.as_bytes()) {
        return Ok((value, text[text.len() - rest.len()..].trim_start()));
    }
    let raw = <&RawValue>::deserialize(&mut serde_json::Deserializer::from_str(text)).map_err(|error| cause(&error))?;
    Ok((Value::parse(raw.get())?, text[raw.get().len()..].trim_start()))
}

/// The values that a text starts with, parted by `separator`, and what follows them.
pub(crate) fn sequence(mut text: &str, separator: char) -> Result<(Vec<Value>, &str), String> {
    let mut values = Vec::new();
    loop {
        let (value, rest) = first(text)?;
        values.push(value);
        let Some(more) = rest.strip_prefix(separator) else { return Ok((values, rest)) };
        text = more;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_read_back_as_they_are_shown() {
        let text = r#"[-123456789012345678901234567890,2.0,1e100,"a\n\"é",null,true,{"k":[]}]"#;
        assert_eq!(Value::parse(text).unwrap().to_string(), text);
        assert_eq!(sequence(r#"1 , "a,->"->2"#, ','), Ok((vec![Value::int(1), Value::text("a,->")], "->2")));
    }

    #[test]
    fn a_value_past_a_limit_is_refused() {
        let nested = |depth: usize| "[".repeat(depth) + &"]".repeat(depth);
        assert!(Value::parse(&nested(100)).is_ok());
        for (text, cause) in [
            (nested(101), "100 deep"),
            (nested(99_999), "100 deep"),
            ("9".repeat(100_001), "100,000 digits"),
            ("1e999".into(), "too large"),
        ] {
            assert!(sequence(&text, ',').unwrap_err().contains(cause));
        }
    }
}

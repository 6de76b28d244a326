//! The one reader of TOML files: flat keys, each with its line.

use std::collections::BTreeMap;

use toml::{Spanned, Value};

use super::{Flaw, is_fence, nearest, position};
use crate::text;

/// Calls `set` for each key, and puts the line on whatever it objects to.
pub(crate) fn read(
    saved: &[u8],
    keys: &[&'static str],
    mut set: impl FnMut(&str, &Value) -> Result<(), String>,
) -> Result<(), Flaw> {
    let decoded = text::decode_lines(saved)?;
    let unfenced: Vec<&[u8]> = text::lines(&decoded).map(|line| if is_fence(line) { b"" } else { line }).collect();
    let bytes = unfenced.join(&b'\n');
    let line = |offset: usize| position(&bytes, offset).0;
    let text = str::from_utf8(&bytes)
        .map_err(|error| Flaw::new(line(error.valid_up_to()), "the file is not UTF-8; save it as UTF-8"))?;
    // Text copied from a web page has no-break spaces. Two spaces keep the offsets as they are.
    let parsed = toml::from_str(text).or_else(|_: toml::de::Error| toml::from_str(&text.replace('\u{a0}', "  ")));
    let table: BTreeMap<Spanned<String>, Value> = parsed.map_err(|error: toml::de::Error| {
        let hint = if text.contains(['“', '‘']) { "; use straight quotes" } else { "" };
        let cause = format!("not valid TOML: {}{hint}", error.message().trim());
        Flaw::new(line(error.span().map_or(0, |span| span.start)), cause)
    })?;
    let mut seen = Vec::new();
    for (written, value) in &table {
        let key = written.get_ref().to_lowercase().replace('_', "-");
        let outcome = if seen.contains(&key) {
            Err(format!("`{key}` is given twice"))
        } else if keys.contains(&key.as_str()) {
            set(&key, value).map_err(|cause| format!("`{key}`: {cause}"))
        } else {
            let meant = nearest(&key, keys.iter().copied()).unwrap_or_default();
            Err(format!("unknown key `{written}`; did you mean `{meant}`? The keys are {}", keys.join(", ")))
        };
        outcome.map_err(|cause| Flaw::new(line(written.span().start), cause))?;
        seen.push(key);
    }
    Ok(())
}

/// A single value as text, so that `edition = 2021` and `edition = "2021"` are alike.
pub(crate) fn scalar(value: &Value) -> Result<String, String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Boolean(truth) => Ok(truth.to_string()),
        other => Err(format!("expected text in quotes, but found a {}", other.type_str())),
    }
}

//! Settings. Each is declared once, as a key of a TOML file and a flag of the same name.

use std::collections::BTreeMap;

use toml::{Spanned, Value};

use super::{Flaw, decode_lines, is_fence, lines, position, suggestion, utf8};

pub(crate) struct Key<S> {
    pub(crate) field: &'static str,
    /// For `--help`: the heading that it stands under, a name for its value, and what it does.
    pub(crate) help: [&'static str; 3],
    pub(crate) set: fn(&mut S, &Value) -> Result<(), String>,
}

impl<S> Key<S> {
    pub(crate) fn name(&self) -> String {
        self.field.replace('_', "-")
    }
}

pub(crate) trait Keys: Default + 'static {
    const KEYS: &[Key<Self>];

    /// These settings, with `other` filling the gaps.
    fn or(self, other: Self) -> Self;

    fn read(saved: &[u8]) -> Result<Self, Flaw> {
        let mut settings = Self::default();
        Self::each(saved, |key, value| (key.set)(&mut settings, value)).map(|()| settings)
    }

    /// Calls `visit` with each key that the file has, and puts the line on whatever it objects to.
    fn each(saved: &[u8], mut visit: impl FnMut(&Key<Self>, &Value) -> Result<(), String>) -> Result<(), Flaw> {
        let table: BTreeMap<Spanned<String>, Value> = toml(saved)?;
        let text = unfenced(saved)?;
        let mut seen = Vec::new();
        for (written, value) in &table {
            let name = written.get_ref().to_lowercase().replace('_', "-");
            let outcome = match Self::KEYS.iter().find(|key| key.name() == name) {
                _ if seen.contains(&name) => Err(format!("`{name}` is given twice")),
                Some(key) => visit(key, value).map_err(|cause| format!("`{name}`: {cause}")),
                None if ["bytes", "chars", "score"].contains(&&*name) => {
                    Err(format!("unknown key `{written}`; a score is always counted, and never stored"))
                }
                None => {
                    let names: Vec<String> = Self::KEYS.iter().map(Key::name).collect();
                    let advice = suggestion(&name, &Vec::from_iter(names.iter().map(String::as_str)));
                    Err(format!("unknown key `{written}`; {advice}"))
                }
            };
            outcome.map_err(|cause| Flaw::new(position(&text, written.span().start).0, cause))?;
            seen.push(name);
        }
        Ok(())
    }

    /// Puts the line of the key `name` on an objection to it, if the file has that key.
    fn flaw(saved: &[u8], name: &str, cause: &str) -> Option<Flaw> {
        Self::each(saved, |key, _| if key.name() == name { Err(cause.to_owned()) } else { Ok(()) }).err()
    }
}

/// Declares a struct of settings. Each has its help, its type, the name of its value and its reader, which gives
/// that type or an `Option` of it.
macro_rules! keys {
    ($(#[$about:meta])* $name:ident {
        $($heading:literal { $(#[doc = $help:literal] $field:ident: $type:ty = $value:literal, $read:expr;)* })*
    }) => {
        $(#[$about])*
        #[derive(Clone, Debug, Default, PartialEq)]
        pub(crate) struct $name {
            $($(#[doc = $help] pub(crate) $field: Option<$type>,)*)*
        }

        impl $crate::text::keys::Keys for $name {
            const KEYS: &[$crate::text::keys::Key<$name>] = &[$($($crate::text::keys::Key {
                field: stringify!($field),
                help: [$heading, $value, $help],
                set: |settings, value| $read(value).map(|read| settings.$field = read.into()),
            },)*)*];

            fn or(self, other: $name) -> $name {
                $name { $($($field: self.$field.or(other.$field),)*)* }
            }
        }
    };
}
pub(crate) use keys;

pub(crate) fn unfenced(saved: &[u8]) -> Result<Vec<u8>, Flaw> {
    let decoded = decode_lines(saved)?;
    Ok(Vec::from_iter(lines(&decoded).map(|line| if is_fence(line) { b"" } else { line })).join(&b'\n'))
}

/// The one reader of TOML files.
pub(crate) fn toml<T: serde::de::DeserializeOwned>(saved: &[u8]) -> Result<T, Flaw> {
    let bytes = unfenced(saved)?;
    let text = utf8(&bytes, "the file is not UTF-8; save it as UTF-8")?;
    // Text copied from a web page has no-break spaces. Two spaces keep the offsets as they are.
    let parsed = toml::from_str(text).or_else(|_: toml::de::Error| toml::from_str(&text.replace('\u{a0}', "  ")));
    parsed.map_err(|error: toml::de::Error| {
        let hint = if text.contains(['“', '‘']) { "; use straight quotes" } else { "" };
        let cause = format!("not valid TOML: {}{hint}", error.message().trim());
        Flaw::new(position(&bytes, error.span().map_or(0, |span| span.start)).0, cause)
    })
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

/// An empty text is no setting.
pub(crate) fn prose(value: &Value) -> Result<Option<String>, String> {
    scalar(value).map(|text| Some(text).filter(|text| !text.is_empty()))
}

/// One of some words, in either case. `listed` names them for the error.
pub(crate) fn one_of<T: Copy>(value: &Value, choices: &[(&str, T)], listed: &str) -> Result<T, String> {
    let written = scalar(value)?;
    let found = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(&written));
    found.map(|&(_, choice)| choice).ok_or_else(|| format!("`{written}` is not {listed}"))
}

pub(crate) fn truth(value: &Value) -> Result<bool, String> {
    one_of(value, &[("true", true), ("false", false)], "`true` or `false`")
}

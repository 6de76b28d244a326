//! Writing values as a language's literals, so that they stay values whatever they hold.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::input::value::Value;
use crate::text::pattern;

/// What a row that leaves a key out gets: the format of another key, after `=`, or this one. An empty one means none.
const DEFAULTS: &[(&str, &str)] = &[
    ("note", ""),
    ("when", ""),
    ("source", ""),
    ("call", "call({way},{flags},{})"),
    ("reply", "reply({})"),
    ("groups", "=group"),
    ("group", "=list"),
    ("argument", "{}"),
    ("between", "=separator"),
    ("separator", ","),
    ("null", "null"),
    ("true", "true"),
    ("false", "false"),
    ("int", "{}"),
    ("long", "=int"),
    ("big", "=long"),
    ("float", "{}"),
    ("fraction", ""),
    ("text", "\"{}\""),
    ("char", "=text"),
    ("date", "=text"),
    ("escape", "\\{octal}"),
    ("backslashed", ""),
    ("nul", "=escape"),
    ("list", "[{}]"),
    ("vector", "=list"),
    ("empty", "=list"),
    ("pair", "=vector"),
    ("point", "=pair"),
    ("lone-point", "=point"),
    ("triple", "=vector"),
    ("matrix", "=list"),
    ("mixed", "=list"),
    ("map", ""),
    ("field", "{key}=>{}"),
];
/// Beside letters and digits, these mean nothing in most languages' quotes. All else is escaped.
const HARMLESS: &str = " .,:;+-*/=<>()[]_#";

pub(in crate::lang::table) fn check(key: &str) -> Result<(), String> {
    let keys = || DEFAULTS.iter().map(|(key, _)| *key);
    keys().contains(&key).then_some(()).ok_or_else(|| format!("`{key}` is no literal; they are {}", keys().join(", ")))
}

pub(in crate::lang::table) struct LiteralFormats<'a> {
    pub(in crate::lang::table) usual: &'a BTreeMap<String, String>,
    pub(in crate::lang::table) way: Option<&'a BTreeMap<String, String>>,
}

/// The error is the key that the language has no format for.
type Written = Result<String, &'static str>;

impl LiteralFormats<'_> {
    pub(super) fn call(&self, numbers: &[(&str, usize)], groups: &[&[Value]]) -> Written {
        let argument = |value| self.fill("argument", &self.whole(value)?);
        let groups = groups.iter().map(|group| self.join("group", "between", group.iter().map(argument)));
        let fill_in = |call: String, (name, number): &(&str, usize)| call.replace(name, &number.to_string());
        let call = numbers.iter().fold(self.format("call")?.to_owned(), fill_in);
        Ok(call.replacen("{}", &self.join("groups", "between", groups)?, 1))
    }

    pub(super) fn reply(&self, json: &str) -> String {
        self.text("text", json).and_then(|text| self.fill("reply", &text)).unwrap_or_default()
    }

    /// A value that is a whole argument.
    pub(in crate::lang::table) fn whole(&self, value: &Value) -> Written {
        match value.items().filter(|items| shape(items) == "point") {
            Some(items) => self.join("lone-point", "separator", items.iter().map(|item| self.value(item))),
            None => self.value(value),
        }
    }

    fn value(&self, value: &Value) -> Written {
        match value {
            Value::Null => self.fill("null", ""),
            Value::Bool(truth) => self.fill(if *truth { "true" } else { "false" }, ""),
            Value::Int(number) if number.bits() <= 53 => self.fill("int", &number.to_string()),
            Value::Int(number) => self.fill(if number.bits() < 64 { "long" } else { "big" }, &number.to_string()),
            Value::Float(_) => self.fill("float", &value.to_string()),
            Value::Text(text) if value.is_date() => self.text("date", text),
            Value::Text(text) => self.text(if text.chars().count() == 1 { "char" } else { "text" }, text),
            Value::List(items) => self.join(shape(items), "separator", items.iter().map(|item| self.value(item))),
            Value::Map(_) if let Some(parts) = value.without_json().and_then(two_parts) => {
                self.fill("fraction", &parts)
            }
            Value::Map(fields) => {
                let field = |(key, item): (&String, &Value)| {
                    let format = self.format("field")?.replace("{key}", &self.text("text", key)?);
                    Ok(format.replacen("{}", &self.value(item)?, 1))
                };
                self.join("map", "separator", fields.iter().map(field))
            }
        }
    }

    pub(in crate::lang::table) fn text(&self, key: &'static str, text: &str) -> Written {
        let mut inside = String::with_capacity(text.len());
        for letter in text.chars() {
            let is_among = |key| self.usual.get(key).is_some_and(|letters| letters.contains(letter));
            if is_among("backslashed") {
                inside.push('\\');
                inside.extend(letter.escape_default().last());
                continue;
            } else if letter.is_ascii_alphanumeric() || HARMLESS.contains(letter) || is_among("plain") {
                inside.push(letter);
                continue;
            }
            let format = self.format(if letter == '\0' { "nul" } else { "escape" })?;
            if format.contains("{octal}") {
                inside.extend(letter.to_string().bytes().map(|byte| format.replace("{octal}", &format!("{byte:03o}"))));
            } else if format.contains("{utf16}") {
                let units = letter.encode_utf16(&mut [0; 2]).to_vec();
                inside.extend(units.iter().map(|unit| format.replace("{utf16}", &format!("{unit:04x}"))));
            } else {
                let code = u32::from(letter);
                inside += &format.replace("{}", &format!("{code:08x}")).replace("{hex}", &format!("{code:x}"));
            }
        }
        self.fill(key, &inside)
    }

    fn join(&self, key: &'static str, separator: &'static str, parts: impl Iterator<Item = Written>) -> Written {
        self.fill(key, &parts.collect::<Result<Vec<_>, _>>()?.join(self.format(separator)?))
    }

    pub(in crate::lang::table) fn fill(&self, key: &'static str, inside: &str) -> Written {
        Ok(self.format(key)?.replacen("{}", inside, 1))
    }

    fn format(&self, key: &'static str) -> Result<&str, &'static str> {
        let default = DEFAULTS.iter().find(|(known, _)| *known == key).map_or("", |(_, format)| format);
        match (self.way.and_then(|way| way.get(key)).or_else(|| self.usual.get(key)), default.strip_prefix('=')) {
            (None, Some(other)) => self.format(other),
            (given, _) => Some(given.map_or(default, String::as_str)).filter(|format| !format.is_empty()).ok_or(key),
        }
    }
}

/// Those of a fraction, with a comma between them.
fn two_parts(shown: &str) -> Option<String> {
    pattern!(r"^-?\d+/\d+$").is_match(shown).then(|| shown.replace('/', ","))
}

/// The most particular key that fits a list.
fn shape(items: &[Value]) -> &'static str {
    let sort = |item: &Value| match item {
        Value::Int(_) | Value::Float(_) => Some("number"),
        Value::Bool(_) => Some("bool"),
        Value::Text(_) => Some("text"),
        _ => None,
    };
    let is_vector = |items: &[Value]| matches!(items.iter().map(sort).all_equal_value(), Ok(Some(_)));
    let width = |item: &Value| item.items().filter(|row| is_vector(row)).map(<[Value]>::len);
    match items.len() {
        0 => "empty",
        2 if items.iter().all(|item| sort(item) == Some("number")) => "point",
        2 if is_vector(items) => "pair",
        3 if is_vector(items) => "triple",
        _ if is_vector(items) => "vector",
        _ if matches!(items.iter().map(width).all_equal_value(), Ok(Some(_))) => "matrix",
        _ if !items.iter().map(sort).all_equal() => "mixed",
        _ => "list",
    }
}

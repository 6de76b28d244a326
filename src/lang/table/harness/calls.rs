//! The lines of a harness that make the calls, one for each case.

use itertools::Itertools;
use regex_lite::Regex;

use super::{Formats, Subject, fill};
use crate::input::value::Value;
use crate::lang::Request;
use crate::lang::table::{regex, template};

/// One case, as the answer is given it.
pub(crate) struct Example {
    /// What is printed before its result.
    pub(crate) label: String,
    /// For a function: the arguments of each call in turn.
    pub(crate) groups: Vec<Vec<Value>>,
    /// For a program.
    pub(crate) request: Request<'static>,
    /// How many items its result has, for one that does not know or does not end.
    pub(crate) items: usize,
}

/// Where the result is.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place {
    Returned,
    Printed,
    Argument(usize),
    /// Whether it ends with an error is shown, after what it prints.
    Ending,
}

struct Writer<'a> {
    literals: template::LiteralFormats<'a>,
    typed: Vec<(Regex, &'a str)>,
}

/// None if the language has no way to write them. `name` is that of a named function.
pub(super) fn written(
    subject: &Subject<'_>,
    formats: &Formats,
    typed: &[[String; 2]],
    types: &[String],
    name: Option<&str>,
) -> Option<String> {
    let typed =
        typed.iter().filter_map(|[pattern, format]| Some((regex(&format!("^(?:{pattern})$")).ok()?, &**format)));
    let writer = Writer { literals: template::LiteralFormats { usual: formats, way: None }, typed: typed.collect() };
    let callee = name.filter(|_| formats["named"].is_empty()).unwrap_or(&formats["callee"]);
    let lines = subject.examples.iter().map(|example| writer.line(subject, example, types, callee));
    Some(lines.collect::<Option<Vec<_>>>()?.join("\n"))
}

impl Writer<'_> {
    fn with(&self, key: &str, inside: &str) -> String {
        self.literals.usual[key].replacen("{}", inside, 1)
    }

    fn line(&self, subject: &Subject<'_>, example: &Example, types: &[String], callee: &str) -> Option<String> {
        let text = |text: &str| self.literals.text("text", text).ok();
        let say = self.with("say", &text(&example.label)?);
        if subject.entry.is_none() {
            let words = example.request.arguments.iter().map(|word| text(word)).collect::<Option<Vec<_>>>()?;
            let input = text(str::from_utf8(&example.request.input).ok()?)?;
            let words = self.with("words", &words.join(", "));
            return Some(self.with("case", &format!("{say}rerun({input}, {words});")));
        }
        let (lets, arguments) = self.arguments(&example.groups.concat(), types, subject.place)?;
        let mut arguments = arguments.into_iter();
        let mut call = callee.to_owned();
        for (at, group) in example.groups.iter().enumerate() {
            let count = if at + 1 < example.groups.len() { group.len() } else { usize::MAX };
            call += &self.with("apply", &arguments.by_ref().take(count).join(&self.literals.usual["between"]));
        }
        let show = |what: &str| self.with("show", what).replace("{most}", &example.items.to_string());
        let deed = match subject.place {
            Place::Returned => show(&self.with("result", &call)),
            Place::Printed => self.with("perform", &call),
            Place::Argument(at) => self.with("perform", &call) + &show(&self.with("variable", &(at + 1).to_string())),
            Place::Ending => Some(self.with("trap", &call)).filter(|trap| !trap.is_empty())?,
        };
        Some(self.with("case", &(say + &lets + &deed)))
    }

    /// The statements that make variables, and what each parameter is then given.
    fn arguments(&self, values: &[Value], types: &[String], place: Place) -> Option<(String, Vec<String>)> {
        let formats = self.literals.usual;
        let has_variables = !formats["let"].is_empty() && (!types.is_empty() || matches!(place, Place::Argument(_)));
        // A list's own length is wanted before that of its rows, or of a text.
        let is_size = |kind: &&String| ["size", "width"].contains(&kind.as_str());
        let sides = |it: &Value| [Some(it), it.items().and_then(<[Value]>::first)].map(|side| side.and_then(length));
        let mut sizes = values.iter().filter_map(Value::items).map(<[Value]>::len).collect_vec();
        if types.iter().filter(is_size).count() > sizes.len() {
            let order = if types.iter().any(|kind| kind == "width") { [1, 0] } else { [0, 1] };
            sizes = values.iter().flat_map(|it| order.map(|side| sides(it)[side])).flatten().collect();
        }
        let mut sizes = sizes.into_iter();
        let (mut lets, mut passed, mut taken, mut extras) = (String::new(), Vec::new(), 0, 0);
        for kind in types.iter().map(String::as_str).pad_using(values.len(), |_| "") {
            let variable = |number: usize| self.with("variable", &number.to_string());
            let (name, literal, size) = match (kind, values.get(taken).filter(|_| !kind.starts_with("buffer "))) {
                ("size" | "width", _) => (None, sizes.next()?.to_string(), None),
                ("end", _) => {
                    (None, format!("{}+{}", variable(taken), length(values.get(taken.checked_sub(1)?)?)?), None)
                }
                (_, Some(value)) => {
                    taken += 1;
                    let literal = self.literal(kind, value)?;
                    (has_variables.then(|| variable(taken)), literal, length(value))
                }
                (_, None) => {
                    extras += 1;
                    let room = formats["room"].replace("{type}", kind.trim_start_matches("buffer "));
                    (Some(format!("extra{extras}")), room, None)
                }
            };
            let Some(name) = name else {
                passed.push(self.literals.fill("argument", &literal).ok()?);
                continue;
            };
            let value = |key: &str| match key {
                "" => Some(literal.clone()),
                "name" => Some(name.clone()),
                "type" => Some(kind.to_owned()),
                _ => size.filter(|_| key == "length").map(|size| size.to_string()),
            };
            lets += &fill(&formats["let"], value);
            passed.push(if size.is_some() { fill(&formats["pass"], value) } else { name });
        }
        Some((lets, passed))
    }

    /// By the first rule for its type, or else as the value stands.
    fn literal(&self, kind: &str, value: &Value) -> Option<String> {
        let mut rules = self.typed.iter().filter(|(_, format)| value.as_text().is_some() || !format.contains("{text}"));
        let Some((found, format)) = rules.find_map(|(pattern, format)| Some((pattern.captures(kind)?, format))) else {
            return self.literals.whole(value).ok();
        };
        let inner = found.get(1).map_or("", |inner| inner.as_str());
        let items = |kinds: Vec<&str>| {
            let parts = if length(value).is_some() { value.parts() } else { vec![value.clone()].into() };
            let each = parts.iter().zip(kinds.iter().cycle()).map(|(item, kind)| self.literal(kind, item));
            each.collect::<Option<Vec<_>>>().map(|items| items.join(","))
        };
        Some(fill(format, |key| match (key, value) {
            ("", _) => items(if kind.starts_with('(') { inner.split(',').collect() } else { vec![inner] }),
            ("type", _) => Some(kind.to_owned()),
            ("inner", _) => Some(inner.to_owned()),
            ("same", _) => self.literal(inner, value),
            ("length", _) => Some(length(value).unwrap_or(1).to_string()),
            ("text", Value::Text(text)) => self.literals.text("text", text).ok(),
            ("number", Value::List(_)) => items(vec![kind]),
            ("number", Value::Text(text)) => Some(text.chars().map(u32::from).join(",")),
            ("number", Value::Bool(truth)) => Some(u8::from(*truth).to_string()),
            ("number", _) => Some(value.to_string()),
            _ => None,
        }))
    }
}

fn length(value: &Value) -> Option<usize> {
    value.items().map(<[Value]>::len).or(value.as_text().map(str::len))
}

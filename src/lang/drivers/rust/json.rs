//! The values that requests and replies hold.

use std::fmt::Write as _;

pub enum Json {
    Null,
    Bool(bool),
    Number(String),
    Text(String),
    List(Vec<Json>),
    Map(Vec<(String, Json)>),
    /// A last argument that was left out: it starts as zero or empty, and receives the result.
    Blank,
    Byte(u8),
    /// An `Option` or a `Result`, which is true if it holds something.
    Maybe(Option<Box<Json>>),
}

impl Json {
    pub(crate) fn into_items(self) -> Vec<Json> {
        if let Json::List(items) = self { items } else { Vec::new() }
    }
}

pub(crate) fn digits(json: &Json) -> Option<&str> {
    match json {
        Json::Number(digits) => Some(digits.strip_suffix(".0").unwrap_or(digits)),
        Json::Bool(true) => Some("1"),
        Json::Bool(false) | Json::Blank => Some("0"),
        _ => None,
    }
}

/// Reads one value and the punctuation after it. Requests come from caddie, so they are well formed.
pub(crate) fn parse(rest: &mut &str) -> Json {
    *rest = rest.trim_start();
    let first: u8 = rest.as_bytes()[0];
    let json: Json = if first == b'"' {
        Json::Text(parse_text(rest))
    } else if first == b'[' || first == b'{' {
        let mut items: Vec<Json> = Vec::new();
        *rest = rest[1..].trim_start();
        while !matches!(rest.as_bytes()[0], b']' | b'}') {
            let item: Json = parse(rest);
            items.push(if first == b'{' { Json::List(vec![item, parse(rest)]) } else { item });
        }
        *rest = &rest[1..];
        Json::List(items)
    } else {
        let (word, after): (&str, &str) = rest.split_at(rest.find([',', ']', '}', ' ']).unwrap_or(rest.len()));
        *rest = after;
        match first {
            b'n' => Json::Null,
            b't' | b'f' => Json::Bool(first == b't'),
            _ => Json::Number(word.to_owned()),
        }
    };
    *rest = rest.trim_start_matches([',', ':', ' ']);
    json
}

fn parse_text(rest: &mut &str) -> String {
    *rest = &rest[1..];
    let (mut text, mut high): (String, u32) = (String::with_capacity(rest.find('"').unwrap()), 0);
    loop {
        let (plain, marked): (&str, &str) =
            rest.split_at(rest.bytes().position(|it| it == b'"' || it == b'\\').unwrap());
        text.push_str(plain);
        let &[b'\\', escaped, ..] = marked.as_bytes() else {
            *rest = &marked[1..];
            return text;
        };
        *rest = &marked[if escaped == b'u' { 6 } else { 2 }..];
        text.push(match escaped {
            b'n' => '\n',
            b't' => '\t',
            b'r' => '\r',
            b'b' => '\x08',
            b'f' => '\x0c',
            b'u' => match u32::from_str_radix(&marked[2..6], 16).unwrap() {
                unit @ 0xd800..=0xdbff => {
                    high = unit - 0xd800;
                    continue;
                }
                unit @ 0xdc00..=0xdfff => char::from_u32(0x10000 + (high << 10) + unit - 0xdc00).unwrap(),
                unit => char::from_u32(unit).unwrap(),
            },
            other => char::from(other),
        });
    }
}

pub(crate) fn close(bracket: char, out: &mut String) {
    out.truncate(out.trim_end_matches(',').len());
    out.push(bracket);
}

pub(crate) fn write_text(text: &str, out: &mut String) {
    out.push('"');
    let mut rest: &str = text;
    while let Some(at) = rest.bytes().position(|byte| matches!(byte, b'"' | b'\\' | ..b' ')) {
        out.push_str(&rest[..at]);
        match rest.as_bytes()[at] {
            b'\n' => out.push_str("\\n"),
            other => write!(out, "\\u{other:04x}").unwrap(),
        }
        rest = &rest[at + 1..];
    }
    out.push_str(rest);
    out.push('"');
}

pub(crate) fn labelled(key: &str, text: &str) -> Json {
    Json::Map(vec![(key.to_owned(), Json::Text(text.to_owned()))])
}

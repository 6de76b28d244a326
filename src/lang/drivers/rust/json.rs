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
    let (mut text, mut high): (String, u32) = (String::new(), 0);
    let mut letters: std::str::Chars = rest[1..].chars();
    while let Some(letter) = letters.next() {
        text.push(match letter {
            '"' => break,
            '\\' => match letters.next().unwrap() {
                'n' => '\n',
                't' => '\t',
                'r' => '\r',
                'b' => '\x08',
                'f' => '\x0c',
                'u' => {
                    let unit: u32 = u32::from_str_radix(&letters.as_str()[..4], 16).unwrap();
                    letters = letters.as_str()[4..].chars();
                    let code: u32 = match unit {
                        0xd800..=0xdbff => {
                            high = unit - 0xd800;
                            continue;
                        }
                        0xdc00..=0xdfff => 0x10000 + (high << 10) + unit - 0xdc00,
                        _ => unit,
                    };
                    char::from_u32(code).unwrap()
                }
                other => other,
            },
            other => other,
        });
    }
    *rest = letters.as_str();
    text
}

pub(crate) fn close(bracket: char, out: &mut String) {
    out.truncate(out.trim_end_matches(',').len());
    out.push(bracket);
}

pub(crate) fn write_text(text: &str, out: &mut String) {
    out.push('"');
    for letter in text.chars() {
        match letter {
            '\n' => out.push_str("\\n"),
            '"' | '\\' | '\0'..='\x1f' => write!(out, "\\u{:04x}", letter as u32).unwrap(),
            _ => out.push(letter),
        }
    }
    out.push('"');
}

pub(crate) fn labelled(key: &str, text: &str) -> Json {
    Json::Map(vec![(key.to_owned(), Json::Text(text.to_owned()))])
}

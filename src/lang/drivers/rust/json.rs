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

pub(crate) fn digits(json: &Json) -> Option<&str> {
    match json {
        Json::Number(digits) => Some(digits.strip_suffix(".0").unwrap_or(digits)),
        Json::Bool(true) => Some("1"),
        Json::Bool(false) | Json::Blank => Some("0"),
        _ => None,
    }
}

/// A line `[entry,flags,[[arguments],…],items]`. Requests come from caddie, so they are well formed.
pub(crate) struct Request {
    pub(crate) flags: u8,
    /// Those of all its groups.
    pub(crate) arguments: Vec<Json>,
    pub(crate) wanted_items: Option<usize>,
}

impl Request {
    pub(crate) fn parse(line: &str) -> Request {
        let (mut rest, mut arguments): (&str, Vec<Json>) = (&line[1..], Vec::new());
        let [_entry, flags]: [&str; 2] = [word(&mut rest), word(&mut rest)];
        each_item(&mut rest, |group| each_item(group, |rest| arguments.push(parse(rest))));
        Request { flags: flags.parse().unwrap(), arguments, wanted_items: word(&mut rest).parse().ok() }
    }
}

/// Each of these readers takes the punctuation after its value too.
fn parse(rest: &mut &str) -> Json {
    let mut items: Vec<Json> = Vec::new();
    match rest.as_bytes()[0] {
        b'"' => return Json::Text(parse_text(rest)),
        b'[' => each_item(rest, |rest| items.push(parse(rest))),
        b'{' => each_item(rest, |rest| items.push(Json::List(vec![parse(rest), parse(rest)]))),
        _ => {
            return match word(rest) {
                "null" => Json::Null,
                truth @ ("true" | "false") => Json::Bool(truth == "true"),
                digits => Json::Number(digits.to_owned()),
            };
        }
    }
    Json::List(items)
}

fn skip(rest: &mut &str, length: usize) {
    let punctuation: usize = rest.bytes().skip(length).take_while(|byte| matches!(byte, b',' | b':' | b' ')).count();
    *rest = &rest[length + punctuation..];
}

fn word<'a>(rest: &mut &'a str) -> &'a str {
    let word: &str = &rest[..rest.bytes().take_while(|byte| !matches!(byte, b',' | b']' | b'}')).count()];
    skip(rest, word.len());
    word
}

fn each_item(rest: &mut &str, mut read: impl FnMut(&mut &str)) {
    skip(rest, 1);
    while !matches!(rest.as_bytes()[0], b']' | b'}') {
        read(rest);
    }
    skip(rest, 1);
}

/// Where the first quote, backslash or control character is. It tests eight bytes at once, as a board is mostly plain.
fn first_special(text: &str) -> Option<usize> {
    let each = |byte: u8| u64::from_le_bytes([byte; 8]);
    // The lowest bit of this is in the first byte that is below the limit.
    let below = |bytes: u64, limit: u8| bytes.wrapping_sub(each(limit)) & !bytes & each(0x80);
    let mut at: usize = 0;
    while let Some(chunk) = text.as_bytes().get(at..at + 8) {
        let bytes: u64 = u64::from_le_bytes(chunk.try_into().unwrap());
        match below(bytes, b' ') | below(bytes ^ each(b'"'), 1) | below(bytes ^ each(b'\\'), 1) {
            0 => at += 8,
            found => return Some(at + found.trailing_zeros() as usize / 8),
        }
    }
    Some(at + text.as_bytes()[at..].iter().position(|byte| matches!(byte, b'"' | b'\\' | ..b' '))?)
}

/// caddie escapes only those characters.
fn parse_text(rest: &mut &str) -> String {
    *rest = &rest[1..];
    let mut text: String = String::with_capacity(rest.find('"').unwrap());
    loop {
        let (plain, marked): (&str, &str) = rest.split_at(first_special(rest).unwrap());
        text.push_str(plain);
        *rest = marked;
        let &[b'\\', escaped, ..] = marked.as_bytes() else {
            skip(rest, 1);
            return text;
        };
        *rest = &marked[if escaped == b'u' { 6 } else { 2 }..];
        text.push(match escaped {
            b'n' => '\n',
            b't' => '\t',
            b'r' => '\r',
            b'b' => '\x08',
            b'f' => '\x0c',
            b'u' => char::from(u8::from_str_radix(&marked[2..6], 16).unwrap()),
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
    while let Some(at) = first_special(rest) {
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

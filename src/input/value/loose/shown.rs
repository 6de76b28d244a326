//! A list or a map as a language shows it to people, which is often no literal.

use std::str::Lines;

use super::{Backslash, LiteralReader, LiteralSyntax, MOST_DEPTH, Value, read, word};
use crate::text::pattern;

type Entries = Vec<(String, Value)>;

/// The value of a text that shows one and nothing else. Only with `has_texts` may a word stand without quotes.
pub(crate) fn read_shown(text: &str, has_texts: bool) -> Option<Value> {
    if let Some(entries) = whole_php_array(text) {
        return Some(list_or_map(entries));
    }
    let word = if has_texts { |written: &str| Some(number_or_text(written)) } else { word };
    let dialect = LiteralSyntax { word, backslash: Backslash::Escapes };
    LiteralReader { rest: text, dialect, is_shown: true }.whole()
}

/// The same where a map is expected, whose keys may be integers.
pub(crate) fn read_shown_map(text: &str) -> Option<Value> {
    let php = whole_php_array(text).map(|entries| Value::Map(entries.into_iter().collect()));
    php.or_else(|| read_shown(text, true).filter(|it| it.as_text().is_none()))
}

/// Without the line that Julia or Octave puts above an array.
pub(crate) fn without_caption(text: &str) -> &str {
    let caption = pattern!(r"^(?:\d+(?:×\d+|-element) [A-Za-z].*:|(?:Diagonal|Permutation) Matrix)\n+");
    &text[caption.find(text).map_or(0, |it| it.end())..]
}

/// What PHP's `var_dump` shows of a number, a truth or a text, without its type.
pub(crate) fn without_type(text: &str) -> &str {
    let typed = pattern!(r#"^(?:(?:int|float|bool)\((.*)\)|string\(\d+\) (".*"))$"#);
    let typed = text.ends_with([')', '"']).then(|| typed.captures(text)).flatten();
    typed.and_then(|it| it.get(1).or(it.get(2))).map_or(text, |value| value.as_str())
}

/// The length of what names a collection's type before its brackets, as in `Int64[]`, `set()` and `Set(2) { 1, 2 }`.
pub(super) fn type_name(text: &str) -> usize {
    let named = pattern!(
        r"^((?:[A-Z]\w+(?:\{[\w, {}]+\})?|(?:frozen)?set|array|matrix|deque|dict_[a-z]+)(?:\(\d+\) )?|fromList )[\[({]"
    );
    // A name is short, and the text may be long.
    named.captures(&text[..text.floor_char_boundary(80)]).map_or(0, |it| it[1].len())
}

/// A number only if that would be written the same.
fn number_or_text(written: &str) -> Value {
    word(written).filter(|value| value.to_string() == written).unwrap_or(Value::text(written))
}

fn whole_php_array(text: &str) -> Option<Entries> {
    let mut lines = text.lines();
    php_array(lines.next()?, &mut lines, 0).filter(|_| lines.next().is_none())
}

/// The lines of `print_r`, `var_dump` or `var_export`.
fn php_array(first: &str, lines: &mut Lines<'_>, depth: usize) -> Option<Entries> {
    let is_raw = first == "Array";
    let opens = pattern!(r"^array(?: \(|\(\d+\) \{)$").is_match(first) || is_raw && lines.next()?.trim() == "(";
    if !opens || depth == MOST_DEPTH {
        return None;
    }
    let mut entries = Vec::new();
    loop {
        let line = lines.find(|line| !line.is_empty())?.trim_start();
        if matches!(line, ")" | ")," | "}") {
            return Some(entries);
        }
        let entry = pattern!(r#"^(?:\["?(.*?)"?\]|'(.*?)'|(-?\d+)) ?=> ?(.*)$"#).captures(line)?;
        let key = (1..=3).find_map(|group| entry.get(group))?.as_str();
        let written = if is_raw || !entry[4].is_empty() { &entry[4] } else { lines.next()?.trim_start() };
        let value = match written {
            _ if pattern!(r"^(?:Array$|array ?\()").is_match(written) => {
                list_or_map(php_array(written, lines, depth + 1)?)
            }
            _ if is_raw => number_or_text(written),
            _ => read(without_type(written.trim_end_matches(',')))?,
        };
        entries.push((key.to_owned(), value));
    }
}

/// Filtering and sorting leave gaps in the keys of a list.
fn list_or_map(entries: Entries) -> Value {
    match entries.iter().all(|(key, _)| key.parse::<i64>().is_ok()) {
        true => Value::List(entries.into_iter().map(|(_, value)| value).collect()),
        false => Value::Map(entries.into_iter().collect()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_each_language_shows_is_read() {
        for (shown, json) in [
            ("Array\n(\n    [0] => a b\n    [3] => 07\n    [4] => \n)", r#"["a b","07",""]"#),
            ("Array\n(\n    [a] => Array\n        (\n            [0] => 1\n        )\n\n)", r#"{"a":[1]}"#),
            ("array(2) {\n  [0]=>\n  bool(true)\n  [1]=>\n  string(1) \"1\"\n}", r#"[true,"1"]"#),
            ("array (\n  'a' => \n  array (\n    0 => 1.5,\n  ),\n)", r#"{"a":[1.5]}"#),
            ("Any[Int64[], Vector{Int64}[[1]]]", "[[],[[1]]]"),
            ("[set(), set([1]), Set(2) { 1, 2 }, fromList [3], {}]", "[[],[1],[1,2],[3],[]]"),
            ("Counter({'a': 2})", r#"{"a":2}"#),
            ("Dict('a' => 2)", r#"{"a":2}"#),
            ("{a=[b, 1], c=[]}", r#"{"a":["b",1],"c":[]}"#),
            ("(a True)", r#"["a","True"]"#),
        ] {
            assert_eq!(read_shown(shown, true).map(|value| value.to_string()).as_deref(), Some(json), "{shown}");
        }
    }

    #[test]
    fn what_shows_more_or_less_than_one_value_is_not_read() {
        for shown in ["Array\n(\n    [0] => 1", "Array\n(\n)\n1", "Array\n(\n1\n)", "f(1)", "range(1, 3)", "[a]"] {
            assert_eq!(read_shown(shown, false), None, "{shown}");
        }
        assert_eq!(read_shown(&"Array\n(\n[0] => ".repeat(100_000), false), None);
    }
}

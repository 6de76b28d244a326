//! The usual small values, written and read without the detours of general JSON. A hunt does little else.

use std::io::Write;

use bstr::ByteSlice;

use super::Value;

/// Deeper lists are left to the general reader, which has the limit.
const MOST_DEPTH: usize = 8;
/// So many digits always fit an `i64`.
const MOST_DIGITS: usize = 18;

/// Appends the items as a list, as `Value` shows one.
pub(crate) fn write_list(items: &[Value], out: &mut Vec<u8>) {
    out.push(b'[');
    write_items(items, b",", out);
    out.push(b']');
}

pub(crate) fn write_items(items: &[Value], between: &[u8], out: &mut Vec<u8>) {
    for (at, item) in items.iter().enumerate() {
        out.extend(between.iter().filter(|_| at > 0));
        match item {
            Value::List(items) => write_list(items, out),
            Value::Int(number) if let Ok(small) = i64::try_from(number) => {
                if small < 0 {
                    out.push(b'-');
                }
                write_digits(small.unsigned_abs(), out);
            }
            Value::Text(text) => serde_json::to_writer(&mut *out, text).expect("a Vec takes any bytes"),
            _ => write!(out, "{item}").expect("a Vec takes any bytes"),
        }
    }
}

pub(crate) fn write_digits(number: u64, out: &mut Vec<u8>) {
    if number > 9 {
        write_digits(number / 10, out);
    }
    out.push(b'0' + (number % 10) as u8);
}

/// The value that the JSON starts with, and what follows. None if it needs the general reader.
pub(crate) fn read(json: &[u8]) -> Option<(Value, &[u8])> {
    read_within(json, MOST_DEPTH)
}

fn read_within(json: &[u8], depth: usize) -> Option<(Value, &[u8])> {
    match json.trim_ascii_start() {
        [b'[', b']', rest @ ..] => Some((Value::List(Vec::new()), rest)),
        [b'[', rest @ ..] => read_items(rest, depth.checked_sub(1)?),
        [b'"', rest @ ..] => read_text(rest),
        [b't', b'r', b'u', b'e', rest @ ..] => Some((Value::Bool(true), rest)),
        [b'f', b'a', b'l', b's', b'e', rest @ ..] => Some((Value::Bool(false), rest)),
        [b'-', rest @ ..] => read_digits(rest).map(|(number, rest)| (Value::int(-number), rest)),
        rest => read_digits(rest).map(|(number, rest)| (Value::int(number), rest)),
    }
}

/// A board's newlines are the only usual escape.
fn read_text(json: &[u8]) -> Option<(Value, &[u8])> {
    let (written, rest) = json.split_at(json.find_byte(b'"')?);
    let (mut text, mut bytes) = (Vec::with_capacity(written.len()), written.iter());
    while let Some(&byte) = bytes.next() {
        text.push(match byte {
            b'\\' if bytes.next() == Some(&b'n') => b'\n',
            b'\\' | ..b' ' => return None,
            _ => byte,
        });
    }
    Some((Value::Text(String::from_utf8(text).ok()?), &rest[1..]))
}

fn read_items(mut json: &[u8], depth: usize) -> Option<(Value, &[u8])> {
    let mut items = Vec::new();
    loop {
        let (item, rest) = read_within(json, depth)?;
        items.push(item);
        match rest {
            [b',', rest @ ..] => json = rest,
            [b']', rest @ ..] => return Some((Value::List(items), rest)),
            _ => return None,
        }
    }
}

fn read_digits(json: &[u8]) -> Option<(i64, &[u8])> {
    let (digits, rest) = json.split_at(json.iter().take_while(|byte| byte.is_ascii_digit()).count());
    let is_small_integer = (1..=MOST_DIGITS).contains(&digits.len())
        && !matches!(digits, [b'0', _, ..])
        && !matches!(rest, [b'.' | b'e' | b'E', ..]);
    is_small_integer.then(|| (digits.iter().fold(0, |number, digit| number * 10 + i64::from(digit - b'0')), rest))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn values() -> impl Strategy<Value = Value> {
        let scalar = prop_oneof![
            (-99..99).prop_map(Value::int),
            (any::<i128>(), 0..128).prop_map(|(number, shift)| Value::int(number >> shift)),
            (-1e30..1e30).prop_map(Value::Float),
            any::<bool>().prop_map(Value::Bool),
            "[an\"\\\\\né ,\\]]{0,3}".prop_map(Value::Text),
            Just(Value::Null),
        ];
        scalar.prop_recursive(3, 12, 4, |item| prop::collection::vec(item, 0..4).prop_map(Value::List))
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn it_agrees_with_the_general_way(value in values()) {
            let (list, mut written) = (Value::List(vec![value.clone()]), Vec::new());
            write_list(&[value], &mut written);
            prop_assert_eq!(written.to_str().unwrap(), list.to_string());
            prop_assert!(read(&written).is_none_or(|found| found == (list, &b""[..])));
        }
    }

    #[test]
    fn the_usual_values_need_no_other_reader() {
        let json = r#"[[-1, 20],[],"é\n",true,false]"#;
        assert_eq!(read(json.as_bytes()), Some((Value::parse(json).unwrap(), &b""[..])));
        assert_eq!([b"007", b"-01", b"1.0"].map(|json| read(json)), [None, None, None]);
    }
}

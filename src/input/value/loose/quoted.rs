//! A text in quotes, with the escapes that the common languages share.

use std::str::Chars;

/// What a backslash does between quotes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Backslash {
    Escapes,
    /// As in ASCII art.
    Stays,
}

/// The quotes that can close the one that opens a text.
pub(crate) fn closers(opener: char) -> Option<&'static [char]> {
    match opener {
        '"' => Some(&['"']),
        '\'' => Some(&['\'']),
        '“' | '”' => Some(&['”', '“', '"']),
        '‘' | '’' => Some(&['’', '‘', '\'']),
        _ => None,
    }
}

/// The quoted text with which `source` starts, and what follows it.
pub(super) fn read(source: &str, backslash: Backslash) -> Option<(String, &str)> {
    let mut rest = source.chars();
    let closers = closers(rest.next()?)?;
    let mut text = String::new();
    loop {
        match rest.next()? {
            found if closers.contains(&found) => return Some((text, rest.as_str())),
            '\\' if backslash == Backslash::Escapes => text.push(escape(&mut rest)?),
            found => text.push(found),
        }
    }
}

/// What the letters after a backslash stand for.
pub(crate) fn escape(rest: &mut Chars<'_>) -> Option<char> {
    let code = match rest.next()? {
        itself @ ('\\' | '"' | '\'' | '#') => itself.into(),
        '0' if !rest.as_str().starts_with(|next: char| next.is_ascii_digit()) => 0,
        'a' => 7,
        'b' => 8,
        't' => 9,
        'n' => 10,
        'v' => 11,
        'f' => 12,
        'r' => 13,
        'e' => 27,
        'x' => hexadecimal(rest, 2)?,
        'U' => hexadecimal(rest, 8)?,
        'u' if rest.as_str().starts_with('{') => {
            rest.next();
            let length = rest.clone().take(7).position(|found| found == '}')?;
            hexadecimal(rest, length).filter(|_| rest.next().is_some())?
        }
        'u' => match hexadecimal(rest, 4)? {
            high @ 0xD800..0xDC00 => {
                *rest = rest.as_str().strip_prefix("\\u")?.chars();
                let pair = [high, hexadecimal(rest, 4)?].map(|unit| unit as u16);
                char::decode_utf16(pair).next()?.ok()?.into()
            }
            code => code,
        },
        _ => return None,
    };
    char::from_u32(code)
}

fn hexadecimal(rest: &mut Chars<'_>, length: usize) -> Option<u32> {
    (0..length).try_fold(0, |code, _| Some(code << 4 | rest.next()?.to_digit(16)?))
}

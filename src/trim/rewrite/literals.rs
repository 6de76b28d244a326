//! Shorter spellings of the same number or text.

use super::code::Tokens;
use super::edit::Edit;
use crate::lang::rust::tokens::TokenKind;

pub(super) fn shorten(code: &Tokens, at: usize) -> Vec<Edit> {
    if !code.is(at, TokenKind::Literal) {
        return Vec::new();
    }
    let text = code.at(at);
    let mut spellings = Vec::new();
    if let Some(byte) = text.strip_prefix('b').and_then(character) {
        spellings.push(byte.to_string());
    } else if text == r"'\n'" {
        // Most methods that take a character take a string too, and only that may span lines.
        spellings.push("\"\n\"".to_owned());
    } else if text.starts_with('"') || text.starts_with("b\"") {
        let runs: Vec<_> = text.split(r"\\").map(|run| run.replace(r"\n", "\n")).collect();
        spellings.push(runs.join(r"\\"));
    } else if let Some((value, suffix)) = number(text) {
        spellings.extend([value.to_string(), format!("{value}{suffix}")]);
    } else if code.before(at) != "." {
        spellings.extend(text.strip_suffix(".0").map(|whole| format!("{whole}.")));
    }
    let edits = spellings.iter().map(|new| Edit::new(at..at + 1, &[new]));
    edits.chain(fold(code, at)).collect()
}

/// Works out `'0' as u8` and `48+1`.
pub(super) fn fold(code: &Tokens, at: usize) -> Option<Edit> {
    let (left, right) = (code.at(at), code.at(at + 2));
    let value = match code.at(at + 1) {
        "as" if right != "char" => character(left)?.into(),
        "+" => integer(left)?.checked_add(integer(right)?)?,
        "-" => integer(left)?.checked_sub(integer(right)?)?,
        "*" => integer(left)?.checked_mul(integer(right)?)?,
        _ => return None,
    };
    let whole = value >= 0 && code.fits(at..at + 3, code.level(at + 1)?);
    whole.then(|| Edit::new(at..at + 3, &[&value.to_string()]))
}

/// Reads the text as bytes, so that the characters that it is tested against become numbers.
pub(super) fn bytes(code: &Tokens, at: usize) -> Option<Edit> {
    let respell = |at| {
        let tested =
            [code.before(at), code.at(at + 1)].iter().any(|word| matches!(*word, "==" | "!=" | "=" | "=>" | "|"));
        let new = match code.at(at) {
            "chars" => "bytes".to_owned(),
            "char" if code.before(at) != "as" && code.at(at + 1) != "::" => "u8".to_owned(),
            text => character(text).filter(|_| tested)?.to_string(),
        };
        Some(Edit::new(at..at + 1, &[&new]))
    };
    (code.at(at) == "chars").then(|| Edit::merge((0..code.len()).filter_map(respell)))
}

/// The value of a plain decimal literal.
pub(super) fn integer(text: &str) -> Option<i128> {
    text.parse().ok()
}

/// The code of an ASCII character literal.
pub(super) fn character(text: &str) -> Option<u8> {
    match text.strip_prefix('\'')?.strip_suffix('\'')?.as_bytes() {
        br"\n" => Some(b'\n'),
        br"\r" => Some(b'\r'),
        br"\t" => Some(b'\t'),
        br"\0" => Some(0),
        [byte] | [b'\\', byte] => Some(*byte),
        _ => None,
    }
}

/// The value and the suffix of an integer literal in any base.
pub(super) fn number(text: &str) -> Option<(u128, &str)> {
    let (digits, suffix) = text.split_at(text.find(['i', 'u']).unwrap_or(text.len()));
    let digits = digits.replace('_', "");
    let (digits, radix) = match digits.split_at_checked(2) {
        Some(("0x", digits)) => (digits, 16),
        Some(("0o", digits)) => (digits, 8),
        Some(("0b", digits)) => (digits, 2),
        _ => (digits.as_str(), 10),
    };
    Some((u128::from_str_radix(digits, radix).ok()?, suffix))
}

//! Shorter comparisons and logic.

use super::code::{Level, Tokens};
use super::edit::Edit;
use super::literals::character;

/// `==` and `!=` with a character as `<` or `>`, which holds if the others all lie on one side of it.
pub(super) fn mark(code: &Tokens, at: usize) -> Vec<Edit> {
    // The wrong side would end a loop early, and the tests might not notice.
    if !matches!(code.at(at), "==" | "!=") || code.operands(at).1.len() != 1 || ends_loop(code, at) {
        return Vec::new();
    }
    let limit = code.at(at + 1);
    let byte = character(limit).or_else(|| limit.parse().ok());
    let Some(byte) = byte.filter(|&byte| matches!(byte, b'\n' | b' '..=b'~')) else { return Vec::new() };
    let edit = |(operator, moved): (&str, u8)| match code.at(at) {
        "!=" => Edit::new(at..at + 1, &[operator]),
        _ if character(limit).is_some() => Edit::new(at..at + 2, &[operator, &format!("{:?}", char::from(moved))]),
        _ => Edit::new(at..at + 2, &[operator, &moved.to_string()]),
    };
    [("<", byte + 1), (">", byte - 1)].map(edit).to_vec()
}

/// Whether a comparison is in the condition of a `while`, or of an `if` that leaves.
fn ends_loop(code: &Tokens, mut at: usize) -> bool {
    while let Some(open) = code.parent(at).filter(|&open| code.at(open) == "(") {
        at = open;
    }
    let block = code.until(at, &["{", ";"]);
    let mut head = (0..at).rev().map(|at| code.at(at));
    head.find(|word| matches!(*word, "while" | "{" | ";")) == Some("while")
        || code.onward(block + 1).any(|at| matches!(code.at(at), "break" | "return")) && code.at(block) == "{"
}

/// `&&` as `&` and `||` as `|`, where the operands bind tightly enough and the second can do no harm.
pub(super) fn eager(code: &Tokens, at: usize) -> Option<Edit> {
    let (operator, level) = match code.level(at)? {
        Level::And => ("&", Level::BitAnd),
        Level::Or => ("|", Level::BitOr),
        _ => return None,
    };
    let (left, right) = code.operands(at);
    let is_harmless = |at: usize| match code.level(at) {
        Some(Level::Prefix) => code.at(at) != "-",
        Some(level) => (Level::Or..=Level::BitAnd).contains(&level),
        None => true,
    };
    let tight = code.loosest(left).min(code.loosest(right.clone())) >= level;
    (tight && right.into_iter().all(is_harmless)).then(|| Edit::new(at..at + 1, &[operator]))
}

/// Moves a `!` into its parentheses: `!(a<b||c)` as `a>=b&&!c`.
pub(super) fn negation(code: &Tokens, at: usize) -> Option<Edit> {
    if code.at(at) != "!" || code.at(at + 1) != "(" || code.follows_operand(at) {
        return None;
    }
    let inside = code.inside(at + 1);
    let joint = code.loosest(inside.clone()).min(Level::And);
    let joints = code.outermost(inside.clone()).filter(|&at| code.level(at) == Some(joint));
    let mut edit = Edit::new(at..at + 1, &[]);
    let mut start = inside.start;
    for end in joints.chain([inside.end]) {
        let level = code.loosest(start..end);
        edit = if level == Level::Compare {
            let at = code.outermost(start..end).find(|&at| code.level(at) == Some(level))?;
            edit.and(at..at + 1, &[opposite(code.at(at))?])
        } else if level < Level::Prefix {
            edit.and(start..start, &["!("]).and(end..end, &[")"])
        } else if code.at(start) == "!" {
            edit.and(start..start + 1, &[])
        } else {
            edit.and(start..start, &["!"])
        };
        if end < inside.end {
            edit = edit.and(end..end + 1, &[opposite(code.at(end))?]);
        }
        start = end + 1;
    }
    if code.fits(at..inside.end + 1, Level::Or) {
        edit = edit.and(at + 1..at + 2, &[]).and(inside.end..inside.end + 1, &[]);
    }
    Some(edit)
}

fn opposite(operator: &str) -> Option<&'static str> {
    let pairs = [("==", "!="), ("<", ">="), (">", "<="), ("&&", "||")];
    let mut both_ways = pairs.into_iter().flat_map(|(a, b)| [(a, b), (b, a)]);
    both_ways.find(|pair| pair.0 == operator).map(|pair| pair.1)
}

//! Shorter comparisons, ranges and logic.

use super::code::{Code, Level};
use super::edit::Edit;
use super::literals::{character, integer};

/// Trades `<=` for `<`, `..=` for `..` and so on, either way, moving the bound to make up for it.
pub(super) fn bound(code: &Code, at: usize) -> Option<Edit> {
    let (operator, shift) = match code.at(at) {
        "<=" => ("<", 1),
        "..=" => ("..", 1),
        ">" => (">=", 1),
        "<" => ("<=", -1),
        ".." => ("..=", -1),
        ">=" => (">", -1),
        _ => return None,
    };
    code.level(at)?;
    let (_, right) = code.operands(at);
    let last = right.clone().last()?;
    let value = integer(code.at(last))?;
    let edit = Edit::new(at..at + 1, &[operator]);
    if right.len() == 1 {
        return Some(edit.and(right, &[&value.checked_add(shift)?.to_string()]));
    }
    if code.level(last - 1) != Some(Level::Sum) || code.loosest(right) != Level::Sum {
        return None;
    }
    let offset = if code.before(last) == "-" { -value } else { value }.checked_add(shift)?;
    let offset = if offset == 0 { String::new() } else { format!("{offset:+}") };
    Some(edit.and(last - 1..last + 1, &[&offset]))
}

/// `==` and `!=` as `<` or `>`, which holds if the values only ever lie on one side.
pub(super) fn inequality(code: &Code, at: usize) -> Vec<Edit> {
    if !matches!(code.at(at), "==" | "!=") {
        return Vec::new();
    }
    let (_, right) = code.operands(at);
    let limit = code.text(right.clone());
    let sides: &[_] = match (limit.as_str(), code.at(at)) {
        ("0", "==") => &[("<", 1)],
        ("0", _) => &[(">", -1)],
        // The wrong side would end the loop early, and the tests might not notice.
        _ if ends_loop(code, at) => &[],
        _ => &[("<", 1), (">", -1)],
    };
    let edit = |&(operator, shift): &(&str, i8)| {
        let edit = Edit::new(at..at + 1, &[operator]);
        if code.at(at) == "!=" {
            return Some(edit);
        }
        let limit = match character(&limit) {
            Some(byte) => format!("{:?}", char::from(byte.checked_add_signed(shift)?)),
            None => integer(&limit)?.checked_add(shift.into())?.to_string(),
        };
        Some(edit.and(right.clone(), &[&limit]))
    };
    sides.iter().filter_map(edit).collect()
}

/// Whether a comparison is in the condition of a `while`, or of an `if` that leaves.
fn ends_loop(code: &Code, mut at: usize) -> bool {
    while let Some(open) = code.parent(at).filter(|&open| code.at(open) == "(") {
        at = open;
    }
    let block = code.until(at, &["{", ";"]);
    let mut head = (0..at).rev().map(|at| code.at(at));
    head.find(|word| matches!(*word, "while" | "{" | ";")) == Some("while")
        || code.onward(block + 1).any(|at| matches!(code.at(at), "break" | "return")) && code.at(block) == "{"
}

/// `&&` as `&` and `||` as `|`, where the operands bind tightly enough.
pub(super) fn eager(code: &Code, at: usize) -> Option<Edit> {
    let (operator, level) = match code.level(at)? {
        Level::And => ("&", Level::BitAnd),
        Level::Or => ("|", Level::BitOr),
        _ => return None,
    };
    let (left, right) = code.operands(at);
    let tight = code.loosest(left).min(code.loosest(right)) >= level;
    tight.then(|| Edit::new(at..at + 1, &[operator]))
}

/// Moves a `!` into its parentheses: `!(a<b||c)` as `a>=b&&!c`.
pub(super) fn negation(code: &Code, at: usize) -> Option<Edit> {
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

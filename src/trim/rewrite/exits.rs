//! Where control goes after a block. A `return` or a `continue` can only be dropped where it changes nothing, and a
//! test may never take the branch that shows otherwise.

use super::code::{Level, Tokens};

/// The most tokens of a block's head that are looked through, inner brackets counting as one.
const HEAD: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Body {
    /// Of a `fn` or a closure.
    Function,
    Loop,
}

/// The body that ends as soon as the block around this token does, if one does.
pub(super) fn ends_with(code: &Tokens, mut at: usize) -> Option<Body> {
    loop {
        let Some(open) = code.parent(at) else { return Some(Body::Function) };
        let is_head = |&at: &usize| match code.at(at) {
            "|" | "||" => code.level(at) == Some(Level::Assign),
            word => matches!(word, "fn" | "for" | "while" | "loop" | "if" | "else" | "match" | "=>" | ";" | "{"),
        };
        match code.backward(open).take(HEAD).find(is_head).map(|head| code.at(head))? {
            _ if code.at(open) != "{" => return None,
            "fn" | "|" | "||" => return Some(Body::Function),
            "for" | "while" | "loop" => return Some(Body::Loop),
            "=>" => at = open,
            "if" | "else" | "match" if is_last(code, after_branches(code, open)) => at = open,
            _ => return None,
        }
    }
}

pub(super) fn after_branches(code: &Tokens, mut open: usize) -> usize {
    while code.at(code.partner(open) + 1) == "else" {
        open = code.until(code.partner(open) + 1, &["{"]);
    }
    code.partner(open) + 1
}

/// Whether nothing is left of the block from this token on.
pub(super) fn is_last(code: &Tokens, at: usize) -> bool {
    matches!([code.at(at), code.at(at + 1)], ["}" | "", _] | [";", "}" | ""])
}

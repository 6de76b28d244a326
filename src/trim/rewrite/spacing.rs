//! The spaces that tokens cannot do without.

/// Pairs of characters that would be read as one operator, or as the start of a comment.
const FUSING: &str = ":: -> => == != <= >= && || += -= *= /= %= ^= &= |= << .. <- // /* ## #\"";

/// Joins tokens, or runs of them, with as few spaces as the edition allows.
pub(super) fn glue<'a>(pieces: impl IntoIterator<Item = &'a str>, edition: u16) -> String {
    let mut text = String::new();
    let mut last = "";
    for piece in pieces.into_iter().filter(|piece| !piece.is_empty()) {
        if needs_space(last, piece, edition) {
            text.push(' ');
        }
        text.push_str(piece);
        last = piece;
    }
    text
}

fn needs_space(left: &str, right: &str, edition: u16) -> bool {
    let (Some(end), Some(start)) = (left.chars().next_back(), right.chars().next()) else {
        return false;
    };
    let is_word = |mark: char| mark == '_' || !mark.is_ascii_punctuation();
    if is_word(start) {
        // A word straight after a literal would be its suffix.
        let float = end == '.' && left != "." && !left.ends_with("..");
        return is_word(end) || float || matches!(end, '"' | '\'') || end == '#' && left != "#";
    }
    if is_word(end) {
        // Since 2021 every word before a quote is reserved as a prefix.
        let prefix = edition >= 2021 || matches!(left, "b" | "r" | "br") || left.starts_with('\'');
        return prefix && matches!(start, '"' | '\'' | '#');
    }
    match (left, right) {
        // The compiler splits `>=` again where it closes generics.
        (">", "=") => false,
        ("..", _) if start == '=' => true,
        ("&&" | "||" | "<<", _) => start == '=',
        _ => FUSING.split(' ').any(|pair| pair.chars().eq([end, start])),
    }
}

#[cfg(test)]
mod tests {
    use crate::trim::rewrite::compact;

    #[test]
    fn only_needed_spaces_stay() {
        for (spaced, tight) in [
            ("let x : Vec < Vec < u8 > > = y ; // z", "let x:Vec<Vec<u8>>=y;"),
            ("a < - 1 && & b & & c / * d", "a< -1&&&b& &c/ *d"),
            ("1. .. 2. as f32 + 0 . max ( t . 0 )", "1. ..2. as f32+0.max(t.0)"),
            ("\"a  b\" as & 'a str", "\"a  b\" as&'a str"),
        ] {
            assert_eq!(compact(spaced, 2024).unwrap(), tight);
        }
    }

    #[test]
    fn old_editions_allow_a_quote_after_a_word() {
        let source = "for c in \"ab\" { break 'a }";
        assert_eq!(compact(source, 2018).unwrap(), "for c in\"ab\"{break'a}");
        assert_eq!(compact(source, 2021).unwrap(), "for c in \"ab\"{break 'a}");
    }
}

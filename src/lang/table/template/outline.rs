//! The top level of a source, byte for byte, for patterns to be matched against.
//!
//! Comments and the insides of brackets, quotes and blocks are spaces, and `~` stands beyond ASCII.

use regex_lite::Captures;

use crate::lang::table::regex;

/// A text in quotes, a character in quotes, a word, or any other mark.
const TOKEN: &str = r#"(?s:"(?:\\.|[^"\\])*"|'\\?.'|\w+|.)"#;
/// Tokens in a shell and some other languages, but not where `'` may be part of a name.
const QUOTED: &str = r"(?s:'(?:\\.|[^'\\])*'|\\.)";

/// The first group of `blocks` opens one, and the second closes it. Either pattern may be empty.
pub(super) fn outline(code: &[u8], comment: &str, blocks: &str) -> String {
    let (plain, is_balanced) = by_brackets(code, comment, TOKEN);
    if !is_balanced && let (with_quotes, true) = by_brackets(code, comment, &format!("{QUOTED}|{TOKEN}")) {
        return by_blocks(with_quotes, blocks);
    }
    by_blocks(plain, blocks)
}

/// With whether its brackets match.
fn by_brackets(code: &[u8], comment: &str, token: &str) -> (String, bool) {
    let tokens = if comment.is_empty() { token.to_owned() } else { format!("({comment})|{token}") };
    let Ok(tokens) = regex(&tokens) else { return (String::new(), false) };
    let ascii = String::from_iter(code.iter().map(|&byte| if byte.is_ascii() { char::from(byte) } else { '~' }));
    let (mut open, mut is_balanced) = (Vec::new(), true);
    let blanked = tokens.replace_all(&ascii, |found: &Captures<'_>| {
        let token = &found[0];
        if found.get(1).is_some() {
            return token.replace(|mark| mark != '\n' || !open.is_empty(), " ");
        }
        if let Some(kind) = ")]}".find(token) {
            is_balanced &= open.last() == Some(&kind);
            open.truncate(open.iter().rposition(|&opened| opened == kind).unwrap_or(open.len()));
        }
        let shown = match token.len() {
            length if !open.is_empty() => " ".repeat(length),
            length @ 2.. if token.starts_with(['"', '\'']) => format!("\"{}\"", " ".repeat(length - 2)),
            _ => token.to_owned(),
        };
        open.extend("([{".find(token));
        shown
    });
    (blanked.into_owned(), is_balanced && open.is_empty())
}

/// A word that nothing closes opens no block.
fn by_blocks(mut outline: String, blocks: &str) -> String {
    let Some(words) = regex(blocks).ok().filter(|_| !blocks.is_empty()) else { return outline };
    let (mut open, mut outermost) = (Vec::new(), Vec::new());
    for word in words.captures_iter(&outline) {
        open.extend(word.get(1).map(|opener| (opener.end(), outermost.len())));
        if let Some(closer) = word.get(2)
            && let Some((start, earlier)) = open.pop()
        {
            outermost.truncate(earlier);
            outermost.push(start..closer.start());
        }
    }
    for inside in outermost {
        outline.replace_range(inside.clone(), &" ".repeat(inside.len()));
    }
    outline
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blocks_nest_outside_brackets_and_quotes() {
        for (source, top) in [
            ("do a do b end c end d do e end", "do              end d do   end"),
            (r#"do (end) "end" end f(do)"#, "do             end f(  )"),
            ("do a do b end", "do a do   end"),
            ("end a -- do\nend", "end a      \nend"),
        ] {
            assert_eq!(outline(source.as_bytes(), "--.*", r"\b(do)\b|\b(end)\b"), top);
        }
    }
}

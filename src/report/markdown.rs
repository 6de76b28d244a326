//! Keeping users' text as text in Markdown, and their links as links.

use itertools::Itertools;

use super::escape;

/// A site makes a mention, a reference or a link of such a word after it has undone any backslashes.
fn is_live(word: &str) -> bool {
    word.contains(['@', '#'])
        || word.contains("://")
        || word.contains("www.")
        || word.starts_with(':') && word.ends_with(':') && word.len() > 2
}

fn escaped(text: &str) -> String {
    text.chars().flat_map(|found| "\\`*_[]<>|#~&$".contains(found).then_some('\\').into_iter().chain([found])).collect()
}

pub(super) fn text(plain: &str) -> String {
    let word = |word: &str| {
        if !is_live(word) {
            return escaped(word);
        }
        // Nothing is live in a code span, but one cannot hold these three.
        let runs = word.chars().chunk_by(|found| "`|\\".contains(*found));
        let runs = runs.into_iter().map(|(is_awkward, run)| (is_awkward, String::from_iter(run)));
        runs.map(|(is_awkward, run)| if is_awkward { escaped(&run) } else { format!("`{run}`") }).collect()
    };
    escape::text(plain).split(' ').map(word).join(" ")
}

/// Inline code, between more backticks than it holds.
pub(super) fn code(plain: &str) -> String {
    let (ticks, gap) = ("`".repeat(plain.matches('`').count() + 1), if plain.contains('`') { " " } else { "" });
    format!("{ticks}{gap}{}{gap}{ticks}", escape::text(plain))
}

/// A link if it is a web address, and else text.
pub(super) fn link(address: &str) -> String {
    if !matches!(address.to_ascii_lowercase().split_once("://"), Some(("http" | "https", _))) {
        return text(address);
    }
    let encoded = |byte: u8| match byte {
        b'&' => "&amp;".to_owned(),
        _ if byte.is_ascii_graphic() && !b"<>|\\`\"".contains(&byte) => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    format!("[{}](<{}>)", escaped(&escape::text(address)), address.bytes().map(encoded).join(""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_of_the_users_is_markup() {
        assert_eq!(text("a|<b>[c](d)\n"), "a\\|\\<b\\>\\[c\\](d)\\\\n");
        assert_eq!(text("by @a_b|c, #1"), "by `@a_b`\\|`c,` `#1`");
        assert_eq!(link("javascript:a(b)"), "javascript:a(b)");
    }
}

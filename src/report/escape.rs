//! Keeping users' text as text, on a terminal and in a command.

use std::ffi::OsStr;
use std::path::Path;

/// Whether a character would move the cursor, reorder text, or not show at all.
pub(super) fn is_invisible(character: char) -> bool {
    character.is_control()
        || matches!(character, '\u{a0}' | '\u{ad}' | '\u{61c}' | '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202f}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// How each character, or each byte that is not UTF-8, is shown.
pub(super) fn cells(bytes: &[u8]) -> impl Iterator<Item = String> {
    bytes.utf8_chunks().flat_map(|chunk| {
        let valid = chunk.valid().chars().map(|character| match character {
            '\t' | '\r' | '\n' | '\0' => character.escape_debug().to_string(),
            _ if character.is_ascii_control() => format!("\\x{:02x}", u32::from(character)),
            _ if is_invisible(character) => character.escape_unicode().to_string(),
            _ => character.to_string(),
        });
        valid.chain(chunk.invalid().iter().map(|byte| format!("\\x{byte:02x}")))
    })
}

/// On one line.
pub(crate) fn text(text: &str) -> String {
    cells(text.as_bytes()).collect()
}

pub(crate) fn path(path: &Path) -> String {
    cells(path.as_os_str().as_encoded_bytes()).collect()
}

/// Keeping its newlines.
pub(crate) fn lines(bytes: &[u8]) -> String {
    let lines: Vec<String> = bytes.split(|&byte| byte == b'\n').map(|line| cells(line).collect()).collect();
    lines.join("\n")
}

/// For JSON, which can hold any character but not a stray byte.
pub(super) fn unicode(bytes: &[u8]) -> String {
    bytes.utf8_chunks().map(|chunk| chunk.valid().to_owned() + &cells(chunk.invalid()).collect::<String>()).collect()
}

/// On one line, and no longer than this.
pub(super) fn clipped(text: impl AsRef<[u8]>, most: usize) -> String {
    let mut cells = cells(text.as_ref());
    cells.by_ref().take(most).collect::<String>() + if cells.next().is_some() { "…" } else { "" }
}

/// One word of a shell command.
pub(crate) fn word(word: impl AsRef<OsStr>) -> String {
    let bytes = word.as_ref().as_encoded_bytes();
    let is_plain = |character: char| character.is_alphanumeric() || "-_./=:,+@%".contains(character);
    match str::from_utf8(bytes) {
        Ok(text) if !text.is_empty() && text.chars().all(is_plain) => text.to_owned(),
        Ok(text) if !text.contains(is_invisible) => format!("'{}'", text.replace('\'', "'\\''")),
        _ => format!("$'{}'", bytes.escape_ascii()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_of_the_users_acts_on_its_reader() {
        assert_eq!(lines(b"a\x1b[2J\0\xff\r\n\xe2\x80\xaeb"), "a\\x1b[2J\\0\\xff\\r\n\\u{202e}b");
        let words = ["é/a.rs", "it's $(a)", "a\n'b", ""].map(word);
        assert_eq!(words, ["é/a.rs", "'it'\\''s $(a)'", "$'a\\n\\'b'", "''"]);
    }
}

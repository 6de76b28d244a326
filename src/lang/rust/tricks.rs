//! Ways to hide bytes from the count, found in a Rust source's tokens.
//!
//! This names the plain forms with their position. A form that a macro disguises is caught after
//! the build, from rustc's list of the files and variables that it read.

use super::tokens::{Token, TokenKind};

/// The byte offset of the first trick, and a sentence that names it.
pub(crate) fn find(tokens: &[Token]) -> Option<(usize, String)> {
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text.as_str());
    let kind = |at: usize| tokens.get(at).map(|token| token.kind);
    let own_macros: Vec<&str> =
        (0..tokens.len()).filter(|&at| text(at) == "macro_rules").map(|at| text(at + 2)).collect();
    let has_assembly = tokens.iter().any(|token| token.text.ends_with("asm"));
    (0..tokens.len()).find_map(|at| {
        let word = text(at).trim_start_matches("r#");
        let is_called = || text(at + 1) == "!" && kind(at + 2) == Some(TokenKind::Open) && !own_macros.contains(&word);
        let trick = match word {
            "include" | "include_str" | "include_bytes" if is_called() => format!("`{word}!` reads another file"),
            "env" | "option_env" if is_called() => format!("`{word}!` reads the environment"),
            "file" if is_called() => "`file!` reads the file's name".to_owned(),
            "mod" if text(at) == "mod" && kind(at + 1) == Some(TokenKind::Ident) && text(at + 2) == ";" => {
                format!("`mod {};` reads another file", text(at + 1))
            }
            "#" if [text(at + 1), text(at + 2), text(at + 3)] == ["[", "path", "="] => {
                "`#[path]` reads another file".to_owned()
            }
            _ if has_assembly && (word.contains(".incbin") || word.contains(".include")) => {
                "`.incbin` or `.include` in assembly reads another file".to_owned()
            }
            _ => return None,
        };
        Some((tokens[at].start, refusal(&trick)))
    })
}

pub(crate) fn refusal(trick: &str) -> String {
    format!("hidden bytes: {trick}, and only the source is counted")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::lang::rust::tokens::lex;

    #[test]
    fn a_trick_is_named() {
        for (source, name) in [
            ("std::include ! {\"a\"}", "`include!`"),
            ("r#include_str!(\"a\")", "`include_str!`"),
            ("option_env!(\"A\")", "`option_env!`"),
            ("file!()", "`file!`"),
            ("mod a;", "`mod a;`"),
            ("#[path=\"a\"]mod a{}", "`#[path]`"),
            ("global_asm!(\".incbin \\\"a\\\"\")", "`.incbin`"),
        ] {
            assert!(find(&lex(source).unwrap()).unwrap().1.contains(name), "{source}");
        }
    }

    #[test]
    fn a_look_alike_is_no_trick() {
        for source in
            ["mod a{}", "file!=(1)", "\"include!(a)\"", "// env!(a)", "use std::env;", "macro_rules!env{()=>{}}env!()"]
        {
            assert_eq!(find(&lex(source).unwrap()), None, "{source}");
        }
    }
}

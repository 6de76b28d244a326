//! The names that Java wants: of its source file, and of the class to run.

use bstr::ByteSlice;

use crate::sandbox::Files;

/// The outermost class whose constants include the name `main`.
pub(super) fn main_class(files: &Files) -> Option<&str> {
    let classes = files.iter().filter(|(_, bytes)| bytes.contains_str(b"\x01\x00\x04main"));
    let ranked = classes.filter_map(|(name, bytes)| {
        Some((!bytes.contains_str(b"([Ljava/lang/String;)V"), name.len(), name.strip_suffix(".class")?))
    });
    ranked.min().map(|(_, _, class)| class)
}

/// The name of the public class at the top level, after which javac wants the file named.
pub(crate) fn public_java_class(source: &str) -> Option<String> {
    let (mut depth, mut rest) = (0_usize, source);
    let mut outside = String::new();
    while let Some(first) = rest.chars().next() {
        let past = |end: &str| rest[2..].find(end).map_or(rest.len(), |at| at + 2 + end.len());
        let length = match first {
            '/' if rest.starts_with("//") => past("\n"),
            '/' if rest.starts_with("/*") => past("*/"),
            '"' | '\'' => {
                let mut escaped = true;
                let ends = |found: char| {
                    !std::mem::replace(&mut escaped, false) && {
                        escaped = found == '\\';
                        found == first
                    }
                };
                rest.find(ends).map_or(rest.len(), |at| at + 1)
            }
            _ => first.len_utf8(),
        };
        depth = (depth + usize::from(first == '{')).saturating_sub(usize::from(first == '}'));
        outside.push(if depth == 0 && (first.is_alphanumeric() || "_$".contains(first)) { first } else { ' ' });
        rest = &rest[length..];
    }
    let from_public = outside.split_whitespace().skip_while(|&word| word != "public");
    from_public.skip_while(|word| !["class", "interface", "enum", "record"].contains(word)).nth(1).map(str::to_owned)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_public_class_at_the_top_names_the_file() {
        for (source, class) in [
            ("class A{public class B{}public static void main(String[]a){}}", None),
            ("/* public class X */class A{char c='{';String s=\"\\\"{\";}public final class B{}", Some("B")),
            ("import java.util.*;// public class X\npublic interface É{}", Some("É")),
        ] {
            assert_eq!(public_java_class(source).as_deref(), class, "{source}");
        }
    }
}

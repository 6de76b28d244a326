//! The names that Java wants: of its source file, and of the class to run.

use bstr::ByteSlice;
use itertools::Itertools;

use crate::sandbox::Files;
use crate::text::pattern;

const TYPE_KEYWORDS: [&str; 4] = ["class", "interface", "enum", "record"];
/// A comment or a literal, which need not be closed, or a brace, or a word, which is the group.
const TOKEN: &str = r#"(?sx) //[^\n]* | /\*.*?(?:\*/|$) | """.*?(?:"""|$) | "(?:\\.|[^"\\])*"? | '(?:\\.|[^'\\])*'?
    | [{}] | ([\w$\xa1-\x{10ffff}]+)"#;

/// The class to run among the files, of which the first is the source. As under `java X.java` it is the first at the
/// top level, if that has a `main`. Or else it is the next that has one, and then the outermost of the nested ones.
pub(in crate::lang) fn main_class(files: &Files) -> Option<String> {
    let source = files.first()?.1.to_str_lossy();
    let declaring = classes_with_main(&source);
    let classes = files.iter().filter(|(_, bytes)| bytes.contains_str(b"\x01\x00\x04main"));
    let ranked = classes.filter_map(|(file, bytes)| {
        let path = file.strip_suffix(".class")?;
        let place = declaring.iter().position(|&name| path.rsplit('/').next() == Some(name)).unwrap_or(usize::MAX);
        Some((!bytes.contains_str(b"([Ljava/lang/String;)V"), place, path.len(), path))
    });
    ranked.min().map(|(.., path)| path.replace('/', "."))
}

/// The name of the public class at the top level, after which javac wants the file named.
pub(in crate::lang) fn public_class(source: &str) -> Option<&str> {
    let outside = words(source).into_iter().filter(|&(depth, _)| depth == 0).map(|(_, word)| word);
    outside.skip_while(|&word| word != "public").skip_while(|word| !TYPE_KEYWORDS.contains(word)).nth(1)
}

/// The classes at the top level that declare a `main`, in order.
fn classes_with_main(source: &str) -> Vec<&str> {
    let (mut found, mut class) = (Vec::new(), None);
    for pair in words(source).into_iter().tuple_windows() {
        match pair {
            ((0, keyword), (0, name)) if TYPE_KEYWORDS.contains(&keyword) => class = Some(name),
            ((1, "void"), (1, "main")) => found.extend(class),
            _ => {}
        }
    }
    found
}

/// The words outside comments and literals, each with the number of braces around it.
fn words(source: &str) -> Vec<(usize, &str)> {
    let (mut depth, mut words) = (0_usize, Vec::new());
    for token in pattern!(TOKEN).captures_iter(source) {
        match &token[0] {
            "{" => depth += 1,
            "}" => depth = depth.saturating_sub(1),
            _ => words.extend(token.get(1).map(|word| (depth, word.as_str()))),
        }
    }
    words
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
            ("class A{String s=\"\"\"\n\"{\n\"\"\";}public class B{}", Some("B")),
        ] {
            assert_eq!(public_class(source), class, "{source}");
        }
    }

    #[test]
    fn the_first_class_that_declares_main_is_run() {
        let source =
            "package p.q;class C{{A.main(null);}}class Long{void main(String[]a){}}class A{void main(String[]a){}}";
        let class = |name: &str| (format!("p/q/{name}.class"), b"\x01\x00\x04main([Ljava/lang/String;)V".to_vec());
        let files = vec![("Main.java".to_owned(), source.into()), class("A"), class("C"), class("Long")];
        assert_eq!(main_class(&files).as_deref(), Some("p.q.Long"));
    }
}

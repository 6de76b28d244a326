//! The names that Java wants: of its source file, and of the class to run.

use bstr::ByteSlice;
use itertools::Itertools;

use crate::sandbox::Files;

const TYPE_KEYWORDS: [&str; 4] = ["class", "interface", "enum", "record"];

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
    let is_letter = |found: char| found.is_alphanumeric() || "_$".contains(found);
    let (mut depth, mut rest, mut words) = (0_usize, source, Vec::new());
    while let Some(first) = rest.chars().next() {
        let past =
            |end: &str| rest[end.len().max(2)..].find(end).map_or(rest.len(), |at| at + end.len().max(2) + end.len());
        let length = match first {
            '/' if rest.starts_with("//") => past("\n"),
            '/' if rest.starts_with("/*") => past("*/"),
            '"' if rest.starts_with("\"\"\"") => past("\"\"\""),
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
            _ if is_letter(first) => rest.find(|found| !is_letter(found)).unwrap_or(rest.len()),
            _ => first.len_utf8(),
        };
        depth = (depth + usize::from(first == '{')).saturating_sub(usize::from(first == '}'));
        words.extend(is_letter(first).then(|| (depth, &rest[..length])));
        rest = &rest[length..];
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

//! The languages other than Rust that caddie knows by their extension.

pub(crate) struct Language {
    pub(crate) extensions: &'static [&'static str],
    /// In these commands `{}` is the source file, and `{class}` is Java's main class.
    pub(crate) build: &'static [&'static str],
    pub(crate) command: &'static [&'static str],
    /// Arguments that make the interpreter print its own path, to see past a version manager.
    pub(crate) locate: &'static [&'static str],
}

const JAVA: &[&str] = &[
    "java",
    "-XX:-UsePerfData",
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-Xms8m",
    "-Xmx{heap}",
    "-Xss32m",
    "-Dfile.encoding=UTF-8",
    "-cp",
    ".",
    "{class}",
];
const JAVAC: &[&str] = &[
    "javac",
    "-J-XX:-UsePerfData",
    "-J-XX:+UseSerialGC",
    "-J-XX:TieredStopAtLevel=1",
    "-J-Xms32m",
    "-J-Xmx512m",
    "-encoding",
    "UTF-8",
    "-proc:none",
    "-nowarn",
    "{}",
];
/// Golfed C relies on implicit types and on what an unoptimised build leaves in registers.
const CC: &[&str] = &["cc", "-w", "-std=gnu17", "-fpermissive", "{}", "-o", "main", "-lm"];

pub(crate) const LANGUAGES: &[Language] = &[
    script(&["py"], &["python3", "{}"], &["-c", "import sys;print(sys.executable)"]),
    script(&["rb"], &["ruby", "{}"], &["-e", "puts RbConfig.ruby"]),
    script(&["js", "cjs", "mjs"], &["node", "{}"], &["-p", "process.execPath"]),
    script(&["pl"], &["perl", "{}"], &["-e", "print $^X"]),
    script(&["sh", "bash"], &["bash", "{}"], &["-c", "echo \"$BASH\""]),
    Language { extensions: &["c"], build: CC, command: &["./main"], locate: &[] },
    Language { extensions: &["java"], build: JAVAC, command: JAVA, locate: &["-XshowSettings:properties", "-version"] },
];

type Strings = &'static [&'static str];

const fn script(extensions: Strings, command: Strings, locate: Strings) -> Language {
    Language { extensions, build: &[], command, locate }
}

pub(crate) fn by_extension(extension: &str) -> Option<&'static Language> {
    LANGUAGES.iter().find(|language| language.extensions.contains(&extension))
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

//! From what a post calls its language, to a row.

use std::sync::Arc;

use super::{Language, Table, regex};
use crate::lang::build::tools::{ask, on_path};
use crate::text::pattern;

/// They say nothing of how an answer runs, in any language.
const IDLE_WORDS: &[&str] =
    &["a", "as", "full", "function", "gnu", "lambda", "pre", "program", "pure", "release", "v", "version", "x"];
/// A remark starts with one. Other words make it another language, as in "Java bytecode".
const JOINERS: &[&str] = &["(", "+", "/", ",", "&", "and", "or", "on", "with", "without", "using"];

const WORD: &str = r"\d+(\.\d+)*|[(+/,&]|[^\s\d(+/,&)._:-]+(\+\+|--$)?";

pub(crate) struct Headed {
    /// Of the row, or `rust`.
    pub(crate) key: String,
    pub(crate) extension: String,
    /// Whether it rules out the row's fallbacks, which a bare "Python" does not.
    pub(crate) is_exact: bool,
    /// Why a failure here would prove nothing.
    pub(crate) doubt: Option<String>,
}

impl Table {
    /// Takes a heading without its score and flags, or a language's name in a link to TIO or Attempt This Online.
    pub(crate) fn headed(&self, heading: &str) -> Option<Headed> {
        let rust = Arc::new(Language { key: "rust".into(), extensions: vec!["rs".into()], ..Language::default() });
        let words = words(heading);
        let rows = self.rows.iter().rev().chain([&rust]);
        let names =
            rows.flat_map(|row| [&row.key, &row.name].into_iter().chain(&row.headings).map(move |name| (row, name)));
        let (row, length) = names.filter_map(|(row, name)| Some((row, starts(&words, name)?))).max_by_key(|it| it.1)?;
        let is_odd = |word: &String| !is_number(word) && !is_joiner(word) && !row.dialects.contains(word);
        let odd = words[length..].iter().position(is_odd);
        if odd.is_some_and(|at| !words[length..][..at].iter().any(|word| is_joiner(word))) {
            return None;
        }
        let version = words.get(1).filter(|word| length <= 2 && is_number(word));
        let doubt = match (odd, version) {
            (Some(_), _) => Some(format!("it is written for {heading}, and was run as plain {}", row.key)),
            (_, Some(version)) if !row.runs_version(version) => {
                Some(format!("it is written for {heading}, which is not the version that is installed"))
            }
            _ => row.doubt.clone(),
        };
        let like = row.like.as_ref().and_then(|like| self.named(like).ok());
        let extension = row.extension().or_else(|| like.as_ref()?.extension()).unwrap_or("txt").to_owned();
        Some(Headed { key: row.key.clone(), extension, is_exact: words.len() > 1 || row.fallbacks.is_empty(), doubt })
    }
}

impl Language {
    /// The line of an error that another version would not give.
    pub(crate) fn version_error<'a>(&self, said: &'a str) -> Option<&'a str> {
        let found = self.version_errors.iter().find_map(|pattern| regex(pattern).ok()?.find(said))?;
        said[said[..found.start()].rfind('\n').map_or(0, |end| end + 1)..].lines().next()
    }

    /// The library whose values a function seems to want, by its error.
    pub(crate) fn wanted_library(&self, said: &str) -> Option<&str> {
        let is_said = |pattern: &str| regex(pattern).is_ok_and(|error| error.is_match(said));
        self.library_errors.iter().find(|(_, pattern)| is_said(pattern)).map(|(name, _)| name.as_str())
    }

    /// Whether it lies between the row's `since`, or else the start of the installed major version, and the installed one.
    fn runs_version(&self, named: &str) -> bool {
        let since = self.since.as_deref().map(numbers);
        let Some(installed) = self.installed.get_or_init(|| self.ask_version()).clone().or(since.clone()) else {
            return true;
        };
        let (named, since) = (numbers(named), since.unwrap_or_else(|| installed[..1].to_vec()));
        let is_by =
            |early: &[u32], late: &[u32]| early.iter().zip(late).find(|(a, b)| a != b).is_none_or(|(a, b)| a < b);
        is_by(&since, &named) && is_by(&named, &installed)
    }

    fn ask_version(&self) -> Option<Vec<u32>> {
        let program = self.build.first().or(self.command.first()).filter(|_| !self.version.is_empty())?;
        let path = self.names_of(program).into_iter().find_map(on_path)?;
        let said = ask(&path, &self.version).ok()?.ok()?;
        words(&said).iter().find(|word| is_number(word) && word.contains('.')).map(|version| numbers(version))
    }
}

/// How many of the words a name takes up, if they start with it. Its `2` stands for `2.7` too.
fn starts(heading: &[String], name: &str) -> Option<usize> {
    let mut left = heading.iter().zip(1..).filter(|(word, _)| !is_joiner(word));
    let mut parts = words(name).into_iter().filter(|part| !is_joiner(part));
    let length = parts
        .try_fold(0, |_, part| left.next().filter(|(word, _)| word.split('.').next() == Some(&part)).map(|it| it.1));
    length.filter(|&length| length > 0 && !is_joiner(&heading[0]))
}

fn words(text: &str) -> Vec<String> {
    // `PHP>=7.1` names a version too.
    let text = pattern!(r"(?:[<>]=?|[≤≥]) *(v?\d)").replace_all(text, " $1");
    let found = pattern!(WORD).find_iter(&text).map(|word| word.as_str().to_lowercase());
    found.filter(|word| !IDLE_WORDS.contains(&word.as_str())).collect()
}

fn is_joiner(word: &str) -> bool {
    JOINERS.contains(&word)
}

fn is_number(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit())
}

fn numbers(version: &str) -> Vec<u32> {
    version.split('.').map(|part| part.parse().unwrap_or(u32::MAX)).collect()
}

#[cfg(test)]
mod tests {
    use crate::lang::table::BUILT_IN;

    #[test]
    fn a_heading_or_a_links_name_leads_to_its_row() {
        // A `?` marks a doubt.
        for (key, headings) in [
            ("python", "Python; Python3; CPython 3; python38pr; Python 3 (PyPy)"),
            ("python2", "python2-pypy"),
            ("javascript", "JavaScript (ES6); Javascript es6; JavaScript (V8); Node.js; javascript-node; ES7"),
            ("gcc", "C (gcc); C (GCC 5.4.0); c-gcc; c_gcc"),
            ("c?", "C (tcc); C + ecpp"),
            ("cpp", "C++; C++17; C++ (gcc); cpp-gcc; cplusplus_gcc"),
            ("cpp?", "C++ (clang)"),
            ("raku", "Perl 6; perl6; Raku (Perl 6) (rakudo)"),
            ("java", "Java; java-openjdk; Java SE 8; Java 8 lambda; OpenJDK 8"),
            ("c", "C; C99; ANSI C"),
            ("octave", "MATLAB/Octave; Octave / Matlab; GNU Octave"),
            ("matlab?", "MATLAB; MATLAB R2018a"),
            ("bash", "Bash + coreutils; Bash + GNU utilities; pure bash; Bash script; POSIX shell"),
            ("haskell?", "Haskell + hgl"),
            ("r", "R; R v4.2.0; R>=4.1; R version ≥ 4.1; Base R"),
            ("ruby", "Ruby (as function)"),
            ("rust", "Rust"),
            ("vyxal", "Vyxal; Vyxal 2.4.1"),
            ("vyxal?", "Vyxal 3; vyxal3"),
            ("thunno2", "Thunno 2; thunno2"),
            (
                "none",
                "C#; C--; Cω; J-uby; Rattle; Thunno; Python-like x; Java bytecode; Java Script; C shell; ><>; Regex (Perl); Pure; (; ",
            ),
        ] {
            for heading in headings.split("; ") {
                let found = BUILT_IN.headed(heading).map(|it| it.key + if it.doubt.is_some() { "?" } else { "" });
                assert_eq!(found.as_deref().unwrap_or("none"), key, "{heading}");
            }
        }
        assert_eq!(["Python", "Python 3"].map(|heading| BUILT_IN.headed(heading).unwrap().is_exact), [false, true]);
    }

    #[test]
    fn a_version_is_doubted_if_it_is_newer_or_of_another_age() {
        let row = b"[toy]\ncommand = ['echo']\nversion = ['Toy v3.11.7']\n[old]\nlike = 'toy'\nsince = '1.5'";
        let table = BUILT_IN.with(row, "golf".as_ref()).unwrap();
        let is_doubted = |heading: &&str| table.headed(heading).unwrap().doubt.is_some();
        let headings = ["Toy 3", "Toy 3.8 (pre-release)", "Toy 3.12", "Toy 2.7", "Toy 4", "Old 1", "Old 1.4", "Old 2"];
        assert_eq!(
            Vec::from_iter(headings.into_iter().filter(is_doubted)),
            ["Toy 3.12", "Toy 2.7", "Toy 4", "Old 1.4"]
        );
    }
}

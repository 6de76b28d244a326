//! The table of languages: the files in `rows/`, and a course's own rows.

mod attempts;
mod commands;
pub(crate) mod harness;
mod headings;
mod java;
mod language;
mod template;

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use itertools::Itertools;
use regex_lite::Regex;
use toml::Spanned;

use crate::text::{Flaw, keys, position};
pub(super) use attempts::{Attempts, with_own_commands};
pub(super) use commands::Commands;
pub(crate) use headings::Headed;
pub(crate) use language::Language;
pub(in crate::lang) use template::Template;

#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    /// The last to be written comes first, and so wins an extension.
    rows: Vec<Arc<Language>>,
    /// The keys of each row, for one that is `like` it.
    written: BTreeMap<String, toml::Table>,
}

pub(crate) static BUILT_IN: LazyLock<Table> = LazyLock::new(|| {
    let rows = include_bytes!(concat!(env!("OUT_DIR"), "/languages.toml"));
    Table::default().with_sound(rows, Path::new("")).expect("any test finds a fault in it")
});

impl Table {
    /// These rows, after those of a file in `folder`.
    pub(crate) fn with(&self, saved: &[u8], folder: &Path) -> Result<Table, Flaw> {
        // Read as rows first, which puts a line on a key that is unknown or of the wrong type.
        keys::toml::<BTreeMap<String, Language>>(saved)?;
        self.with_sound(saved, folder)
    }

    /// As `with`, for rows whose keys are known to be right.
    fn with_sound(&self, saved: &[u8], folder: &Path) -> Result<Table, Flaw> {
        let written: BTreeMap<Spanned<String>, toml::Table> = keys::toml(saved)?;
        let text = keys::unfenced(saved)?;
        let flaw = |key: &Spanned<String>, cause: String| {
            Flaw::new(position(&text, key.span().start).0, format!("[{}]: {cause}", key.get_ref()))
        };
        let mut table = self.clone();
        for (key, row) in written.iter().sorted_by_key(|(key, _)| key.span().start) {
            table.add(&key.get_ref().to_lowercase(), row.clone(), folder).map_err(|cause| flaw(key, cause))?;
        }
        for key in written.keys() {
            let row = table.named(key.get_ref()).map_err(|cause| flaw(key, cause))?;
            row.fallbacks.iter().try_for_each(|name| table.named(name).map(drop)).map_err(|cause| flaw(key, cause))?;
        }
        let linked = table.rows.iter().map(|row| {
            let fallback_rows = row.fallbacks.iter().filter_map(|name| table.named(name).ok()).collect();
            Arc::new(Language { fallback_rows, ..Language::clone(row) })
        });
        Ok(Table { rows: linked.collect(), written: table.written })
    }

    fn add(&mut self, key: &str, mut written: toml::Table, folder: &Path) -> Result<(), String> {
        let like = written.get("like").and_then(toml::Value::as_str).map(|like| self.named(like)).transpose()?;
        // A row that replaces another keeps its name and extensions, and one that is only like it does not.
        let is_own = |name: &str| ["name", "extensions", "fallbacks", "headings"].contains(&name);
        // A template that has commands of its own would run functions with another program than the row names.
        let has_commands = written.contains_key("command") || written.contains_key("build");
        let is_bound =
            |name: &str, value: &toml::Value| name == "template" && has_commands && value.get("build").is_some();
        let alike = like.iter().flat_map(|like| &self.written[&like.key]);
        let alike = alike.filter(|(name, value)| !is_own(name) && !is_bound(name, value));
        let replaced = self.written.get(key).into_iter().flatten().filter(|(name, _)| is_own(name));
        for (name, value) in alike.chain(replaced) {
            written.entry(name).or_insert_with(|| value.clone());
        }
        written.entry("name").or_insert_with(|| key.into());
        let row: Language = written.clone().try_into().map_err(|error: toml::de::Error| error.message().to_owned())?;
        let row = Language { key: key.to_owned(), base: folder.to_owned(), ..row };
        check(&row)?;
        self.rows.retain(|old| old.key != key);
        self.rows.insert(0, Arc::new(row));
        self.written.insert(key.to_owned(), written);
        Ok(())
    }

    pub(crate) fn by_extension(&self, extension: &str) -> Option<Arc<Language>> {
        self.rows().find(|row| row.extensions.iter().any(|known| known == extension)).cloned()
    }

    pub(crate) fn named(&self, name: &str) -> Result<Arc<Language>, String> {
        let is_named =
            |row: &&Arc<Language>| [&row.key, &row.name].iter().any(|known| known.eq_ignore_ascii_case(name));
        let found = self.rows().find(is_named).cloned().or_else(|| self.by_extension(name));
        let names = || self.rows().map(|row| row.key.as_str()).chain(["rust"]).sorted().join(", ");
        found.ok_or_else(|| format!("there is no language `{name}`; the languages are {}", names()))
    }

    pub(in crate::lang) fn rows(&self) -> impl Iterator<Item = &Arc<Language>> {
        self.rows.iter()
    }
}

fn check(row: &Language) -> Result<(), String> {
    let is_plain = |extension: &&String| !extension.is_empty() && !extension.contains(['.', '/', ' ']);
    let has_no_program = |words: &Vec<String>| words.first().is_none_or(|first| first.is_empty() || first == "{flags}");
    if row.key == "rust" || row.extensions.iter().any(|extension| extension == "rs") {
        return Err("Rust is no row of the table; give this one another name and extension".to_owned());
    }
    if let Some(odd) = row.extensions.iter().find(|extension| !is_plain(extension) || *extension == "toml") {
        return Err(format!(
            "`{odd}` cannot be an extension; write one without its dot, as in `extensions = [\"zig\"]`"
        ));
    }
    if has_no_program(&row.command) || !row.build.is_empty() && has_no_program(&row.build) {
        return Err("it needs a `command` that starts with a program, as in `command = [\"tclsh\", \"{}\"]`".to_owned());
    }
    if let Some(driver) = &row.driver
        && (driver.file.is_empty() || has_no_program(&driver.command) || driver.prepare.iter().any(has_no_program))
    {
        return Err("its driver needs a `file`, and a `command` that starts with a program".to_owned());
    }
    // The built-in files and patterns are checked by a test, as doing it here would slow every start.
    if !row.base.as_os_str().is_empty() {
        row.check_parts()?;
    }
    Ok(())
}

pub(super) fn regex(pattern: &str) -> Result<Regex, String> {
    Regex::new(pattern).map_err(|error| format!("`{pattern}` is no regular expression: {error}"))
}

fn check_patterns<'a>(patterns: impl IntoIterator<Item = &'a String>) -> Result<(), String> {
    patterns.into_iter().try_for_each(|pattern| regex(pattern).map(drop))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_listed_flags_are_taken_alone_or_bundled() {
        let takes = |language: &str, flag: &str| BUILT_IN.named(language).unwrap().check_flag(flag).is_ok();
        let taken = r"-p -lpa -p0777 -0777p -paF -M5.010 -MList::Util=sum,max -aF: -F/x/ -plF\t -l40 -Mv5.10.0";
        taken.split(' ').for_each(|flag| assert!(takes("perl", flag), "{flag}"));
        for (language, flags) in [
            ("perl", "- p -e -pe -E -Fpap -F/x+/ -F:: -i.ok -Mconstant=a,7 -MList::Util=a;b"),
            ("perl", ""),
            ("perl", "-MList::Util+(print) -MList::Util+(sum);1"),
            ("c", "-Dx=1 -include -Wp,-Dx=1 -Wno-a,b"),
            ("ruby", "-r./a"),
            ("python", "-c"),
            ("awk", "-va=1"),
        ] {
            flags.split(' ').for_each(|flag| assert!(!takes(language, flag), "{flag}"));
        }
    }

    #[test]
    fn a_posts_flags_lose_their_quotes_and_join_their_values() {
        for (language, written, run) in [
            ("awk", "-F ',' -v OFS=\"\"", "-F, -vOFS="),
            ("ruby", "-r prime -ne", "-rprime -n"),
            ("perl", "-F'' -p", "-F -p"),
            ("perl", "-F' -l", "-F' -l"),
            ("zsh", "-o nullglob", "-o nullglob"),
            ("c", "-z execstack -D x=1", "-zexecstack -D x=1"),
        ] {
            let written = written.split(' ').map(str::to_owned).collect_vec();
            assert_eq!(BUILT_IN.named(language).unwrap().posted_flags(&written).join(" "), run);
        }
    }

    #[test]
    fn each_built_in_row_is_whole_and_says_how_to_install_it() {
        for row in BUILT_IN.rows() {
            assert_eq!((row.check_parts(), row.install.is_some()), (Ok(()), true), "{}", row.key);
            assert_eq!(row.flag_patterns.is_empty(), row.flag_patterns_mean.is_none(), "{}", row.key);
        }
    }

    #[test]
    fn a_row_takes_its_missing_keys_from_the_one_it_is_like() {
        let rows = b"[pypy]\nlike = 'python'\nprograms = { python3 = ['pypy3'] }\n[lua]\ncommand = ['luajit']";
        let table = BUILT_IN.with(rows, Path::new("golf")).unwrap();
        let (pypy, python) = (table.named("pypy").unwrap(), table.by_extension("py").unwrap());
        assert_eq!((&pypy.command, &pypy.name[..], &python.key[..]), (&python.command, "pypy", "python"));
        let lua = table.by_extension("lua").unwrap();
        assert_eq!((&lua.command[0][..], &lua.name[..], lua.programs.len()), ("luajit", "Lua", 0));
    }

    #[test]
    fn a_bad_row_is_refused_with_its_line() {
        for (rows, line, cause) in [
            ("\n[a]\nextensions = ['a']", 2, "needs a `command`"),
            ("[a]\ncommand = ['a']\ncomand = ['a']", 3, "unknown field `comand`"),
            ("[a]\ncommand = [\n'a']\n[a.template]\n\nfile = 1", 6, "not valid TOML: invalid type: integer `1`"),
            ("[a]\ncommand = ['a']\n[b]\nlike = 'z'", 3, "no language `z`"),
            ("[a]\ncommand = ['a']\nfallbacks = ['z']", 1, "no language `z`"),
            ("[a]\ncommand = ['a']\nextensions = ['.a']", 1, "without its dot"),
            ("[a]\ncommand = ['a']\ndriver = { file = 'gone', command = ['a'] }", 1, "golf/gone: cannot read it"),
            ("[a]\ncommand = ['a']\ndriver = { file = 'c.c' }", 1, "its driver needs"),
            ("[a]\ncommand = ['a']\nflag-patterns = ['(']", 1, "no regular expression"),
            ("[a]\ncommand = ['a']\ntemplate = { file = 'template.r', literals.lits = '' }", 1, "`lits` is no literal"),
            ("[Rust]\ncommand = ['a']", 1, "Rust is no row"),
        ] {
            let flaw = BUILT_IN.with(rows.as_bytes(), Path::new("golf")).unwrap_err();
            assert!(flaw.line == line && flaw.cause.contains(cause), "{rows}: {flaw:?}");
        }
    }
}

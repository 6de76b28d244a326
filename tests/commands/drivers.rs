//! Holds every driver to the protocol and its limits, by the table in `drivers.toml`.

use std::collections::BTreeMap;

use serde::Deserialize;

use crate::support::*;

/// In place of a source, where a language has no way to do such a thing.
const IMPOSSIBLE: &str = "-";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Promise {
    /// `<TEXT*N>` stands for the text N times.
    cases: String,
    #[serde(default)]
    flags: String,
    /// What the report of a failure says. Without it the answer must pass.
    fails: Option<String>,
    /// For every language. Python 2 has that of Python unless it has its own.
    sources: BTreeMap<String, String>,
}

fn expanded(cases: &str) -> String {
    let Some((before, rest)) = cases.split_once('<') else { return cases.to_owned() };
    let (repeated, after) = rest.split_once('>').unwrap();
    let (text, times) = repeated.rsplit_once('*').unwrap();
    [before, &text.repeat(times.parse().unwrap()), &expanded(after)].concat()
}

impl Promise {
    /// The report, if the driver breaks it.
    fn broken_in(&self, language: &str) -> Option<String> {
        let source = self.sources.get(language).unwrap_or_else(|| &self.sources[language.trim_end_matches('2')]);
        if source == IMPOSSIBLE {
            return None;
        }
        let course = Course::none();
        course.write("tests.cases", expanded(&self.cases)).write("answer", source);
        let line = format!("check answer --cases tests.cases --no-hunt --jobs 1 --language {language} {}", self.flags);
        let Said { status, stdout, stderr } = course.caddie(&line);
        let is_kept = match &self.fails {
            Some(cause) => status == Some(1) && stdout.contains(cause),
            None => status == Some(0),
        };
        (!is_kept).then(|| format!("{source}\n{stdout}{stderr}"))
    }
}

fn keeps_every_promise(language: &str) {
    let promises: BTreeMap<String, Promise> = toml::from_str(include_str!("drivers.toml")).unwrap();
    let report = |(name, promise): (&String, &Promise)| Some(format!("[{name}] {}", promise.broken_in(language)?));
    let broken: Vec<String> = promises.iter().filter_map(report).collect();
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
#[ignore = "slow"]
fn rust() {
    keeps_every_promise("rust");
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
#[ignore = "needs gcc as cc"]
fn c() {
    keeps_every_promise("c");
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    keeps_every_promise("java");
}

#[test]
#[ignore = "needs Node.js"]
fn javascript() {
    keeps_every_promise("javascript");
}

#[test]
#[ignore = "needs Octave"]
fn octave() {
    keeps_every_promise("octave");
}

#[test]
#[ignore = "needs Python"]
fn python() {
    keeps_every_promise("python");
}

#[test]
#[ignore = "needs Python 2"]
fn python_2() {
    keeps_every_promise("python2");
}

#[test]
#[ignore = "needs Ruby"]
fn ruby() {
    keeps_every_promise("ruby");
}

#[test]
#[ignore = "needs Python, Node.js and a JDK"]
fn a_row_of_ones_own_may_name_a_built_in_driver_by_its_file() {
    let course = Course::empty();
    course.write("cases/h/a.cases", "1 -> 2\n4 -> 8\n").write(
        "golf/languages.toml",
        r#"
        [p]
        command = ["python3", "{}"]
        driver = { file = "python.py", command = ["python3", "-I", "python.py", "{}"] }
        [n]
        command = ["node", "{}"]
        driver = { file = "javascript.js", command = ["node", "javascript.js", "{}"] }
        [j]
        like = "java"
        [j.driver]
        file = "Driver.java"
        prepare = [["javac", "-J-Xmx256m", "-d", "driver", "Driver.java"]]
        build = ["java", "-Xmx256m", "-cp", "driver", "Driver", "build", "{}", "{encoding}"]
        command = ["java", "-Xmx256m", "-cp", "driver", "Driver", "serve"]
        "#,
    );
    for (language, source) in [("p", "lambda n:n*2"), ("n", "n=>n*2"), ("j", "n->n*2")] {
        course.write("answer", source).caddie(&format!("check answer --hole h --language {language}")).exits(0);
    }
}

#[test]
fn a_driver_of_ones_own_needs_only_the_released_protocol() {
    let driver = r#"
        . ./$1
        printf '\0\036{"entries":[{"name":"g","note":"","least":1,"most":1}],"restart":false}\n'
        while IFS='[]' read -r _ _ _ n _ <&3; do printf '\0\036[%s,null]\n' "$(g "$n")"; done"#;
    let row = "[own]\ncommand = ['false']\ndriver = { file = 'own.sh', command = ['sh', 'own.sh', '{}'] }";
    let course = Course::empty();
    course.write("cases/h/a.cases", "1 -> 2\n4 -> 8\n").write("golf/own.sh", driver).write("golf/languages.toml", row);
    course.write("answer", "g(){ echo $(($1*2));}").caddie("check answer --hole h --language own").exits(0);
    course.write("answer", "g(){ echo $(($1+1));}").caddie("check answer --hole h --language own").exits(1);
}

//! Answers in Python, JavaScript and Ruby as golfers post them, from `fixtures/answers/scripts.toml`.

use serde::Deserialize;

use crate::support::*;

#[derive(Deserialize)]
struct Fixture {
    challenge: Vec<Challenge>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Challenge {
    name: String,
    /// Without these, the name is that of a built-in hole.
    cases: Option<String>,
    #[serde(default)]
    flags: String,
    answers: Vec<Posted>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Posted {
    #[serde(rename = "in")]
    language: String,
    source: String,
    fault: Option<String>,
    #[serde(default)]
    flags: String,
    #[serde(default)]
    says: String,
}

impl Challenge {
    /// The report, if it is not what the answer deserves.
    fn misjudges(&self, answer: &Posted) -> Option<String> {
        let Challenge { name, flags, .. } = self;
        let course = match &self.cases {
            Some(_) => Course::empty(),
            None => Course::none(),
        };
        if let Some(cases) = &self.cases {
            course.write(&format!("cases/{name}/posted.cases"), cases);
        }
        let Posted { language, source, fault, says, flags: own_flags } = answer;
        let line = format!("check answer --hole {name} --no-hunt --jobs 1 --language {language} {flags} {own_flags}");
        let said = course.write("answer", source).caddie(&line);
        let is_deserved = said.status == Some(i32::from(fault.is_some())) && said.stdout.contains(says);
        let claim = fault.as_deref().unwrap_or("It is right.");
        (!is_deserved).then(|| format!("{source}\n{claim}\n{}{}", said.stdout, said.stderr))
    }
}

fn all_are_judged_rightly(language: &str) {
    let Fixture { challenge } = toml::from_str(&fixture("answers/scripts.toml")).unwrap();
    let all = challenge.iter().flat_map(|challenge| challenge.answers.iter().map(move |answer| (challenge, answer)));
    let answers: Vec<_> = all.filter(|(_, answer)| answer.language == language).collect();
    let faulty = answers.iter().filter(|(_, answer)| answer.fault.is_some()).count();
    assert!((1..answers.len()).contains(&faulty), "{language} needs both right and faulty answers");
    let misjudged: Vec<String> = answers.iter().filter_map(|(challenge, answer)| challenge.misjudges(answer)).collect();
    assert!(misjudged.is_empty(), "{}", misjudged.join("\n"));
}

#[test]
#[ignore = "needs Python"]
fn python() {
    all_are_judged_rightly("python");
}

#[test]
#[ignore = "needs Python 2"]
fn python_2() {
    all_are_judged_rightly("python2");
}

#[test]
#[ignore = "needs Node.js"]
fn javascript() {
    all_are_judged_rightly("javascript");
}

#[test]
#[ignore = "needs Ruby"]
fn ruby() {
    all_are_judged_rightly("ruby");
}

#[test]
#[ignore = "needs Python, Node.js and Ruby"]
fn an_answer_that_changes_the_builtins_cannot_upset_its_driver() {
    let course = Course::none();
    course.write("tests.cases", "1 -> [1,\"a\"]\n2 -> [2,\"a\"]\n");
    for (file, source) in [
        ("a.py", "import builtins as b;b.str=b.type=b.repr=b.map=0;lambda n:[n,'a']"),
        ("a.js", "Array.prototype.join=String.prototype.split=JSON.stringify=Object.prototype.toJSON=0;n=>[n,'a']"),
        ("a.rb", "class Array;def map;end;def join;end;end;class Integer;def to_s;end;end;$\\=?!;->n{[n,?a]}"),
    ] {
        course.write(file, source).caddie(&format!("check {file} --cases tests.cases")).exits(0);
    }
}

#[test]
#[ignore = "needs Python, Node.js and Ruby"]
fn an_answer_cannot_use_what_its_driver_has() {
    let course = Course::none();
    course.write("tests.cases", "1 -> 1\n");
    for (file, source, error) in [
        ("a.py", "\nlambda n:os and n", "NameError: name 'os' is not defined (line 2)"),
        ("a.js", "\nn=>vm&&n", "ReferenceError: vm is not defined (line 2)"),
        ("a.rb", "\n->n{CaddieDriver&&n}", "NameError: uninitialized constant CaddieDriver (line 2)"),
    ] {
        course.write(file, source).caddie(&format!("check {file} --cases tests.cases")).exits(1).says(error);
    }
}

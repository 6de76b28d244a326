//! The puzzles in `fixtures/typed/`, each with right answers and with shaves that pass its cases but are wrong.

use itertools::Itertools;
use serde_json::Value;

use super::{Course, fixtures_in};

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Puzzle {
    inputs: Vec<String>,
    /// This and `legal` are in Python.
    reference: String,
    legal: Option<String>,
    cases: String,
    pub(crate) right: Vec<Answer>,
    pub(crate) wrong: Vec<Answer>,
}

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Answer {
    pub(crate) name: String,
    source: String,
    /// Why the tests do not require the hunt to expose it. The benchmark still counts it.
    pub(crate) elusive: Option<String>,
}

impl Puzzle {
    pub(crate) fn all() -> impl Iterator<Item = (String, Puzzle)> {
        fixtures_in("typed")
    }

    /// The JSON of the answer's verdict.
    pub(crate) fn judge(&self, answer: &Answer, command: &str) -> Value {
        let course = Course::none();
        course.write("tests.cases", &self.cases).write("reference.py", &self.reference);
        let inputs = self.inputs.iter().map(|input| format!("--inputs {}", shlex::try_quote(input).unwrap())).join(" ");
        let mut line = format!("{command} {} --cases tests.cases --reference reference.py {inputs}", answer.name);
        if let Some(legal) = &self.legal {
            course.write("legal.py", legal);
            line += " --legal legal.py";
        }
        course.write(&answer.name, &answer.source).caddie(&(line + " --format json")).solution()
    }
}

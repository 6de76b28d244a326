//! The puzzles in `fixtures/typed/`, each with right answers and with shaves that pass its cases but are wrong.

use itertools::Itertools;
use serde_json::Value;

use super::{Course, Said, fixtures_in};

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
        self.run(&[answer], &format!("{command} --reference reference.py")).solution()
    }

    /// The JSON of each verdict, with the shave's first, where the reference is only another answer.
    pub(crate) fn vote(&self, shave: &Answer, command: &str) -> Vec<Value> {
        let answers = [shave].into_iter().chain(&self.right).collect_vec();
        let report = self.run(&answers, &format!("{command} reference.py")).json();
        let verdicts = report["solutions"].as_array().unwrap().iter().cloned();
        assert_eq!(verdicts.len(), answers.len() + 1, "{report}");
        verdicts.sorted_by_key(|found| found["path"] != *shave.name).collect()
    }

    fn run(&self, answers: &[&Answer], command: &str) -> Said {
        let course = Course::none();
        course.write("tests.cases", &self.cases).write("reference.py", &self.reference);
        let inputs = self.inputs.iter().map(|input| format!("--inputs {}", shlex::try_quote(input).unwrap())).join(" ");
        let mut line = command.to_owned();
        for Answer { name, source, .. } in answers {
            course.write(name, source);
            line += &format!(" {name}");
        }
        if let Some(legal) = &self.legal {
            course.write("legal.py", legal);
            line += " --legal legal.py";
        }
        course.caddie(&format!("{line} --cases tests.cases {inputs} --format json"))
    }
}

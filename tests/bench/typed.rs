//! How many of the mistakes in `fixtures/typed/` the hunt exposes, and that it accuses no right answer.

use itertools::Itertools;

use crate::row;
use crate::support::*;

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Puzzle {
    inputs: Vec<String>,
    /// This and `legal` are in Python.
    reference: String,
    legal: Option<String>,
    cases: String,
    right: Vec<Answer>,
    wrong: Vec<Answer>,
}

#[derive(serde::Deserialize)]
struct Answer {
    name: String,
    source: String,
}

#[derive(Default)]
struct Tally {
    mistakes: usize,
    right: usize,
    survive_check: Vec<String>,
    survive_hunt: Vec<String>,
    accused: Vec<String>,
}

impl Puzzle {
    fn passes(&self, answer: &Answer, command: &str) -> bool {
        let course = Course::none();
        course.write("tests.cases", &self.cases).write("reference.py", &self.reference);
        let inputs = self.inputs.iter().map(|input| format!("--inputs {}", shlex::try_quote(input).unwrap())).join(" ");
        let mut line = format!("{command} {} --cases tests.cases --reference reference.py {inputs}", answer.name);
        if let Some(legal) = &self.legal {
            course.write("legal.py", legal);
            line += " --legal legal.py";
        }
        course.write(&answer.name, &answer.source).caddie(&(line + " --format json")).solution()["verdict"] == "pass"
    }

    fn add_to(&self, tally: &mut Tally, name: &str) {
        for answer in &self.wrong {
            let name = format!("{name}/{}", answer.name);
            assert!(self.passes(answer, "check --no-hunt"), "{name} must pass the cases");
            tally.mistakes += 1;
            tally.survive_check.extend(self.passes(answer, "check").then(|| name.clone()));
            tally.survive_hunt.extend(self.passes(answer, "hunt --seconds 10").then_some(name));
        }
        for answer in &self.right {
            let passes = self.passes(answer, "check") && self.passes(answer, "hunt --seconds 2");
            tally.right += 1;
            tally.accused.extend((!passes).then(|| format!("{name}/{}", answer.name)));
        }
    }
}

pub(crate) fn mistakes() {
    let mut tally = Tally::default();
    let files = std::fs::read_dir(repository().join("tests/fixtures/typed")).unwrap();
    for file in files.map(|file| file.unwrap().file_name().into_string().unwrap()).sorted() {
        let puzzle: Puzzle = toml::from_str(&fixture(&format!("typed/{file}"))).unwrap();
        puzzle.add_to(&mut tally, file.trim_end_matches(".toml"));
    }
    for (command, survivors) in [("check", &tally.survive_check), ("hunt --seconds 10", &tally.survive_hunt)] {
        let exposed = format_args!("{} of {}", tally.mistakes - survivors.len(), tally.mistakes);
        row(&format!("typed mistakes exposed by {command}"), exposed);
        survivors.iter().for_each(|name| println!("    survives: {name}"));
    }
    row("right typed answers accused", format_args!("{} of {}", tally.accused.len(), tally.right));
    tally.accused.iter().for_each(|name| println!("    accused: {name}"));
}

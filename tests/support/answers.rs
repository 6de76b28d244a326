//! The files in `fixtures/answers/`: answers as golfers post them, each with its verdict and its reading.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

use super::{Course, fixtures_in};

#[derive(Deserialize)]
struct File {
    challenge: Vec<Challenge>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Challenge {
    name: String,
    /// Without one of these, the name is that of a built-in hole.
    cases: Option<String>,
    pasted: Option<String>,
    output: Option<String>,
    #[serde(default)]
    flags: String,
    answers: Vec<Answer>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Answer {
    /// It picks the language, as `--language` would rule out a language's fallbacks.
    #[serde(rename = "in")]
    extension: String,
    verdict: String,
    /// The report's `signature`. A program on boards has none, nor has a source that does not build.
    called: Option<String>,
    #[serde(default)]
    flags: String,
    /// Part of the report's notes, of its message or of its advice.
    #[serde(default)]
    says: String,
    /// Why it does not pass.
    fault: Option<String>,
    source: String,
}

impl Challenge {
    /// The report, if it is not what the answer deserves.
    fn misjudges(&self, answer: &Answer) -> Option<String> {
        let Answer { extension, verdict, called, flags, says, fault, source } = answer;
        assert_eq!(fault.is_none(), verdict == "pass", "give a `fault` for each answer that does not pass: {source}");
        let (course, file) = (Course::none(), format!("a.{extension}"));
        let files = [
            ("--cases", "posted.cases", &self.cases),
            ("--cases", "posted.txt", &self.pasted),
            ("--output", "posted.txt", &self.output),
        ];
        let saved = files.into_iter().find_map(|(flag, name, text)| {
            course.write(name, text.as_ref()?);
            Some(format!("{flag} {name}"))
        });
        let hole = saved.unwrap_or_else(|| format!("--hole {}", self.name));
        let line = format!("check {file} {hole} --no-hunt --jobs 1 --format json {} {flags}", self.flags);
        let said = course.write(&file, source).caddie(&line);
        let found = serde_json::from_str::<Value>(&said.stdout).unwrap_or_default()["solutions"][0].clone();
        let texts =
            found["notes"].as_array().into_iter().flatten().chain([&found["failure"]["message"], &found["advice"]]);
        let text = texts.filter_map(Value::as_str).join(", ");
        let is_deserved = found["verdict"] == *verdict
            && said.status == Some(i32::from(fault.is_some()))
            && found["signature"].as_str() == called.as_deref()
            && text.contains(says);
        (!is_deserved).then(|| {
            let Value::Object(_) = found else { return format!("{}: {source}\n  {}", self.name, said.stderr) };
            let [got, signature, notes, failure] = ["verdict", "signature", "notes", "failure"].map(|key| &found[key]);
            format!(
                "{}: {source}\n  wanted {verdict} {called:?} {says}\n  got {got} {signature} {notes} {failure}",
                self.name
            )
        })
    }
}

/// Judges every answer with this extension, and shows all that are misjudged.
pub(crate) fn are_judged_rightly(extension: &str) {
    let challenges = fixtures_in::<File>("answers").flat_map(|(_, file)| file.challenge).collect_vec();
    let all = challenges.iter().flat_map(|challenge| challenge.answers.iter().map(move |answer| (challenge, answer)));
    let answers = all.filter(|(_, answer)| answer.extension == extension).collect_vec();
    assert!(!answers.is_empty(), "no answer has the extension {extension}");
    let misjudged = answers.iter().filter_map(|(challenge, answer)| challenge.misjudges(answer)).join("\n");
    assert!(misjudged.is_empty(), "\n{misjudged}");
}

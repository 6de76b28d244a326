//! The samples in `tests/fixtures/pasted/`, each with its right reading.

use std::fs;
use std::path::Path;

use super::*;

/// A reading as the fixtures write it: a line a case, then the lines skipped.
fn shown(reading: Result<Pasted, Flaw>) -> String {
    let pasted = match reading {
        Ok(pasted) => pasted,
        Err(flaw) => return format!("refused {}: {}", flaw.line, flaw.cause),
    };
    let case = |case: &PastedCase| {
        let input = String::from_utf8_lossy(&case.input.text);
        match &case.answer {
            Answer::Values(results) => format!("{input} -> {}", results.iter().join(" | ")).trim().to_owned(),
            Answer::Text(output) => format!("text {input:?} -> {:?}", String::from_utf8_lossy(output)),
        }
    };
    let skipped = pasted.skipped.iter().map(|(line, _)| line).join(" ");
    let truths = (pasted.outputs == Outputs::Truths).then(|| "truths".to_owned());
    let skipped = (!skipped.is_empty()).then(|| format!("skipped {skipped}"));
    pasted.cases.iter().map(case).chain(truths).chain(skipped).join("\n")
}

struct Sample {
    name: String,
    block: String,
    reading: String,
}

impl Sample {
    fn wanted(&self) -> Wanted {
        if self.name.ends_with("(boards)") { Wanted::Texts } else { Wanted::Either }
    }

    /// A refusal is given by its line and the start or any part of its cause.
    fn is_read_as(&self, shown: &str) -> bool {
        match self.reading.split_once(": ").filter(|(start, _)| start.starts_with("refused")) {
            Some((start, cause)) => shown.starts_with(&format!("{start}:")) && shown.contains(cause),
            None => shown == self.reading,
        }
    }
}

/// A file has many samples: `%%% name`, the block, `%%%`, its reading.
fn samples() -> Vec<Sample> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/pasted");
    let files = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).sorted();
    let text = files.map(|path| fs::read_to_string(path).unwrap()).join("");
    let sample = |text: &str| {
        let (name, rest) = text.split_once('\n').unwrap();
        let (block, reading) = rest.split_once("%%%\n").unwrap();
        Sample { name: name.to_owned(), block: block.to_owned(), reading: reading.trim().to_owned() }
    };
    text.split("%%% ").skip(1).map(sample).collect()
}

fn assert_all_read(saved: fn(&str) -> String) {
    let samples = samples();
    assert!(samples.len() > 80);
    let misread = |sample: &Sample| {
        let shown = shown(read(&saved(&sample.block), sample.wanted()));
        (!sample.is_read_as(&shown)).then(|| format!("%%% {}\n{shown}", sample.name))
    };
    let misread = samples.iter().filter_map(misread).collect_vec();
    assert!(misread.is_empty(), "{} of {} differ:\n{}", misread.len(), samples.len(), misread.join("\n"));
}

#[test]
fn every_sample_has_its_reading() {
    assert_all_read(str::to_owned);
}

#[test]
fn samples_read_the_same_when_copied_from_a_page() {
    assert_all_read(|block| block.lines().map(|line| format!("    {line}\r\n").replace(' ', "\u{a0}")).collect());
}

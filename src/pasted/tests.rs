//! The samples in `tests/fixtures/pasted/`, each with its reading, and blocks made at random.

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::seeded;

/// A reading as the fixtures write it: a line a case, then the lines skipped.
fn shown(reading: Result<Pasted, Flaw>) -> String {
    let pasted = match reading {
        Ok(pasted) => pasted,
        Err(flaw) => return format!("refused {}: {}", flaw.line, flaw.cause),
    };
    let case = |case: &PastedCase| {
        let input = String::from_utf8_lossy(&case.input.text);
        match &case.expected {
            Expected::Values(results) => format!("{input} -> {}", results.iter().join(" | ")).trim().to_owned(),
            Expected::Text(output) => format!("text {input:?} -> {:?}", String::from_utf8_lossy(output)),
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

#[test]
fn what_is_past_a_limit_is_refused() {
    let deep = format!("1 -> 1\n{}1{} -> 2\n", "[".repeat(10_000), "]".repeat(10_000));
    assert!(shown(read(&deep, Wanted::Either)).contains("is nested deeper than the limit of 100"));
    let long = format!("1 -> 1\n2 -> {}\n", "9".repeat(MOST_DIGITS + 1));
    assert_eq!(shown(read(&long, Wanted::Either)), "refused 2: a number is over the limit of 100,000 digits");
}

/// Values of one type. The texts are full of what layouts give a meaning to.
fn column(length: usize) -> impl Strategy<Value = Vec<Value>> {
    let number = || (-20..90).prop_map(Value::int);
    let text = || "([a-c1 ,:;|#=()\\[\\]'\"\\\\é]|->|//| or |Output:){0,5}".prop_map(Value::text).boxed();
    let list = |item: BoxedStrategy<Value>| prop::collection::vec(item, 0..3).prop_map(Value::List).boxed();
    let kinds = [number().boxed(), text(), list(number().boxed()), list(text()), list(list(number().boxed()))];
    prop::strategy::Union::new(kinds.map(|kind| prop::collection::vec(kind, length)))
}

/// A header, and a case whose arguments and result are `A`, `B` and `R`.
const TEMPLATES: [(&str, &str); 9] = [
    ("", "A, B -> R\n"),
    ("Input => Output\n", "A B => R  // a note\n"),
    ("", "f(A, B) ➞ R\n\n"),
    ("", "x = A, y = B → R (a note)\n"),
    ("x    y    Output\n----------------\n", "A    B    R\n"),
    ("| x | y | Result |\n|---|---|---|\n", "| A | B | R |\n"),
    ("", "Input: A, B\nOutput: R\n\n"),
    ("", "In:\nx = A\ny = B\nOut:\nR\n"),
    ("", "A, B\n  -> R\n"),
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, ..seeded() })]

    #[test]
    fn values_read_back_from_any_layout(
        columns in [column(3), column(3), column(3)],
        (header, template) in select(&TEMPLATES),
    ) {
        let [first, second, results] = &columns;
        let cases = izip!(first, second, results).unique_by(|(a, b, _)| format!("{a} {b}")).collect_vec();
        let written = |template: &str| -> String {
            let marks = cases.iter().cartesian_product(template.chars());
            marks.map(|((a, b, result), mark)| match mark {
                'A' => a.to_string(),
                'B' => b.to_string(),
                'R' => result.to_string(),
                _ => mark.to_string(),
            }).collect()
        };
        let block = format!("{header}{}", written(template));
        let shown = shown(read(&block, Wanted::Either));
        let cases = shown.split("\nskipped").next().unwrap().to_owned() + "\n";
        prop_assert_eq!(cases, written("A, B -> R\n"), "{}", block);
    }

    #[test]
    fn a_damaged_sample_gives_cases_or_a_line(
        block in select(samples().into_iter().map(|sample| sample.block).collect_vec()),
        edits in prop::collection::vec((any::<Index>(), 0..9_usize, "[\n \t>:=,\"'()\\[\\]{}|#é➞1a]{0,2}"), 1..4),
        wanted in select(&[Wanted::Either, Wanted::Values, Wanted::Texts]),
    ) {
        let mut marks = block.chars().collect_vec();
        for (at, length, new) in edits {
            let at = at.index(marks.len() + 1);
            marks.splice(at..marks.len().min(at + length), new.chars());
        }
        let block = String::from_iter(marks);
        match read(&block, wanted) {
            Ok(pasted) => prop_assert!(!pasted.cases.is_empty()),
            Err(flaw) => prop_assert!((1..=block.lines().count().max(1)).contains(&flaw.line)),
        }
    }
}

//! The samples in `tests/fixtures/pasted/`, which are model-written, and blocks made at random.

use std::fs;
use std::path::Path;

use itertools::{Itertools, izip};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::*;
use crate::input::value::Value;
use crate::seeded;

/// As the fixtures write it: the first reading's cases and the lines that it names, then each other's last case.
fn shown(text: &str, wanted: Wanted) -> String {
    let readings = match read(text, TextKind::Page, wanted) {
        Ok(readings) => readings,
        Err(flaw) => return format!("refused {}: {}", flaw.line, flaw.cause),
    };
    let case = |case: &PastedCase| match (String::from_utf8_lossy(&case.input.text), &case.expected) {
        (input, Expected::Values(results)) => format!("{input} -> {}", results.iter().join(" | ")).trim().to_owned(),
        (input, Expected::Text(output)) => format!("text {input:?} -> {:?}", String::from_utf8_lossy(output)),
    };
    let (first, named) = (&readings[0], readings[0].skipped.iter().filter(|(_, skip)| *skip != Skip::Text));
    let truths = (first.outputs == Outputs::Truths).then(|| "truths".to_owned());
    let other = |other: &Pasted| format!("{:?}: {}", other.latitude, case(&other.cases[other.cases.len() - 1]));
    let named = named.map(|(line, skip)| format!("{skip:?} {line}"));
    first.cases.iter().map(case).chain(truths).chain(named).chain(readings[1..].iter().map(other)).join("\n")
}

/// A file has many samples: `%%% name`, the text, `%%%`, and what is read.
fn samples() -> Vec<[String; 3]> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/pasted");
    let text = fs::read_dir(folder).unwrap().map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap()).join("");
    let sample = |text: &str| {
        let (name, rest) = text.split_once('\n').unwrap();
        let (text, reading) = rest.split_once("%%%\n").unwrap();
        [name, text, reading.trim()].map(str::to_owned)
    };
    text.split("%%% ").skip(1).map(sample).sorted().collect()
}

#[test]
fn every_sample_has_its_readings_even_when_copied_from_a_page() {
    assert!(samples().len() > 200);
    for [name, text, reading] in samples() {
        let kinds = [("(boards)", Wanted::Texts), ("(sequence)", Wanted::Sequence), ("", Wanted::Either)];
        let (_, wanted) = kinds.into_iter().find(|(ending, _)| name.ends_with(ending)).unwrap();
        let copied: String = text.lines().map(|line| format!("    {line}\r\n").replace(' ', "\u{a0}")).collect();
        assert_eq!([shown(&text, wanted), shown(&copied, wanted)], [&*reading; 2], "{name}");
    }
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let deep = format!("1 -> 1\n{}1{} -> 2\n", "[".repeat(10_000), "]".repeat(10_000));
    assert!(shown(&deep, Wanted::Either).contains("is nested deeper than the limit of 100"));
    let long = format!("1 -> 1\n2 -> {}\n", "9".repeat(MOST_DIGITS + 1));
    assert_eq!(shown(&long, Wanted::Either), "refused 2: a number is over the limit of 100,000 digits");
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
        let written = |template: &str| {
            let parts = |(a, b, result): &(&Value, &Value, &Value)| [a, b, result].map(|value| value.to_string());
            let mark = |(case, mark)| "ABR".find::<char>(mark).map_or(mark.to_string(), |at| parts(case)[at].clone());
            cases.iter().cartesian_product(template.chars()).map(mark).join("")
        };
        let block = format!("{header}{}", written(template));
        let first = shown(&block, Wanted::Either).lines().filter(|line| !line.starts_with(char::is_uppercase)).join("\n");
        prop_assert_eq!(first + "\n", written("A, B -> R\n"), "{}", block);
    }

    #[test]
    fn a_damaged_sample_gives_cases_or_a_line(
        block in select(samples().into_iter().map(|[_, text, _]| text).collect_vec()),
        edits in prop::collection::vec((any::<Index>(), 0..9_usize, "[\n \t>:=,\"'()\\[\\]{}|#é➞1a]{0,2}"), 1..4),
        wanted in select(&[Wanted::Either, Wanted::Values, Wanted::Texts, Wanted::Sequence]),
    ) {
        let mut marks = block.chars().collect_vec();
        for (at, length, new) in edits {
            let at = at.index(marks.len() + 1);
            marks.splice(at..marks.len().min(at + length), new.chars());
        }
        let block = String::from_iter(marks);
        match read(&block, TextKind::Page, wanted) {
            Ok(readings) => prop_assert!(readings.iter().all(|reading| !reading.cases.is_empty())),
            Err(flaw) => prop_assert!((1..=block.lines().count().max(1)).contains(&flaw.line)),
        }
    }
}

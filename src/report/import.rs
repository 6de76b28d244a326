//! What `import` understood, and what it saved.

use itertools::Itertools;

use super::{FAINT, escape, paint};
use crate::course::Hole;
use crate::course::import::Saved;
use crate::course::posts::Answers;
use crate::course::settings::Compare;
use crate::input::Expected;
use crate::pasted::{Outputs, Pasted, PastedCase};
use crate::text::{count, lines};

const MOST_CASES: usize = 50;
/// Of an input, and of a result.
const MOST_CHARACTERS: usize = 100;

/// `others` is how many readings were passed over unasked.
pub(crate) fn imported(hole: &Hole, pasted: &Pasted, others: usize, saved: &Saved) -> String {
    let mut understood = pasted.understood().into_iter().map(|line| escape::text(&line));
    let mut report = Vec::from_iter(understood.next());
    report.extend(pasted.cases.iter().take(MOST_CASES).map(case));
    let unshown = pasted.cases.len().saturating_sub(MOST_CASES);
    report.extend((unshown > 0).then(|| format!("      and {}", count(unshown, "other"))));
    report.extend(understood);
    if others > 0 {
        report.push(format!("passed over {}; --reading 0 lists them", count(others, "other reading")));
    }
    report.push(match &saved.cases[..] {
        [] => format!("saved nothing, as {} has these cases already", escape::text(&hole.name)),
        [only] => format!("saved {}", escape::path(only)),
        [first, .., last] => format!("saved {} to {}", escape::path(first), escape::path(last)),
    });
    let are_truths = pasted.outputs == Outputs::Truths;
    if let Some(settings) = &saved.settings {
        let compare = if are_truths { ", with compare = \"truthy\"" } else { "" };
        report.push(format!("started the hole: {}{compare}", escape::path(settings)));
    } else if are_truths && !hole.settings.compare.is_some_and(Compare::is_by_truth) {
        report.push("to accept any truthy or falsy value, set compare = \"truthy\" in the hole's hole.toml".to_owned());
    }
    if hole.settings.sequence == Some(true) && saved.settings.is_none() {
        report.push("these are judged as terms only if the hole's hole.toml has sequence = true".to_owned());
    }
    report.push(format!("judge an answer with `caddie check FILE --hole {}`", escape::word(&hole.name)));
    report.join("\n") + "\n"
}

/// Nothing, unless a thread was imported.
pub(crate) fn answers(Answers { runnable, all, folder, .. }: &Answers) -> String {
    let line = || format!("{runnable} of {} can be run, and went to {}\n", count(*all, "answer"), escape::path(folder));
    if *all > 0 { line() } else { String::new() }
}

/// On one line, after its line number. The rows of a text are parted by `⏎`.
fn case(case: &PastedCase) -> String {
    let shown = |text: &[u8]| {
        let text = match case.expected {
            Expected::Text(_) => lines(text).take(MOST_CHARACTERS).map(escape::lines).join("⏎"),
            Expected::Values(_) => escape::lines(&text[..text.len().min(8 * MOST_CHARACTERS)]),
        };
        match text.char_indices().nth(MOST_CHARACTERS) {
            Some((end, _)) => format!("{}…", &text[..end]),
            None => text,
        }
    };
    let line = paint(FAINT, format_args!("{:>4}", case.line));
    format!("{line}  {} -> {}", shown(&case.input.text), shown(&case.expected.text()))
}

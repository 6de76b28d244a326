//! An answer as a post, in Markdown.

use itertools::Itertools;

use super::markdown;
use crate::course::settings::RankBy;
use crate::judge::{Demonstration, Outcome};
use crate::lang::Note;
use crate::post::write::{AtoPage, COUNTED_IN, code_block};
use crate::text::count;

/// `earlier` are the scores to strike out.
pub(crate) fn post(outcome: &Outcome<'_>, shown: &Demonstration, earlier: &[usize]) -> String {
    let (code, rank_by) = (&shown.code, outcome.judge.hole.rank_by());
    let flags = code.settings.flags.iter().map(|flags| format!(" {}", markdown::code(&flags.0.join(" ")))).join("");
    let struck = earlier.iter().map(|score| format!("<s>{score}</s> ")).join("");
    let score = count(rank_by.of(&code.source), rank_by.noun()).replace(',', "");
    let bytes = if rank_by == RankBy::Bytes { String::new() } else { format!(" ({} bytes)", code.source.bytes) };
    let language = code.language.as_ref().map_or_else(|| outcome.language(), |row| row.name.clone());
    let heading = format!("# {}{flags}, {struck}{score}{bytes}", markdown::text(&language));

    let text = code.settings.encoding.unwrap_or_default().shown(&code.source.code);
    let rowless = if language == "Rust" { "rust" } else { "" };
    let highlight = code.language.as_ref().map_or(rowless, |row| row.extension().unwrap_or_default());
    let highlight = highlight.replace(|letter: char| !letter.is_ascii_alphanumeric(), "");
    let link = address(shown).map(|address| format!("[Attempt This Online!]({address})"));
    [heading, code_block(&text, &highlight), usage(outcome, shown)].into_iter().chain(link).join("\n\n") + "\n"
}

/// How it is called.
fn usage(Outcome { solution, judgement, .. }: &Outcome<'_>, shown: &Demonstration) -> String {
    let notes = super::verdict::noted(solution, judgement);
    let worded = |note: &Note| match note {
        Note::Type(kind) => Some(format!("of type {}", markdown::code(kind))),
        Note::Returns(kind) => Some(format!("returns {}", markdown::code(kind))),
        Note::CodePage(page) => Some(format!("{COUNTED_IN} {page}")),
        // The heading has these.
        Note::Language(_) | Note::AddedFlag(_) | Note::GivenFlags(_) => None,
        Note::Words(words) => Some(markdown::text(words)),
    };
    let kind = if shown.is_function { "A function" } else { "A full program" };
    let has_input = shown.examples.iter().any(|example| !example.request.input.is_empty());
    let how = match &*notes.iter().filter_map(worded).join(", ") {
        "" if !shown.is_function && has_input => ": reads stdin".to_owned(),
        "" => String::new(),
        words if matches!(notes[0], Note::Type(_)) => format!(" {words}"),
        words => format!(": {words}"),
    };
    let example = |[call, result]: &[String; 2]| {
        // What a program is given starts with a word for where.
        let (place, given) = call.split_once(' ').filter(|_| !shown.is_function).unwrap_or(("", call));
        let given = format!("{place} {}", markdown::code(given));
        format!(" For example, {} gives {}.", given.trim(), markdown::code(result))
    };
    format!("{kind}{how}.") + &shown.call.iter().map(example).join("")
}

fn address(Demonstration { harness, examples, is_function, .. }: &Demonstration) -> Option<String> {
    // With the script switched off, the page still runs the first case.
    let first = examples.first().filter(|_| !is_function && harness.scripts.is_some()).map(|it| &it.request);
    let attempt = AtoPage {
        language: harness.site.as_ref()?,
        options: &harness.options,
        runner: harness.scripts.as_ref().map(|[_, remote]| &**remote),
        header: &harness.header,
        code: &harness.code,
        footer: &harness.footer,
        arguments: first.map_or(&[], |it| &it.arguments),
        input: first.map_or(&[], |it| &it.input),
    };
    Some(attempt.address())
}

//! Values after labels, on one line or over several: `Input:` and `Output:`, or any two that alternate.

mod label;
mod section;

use std::collections::HashSet;

use itertools::Itertools;

use self::label::Label;
use self::section::{Output, Section};
use crate::pasted::block::{self, Block, Line};
use crate::pasted::scan::{self, COMMA, Gap};
use crate::pasted::sheet::{RawCase, Sheet};
use crate::pasted::words::{self, Meaning};
use crate::pasted::{aside, cells, signs, table};
use crate::text::Flaw;

/// A block in which a known word labels the results.
pub(super) fn known(block: &Block) -> Result<Option<Sheet>, Flaw> {
    let mut labels = label::all(&block.joined);
    let (inputs, outputs) = (label::count(&labels, Meaning::Input), label::count(&labels, Meaning::Output));
    let arrows = block.joined.iter().filter(|line| signs::has_arrow(&line.text)).count();
    let is_first = |label: &Label<'_>| {
        label.meaning == Some(Meaning::Output) && !block.joined[..label.index].iter().any(aside::may_be_data)
    };
    let is_among_cases =
        inputs == 0 && (arrows > outputs || outputs == 1 && (labels.len() > 3 || is_first(&labels[0])));
    if outputs == 0 || is_among_cases {
        return Ok(None);
    }
    // Any other name is a label only if every case has it. Otherwise it starts a line of some value.
    let counts = labels.iter().map(|label| label.name.clone()).counts();
    labels.retain(|label| label.meaning.is_some() || counts[&label.name] == outputs && (outputs > 1 || inputs == 0));
    if labels.iter().all(|label| table::is_formula(label.written)) {
        return Ok(None);
    }
    let sections = section::all(&block.joined, labels);
    // Two labels with nothing between are the header of cases in pairs of lines.
    let is_header =
        matches!(&sections[..], [input, _] if input.label.meaning == Some(Meaning::Input) && input.is_empty());
    if is_header { Ok(None) } else { sheet(&block.joined, &sections).map(Some) }
}

/// Two labels in any language, of which the first is the input's. Any other that heads nothing is a title.
pub(super) fn alternating(block: &Block) -> Result<Option<Sheet>, Flaw> {
    let mut labels = label::all(&block.joined);
    let counts = labels.iter().map(|label| label.name.clone()).counts();
    labels.retain(|label| counts[&label.name] > 1);
    let mut sections = section::all(&block.joined, labels);
    let filled = sections.iter().filter(|section| !section.is_empty()).map(|section| section.label.name.clone());
    let Some((input, output)) = filled.unique().collect_tuple() else { return Ok(None) };
    let order = sections.iter().map(|section| &section.label.name).filter(|name| [&input, &output].contains(name));
    if order.tuple_windows().any(|(one, next)| one == next) || words::meaning(&output).is_some() {
        return Ok(None);
    }
    if input.len() == 1 && output.len() == 1 && (input.as_str(), output.as_str()) != ("q", "a") {
        return Err(Flaw::new(sections[0].label.line.number, "these may all be inputs; label each result `Output:`"));
    }
    for Section { label, .. } in &mut sections {
        let meanings = [(&input, Meaning::Input), (&output, Meaning::Output)];
        label.meaning = Some(
            meanings.iter().find(|(name, _)| **name == label.name).map_or(Meaning::Title, |(_, meaning)| *meaning),
        );
    }
    sheet(&block.joined, &sections).map(Some)
}

fn sheet(lines: &[Line], sections: &[Section<'_>]) -> Result<Sheet, Flaw> {
    let input_names = input_names(sections);
    let mut sheet = Sheet::new("labels", Vec::new());
    let mut inputs: Vec<&Section<'_>> = Vec::new();
    // Where inputs have no label, each is the last of the lines that the label before it left.
    let mut unlabelled = &lines[..sections[0].label.index];
    for section in sections {
        let Label { line, meaning, name, written, .. } = &section.label;
        let refuse = |cause: &str| Err(Flaw::new(line.number, cause));
        if *meaning == Some(Meaning::Output) {
            let Output { text, last_line, rest } = section.output()?;
            let (first, texts) = match (&inputs[..], block::groups(unlabelled).pop().map(aside::below_titles)) {
                ([first, ..], _) => (first.label.line, inputs.drain(..).map(Section::input).collect()),
                (_, Some(group @ [first, ..])) if input_names.is_empty() => (first, vec![block::text_of(group)]),
                _ => return refuse("this output has no input before it"),
            };
            if sheet.rows.first().is_some_and(|row| row.inputs.len() != texts.len()) {
                return refuse("this output follows another number of inputs than the first did");
            }
            sheet.rows.push(RawCase { lines: first.number..=last_line, inputs: texts, output: text });
            unlabelled = rest;
            continue;
        }
        unlabelled = section.below;
        if *meaning == Some(Meaning::Input) || input_names.contains(name) {
            if inputs.last().is_some_and(|earlier| earlier.label.written == *written) {
                return refuse("the input before this one has no output");
            }
            // An `Input:` with nothing but names below it only heads them.
            inputs.pop_if(|above| meaning.is_none() && above.label.meaning.is_some() && above.is_empty());
            inputs.push(section);
        } else if *meaning == Some(Meaning::Note) {
            let below = section.below.iter().take_while(|line| !input_names.is_empty() || !line.is_blank());
            let is_own_line = sheet.rows.last().is_none_or(|row| *row.lines.end() < line.number);
            let notes = is_own_line.then_some(*line).into_iter().chain(below).filter(|line| !line.is_blank());
            sheet.skipped.extend(notes.flat_map(Line::span).map(|line| (line, "an explanation")));
        } else if section.label.value.trim().is_empty() && (*meaning == Some(Meaning::Title) || section.is_empty())
            || *meaning == Some(Meaning::Title) && !cells::is_value(section.label.value)
        {
            sheet.skipped.push((line.number, "a title"));
        } else {
            return refuse(&format!("{} may be a value or a note; put `# ` before a note", scan::excerpt(&line.text)));
        }
    }
    if let Some(input) = inputs.first() {
        return Err(Flaw::new(input.label.line.number, "this input has no output"));
    }
    drop_separators(&mut sheet);
    drop_indents(&mut sheet);
    refuse_parallel_lists(&sheet).map(|()| sheet)
}

/// The labels that head something before the first result. A title is one only where no other is.
fn input_names<'a>(sections: &'a [Section<'_>]) -> HashSet<&'a String> {
    let has_known = sections.iter().any(|section| section.label.meaning == Some(Meaning::Input));
    let is_input = |section: &&Section<'_>| match section.label.meaning {
        Some(Meaning::Title) => !has_known && !section.label.value.trim().is_empty(),
        None => !section.is_empty(),
        meaning => meaning == Some(Meaning::Input),
    };
    let before_result = sections.iter().take_while(|section| section.label.meaning != Some(Meaning::Output));
    before_result.filter(is_input).map(|section| &section.label.name).collect()
}

/// A rule that ends every result but the last parts the cases, unless results are drawn with its stroke.
fn drop_separators(sheet: &mut Sheet) {
    let last_line = |row: &RawCase| row.output.rsplit_once('\n').map(|(_, last)| last.to_owned());
    let Ok(Some(rule)) = sheet.rows.iter().rev().skip(1).map(last_line).all_equal_value() else { return };
    let ending = format!("\n{rule}");
    let is_drawn =
        |row: &RawCase| row.output.strip_suffix(&ending).unwrap_or(&row.output).contains(|mark| rule.contains(mark));
    if !aside::is_rule(&rule) || !rule.chars().all_equal() || sheet.rows.iter().any(is_drawn) {
        return;
    }
    for row in sheet.rows.iter_mut().filter(|row| row.output.ends_with(&ending)) {
        row.output.truncate(row.output.len() - ending.len());
        sheet.skipped.push((*row.lines.end(), "a rule"));
    }
}

/// An indent belongs to the page if every block of lines has just that one, or if it is Markdown's four spaces.
fn drop_indents(sheet: &mut Sheet) {
    let cells = sheet.rows.iter_mut().flat_map(|row| row.inputs.iter_mut().chain([&mut row.output]));
    let cells = cells.filter(|cell| cell.contains('\n') || cell.starts_with([' ', '\t'])).collect_vec();
    let indent = |cell: &&mut String| cell.lines().filter(|line| !line.trim().is_empty()).map(scan::indent).min();
    let shared = match cells.iter().filter_map(indent).minmax().into_option() {
        Some((least, most)) if least == most => least,
        Some((4.., _)) => 4,
        _ => 0,
    };
    for cell in cells {
        *cell = cell.lines().map(|line| &line[shared.min(scan::indent(line))..]).join("\n");
    }
}

/// All the inputs under one label, and as many results under the other, look like one case.
fn refuse_parallel_lists(sheet: &Sheet) -> Result<(), Flaw> {
    let [row] = &sheet.rows[..] else { return Ok(()) };
    let cut = |gap: Gap| {
        Some([&row.inputs[0], &row.output].map(|cell| scan::split(cell, gap))).filter(|[inputs, _]| inputs.len() > 1)
    };
    let Some([inputs, outputs]) = [Gap::Line, COMMA, Gap::Space].into_iter().find_map(cut) else { return Ok(()) };
    let is_board =
        |rows: &[&str]| scan::is_rectangle(rows.iter().copied()) && rows[0].len() > 1 && !scan::is_enclosed(rows[0]);
    let is_one = match row.inputs[0].contains('\n') {
        true => is_board(&inputs) && (is_board(&outputs) || !outputs.iter().all(|row| cells::is_literal(row))),
        false => !cells::is_value(&row.inputs[0]),
    };
    if inputs.len() > 2 && inputs.len() == outputs.len() && !is_one {
        return Err(Flaw::new(*row.lines.start(), "this may be one case or several; write each as `input -> output`"));
    }
    Ok(())
}

//! Values after labels, on one line or over several: `Input:` and `Output:`, or any two that alternate.

mod label;

use itertools::Itertools;

pub(in crate::pasted) use self::label::label_on;
use self::label::{Label, alone, before_value, punctuated};
use super::{
    Block, COMMA, Cut, Doubt, Gap, Line, Meaning, RawCase, Sheet, Skip, aside, block, cells, scan, signs, table, words,
};

/// A block in which a known word labels the results.
pub(super) fn known(block: &Block) -> Cut {
    let lines = &block.joined;
    let punctuated_names = lines.iter().filter_map(|line| punctuated(&line.text));
    let names = punctuated_names.map(|(name, _)| words::of(name).join(" ")).counts();
    let named = |meaning| names.iter().filter(move |(name, _)| name.len() > 1 && words::meaning(name) == Some(meaning));
    let (has_inputs, results) =
        (named(Meaning::Input).count() > 0, named(Meaning::Output).map(|(_, times)| times).max());
    let meaning = |name: &str| match words::meaning(name) {
        // `I:` and `O:` are labels only as a pair. Alone, either is a variable.
        _ if name.trim().len() == 1 && !(names.contains_key("i") && names.contains_key("o")) => None,
        None if table::is_formula(name) && names.len() > 1 => Some(Meaning::Output),
        // Any other name that every case has is a further input.
        None if has_inputs && results > Some(&1) && names.get(&words::of(name).join(" ")) == results => {
            Some(Meaning::Input)
        }
        Some(Meaning::Title) if !has_inputs => Some(Meaning::Input),
        meaning => meaning,
    };
    // `Out 3` is a label and its value if it follows such a line, and otherwise a numbered label.
    let are_inline = lines.windows(2).any(|pair| pair.iter().all(|line| before_value(&line.text).is_some()));
    let plain = |text| before_value(text).filter(|_| are_inline).or_else(|| alone(text));
    // Without its colon, `result` may be a case.
    let is_input = |text| plain(text).is_some_and(|(name, _)| meaning(name) == Some(Meaning::Input));
    let are_plain = has_inputs || lines.iter().any(|line| is_input(&line.text));
    let split = |text| punctuated(text).or_else(|| plain(text).filter(|_| are_plain));
    let mut labels = label::all(lines, &|text| split(text).and_then(|parts| Some((parts, meaning(parts.0)?))));
    // A label with nothing under it heads the next, or is a header.
    let heads = |label: &Label<'_>| label.meaning == Meaning::Input && label.is_empty();
    let count = |meaning: Meaning| labels.iter().filter(|label| label.meaning == meaning).count();
    let (inputs, outputs) = (count(Meaning::Input), count(Meaning::Output));
    let Some(first) = labels.first().filter(|_| outputs > 0) else { return Ok(None) };
    let is_top = !lines.iter().take_while(|line| line.number < first.line.number).any(aside::may_be_data);
    let arrows = lines.iter().filter(|line| signs::has_arrow(&line.text)).count();
    let is_header = labels.len() == 2 && heads(first);
    if is_header || inputs == 0 && (arrows > outputs || is_top || outputs == 1 && names.len() > 3) {
        return Ok(None);
    }
    let over_inputs = labels.windows(2).positions(|pair| heads(&pair[0]) && pair[1].meaning == Meaning::Input);
    over_inputs.collect_vec().into_iter().for_each(|at| labels[at].meaning = Meaning::Title);
    sheet(block, &labels)
}

/// Labels that recur in turn: two in any language, or several variables and a name. The last is the result's.
pub(super) fn alternating(block: &Block) -> Cut {
    let name = |written: &str| words::of(written).join(" ");
    let labels = label::all(&block.joined, &|text| Some((punctuated(text)?, Meaning::Title)));
    let names = labels.iter().filter(|label| !label.is_empty()).map(|label| name(label.name)).collect_vec();
    let cycle = names.iter().duplicates().collect_vec();
    let Some((&output, inputs @ [_, ..])) = cycle.split_last() else { return Ok(None) };
    let alternate = || names.iter().filter(|name| cycle.contains(name)).zip(cycle.iter().cycle()).all(|(a, &b)| a == b);
    let is_result_told = match inputs {
        [input] => input.len() > 1 || output.len() > 1 || *input == "q" && output == "a",
        _ => inputs.iter().all(|input| input.len() == 1) && output.len() > 1,
    };
    let meaning = |written: &str| match name(written) {
        name if inputs.contains(&&name) => Some(Meaning::Input),
        name if name == *output => Some(Meaning::Output),
        _ => written.contains(char::is_numeric).then_some(Meaning::Title),
    };
    let split = |text| punctuated(text).and_then(|parts| Some((parts, meaning(parts.0)?)));
    let are_labels = is_result_told && alternate() && words::meaning(output).is_none();
    if are_labels { sheet(block, &label::all(&block.joined, &split)) } else { Ok(None) }
}

fn sheet(block: &Block, labels: &[Label<'_>]) -> Cut {
    let mut sheet = Sheet::new("under labels", Vec::new());
    let mut inputs: Vec<&Label<'_>> = Vec::new();
    // Where inputs have no label, each is what the label before it left.
    let mut unlabelled = &block.joined[..block.joined.partition_point(|line| line.number < labels[0].line.number)];
    let has_inputs = labels.iter().any(|label| label.meaning == Meaning::Input);
    for label in labels {
        match label.meaning {
            Meaning::Input if inputs.last().is_some_and(|earlier| earlier.name == label.name) => break,
            Meaning::Input => inputs.push(label),
            Meaning::Output => {
                let (first, texts) = match (&inputs[..], block::groups(unlabelled).pop().map(aside::below_titles)) {
                    ([first, ..], _) => (first.line, inputs.drain(..).map(Label::input).collect()),
                    (_, Some(group @ [first, ..])) if !has_inputs => (first, vec![block::text_of(group)]),
                    _ => return Err(label.line.flaw("has no input before it")),
                };
                if sheet.rows.first().is_some_and(|row| row.inputs.len() != texts.len()) {
                    return Err(label.line.flaw("follows another number of inputs than the first result did"));
                }
                let (output, last, rest) = label.output();
                sheet.rows.push(RawCase { lines: first.number..=last, inputs: texts, output });
                unlabelled = rest;
            }
            meaning => {
                let is_noted = |line: &&Line| meaning == Meaning::Note && (has_inputs || !line.is_blank());
                let notes = [label.line].into_iter().chain(label.below.iter().take_while(is_noted));
                let end = sheet.rows.last().map_or(0, |row| *row.lines.end());
                let is_own = |line: &&Line| !line.is_blank() && end < line.number;
                sheet.skipped.extend(notes.filter(is_own).flat_map(Line::span).map(|line| (line, Skip::Text)));
                unlabelled = label.below;
            }
        }
    }
    if let Some(input) = inputs.first() {
        return Err(input.line.flaw("has no output"));
    }
    drop_separators(&mut sheet);
    sheet.drop_indents();
    if let [row] = &sheet.rows[..]
        && let Some((rows, gap)) = parallel_lists(row)
        && (labels[0].name.ends_with("puts") || gap == Gap::Line && rows.len() > 2) != block.choices.takes(Doubt::Rows)
    {
        sheet.rows = rows;
    }
    Ok(Some(sheet))
}

/// A rule that ends every result but the last parts the cases, unless results are drawn with its stroke.
fn drop_separators(sheet: &mut Sheet) {
    let last_line = |row: &RawCase| row.output.rfind('\n').map(|at| row.output[at..].to_owned());
    let Ok(Some(rule)) = sheet.rows.iter().rev().skip(1).map(last_line).all_equal_value() else { return };
    let rest = |row: &RawCase| row.output.strip_suffix(&rule).unwrap_or(&row.output).to_owned();
    let is_drawn = sheet.rows.iter().any(|row| rest(row).contains(|mark| rule[1..].contains(mark)));
    if aside::is_rule(&rule[1..]) && rule[1..].chars().all_equal() && !is_drawn {
        sheet.rows.iter_mut().for_each(|row| row.output = rest(row));
    }
}

/// All the inputs under one label, and as many results under the other, look like one case.
fn parallel_lists(row: &RawCase) -> Option<(Vec<RawCase>, Gap)> {
    let [input] = &row.inputs[..] else { return None };
    let gap = [Gap::Line, COMMA, Gap::Space].into_iter().find(|&gap| scan::split(input, gap).len() > 1)?;
    let [inputs, outputs] = [input, &row.output].map(|cell| scan::split(cell, gap));
    let is_board =
        |rows: &[&str]| scan::is_rectangle(rows.to_vec()) && rows[0].len() > 1 && !scan::is_enclosed(rows[0]);
    let is_one = match gap {
        Gap::Line => is_board(&inputs) && (is_board(&outputs) || !outputs.iter().all(|row| cells::is_literal(row))),
        _ => !cells::is_value(input),
    };
    let case = |(&input, &output): (&&str, &&str)| RawCase::new(row.lines.clone(), input, output);
    (inputs.len() == outputs.len() && !is_one).then(|| (inputs.iter().zip(&outputs).map(case).collect(), gap))
}

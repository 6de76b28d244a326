//! Inputs as headings, each with its result below: `n = 5`, `5:`, `> 5`, `$ ./square 5`, or a lone `5` over a drawing.

use itertools::Itertools;

use super::{Block, COMMA, Cut, Line, Meaning, RawCase, Sheet, aside, block, cells, label_on, scan, signs, words};

pub(super) fn named(block: &Block) -> Cut {
    let input = |text: &str| {
        let value = text.strip_suffix(':').filter(|text| cells::is_value(text));
        let is_named = |text: &&str| cells::is_named(scan::split(text, COMMA)[0]) && !signs::has_arrow(text);
        let names = Some(cells::before_note(text.trim_end_matches(':'))).filter(is_named);
        let labelled = label_on(text).filter(|value| !value.is_empty());
        value.or(input_in_title(text)).or(names).or(labelled).map(|input| vec![input.to_owned()])
    };
    // A lone `Input: text` is as likely a header.
    let is_value = |input: &str| cells::is_value(input) || cells::is_named(input);
    Ok(read(block, input).filter(|sheet| sheet.rows.len() > 1 || is_value(&sheet.rows[0].inputs[0])))
}

pub(super) fn bare(block: &Block) -> Cut {
    let input = |text: &str| (cells::is_value(text) && text.contains(char::is_alphanumeric)).then(|| vec![text.into()]);
    let has_drawing = |rows: &[RawCase]| rows.len() > 1 && rows.iter().any(|row| row.output.contains('\n'));
    Ok(read(block, input).filter(|sheet| has_drawing(&sheet.rows)))
}

pub(super) fn typed(block: &Block) -> Cut {
    let input = |text: &str| {
        let typed = text.strip_prefix("> ").or(text.strip_prefix(">>> "))?;
        (cells::starts_with_value(typed) && !signs::has_arrow(typed)).then(|| vec![typed.to_owned()])
    };
    Ok(read(block, input).filter(|sheet| sheet.rows.len() > 1))
}

/// What each command gives its program, on stdin or as arguments.
pub(super) fn commands(block: &Block) -> Cut {
    Ok(read(block, |text| {
        let words = shlex::split(text.strip_prefix("$ ")?)?;
        let words = words.iter().map(String::as_str).collect_vec();
        let is_file = |word: &str| word.rsplit_once('.').is_some_and(|(_, end)| end.starts_with(char::is_alphabetic));
        let is_flag = |word: &str| word.starts_with('-') && !cells::is_number(word);
        let is_plain = |word: &&str| !word.contains(['|', '<', '>', '$', '`', '\\']) && !is_flag(word);
        let bar = words.iter().position(|&word| word == "|");
        let echoed = [&*words.get(1..bar.unwrap_or(1))?.join(" ")];
        let inputs = match (&words[..], bar) {
            (["echo", ..], Some(bar)) if words[bar + 1..].iter().all(is_plain) => &echoed[..],
            ([.., "<<<", _], None) => &words[words.len() - 1..],
            ([program, inputs @ ..], None) if program.starts_with("./") => inputs,
            ([_, script, inputs @ ..], None) if is_file(script) => inputs,
            _ => return None,
        };
        let is_clear = !inputs.is_empty() && inputs.iter().all(|word| is_plain(word) && !is_file(word));
        is_clear.then(|| inputs.iter().map(|&word| word.to_owned()).collect())
    }))
}

/// What a title such as `Example for n = 3:` names.
pub(in crate::pasted) fn input_in_title(text: &str) -> Option<&str> {
    let title = text[..text.find('=')?].trim_end().trim_end_matches(char::is_alphanumeric);
    let input = text[title.len()..].trim_end_matches([':', '*', ' ']);
    let input = if title.ends_with('(') { input.strip_suffix(')')? } else { input };
    let is_title = words::meaning(title).is_some_and(|meaning| meaning != Meaning::Note) || words::of(title) == ["for"];
    (is_title && !title.contains(':') && cells::is_named(input)).then_some(input)
}

fn read(block: &Block, inputs: fn(&str) -> Option<Vec<String>>) -> Option<Sheet> {
    let of_line = |line: &Line| inputs(line.text.trim());
    let runs = block.joined.chunk_by(|one, next| of_line(one).is_some() == of_line(next).is_some()).collect_vec();
    let start = runs.iter().position(|run| of_line(&run[0]).is_some())?;
    let is_led = runs[..start].concat().iter().any(|line| aside::may_be_data(line) && !aside::is_prose(&line.text));
    let case = |pair: &[&[Line]]| {
        let [headings, below] = pair else { return None };
        let output = match *block::groups(below).first()? {
            [rows @ .., last] if last.text == "..." && rows.iter().all(|row| !row.text.contains('.')) => rows,
            rows => rows,
        };
        let inputs = headings.iter().filter_map(of_line).concat();
        let inputs = if headings.len() > 1 { vec![inputs.join("\n")] } else { inputs };
        Some(RawCase { lines: headings[0].number..=output.last()?.last, inputs, output: block::text_of(output) })
    };
    let rows = runs[start..].chunks(2).map(case).collect::<Option<_>>()?;
    let is_even = runs[start..].iter().step_by(2).map(|headings| headings.len()).all_equal();
    let mut sheet = Sheet::new("with each input over its result", rows);
    sheet.drop_indents();
    (is_even && !is_led).then_some(sheet)
}

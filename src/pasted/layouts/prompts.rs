//! A transcript: `> 5`, `$ ./square 5` or `$ echo 5 | ./square`, each with its result below.

use itertools::Itertools;

use super::ADVICE;
use crate::pasted::block::{self, Block, Line};
use crate::pasted::sheet::{RawCase, Sheet};
use crate::pasted::{aside, cells, scan, signs};
use crate::text::Flaw;

const PROMPTS: [&str; 3] = ["$ ", "> ", ">>> "];
const REPLY: &str = "< ";

pub(super) fn read(block: &Block) -> Result<Option<Sheet>, Flaw> {
    let lines = &block.joined[..];
    let Some(top) = lines.iter().position(|line| aside::may_be_data(line) && !aside::is_wordy(&line.text)) else {
        return Ok(None);
    };
    let Some(prompt) = PROMPTS.into_iter().find(|prompt| lines[top].text.starts_with(prompt)) else { return Ok(None) };
    let turns = lines[top..].chunk_by(|_, next| !next.text.starts_with(prompt)).collect_vec();
    let is_turn = |turn: &&[Line]| {
        let typed = &turn[0].text[prompt.len()..];
        let is_input =
            if prompt == "$ " { is_command(typed) } else { turns.len() > 1 && cells::starts_with_value(typed) };
        is_input && !signs::has_arrow(typed) && turn.get(1).is_some_and(|result| !result.is_blank())
    };
    if !turns.iter().all(is_turn) {
        return Ok(None);
    }
    let are_replies = turns.iter().all(|turn| turn[1].text.starts_with(REPLY));
    let case = |turn: &[Line]| {
        let (typed, below) = (&turn[0].text[prompt.len()..], block::groups(&turn[1..])[0]);
        let unclear =
            || Flaw::new(turn[0].number, format!("the input of {} is not clear; {ADVICE}", scan::excerpt(typed)));
        let inputs = if prompt == "$ " { given(typed).ok_or_else(unclear)? } else { vec![typed.to_owned()] };
        let printed =
            below.iter().map(|line| line.text.strip_prefix(REPLY).filter(|_| are_replies).unwrap_or(&line.text));
        Ok(RawCase {
            lines: turn[0].number..=below[below.len() - 1].last,
            inputs,
            output: printed.format("\n").to_string(),
        })
    };
    Ok(Some(Sheet::new("a transcript", turns.into_iter().map(case).try_collect()?)))
}

/// Whether a program is named: `$ 1.50` is money, and `$ # $` a drawing.
fn is_command(typed: &str) -> bool {
    let program = typed.split(' ').next().unwrap_or_default();
    program.starts_with("./") || program.len() > 1 && program.starts_with(char::is_lowercase) && typed.contains(' ')
}

/// What a command gives its program, on stdin or as arguments.
fn given(command: &str) -> Option<Vec<String>> {
    let words = shlex::split(command)?;
    let words = words.iter().map(String::as_str).collect_vec();
    let is_plain = |word: &&str| !word.contains(['|', '<', '>', '$', '`', '\\']) && !is_flag(word);
    let is_file = |word: &str| word.rsplit_once('.').is_some_and(|(_, end)| end.starts_with(char::is_alphabetic));
    let bar = words.iter().position(|&word| word == "|");
    let inputs = match (&words[..], bar) {
        (["echo", ..], Some(bar)) if words[bar + 1..].iter().all(is_plain) => &words[1..bar],
        ([.., "<<<", _], None) => &words[words.len() - 1..],
        ([program, inputs @ ..], None) if program.starts_with("./") => inputs,
        ([_, script, inputs @ ..], None) if is_file(script) => inputs,
        _ => return None,
    };
    let is_clear = !inputs.is_empty() && inputs.iter().all(|word| is_plain(word) && !is_file(word));
    let inputs =
        if bar.is_some() { vec![inputs.join(" ")] } else { inputs.iter().map(|&word| word.to_owned()).collect() };
    is_clear.then_some(inputs)
}

fn is_flag(word: &str) -> bool {
    word.starts_with('-') && !cells::is_number(word)
}

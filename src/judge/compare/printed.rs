//! What printed text may stand for.

use bstr::ByteSlice;
use itertools::Itertools;

use super::looser::{Looser, Withdrawn};
use crate::input::value::Value;
use crate::input::value::loose::read as literal;
use crate::lang::Habits;
use crate::text::without_final_newline;

const SPARE: usize = 64 << 10;
/// What parts the items of a list, and what else does if none is a text.
pub(in crate::judge) const GAPS: [&str; 2] = [" \t\n,", "_;|"];

/// The values that an output may stand for, the likeliest first.
pub(super) fn values(output: &[u8], like: &Value, withdrawn: Withdrawn) -> Vec<Value> {
    let text = without_final_newline(output).to_str_lossy();
    // So much cannot be that value, and reading it would take long.
    if output.len() > SPARE && output.len() > SPARE + 64 * like.to_string().len() {
        return vec![Value::text(text)];
    }
    let (whole, written) = (Value::text(&*text), literal(text.trim()));
    let likes = match like {
        Value::List(likes) => likes,
        Value::Text(like) => {
            // The comparison of texts forgives a final newline too, and only one is free.
            let whole =
                if like.ends_with('\n') || !text.ends_with('\n') { whole } else { Value::text(output.to_str_lossy()) };
            let written = written.filter(|read| read.as_text().is_some() || read.items().is_some());
            return [whole].into_iter().chain(written.filter(|_| withdrawn.allows(Looser::Literal))).collect();
        }
        _ => return written.into_iter().chain([Value::text(text.trim())]).collect(),
    };
    let has_texts = |likes: &[Value]| likes.iter().any(|like| like.as_text().is_some());
    let is_of_texts = has_texts(likes) || likes.iter().filter_map(Value::items).any(has_texts);
    let item = |word: &str| {
        literal(word.trim()).filter(|read| !is_of_texts || read.items().is_some()).unwrap_or_else(|| Value::text(word))
    };
    let is_gap = |mark: char| GAPS[0].contains(mark) || !is_of_texts && GAPS[1].contains(mark);
    let words = |text: &str| Value::List(text.split(is_gap).filter(|word| !word.is_empty()).map(item).collect());
    let spaced = Value::List(text.split_whitespace().map(item).collect());
    let by_line = |read: &dyn Fn(&str) -> Value| Value::List(output.to_str_lossy().lines().map(read).collect());
    let row = |line: &str| literal(line.trim()).filter(|read| read.items().is_some()).unwrap_or_else(|| words(line));
    let (lines, spaced, words) =
        ((Looser::Lines, by_line(&item)), (Looser::Words, spaced), (Looser::Words, words(&text)));
    let loose = match likes.iter().any(|like| like.items().is_some()) {
        true => {
            let in_a_row = text.contains([')', ']']).then(|| literal(&format!("[{text}]"))).flatten();
            let in_a_row = in_a_row.unwrap_or_else(|| Value::List(text.split_whitespace().map(row).collect()));
            vec![(Looser::Words, by_line(&row)), lines, (Looser::Words, in_a_row)]
        }
        false if is_of_texts && text.contains('\n') => vec![lines, spaced, words, (Looser::Characters, whole.clone())],
        false if is_of_texts => vec![spaced, lines, words, (Looser::Characters, whole.clone())],
        false => vec![words, lines],
    };
    let loose = loose.into_iter().filter(|(form, _)| withdrawn.allows(*form)).map(|(_, value)| value);
    let written = written.filter(|read| read.items().is_some());
    written.into_iter().chain(loose).dedup().pad_using(1, |_| whole.clone()).collect()
}

/// Whether a program's output, or an expected one, stands for something true.
pub(super) fn is_truthy(output: &[u8], habits: Habits) -> bool {
    const FALSE: &[&str] =
        &["", "false", "falsy", "falsey", "none", "nil", "null", "undefined", "nan", "\"\"", "''", "#f"];
    let text = output.trim_ascii().to_str_lossy().to_lowercase();
    let is_empty_list = ["[]", "()", "{}", "set()"].contains(&text.as_str()) && !habits.empty_lists_are_true;
    !(FALSE.contains(&text.as_str()) || is_empty_list || text.trim_end_matches('n').parse() == Ok(0.0))
}

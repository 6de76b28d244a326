//! Cases that the user has put `# ` before. A layout may take that sign for a heading's, or for part of a text.

use itertools::Itertools;

use super::page::Page;
use super::{Pasted, PastedCase, Readings, Wanted, aside, layouts, scan};

const SIGN: &str = "# ";
/// What stands for such a line. A blank one may split a list, and a comment may join a text.
const FILLERS: [&str; 2] = ["", "// left out"];

/// The readings without such lines, if they are whole cases less their sign, and `#` is no mark of the cases.
pub(super) fn left_out(page: &Page<'_>, as_it_stands: &Readings, wanted: Wanted) -> Option<Vec<Pasted>> {
    let used = as_it_stands.as_ref().map(|readings| &readings[0].used);
    let is_used = |at: usize| used.is_ok_and(|used| used.binary_search(&(at + 1)).is_ok());
    let is_label = |text: &str| layouts::label_on(text).is_some_and(|value| !value.is_empty());
    let rest = |at: usize| {
        let rest = page.lines[at].trim_start().strip_prefix(SIGN)?;
        (is_used(at) || is_label(rest) || !aside::is_wordy(rest)).then_some(rest)
    };
    let all = 0..page.lines.len();
    let is_a_mark = all.clone().any(|at| is_used(at) && rest(at).unwrap_or(page.lines[at]).contains('#'));
    if is_a_mark || !all.clone().any(|at| rest(at).is_some() && (is_used(at) || used.is_err())) {
        return None;
    }
    let read = |filler: Option<&str>| {
        let shown = |(at, line): (usize, &&str)| match rest(at) {
            Some(rest) => line[..scan::indent(line)].to_owned() + filler.unwrap_or(rest),
            None => (*line).to_owned(),
        };
        let text = page.lines.iter().enumerate().map(shown).join("\n");
        Page::new(&text, wanted).read().ok()
    };
    let mut without = FILLERS.into_iter().filter_map(|filler| read(Some(filler)));
    let found = match read(None) {
        Some(restored) => {
            let (out, kept): (Vec<_>, Vec<_>) = restored[0].cases.iter().partition(|it| rest(it.line - 1).is_some());
            // In `#    35`, the sign is the input.
            let needs_sign = |&&PastedCase { line, ref input, ref expected }: &&PastedCase| {
                let is_blank = |text: &[u8]| text.iter().all(|mark| b"\" ".contains(mark));
                let lacks_a_side = is_blank(&input.text) || is_blank(&expected.text());
                input.text.contains(&b'#') || lacks_a_side && !page.lines[line - 1].contains(['"', '\''])
            };
            if out.is_empty() || out.iter().any(needs_sign) {
                return None;
            }
            without.find(|found| found[0].cases.iter().map(|case| case.line).eq(kept.iter().map(|case| case.line)))
        }
        // They were put out for being unlike the others.
        None if used.is_err() && all.filter_map(rest).filter(|it| is_label(it)).count() > 1 => without.next(),
        None => None,
    };
    found.map(|readings| page.with_the_rest_named(readings, &[]))
}

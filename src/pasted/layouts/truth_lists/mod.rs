//! Inputs listed under headings such as `Truthy:` and `Invalid:`.

mod heading;
mod items;

use itertools::Itertools;

use crate::pasted::block::{Block, Line};
use crate::pasted::sheet::{RawCase, Sheet};
use crate::pasted::words::{self, Meaning};
use crate::pasted::{aside, cells, scan, signs};
use crate::text::Flaw;

struct List<'a> {
    heading: &'a Line,
    truth: bool,
    /// What follows the heading on its own line, and the lines below it.
    lines: Vec<Line>,
}

impl<'a> List<'a> {
    fn new(heading: &'a Line, truth: bool, below: &[Line]) -> List<'a> {
        let (_, inline) = heading::parts(&heading.text);
        let inline = (!inline.is_empty()).then(|| heading.with(inline));
        let below = match below {
            [rule, next, ..] if rule.text.len() == next.text.len() && !cells::is_value(&next.text) => below,
            [rule, rest @ ..] if aside::is_rule(&rule.text) => rest,
            _ => below,
        };
        List { heading, truth, lines: inline.into_iter().chain(below.iter().cloned()).collect() }
    }

    fn data(&self) -> impl Iterator<Item = &Line> {
        self.lines.iter().filter(|line| aside::may_be_data(line))
    }

    /// Whether every line repeats the heading's truth at its end.
    fn spells_its_truth(&self) -> bool {
        self.data().all(|line| line.text.to_lowercase().trim_end().ends_with(&format!(" {}", self.truth)))
    }
}

pub(super) fn read(block: &Block) -> Result<Option<Sheet>, Flaw> {
    let lines = &block.joined;
    let headings = heading::all(lines);
    let Some(&(first, _)) = headings.first() else { return Ok(None) };
    let ends = headings[1..].iter().map(|&(at, _)| at).chain([lines.len()]);
    let list = |(&(at, truth), end): (&(usize, bool), usize)| List::new(&lines[at], truth, &lines[at + 1..end]);
    let lists = headings.iter().zip(ends).map(list).collect_vec();

    // With a value above the first heading, or none below some other, the headings are results.
    let is_led = lines[..first].iter().any(|line| aside::may_be_data(line) && !aside::is_prose(&line.text));
    let has_gaps = lists.iter().any(|list| list.data().next().is_none());
    if is_led || has_gaps || lists.iter().all(List::spells_its_truth) || have_results(&lists)? {
        return Ok(None);
    }
    if let Some(line) = third_heading(&lists) {
        let cause = "may start a third sort of case; drop it if they belong to the list above, or else drop them";
        return Err(Flaw::new(line.number, format!("{} {cause}", scan::excerpt(&line.text))));
    }
    let mut sheet = Sheet::new("lists under headings", Vec::new());
    for (list, items) in lists.iter().zip(items::of(&lists, block.holds)?) {
        sheet.understood.push(list.heading.span());
        sheet.rows.extend(items.into_iter().map(|item| RawCase::new(item.span(), item.text, list.truth.to_string())));
    }
    Ok(Some(sheet))
}

/// A heading such as `Undefined:`, or `Invalid:` after `Falsy:`, whose inputs have no truth.
fn third_heading<'a>(lists: &'a [List<'_>]) -> Option<&'a Line> {
    let is_plain = |list: &&List<'_>| words::has_plain_truth(heading::parts(&list.heading.text).0);
    let has_plain_pair = lists.iter().filter(is_plain).map(|list| list.truth).unique().count() == 2;
    let is_title = |line: &&Line| {
        let is_disclaimer = words::of(&line.text).first().is_some_and(|word| words::is_no_result(word));
        let is_subtitle = words::mentions(&line.text, Meaning::Title) && !is_disclaimer;
        aside::is_title(&line.text) && !is_subtitle || is_disclaimer && aside::is_comment(&line.text)
    };
    let other = lists.iter().find(|list| has_plain_pair && !is_plain(list)).map(|list| list.heading);
    other.or_else(|| lists.iter().flat_map(|list| &list.lines).find(is_title))
}

/// Whether the lines are whole cases, with arrows. Then all the falsy ones have one result.
fn have_results(lists: &[List<'_>]) -> Result<bool, Flaw> {
    let Some(pointed) = lists.iter().flat_map(List::data).find(|line| after_arrow(line).is_some()) else {
        return Ok(false);
    };
    let falsy = lists.iter().filter(|list| !list.truth).flat_map(List::data);
    if falsy.filter_map(after_arrow).all_equal_value().is_ok_and(cells::is_falsy) {
        return Ok(true);
    }
    let cause = "under this heading, what follows the arrow may be a result, an input or a note";
    Err(Flaw::new(pointed.number, format!("{cause}; put `//` before a note")))
}

/// The first word after a line's arrow.
fn after_arrow(line: &Line) -> Option<&str> {
    let text = scan::without_comment(&line.text);
    let arrow = scan::find(text, signs::arrow).into_iter().find(|place| signs::is_spaced(text, place))?;
    text[arrow.end..].split_whitespace().next()
}

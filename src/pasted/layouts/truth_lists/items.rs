//! The inputs under each heading: one a group of lines, one a line, or many on a line.

use itertools::Itertools;

use super::List;
use crate::pasted::block::{self, Holds, Line};
use crate::pasted::scan::{self, COMMA, Gap};
use crate::pasted::{aside, cells};
use crate::text::Flaw;

pub(super) fn of(lists: &[List<'_>], holds: Holds) -> Result<Vec<Vec<Line>>, Flaw> {
    let groups = lists.iter().map(groups_of).collect_vec();
    if is_one_a_group(&groups, holds)? {
        return Ok(groups.iter().map(|groups| groups.iter().copied().map(Line::joining).collect()).collect());
    }
    let lines = without_remarks(groups.iter().map(|groups| groups.concat()).collect())?;
    Ok(match gap_within_lines(&lines)? {
        Some(gap) => lines.iter().map(|lines| pieces(lines, gap)).collect(),
        None => lines,
    })
}

fn groups_of<'a>(list: &'a List<'_>) -> Vec<&'a [Line]> {
    let groups = block::groups(&list.lines).into_iter().map(aside::below_titles);
    groups.filter(|group| group.len() > 1 || group.iter().any(aside::may_be_data)).collect()
}

/// Blank lines may part boards, or only sort cases of one line by topic.
fn is_one_a_group(groups: &[Vec<&[Line]>], holds: Holds) -> Result<bool, Flaw> {
    let (lists, all) = (groups.len(), groups.concat());
    let tall = all.iter().filter(|group| group.len() > 1).collect_vec();
    if tall.is_empty() || all.len() == lists || holds == Holds::Boards {
        return Ok(holds == Holds::Boards);
    }
    let length = |line: &Line| line.text.split([' ', ',']).filter(|item| !item.is_empty()).count();
    let is_matrix = |group: &[Line]| group.iter().map(length).all_equal_value().is_ok_and(|length| length > 1);
    let is_drawn = |line: &Line| !cells::starts_with_value(&line.text) && !line.text.contains(char::is_alphabetic);
    let are_grids = tall.iter().all(|group| block::is_board(group) || is_matrix(group));
    let are_regular = are_grids || all.iter().map(|group| group.len()).all_equal();
    if are_regular && all.len() >= 2 * lists || are_grids && is_drawn(&tall[0][0]) {
        return Ok(true);
    }
    if are_regular || all.len() > 2 * lists || tall.iter().any(|group| group.iter().any(is_drawn)) {
        let advice = "put quotes or brackets around each case, and no blank line between";
        return Err(Flaw::new(tall[0][0].number, format!("these lines may be one case or one each; {advice}")));
    }
    Ok(false)
}

/// Drops the lines that are remarks, and the remarks that end lines.
fn without_remarks(mut lists: Vec<Vec<Line>>) -> Result<Vec<Vec<Line>>, Flaw> {
    let is_aside =
        |text: &str| aside::is_comment(text) || aside::is_ellipsis(text) || text.len() > 4 && aside::is_rule(text);
    lists.iter_mut().for_each(|lines| lines.retain(|line| !is_aside(&line.text)));
    let values = lists.iter().flatten().filter(|line| cells::starts_with_value(&line.text)).count();
    if values * 3 >= lists.iter().flatten().count() * 2 {
        let is_words = |text: &str| aside::is_title(text) || aside::is_prose(text) && aside::is_wordy(text);
        lists.iter_mut().for_each(|lines| lines.retain(|line| !is_words(&line.text)));
    }
    let all = lists.iter().flatten().map(|line| cells::Cell { line: line.number, text: &line.text }).collect_vec();
    let mut texts = cells::listed_without_notes(&all)?.into_iter();
    Ok(lists.iter().map(|lines| lines.iter().zip(&mut texts).map(|(line, text)| line.with(text)).collect()).collect())
}

fn pieces(lines: &[Line], gap: Gap) -> Vec<Line> {
    let of_line = |line: &Line| {
        let pieces = scan::split(line.text.trim_end_matches([',', '.', '…', ' ']), gap);
        pieces.into_iter().map(|piece| line.with(piece)).collect_vec()
    };
    lines.iter().flat_map(of_line).collect()
}

/// What parts the cases, if each list is one run of them, perhaps wrapped.
fn gap_within_lines(lists: &[Vec<Line>]) -> Result<Option<Gap>, Flaw> {
    let parts = |gap: &Gap| lists.iter().any(|lines| pieces(lines, *gap).len() > lines.len());
    let Some(gap) = [COMMA, Gap::Space].into_iter().find(parts) else { return Ok(None) };
    let items = lists.iter().map(|lines| pieces(lines, gap)).collect_vec();
    let rises = |(items, lines): (&Vec<Line>, &Vec<Line>)| {
        let numbers: Result<Vec<u64>, _> = items.iter().map(|item| item.text.parse()).collect();
        numbers.is_ok_and(|numbers| numbers.len() > 5 * lines.len() && numbers.is_sorted())
    };
    let runs_on = |lines: &Vec<Line>| lines.iter().rev().skip(1).all(|line| line.text.trim_end().ends_with(','));
    if !lists.iter().all(runs_on) {
        return Ok(items.iter().zip(lists).all(rises).then_some(gap));
    }
    let is_item =
        |item: &Line| scan::split(&item.text, Gap::Space).len() == 1 && (gap == COMMA || cells::is_value(&item.text));
    let may_be_arguments = items.iter().all(|items| items.len() < 3) || items.iter().all(|items| items.len() == 3);
    match lists.iter().flatten().next() {
        Some(first) if may_be_arguments || !items.iter().flatten().all(is_item) => {
            let advice = "put each case on a line of its own, in brackets or quotes";
            Err(Flaw::new(first.number, format!("each list may be one case or several; {advice}")))
        }
        _ => Ok(Some(gap)),
    }
}

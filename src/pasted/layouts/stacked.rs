//! The lines that belong to each arrow: a case may start above it, end below it, or have boards on both sides.

use std::ops::Range;

use itertools::Itertools;

use super::{Flaw, Line, TableRow, aside, block, cells, scan, side_by_side};

type Arrows<'a> = &'a dyn Fn(&Line) -> Vec<Range<usize>>;

/// The groups of lines. An arrow that lacks a side takes it from across a blank line.
pub(super) fn regrouped(lines: &[Line], arrows: Arrows<'_>) -> Vec<Vec<Line>> {
    let is_side = |group: &[Line]| {
        !aside::is_wordy(&group[0].text)
            && group.iter().all(|line| arrows(line).is_empty())
            && group.iter().any(aside::may_be_data)
    };
    let lacks_input =
        |line: &Line| arrows(line).first().is_some_and(|place| line.text[..place.start].trim().is_empty());
    let lacks_result = |line: &Line| arrows(line).last().is_some_and(|place| line.text[place.end..].trim().is_empty());
    let belongs = |above: &[Line], group: &[Line]| {
        lacks_input(&group[0]) && is_side(above) || above.last().is_some_and(lacks_result) && is_side(group)
    };
    let mut groups: Vec<Vec<Line>> = Vec::new();
    for group in block::groups(lines) {
        match groups.last_mut() {
            Some(above) if belongs(above, group) => above.extend_from_slice(group),
            _ => groups.push(group.to_vec()),
        }
    }
    groups
}

/// Where a group has several arrows, one that lacks a side takes the line above or below.
pub(super) fn records(group: &[Line], arrows: Arrows<'_>) -> Result<Vec<TableRow>, Flaw> {
    let pointed = group.iter().map(arrows).enumerate().filter(|(_, places)| !places.is_empty()).collect_vec();
    let closes =
        |line: &Line| matches!(scan::around(&line.text, &arrows(line))[..], ["", result] if !result.is_empty());
    if pointed.len() > 1 && pointed.iter().all(|(at, _)| closes(&group[*at])) {
        return group.split_inclusive(closes).map(|case| records(case, arrows)).flatten_ok().collect();
    }
    if let [(at, [arrow])] = pointed.iter().map(|(at, places)| (*at, &places[..])).collect_vec()[..] {
        return spanning(group, at, arrow).map(|record| vec![record]);
    }
    let is_side = |line: &&Line| aside::may_be_data(line) && arrows(line).is_empty();
    let mut records: Vec<TableRow> = Vec::new();
    for (at, places) in pointed {
        let line = &group[at];
        let mut cells = scan::around(&line.text, &places);
        let is_free = |above: &&Line| records.last().is_none_or(|last| *last.lines.end() < above.number);
        let above = group[..at].last().filter(|_| cells[0].is_empty()).filter(is_side).filter(is_free);
        let below = group.get(at + 1).filter(|_| cells[1].is_empty());
        if let Some(rule) = below.filter(|below| aside::is_rule(&below.text) || aside::is_ellipsis(&below.text)) {
            return Err(rule.flaw("may be the result of the line above; put it after the arrow, or write `\"\"` there"));
        }
        let below = below.filter(is_side);
        for (cell, side) in cells.iter_mut().zip([above, below]) {
            *cell = side.map_or(*cell, |side| side.text.trim());
        }
        records.push(TableRow::new(above.unwrap_or(line).number..=below.unwrap_or(line).last, &cells));
    }
    Ok(records)
}

/// The case of a group with one arrow.
fn spanning(group: &[Line], at: usize, arrow: &Range<usize>) -> Result<TableRow, Flaw> {
    let line = &group[at];
    let (left, right) = (&line.text[..arrow.start], &line.text[arrow.end..]);
    let (has_left, has_right) = (!left.trim().is_empty(), !right.trim().is_empty());
    // Beside a value, words and rules are remarks. Beside marks, they may be more rows.
    let is_remark = |side: &str, other: &Line| {
        let is_value = !side.trim().is_empty() && cells::starts_with_value(side);
        let is_words =
            aside::is_prose(&other.text) && (is_value || !side.trim().is_empty() && aside::is_wordy(&other.text));
        let is_as_wide = scan::width(other.text.trim()) == scan::width(left.trim());
        aside::is_comment(&other.text) || !is_as_wide && (is_words || is_value && !aside::may_be_data(other))
    };
    let start = group[..at].iter().rposition(|above| is_remark(left, above)).map_or(0, |remark| remark + 1);
    let end = at + 1 + group[at + 1..].iter().take_while(|below| !is_remark(right, below)).count();
    let (above, below) = (&group[start..at], &group[at + 1..end]);
    let lines = group[start].number..=group[end - 1].last;
    if above.is_empty() && below.is_empty() {
        return Ok(TableRow::new(lines, &[left.trim(), right.trim()]));
    }
    let gutter = scan::width(left)..scan::width(&line.text[..arrow.end]);
    let is_stacked =
        !has_left && !above.is_empty() && gutter.start < 3 || !has_right && !below.is_empty() && above.is_empty();
    let is_clear = |other: &Line| other.number == line.number || scan::between(&other.text, &gutter).trim().is_empty();
    if !is_stacked && group[start..end].iter().all(|other| is_clear(other) && !other.text.contains('\n')) {
        let sides =
            [0..gutter.start, gutter.end..usize::MAX].map(|side| side_by_side::picture(&group[start..end], &side));
        if sides.iter().all(|side| !side.is_empty()) {
            return Ok(TableRow { lines, cells: sides.into() });
        }
    }
    if has_right && !below.is_empty() && (has_left || !cells::is_value(right)) {
        return Err(line.flaw("does not line up with the lines around it; put the arrow on a line of its own"));
    }
    let texts = |lines: &'_ [Line]| lines.iter().map(|line| line.text.clone()).collect_vec();
    let input = texts(above).into_iter().chain(has_left.then(|| left.trim_end().to_owned())).join("\n");
    let output = has_right.then(|| right.trim().to_owned()).into_iter().chain(texts(below)).join("\n");
    Ok(TableRow { lines, cells: vec![input, output] })
}

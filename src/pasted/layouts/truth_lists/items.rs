//! The inputs under each heading: one a group of lines, one a line, or many on a line.

use itertools::Itertools;

use super::super::{Block, COMMA, Choices, Doubt, Gap, Line, RawCase, Sheet, Skip, Wanted, aside, block, cells, scan};
use super::{List, Meaning, around_arrow, words};

pub(super) fn sheet(layout: &'static str, lists: Vec<List<'_>>, block: &Block) -> Option<Sheet> {
    let mut sheet = Sheet::new(layout, Vec::new());
    let mut judged = lists.iter().map(|list| block::trimmed(list.judged()).to_vec()).collect_vec();
    sheet.skipped.extend(take_headers(&mut judged).into_iter().flatten().map(|line| (line, Skip::Header)));
    for (list, items) in lists.iter().zip(of(&judged, block)) {
        let open = list.lines[list.judged().len()..].iter().filter(|line| !line.is_blank());
        sheet.skipped.extend(open.flat_map(Line::span).map(|line| (line, Skip::OpenCase)));
        sheet.understood.push(list.heading.span());
        sheet.rows.extend(items.into_iter().map(|item| RawCase::new(item.span(), item.text, &list.result)));
    }
    Some(sheet).filter(|sheet| !sheet.rows.is_empty())
}

/// Takes out the lines that name columns, and the columns that they show to be notes. Returns their numbers.
fn take_headers(lists: &mut [Vec<Line>]) -> Option<Vec<usize>> {
    let header = lists[0].first()?.text.clone();
    let gap = [Gap::Wide, Gap::Sign(" = ")].into_iter().find(|&gap| scan::split(&header, gap).len() > 1)?;
    let names = scan::split(&header, gap);
    let is_headed = |lines: &Vec<Line>| lines.len() > 1 && lines[0].text == header;
    let starts_with_input = names[0].len() > 2 && words::meaning(names[0]) == Some(Meaning::Input);
    // One input cannot have two results, so words that start every list are no case.
    if !aside::is_prose(&header.replace(" = ", " ")) || !starts_with_input && !lists.iter().all(is_headed) {
        return None;
    }
    let numbers = lists.iter_mut().filter(|lines| is_headed(lines)).map(|lines| lines.remove(0).number).collect();
    if names[1..].iter().all(|name| words::mentions(name, Meaning::Note) || words::has_any(words::STEP, name)) {
        lists.iter_mut().flatten().for_each(|line| line.text = scan::split(&line.text, gap)[0].to_owned());
    }
    Some(numbers)
}

fn of(lists: &[Vec<Line>], block: &Block) -> Vec<Vec<Line>> {
    let is_filled = |group: &&[Line]| group.len() > 1 || group.iter().any(aside::may_be_data);
    let groups_of = |list| block::groups(list).into_iter().map(aside::below_titles).filter(is_filled).collect_vec();
    let groups = lists.iter().map(|list| groups_of(list)).collect_vec();
    if block.wanted == Wanted::Texts || is_one_a_group(&groups, block.choices) {
        return groups.iter().map(|groups| groups.iter().copied().map(Line::joining).collect()).collect();
    }
    let is_aside =
        |text: &str| aside::is_comment(text) || aside::is_ellipsis(text) || text.len() > 4 && aside::is_rule(text);
    let mut lists = groups.iter().map(|groups| groups.concat()).collect_vec();
    lists.iter_mut().for_each(|lines| lines.retain(|line| !is_aside(&line.text)));
    // The heading gives the result. An arrow on every line leads to a second input, and on some to a note.
    let has_second = |line: &Line| around_arrow(&line.text).is_some_and(|(_, rest)| !aside::is_wordy(rest));
    let are_pairs = lists.iter().flatten().all(has_second);
    let input = |line: &Line| match around_arrow(&line.text) {
        Some((input, second)) if are_pairs => format!("{input}, {second}"),
        parts => parts.map_or(&*line.text, |(input, _)| input).to_owned(),
    };
    let inputs = lists.iter().flatten().map(input).collect_vec();
    for (line, text) in lists.iter_mut().flatten().zip(cells::listed_without_notes(&inputs, block.choices)) {
        line.text = text.to_owned();
    }
    within_lines(&lists, block.choices).unwrap_or(lists)
}

/// Blank lines may part boards, or only sort cases of one line by topic.
fn is_one_a_group(groups: &[Vec<&[Line]>], choices: &Choices) -> bool {
    let (lists, all) = (groups.len(), groups.concat());
    let tall = all.iter().filter(|group| group.len() > 1).collect_vec();
    let is_drawn = |line: &Line| !cells::starts_with_value(&line.text) && !line.text.contains(char::is_alphabetic);
    let are_grids =
        tall.iter().all(|group| block::is_board(group) || scan::is_matrix(group.iter().map(|row| &*row.text)));
    let are_regular = all.len() >= 2 * lists && all.iter().map(|group| group.len()).all_equal();
    let is_likely =
        are_grids || are_regular || all.len() > 2 * lists || tall.iter().any(|group| group.iter().any(is_drawn));
    !tall.is_empty() && all.len() > lists && is_likely && !choices.takes(Doubt::Rows)
}

/// The cases, if each list is one run of them, perhaps wrapped.
fn within_lines<'a>(lists: &'a [Vec<Line>], choices: &Choices) -> Option<Vec<Vec<Line>>> {
    let split = |text, gap| scan::split(str::trim_end_matches(text, [',', '.', '…', ' ']), gap);
    let parts = |&gap: &Gap| lists.iter().flatten().any(|line| split(&line.text, gap).len() > 1);
    let gap = [COMMA, Gap::Space].into_iter().find(parts)?;
    let pieces = |line: &'a Line| split(&line.text, gap).into_iter().map(|text| line.with(text));
    let items = lists.iter().map(|lines| lines.iter().flat_map(pieces).collect_vec()).collect_vec();
    let rises = |(items, lines): (&Vec<Line>, &Vec<Line>)| {
        let numbers: Result<Vec<u64>, _> = items.iter().map(|item| item.text.parse()).collect();
        numbers.is_ok_and(|numbers| numbers.len() > 5 * lines.len() && numbers.is_sorted())
    };
    let runs_on = |lines: &Vec<Line>| lines.iter().rev().skip(1).all(|line| line.text.trim_end().ends_with(','));
    let is_item = |item: &Line| gap == COMMA && !item.text.contains(' ') || cells::is_value(&item.text);
    let may_be_arguments = items.iter().all(|items| items.len() < 3) || items.iter().all(|items| items.len() == 3);
    let is_sure = !may_be_arguments && items.iter().flatten().all(is_item);
    let are_cases =
        items.iter().zip(lists).all(rises) || lists.iter().all(runs_on) && (is_sure || choices.takes(Doubt::Rows));
    are_cases.then_some(items)
}

//! Inputs listed under headings such as `Truthy:` and `Invalid:`.

mod items;

use itertools::Itertools;

use super::{Block, Cut, Line, Meaning, RawCase, Sheet, aside, cells, scan, signs, words};

pub(in crate::pasted) const LISTS: &str = "listed as truthy or falsy";

pub(super) fn read(block: &Block) -> Cut {
    let lines = &block.joined;
    let headings = headings(lines);
    let Some(&(first, _)) = headings.first() else { return Ok(None) };
    let list = |(&(at, _), end): (&(usize, bool), usize)| {
        let inline = Some(parts(&lines[at].text).1).filter(|text| !text.is_empty()).map(|text| lines[at].with(text));
        let below = match &lines[at + 1..end] {
            below @ [rule, next, ..] if rule.text.len() == next.text.len() && !cells::is_value(&next.text) => below,
            [rule, rest @ ..] if aside::is_rule(&rule.text) => rest,
            below => below,
        };
        inline.into_iter().chain(below.iter().cloned()).collect_vec()
    };
    let lists =
        headings.iter().zip(headings[1..].iter().map(|&(at, _)| at).chain([lines.len()])).map(list).collect_vec();
    // With a value above the first heading, or none below some other, the headings are results.
    let is_led = lines[..first].iter().any(|line| aside::may_be_data(line) && !aside::is_prose(&line.text));
    let has_gaps = lists.iter().any(|list| !list.iter().any(aside::may_be_data));
    // Where the lines are whole cases, all the falsy ones end in one result.
    let falsy = lists.iter().zip(&headings).filter(|(_, (_, truth))| !truth).flat_map(|(list, _)| list);
    let mut falsy = falsy.filter(|line| aside::may_be_data(line)).map(|line| line.text.to_lowercase());
    let result = |text: String| Some(around_arrow(&text)?.1.split_whitespace().next()?.to_owned());
    let only = falsy.clone().filter_map(result).all_equal_value();
    let is_falsy = |word: &str| words::truth(word) == Some(false) || words::is_no_result(word);
    let are_pointed = only.is_ok_and(|result| is_falsy(&result) || words::has("0 -1 [] null f", &result));
    if is_led || has_gaps || are_pointed || falsy.all(|text| text.ends_with(" false")) {
        return Ok(None);
    }
    // A heading such as `Undefined:`, or `Invalid:` after `Falsy:`, whose inputs have no truth.
    let (plain, others): (Vec<_>, Vec<_>) =
        headings.iter().partition(|(at, _)| words::has_plain_truth(&lines[*at].text));
    let other = others.first().filter(|_| !plain.iter().map(|(_, truth)| truth).all_equal()).map(|&(at, _)| &lines[at]);
    let is_third = |line: &&Line| match words::of(&line.text).first() {
        Some(word) if words::is_no_result(word) => aside::is_title(&line.text) || aside::is_comment(&line.text),
        _ => aside::is_title(&line.text) && !words::mentions(&line.text, Meaning::Title),
    };
    if let Some(line) = other.or_else(|| lists.iter().flatten().find(is_third)) {
        return Err(line.flaw("may start a third sort of case; drop it if they belong above, or else drop them"));
    }
    let mut sheet = Sheet::new(LISTS, Vec::new());
    for (&(at, truth), items) in headings.iter().zip(items::of(&lists, block)) {
        sheet.understood.push(lines[at].span());
        sheet.rows.extend(items.into_iter().map(|item| RawCase::new(item.span(), item.text, truth.to_string())));
    }
    Ok(Some(sheet).filter(|sheet| !sheet.rows.is_empty()))
}

/// Each heading's place among the lines, and its truth. There are none, or some of each truth.
fn headings(lines: &[Line]) -> Vec<(usize, bool)> {
    let has_both = |found: &[(usize, bool)]| !found.iter().map(|(_, truth)| truth).all_equal();
    let mut found = lines.iter().enumerate().filter_map(|(at, line)| Some((at, truth(&line.text)?))).collect_vec();
    // Those most like headings win, so that a case `yes` or a comment `# not valid in base 2` is none.
    let preferences: [fn(&str) -> bool; 3] =
        [is_marked, |text| !aside::is_comment(text), |text| words::names_only_a_truth(parts(text).0)];
    for is_preferred in preferences {
        let is_kept =
            |text: &str| is_preferred(text) || words::has_any(words::JARGON, text) && words::of(text).len() < 4;
        let kept = found.iter().copied().filter(|&(at, _)| is_kept(&lines[at].text)).collect_vec();
        found = if has_both(&kept) { kept } else { found };
    }
    if has_both(&found) {
        return found;
    }
    // Else there may be just two, such as `Prime:` and `Not prime:`.
    let is_heading = |text: &str| aside::is_title(text) || aside::is_comment(text) || cells::is_value(parts(text).1);
    let is_claim = |text: &str| is_marked(text) && is_heading(text) && words::meaning(parts(text).0).is_none();
    let denies = |denial: usize, claim: usize| words::denies(parts(&lines[denial].text).0, parts(&lines[claim].text).0);
    let pair = |holds: &dyn Fn(&str) -> bool| lines.iter().positions(|line| holds(&line.text)).collect_tuple();
    let pair = pair(&is_claim).or_else(|| pair(&aside::is_prose)).filter(|&(a, b)| denies(a, b) || denies(b, a));
    pair.map_or(Vec::new(), |(one, other)| vec![(one, denies(other, one)), (other, denies(one, other))])
}

/// A heading's name, and what follows it on its line.
fn parts(text: &str) -> (&str, &str) {
    let (name, rest) = text.trim().split_once(':').unwrap_or((text.trim(), ""));
    (name, rest.trim_start_matches("**").trim())
}

fn is_marked(text: &str) -> bool {
    text.contains(':') || text.trim_start().starts_with(['#', '/', '*', '=', '-'])
}

fn truth(text: &str) -> Option<bool> {
    let (name, rest) = parts(text);
    // Brackets may hold a remark, or the truth itself: `Truthy (2 cases)`, `Primes (truthy)`.
    let main = name.split('(').next().unwrap_or(name);
    let truth = words::truth(main).or_else(|| words::truth(name))?;
    let is_row = main.contains(|found: char| found.is_ascii_digit() || "[{\"'".contains(found))
        || signs::has_arrow(main)
        || scan::is_wide(main.trim_matches(['#', '/']));
    let is_heading =
        words::names_only_a_truth(main) || is_marked(text) && rest.is_empty() || words::has_any(words::JARGON, main);
    (is_heading && !is_row).then_some(truth)
}

fn around_arrow(text: &str) -> Option<(&str, &str)> {
    let text = scan::without_comment(text);
    let arrow = scan::find(text, signs::arrow).into_iter().find(|place| signs::is_spaced(text, place))?;
    Some((text[..arrow.start].trim(), text[arrow.end..].trim()))
}

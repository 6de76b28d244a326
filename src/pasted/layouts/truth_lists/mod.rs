//! Inputs listed under headings that give their result, such as `Truthy:`, `Invalid:` and `Should return 2:`.

mod items;

use itertools::Itertools;

use super::{Block, Cut, Line, Meaning, aside, cells, scan, signs, words};

const TRUTHS: &str = "listed as truthy or falsy";
const RESULTS: &str = "listed under their results";
pub(in crate::pasted) const LISTS: [&str; 2] = [TRUTHS, RESULTS];

/// A heading, and the lines below it.
pub(super) struct List<'a> {
    heading: &'a Line,
    result: String,
    lines: Vec<Line>,
}

pub(super) fn under_results(block: &Block) -> Cut {
    let result = |(at, line): (usize, &Line)| Some((at, words::result_in(&line.text)?.to_owned()));
    let headings = block.joined.iter().enumerate().filter_map(result).collect_vec();
    let are_several = !headings.iter().map(|(_, result)| result).all_equal();
    // The headings may only sort lines that are whole cases.
    let is_whole =
        |line: &Line, result: &str| signs::has_arrow(&line.text) || line.text.ends_with(&format!(" {result}"));
    let has_whole_cases = |list: &List<'_>| {
        list.judged().iter().filter(|line| aside::may_be_data(line)).all(|line| is_whole(line, &list.result))
    };
    let lists =
        lists(&block.joined, headings, |_| "").filter(|lists| are_several && !lists.iter().all(has_whole_cases));
    Ok(lists.and_then(|lists| items::sheet(RESULTS, lists, block)))
}

/// None with a value above the first heading, or none below some other, as the headings are then results.
fn lists(lines: &[Line], headings: Vec<(usize, String)>, inline: fn(&str) -> &str) -> Option<Vec<List<'_>>> {
    let above = &lines[..headings.first()?.0];
    let is_led = above.iter().any(|line| aside::may_be_data(line) && !aside::is_prose(&line.text));
    let ends = headings[1..].iter().map(|&(at, _)| at).chain([lines.len()]).collect_vec();
    let list = |((at, result), end): ((usize, String), usize)| {
        let heading = &lines[at];
        let first = Some(inline(&heading.text)).filter(|text| !text.is_empty()).map(|text| heading.with(text));
        let below = match &lines[at + 1..end] {
            [rule, rest @ ..] if aside::is_rule(&rule.text) && !is_like_a_case(rule, rest) => rest,
            below => below,
        };
        let lines = first.into_iter().chain(below.iter().cloned()).collect_vec();
        (lines.iter().any(aside::may_be_data) && !is_led).then_some(List { heading, result, lines })
    };
    headings.into_iter().zip(ends).map(list).collect()
}

/// Whether a rule is as wide as the line below it, or has only the marks of the lines there.
fn is_like_a_case(rule: &Line, below: &[Line]) -> bool {
    let is_used = |mark: char| below.iter().any(|line| !aside::is_rule(&line.text) && line.text.contains(mark));
    let is_mixed = !rule.text.chars().all_equal() && rule.text.chars().all(is_used);
    below.first().is_some_and(|next| !cells::is_value(&next.text) && (is_mixed || rule.text.len() == next.text.len()))
}

pub(super) fn under_truths(block: &Block) -> Cut {
    let headings = headings(&block.joined).into_iter().map(|(at, truth)| (at, truth.to_string())).collect();
    let Some(lists) = lists(&block.joined, headings, |text| parts(text).1) else { return Ok(None) };
    // Where the lines are whole cases, all the falsy ones end in one result.
    let falsy = lists.iter().filter(|list| list.result == "false").flat_map(|list| &list.lines);
    let mut falsy = falsy.filter(|line| aside::may_be_data(line)).map(|line| line.text.to_lowercase());
    let result = |text: String| Some(around_arrow(&text)?.1.split_whitespace().next()?.to_owned());
    let only = falsy.clone().filter_map(result).all_equal_value();
    let is_falsy = |word: &str| words::truth(word) == Some(false) || words::is_no_result(word);
    let are_pointed = only.is_ok_and(|result| is_falsy(&result) || words::has("0 -1 [] null f", &result));
    if are_pointed || falsy.all(|text| text.ends_with(" false")) {
        return Ok(None);
    }
    // A heading such as `Errors:`, or `Invalid:` after `Falsy:`, whose inputs may have no truth.
    let is_plain = |list: &&List<'_>| words::has_any(words::PLAIN_TRUTH, &list.heading.text);
    let (plain, others): (Vec<_>, Vec<_>) = lists.iter().partition(is_plain);
    let other = others.first().filter(|_| !plain.iter().map(|list| &list.result).all_equal()).map(|list| list.heading);
    let is_third = |line: &&Line| match words::of(&line.text).first() {
        Some(word) if words::is_no_result(word) => aside::is_title(&line.text) || aside::is_comment(&line.text),
        _ => aside::is_title(&line.text) && !words::mentions(&line.text, Meaning::Title),
    };
    if let Some(line) = other.or_else(|| lists.iter().flat_map(List::judged).find(is_third)) {
        return Err(line.flaw("may start a third sort of case; drop it if they belong above, or else drop them"));
    }
    Ok(items::sheet(TRUTHS, lists, block))
}

impl List<'_> {
    /// Its lines down to a heading such as `Undefined:`, whose inputs no answer is held to.
    fn judged(&self) -> &[Line] {
        let leaves_open = |(above, line): (&Line, &Line)| {
            let may_be_a_word = !line.text.contains(' ') && !line.text.starts_with("Un");
            (above.is_blank() && !may_be_a_word || is_marked(&line.text)) && words::leaves_the_result_open(&line.text)
        };
        &self.lines[..self.lines.iter().tuple_windows().position(leaves_open).map_or(self.lines.len(), |at| at + 1)]
    }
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

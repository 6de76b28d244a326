//! The form that some texts share, such as a date's or a clock time's, as a regular expression.

use itertools::Itertools;

use crate::input::value::domain::shape::{CLASSES, Regex};

/// The ranges of months, hours, days, minutes and bytes. `_` is the zero of a padded number.
const FIELDS: [(u32, u32, &str); 5] = [
    (1, 12, "(_[1-9]|1[0-2])"),
    (0, 23, r"(_\d|1\d|2[0-3])"),
    // Later days are not in every month, so they come only as the cases have them.
    (1, 31, r"(_[1-9]|1\d|2[0-8])"),
    (0, 59, r"(_\d|[1-5]\d)"),
    (0, 255, r"(\d|[1-9]\d|1\d\d|2[0-4]\d|25[0-5])"),
];
/// Fewer texts have a form by chance, and more parts are a sentence.
const FEWEST_TEXTS: usize = 3;
const MOST_PARTS: usize = 24;

/// Whether two characters belong to one part.
type Joins = fn(char, char) -> bool;

pub(super) fn shared(texts: &[&str]) -> Option<Regex> {
    let texts = texts.iter().copied().unique().collect_vec();
    let by_kind: Joins = |one, next| kind(one).is_some() && kind(one) == kind(next);
    let by_word: Joins = |one, next| kind(one).and(kind(next)).is_some();
    let pattern = pattern(&texts, by_kind).or_else(|| pattern(&texts, by_word))?;
    let is_telling = texts.len() >= FEWEST_TEXTS && texts[0].contains(|letter| kind(letter).is_some());
    let regex = Regex::new(&pattern).ok().filter(|_| is_telling)?;
    let others = texts.iter().filter(|text| !regex.matches(text)).take(MOST_PARTS).map(|text| escaped(text));
    Regex::new(&std::iter::once(pattern).chain(others).join("|")).ok()
}

/// Whether it is a digit or a letter, if it is either.
fn kind(letter: char) -> Option<usize> {
    [char::is_ascii_digit, char::is_ascii_alphabetic].iter().position(|is_one| is_one(&letter))
}

fn pattern(texts: &[&str], joins: Joins) -> Option<String> {
    let parts = |text: &&str| {
        text.chars().collect_vec().chunk_by(|&one, &next| joins(one, next)).map(String::from_iter).collect_vec()
    };
    let rows = texts.iter().map(parts).collect_vec();
    let count = rows.iter().map(Vec::len).all_equal_value().ok().filter(|count| (2..=MOST_PARTS).contains(count))?;
    let column = |at: usize| rows.iter().map(|row| &row[at][..]).collect_vec();
    let is_colon = |at: usize| rows[0].get(at).is_some_and(|part| part == ":");
    let fields = |at: usize| match (at > 0 && is_colon(at - 1), is_colon(at + 1)) {
        (true, _) => &FIELDS[3..4],
        (_, true) => &FIELDS[..2],
        _ => &FIELDS[..],
    };
    (0..count).map(|at| number(&column(at), fields(at)).or_else(|| letters(&column(at)))).collect()
}

fn number(parts: &[&str], fields: &[(u32, u32, &str)]) -> Option<String> {
    let numbers: Vec<u32> = parts.iter().map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let (least, most) = numbers.into_iter().minmax().into_option()?;
    let (narrowest, widest) = parts.iter().map(|part| part.len()).minmax().into_option()?;
    let is_padded = narrowest == widest || parts.iter().any(|part| part.len() > 1 && part.starts_with('0'));
    // In a date, a day is no hour.
    let suits = |&&(low, high, _): &&(u32, u32, &str)| {
        low <= least && most <= high && (high != 23 || least == 0 || fields.len() < FIELDS.len())
    };
    Some(match (fields.iter().find(suits), narrowest, widest) {
        (Some(field), 2, 2) if field.1 < 100 => field.2.replace('_', "0"),
        (Some(field), ..) if !is_padded => field.2.replace('_', ""),
        (_, 4, 4) if least >= 1900 && most < 2100 => r"(19|20)\d\d".to_owned(),
        _ if parts.iter().all(|part| !part.starts_with('0')) => {
            repeated(r"[1-9]\d", narrowest - 1, widest - 1).replace(r"\d{0}", "")
        }
        _ if !is_padded => format!("(0|{})", repeated(r"[1-9]\d", 0, widest - 1)),
        _ => repeated(r"\d", narrowest, widest),
    })
}

/// A part that is always the same, a word, or one of a few signs.
fn letters(parts: &[&str]) -> Option<String> {
    let distinct = parts.iter().unique().collect_vec();
    let are_words = parts.iter().map(|part| part.starts_with(|first| kind(first).is_some())).all_equal_value().ok()?;
    if distinct.len() == 1 || !are_words || parts.len() >= 2 * distinct.len() {
        let choices = distinct.iter().map(|part| escaped(part)).join("|");
        return Some(if distinct.len() == 1 { choices } else { format!("({choices})") });
    }
    let (least, most) = parts.iter().map(|part| part.len()).minmax().into_option()?;
    let is_hexadecimal = parts.concat().contains(|letter: char| letter.is_ascii_digit())
        && parts.concat().chars().all(|letter| letter.is_ascii_hexdigit());
    let last = |class: &std::ops::RangeInclusive<char>| {
        if is_hexadecimal { class.clone().rfind(char::is_ascii_hexdigit) } else { Some(*class.end()) }
    };
    let used = CLASSES.iter().filter(|class| parts.concat().contains(|letter| class.contains(&letter)));
    let set = used.filter_map(|class| Some(format!("{}-{}", class.start(), last(class)?))).join("");
    let (least, most) = if least == most { (least, most) } else { (1, most + 3) };
    Some(repeated(&format!("[{set}]"), least, most))
}

fn repeated(class: &str, least: usize, most: usize) -> String {
    match (least, most) {
        (1, 1) => class.to_owned(),
        _ if least == most => format!("{class}{{{least}}}"),
        _ => format!("{class}{{{least},{most}}}"),
    }
}

fn escaped(text: &str) -> String {
    regex_syntax::escape(text).replace(r"\-", "-").replace('/', r"\/").replace('\n', r"\n")
}

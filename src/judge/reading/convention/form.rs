//! The forms in which an argument may be given. None loses information or does any of the puzzle's work.

use itertools::{Itertools, chain};
use num_bigint::Sign;

use super::notation::in_unary;
use crate::input::value::Value;
use crate::input::value::kind::Kind;
use crate::judge::compare::Fraction;
use crate::lang::Habits;
use crate::text::pattern;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub(in crate::judge) enum Form {
    Given,
    Ended,
    Rows,
    Matrix,
    Decimal,
    Characters,
    Joined,
    Digits,
    Code,
    Codes,
    CodeMatrix,
    DigitMatrix,
    DigitCharacters,
    Bits,
    Json,
    Numbers,
    Pairs,
    Fraction,
    Spaced,
    Quoted,
    Capitalised,
    Lines,
    Commas,
    Counted,
    CountedLines,
    MarkLines,
    NumberLines,
    SpacedNumbers,
    Bracketed,
    Ones,
    Zeros,
    Length,
    Width,
    Height,
    Flat,
    Firsts,
    Seconds,
    Thirds,
    First,
    Second,
    Third,
}

/// Each form's name in a signature, and in words. The likeliest come first.
const FOR_FUNCTIONS: &[(Form, &str, &str)] = &[
    (Form::Given, "", ""),
    (Form::Ended, "ended", "with a final newline"),
    (Form::Rows, "rows", "as rows"),
    (Form::Matrix, "matrix", "as a matrix"),
    (Form::Numbers, "numbers", "as its numbers"),
    (Form::Pairs, "pairs", "as pairs"),
    (Form::Decimal, "decimal", "as decimal text"),
    (Form::Characters, "chars", "as characters"),
    (Form::Joined, "text", "as one text"),
    (Form::Digits, "digits", "as digits"),
    (Form::Code, "code", "as a character code"),
    (Form::Codes, "codes", "as character codes"),
    (Form::CodeMatrix, "code-matrix", "as a matrix of character codes"),
    (Form::DigitMatrix, "digit-matrix", "as a matrix of digits"),
    (Form::DigitCharacters, "digit-chars", "as the characters of its digits"),
    (Form::Bits, "bits", "as 0 or 1"),
    (Form::Json, "json", "as JSON text"),
];
const FOR_PROGRAMS: &[(Form, &str, &str)] = &[
    (Form::Given, "", ""),
    (Form::Spaced, "spaced", "with spaces"),
    (Form::Lines, "items", "an item at a time"),
    (Form::SpacedNumbers, "spaced-numbers", "as its numbers, with spaces"),
    (Form::NumberLines, "number-items", "a number at a time"),
    (Form::Quoted, "quoted", "in quotes"),
    (Form::Commas, "commas", "with commas"),
    (Form::Bits, "bits", "as 0 or 1"),
    (Form::Capitalised, "capitalised", "as True or False"),
    (Form::Counted, "counted", "after its length"),
    (Form::CountedLines, "counted-items", "an item at a time, after its length"),
    (Form::MarkLines, "marks", "a character at a time"),
];
/// These are only for a language whose habits say so.
const BY_HABIT: &[(Form, &str, &str)] = &[
    (Form::Fraction, "fraction", "as a fraction"),
    (Form::Bracketed, "bracketed", "in brackets"),
    (Form::Ones, "unary", "in unary"),
    (Form::Zeros, "unary-zeros", "in unary, as zeros"),
];
/// Each is only a part of an argument, and is given beside the others.
const PARTS: &[(Form, &str, &str)] = &[
    (Form::Length, "length", "its length"),
    (Form::Width, "width", "its width"),
    (Form::Height, "height", "its height"),
    (Form::Flat, "flat", "as its cells"),
    (Form::Firsts, "firsts", "its first column"),
    (Form::Seconds, "seconds", "its second column"),
    (Form::Thirds, "thirds", "its third column"),
    (Form::First, "first", "its first number"),
    (Form::Second, "second", "its second number"),
    (Form::Third, "third", "its third number"),
];
/// Programs seldom take these, and each try is a process, so they are offered only for a lone argument.
pub(super) const SELDOM: [Form; 7] =
    [Form::MarkLines, Form::Digits, Form::Joined, Form::Characters, Form::Codes, Form::Rows, Form::Matrix];
/// A list has these if each of its items does.
const BY_ITEM: [Form; 9] = [
    Form::Numbers,
    Form::Fraction,
    Form::Decimal,
    Form::Digits,
    Form::DigitCharacters,
    Form::Characters,
    Form::Code,
    Form::Codes,
    Form::Bits,
];

impl Form {
    pub(super) fn for_functions(habits: Habits) -> Vec<Form> {
        FOR_FUNCTIONS.iter().map(|&(form, ..)| form).chain(habits.has_fractions.then_some(Form::Fraction)).collect()
    }

    pub(super) fn for_programs() -> Vec<Form> {
        FOR_PROGRAMS.iter().map(|&(form, ..)| form).filter(|form| !SELDOM.contains(form)).collect()
    }

    /// Whether it is an item a line, which on a command line is an item a word.
    pub(super) fn is_items(self) -> bool {
        matches!(self, Form::Lines | Form::CountedLines | Form::MarkLines | Form::NumberLines)
    }

    /// Its name in a signature, and in words.
    pub(super) fn names(self) -> (&'static str, &'static str) {
        let listed = chain!(FOR_FUNCTIONS, FOR_PROGRAMS, BY_HABIT, PARTS).find(|(form, ..)| *form == self);
        listed.map_or(("", ""), |&(_, name, words)| (name, words))
    }

    pub(super) fn uses_codes(self) -> bool {
        matches!(self, Form::Code | Form::Codes | Form::CodeMatrix)
    }

    /// None if the value has no such form.
    pub(super) fn apply(self, value: &Value) -> Option<Value> {
        let by_character = |text: &str, make: fn(char) -> Option<Value>| {
            text.chars().map(make).collect::<Option<_>>().map(Value::List)
        };
        let column = |rows: &[Value], at: usize| {
            rows.iter().map(|row| row.items()?.get(at).cloned()).collect::<Option<_>>().map(Value::List)
        };
        match (self, value) {
            (Form::Given, _) | (Form::Lines, Value::Text(_)) => Some(value.clone()),
            (Form::Ended, Value::Text(text)) => Some(Value::Text([text, "\n"].concat())),
            (Form::Rows, Value::Text(text)) => Some(Value::List(text.split('\n').map(Value::text).collect())),
            (Form::Rows, Value::List(rows)) => {
                rows.iter().map(|row| marks(row).map(Value::Text)).collect::<Option<_>>().map(Value::List)
            }
            (Form::Matrix, Value::Text(_)) => Form::Characters.apply(&Form::Rows.apply(value)?),
            (Form::CodeMatrix, Value::Text(_)) => Form::Codes.apply(&Form::Rows.apply(value)?),
            (Form::DigitMatrix, Value::Text(_)) => Form::Digits.apply(&Form::Rows.apply(value)?),
            (Form::Joined, Value::List(rows)) => marks(value).or_else(|| joined_rows(rows)).map(Value::Text),
            (Form::Decimal, Value::Int(_) | Value::Float(_)) => Some(Value::Text(value.to_string())),
            (Form::Digits | Form::DigitCharacters, Value::Int(number)) if number.sign() != Sign::Minus => {
                let form = if self == Form::Digits { Form::Digits } else { Form::Characters };
                form.apply(&Value::Text(number.to_string()))
            }
            (Form::Digits, Value::Text(text)) => by_character(text, |digit| digit.to_digit(10).map(Value::int)),
            (Form::Characters, Value::Text(text)) => by_character(text, |character| Some(Value::text(character))),
            (Form::Codes, Value::Text(text)) => by_character(text, |character| Some(Value::int(u32::from(character)))),
            (Form::Code, Value::Text(text)) => Some(Value::int(u32::from(text.chars().exactly_one().ok()?))),
            (Form::Numbers, Value::Text(text)) => numbers(text).map(Value::List),
            (Form::SpacedNumbers, _) => Form::Spaced.apply(&Form::Numbers.apply(value)?),
            (Form::NumberLines, _) => Form::Lines.apply(&Form::Numbers.apply(value)?),
            (Form::Fraction, Value::Int(_) | Value::Float(_) | Value::Text(_)) => {
                Fraction::equal_to(value).map(Value::from)
            }
            (Form::Pairs, Value::Map(entries)) => Some(Value::List(Value::pairs_of(entries))),
            (Form::Bits, Value::Bool(truth)) => Some(Value::int(u8::from(*truth))),
            (_, Value::List(items)) if BY_ITEM.contains(&self) => {
                items.iter().map(|item| self.apply(item)).collect::<Option<_>>().map(Value::List)
            }
            (Form::Quoted, Value::Text(_)) => Some(Value::Text(value.to_string())),
            (Form::Capitalised, _) => Some(Value::Text(bare(value).replace("true", "True").replace("false", "False"))),
            (Form::Spaced, Value::List(items)) => spread(items, " ").map(Value::Text),
            (Form::Commas, Value::List(items)) => spread(items, ",").map(Value::Text),
            (Form::Lines, Value::List(items)) => spread(items, "\n").map(Value::Text),
            (Form::MarkLines, Value::Text(_)) => Form::Lines.apply(&Form::Characters.apply(value)?),
            (Form::MarkLines, Value::Int(_)) => Form::Lines.apply(&Form::Digits.apply(value)?),
            (Form::Counted, Value::List(items)) => {
                // A matrix has both its sides.
                let width = items.iter().map(|row| Some(row.items()?.len())).all_equal_value().ok().flatten();
                let sides = [items.len()].into_iter().chain(width).join(" ");
                Some(Value::Text(format!("{sides}\n{}", spread(items, " ")?)))
            }
            (Form::CountedLines, Value::List(items)) => {
                let rows = spread(items, "\n").or_else(|| spread(items, " "))?;
                Some(Value::Text(format!("{}\n{rows}", items.len()).trim_end_matches('\n').to_owned()))
            }
            (Form::Json, Value::List(_)) => Some(Value::Text(value.to_string())),
            (Form::Bracketed, Value::Text(text)) => Some(Value::Text(format!("[{text}]"))),
            (Form::Ones, _) => in_unary(value, "1").map(Value::Text),
            (Form::Zeros, _) => in_unary(value, "0").map(Value::Text),
            (Form::Length, Value::Text(_) | Value::List(_)) => Some(Value::int(value.parts().len())),
            (Form::Width, _) => sides(value).map(|[_, width]| Value::int(width)),
            (Form::Height, _) => sides(value).map(|[height, _]| Value::int(height)),
            (Form::Flat, Value::Text(text)) => Some(Value::Text(text.replace('\n', ""))),
            (Form::Flat, Value::List(rows)) => {
                Some(Value::List(rows.iter().flat_map(|row| row.parts().into_owned()).collect()))
            }
            (Form::Firsts, Value::List(rows)) => column(rows, 0),
            (Form::Seconds, Value::List(rows)) => column(rows, 1),
            (Form::Thirds, Value::List(rows)) => column(rows, 2),
            (Form::First | Form::Second | Form::Third, Value::Text(_)) => self.apply(&Form::Numbers.apply(value)?),
            (Form::First, Value::List(items)) => items.first().cloned(),
            (Form::Second, Value::List(items)) => items.get(1).cloned(),
            (Form::Third, Value::List(items)) => items.get(2).cloned(),
            _ => None,
        }
    }

    /// Whether arguments like these may be meant in it, given that they have it.
    pub(super) fn suits(self, column: &[&Value]) -> bool {
        let has = |is_wanted: fn(&Value) -> bool| column.iter().any(|value| holds(value, is_wanted));
        match self {
            Form::Ended | Form::Rows | Form::Matrix | Form::CodeMatrix | Form::DigitMatrix => {
                column.iter().any(|value| value.as_text().is_none_or(|text| text.contains('\n')))
            }
            // Many languages have no type for a ragged list, and take its text.
            Form::Json => *Kind::of(column).innermost() == Kind::Any,
            Form::Capitalised => *Kind::of(column).innermost() == Kind::Bool,
            Form::Numbers | Form::SpacedNumbers | Form::NumberLines => {
                has(|value| value.as_text().is_some_and(|text| pattern!(r"\d[-/:]\d").is_match(text)))
            }
            Form::Fraction => {
                has(|value| matches!(value, Value::Float(_)) || value.as_text().is_some_and(|text| text.contains('/')))
            }
            _ => true,
        }
    }
}

/// Whether it is such a value, or has one among its items at any depth.
fn holds(value: &Value, is_wanted: fn(&Value) -> bool) -> bool {
    is_wanted(value) || value.items().is_some_and(|items| items.iter().any(|item| holds(item, is_wanted)))
}

/// Those of a fraction, a time or a date. A whole number among fractions is over 1.
fn numbers(text: &str) -> Option<Vec<Value>> {
    let parts =
        pattern!(r"^(?:(-?\d+)(?:/(-?\d+))?|(\d+):(\d\d)(?::(\d\d))?|(\d+)[-/](\d\d?)[-/](\d+))$").captures(text)?;
    let numbers = parts.iter().skip(1).flatten().map(|part| part.as_str().parse().ok().map(Value::Int));
    numbers.pad_using(2, |_| Some(Value::int(1))).collect()
}

/// The height and width of a matrix, a board or a list of texts, if its rows are of one length.
fn sides(value: &Value) -> Option<[usize; 2]> {
    let width = |row: &Value| row.items().map(<[Value]>::len).or_else(|| Some(row.as_text()?.chars().count()));
    let widths: Vec<usize> = match value {
        Value::Text(text) => text.split('\n').map(|row| row.chars().count()).collect(),
        _ => value.items()?.iter().map(width).collect::<Option<_>>()?,
    };
    widths.iter().all_equal().then(|| [widths.len(), widths.first().copied().unwrap_or(0)])
}

/// As a program is given it: text as it is, and anything else as JSON.
pub(in crate::judge) fn bare(value: &Value) -> String {
    value.as_text().map_or_else(|| value.to_string(), str::to_owned)
}

/// A list of single characters or digits, as one text.
fn marks(row: &Value) -> Option<String> {
    row.items()?.iter().map(|mark| bare(mark).chars().exactly_one().ok()).collect()
}

fn joined_rows(rows: &[Value]) -> Option<String> {
    let text = |row: &Value| row.as_text().map(str::to_owned).or_else(|| marks(row)).filter(|row| !row.contains('\n'));
    Some(rows.iter().map(text).collect::<Option<Vec<_>>>()?.join("\n"))
}

/// Items parted by `separator`, which none may hold. A matrix has a row a line.
fn spread(items: &[Value], separator: &str) -> Option<String> {
    let item = |item: &Value| {
        Some(bare(item)).filter(|text| item.items().is_none() && !text.contains(separator) && !text.contains('\n'))
    };
    let flat = |items: &[Value]| Some(items.iter().map(item).collect::<Option<Vec<_>>>()?.join(separator));
    let rows = || Some(items.iter().map(|row| flat(row.items()?)).collect::<Option<Vec<_>>>()?.join("\n"));
    flat(items).or_else(|| rows().filter(|_| separator != "\n"))
}

//! Works out an expression of integers in which one value, its subject, is unknown.

use std::ops::RangeInclusive;

use super::code::{Level, Span, Tokens};
use super::literals::{character, number};

pub(super) type Range = RangeInclusive<i128>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum NoValue {
    Panics,
    /// It holds something else, or a value that its type cannot.
    Unread,
}

/// The values of a type. A `bool` counts as 0 or 1, and a `char` as its code.
pub(super) fn range_of(name: &str) -> Option<Range> {
    let bits = || name[1..].replace("size", "64").parse().ok().filter(|bits: &u32| (8..=64).contains(bits));
    match name {
        "bool" => Some(0..=1),
        "char" => Some(0..=char::MAX as i128),
        _ if name.starts_with('u') => bits().map(|bits| 0..=(1 << bits) - 1),
        _ if name.starts_with('i') => bits().map(|bits| -1 << (bits - 1)..=(1 << (bits - 1)) - 1),
        _ => None,
    }
}

pub(super) fn literal(text: &str) -> Option<i128> {
    let truth = ["false", "true"].iter().position(|&word| word == text).map(|truth| truth as i128);
    truth.or_else(|| Some(character(text.trim_start_matches('b'))?.into())).or_else(|| number(text)?.0.try_into().ok())
}

#[derive(Clone, Copy)]
pub(super) struct Evaluation<'a> {
    pub(super) code: &'a Tokens,
    pub(super) subject: &'a [&'a str],
    pub(super) value: i128,
    /// What every step must stay within, and those that may have another type: in a shift's count, a comparison or a cast.
    pub(super) steps: &'a Range,
    pub(super) counts: &'a Range,
}

impl Evaluation<'_> {
    pub(super) fn of(self, span: Span) -> Result<i128, NoValue> {
        self.unbounded(span)?.filter(|value| self.steps.contains(value)).ok_or(NoValue::Unread)
    }

    fn unbounded(self, span: Span) -> Result<Option<i128>, NoValue> {
        let (code, first, level) = (self.code, span.start, self.code.loosest(span.clone()));
        let last = code.partner(span.clone().last().ok_or(NoValue::Unread)?);
        let brace = code.until(first, &["{"]);
        Ok(match (code.at(first), code.at(last)) {
            _ if code.words(span.clone()).eq(self.subject.iter().copied()) => Some(self.value),
            _ if level < Level::Prefix => {
                let at = code.outermost(span.clone()).filter(|&at| code.level(at) == Some(level)).last();
                return self.binary(span, at.ok_or(NoValue::Unread)?);
            }
            ("(" | "{", _) if last == first => Some(self.of(code.inside(first))?),
            (text, _) if last == first => literal(text),
            ("*", _) => Some(self.of(first + 1..span.end)?),
            ("-", _) => Some(-self.of(first + 1..span.end)?),
            ("if", "{") if self.of(first + 1..brace)? == 0 => Some(self.of(code.partner(brace) + 2..span.end)?),
            ("if", "{") => Some(self.of(code.inside(brace))?),
            ("match", "{") if last == brace => Some(self.arms(self.of(first + 1..brace)?, brace + 1)?),
            ("matches", "(") if last == first + 2 => {
                let comma = code.until(last + 1, &[","]);
                Some(self.fits(self.of(last + 1..comma)?, comma + 1..span.end - 1)?.into())
            }
            ("todo" | "panic" | "unreachable", "(") => return Err(NoValue::Panics),
            (text, "[") if last == code.partner(first) + 1 => {
                let index = usize::try_from(self.of(code.inside(last))?).map_err(|_| NoValue::Panics)?;
                match text.strip_prefix("b\"").and_then(|text| text.strip_suffix('"')) {
                    Some(bytes) if !bytes.contains('\\') => {
                        Some((*bytes.as_bytes().get(index).ok_or(NoValue::Panics)?).into())
                    }
                    _ if text != "[" || code.until(first + 1, &[";"]) + 1 < last => None,
                    _ => Some(self.of(code.list(first).get(index).ok_or(NoValue::Panics)?.clone())?),
                }
            }
            _ => None,
        })
    }

    fn binary(self, span: Span, at: usize) -> Result<Option<i128>, NoValue> {
        let (operator, apart) = (self.code.at(at), Evaluation { steps: self.counts, ..self });
        let sides = if matches!(self.code.level(at), Some(Level::Compare | Level::Cast)) { apart } else { self };
        let left = sides.of(span.start..at)?;
        let right = match (operator, self.code.at(at + 1)) {
            // A negative index is too large for any table.
            ("as", "usize") if self.code.parent(at).is_some_and(|open| self.code.at(open) == "[") => {
                return Ok(Some(left));
            }
            ("as", name) => return Ok(range_of(name).is_some_and(|range| range.contains(&left)).then_some(left)),
            ("&&" | "||", _) if (left != 0) == (operator == "||") => return Ok(Some(left)),
            ("<<" | ">>", _) => apart.of(at + 1..span.end)?,
            _ => sides.of(at + 1..span.end)?,
        };
        let power =
            u32::try_from(right).ok().filter(|&count| count <= self.steps.end().ilog2()).map(|count| 1 << count);
        Ok(match operator {
            "&&" | "||" => Some(right),
            "+" => Some(left + right),
            "-" => Some(left - right),
            "*" => left.checked_mul(right),
            "/" => left.checked_div(right),
            "%" => left.checked_rem(right),
            "<<" => power.and_then(|power| left.checked_mul(power)),
            ">>" => power.map(|power| left.div_euclid(power)),
            "&" => Some(left & right),
            "^" => Some(left ^ right),
            "|" => Some(left | right),
            "!=" => Some((left != right).into()),
            "==" | "<" | "<=" | ">" | ">=" => {
                Some(operator.contains(['<', '=', '>'][(left.cmp(&right) as i8 + 1) as usize]).into())
            }
            _ => None,
        })
    }

    fn arms(self, value: i128, start: usize) -> Result<i128, NoValue> {
        let (code, arrow) = (self.code, self.code.until(start, &["=>"]));
        let end = if code.at(arrow + 1) == "{" { code.partner(arrow + 1) + 1 } else { code.until(arrow, &[","]) };
        match self.fits(value, start..arrow)? {
            true => self.of(arrow + 1..end),
            false => self.arms(value, end + usize::from(code.at(end) == ",")),
        }
    }

    fn fits(self, value: i128, pattern: Span) -> Result<bool, NoValue> {
        let at = self.code.until(pattern.start, &["|", "=>"]);
        let dots = self.code.until(pattern.start, &["..=", "|", "=>"]);
        // A name in a pattern is a new variable, whatever it is called.
        let end = |span| Evaluation { subject: &[], ..self }.of(span);
        let fits = self.code.text(pattern.start..at) == "_"
            || (end(pattern.start..dots)?..=end(if dots < at { dots + 1 } else { pattern.start }..at)?)
                .contains(&value);
        Ok(fits || at < pattern.end && self.fits(value, at + 1..pattern.end)?)
    }
}

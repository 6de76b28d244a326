//! How far the values of one argument have ranged.

use std::fmt;

use super::Value;
use crate::text::count;

/// A longer number is named by its length.
const MOST_DIGITS: usize = 24;

/// The least and the most of each thing that it has had.
#[derive(Clone, Debug, Default)]
pub(crate) struct ValueLimits {
    items: Option<[usize; 2]>,
    characters: Option<[usize; 2]>,
    numbers: Option<[Value; 2]>,
}

impl ValueLimits {
    pub(crate) fn widen(&mut self, value: &Value) {
        let with =
            |ends: Option<[usize; 2]>, length| Some(ends.map_or([length; 2], |[a, b]| [a.min(length), b.max(length)]));
        match value {
            Value::List(items) => self.items = with(self.items, items.len()),
            Value::Text(text) => self.characters = with(self.characters, text.chars().count()),
            _ => {}
        }
        self.widen_numbers(value);
    }

    fn widen_numbers(&mut self, value: &Value) {
        match (value, &mut self.numbers) {
            (Value::List(items), _) => items.iter().for_each(|item| self.widen_numbers(item)),
            (Value::Int(_) | Value::Float(_), None) => self.numbers = Some([value.clone(), value.clone()]),
            (Value::Int(_) | Value::Float(_), Some([least, _])) if value.is_below(least) => least.clone_from(value),
            (Value::Int(_) | Value::Float(_), Some([_, most])) if most.is_below(value) => most.clone_from(value),
            _ => {}
        }
    }
}

/// Such as ` of 0 to 20 items from -9 to 9`, with its first space. Nothing, for a boolean.
impl fmt::Display for ValueLimits {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (lengths, noun) in [(self.items, "item"), (self.characters, "character")] {
            match lengths {
                Some([least, most]) if least < most => write!(out, " of {least} to {}", count(most, noun))?,
                Some([_, most]) => write!(out, " of {}", count(most, noun))?,
                None => {}
            }
        }
        let brief = |number: &Value| match number.to_string() {
            long if long.len() > MOST_DIGITS => {
                format!("{}… ({})", &long[..4], count(long.replace('-', "").len(), "digit"))
            }
            short => short,
        };
        self.numbers.iter().try_for_each(|[least, most]| write!(out, " from {} to {}", brief(least), brief(most)))
    }
}

//! Calls that give one argument as several: with its sizes, flat with its sides, a list of pairs as two lists, or a
//! time as its numbers.

use itertools::{Itertools, iproduct};

use super::form::Form;
use super::offer::{Costed, Offer, fitting};
use super::{Convention, Style};
use crate::input::value::Value;
use crate::lang::drivers::protocol::Entry;

/// Each has the argument's own form in the place of `Given`.
const PARTS: &[&[Form]] = &[
    &[Form::Given, Form::Length],
    &[Form::Given, Form::Width],
    &[Form::Given, Form::Height],
    &[Form::Given, Form::Width, Form::Height],
    &[Form::Flat, Form::Width],
    &[Form::Flat, Form::Height],
    &[Form::Flat, Form::Width, Form::Height],
    &[Form::Firsts, Form::Seconds],
    &[Form::Firsts, Form::Seconds, Form::Thirds],
    &[Form::First, Form::Second],
    &[Form::First, Form::Second, Form::Third],
];
const MOST_PARAMETERS: usize = 4;
/// They come after all the other calls, and add to the wait for a wrong answer's verdict.
const MOST_CALLS: usize = 100;

impl Convention {
    /// Whether it gives a size that the argument has in itself, which spares a solution some work.
    pub(in crate::judge) fn adds_a_size(&self) -> bool {
        let is_size = |form: Form| matches!(form, Form::Length | Form::Width | Form::Height);
        let forms = || self.parameters.iter().map(|&(_, form)| form);
        forms().any(is_size) && !forms().contains(&Form::Flat)
    }
}

impl Offer {
    /// Whether every sample of the argument can be cut into these, with nothing left over.
    fn has_parts(&self, argument: usize, parts: &[Form]) -> bool {
        let column = self.column(argument);
        let all_have = |form: Form| column.iter().all(|value| form.apply(value).is_some());
        let is_tall = |value: &&Value| Form::Height.apply(value) != Some(Value::int(1));
        let has_rows = all_have(Form::Height) && column.iter().any(is_tall);
        match parts {
            [_, Form::Length] => all_have(Form::Length) && !has_rows,
            [Form::Firsts, ..] => {
                let mut rows = column.iter().filter_map(|value| value.items()).flatten();
                all_have(Form::Firsts) && rows.all(|row| row.items().map(<[Value]>::len) == Some(parts.len()))
            }
            [Form::First, ..] => {
                let count = |value: &&Value| Some(Form::Numbers.apply(value)?.items()?.len());
                Form::Numbers.suits(&column)
                    && all_have(Form::First)
                    && column.iter().all(|it| count(it) == Some(parts.len()))
            }
            _ => has_rows && parts.iter().all(|&form| all_have(form)),
        }
    }

    pub(super) fn calls_in_parts(&self, entries: &[Entry], mixes: &[Costed<Vec<Form>>]) -> Vec<Convention> {
        let count = self.count.unwrap_or(0);
        let fit = |&(argument, parts): &(usize, &&[Form])| {
            count + parts.len() - 1 <= MOST_PARAMETERS && self.has_parts(argument, parts)
        };
        let mut calls = Vec::new();
        for (argument, parts) in iproduct!(0..count, PARTS).filter(fit) {
            let count = count + parts.len() - 1;
            let mut ways = fitting(entries, &[(0, Style::Spread, count), (1, Style::Curried, 1)]);
            // A language's own ways are not added to these. A length and an end mark together would hide an overrun.
            ways.retain(|&(_, (entry, _))| entries[entry].note.is_empty());
            let mixes = mixes.iter().filter(|(_, mix)| parts[0] == Form::Given || mix[argument] == Form::Given);
            for (way, (cost, mix)) in iproduct!(ways, mixes) {
                let mut parameters = Vec::from_iter(mix.iter().copied().enumerate());
                let own = |&form: &Form| (argument, if form == Form::Given { mix[argument] } else { form });
                parameters.splice(argument..=argument, parts.iter().map(own));
                let orders = parameters.into_iter().permutations(count).enumerate();
                calls.extend(orders.map(|(turn, order)| (way.0 + cost + count + turn.min(1), (way.1, order))));
            }
        }
        let likeliest = calls.into_iter().sorted_by_key(|(cost, _)| *cost).take(self.most(MOST_CALLS));
        likeliest.map(|(_, (way, parameters))| Convention::of(way, parameters)).collect()
    }
}

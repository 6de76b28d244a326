//! Calls that give one argument as several: with its sizes, flat with its sides, a list of pairs as two lists, or a
//! time or a point as its numbers.

use itertools::{Itertools, chain, iproduct};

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
    &[Form::Flat],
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
        let forms = || self.parameters.iter().map(|&(_, form)| form);
        forms().any(is_size) && !forms().contains(&Form::Flat)
    }
}

fn is_size(form: Form) -> bool {
    matches!(form, Form::Length | Form::Width | Form::Height)
}

impl Offer {
    /// Whether every sample of the argument can be cut into these, with nothing left over.
    fn has_parts(&self, argument: usize, parts: &[Form]) -> bool {
        let column = self.column(argument);
        let all_have = |form: Form| column.iter().all(|value| form.apply(value).is_some());
        let is_tall = |value: &&Value| Form::Height.apply(value) != Some(Value::int(1));
        let has_rows = all_have(Form::Height) && column.iter().any(is_tall);
        let has_rows_of = |width: usize| {
            let mut rows = column.iter().filter_map(|value| value.items()).flatten();
            all_have(Form::Firsts) && rows.all(|row| row.items().map(<[Value]>::len) == Some(width))
        };
        match parts {
            [_, Form::Length] => all_have(Form::Length) && !has_rows,
            [Form::Flat] => self.is_no_matrix(argument) && (has_rows_of(2) || has_rows_of(3)),
            [Form::Firsts, ..] => has_rows_of(parts.len()),
            // The items of a lone list are had by spreading it.
            [Form::First, ..] if column.iter().all(|value| value.items().is_some()) => {
                let is_a_point = |items: &[Value]| items.len() == parts.len() && items.iter().all(Value::is_number);
                self.count > Some(1) && column.iter().filter_map(|value| value.items()).all(is_a_point)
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

    /// Whether its rows, which are of one width, vary in number. Turning or flattening a matrix would be work.
    fn is_no_matrix(&self, argument: usize) -> bool {
        !self.column(argument).into_iter().map(|value| Form::Length.apply(value)).all_equal()
    }

    /// Each argument with each list of parts that it can be cut into.
    fn cuts(&self) -> impl Iterator<Item = (usize, &'static [Form])> {
        let count = self.count.unwrap_or(0);
        iproduct!(0..count, PARTS.iter().copied()).filter(move |&(argument, parts)| {
            count + parts.len() - 1 <= MOST_PARAMETERS && self.has_parts(argument, parts)
        })
    }

    /// The plainest call of each that has more or fewer parameters than there are arguments.
    pub(super) fn regroupings(&self) -> Vec<Convention> {
        let order = Vec::from_iter(0..self.count.unwrap_or(0));
        let given = Vec::from_iter(order.iter().map(|&argument| (argument, Form::Given)));
        let cut = |(argument, parts): (usize, &[Form])| {
            let mut parameters = given.clone();
            parameters.splice(argument..=argument, parts.iter().map(|&form| (argument, form)));
            Convention::of((0, Style::Spread), parameters)
        };
        let styles = chain!(
            (given.len() > 1).then_some(Style::InOneList),
            self.before_pairs().map(Style::InPairs).filter(|&it| self.pairs_only_numbers(it, &order)),
            self.has_tuples().then_some(Style::ListSpread)
        );
        let joined = styles.map(|style| Convention::of((0, style), given.clone()));
        joined.chain(self.cuts().map(cut).filter(|call| !call.adds_a_size())).collect()
    }

    pub(super) fn calls_in_parts(&self, entries: &[Entry], mixes: &[Costed<Vec<Form>>]) -> Vec<Convention> {
        let mut calls = Vec::new();
        for (argument, parts) in self.cuts() {
            let count = self.count.unwrap_or(0) + parts.len() - 1;
            let mut styles = vec![(0, Style::Spread, count)];
            styles.extend((count > 1).then_some((1, Style::Curried, 1)));
            let may_be_turned = parts[0] == Form::Firsts && count == parts.len() && self.is_no_matrix(argument);
            styles.extend(may_be_turned.then_some((1, Style::InOneList, 1)));
            styles.extend((parts == [Form::Flat] && count == 1).then_some((1, Style::ListSpread, usize::MAX)));
            let mut ways = fitting(entries, &styles);
            // A size and a language's own end mark together would hide an overrun. But where each entry names its
            // types, there is no plain one.
            let has_no_plain_entry = parts[0] != Form::Given && entries.iter().all(|entry| !entry.note.is_empty());
            let takes_any = has_no_plain_entry || !parts.iter().copied().any(is_size);
            ways.retain(|&(_, (entry, _))| takes_any || entries[entry].note.is_empty());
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

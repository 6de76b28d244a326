//! The conventions that a hole's inputs allow, likeliest first.

use std::ops::Range;

use itertools::{Itertools, chain, iproduct};

use super::form::{Form, SELDOM};
use super::wording::order_in;
use super::{Convention, Listing, Style};
use crate::input::value::Value;
use crate::input::value::kind::Kind;
use crate::lang::drivers::protocol::Entry;
use crate::lang::{Habits, Kinds, Numerals, Tendencies};

const MOST_MIXES: usize = 64;
const MOST_IN_TUPLES: usize = 8;
const CALLS: Reach = Reach { most: 1500, dearest_order: 1 };
/// A program has few tries, which its orders must not use up. So most of them cost more than any style.
const RUNS: Reach = Reach { most: 48, dearest_order: 4 };

struct Reach {
    /// A wrong answer is tried under this many, so they bound the wait for its verdict.
    most: usize,
    dearest_order: usize,
}

/// The arguments of some cases.
pub(in crate::judge) struct Offer {
    samples: Vec<Vec<Value>>,
    /// None if the cases differ in how many they have.
    pub(super) count: Option<usize>,
    /// The arguments that a `signature` names, in its order. Then none of the ways is left out.
    pinned_order: Option<Vec<usize>>,
}

/// A choice, and how unlikely it is.
pub(super) type Costed<T> = (usize, T);

impl Offer {
    pub(in crate::judge) fn new(samples: Vec<Vec<Value>>) -> Offer {
        Offer { count: samples.iter().map(Vec::len).all_equal_value().ok(), samples, pinned_order: None }
    }

    pub(in crate::judge) fn pinned_by(self, signature: Option<&str>) -> Offer {
        let is_whole = |order: &Vec<usize>| order.iter().copied().sorted().eq(0..self.count.unwrap_or(0));
        Offer { pinned_order: signature.map(order_in).filter(is_whole), ..self }
    }

    pub(super) fn column(&self, argument: usize) -> Vec<&Value> {
        self.samples.iter().map(|sample| &sample[argument]).collect()
    }

    /// The forms that every sample of an argument has, less those that repeat an earlier one.
    fn forms(&self, argument: usize, listed: &[Form]) -> Vec<(Form, Vec<Value>)> {
        let column = self.column(argument);
        let mut found: Vec<(Form, Vec<Value>)> = Vec::new();
        for &form in listed.iter().filter(|form| form.suits(&column)) {
            let formed: Option<Vec<Value>> = column.iter().map(|value| form.apply(value)).collect();
            let new = formed.filter(|formed| found.iter().all(|(_, other)| other != formed));
            found.extend(new.map(|formed| (form, formed)));
        }
        found
    }

    pub(in crate::judge) fn kinds(&self, results: &[&Value]) -> Kinds {
        let kinds = |argument: usize| {
            let forms = self.forms(argument, &Form::for_functions(Habits::default()));
            forms.iter().map(|(_, values)| Kind::of(&Vec::from_iter(values))).unique().collect()
        };
        let arguments = 0..self.count.unwrap_or(0);
        let lengths = arguments.clone().flat_map(|argument| shared_lengths(self.column(argument))).unique().collect();
        let has_dates = self
            .samples
            .iter()
            .flatten()
            .any(|it| it.is_date() || it.items().is_some_and(|it| it.iter().any(Value::is_date)));
        let gives_maps = !results.is_empty() && results.iter().all(|result| matches!(result, Value::Map(_)));
        let (arguments, result) = (arguments.map(kinds).collect(), Kind::of(results));
        let regrouped = self.regroupings().iter().map(|call| self.kinds_under(call)).unique().collect();
        Kinds { arguments, regrouped, result, lengths, has_dates, gives_maps }
    }

    fn kinds_under(&self, call: &Convention) -> Vec<Kind> {
        Kind::of_each_place(&self.samples.iter().filter_map(|sample| call.values(sample.into())).collect_vec())
    }

    /// A form for each argument. Where there would be too many, only one form but the given is mixed in.
    fn mixes(&self, listed: &[Form]) -> Vec<Costed<Vec<Form>>> {
        let named = |argument: usize| Vec::from_iter(self.forms(argument, listed).into_iter().map(|(form, _)| form));
        let forms: Vec<Vec<Form>> = (0..self.count.unwrap_or(0)).map(named).collect();
        let mixes: Vec<Vec<Form>> =
            if forms.iter().fold(1_usize, |mixes, forms| mixes.saturating_mul(forms.len())) <= MOST_MIXES {
                forms.iter().map(|forms| forms.iter().copied()).multi_cartesian_product().collect()
            } else {
                let places = [None].into_iter().chain((0..forms.len().min(MOST_MIXES)).map(Some));
                let mix = |(only, form): (Option<usize>, Form)| {
                    let has = |at: usize| forms[at].contains(&form) && only.is_none_or(|only| only == at);
                    (0..forms.len()).map(|at| if has(at) { form } else { Form::Given }).collect()
                };
                iproduct!(places, listed.iter().copied()).map(mix).unique().collect()
            };
        let cost = |mix: &[Form]| {
            let changed = mix.iter().filter(|&&form| form != Form::Given);
            changed.clone().count() + 2 * changed.unique().count()
        };
        mixes.into_iter().map(|mix| (cost(&mix), mix)).collect()
    }

    /// Each costs one more than the last, up to `dearest`.
    fn orders(&self, dearest: usize) -> Vec<Costed<Vec<usize>>> {
        let count = self.count.unwrap_or(0);
        let orders: Vec<Vec<usize>> = match &self.pinned_order {
            Some(pinned) => vec![pinned.clone()],
            _ if count <= 5 => (0..count).permutations(count).collect(),
            _ => {
                let turned = |by: usize| (0..count).map(|at| (at + by) % count).collect();
                vec![turned(0), (0..count).rev().collect(), turned(1), turned(count - 1)]
            }
        };
        orders.into_iter().enumerate().map(|(at, order)| (at.min(dearest), order)).collect()
    }

    /// Whether all are as given, but for the lists, which may all have spaces or all come an item at a time.
    fn is_usual(&self, mix: &[Form]) -> bool {
        let is_list = |at: usize| self.samples[0][at].items().is_some();
        [Form::Given, Form::Spaced, Form::Lines].into_iter().any(|for_lists| {
            mix.iter().enumerate().all(|(at, &form)| form == if is_list(at) { for_lists } else { Form::Given })
        })
    }

    fn combine(&self, ways: &[Costed<(usize, Style)>], mixes: &[Costed<Vec<Form>>], reach: Reach) -> Vec<Convention> {
        let orders = self.orders(reach.dearest_order);
        let all = iproduct!(ways, mixes, &orders)
            .filter(|((_, (_, style)), _, order)| self.pairs_only_numbers(*style, &order.1));
        let all = all.sorted_by_key(|(way, mix, order)| way.0 + mix.0 + order.0);
        let parameters = |mix: &[Form], order: &[usize]| order.iter().map(|&at| (at, mix[at])).collect();
        // The many orders and mixes of the first ways must not crowd out the usual ones of a later way.
        let is_usual = |mix: &[Form], order: &[usize]| self.is_usual(mix) && (order.len() == 2 || order.is_sorted());
        let kept =
            all.enumerate().filter(|(at, (_, mix, order))| *at < self.most(reach.most) || is_usual(&mix.1, &order.1));
        kept.map(|(_, (way, mix, order))| Convention::of(way.1, parameters(&mix.1, &order.1))).collect()
    }

    pub(super) fn most(&self, usually: usize) -> usize {
        if self.pinned_order.is_some() { usize::MAX } else { usually }
    }

    /// How many arguments may stand alone before the rest go in pairs. Empty if there are too few or too many.
    pub(super) fn before_pairs(&self) -> Range<usize> {
        if matches!(self.count, Some(3..=6)) { 0..2 } else { 0..0 }
    }

    /// Whether all that a style pairs among these arguments are numbers.
    pub(super) fn pairs_only_numbers(&self, style: Style, order: &[usize]) -> bool {
        let is_number = |&at: &usize| self.samples.iter().all(|it| it[at].is_number());
        style.paired(order).filter(|together| together.len() > 1).flatten().all(is_number)
    }

    /// Whether some arguments are lists, each of a few items that is the same number in every case.
    pub(super) fn has_tuples(&self) -> bool {
        let lengths = |sample: &Vec<Value>| sample.iter().map(|it| it.items().map(<[Value]>::len)).collect_vec();
        self.spread_count().is_some_and(|count| count <= MOST_IN_TUPLES) && self.samples.iter().map(lengths).all_equal()
    }

    /// How many arguments the first sample has with its lists spread out. None if it has none, or if that would
    /// lose where one ends.
    fn spread_count(&self) -> Option<usize> {
        let length = |value: &Value| value.items().map(<[Value]>::len);
        let first = self.samples.first()?;
        let varying = (0..first.len()).filter(|&argument| !self.column(argument).into_iter().map(length).all_equal());
        (varying.count() <= 1 && first.iter().any(|value| value.items().is_some()))
            .then(|| first.iter().map(|value| length(value).unwrap_or(1)).sum())
    }

    /// The same where its fractions, times and dates are lists of their numbers, if it has any.
    fn count_of_numbers(&self) -> Option<usize> {
        let formed = (0..self.count?).filter_map(|at| Some((at, self.forms(at, &[Form::Numbers]).pop()?.1)));
        let formed = formed.collect_vec();
        let mut samples = (!formed.is_empty()).then(|| self.samples.clone())?;
        for (argument, values) in formed {
            samples.iter_mut().zip(values).for_each(|(sample, numbers)| sample[argument] = numbers);
        }
        Offer::new(samples).spread_count().filter(|&count| Some(count) != self.spread_count())
    }

    pub(in crate::judge) fn calls(&self, entries: &[Entry], habits: Habits, gives_lists: bool) -> Vec<Convention> {
        let mixes = self.mixes(&Form::for_functions(habits));
        let Some(count) = self.count else {
            let ways = (0..entries.len()).flat_map(|at| [(0, (at, Style::Spread)), (1, (at, Style::InOneList))]);
            return self.combine(&ways.collect_vec(), &mixes, CALLS);
        };
        // Each style's cost, and the arguments of its first call.
        let mut styles = vec![(0, Style::Spread, count), (5, Style::ThenEmptyCall, count)];
        styles.extend(gives_lists.then_some((5, Style::WithRoom, count + 1)));
        match count {
            0 => styles.push((1, Style::Unused, 1)),
            1 if self.samples.iter().all(|sample| sample[0].as_text() == Some("")) => styles.push((0, Style::Bare, 0)),
            1 => {}
            _ => styles.extend([(1, Style::Curried, 1), (2, Style::InOneList, 1)]),
        }
        match self.spread_count() {
            Some(first) => styles.push((count.min(2) + 1, Style::ListSpread, first)),
            // A number or a text has a list among its forms, which takes a function of any number of parameters.
            None if count == 1 => styles.push((4, Style::ListSpread, usize::MAX)),
            None => {}
        }
        styles.extend(self.count_of_numbers().map(|first| (3, Style::ListSpread, first)));
        styles.extend(self.has_tuples().then_some((3, Style::CurriedItems, 1)));
        styles.extend(self.spread_count().filter(|_| count > 1).map(|_| (3, Style::ItemsInOneList, 1)));
        for alone in self.before_pairs() {
            let parameters = alone + (count - alone).div_ceil(2);
            styles.extend([(3, Style::InPairs(alone), parameters), (3, Style::CurriedPairs(alone), 1)]);
        }
        styles.extend((1..count).filter(|_| (3..=6).contains(&count)).map(|first| (2, Style::Split(first), first)));
        [self.combine(&fitting(entries, &styles), &mixes, CALLS), self.calls_in_parts(entries, &mixes)].concat()
    }

    pub(in crate::judge) fn runs(&self, habits: Habits, tendencies: Tendencies) -> Vec<Convention> {
        let mut styles = match self.count {
            Some(0) => vec![(0, Style::Lines)],
            _ if tendencies.reads_arguments => {
                vec![(0, Style::CommandLine), (1, Style::Lines), (2, Style::UnendedLines)]
            }
            _ => vec![(0, Style::Lines), (1, Style::CommandLine), (2, Style::UnendedLines)],
        };
        if self.count.is_none_or(|count| count > 1) {
            styles.extend([(2, Style::OneLine), (3, Style::CommaLine)]);
            styles.extend(tendencies.reads_arguments.then_some((2, Style::StdinAndCommandLine)));
            styles.extend((habits.evaluates_input || tendencies.reads_literals).then_some((3, Style::ListLine)));
            styles.extend(habits.reads_to_a_blank_line.then_some((0, Style::Paragraphs)));
        }
        let mut mixes = self.mixes(&Form::for_programs());
        mixes.iter_mut().for_each(|(cost, _)| *cost /= 3);
        if self.count == Some(1) {
            mixes.extend(self.forms(0, &SELDOM).into_iter().map(|(form, _)| (3, vec![form])));
        }
        let ways = styles.into_iter().map(|(cost, style)| (cost, (0, style))).collect_vec();
        [self.combine(&ways, &mixes, RUNS), self.runs_by_habit(habits)].concat()
    }

    /// They are offered though some case may be too large for them, so that the report can say so.
    fn runs_by_habit(&self, habits: Habits) -> Vec<Convention> {
        let count = self.count.unwrap_or(0);
        let on_lines = &[Style::Lines, Style::OneLine, Style::CommaLine][..if count == 1 { 1 } else { 3 }];
        let (styles, forms): (&[Style], &[Form]) = match habits.numerals {
            Some(Numerals::Bytes) => (&[Style::Bytes], &[Form::Given]),
            Some(Numerals::Unary) => (on_lines, &[Form::Ones, Form::Zeros]),
            None if habits.brackets_texts => (on_lines, &[Form::Bracketed]),
            None => return Vec::new(),
        };
        let has = |at: usize, form: Form| self.column(at).iter().any(|value| form.apply(value).is_some());
        let forms = forms.iter().filter(|&&form| (0..count).any(|at| has(at, form)));
        let run = |((_, order), &form, &style): (&(usize, Vec<usize>), &Form, &Style)| {
            let parameters = order.iter().map(|&at| (at, if has(at, form) { form } else { Form::Given }));
            Convention::of((0, style), parameters.collect())
        };
        iproduct!(&self.orders(0), forms, styles).map(run).take(self.most(RUNS.most)).collect()
    }
}

/// The other ways to give a program a board or a text, than as it stands.
pub(in crate::judge) fn runs_on_text(has_input: bool, habits: Habits, tendencies: Tendencies) -> Vec<Convention> {
    if !has_input {
        return Vec::from_iter(habits.needs_a_line.then(|| Convention::of((0, Style::Lines), vec![(0, Form::Given)])));
    }
    let on_its_line = [(Style::CommandLine, Form::Given), (Style::CommandLine, Form::Lines)];
    let literals = [Form::Rows, Form::Quoted, Form::Matrix, Form::DigitMatrix].map(|form| (Style::Lines, form));
    let others = chain!(
        on_its_line.into_iter().filter(|_| tendencies.reads_arguments),
        literals.into_iter().filter(|_| tendencies.reads_literals || habits.evaluates_input)
    );
    others.map(|(style, form)| Convention::of((0, style), vec![(0, form)])).collect()
}

/// Each entry in each style that it takes, given the style's cost and the arguments of its first call.
pub(super) fn fitting(entries: &[Entry], styles: &[(usize, Style, usize)]) -> Vec<Costed<(usize, Style)>> {
    let all = iproduct!(entries.iter().enumerate(), styles).filter(|((_, entry), (_, _, first))| entry.takes(*first));
    all.map(|((at, entry), &(cost, style, _))| (cost + 3 * usize::from(!entry.note.is_empty()), (at, style))).collect()
}

/// These ways to give the nth term of a sequence whose cases count from `start`, with the ways to give its first
/// terms, and all of them. `entries` are None for a program.
pub(in crate::judge) fn for_a_sequence(nth: &[Convention], entries: Option<&[Entry]>, start: usize) -> Vec<Convention> {
    let shifts = [0, if start == 0 { 1 } else { -1 }];
    let indexed = iproduct!([Listing::One, Listing::First], shifts, nth);
    let indexed = indexed.map(|(listing, shift, way)| Convention { listing, shift, ..way.clone() });
    let endless =
        |entry: usize, style: Style| Convention { entry, style, listing: Listing::Endless, ..Convention::default() };
    // A function's later entries differ only in the types of its arguments.
    let functions = entries.unwrap_or_default().iter().enumerate();
    let functions = functions.filter(|&(at, entry)| at == 0 || entry.note.is_empty());
    let calls = iproduct!(functions, [(0, Style::Bare), (1, Style::Unused)]);
    let calls = calls.filter(|((_, entry), (count, _))| entry.takes(*count));
    let all = calls.map(|((at, _), (_, style))| endless(at, style));
    let by_a_program = entries.is_none().then(|| endless(0, Style::Lines));
    indexed.chain(all).chain(by_a_program).sorted_by_key(Convention::conversions).collect()
}

/// At each depth, the length that all these lists or texts have, if they have one.
fn shared_lengths(mut values: Vec<&Value>) -> Vec<usize> {
    let mut lengths = Vec::new();
    while !values.is_empty() {
        let length =
            |value: &&Value| value.items().map(<[Value]>::len).or_else(|| Some(value.as_text()?.chars().count()));
        lengths.extend(values.iter().map(length).all_equal_value().ok().flatten());
        values = values.into_iter().filter_map(Value::items).flatten().collect();
    }
    lengths
}

//! A hole whose cases are the terms of a sequence, and results that list several.

use std::collections::BTreeMap;

use super::{Actual, Coercion, Comparison, Difference, Spot};
use crate::course::Hole;
use crate::input::value::Value;
use crate::input::{Expected, Input};
use crate::judge::reading::convention::Listing;
use crate::text::count;

/// No more are asked of an answer that gives them all.
const MOST_LISTED: usize = 10_000;
const FIRST_TERMS: usize = 4;
/// A hunt asks it for so many times the terms that the cases do, and at least for so many.
const FURTHER: usize = 4;
const LEAST_HUNTED: usize = 100;

pub(in crate::judge) struct Sequence {
    /// The index of its first term in the cases: 0 or 1.
    pub(in crate::judge) start: usize,
    /// By their places, from 0.
    terms: BTreeMap<usize, Value>,
}

/// The one argument, if it is an index.
pub(in crate::judge) fn index(input: &Input) -> Option<usize> {
    if let [Value::Int(index)] = input.arguments()? { index.try_into().ok() } else { None }
}

impl Sequence {
    /// None unless every case is an index and a term.
    pub(in crate::judge) fn of(hole: &Hole) -> Option<Sequence> {
        let terms = hole.cases.iter().map(|case| Some((index(&case.input)?, case.expected.value()?.clone())));
        let terms: BTreeMap<usize, Value> = terms.collect::<Option<_>>()?;
        let start = 1.min(*terms.keys().next()?);
        Some(Sequence { start, terms: terms.into_iter().map(|(index, term)| (index - start, term)).collect() })
    }

    pub(in crate::judge) fn place(&self, input: &Input) -> Option<usize> {
        index(input)?.checked_sub(self.start)
    }

    /// What an answer must be given for this input's term, if it counts otherwise than the cases.
    pub(in crate::judge) fn counted_otherwise(&self, input: &Input) -> Option<Input> {
        Some(Input::values(vec![Value::int(self.place(input)? + 1 - self.start)]))
    }

    /// Whether the cases hold enough of its first terms to show that they are a sequence.
    pub(in crate::judge) fn is_evident(&self) -> bool {
        (0..FIRST_TERMS).all(|place| self.terms.contains_key(&place))
    }

    /// How many terms an endless list must have to meet the cases.
    pub(in crate::judge) fn length(&self) -> usize {
        self.terms.keys().next_back().map_or(0, |last| MOST_LISTED.min(last + 1))
    }

    /// Whether this input's term comes after all that the cases have.
    pub(in crate::judge) fn is_past_the_cases(&self, input: &Input) -> bool {
        self.place(input).is_some_and(|place| self.terms.range(place..).next().is_none())
    }

    /// How many terms an endless list is asked for, where the cases' are not enough.
    pub(in crate::judge) fn hunted_length(&self) -> usize {
        (FURTHER * self.length()).clamp(LEAST_HUNTED, MOST_LISTED)
    }

    /// About what the cases' terms take to print.
    pub(in crate::judge) fn bytes(&self) -> usize {
        self.length() * (4 + self.terms.values().map(|term| term.to_string().len()).max().unwrap_or(0))
    }

    /// The ways in which a result is a list of terms.
    pub(in crate::judge) fn lists(&self, actual: &Actual<'_>, coercion: Coercion) -> Vec<Vec<Value>> {
        let like = Value::List(self.terms.values().take(1).cloned().collect());
        actual.values(&like, coercion).iter().filter_map(|list| list.items().map(<[Value]>::to_vec)).collect()
    }
}

impl Comparison {
    /// How a list differs from the terms up to this input's, as far as they are known. None if it is right.
    pub(in crate::judge) fn difference_of_terms(
        &self,
        (input, expected): (&Input, &Expected),
        actual: &Actual<'_>,
        coercion: Coercion,
        listing: Listing,
    ) -> Option<Difference> {
        let sequence = self.sequence.as_ref()?;
        let place = sequence.place(input).unwrap_or(0);
        let fault = |terms: Vec<Value>| {
            if terms.len() <= place || listing == Listing::First && terms.len() > place + 1 {
                let why = format!("expected the first {}, but there are {}", count(place + 1, "term"), terms.len());
                return Some(Difference::Values(Value::List(terms), Spot::whole(why)));
            }
            // An endless list is the same for every case, and so has each term checked once.
            let earlier = sequence.terms.range(..if listing == Listing::First { place } else { 0 });
            let mut known = earlier.map(|(&at, term)| (at, term)).chain(expected.value().map(|term| (place, term)));
            known.find_map(|(at, term)| {
                let (taken, spot) = super::values::difference(term, &terms[at], self.slack, coercion)?;
                Some(Difference::Values(taken, Spot::whole(format!("as term {} of its list: {}", at + 1, spot.why))))
            })
        };
        let faults = sequence.lists(actual, coercion).into_iter().map(fault).collect::<Option<Vec<_>>>()?;
        let no_list = || Difference::Values(actual.plain(), Spot::whole("it is no list of terms"));
        Some(faults.into_iter().next().unwrap_or_else(no_list))
    }
}

//! How a solution is given an input, and where its result is found.

mod form;
pub(in crate::judge) mod notation;
mod offer;
mod parts;
mod wording;

use std::borrow::Cow;

use itertools::Itertools;
use num_bigint::Sign;
use serde::{Deserialize, Serialize};

use form::Form;
pub(in crate::judge) use form::bare;
pub(in crate::judge) use offer::{Offer, for_a_sequence, runs_on_text};

use crate::input::value::Value;
use crate::lang::{Numerals, Request};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::judge) struct Convention {
    /// Which of the driver's entries is called.
    pub(in crate::judge) entry: usize,
    pub(in crate::judge) style: Style,
    /// For each parameter, the argument that it gets, and in what form. With none, all are as given. An argument that
    /// is given in parts is there once for each.
    parameters: Vec<(usize, Form)>,
    pub(in crate::judge) channel: Channel,
    pub(in crate::judge) listing: Listing,
    /// What is added to the index of a sequence's term.
    shift: i8,
}

/// Which terms of a sequence a solution gives.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::judge) enum Listing {
    #[default]
    One,
    First,
    Endless,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::judge) enum Style {
    /// A program that reads a board or a text from stdin, as it is.
    #[default]
    Text,
    Lines,
    UnendedLines,
    Paragraphs,
    OneLine,
    CommaLine,
    ListLine,
    /// Each number is one byte of stdin.
    Bytes,
    CommandLine,
    /// The first parameter on stdin, and the rest on the command line.
    StdinAndCommandLine,
    Spread,
    Curried,
    /// So many arguments in one call, and the rest in the next.
    Split(usize),
    InOneList,
    /// After so many arguments, numbers two by two, as points are. An odd one stands alone.
    InPairs(usize),
    CurriedPairs(usize),
    /// The items of its lists stand among the other arguments: all at once, one at a time, or in one list.
    ListSpread,
    CurriedItems,
    ItemsInOneList,
    ThenEmptyCall,
    /// An empty list follows its arguments, for it to leave its result in.
    WithRoom,
    /// It takes no input, but has a parameter.
    Unused,
    /// The input is an empty text, and it has no parameter.
    Bare,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::judge) enum Channel {
    #[default]
    Printed,
    Returned,
    /// Left in this parameter.
    Argument(usize),
    /// Yes is to end normally, or to end with an error.
    Success,
    Error,
    /// The exit status is the number.
    Status,
    /// A program prints it there, and nothing on stdout.
    Stderr,
    /// A program prints its numbers in this way.
    Numbers(Numerals),
}

impl Channel {
    /// Whether it takes a run of its own, which is made only for a program that otherwise prints nothing.
    pub(in crate::judge) fn is_for_silent_programs(self) -> bool {
        matches!(self, Channel::Status | Channel::Stderr)
    }
}

/// Whether a text is given with its final newline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::judge) enum Ending {
    Newline,
    Bare,
    /// It is given as rows.
    Neither,
}

impl Style {
    pub(in crate::judge) fn is_call(self) -> bool {
        use Style::*;
        self.is_curried()
            || self.spreads()
            || matches!(self, Spread | InOneList | InPairs(_) | WithRoom | Unused | Bare)
    }

    pub(in crate::judge) fn spreads(self) -> bool {
        matches!(self, Style::ListSpread | Style::CurriedItems | Style::ItemsInOneList)
    }

    pub(in crate::judge) fn is_curried(self) -> bool {
        matches!(
            self,
            Style::Curried | Style::CurriedPairs(_) | Style::CurriedItems | Style::Split(_) | Style::ThenEmptyCall
        )
    }

    /// The parameters that go together: two that it pairs, or one.
    fn paired<T>(self, parameters: &[T]) -> impl Iterator<Item = &[T]> {
        let alone = if let Style::InPairs(alone) | Style::CurriedPairs(alone) = self { alone } else { usize::MAX };
        let (alone, rest) = parameters.split_at(alone.min(parameters.len()));
        alone.chunks(1).chain(rest.chunks(2))
    }

    /// The arguments of each call in turn.
    pub(in crate::judge) fn groups<T>(self, parameters: &[T]) -> Vec<&[T]> {
        match self {
            Style::Curried | Style::CurriedPairs(_) | Style::CurriedItems => parameters.chunks(1).collect(),
            Style::Split(first) => <[_; 2]>::from(parameters.split_at(first.min(parameters.len()))).to_vec(),
            Style::ThenEmptyCall => vec![parameters, &[]],
            _ => vec![parameters],
        }
    }
}

impl Convention {
    /// The first entry, with the arguments as they are.
    pub(in crate::judge) fn plain_call() -> Convention {
        Convention { style: Style::Spread, channel: Channel::Returned, ..Convention::default() }
    }

    fn of((entry, style): (usize, Style), parameters: Vec<(usize, Form)>) -> Convention {
        let channel = if style.is_call() { Channel::Returned } else { Channel::Printed };
        Convention { entry, style, parameters, channel, ..Convention::default() }
    }

    pub(in crate::judge) fn is_in_order(&self) -> bool {
        self.parameters.is_sorted_by_key(|&(argument, _)| argument)
    }

    /// How many arguments it hands over, whole or in parts.
    fn arguments(&self) -> usize {
        self.parameters.iter().map(|(argument, _)| argument + 1).max().unwrap_or(0)
    }

    /// Whether it is a function that takes the arguments in order, and returns its result.
    pub(in crate::judge) fn is_direct(&self) -> bool {
        self.is_in_order() && matches!(self.style, Style::Spread | Style::Curried) && self.channel == Channel::Returned
    }

    pub(in crate::judge) fn with_channel(&self, channel: Channel) -> Convention {
        Convention { channel, ..self.clone() }
    }

    /// Whether the two differ only in where the result is.
    pub(in crate::judge) fn calls_as(&self, other: &Convention) -> bool {
        *self == other.with_channel(self.channel)
    }

    /// Whether every argument from this one on is as given.
    pub(in crate::judge) fn is_as_given_from(&self, first: usize) -> bool {
        self.parameters.iter().all(|&(argument, form)| argument < first || form == Form::Given)
    }

    pub(in crate::judge) fn ending(&self) -> Ending {
        match self.parameters.first() {
            Some((_, Form::Ended)) => Ending::Newline,
            Some((_, Form::Given | Form::Characters | Form::Codes)) => Ending::Bare,
            _ => Ending::Neither,
        }
    }

    pub(in crate::judge) fn uses_codes(&self) -> bool {
        self.parameters.iter().any(|(_, form)| form.uses_codes())
    }

    /// How many of its arguments are converted. Those in one form count once, and a text's final newline is free.
    pub(in crate::judge) fn conversions(&self) -> usize {
        let converted = self.parameters.iter().filter(|(_, form)| !matches!(form, Form::Given | Form::Ended));
        converted.unique_by(|(argument, _)| argument).unique_by(|(_, form)| form).count()
    }

    pub(in crate::judge) fn uses_digits(&self) -> bool {
        self.parameters.iter().any(|(_, form)| matches!(form, Form::Digits | Form::DigitCharacters))
    }

    pub(in crate::judge) fn uses_fractions(&self) -> bool {
        self.parameters.iter().any(|(_, form)| *form == Form::Fraction)
    }

    pub(in crate::judge) fn has_quotes(&self) -> bool {
        self.parameters.iter().any(|(_, form)| *form == Form::Quoted)
    }

    /// Whether its result is anywhere but returned or printed.
    pub(in crate::judge) fn has_other_place(&self) -> bool {
        !matches!(self.channel, Channel::Returned | Channel::Printed)
    }

    pub(in crate::judge) fn as_given(&self) -> Convention {
        let parameters = self.parameters.iter().map(|&(argument, _)| (argument, Form::Given)).unique().collect();
        let style = match self.style {
            Style::Bytes => Style::Lines,
            Style::InPairs(_) | Style::CurriedPairs(_) | Style::ItemsInOneList => Style::Spread,
            style => style,
        };
        let channel = if let Channel::Numbers(_) = self.channel { Channel::Printed } else { self.channel };
        Convention { parameters, style, channel, ..self.clone() }
    }

    /// The values that it is handed. None if an argument has no such form.
    pub(in crate::judge) fn values<'a>(&self, arguments: Cow<'a, [Value]>) -> Option<Cow<'a, [Value]>> {
        let arguments: Cow<'a, [Value]> = match (self.listing, &*arguments) {
            (Listing::Endless, _) => {
                return Some(Vec::from_iter((self.style == Style::Unused).then_some(Value::Null)).into());
            }
            (_, [Value::Int(index)]) if self.shift != 0 => {
                vec![Value::Int(Some(index + self.shift).filter(|index| index.sign() != Sign::Minus)?)].into()
            }
            _ => arguments,
        };
        let formed = |&(argument, form): &(usize, Form)| form.apply(arguments.get(argument)?);
        let values: Cow<'_, [Value]> = match self.is_in_order() && self.is_as_given_from(0) {
            true => arguments,
            false if self.arguments() != arguments.len() => return None,
            false => self.parameters.iter().map(formed).collect::<Option<_>>()?,
        };
        let values = match self.style.spreads() {
            true if values.iter().all(|value| value.items().is_none()) => return None,
            true => values.iter().flat_map(|it| it.items().unwrap_or(std::slice::from_ref(it))).cloned().collect(),
            false => values,
        };
        Some(match self.style {
            Style::InOneList | Style::ItemsInOneList => vec![Value::List(values.into_owned())].into(),
            Style::InPairs(_) | Style::CurriedPairs(_) => self
                .style
                .paired(&values)
                .map(|it| if let [alone] = it { alone.clone() } else { Value::List(it.to_vec()) })
                .collect(),
            Style::WithRoom => values.iter().cloned().chain([Value::List(Vec::new())]).collect(),
            Style::Unused => vec![Value::Null].into(),
            Style::Bare => Vec::new().into(),
            _ => values,
        })
    }

    /// What a program is given.
    pub(in crate::judge) fn request(&self, values: &[Value]) -> Option<Request<'static>> {
        let on_stdin = match self.style {
            Style::Bytes => return Some(Request { input: notation::as_bytes(values)?.into(), ..Request::default() }),
            Style::CommandLine => 0,
            Style::StdinAndCommandLine => 1,
            _ => values.len(),
        };
        let is_items = |at: usize| self.parameters.get(at).is_some_and(|(_, form)| form.is_items());
        let split = |(at, word): (usize, String)| {
            if is_items(at) { word.lines().map(str::to_owned).collect() } else { vec![word] }
        };
        let arguments: Vec<String> = (on_stdin..).zip(values.iter().skip(on_stdin).map(bare)).flat_map(split).collect();
        // The kernel takes no more than this.
        let fits = arguments.iter().map(|word| word.len() + 9).sum::<usize>() < 120 << 10
            && !arguments.concat().contains('\0');
        let words = || values.iter().take(on_stdin).map(bare);
        let input = match self.style {
            Style::UnendedLines => words().join("\n"),
            Style::Paragraphs => words().map(|word| word + "\n\n").collect(),
            Style::OneLine => words().join(" ") + "\n",
            Style::CommaLine => words().join(",") + "\n",
            Style::ListLine => format!("{}\n", Value::List(values.to_vec())),
            _ => words().map(|word| word + "\n").collect(),
        };
        fits.then(|| Request { input: input.into_bytes().into(), arguments, ..Request::default() })
    }
}

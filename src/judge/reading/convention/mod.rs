//! How a solution is given an input, and where its result is found.

mod form;
mod offer;

use std::borrow::Cow;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use form::Form;
pub(in crate::judge) use form::bare;
pub(in crate::judge) use offer::Offer;

use crate::input::value::Value;
use crate::lang::Request;
use crate::lang::drivers::protocol::Entry;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(in crate::judge) struct Convention {
    /// Which of the driver's entries is called.
    pub(in crate::judge) entry: usize,
    pub(in crate::judge) style: Style,
    /// For each parameter, the argument that it gets, and in what form. With none, all are as given.
    parameters: Vec<(usize, Form)>,
    pub(in crate::judge) channel: Channel,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(in crate::judge) enum Style {
    /// A program that reads a board or a text from stdin, as it is.
    #[default]
    Text,
    Lines,
    UnendedLines,
    OneLine,
    CommaLine,
    CommandLine,
    Spread,
    Curried,
    /// So many arguments in one call, and the rest in the next.
    Split(usize),
    InOneList,
    ListSpread,
    ThenEmptyCall,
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
        !matches!(
            self,
            Style::Text | Style::Lines | Style::UnendedLines | Style::OneLine | Style::CommaLine | Style::CommandLine
        )
    }

    /// The arguments of each call in turn.
    pub(in crate::judge) fn groups<T>(self, parameters: &[T]) -> Vec<&[T]> {
        match self {
            Style::Curried => parameters.chunks(1).collect(),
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

    pub(in crate::judge) fn is_in_order(&self) -> bool {
        self.parameters.iter().enumerate().all(|(at, &(argument, _))| at == argument)
    }

    /// Whether it is a function that takes the arguments in order, and returns its result.
    pub(in crate::judge) fn is_direct(&self) -> bool {
        self.is_in_order() && matches!(self.style, Style::Spread | Style::Curried) && self.channel == Channel::Returned
    }

    /// Whether the two differ only in where the result is.
    pub(in crate::judge) fn calls_as(&self, other: &Convention) -> bool {
        *self == Convention { channel: self.channel, ..other.clone() }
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

    /// Whether it hands a function a list of numbers in another form.
    pub(in crate::judge) fn reforms_numbers(&self, samples: &[&[Value]]) -> bool {
        fn holds_numbers(value: &Value) -> bool {
            value.items().is_some_and(|items| {
                items.iter().any(|item| matches!(item, Value::Int(_) | Value::Float(_)) || holds_numbers(item))
            })
        }
        let is_of_numbers =
            |argument: usize| samples.iter().filter_map(|sample| sample.get(argument)).any(holds_numbers);
        self.style.is_call()
            && self.parameters.iter().any(|&(argument, form)| form != Form::Given && is_of_numbers(argument))
    }

    /// The values that it is handed. None if an argument has no such form.
    pub(in crate::judge) fn values<'a>(&self, arguments: &'a [Value]) -> Option<Cow<'a, [Value]>> {
        let formed = |&(argument, form): &(usize, Form)| form.apply(arguments.get(argument)?);
        let values: Cow<'_, [Value]> = match self.is_in_order() && self.is_as_given_from(0) {
            true => arguments.into(),
            false => self
                .parameters
                .iter()
                .map(formed)
                .collect::<Option<Vec<_>>>()
                .filter(|values| values.len() == arguments.len())?
                .into(),
        };
        Some(match self.style {
            Style::InOneList => vec![Value::List(values.into_owned())].into(),
            Style::ListSpread if values.iter().all(|value| value.items().is_none()) => return None,
            Style::ListSpread => {
                values.iter().flat_map(|value| value.items().unwrap_or(std::slice::from_ref(value))).cloned().collect()
            }
            Style::Unused => vec![Value::Null].into(),
            Style::Bare => Vec::new().into(),
            _ => values,
        })
    }

    /// What a program is given.
    pub(in crate::judge) fn request(&self, values: &[Value]) -> Option<Request<'static>> {
        let words = || values.iter().map(bare);
        let input = match self.style {
            Style::CommandLine => {
                let is_items = |at: usize| self.parameters.get(at).is_some_and(|&(_, form)| form == Form::Lines);
                let split = |(at, word): (usize, String)| {
                    if is_items(at) { word.lines().map(str::to_owned).collect() } else { vec![word] }
                };
                let arguments: Vec<String> = words().enumerate().flat_map(split).collect();
                // The kernel takes no more than this.
                let fits = arguments.iter().map(|word| word.len() + 9).sum::<usize>() < 120 << 10
                    && !arguments.concat().contains('\0');
                return fits.then(|| Request { arguments, ..Request::default() });
            }
            Style::UnendedLines => words().join("\n"),
            Style::OneLine => words().join(" ") + "\n",
            Style::CommaLine => words().join(",") + "\n",
            _ => words().map(|word| word + "\n").collect(),
        };
        Some(Request { input: input.into_bytes().into(), ..Request::default() })
    }

    /// As the call would be written, with these for its parameters.
    pub(in crate::judge) fn written(&self, name: &str, parameters: &[String]) -> String {
        let groups = self.style.groups(parameters);
        format!("{name}{}", groups.iter().map(|group| format!("({})", group.join(","))).join(""))
    }

    /// The setting that pins it, such as `f(b)(digits(a))->printed`.
    pub(in crate::judge) fn signature(&self, entry: Option<&Entry>) -> String {
        let letter = |argument: usize| {
            if argument < 26 { char::from(b'a' + argument as u8).to_string() } else { format!("a{argument}") }
        };
        let named = |&(argument, form): &(usize, Form)| match form.names().0 {
            "" => letter(argument),
            form => format!("{form}({})", letter(argument)),
        };
        let parameters: Vec<String> = self.parameters.iter().map(named).collect();
        let call = match self.style {
            Style::Text | Style::Lines => self.written("stdin", &parameters),
            Style::UnendedLines => self.written("stdin-unended", &parameters),
            Style::OneLine => self.written("stdin-line", &parameters),
            Style::CommaLine => self.written("stdin-commas", &parameters),
            Style::CommandLine => self.written("argv", &parameters),
            Style::InOneList => format!("f([{}])", parameters.join(",")),
            Style::ListSpread if parameters.len() > 1 => format!("f(*({}))", parameters.join(",")),
            Style::ListSpread => format!("f(*{})", parameters.join(",")),
            Style::Unused => "f(null)".to_owned(),
            Style::Bare => "f()".to_owned(),
            _ => self.written("f", &parameters),
        };
        let channel = match self.channel {
            Channel::Printed if self.style.is_call() => "->printed".to_owned(),
            Channel::Argument(at) => {
                format!("->{}", letter(self.parameters.get(at).map_or(at, |&(argument, _)| argument)))
            }
            _ => String::new(),
        };
        let note = entry.filter(|entry| !entry.note.is_empty()).map(|entry| format!(" with {}", entry.note));
        call + &channel + &note.unwrap_or_default()
    }

    /// What is unusual about it, in words.
    pub(in crate::judge) fn notes(&self, entry: Option<&Entry>) -> Vec<String> {
        let style = match self.style {
            Style::Text | Style::Spread | Style::Bare => "",
            Style::Lines if self.parameters.is_empty() => "",
            Style::Lines => "reads stdin",
            Style::UnendedLines => "reads stdin without a final newline",
            Style::OneLine => "reads one line",
            Style::CommaLine => "reads one line with commas",
            Style::CommandLine => "takes command-line arguments",
            Style::Curried => "curried",
            Style::Split(_) => "partly curried",
            Style::InOneList => "arguments in one list",
            Style::ListSpread if self.parameters.len() > 1 => "its lists spread out",
            Style::ListSpread => "its list spread out",
            Style::ThenEmptyCall => "called again with no arguments",
            Style::Unused => "an unused argument",
        };
        let order = match self.parameters.len() {
            _ if self.is_in_order() => String::new(),
            2 => "arguments swapped".to_owned(),
            _ => {
                format!("arguments in the order {}", self.parameters.iter().map(|(argument, _)| argument + 1).join(" "))
            }
        };
        let name = |argument: usize| {
            if self.parameters.len() == 1 { "input".to_owned() } else { format!("argument {}", argument + 1) }
        };
        let changed = self.parameters.iter().filter(|(_, form)| *form != Form::Given);
        let forms = changed.map(|&(argument, form)| format!("{} {}", name(argument), form.names().1));
        let channel = match self.channel {
            Channel::Printed if self.style.is_call() => "prints its result".to_owned(),
            Channel::Argument(at) => {
                format!("result left in its {}", name(self.parameters.get(at).map_or(at, |&(argument, _)| argument)))
            }
            _ => String::new(),
        };
        let note = entry.map(|entry| entry.note.clone()).unwrap_or_default();
        [style.to_owned(), order]
            .into_iter()
            .chain(forms)
            .chain([note, channel])
            .filter(|note| !note.is_empty())
            .collect()
    }
}

//! A convention as a `signature`, and in words.

use itertools::Itertools;

use super::{Channel, Convention, Form, Listing, Style};
use crate::lang::drivers::protocol::Entry;

/// The arguments that a signature names, in its order: by their letters in a call, or by their numbers in words.
pub(super) fn order_in(signature: &str) -> Vec<usize> {
    if let Some((_, numbers)) = signature.split_once("in the order") {
        return numbers
            .split([' ', ','])
            .skip(1)
            .map_while(|word| word.parse::<usize>().ok()?.checked_sub(1))
            .collect();
    }
    let call = signature.split_once('(').map_or("", |(_, rest)| rest.split("->").next().unwrap_or(rest));
    let argument = |word: &str| match word.as_bytes() {
        [letter @ b'a'..=b'z'] => Some(usize::from(letter - b'a')),
        _ => word.strip_prefix('a')?.parse().ok(),
    };
    call.split(|found: char| !found.is_alphanumeric()).filter_map(argument).unique().collect()
}

impl Convention {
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
        let shift = if self.shift == 0 { String::new() } else { format!("{:+}", self.shift) };
        let named = |&(argument, form): &(usize, Form)| match form.names().0 {
            "" => letter(argument) + &shift,
            form => format!("{form}({}{shift})", letter(argument)),
        };
        let parameters: Vec<String> = self.parameters.iter().map(named).collect();
        let call = match self.style {
            Style::Text | Style::Lines => self.written("stdin", &parameters),
            Style::UnendedLines => self.written("stdin-unended", &parameters),
            Style::Paragraphs => self.written("stdin-apart", &parameters),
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
            Channel::Success => "->success".to_owned(),
            Channel::Error => "->error".to_owned(),
            Channel::Status => "->status".to_owned(),
            _ => String::new(),
        };
        let listing = match self.listing {
            Listing::One => "",
            Listing::First => " first terms",
            Listing::Endless => " all terms",
        };
        let note = entry.filter(|entry| !entry.note.is_empty()).map(|entry| format!(" with {}", entry.note));
        call + &channel + listing + &note.unwrap_or_default()
    }

    /// What is unusual about it, in words.
    pub(in crate::judge) fn notes(&self, entry: Option<&Entry>) -> Vec<String> {
        let style = match self.style {
            Style::Text | Style::Spread | Style::Bare => "",
            Style::Lines if self.parameters.is_empty() => "",
            Style::Lines => "reads stdin",
            Style::UnendedLines => "reads stdin without a final newline",
            Style::Paragraphs => "reads stdin with a blank line after each argument",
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
            Channel::Success => "yes by ending normally, no by an error".to_owned(),
            Channel::Error => "yes by an error, no by ending normally".to_owned(),
            Channel::Status => "result by exit status".to_owned(),
            _ => String::new(),
        };
        let terms = match (self.listing, self.shift) {
            (Listing::One, 0) => "",
            (Listing::One, ..0) => "counts from 0",
            (Listing::One, _) => "counts from 1",
            (Listing::First, _) => "gives the first terms",
            (Listing::Endless, _) => "gives the terms without end",
        };
        let note = entry.map(|entry| entry.note.clone()).unwrap_or_default();
        [style.to_owned(), order]
            .into_iter()
            .chain(forms)
            .chain([note, terms.to_owned(), channel])
            .filter(|note| !note.is_empty())
            .collect()
    }
}

//! A convention as a `signature`, and in words.

use itertools::{Itertools, chain};

use super::{Channel, Convention, Form, Listing, Style};
use crate::lang::Numerals;
use crate::lang::drivers::protocol::Entry;

/// The arguments that a signature names, in its order: by their letters in a call, or by their numbers in words.
pub(super) fn order_in(signature: &str) -> Vec<usize> {
    if let Some((_, numbers)) = signature.split_once("in the order") {
        let words = numbers.split([' ', ',']).skip(1);
        return words.map_while(|word| word.parse::<usize>().ok()?.checked_sub(1)).collect();
    }
    let call = signature.split_once('(').map_or("", |(_, rest)| rest.split("->").next().unwrap_or(rest));
    let argument = |word: &str| match word.as_bytes() {
        [letter @ b'a'..=b'z'] => Some(usize::from(letter - b'a')),
        _ => word.strip_prefix('a')?.parse().ok(),
    };
    call.split(|found: char| !found.is_alphanumeric()).filter_map(argument).unique().collect()
}

fn letter(argument: usize) -> String {
    if argument < 26 { char::from(b'a' + argument as u8).to_string() } else { format!("a{argument}") }
}

impl Convention {
    /// As the call would be written, with these for its parameters.
    pub(in crate::judge) fn written(&self, name: &str, parameters: &[String]) -> String {
        let groups = self.style.groups(parameters);
        format!("{name}{}", groups.iter().map(|group| format!("({})", group.join(","))).join(""))
    }

    /// The style with these parameters as a signature has it, and in words.
    fn style_names(&self, parameters: &[String]) -> (String, &'static str) {
        let (call, listed) = (|name: &str| self.written(name, parameters), parameters.join(","));
        let joined = |it: &[String]| if let [alone] = it { alone.clone() } else { format!("[{}]", it.join(",")) };
        let paired = || self.written("f", &self.style.paired(parameters).map(joined).collect_vec());
        match self.style {
            Style::Text => (call("stdin"), ""),
            Style::Lines => (call("stdin"), if self.parameters.is_empty() { "" } else { "reads stdin" }),
            Style::UnendedLines => (call("stdin-unended"), "reads stdin without a final newline"),
            Style::Paragraphs => (call("stdin-apart"), "reads stdin with a blank line after each argument"),
            Style::OneLine => (call("stdin-line"), "reads one line"),
            Style::CommaLine => (call("stdin-commas"), "reads one line with commas"),
            Style::ListLine => (format!("stdin([{listed}])"), "reads them in one list"),
            Style::Bytes => (call("stdin-bytes"), "reads each number as a byte"),
            Style::CommandLine => (call("argv"), "takes command-line arguments"),
            Style::StdinAndCommandLine => {
                (call("stdin-argv"), "reads the first from stdin, and takes the rest as arguments")
            }
            Style::Spread => (call("f"), ""),
            Style::Curried => (call("f"), "curried"),
            Style::Split(_) => (call("f"), "partly curried"),
            Style::InOneList => (format!("f([{listed}])"), "arguments in one list"),
            Style::InPairs(_) => (paired(), "arguments in pairs"),
            Style::CurriedPairs(_) => (paired(), "curried, in pairs"),
            Style::ListSpread if self.parameters.len() > 1 => (format!("f(*({listed}))"), "its lists spread out"),
            Style::ListSpread => (format!("f(*{listed})"), "its list spread out"),
            Style::CurriedItems => (format!("f-curried(*({listed}))"), "curried, an item at a time"),
            Style::ItemsInOneList => (format!("f([*({listed})])"), "all items in one list"),
            Style::ThenEmptyCall => (call("f"), "called again with no arguments"),
            Style::WithRoom => {
                (self.written("f", &[parameters, &["[]".to_owned()]].concat()), "result left in a further list")
            }
            Style::Unused => ("f(null)".to_owned(), "an unused argument"),
            Style::Bare => ("f()".to_owned(), ""),
        }
    }

    /// The same for where its result is.
    fn channel_names(&self) -> [String; 2] {
        match self.channel {
            Channel::Printed if self.style.is_call() => ["->printed", "prints its result"].map(String::from),
            Channel::Argument(at) if self.style != Style::WithRoom => {
                let argument = self.parameters.get(at).map_or(at, |&(argument, _)| argument);
                [format!("->{}", letter(argument)), format!("result left in its {}", self.name_of(argument))]
            }
            Channel::Success => ["->success", "yes by ending normally, no by an error"].map(String::from),
            Channel::Error => ["->error", "yes by an error, no by ending normally"].map(String::from),
            Channel::Status => ["->status", "result by exit status"].map(String::from),
            Channel::Stderr => ["->stderr", "result on stderr"].map(String::from),
            Channel::Numbers(Numerals::Unary) => ["->unary", "result in unary"].map(String::from),
            Channel::Numbers(Numerals::Bytes) => ["->bytes", "prints each number as a byte"].map(String::from),
            _ => Default::default(),
        }
    }

    fn name_of(&self, argument: usize) -> String {
        if self.arguments() == 1 { "input".to_owned() } else { format!("argument {}", argument + 1) }
    }

    /// In words, the form of an argument or its parts. Nothing if it is as given.
    fn form_of(&self, argument: usize) -> String {
        let forms = self.parameters.iter().filter(|(at, _)| *at == argument).map(|(_, form)| form.names().1);
        let part = |words: &'static str| if words.is_empty() { "itself" } else { words.trim_start_matches("as ") };
        match forms.collect_vec()[..] {
            [""] => String::new(),
            [words] => format!("{} {words}", self.name_of(argument)),
            ref parts => format!("{} as {}", self.name_of(argument), parts.iter().copied().map(part).join(" and ")),
        }
    }

    /// The setting that pins it, such as `f(b)(digits(a))->printed`.
    pub(in crate::judge) fn signature(&self, entry: Option<&Entry>) -> String {
        let shift = if self.shift == 0 { String::new() } else { format!("{:+}", self.shift) };
        let named = |&(argument, form): &(usize, Form)| match form.names().0 {
            "" => letter(argument) + &shift,
            form => format!("{form}({}{shift})", letter(argument)),
        };
        let (call, _) = self.style_names(&self.parameters.iter().map(named).collect_vec());
        let [channel, _] = self.channel_names();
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
        let ((_, style), [_, channel]) = (self.style_names(&[]), self.channel_names());
        let arguments = self.parameters.iter().map(|&(argument, _)| argument).unique().collect_vec();
        let order = match arguments.len() {
            _ if arguments.is_sorted() => String::new(),
            2 => "arguments swapped".to_owned(),
            _ => format!("arguments in the order {}", arguments.iter().map(|at| at + 1).join(" ")),
        };
        let forms = arguments.iter().map(|&argument| self.form_of(argument));
        let terms = match (self.listing, self.shift) {
            (Listing::One, 0) => "",
            (Listing::One, ..0) => "counts from 0",
            (Listing::One, _) => "counts from 1",
            (Listing::First, _) => "gives the first terms",
            (Listing::Endless, _) => "gives the terms without end",
        };
        let note = entry.map(|entry| entry.note.clone()).unwrap_or_default();
        let notes = chain!([style.to_owned(), order], forms, [note, terms.to_owned(), channel]);
        notes.filter(|note| !note.is_empty()).collect()
    }
}

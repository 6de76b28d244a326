//! What caddie and a driver say to each other. `src/manual/drivers.md` describes it.

use std::hash::{BuildHasher, RandomState};
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use bstr::ByteSlice;
use itertools::Itertools;
use serde::Deserialize;

use super::helpers::{Definition, needed_by, without_helpers};
use crate::input::value::{Value, json, quick};
use crate::lang::run::program::Request;
use crate::lang::table::Template;
use crate::sandbox::Launch;
use crate::text::pattern;

const MOST_ENTRIES: usize = 64;
const BARE: &str = "\0\x1e";
/// A driver learns the rest from its environment and keeps it from the answer, which so cannot print a record.
static SECRET: LazyLock<String> = LazyLock::new(|| format!("{BARE}{:016x}", RandomState::new().hash_one(())));

/// The launch, with the secret for its records.
pub(in crate::lang) fn told_the_mark(driver: &Launch) -> Launch {
    let mut driver = driver.clone();
    driver.environment.push(("CADDIE_MARK".into(), SECRET[BARE.len()..].into()));
    driver
}

/// What one driver's records start with.
#[derive(Clone, Copy)]
pub(in crate::lang) struct RecordMark(&'static str);

/// Where a record is in a driver's output.
pub(in crate::lang) struct Record {
    /// All before it was printed by the answer.
    pub(in crate::lang) start: usize,
    pub(in crate::lang) json: Range<usize>,
}

impl RecordMark {
    /// A driver of the user's own need not use the secret.
    pub(in crate::lang) fn in_use(output: &[u8]) -> RecordMark {
        let is_secret = output.starts_with(SECRET.as_bytes()) || output.contains_str(&SECRET[BARE.len()..]);
        RecordMark(if is_secret { &SECRET } else { BARE })
    }

    /// If all of it is there.
    pub(in crate::lang) fn first_record(self, output: &[u8]) -> Option<Record> {
        // Most calls print nothing, and a search costs more to set up than they take.
        let start = if output.starts_with(self.0.as_bytes()) { 0 } else { output.find(self.0)? };
        let json = start + self.0.len();
        Some(Record { start, json: json..json + output[json..].find_byte(b'\n')? })
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, remote = "Self")]
pub(crate) struct Greeting {
    pub(crate) entries: Vec<Entry>,
    /// In the order of the source. With none, the driver has left out the helpers itself.
    definitions: Vec<Definition>,
    /// Whether the source has no way to read input, so that its statements can only try its functions out.
    inputless: bool,
    /// Whether the source does nothing but define, so that it would give no result as a program.
    pub(crate) only_function: bool,
    /// Whether what reads stdin finds the arguments there.
    pub(crate) feeds_stdin: bool,
    /// Whether its state is undone by starting it again, and not by a flag.
    pub(crate) restart: bool,
    /// Whether no call can leave anything to the next, so that none need be made afresh.
    pub(crate) stateless: bool,
    /// After so many replies, it may hold some back while it makes the next calls.
    pub(in crate::lang) prompt: Option<usize>,
    pub(crate) error: Option<String>,
    pub(crate) line: Option<usize>,
    pub(crate) column: Option<usize>,
    pub(crate) syntax: bool,
    /// What writes its requests, if no driver reads them as JSON.
    #[serde(skip)]
    pub(in crate::lang) template: Option<Arc<Template>>,
}

/// One thing to call, in one way that only its language knows of.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Entry {
    /// Each function has its own, and that of the likeliest unnamed one is empty.
    pub(crate) name: String,
    pub(crate) note: String,
    /// For a harness: the type of each parameter, if the language has types.
    pub(in crate::lang) types: Vec<String>,
    pub(crate) least: usize,
    pub(crate) most: Option<usize>,
    /// Whether its types lose something of the arguments, as a set loses their order.
    pub(crate) lossy: bool,
    /// Its place among all that the driver listed.
    #[serde(skip)]
    number: usize,
}

impl<'de> Deserialize<'de> for Greeting {
    fn deserialize<D: serde::Deserializer<'de>>(json: D) -> Result<Greeting, D::Error> {
        Greeting::deserialize(json).map(Greeting::without_helpers)
    }
}

impl Entry {
    pub(crate) fn takes(&self, arguments: usize) -> bool {
        (self.least..=self.most.unwrap_or(usize::MAX)).contains(&arguments)
    }
}

#[derive(Default)]
pub(crate) struct Call<'a> {
    pub(crate) entry: usize,
    /// Each group is applied to the result of the last.
    pub(crate) groups: &'a [&'a [Value]],
    pub(crate) reports_arguments: bool,
    /// Whether what earlier calls left must be undone first.
    pub(crate) is_afresh: bool,
    pub(crate) most_items: Option<usize>,
}

impl Greeting {
    pub(in crate::lang) fn read(output: &[u8]) -> Option<Greeting> {
        let Record { start, json } = RecordMark::in_use(output).first_record(output)?;
        let greeting: Greeting = serde_json::from_slice(&output[json]).ok()?;
        let is_silent = start == 0 || output[..start] == SECRET.as_bytes()[BARE.len()..];
        Some(Greeting { only_function: greeting.only_function && is_silent, ..greeting })
    }

    /// Without the entries of helpers, and with each function's likeliest entry before any function's next.
    fn without_helpers(mut self) -> Greeting {
        self.entries.iter_mut().zip(0..).for_each(|(entry, number)| entry.number = number);
        if !self.definitions.is_empty() {
            let functions = self.entries.iter().map(|entry| entry.name.as_str()).collect_vec();
            let mut answers = without_helpers(&functions, &self.definitions);
            let untried = without_helpers(&functions, &needed_by(&functions, &self.definitions));
            // A statement that calls one may have got its input in some way that the driver does not know.
            self.only_function &= answers == untried;
            if answers.is_empty() && self.inputless {
                answers = untried;
            }
            let entries_of = |name| self.entries.iter().filter(move |entry| entry.name == name).enumerate();
            let ways = answers.into_iter().take(MOST_ENTRIES).flat_map(entries_of).sorted_by_key(|(way, _)| *way);
            self.entries = ways.map(|(_, entry)| entry.clone()).collect();
        }
        self.entries.truncate(MOST_ENTRIES);
        let mut unnamed = Vec::new();
        for Entry { name, note, .. } in &mut self.entries {
            unnamed.extend(name.is_empty().then_some(&*note));
            *name = match unnamed.iter().filter(|seen| name.is_empty() && **seen == note).count() {
                0 | 1 => name.split('/').next().unwrap_or_default().to_owned(),
                place => format!("unnamed function {place} from the end"),
            };
        }
        Greeting { error: self.error.filter(|_| self.entries.is_empty()), ..self }
    }

    pub(crate) fn request(&self, call: &Call<'_>) -> Request<'static> {
        let flags = u8::from(call.reports_arguments) + 2 * u8::from(call.is_afresh && !self.restart);
        let line = match &self.template {
            Some(template) => template.line(call, flags).into_bytes(),
            None => self.json_line(call, flags),
        };
        Request { input: line.into(), needs_new_process: call.is_afresh && self.restart, ..Request::default() }
    }

    fn json_line(&self, call: &Call<'_>, flags: u8) -> Vec<u8> {
        let mut line = Vec::with_capacity(128);
        line.push(b'[');
        quick::write_digits(self.entries.get(call.entry).map_or(call.entry, |entry| entry.number) as u64, &mut line);
        line.extend([b',', b'0' + flags, b',', b'[']);
        for (at, group) in call.groups.iter().enumerate() {
            line.extend((at > 0).then_some(b','));
            quick::write_list(group, &mut line);
        }
        line.push(b']');
        line.extend(call.most_items.iter().flat_map(|most| format!(",{most}").into_bytes()));
        line.extend(b"]\n");
        line
    }
}

/// By the language's own test, if it has one for that value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Truth {
    True,
    False,
    Unknown,
}

impl From<bool> for Truth {
    fn from(holds: bool) -> Truth {
        if holds { Truth::True } else { Truth::False }
    }
}

/// Whether a value that JSON cannot hold is a function, as a call gives that has had only some of its arguments.
pub(crate) fn shows_a_function(shown: &str) -> bool {
    pattern!(r"(?i)^(?:a )?function|^closure").is_match(shown)
}

pub(crate) enum Reply {
    Returned {
        result: Value,
        truth: Truth,
        arguments: Vec<Value>,
    },
    Failed(String),
    /// The arguments cannot be had in the function's types.
    Unfit(String),
    /// The process ended first.
    None,
}

impl Reply {
    /// What a call printed, and its reply.
    pub(crate) fn read(output: &[u8]) -> (&[u8], Reply) {
        let Some(record) = RecordMark::in_use(output).first_record(output) else { return (output, Reply::None) };
        let (printed, json) = (&output[..record.start], &output[record.json]);
        if let Some(reply) = Reply::usual(json) {
            return (printed, reply);
        }
        let read = serde_json::from_slice(json).map_err(|error| error.to_string()).and_then(Reply::of);
        (printed, read.unwrap_or_else(|cause| Reply::Failed(format!("its result cannot be read: {cause}"))))
    }

    /// What a call printed before its reply, which may have been cut short.
    pub(crate) fn printed_before(output: &[u8]) -> &[u8] {
        &output[..output.find(RecordMark::in_use(output).0).unwrap_or(output.len())]
    }

    fn usual(json: &[u8]) -> Option<Reply> {
        let (result, truth) = match quick::read(json.strip_prefix(b"[")?)? {
            (result, b",1]") => (result, Truth::True),
            (result, b",0]") => (result, Truth::False),
            (result, b",null]") => (result, Truth::Unknown),
            _ => return None,
        };
        Some(Reply::Returned { result, truth, arguments: Vec::new() })
    }

    fn of(reply: serde_json::Value) -> Result<Reply, String> {
        let said = |key: &str| reply[key].as_str().map(str::to_owned);
        if let Some(stopped) = said("error").map(Reply::Failed).or_else(|| said("unfit").map(Reply::Unfit)) {
            return Ok(stopped);
        }
        let serde_json::Value::Array(parts) = reply else { return Err("it is no list".to_owned()) };
        let mut parts = parts.into_iter();
        let result = json::convert(parts.next().unwrap_or_default())?;
        let truth = parts
            .next()
            .and_then(|truth| truth.as_bool().or(truth.as_u64().map(|bit| bit > 0)))
            .map_or(Truth::Unknown, Truth::from);
        // Arguments that a call has made unreadable are simply not its result.
        let arguments =
            if let Some(Ok(Value::List(arguments))) = parts.next().map(json::convert) { arguments } else { Vec::new() };
        Ok(Reply::Returned { result, truth, arguments })
    }
}

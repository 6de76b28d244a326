//! The driver of a Rust function: a library, built once, which `rust/templates/caller.rs` links to each
//! answer. So a build costs little more than the answer does, and requests are read by optimised code.
// Not every row of the tables below needs every name that its table offers.
#![allow(unused_variables)]

use std::any::Any;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};
use std::fmt::{Display, Write as _};
use std::fs::File;
use std::hash::Hash;
use std::io::{BufRead, BufReader, Write as _};
use std::marker::PhantomData;
use std::os::fd::{AsFd, AsRawFd, FromRawFd, OwnedFd};
use std::panic::{AssertUnwindSafe, Location, catch_unwind};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::vec::IntoIter;

const RECORD: &str = "\0\x1e";
const MARK: &str = "CADDIE_MARK";
const REPORT_ARGUMENTS: u8 = 1;
const MOST_ITEMS: usize = 1_000_000;
const SIGNATURE_VARIABLE: &str = "CADDIE_SIGNATURE";

pub enum Json {
    Null,
    Bool(bool),
    Number(String),
    Text(String),
    List(Vec<Json>),
    Map(Vec<(String, Json)>),
    /// A last argument that was left out: it starts as zero or empty, and receives the result.
    Blank,
    Byte(u8),
    /// An `Option` or a `Result`, which is true if it holds something.
    Maybe(Option<Box<Json>>),
}

impl Json {
    fn into_items(self) -> Vec<Json> {
        if let Json::List(items) = self { items } else { Vec::new() }
    }
}

// ---- JSON ----

/// Reads one value and the punctuation after it. Requests come from caddie, so they are well formed.
fn parse(rest: &mut &str) -> Json {
    *rest = rest.trim_start();
    let first: u8 = rest.as_bytes()[0];
    let json: Json = if first == b'"' {
        Json::Text(parse_text(rest))
    } else if first == b'[' || first == b'{' {
        let mut items: Vec<Json> = Vec::new();
        *rest = rest[1..].trim_start();
        while !matches!(rest.as_bytes()[0], b']' | b'}') {
            let item: Json = parse(rest);
            items.push(if first == b'{' { Json::List(vec![item, parse(rest)]) } else { item });
        }
        *rest = &rest[1..];
        Json::List(items)
    } else {
        let (word, after): (&str, &str) = rest.split_at(rest.find([',', ']', '}', ' ']).unwrap_or(rest.len()));
        *rest = after;
        match first {
            b'n' => Json::Null,
            b't' | b'f' => Json::Bool(first == b't'),
            _ => Json::Number(word.to_owned()),
        }
    };
    *rest = rest.trim_start_matches([',', ':', ' ']);
    json
}

fn parse_text(rest: &mut &str) -> String {
    let (mut text, mut high): (String, u32) = (String::new(), 0);
    let mut letters: std::str::Chars = rest[1..].chars();
    while let Some(letter) = letters.next() {
        text.push(match letter {
            '"' => break,
            '\\' => match letters.next().unwrap() {
                'n' => '\n',
                't' => '\t',
                'r' => '\r',
                'b' => '\x08',
                'f' => '\x0c',
                'u' => {
                    let unit: u32 = u32::from_str_radix(&letters.as_str()[..4], 16).unwrap();
                    letters = letters.as_str()[4..].chars();
                    let code: u32 = match unit {
                        0xd800..=0xdbff => {
                            high = unit - 0xd800;
                            continue;
                        }
                        0xdc00..=0xdfff => 0x10000 + (high << 10) + unit - 0xdc00,
                        _ => unit,
                    };
                    char::from_u32(code).unwrap()
                }
                other => other,
            },
            other => other,
        });
    }
    *rest = letters.as_str();
    text
}

fn close(bracket: char, out: &mut String) {
    out.truncate(out.trim_end_matches(',').len());
    out.push(bracket);
}

fn write_text(text: &str, out: &mut String) {
    out.push('"');
    for letter in text.chars() {
        match letter {
            '\n' => out.push_str("\\n"),
            '"' | '\\' | '\0'..='\x1f' => write!(out, "\\u{:04x}", letter as u32).unwrap(),
            _ => out.push(letter),
        }
    }
    out.push('"');
}

fn labelled(key: &str, text: &str) -> Json {
    Json::Map(vec![(key.to_owned(), Json::Text(text.to_owned()))])
}

// ---- Arguments ----

/// What the arguments of one call borrow. They are `'static`, so that the result may borrow from them.
pub struct Loans {
    owners: Vec<Box<dyn Any>>,
    /// Each `&mut`, beside the value that it was read from.
    changing: Vec<(*const Json, Box<Current>)>,
    /// They are never freed.
    is_lasting: bool,
}

/// Reads a lent value as it is now.
type Current = dyn Fn() -> Json;

struct Owner<T: ?Sized>(*mut T);

impl<T: ?Sized> Drop for Owner<T> {
    fn drop(&mut self) {
        // SAFETY: it came from a box, the call is over, and the source has nowhere to keep a reference.
        drop(unsafe { Box::from_raw(self.0) })
    }
}

impl Loans {
    fn lend<T: ?Sized + 'static>(&mut self, owned: Box<T>) -> &'static mut T {
        let place: *mut T = Box::into_raw(owned);
        if !self.is_lasting {
            self.owners.push(Box::new(Owner(place)));
        }
        // SAFETY: it lasts as long as the loans do, which is past the call and the reading of its result.
        unsafe { &mut *place }
    }

    fn after(&self, argument: &Json) -> Option<Json> {
        self.changing.iter().find(|loan| std::ptr::eq(loan.0, argument)).map(|loan| loan.1())
    }
}

/// A type that a value can be read as. None means that it would lose something.
#[diagnostic::on_unimplemented(message = "caddie cannot supply an argument of type `{Self}`")]
pub trait Argument: Sized + 'static {
    fn read(json: &Json, loans: &mut Loans) -> Option<Self>;

    /// A text as a list of these.
    fn spell(_: &str) -> Option<Vec<Self>> {
        None
    }
}

fn digits(json: &Json) -> Option<&str> {
    match json {
        Json::Number(digits) => Some(digits.strip_suffix(".0").unwrap_or(digits)),
        Json::Bool(true) => Some("1"),
        Json::Bool(false) | Json::Blank => Some("0"),
        _ => None,
    }
}

/// Each line is the type, with its parameters in front, and how it is read.
macro_rules! arguments {
    ($json:ident, $loans:ident; $([$($generics:tt)*] $type:ty => $read:expr;)*) => {$(
        impl<$($generics)*> Argument for $type {
            fn read($json: &Json, $loans: &mut Loans) -> Option<Self> { Some($read) }
        }
    )*};
}

arguments! {
    json, loans;
    [] () => if let Json::Null = json {} else { return None };
    [] bool => match digits(json)? { "0" => false, "1" => true, _ => return None };
    [] String => match json { Json::Text(text) => text.clone(), _ => Vec::<char>::read(json, loans)?.iter().collect() };
    [] Box<str> => String::read(json, loans)?.into();
    [] std::str::Chars<'static> => <&str>::read(json, loans)?.chars();
    [] std::str::Bytes<'static> => <&str>::read(json, loans)?.bytes();
    [T: Argument] Option<T> => if let Json::Null | Json::Blank = json { None } else { Some(T::read(json, loans)?) };
    [T: Argument] Box<T> => Box::new(T::read(json, loans)?);
    [T: Argument] Box<[T]> => Vec::read(json, loans)?.into();
    [T: Argument, const N: usize] [T; N] => Vec::read(json, loans)?.try_into().ok()?;
    [T: Argument] VecDeque<T> => Vec::read(json, loans)?.into();
    [T: Argument] IntoIter<T> => Vec::read(json, loans)?.into_iter();
    [T: Argument] std::slice::Iter<'static, T> => <&[T]>::read(json, loans)?.iter();
    [T: Argument] Box<dyn Iterator<Item = T>> => Box::new(IntoIter::<T>::read(json, loans)?);
    [T: Argument] &'static mut IntoIter<T> => { let items = Box::read(json, loans)?; loans.lend(items) };
    [T: Argument] &'static mut dyn Iterator<Item = T> => <&mut IntoIter<T>>::read(json, loans)?;
    [T: Argument] std::ops::Range<T> => { let (from, to) = Argument::read(json, loans)?; from..to };
    [T: Argument] std::ops::RangeInclusive<T> => { let (from, to) = Argument::read(json, loans)?; from..=to };
    [T: Argument + Eq + Hash] HashSet<T> => distinct(Vec::read(json, loans)?, HashSet::len)?;
    [T: Argument + Ord] BTreeSet<T> => distinct(Vec::read(json, loans)?, BTreeSet::len)?;
    [K: Argument + Eq + Hash, T: Argument] HashMap<K, T> => distinct(Vec::read(json, loans)?, HashMap::len)?;
    [K: Argument + Ord, T: Argument] BTreeMap<K, T> => distinct(Vec::read(json, loans)?, BTreeMap::len)?;
}

fn distinct<T, Set: FromIterator<T>>(items: Vec<T>, size: fn(&Set) -> usize) -> Option<Set> {
    let count: usize = items.len();
    Some(items.into_iter().collect()).filter(|set| size(set) == count)
}

impl Argument for char {
    fn read(json: &Json, loans: &mut Loans) -> Option<char> {
        if let Json::Text(text) = json { text.parse().ok() } else { None }
    }

    fn spell(text: &str) -> Option<Vec<char>> {
        Some(text.chars().collect())
    }
}

impl Argument for u8 {
    fn read(json: &Json, _: &mut Loans) -> Option<u8> {
        match json {
            Json::Text(text) if text.len() == 1 => Some(text.as_bytes()[0]),
            _ => digits(json)?.parse().ok(),
        }
    }

    fn spell(text: &str) -> Option<Vec<u8>> {
        Some(text.as_bytes().to_vec())
    }
}

impl<T: Argument> Argument for Vec<T> {
    fn read(json: &Json, loans: &mut Loans) -> Option<Vec<T>> {
        let mut list: Vec<T> = Vec::new();
        match json {
            Json::Text(text) => return T::spell(text),
            Json::List(items) => {
                for item in items {
                    list.push(T::read(item, loans)?)
                }
            }
            Json::Blank => {}
            _ => return None,
        }
        Some(list)
    }
}

impl<T: ?Sized + 'static> Argument for &'static T
where
    Box<T>: Argument,
{
    fn read(json: &Json, loans: &mut Loans) -> Option<Self> {
        let owned: Box<T> = Argument::read(json, loans)?;
        Some(loans.lend(owned))
    }
}

impl<T: ?Sized + Output + 'static> Argument for &'static mut T
where
    Box<T>: Argument,
{
    fn read(json: &Json, loans: &mut Loans) -> Option<Self> {
        let owned: Box<T> = Argument::read(json, loans)?;
        let place: *mut T = loans.lend(owned);
        // SAFETY: the function has the only reference, and this one is used after it and its result are gone.
        loans.changing.push((json, Box::new(move || unsafe { &*place }.json())));
        Some(unsafe { &mut *place })
    }
}

// ---- Results ----

pub trait Output {
    fn json(&self) -> Json;
}

fn list<T>(items: impl IntoIterator<Item = T>, each: impl Fn(T) -> Json) -> Json {
    let mut list: Vec<Json> = Vec::new();
    for item in items {
        if list.len() == MOST_ITEMS {
            std::panic::resume_unwind(Box::new("the result has more than a million items"));
        }
        list.push(each(item));
    }
    Json::List(list)
}

/// How many items the request in hand wants of the result's outer iterator, which may have no end.
static WANTED_ITEMS: AtomicUsize = AtomicUsize::new(usize::MAX);

fn float(shown: String) -> Json {
    match shown.as_str() {
        "NaN" => labelled("$", "NaN"),
        "inf" => labelled("$", "Infinity"),
        "-inf" => labelled("$", "-Infinity"),
        _ => Json::Number(shown),
    }
}

macro_rules! outputs {
    ($value:ident; $([$($generics:tt)*] $type:ty => $json:expr;)*) => {$(
        impl<$($generics)*> Output for $type {
            fn json(&self) -> Json { let $value = self; $json }
        }
    )*};
}

outputs! {
    value;
    [] () => Json::Null;
    [] bool => Json::Bool(*value);
    [] u8 => Json::Byte(*value);
    [] char => Json::Text(value.to_string());
    [] str => Json::Text(value.to_owned());
    [] String => Json::Text(value.clone());
    [] std::cmp::Ordering => (*value as i8).json();
    [T: Output + ?Sized] &T => T::json(value);
    [T: Output + ?Sized] &mut T => T::json(value);
    [T: Output + ?Sized] Box<T> => T::json(value);
    [T: Output + ?Sized + ToOwned] std::borrow::Cow<'_, T> => T::json(value);
    [T: Output] std::num::Wrapping<T> => value.0.json();
    [T: Output] Option<T> => Json::Maybe(value.as_ref().map(|inner| Box::new(inner.json())));
    [T: Output, E] Result<T, E> => value.as_ref().ok().json();
    [T: Output] [T] => Json::List(value.iter().map(T::json).collect());
    [T: Output, const N: usize] [T; N] => value[..].json();
    [T: Output] Vec<T> => value[..].json();
    [T: Output] VecDeque<T> => list(value, T::json);
    [T: Output] HashSet<T> => list(value, T::json);
    [T: Output] BTreeSet<T> => list(value, T::json);
    [K: Display, T: Output] HashMap<K, T> => Json::Map(value.iter().map(|(k, v)| (k.to_string(), v.json())).collect());
    [K: Display, T: Output] BTreeMap<K, T> => Json::Map(value.iter().map(|(k, v)| (k.to_string(), v.json())).collect());
}

macro_rules! numbers {
    ($($integer:ty)*; $($float:ty)*) => {
        arguments! { json, loans; $([] $integer => digits(json)?.parse().ok()?;)* }
        outputs! { value; $([] $integer => Json::Number(value.to_string());)* }
        // A fraction becomes the nearest float, as its literal would. An integer must be exact.
        arguments! { json, loans; $([] $float => {
            let (digits, number): (&str, $float) = (digits(json)?, digits(json)?.parse().ok()?);
            let is_integer: bool = matches!(json, Json::Number(whole) if !whole.contains(['.', 'e', 'E']));
            if !number.is_finite() || is_integer && format!("{number:.0}") != digits { return None }
            number
        };)* }
        outputs! { value; $([] $float => float(format!("{value:?}"));)* }
    };
}
numbers!(i8 i16 i32 i64 i128 isize u16 u32 u64 u128 usize; f32 f64);

macro_rules! tuples {
    ($(($($type:ident $item:ident),*))*) => {$(
        arguments! { json, loans; [$($type: Argument),*] ($($type,)*) => {
            let Json::List(items) = json else { return None };
            let [$($item),*] = &items[..] else { return None };
            ($($type::read($item, loans)?,)*)
        }; }
        outputs! { value; [$($type: Output),*] ($($type,)*) => {
            let ($($item,)*) = value;
            Json::List(vec![$($item.json()),*])
        }; }
    )*};
}
tuples!((A a, B b) (A a, B b, C c) (A a, B b, C c, D d) (A a, B b, C c, D d, E e) (A a, B b, C c, D d, E e, F f));

// A result that is no `Output` is read in the first way that suits it. Method lookup takes references off one at
// a time, so the way with the most of them wins. `each` reads what the result holds.
pub struct Way<T>(PhantomData<T>);

pub fn way<T>(_: &T) -> Way<T> {
    Way(PhantomData)
}

macro_rules! ways {
    ($value:ident, $each:ident; $($name:ident [$($bound:tt)*] $way:ty, $type:ty, $item:ty => $json:expr;)*) => {$(
        pub trait $name<T: $($bound)*> {
            fn convert(&self, $value: $type, $each: fn($item) -> Json) -> Json { $json }
        }
        impl<T: $($bound)*> $name<T> for $way {}
    )*};
}

ways! {
    value, each;
    AsOutput [Output] &&&&Way<T>, T, () => value.json();
    AsOption [] &&&Way<Option<T>>, Option<T>, T => Json::Maybe(value.map(|inner| Box::new(each(inner))));
    AsText [Display] &&Way<T>, T, () => Json::Text(value.to_string());
    AsItems [IntoIterator] &Way<T>, T, T::Item =>
        list(value.into_iter().take(WANTED_ITEMS.swap(usize::MAX, Relaxed)), each);
    AsOther [] Way<T>, T, () => labelled("$", std::any::type_name::<T>());
}

/// Looks inside the value once for each star.
#[macro_export]
macro_rules! convert {
    ($value:ident) => { $crate::Json::Null };
    ($value:ident * $($star:tt)*) => {
        (&&&&&$crate::way(&$value)).convert($value, |item| $crate::convert!(item $($star)*))
    };
}

fn truth(result: &Json) -> Option<bool> {
    match result {
        Json::Bool(truth) => Some(*truth),
        Json::Maybe(None) => Some(false),
        Json::Maybe(Some(inner)) => Some(truth(inner).unwrap_or(true)),
        _ => None,
    }
}

// ---- Calls ----

/// Reads all of the arguments, and then applies each group of them to the result of the last. An answer may be an
/// `unsafe fn`.
#[macro_export]
macro_rules! call {
    ($function:ident $(($($name:ident),*))*) => {
        &move |arguments: &[$crate::Json], loans: &mut $crate::Loans| {
            use $crate::{AsItems, AsOption, AsOther, AsOutput, AsText};
            let [$($($name,)*)*] = arguments else { return None };
            $($(let $name = $crate::Argument::read($name, loans)?;)*)*
            let result = unsafe { $function$(($($name),*))* };
            Some($crate::convert!(result * * * *))
        }
    };
}

/// Returns None if the arguments do not fit.
type Invoke = dyn Fn(&[Json], &mut Loans) -> Option<Json>;

pub struct Entry {
    /// Its place among the signatures that the program holds.
    pub number: usize,
    pub name: &'static str,
    pub signature: &'static str,
    /// One fewer than `most` if the last parameter may be there only to receive the result.
    pub least: usize,
    pub most: usize,
    /// The hole's results are texts, so a `u8` in one is a byte and not a number.
    pub bytes_are_text: bool,
    /// It is given 0 and 1 as `bool`, so it may give them back so.
    pub bools_are_bits: bool,
    /// The source has a place in which it could keep a reference for a later call.
    pub may_keep_loans: bool,
    /// Otherwise no call leaves anything to undo.
    pub has_state: bool,
    /// Where the source stands in the program, perhaps twice, and how many lines it has.
    pub lines: std::ops::Range<u32>,
    pub line_count: u32,
}

/// The line and column of the last panic, if that was in the program and not in std.
static PANIC_PLACE: Mutex<Option<(u32, u32)>> = Mutex::new(None);

fn message(panic: &(dyn Any + Send)) -> &str {
    panic.downcast_ref().map(String::as_str).or(panic.downcast_ref().copied()).unwrap_or("no message")
}

extern "C" {
    fn dup2(from: i32, to: i32) -> i32;
}

/// While it lasts, what is printed goes to stderr. It holds the real stdout.
struct Diverted(OwnedFd);

impl Diverted {
    fn new() -> Diverted {
        let stdout: OwnedFd = std::io::stdout().as_fd().try_clone_to_owned().unwrap();
        // SAFETY: both descriptors are open, and stay so.
        unsafe { dup2(2, 1) };
        Diverted(stdout)
    }
}

impl Drop for Diverted {
    fn drop(&mut self) {
        let _ = std::io::stdout().flush();
        // SAFETY: as above.
        unsafe { dup2(self.0.as_raw_fd(), 1) };
    }
}

impl Entry {
    /// Does nothing unless the program was started for this entry.
    pub fn serve(&self, call: &Invoke) {
        if std::env::var(SIGNATURE_VARIABLE).map_or(Ok(0), |number| number.parse()) != Ok(self.number) {
            return;
        }
        std::env::remove_var(SIGNATURE_VARIABLE);
        std::panic::set_hook(Box::new(|panic| {
            let place: Option<&Location> = panic.location().filter(|place| place.file() == "main.rs");
            *PANIC_PLACE.lock().unwrap() = place.map(|place| (place.line(), place.column()));
            // Such a panic aborts, so no reply will tell of it.
            if message(panic.payload()).starts_with("unsafe precondition") {
                eprintln!("{}", message(panic.payload()));
            }
        }));
        // SAFETY: caddie opens descriptor 3 for the requests, and nothing else owns it.
        let mut requests: BufReader<File> = BufReader::with_capacity(1 << 16, unsafe { File::from_raw_fd(3) });
        let Entry { name, least, most, has_state, .. } = self;
        let entry: String = format!(r#"{{"name":"{name}","note":"","least":{least},"most":{most}}}"#);
        let mark: String = format!("{RECORD}{}", std::env::var(MARK).unwrap_or_default());
        // SAFETY: the answer has not run yet, so there is no other thread.
        unsafe { std::env::remove_var(MARK) };
        let mut record: String = format!(r#"{mark}{{"entries":[{entry}],"restart":{has_state}}}"#);
        let mut line: String = String::new();
        loop {
            // Through the answer's own buffer, so that what it printed comes first. The newline flushes both.
            record.push('\n');
            line.clear();
            if std::io::stdout().write_all(record.as_bytes()).is_err()
                || requests.read_line(&mut line).unwrap_or(0) == 0
            {
                return;
            }
            record.truncate(mark.len());
            self.write(&self.reply(parse(&mut line.as_str()), call), &mut record);
        }
    }

    fn reply(&self, request: Json, call: &Invoke) -> Json {
        let mut request: Vec<Json> = request.into_items();
        let wanted: Option<usize> = request.get(3).and_then(digits).and_then(|count| count.parse().ok());
        WANTED_ITEMS.store(wanted.unwrap_or(usize::MAX), Relaxed);
        let mut arguments: Vec<Json> = request.remove(2).into_items().into_iter().flat_map(Json::into_items).collect();
        let flags: u8 = digits(&request[1]).and_then(|flags| flags.parse().ok()).unwrap_or(0);
        let given: usize = arguments.len();
        // A variable that the source has not paid for must hold its result, so nothing else may then stand for one.
        let has_blank: bool = given == self.least && given < self.most;
        let _diverted: Option<Diverted> = has_blank.then(Diverted::new);
        arguments.extend(has_blank.then_some(Json::Blank));
        let mut loans: Loans = Loans { owners: Vec::new(), changing: Vec::new(), is_lasting: self.may_keep_loans };
        let result: Json = match catch_unwind(AssertUnwindSafe(|| call(&arguments, &mut loans))) {
            Ok(Some(result)) => arguments.get(given).and_then(|blank| loans.after(blank)).unwrap_or(result),
            Ok(None) => return labelled("unfit", &format!("the arguments do not fit {}", self.signature)),
            Err(panic) => return labelled("error", &self.failure(&*panic)),
        };
        let truth: Json = truth(&result).map_or(Json::Null, |truth| i8::from(truth).json());
        let mut reply: Vec<Json> = vec![result, truth];
        if flags & REPORT_ARGUMENTS != 0 && !has_blank {
            for argument in &mut arguments {
                if let Some(changed) = loans.after(argument) {
                    *argument = changed;
                }
            }
            reply.push(Json::List(arguments));
        }
        Json::List(reply)
    }

    fn failure(&self, panic: &(dyn Any + Send)) -> String {
        match PANIC_PLACE.lock().unwrap().take() {
            Some((line, column)) if self.lines.contains(&line) => {
                let line: u32 = (line - self.lines.start) % self.line_count + 1;
                format!("panicked at main.rs:{line}:{column}: {}", message(panic))
            }
            _ => format!("panicked: {}", message(panic)),
        }
    }

    fn write(&self, json: &Json, out: &mut String) {
        match json {
            Json::Null | Json::Blank | Json::Maybe(None) => out.push_str("null"),
            Json::Maybe(Some(inner)) => self.write(inner, out),
            Json::Bool(truth) if self.bools_are_bits => out.push(if *truth { '1' } else { '0' }),
            Json::Bool(truth) => out.push_str(if *truth { "true" } else { "false" }),
            Json::Number(digits) => out.push_str(digits),
            Json::Text(text) => write_text(text, out),
            Json::Byte(byte) if self.bytes_are_text => write_text(char::from(*byte).encode_utf8(&mut [0; 4]), out),
            Json::Byte(byte) => out.push_str(&byte.to_string()),
            Json::List(items) => {
                let mut bytes: Vec<u8> = Vec::new();
                while let Some(Json::Byte(byte)) = items.get(bytes.len()) {
                    bytes.push(*byte);
                }
                match std::str::from_utf8(&bytes) {
                    Ok(text) if self.bytes_are_text && !text.is_empty() && text.len() == items.len() => {
                        return write_text(text, out);
                    }
                    _ => out.push('['),
                }
                for item in items {
                    self.write(item, out);
                    out.push(',');
                }
                close(']', out);
            }
            Json::Map(entries) => {
                out.push('{');
                for (key, item) in entries {
                    write_text(key, out);
                    out.push(':');
                    self.write(item, out);
                    out.push(',');
                }
                close('}', out);
            }
        }
    }
}

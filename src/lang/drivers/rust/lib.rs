//! The driver of a Rust function: a library, built once, which `rust/templates/caller.rs` links to each
//! answer. So a build costs little more than the answer does, and requests are read by optimised code.
// Not every row of the tables of types needs every name that its table offers.
#![allow(unused_variables)]

#[macro_use]
mod arguments;
mod json;
mod results;

use std::any::Any;
use std::fs::File;
use std::io::{BufRead, BufReader, Write as _};
use std::os::fd::{AsFd, AsRawFd, FromRawFd, OwnedFd};
use std::panic::{AssertUnwindSafe, Location, catch_unwind};
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

pub use arguments::{Argument, Loans};
pub use json::Json;
use json::{Request, close, labelled, write_text};
pub use results::{AsItems, AsOption, AsOther, AsOutput, AsText, way};
use results::{WANTED_ITEMS, truth};

const RECORD: &str = "\0\x1e";
const MARK: &str = "CADDIE_MARK";
const REPORT_ARGUMENTS: u8 = 1;
const SIGNATURE_VARIABLE: &str = "CADDIE_SIGNATURE";
/// A system call for each reply is a fifth of a quick hunt. So after this many, those of a short time go in one.
const PROMPT_REPLIES: usize = 4096;
const MOST_DELAY: Duration = Duration::from_micros(200);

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
    /// Otherwise nothing needs to stand between two replies.
    pub may_print: bool,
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
        let Entry { name, least, most, has_state, may_print, .. } = self;
        let entry: String = format!(r#"{{"name":"{name}","note":"","least":{least},"most":{most}}}"#);
        let mark: String = format!("{RECORD}{}", std::env::var(MARK).unwrap_or_default());
        // SAFETY: the answer has not run yet, so there is no other thread.
        unsafe { std::env::remove_var(MARK) };
        let state: &str = if *has_state { "restart" } else { "stateless" };
        let prompt: usize = if *has_state || *may_print { usize::MAX } else { PROMPT_REPLIES };
        let mut records: String = format!(r#"{mark}{{"entries":[{entry}],"{state}":true,"prompt":{prompt}}}"#);
        let (mut line, mut sent): (String, Instant) = (String::new(), Instant::now());
        for replies in 0.. {
            records.push('\n');
            if replies <= prompt || !requests.buffer().contains(&b'\n') || sent.elapsed() > MOST_DELAY {
                // Through the answer's own buffer, so that what it printed comes first. The newline flushes both.
                let Ok(()) = std::io::stdout().write_all(records.as_bytes()) else { return };
                records.clear();
                sent = Instant::now();
            }
            line.clear();
            let Ok(1..) = requests.read_line(&mut line) else { return };
            records.push_str(&mark);
            self.reply(Request::parse(&line), call, &mut records);
        }
    }

    fn reply(&self, Request { flags, mut arguments, wanted_items }: Request, call: &Invoke, out: &mut String) {
        WANTED_ITEMS.store(wanted_items.unwrap_or(usize::MAX), Relaxed);
        let given: usize = arguments.len();
        // A variable that the source has not paid for must hold its result, so nothing else may then stand for one.
        let has_blank: bool = given == self.least && given < self.most;
        let _diverted: Option<Diverted> = has_blank.then(Diverted::new);
        arguments.extend(has_blank.then_some(Json::Blank));
        let mut loans: Loans = Loans { owners: Vec::new(), changing: Vec::new(), is_lasting: self.may_keep_loans };
        let result: Json = match catch_unwind(AssertUnwindSafe(|| call(&arguments, &mut loans))) {
            Ok(Some(result)) => arguments.get(given).and_then(|blank| loans.after(blank)).unwrap_or(result),
            Ok(None) => {
                return self.write(&labelled("unfit", &format!("the arguments do not fit {}", self.signature)), out);
            }
            Err(panic) => return self.write(&labelled("error", &self.failure(&*panic)), out),
        };
        out.push('[');
        self.write(&result, out);
        out.push_str(truth(&result).map_or(",null", |truth| if truth { ",1" } else { ",0" }));
        if flags & REPORT_ARGUMENTS != 0 && !has_blank {
            for argument in &mut arguments {
                if let Some(changed) = loans.after(argument) {
                    *argument = changed;
                }
            }
            out.push(',');
            self.write(&Json::List(arguments), out);
        }
        out.push(']');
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

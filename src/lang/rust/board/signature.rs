//! The types that a function may have. A signature is only ever picked from these lists, so it
//! cannot carry code.

use std::fmt;
use std::str::FromStr;

use crate::input::grid::Size;

/// Most likely first. `R`, `C` and `N` are the rows, columns and bytes of a hole with one size.
const ARGUMENTS: &[&str] = &[
    "&str",
    "&[u8]",
    "String",
    "Vec<u8>",
    "[u8;N]",
    "&mut[u8]",
    "&mut[u8;N]",
    "&mut Vec<u8>",
    "&mut String",
    "Vec<Vec<u8>>",
    "Vec<Vec<char>>",
    "Vec<String>",
    "Vec<&str>",
    "[[u8;C];R]",
    "[[char;C];R]",
    "&[Vec<u8>]",
    "&[Vec<char>]",
    "&[String]",
    "&[&str]",
    "&[&[u8]]",
    "&mut[Vec<u8>]",
    "&mut[Vec<char>]",
    "&mut[String]",
    "&mut[[u8;C];R]",
    "&mut[[char;C];R]",
    "&mut Vec<Vec<u8>>",
    "&mut Vec<Vec<char>>",
    "&mut Vec<String>",
    "&[u8;N]",
    "&[[u8;C];R]",
    "&[[char;C];R]",
    "&String",
    "&Vec<u8>",
    "&Vec<Vec<u8>>",
    "&Vec<Vec<char>>",
    "&Vec<String>",
    "Vec<char>",
    "&[char]",
    "&mut[char]",
    "&mut str",
    "Vec<&[u8]>",
];
const NUMBERS: &[&str] =
    &["usize", "i32", "i64", "u32", "u64", "isize", "u16", "i16", "u8", "i8", "u128", "i128", "f64", "bool"];
const TEXTS: &[&str] = &["String", "Vec<u8>", "&str"];
const BOARDS: &[&str] =
    &["Vec<Vec<u8>>", "Vec<Vec<char>>", "Vec<String>", "Vec<char>", "&[u8]", "[u8;N]", "[[u8;C];R]", "[[char;C];R]"];
const ITEMS: &[&str] = &["u8", "char", "String", "Vec<u8>", "Vec<char>"];
/// Tried before the lists are searched.
const POPULAR: &[&str] =
    &["fn(&str)->String", "fn(&str)->Vec<u8>", "fn(&str)->usize", "fn(&[u8])->usize", "fn(&mut[u8])", "fn(&mut[u8;N])"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Signature {
    pub(crate) argument: String,
    pub(crate) answer: Answer,
}

/// How a function hands over its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    Prints,
    ChangesArgument,
    Number(String),
    /// Text, bytes or rows.
    Value(String),
    /// An iterator of these.
    Items(String),
    /// Anything else that can be displayed.
    Shown,
    /// Whatever it returns. Only for finding the argument's type.
    Unknown,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Yields {
    Number,
    Board,
}

fn sized(types: &[&str], size: Option<Size>) -> Vec<String> {
    let fill = |written: &&str| match size {
        None => (!written.contains(';')).then(|| (*written).to_owned()),
        Some(Size { rows, columns }) => Some(
            written
                .replace(";R]", &format!(";{rows}]"))
                .replace(";C]", &format!(";{columns}]"))
                .replace(";N]", &format!(";{}]", rows * (columns + 1))),
        ),
    };
    types.iter().filter_map(fill).collect()
}

/// How deeply a type nests its items, and whether they are bytes or characters.
fn items(holder: &str) -> (usize, bool, bool) {
    let depth = holder.matches("Vec<").count() + holder.matches('[').count();
    (depth, holder.contains("u8"), holder.contains("char"))
}

impl Signature {
    pub(crate) fn popular(size: Option<Size>) -> Vec<Signature> {
        sized(POPULAR, size).iter().filter_map(|written| written.parse().ok()).collect()
    }

    /// One signature for each argument, with the answer left open.
    pub(crate) fn open(size: Option<Size>) -> Vec<Signature> {
        sized(ARGUMENTS, size).into_iter().map(|argument| Signature { argument, answer: Answer::Unknown }).collect()
    }

    /// This argument with each answer that suits a number, or with each that suits a board.
    pub(crate) fn answers(&self, yields: Yields, size: Option<Size>) -> Vec<Signature> {
        let mut answers = Vec::new();
        answers.extend(self.argument.starts_with("&mut").then_some(Answer::ChangesArgument));
        answers.push(Answer::Prints);
        answers.extend(sized(TEXTS, size).into_iter().map(Answer::Value));
        if yields == Yields::Number {
            answers.extend(sized(NUMBERS, size).into_iter().map(Answer::Number));
        } else {
            answers.extend(sized(BOARDS, size).into_iter().map(Answer::Value));
            answers.extend(sized(ITEMS, size).into_iter().map(Answer::Items));
        }
        answers.push(Answer::Shown);
        answers.into_iter().map(|answer| Signature { argument: self.argument.clone(), answer }).collect()
    }

    /// Each way to use a function of this type: one that takes `&mut` may print instead.
    pub(crate) fn uses(&self) -> Vec<Signature> {
        let prints = Signature { answer: Answer::Prints, ..self.clone() };
        std::iter::once(self.clone()).chain((self.answer == Answer::ChangesArgument).then_some(prints)).collect()
    }

    /// Whether the two differ only in how they hold the same items, as a slice and a `Vec` do. A
    /// source that compiles with both then gives the same answers with both.
    pub(crate) fn acts_like(&self, other: &Signature) -> bool {
        self.takes_like(other)
            && match (&self.answer, &other.answer) {
                (Answer::Value(one), Answer::Value(other)) => items(one) == items(other),
                (Answer::Number(_) | Answer::Value(_), Answer::Shown) => true,
                (one, other) => one == other,
            }
    }

    /// As `acts_like`, for the arguments alone.
    pub(crate) fn takes_like(&self, other: &Signature) -> bool {
        items(&self.argument) == items(&other.argument)
    }

    /// Whether a hole with boards of this size, or of many, can supply the argument.
    pub(crate) fn fits(&self, size: Option<Size>) -> bool {
        sized(ARGUMENTS, size).contains(&self.argument)
    }

    /// The type that owns the board which the argument is, or borrows.
    pub(crate) fn owner(&self) -> String {
        let borrowed = self.argument.trim_start_matches("&mut").trim_start_matches(['&', ' ']);
        match borrowed.strip_prefix('[').and_then(|inner| inner.strip_suffix(']')) {
            Some(item) if !borrowed.contains(';') => format!("Vec<{item}>"),
            _ if borrowed == "str" => "String".to_owned(),
            _ => borrowed.to_owned(),
        }
    }

    /// The function pointer that the source is assigned to.
    pub(crate) fn pointer(&self) -> String {
        self.written(|_| "_")
    }

    fn written(&self, unnamed: fn(&str) -> &str) -> String {
        // A result that may borrow from the board needs a board that lasts.
        let lasting = |result: &str| format!("fn({})->{result}", self.argument).replace('&', "&'static ");
        match &self.answer {
            Answer::Prints | Answer::ChangesArgument => format!("fn({})", self.argument),
            Answer::Value(result) if result.contains('&') => lasting(result),
            Answer::Number(result) | Answer::Value(result) => format!("fn({})->{result}", self.argument),
            Answer::Items(item) => lasting(unnamed(&format!("impl Iterator<Item={item}>"))),
            Answer::Shown => lasting(unnamed("impl Display")),
            Answer::Unknown => lasting("_"),
        }
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.written(|shown| shown))
    }
}

impl FromStr for Signature {
    type Err = String;

    fn from_str(written: &str) -> Result<Signature, String> {
        let bare = |text: &str| {
            text.replace("'static", "").replace("std::fmt::", "").replace(char::is_whitespace, "").replace("->()", "")
        };
        let wanted = bare(written);
        // The lengths of any arrays say which size of board they are for.
        let lengths = wanted.split(';').skip(1).filter_map(|rest| rest.split(']').next()?.parse::<u16>().ok());
        let lengths: Vec<usize> = lengths.take(4).map(usize::from).collect();
        let mut sizes = vec![None];
        sizes.extend(lengths.windows(2).map(|pair| Some(Size { rows: pair[1], columns: pair[0] })));
        sizes.extend(lengths.iter().map(|&bytes| Some(Size { rows: 1, columns: bytes.saturating_sub(1) })));
        for size in sizes {
            for open in
                Signature::open(size).iter().filter(|open| wanted.starts_with(&bare(&format!("fn({})", open.argument))))
            {
                let mut listed =
                    [Yields::Number, Yields::Board].into_iter().flat_map(|yields| open.answers(yields, size));
                if let Some(found) = listed.find(|listed| bare(&listed.to_string()) == wanted) {
                    return Ok(found);
                }
            }
        }
        Err(format!("`{written}` is not one of the listed types, such as `fn(&str)->String` or `fn(&mut[u8;90])`"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_signature_reads_back_as_it_is_shown() {
        let size = Some(Size { rows: 9, columns: 9 });
        for open in Signature::open(size) {
            for signature in [open.answers(Yields::Number, size), open.answers(Yields::Board, size)].concat() {
                let read: Signature = signature.to_string().parse().unwrap();
                assert!(read.uses().contains(&signature), "{signature}");
            }
        }
    }

    #[test]
    fn spaces_do_not_matter() {
        let signature: Signature = "fn(&mut [u8; 90]) -> ()".parse().unwrap();
        assert_eq!(signature.to_string(), "fn(&mut[u8;90])");
        assert!(signature.fits(Some(Size { rows: 9, columns: 9 })) && !signature.fits(None));
    }
}

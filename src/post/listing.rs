//! The texts of a post that may be its code.

use bstr::ByteSlice;
use itertools::Itertools;

use super::copied::{Lines, is_prose};
use super::count::characters;
use super::{BlockKind, Claim, Link, PagePart, Post, command};
use crate::text::pattern;

#[derive(Default)]
pub(super) struct Listings {
    /// The likeliest first.
    texts: Vec<(Certainty, Vec<u8>)>,
    /// The command lines that some of them were found in.
    pub(super) commands: Vec<Link>,
}

#[derive(Clone, Copy, PartialEq)]
enum Certainty {
    /// A code block, or the code of a link.
    Marked,
    /// A paragraph of copied text.
    Guessed,
    /// It is taken only if it has the claimed length.
    Fragment,
}

impl Listings {
    pub(super) fn of(post: &Post, links: &[Link]) -> Listings {
        let of_kind =
            |kind: BlockKind| post.blocks.iter().filter(move |block| block.kind == kind).map(|block| &*block.text);
        let lengths = post.heading.claims.iter().filter_map(Claim::length).collect_vec();
        let linked = || links.iter().map(|link| &link.code).filter(|code| !code.is_empty());
        let mut all = Listings::default();
        // A page cannot show every character, and a link can hold it.
        let is_unshown = |code: &&Vec<u8>| !code.is_utf8() || code.iter().any(|&byte| byte < b' ' && byte != b'\n');
        all.add(Certainty::Fragment, linked().filter(is_unshown));
        for code in post.blocks.iter().filter_map(code_of) {
            let inside = command::read(code, &post.heading.language);
            all.add(if inside.is_some() { Certainty::Fragment } else { Certainty::Marked }, [code]);
            all.add_command(Certainty::Marked, inside);
        }
        if !lengths.is_empty() || !post.heading.language.is_empty() {
            let lines = Lines::new(of_kind(BlockKind::Line).collect());
            all.add(Certainty::Fragment, lengths.iter().filter_map(|&length| lines.of_length(length)));
            let inside = command::read(&of_kind(BlockKind::Line).join("\n"), &post.heading.language);
            all.add_command(Certainty::Guessed, inside);
            all.add(Certainty::Guessed, lines.first_paragraph(lengths.first().copied()));
        }
        all.add(Certainty::Marked, linked());
        let mut blocks = of_kind(BlockKind::Code);
        let is_far = |code: &&str| !lengths.iter().any(|&length| is_near(code.as_bytes(), length));
        if let Some(first) = blocks.next().filter(is_far) {
            // It may hold a test or an explanation too, or have its imports apart.
            let explained =
                first.split_once('\n').filter(|(line, rest)| rest.contains("  ") && rest.len() > 3 * line.len());
            all.add(Certainty::Fragment, first.split("\n\n").chain(explained.map(|(line, _)| line)));
            if let Some(imports) = blocks.next().filter(|next| pattern!("^(?:import |using |use |#i)").is_match(next)) {
                all.add(Certainty::Fragment, ["", "\n"].map(|gap| [imports, first].join(gap)));
            }
        }
        if all.texts.is_empty() {
            all.add(Certainty::Fragment, post.blocks.iter().flat_map(|block| &block.spans));
            all.add(Certainty::Fragment, of_kind(BlockKind::Paragraph).filter(|text| !is_prose(text)));
        }
        all
    }

    fn add(&mut self, certainty: Certainty, texts: impl IntoIterator<Item: AsRef<[u8]>>) {
        self.texts.extend(texts.into_iter().map(|text| (certainty, text.as_ref().to_vec())));
    }

    fn add_command(&mut self, certainty: Certainty, command: Option<Link>) {
        self.add(certainty, command.iter().map(|command| &command.code));
        self.commands.extend(command);
    }

    /// The first that has this length, in bytes or else in characters.
    pub(super) fn of_length(&self, length: usize) -> Option<Vec<u8>> {
        self.texts.iter().filter(|(_, code)| code.len() >= length).find_map(|(_, code)| {
            let forms = forms(code);
            let in_bytes = forms.iter().find(|form| form.len() == length);
            in_bytes.or_else(|| forms.iter().find(|form| characters(form) == length)).cloned()
        })
    }

    /// Where none has the claimed length: the first that all but has it, or else the first.
    pub(super) fn nearest(&self, length: Option<usize>) -> Option<&[u8]> {
        self.wholes().find(|code| length.is_some_and(|length| is_near(code, length))).or(self.wholes().next())
    }

    /// How many blocks and links hold this code, and whether nothing else may be the code.
    pub(super) fn witnesses(&self, code: &[u8]) -> (usize, bool) {
        let same =
            self.texts.iter().filter(|(certainty, text)| *certainty == Certainty::Marked && text == code).count();
        (same, same == self.wholes().count())
    }

    fn wholes(&self) -> impl Iterator<Item = &[u8]> {
        self.texts.iter().filter(|(certainty, _)| *certainty != Certainty::Fragment).map(|(_, code)| &code[..])
    }
}

/// A paragraph that is all inline code serves as a block.
fn code_of(block: &PagePart) -> Option<&String> {
    match &block.spans[..] {
        [only] if block.kind == BlockKind::Paragraph && block.text.len() == only.len() + 2 => Some(only),
        _ => Some(&block.text).filter(|_| block.kind == BlockKind::Code),
    }
}

/// The code, and what it may have been before a page showed it.
fn forms(code: &[u8]) -> Vec<Vec<u8>> {
    let Ok(text) = code.to_str() else { return vec![code.to_vec()] };
    let trimmed = text.replace('\u{a0}', " ").trim_matches('\n').lines().map(str::trim_end).join("\n");
    let dedented = trimmed.lines().map(|line| line.strip_prefix("    ").unwrap_or(line)).join("\n");
    let forms =
        [text, &trimmed, if text.starts_with("    ") { &dedented } else { text }, &trimmed.replace("    ", "\t")];
    forms.into_iter().chain(without_unused_name(&trimmed)).map(Vec::from).collect()
}

/// A name that a function never uses is there for the tests, and is not counted.
fn without_unused_name(code: &str) -> Option<&str> {
    let named = pattern!(r"^([A-Za-z]) ?(?:←|(?:<-|=\\?)\s*(lambda|->|function|@\(|\(?[\w,]*\)?=>))").captures(code)?;
    let function = &code[named.get(2).map_or(named[0].len(), |opening| opening.start())..];
    Some(function).filter(|_| !function.split(|found: char| !found.is_ascii_alphabetic()).contains(&&named[1]))
}

/// Whether a count is so close that this must be the code that it was made for.
pub(super) fn is_near(code: &[u8], length: usize) -> bool {
    [code.len(), characters(code)].iter().any(|count| count.abs_diff(length) <= (length / 10).max(2))
}

/// A dump of bytes, or keys by their names, stands for the code and is not it.
pub(super) fn is_notation(code: &[u8]) -> bool {
    let notation =
        pattern!(r"(?i)^\s*(?:0{4,8}:? +[\da-f]{2}|(?:[\da-f]{2} ){3}[\da-f]{2}\b)|<(?:esc|cr|enter|c(?:trl)?-.)>");
    notation.is_match(&code[..code.len().min(200)].to_str_lossy())
}

//! The table of rewrites: ways in which a source might be made shorter.
//!
//! A rewrite only proposes edits, and rustc and the judge decide which of them hold. None of them lowers a loop bound
//! or a buffer size, since that is how a solution fits the tests instead of the puzzle.
//! A plain pattern is a line of `rules.txt`; anything else is a function listed in `table`.

mod bindings;
mod code;
mod edit;
mod exits;
mod format;
mod formulas;
mod helpers;
mod imports;
mod indexes;
mod literals;
mod names;
mod needless;
mod operators;
mod printing;
mod rule;
mod scope;
mod shortest;
mod spacing;
#[cfg(test)]
mod tests;
mod tidy;
mod values;

use std::cell::RefCell;
use std::collections::HashSet;

pub(crate) use code::Tokens;
pub(crate) use edit::Edit;
use rule::RewriteRule;
pub(crate) use shortest::MOST_ROWS;

use super::referee::Referee;

/// The source with only its comments and needless whitespace removed, if it lexes.
pub(crate) fn compact(source: &str, edition: u16) -> Option<String> {
    Tokens::read(source, edition).map(|code| code.with(&[]))
}

type WholeRewrite = fn(&Tokens) -> Option<String>;

/// Rewrites of a whole source that a newer edition refuses, so that it is then built under an older one.
pub(crate) const OLDER: [(&str, WholeRewrite); 2] = [
    ("a borrowed tuple", |code| (0..code.len()).find_map(|at| bindings::borrow_tuple(code, at))),
    ("edition 2018, with no space before a quote", |code| compact(&code.with(&[]), 2018)),
];

/// When a rewrite gets its turn: not while one of an earlier stage has anything to try.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stage {
    /// It changes what the others are worth.
    First,
    /// It nearly always holds if it compiles.
    Safe,
    /// It often fails, or is best judged once the safe ones are done.
    Guess,
    /// It takes a search of its own.
    Costly,
    /// It hides the shapes that the others look for.
    Last,
}

/// Why a rewrite is right, beyond compiling and leaving the arithmetic in its types.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Basis {
    /// It keeps the meaning.
    Meaning,
    /// It does if what it compares is unsigned.
    Unsigned,
    /// It suits the hole's marks, if what it compares is a byte or a character. Only a hunt can tell.
    Marks,
    /// It suits the hole's inputs. Only a hunt can tell.
    Inputs,
    /// It gives the same results in the same types, over a range that the code shows.
    Table,
    /// The same over the hole's marks or arguments. Only a hunt can tell that no other value comes there.
    LegalTable,
}

impl Basis {
    pub(crate) fn needs_a_hunt(self) -> bool {
        matches!(self, Basis::Marks | Basis::Inputs | Basis::LegalTable)
    }
}

/// Proposes the edits that begin at one token.
type Finder<'a> = Box<dyn Fn(&Tokens, usize) -> Vec<Edit> + 'a>;

pub(crate) struct Rewrite<'a> {
    pub(crate) name: &'static str,
    pub(crate) stage: Stage,
    pub(crate) basis: Basis,
    finders: Vec<Finder<'a>>,
}

impl Rewrite<'_> {
    /// The edits that begin at a token and save something.
    pub(crate) fn edits(&self, code: &Tokens, at: usize) -> impl Iterator<Item = Edit> {
        let edits = self.finders.iter().flat_map(move |find| find(code, at));
        edits.filter(|edit| edit.saving(code) > 0)
    }
}

/// The rewrites that ask the referee for types. Each place is searched in vain only once.
pub(crate) fn formulas(referee: &dyn Referee) -> [Rewrite<'_>; 2] {
    let ranges =
        [("formulas", Basis::Table, None), ("formulas for the legal inputs", Basis::LegalTable, Some(referee.legal()))];
    ranges.map(|(name, basis, legal)| {
        let barren = RefCell::new(HashSet::new());
        let find = move |code: &Tokens, at| {
            let whole =
                formulas::choice(code, at).filter(|whole| !barren.borrow().contains(&code.text(whole.clone())))?;
            let edit = formulas::formula(code, whole.clone(), referee, legal.as_ref());
            barren.borrow_mut().extend(edit.is_none().then(|| code.text(whole)));
            edit
        };
        Rewrite { name, stage: Stage::Costly, basis, finders: vec![finder(find)] }
    })
}

pub(crate) fn table() -> Vec<Rewrite<'static>> {
    use Basis::{Inputs, Marks, Meaning};
    use Stage::{First, Guess, Last, Safe};
    let functions = [
        (First, Meaning, "short names", once(names::shorten)),
        (Safe, Meaning, "needless punctuation", finder(needless::punctuation)),
        (Safe, Meaning, "needless types", finder(needless::types)),
        (Safe, Meaning, "shorter literals", finder(literals::shorten)),
        (Safe, Meaning, "shorter literals", finder(printing::capture_argument)),
        (Safe, Meaning, "shorter calls", finder(printing::join)),
        (Safe, Meaning, "shorter statements", finder(operators::negation)),
        (Safe, Meaning, "inlined bindings", finder(bindings::inline)),
        (Safe, Meaning, "inlined bindings", finder(bindings::parameter)),
        (Safe, Meaning, "inlined helpers", finder(helpers::inline)),
        (Guess, Meaning, "closures for functions", finder(helpers::closure)),
        (Guess, Meaning, "print! for println!", finder(printing::print)),
        (Guess, Meaning, "printing directly", finder(printing::unbuffer_alone)),
        (Guess, Inputs, "printing sooner", finder(printing::unbuffer)),
        (Guess, Meaning, "items for indexes", finder(indexes::items)),
        (Safe, Inputs, "bytes for characters", finder(literals::bytes)),
        (Guess, Marks, "< or > for == and !=", finder(operators::mark)),
        (Guess, Meaning, "& and | for && and ||", finder(operators::eager)),
        (Guess, Meaning, "reused bindings", finder(bindings::reuse)),
        (Guess, Meaning, "imports", finder(imports::shorten)),
        (Last, Meaning, "a name for usize", once(imports::alias)),
        (Last, Meaning, "borrowing once", finder(bindings::borrow)),
        (Last, Meaning, "shared lets", finder(bindings::share)),
    ];
    let mut table: Vec<Rewrite> = Vec::new();
    for (stage, basis, name, finder) in functions.into_iter().chain(sections()) {
        match table.iter_mut().find(|rewrite| rewrite.name == name) {
            Some(rewrite) => rewrite.finders.push(finder),
            None => table.push(Rewrite { name, stage, basis, finders: vec![finder] }),
        }
    }
    table
}

fn finder<'a, Edits: IntoIterator<Item = Edit>>(find: impl Fn(&Tokens, usize) -> Edits + 'a) -> Finder<'a> {
    Box::new(move |code, at| find(code, at).into_iter().collect())
}

/// For a rewrite that looks at the whole source.
fn once<Edits: IntoIterator<Item = Edit>>(find: impl Fn(&Tokens) -> Edits + 'static) -> Finder<'static> {
    Box::new(move |code, at| if at == 0 { find(code).into_iter().collect() } else { Vec::new() })
}

/// The sections of `rules.txt`. It is part of the build, so any test finds a line that is broken.
fn sections() -> impl Iterator<Item = (Stage, Basis, &'static str, Finder<'static>)> {
    let (head, sections) = include_str!("rules.txt").split_once("\n# ").unwrap_or_default();
    sections.split("\n# ").map(|section| {
        let mut lines = section.lines().filter(|line| !line.is_empty() && !line.starts_with("//"));
        let (heading, name) = lines.next().and_then(|line| line.split_once(": ")).unwrap_or_default();
        let has = move |word: &str| heading.split(", ").any(|other| other == word);
        let stages = [("safe", Stage::Safe), ("guess", Stage::Guess), ("last", Stage::Last)];
        let (_, stage) = stages.into_iter().find(|(word, _)| has(word)).expect(heading);
        let bases = [("hunted", Basis::Inputs), ("unsigned", Basis::Unsigned)];
        let basis = bases.into_iter().find(|(word, _)| has(word)).map_or(Basis::Meaning, |(_, basis)| basis);
        let rules: Vec<_> = lines.flat_map(|line| RewriteRule::read(line, head).expect(line)).collect();
        let each = move |code: &Tokens, at| -> Vec<_> {
            let edits = rules.iter().filter_map(|rule| rule.edit(code, at));
            edits.flat_map(|edit| if has("tidied") { tidy::stages(code, edit) } else { vec![edit] }).collect()
        };
        if !has("everywhere") {
            return (stage, basis, name, finder(each));
        }
        let all = move |code: &Tokens| code.compatible((0..code.len()).flat_map(|at| each(code, at)).collect());
        (stage, basis, name, once(move |code| [Edit::merge(all(code))]))
    })
}

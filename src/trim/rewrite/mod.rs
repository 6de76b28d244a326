//! The table of rewrites: ways in which a source might be made shorter.
//!
//! A rewrite only proposes edits, and the judge decides which of them hold. None of them lowers a
//! loop bound or a buffer size, since that is how a solution fits the tests instead of the puzzle.
//! A plain pattern is a line of `rules.txt`; anything else is a function listed in `table`.

mod bindings;
mod code;
mod edit;
mod format;
mod helpers;
mod imports;
mod literals;
mod names;
mod needless;
mod operators;
mod printing;
mod rule;
mod scope;
mod spacing;
#[cfg(test)]
mod tests;

pub(crate) use code::Code;
pub(crate) use edit::Edit;
use rule::Rule;

/// The source with only its comments and needless whitespace removed, if it lexes.
pub(crate) fn compact(source: &str, edition: u16) -> Option<String> {
    Code::read(source, edition).map(|code| code.with(&[]))
}

/// When a rewrite gets its turn: not while one of an earlier stage has anything to try.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Stage {
    /// It changes what the others are worth.
    First,
    /// It nearly always keeps the meaning if it compiles.
    Safe,
    /// It often changes the meaning, or is best judged once the safe ones are done.
    Guess,
    /// It hides the shapes that the others look for.
    Last,
}

/// Proposes the edits that begin at one token.
type Finder = Box<dyn Fn(&Code, usize) -> Vec<Edit>>;

pub(crate) struct Rewrite {
    pub(crate) name: &'static str,
    pub(crate) stage: Stage,
    finders: Vec<Finder>,
}

impl Rewrite {
    /// The edits that begin at a token and save something.
    pub(crate) fn edits(&self, code: &Code, at: usize) -> impl Iterator<Item = Edit> {
        let edits = self.finders.iter().flat_map(move |find| find(code, at));
        edits.filter(|edit| edit.saving(code) > 0)
    }
}

pub(crate) fn table() -> Vec<Rewrite> {
    use Stage::{First, Guess, Last, Safe};
    let functions = [
        (First, "short names", finder(names::shorten)),
        (Safe, "needless punctuation", finder(needless::punctuation)),
        (Safe, "needless types", finder(needless::types)),
        (Safe, "shorter literals", finder(literals::shorten)),
        (Safe, "shorter literals", finder(printing::capture_argument)),
        (Safe, "shorter bounds", finder(operators::bound)),
        (Safe, "shorter statements", finder(operators::negation)),
        (Safe, "inlined bindings", finder(bindings::inline)),
        (Safe, "inlined helpers", finder(helpers::inline)),
        (Guess, "closures for functions", finder(helpers::closure)),
        (Guess, "print! for println!", finder(printing::print)),
        (Guess, "printing directly", finder(printing::unbuffer)),
        (Safe, "bytes for characters", finder(literals::bytes)),
        (Guess, "< or > for == and !=", finder(operators::inequality)),
        (Guess, "& and | for && and ||", finder(operators::eager)),
        (Guess, "reused bindings", finder(bindings::reuse)),
        (Guess, "imports", finder(imports::shorten)),
        (Last, "a name for usize", finder(imports::alias)),
        (Last, "borrowing once", finder(bindings::borrow)),
        (Last, "shared lets", finder(bindings::share)),
    ];
    let mut table: Vec<Rewrite> = Vec::new();
    for (stage, name, finder) in functions.into_iter().chain(sections()) {
        match table.iter_mut().find(|rewrite| rewrite.name == name) {
            Some(rewrite) => rewrite.finders.push(finder),
            None => table.push(Rewrite { name, stage, finders: vec![finder] }),
        }
    }
    table
}

fn finder<Edits: IntoIterator<Item = Edit>>(find: impl Fn(&Code, usize) -> Edits + 'static) -> Finder {
    Box::new(move |code, at| find(code, at).into_iter().collect())
}

/// The sections of `rules.txt`. It is part of the build, so any test finds a line that is broken.
fn sections() -> impl Iterator<Item = (Stage, &'static str, Finder)> {
    include_str!("rules.txt").split("\n# ").skip(1).map(|section| {
        let mut lines = section.lines().filter(|line| !line.is_empty() && !line.starts_with("//"));
        let heading = lines.next().and_then(|line| line.split_once(": "));
        let rules: Vec<_> = lines.map(|line| Rule::read(line).expect(line)).collect();
        let each = move |code: &Code, at| -> Vec<_> { rules.iter().filter_map(|rule| rule.edit(code, at)).collect() };
        match heading {
            Some(("safe", name)) => (Stage::Safe, name, finder(each)),
            Some(("guess", name)) => (Stage::Guess, name, finder(each)),
            Some(("last", name)) => (Stage::Last, name, finder(each)),
            Some(("everywhere", name)) => {
                let all = move |code: &Code| {
                    Edit::merge(code.compatible((0..code.len()).flat_map(|at| each(code, at)).collect()))
                };
                (Stage::Guess, name, finder(move |code, at| (at == 0).then(|| all(code))))
            }
            _ => panic!("rules.txt has a bad heading: {section}"),
        }
    })
}

//! The code that checks a function against a signature, and the driver that calls it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use itertools::Itertools;

use super::read::read;
use super::search::Fit;
use super::signature::Signature;
use super::types::{DISPLAY, ITERATOR, MUTABLE, Type};
use crate::input::value::kind::Kind;
use crate::lang::rust::outline::Outline;
use crate::lang::rust::wrapped::Wrapped;
use crate::lang::{Demands, Diagnostic, InputForm, Kinds};

const TYPED: &str = include_str!("../templates/typed.rs");
const REVEALING: &str = include_str!("../templates/revealing.rs");
const CALLER: &str = include_str!("../templates/caller.rs");

/// A source with none of these words can keep nothing from one call for the next.
const STATE: &[&str] = &["static", "unsafe", "env", "fs", "os", "net", "process", "thread", "set_hook", "take_hook"];
/// One with none of those, nor of these, cannot print.
const PRINTING: &[&str] = &["print", "println", "stdout"];

/// A function of the source, with its types.
#[derive(Clone)]
pub(crate) struct Callee {
    /// None for a closure.
    pub(crate) function: Option<String>,
    pub(crate) signature: Signature,
    pub(crate) demands: Demands,
}

impl Signature {
    /// The names `{letter}0`, `{letter}1` and so on of the parameters, in their groups: `(a0,a1)` and `(a2)`.
    pub(super) fn names(&self, letter: char) -> Vec<String> {
        let mut names = (0..).map(|at| format!("{letter}{at}"));
        self.groups.iter().map(|group| format!("({})", names.by_ref().take(group.len()).join(","))).collect()
    }

    /// A function that gives its argument this signature. `Rn` is what the call with group `n` returns, and `V` the
    /// last of those, or its items.
    pub(super) fn typed(&self) -> String {
        let (groups, last) = (self.names('A'), self.groups.len() - 1);
        let mut bounds = (1..=last).map(|at| format!("R{}: FnOnce{} -> R{at}", at - 1, groups[at])).collect_vec();
        let (result, items) = match &self.result {
            Type::Holds(ITERATOR, item) => (Type::Open, Some(item.without_iterators())),
            other => (other.without_iterators(), None),
        };
        bounds.extend((self.result == Type::Leaf(DISPLAY)).then(|| format!("R{last}: std::fmt::Display")));
        bounds.extend(items.is_some().then(|| format!("R{last}: IntoIterator<Item = V>")));
        let parameters = || (0..self.parameters().count()).map(|at| format!("A{at}"));
        let revealed = if items.is_some() { "V".to_owned() } else { format!("R{last}") };
        let results = std::iter::repeat_n(Type::Open, last).chain([result, items.unwrap_or(Type::UNIT)]);
        let generics = parameters().chain((0..=last).map(|at| format!("R{at}"))).chain(["V".into()]).join(",");
        TYPED
            .replace("GENERICS", &generics)
            .replace("POINTER", &format!("unsafe fn{} -> R0", groups[0]))
            .replace("REVEALED", &parameters().chain([revealed]).join(","))
            .replace("BOUNDS", &bounds.join(","))
            .replace("TYPES", &self.parameters().cloned().chain(results).map(|each| each.written()).join(","))
    }

    /// An item whose errors `fit` reads.
    pub(super) fn candidate(&self, outline: &Outline, function: Option<&str>) -> Wrapped {
        let (before, after) = REVEALING.split_once("SOURCE").unwrap_or_default();
        Wrapped::after(&before.replace("TYPED", &self.typed()), outline, function).followed_by(after)
    }

    pub(super) fn fit(&self, mut errors: Vec<Diagnostic>) -> Fit {
        let revealed = |error: &Diagnostic| {
            let named =
                error.message.strip_prefix("cannot move out of index of `Vec<").filter(|_| error.at == Some((1, 1)))?;
            if let Type::Tuple(types) = read(named) { Some(types) } else { None }
        };
        let types = errors.iter().find_map(revealed);
        errors.retain(|error| revealed(error).is_none());
        let count = self.parameters().count();
        let types = types.filter(|types| errors.is_empty() && types.len() == count + 2).ok_or(errors)?;
        let known = |given: &Type, found: &Type| if given.is_complete() { given } else { found }.clone();
        let found = types[count].without_iterators();
        let result = match &self.result {
            Type::Holds(ITERATOR, item) => ITERATOR.of(known(item, &found)),
            given => known(given, &found),
        };
        let parameters = self.parameters().zip(&types).map(|(given, found)| known(given, found));
        Ok(self.taking(parameters).returning(result))
    }
}

impl Callee {
    /// The name under which the driver is linked to this source, and which the source therefore cannot hold.
    pub(crate) fn library(source: &str) -> String {
        format!("driver_{:016x}", BuildHasherDefault::<DefaultHasher>::default().hash_one(source))
    }

    /// Its signature. A result that may borrow from a board needs a board that lasts.
    pub(crate) fn shown(&self) -> String {
        let (shown, result) = (self.signature.to_string(), self.signature.result.to_string());
        let borrows = self.demands.input != InputForm::Values && (result.contains('&') || result.starts_with("impl"));
        if borrows { shown.replace('&', "&'static ") } else { shown }
    }

    /// Where a hole's results are numbers written as text, a list of bytes still spells one.
    fn returns_bytes_as_text(&self) -> bool {
        let spells = self.demands.input != InputForm::Values && self.signature.result != Type::Leaf("u8");
        spells || matches!(self.demands.kinds.result.innermost(), Kind::Text | Kind::Char)
    }

    fn returns_bools_as_bits(&self) -> bool {
        let Kinds { arguments, result, .. } = &self.demands.kinds;
        let mut given = arguments.iter().filter_map(|offered| offered.first()).chain([result]);
        let takes_bools = self.signature.parameters().flat_map(Type::ends).any(|end| *end == Type::Leaf("bool"));
        takes_bools && given.all(|kind| !matches!(kind.innermost(), Kind::Bool | Kind::Any))
    }

    /// `code`, and then a block that speaks the worker protocol if the program is started for this `number`.
    pub(in crate::lang::rust) fn after(&self, code: &str, number: usize, outline: &Outline) -> Wrapped {
        let (Callee { signature, .. }, function) = (self, self.function.as_deref());
        let (before, after) = CALLER.split_once("SOURCE").unwrap_or_default();
        let wrapped = Wrapped::after(&[code, &before.replace("TYPED", &signature.typed())].concat(), outline, function);
        let count = signature.parameters().count();
        let may_receive_result =
            matches!(signature.parameters().last(), Some(Type::Holds(MUTABLE, _))) && signature.result == Type::UNIT;
        let after = after
            .replace("WANTS_TEXT", &self.returns_bytes_as_text().to_string())
            .replace("WANTS_BITS", &self.returns_bools_as_bits().to_string())
            .replace("MAY_KEEP", &outline.mentions(&["static", "unsafe"]).to_string())
            .replace("HAS_STATE", &outline.mentions(STATE).to_string())
            .replace("MAY_PRINT", &outline.mentions(PRINTING).to_string())
            .replace("GROUPS", &signature.names('a').concat())
            .replace("LIBRARY", &Callee::library(&outline.source))
            .replace("LINES", &format!("{:?}", wrapped.lines))
            .replace("LINE_COUNT", &wrapped.line_count.to_string())
            .replace("NUMBER", &number.to_string())
            .replace("LEAST", &(count - usize::from(may_receive_result)).to_string())
            .replace("MOST", &count.to_string())
            .replace("SIGNATURE", &self.shown())
            .replace("NAME", function.unwrap_or_default());
        wrapped.followed_by(&after)
    }
}

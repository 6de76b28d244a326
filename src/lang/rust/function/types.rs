//! The types that a function may take and return. They are built only from the names listed here, so a
//! type can carry no code.

use std::fmt;

use itertools::Itertools;

pub(super) const NUMBERS: [&str; 14] =
    ["i64", "usize", "i32", "u32", "i128", "u64", "f64", "u8", "u128", "u16", "i16", "i8", "isize", "f32"];
/// The other types without a parameter: as they are shown, and as they are written in code.
const LEAVES: [(&str, &str); 8] = [
    ("bool", "bool"),
    ("char", "char"),
    ("str", "str"),
    ("String", "String"),
    ("Chars", "std::str::Chars<'static>"),
    ("Bytes", "std::str::Bytes<'static>"),
    ("Ordering", "std::cmp::Ordering"),
    (DISPLAY, "_"),
];
pub(super) const DISPLAY: &str = "impl Display";

/// A type with one parameter.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(super) struct Holder {
    /// What is shown before the parameter and after it.
    pub(super) shown: (&'static str, &'static str),
    /// What is written before it in code.
    written: &'static str,
    pub(super) holding: Holding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Holding {
    /// It stands for the one value that it holds.
    Pointer,
    Collection,
    Iterator,
}

const fn holder(before: &'static str, after: &'static str, written: &'static str, holding: Holding) -> Holder {
    Holder { shown: (before, after), written, holding }
}

pub(super) const REFERENCE: &Holder = &holder("&", "", "&'static ", Holding::Pointer);
pub(super) const MUTABLE: &Holder = &holder("&mut ", "", "&'static mut ", Holding::Pointer);
pub(super) const SLICE: &Holder = &holder("[", "]", "[", Holding::Collection);
pub(super) const ITERATOR: &Holder = &holder("impl Iterator<Item=", ">", "std::vec::IntoIter<", Holding::Iterator);
pub(super) const DYN_ITERATOR: &Holder = &holder("dyn Iterator<Item=", ">", "dyn Iterator<Item=", Holding::Iterator);
const NAMED: [&Holder; 10] = [
    &holder("Vec<", ">", "Vec<", Holding::Collection),
    &holder("VecDeque<", ">", "std::collections::VecDeque<", Holding::Collection),
    &holder("HashSet<", ">", "std::collections::HashSet<", Holding::Collection),
    &holder("BTreeSet<", ">", "std::collections::BTreeSet<", Holding::Collection),
    &holder("Box<", ">", "Box<", Holding::Pointer),
    &holder("Option<", ">", "Option<", Holding::Pointer),
    &holder("Result<", ",_>", "Result<", Holding::Pointer),
    &holder("Iter<", ">", "std::slice::Iter<'static,", Holding::Iterator),
    &holder("Range<", ">", "std::ops::Range<", Holding::Iterator),
    &holder("RangeInclusive<", ">", "std::ops::RangeInclusive<", Holding::Iterator),
];

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Type {
    /// `_`: left to rustc.
    #[default]
    Open,
    Leaf(&'static str),
    Holds(&'static Holder, Box<Type>),
    Array(Box<Type>, usize),
    Tuple(Vec<Type>),
}

/// The types with a name, other than numbers.
pub(super) fn names() -> Vec<&'static str> {
    LEAVES.map(|leaf| leaf.0).into_iter().chain(NAMED.map(|holder| holder.shown.0.trim_end_matches('<'))).collect()
}

impl Holder {
    pub(super) fn named(name: &str) -> Option<&'static Holder> {
        NAMED.into_iter().find(|holder| holder.shown.0.strip_suffix('<') == Some(name))
    }

    pub(super) fn of(&'static self, inner: Type) -> Type {
        Type::Holds(self, Box::new(inner))
    }
}

impl Type {
    pub(super) const UNIT: Type = Type::Tuple(Vec::new());

    pub(super) fn leaf(name: &str) -> Option<Type> {
        NUMBERS.into_iter().chain(LEAVES.map(|leaf| leaf.0)).find(|&leaf| leaf == name).map(Type::Leaf)
    }

    /// With `change` applied to each part, from the outside in, as far as the first parts that it replaces.
    pub(super) fn replace(&self, change: &impl Fn(&Type) -> Option<Type>) -> Type {
        change(self).unwrap_or_else(|| match self {
            Type::Open | Type::Leaf(_) => self.clone(),
            Type::Holds(holder, inner) => holder.of(inner.replace(change)),
            Type::Array(inner, length) => Type::Array(Box::new(inner.replace(change)), *length),
            Type::Tuple(items) => Type::Tuple(items.iter().map(|item| item.replace(change)).collect()),
        })
    }

    /// With `filling` in each open place.
    pub(super) fn fill(&self, filling: &Type) -> Type {
        self.replace(&|part| (*part == Type::Open).then(|| filling.clone()))
    }

    /// The name of its type of number, if it is one.
    pub(super) fn number(&self) -> Option<&'static str> {
        if let Type::Leaf(name) = self { NUMBERS.contains(name).then_some(name) } else { None }
    }

    /// With its numbers left open.
    pub(super) fn outline(&self) -> Type {
        self.replace(&|part| part.number().map(|_| Type::Open))
    }

    /// Its holders, from the outside in. That of a `&str` is part of the text.
    pub(super) fn holders(&self) -> Vec<&'static Holder> {
        match self {
            Type::Holds(REFERENCE, inner) if **inner == Type::Leaf("str") => Vec::new(),
            Type::Holds(holder, inner) => [vec![*holder], inner.holders()].concat(),
            _ => Vec::new(),
        }
    }

    /// Its leaves and open places.
    pub(super) fn ends(&self) -> Vec<&Type> {
        match self {
            Type::Open | Type::Leaf(_) => vec![self],
            Type::Holds(_, inner) | Type::Array(inner, _) => inner.ends(),
            Type::Tuple(items) => items.iter().flat_map(Type::ends).collect(),
        }
    }

    pub(super) fn is_complete(&self) -> bool {
        !self.ends().contains(&&Type::Open)
    }

    /// As a result. Names do not tell one kind of iterator from another, so those are left to rustc.
    pub(super) fn without_iterators(&self) -> Type {
        self.replace(&|part| match part {
            Type::Holds(holder, inner)
                if holder.holding == Holding::Iterator || matches!(**inner, Type::Holds(DYN_ITERATOR, _)) =>
            {
                Some(Type::Open)
            }
            Type::Leaf("Chars" | "Bytes" | DISPLAY) => Some(Type::Open),
            _ => None,
        })
    }

    /// As code. Every reference is `'static`, so that a result may borrow from an argument.
    pub(super) fn written(&self) -> String {
        let leaf = |name| LEAVES.into_iter().find(|leaf| leaf.0 == name).map_or(name, |leaf| leaf.1);
        self.text(&|holder| holder.written, &leaf)
    }

    fn text(&self, before: &dyn Fn(&Holder) -> &'static str, leaf: &dyn Fn(&'static str) -> &'static str) -> String {
        match self {
            Type::Open => "_".to_owned(),
            Type::Leaf(name) => leaf(name).to_owned(),
            Type::Holds(holder, inner) => [before(holder), &inner.text(before, leaf), holder.shown.1].concat(),
            Type::Array(inner, length) => format!("[{};{length}]", inner.text(before, leaf)),
            Type::Tuple(items) => format!("({})", items.iter().map(|item| item.text(before, leaf)).join(",")),
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.text(&|holder| holder.shown.0, &|name| name).replace("mut [", "mut["))
    }
}

//! The type of a function, as it is shown and pinned: `fn(Vec<i32>,usize)->String`.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use itertools::Itertools;

use super::read::TypeTokens;
use super::types::{Holder, Holding, MUTABLE, NUMBERS, Type, names};
use crate::lang::Note;

/// Well above real use, and too short to hold a table.
const LONGEST: usize = 400;
/// An index, a byte and a fraction: what may stand beside the numbers that a source is known to take.
const USUAL_NUMBERS: [&str; 3] = ["usize", "u8", "f64"];

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Signature {
    /// The parameters of the function, and then of each function that the one before returns.
    pub(super) groups: Vec<Vec<Type>>,
    pub(super) result: Type,
}

/// What decides how a source behaves under some types, if it compiles under them at all. A slice and a `Vec` differ in
/// nothing here, and nor does the type of an index or an exponent.
#[derive(Default)]
pub(super) struct Behaviour {
    pub(super) nesting: String,
    /// Of its arrays.
    lengths: Vec<usize>,
    numbers: BTreeSet<&'static str>,
}

impl Behaviour {
    pub(super) fn of<'a>(types: impl IntoIterator<Item = &'a Type>) -> Behaviour {
        let mut behaviour = Behaviour::default();
        types.into_iter().for_each(|each| behaviour.add(each));
        for minor in ["u64", "u32"] {
            if behaviour.numbers.len() > 1 {
                behaviour.numbers.remove(minor);
            }
        }
        behaviour
    }

    /// Whether the other adds nothing to this one.
    fn covers(&self, other: &Behaviour) -> bool {
        (&self.nesting, &self.numbers) == (&other.nesting, &other.numbers)
            && (self.lengths.is_empty() || self.lengths == other.lengths)
    }

    fn add(&mut self, part: &Type) {
        match part {
            Type::Holds(holder, inner) if holder.holding == Holding::Pointer => self.add(inner),
            Type::Holds(_, inner) | Type::Array(inner, _) => {
                self.nesting.push('[');
                self.lengths.extend(if let Type::Array(_, length) = part { Some(length) } else { None });
                self.add(inner);
            }
            Type::Tuple(items) => {
                self.nesting.push('(');
                items.iter().for_each(|item| self.add(item));
            }
            Type::Leaf("usize") => self.add(&Type::Leaf("u64")),
            Type::Leaf("isize") => self.add(&Type::Leaf("i64")),
            Type::Leaf("String") => self.add(&Type::Leaf("str")),
            Type::Leaf(name) if *name != "u8" && NUMBERS.contains(name) => {
                self.nesting.push('#');
                self.numbers.insert(name);
            }
            Type::Leaf(name) => self.nesting += name,
            Type::Open => self.nesting.push('_'),
        }
    }
}

impl Signature {
    pub(super) fn parameters(&self) -> impl Iterator<Item = &Type> {
        self.groups.iter().flatten()
    }

    /// Whether the other is worth a check, now that this one is known to compile. It may differ in its numbers or in
    /// what its parameters nest, but not in both, and not just in its holders.
    pub(super) fn leaves_room_for(&self, other: &Signature) -> bool {
        let [own, theirs] = [self, other].map(|each| each.taking(each.parameters().map(Type::outline)));
        let (own_numbers, their_numbers) = (numbers(self.parameters()), numbers(other.parameters()));
        let has_usual_numbers = their_numbers.difference(&own_numbers).all(|number| USUAL_NUMBERS.contains(number));
        if own == theirs {
            let known = numbers(other.parameters().chain([&self.result]));
            let has_known_numbers = self.groups == other.groups || numbers([&other.result]).is_subset(&known);
            let is_alike = other.result.outline() == self.result.outline() && has_known_numbers;
            return (their_numbers.len() <= own_numbers.len() || has_usual_numbers)
                && (other.result == Type::Open || is_alike);
        }
        // What compiles in two ways does so with a `Vec`, or with the holders that it is known to take.
        let is_plain = |holder: &Holder| {
            let is_own = self.parameters().any(|parameter| parameter.holders().contains(&holder));
            is_own || Holder::named("Vec") == Some(holder) || self.result == Type::UNIT && holder == MUTABLE
        };
        let new = theirs.parameters().filter(|parameter| !own.parameters().contains(parameter)).collect_vec();
        new.iter().all_equal()
            && new.iter().all(|parameter| parameter.holders().into_iter().all(is_plain))
            && has_usual_numbers
            && !own.returning(self.result.clone()).covers_parameters(&theirs)
    }

    /// Whether it can leave a result in an argument.
    fn lends(&self) -> bool {
        self.parameters().any(|parameter| matches!(parameter, Type::Holds(MUTABLE, _)))
    }

    /// Whether a source can do nothing with the other's parameters that it cannot do with these.
    pub(super) fn covers_parameters(&self, other: &Signature) -> bool {
        let hides_result = self.result == Type::UNIT && other.lends() && !self.lends();
        !hides_result && Behaviour::of(self.parameters()).covers(&Behaviour::of(other.parameters()))
    }

    pub(super) fn covers(&self, other: &Signature) -> bool {
        self.covers_parameters(other) && Behaviour::of([&self.result]).covers(&Behaviour::of([&other.result]))
    }

    /// With these parameters in the same groups, and the result left open.
    pub(super) fn taking(&self, parameters: impl IntoIterator<Item = Type>) -> Signature {
        let mut parameters = parameters.into_iter();
        let groups = self.groups.iter().map(|group| parameters.by_ref().take(group.len()).collect()).collect();
        Signature { groups, result: Type::Open }
    }

    /// A type as code. A reference lasts only where the result may borrow from it.
    pub(super) fn in_code(&self, part: &Type) -> String {
        let may_borrow = self.groups.len() > 1 || self.result.without_iterators().written().contains(['&', '_']);
        let written = if may_borrow { part.written() } else { part.written().replace("&'static ", "&") };
        written.replace("mut [", "mut[")
    }

    /// As a type that rustc takes, which has `_` where the result has no name.
    pub(super) fn pointer(&self) -> String {
        let result = if self.groups.len() > 1 { Type::Open } else { self.result.without_iterators() };
        let arrow = if result == Type::UNIT { String::new() } else { format!("->{}", self.in_code(&result)) };
        format!("fn{}{arrow}", self.in_code(&Type::Tuple(self.groups[0].clone())))
    }

    /// That, and in words what its `_` stands for.
    pub(in crate::lang::rust) fn notes(&self) -> Vec<Note> {
        let rest = Signature { groups: self.groups[1..].to_vec(), result: self.result.clone() };
        let returned = match &rest.groups[..] {
            [] => Some(self.result.to_string()).filter(|_| self.result.without_iterators() != self.result),
            _ => Some(rest.to_string().replacen("fn", "impl Fn", 1)),
        };
        [Note::Type(self.pointer())].into_iter().chain(returned.map(Note::Returns)).collect()
    }

    pub(super) fn returning(&self, result: Type) -> Signature {
        Signature { groups: self.groups.clone(), result }
    }
}

fn numbers<'a>(types: impl IntoIterator<Item = &'a Type>) -> BTreeSet<&'static str> {
    types.into_iter().flat_map(Type::ends).filter_map(Type::number).collect()
}

impl fmt::Display for Signature {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, group) in self.groups.iter().enumerate() {
            write!(out, "{}{}", if at == 0 { "fn" } else { "->impl Fn" }, Type::Tuple(group.clone()))?;
        }
        if self.result == Type::UNIT { Ok(()) } else { write!(out, "->{}", self.result) }
    }
}

impl FromStr for Signature {
    type Err = String;

    fn from_str(written: &str) -> Result<Signature, String> {
        let mut words = TypeTokens::new(written);
        let mut signature = Signature { groups: Vec::new(), result: Type::UNIT };
        let mut is_function = words.take("fn");
        while is_function && words.take("(") {
            signature.groups.push(words.list(0));
            if words.take("->") {
                is_function = words.take("impl") && words.take("Fn");
                signature.result = if is_function { Type::UNIT } else { words.read() };
            }
        }
        // Reading is lenient, so what was read must say all that was written.
        let says_it = |shown: String| TypeTokens::new(&shown) == TypeTokens::new(written);
        let is_pointer = signature.groups.len() == 1 && says_it(signature.pointer());
        let is_whole = is_pointer || says_it(signature.to_string()) || says_it(format!("{signature}->()"));
        if is_whole && !signature.groups.is_empty() && written.len() <= LONGEST {
            return Ok(signature);
        }
        let part = match TypeTokens::new(written).first_difference(&TypeTokens::new(&signature.to_string())) {
            _ if written.len() > LONGEST => format!("it is longer than {LONGEST} bytes"),
            "" => "it ends too soon".to_owned(),
            word => format!("`{word}` is not known there"),
        };
        let names = names().join(", ");
        Err(format!(
            "`{written}` is not one of the listed types: {part}. A signature such as `fn(Vec<i32>,usize)->String` \
             is made of integers, floats, references, slices, arrays, tuples, {names} and impl Iterator<Item=_>"
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_signature_reads_back_as_it_is_shown() {
        for shown in [
            "fn(Vec<i32>,usize)->String",
            "fn()->impl Display",
            "fn(&mut[(u8,char)],[f64;3])",
            "fn(i64)->impl Fn(&str,bool)->impl Iterator<Item=Option<_>>",
            "fn(&mut dyn Iterator<Item=u8>)->Result<u8,_>",
        ] {
            assert_eq!(shown.parse::<Signature>().unwrap().to_string(), shown);
        }
        assert_eq!("fn(&'static [u8], i8) -> ()".parse::<Signature>().unwrap().to_string(), "fn(&[u8],i8)");
    }

    #[test]
    fn nothing_but_a_listed_type_is_read() {
        for written in ["", "u8", "fn", "fn(u8", "fn(T)", "fn([u8;{5}])", "fn([u8;1+1])", "fn(u8)->u8;f()", "fn(m!())"]
        {
            assert!(written.parse::<Signature>().is_err(), "{written}");
        }
    }
}

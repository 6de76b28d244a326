//! In which types a source does its arithmetic, counted from rustc's MIR.
//!
//! A rewrite can change a type far from where it is made: without one `:u64`, a sum quietly becomes an `i32`, and only
//! a rare input overflows it. Tests cannot be relied on to show that, but these counts do.

use std::collections::{BTreeMap, HashMap};

const OPERATORS: [&str; 9] = ["Add", "Sub", "Mul", "Div", "Rem", "Shl", "Shr", "Not", "Neg"];
const COMPARISONS: [&str; 4] = ["Lt", "Le", "Gt", "Ge"];
const CASTS: [&str; 4] = ["(IntToInt);", "(IntToFloat);", "(FloatToInt);", "(FloatToFloat);"];
/// Generic functions whose type argument decides how large a number can be.
const GENERIC: [&str; 5] = ["::sum::<", "::product::<", "::parse::<", "::try_into(", "::try_from("];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Family {
    Unsigned,
    Signed,
    Float,
    Char,
    Bool,
}

/// A `usize` is a `u64` here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Scalar {
    pub(crate) family: Family,
    pub(crate) bits: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Deed {
    /// An operator, a cast to this type, or a call such as `pow` or `sum`.
    Computes(Scalar),
    /// Adds 1, in 32 bits or more. No run counts to the end of any such type, so it does not matter which it is.
    Counts,
    /// A cast that may change the value.
    Cuts,
    Orders(Scalar),
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Arithmetic {
    deeds: BTreeMap<Deed, usize>,
    /// The types of the two expressions that were given to `asking`.
    pub(crate) asked: Option<[String; 2]>,
}

impl Scalar {
    /// Also from a literal, such as `2f64`.
    fn named(word: &str) -> Option<Scalar> {
        let (family, bits) =
            match word.trim_start_matches(|letter: char| letter.is_ascii_digit()).split_at_checked(1)? {
                ("c", "har") => (Family::Char, "32"),
                ("b", "ool") => (Family::Bool, "8"),
                ("u", bits) => (Family::Unsigned, bits),
                ("i", bits) => (Family::Signed, bits),
                ("f", bits) => (Family::Float, bits),
                _ => return None,
            };
        let bits = if bits == "size" { 64 } else { bits.parse().ok().filter(|bits: &u8| bits.is_power_of_two())? };
        Some(Scalar { family, bits })
    }

    fn all_in(text: &str) -> impl DoubleEndedIterator<Item = Scalar> {
        text.split(|letter: char| !letter.is_alphanumeric()).filter_map(Scalar::named)
    }

    /// Whether a cast from the other keeps the value. A length or an index is taken to fit 32 bits.
    fn holds(self, other: Scalar) -> bool {
        match (other.family, self.family) {
            (Family::Char | Family::Bool, _) => true,
            (from, to) if from == to && other.bits <= self.bits => true,
            (Family::Unsigned, Family::Signed) => other.bits < self.bits || other.bits == 64 && self.bits >= 32,
            _ => false,
        }
    }
}

impl Arithmetic {
    /// Stands for `expression`, and has rustc name its type and that of `other`.
    pub(crate) fn asking(other: &str, expression: &str) -> String {
        format!("std::convert::identity(({other},{expression})).1")
    }

    /// From what `--emit=mir` writes with overflow checks off.
    pub(super) fn read(mir: &str) -> Arithmetic {
        let asked = mir.split_once("identity::<(").and_then(|(_, rest)| rest.split_once(")>")?.0.split_once(", "));
        let mut counts = Arithmetic { asked: asked.map(|(one, other)| [one.into(), other.into()]), ..Self::default() };
        // Each function numbers its locals afresh, and declares them before it uses them.
        let mut locals = HashMap::new();
        for line in mir.lines().map(str::trim_start) {
            if line.starts_with("fn ") || line.starts_with("let ") {
                let mut local = "";
                for part in line.split(") -> ").next().unwrap_or(line).split([' ', '(']) {
                    if part.starts_with('_') && part.ends_with(':') {
                        local = part.trim_end_matches(':');
                        locals.remove(local);
                    }
                    locals.extend(Scalar::all_in(part).last().map(|scalar| (local, scalar)));
                }
            } else if let Some((target, value)) = line.split_once(" = ") {
                for deed in deeds(target, value, &locals).into_iter().flatten() {
                    *counts.deeds.entry(deed).or_default() += 1;
                }
            }
        }
        counts
    }

    /// What this does more often than the other.
    fn beyond<'a>(&'a self, other: &'a Arithmetic) -> impl Iterator<Item = Deed> + 'a {
        self.deeds.keys().copied().filter(|deed| self.deeds.get(deed) > other.deeds.get(deed))
    }

    /// Whether nothing has moved from one type to another since `before`, and no cast that cuts a value has gone.
    pub(crate) fn keeps_types(&self, before: &Arithmetic) -> bool {
        let is_work = |deed: Deed| matches!(deed, Deed::Computes(_) | Deed::Counts);
        let has_moved = self.beyond(before).any(is_work) && before.beyond(self).any(is_work);
        !has_moved && before.beyond(self).all(|deed| deed != Deed::Cuts)
    }

    /// The types in which it uses `<` or `>` more often than `before` did.
    pub(crate) fn newly_ordered<'a>(&'a self, before: &'a Arithmetic) -> impl Iterator<Item = Scalar> + 'a {
        self.beyond(before).filter_map(|deed| if let Deed::Orders(scalar) = deed { Some(scalar) } else { None })
    }
}

/// What the statement `target = value` does.
fn deeds(target: &str, value: &str, locals: &HashMap<&str, Scalar>) -> [Option<Deed>; 2] {
    // A field or a literal is written with its type.
    let type_of = |operand: &str| {
        let mut words = operand.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        Scalar::all_in(operand).next_back().or_else(|| locals.get(words.find(|word| word.starts_with('_'))?).copied())
    };
    let computes = |scalar: Option<Scalar>| scalar.filter(|scalar| scalar.family <= Family::Float).map(Deed::Computes);
    let (head, operands) = value.split_once('(').unwrap_or((value, ""));
    let (left, right) = operands.rsplit_once(", ").unwrap_or((operands, ""));
    let operand = || type_of(left).or_else(|| type_of(right));
    let is_cast = CASTS.iter().any(|cast| value.ends_with(cast));
    let is_operator = |name: &&str| [">", "<", "Assign"].iter().any(|end| head.contains(&format!(" as {name}{end}")));
    let deed = if let Some((from, to)) = value.rsplit_once(" as ").filter(|_| is_cast) {
        let cuts = type_of(from).zip(type_of(to)).is_none_or(|(from, to)| !to.holds(from));
        return [computes(type_of(to)), (cuts && !from.starts_with("const ")).then_some(Deed::Cuts)];
    } else if value.starts_with("const \"") || value.starts_with("const b\"") {
        None
    } else if head == "Add" && right.starts_with("const 1_") && operand().is_some_and(|scalar| scalar.bits >= 32) {
        Some(Deed::Counts)
    } else if OPERATORS.contains(&head.trim_end_matches("WithOverflow")) {
        computes(operand())
    } else if COMPARISONS.contains(&head) {
        operand().map(Deed::Orders)
    } else if value.contains("core::num::<impl ") || OPERATORS.iter().any(is_operator) {
        computes(Scalar::all_in(value).next())
    } else {
        computes(type_of(target).filter(|_| GENERIC.iter().any(|name| value.contains(name))))
    };
    [deed, None]
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    /// From the real rustc, since the form of its MIR is not promised.
    fn of(body: &str) -> Arithmetic {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("a.rs"), format!("pub fn f(v:&[u8],n:i64){{drop({{{body}}})}}")).unwrap();
        let arguments = ["a.rs", "--crate-type=lib", "--emit=mir=-", "-Coverflow-checks=off", "--edition=2024"];
        let output = Command::new("rustc").args(arguments).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{body}");
        Arithmetic::read(&String::from_utf8(output.stdout).unwrap())
    }

    #[test]
    fn arithmetic_that_moves_to_another_type_is_seen() {
        for (before, after) in [
            ("let mut t:u64=9;for _ in v{t*=3}", "let mut t=9;for _ in v{t*=3}"),
            ("let mut t=0;for c in v{t+=*c as u32}", "let mut t=0;for c in v{t+=*c}"),
            ("let mut a=[(0u64,1)];let mut g=||a[0].0<<=2;g()", "let mut a=[(0,1)];let mut g=||a[0].0<<=2;g()"),
            ("let mut t=0u64;t+=&4", "let mut t=0;t+=&4"),
            ("v.iter().map(|_|&9).sum::<u64>()", "v.iter().map(|_|&9).sum::<i32>()"),
            ("0.min(usize::MAX)", "0.min(!0)"),
            ("n as u8==0", "n==0"),
        ] {
            assert!(!of(after).keeps_types(&of(before)), "{before}");
        }
    }

    #[test]
    fn a_counter_and_an_inferred_type_are_free() {
        let before = of("let mut t:usize=0;let k:i64=n*2;for c in v{t+=1;k+*c as i64;}");
        assert!(of("let mut t=0;let k=n*2;for c in v{t+=1;k+*c as i64;}").keeps_types(&before));
        let (after, signed) = (of("if n<1{f(v,1)}"), Scalar { family: Family::Signed, bits: 64 });
        assert_eq!(Vec::from_iter(after.newly_ordered(&of("if n==0{f(v,1)}"))), [signed]);
    }
}

//! The table of each language's operators, integers and spelling.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::ResultType;
use super::arithmetic::{Counts, Numbers, OnOverflow, Operation};

/// The precedence of a name, a literal or brackets.
pub(super) const ATOM: u8 = 15;

pub(crate) static LANGUAGES: LazyLock<BTreeMap<String, ExpressionLanguage>> = LazyLock::new(languages);

/// Rust with overflow checks, where nothing wraps.
pub(crate) static CHECKED_RUST: LazyLock<ExpressionLanguage> = LazyLock::new(|| {
    let mut rust = languages().remove("rust").expect("it is in the table");
    for Integer { numbers, .. } in &mut rust.integers {
        (numbers.overflow, numbers.counts) = (OnOverflow::Excluded, Counts::Small);
    }
    rust
});

fn languages() -> BTreeMap<String, ExpressionLanguage> {
    toml::from_str(include_str!("languages.toml")).expect("any test finds a fault in it")
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) struct ExpressionLanguage {
    /// The ways to make a function of an expression, shortest first.
    forms: Vec<String>,
    /// What stands between parameters.
    comma: String,
    #[serde(default)]
    pub(crate) booleans: Booleans,
    /// Pairs of signs that need a space between them.
    #[serde(default)]
    clashes: Vec<String>,
    /// Whether its compiler refuses constants that overflow, and constant shifts past the width.
    #[serde(default)]
    checks_constants: bool,
    /// Whether `a<b<c` means that both comparisons hold.
    #[serde(default)]
    pub(super) chains_comparisons: bool,
    pub(super) integers: Vec<Integer>,
    levels: Vec<Precedence>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Booleans {
    #[default]
    Numbers,
    Apart,
}

#[derive(Debug, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) struct Integer {
    pub(super) name: String,
    #[serde(flatten)]
    pub(super) numbers: Numbers,
    /// The bits of the largest literal that a table can be packed in.
    pub(super) packs: usize,
    /// Below the limit it has no formula that an earlier type lacks.
    #[serde(default)]
    pub(super) only_packs: bool,
}

/// Operators that bind alike, the tightest first.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Precedence {
    pub(super) precedence: u8,
    /// The least precedence of each operand, unless it simply groups from the left.
    operands: Option<[u8; 2]>,
    /// A prefix is its operation with this as the left operand.
    pub(super) from: Option<f64>,
    /// Unsigned types lack it.
    #[serde(default)]
    signed: bool,
    /// It is used only on request.
    #[serde(default)]
    optional: bool,
    signs: BTreeMap<String, Operation>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Operator {
    pub(super) sign: &'static str,
    pub(super) operation: Operation,
    pub(super) precedence: u8,
    pub(super) operands: [u8; 2],
    pub(super) from: Option<f64>,
}

impl ExpressionLanguage {
    pub(crate) fn signs(&self) -> impl Iterator<Item = &str> {
        self.levels.iter().flat_map(|level| level.signs.keys().map(String::as_str))
    }

    pub(crate) fn usual_signs(&self) -> Vec<String> {
        self.levels.iter().filter(|level| !level.optional).flat_map(|level| level.signs.keys().cloned()).collect()
    }

    /// Whether one of its integer types does.
    pub(crate) fn holds(&self, value: i64) -> bool {
        self.integers.iter().any(|integer| integer.numbers.holds(value as f64))
    }

    /// Each way to write the function, shortest first.
    pub(crate) fn functions(&self, names: &[&str], body: &str) -> Vec<String> {
        let each = |form: &String| {
            let form = form.replace("{names}", &names.join(&self.comma)).replace("{first}", names[0]);
            let form = if is_word(body.as_bytes()[0]) { form } else { form.replace(" {body}", "{body}") };
            form.replace("{body}", body)
        };
        self.forms.iter().map(each).collect()
    }

    /// Whether a space must part two tokens, by their [`edges`].
    pub(super) fn parts(&self, before: u8, after: u8) -> bool {
        before == b'a' && is_word(after) || self.clashes.iter().any(|clash| *clash.as_bytes() == [before, after])
    }
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric()
}

/// A token's first and last byte, with `a` for the end of a word. A keyword may touch any number but 0: `0o` is octal.
pub(super) fn edges(token: &str) -> [u8; 2] {
    let (first, last) = (token.as_bytes()[0], token.as_bytes()[token.len() - 1]);
    [first, if is_word(last) && !(b'1'..=b'9').contains(&first) { b'a' } else { last }]
}

/// A language with one of its integer types, and the operators that a search may use.
pub(super) struct Dialect {
    pub(super) language: &'static ExpressionLanguage,
    pub(super) integer: &'static Integer,
    pub(super) numbers: Numbers,
    /// The tightest first.
    pub(super) operators: Vec<Operator>,
}

impl Dialect {
    pub(super) fn new(language: &'static ExpressionLanguage, integer: &'static Integer, signs: &[String]) -> Dialect {
        let mut operators = Vec::new();
        for level in language.levels.iter().filter(|level| integer.numbers.signed || !level.signed) {
            let Precedence { precedence, from, .. } = *level;
            let operands = level.operands.unwrap_or([precedence, precedence + 1]);
            let wanted = level.signs.iter().filter(|(sign, _)| signs.contains(sign));
            operators.extend(wanted.map(|(sign, &operation)| Operator { sign, operation, precedence, operands, from }));
        }
        Dialect { language, integer, numbers: integer.numbers, operators }
    }

    /// The first infix operator that does one of these.
    pub(super) fn infix(&self, operations: &[Operation]) -> Option<&Operator> {
        self.operators.iter().find(|operator| operator.from.is_none() && operations.contains(&operator.operation))
    }

    /// Whether operands that bind so tightly could be swapped, so that one order of them is enough.
    pub(super) fn may_swap(&self, operator: &Operator, left_precedence: u8) -> bool {
        let mirror = operator.operation.mirror().and_then(|mirror| self.infix(&[mirror]));
        mirror.is_some() && left_precedence >= operator.operands[1]
    }

    /// The type of the result, if the operator takes operands of this type.
    pub(super) fn gives(&self, operator: &Operator, operands: ResultType) -> Option<ResultType> {
        match operator.operation {
            _ if self.language.booleans == Booleans::Numbers => Some(ResultType::Integer),
            operation if operation.compares() => Some(ResultType::Bool),
            Operation::And | Operation::Or | Operation::Xor => Some(operands),
            Operation::Either | Operation::Both => (operands == ResultType::Bool).then_some(operands),
            _ => (operands == ResultType::Integer).then_some(operands),
        }
    }

    /// Whether the compiler lets an operation stand, given those of its operands that are constant.
    pub(super) fn compiles(&self, numbers: Numbers, operation: Operation, constants: [Option<f64>; 2]) -> bool {
        match constants {
            _ if !self.language.checks_constants => true,
            [_, Some(count)] if operation.shifts() => {
                !Numbers { counts: Counts::Small, ..numbers }.count(count).is_nan()
            }
            [Some(left), Some(right)] => {
                !Numbers { overflow: OnOverflow::Excluded, ..numbers }.apply(operation, left, right).is_nan()
            }
            _ => true,
        }
    }

    /// The type that a compiler gives to literals that nothing ties to a parameter or the result.
    pub(super) fn untied(&self) -> &'static Integer {
        self.language.integers.iter().find(|integer| integer.name == "i32").unwrap_or(self.integer)
    }
}

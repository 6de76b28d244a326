//! An expression as a tree: its text, and its value.

use super::arithmetic::Numbers;
use super::language::{ATOM, Dialect, Operator, edges};

#[derive(Clone, Debug)]
pub(super) enum Expression {
    Number(f64),
    /// A literal too large to compute with.
    Digits(String),
    Parameter(usize),
    /// A prefix has no left operand.
    Applied(Operator, Option<Box<Expression>>, Box<Expression>),
}
use Expression::*;

impl Expression {
    pub(super) fn then(self, operator: &Operator, right: Expression) -> Expression {
        Applied(*operator, Some(self.into()), right.into())
    }

    fn precedence(&self) -> u8 {
        if let Applied(operator, ..) = self { operator.precedence } else { ATOM }
    }

    /// With the fewest brackets and spaces.
    pub(super) fn text(&self, dialect: &Dialect, names: &[&str]) -> String {
        let mut tokens = Vec::new();
        self.tokens(names, 0, &mut tokens);
        let mut text = tokens[0].clone();
        for [before, token] in tokens.array_windows() {
            text.extend(dialect.language.parts(edges(before)[1], edges(token)[0]).then_some(' '));
            text += token;
        }
        text
    }

    fn tokens(&self, names: &[&str], precedence: u8, tokens: &mut Vec<String>) {
        match self {
            _ if self.precedence() < precedence => {
                tokens.push("(".into());
                self.tokens(names, 0, tokens);
                tokens.push(")".into());
            }
            Number(number) => tokens.push(number.to_string()),
            Digits(digits) => tokens.push(digits.clone()),
            Parameter(number) => tokens.push(names[*number].into()),
            Applied(operator, left, right) => {
                left.iter().for_each(|left| left.tokens(names, operator.operands[0], tokens));
                tokens.push(operator.sign.into());
                right.tokens(names, operator.operands[1], tokens);
            }
        }
    }

    /// NaN if it has none, or would not compile.
    pub(super) fn value(&self, dialect: &Dialect, inputs: &[i64]) -> f64 {
        self.value_as(dialect.numbers, dialect, inputs)
    }

    fn value_as(&self, numbers: Numbers, dialect: &Dialect, inputs: &[i64]) -> f64 {
        let (operator, left, right) = match self {
            Number(number) if numbers.holds(*number) => return *number,
            Number(_) | Digits(_) => return f64::NAN,
            Parameter(number) => return inputs[*number] as f64,
            Applied(operator, left, right) => (operator, left.as_deref(), &**right),
        };
        // A comparison's operands, and a shift's count, need not have the type of the result.
        let own_type = |is_tied: bool| if is_tied { dialect.numbers } else { dialect.untied().numbers };
        let types = match operator.operation {
            operation if operation.compares() => [own_type(right.is_tied() || left.is_some_and(Self::is_tied)); 2],
            operation if operation.shifts() => [numbers, own_type(right.is_tied())],
            _ => [numbers; 2],
        };
        let first = left.map(|left| left.value_as(types[0], dialect, inputs)).or(operator.from).unwrap_or(f64::NAN);
        let second = right.value_as(types[1], dialect, inputs);
        let constants = [left.is_some_and(Self::is_constant).then_some(first), right.is_constant().then_some(second)];
        let compiles = dialect.compiles(numbers, operator.operation, constants);
        if compiles { numbers.apply(operator.operation, first, second) } else { f64::NAN }
    }

    fn is_constant(&self) -> bool {
        match self {
            Applied(_, left, right) => left.as_deref().is_none_or(Self::is_constant) && right.is_constant(),
            other => !matches!(other, Parameter(_)),
        }
    }

    /// Whether a parameter gives it its type.
    fn is_tied(&self) -> bool {
        match self {
            Applied(operator, left, right) => {
                left.as_deref().is_some_and(Self::is_tied) || !operator.operation.shifts() && right.is_tied()
            }
            other => matches!(other, Parameter(_)),
        }
    }
}

//! An operator with one operand known, and a hole for the other.

use super::arithmetic::Operation::*;
use super::arithmetic::{OnOverflow, Operands};
use super::bank::Bank;
use super::expression::Expression;
use super::language::Operator;
use super::want::SoughtOperand::{self, Left, Right};

#[derive(Clone, Copy)]
pub(super) enum Operand {
    Banked(u32),
    Number(f64),
}

#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub(super) operator: &'a Operator,
    pub(super) hole: SoughtOperand,
    pub(super) known: Operand,
}

/// An expression in the hole of some steps, which come outermost first.
pub(super) fn enclose(inner: Expression, steps: &[Step<'_>], bank: &Bank<'_>) -> Expression {
    steps.iter().rev().fold(inner, |inner, step| step.around(bank, inner))
}

impl Step<'_> {
    pub(super) fn known<'a>(&self, bank: &'a Bank<'_>) -> Operands<'a> {
        match self.known {
            Operand::Banked(entry) => Operands::Each(bank.values(entry)),
            Operand::Number(number) => Operands::Same(number),
        }
    }

    pub(super) fn around(&self, bank: &Bank<'_>, inner: Expression) -> Expression {
        let known = match self.known {
            _ if self.operator.from.is_some() => return Expression::Applied(*self.operator, None, inner.into()),
            Operand::Banked(entry) => bank.expression(entry),
            Operand::Number(number) => Expression::Number(number),
        };
        if self.hole == Left { inner.then(self.operator, known) } else { known.then(self.operator, inner) }
    }

    fn constant(&self, bank: &Bank<'_>) -> Option<f64> {
        let Operand::Banked(entry) = self.known else { return None };
        bank.constant(entry)
    }

    /// Whether this step within another does what is tried elsewhere, in no more bytes.
    pub(super) fn has_twin(&self, outer: &Step<'_>, bank: &Bank<'_>) -> bool {
        let (Operand::Banked(own), Operand::Banked(other), Left) = (self.known, outer.known, outer.hole) else {
            return false;
        };
        let constants = self.constant(bank).zip(outer.constant(bank));
        let merge = |how| constants.map(|(own, other)| bank.stock.dialect.numbers.apply(how, own, other));
        let is_short = |merged: Option<f64>| merged.is_some_and(|it| bank.is_short_literal(it));
        // `X+a+b` is `X+b+a`, and may be `X+c`.
        let regroups = |merged| own < other || is_short(merged);
        match (self.operator.operation, self.hole, outer.operator.operation) {
            (Subtract, Right, how @ (Add | Subtract)) => is_short(merge(how)),
            (Add, Left, Add) | (Subtract, Left, Subtract) => regroups(merge(Add)),
            (Add, Left, Subtract) | (Subtract, Left, Add) => regroups(merge(Subtract).map(f64::abs)),
            (how @ (And | Or | Xor | Multiply), Left, same) if how == same => regroups(merge(how)),
            // `X+7&3` is `X+3&3`, and `X%8%4` is `X%4`.
            (inner, side, how @ (And | Modulo)) => constants.is_some_and(|(own, other)| {
                let period = if how == And { (other as u64 + 1).next_power_of_two() as f64 } else { other };
                let is_smaller = || own >= period && (own % period == 0.0 || bank.is_short_literal(own % period));
                match inner {
                    _ if other < 1.0 || bank.stock.dialect.numbers.overflow == OnOverflow::Doubles => false,
                    Add | Subtract | Multiply => is_smaller(),
                    _ => inner == Modulo && side == Left && own % period == 0.0,
                }
            }),
            _ => false,
        }
    }
}

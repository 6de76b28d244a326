//! Exhausting one length, by working back from the goal.
//!
//! An expression is an operator with a short operand, which the bank has, and a long one: the hole. Most such steps
//! cannot give the goal whatever fills the hole, and many say what must. That repeats until the bank has the hole's
//! length. Then one look-up settles it if each row wants one value, and otherwise the sieve does.

use std::ops::Range;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use itertools::Itertools;

use super::arithmetic::Operation::*;
use super::bank::{Bank, LONGEST_NAME, Shelf};
use super::expression::Expression;
use super::language::{ATOM, Operator};
use super::sieve::{LiteralBank, OperandTree, Sieve};
use super::step::{Operand, Step, enclose};
use super::want::SoughtOperand::{self, Left, Right};
use super::want::{Exactness, Want, undo};
use super::{EarlyEnd, ResultType};
use crate::parallel::on_each_core;

/// So many roots are sifted at once, which keeps the sieve in the processor's cache.
const SIFTED: u32 = 1024;
/// The work of a step or a look-up, where a value in a sieve is 1.
const STEP_WORK: u64 = 8;
/// A worker owns up to its work this often.
const REPORTED_WORK: u64 = 1 << 15;

pub(super) struct Quest<'a> {
    pub(super) bank: &'a Bank<'a>,
    pub(super) wants: &'a [Want],
    /// The last word on an expression that the wants let through.
    pub(super) accepts: &'a (dyn Fn(&Expression) -> bool + Sync),
    /// A literal up to this may fill a hole that asks for just that.
    pub(super) largest_solved: f64,
}

enum DescentEnd {
    Found(Expression),
    /// An earlier task has found one.
    Outrun,
    Halted(EarlyEnd),
}

type Walk = Result<(), DescentEnd>;

#[derive(Clone)]
struct OpenOperand {
    length: usize,
    precedences: Range<u8>,
    kind: ResultType,
}

/// What the outermost steps ask. The rest could not be undone, so they are computed.
#[derive(Clone, Copy)]
struct Demand<'a> {
    wants: &'a [Want],
    steps_undone: usize,
    /// What all the steps ask of the hole, or else ranges that hold it.
    hulls: &'a [Want],
}

/// All workers meet the same tasks in the same order, and each does those whose number it has drawn.
struct Descender<'a> {
    quest: &'a Quest<'a>,
    next_task: &'a AtomicUsize,
    first_success: &'a AtomicUsize,
    tasks_met: usize,
    task: usize,
    path: Vec<Step<'a>>,
    /// Comparisons with constants, any of which may go around the path.
    thresholds: Vec<Step<'a>>,
    sieve: Sieve,
    points: Vec<f64>,
    work: u64,
}

impl Quest<'_> {
    pub(super) fn exhaust(&self, length: usize, kind: ResultType) -> Result<Option<Expression>, EarlyEnd> {
        if self.bank.longest() < LONGEST_NAME.max((length - 1) / 2) {
            return Err(EarlyEnd::Memory);
        }
        let hole = OpenOperand { length, precedences: 0..ATOM + 1, kind };
        self.share(&|worker| worker.fill(&hole, self.demand()))
    }

    /// Tries each of the constants in the hole of its steps.
    pub(super) fn try_constants(&self, tries: &[(Vec<Step<'_>>, Range<u32>)]) -> Result<Option<Expression>, EarlyEnd> {
        let number = |node: u32| Expression::Number(node.into());
        self.share(&|worker| {
            tries.iter().try_for_each(|(steps, constants)| match worker.claims() {
                true => worker.sift((&LiteralBank, &number), constants.clone(), steps, self.demand()),
                false => Ok(()),
            })
        })
    }

    fn demand(&self) -> Demand<'_> {
        Demand { wants: self.wants, steps_undone: 0, hulls: self.wants }
    }

    /// The find of the earliest task, so the number of workers does not change it.
    fn share(&self, walk: &(dyn Fn(&mut Descender<'_>) -> Walk + Sync)) -> Result<Option<Expression>, EarlyEnd> {
        let (next_task, first_success) = (&AtomicUsize::new(0), &AtomicUsize::new(usize::MAX));
        let work = || {
            let ((path, thresholds, sieve, points), task) = (Default::default(), next_task.fetch_add(1, Relaxed));
            let mut worker = Descender {
                quest: self,
                next_task,
                first_success,
                tasks_met: 0,
                task,
                path,
                thresholds,
                sieve,
                points,
                work: 0,
            };
            let end = walk(&mut worker).and_then(|()| worker.report()).err();
            end.map(|end| (worker.task, end))
        };
        let rank = |(task, end): &(usize, DescentEnd)| (!matches!(end, DescentEnd::Found(_)), *task);
        match on_each_core(self.bank.stock.jobs, work).into_iter().flatten().min_by_key(rank) {
            Some((_, DescentEnd::Found(expression))) => Ok(Some(expression)),
            Some((_, DescentEnd::Halted(halt))) => Err(halt),
            _ => Ok(None),
        }
    }
}

impl<'a> Descender<'a> {
    /// Whether the next task is this worker's.
    fn claims(&mut self) -> bool {
        if self.task < self.tasks_met {
            self.task = self.next_task.fetch_add(1, Relaxed);
        }
        self.tasks_met += 1;
        self.task < self.tasks_met
    }

    fn spend(&mut self, work: u64) -> Walk {
        self.work += work;
        if self.work < REPORTED_WORK { Ok(()) } else { self.report() }
    }

    fn report(&mut self) -> Walk {
        (self.quest.bank.stock.spend)(std::mem::take(&mut self.work)).map_err(DescentEnd::Halted)?;
        if self.first_success.load(Relaxed) < self.task { Err(DescentEnd::Outrun) } else { Ok(()) }
    }

    fn fill(&mut self, hole: &OpenOperand, demand: Demand<'_>) -> Walk {
        let bank = self.quest.bank;
        if let Some(literal) = self.solved(hole, demand.hulls) {
            self.offer(Expression::Number(literal), &self.path)?;
        }
        if hole.length <= bank.longest() {
            return if self.path.is_empty() && !self.claims() { Ok(()) } else { self.pick(hole, demand) };
        }
        if hole.precedences.contains(&ATOM) {
            for literal in bank.literals(hole.length).filter(|_| hole.kind == ResultType::Integer) {
                self.offer(Expression::Number(literal), &self.path)?;
            }
            if hole.precedences.start > 0 && hole.length > 2 {
                let inside = OpenOperand { length: hole.length - 2, precedences: 0..hole.precedences.start, ..*hole };
                self.fill(&inside, demand)?;
            }
        }
        let (dialect, mut wants) = (bank.stock.dialect, Vec::new());
        // Short operands come first: they make the longest tasks, and the likeliest formulas.
        for known_length in 0..=(hole.length - 1) / 2 {
            for operator in dialect.operators.iter().filter(|operator| hole.precedences.contains(&operator.precedence))
            {
                let length = hole.length.saturating_sub(operator.sign.len() + known_length);
                if length < known_length.max(1) || operator.from.is_some() != (known_length == 0) {
                    continue;
                }
                let precedences = |side: SoughtOperand| operator.operands[side as usize]..ATOM + 1;
                let inner = |side, kind| OpenOperand { length, precedences: precedences(side), kind };
                let mut thresholds = Vec::new();
                for (side, known) in self.known_operands(operator, known_length) {
                    let entry = if let Operand::Banked(at) = known { Some(bank.entries[at as usize]) } else { None };
                    let step = Step { operator, hole: side, known };
                    let kind = entry.map_or(ResultType::Integer, |it| it.kind);
                    let is_ordering =
                        matches!(operator.operation, Less | AtMost | Greater | AtLeast) && kind == ResultType::Integer;
                    if dialect.gives(operator, kind) != Some(hole.kind) {
                        continue;
                    } else if self.path.is_empty() && is_ordering && entry.is_some_and(|it| it.is_constant) {
                        thresholds.push(step);
                    } else if !self.path.is_empty() || self.claims() {
                        self.descend(step, &inner(side, kind), demand, &mut wants)?;
                    }
                }
                for steps in thresholds.chunk_by(|one, other| one.hole == other.hole) {
                    self.separate(steps, &inner(steps[0].hole, ResultType::Integer), demand.wants)?;
                }
            }
        }
        Ok(())
    }

    /// The least literal of the hole's length that lies in the range of every row.
    fn solved(&self, hole: &OpenOperand, hulls: &[Want]) -> Option<f64> {
        let narrow = |(least, most): (f64, f64), want: &Want| match *want {
            Want::Within(low, high) if low <= most && least <= high => Some((least.max(low), most.min(high))),
            _ => None,
        };
        let (least, most) = hulls.iter().try_fold((10.0, self.quest.largest_solved), narrow)?;
        let shortest = 10f64.powi(hole.length as i32 - 1);
        Some(least.max(shortest).ceil())
            .filter(|&it| it <= most && it < shortest * 10.0 && hole.kind == ResultType::Integer)
    }

    /// Does for all of `X<1`, `X<2` and so on at once: `X` must be lower on each true row than on any false one.
    fn separate(&mut self, steps: &[Step<'a>], hole: &OpenOperand, wants: &[Want]) -> Walk {
        let constants = steps.iter().map(|step| step.known(self.quest.bank).on(0));
        let (least, most) = constants.minmax().into_option().unwrap_or_default();
        let is_below = matches!(steps[0].operator.operation, Less | AtMost) == (steps[0].hole == Left);
        let (below, above) = (Want::Below(most), Want::Above(least));
        let each = |want: &Want| if is_below { want.choose(below, above) } else { want.choose(above, below) };
        let wants = &Vec::from_iter(wants.iter().map(each));
        if !wants.contains(&Want::Nothing) {
            self.thresholds = steps.to_vec();
            self.fill(hole, Demand { wants, steps_undone: 0, hulls: wants })?;
            self.thresholds.clear();
        }
        Ok(())
    }

    /// Each known operand of this length, and the side that it leaves open.
    fn known_operands(
        &self,
        operator: &'a Operator,
        length: usize,
    ) -> impl Iterator<Item = (SoughtOperand, Operand)> + use<'a> {
        let (bank, dialect) = (self.quest.bank, self.quest.bank.stock.dialect);
        // `a+b+X` is `X+a+b`, but `a%b*X` has no such twin.
        let regroups = matches!(operator.operation, Add | And | Or | Xor);
        let is_needed =
            move |left: &u32| !regroups && !dialect.may_swap(operator, bank.entries[*left as usize].precedence);
        let rights = bank.operands(length, operator.operands[1]).map(|right| (Left, Operand::Banked(right)));
        let lefts = bank.operands(length, operator.operands[0]).filter(is_needed);
        let from = operator.from.map(Operand::Number);
        rights.chain(lefts.map(Operand::Banked).chain(from).map(|left| (Right, left)))
    }

    fn descend(&mut self, step: Step<'a>, hole: &OpenOperand, demand: Demand<'_>, wants: &mut Vec<Want>) -> Walk {
        let bank = self.quest.bank;
        if self.path.last().is_some_and(|outer| step.has_twin(outer, bank)) {
            return Ok(());
        }
        self.spend(STEP_WORK)?;
        wants.clear();
        let (numbers, operands) = (bank.stock.dialect.numbers, (step.operator.operation, step.hole, step.known(bank)));
        let Some(fit) = undo(numbers, operands, demand.hulls, wants) else { return Ok(()) };
        let is_undone = fit == Exactness::Exact && demand.steps_undone == self.path.len();
        self.path.push(step);
        let demand = if is_undone { Demand { wants, steps_undone: self.path.len(), ..demand } } else { demand };
        self.fill(hole, Demand { hulls: wants, ..demand })?;
        self.path.pop();
        Ok(())
    }

    /// Fills a hole from the bank.
    fn pick(&mut self, hole: &OpenOperand, demand: Demand<'_>) -> Walk {
        let bank = self.quest.bank;
        self.points.clear();
        self.points.extend(demand.hulls.iter().map_while(|want| want.point()));
        if self.points.len() == demand.wants.len() {
            let found = bank.find(&self.points, hole.kind, hole.length, hole.precedences.start);
            return found.map_or(Ok(()), |entry| self.offer(bank.expression(entry), &self.path));
        }
        let path = std::mem::take(&mut self.path);
        for Shelf { tiers, .. } in bank.shelves(hole.length, hole.precedences.clone()) {
            let expression = |leaf: u32| match tiers.entry(leaf) {
                entry if bank.entries[entry as usize].kind == hole.kind => bank.expression(entry),
                _ => Expression::Number(f64::NAN),
            };
            self.sift((tiers, &expression), tiers.roots(demand.hulls[0]), &path, demand)?;
        }
        self.path = path;
        Ok(())
    }

    fn sift(
        &mut self,
        (candidates, expression): (&impl OperandTree, &dyn Fn(u32) -> Expression),
        roots: Range<u32>,
        path: &[Step<'_>],
        demand: Demand<'_>,
    ) -> Walk {
        for start in roots.clone().step_by(SIFTED as usize) {
            let (some, steps) = (start..roots.end.min(start + SIFTED), &path[demand.steps_undone..]);
            let work = self.sieve.sift(candidates, some, (self.quest.bank, steps), demand.wants);
            self.sieve.nodes.iter().try_for_each(|&node| self.offer(expression(node), path))?;
            self.spend(work + STEP_WORK * self.sieve.nodes.len() as u64)?;
        }
        Ok(())
    }

    fn offer(&self, inner: Expression, path: &[Step<'_>]) -> Walk {
        let whole = enclose(inner, path, self.quest.bank);
        let compared = self.thresholds.iter().map(|step| step.around(self.quest.bank, whole.clone()));
        let plain = self.thresholds.is_empty().then(|| whole.clone());
        let Some(whole) = compared.chain(plain).find(self.quest.accepts) else { return Ok(()) };
        self.first_success.fetch_min(self.task, Relaxed);
        Err(DescentEnd::Found(whole))
    }
}

//! The search for a formula, with the judge as its referee: each find is run in its real language.

mod rows;

use std::time::{Duration, Instant};

use anyhow::Result;
use itertools::Itertools;
use parking_lot::Mutex;

use super::{Judge, Judgement, Origin, Plan, Verdict};
use crate::course::{Settings, Solution};
use crate::formula::{
    self, BestFormula, Booleans, EarlyEnd, ExpressionLanguage, Formula, FormulaReferee, ResultType, Review, Task,
    Types, USUAL_LITERALS,
};
use crate::input::Input;
use crate::sandbox::interrupt;
use crate::text::source::Source;
use rows::Rows;

/// The hunt on a candidate, where the legal inputs are too many to try all.
const HUNTED: u64 = 10_000;
const HUNT_TIME: Duration = Duration::from_secs(5);

pub(crate) struct Order<'a> {
    pub(crate) language: &'static ExpressionLanguage,
    /// A solution in that language, less its source.
    pub(crate) blank: &'a Solution,
    pub(crate) operators: Option<&'a [String]>,
    pub(crate) literals: Option<&'a [u64]>,
    pub(crate) shorter_than: usize,
    pub(crate) time: Duration,
    pub(crate) memory: u64,
    pub(crate) jobs: usize,
    pub(crate) progress: &'a (dyn Fn(FormulaNews<'_>) + Sync),
}

pub(crate) enum FormulaNews<'a> {
    /// The size of the table, and whether that is every legal input.
    Table(usize, Coverage),
    Length(usize, Types),
    Passed(&'a Formula),
    /// With the input, if a hunt found it.
    Failed(&'a Formula, Option<&'a Input>),
}

#[derive(Clone, Copy)]
pub(crate) enum Coverage {
    Cases,
    SomeInputs,
    AllInputs,
}

struct Umpire<'a> {
    /// Of one reading of the tests.
    judge: &'a Judge,
    order: &'a Order<'a>,
    rows: Rows<'a>,
    names: &'a [&'a str],
    deadline: Instant,
    /// Inputs that broke a candidate, tried first on the next.
    breakers: Mutex<Vec<Input>>,
}

/// Under the first reading of the tests that has integers, among those that differ only in types and grouping.
pub(crate) fn find<'a>(judge: &'a Judge, order: &Order<'_>) -> Result<(&'a Judge, BestFormula<(Solution, Judgement)>)> {
    let read = |judge| Rows::of_cases(judge, order.language, order.jobs).map(|rows| (judge, rows));
    let (judge, mut rows) =
        read(judge).or_else(|first| judge.plain_others().find_map(|other| read(other).ok()).ok_or(first))?;
    let mut coverage = Coverage::Cases;
    if judge.hole.no_quick_hunt().is_none() {
        rows.add_legal(judge)?;
        coverage = rows.legal_inputs.map_or(Coverage::SomeInputs, |_| Coverage::AllInputs);
    }
    (order.progress)(FormulaNews::Table(rows.rows.len(), coverage));
    let arguments = rows.rows.first().map_or(1, |row| row.inputs.len());
    let names = if arguments == 1 { &["n"] } else { &["a", "b", "c"][..arguments] };
    let umpire =
        Umpire { judge, order, rows, names, deadline: Instant::now() + order.time, breakers: Mutex::default() };
    // What `forbid` rules out would crowd out all that it allows.
    let forbidden = judge.hole.settings.forbid.as_ref();
    let is_allowed = |token: &dyn ToString| forbidden.is_none_or(|it| !it.0.is_match(&token.to_string()));
    let mut operators = order.operators.map_or_else(|| order.language.usual_signs(), <[_]>::to_vec);
    operators.retain(|sign| is_allowed(sign));
    let mut literals = order.literals.map_or_else(|| (0..=USUAL_LITERALS).collect(), <[_]>::to_vec);
    let is_free = order.literals.is_none() && literals.iter().all(|literal| is_allowed(literal));
    literals.retain(|literal| is_allowed(literal));
    let task = Task {
        language: order.language,
        integer: None,
        rows: &umpire.rows.rows,
        names,
        results: umpire.rows.results,
        sides: umpire.rows.sides(),
        operators: &operators,
        literals: (!is_free).then_some(&literals),
        shorter_than: order.shorter_than,
        // The rest is for the table, and for caddie itself.
        memory: order.memory / 4 * 3,
        jobs: order.jobs,
    };
    let mut outcome = formula::search(&task, &umpire);
    match outcome.halt.take() {
        Some(EarlyEnd::Trouble(error)) if !interrupt::is_raised() => return Err(error),
        halt => outcome.halt = halt,
    }
    Ok((judge, outcome))
}

impl Umpire<'_> {
    fn solution(&self, formula: &Formula, code: &str) -> Result<Solution> {
        let Order { blank, language, .. } = self.order;
        let source = Source::new(code.as_bytes(), Default::default()).map_err(|flaw| flaw.in_file("the formula"))?;
        let result = if formula.kind == ResultType::Bool { "bool" } else { formula.integer };
        let parameters = self.names.iter().map(|_| formula.integer).join(",");
        let signature = (language.booleans == Booleans::Apart).then(|| format!("fn({parameters})->{result}"));
        Ok(Solution { source, settings: Settings { signature, ..blank.settings.clone() }, ..(*blank).clone() })
    }

    fn judge(&self, formula: &Formula) -> Result<Review<(Solution, Judgement)>> {
        let (earlier, boards) = (&self.breakers.lock().clone(), Some(self.rows.legal_inputs.unwrap_or(HUNTED)));
        let plan = Plan { boards, time: Some(HUNT_TIME), earlier, ..Plan::QUICK };
        let mut finding = None;
        for code in self.order.language.functions(self.names, &formula.text) {
            let solution = self.solution(formula, &code)?;
            let judgement = self.judge.judge(&solution, Some(&plan), self.order.jobs)?.judgement()?;
            interrupt::check()?;
            // A pass under another reading of the tests is of another table.
            if judgement.verdict() == Verdict::Pass && judgement.other_reading.is_none() {
                (self.order.progress)(FormulaNews::Passed(formula));
                return Ok(Review::Passes((solution, judgement)));
            }
            finding = judgement.finding;
        }
        let finding = finding.filter(|finding| matches!(finding.origin, Origin::Hunt(_)));
        (self.order.progress)(FormulaNews::Failed(formula, finding.as_ref().map(|finding| &finding.failure.input)));
        let Some(finding) = finding else { return Ok(Review::Fails) };
        let row = self.rows.row(&finding.failure.input, &finding.failure.right);
        self.breakers.lock().push(finding.failure.input);
        Ok(row.map_or(Review::Fails, Review::Breaks))
    }
}

impl FormulaReferee for Umpire<'_> {
    type Proof = (Solution, Judgement);

    fn rule(&self, formula: &Formula) -> Result<Review<Self::Proof>, EarlyEnd> {
        self.judge(formula).map_err(EarlyEnd::Trouble)
    }

    fn allows(&self, _: u64) -> bool {
        !interrupt::is_raised() && Instant::now() < self.deadline
    }

    fn starts(&self, length: usize, types: Types) {
        (self.order.progress)(FormulaNews::Length(length, types));
    }
}

//! The evaluator against the real languages, and the search against formulas that are known to exist.

use std::process::Command;

use itertools::{Itertools, iproduct};

use super::expression::Expression;
use super::language::Dialect;
use super::*;
use crate::input::dice::Dice;

const NAMES: [&str; 2] = ["a", "b"];

fn dialects(language: &str) -> impl Iterator<Item = Dialect> {
    let language = &LANGUAGES[language];
    let signs = language.signs().map(str::to_owned).collect_vec();
    language.integers.iter().map(move |integer| Dialect::new(language, integer, &signs))
}

/// With so many operators, and literals below `literals`. None if its types do not agree.
fn draw(dice: &mut Dice, dialect: &Dialect, operators: usize, literals: usize) -> Option<(Expression, ResultType)> {
    let Some(rest) = operators.checked_sub(1) else {
        let leaves = [Expression::Parameter(dice.below(2)), Expression::Number(dice.below(literals) as f64)];
        return Some((leaves[dice.below(2)].clone(), ResultType::Integer));
    };
    let operator = dialect.operators[dice.below(dialect.operators.len())];
    let on_left = if operator.from.is_some() { 0 } else { dice.below(operators) };
    let (left, right) = (draw(dice, dialect, on_left, literals)?, draw(dice, dialect, rest - on_left, literals)?);
    let kind = dialect.gives(&operator, right.1).filter(|_| left.1 == right.1)?;
    Some((Expression::Applied(operator, operator.from.is_none().then(|| left.0.into()), right.0.into()), kind))
}

/// Has a program print what random expressions give, each by a `line`, and compares.
fn agrees(language: &str, [start, line, end]: [&str; 3], script: &str) {
    let (mut dice, mut program, mut expected) = (Dice::new(1, 0), start.to_owned(), Vec::new());
    let each = 3000 / dialects(language).count();
    for dialect in dialects(language) {
        let inputs = [0, 1, 2, 3, 7, 31, 33, 100, 255, -1, -2, -9, -128, 65_535, 1 << 30, -1 << 31, 1 << 40];
        let inputs = inputs.into_iter().filter(|&input| dialect.numbers.holds(input as f64)).collect_vec();
        for operators in (1..6).cycle().take(each) {
            let Some((expression, kind)) = draw(&mut dice, &dialect, operators, 41) else { continue };
            let [a, b] = [(); 2].map(|()| inputs[dice.below(inputs.len())]);
            let (text, value) = (expression.text(&dialect, &NAMES), expression.value(&dialect, &[a, b]));
            let result = if kind == ResultType::Bool { "bool" } else { &dialect.integer.name };
            let line = line.replace("TYPE", &dialect.integer.name).replace("RESULT", result).replace("BODY", &text);
            let line = line.replace("INPUTS", &format!("{a},{b}"));
            if !value.is_nan() {
                program += &format!("{line}\n");
                expected.push((line, value));
            }
        }
    }
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("source"), program + end).unwrap();
    let ran = Command::new("sh").args(["-c", script]).current_dir(&folder).output().unwrap();
    assert!(ran.status.success() && expected.len() > 1000, "{}", String::from_utf8_lossy(&ran.stderr));
    for ((line, value), printed) in expected.iter().zip_eq(String::from_utf8(ran.stdout).unwrap().lines()) {
        assert_eq!(*value, printed.parse::<f64>().unwrap(), "{line}");
    }
}

#[test]
fn rust_computes_the_same() {
    let line = "let f:fn(TYPE,TYPE)->RESULT=|a,b|BODY;p(f(INPUTS)as _);";
    let script = "rustc -Awarnings -Coverflow-checks=off source -o main && ./main";
    agrees("rust", ["fn p(n:i128){println!(\"{n}\")}fn main(){", &format!("{{{line}}}"), "}"], script);
}

#[test]
#[ignore = "needs Python"]
fn python_computes_the_same() {
    agrees("python", ["", "print(+(lambda a,b:BODY)(INPUTS))", ""], "python3 source");
}

#[test]
#[ignore = "needs Node.js"]
fn javascript_computes_the_same() {
    agrees("javascript", ["", "console.log(+((a,b)=>BODY)(INPUTS));", ""], "node source");
}

#[test]
#[ignore = "needs a C compiler"]
fn c_computes_the_same() {
    let line = "{int v[]={INPUTS},a=v[0],b=v[1];printf(\"%d\\n\",BODY);}";
    agrees("c", ["#include<stdio.h>\nint main(){", line, "}"], "cc -w -xc source -o main && ./main");
}

/// Passes every formula, and never stops.
struct Trusting;

impl FormulaReferee for Trusting {
    type Proof = ();

    fn rule(&self, _: &Formula) -> Result<Review<()>, EarlyEnd> {
        Ok(Review::Passes(()))
    }

    fn allows(&self, _: u64) -> bool {
        true
    }
}

/// A step that is wrongly ruled out loses a formula, and then a length is called exhausted that is not.
#[test]
fn a_planted_formula_is_matched_or_beaten() {
    let mut dice = Dice::new(2, 0);
    for dialect in LANGUAGES.keys().flat_map(|language| dialects(language)).filter(|it| !it.integer.only_packs) {
        let signs = dialect.operators.iter().map(|operator| operator.sign.to_owned()).collect_vec();
        let mut planted = 0;
        while planted < 25 {
            let Some((expression, kind)) = draw(&mut dice, &dialect, 2 + planted % 2, 4) else { continue };
            let inputs = iproduct!([1, 2, 5, 11], [3, if dialect.numbers.signed { -4 } else { 4 }, 0]);
            let values = inputs.map(|(a, b)| (vec![a, b], expression.value(&dialect, &[a, b])));
            let rows = values.filter(|(_, value)| value.fract() == 0.0);
            let is_truthy = kind == ResultType::Integer && dice.one_in(3);
            let goal = |value| if is_truthy && value != 0 { Goal::NonZero } else { Goal::exactly(value) };
            let rows = rows.map(|(inputs, value)| Row { inputs, goal: goal(value as i64) }).collect_vec();
            let text = expression.text(&dialect, &NAMES);
            if rows.len() < 8 || text.len() > 8 || rows.iter().map(|row| &row.goal).all_equal() {
                continue;
            }
            let task = Task {
                language: dialect.language,
                integer: Some(&dialect.integer.name),
                rows: &rows,
                names: &NAMES,
                results: &[kind],
                sides: GoalFreedom::Fixed,
                operators: &signs,
                literals: Some(&[0, 1, 2, 3]),
                shorter_than: text.len() + 1,
                memory: 64 << 20,
                jobs: 1 + planted % 3,
            };
            assert!(search(&task, &Trusting).best.is_some(), "{text} in {}", dialect.integer.name);
            planted += 1;
        }
    }
}

/// A length that the bank has no room for must not be called exhausted.
#[test]
fn a_search_that_runs_out_of_memory_says_so() {
    let (language, mut dice) = (&LANGUAGES["python"], Dice::new(3, 0));
    let rows = (0..12).map(|n| Row { inputs: vec![n], goal: Goal::exactly(dice.below(1000) as i64) }).collect_vec();
    let task = Task {
        language,
        integer: None,
        rows: &rows,
        names: &["n"],
        results: &[ResultType::Integer],
        sides: GoalFreedom::Fixed,
        operators: &language.usual_signs(),
        literals: Some(&[1, 2]),
        shorter_than: usize::MAX,
        memory: 100_000,
        jobs: 1,
    };
    let outcome = search(&task, &Trusting);
    assert!(matches!(outcome.halt, Some(EarlyEnd::Memory)) && outcome.best.is_none());
    assert!((3..14).contains(&outcome.exhausted), "{}", outcome.exhausted);
}

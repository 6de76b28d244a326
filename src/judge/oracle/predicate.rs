//! A hole's `legal` and `checker`: functions, in any language, that say yes or no.

use std::sync::Arc;

use anyhow::{Result, anyhow, bail};
use bstr::ByteSlice;

use super::convention::{Convention, Offer, Style};
use super::fault::{MOST_OUTPUT, does_not_build, fault};
use super::sample::{arguments, spread};
use crate::course::Hole;
use crate::input::value::Value;
use crate::input::{Expected, Input};
use crate::lang::drivers::protocol::{Call, Greeting, Reply, Truth};
use crate::lang::{Demands, Languages, Pool, Solution};
use crate::sandbox::{Allowance, End, Ran};
use crate::text::without_final_newline;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Legal,
    Checker,
}

/// How the input stands among its arguments.
#[derive(Clone, Copy)]
enum Packing {
    Spread,
    OneList,
}

pub(super) struct Helper {
    name: &'static str,
    solution: Solution,
    pool: Arc<Pool>,
    greeting: Arc<Greeting>,
    packing: Packing,
    convention: Convention,
    allowance: Allowance,
}

impl Packing {
    fn pack(self, input: &Input, more: &[Value]) -> Vec<Value> {
        let given = arguments(input).into_owned();
        [if let Packing::OneList = self { vec![Value::List(given)] } else { given }, more.to_vec()].concat()
    }
}

fn value_of(answer: &Expected) -> Value {
    answer.value().cloned().unwrap_or_else(|| Value::text(without_final_newline(&answer.text()).to_str_lossy()))
}

impl Helper {
    /// It is called in the first way under which it says yes to the cases. Its arguments keep their order.
    pub(super) fn new(role: Role, solution: &Solution, hole: &Hole, languages: &Languages) -> Result<Helper> {
        let name = if role == Role::Legal { "`legal` function" } else { "checker" };
        let cases = spread(&hole.cases, 8);
        let results = |answer: &Expected| vec![value_of(answer); if role == Role::Checker { 2 } else { 0 }];
        let allowance = Allowance { time: languages.limits().time, output: MOST_OUTPUT, until: None };
        let (mut nearest, mut trouble) = (None, None);
        for packing in [Packing::Spread, Packing::OneList] {
            let samples: Vec<Vec<Value>> =
                cases.iter().map(|case| packing.pack(&case.input, &results(&case.expected))).collect();
            let offer = Offer::new(samples.clone());
            let mut builds = languages.builds(
                solution,
                Demands { is_typed: true, kinds: offer.kinds(&[&Value::Bool(true)]), ..Demands::default() },
            );
            while let Some(build) =
                builds.next().map_err(|error| anyhow!("{}: the {name}: {error:#}", solution.path.display()))?
            {
                let Some(greeting) = build.function else { continue };
                let pool = Arc::new(Pool::new(build.program));
                let is_fit = |way: &Convention| {
                    let is_pinned =
                        |pin: &String| pin.starts_with("fn") || *pin == way.signature(greeting.entries.get(way.entry));
                    way.is_in_order()
                        && way.is_as_given_from(usize::from(!hole.is_typed))
                        && matches!(way.style, Style::Spread | Style::Curried)
                        && solution.settings.signature.as_ref().is_none_or(is_pinned)
                };
                for convention in offer.calls(&greeting.entries).into_iter().filter(is_fit) {
                    let helper = Helper {
                        name,
                        solution: solution.clone(),
                        pool: pool.clone(),
                        greeting: greeting.clone(),
                        packing,
                        convention,
                        allowance,
                    };
                    match helper.ask(&samples)?.into_iter().collect::<Result<Vec<bool>, _>>() {
                        Ok(said) if !said.contains(&false) => return Ok(helper),
                        // A case may lie outside what is to be hunted.
                        Ok(said) if role == Role::Legal && said.contains(&true) => nearest = nearest.or(Some(helper)),
                        Ok(_) => {
                            trouble = trouble.or(Some(anyhow!(
                                "{}: the {name} rejects the cases themselves; this is the hole's fault, so mend it",
                                solution.path.display()
                            )))
                        }
                        Err(ran) => trouble = trouble.or_else(|| Some(fault(name, solution, "on a case", &ran).into())),
                    }
                }
            }
            trouble = trouble.or_else(|| builds.refusal().map(|refusal| does_not_build(name, solution, &refusal)));
        }
        let wanted =
            if role == Role::Legal { "the input" } else { "the input, the expected result and the actual one" };
        nearest.ok_or_else(|| {
            trouble.unwrap_or_else(|| anyhow!("{}: the {name} must be a function of {wanted}", solution.path.display()))
        })
    }

    /// For each list of arguments, whether the result is truthy, or the run that failed. It stops at one that is out of time.
    fn ask(&self, calls: &[Vec<Value>]) -> Result<Vec<Result<bool, Ran>>> {
        let request = |arguments: &Vec<Value>| {
            let values = self.convention.values(arguments).unwrap_or(arguments.into());
            let groups = &self.convention.style.groups(&values);
            self.greeting.request(&Call {
                entry: self.convention.entry,
                groups,
                reports_arguments: false,
                is_afresh: false,
            })
        };
        let runs = self.pool.run(&Vec::from_iter(calls.iter().map(request)), self.allowance)?;
        let said = |ran: Ran| match Reply::read(&ran.stdout).1 {
            Reply::Returned { truth, result, .. } => {
                Ok(truth == Truth::True || truth == Truth::Unknown && result == Value::int(1))
            }
            Reply::Failed(why) | Reply::Unfit(why) => Err(Ran { stderr: why.into_bytes(), ..ran }),
            Reply::None => Err(ran),
        };
        Ok(runs.into_iter().map(said).collect())
    }

    pub(super) fn allows(&self, inputs: &[Input]) -> Result<Vec<bool>> {
        let said = self.ask(&Vec::from_iter(inputs.iter().map(|input| self.packing.pack(input, &[]))))?;
        let each = |(said, input): (Result<bool, Ran>, &Input)| {
            said.map_err(|ran| fault(self.name, &self.solution, "on this input", &ran).on(input).into())
        };
        said.into_iter().zip(inputs).map(each).collect()
    }

    /// Why the checker rejects a result, if it does. One that it cannot even examine is rejected, if it can examine the right one.
    pub(super) fn rejection(&self, input: &Input, expected: &Expected, actual: Value) -> Result<Option<String>> {
        let ask = |actual: Value| {
            self.ask(&[self.packing.pack(input, &[value_of(expected), actual])]).map(|mut said| said.remove(0))
        };
        let why = match ask(actual)? {
            Ok(true) => return Ok(None),
            Ok(false) => "the checker rejects it".to_owned(),
            Err(ran) if ran.end == End::OutOfTime => {
                bail!(fault(self.name, &self.solution, "on this input", &ran).on(input))
            }
            Err(ran) => format!("the checker fails on it: {}", ran.stderr.trim_ascii().as_bstr()),
        };
        match ask(value_of(expected))? {
            Ok(true) => Ok(Some(why)),
            Ok(false) => bail!(
                "{}: the checker rejects the expected result for {}; this is the hole's fault, so mend it",
                self.solution.path.display(),
                input.text.as_bstr()
            ),
            Err(ran) => bail!(fault(self.name, &self.solution, "on this input", &ran).on(input)),
        }
    }
}

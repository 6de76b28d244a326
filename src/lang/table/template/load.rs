//! Building a function beside its template, and starting the two.

use std::sync::Arc;

use anyhow::{Context, Result};
use itertools::Itertools;

use super::GUESSES;
use crate::lang::build::diagnostic::Unbuilt;
use crate::lang::drivers::protocol::Greeting;
use crate::lang::run::warm::Driven;
use crate::lang::table::Commands;
use crate::lang::{Build, Kinds, Reading};

/// Of what a compiler says about a template, the rest only repeats the start.
const MOST_LINES: usize = 20;

pub(in crate::lang::table) fn load(commands: &Commands<'_>, kinds: &Kinds) -> Result<Build, Unbuilt> {
    let language = commands.language;
    let template = language.template.as_ref().context("it has no template")?.for_answer(kinds, commands.source());
    let function = template.function_in(commands.source()).context("it has no function")?;
    let source = (format!("main.{}", template.file.rsplit('.').next().unwrap_or_default()), function.bound);
    let (runner, code) = language.file(&template.file)?;
    let files = [vec![source, (runner.clone(), code)], language.companions()?].concat();
    // Where the template has no command of its own, the row's runs it in the source's place.
    let words = |own: &Vec<String>, rows: &[String]| match own.is_empty() {
        true => rows.iter().map(|word| word.replace("{}", &runner)).collect(),
        false => own.clone(),
    };
    // Types that the compiler blames are dropped, until it blames none.
    let (mut guesses, mut first_said) = (template.guesses(kinds), None);
    let refusal = |said: Option<String>| Unbuilt::outright(said.unwrap_or("it defines no function".into()));
    let files = loop {
        let files = [files.clone(), vec![(GUESSES.to_owned(), guesses.join("\n").into_bytes())]].concat();
        let said = match commands.build(&words(&template.build, &language.build), files, "it does not compile") {
            Err(Unbuilt::Unreadable(said)) => said,
            built => break built?,
        };
        let (before, mut lines) = (guesses.len(), 1..);
        guesses.retain(|_| lines.next().is_some_and(|line| !said.cause().contains(&format!("{GUESSES}:{line}:"))));
        first_said.get_or_insert(said.cause().lines().take(1 + MOST_LINES).join("\n"));
        if guesses.len() == before {
            return Err(refusal(first_said));
        }
    };
    let launch = commands.launch(&words(&template.command, &language.command), &files)?;
    let (driven, greeting) = Driven::function(launch, commands.builder.limits.time)?;
    if greeting.entries.is_empty() {
        return Err(refusal(first_said));
    }
    let entries = template.notes().map(|note| serde_json::json!({"name": function.name, "note": note}));
    // A program has no use for a function that it does not name.
    let mut greeting: Greeting = serde_json::from_value(serde_json::json!({
        "entries": entries.collect_vec(),
        "only_function": function.name.is_empty(),
        "restart": greeting.restart,
        "stateless": greeting.stateless,
    }))?;
    greeting.template = Some(Arc::new(template));
    Ok(Build { function: Some(Arc::new(greeting)), ..Build::program(driven, Reading::default()) })
}

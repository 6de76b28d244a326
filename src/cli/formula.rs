//! `caddie formula`.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use super::options::{HoleChoice, seconds};
use super::session::{Session, Status};
use crate::course::open::open;
use crate::course::select::{Group, Selection};
use crate::formula::{LANGUAGES, LIMIT};
use crate::judge::formula::{Order, find};
use crate::judge::{Outcome, Round};
use crate::report::{self, verdict};

const MOST_LITERALS: usize = 100_000;
/// `--memory-limit` is for the search. An interpreter reserves far more than it uses, and may not start within that.
const LEAST_FOR_A_RUN: u64 = 1 << 30;

#[derive(clap::Args)]
#[group(id = "table", args = ["cases", "hole", "reference"], required = true, multiple = true)]
pub(super) struct FormulaCommand {
    /// Rust, Python, JavaScript or C
    #[arg(long, value_name = "NAME", default_value = "rust")]
    language: String,
    /// When to stop with the best so far
    #[arg(long, value_name = "S", default_value = "20", value_parser = seconds)]
    seconds: Duration,
    /// The operators to use, such as '+ - * % ||' [default: the arithmetic, bitwise and comparing ones]
    #[arg(long, value_name = "SIGNS", allow_hyphen_values = true)]
    operators: Option<String>,
    /// The largest literal, or a list such as 1..9,100 [default: to 40, and more where it pays]
    #[arg(long, value_name = "NUMBERS", value_parser = literals)]
    literals: Option<Literals>,
    /// Look only for a body of fewer bytes than this
    #[arg(long, value_name = "BYTES")]
    shorter_than: Option<usize>,
    #[command(flatten)]
    hole: HoleChoice,
}

#[derive(Clone)]
struct Literals(Vec<u64>);

fn literals(written: &str) -> Result<Literals, String> {
    let number = |digits: &str| digits.parse().ok().filter(|&number: &u64| (number as f64) < LIMIT);
    let parts = written.split([',', ' ']).filter(|part| !part.is_empty()).collect_vec();
    let range = |part: &&str| match part.split_once("..") {
        Some((least, most)) => Some(number(least)?..=number(most.trim_start_matches('='))?),
        None => number(part).map(|most| if parts.len() == 1 { 0 } else { most }..=most),
    };
    let ranges: Option<Vec<_>> = parts.iter().map(|part| range(part).filter(|range| !range.is_empty())).collect();
    let all = ranges.map(|ranges| ranges.into_iter().flatten().take(MOST_LITERALS + 1).sorted().collect_vec());
    let all = all.filter(|all| all.len() <= MOST_LITERALS).map(|all| Literals(all.into_iter().dedup().collect()));
    let forms = "the largest, such as 99, or a list such as 1..9,100";
    all.ok_or(format!("give {forms}, of up to {MOST_LITERALS} numbers with no sign"))
}

/// Signs may be run together, and then the longest is meant.
fn operators(mut written: &str, known: &[&str]) -> Result<Vec<String>> {
    let mut signs = Vec::new();
    loop {
        written = written.trim_start_matches([' ', ',']);
        let Some(word) = written.split([' ', ',']).next().filter(|word| !word.is_empty()) else { return Ok(signs) };
        let sign = known.iter().filter(|sign| word.starts_with(**sign)).max_by_key(|sign| sign.len());
        let sign = sign.with_context(|| format!("--operators: `{word}` is not one of {}", known.join(" ")))?;
        signs.push(sign.to_string());
        written = &written[sign.len()..];
    }
}

impl FormulaCommand {
    pub(super) fn run(&self, mut session: Session) -> Result<Status> {
        let (started, memory) = (Instant::now(), session.limits.memory);
        session.limits.memory = memory.max(LEAST_FOR_A_RUN);
        let known = || format!("--language: a formula is in one of {}", LANGUAGES.keys().join(", "));
        let blank = session.course.blank_solution("formula", &self.language).with_context(known)?;
        let language = LANGUAGES.get(blank.language.as_ref().map_or("rust", |row| &row.key)).with_context(known)?;
        let signs = language.signs().unique().collect_vec();
        let operators = self.operators.as_ref().map(|written| operators(written, &signs)).transpose()?;
        let round = self.round(&session)?;
        let Some((judge, _)) = round.groups.first() else { bail!(round.bad_holes.concat()) };
        if let Some(missing) = judge.languages.lacks(&blank.code()) {
            bail!("each formula is run before it is printed, but {missing}");
        }
        let order = Order {
            language,
            blank: &blank,
            operators: operators.as_deref(),
            literals: self.literals.as_ref().map(|literals| &literals.0[..]),
            shorter_than: self.shorter_than.unwrap_or(usize::MAX),
            time: self.seconds,
            memory,
            jobs: session.jobs,
            progress: &|progress| report::aside(&report::formula::progress(&progress, started.elapsed())),
        };
        let (judge, outcome) = find(judge, &order)?;
        let ending = report::formula::ending(&outcome);
        let Some((_, (solution, judgement))) = outcome.best else { bail!(ending) };
        report::print_data(&[&solution.source.code[..], b"\n"].concat())?;
        report::aside(&verdict::outcome(&Outcome { judge, solution: &solution, judgement }, &session.flags));
        report::aside(&format!("{ending}\n"));
        Ok(Status::Pass)
    }

    fn round(&self, session: &Session) -> Result<Round> {
        let mut selection = Selection::default();
        let hole = open(&session.course, self.hole.hole.as_deref(), &self.hole.flags(), &mut selection.warnings)?;
        ensure!(hole.bad_cases.is_empty(), "{}", hole.bad_cases[0].1);
        selection.groups.push(Group { hole, solutions: Vec::new() });
        session.round_of(selection)
    }
}

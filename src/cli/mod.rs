//! The command line, one file a command, and the test runner.

mod add;
mod check;
pub(crate) mod conformance;
mod flags;
mod formula;
mod help;
mod hunt;
mod import;
mod init;
mod new;
mod options;
mod post;
mod run;
mod score;
mod session;
mod solve;
mod trim;
mod watch;

use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::report;
use options::Options;
use session::{Session, Status};

const AFTER_HELP: &str = "Exit status: 0 all pass, 1 a solution is wrong, 2 anything else, 3 a solution is suspect.
New here? `caddie help start` judges a first answer, and `caddie help` lists the manual.";

/// Judge code-golf solutions, and find a small input that one gets wrong.
#[derive(Parser)]
#[command(name = "caddie", version, after_help = AFTER_HELP, disable_help_subcommand = true)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: Options,
}

#[derive(Subcommand)]
enum Command {
    /// Run the cases, then a quick hunt
    Check(check::Check),
    /// Run a solution on one input, and show its result and all that it printed
    Run(run::Run),
    /// Search at length for an input that a solution gets wrong
    Hunt(hunt::Hunt),
    /// Show the leaderboard
    Score(score::Score),
    /// Print the reference's result for an input
    Solve(solve::Solve),
    /// Save an input as a case, with the reference's result
    Add(add::Add),
    /// Save test cases as a challenge posts them
    Import(import::Import),
    /// Print the shortest rewrite found that still passes
    Trim(trim::TrimCommand),
    /// Print the shortest integer formula found that gives a table
    Formula(formula::FormulaCommand),
    /// Check an answer, then print its post in Markdown
    Post(post::PostCommand),
    /// Write out a course with the built-in holes
    Init(init::Init),
    /// Start a hole of your own
    New(new::New),
    /// Print a page of the manual, or a command's flags
    Help(help::Help),
    /// Print the completions for a shell
    Completions { shell: clap_complete::Shell },
}

pub(crate) fn main() -> ExitCode {
    let mut command = Arguments::command();
    let matches = command.get_matches_mut();
    let line = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    line.options.choose_colour();
    let subcommand = matches.subcommand().and_then(|(name, given)| Some((command.find_subcommand(name)?, given)));
    let flags = subcommand.map(|(subcommand, given)| flags::to_repeat(subcommand, given)).unwrap_or_default();
    run(line, flags).unwrap_or_else(session::trouble).into()
}

fn run(line: Arguments, flags: Vec<String>) -> Result<Status> {
    let session = || Session::new(&line.options, flags);
    match line.command {
        Command::Check(check) => check.run(&session()?),
        Command::Run(run) => run.run(session()?),
        Command::Hunt(hunt) => hunt.run(&session()?),
        Command::Score(score) => score.run(&session()?),
        Command::Solve(solve) => solve.run(&session()?),
        Command::Add(add) => add.run(&session()?),
        Command::Import(import) => import.run(&session()?),
        Command::Post(post) => post.run(&session()?),
        Command::Trim(trim) => trim.run(&session()?),
        Command::Formula(formula) => formula.run(session()?),
        Command::Init(init) => init.run(line.options.course.as_deref()),
        Command::New(new) => new.run(&session()?),
        Command::Help(help) => help.run(Arguments::command()),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "caddie", &mut script);
            report::print_data(&script).map(|()| Status::Pass)
        }
    }
}

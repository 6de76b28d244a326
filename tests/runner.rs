//! Tests of `caddie::conformance`. With `COURSE` set, this binary is that runner for that course,
//! and without it, it starts itself so.

mod support;

use std::process::{Command, ExitCode};

use libtest_mimic::{Arguments, Trial};
use support::*;

const COURSE: &str = "RUNNER_TEST_COURSE";

macro_rules! trial {
    ($test:ident) => {
        Trial::test(stringify!($test), || {
            $test();
            Ok(())
        })
    };
}

fn main() -> ExitCode {
    if let Some(root) = std::env::var_os(COURSE) {
        return caddie::conformance(root);
    }
    let trials = vec![
        trial!(listing_names_every_trial_and_compiles_nothing),
        trial!(each_releases_trials_keep_their_names),
        trial!(each_solution_fails_only_its_own_trials),
        trial!(filters_and_colour_work),
        trial!(several_filters_and_no_capture_are_taken),
        trial!(each_line_of_a_typed_hole_is_a_trial),
        trial!(nextest_is_told_that_a_disputed_trial_will_not_run),
        trial!(a_bad_case_fails_the_references_trial),
        trial!(a_forbidden_source_fails_its_trials),
        trial!(no_cases_is_an_error),
        trial!(a_missing_interpreter_is_ignored_visibly),
        trial!(trials_in_separate_processes_build_once),
        trial!(two_partitions_run_every_trial_once).with_ignored_flag(true),
    ];
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn runner(course: &Course, line: &str) -> Command {
    let mut command = course.program(std::env::current_exe().unwrap());
    command.env(COURSE, course.path("")).args(line.split_whitespace());
    command
}

fn run(course: &Course, line: &str) -> Said {
    Said::by(&mut runner(course, line))
}

fn listed(course: &Course) -> Vec<String> {
    run(course, "--list")
        .exits(0)
        .stdout
        .lines()
        .filter_map(|line| Some(line.strip_suffix(": test")?.to_owned()))
        .collect()
}

fn min_bombs() -> Course {
    let course = Course::examples("min-bombs");
    course.write("golf/min-bombs/right.rs", right("min-bombs"));
    course
}

fn listing_names_every_trial_and_compiles_nothing() {
    let course = Course::empty();
    course
        .write("golf/chain-reaction/a.rs", "not Rust")
        .write("cases/chain-reaction/5x5/small.case", case("!\n", "-\n"));
    let land = "XXXXXXXXX\n".repeat(9);
    course.write("cases/chain-reaction/land.case", case(&land, &land));
    let names = ["a::hunt", "a::land", "reference::5x5/small", "reference::land"];
    assert_eq!(listed(&course), names.map(|name| format!("chain-reaction::{name}")));
    Said::by(runner(&course, "--list").env("CADDIE_CACHE", course.path("cache")).env("PATH", "")).exits(0);
    assert!(!course.path("cache").exists());
}

fn each_releases_trials_keep_their_names() {
    for course in ["release-1", "release-2"].map(Course::copy_of) {
        assert_eq!(listed(&course), Vec::from_iter(course.read("trials.txt").lines()));
    }
}

fn each_solution_fails_only_its_own_trials() {
    let course = min_bombs();
    course.write("golf/min-bombs/broken.rs", "\n |s|nope").write("golf/min-bombs/one.rs", "fn main(){print!(\"1\")}");
    course.write("golf/min-bombs/subtle.rs", min_bombs_after("if s==2{return}"));
    let said =
        run(&course, "").exits(101).says("10 passed; 9 failed").says("golf/min-bombs/broken.rs:2:5: error[E0425]");
    let said = said.says("---- min-bombs::subtle::hunt ----").says("wrong; see the smallest failing case, example-2");
    said.says("also fails 2 cases")
        .says("repeat: caddie check golf/min-bombs/one.rs --hole min-bombs\n")
        .never_says("\x1b");
    course.assert_nothing_is_left();
}

fn filters_and_colour_work() {
    let course = min_bombs();
    course.write("golf/min-bombs/one.rs", "fn main(){print!(\"1\")}");
    run(&course, "::right::").exits(0).says("4 passed; 0 failed");
    run(&course, "--exact min-bombs::one::example-3 --color always").exits(101).says("xxxxx").says("\x1b[31m");
}

fn several_filters_and_no_capture_are_taken() {
    run(&min_bombs(), "--no-capture reference::example-1 right::example").exits(0).says("4 passed; 0 failed");
    run(&min_bombs(), "--exact min-bombs::right::example-1 min-bombs::right").exits(0).says("1 passed; 0 failed");
}

fn each_line_of_a_typed_hole_is_a_trial() {
    let course = Course::empty();
    course.write("cases/one/a.cases", "# A note.\n1 -> 1\n2 -> 2\n").write("golf/one/b.rs", "fn main(){print!(\"1\")}");
    assert_eq!(listed(&course), ["one::b::a:2", "one::b::a:3"]);
    run(&course, "").exits(101).says("1 passed; 1 failed").says("fails cases/one/a.cases:3");
}

fn nextest_is_told_that_a_disputed_trial_will_not_run() {
    let course = min_bombs();
    course.write("cases/min-bombs/slip.case", case("+0+\n", "1\n"));
    let under_nextest = |line: &str| Said::by(runner(&course, line).env("NEXTEST", "1"));
    assert_eq!(under_nextest("--list --format terse --ignored").exits(0).stdout, "min-bombs::right::slip: test\n");
    under_nextest("--exact min-bombs::right::slip").exits(101).says("not run, as the case disagrees");
}

fn a_bad_case_fails_the_references_trial() {
    let course = min_bombs();
    course
        .write("cases/min-bombs/slip.case", case("+0+\n", "1\n"))
        .write("cases/min-bombs/ragged.case", case("++\n+\n", "1\n"));
    let said = run(&course, "")
        .exits(101)
        .says("2 failed; 1 ignored")
        .says("---- min-bombs::reference::slip ----")
        .says("│ 1        │ ");
    said.says("---- min-bombs::reference::ragged ----\ncases/min-bombs/ragged.case:4: row has 1 cell");
}

fn no_cases_is_an_error() {
    run(&Course::empty(), "").exits(2).says("no cases found");
    run(Course::empty().write("golf/min-bombs/a.rs", ""), "some-filter").exits(2).says("no cases found");
}

fn a_missing_interpreter_is_ignored_visibly() {
    let course = min_bombs();
    course.write("golf/min-bombs/a.nope", "").write("golf/min-bombs/a.toml", "command = 'no-such-interpreter {}'");
    run(&course, "").exits(0).says("7 passed; 0 failed; 4 ignored").says("`no-such-interpreter` is not installed");
    run(&course, "--ignored").exits(101).says("0 passed; 4 failed");
}

fn trials_in_separate_processes_build_once() {
    let course = Course::empty();
    course.write("cases/id/a.case", case("\n", "?\n")).write("cases/id/b.case", case("\n", "?\n"));
    // Each build makes a different program, which prints the id of the process that built it.
    course
        .write("golf/id/a.txt", "")
        .write("golf/id/a.toml", "build = ['sh', '-c', 'echo $$ >id']\ncommand = 'cat id'");
    let start = |name: String| {
        let mut command = runner(&course, &format!("--exact {name}"));
        command
            .env("NEXTEST_RUN_ID", "1")
            .env("CADDIE_CACHE", course.path("cache"))
            .stdout(std::process::Stdio::piped());
        command.spawn().unwrap()
    };
    let started: Vec<_> = listed(&course).into_iter().map(start).collect();
    let printed = started.into_iter().map(|child| {
        let said = Said::from(child.wait_with_output().unwrap()).exits(101);
        said.stdout.lines().find(|line| line.contains("│ ?")).unwrap().to_owned()
    });
    let printed: Vec<String> = printed.collect();
    assert_eq!(printed, [printed[0].clone(), printed[0].clone()]);
}

/// Needs cargo-nextest.
fn two_partitions_run_every_trial_once() {
    let course = min_bombs();
    course.write("golf/min-bombs/other.rs", right("min-bombs"));
    let mut ran = Vec::new();
    for partition in ["hash:1/2", "hash:2/2"] {
        let mut nextest = course.program(env!("CARGO"));
        // A dependency's build watches what cargo tells a test, and would have this very program built again.
        let is_from_cargo =
            |name: &String| name.starts_with("CARGO_PKG_") || name.starts_with("CARGO_MANIFEST_") || name == "OUT_DIR";
        for name in std::env::vars().map(|(name, _)| name).filter(is_from_cargo) {
            nextest.env_remove(name);
        }
        nextest.current_dir(repository()).env(COURSE, course.path(""));
        Said::by(nextest.args(["nextest", "run", "--test", "runner", "--profile", "ci", "--partition", partition]))
            .exits(0);
        let junit = std::fs::read_to_string(repository().join("target/nextest/ci/junit.xml")).unwrap();
        let names: Vec<_> =
            junit.split("<testcase name=\"").skip(1).map(|rest| rest.split('"').next().unwrap().to_owned()).collect();
        assert!(!names.is_empty());
        ran.extend(names);
    }
    ran.sort();
    assert_eq!(ran, listed(&course));
}

fn a_forbidden_source_fails_its_trials() {
    let course = Course::empty();
    course.write("cases/double/a.cases", "1 -> 2").write("cases/double/hole.toml", "forbid = '[*]'");
    course.write("golf/double/sum.rs", "|n:i32|n+n").write("golf/double/product.rs", "|n:i32|n*2");
    run(&course, "").exits(101).says("1 passed; 1 failed").says("product.rs:1:9: error: `*` is forbidden");
}

//! Verdicts, their wording and their exit status.

use std::process::Stdio;

use crate::support::*;

#[test]
#[ignore = "slow"]
fn a_right_file_passes_anywhere_and_the_report_says_what_was_tried() {
    let course = Course::none();
    course.write("my.rs", right("chain-reaction"));
    let said = course.caddie("check my.rs --hole chain-reaction").exits(0);
    said.says("pass  my.rs  599 bytes\n").says(" boards up to 81 cells (9×9), seed 1").never_says("reference");
    course.assert_nothing_is_left();
}

#[test]
fn a_wrong_solution_shows_its_smallest_case_and_names_the_others() {
    let course = Course::examples("min-bombs");
    course.write("golf/min-bombs/one.rs", "fn main(){print!(\"1\")}");
    let expected = "\
min-bombs: 3 cases
wrong  golf/min-bombs/one.rs  22 bytes
  fails cases/min-bombs/example-2.case
      input (2×3) │ expected │ actual │ differences
    1 x0x         │ 3        │ 1      │ ^
    2 xxx
  first difference at row 1, column 1
  also fails 2 cases: example-1, example-3
  repeat: caddie check golf/min-bombs/one.rs --hole min-bombs
";
    assert_eq!(course.caddie("check").exits(1).stdout, expected);
}

#[test]
#[ignore = "slow"]
fn json_is_all_of_stdout() {
    let course = Course::examples("min-bombs");
    let report = course.write("é.rs", "fn main(){print!(\"é\")}").caddie("check é.rs --hole min-bombs --format json");
    assert_eq!(report.json()["version"], 1);
    let found = report.solution();
    let fields = ["hole", "path", "bytes", "chars", "verdict", "boards"].map(|field| found[field].to_string());
    assert_eq!(fields.join(" "), r#""min-bombs" "é.rs" 23 22 "wrong" 3"#);
    assert_eq!(["input", "expected", "actual"].map(|field| &found["failure"][field]), ["x0x\nxxx\n", "3\n", "é"]);
    assert!(course.judge(&right("min-bombs"), "check --hole min-bombs")["failure"].is_null());
}

#[test]
fn output_decides() {
    let course = Course::examples("min-bombs");
    for (ending, verdict, message) in [
        ("print!(\"{groups}\")", "pass", ""),
        ("println!(\"{groups}\");eprint!(\"noise\");std::process::exit(3)", "pass", ""),
        ("println!(\"{groups}\\n\")", "wrong", "a blank line follows the answer"),
        ("println!(\"{groups} \")", "wrong", "3·"),
        ("panic!(\"oh {groups}\")", "crash", "stderr: oh 3"),
        ("std::process::abort()", "crash", "killed by SIGABRT"),
    ] {
        course.write("a.rs", edited(&right("min-bombs"), "println!(\"{groups}\")", ending));
        course
            .caddie("check a.rs --hole min-bombs")
            .exits(i32::from(verdict != "pass"))
            .says(&format!("{verdict}  a.rs"))
            .says(message);
    }
}

#[test]
fn odd_bytes_are_shown_escaped() {
    let course = Course::examples("min-bombs");
    let source = r#"use std::io::*;fn main(){stdout().write(b"\xff\0\x1b[2J");eprint!("\x1b[2J");panic!()}"#;
    assert_eq!(course.judge(source, "check --hole min-bombs")["failure"]["actual"], "\\xff\0\x1b[2J");
    course.write("\x1b[2J.rs", source);
    let said = course.caddie("check '\x1b[2J.rs' --hole min-bombs --color always").exits(1);
    said.says("\\xff\\0\\x1b[2J").says("$'\\x1b[2J.rs'").never_says("\x1b[2J");
}

#[test]
fn colour_follows_the_flag() {
    let course = Course::examples("min-bombs");
    course.write("golf/min-bombs/a.rs", "fn main(){print!(\"1\")}");
    course.caddie("check").never_says("\x1b");
    course.caddie("check --color always").says("\x1b[31m");
    Said::by(course.command("check --color never").env("CLICOLOR_FORCE", "1")).never_says("\x1b");
}

#[test]
#[ignore = "slow"]
fn a_compile_error_is_at_the_golfers_line_and_column_and_the_rest_still_run() {
    let course = Course::examples("min-bombs");
    course
        .write("golf/min-bombs/program.rs", "fn main(){\n  nope()}")
        .write("golf/min-bombs/right.rs", right("min-bombs"));
    course
        .write("golf/min-bombs/closure.rs", "use std::*;\n|s|s.len()+nope")
        .write("golf/min-bombs/typo.rs", "|s|s.lenn()");
    let said = course.caddie("check --no-hunt").exits(1).says("pass  golf/min-bombs/right.rs");
    said.says("program.rs:2:3: error[E0425]: cannot find function `nope`")
        .says("closure.rs:2:12: error[E0425]")
        .says("typo.rs:1:6: error[E0599]: no method named `lenn`");
}

#[test]
fn a_functions_panic_is_at_the_golfers_line() {
    let course = Course::examples("min-bombs");
    course
        .write("a.rs", "|s|\ns.len()/s.find('?').unwrap()")
        .caddie("check a.rs --hole min-bombs")
        .exits(1)
        .says("main.rs:2:21");
}

#[test]
fn the_repeat_command_repeats_the_failure() {
    let course = Course::examples("min-bombs");
    course.write("it's a.rs", min_bombs_after("if s > 99 { return }"));
    let first = course.caddie("check \"it's a.rs\" --hole min-bombs --edition 2021 --no-sandbox").exits(1);
    let command = first.stdout.split_once("repeat: caddie ").unwrap().1;
    assert!(command.contains("--edition 2021") && command.contains("--no-sandbox"), "{command}");
    assert_eq!(course.caddie(command).exits(1).stdout, first.stdout);
}

#[test]
fn what_is_not_a_verdict_exits_2_with_its_cause() {
    let course = Course::examples("min-bombs");
    course.caddie("check").exits(2).says("nothing to run");
    course.write("a.rs", right("min-bombs")).write("a.zig", "");
    course.caddie("check min-bomb").exits(2).says("did you mean `min-bombs`?");
    course.caddie("check a.rs --hole minesweper").exits(2).says("did you mean `minesweeper-complement`?");
    course.caddie("check a.rs").exits(2).says("a.rs: which hole is it for?");
    course.caddie("check b.rs --hole min-bombs").exits(2).says("b.rs: no such file");
    course.caddie("check a.zig --hole min-bombs").exits(2).says("--command");
    course.caddie("check --course nowhere").exits(2).says("not a course");
    Said::by(course.command("check a.rs --hole min-bombs").env("PATH", ""))
        .exits(2)
        .says("install Rust from https://rustup.rs");
    course.write("a.toml", "\nedtion = 2021\n");
    course
        .caddie("check a.rs --hole min-bombs")
        .exits(2)
        .says("a.toml:2: unknown key `edtion`; did you mean `edition`?");
}

#[test]
fn the_course_is_found_from_below_and_the_hole_from_the_path() {
    let course = Course::examples("min-bombs");
    course.write("golf/min-bombs/a.rs", right("min-bombs"));
    Said::by(course.command("check a.rs --no-hunt").current_dir(course.path("golf/min-bombs")))
        .exits(0)
        .says("min-bombs: 3 cases");
    Said::by(Course::none().command("check --no-hunt --course").arg(course.path(""))).exits(0).says("a.rs");
}

#[test]
fn a_closed_pipe_keeps_the_exit_status() {
    let course = Course::examples("min-bombs");
    course.write("golf/min-bombs/a.rs", "fn main(){}");
    for (line, status) in [("check", 1), ("score --format json", 1), ("completions bash", 0)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(Said::by(course.command(line).stdout(writer)).exits(status).stderr, "");
    }
}

#[test]
fn the_cache_never_changes_a_verdict() {
    let course = Course::examples("min-bombs");
    course.write("golf/min-bombs/right.rs", right("min-bombs")).write("golf/min-bombs/wrong.rs", "fn main(){}");
    let with = |cache: &str| {
        let mut command = course.command("check --no-hunt");
        command.env("CADDIE_CACHE", course.path(cache)).stdout(Stdio::piped());
        command
    };
    let at_once = [with("cache").spawn().unwrap(), with("cache").spawn().unwrap()];
    let [first, second] =
        at_once.map(|child| Said::from(child.wait_with_output().unwrap()).exits(1).says("pass  golf"));
    assert_eq!(first.stdout, second.stdout);
    let entries: Vec<_> =
        std::fs::read_dir(course.path("cache/builds-1")).unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(entries.len() >= 3);
    for entry in entries {
        let mut bytes = std::fs::read(&entry).unwrap();
        let middle = bytes.len() / 2;
        bytes[middle] ^= 1;
        std::fs::write(entry, bytes).unwrap();
    }
    assert_eq!(Said::by(&mut with("cache")).stdout, first.stdout);
    // Under a file nothing can be written, even by root.
    assert_eq!(Said::by(&mut with("golf/min-bombs/right.rs/cache")).stdout, first.stdout);
}

#[test]
#[ignore = "slow"]
fn init_writes_a_course_that_works_and_never_overwrites() {
    let course = Course::none();
    course
        .write("own/golf/min-bombs/program.rs", right("min-bombs"))
        .caddie("init own")
        .exits(0)
        .says("left 1 file that existed");
    assert_eq!(course.read("own/golf/min-bombs/program.rs"), right("min-bombs"));
    let said = course.caddie("check --no-hunt --course own --format json").exits(0);
    assert!(said.json()["solutions"].as_array().unwrap().len() >= 8);
    course.caddie("init own").exits(2).says("never overwrites");
}

#[test]
fn completions_know_the_commands() {
    for shell in ["bash", "zsh", "fish"] {
        Course::none().caddie(&format!("completions {shell}")).exits(0).says("no-hunt");
    }
}

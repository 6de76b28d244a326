//! `trim`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::*;

const READABLE: &str = "// Counts the marks.
fn main() {
    let board: String = std::io::read_to_string(std::io::stdin()).unwrap();
    let total: usize = board.matches('#').count();
    println!(\"{}\", total);
}
";

/// With no hunt, so that the search is quick and ends by itself.
fn hashes() -> Course {
    let course = Course::empty();
    course.write("cases/hashes/a.case", case("#.#\n", "2\n")).write("cases/hashes/b.case", case("#\n#\n#\n", "3\n"));
    course
}

#[test]
fn stdout_is_the_shorter_source_alone_and_write_keeps_the_original() {
    let course = hashes();
    course.write("golf/hashes/a.rs", READABLE).write("golf/hashes/a.rs.orig", "older");
    let said = course
        .caddie("trim golf/hashes/a.rs --write --seconds 600")
        .exits(0)
        .says("tested, not proved")
        .says("whitespace and comments");
    assert!(said.stdout.starts_with(['f', 'u']) && said.stdout.len() < 100, "{}", said.stdout);
    assert_eq!(course.read("golf/hashes/a.rs") + "\n", said.stdout);
    assert_eq!([course.read("golf/hashes/a.rs.orig"), course.read("golf/hashes/a.rs.2.orig")], ["older", READABLE]);
    assert_eq!(course.caddie("check").exits(0).stderr, "");
}

#[test]
fn a_function_keeps_its_signature() {
    let course = hashes();
    course.write(
        "a.rs",
        "fn count(board: &[u8]) -> i32 {\n    board.iter().map(|mark| (*mark == b'#') as i32).sum()\n}\n",
    );
    let trimmed = course.caddie("trim a.rs --hole hashes --seconds 600").exits(0).stdout;
    assert!(trimmed.len() < 50, "{trimmed}");
    assert_eq!(course.judge(&trimmed, "check --hole hashes --signature 'fn(&[u8])->i32'")["verdict"], "pass");
}

#[test]
fn a_rewrite_that_only_the_hunt_can_fault_is_not_kept() {
    let course = Course::empty();
    course.caddie("new hashes").exits(0);
    // With no `.` in the one case, `==35` could become `>34` and pass it.
    course
        .write("cases/hashes/example.case", case("##\n", "2\n"))
        .write("a.rs", "|s|s.bytes().filter(|&c|c==35).count()");
    let trimmed = course.caddie("trim a.rs --hole hashes --seconds 12").exits(0).stdout;
    assert_eq!(course.judge(&trimmed, "hunt --hole hashes --boards 5000 --seed 9")["verdict"], "pass");
}

#[test]
fn a_failing_solution_is_refused() {
    let course = hashes();
    let said =
        course.write("a.rs", "fn main() { }").caddie("trim a.rs --hole hashes --write").exits(1).says("wrong  a.rs");
    assert_eq!([said.stdout, course.read("a.rs")], ["", "fn main() { }"]);
}

#[test]
fn ctrl_c_gives_the_best_so_far() {
    let course = Course::examples("min-bombs");
    let plain = fixture("trim/min-bombs-plain.rs");
    course.write("a.rs", &plain);
    let mut child = course
        .command("trim a.rs --hole min-bombs --seconds 600")
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut progress = BufReader::new(child.stderr.take().unwrap());
    progress.read_line(&mut String::new()).unwrap();
    press_ctrl_c(&child);
    let trimmed = Said::from(child.wait_with_output().unwrap()).exits(0).stdout;
    assert!(trimmed.len() < plain.len());
    assert_eq!(course.judge(&trimmed, "check --hole min-bombs")["verdict"], "pass");
    course.assert_nothing_is_left();
}

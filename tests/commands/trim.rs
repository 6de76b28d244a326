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
#[ignore = "slow"]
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
fn a_type_that_only_a_rare_input_needs_is_kept() {
    let course = hashes();
    let source = "|s|{let mut t:u64=0;for c in s.bytes(){if c==35{t+=1000000}}print!(\"{}\",t/1000000)}";
    let said = course.write("a.rs", source).caddie("trim a.rs --hole hashes --seconds 600").exits(0);
    let trimmed = said.says("would change a type").stdout;
    assert!(trimmed.contains("t=0u64;"), "{trimmed}");
    course.write("cases/hashes/many.case", case(&("#".repeat(5000) + "\n"), "5000\n"));
    assert_eq!(course.judge(&trimmed, "check --hole hashes")["verdict"], "pass");
}

#[test]
fn without_a_hunt_only_the_meaning_counts_and_typed_holes_work() {
    let course = Course::none();
    // With no negative number in the cases, `==0` could become `<1` and pass them.
    course.write("tests.txt", "[0,1,0], 2 -> 4\n[5], 3 -> 0\n");
    course.write("a.rs", "|list, times| list.iter().filter(|&&item| item == 0).count() * times // zeros");
    let said =
        course.caddie("trim a.rs --cases tests.txt --seconds 600").exits(0).says("Only rewrites that keep the meaning");
    assert_eq!(said.stdout, "|l,t|l.iter().filter(|&&i|i==0).count()*t\n");
}

#[test]
fn it_says_why_nothing_was_removed() {
    let course = hashes();
    course.write("a.rs", "|s|s.matches('#').count()");
    course.caddie("trim a.rs --hole hashes").exits(0).says("no shorter rewrite").says("None of the rewrites applies");
    course.write("a.py", "print(1)").caddie("trim a.py --hole hashes").exits(2).says("only Rust can be trimmed");
}

#[test]
#[ignore = "slow"]
fn a_slow_solution_is_trimmed_too() {
    let course = Course::empty();
    course.caddie("new hashes").exits(0);
    let nap = "std::thread::sleep(std::time::Duration::from_millis(20));";
    course.write("a.rs", format!("|board| {{\n{nap}\nboard.matches('#').count()\n}}"));
    let said = course.caddie("trim a.rs --hole hashes --seconds 3").exits(0).says("too slow to be hunted well");
    assert_eq!((said.stdout.lines().count(), said.stdout.contains(".count()")), (1, true), "{}", said.stdout);
}

#[test]
fn a_failing_solution_is_refused() {
    let course = hashes();
    let said =
        course.write("a.rs", "fn main() { }").caddie("trim a.rs --hole hashes --write").exits(1).says("wrong  a.rs");
    assert_eq!([said.stdout, course.read("a.rs")], ["", "fn main() { }"]);
}

#[test]
#[ignore = "slow"]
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

#[test]
fn a_match_on_few_legal_inputs_becomes_a_formula() {
    let course = Course::none();
    course.write("tests.txt", "1 -> 3\n2 -> 5\n").write("a.rs", "fn f(n:u32)->u32{match n{1=>3,2=>5,3=>7,_=>9}}");
    let said = course.caddie("trim a.rs --cases tests.txt --reference a.rs --inputs 'int 1..4' --seconds 600").exits(0);
    let trimmed = said.says("formulas for the legal inputs").stdout;
    assert_eq!(trimmed.len(), "|n|n*2+1\n".len(), "{trimmed}");
    course.write("tests.txt", "1 -> 3\n2 -> 5\n3 -> 7\n4 -> 9\n");
    assert_eq!(course.judge(&trimmed, "check --cases tests.txt")["verdict"], "pass");
}

#[test]
fn a_formula_holds_for_the_values_that_no_case_has() {
    let course = Course::none();
    // Twice `n%2`, plus 3, passes these cases but is wrong below 0.
    course.write("tests.txt", "1 -> 5\n2 -> 3\n").write("a.rs", "fn f(n:i32)->i32{match n%2{1=>5,0=>3,_=>5}}");
    let trimmed = course.caddie("trim a.rs --cases tests.txt --seconds 600").exits(0).says("formulas").stdout;
    course.write("tests.txt", "-2 -> 3\n-1 -> 5\n0 -> 3\n1 -> 5\n");
    assert_eq!(course.judge(&trimmed, "check --cases tests.txt --signature 'fn(i32)->i32'")["verdict"], "pass");
}

#[test]
fn an_older_edition_is_used_unless_one_is_given() {
    let course = hashes();
    let source = "|s|match s.len(){4=>2,_=>if \"#\"<s{3}else{0}}";
    course.write("a.rs", source);
    let older = course.caddie("trim a.rs --hole hashes --seconds 600").exits(0).says("edition 2018").stdout;
    assert!(older.contains("if\"#\""), "{older}");
    assert_eq!(course.judge(&older, "check --hole hashes")["verdict"], "pass");
    let pinned =
        course.write("a.rs", source).caddie("trim a.rs --hole hashes --edition 2024 --seconds 600").exits(0).stdout;
    assert!(pinned.contains("if \"#\""), "{pinned}");
}

#[test]
fn a_thread_is_refused_unless_it_has_one_answer_to_run() {
    let course = hashes();
    course.write("t.md", "# Foo, 3 bytes\n\n    abc\n\n# Bar, 3 bytes\n\n    abc\n");
    course.caddie("trim t.md --hole hashes").exits(2).says("no answer that can be run");
    course.write("t.md", "# Rust, 4 bytes\n\n    |_|2\n\n# Rust, 4 bytes\n\n    |_|3\n");
    course.caddie("trim t.md --hole hashes").exits(2).says("it holds 2 solutions");
    course.write("t.md", "# Rust, 4 bytes\n\n    |_|2\n\n# Rust, 19 bytes\n\n    |s|s.len()/ 2 + 0*1\n");
    assert!(course.caddie("trim t.md#2 --hole hashes").exits(0).stdout.len() < 19);
    course.caddie("trim t.md#2 --hole hashes --write").exits(2).says("--write needs a source file");
}

//! `formula`.

use std::io::{BufRead, BufReader, Read};
use std::process::Stdio;

use itertools::Itertools;

use crate::support::*;

/// No test waits for time to run out.
const FORMULA: &str = "formula --cases t.txt --seconds 600";

fn table(rows: impl IntoIterator<Item = (impl std::fmt::Display, impl std::fmt::Display)>) -> Course {
    let course = Course::none();
    course.write("t.txt", rows.into_iter().map(|(input, result)| format!("{input} -> {result}\n")).join(""));
    course
}

fn segments() -> Course {
    let course = Course::none();
    course.write("t.txt", fixture("formula/segments.txt"));
    course
}

#[test]
fn the_closure_is_alone_on_stdout_and_check_passes_it() {
    let course = table((1..=12).map(|n| (n, 39 % n % 5)));
    let said = course.caddie(FORMULA).exits(0).says("The body has 6 bytes, and none is shorter").says("fn(i64)->i64");
    assert_eq!(said.stdout, "|n|39%n%5\n");
    course.write("a.rs", said.stdout).caddie("check a.rs --cases t.txt").exits(0);
}

#[test]
fn the_manuals_example_is_real() {
    let page = std::fs::read_to_string(repository().join("src/manual/formula.md")).unwrap();
    let block = page.split("```console\n").nth(1).unwrap().split("```").next().unwrap();
    let (cases, rest) = block.strip_prefix("$ cat compass.txt\n").unwrap().split_once("$ caddie ").unwrap();
    let (line, shown) = rest.split_once('\n').unwrap();
    let said = Course::none().write("compass.txt", cases).caddie(line).exits(0);
    shown.lines().for_each(|line| assert!(said.stdout.contains(line) || said.stderr.contains(line), "{line}"));
}

#[test]
fn a_narrow_type_is_used_where_its_overflow_pays() {
    let course = table((0..20u8).map(|n| (n, n.wrapping_mul(37))));
    assert_eq!(course.caddie(FORMULA).exits(0).says("fn(u8)->u8").says("wrap").stdout, "|n|37*n\n");
}

#[test]
fn it_takes_up_to_three_arguments_and_literals_that_pay() {
    let rows = [[1, 2, 3], [5, 1, 2], [7, 7, 1], [2, 9, 4], [8, 3, 3], [6, 5, 0]];
    let course = table(rows.map(|[a, b, c]| (format!("{a}, {b}, {c}"), a * c - b)));
    assert_eq!(course.caddie(FORMULA).exits(0).stdout.len(), "|a,b,c|a*c-b\n".len());
    assert_eq!(table((1..9).map(|n| (n, n + 1999))).caddie(FORMULA).exits(0).stdout, "|n|1999+n\n");
}

#[test]
fn truth_and_alternatives_widen_the_goal() {
    let course = table((0..12).map(|n| (n, n % 4 == 1)));
    let body = |flags: &str| course.caddie(&format!("{FORMULA} {flags}")).exits(0).stdout.len() - "|n|\n".len();
    assert_eq!(body("--compare truthy"), "n%4==1".len());
    let course = table((0..12).map(|n| (n, n & 4 == 0)));
    assert_eq!(course.caddie(&format!("{FORMULA} --compare decision")).exits(0).stdout.len(), "|n|n&4\n".len());
    let course = Course::none();
    course.write("t.cases", "1 -> 8 | 3\n2 -> 6 | 1\n3 -> 9\n4 -> 12 | 0\n");
    assert_eq!(course.caddie("formula --cases t.cases").exits(0).stdout, "|n|3*n\n");
}

#[test]
fn the_table_is_every_legal_input_if_they_are_few() {
    let course = table([(1, 1), (2, 2)]);
    course.write("plain.rs", "|n:i64|n%7");
    let said = course.caddie(&format!("{FORMULA} --reference plain.rs --inputs 'int 1..300'")).exits(0);
    assert_eq!(said.says("a table of 300 rows").says("all 300 legal inputs").stdout, "|n|n%7\n");
}

#[test]
fn an_input_that_breaks_a_formula_joins_the_table() {
    let course = Course::none();
    course.write("t.txt", "1 -> 1\n2 -> 2\n").write("plain.rs", "|n:i64|n%5000");
    let said = course.caddie(&format!("{FORMULA} --reference plain.rs --inputs 'int 1..999999' --literals 1,5000"));
    assert_eq!(said.exits(0).says(" n fails on ").stdout, "|n|n%5000\n");
}

#[test]
fn it_says_what_it_ruled_out() {
    let said = segments().caddie(&format!("{FORMULA} --operators=-+%*'<<' --literals 9 --shorter-than 7")).exits(2);
    assert_eq!(said.says("no formula found: none has a body of 6 bytes or fewer with these operators").stdout, "");
    segments().caddie("formula --cases t.txt --seconds 0.001").exits(2).says("Time ran out; --seconds");
    let course = table((0..9).map(|n| (n, n * 4)));
    assert!(!course.caddie(&format!("{FORMULA} --forbid '[*+]'")).exits(0).stdout.contains(['*', '+']));
}

#[test]
fn ctrl_c_prints_the_best_so_far() {
    let course = segments();
    let mut child = course.command(FORMULA).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut stderr = BufReader::new(child.stderr.take().unwrap());
    assert!(stderr.by_ref().lines().any(|line| line.unwrap().contains("found")));
    press_ctrl_c(&child);
    let rest = std::io::read_to_string(stderr).unwrap();
    assert!(rest.contains("only the best so far") && rest.contains("interrupted"), "{rest}");
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success());
    course.write("a.rs", output.stdout).caddie("check a.rs --cases t.txt").exits(0);
}

#[test]
fn a_bad_case_gets_its_line_and_cause() {
    for (cases, message) in [
        ("1 -> 2\n2 -> 2.5\n", "t.txt:2: the result `2.5` is not an integer"),
        ("\"a\" -> 2\n\n\"bc\" -> 3\n", "t.txt:3: the argument `\"bc\"` is neither an integer nor one character"),
        ("1 -> 2\n2 -> 3\n1 -> 4\n", "t.txt:3: line 1 has the same input"),
        ("1, 2, 3, 4 -> 5\n1, 2, 3, 5 -> 6\n", "t.txt:1: it has 4 arguments, but a formula takes 1 to 3"),
        ("1 -> 2\n2 -> 99999999999999999999\n", "t.txt:2: the result `99999999999999999999` has more than 50 bits"),
    ] {
        Course::none().write("t.txt", cases).caddie(FORMULA).exits(2).says(message);
    }
    let course = Course::empty();
    course.write("cases/h/a.cases", "1 -> 2 | 3\n").write("cases/h/b.cases", "2 -> 5\n1 -> 4\n");
    course.caddie("formula --hole h").exits(2).says("b.cases:2: it contradicts cases/h/a.cases:1");
    for (flags, message) in [
        ("--language ruby", "one of c, javascript, python, rust"),
        ("--operators '+ ~'", "`~` is not one of"),
        ("--literals 0..999999999999", "give the largest"),
    ] {
        segments().caddie(&format!("{FORMULA} {flags}")).exits(2).says(message);
    }
}

#[test]
#[ignore = "needs Python, Node.js and gcc"]
fn each_language_gets_its_own_arithmetic() {
    let find = |course: Course, flags: &str| course.caddie(&format!("{FORMULA} --language {flags}")).exits(0).stdout;
    let halves = || table((-9..9).map(|n| (n, n / 3)));
    assert_eq!(find(halves(), "js --memory-limit 64MB").len(), "n=>n/3|0\n".len());
    assert!(find(halves(), "c").contains("n/3;}"));
    assert_eq!(find(table((-9..9i32).map(|n| (n, n.div_euclid(3)))), "python"), "lambda n:n//3\n");
    assert_eq!(find(table((0..20).map(|n| (n, 3 < n && n < 9))), "python --compare exact"), "lambda n:3<n<9\n");
    table([(1, 1), (2, 1u64 << 40)])
        .caddie(&format!("{FORMULA} --language c"))
        .exits(2)
        .says("t.txt:2: 1099511627776 is too");
    let zero_is_five = table((0..9).map(|n| (n, if n == 0 { 5 } else { n })));
    assert_eq!(find(zero_is_five, "python --operators or"), "lambda n:n or 5\n");
}

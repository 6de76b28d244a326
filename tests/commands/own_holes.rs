//! Holes that are not built in.

use crate::support::*;

const SUM: &str = "|s:&str|s.split_whitespace().map(|n|n.parse::<i64>().unwrap()).sum::<i64>()";
/// Prints `size` numbers.
const NUMBERS: &str = "fn main(){let a:Vec<u64>=std::env::args().skip(1).map(|a|a.parse().unwrap()).collect();
    for i in 1..=a[1]{print!(\"{} \",a[0]*i%97+1)}}";

fn sums() -> Course {
    let course = Course::empty();
    course.write("cases/sum/hole.toml", "reference = 'sum.rs'\ngenerator = 'numbers.rs'\n");
    course
        .write("cases/sum/sum.rs", SUM)
        .write("cases/sum/numbers.rs", NUMBERS)
        .write("cases/sum/a.case", case("1 2\n", "3\n"));
    course
}

#[test]
fn a_folder_of_cases_is_a_hole_and_its_bytes_stay_as_they_are() {
    let course = Course::empty();
    course.write("cases/echo/a.case", case("\n  é \t\n```\n", "\n  é \t\n```\n").replace('\n', "\r\n"));
    course
        .write("golf/echo/a.rs", "|s:&str|print!(\"{s}\")")
        .caddie("check")
        .exits(0)
        .says("no hunt, as its hole.toml names no `reference`");
    course.caddie("hunt").exits(2).says("cannot be hunted");
    course.piped("solve echo", "a").exits(2).says("has no reference");
    course.write("golf/echo/a.rs", "|s:&str|print!(\"{}\",s.trim())").caddie("check").exits(1).says("é·\\t");
}

#[test]
fn compare_loosens_what_counts_as_equal() {
    let course = Course::empty();
    course.write("cases/pair/a.case", case("\n", "1 2\n"));
    for (compare, verdicts) in
        [("exact", ["wrong", "wrong"]), ("trim", ["pass", "wrong"]), ("tokens", ["pass", "pass"])]
    {
        course.write("cases/pair/hole.toml", format!("compare = '{compare}'"));
        let found = ["1 2 ", "1\n2"]
            .map(|output| course.judge(&format!("fn main(){{print!({output:?})}}"), "check --hole pair"));
        assert_eq!(found.map(|found| found["verdict"].clone()), verdicts);
    }
}

#[test]
#[ignore = "slow"]
fn new_writes_a_hole_that_works_with_every_command() {
    let course = Course::none();
    course.caddie("new hashes").exits(0);
    assert_eq!(course.caddie("check").exits(0).says("boards up to 144 cells (12×12)").stderr, "");
    assert_eq!(course.piped("solve hashes", "['##', '.#']").stdout, "3\n");
    course.piped("add hashes full", "##\r\n").exits(0);
    course.piped("add hashes bad", "#?").exits(2).says("unknown mark");
    course.caddie("score").exits(0).says("first.rs");
    let found = course.judge("|s|s.matches('#').count()%20", "hunt --hole hashes");
    assert_eq!(found["failure"]["input"].as_str().unwrap().replace('\n', ""), "#".repeat(20));
    for name in ["hashes", "min-bombs", "../out"] {
        course.caddie(&format!("new {name}")).exits(2);
    }
}

#[test]
fn a_generator_is_asked_for_smaller_sizes() {
    let course = sums();
    assert_eq!(course.judge(SUM, "hunt --hole sum --boards 30")["boards"], 31);
    let found = course.judge(&edited(SUM, ".map", ".take(5).map"), "hunt --hole sum");
    assert_eq!(found["failure"]["input"].as_str().unwrap().split_whitespace().count(), 6);
}

#[test]
#[ignore = "slow"]
fn a_failing_reference_or_generator_is_the_holes_fault() {
    for (file, source, message) in [
        ("sum.rs", "fn main(){nope}".to_owned(), "the reference does not build"),
        ("sum.rs", "fn main(){panic!()}".to_owned(), "the reference exited with status 101 on cases/sum/a.case"),
        (
            "sum.rs",
            "fn main(){let s=std::io::read_to_string(std::io::stdin()).unwrap();print!(\"3\");assert!(s.len()<5)}"
                .to_owned(),
            "on this input",
        ),
        ("sum.rs", "fn main(){print!(\"4\")}".to_owned(), "disagrees with the reference"),
        ("numbers.rs", "fn main(){panic!()}".to_owned(), "the generator exited with status 101 with the arguments"),
        ("numbers.rs", "fn main(){loop{}}".to_owned(), "the generator ran out of time"),
        ("hole.toml", "reference = 'gone.rs'".to_owned(), "gone.rs: cannot read it"),
        ("hole.toml", "\nrefrence = 'sum.rs'".to_owned(), "hole.toml:2: unknown key"),
    ] {
        let course = sums();
        course.write(&format!("cases/sum/{file}"), source).write("golf/sum/a.rs", SUM);
        course.caddie("check --time-limit 1").exits(2).says(message).never_says("wrong  golf");
    }
}

#[test]
fn a_golfed_reference_may_end_every_run_with_a_panic() {
    let course = sums();
    let source =
        format!("fn main(){{print!(\"{{}}\",({SUM})(&std::io::read_to_string(std::io::stdin()).unwrap()));panic!()}}");
    course.write("cases/sum/sum.rs", source);
    assert_eq!(course.judge(SUM, "hunt --hole sum --boards 20")["verdict"], "pass");
}

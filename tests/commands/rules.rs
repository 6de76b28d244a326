//! `rank-by` and `forbid`.

use crate::support::*;

/// 17 bytes but 13 characters, and 15 of each.
fn wide_and_narrow() -> Course {
    let course = Course::empty();
    course.write("cases/same/a.cases", "1 -> 1\n2 -> 2");
    course.write("golf/same/wide.rs", "|世:i32|世/*a*/").write("golf/same/narrow.rs", "|n:i32|n/*abc*/");
    course
}

fn order(said: Said) -> Vec<String> {
    let report = said.json();
    let line =
        |it: &serde_json::Value| format!("{} {} by {}", it["rank"], it["chars"], it["rank_by"].as_str().unwrap());
    report["solutions"].as_array().unwrap().iter().map(line).collect()
}

#[test]
fn characters_rank_where_the_hole_or_the_flag_says_so() {
    let course = wide_and_narrow();
    assert_eq!(order(course.caddie("score --format json")), ["1 15 by bytes", "2 13 by bytes"]);
    course.write("cases/same/hole.toml", "rank-by = 'chars'");
    assert_eq!(order(course.caddie("score --format json")), ["1 13 by chars", "2 15 by chars"]);
    assert_eq!(order(course.caddie("score --format json --rank-by bytes")), ["1 15 by bytes", "2 13 by bytes"]);
    course.caddie("score").exits(0).says("same, ranked by characters").says("+2");
    course.caddie("check golf/same/wide.rs").exits(0).says("13 characters (17 bytes)");
}

#[test]
fn a_forbidden_source_is_wrong_and_is_not_ranked() {
    let course = wide_and_narrow();
    course.write("cases/same/hole.toml", "forbid = '[^ -~]'\nreference = '../../golf/same/wide.rs'");
    course.caddie("check").exits(1).says("wrong  golf/same/wide.rs").says("wide.rs:1:2: error: `世` is forbidden");
    assert_eq!(
        order(course.caddie("score --format json --rank-by chars").exits(1)),
        ["1 15 by chars", "null 13 by chars"]
    );
    course.caddie("trim golf/same/wide.rs").exits(1).says("is forbidden");
    course.caddie("check --forbid -").exits(0);
}

#[test]
fn a_pattern_that_cannot_be_meant_is_the_holes_fault() {
    let course = wide_and_narrow();
    course.caddie("check --forbid 'a|'").exits(2).says("matches every source");
    course.write("cases/same/hole.toml", "\nforbid = '+'");
    course.caddie("check").exits(2).says("hole.toml:2: `forbid`: `+` is no regular expression");
}

#[test]
fn the_rules_hold_for_a_thread_whether_or_not_an_answer_can_be_run() {
    let course = Course::none();
    let answers = [
        ("Rust, 13 chars", "|世:i32|世/*a*/"),
        ("Rust, 15 bytes", "|n:i32|n/*abc*/"),
        ("Rust, 10 bytes", "|n:i32|n+0"),
        ("Nonesuch, 2 chars", "世界"),
    ];
    let thread: String = answers.map(|(heading, code)| format!("# {heading}\n\n    {code}\n\n")).concat();
    course.write("thread.md", thread).write("t.cases", "1 -> 1\n2 -> 2");
    let said =
        course.caddie("score thread.md --cases t.cases --no-hunt --rank-by chars --forbid [+] --format json").exits(1);
    assert_eq!(said.json()["unverified"][0]["chars"], 2);
    assert_eq!(order(said), ["1 13 by chars", "2 15 by chars", "null 10 by chars"]);
}

#[test]
fn trim_takes_no_step_that_is_forbidden() {
    let course = Course::none();
    course.write("a.rs", "|number: i32| number * 2").write("t.cases", "1 -> 2\n4 -> 8");
    let trimmed = course.caddie(r"trim a.rs --cases t.cases --forbid '\|\w\b'").exits(0).stdout;
    assert!(trimmed.starts_with("|number") && !trimmed.contains(' '), "{trimmed}");
}

#[test]
fn trim_counts_what_the_hole_ranks_by() {
    let course = Course::none();
    course.write("a.rs", "|世:i32|世").write("t.cases", "1 -> 1\n4 -> 4");
    course.caddie("trim a.rs --cases t.cases --rank-by chars --write").exits(0).says(" characters");
    assert!(course.read("a.rs").trim_end().chars().count() <= 8);
}

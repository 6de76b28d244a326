//! Case files: good, bad, misnamed, and as people save them.

use std::os::unix::fs::symlink;

use crate::support::*;

fn with_solution(course: Course, hole: &str) -> Course {
    course.write(&format!("golf/{hole}/right.rs"), right(hole));
    course
}

#[test]
fn a_bad_case_gets_its_file_line_and_cause() {
    for (hole, text, message) in [
        ("min-bombs", "A note.\n=== input\n+\n".to_owned(), "bad.case:3: the `=== output` line is missing"),
        ("min-bombs", case("+++\n++\n", "1\n"), "bad.case:4: row has 2 cells, but the rows above have 3"),
        ("min-bombs", case("++\n+?\n", "1\n"), "bad.case:4: unknown mark '?' in column 2"),
        ("minesweeper-complement", case("*1\n21\n", "3*\n**\n"), "bad.case:4: wrong number: column 1 says 2"),
    ] {
        let course = with_solution(Course::examples(hole), hole);
        course.write(&format!("cases/{hole}/bad.case"), text);
        course.caddie("check --no-hunt").exits(2).says(&format!("cases/{hole}/{message}"));
    }
}

#[test]
fn a_case_with_the_wrong_output_is_blamed_and_the_golfer_is_not() {
    let course = with_solution(Course::examples("min-bombs"), "min-bombs");
    course.write("cases/min-bombs/slip.case", case("+0+\n", "1\n"));
    let said =
        course.caddie("check --no-hunt").exits(2).says("slip.case: the case's output disagrees with the reference");
    said.says("│ 1        │ 2             │ ^\n").says("pass  golf/min-bombs/right.rs");
}

#[test]
fn no_cases_is_an_error() {
    Course::empty().caddie("check").exits(2).says("no cases found");
    with_solution(Course::empty(), "min-bombs").caddie("check").exits(2).says("cases/min-bombs: no cases found");
    let course = with_solution(Course::empty(), "chain-reaction");
    course
        .write("cases/chain-reaction/small.case", case("!\n", "-\n"))
        .caddie("check")
        .exits(2)
        .says("no cases that a solution");
}

#[test]
fn pairs_of_files_are_cases_at_any_depth() {
    let course = with_solution(Course::empty(), "min-bombs");
    course.write("cases/min-bombs/a/b/1.in", "+0+").write("cases/min-bombs/a/b/1.out", "2");
    course.write("cases/min-bombs/2.IN", "x\r\n").write("cases/min-bombs/2.ans", "1\r\n");
    course.caddie("check --no-hunt").exits(0).says("2 cases, no hunt");
    course
        .write("cases/min-bombs/3.in", "x\n")
        .caddie("check --no-hunt")
        .exits(2)
        .says("3.in: it has no output beside it");
}

#[test]
fn a_misnamed_file_is_named_and_clutter_is_not() {
    let course = with_solution(Course::examples("min-bombs"), "min-bombs");
    let misnamed = [
        "cases/min-bombs/a.case.txt",
        "cases/min-bombs/a.cas",
        "cases/min-bombs/a.out",
        "cases/a.case",
        "golf/min-bombs/rigth.toml",
    ];
    for name in misnamed {
        course.write(name, "?");
    }
    for name in [".hidden.case", ".git/a.case", "b.case~", "#b.case#", "b.case.bak", ".b.case.swp", "README.md"] {
        course.write(&format!("cases/min-bombs/{name}"), "?");
    }
    let said = course.caddie("check --no-hunt").exits(0);
    assert_eq!(said.stderr.lines().count(), misnamed.len(), "{}", said.stderr);
    misnamed.iter().fold(said, |said, name| said.says(&format!("warning: {name}: skipped")));
}

#[test]
fn a_case_reads_the_same_however_it_was_saved() {
    let course = Course::empty();
    // It fails on any byte that is not the clean board's.
    course.write("golf/minesweeper-complement/a.rs", "|s:&str|if s==\"*1.\\n11.\\n\"{\"3**\\n***\"}else{\"\"}");
    let clean = case("*1.\n11.\n", "3**\n***\n");
    let saved = [
        clean.replace('\n', "\r\n").into_bytes(),
        clean.replace('\n', "\r").into_bytes(),
        format!("\u{feff}{}", clean.trim_end()).into_bytes(),
        format!("\u{feff}{}", clean.replace('\n', "\r\n")).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        clean.replace('\n', "  \n").into_bytes(),
        format!("```\n{}```\n", clean.replace('\n', "\n    ")).into_bytes(),
        case("\n```\n*10\n110\n```\n\n", "\n3**\n***\n\n\n").into_bytes(),
        case("*1 \n11 \n", "3**\n***\n").into_bytes(),
        case("[['*',1,0],['1','1','0'],]\n", "[\"3**\",\"***\"]\n").into_bytes(),
    ];
    for (number, bytes) in saved.iter().enumerate() {
        course.write(&format!("cases/minesweeper-complement/{number}.case"), bytes);
    }
    course.caddie("check --no-hunt").exits(0).says("9 cases, no hunt");
}

#[test]
fn links_are_followed_but_never_in_a_loop() {
    let course = with_solution(Course::examples("min-bombs"), "min-bombs");
    course.write("elsewhere/more.case", case("+\n", "1\n")).write("cases/chain-reaction/a.case", case("!\n", "-\n"));
    for (target, link) in [(".", "here"), ("..", "up"), ("/", "root"), ("self", "self"), ("../../elsewhere", "more")] {
        symlink(target, course.path("cases/min-bombs").join(link)).unwrap();
    }
    symlink(".", course.path("cases/again")).unwrap();
    course.caddie("check --no-hunt").exits(0).says("min-bombs: 4 cases\n").says("self: skipped").never_says("again");
}

//! Signatures, spellings of zero, editions and overflow, detected or given.

use crate::support::*;

/// Flips the case of a 2×3 board of `a` and `B`: short enough to write for every signature.
fn flip() -> Course {
    let course = Course::empty();
    course.write("cases/flip/hole.toml", "marks = 'aB'\nrows = 2\ncolumns = 3\n");
    course
        .write("cases/flip/one.case", case("aBB\naaB\n", "Abb\nAAb\n"))
        .write("cases/flip/two.case", case("BBa\naBa\n", "bbA\nAbA\n"));
    course
}

#[test]
#[ignore = "slow"]
fn each_kind_of_function_is_detected_and_named() {
    let course = flip();
    for (source, signature) in [
        ("|s|s.replace('a',\"A\").replace('B',\"b\")", "fn(&str)->String"),
        ("|s|print!(\"{}\",s.replace('a',\"A\").replace('B',\"b\"))", "fn(&str)"),
        ("|s|s.iter().map(|c|c^c/2&32).collect()", "fn(&[u8])->Vec<u8>"),
        ("|s|s.bytes().map(|c|c^c/2&32)", "fn(&'static str)->impl Iterator<Item=u8>"),
        ("|s|for c in s{*c^=*c/2&32}", "fn(&mut[u8])"),
        ("|s|for c in s{*c^=*c/2&32};\n", "fn(&mut[u8])"),
        (
            "|s|Rc::<str>::from(s.replace('a',\"A\").replace('B',\"b\"));use std::rc::*;",
            "fn(&'static str)->impl Display",
        ),
        ("|s|for i in 0..8{s[i]^={*s}[i]/2&32}", "fn(&mut[u8;8])"),
        ("|s|s.map(|r|r.map(|c|c^32))", "fn([[u8;3];2])->[[u8;3];2]"),
        ("|mut s|{for r in&mut s{for c in r{*c=if*c=='a'{'A'}else{'b'}}}s}", "fn(Vec<Vec<char>>)->Vec<Vec<char>>"),
        ("use std::ops::*;fn g(c:u8)->u8{c.bitxor(32)}|s|for r in s{for c in r{*c=g(*c)}}", "fn(&mut[Vec<u8>])"),
        (
            "fn f(s:&[String])->Vec<String>{s.iter().map(|r|g(r)).collect()}fn g(r:&str)->String{r.replace('a',\"A\").replace('B',\"b\")}",
            "fn(&[String])->Vec<String>",
        ),
        ("#![allow(unused)]fn f(s:&mut Vec<u8>){for c in s{print!(\"{}\",(*c^*c/2&32)as char)}}", "fn(&mut Vec<u8>)"),
    ] {
        let found = course.judge(source, "check --hole flip");
        assert_eq!([&found["verdict"], &found["signature"]], ["pass", signature], "{source}\n{found}");
    }
}

#[test]
fn a_right_helper_does_not_excuse_the_function_that_calls_it() {
    let source = "fn g(s:&str)->String{s.replace('a',\"A\").replace('B',\"b\")}fn f(s:&str)->String{g(s)+\"!\"}";
    assert_eq!(flip().judge(source, "check --hole flip")["verdict"], "wrong");
}

#[test]
fn the_cases_choose_among_signatures_that_compile() {
    let course = Course::empty();
    course.write("cases/count/one.case", case("abc\nd\n", "2\n")).write("cases/count/two.case", case("a\n", "1\n"));
    assert_eq!(course.judge("|s|s.len()", "check --hole count")["signature"], "fn(Vec<Vec<u8>>)->usize");
    assert_eq!(course.judge("|s|s.len()", "check --hole count --signature 'fn(&str) -> usize'")["verdict"], "wrong");
    course
        .caddie("check a.rs --hole count --signature 'fn(&str)->[u8;{5}]'")
        .exits(2)
        .says("not one of the listed types");
}

#[test]
fn a_function_on_boards_is_held_to_the_rules_of_any_other() {
    let course = Course::empty();
    course.write("cases/rows/a.case", case("#.\n.#\n", "2\n")).write("cases/rows/b.case", case("##\n", "1\n"));
    for (source, verdict) in [
        ("|s:&str|s.split('\\n').count()", "pass"),
        ("|s:std::str::Chars|s.filter(|&c|c<' ').count()", "pass"),
        ("fn f(s:&str)->usize{static mut T:usize=0;unsafe{T+=s.lines().count();T}}", "wrong"),
    ] {
        assert_eq!(course.judge(source, "check --hole rows")["verdict"], verdict, "{source}");
    }
}

#[test]
#[ignore = "slow"]
fn any_spelling_of_zero_is_detected_and_diffs_use_it() {
    let course = Course::examples("minesweeper-complement");
    for zero in [".", "0", " "] {
        let source = edited(&right("minesweeper-complement"), "b\".123", &format!("b\"{zero}123"));
        let found = course.judge(&source, "check --hole minesweeper-complement");
        assert_eq!([&found["verdict"], &found["zero"]], ["pass", zero]);
        let found = course.judge(&edited(&source, "78\"", "79\""), "check --hole minesweeper-complement");
        assert_eq!([&found["verdict"], &found["zero"]], ["wrong", zero]);
    }
    course
        .write("a.rs", right("minesweeper-complement"))
        .caddie("check a.rs --hole minesweeper-complement --zero 0")
        .exits(1)
        .says("**100");
}

#[test]
fn trimming_row_ends_is_wrong_when_zero_is_a_space() {
    let source = edited(&right("minesweeper-complement"), "b\".123", "b\" 123");
    let source = edited(&source, "out.push('\\n')", "out=out.trim_end_matches(' ').to_owned()+\"\\n\"");
    for (course, line) in [(Course::none(), "check --no-hunt"), (Course::examples("minesweeper-complement"), "hunt")] {
        let said = course.write("a.rs", &source).caddie(&format!("{line} a.rs --hole minesweeper-complement")).exits(1);
        said.says("wrong  a.rs").says("zero is a space").says("│ ·        │        │ ^\n");
    }
}

#[test]
#[ignore = "slow"]
fn an_older_edition_is_used_only_if_it_must_be_and_is_named() {
    let course = Course::examples("min-bombs");
    for (deed, edition) in [("let gen=1", "2021"), ("let async=1", "2015")] {
        course.write("a.rs", min_bombs_after(deed).replace("{groups}\"", "{}\",groups"));
        course.caddie("check a.rs --hole min-bombs").exits(0).says(&format!("edition {edition}"));
    }
    course.caddie("check a.rs --hole min-bombs --edition 2024").exits(1).says("compile-error");
    let old = "|s|{let async=s.replace('a',\"A\");async.replace('B',\"b\")}";
    assert_eq!(flip().judge(old, "check --hole flip")["edition"], 2015);
    let closure = "|s|{static mut N:u8=0;unsafe{N.clone()};s.replace('a',\"A\").replace('B',\"b\")}";
    assert_eq!(flip().judge(closure, "check --hole flip")["edition"], 2021);
}

#[test]
#[ignore = "slow"]
fn wrapping_is_adopted_only_if_it_answers_the_failing_board() {
    let course = Course::examples("min-bombs");
    // One overflows on every board, the other only on boards that the hunt must find.
    for deed in ["let _=board[0]*99", "let _=s.min(200)as u8+200"] {
        course.write("a.rs", min_bombs_after(deed));
        course.caddie("check a.rs --hole min-bombs").exits(0).says("overflow wraps");
        course.caddie("check a.rs --hole min-bombs --overflow panic").exits(1).says("with overflow");
    }
    let found = course.judge(&edited(&right("min-bombs"), "groups = 0", "groups = 0u8"), "hunt --hole min-bombs");
    assert_eq!([&found["verdict"], &found["overflow"], &found["failure"]["expected"]], ["crash", "panic", "256\n"]);
}

#[test]
fn the_final_newline_of_the_input_can_be_left_out() {
    let course = Course::empty();
    course.write("cases/length/a.case", case("abc\n", "3\n")).write("a.toml", "final-newline = false");
    assert_eq!(course.judge("|s:&str|s.len()", "check --hole length")["verdict"], "pass");
    assert_eq!(course.judge("|s:&str|s.len()", "check --hole length --final-newline true")["verdict"], "wrong");
}

//! Rust functions on typed holes.

use itertools::Itertools;
use serde_json::Value;

use crate::support::*;

const FACTORIAL: &str = "0 -> 1\n5 -> 120\n10 -> 3628800\n";
const SCALE: &str = "[1,2,3], 2 -> [2,4,6]\n[], 5 -> []\n[-4], 3 -> [-12]\n";
const REVERSE: &str = "\"a\\\"b\" -> \"b\\\"a\"\n\"\" -> \"\"\n\"one two\" -> \"owt eno\"\n";

fn hole(cases: &str) -> Course {
    let course = Course::empty();
    course.write("cases/hole/all.cases", cases);
    course
}

#[track_caller]
fn assert_passes_as(cases: &str, answers: &[(&str, &str)]) {
    let course = hole(cases);
    for &(source, signature) in answers {
        let found = course.judge(source, "check --hole hole");
        assert_eq!([&found["verdict"], &found["signature"]], ["pass", signature], "{source}\n{found}");
    }
}

fn verdict(cases: &str, source: &str, flags: &str) -> Value {
    hole(cases).judge(source, &format!("check --hole hole {flags}"))
}

#[test]
fn numbers_get_a_type_that_is_wide_enough() {
    assert_passes_as(
        FACTORIAL,
        &[
            ("|n|(1..=n).product();", "fn(i64)->i64"),
            ("fn f(n:u32)->u32{if n<1{1}else{n*f(n-1)}}", "fn(u32)->u32"),
            ("|n:u8|(0..n).zip(1..).fold(1,|a,(_,b)|a*b)", "fn(u8)->i64"),
            ("let f=|n:u64|print!(\"{}\",(1..=n).product::<u64>())", "fn(u64)"),
            ("|n,r|*r=(1..=n).product()", "fn(i64,&mut i64)"),
            ("let mut f=|n:u32|(1..=n).product::<u32>();", "fn(u32)->u32"),
            ("unsafe fn f(n:u32)->u32{(1..=n).product()}", "fn(u32)->u32"),
        ],
    );
    assert_passes_as("25 -> 15511210043330985984000000\n", &[("|n|(1..=n).product()", "fn(i128)->i128")]);
    assert_passes_as("3, 4 -> 5\n1.5, 2 -> 2.5\n", &[("|a,b|a.hypot(b)", "fn(f64,f64)->f64")]);
}

#[test]
fn a_path_is_a_function() {
    assert_passes_as("1 -> 1\n254 -> 7\n", &[("u32::count_ones", "fn(u32)->u32")]);
    assert_passes_as("2, 5 -> 32\n3, 2 -> 9\n", &[("i32::pow;", "fn(i32,u32)->i32")]);
    assert_eq!(verdict(REVERSE, "<[u8]>::reverse", "")["verdict"], "pass");
    assert_eq!(verdict("1 -> 1\n254 -> 7\n", "u32::count_zeros", "")["verdict"], "wrong");
}

#[test]
fn the_cases_choose_among_numbers_that_compile() {
    assert_passes_as("1 -> 1\n255 -> 8\n", &[("|n|32-n.leading_zeros()", "fn(i32)->u32")]);
}

#[test]
fn a_later_signature_passes_though_a_lint_refuses_others_in_its_build() {
    // No 8-bit type holds the literal.
    assert_passes_as("1 -> 15\n255 -> 8\n", &[("|n|(n%1000).leading_zeros()", "fn(u16)->u32")]);
    let found = verdict("200 -> 144\n255 -> 254\n", "|n|n+n", "");
    assert_eq!([&found["signature"], &found["overflow"]], ["fn(u8)->u8", "wrap"]);
    assert_passes_as(REVERSE, &[("|mut s|s.reverse()", "fn(&mut Vec<char>)")]);
}

#[test]
#[ignore = "slow"]
fn a_free_variable_must_hold_the_result() {
    let cases = "[7,7,7] -> [0,1,1]\n[5,8] -> [0,0]\n";
    for source in ["|a,i|for x in a{*i+=1;*x%=*i}", "|a:&[u8],i:&mut u8|for x in a{*i+=1;println!(\"{}\",x%*i)}"] {
        assert_eq!(verdict(cases, source, "")["verdict"], "wrong", "{source}");
    }
    assert_eq!(verdict(cases, "|a:&[u8],r:&mut Vec<_>|for x in a{r.push(x%(r.len()as u8+1))}", "")["verdict"], "pass");
}

#[test]
fn bits_that_are_taken_as_booleans_may_be_returned_so() {
    assert_passes_as(
        "[1,0,0] -> [0,1,1]\n",
        &[("|v:Vec<bool>|v.into_iter().map(|b|!b)", "fn(Vec<bool>)->impl Iterator<Item=bool>")],
    );
    assert_eq!(verdict("[1,0,0] -> [0,1,1]\n", "|v:Vec<u8>|v.into_iter().map(|b|b<1)", "")["verdict"], "wrong");
}

#[test]
fn a_function_that_reads_stdin_is_run_as_a_program() {
    let body = "for l in std::io::stdin().lines(){print!(\"{}\",l.unwrap().len())}";
    for source in [format!("||{body}"), format!("fn f(){{{body}}}")] {
        assert_eq!(verdict("\"ab\" -> 2\n\"xyz\" -> 3\n", &source, "")["verdict"], "pass", "{source}");
    }
}

#[test]
fn a_sequence_may_have_no_end() {
    for (source, wanted) in [
        ("||(1..).map(|n|n*n)", "pass"),
        ("||for n in 1u64..{println!(\"{}\",n*n)}", "pass"),
        ("fn main(){for n in 1u64..{print!(\"{} \",n*n)}}", "pass"),
        ("||(1..).map(|n|n*n%20)", "wrong"),
    ] {
        let cases = "1 -> 1\n2 -> 4\n3 -> 9\n4 -> 16\n5 -> 25\n";
        assert_eq!(verdict(cases, source, "--sequence")["verdict"], wanted, "{source}");
    }
}

#[test]
#[ignore = "slow"]
fn lists_come_in_any_holder_and_order() {
    assert_passes_as(
        SCALE,
        &[
            ("|a,n|a.iter().map(|x|x*n).collect()", "fn(Vec<i64>,i64)->Vec<i64>"),
            ("|n,a|for x in a{*x*=n}", "fn(i64,&mut Vec<i64>)"),
            ("|n|move|a|a.map(move|x|x*n)", "fn(i64)->impl Fn(impl Iterator<Item=i64>)->impl Iterator<Item=i64>"),
            (
                "fn f<T:Copy+Mul<Output=T>>(a:&[T],n:T)->Vec<T>{a.iter().map(|&x|x*n).collect()}use std::ops::*;",
                "fn(&[i64],i64)->Vec<i64>",
            ),
        ],
    );
    assert_passes_as("[5,-1], 1 -> -1\n[3], 7 -> null\n", &[("|v,i|v.get(i)", "fn(&[i64],usize)->Option<&i64>")]);
}

#[test]
fn rows_pairs_and_iterators_nest() {
    assert_passes_as(
        "[[1,2],[3,4]] -> [[1,3],[2,4]]\n[[5,6]] -> [[5],[6]]\n",
        &[
            ("|m|(0..2).map(move|i|m.iter().map(move|r|r[i]))", "fn(&[Vec<i64>])->impl Iterator<Item=_>"),
            ("|m:Vec<(_,_)>|m.into_iter().unzip()", "fn(Vec<(i64,i64)>)->(Vec<i64>,Vec<i64>)"),
        ],
    );
}

#[test]
fn texts_are_strings_characters_or_bytes() {
    assert_passes_as(
        REVERSE,
        &[
            ("|s|s.chars().rev().collect()", "fn(&str)->String"),
            ("|s:&mut[u8]|s.reverse()", "fn(&mut[u8])"),
            ("|s|g(s);\nfn g(s:&str)->Vec<char>{s.chars().rev().collect()}", "fn(&str)->Vec<char>"),
        ],
    );
    let stars = [("|n|(1..=n).map(|i|vec![42;i])", "fn(usize)->impl Iterator<Item=Vec<u8>>")];
    assert_passes_as("2 -> \"*\\n**\"\n", &stars);
    assert_passes_as("\"é\" -> \"É\"\n\"😀\" -> \"😀\"\n", &[("|c|c.to_uppercase()", "fn(char)->impl Display")]);
}

#[test]
fn a_character_that_needs_an_escape_survives_at_any_place_in_a_text() {
    let mut cases = String::new();
    for (special, at) in ['"', '\\', '\n', '\t', '\u{1}', '\u{1f}', 'é', '🙂'].into_iter().cartesian_product(0..18) {
        let text = format!("{}{special}{}.", "!".repeat(at), "]".repeat(17 - at));
        cases += &format!("{} -> {}\n", Value::from(&*text), Value::from(String::from_iter(text.chars().rev())));
    }
    assert_passes_as(&cases, &[("|s:&str|s.chars().rev().collect::<String>()", "fn(&str)->String")]);
}

#[test]
fn a_faulty_answer_is_not_excused_by_any_type() {
    let found = verdict(FACTORIAL, "|n:u32|(1..n).product()", "");
    assert_eq!([&found["verdict"], &found["failure"]["actual"]], ["wrong", "24"]);
    assert_eq!(verdict(FACTORIAL, "|n:u16|(1..=n).product::<u16>()", "")["verdict"], "crash");
    // 259 is not cut down to 3, nor -1 taken as 255.
    assert_ne!(verdict("259 -> 3\n", "|n:u8|n", "")["verdict"], "pass");
    assert_ne!(verdict("-1 -> 255\n", "|n:u8|n", "")["verdict"], "pass");
    let once = "fn f(n:u8)->u8{static mut T:u8=0;unsafe{T+=n;T}}";
    assert_eq!(verdict("1 -> 1\n2 -> 2\n3 -> 3\n", once, "")["verdict"], "wrong");
}

#[test]
fn a_panic_is_shown_at_its_line_and_overflow_may_wrap() {
    let course = hole("[1], 1 -> 0\n");
    course.write("a.rs", "|v:&[u8],i:usize|\nv[i]").caddie("check a.rs --hole hole").exits(1).says("main.rs:2:1:");
    assert_eq!(verdict("200 -> 144\n", "|n:u8|n+n", "")["overflow"], "wrap");
}

#[test]
fn a_given_signature_is_the_only_one() {
    let pinned = |signature: &str| verdict(FACTORIAL, "|n|(1..=n).product()", &format!("--signature '{signature}'"));
    assert_eq!(pinned("fn(u32) -> u32")["signature"], "fn(u32)->u32");
    assert_eq!(pinned("fn(u8)->u8")["verdict"], "crash");
    assert_eq!(pinned("fn(&str)->u8")["verdict"], "compile-error");
    let course = hole(FACTORIAL);
    let said = course.write("a.rs", "|n|n").caddie("check a.rs --hole hole --signature 'fn(u8)->Big'").exits(2);
    said.says("not one of the listed types: `Big` is not known");
}

#[test]
fn errors_are_at_the_golfers_place_and_the_driver_cannot_be_named() {
    let course = hole(FACTORIAL);
    course.write("a.rs", "|n|{\nlet x:u8=\"\";n};use std::*;");
    course.caddie("check a.rs --hole hole --edition 2024").exits(1).says("a.rs:2:10: error[E0308]");
    for source in ["|n:u8|{extern crate driver;n}", "|n:u8|function(n)"] {
        assert_eq!(verdict(FACTORIAL, source, "--edition 2024")["verdict"], "compile-error", "{source}");
    }
}

#[test]
fn an_old_edition_works() {
    assert_eq!(verdict("3 -> 3\n", "|async:u8|async", "")["edition"], 2015);
}

#[test]
#[ignore = "slow"]
fn late_in_a_hunt_the_call_that_never_returns_is_the_one_to_be_blamed() {
    let course = hole("1 -> 2\n30000 -> 60000\n");
    course.write("right.rs", "|n:u64|n*2");
    for (source, verdict) in [
        ("|n:u64|{while std::hint::black_box(n)*7==164192{}n*2}", "timeout"),
        ("fn f(n:u64)->u64{if n*7==164192{std::hint::black_box(f(n))}else{n*2}}", "crash"),
    ] {
        let found =
            course.judge(source, "hunt --hole hole --reference right.rs --inputs 'int 1..30000' -j 1 --time-limit 1");
        assert_eq!([&found["verdict"], &found["failure"]["input"]], [verdict, "23456"], "{found}");
        assert!(found["boards"].as_u64() > Some(4096), "{found}");
    }
}

#[test]
#[ignore = "slow"]
fn late_in_a_hunt_what_a_call_prints_is_still_its_own() {
    let course = hole("1 -> 2\n30000 -> 60000\n");
    course.write("right.rs", "|n:u64|n*2");
    for source in [r#"|n:u64|println!("{}",n*2)"#, r#"|n:u64|r#println!("{}",n*2)"#] {
        let found = course.judge(source, "hunt --hole hole --reference right.rs --inputs 'int 1..30000' -j 1");
        assert_eq!(found["verdict"], "pass", "{found}");
    }
}

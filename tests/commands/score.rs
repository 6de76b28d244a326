//! The leaderboard.

use crate::support::*;

fn submissions() -> Course {
    let course = Course::empty();
    course.write("cases/three/a.case", case("\n", "3\n"));
    course
        .write("sent/a|b.rs", "|_:&str|1+2")
        .write("sent/b.rs", "|_:&str|2+1")
        .write("sent/long.rs", "fn main(){print!(\"3\")}");
    course
        .write("sent/wrong.rs", "|_:&str|4")
        .write("sent/b.toml", "author = '<b>*B*'\nsource = 'https://example.org/1'");
    course
}

#[test]
fn ties_share_a_rank_and_a_failure_has_none() {
    let expected = "\
three
  rank  solution  language  verdict  bytes  chars  behind                    notes
    =1  a|b.rs    Rust      pass        11     11      +0  ████████          fn(&str)->usize
    =1  b.rs      Rust      pass        11     11      +0  ████████          fn(&str)->usize, by <b>*B*, https://example.org/1
     3  long.rs   Rust      pass        22     22     +11  ████████████████
     -  wrong.rs  Rust      wrong        9      9          ░░░░░░░           gives 4 instead of 3 on case a, fn(&str)->usize
";
    let course = submissions();
    assert_eq!(course.caddie("score --hole three sent").exits(1).stdout, expected);
    let report = course.caddie("score --hole three sent --format json").json();
    let ranks: Vec<_> =
        report["solutions"].as_array().unwrap().iter().map(|solution| solution["rank"].as_u64()).collect();
    assert_eq!(ranks, [Some(1), Some(1), Some(3), None]);
}

#[test]
fn markdown_escapes_what_submitters_wrote() {
    let said = submissions().caddie("score --hole three sent --format markdown");
    said.says("| =1 | a\\|b.rs | Rust | pass | 11 | 11 | +0 |")
        .says("by \\<b\\>\\*B\\*, [https://example.org/1](<https://example.org/1>) |\n");
}

#[test]
fn a_solution_that_only_the_hunt_catches_is_not_ranked() {
    let course = Course::examples("min-bombs");
    course.write("golf/min-bombs/a.rs", min_bombs_after("if s==2{return}"));
    assert!(course.caddie("score min-bombs --format json").exits(1).solution()["rank"].is_null());
}

#[test]
fn the_best_in_each_language_is_named_beside_the_unverified() {
    let course = submissions();
    course.write("sent/c.c", "main(){puts(\"3\");}").write("sent/d.c", "main(){puts(\"3\") ;}");
    course.write(
        "cases/three/hole.toml",
        "[[unverified]]\nlanguage = 'Jelly'\nbytes = 1\nauthor = 'J'\nsource = 'https://example.org/2'",
    );
    let said = course.caddie("score --hole three sent --format markdown");
    let said =
        said.says("| 3 | c.c | C | pass | 18 | 18 | +7 | best in C |").says("| 4 | d.c | C | pass | 19 | 19 | +8 |  |");
    said.says("|  |  | Jelly | unverified | 1 |  |  | by J, [https://example.org/2]");
    assert_eq!(course.caddie("score --hole three sent --format json").json()["unverified"][0]["language"], "Jelly");
}

#[test]
#[ignore = "slow"]
fn a_leader_must_pass_a_longer_hunt() {
    let course = Course::empty();
    course
        .write("cases/same/hole.toml", "reference = 'same.rs'\ninputs = ['int 0..999999999']")
        .write("cases/same/a.cases", "1 -> 1");
    let program = |result: &str| {
        format!(
            "fn main(){{let n:u32=std::io::read_to_string(std::io::stdin()).unwrap().trim().parse().unwrap();print!(\"{{}}\",{result})}}"
        )
    };
    course.write("cases/same/same.rs", program("n")).write("golf/same/right.rs", program(&format!("{:40}", "n")));
    // One large number in 10,007 breaks it.
    course.write("golf/same/short.rs", program("n+(n/7%10007==6543)as u32"));
    course.caddie("check").exits(0);
    let report = course.caddie("score --format json").exits(1).json();
    let found =
        [0, 1].map(|at| ["path", "verdict", "rank"].map(|field| report["solutions"][at][field].to_string()).join(" "));
    assert_eq!(found, [r#""golf/same/right.rs" "pass" 1"#, r#""golf/same/short.rs" "wrong" null"#]);
}

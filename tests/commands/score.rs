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
  rank  solution  verdict  bytes  chars  behind                    notes
    =1  a|b.rs    pass        11     11      +0  ████████          fn(&str)->usize
    =1  b.rs      pass        11     11      +0  ████████          fn(&str)->usize, by <b>*B*, https://example.org/1
     3  long.rs   pass        22     22     +11  ████████████████
     -  wrong.rs  wrong        9      9          ░░░░░░░           fn(&str)->usize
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
    said.says("| =1 | a\\|b.rs | pass | 11 | 11 | +0 |").says("by \\<b\\>\\*B\\*, https://example.org/1 |\n");
}

#[test]
fn a_solution_that_only_the_hunt_catches_is_not_ranked() {
    let course = Course::examples("min-bombs");
    course.write("golf/min-bombs/a.rs", min_bombs_after("if s==2{return}"));
    assert!(course.caddie("score min-bombs --format json").exits(1).solution()["rank"].is_null());
}

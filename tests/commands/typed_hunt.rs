//! The hunt on typed holes.

use serde_json::Value;

use crate::support::*;

const SUMS: &str = "[1,2,3] -> 6\n[] -> 0\n[5,0,-4,10] -> 11\n";

/// A folder with nothing but the cases, the last answer and the shave that broke it.
fn shaved(cases: &str, previous: &str, shorter: &str) -> Course {
    let course = Course::none();
    course.write("tests.txt", cases).write("previous.py", previous).write("shorter.py", shorter);
    course
}

fn hunt(course: &Course, flags: &str) -> Said {
    course.caddie(&format!("hunt shorter.py --cases tests.txt --reference previous.py --boards 4000 {flags}"))
}

fn failing_input(course: &Course, flags: &str) -> Value {
    hunt(course, &format!("{flags} --format json")).json()["solutions"][0]["failure"]["input"].take()
}

#[test]
#[ignore = "needs python3"]
fn a_broken_shave_is_found_and_shrunk_with_no_other_file() {
    let course = shaved(SUMS, "lambda l:sum(l)", "lambda l:sum(l[:12])");
    hunt(&course, "").exits(3).says("[0,0,0,0,0,0,0,0,0,0,0,0,1]").says("list 0..40 of int -20..20").says("guess");
}

#[test]
#[ignore = "needs python3"]
fn check_hunts_on_given_inputs_and_never_on_a_guess() {
    let course = shaved(SUMS, "lambda l:sum(l)", "lambda l:sum(l[:12])");
    let check = "check shorter.py --cases tests.txt --reference previous.py";
    course.caddie(check).exits(0);
    course.caddie(&format!("{check} --inputs 'list 0..50 of int 3..9'")).exits(1).never_says("guess");
    course.caddie(&format!("{check} --inputs 'list 0..12 of int -10^30..10^30'")).exits(0).never_says("guess");
}

#[test]
#[ignore = "needs python3"]
fn a_guess_has_no_zero_or_empty_list_unless_a_case_does() {
    let course = shaved("[1,2] -> 2\n[7] -> 7\n[4,30,5] -> 30\n", "lambda l:max(l+[0])", "lambda l:max(filter(abs,l))");
    hunt(&course, "").exits(0).says("list 1..40 of int 1..60");
}

#[test]
#[ignore = "needs python3"]
fn legal_narrows_what_is_drawn_and_what_it_shrinks_to() {
    let course = shaved("[1,2] -> 2\n[7] -> 7\n", "lambda l:max(l)", "lambda l:l[-1]");
    let inputs = "--inputs 'list 1..30 of int 0..99'";
    assert_eq!(failing_input(&course, inputs), "[1,0]");
    course.write("rises.py", "lambda l:l==sorted({*l})");
    hunt(&course, &format!("{inputs} --legal rises.py")).exits(0);
    course.write("shorter.py", "lambda l:l[:9][-1]");
    assert_eq!(failing_input(&course, &format!("{inputs} --legal rises.py")), "[0,1,2,3,4,5,6,7,8,9]");
}

#[test]
#[ignore = "needs python3"]
fn a_seed_gives_the_same_result_on_any_number_of_cores() {
    let course = shaved(SUMS, "lambda l:sum(l)", "lambda l:sum(l)+(sum(x*x for x in l)%211==210)");
    course.write("even.py", "lambda l:len(l)%2<1");
    let [one, three] = [1, 3].map(|jobs| {
        let flags =
            format!("--inputs 'list 0..40 of int -99..99' --legal even.py --seed 7 --jobs {jobs} --format json");
        hunt(&course, &flags).solution()
    });
    assert_eq!(one["verdict"], "wrong");
    assert_eq!((&one["failure"], &one["boards"]), (&three["failure"], &three["boards"]));
}

#[test]
#[ignore = "needs python3"]
fn with_legal_a_generators_text_is_shrunk() {
    let course = Course::empty();
    let settings = "reference = \"sum.py\"\ngenerator = \"make.py\"\nlegal = \"counted.py\"\n";
    course
        .write("cases/sum/hole.toml", settings)
        .write("cases/sum/three.case", case("3\n1 2 3\n", "6\n"))
        .write("cases/sum/sum.py", "input();print(sum(map(int,input().split())))")
        .write("cases/sum/make.py", "print(32);print(*range(500,532))")
        .write(
            "cases/sum/counted.py",
            "import re\nlambda s:re.fullmatch(r'\\d+\\n\\d+( \\d+)*\\n?',s)and int(s.split()[0])==s.count(' ')+1",
        )
        .write("golf/sum/a.py", "input();print(sum(map(int,input().split()[:12])))");
    let found = course.caddie("hunt sum --boards 5 --format json").solution();
    assert_eq!(found["failure"]["input"], "13\n0 0 0 0 0 0 0 0 0 0 0 0 1\n");
}

#[test]
fn a_bad_description_gets_its_cause() {
    let course = Course::none();
    course.write("tests.txt", SUMS).write("a.rs", "|l:&[i32]|l.iter().sum::<i32>()");
    let check =
        |inputs: &str| course.caddie(&format!("check a.rs --cases tests.txt --reference a.rs {inputs}")).exits(2);
    check("--inputs 'list 0..9 of int 1-9'").says("a range is written with `..`").says("`int 1..1000`");
    check("--inputs 'list n=0..9 of list n=10 of int 1..9'").says("a value in common");
    check("--inputs 'list 0..n of int 1..9'").says("`n` names no earlier number or length");
    check("--inputs 'text like /(a/'").says("unclosed group").says("an example is `text like /");
}

#[test]
#[ignore = "needs python3"]
fn a_guess_keeps_an_index_inside_its_list_and_can_be_pasted() {
    let cases = "[4,1,7], 1 -> 1\n[5,6], 0 -> 5\n[9], 0 -> 9\n[3,3,8,2], 3 -> 2\n";
    let course = shaved(cases, "lambda l,i:(l+[0])[min(i,len(l))]", "lambda l,i:l[i]");
    let pasted = "--inputs 'list n=1..40 of int 1..20' --inputs 'int 0..n-1'";
    hunt(&course, "").exits(0).says(pasted);
    hunt(&course, pasted).exits(0).never_says("guess");
}

#[test]
#[ignore = "needs python3"]
fn few_inputs_are_all_tried() {
    let course = shaved("2024, 3, 1 -> 31\n2023, 1, 9 -> 19\n", "lambda y,m,d:m*10+d", "lambda y,m,d:d+m*10");
    let dates = "--inputs 'int y=2023..2024' --inputs 'int m=1..12' --inputs 'int 1..days(y,m)'";
    hunt(&course, dates).exits(0).says("all 731 legal inputs");
}

#[test]
#[ignore = "needs python3"]
fn a_reference_means_by_its_result_what_it_meant_on_the_cases() {
    // One column of rows is also a list of characters, one row of characters a list of rows, and a count a code.
    let (flips, counts) = ("ab\nba\n=== output\nba\nab\n", "ab\nba\n=== output\n2\n");
    for (case, reference, right) in [
        (flips, "lambda r:[x[::-1]for x in r+[]]", "for l in open(0):print(l[-2::-1])"),
        (flips, "lambda s:[*'\\n'.join(x[::-1]for x in s.split())]", "for l in open(0):print(l[-2::-1])"),
        (counts, "lambda s:sum(c%128==97for c in s+[])", "print(open(0).read().count('a'))"),
    ] {
        let course = Course::empty();
        course.write("cases/h/hole.toml", "marks = 'ab'\nreference = 'reference.py'\n");
        course.write("cases/h/a.case", format!("=== input\n{case}")).write("cases/h/reference.py", reference);
        course.write("a.py", right).caddie("hunt a.py --hole h --boards 300").exits(0);
    }
    let course = shaved("\"ab\" -> \"b\"\n\"ca\" -> \"c\"\n", "lambda s:max(s+[])+0", "max");
    hunt(&course, "").exits(0);
}

#[test]
#[ignore = "needs python3"]
fn lists_are_spread_among_the_arguments_only_if_their_ends_stay_known() {
    let check = |cases: &str, source: &str| shaved(cases, "", source).caddie("check shorter.py --cases tests.txt");
    check("[1,2], [3,5] -> 5\n[0,1], [7,1] -> 7\n", "lambda a,b,c,d:c-a+d-b").exits(0).says("its lists spread out");
    check("[1,2], 3 -> 9\n[4], 2 -> 8\n", "lambda n,*l:n*sum(l)").exits(0);
    check("[1], [2,3] -> [1,2,3]\n[4,5], [6] -> [4,5,6]\n", "lambda*l:l").exits(1);
}

#[test]
#[ignore = "needs python3"]
fn boards_are_guessed_too() {
    let cases = "Input:\n#..\n.##\nOutput: 3\n\nInput:\n..\n..\n..\nOutput: 0\n";
    let course = shaved(cases, "lambda s:s.count('#')", "lambda s:s.count('#')%9");
    hunt(&course, "").exits(3).says("--marks='.#' --rows 1..12 --columns 1..12").says("give `marks` or `legal`");
    assert_eq!(failing_input(&course, "").as_str().unwrap().replace('\n', ""), "#########");
    course.caddie("check shorter.py --cases tests.txt --reference previous.py").exits(0).says("no hunt");
}

#[test]
#[ignore = "needs python3"]
fn a_guess_allows_for_overflow_only_where_the_language_has_it() {
    let factorial = "f=lambda n:n<1or n*f(n-1)";
    let course = shaved("0 -> 1\n5 -> 120\n10 -> 3628800\n", factorial, "f=lambda n:n<1or n*f(n-1)%2**31");
    assert_eq!(failing_input(&course, ""), "13");
    let in_c = "hunt a.c --cases tests.txt --reference previous.py --boards 500";
    course.write("a.c", "f(n){return n?n*f(n-1):1;}").caddie(in_c).exits(0);
    course.caddie(&format!("{in_c} --inputs 'int 0..15'")).exits(1).says("f(13)");
}

#[test]
#[ignore = "needs python3"]
fn the_references_rounding_is_not_held_against_an_answer() {
    let course = shaved("[1,2] -> 1.5\n[3] -> 3\n", "lambda l:sum(l)/len(l)", "lambda l:sum(x/len(l)for x in l)");
    hunt(&course, "").exits(0);
    course.write("shorter.py", "lambda l:round(sum(l)/len(l),9)");
    hunt(&course, "").exits(3);
}

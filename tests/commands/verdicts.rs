//! What may excuse a failure, and what is only suspect. The answers are in Rust, so that no other tool is needed.

use crate::support::*;

fn with(cases: &str, source: &str) -> Course {
    let course = Course::none();
    course.write("t.cases", cases).write("a.rs", source);
    course
}

fn check(cases: &str, source: &str, flags: &str) -> Said {
    with(cases, source).caddie(&format!("check a.rs --cases t.cases {flags}"))
}

const SORTS: &str = "[3,1,0] -> [0,1,3]\n[2,1] -> [1,2]\n[5] -> [5]\n[4,2,4] -> [2,4,4]\n";
const PRONIC: &str = "1 -> 2\n2 -> 6\n3 -> 12\n4 -> 20\n5 -> 30\n6 -> 42\n";

#[test]
fn a_near_miss_is_a_bug_and_the_report_names_the_signature_that_would_pass() {
    let source = "|a:&mut Vec<i32>|{a.sort();let mut b=a.clone();b.dedup();b}";
    check(SORTS, source, "").exits(1).says("give --signature 'f(a)->a'");
    check(SORTS, source, "--signature 'f(a)->a'").exits(0);
}

#[test]
fn another_function_is_named_and_excuses_no_near_miss() {
    let (cases, right) = ("1 -> 2\n2 -> 4\n3 -> 6\n9 -> 18\n", "fn old(n:i32)->i32{n*2}");
    check(cases, &format!("{right}fn f(n:i32)->i32{{n*2%10}}"), "")
        .exits(1)
        .says("calls f")
        .says("--signature 'old(a)'");
    check(cases, &format!("{right}fn f(n:i32)->i32{{-n}}"), "").exits(0).says("calls old");
}

#[test]
fn the_identity_passes_only_where_it_is_right() {
    let cat = "fn main(){std::io::copy(&mut std::io::stdin(),&mut std::io::stdout());}";
    let words = "\"a b\" -> [\"a\",\"b\"]\n\"to be or\" -> [\"to\",\"be\",\"or\"]\n";
    check(words, cat, "").exits(1);
    check("[[1,2],[3]] -> [1,2,3]\n[[4],[5,6]] -> [4,5,6]\n", cat, "").exits(1);
    check("\"a b\" -> \"a b\"\n\"c\" -> \"c\"\n", cat, "").exits(0);
    check(words, "|s:&str|for w in s.split(' '){println!(\"{w}\")}", "").exits(0);
}

#[test]
fn a_hunt_that_does_not_play_fair_accuses_no_solution() {
    let course = Course::none();
    course.write("t.cases", "1, 2 -> 2\n3, 2 -> 6\n").write("a.rs", "|a:i32,b:i32|a*b");
    let hunt = |reference: &str, first: &str| {
        let flags = format!("--cases t.cases --reference r.sh --inputs '{first}' --inputs 'int 1..3' --boards 99");
        course.write("r.sh", reference).caddie(&format!("hunt a.rs {flags} --seconds 600"))
    };
    hunt("echo $[$1*$2+($1>5)]", "int 1..9").exits(1);
    hunt("echo $[$1*$2]", "int 1..9").exits(0).never_says("against itself");
    course.caddie("check a.rs --reference a.rs --inputs 'int 1..3' --inputs 'int 1..3'").says("against itself");
    hunt("echo $[$1*$2+($1>5)*(RANDOM+1)]", "int 1..9").exits(2).says("the reference gave two results");
    hunt("if(($1<6));then echo $[$1*$2];fi", "int 1..9").exits(2).says("the reference gave no result");
    hunt("echo $[$1*$2]", "char of a-z").exits(2).says("but every case has arguments like `1, 2`");
    let flags = "--reference a.rs --inputs 'int 5..6' --inputs 'int 1..2' --legal low.sh";
    course
        .write("low.sh", "f(){ echo $[$1<5];}")
        .caddie(&format!("check a.rs --cases t.cases {flags}"))
        .exits(2)
        .says("rejects all");
}

#[test]
fn a_reference_that_overflows_in_silence_proves_nothing() {
    let course = Course::none();
    course.write("t.cases", "1 -> 1\n3 -> 6\n").write("r.rs", "|n:i32|(1..=n).fold(1,i32::wrapping_mul)");
    let check = |answer: &str| {
        course.write("a.sh", answer).caddie("check a.sh --cases t.cases --reference r.rs --inputs 'int 1..20'")
    };
    check("echo $[`seq -s* $1`]").exits(3).says("6227020800").says("the reference seems to overflow");
    check("echo $[`seq -s* $1`+($1>12)]").exits(1);
}

#[test]
fn a_reference_whose_product_may_overflow_proves_nothing_on_large_numbers() {
    let course = Course::none();
    course.write("t.cases", "3 -> 9\n20 -> 400\n").write("r.rs", "|n:i32|n.wrapping_mul(n*1)%1009");
    let check = |answer: &str| {
        course.write("a.sh", answer).caddie("check a.sh --cases t.cases --reference r.rs --inputs 'int 1..999999'")
    };
    check("echo $[$1*$1%1009]").exits(3).says("the reference seems to overflow");
    check("echo $[$1*$1%1008]").exits(1);
}

#[test]
fn cases_that_contradict_each_other_accuse_no_solution() {
    let course = Course::none();
    course.write("a.rs", "|n:u8|[n,0]");
    let check = |cases: &str, flags: &str| {
        course.write("t.cases", format!("2 -> [2,0]\n{cases}")).caddie(&format!("check a.rs --cases t.cases {flags}"))
    };
    check("1 -> [1,0]\n1 -> [0,1]\n", "").exits(2).says("t.cases:3: it contradicts t.cases:2");
    check("1 -> [1,0]\n1 -> [0,1]\n", "--compare unordered").exits(0);
    check("1 -> [7] | [1,0]\n1 -> [8] | [1,0]\n", "").exits(0);
    check("1 -> [7] | [1,0]\n1 -> [1,0]\n1 -> [7]\n", "").exits(2).says("t.cases:4: it contradicts t.cases:3,");
    check("1 -> [7] | [8]\n1 -> [8] | [1,0]\n1 -> [7] | [1,0]\n", "")
        .exits(2)
        .says("t.cases:4: it contradicts t.cases:2 and the cases between");
}

#[test]
fn a_rule_under_which_a_constant_passes_is_refused() {
    check("1 -> 0.5\n3 -> 1.5\n", "|_:u8|777.", "--tolerance 1e6").exits(2).says("one constant would pass");
    check("1 -> 1.0\n3 -> 1.9\n", "|_:u8|1.3", "--tolerance 0.4").exits(2).says("one constant would pass");
    check("1 -> \"a\"\n2 -> \"b\"\n3 -> \"c\"\n", "|_:u8|7", "--compare decision").exits(2).says("`compare`");
}

#[test]
fn a_tolerance_on_whole_results_is_absolute() {
    check("1 -> 1\n2 -> 4000000\n", "|n:u32|[0,1,4000001][n as usize]", "--tolerance 1e-6").exits(1);
    check("1 -> 1.5\n2 -> 4000000\n", "|n:u32|[0.,1.5,4000001.][n as usize]", "--tolerance 1e-6").exits(0);
}

#[test]
#[ignore = "slow"]
fn thousands_of_unordered_items_are_paired_within_a_tolerance() {
    let list = (0..5000).map(|item| format!("{item}.5")).collect::<Vec<_>>().join(",");
    let source = "|n:u32|(0..n).rev().map(|i|i as f64+0.5000001).collect::<Vec<_>>()";
    let cases = format!("5000 -> [{list}]\n1 -> [0.5]\n");
    check(&cases, source, "--compare unordered --tolerance 1e-6").exits(0);
    check(&cases, &edited(source, "i as f64", "i.min(4998)as f64"), "--compare unordered --tolerance 1e-6").exits(1);
}

#[test]
fn silence_after_a_crash_is_a_result_only_if_it_always_ends_so() {
    let cases = "3 -> [1,2,3]\n1 -> [1]\n0 -> []\n";
    check(cases, "|n:u8|{1/n;for i in 1..=n{println!(\"{i}\")}}", "").exits(1).says("crash");
    check(cases, "|n:u8|{for i in 1..=n{println!(\"{i}\")};panic!()as()}", "").exits(0);
}

#[test]
fn a_silent_program_may_answer_by_its_exit_status() {
    let reads = "fn main(){let n:i32=std::io::stdin().lines().next().unwrap().unwrap().parse().unwrap();";
    let evens = "4 -> true\n7 -> false\n10 -> true\n";
    check(evens, &format!("{reads}assert!(n%2<1)}}"), "").exits(0).says("yes by ending normally");
    check(evens, &format!("{reads}assert!(n%2<1);print!(\"true\")}}"), "").exits(1);
    check("2 -> 4\n3 -> 9\n", &format!("{reads}std::process::exit(n*n)}}"), "").exits(0).says("result by exit status");
}

#[test]
fn luck_is_no_pass() {
    // It is wrong on one call in three.
    let source = "|n:u64|n*2+(std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(),n)%3<1)as u64";
    check("1 -> 2\n2 -> 4\n", source, "").exits(1).says("wrong");
}

#[test]
fn a_function_is_right_in_a_fresh_process_however_many_cases_there_are() {
    let cases: String = (0..60).map(|n| format!("{n} -> {}\n", n * (n + 1) / 2)).collect();
    let source = "fn f(n:usize)->usize{static mut T:[usize;99]=[0;99];unsafe{T[n+1]=T[n]+n;T[n+1]}}";
    check(&cases, source, "").exits(1);
}

#[test]
fn a_failure_on_a_guessed_input_is_suspect_and_keeps_its_rank() {
    let course = with("1 -> 2\n2 -> 4\n50 -> 100\n", "|n:u32|n*2+(n==33)as u32");
    course.write("ref.rs", "|n:u32|n*2");
    let hunt = "hunt a.rs --cases t.cases --reference ref.rs --boards 2000";
    let found = course.caddie(&format!("{hunt} --format json")).exits(3).json()["solutions"][0].take();
    assert_eq!((found["verdict"].as_str(), found["failure"]["input"].as_str()), (Some("suspect"), Some("33")));
    course.caddie(&format!("{hunt} --inputs 'int 1..50'")).exits(1).says("wrong");
}

#[test]
#[ignore = "slow"]
fn a_loop_among_quick_neighbours_is_suspect() {
    let course = with("1 -> 2\n2 -> 4\n", "|n:u32|{while std::hint::black_box(n)==700{};n*2}");
    course.write("ref.rs", "|n:u32|n*2");
    let said = course
        .caddie("score a.rs --cases t.cases --reference ref.rs --inputs 'int 1..999' --time-limit 1 --format json");
    let found = said.exits(3).json()["solutions"][0].take();
    assert_eq!((found["failure"]["input"].as_str(), found["rank"].as_u64()), (Some("700"), Some(1)));
}

#[test]
#[ignore = "slow"]
fn a_sequence_is_given_by_the_term_by_its_first_terms_or_without_end() {
    for (source, note) in [
        ("|n:u32|n*n+n", "pass"),
        ("|n:u32|(n+1)*(n+2)", "counts from 0"),
        ("|n:u32|(1..=n).map(|i|i*i+i).collect::<Vec<_>>()", "gives the first terms"),
        ("fn main(){for n in 1u64..{println!(\"{}\",n*n+n)}}", "gives the terms without end"),
    ] {
        check(PRONIC, source, "--sequence").exits(0).says(note);
    }
    check(PRONIC, "|n:u32|(1..=n).map(|i|i*i+i+(n>5&&i<2)as u32).collect::<Vec<_>>()", "--sequence")
        .exits(1)
        .says("term 1");
    check(PRONIC, "fn main(){for n in 1u64..{println!(\"{}\",(n*n+n)%40)}}", "--sequence").exits(1);
    check("\"a\" -> 1\n", "|n:u32|n", "--sequence").exits(2).says("each after its index");
}

#[test]
fn a_failure_names_the_rule_under_which_it_would_pass() {
    for (cases, source, flag) in [
        ("\"a\" -> \"aa\"\n\"b\" -> \"bb\"\n", "|s:&str|format!(\"{s}{s} \")", "--compare trim"),
        ("2 -> true\n3 -> false\n4 -> true\n", "|n:u8|n%2>0", "--compare decision"),
        ("1 -> 0.3333333\n2 -> 0.6666667\n", "|n:f64|n/3.", "--tolerance 1e-6"),
        (PRONIC, "|n:u32|(n+1)*(n+2)", "--sequence"),
    ] {
        check(cases, source, "").exits(1).says(&format!("it passes the cases with {flag};"));
        check(cases, source, flag).exits(0);
    }
}

#[test]
fn explain_shows_each_reading_and_why_it_was_dropped() {
    let said = check("5, 2 -> -3\n1, 9 -> 8\n", "|a:i32,b:i32|a-b", "--explain").exits(0);
    assert!(said.stderr.contains("gives another result on t.cases:1"), "{said:?}");
    assert!(
        said.stderr.contains("chose `fn(i32,i32)->i32` (arguments swapped)") && !said.stdout.contains("chose"),
        "{said:?}"
    );
}

fn four_right_and(fifth: &str) -> Course {
    let course = Course::none();
    course.write("t.cases", "1 -> 2\n2 -> 4\n50 -> 100\n").write("all/e.rs", fifth);
    for (name, body) in [("a", "n*2"), ("b", "n+n"), ("c", "n<<1"), ("d", "3*n-n")] {
        course.write(&format!("all/{name}.rs"), format!("|n:u32|{body}"));
    }
    course
}

#[test]
fn with_no_reference_the_answers_outvote_one_that_differs() {
    let course = four_right_and("|n:u32|n*2+(n>60)as u32");
    let said = course.caddie("hunt all --cases t.cases --inputs 'int 1..99' --boards 99 --format json").exits(3);
    let all = said.json()["solutions"].take();
    let verdicts = Vec::from_iter(all.as_array().unwrap().iter().map(|one| one["verdict"].as_str().unwrap()));
    assert_eq!(verdicts, ["pass", "pass", "pass", "pass", "suspect"]);
    assert_eq!(
        (&all[4]["failure"]["input"], all[4]["failure"]["majority"].as_array().unwrap().len()),
        (&"61".into(), 4)
    );
    // Four against two is a split vote.
    course.write("all/f.rs", "|n:u32|n+n+(n>60)as u32");
    course.caddie("hunt all --cases t.cases --inputs 'int 1..99' --boards 99").exits(0);
}

#[test]
#[ignore = "slow"]
fn quick_answers_that_share_a_mistake_are_outvoted_by_all() {
    let course = Course::none();
    course.write("t.cases", "1 -> 2\n3 -> 6\n");
    // Three split the panel, and six carry it.
    for wrong in [3, 6] {
        for number in 0..4 * wrong {
            let source = if number < wrong { "echo $[$1*2%20]" } else { "sleep .05;echo $[$1*2]" };
            course.write(&format!("all/{number:02}.sh"), source);
        }
        let said = course.caddie("hunt all --cases t.cases --inputs 'int 1..12' --seconds 600 --format json");
        let report = said.exits(3).json();
        let inputs = Vec::from_iter(report["solutions"].as_array().unwrap().iter().map(|it| &it["failure"]["input"]));
        let (outvoted, others) = inputs.split_at(wrong);
        assert!(outvoted.iter().all(|input| *input == "10") && others.iter().all(|it| it.is_null()), "{report}");
    }
}

#[test]
fn a_result_that_the_checker_rejects_wins_no_vote() {
    let course = Course::none();
    course.write("t.cases", "1 -> 2\n3 -> 6\n").write("even.sh", "f(){ echo $[$3%2<1&&$3>$1];}");
    for (number, step) in ["*2%20", "*2", "*4", "*6", "*8"].into_iter().enumerate() {
        course.write(&format!("all/{number}.sh"), format!("{}echo $[$1{step}]", "sleep .02;".repeat(number.min(1))));
    }
    let said = course.caddie("hunt all --cases t.cases --checker even.sh --inputs 'int 1..12' --seconds 600");
    said.exits(3).says("suspect  all/0.sh");
}

#[test]
fn an_answer_whose_output_has_two_meanings_has_no_vote() {
    let course = Course::none();
    course.write("t.cases", "\"a,b\" -> [\"a\",\"b\"]\n\"x y,z\" -> [\"x y\",\"z\"]\n");
    for name in ["a", "b", "c"] {
        course.write(&format!("all/{name}.rs"), format!("|{name}:&'static str|{name}.split(',')"));
    }
    course.write("all/d.rs", r#"|s:&str|print!("{}",s.replace(',',if s.contains(' '){"\n"}else{","}))"#);
    course.write("all/e.rs", "|s:&'static str|s.split(',').take(2)");
    let said = course.caddie("hunt all --cases t.cases --inputs 'text like /[ab],[ab],[ab]/' --seconds 600");
    said.exits(3).says("suspect  all/e.rs");
}

#[test]
fn a_reference_that_is_outvoted_proves_nothing() {
    let course = four_right_and("|n:u32|2*n");
    course.write("ref.rs", "|n:u32|n*2+(n>60)as u32");
    let said = course.caddie("check all --cases t.cases --inputs 'int 1..99' --reference ref.rs").exits(3);
    said.says("the reference ref.rs is outvoted: for 61 it gives 123, and 5 of 5 answers give 122").never_says("wrong");
}

/// A thread in Markdown, of closures with these bodies.
fn thread(question: &str, bodies: &[&str]) -> Course {
    let post = |body: &&str| format!("# Rust, {} bytes\n\n    |n:u32|{body}\n\n", body.len() + 7);
    let course = Course::none();
    course.write("question.txt", question).write("thread.md", bodies.iter().map(post).collect::<String>());
    course
}

fn verdicts_of(said: Said) -> Vec<String> {
    let all = said.json()["solutions"].take();
    all.as_array().unwrap().iter().map(|one| one["verdict"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn two_answers_of_a_thread_settle_a_rule_and_one_does_not() {
    let (evens, check) =
        ("2 -> true\n3 -> false\n4 -> true\n7 -> false\n", "check thread.md --cases question.txt --format json");
    let said = thread(evens, &["n%2<1", "n%2>0", "n%2+5", "n>3"]).caddie(check).exits(1);
    assert_eq!(verdicts_of(said.says("so it holds for all: --compare decision")), ["pass", "pass", "pass", "wrong"]);
    let said = thread(evens, &["n%2<1", "n&1<1", "n%2>0"]).caddie(check).exits(1);
    assert_eq!(verdicts_of(said.never_says("holds for all")), ["pass", "pass", "wrong"]);
}

#[test]
fn a_case_that_most_of_a_thread_fails_in_one_way_is_disputed() {
    let course = thread("1 -> 2\n2 -> 4\n3 -> 7\n5 -> 10\n", &["n*2", "n+n", "n<<1", "n*2%10"]);
    let said = course.caddie("check thread.md --cases question.txt --format json").exits(1);
    let said = said.says("question.txt:3 is disputed, and left out: 3 of 3 answers give 6");
    assert_eq!(verdicts_of(said), ["pass", "pass", "pass", "wrong"]);
}

#[test]
fn an_answer_settles_types_and_grouping_but_not_a_looser_reading() {
    let course = Course::none();
    course.write("t.txt", "\"xx\" -> \"x\"\n\"xyxy\" -> \"x\", \"y\"\n\"pqrr\" -> \"p\", \"q\", \"r\"\n");
    let said = course.write("a.rs", "|s:&str|s[..1].to_owned()").caddie("check a.rs --cases t.txt").exits(2);
    let flag = said.stderr.split("give ").last().unwrap().trim().to_owned();
    assert!(flag.starts_with("--reading "), "{said:?}");
    course.caddie(&format!("check a.rs --cases t.txt {flag}")).exits(0);
    course.write("t.txt", "1 2 3 -> 6\n4 5 6 -> 15\n0 0 1 -> 1\n");
    for source in ["|a:u8,b:u8,c:u8|a+b+c", "|a:Vec<u8>|a.iter().sum::<u8>()"] {
        course.write("a.rs", source).caddie("check a.rs --cases t.txt").exits(0);
    }
}

#[test]
fn an_answer_may_follow_either_version_of_the_tests() {
    let course = Course::none();
    let tests = "Test cases (0-indexed)\n0 -> 0\n1 -> 1\n2 -> 4\n3 -> 9\n\nTest cases (1-indexed)\n1 -> 0\n2 -> 1\n3 -> 4\n4 -> 9\n";
    course.write("t.txt", format!("Your program must output the nth square.\n\n{tests}"));
    for (source, status) in [("|n:i32|n*n", 0), ("|n:i32|(n-1)*(n-1)", 0), ("|n:i32|(n-2)*(n-2)", 1)] {
        course.write("a.rs", source).caddie("check a.rs --cases t.txt").exits(status);
    }
    course.write("a.rs", "|n:i32|(n-1)*(n-1)%9");
    course.caddie("check a.rs --cases t.txt").exits(1).says("(--reading 2)").says("f(4)").never_says("also fails");
}

#[test]
fn a_result_before_its_input_gets_no_verdict_until_that_is_said() {
    let course = Course::none();
    course.write("t.txt", "6: [1,2,3]\n9: [4,5]\n").write("a.rs", "|a:Vec<i32>|a.iter().sum::<i32>()");
    course.caddie("check a.rs --cases t.txt").exits(2).says("give --reading 2");
    course.caddie("check a.rs --cases t.txt --reading 2").exits(0);
}

#[test]
fn a_few_lines_of_prose_that_an_answer_never_passes_prove_nothing() {
    let task = "Your program must list the numbers from n to m that are sums of two squares.\nThe shortest code in bytes wins.\n";
    let course = Course::none();
    course.write("a.rs", "|n:i32|n+1");
    for (tests, status) in [
        ("Examples of such numbers:\n\n13 = 4 + 9\n20 = 4 + 16\n29 = 4 + 25\n", 3),
        ("Example\n\n5 -> 25\n", 3),
        ("Examples\n\n5  25\n6  36\n", 3),
        ("Examples\n\n5  25\n6  7\n", 1),
        ("Examples\n\n5 -> 25\n6 -> 36\n", 1),
        ("Test cases\n\n5 -> 25\n", 1),
    ] {
        course.write("t.txt", format!("{task}\n{tests}")).caddie("check a.rs --cases t.txt").exits(status);
        course.caddie("check a.rs --cases t.txt --reading 1").exits(1).never_says("may be no tests");
    }
    course.write("t.txt", format!("{task}\nExample\n\n5 -> 25\n"));
    course.caddie("check a.rs --cases t.txt").says("f(5)").says("may be no tests; if they are, give --reading 1");
    course.caddie("score a.rs --cases t.txt --format json").exits(3).says("\"rank\": null");
    course.write("t.txt", "5 -> 25\n").caddie("check a.rs --cases t.txt").exits(1);
}

#[test]
#[ignore = "slow"]
fn a_loop_is_not_waited_for_again_under_a_rule_or_a_call_that_cannot_help() {
    let course = Course::none();
    course.write("t.txt", "1, 2 -> 6\n2, 2 -> 6\n5, 1 -> 7\n").write("a.rs", "|a:u32,b:u32|{while a>0{}b}");
    let said = course.caddie("check a.rs --cases t.txt --time-limit 0.5 --explain").exits(1);
    assert_eq!(said.stderr.matches("runs out of time").count(), 1, "{}", said.stderr);
    said.says("timeout").never_says("called again");
}

#[test]
#[ignore = "slow"]
fn a_slow_crash_ends_the_cases_only_if_the_two_smallest_fail() {
    let course = Course::none();
    course.write("t.txt", "1 -> 1\n2 -> 2\n3 -> 3\n4 -> 4\n");
    let dies_on = |test: &str| {
        let spin = r#"unsafe extern"C"{safe fn clock()->i64;}let t=clock();while clock()<t+600000{}"#;
        format!("|n:u32|{{if {test}{{{spin}panic!()}}n}}")
    };
    let check = "check a.rs --cases t.txt --signature 'f(a)'";
    course.write("a.rs", dies_on("n>0")).caddie(check).exits(1).says("crash").says("2 more cases not run");
    course
        .write("a.rs", dies_on("n%2>0"))
        .caddie(check)
        .exits(1)
        .says("also fails 1 case: line 3")
        .never_says("not run");
}

#[test]
#[ignore = "needs Python"]
fn a_source_that_does_not_parse_is_given_its_input_in_only_one_way() {
    let course = Course::none();
    course.write("t.txt", "[1,2] -> 3\n[4] -> 4\n").write("a.py", "lambda a:sum(a");
    let said = course.caddie("check a.py --cases t.txt --language python --explain").exits(1);
    assert!(!said.stderr.contains("command-line"), "{}", said.stderr);
    said.says("SyntaxError");
    // One that only meets a syntax error in its input has other ways tried.
    course.write("a.py", "import sys\nprint(sum(eval(''.join(sys.argv[1:]))))");
    course.caddie("check a.py --cases t.txt").exits(0).says("command-line");
}

#[test]
#[ignore = "slow, as each call that fails must be waited for"]
fn an_endless_list_is_tried_however_long_the_other_calls_took() {
    let course = Course::empty();
    course.write("golf/languages.toml", "[late]\nextensions = ['late']\ncommand = ['sh']\nslack = 1");
    course.write("t.txt", "2, 6, 12, 20, 30\n").write("a.late", "printf '%s\\n' 2 6 12 20 30 42;while :;do :;done");
    course.caddie("check a.late --cases t.txt --sequence --course .").exits(0);
}

#[test]
#[ignore = "slow, as each call that fails must be waited for"]
fn every_order_is_tried_however_many_of_them_loop() {
    let cases = "90, 7, 5, 3, 2 -> 11\n80, 9, 6, 4, 1 -> 11\n70, 8, 7, 5, 4 -> 16\n";
    let source = "|e:u8,d:u8,c:u8,b:u8,a:u8|{while!(a>b&&b>c&&c>d&&d>e){}b+c-d+e+e-2}";
    check(cases, source, "").exits(0).says("arguments in the order 5 4 3 2 1");
}

#[test]
#[ignore = "needs Java"]
fn every_order_is_tried_under_the_likeliest_types() {
    let course = Course::none();
    course.write("t.cases", "90, 7, 5, 2 -> 621\n80, 9, 4, 1 -> 715\n70, 8, 6, 3 -> 542\n");
    course.write("a.java", "(d,c,b,a)->{while(!(a>b&b>c&c>d));return b*(a-d)+c;}");
    course.caddie("check a.java --cases t.cases").exits(0).says("arguments in the order 4 3 2 1");
}

#[test]
fn indices_may_count_from_0_or_from_1_only_under_that_rule() {
    let (cases, from_0) =
        ("[4,9] -> 2\n[8,1,2] -> 1\n[1,2,3,9] -> 4\n", "|v:Vec<u8>|(0..v.len()).max_by_key(|&i|v[i])");
    check(cases, from_0, "").exits(1).says("it passes the cases with --compare indices");
    check(cases, from_0, "--compare indices").exits(0).says("results count from 0");
    let unsteady = "|v:Vec<u8>|(0..v.len()).max_by_key(|&i|v[i]).unwrap()+v.len()/4";
    check(cases, unsteady, "--compare indices").exits(1).says("expected  3\n").says("actual    4\n");
    let course = with(cases, from_0);
    course.write("from_1.rs", "|v:Vec<u8>|(1..=v.len()).max_by_key(|&i|v[i-1])");
    for (answer, reference) in [("a.rs", "from_1.rs"), ("from_1.rs", "a.rs")] {
        let hunt = "--inputs 'list 1..5 of int 0..9' --compare indices";
        course.caddie(&format!("check {answer} --cases t.cases --reference {reference} {hunt}")).exits(0);
    }
    check("[4,9] -> 13\n[8] -> 8\n", "|v:Vec<u8>|v.iter().sum::<u8>()-1", "").exits(1).never_says("indices");
}

#[test]
fn an_index_that_is_shifted_is_named_without_the_first_terms() {
    check("10 -> 110\n20 -> 420\n31 -> 992\n", "|n:u32|(n+1)*(n+2)", "").exits(1).says("with --sequence");
}

#[test]
fn a_tolerance_is_named_together_with_a_reading_or_a_comparison() {
    let course = Course::none();
    course.write("t.txt", "1 -> 57.2958°\n2 -> 114.5916°\n").write("a.rs", "|r:f64|r.to_degrees()");
    course.caddie("check a.rs --cases t.txt").exits(1).says("with --reading 2 --tolerance 1e-6;");
    course.caddie("check a.rs --cases t.txt --reading 2 --tolerance 1e-6").exits(0);
    let both = "with --compare unordered --tolerance 1e-4";
    check("1 -> [0.3333,1]\n2 -> [0.6667,2]\n", "|n:f64|[n,n/3.]", "").exits(1).says(both);
}

#[test]
fn the_second_version_of_the_tests_holds_even_after_a_near_miss() {
    let course = Course::none();
    let table = |start: usize| (start..).zip([0, 0, 0, 1, 1, 1, 1, 5]).map(|(n, term)| format!("{n} -> {term}\n"));
    let [first, second] = [1, 0].map(|start| table(start).collect::<String>());
    course.write("t.txt", format!("Test cases (1-indexed):\n{first}\nTest cases (0-indexed):\n{second}"));
    course.write("a.rs", "|n:usize|[0,0,0,1,1,1,1,5,5][n]").caddie("check a.rs --cases t.txt").exits(0);
}

#[test]
fn an_answer_may_read_the_tests_otherwise_than_its_reference() {
    let course = Course::none();
    course.write("t.txt", "[1,2] -> 5\n[2,2] -> 6\n[5,1] -> 7\n[0,9] -> 18\n");
    course.write("list.rs", "|v:Vec<i32>|v[0]+2*v[1]").write("curried.rs", "|b:i32|move|a:i32|a+2*b");
    let said = course.caddie("hunt curried.rs --cases t.txt --reference list.rs --boards 200");
    said.exits(0).says("--reading 2").says("4 cases and 200");
    course.write("pair.rs", "|a:u32,b:u32|a+b");
    course.write("text.rs", "|s:&str|s.split(['/','x']).map(|n|n.parse::<u32>().unwrap()).sum::<u32>()");
    for (answer, reference) in [("pair.rs", "text.rs"), ("text.rs", "pair.rs")] {
        let check = format!("check {answer} --cases t.txt --reference {reference}");
        // A fraction's numbers are a form of the same text, so one can be hunted against the other.
        let hunt = format!("{check} --inputs 'text like /[1-9]\\/[1-9]/'");
        course.write("t.txt", "1/2 -> 3\n7/3 -> 10\n").caddie(&hunt).exits(0).never_says("no hunt");
        course.write("t.txt", "1x2 -> 3\n7x3 -> 10\n").caddie(&check).exits(2).says("and the reference does not");
    }
    course.write("wrong.rs", "|a:u32,b:u32|a*b").caddie("check wrong.rs --cases t.txt --reference pair.rs").exits(1);
}

#[test]
fn the_rows_that_a_reference_prints_are_read_as_the_cases_have_them() {
    let course = with("2 -> [[2],[2]]\n3 -> [[3],[3],[3]]\n", "|n:usize|vec![[n];n]");
    course.write("rows.rs", r#"|n:usize|for _ in 0..n{println!("[{n}]")}"#);
    course.caddie("check a.rs --cases t.cases --reference rows.rs --inputs 'int 1..4'").exits(0);
    course.write("t.cases", "2 -> [[2,0],[2,0]]\n").write("a.rs", "|n:usize|vec![[n,0];n]");
    course.write("rows.rs", r#"|n:usize|for _ in 0..n{print!("{n},0 ")}"#);
    course.caddie("check a.rs --cases t.cases --reference rows.rs --inputs 'int 1..4'").exits(0);
}

#[test]
fn a_reference_prints_every_list_in_the_layout_of_its_cases() {
    let cases = "\"a,b\" -> [\"a\",\"b\"]\n\"x,yy,z\" -> [\"x\",\"yy\",\"z\"]\n";
    let course = with(cases, "|s:&'static str|s.split(',')");
    for (gap, items) in [("\\n", "[a()]( a)?[a()]?"), (" ", "[a()]{1,2}")] {
        course.write("r.rs", format!(r#"|s:&str|print!("{{}}",s.replace(',',"{gap}"))"#));
        let inputs = format!("--inputs 'text like /{items}(,{items})?/'");
        course.caddie(&format!("check a.rs --cases t.cases --reference r.rs {inputs}")).exits(0).says("legal inputs");
    }
    course.write("a.rs", r#"|s:&str|print!("{s}")"#).caddie("check a.rs --cases t.cases").exits(1);
}

#[test]
#[ignore = "needs R"]
fn a_lone_number_from_a_reference_in_r_may_be_a_list() {
    let course = with("2 -> [1,2]\n3 -> [1,2,3]\n", "|n:u8|1..=n");
    course.write("r.r", "\\(n)1:n").caddie("check a.rs --cases t.cases --reference r.r --inputs 'int 1..4'").exits(0);
}

#[test]
#[ignore = "needs R and Python"]
fn a_reference_in_r_keeps_the_shape_of_a_ragged_list() {
    let course = with("[2,1] -> [2,[1,1]]\n[1,2] -> [[1,1],2]\n[4,4,3] -> [4,4,[3,3]]\n", "");
    course.write("a.py", "lambda a:[[x,x]if x%2 else x for x in a]").write("r.r", "\\(a)Map(rep,a,1+a%%2)");
    course.caddie("check a.py --cases t.cases --reference r.r --inputs 'list 1..4 of int 0..9'").exits(0);
}

#[test]
#[ignore = "needs Python"]
fn an_endless_list_whose_reply_is_cut_short_is_not_accused() {
    let course = with("1 -> [1]\n2 -> [1,2]\n3 -> [1,2,3]\n4 -> [1,2,3,4]\n", "");
    course.write("a.py", "def f():\n l=[]\n while 1:l=l+[len(l)+1];yield l").write("r.py", "lambda n:[*range(1,n+1)]");
    course.caddie("check a.py --cases t.cases --sequence --reference r.py --inputs 'int 1..90'").exits(0);
}

#[test]
fn a_reference_may_print_its_text_as_a_literal() {
    let course = with("\"ab\" -> \"AB\"\n\"x y\" -> \"X Y\"\n", "str::to_uppercase");
    for format in ["{}", "{:?}"] {
        course.write("r.rs", format!(r#"|s:&str|print!("{format}",s.to_uppercase())"#));
        course.caddie("check a.rs --cases t.cases --reference r.rs --inputs 'text like /[a1 \"]{1,4}/'").exits(0);
    }
}

#[test]
fn a_reference_whose_results_have_no_one_layout_is_the_holes_fault() {
    let course = with("\"a,b\" -> [\"a\",\"b\"]\n\"x y,z\" -> [\"x y\",\"z\"]\n", "|s:&'static str|s.split(',')");
    course.write("r.rs", r#"|s:&str|print!("{}",s.replace(',',if s.contains(' '){"\n"}else{","}))"#);
    course.caddie("check r.rs --cases t.cases").exits(0);
    course.caddie("check a.rs --cases t.cases --reference r.rs").exits(2).says("has two meanings");
}

#[test]
fn a_signature_may_give_six_arguments_in_any_order() {
    let (cases, source) =
        ("1, 2, 3, 4, 5, 6 -> 123456\n", "|c:u32,a:u32,b:u32,d,f:u32,e|[a,b,c,d,e,f].iter().fold(0,|n,d|n*10+d)");
    for pin in ["f(c,a,b,d,f,e)", "arguments in the order 3 1 2 4 6 5"] {
        check(cases, source, &format!("--signature '{pin}'")).exits(0);
    }
}

#[test]
fn a_function_that_prints_nearly_the_right_text_is_shown_by_what_it_prints() {
    let source = r#"|n:usize|{println!("{} ","ab\nc".repeat(n));7}"#;
    check("1 -> \"ab\\nc\"\n2 -> \"ab\\ncab\\nc\"\n", source, "").exits(1).says("with --compare trim");
}

#[test]
fn an_endless_list_is_hunted_past_the_cases() {
    let course = Course::none();
    course.write("t.txt", "3, 6, 9, 12, 15, 18\n").write("nth.sh", "echo $[$1*3]").write("late.sh", "echo $[$1*3%60]");
    let hunt = |answer: &str, reference: &str| {
        let flags = "--cases t.txt --sequence --inputs 'int 1..120' --format json";
        course.caddie(&format!("hunt {answer} --reference {reference} {flags}")).solution()
    };
    let listing =
        |step: &str| course.write("all.rs", format!(r#"fn main(){{for n in 1..{{println!("{{}}",{step})}}}}"#));
    for (step, verdict) in [("3*n%60", "wrong"), ("3*n+0/(n-20)", "crash")] {
        listing(step);
        let found = hunt("all.rs", "nth.sh");
        assert_eq!([&found["verdict"], &found["failure"]["input"]], [verdict, "20"], "{found}");
    }
    listing("3*n");
    assert_eq!(hunt("late.sh", "all.rs")["failure"]["input"], "20");
    let line = "hunt all.rs --reference nth.sh --cases t.txt --sequence --inputs 'int 1..120'";
    course.caddie(line).exits(0).says("100 inputs from 1 to 100").never_says("all 100");
}

#[test]
fn an_endless_list_may_open_with_a_bracket() {
    let course = Course::none();
    course.write("t.txt", "3, 6, 9, 12, 15, 18\n");
    course.write("a.rs", r#"fn main(){print!("[");for n in 1..{print!("{}, ",3*n)}}"#);
    course.caddie("check a.rs --cases t.txt --sequence").exits(0).says("without end");
}

#[test]
#[ignore = "slow"]
fn a_slow_endless_list_is_late_only_for_the_terms_that_it_has_not_reached() {
    let stalls = |second: u32| format!("fn main(){{println!(\"2\\n{second}\\n12\");loop{{}}}}");
    check(PRONIC, &stalls(6), "--sequence --time-limit 0.3").exits(1).says("timeout").says("expected  20");
    check(PRONIC, &stalls(7), "--sequence --time-limit 0.3 --signature 'stdin() all terms'").exits(1).says("term 2");
}

#[test]
#[ignore = "needs Python and Ruby"]
fn a_slow_endless_list_need_not_flush() {
    let course = Course::none();
    course.write("t.txt", "3, 6, 9, 12, 15, 18\n");
    course.write("a.py", "for n in range(1,9):print(3*n)\nwhile 1:0").write("a.rb", "1.upto(9){p 3*_1};loop{}");
    course.caddie("check a.py a.rb --cases t.txt --sequence --time-limit 2").exits(0).says("without end");
}

#[test]
fn a_fixed_output_needs_no_cases() {
    let course = Course::none();
    course.write("song.txt", "\u{feff}la\r\nla la\r\n");
    for (source, status) in [("fn main(){print!(\"la\nla la\")}", 0), ("||\"la\nla la\"", 0), ("||\"la\nla\"", 1)] {
        course.write("a.rs", source).caddie("check a.rs --output song.txt").exits(status);
    }
    course.write("song.txt", "").caddie("check a.rs --output song.txt").exits(2).says("song.txt: it is empty");
}

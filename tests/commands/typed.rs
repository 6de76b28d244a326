//! Typed holes: their files, their commands, their comparisons, and how an answer is called.

use serde_json::{Value, json};

use crate::support::*;

const SCALE: &str = "# Scale a list.\n[1,2,3], 2 -> [2,4,6]\n[], 5 -> []\n[-4,0,10], -3 -> [12,0,-30]\n";
/// A program that reads two lines, and prints their difference.
const MINUS: &str = "fn main(){let n:Vec<i64>=std::io::stdin().lines().map(|n|n.unwrap().parse().unwrap()).collect();print!(\"{}\",n[0]-n[1])}";

/// The JSON of the verdict on a source in a file of this name, against a `.cases` file.
fn judged(cases: &str, name: &str, source: &str, flags: &str) -> Value {
    let course = Course::none();
    course.write("t.cases", cases).write(name, source);
    course.caddie(&format!("check {name} --cases t.cases --format json {flags}")).solution()
}

fn verdicts(cases: &str, flags: &str, sources: &[(&str, &str)]) {
    for (source, verdict) in sources {
        let found = judged(cases, "a.py", source, flags);
        assert_eq!(found["verdict"], *verdict, "{source}\n{found}");
    }
}

#[test]
fn solve_add_and_score_work_on_values() {
    let course = Course::empty();
    course.write("cases/minus/hole.toml", "reference = 'minus.rs'").write("cases/minus/minus.rs", MINUS);
    course.write("cases/minus/a.cases", "5, 3 -> 2\r\n\r\n1, 4 -> -3").write("golf/minus/a.rs", MINUS);
    assert_eq!(course.piped("solve minus", "10,\n 4\n").exits(0).stdout, "6\n");
    course.piped("solve minus", "10 4").exits(2).says("stdin:1: expected `,`");
    course.piped("add minus more", "0, 7").exits(0).says("saved cases/minus/more.cases");
    assert!(course.read("cases/minus/more.cases").ends_with("\n0, 7 -> -7\n"));
    course.piped("add minus more", "1, 1").exits(2).says("never overwrites");
    course
        .caddie("check")
        .exits(0)
        .says("3 cases; no hunt, as nothing says which inputs are legal")
        .says("reads stdin");
    course.write("golf/minus/b.rs", edited(MINUS, "n[0]-n[1]", "(n[0]-n[1]).abs()"));
    course.caddie("score").exits(1).says("gives 3 instead of -3 on input 1, 4");
    course
        .write("cases/minus/a.cases", "5, 3 -> 1\n")
        .caddie("check")
        .exits(2)
        .says("a.cases:1: the case's output disagrees");
}

#[test]
fn a_hunted_input_is_saved_as_a_line() {
    let course = Course::empty();
    course.write("cases/minus/hole.toml", "reference = 'minus.rs'\ninputs = ['int 0..99', 'int 0..99']");
    course.write("cases/minus/minus.rs", MINUS).write("cases/minus/a.cases", "5, 3 -> 2\n9, 1 -> 8\n");
    course.write("golf/minus/a.rs", edited(MINUS, "n[0]-n[1]", "(n[0]-n[1]).abs()"));
    let said = course.caddie("hunt --save").exits(1).never_says("guess");
    assert!(course.read(said.stderr.trim().strip_prefix("saved ").unwrap()).ends_with("\n0, 1 -> -1\n"));
    course.caddie("check --no-hunt").exits(1);
    course.caddie("hunt golf/minus/a.rs --cases cases/minus/a.cases --save").exits(2).says("nothing is saved");
}

#[test]
fn a_bad_line_or_a_hole_at_odds_with_itself_is_named() {
    let course = Course::empty();
    course.write("golf/minus/a.rs", MINUS);
    let deep = format!("1 -> 1\n{} -> 1", "[".repeat(100_000));
    for (cases, settings, message) in [
        ("5, 3 -> 2\nfive -> 5", "", "a.cases:2: in the arguments, expected a JSON value; text needs double quotes"),
        (&deep, "", "a.cases:2: in the arguments"),
        ("5, 3 -> 2", "marks = 'ab'", "takes boards, but cases/minus/a.cases:1 holds values"),
        ("5, 3 -> 2", "inputs = ['int 1..9']", "`inputs` describes 1 argument, but no case has that many"),
        ("5, 3 -> 2", "\ninputs = ['int 9..1']", "hole.toml:2: `inputs`: in `int 9..1`"),
        ("5, 3 -> 2", "tolerance = -1", "hole.toml:1: `tolerance`: give a number"),
        ("# None.", "", "paste a challenge's tests into `caddie import minus`"),
    ] {
        course
            .write("cases/minus/a.cases", cases)
            .write("cases/minus/hole.toml", settings)
            .caddie("check")
            .exits(2)
            .says(message);
    }
    course.write("cases/minus/a.cases", "5, 3 -> 2").write("cases/minus/b.case", case("5\n3\n", "2\n"));
    course.caddie("check").exits(2).says("b.case: it holds text, but the hole is typed");
}

#[test]
fn a_program_may_take_its_input_in_any_order_or_as_arguments() {
    let cases = "5, 3 -> -2\n1, 4 -> 3\n";
    assert_eq!(judged(cases, "a.rs", MINUS, "")["signature"], "stdin(b,a)");
    let from_arguments =
        edited(MINUS, "std::io::stdin().lines().map(|n|n.unwrap()", "std::env::args().skip(1).map(|n|n");
    assert_eq!(judged(cases, "a.rs", &from_arguments, "")["signature"], "argv(b,a)");
    assert_eq!(judged(cases, "a.rs", MINUS, "--signature 'stdin(a, b)'")["verdict"], "wrong");
}

#[test]
fn a_source_or_the_cases_may_come_from_stdin() {
    let course = Course::none();
    course.write("t.txt", "5, 3 -> 2\n1, 4 -> -3\n").write("a.rs", MINUS);
    course.piped("check - --language rust --cases t.txt", MINUS).exits(0).says("pass  -  ");
    course.piped("check - --cases t.txt", MINUS).exits(2).says("needs --language");
    course.piped("check a.rs --cases -", "5, 3 -> 2\n1, 4 -> 4\n").exits(1).says("fails stdin:2");
}

#[test]
#[ignore = "needs Python"]
fn each_way_to_call_a_function_is_named_and_can_be_pinned() {
    for (cases, source, signature, note) in [
        (SCALE, "lambda l,n:[x*n for x in l]", "f(a,b)", None),
        (SCALE, "lambda n:lambda l:(x*n for x in l)", "f(b)(a)", Some("curried, arguments swapped")),
        (SCALE, "lambda p:[x*p[1]for x in p[0]]", "f([a,b])", Some("arguments in one list")),
        (SCALE, "def f(l,n):l[:]=[x*n for x in l]", "f(a,b)->a", Some("result left in its argument 1")),
        (SCALE, "def f(l,n):\n for x in l:print(x*n)", "f(a,b)->printed", Some("prints its result")),
        ("[3,9] -> 9\n[4,1,2] -> 4", "lambda a,b,*c:max(a,b,*c)", "f(*a)", Some("its list spread out")),
        ("120 -> 3\n7 -> 7", "lambda n:sum(map(int,n))", "f(decimal(a))", Some("input as decimal text")),
        ("120 -> 3\n7 -> 7", "sum", "f(digits(a))", Some("input as digits")),
        (
            "\"ab\" -> \"bc\"\n\"\" -> \"\"",
            "lambda s:[c+1 for c in s]",
            "f(codes(a))",
            Some("input as character codes"),
        ),
    ] {
        let found = judged(cases, "a.py", source, "");
        assert_eq!([&found["verdict"], &found["signature"]], ["pass", signature], "{source}");
        let notes: Vec<String> = serde_json::from_value(found["notes"].clone()).unwrap();
        assert_eq!(notes.join(", "), note.unwrap_or_default());
        for pin in [signature].into_iter().chain(note) {
            assert_eq!(judged(cases, "a.py", source, &format!("--signature '{pin}'")), found);
        }
    }
    let course = Course::none();
    course.write("t.cases", SCALE).write("a.py", "lambda n,l:[x*n for x in l]");
    course.caddie("check a.py --cases t.cases --signature 'f(a,b)'").exits(1).says("it failed: TypeError");
    course.caddie("check a.py --cases t.cases --signature 'g(x)'").exits(2).says("it could be `f(a,b)`, `f(b,a)`");
}

#[test]
#[ignore = "needs Python"]
fn a_failure_shows_the_nearest_call_and_the_first_difference() {
    let course = Course::none();
    course.write("t.cases", SCALE).write("a.py", "lambda n,l:[x*n for x in l if x]");
    let expected = "\
t.cases: 3 cases; no hunt, as no --reference is given
wrong  a.py  32 bytes, arguments swapped
  fails t.cases:4
  call      f(-3,[-4,0,10])
  expected  [12,0,-30]
  actual    [12,-30]
                ^ at [1], expected 0, but it is -30
  repeat: caddie check a.py --cases t.cases
";
    assert_eq!(course.caddie("check a.py --cases t.cases").exits(1).stdout, expected);
    let failure = &course.caddie("check a.py --cases t.cases --format json").solution()["failure"];
    assert_eq!(
        ["input", "expected", "actual", "case"].map(|field| &failure[field]),
        ["[-4,0,10], -3", "[12,0,-30]", "[12,-30]", "t.cases:4"]
    );
    for source in ["lambda l,n:1/0", "lambda l,n:0", "lambda l,n:l.nope"] {
        course
            .write("a.py", source)
            .caddie("check a.py --cases t.cases")
            .exits(1)
            .says("call      f([")
            .never_says("nothing was printed");
    }
    course.write("t.cases", "2 -> \"#\\n##\"\n1 -> \"#\"").write("a.py", "lambda n:'\\n'.join('#'*n)");
    course
        .caddie("check a.py --cases t.cases")
        .exits(1)
        .says("  call      f(2)\n      expected")
        .says("    2 ##       │ #      │ .^\n");
    let long: Vec<u32> = (0..500).collect();
    course.write("t.cases", format!("500 -> {long:?}\n1 -> [0]")).write("a.py", "lambda n:[i%400 for i in range(n)]");
    course
        .caddie("check a.py --cases t.cases")
        .exits(1)
        .says("398,399,0,1")
        .says("at [400]")
        .says("--format json gives it whole");
}

#[test]
#[ignore = "needs Python"]
fn a_function_must_be_reusable_and_must_not_need_an_earlier_call() {
    let (cases, source) = ("1 -> [1]\n2 -> [2]", "lambda n,l=[]:l.append(n)or l");
    let course = Course::none();
    let said = course.write("t.cases", cases).write("a.py", source).caddie("check a.py --cases t.cases").exits(1);
    said.says("wrong  a.py").says("must be reusable").says("  after     f(1)\n  call      f(2)\n");
    assert_eq!(judged(cases, "a.py", source, "")["failure"]["earlier"], json!(["1"]));
    verdicts(cases, "--reusable false", &[(source, "pass")]);
    verdicts("1 -> [1]", "", &[(source, "wrong")]);
    verdicts(
        cases,
        "",
        &[("def f(n):\n global k\n if n<2:k=1\n return[n*k]", "crash"), ("def f(n):print([n]);exit()", "pass")],
    );
}

#[test]
#[ignore = "needs Python"]
fn truthy_and_decision_take_any_yes_and_no_that_hold_throughout() {
    let odd = "1 -> true\n2 -> false\n3 -> true\n4 -> false\n7 -> true\n10 -> false";
    let sources = [
        "lambda n:n%2",
        "lambda n:n%2*[n]",
        "lambda n:~n%2*n",
        "lambda n:'ab'[n%2]",
        "lambda n:n%2+n//5+1",
        "print(input()[-1]in'13579')",
    ];
    for (compare, expected) in [("exact", "pwwwwp"), ("truthy", "ppwwwp"), ("decision", "ppppwp")] {
        let each = sources
            .iter()
            .zip(expected.chars())
            .map(|(source, letter)| (*source, if letter == 'p' { "pass" } else { "wrong" }));
        verdicts(odd, &format!("--compare {compare}"), &Vec::from_iter(each));
    }
    verdicts(odd, "--compare truthy", &[("print(1//(int(input())%2))", "crash")]);
    assert_eq!(
        judged(odd, "a.py", sources[3], "--compare decision")["notes"],
        json!([r#""b" for yes and "a" for no"#])
    );
    verdicts(
        "1 -> \"odd\"\n2 -> \"even\"\n3 -> \"odd\"",
        "--compare decision",
        &[("lambda n:n%2", "pass"), ("lambda n:n", "wrong")],
    );
}

#[test]
#[ignore = "needs Python"]
fn order_rounding_and_alternatives_are_free_only_where_the_hole_says() {
    let (divisors, backwards) = ("6 -> [1,2,3,6]\n4 -> [1,2,4]", "lambda n:[d for d in range(n,0,-1)if n%d<1]");
    verdicts(divisors, "", &[(backwards, "wrong")]);
    verdicts(
        divisors,
        "--compare unordered",
        &[(backwards, "pass"), ("lambda n:[n//d for d in range(1,n+1)]", "wrong")],
    );
    let thirds = "1 -> 0.3333\n3000 -> 1000.01\n3 -> 1";
    verdicts(thirds, "", &[("lambda n:n/3", "wrong")]);
    verdicts(
        thirds,
        "--tolerance 1e-4",
        &[("lambda n:n/3", "pass"), ("print('%.5f'%(int(input())/3))", "pass"), ("lambda n:n*.333", "wrong")],
    );
    verdicts(
        "\"abab\" -> \"ab\" | \"ba\"\n\"cc\" -> \"cc\"",
        "",
        &[("lambda s:s[1::-1]", "pass"), ("lambda s:s[0]*2", "wrong")],
    );
}

#[test]
#[ignore = "needs Python"]
fn a_checker_accepts_other_answers_and_its_own_faults_are_the_holes() {
    let course = Course::none();
    course.write("t.cases", "6, 1 -> 2\n35, 1 -> 5\n").write("a.py", "lambda n,m:max(d for d in range(1,n)if n%d<1)");
    let check = |checker: &str| course.write("c.py", checker).caddie("check a.py --cases t.cases --checker c.py");
    check("lambda n,m,e,a:m<a<n and n%a<1").exits(0);
    check("lambda i,e,a:i[1]<a<i[0]and i[0]%a<1").exits(0);
    check("lambda n,m,e,a:a<=e").exits(1).says("the checker rejects it");
    check("lambda n,m,e,a:0").exits(2).says("the checker rejects the cases themselves").never_says("wrong  a.py");
    check("lambda n,m,e,a:1/0").exits(2).says("ZeroDivisionError");
    check("lambda e,a:1").exits(2).says("must be a function of the input, the expected result and the actual one");
    course.write("a.py", "lambda n,m:None");
    check("lambda n,m,e,a:m<a<n and n%a<1").exits(1).says("the checker fails on it");
}

#[test]
#[ignore = "needs Node.js"]
fn a_fault_is_not_excused_by_giving_numbers_as_text() {
    assert_eq!(judged(SCALE, "a.js", "f=([h,...t],n)=>h?[h*n,...f(t,n)]:[]", "")["verdict"], "wrong");
    let bits = "[1,0,1] -> 2\n[0] -> 0\n[1,1,1] -> 3";
    assert_eq!(judged(bits, "a.js", "s=>s.split`1`.length-1", "")["signature"], "f(text(a))");
}

#[test]
#[ignore = "needs Python"]
fn slow_is_not_wrong_and_a_loop_is_a_timeout() {
    let cases = "1, 0 -> 1\n2, 1 -> 1\n3, 1 -> 2\n99, 9 -> 90";
    verdicts(cases, "", &[("import time\nlambda b,a:time.sleep(a//99*1.2)or a-b", "pass")]);
    verdicts(cases, "--time-limit 1", &[("def f(a,b):\n while a>9:0\n return a-b", "timeout")]);
}

//! Functions by template, and the languages that are only a row.

use crate::support::answers::are_judged_rightly;
use crate::support::*;

/// Whatever would end a literal, or be expanded in one.
const AWKWARD: &str = r#"'\"\\ $x ${x} $(id) @a %h {1} {} {key} #{1} `id` ]] ??/ ?> */ \\n \n\r\t\u001e1 é😀"#;

/// The fixtures get their verdicts, and `identity` gets back every value that it is given.
fn calls_functions(extension: &str, identity: &str, values: &[&str]) {
    are_judged_rightly(extension);
    let (course, text) = (Course::none(), format!("\"{AWKWARD}\""));
    for value in values.iter().chain([&text.as_str()]) {
        course.write("same.cases", format!("{value} -> {value}\n")).write(&format!("a.{extension}"), identity);
        course.caddie(&format!("check a.{extension} --cases same.cases --jobs 1")).exits(0).never_says("as decimal");
    }
}

const NUL: &str = r#""a\u00001""#;
const LONG: &str = "[-9223372036854775807,9007199254740993]";
const BIG: &str = "-123456789012345678901234567890";
const NESTED: &str = "[[0.5,-1e-7],[]]";
const MAP: &str = r#"{"$a {}":[1,2]}"#;

#[test]
#[ignore = "needs g++"]
fn cpp() {
    calls_functions("cpp", "[](auto a){return a;}", &[NUL, LONG, NESTED]);
}

#[test]
#[ignore = "needs PHP"]
fn php() {
    calls_functions("php", "fn($a)=>$a", &[NUL, LONG, NESTED, MAP]);
}

#[test]
#[ignore = "needs Perl"]
fn perl() {
    calls_functions("pl", "sub{pop}", &[NUL, LONG, BIG, NESTED, MAP]);
}

#[test]
#[ignore = "needs Lua"]
fn lua() {
    calls_functions("lua", "load'return ...'", &[NUL, LONG, NESTED, MAP]);
}

#[test]
#[ignore = "needs Bash and zsh"]
fn shells() {
    are_judged_rightly("sh");
    are_judged_rightly("zsh");
    for file in ["a.sh", "a.zsh"] {
        let course = Course::none();
        course.write("same.cases", r#""'\" $x $(id) `id` * \\n !!" -> 24"#).write(file, "f()(echo ${#1})");
        course.caddie(&format!("check {file} --cases same.cases")).exits(0);
    }
}

#[test]
#[ignore = "needs GHC"]
fn haskell() {
    calls_functions("hs", "id", &[NUL, BIG, NESTED]);
}

#[test]
#[ignore = "needs R"]
fn r() {
    calls_functions("r", "identity", &[NESTED]);
}

#[test]
#[ignore = "needs Julia"]
fn julia() {
    calls_functions("jl", "a->a", &[NUL, LONG, BIG, NESTED, MAP]);
}

#[test]
#[ignore = "needs Raku"]
fn raku() {
    calls_functions("raku", "{$_}", &[NUL, BIG, NESTED, MAP]);
}

#[test]
#[ignore = "needs Tcl"]
fn tcl() {
    calls_functions("tcl", "{a {set a}}", &[NUL, LONG, BIG, NESTED, r#""[exit]""#, r#""2.50""#, r#""-0""#]);
}

#[test]
#[ignore = "needs dc, sed, jq and a C compiler"]
fn small_languages() {
    ["dc", "sed", "jq", "bf"].into_iter().for_each(are_judged_rightly);
}

#[test]
#[ignore = "needs sed and python3"]
fn a_number_too_long_for_unary_is_no_fault_of_the_answer() {
    let course = Course::none();
    course.write("t.txt", "1 -> 2\n3 -> 6\n7 -> 14\n").write("a.sed", "s/.*/&&/").write("r.py", "lambda n:n*2");
    let hunt = "hunt a.sed --cases t.txt --reference r.py --inputs 'int 0..10^6' --boards 200";
    course.caddie(hunt).exits(0);
    course.write("a.sed", r"s/^1\{1,9\}/&&/").caddie(hunt).exits(1).says("1111111111");
    course.write("t.txt", "1 -> 2\n3 -> 6\n7 -> 14\n1000000000 -> 2000000000\n").write("a.sed", "s/.*/&&/");
    course.caddie("check a.sed --cases t.txt").exits(2).says("unary").says("t.txt:4");
}

#[test]
#[ignore = "needs Python 3, node and Ruby"]
fn a_hunt_gives_dates_and_makes_none_of_a_day_that_does_not_exist() {
    let course = Course::none();
    course.write("t.txt", "\"2020-02-29\" -> 29\n\"2021-11-04\" -> 4\n\"1999-12-31\" -> 31\n");
    course.write("r.py", "lambda d:int(d[8:])");
    for (name, source) in [("a.py", "lambda d:d.day"), ("a.js", "d=>d.getUTCDate()"), ("a.rb", "->d{d.day}")] {
        let hunt = format!("hunt {name} --cases t.txt --reference r.py --boards 2000");
        course.write(name, source).caddie(&hunt).exits(0);
        // A guess draws only days that exist.
        let inputs = "--inputs 'text like /2020-02-(29|30)|2021-11-04|1999-12-31/'";
        course.caddie(&format!("{hunt} {inputs}")).exits(1).says("2020-02-30").says("no such day");
    }
}

#[test]
#[ignore = "needs Vyxal 2 and Thunno 2"]
fn golfing_languages() {
    ["vy", "thunno2"].into_iter().for_each(are_judged_rightly);
}

#[test]
#[ignore = "needs Jelly and Pyth, which have no package: it skips any that is not on the PATH"]
fn golfing_languages_without_a_package() {
    for (program, extension) in [("jelly", "jelly"), ("pyth.py", "pyth")] {
        match which::which(program) {
            Ok(_) => are_judged_rightly(extension),
            Err(_) => eprintln!("skipped: `{program}` has no package, and is not installed here"),
        }
    }
}

#[test]
#[ignore = "needs g++"]
fn a_hunt_compiles_a_function_once_and_finds_its_fault() {
    let course = Course::none();
    course.write("sum.cases", "[1,2] -> 3\n[5] -> 5\n[4,0,9] -> 13\n");
    course.write("right.cpp", "[](auto a){int s=0;for(int x:a)s+=x;return s;}");
    course.write("same.cpp", "int f(int*a,int n){return n--?a[n]+f(a,n):0;}");
    course.write("wrong.cpp", "int f(int*a,int n){return n--?a[n]%64+f(a,n):0;}");
    let hunt = "--cases sum.cases --reference right.cpp --inputs 'list 1..9 of int 0..99' --boards 5000 --format json";
    assert_eq!(course.caddie(&format!("hunt same.cpp {hunt}")).exits(0).solution()["boards"], 5003);
    assert_eq!(course.caddie(&format!("hunt wrong.cpp {hunt}")).exits(1).solution()["failure"]["input"], "[64]");
}

#[test]
#[ignore = "needs Perl"]
fn a_program_that_prints_is_not_tried_with_a_loop_around_it() {
    let course = Course::none();
    course.write("square.cases", "3 -> 9\n5 -> 25\n").write("a.pl", "print$_*$_");
    course.caddie("check a.pl --cases square.cases").exits(1);
    course.caddie("check a.pl --cases square.cases --flags=-n").exits(0);
}

#[test]
fn a_missing_interpreters_message_says_how_to_install_it() {
    let course = Course::none();
    course.write("one.cases", "1 -> 1\n").write("a.hs", "id");
    let said = Said::by(course.command("check a.hs --cases one.cases").env("PATH", course.path("nowhere")));
    said.exits(2)
        .says("`ghc` is not installed, or not on the PATH; to install it: apt install ghc")
        .says("error: no answer could be judged");
}

#[test]
#[ignore = "needs PHP, Perl and Lua"]
fn a_function_that_prints_a_record_is_judged_by_what_it_returns() {
    let course = Course::none();
    course.write("t.cases", "1 -> 2\n7 -> 14\n9 -> 18\n");
    for (file, source) in [
        ("a.php", r#"function f($n){echo"\0\x1e[",$n*2,",1]\n";return $n*FACTOR;}"#),
        ("a.pl", r#"sub{print"\0\x1e[",2*$_[0],",1]\n";FACTOR*pop}"#),
        ("a.lua", r#"function f(n)print("\0\30["..2*n..",1]")return n*FACTOR end"#),
    ] {
        for (factor, status) in [("2", 0), ("3", 1)] {
            course
                .write(file, source.replace("FACTOR", factor))
                .caddie(&format!("check {file} --cases t.cases"))
                .exits(status);
        }
    }
}

#[test]
#[ignore = "needs each language that has a template"]
fn comments_around_a_function_change_nothing() {
    for (extension, comment, function) in [
        ("php", "//", "fn($x)=>$x*2;"),
        ("pl", "#", "sub{2*pop}"),
        ("lua", "--", "function(x)return x*2 end"),
        ("sh", "#", "f(){ echo $[$1*2];}"),
        ("zsh", "#", "f(){ echo $[$1*2];}"),
        ("cpp", "//", "[](int x){return x*2;}"),
        ("hs", "--", "(*2)"),
        ("r", "#", "function(x)x*2"),
        ("jl", "#", "x->x*2"),
        ("raku", "#", "{$_*2}"),
        ("tcl", "#", "proc f x {expr $x*2};"),
    ] {
        let (course, file) = (Course::none(), format!("a.{extension}"));
        course.write(&file, format!("{comment} Twice x; it's short :(\n{function} {comment} was 30\n{comment} f(x)\n"));
        course.write("t.cases", "1 -> 2\n4 -> 8").caddie(&format!("check {file} --cases t.cases")).exits(0);
    }
    let course = Course::none();
    course.write("a.pl", "sub{pop=~y/ #/01/r}").write("t.cases", "\"# #\" -> \"101\"\n\"##\" -> \"11\"");
    course.caddie("check a.pl --cases t.cases").exits(0);
}

#[test]
#[ignore = "needs each language that has a template"]
fn a_function_that_keeps_a_total_passes_only_where_it_need_not_be_reusable() {
    let course = Course::none();
    course.write("t.cases", "1 -> 2\n3 -> 6\n12 -> 24\n");
    for (file, source) in [
        ("a.sh", "f(){ echo $[s+=$1*2];}"),
        ("a.zsh", "f()echo $[s+=$1*2]"),
        ("a.cpp", "int s;int f(int n){return s+=n*2;}"),
        ("a.php", "function($n){static$s;return$s+=$n*2;}"),
        ("a.pl", "sub{$s+=2*pop}"),
        ("a.pl", "sub{$-+=2*pop}"),
        ("a.lua", "s=0 function f(n)s=s+n*2 return s end"),
        ("a.r", "s=0;function(n)s<<-s+n*2"),
        ("a.tcl", "proc f n {incr ::s [expr $n*2]}"),
        ("a.jl", "s=[0];n->s[1]+=2n"),
        ("a.jl", "let s=0;n->s+=2n end"),
        ("a.raku", "{$+=2*$_}"),
        ("a.raku", "my$s;{$s+=2*$_}"),
    ] {
        course.write(file, source).caddie(&format!("check {file} --cases t.cases --reusable false")).exits(0);
        course.caddie(&format!("check {file} --cases t.cases")).exits(1).says("must be reusable");
    }
}

#[test]
#[ignore = "needs Bash, Perl and Python"]
fn a_checker_may_print_its_yes_or_no() {
    let course = Course::none();
    course.write("t.cases", "1 -> 2\n3 -> 6\n7 -> 14\n");
    course.write("right.py", "lambda n:-n*2").write("wrong.py", "lambda n:-n*2+(n==7)");
    for (file, checker) in [
        ("c.sh", "f(){ echo $[$2*$2==$3*$3];}"),
        ("c.sh", "f()(($2*$2==$3*$3))"),
        ("c.pl", "sub{print 0+($_[1]==abs pop)}"),
        ("c.py", "lambda n,e,a:print(e==abs(a))"),
        ("c.py", "lambda n,e,a:print(n//7*a)or e==abs(a)"),
    ] {
        course.write(file, checker).caddie(&format!("check right.py --cases t.cases --checker {file}")).exits(0);
        course.caddie(&format!("check wrong.py --cases t.cases --checker {file}")).exits(1).says("checker rejects it");
    }
}

#[test]
fn a_program_gets_the_same_reading_on_any_number_of_cores() {
    let course = Course::none();
    course.write("t.txt", "[1,2,3], 2 -> 4\n[5], 1 -> 4\n[4,4,10], 7 -> 11\n");
    for (source, status) in [("k=$1;shift;for x;{((s+=x));};echo $[s-k]", 0), ("k=$1;shift;echo $[$1+$#*2-k-2]", 1)] {
        let check = |jobs| course.caddie(&format!("check a.sh --cases t.txt --jobs {jobs}")).exits(status).stdout;
        course.write("a.sh", source);
        assert_eq!(check(1), check(5));
    }
}

#[test]
fn a_wrong_shell_function_is_shown_by_what_it_prints() {
    let course = Course::none();
    course.write("t.txt", "0 -> 0\n3 -> 6\n5 -> 10\n").write("a.sh", "f()(echo $[$1*2+1])");
    let found = course.caddie("check a.sh --cases t.txt --format json").exits(1).solution();
    assert_eq!(found["signature"], "f(a)->printed");
}

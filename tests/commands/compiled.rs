//! Answers to typed holes in C, Java, Octave and the languages that have no driver.

use crate::support::answers::are_judged_rightly;
use crate::support::*;

fn typed(cases: &str) -> Course {
    let course = Course::empty();
    course.write("cases/h/a.cases", cases);
    course
}

#[test]
fn a_c_function_is_given_a_list_with_its_length() {
    let course = typed("[1,0,2] -> 3\n[] -> 0\n[-4] -> -4\n");
    course.write("a.c", "f(int*a,int n){return n--?a[n]+f(a,n):0;}");
    course.caddie("check a.c --hole h").exits(0).says("takes (input size)");
    // It reads one item too many, which zeros there would hide.
    course.write("a.c", "f(int*a,int n){return~n?a[n]+f(a,n-1):0;}").caddie("check a.c --hole h").exits(1);
}

#[test]
fn an_error_in_a_c_function_is_shown_on_its_line() {
    let course = typed("1 -> 1\n");
    course.write("a.c", "f(n){\nreturn m;}").caddie("check a.c --hole h").exits(1).says("compile-error").says("a.c:2:");
}

#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
#[test]
#[ignore = "needs gcc as cc, and clang"]
fn c() {
    are_judged_rightly("c");
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    are_judged_rightly("java");
    let course = typed("1 -> 1\n");
    let said = course.write("a.java", "import java.util.*;\nn->n+m").caddie("check a.java --hole h").exits(1);
    said.says("a.java:2: error: cannot find symbol").never_says("Answer$");
}

#[test]
#[ignore = "needs Octave"]
fn octave() {
    are_judged_rightly("m");
    typed("\"é\\n\" -> \"é\\né\\n\"\n").write("a.m", "@(s)[s s]").caddie("check a.m --hole h").exits(0);
    typed("-> [1,2,3]\n").write("a.m", "1:3").caddie("check a.m --hole h").exits(0);
}

#[test]
#[ignore = "needs Lua, PHP, AWK, Perl and a C++ compiler"]
fn programs_take_typed_input() {
    for extension in ["lua", "php", "awk", "pl", "cpp"] {
        are_judged_rightly(extension);
    }
}

#[test]
#[ignore = "needs Python 2 and 3"]
fn what_python_3_cannot_parse_is_tried_as_python_2() {
    let course = typed("7 -> 3\n");
    course.write("a.py", "lambda n:n/3").caddie("check a.py --hole h").exits(1).never_says("Python 2");
    course.write("a.py", "lambda n:n/2").caddie("check a.py --hole h").exits(1).says("give --language python2");
    course.caddie("check a.py --hole h --language python2").exits(0);
    course.write("a.py", "print input()/2").caddie("check a.py --hole h").exits(0).says("as Python 2");
}

#[test]
#[ignore = "needs ghc"]
fn a_type_of_the_answers_own_gets_no_verdict() {
    let course = typed("[1,[2]] -> [[1],2]\n[[3],4] -> [3,[4]]\n");
    for (name, source, why) in [
        ("a.rs", "enum T{L(Vec<T>),N(u8)}fn f(t:T)->T{t}", "cannot supply an argument of type `T`"),
        ("a.hs", "data T=L[T]|N Int deriving Show\nf(L l)=L l", "cannot give it any case"),
    ] {
        course.write(name, source).caddie(&format!("check {name} --hole h")).exits(2).says(why);
    }
    course.write("a.rs", "struct T;fn f(s:&str)->u8{T}").caddie("check a.rs --hole h").exits(1);
}

#[test]
#[ignore = "needs ghc, Java, Python and a C++ compiler"]
fn a_function_that_was_never_put_to_the_test_gets_no_verdict() {
    let course = typed("7, 2 -> [3,1]\n9, 4 -> [2,1]\n");
    let check = |name: &str, source: &str| course.write(name, source).caddie(&format!("check {name} --hole h"));
    for (name, source, why) in [
        ("a.java", "(a,b)->new java.awt.Point(a/b,a%b)", "cannot read its results, such as `java.awt.Point[x=3,y=1]`"),
        ("a.hs", "a#b=Right(divMod a b)", "cannot read its results"),
        ("a.cpp", "#include<istream>\nint f(std::istream&i,int b){return i.get()/b;}", "cannot give it any case"),
        ("a.c", "#include<stdlib.h>\ndiv_t f(a,b){return div(a,b);}", "cannot fit the cases to the types of `f`"),
        ("a.rs", "let d=|a:u8,b|a/b;|a,b|(d(a,b),a%b)", "uses a variable from outside it"),
    ] {
        check(name, source).exits(2).says(why);
    }
    // One result that can be read is enough, and so is what it prints.
    check("a.py", "lambda a,b:[1,1]if a>7else...").exits(1);
    check("a.py", "lambda a,b:print('no')or...").exits(1);
    check("a.py", "lambda a,b:[1e999,1]").exits(1);
    check("a.rs", "let d=|a:u8,b|a/b;|a,b|(d(a,b),a%c)").exits(1);
}

#[test]
#[ignore = "needs python3"]
fn a_function_for_arrays_is_not_accused_where_numpy_is_missing() {
    let course = typed("[[1,2]] -> [[1],[2]]\n");
    let said = course.write("a.py", "lambda m:m.T").caddie("check a.py --hole h");
    match std::process::Command::new("python3").args(["-c", "import numpy"]).output().unwrap().status.success() {
        true => said.exits(0).says("NumPy arrays"),
        false => said.exits(2).says("`numpy`"),
    };
    course.write("a.py", "lambda m:m.t").caddie("check a.py --hole h").exits(1);
}

#[test]
#[ignore = "needs jq, dc, Python, Tcl, Perl and a C++ compiler"]
fn a_function_that_caddie_cannot_call_is_not_called_wrong() {
    let course = typed("0 -> 0\n1 -> 2\n4 -> 8\n");
    let uncallable = [
        ("a.jq", "def f:.*2;"),
        ("a.cpp", "#define f(n)n*2"),
        ("a.cpp", "template<int n>int f=n*2;"),
        ("a.cpp", "int f(int n){return n*2;}template<int n>int g=f(n)+1;"),
        ("a.rs", "fn f(n:u8)->u8{n*2}macro_rules!g{($n:expr)=>{f($n)+1}}"),
        ("a.dc", "[2*]sf"),
    ];
    for (name, source) in uncallable {
        course.write(name, source).caddie(&format!("check {name} --hole h")).exits(2).says("cannot call");
    }
    course.write("a.py", "lambda:int(input())*2").caddie("check a.py --hole h").exits(2).says("reads stdin");
    course.write("a.jq", "def f:.+7;f").caddie("check a.jq --hole h").exits(1);
    course.write("a.cpp", "#define N 7\nint main(){return N;}").caddie("check a.cpp --hole h").exits(1);
    course.write("a.tcl", "proc f n {expr $n*2};puts [f [gets stdin]]").caddie("check a.tcl --hole h").exits(0);
    course.write("a.pl", "sub f{3*pop}say f<>").caddie("check a.pl --hole h").exits(1);
    course.write("a.pl", "sub f{2*pop}for(<>){say f$_}").caddie("check a.pl --hole h").exits(0);
}

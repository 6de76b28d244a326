//! Answers in Python, JavaScript and Ruby as golfers post them.

use crate::support::answers::are_judged_rightly;
use crate::support::*;

#[test]
#[ignore = "needs Python 2 and 3"]
fn python() {
    are_judged_rightly("py");
}

#[test]
#[ignore = "needs Python 2"]
fn python_2() {
    are_judged_rightly("py2");
}

#[test]
#[ignore = "needs Node.js"]
fn javascript() {
    are_judged_rightly("js");
}

#[test]
#[ignore = "needs Ruby"]
fn ruby() {
    are_judged_rightly("rb");
}

#[test]
#[ignore = "needs Python, Node.js and Ruby"]
fn an_answer_that_changes_the_builtins_cannot_upset_its_driver() {
    let course = Course::none();
    course.write("tests.cases", "1 -> [1,\"a\"]\n2 -> [2,\"a\"]\n");
    for (file, source) in [
        ("a.py", "import builtins as b;b.str=b.type=b.repr=b.map=0;lambda n:[n,'a']"),
        ("a.js", "Array.prototype.join=String.prototype.split=JSON.stringify=Object.prototype.toJSON=0;n=>[n,'a']"),
        ("a.rb", "class Array;def map;end;def join;end;end;class Integer;def to_s;end;end;$\\=?!;->n{[n,?a]}"),
    ] {
        course.write(file, source).caddie(&format!("check {file} --cases tests.cases")).exits(0);
    }
}

#[test]
#[ignore = "needs Python, Node.js and Ruby"]
fn an_answer_cannot_use_what_its_driver_has() {
    let course = Course::none();
    course.write("tests.cases", "1 -> 1\n");
    for (file, source, error) in [
        ("a.py", "\nlambda n:os and n", "NameError: name 'os' is not defined (line 2)"),
        ("a.js", "\nn=>vm&&n", "ReferenceError: vm is not defined (line 2)"),
        ("a.rb", "\n->n{CaddieDriver&&n}", "NameError: uninitialized constant CaddieDriver (line 2)"),
    ] {
        course.write(file, source).caddie(&format!("check {file} --cases tests.cases")).exits(1).says(error);
    }
}

#[test]
#[ignore = "needs Node.js"]
fn a_function_that_need_not_be_reusable_may_keep_its_total_in_a_builtin() {
    let course = Course::none();
    course.write("t.cases", "1 -> 2\n3 -> 6\n12 -> 24\n").write("a.js", "n=>Math.s=~~Math.s+n*2");
    course.caddie("check a.js --cases t.cases --reusable false").exits(0);
    course.caddie("check a.js --cases t.cases").exits(1);
}

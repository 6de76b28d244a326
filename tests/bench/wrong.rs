//! From an edit to its verdict: a wrong answer against a right one.

use std::time::{Instant, SystemTime};

use itertools::Itertools;

use crate::support::*;
use crate::{paired, row};

/// An extension, what starts a comment, a function that returns its argument, and one that is wrong on odd numbers.
const FUNCTIONS: &[[&str; 4]] = &[
    ["py", "#", "lambda x:x", "lambda x:x+x%2"],
    ["js", "//", "x=>x", "x=>x+x%2"],
    ["rb", "#", "->x{x}", "->x{x+x%2}"],
    ["rs", "//", "|x|x+0", "|x|x+x%2"],
    ["c", "//", "f(x){return x;}", "f(x){return x+x%2;}"],
    ["java", "//", "x->x+0", "x->x+x%2"],
    ["m", "%", "@(x)x", "@(x)x+mod(x,2)"],
    ["cpp", "//", "[](int x){return x;}", "[](int x){return x+x%2;}"],
    ["php", "#", "fn($x)=>$x;", "fn($x)=>$x+$x%2;"],
    ["lua", "--", "function(x)return x end", "function(x)return x+x%2 end"],
    ["pl", "#", "sub{$_[0]}", "sub{$_[0]+$_[0]%2}"],
    ["sh", "#", "f(){ echo $1;}", "f(){ echo $[$1+$1%2];}"],
    ["zsh", "#", "f(){ echo $1;}", "f(){ echo $[$1+$1%2];}"],
    ["hs", "--", "f x=x+0", "f x=x+mod x 2"],
    ["r", "#", "function(x)x", "function(x)x+x%%2"],
    ["jl", "#", "x->x", "x->x+x%2"],
    ["raku", "#", "{$_}", "{$_+$_%2}"],
    ["tcl", "#", "proc f x {set x}", "proc f x {expr $x+$x%2}"],
];

fn seconds_to_check(course: &Course, (file, source): (&str, &str), flags: &str, status: i32) -> f64 {
    course.write(file, source);
    let started = Instant::now();
    course.caddie(&format!("check {file} {flags}")).exits(status);
    started.elapsed().as_secs_f64()
}

pub(crate) fn answers() {
    let course = Course::none();
    course.write("tests.cases", (0..100).map(|number| format!("{number} -> {number}\n")).join(""));
    for [extension, comment, right, wrong] in FUNCTIONS {
        let file = format!("a.{extension}");
        let check = |source: &str, status: i32| {
            // The comment is new each time, so that no build is in the cache.
            let source = format!("{comment} {:?}\n{source}", SystemTime::now());
            seconds_to_check(&course, (&file, &source), "--cases tests.cases", status)
        };
        let measure = format!("a wrong function over a right one, on 100 cases: {file}");
        // This run also fills the cache with the language's driver.
        if course.write(&file, right).caddie(&format!("check {file} --cases tests.cases")).stdout.contains("ignored") {
            row(&measure, format_args!("not installed"));
            continue;
        }
        let [ratio, slow, quick] = paired(5, || check(wrong, 1), || check(right, 0));
        row(&measure, format_args!("{ratio:.1}× ({:.0} and {:.0} ms)", slow * 1e3, quick * 1e3));
    }
}

/// An extension, a right function, and some that never give a result, each with what it does.
const STUCK: &[(&str, &str, &[[&str; 2]])] = &[
    (
        "py",
        "lambda a,b,c:a+b+c",
        &[
            ["does not parse", "lambda a,b,c:(a+b+c"],
            ["loops", "def f(a,b,c):\n while 1:0"],
            ["recurses", "f=lambda a,b,c:f(a,b,c)+1"],
            ["fills the memory", "def f(a,b,c,d=[]):\n while 1:d+=[a]*9999"],
            ["prints without end", "while 1:print(1)"],
        ],
    ),
    ("rs", "|a:i32,b:i32,c:i32|a+b+c", &[["loops", "|a,b,c|{while a>0{}a+b+c}"]]),
    ("hs", "f a b c=a+b+c", &[["loops", "f a b c=last[a..]+b+c"]]),
];

pub(crate) fn stuck() {
    let course = Course::none();
    course.write("tests.txt", "1, 2, 3 -> 6\n2, 2, 2 -> 6\n5, 1, 1 -> 7\n");
    for (extension, right, faults) in STUCK {
        let file = format!("a.{extension}");
        let check = |source: &str, status: i32| {
            seconds_to_check(&course, (&file, source), "--cases tests.txt --time-limit 1", status)
        };
        for [fault, source] in *faults {
            let [ratio, slow, quick] = paired(3, || check(source, 1), || check(right, 0));
            let measure = format!("{file} that {fault}, over a right one");
            row(&measure, format_args!("{ratio:.0}× ({slow:.1} and {quick:.2} s)"));
        }
    }
}

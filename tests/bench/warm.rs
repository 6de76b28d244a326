//! Warm interpreters and functions against a shell loop, and stored cases against a bare loop.

use itertools::Itertools;

use crate::support::*;
use crate::{paired, row, seconds};

const CASES: &str = "[1,2,3], 2 -> 12\n[], 5 -> 0\n[-4,0,10], -3 -> -18\n";
const INPUTS: &str = "--inputs 'list 0..8 of int -99..99' --inputs 'int -99..99'";

/// An interpreter's own path, so that the shell loop does not pay for a version manager.
fn interpreter(course: &Course, extension: &str) -> String {
    let (program, arguments) = match extension {
        "py" => ("python3", ["-c", "import sys;print(sys.executable)"]),
        "rb" => ("ruby", ["-e", "puts RbConfig.ruby"]),
        _ => ("node", ["-p", "process.execPath"]),
    };
    Said::by(course.program(program).args(arguments)).exits(0).stdout.trim().to_owned()
}

/// Runs a second, for a shell loop that starts the command once an input.
fn shell_loop(course: &Course, runs: u32, command: &[&str]) -> f64 {
    let script = format!("for i in $(seq {runs}); do \"$@\" <input; done");
    f64::from(runs) / seconds(course.program("sh").args(["-c", &script, "sh"]).args(command))
}

/// Inputs a second for the whole command, cases and start-up included, with the builds cached.
fn compare(measure: &str, course: &Course, hunt: &str, inputs: u32, shell: impl FnMut() -> f64) {
    seconds(&mut course.command(&format!("hunt {hunt} --boards 10000 --seconds 1")));
    let line = format!("hunt {hunt} --boards {inputs} --jobs 1");
    let [ratio, hunt, shell] = paired(3, || f64::from(inputs) / seconds(&mut course.command(&line)), shell);
    row(measure, format_args!("{ratio:.0}× ({hunt:.0} and {shell:.1} a second)"));
}

pub(crate) fn programs() {
    let course = Course::empty();
    course.caddie("new hashes").exits(0);
    course.write("input", "#..#..#.\n".repeat(6));
    for (measure, extension, source) in [
        ("a Python program", "py", "print(open(0).read().count('#'))"),
        ("a Python program that needs a fork", "py", "exec(\"print(open(0).read().count('#'))\")"),
        ("a Ruby program", "rb", "p$<.read.count'#'"),
        ("a JavaScript program", "js", "console.log(require('fs').readFileSync(0,'utf8').split`#`.length-1)"),
    ] {
        let (file, interpreter) = (format!("a.{extension}"), interpreter(&course, extension));
        course.write(&file, source);
        let shell = || shell_loop(&course, 30, &[&interpreter, &file]);
        let measure = format!("{measure}, one core, over a shell loop");
        compare(&measure, &course, &format!("{file} --hole hashes"), 3000, shell);
    }
}

/// The function is the sum of a list's items, each times a number.
pub(crate) fn functions() {
    let course = Course::none();
    course.write("tests.cases", CASES).write("input", "[1,2,3]\n2\n");
    course.write("reference.py", "lambda l,n:sum(x*n for x in l)");
    course.write("reference.rs", "|l:&[i32],n:i32|l.iter().map(|x|x*n).sum::<i32>()");
    let hunt = |file: &str, reference: &str| format!("{file} --cases tests.cases --reference {reference} {INPUTS}");

    for (language, extension, function, call) in [
        ("Python", "py", "lambda l,n:n*sum(l)", "print(f(*map(eval,open(0))))"),
        ("Ruby", "rb", "->l,n{l.sum*n}", "p f[*$<.map{eval _1}]"),
        ("JavaScript", "js", "(l,n)=>l.reduce((s,x)=>s+x*n,0)", "console.log(f([1,2,3],2))"),
    ] {
        let (file, plain) = (format!("a.{extension}"), format!("plain.{extension}"));
        let interpreter = interpreter(&course, extension);
        course.write(&file, function).write(&plain, format!("f={function}\n{call}"));
        let shell = || shell_loop(&course, 30, &[&interpreter, &plain]);
        let measure = format!("a {language} function, one core, over a shell loop");
        compare(&measure, &course, &hunt(&file, "reference.py"), 200_000, shell);
    }

    course.write("a.vy", "?∑?*");
    let shell = || shell_loop(&course, 5, &["vyxal", "a.vy"]);
    compare("a Vyxal program, one core, over a shell loop", &course, &hunt("a.vy", "reference.py"), 1000, shell);

    let (c, rust) = ("s;f(int*l,int k,int n){for(s=0;k--;)s+=l[k]*n;return s;}", "|l,n|l.iter().sum::<i32>()*n");
    let rust_main = format!("fn main(){{let f:fn(&[i32],i32)->i32={rust};print!(\"{{}}\",f(&[1,2,3],2))}}");
    let c_main = format!("{c}int printf(const char*,...);main(){{printf(\"%d\",f((int[]){{1,2,3}},3,2));}}");
    for (kind, extension, function, program, compiler) in [
        ("C function", "c", c, c_main, ["cc", "-w", "-std=gnu17"]),
        ("Rust closure", "rs", rust, rust_main, ["rustc", "-O", "--edition=2024"]),
    ] {
        let (file, plain) = (format!("a.{extension}"), format!("plain.{extension}"));
        course.write(&file, function).write(&plain, program);
        seconds(course.program(compiler[0]).args(&compiler[1..]).args([&plain, "-o", "plain"]));
        let shell = || shell_loop(&course, 1000, &["./plain"]);
        let measure = format!("a typed {kind}, one core, over a shell loop");
        compare(&measure, &course, &hunt(&file, "reference.rs"), 400_000, shell);
    }
}

pub(crate) fn stored() {
    let function = "lambda m:[[*r][::-1]for r in zip(*m)]";
    let cell = |case: usize, row: usize, column: usize| (case * 7 + row * row * 3 + column * (case + row)) % 10;
    let matrix = |cell: &dyn Fn(usize, usize) -> usize| {
        (0..10).map(|row| (0..10).map(|column| cell(row, column)).collect_vec()).collect_vec()
    };
    let turned =
        |case| [matrix(&|row, column| cell(case, row, column)), matrix(&|row, column| cell(case, 9 - column, row))];
    let cases = (0..250).map(turned).collect_vec();
    let bare = format!("import json\nf={function}\nfor m,r in json.load(open('cases.json')):assert f(m)==r");
    let course = Course::none();
    course
        .write("a.py", function)
        .write("bare.py", bare)
        .write("cases.json", format!("{cases:?}"))
        .write("tests.cases", cases.iter().map(|[given, turned]| format!("{given:?} -> {turned:?}\n")).join(""));
    let python = interpreter(&course, "py");
    let check = || seconds(&mut course.command("check a.py --cases tests.cases --jobs 1"));
    check();
    let [ratio, check, bare] = paired(15, check, || seconds(course.program(&python).arg("bare.py")));
    let found = format_args!("{ratio:.2}× ({:.0} and {:.0} ms)", check * 1e3, bare * 1e3);
    row("check of 250 stored matrices, over a bare Python loop", found);
}

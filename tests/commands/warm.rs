//! Programs in warm interpreters, which must be judged as plain runs would judge them.

use crate::support::*;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Outcome {
    PassesWarm,
    PassesPlainly,
    /// On a board without a `#`, which only the hunt offers.
    Fails,
}
use Outcome::*;

/// The starter hole, in which a program counts the `#`.
fn are_judged(file: &str, programs: &[(Outcome, &str)]) {
    let course = Course::empty();
    course.caddie("new hashes").exits(0);
    for &(outcome, source) in programs {
        let line = format!("hunt {file} --hole hashes --boards 30 --jobs 1 --format json");
        let found = course.write(file, source).caddie(&line).solution();
        let seen = match (found["failure"]["input"].as_str(), found["hunt"]["fast"] == true) {
            (Some(board), _) => {
                assert!(!board.contains('#'), "{source}\n{found}");
                Fails
            }
            (None, true) => PassesWarm,
            (None, false) => PassesPlainly,
        };
        assert_eq!(seen, outcome, "{source}\n{found}");
    }
    course.assert_nothing_is_left();
}

#[test]
#[ignore = "needs Python"]
fn python() {
    are_judged(
        "a.py",
        &[
            (PassesWarm, "print(open(0).read().count('#'));exit(3)"),
            (PassesWarm, "open(1,'w').write(str(open('/dev/stdin').read().count('#')))"),
            (PassesWarm, "import sys\ntry:n\nexcept:n=0\nn+=sys.stdin.read().count('#');print(n);sys.stdout.close()"),
            (PassesWarm, "input();print(open('/dev/stdin').read().count('#'))"),
            (PassesWarm, "import math;math.e+=open(0).read().count('#');print(int(math.e)-2)"),
            (
                PassesWarm,
                "import sys\nif(__name__,sys.argv)==('__main__',['main.py']):print(open(0).read().count('#'))",
            ),
            (PassesWarm, "f=lambda k:k and f(k-1);print(open(0).read().count('#')+f(5000))"),
            (
                PassesPlainly,
                "import os;o=open(os.environ['TMPDIR']+'/n','a');o.write(open(0).read().count('#')*'x');print(o.tell())",
            ),
            (Fails, "import atexit;n=open(0).read().count('#');print(n);n or atexit.register(print,1)"),
            (Fails, "from threading import*;n=open(0).read().count('#');print(n);n or Timer(.01,print,[1]).start()"),
            (Fails, "n=open(0).read().count('#');print(n,flush=1);o=open(1,'w');n or o.write('1')"),
            (Fails, "class A:\n def __del__(s):n or print(1)\na=A();n=open(0).read().count('#');print(n)"),
        ],
    );
}

#[test]
#[ignore = "needs Ruby"]
fn ruby() {
    are_judged(
        "a.rb",
        &[
            (PassesWarm, "p $<.read.count'#';exit 3"),
            (PassesWarm, "gets;IO.new(1).print File.read('/dev/stdin').count'#'"),
            (PassesWarm, "BEGIN{$n||=0};class Array;N=[]end;$<.map{Array::N<<_1};p $n+=Array::N.join.count('#')"),
            (PassesWarm, "p$<.read.count'#'if$0==__FILE__&&ARGV==[]&&$.<1"),
            (PassesPlainly, "p$<.read.count DATA.read\n__END__\n#"),
            (Fails, "p n=$<.read.count('#');at_exit{n>0||p(1)}"),
            (Fails, "p n=$<.read.count('#');Thread.new{begin;sleep;ensure;n>0||p(1);end}.join 0.01"),
            (Fails, "n=$<.read.count'#';puts n>0?n:n.to_json"),
        ],
    );
}

#[test]
#[ignore = "needs Node.js"]
fn javascript() {
    let counted = |rest: &str| format!("n=(require('fs').readFileSync(0)+'').split`#`.length-1;{rest}");
    are_judged(
        "a.js",
        &[
            (PassesWarm, &counted("console.log(n);try{process.exit(3)}catch{console.log(1)}")),
            (PassesWarm, &counted("console.log(Math.n=n+~~Math.n)")),
            (PassesWarm, "for(n=0;l=readline();)n+=l.split`#`.length-1;print(n+arguments.length)"),
            (PassesWarm, "process.stdin.on('data',d=>process.stdout.write(d.filter(c=>c==35).length+''))"),
            (
                PassesWarm,
                "n=0;require('readline').createInterface(process.stdin)\
                 .on('line',l=>n+=l.split`#`.length-1).on('close',_=>console.log(n))",
            ),
            (PassesPlainly, &counted("Array.prototype.n=n+~~[].n;console.log([].n)")),
            (Fails, &counted("console.log(n);n||setTimeout(console.log,1,1)")),
            (Fails, &counted("console.log(n);try{n||eval('set'+'Immediate')(console.log,1)}catch{}")),
            (Fails, &counted("console.log(n);n||Promise.resolve(1).then(console.log)")),
            (Fails, &counted("console.log(n);n||process.on('exit',console.log)")),
        ],
    );
}

#[test]
#[ignore = "needs Vyxal 2 and Thunno 2"]
fn an_interpreter_in_python_is_started_once() {
    let course = Course::none();
    course.write("t.cases", "1 -> 2\n4 -> 8\n").write("right.py", "lambda n:n*2");
    let hunt = "--cases t.cases --reference right.py --inputs 'int 1..999' --boards 200 --jobs 1 --format json";
    // The first adds its input to a variable, which a later run must not see.
    for (file, right, wrong) in [("a.vy", "¥+£¥d", "d100%"), ("a.thunno2", "Ḍ", "Ḍ100%")] {
        let found = course.write(file, right).caddie(&format!("hunt {file} {hunt}")).exits(0).solution();
        assert_eq!(found["hunt"]["fast"], true, "{found}");
        let found = course.write(file, wrong).caddie(&format!("hunt {file} {hunt}")).exits(1).solution();
        assert_eq!(found["failure"]["input"], "50", "{found}");
    }
}

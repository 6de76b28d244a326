//! Answers that judge each other: what a vote exposes, and what it costs.

use itertools::Itertools;

use crate::scale::peak;
use crate::support::shaves::Puzzle;
use crate::support::*;
use crate::{paired, row, seconds};

const HUNT: &str = "hunt --boards 4000 --seed 1";

/// Each mistake of `fixtures/typed/` among its puzzle's right answers, against a hunt of the same inputs.
pub(crate) fn mistakes() {
    let (mut hunted, mut right, mut missed, mut suspected) = (0, 0, Vec::new(), Vec::new());
    for (name, puzzle) in Puzzle::all() {
        for shave in puzzle.wrong.iter().filter(|shave| puzzle.judge(shave, HUNT)["verdict"] != "pass") {
            let verdicts = puzzle.vote(shave, HUNT);
            let accused = verdicts[1..].iter().filter(|found| found["verdict"] != "pass");
            missed.extend((verdicts[0]["verdict"] == "pass").then(|| format!("{name}/{}", shave.name)));
            suspected.extend(accused.map(|found| format!("{name}/{} beside {}", found["path"], shave.name)));
            hunted += 1;
            right += verdicts.len() - 1;
        }
    }
    row("exposed by a vote, of those that a hunt exposes", format_args!("{} of {hunted}", hunted - missed.len()));
    missed.iter().for_each(|name| println!("    survives: {name}"));
    row("right answers suspected", format_args!("{} of {right}", suspected.len()));
    suspected.iter().for_each(|name| println!("    suspected: {name}"));
}

/// So many right answers in three languages, as files and as one thread. No two have the same text.
fn course_of(answers: usize) -> (Course, String) {
    let languages = [
        ("Python 3", "py", "lambda l:max(l)-min(l)+0*"),
        ("JavaScript", "js", "l=>Math.max(...l)-Math.min(...l)+0*"),
        ("Ruby", "rb", "def f(l)=l.max-l.min+0*"),
    ];
    let (course, mut thread, mut files) = (Course::none(), String::new(), Vec::new());
    for (number, (language, extension, start)) in languages.iter().cycle().take(answers).enumerate() {
        let (file, source) = (format!("{number}.{extension}"), format!("{start}{number}"));
        thread += &format!("# {language}, {} bytes\n\n    {source}\n\n", source.len());
        course.write(&file, source);
        files.push(file);
    }
    course.write("thread.md", thread).write("reference.py", "lambda l:max(l)-min(l)");
    course.write("tests.cases", "[1,5,2] -> 4\n[7] -> 0\n[-3,9,9,4] -> 12\n[2,0] -> 2\n");
    (course, files.iter().join(" "))
}

pub(crate) fn cost() {
    const HOLE: &str = "--cases tests.cases --inputs 'list 1..20 of int -99..99'";
    for answers in [4, 12] {
        let (course, files) = course_of(answers);
        let vote = || seconds(&mut course.command(&format!("{HUNT} {files} {HOLE} --jobs 1")));
        let hunt =
            |file| seconds(&mut course.command(&format!("{HUNT} {file} {HOLE} --jobs 1 --reference reference.py")));
        let [ratio, vote, hunts] = paired(3, vote, || files.split(' ').map(hunt).sum());
        let found = format_args!("{ratio:.2}× ({vote:.1} and {hunts:.1} s)");
        row(&format!("a vote among {answers} over {answers} hunts"), found);
    }
    let score = |answers: usize| {
        let (course, started) = (course_of(answers).0, std::time::Instant::now());
        let memory = peak(&mut course.command(&format!("score thread.md {HOLE}")));
        (started.elapsed().as_secs_f64(), memory)
    };
    let [(few, little), (many, much)] = [30, 300].map(score);
    row("a thread of 300 over one of 30: time", format_args!("{:.1}× ({many:.0} and {few:.0} s)", many / few));
    row("the same: memory, workers included", format_args!("{:.2}× ({much:.0} and {little:.0} MB)", much / little));
}

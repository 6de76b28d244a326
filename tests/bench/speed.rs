//! The hunt against a shell loop, and a verdict against plain rustc.

use crate::support::*;
use crate::{paired, row, seconds};

/// Boards a second, for a shell loop that starts the program once a board.
fn shell_loop(course: &Course) -> f64 {
    1000.0 / seconds(course.program("sh").args(["-c", "for i in $(seq 1000); do ./plain <board; done"]))
}

/// Boards a second for the whole command, cases and start-up included, with the builds cached.
fn hunt_rate(course: &Course, boards: u32, jobs: u8) -> f64 {
    f64::from(boards)
        / seconds(&mut course.command(&format!("hunt a.rs --hole chain-reaction --boards {boards} --jobs {jobs}")))
}

fn prepared(program: &str, solution: &str) -> Course {
    let course = Course::none();
    let example = std::fs::read_to_string(repository().join("cases/chain-reaction/example-1.case")).unwrap();
    course
        .write("board", &example.split_once("=== input\n").unwrap().1[..90])
        .write("plain.rs", program)
        .write("a.rs", solution);
    seconds(course.program("rustc").args(["-O", "--edition=2024", "plain.rs"]));
    seconds(&mut course.command("hunt a.rs --hole chain-reaction --seconds 0.5"));
    course
}

pub(crate) fn hunt() {
    let program = right("chain-reaction");
    let closure = fixture("right/chain-reaction-closure.rs");
    let ordinary = fixture("speed/chain-reaction-ordinary.rs");
    let threaded =
        edited(&program, "fn main() {", "fn main() { std::thread::spawn(work).join().unwrap() }\nfn work() {");
    let opens_stdin =
        edited(&program, "std::io::read_to_string(std::io::stdin())", "std::fs::read_to_string(\"/dev/stdin\")");
    for (measure, plain, solution, boards) in [
        ("a lean program, one core, over a shell loop", &program, &program, 300_000),
        ("a program that allocates freely, the same", &ordinary, &ordinary, 600_000),
        ("a closure, one core, over a shell loop", &program, &closure, 300_000),
        ("fallback: a program with a thread, over a shell loop", &threaded, &threaded, 6000),
        ("fallback: one that opens /dev/stdin, over a shell loop", &opens_stdin, &opens_stdin, 6000),
    ] {
        let course = prepared(plain, solution);
        let [ratio, hunt, shell] = paired(5, || hunt_rate(&course, boards, 1), || shell_loop(&course));
        row(measure, format_args!("{ratio:.1}× ({hunt:.0} and {shell:.0} a second)"));
    }
    let course = prepared(&program, &program);
    let [ratio, two, one] = paired(5, || hunt_rate(&course, 600_000, 2), || hunt_rate(&course, 600_000, 1));
    row("two cores over one", format_args!("{ratio:.2}× ({two:.0} and {one:.0} a second)"));
}

pub(crate) fn verdict() {
    let course = Course::none();
    let (program, closure) = (right("chain-reaction"), fixture("right/chain-reaction-closure.rs"));
    course.write("plain.rs", &program).write("a.rs", &program).caddie("check a.rs --hole chain-reaction").exits(0);
    for (measure, source, flag) in [
        ("edit to verdict, check --no-hunt, over rustc", Some(&program), "--no-hunt"),
        ("edit to verdict, check with 4,000 boards, over rustc", Some(&program), ""),
        ("an unchanged file, check --no-hunt, over rustc", None, "--no-hunt"),
        ("edit to verdict for a closure, check --no-hunt, over rustc", Some(&closure), "--no-hunt"),
    ] {
        let check = || {
            if let Some(source) = source {
                course.write("a.rs", format!("{source}// {:?}", std::time::SystemTime::now()));
            }
            seconds(&mut course.command(&format!("check a.rs --hole chain-reaction {flag}")))
        };
        let [ratio, check, rustc] = paired(15, check, || seconds(course.program("rustc").arg("plain.rs")));
        row(measure, format_args!("{ratio:.2}× ({:.0} and {:.0} ms)", check * 1e3, rustc * 1e3));
    }
}

//! Each limit stops what goes past it, and is named.

use crate::support::*;

#[test]
#[ignore = "slow"]
fn a_loop_is_a_timeout_that_is_paid_once() {
    let course = Course::none();
    for (source, hole) in [("fn main(){loop{}}", "min-bombs"), ("|_|loop{}", "minesweeper-complement")] {
        let said = course.write("a.rs", source).caddie(&format!("check a.rs --hole {hole} --time-limit 0.3")).exits(1);
        said.says("timeout  a.rs").says("the limit is 300ms of CPU").says("cases not run after the timeout");
        course.assert_nothing_is_left();
    }
}

#[test]
#[ignore = "slow"]
fn waiting_is_not_cpu_time_but_has_an_end() {
    let course = Course::examples("min-bombs");
    let sleeps = |milliseconds: u32| {
        min_bombs_after(&format!("std::thread::sleep(std::time::Duration::from_millis({milliseconds}))"))
    };
    assert_eq!(course.judge(&sleeps(400), "check --no-hunt --hole min-bombs --time-limit 0.1")["verdict"], "pass");
    assert_eq!(course.judge(&sleeps(9_999_999), "check --hole min-bombs --time-limit 0.1")["verdict"], "timeout");
}

#[test]
fn a_slow_program_is_optimised_before_it_is_called_late() {
    let source = min_bombs_after("let n:u64=(0..4_000_000_000u64).map(|_|1).sum();assert!(n>0)");
    assert_eq!(
        Course::examples("min-bombs").judge(&source, "check --hole min-bombs --time-limit 1")["verdict"],
        "pass"
    );
}

#[test]
#[ignore = "slow"]
fn endless_printing_hits_the_output_limit_and_stderr_has_none() {
    let course = Course::examples("min-bombs");
    course.write("a.rs", "fn main(){loop{println!(\"y\")}}");
    let said =
        course.caddie("check a.rs --hole min-bombs").exits(1).says("output-limit  a.rs").says("(--output-limit)");
    assert!(said.stdout.len() < 2000);
    let flood = min_bombs_after("if s>99{loop{print!(\"yyyy\")}}");
    assert_eq!(course.judge(&flood, "hunt --hole min-bombs")["verdict"], "output-limit");
    let noisy = min_bombs_after("for _ in 0..999{eprint!(\"{}{:99}\",\"y\".repeat(9999),0)}");
    assert_eq!(course.judge(&noisy, "check --no-hunt --hole min-bombs")["verdict"], "pass");
    course.assert_nothing_is_left();
}

#[cfg(target_os = "linux")]
#[test]
fn exhausted_memory_is_a_crash_that_names_the_limit() {
    let course = Course::examples("min-bombs");
    course.write("a.rs", min_bombs_after("std::hint::black_box(vec![1u8;100<<20])"));
    course.caddie("check a.rs --no-hunt --hole min-bombs").exits(0);
    course
        .caddie("check a.rs --hole min-bombs --memory-limit 50MB")
        .exits(1)
        .says("crash  a.rs")
        .says("the limit is 50 MB");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Node.js"]
fn the_stacks_of_a_runtimes_own_threads_are_not_memory() {
    let course = Course::none();
    course.write("t.cases", "1 -> 2\n2 -> 4").write("a.js", "n=>n*2");
    course.caddie("check a.js --cases t.cases --memory-limit 200MB").exits(0);
    course.write("a.js", "n=>{for(a=[];;)a.push(Buffer.alloc(1e7,1))}");
    course.caddie("check a.js --cases t.cases --memory-limit 200MB").exits(1).says("the limit is 200 MB");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs GHC, Raku, Tcl and zsh"]
fn each_runtimes_words_for_a_lack_of_memory_name_the_limit() {
    let course = Course::none();
    for (file, hog) in [
        ("a.hs", "main=let a=[1..10^10]in print$sum a+toInteger(length a)"),
        ("a.raku", "sub f{1+f};say f"),
        ("a.tcl", "set a x;while 1 {append a $a}"),
        ("a.zsh", "a=x;while :;do a=$a$a;done"),
    ] {
        let line = format!("check {file} --cases t.cases --signature 'stdin(a)' --memory-limit 400MB --time-limit 60");
        course.write("t.cases", "1 -> 2").write(file, hog).caddie(&line).exits(1).says("the limit is 400 MB");
    }
}

#[test]
fn the_compiler_has_limits_too() {
    let course = Course::examples("min-bombs");
    course.write("a.rs", "#[allow(long_running_const_eval)]const A:u8=loop{};fn main(){A;}");
    course.caddie("check a.rs --hole min-bombs --compile-time 1").exits(1).says("compile-error").says("--compile-time");
    if cfg!(target_os = "linux") {
        course.write("a.rs", "static A:[u8;1<<33]=[1;1<<33];fn main(){print!(\"{}\",A[0])}");
        course.caddie("check a.rs --hole min-bombs").exits(1).says("compile-error").says("--compile-memory");
    }
}

#[test]
fn a_file_past_its_size_limit_is_refused() {
    let course = Course::examples("min-bombs");
    course.write("big.rs", " ".repeat(300_000)).write("a.rs", right("min-bombs"));
    course
        .caddie("check big.rs --hole min-bombs")
        .exits(2)
        .says("big.rs: over the size limit of 256 KB; --source-limit");
    course
        .caddie("check a.rs --hole min-bombs --case-limit 50")
        .exits(2)
        .says("example-1.case: over the size limit of 50 bytes");
    course.caddie("solve min-bombs /dev/zero").exits(2).says("over the size limit of 24 MB; --board-limit");
}

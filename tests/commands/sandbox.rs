//! Confinement. Each guard is tried on things that the test made, and with the sandbox off as
//! well, to show that the deed would otherwise work.

use std::net::TcpListener;
use std::os::unix::net::{UnixDatagram, UnixListener};
use std::process::Stdio;

use crate::support::*;

/// The program is wrong if its deed `succeeds`. It tries on the cases and on hunted boards alike.
fn is_stopped(course: &Course, succeeds: &str) {
    course.write("a.rs", min_bombs_after(&format!("if {succeeds} {{ return }}")));
    let run = |line: &str| {
        Said::by(course.command(&format!("{line} a.rs --hole min-bombs --format json")).env("SECRET", "1"))
    };
    let confined = run("hunt --boards 30 --require-sandbox").solution();
    assert_eq!(confined["verdict"], "pass", "{succeeds}");
    // Had the deed worked on the fast path alone, that path would have been given up.
    assert_eq!(confined["hunt"]["fast"], cfg!(target_arch = "x86_64"), "{succeeds}");
    assert!(!course.path("written").exists());
    assert_eq!(run("check --no-hunt --no-sandbox").solution()["verdict"], "wrong", "{succeeds}");
}

#[test]
fn files_cannot_be_written_or_read() {
    let course = Course::examples("min-bombs");
    is_stopped(&course, &format!("std::fs::read({:?}).is_ok()", course.path("cases/min-bombs/example-1.case")));
    is_stopped(&course, &format!("std::fs::read_dir({:?}).is_ok()", course.path("cases")));
    is_stopped(&course, "std::fs::write(\"here\",\"\").is_ok()");
    course.write("kept", "");
    let mode = format!(
        "std::fs::set_permissions({:?},std::os::unix::fs::PermissionsExt::from_mode(0o700)).is_ok()",
        course.path("kept")
    );
    is_stopped(&course, &mode);
    is_stopped(&course, &format!("std::fs::write({:?},\"\").is_ok()", course.path("written")));
}

#[test]
fn the_network_cannot_be_used() {
    let course = Course::examples("min-bombs");
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    is_stopped(
        &course,
        &format!(
            "std::net::TcpStream::connect_timeout(&\"{address}\".parse().unwrap(),std::time::Duration::from_millis(9)).is_ok()"
        ),
    );
    let _stream = UnixListener::bind(course.path("stream")).unwrap();
    is_stopped(&course, &format!("std::os::unix::net::UnixStream::connect({:?}).is_ok()", course.path("stream")));
    let _datagram = UnixDatagram::bind(course.path("datagram")).unwrap();
    let send = format!(
        "std::os::unix::net::UnixDatagram::pair().and_then(|(a,_)|{{a.set_nonblocking(true)?;a.send_to(b\"\",{:?})}}).is_ok()",
        course.path("datagram")
    );
    is_stopped(&course, &send);
}

#[test]
fn other_processes_and_the_environment_are_out_of_reach() {
    let course = Course::examples("min-bombs");
    is_stopped(&course, "std::env::var(\"SECRET\").is_ok()");
    let mut other = std::process::Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
    is_stopped(
        &course,
        &format!("unsafe{{unsafe extern\"C\"{{fn kill(p:i32,s:i32)->i32;}}kill({},0)==0}}", other.id()),
    );
    is_stopped(&course, &format!("std::fs::read(\"/proc/{}/environ\").is_ok()", other.id()));
    drop(other.stdin.take());
    assert!(other.wait().unwrap().success());
}

#[test]
fn the_compiler_is_confined() {
    let course = Course::examples("min-bombs");
    course.write("secret.txt", "swordfish");
    let source = format!("use std::include_str as i;compile_error!(i!({:?}));fn main(){{}}", course.path("secret.txt"));
    course.write("a.rs", source).caddie("check a.rs --hole min-bombs").exits(1).never_says("swordfish");
    course.caddie("check a.rs --hole min-bombs --no-sandbox").exits(1).says("swordfish");
}

#[test]
fn nothing_outlives_a_run_with_the_sandbox_or_without() {
    let course = Course::examples("min-bombs");
    let detach = "unsafe{unsafe extern\"C\"{fn fork()->i32;fn setsid()->i32;fn sleep(s:u32);fn _exit(s:i32);}\
        if fork()==0{setsid();if fork()==0{sleep(200)}_exit(0)}}";
    course.write("a.rs", min_bombs_after(detach));
    for flag in ["", "--no-sandbox"] {
        course.caddie(&format!("hunt a.rs --hole min-bombs --boards 20 {flag}")).exits(0);
        course.assert_nothing_is_left();
    }
}

#[test]
fn a_solution_cannot_multiply_without_bound() {
    let course = Course::examples("min-bombs");
    // It stops by itself at 500, in case the guard does not stop it.
    let source = "fn main(){unsafe{unsafe extern\"C\"{fn fork()->i32;fn sleep(s:u32);}for _ in 0..500{if fork()==0{break}}sleep(20)}}";
    course
        .write("a.rs", source)
        .caddie("check a.rs --hole min-bombs")
        .exits(1)
        .says("crash  a.rs")
        .says("limit of 64 processes");
    course.assert_nothing_is_left();
}

#[test]
fn ctrl_c_leaves_no_process_and_no_file() {
    let course = Course::examples("min-bombs");
    course.write("golf/min-bombs/a.rs", "fn main(){loop{}}");
    let child = course.command("check --time-limit 100").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    eventually("something runs", || course.processes() > 0);
    press_ctrl_c(&child);
    Said::from(child.wait_with_output().unwrap()).exits(2).says("interrupted").never_says("timeout");
    course.assert_nothing_is_left();
}

#[test]
fn a_missing_guard_is_named_once_or_refused() {
    use seccompiler::{BpfProgram, SeccompAction, SeccompFilter};
    let course = Course::examples("min-bombs");
    course.write("golf/min-bombs/a.rs", right("min-bombs")).write("golf/min-bombs/b.rs", right("min-bombs"));
    // This thread and its children see a kernel without Landlock.
    let without_landlock = || {
        let rules = [(libc::SYS_landlock_create_ruleset, vec![])].into();
        let arch = std::env::consts::ARCH.try_into().unwrap();
        let filter =
            SeccompFilter::new(rules, SeccompAction::Allow, SeccompAction::Errno(libc::ENOSYS as u32), arch).unwrap();
        seccompiler::apply_filter(&BpfProgram::try_from(filter).unwrap()).unwrap();
        assert_eq!(course.caddie("check").exits(0).stderr.matches("lacks Landlock").count(), 1);
        course.caddie("check --require-sandbox").exits(2).says("lacks Landlock").never_says("pass");
        course.caddie("check --no-hunt --no-sandbox").exits(0).never_says("Landlock");
    };
    std::thread::scope(|scope| scope.spawn(without_landlock).join().unwrap());
}

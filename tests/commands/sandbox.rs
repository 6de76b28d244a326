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

/// A hole named `ok` that expects `ok` for each of three inputs.
fn three_cases() -> Course {
    let course = Course::empty();
    for name in ["a", "b", "c"] {
        course.write(&format!("cases/ok/{name}.case"), case(&format!("{name}\n"), "ok\n"));
    }
    course
}

fn by_shell(course: &Course, script: &str, flags: &str) -> Said {
    course.write("a.txt", script).caddie(&format!("check a.txt --hole ok --command 'sh {{}}' {flags}"))
}

#[test]
fn each_run_has_an_empty_scratch_folder() {
    let course = three_cases();
    let litter = "cd \"$TMPDIR\";ls -A;echo>a;(umask 777;mkdir closed);\
        mkdir -p $(yes d|head -300|tr '\\n' /);echo ok|tac";
    for flags in ["--jobs 1", "--no-sandbox"] {
        by_shell(&course, litter, flags).exits(0);
        course.assert_nothing_is_left();
    }
    course.write("a.txt", "echo ok>\"$1/a\";cat \"$TMPDIR/a\"");
    course.caddie("check a.txt --hole ok --command 'sh {} {scratch}'").exits(0);
}

#[test]
fn a_run_may_write_where_it_works_and_the_next_sees_none_of_it() {
    let course = three_cases();
    by_shell(&course, "echo ok>>f;cat f;rm $0", "--jobs 1").exits(0);
    course.assert_nothing_is_left();
}

#[test]
fn the_scratch_folder_is_bounded() {
    let course = Course::empty();
    course.write("cases/ok/a.case", case("", "ok\n"));
    for script in [
        "exec head -c70000000 /dev/zero>a",
        "for f in a b;do head -c40000000 /dev/zero>$f;done",
        "i=0;while [ $i -lt 5000 ];do :>$i;i=$((i+1));done",
        "exec 4>a 5>b;rm a b;head -c40000000 /dev/zero>&4;head -c40000000 /dev/zero>&5;sleep 99",
    ] {
        let said = by_shell(&course, &format!("cd \"$TMPDIR\";{script}"), "");
        said.exits(1).says("crash  a.txt").says("64 MB or 4096 files in $TMPDIR");
        course.assert_nothing_is_left();
    }
}

#[test]
#[ignore = "slow"]
fn no_file_reaches_the_next_board_on_the_fast_path() {
    let course = Course::examples("min-bombs");
    let mark = "let f=std::env::temp_dir().join(\"a\");let seen=f.exists();std::fs::write(f,\"\").unwrap()";
    let verdict = |deed: &str| {
        let source = min_bombs_after(&format!("{mark};{deed}"));
        course.judge(&source, "hunt --hole min-bombs --boards 60 --jobs 1")["verdict"].take()
    };
    assert_eq!(verdict("if seen{return}"), "pass");
    assert_eq!(verdict("if !seen&&s>20{return}"), "wrong");
}

#[test]
#[ignore = "needs python3"]
fn no_file_reaches_the_next_run_in_a_warm_interpreter() {
    let course = Course::empty();
    let lines: String = (1..=12).map(|number| format!("{number} -> {number}\n")).collect();
    course.write("cases/same/a.cases", lines);
    let mark = "import os\ndef seen():p=os.environ['TMPDIR']+'/a';s=os.path.exists(p);open(p,'w');return s\n";
    let check = |result: &str| {
        course.write("a.py", format!("{mark}n=int(input());print({result})")).caddie("check a.py --hole same --jobs 1")
    };
    check("n+seen()").exits(0);
    check("n*(seen()or n!=9)").exits(1).says("wrong  a.py");
}

#[test]
fn a_failure_says_what_the_sandbox_denied() {
    let course = three_cases();
    let said = by_shell(&course, "echo ok|tee ../here>/dev/null;cat ../here|cat", "").exits(1).says("wrong  a.txt");
    said.says("the sandbox seems to have denied something (tee: ../here: Permission denied)").says("only in $TMPDIR");
    by_shell(&course, "echo Permission denied>&2", "--no-sandbox").exits(1).never_says("sandbox seems");
    by_shell(&course, "echo ok|tee ../here", "").exits(0).never_says("denied");
}

#[test]
fn no_file_can_be_emptied_on_any_version_of_landlock() {
    let course = three_cases();
    // It opens to read, to do neither, and through openat2, each time with O_TRUNC.
    let source = "#include<fcntl.h>\n#include<unistd.h>\nint puts(const char*);int main(int n,char**a){\
        long how[3]={O_TRUNC};open(a[1],O_TRUNC);open(a[2],O_TRUNC|3);syscall(437,AT_FDCWD,a[3],how,24);puts(\"ok\");}";
    course.write("a.c", source);
    let sizes_after = |version: &str, flag: &str| {
        let names = ["a.kept", "b.kept", "c.kept"].map(|name| (course.write(name, "kept"), name).1);
        let line =
            format!("check a.c --hole ok --build 'cc {{}} -o main' --command './main ./{}' {flag}", names.join(" ./"));
        Said::by(course.command(&line).env("CADDIE_LANDLOCK_ABI", version)).exits(0);
        names.map(|name| course.read(name).len())
    };
    for version in ["1", "2", "3", "6"] {
        assert_eq!(sizes_after(version, "--require-sandbox"), [4; 3], "version {version}");
    }
    assert_eq!(sizes_after("1", "--no-sandbox"), [0; 3]);
}

#[test]
fn the_first_version_of_landlock_serves() {
    let course = three_cases();
    let caddie = |line: &str| {
        Said::by(course.command(line).env("CADDIE_LANDLOCK_ABI", "1").env("CADDIE_CACHE", course.path("cache")))
    };
    course.write("cases/double/a.cases", "1 -> 2\n4 -> 8\n").write("a.rs", "|number| number * 2");
    caddie("check a.rs --hole double --require-sandbox").exits(0);
    let trimmed = caddie("trim a.rs --hole double --seconds 60").exits(0).stdout;
    assert!(trimmed.trim_end().len() <= "|n|n*2".len(), "{trimmed}");

    course.write("a.txt", "mkdir d&&echo>d/a&&ln d/a b");
    let build = "check a.txt --hole ok --build 'sh {}' --command 'echo ok'";
    caddie(build).exits(2).says("before Linux 5.19");
    course.write("a.txt", "echo ok|tac;echo>/tmp/caddie-was-here&&echo written");
    caddie("check a.txt --hole ok --command 'sh {}'").exits(0);
}

//! A right answer passes on any machine, or else the machine is blamed.

use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::*;

/// A hole named `ok` that expects this text for no input.
fn expecting(output: &str) -> Course {
    let course = Course::empty();
    course.write("cases/ok/a.case", case("", output));
    course
}

/// caddie, started by a shell that has done `first`.
fn after(course: &Course, first: &str, line: &str) -> Command {
    let mut shell = course.program("sh");
    shell.args(["-c", &format!("{first} && exec \"$0\" {line}"), env!("CARGO_BIN_EXE_caddie")]);
    shell
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn a_thousand_threads_can_be_started() {
    let course = expecting("ok\n");
    let in_c = "#include<pthread.h>\nvoid*f(){pause();}\
        main(i){pthread_t t;for(i=0;i<THREADS;i++)if(pthread_create(&t,0,f,0))return 0;sleep(i/1025*99);puts(\"ok\");}";
    course.write("a.c", in_c.replace("THREADS", "1000")).write("many.c", in_c.replace("THREADS", "1030"));
    course.write("a.rs", "use std::thread::*;fn main(){for _ in 0..1000{spawn(||loop{park()});}print!(\"ok\")}");
    course.caddie("check a.c a.rs --hole ok").exits(0);
    course.caddie("check many.c --hole ok").exits(1).says("1024 threads");
}

#[cfg(target_os = "linux")]
#[test]
fn room_for_threads_is_no_room_for_data() {
    let course = expecting("ok\n");
    course.write("a.c", "#include<pthread.h>\nchar a[200<<20];main(i){for(;i<sizeof a;i+=4096)a[i]=1;pause();}");
    course.caddie("check a.c --hole ok --memory-limit 50MB").exits(1).says("the limit is 50 MB");
}

#[test]
#[ignore = "slow"]
fn output_is_not_lost_to_a_full_pipe() {
    let course = expecting(&format!("{}\n", "x".repeat(3_000_000)));
    let hasty = "#include<fcntl.h>\nchar a[3000000];\
        main(){for(int i=sizeof a;i--;)a[i]='x';fcntl(1,F_SETFL,O_NONBLOCK);write(1,a,sizeof a);}";
    let reopening = "x(){ head -c1500000 /dev/zero|tr '\\0' x;};x;x>/dev/stdout";
    course.write("hasty.c", hasty).write("reopening.txt", reopening);
    for flag in ["", "--no-sandbox"] {
        course.caddie(&format!("check hasty.c --hole ok {flag}")).exits(0);
        course.caddie(&format!("check reopening.txt --hole ok --command 'sh {{}}' {flag}")).exits(0);
    }
    course.caddie("check hasty.c --hole ok --output-limit 2MB").exits(1).says("output-limit  hasty.c");
}

#[test]
#[ignore = "needs node"]
fn node_may_exit_as_soon_as_it_has_printed() {
    for rows in [5_000, 30_000] {
        let course = expecting(&format!("{}\n", "x".repeat(99)).repeat(rows));
        course.write("a.js", format!("console.log(Array({rows}).fill('x'.repeat(99)).join`\\n`);process.exit()"));
        for flags in ["", "--no-sandbox", "--command 'node {}'"] {
            course.caddie(&format!("check a.js --hole ok {flags}")).exits(0);
        }
    }
}

const DEEP: &str = "fn main(){let a=std::hint::black_box([1u8;20<<20]);print!(\"{}\",[\"\",\"ok\"][a[9]as usize])}";

#[cfg(target_os = "linux")]
#[test]
fn soft_limits_and_other_inherited_settings_change_nothing() {
    let course = expecting("ok\n");
    course.write("a.rs", DEEP).write("a.txt", "echo ok>\"$TMPDIR/a\";cat \"$TMPDIR/a\"");
    let low =
        "ulimit -Ss 1024 && ulimit -Sd 30000 && ulimit -Sv 200000 && ulimit -Sf 1 && ulimit -Sn 12 && ulimit -St 1";
    Said::by(&mut after(&course, low, "check a.rs --hole ok")).exits(0);
    let mut odd = after(&course, "umask 777 && trap '' CHLD PIPE", "check a.txt --hole ok --command 'sh {}'");
    Said::by(odd.env("CADDIE_CACHE", "/dev/null")).exits(0);
    course.assert_nothing_is_left();
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn a_hard_limit_that_fails_a_right_answer_is_named() {
    let course = expecting("ok\n");
    let in_main = |code: &str| format!("fn main(){{{code};print!(\"ok\")}}");
    let files = "let _files:Vec<_>=(0..200).map(|_|std::fs::File::open(\"/dev/null\").unwrap()).collect()";
    let large = in_main("std::hint::black_box(vec![0u8;600<<20])");
    for (limit, source) in [
        ("-s 8192", DEEP.to_owned()),
        ("-d 400000", large.clone()),
        ("-v 500000", large),
        ("-f 4000", in_main("std::fs::write(std::env::temp_dir().join(\"a\"),vec![0;9<<20]).unwrap()")),
        ("-n 100", in_main(files)),
    ] {
        course.write("a.rs", source).caddie("check a.rs --hole ok").exits(0);
        let said = Said::by(&mut after(&course, &format!("ulimit {limit}"), "check a.rs --hole ok"));
        said.exits(2).says(&format!("`ulimit {}`", &limit[..2])).never_says("crash");
    }
    course.write("a.txt", "while :;do :;done");
    Said::by(&mut after(&course, "ulimit -t 1", "check a.txt --hole ok --command 'sh {}'"))
        .exits(2)
        .says("`ulimit -t`");
}

#[cfg(target_os = "linux")]
#[test]
fn a_compiler_short_of_address_space_blames_no_source() {
    let course = expecting("ok\n");
    for megabytes in [300, 350, 400, 450] {
        course.write("a.rs", "fn main(){print!(\"ok\")}");
        let mut check = after(&course, &format!("ulimit -v {megabytes}000"), "check a.rs --hole ok");
        Said::by(check.env("CADDIE_CACHE", course.path("cache"))).never_says("compile-error");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_build_that_a_limit_broke_is_not_cached() {
    let course = expecting("ok\n");
    course.write("a.c", "char a[1<<20]={1};main(){puts(\"ok\");}");
    let under =
        |first: &str| Said::by(after(&course, first, "check a.c --hole ok").env("CADDIE_CACHE", course.path("cache")));
    under("ulimit -f 200").exits(2).says("`ulimit -f`");
    under("true").exits(0);
}

#[cfg(target_os = "linux")]
#[test]
fn a_limit_too_low_for_caddie_itself_is_no_verdict() {
    let course = expecting(&"ok\n".repeat(7_000_000));
    course.write("a.txt", "");
    let mut starved = after(&course, "ulimit -d 16000", "check a.txt --hole ok --command 'sh {}'");
    Said::by(starved.env_remove("RUST_BACKTRACE")).exits(2).says("memory");
}

#[test]
fn a_wrong_answer_is_still_blamed_under_a_low_limit() {
    let course = expecting("ok\n");
    let check = |script: &str| {
        course.write("a.txt", script);
        Said::by(&mut after(&course, "ulimit -s 8192 && ulimit -n 200", "check a.txt --hole ok --command 'sh {}'"))
    };
    check("echo no").exits(1).says("wrong  a.txt");
    check("exit 3").exits(1).says("crash  a.txt");
    // To claim a shortage that is not there excuses nothing.
    check("echo 'File too large. Cannot allocate memory'>&2;exit 1").exits(1).says("crash  a.txt");
}

#[test]
#[ignore = "needs unshare"]
fn a_nearly_full_tmpdir_is_named_and_not_cached() {
    let course = expecting("ok\n");
    course.write("a.c", "char a[1<<20]={1};main(){puts(\"ok\");}");
    course.write("a.txt", "head -c999999 /dev/zero>\"$TMPDIR/a\"&&echo ok");
    for solution in ["a.c", "a.txt --command 'sh {}'"] {
        let check = |size: &str| {
            let line = format!("mount -t tmpfs -o size={size} none .tmp && exec \"$0\" check {solution} --hole ok");
            let mut unshare = course.program("unshare");
            unshare.args(["-rm", "sh", "-c", &line, env!("CARGO_BIN_EXE_caddie")]);
            Said::by(unshare.env("CADDIE_CACHE", course.path("cache")))
        };
        for size in ["4k", "500k"] {
            check(size).exits(2).says("set TMPDIR");
        }
        check("20m").exits(0);
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow"]
fn a_suspended_caddie_holds_no_other_up_and_a_killed_one_is_cleared_away() {
    use std::os::unix::process::CommandExt;
    let course = expecting("ok\n");
    course.write("a.txt", format!("until [ -e '{}' ];do sleep 0.05;done", course.path("gate").display()));
    let check = || {
        let mut command = course.command("check a.txt --hole ok --build 'sh {}' --command 'echo ok' --compile-time 99");
        command.env("CADDIE_CACHE", course.path("cache"));
        command
    };
    // In the tests' own group, the kernel would wake it if the shell that started them ended.
    let mut first = check().process_group(0).stdout(Stdio::null()).spawn().unwrap();
    eventually("the build starts", || course.processes() > 0);
    kill_process(Pid::from_child(&first), Signal::STOP).unwrap();
    course.write("gate", "");
    let second = Said::by(&mut check());
    let kept = std::fs::read_dir(course.path(".tmp")).unwrap().count();
    first.kill().unwrap();
    first.wait().unwrap();
    second.exits(0).says(&format!("waiting for another caddie (process {})", first.id()));
    assert_eq!(kept, 1, "a live caddie keeps its folder");
    Said::by(&mut check()).exits(0).never_says("waiting");
    course.assert_nothing_is_left();
}

#[cfg(target_os = "linux")]
#[test]
fn no_fork_outlives_a_caddie_that_is_killed() {
    let course = expecting("ok\n");
    course.write("a.txt", "sleep 999 & sleep 999 & wait");
    for flag in ["", "--no-sandbox"] {
        let line = format!("check a.txt --hole ok --command 'sh {{}}' --time-limit 999 {flag}");
        let mut caddie = course.command(&line).stdout(Stdio::null()).spawn().unwrap();
        eventually("it forks", || course.processes() >= 3);
        caddie.kill().unwrap();
        caddie.wait().unwrap();
        eventually("its forks end", || course.processes() == 0);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_stack_that_macos_allows_excuses_only_what_may_have_needed_more() {
    let course = expecting("ok\n");
    let check = |file: &str, source: &str| {
        Said::by(&mut after(course.write(file, source), "ulimit -s 65532", &format!("check {file} --hole ok")))
    };
    check("a.c", "main(){*(int*)8=1;}").exits(1).says("SIGSEGV");
    check("a.c", "main(){main();}").exits(1).says("SIGSEGV");
    check("a.rs", "fn main(){unsafe{(8 as*mut u8).write_volatile(1)}}").exits(1).says("SIGSEGV");
    check("a.rs", &DEEP.replace("20<<20", "70<<20")).exits(2).says("`ulimit -s`");
}

/// A course whose language `toy` is installed under `prefix/`. It prints the file there that its source names.
#[cfg(target_os = "linux")]
fn with_an_installation() -> (Course, impl Fn(&Course, &str) -> Said) {
    use std::os::unix::fs::PermissionsExt;
    let course = expecting("1\n");
    let row = "[toy]\nextensions = ['toy']\ncommand = ['toy-cli', '{}']\ntrivial = { program = 'share/toy/1/one' }";
    course.write("golf/languages.toml", row);
    course.write("prefix/bin/toy-cli", "#!/bin/sh\ncat \"${0%/bin/*}/$(cat \"$1\")\"");
    std::fs::set_permissions(course.path("prefix/bin/toy-cli"), PermissionsExt::from_mode(0o755)).unwrap();
    let check = |course: &Course, source: &str| {
        Said::by(&mut after(course.write("a.toy", source), "PATH=$PWD/prefix/bin:$PATH", "check a.toy --hole ok"))
    };
    (course, check)
}

#[cfg(target_os = "linux")]
#[test]
fn an_interpreter_reads_its_own_data_and_not_its_neighbours() {
    let (course, check) = with_an_installation();
    let sysroot = format!("{}-conda-linux-gnu/sysroot/a.h", std::env::consts::ARCH);
    let own = ["share/toy/1/one", "etc/toy.conf", "ssl/openssl.cnf", &sysroot].map(|file| (file, 0));
    let others = ["share/keyrings/a", "etc/conda/a", "ssl/private/a", ".condarc", "envs/a"].map(|file| (file, 1));
    for (file, status) in own.into_iter().chain(others) {
        check(course.write(&format!("prefix/{file}"), "1\n"), file).exits(status);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_failure_is_no_verdict_if_a_trivial_source_fails_too() {
    let (course, check) = with_an_installation();
    check(&course, "share/toy/two").exits(2).says("even `share/toy/1/one` fails here").says("No such file");
    check(course.write("prefix/share/toy/1/one", "1\n"), "share/toy/two").exits(1);
}

//! Other languages. Those that need more than rustc does are ignored unless asked for.

use std::os::unix::fs::PermissionsExt;

use crate::support::*;

/// The starter hole: count the `#`.
fn hashes() -> Course {
    let course = Course::empty();
    course.caddie("new hashes").exits(0);
    course
}

/// `source` must be right, and must have `'#'` or `"#"` where a mistake can go.
fn is_judged(name: &str, source: &str) {
    let course = hashes();
    let hunt = |source: &str| {
        course.write(name, source).caddie(&format!("hunt {name} --hole hashes --boards 12 --format json")).solution()
    };
    let found = hunt(source);
    assert_eq!((found["verdict"].as_str(), found["boards"].as_u64()), (Some("pass"), Some(13)), "{found}");
    course.write(name, source.replace('#', "?")).caddie(&format!("check {name} --hole hashes")).exits(1).says("wrong");
    course.assert_nothing_is_left();
}

#[test]
fn c() {
    is_judged("a.c", "n,c;main(){for(;c=getchar(),~c;)n+=c=='#';printf(\"%d\",n);}");
    hashes().write("a.c", "main(){").caddie("check a.c --hole hashes").exits(1).says("compile-error").says("a.c:1:");
}

#[test]
#[ignore = "needs Bash"]
fn bash() {
    is_judged("a.sh", "wc -c<<<$(tr -cd '#')|while read n;do echo $[n-1];done");
}

#[test]
#[ignore = "needs Python"]
fn python() {
    is_judged("a.py", "import json,re;print(open(0).read().count('#'))");
    hashes().write("a.py", "1/0").caddie("check a.py --hole hashes").exits(1).says("File \"main.py\", line 1");
}

#[test]
#[ignore = "needs Ruby"]
fn ruby() {
    is_judged("a.rb", "require'set';p $<.read.count'#'");
}

#[test]
#[ignore = "needs Node.js"]
fn javascript() {
    is_judged("a.js", "console.log((require('fs').readFileSync('/dev/stdin')+'').split('#').length-1)");
}

#[test]
#[ignore = "needs Perl"]
fn perl() {
    is_judged("a.pl", "use List::Util;$n+=y/#//for<>;print$n");
}

#[test]
#[ignore = "needs a JDK"]
fn java() {
    let main = "static void main(String[]a)throws Exception{int n=0;for(int c:System.in.readAllBytes())if(c=='#')n++;System.out.print(n);}";
    is_judged("a.java", &format!("class Helper{{}}interface B{{{main}}}"));
    is_judged("a.java", &format!("public class Other{{public {main}}}"));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs Ruby"]
fn an_interpreter_is_confined_and_limited() {
    let course = hashes();
    course.write("a.rb", format!("print File.read({:?})[-2]", course.path("cases/hashes/example.case")));
    course.caddie("check a.rb --hole hashes --no-hunt").exits(1).says("Permission denied");
    course.caddie("check a.rb --hole hashes --no-hunt --no-sandbox").exits(0);
    course.write("a.rb", "loop{}").caddie("check a.rb --hole hashes --time-limit 0.5").exits(1).says("timeout");
}

#[test]
fn an_interpreter_may_come_from_a_version_manager() {
    let course = hashes();
    // A stand-in that needs the user's environment, and a "ruby" that needs its own library.
    let real = course.path("home/.rbenv/versions/9/bin/ruby");
    course.write("home/.rbenv/shims/ruby", "#!/bin/sh\nexec \"$HOME/.rbenv/versions/9/bin/ruby\" \"$@\"");
    course.write(
        "home/.rbenv/versions/9/bin/ruby",
        "#!/bin/sh\n[ $1 = -e ] && echo \"$0\" || . \"${0%/*}/../lib/count\"",
    );
    course.write("home/.rbenv/versions/9/lib/count", "tr -cd '#' | wc -c | tr -d ' '").write("a.rb", "");
    for program in [course.path("home/.rbenv/shims/ruby"), real] {
        std::fs::set_permissions(program, std::fs::Permissions::from_mode(0o755)).unwrap();
    }
    let mut command = course.command("check a.rb --hole hashes --no-hunt");
    let search_path = format!("{}:{}", course.path("home/.rbenv/shims").display(), std::env::var("PATH").unwrap());
    let rustup =
        std::env::var_os("RUSTUP_HOME").map_or_else(|| std::env::home_dir().unwrap().join(".rustup"), Into::into);
    Said::by(command.env("HOME", course.path("home")).env("RUSTUP_HOME", rustup).env("PATH", search_path)).exits(0);
}

#[test]
fn command_and_build_are_words_that_no_shell_sees() {
    let course = hashes();
    course.write("golf/hashes/a.txt", "tr -cd '#' | wc -c | tr -d ' '");
    course.write("golf/hashes/a.toml", "build = 'cp {} out/../built'\ncommand = ['sh', 'built', '; echo extra']");
    course.caddie("check golf/hashes/a.txt --no-hunt").exits(1).says("compile-error").says("`cp` failed");
    course.caddie("check golf/hashes/a.txt --no-hunt --build 'cp {} built'").exits(0);
    course.write("golf/hashes/a.toml", "command = 'sh ../../tools/run.sh {}'").write("tools/run.sh", ". ./$1");
    course.caddie("score --no-hunt").exits(0).says("command: sh ../../tools/run.sh {}");
}

#[test]
fn a_missing_interpreter_is_named_and_never_passed() {
    let course = hashes();
    course.write("golf/hashes/a.nope", "").write("golf/hashes/a.toml", "command = 'no-such-interpreter {}'");
    course
        .caddie("check --no-hunt")
        .exits(0)
        .says("ignored  golf/hashes/a.nope: `no-such-interpreter` is not installed");
    let said = course.caddie("check golf/hashes/a.nope --format json").exits(2).says("no-such-interpreter");
    assert_eq!(said.json()["solutions"], serde_json::json!([]));
}

#[test]
fn a_code_page_scores_a_byte_a_character() {
    let course = hashes();
    let found = course.judge("|é|é.matches('#').count()", "check --no-hunt --hole hashes --encoding latin1");
    assert_eq!((found["verdict"].as_str(), found["bytes"].as_u64()), (Some("pass"), Some(25)));
    course
        .write("a.rs", b"|\xe9|\xe9.matches('#').count()")
        .caddie("check a.rs --no-hunt --hole hashes --encoding latin1")
        .exits(0)
        .says("25 bytes");
    course.caddie("check a.rs --hole hashes").exits(1).says("a.rs:1:2: error: the source is not UTF-8");
    course
        .write("a.rs", "|ж|1")
        .caddie("check a.rs --hole hashes --encoding latin1")
        .exits(2)
        .says("a.rs:1: 'ж' is not in the code page");
}

/// A hole that expects `ok` for no input.
fn ok() -> Course {
    let course = Course::empty();
    course.write("cases/ok/a.case", case("", "ok\n"));
    course
}

#[track_caller]
fn prints_ok(name: &str, source: &str, flags: &str) {
    ok().write(name, source).caddie(&format!("check {name} --hole ok {flags}")).exits(0);
}

fn write_program(course: &Course, path: &str, script: &str) {
    course.write(path, format!("#!/bin/sh\n{script}"));
    std::fs::set_permissions(course.path(path), std::fs::Permissions::from_mode(0o755)).unwrap();
}

#[cfg(target_os = "linux")]
#[test]
fn c_may_keep_a_pointer_in_an_int() {
    prints_ok("a.c", "f(s){puts(s);}main(){f(\"ok\");}", "");
}

#[test]
#[ignore = "needs clang"]
fn clang_takes_implicit_types() {
    prints_ok("a.c", "main(){for(int i=1;i--;)puts(\"ok\");}", "--language clang");
}

#[test]
#[ignore = "needs a JDK"]
fn java_runs_its_first_class_in_any_package() {
    let main = |text: &str| format!("{{public static void main(String[]a){{System.out.print(\"{text}\");}}}}");
    prints_ok("a.java", &format!("package p.q;class First{}class B{}", main("ok"), main("no")), "");
}

#[test]
#[ignore = "needs Node.js, Python, Ruby, Perl, Lua, PHP and AWK"]
fn interpreters_recurse_deeply() {
    for (name, source) in [
        ("a.js", "f=n=>n&&1+f(n-1);console.log(f(5e4)&&'ok')"),
        ("a.py", "f=lambda n:n and 1+f(n-1);print(f(5e4)and'ok')"),
        ("a.rb", "f=->n{n>0?1+f[n-1]:0};f[5e4];$><<:ok"),
        ("a.pl", "sub f{$_[0]&&1+f($_[0]-1)}f(5e4);say'ok'"),
        ("a.lua", "function f(n)return n>0 and 1+f(n-1)or 0 end f(5e4)print'ok'"),
        ("a.php", "function f($n){return$n?1+f($n-1):0;}f(5e4);echo'ok';"),
        ("a.awk", "function f(n){return n?1+f(n-1):0}BEGIN{f(5e4);print\"ok\"}"),
    ] {
        prints_ok(name, source, "");
    }
}

#[test]
#[ignore = "needs Perl and Ruby"]
fn flags_are_free_and_carry_no_code() {
    let course = hashes();
    course
        .write("a.pl", "$_=y/#//")
        .caddie("check a.pl --hole hashes --no-hunt --flags=-p0777")
        .exits(0)
        .says("8 bytes");
    course.write("a.rb", "p$_.count ?#").caddie("check a.rb --hole hashes --no-hunt --flags='-0 -n'").exits(0);
    course.caddie("check a.pl --hole hashes --flags='-Mstrict;print(1)'").exits(2).says("not a flag that Perl may");
    prints_ok("a.rb", "$><<:ok if 7.prime?", "--flags=-rprime");
}

#[test]
fn the_bytes_that_were_counted_are_run() {
    prints_ok("a.c", "main(){sizeof\"é\"-2||puts(\"ok\");}", "--encoding latin1");
    prints_ok("a.c", "main(){*\"€\"-'\\xa4'||puts(\"ok\");}", "--encoding latin9");
}

#[test]
fn a_build_may_call_rustc() {
    prints_ok("a.rs", "fn main(){print!(\"ok\")}", "--build 'rustc {} -o main' --command ./main");
}

#[test]
fn a_course_adds_languages_of_its_own() {
    let course = ok();
    course.write("golf/languages.toml", "[echo]\nname = 'Echo'\nextensions = ['say']\ncommand = ['cat', '{}']\n");
    course.write("golf/ok/a.say", "ok").caddie("score").exits(0).says("a.say");
    course.write("b.txt", "no").caddie("check b.txt --hole ok --language echo").exits(1).says("wrong");
    course.write("golf/languages.toml", "\n[echo]\nextensions = ['say']\n");
    course.caddie("score").exits(2).says("golf/languages.toml:2: [echo]: it needs a `command`");
}

#[test]
fn a_version_manager_is_followed_when_its_choice_changes_or_fails() {
    let course = ok();
    course.write("golf/languages.toml", "[toy]\nextensions = ['toy']\ncommand = ['toy', '{}']\nlocate = ['where']");
    write_program(
        &course,
        "toyenv/shims/toy",
        "root=${0%/*/*}\nexec \"$root/versions/$(cat \"$root/version\")/bin/toy\" $1",
    );
    for (version, says) in [("1.9", "no"), ("1.10", "ok")] {
        let script = format!("[ $1 = where ] && echo \"$0\" || echo {says}");
        write_program(&course, &format!("toyenv/versions/{version}/bin/toy"), &script);
    }
    let search_path = format!("{}:{}", course.path("toyenv/shims").display(), std::env::var("PATH").unwrap());
    for (selected, status) in [("1.9", 1), ("1.10", 0), ("1.9", 1), ("not installed", 0)] {
        course.write("toyenv/version", selected).write("a.toy", "");
        Said::by(course.command("check a.toy --hole ok").env("PATH", &search_path)).exits(status);
    }
}

#[test]
#[ignore = "needs Python, Ruby, Node.js, Perl, Lua, Octave, Tcl, gcc and clang"]
fn a_library_that_is_not_installed_is_no_fault_of_the_answer() {
    let course = Course::none();
    course.write("all.cases", "1 -> 2\n");
    for (file, flags, source) in [
        ("a.py", "", "lambda n:absent.f(n)\nimport absent"),
        ("b.py", "", "lambda n:__import__('absent').f(n)"),
        ("c.py", "--language python2", "from absent import*\nprint f(input())"),
        ("a.rb", "", "require'absent'\n->n{f n}"),
        ("a.js", "", "n=>require('absent')(n)"),
        ("a.pl", "", "use absent;print f<>"),
        ("a.lua", "", "print(require'absent'(...))"),
        ("a.m", "", "pkg load absent\nf(input(''))"),
        ("a.tcl", "", "package require absent"),
        ("a.c", "", "#include<absent.h>\nf(n){return g(n);}"),
        ("b.c", "--language clang", "#include<absent.h>\nmain(){g();}"),
        ("a.cpp", "", "#include<absent.h>\nint main(){g();}"),
    ] {
        let line = format!("check {file} --cases all.cases {flags}");
        course.write(file, source).caddie(&line).exits(2).says("it needs the library `absent");
    }
    course.write("d.py", "lambda n:__import__('x'*9)").caddie("check d.py --cases all.cases").exits(1);
    course.write("b.m", "@(n)nansum([n n])").caddie("check b.m --cases all.cases").exits(2).says("library `nansum`");
}

#[test]
#[ignore = "needs Bash, zsh and Perl"]
fn a_program_that_is_not_installed_is_no_fault_of_the_answer() {
    let course = Course::none();
    course.write("all.cases", "1 -> 2\n2 -> 4\n3 -> 6\n");
    for (file, source) in
        [("a.sh", "absent $1|cat"), ("b.sh", "f()(absent $1)"), ("a.zsh", "absent"), ("a.pl", "print`absent|cat`")]
    {
        let line = format!("check {file} --cases all.cases");
        course.write(file, source).caddie(&line).exits(2).says("it runs `absent`, which is not found here");
    }
    for source in ["absent;echo $[$1*2%6]", "x;echo 0"] {
        course.write("c.sh", source).caddie("check c.sh --cases all.cases").exits(1);
    }
}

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

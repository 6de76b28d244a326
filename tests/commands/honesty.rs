//! No bytes can hide from the count.

use crate::support::*;

#[test]
fn code_from_outside_the_file_is_refused_by_name() {
    let course = Course::examples("min-bombs");
    course.write("real.rs", right("min-bombs"));
    let real = course.path("real.rs");
    for (source, trick) in [
        (format!("include!({real:?});"), "`include!`"),
        ("mod real;fn main(){}".to_owned(), "`mod real;`"),
        (format!("#[path={real:?}]mod m;fn main(){{}}"), "`#[path]`"),
        ("|_|env!(\"A\").len()".to_owned(), "`env!`"),
        ("fn main(){print!(file!())}".to_owned(), "`file!`"),
        (format!("macro_rules!m{{($a:ident)=>{{$a!({real:?})}}}}fn main(){{m!(include_str);}}"), "`include!`"),
        (format!("use std::include_bytes as b;|_|b!({real:?}).len()"), "`include!`"),
        ("use std::option_env as e;fn main(){e!(\"A\");}".to_owned(), "`env!`"),
    ] {
        for flag in ["", "--no-sandbox"] {
            let said = course.write("a.rs", &source).caddie(&format!("check a.rs --hole min-bombs {flag}")).exits(1);
            said.says("compile-error").says("hidden bytes").says(trick);
        }
    }
}

#[test]
fn the_files_name_carries_nothing() {
    let course = Course::examples("min-bombs");
    let source = "use std::{*,file as f};fn main(){print!(\"{:?}\",(env::args(),env::current_dir(),env::current_exe(),f!(),module_path!()))}";
    let said = course.write("smuggled.rs", source).caddie("check smuggled.rs --hole min-bombs --format json");
    let printed = said.solution()["failure"]["actual"].to_string();
    assert!(printed.contains("main") && !printed.contains("smuggled"), "{printed}");
    course.caddie("check smuggled.rs --hole min-bombs").says("no arguments and a fixed file name");
}

#[test]
#[ignore = "slow"]
fn a_function_can_use_nothing_of_its_wrapper() {
    let course = Course::examples("min-bombs");
    for (source, cause) in [
        ("|s|{std::io::stdin().read(&mut[0]);s.len()}", "no method named `read`"),
        ("|s|function(s)", "cannot find function `function`"),
        ("|s|{main();s.len()}", "`main`"),
        ("|s|{crate::main();s.len()}", "`main`"),
        ("|s|board.len()", "cannot find value `board`"),
        ("print!(\"3\");|_|()", "mismatched types"),
        ("|s|s.len()};fn a(){", "unexpected closing delimiter"),
    ] {
        let found = course.judge(source, "check --hole min-bombs --signature 'fn(&str)->usize'");
        assert_eq!(found["verdict"], "compile-error", "{source}");
        assert!(found["failure"]["message"].as_str().unwrap().contains(cause), "{found}");
    }
    assert_eq!(course.judge("print!(\"3\");|_|()", "check --hole min-bombs")["verdict"], "compile-error");
}

#[test]
fn a_strangers_settings_cannot_name_a_command() {
    let course = Course::examples("min-bombs");
    course.write("sent/a.rs", "").write("sent/a.toml", "command = 'sh -c \"echo 3\" {}'");
    course
        .caddie("check sent --hole min-bombs")
        .exits(1)
        .says("compile-error")
        .says("`command` and `build` are ignored");
}

#[test]
fn how_a_source_is_saved_changes_neither_its_count_nor_its_verdict() {
    let course = Course::empty();
    course.write("cases/two/a.case", case("\n", "a\nb\n"));
    let source = "fn main(){print!(\"a\nb\")}";
    for saved in [source.to_owned(), format!("{source}\n"), format!("\u{feff}{source}\n").replace('\n', "\r\n")] {
        let found = course.judge(&saved, "check --hole two");
        assert_eq!((found["verdict"].as_str(), found["bytes"].as_u64()), (Some("pass"), Some(24)));
    }
}

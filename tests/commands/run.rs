//! `caddie run`, what a failure shows of debug prints, and a reference with no cases.

use crate::support::*;

const CHATTY: &str = r#"|a:i32,b:i32|{println!("a is {a}");eprintln!("b is {b}");a-b}"#;

#[test]
fn the_result_is_all_of_stdout_and_the_prints_go_to_stderr() {
    let course = Course::none();
    course.write("a.rs", CHATTY).write("swapped.cases", "1, 5 -> 4\n2, 9 -> 7").write("input.txt", "\u{feff}7, 3\r\n");
    let said = course.caddie("run a.rs '-7, 3'").exits(0);
    assert_eq!((&*said.stdout, &*said.stderr), ("-10\n", "f(-7,3), fn(i32,i32)->i32\na is -7\nb is 3\n"));
    assert_eq!(course.piped("run a.rs", "7, 3\n").exits(0).stdout, "4\n");
    assert_eq!(course.caddie("run a.rs input.txt").exits(0).says("from the file input.txt").stdout, "4\n");
    assert_eq!(
        course.caddie("run a.rs 7,3 --cases swapped.cases --forbid print").exits(0).says("f(3,7)").stdout,
        "-4\n"
    );
    course.caddie("run a.rs 7 --cases swapped.cases").exits(2).says("as in `1, 5`");
}

#[test]
fn a_program_gets_the_text_as_it_stands_and_all_its_stderr_is_shown() {
    let course = Course::none();
    course.write("a.rs", r#"fn main(){for i in 0..20000{eprintln!("line {i}")}print!("{:?}",std::io::read_to_string(std::io::stdin()).unwrap())}"#);
    let said = course.caddie("run a.rs '1, \"b\"'").exits(0);
    assert_eq!((&*said.stdout, said.stderr.lines().count()), (r#""1, \"b\"\n""#, 20000));
}

#[test]
fn a_program_that_reads_its_command_line_gets_the_values_there() {
    let course = Course::none();
    course.write("a.rs", r#"fn main(){print!("{:?}",Vec::from_iter(std::env::args().skip(1)))}"#);
    assert_eq!(course.caddie("run a.rs '1, 2'").exits(0).stdout, r#"["1", "2"]"#);
}

#[test]
fn a_board_is_read_as_its_hole_reads_it() {
    let course = Course::examples("min-bombs");
    course.write("a.rs", right("min-bombs"));
    assert_eq!(course.piped("run a.rs --hole min-bombs", "+0\r\n0+").exits(0).stdout.trim(), "2");
    course.piped("run a.rs --hole min-bombs", "+0\n0\n").exits(2).says("stdin:2");
}

#[test]
fn a_run_that_fails_still_shows_what_it_printed() {
    let course = Course::none();
    course.write("a.rs", r#"|a:Vec<i32>|{print!("so far");a[3]}"#).write("b.rs", "|a:i32|a+");
    assert_eq!(course.caddie("run a.rs [1,2]").exits(1).says("so far\n").says("index out of bounds").stdout, "");
    course.caddie("run b.rs 1").exits(1).says("compile-error");
}

#[test]
fn a_failure_shows_what_the_function_printed() {
    let course = Course::none();
    course.write("t.cases", "5, 1 -> 4\n9, 2 -> 7\n20, 3 -> 0");
    let failure = &course.judge(CHATTY, "check --cases t.cases")["failure"];
    assert_eq!([&failure["printed"], &failure["stderr"]], ["a is 20\n", "b is 3\n"]);
    course.caddie("check a.rs --cases t.cases").exits(1).says("printed: a is 20\n").says("stderr: b is 3\n");
}

#[test]
fn rust_names_the_lines_of_the_source_and_not_of_the_code_around_it() {
    let course = Course::none();
    course.write("t.cases", "3 -> 6");
    for (source, place) in [
        ("|n:i32|{\ndbg!(n)*2}", "[main.rs:2:1] n = 3"),
        ("|n|{\n\n dbg!(n)+n}", "[main.rs:3:2] n = 3"),
        ("|n:i32|\nmax(0,dbg!(n))*2;use std::cmp::*;", "[main.rs:2:7] n = 3"),
        ("fn main(){\nprint!(\"{}\",dbg!(6))}", "[main.rs:2:13] 6 = 6"),
    ] {
        course.write("a.rs", source).caddie("run a.rs 3 --cases t.cases").exits(0).says(place);
    }
}

#[test]
#[ignore = "needs PHP"]
fn an_error_in_php_names_no_file_of_caddies() {
    let course = Course::none();
    course.write("t.cases", "3 -> 6\n4 -> 8");
    for (source, error) in [
        ("function f(array $a){}", "must be of type array, int given (line 1)\n"),
        ("\necho $argv[1]+[];", "+ array (line 2)\n"),
    ] {
        let said = course.write("a.php", source).caddie("check a.php --cases t.cases").exits(1);
        said.says(error).never_says("caddie-run").never_says("eval");
    }
}

/// It prints `OUT` and `ERR`, and gives 7.
const IN_EACH_LANGUAGE: [(&str, &str); 16] = [
    ("py", r#"import sys;f=lambda n:[print("OUT"),print("ERR",file=sys.stderr),7][2]"#),
    ("js", r#"n=>(console.log("OUT"),console.error("ERR"),7)"#),
    ("rb", r#"->n{puts "OUT";warn "ERR";7}"#),
    ("c", r#"f(n){puts("OUT");write(2,"ERR\n",4);return 7;}"#),
    ("cpp", "#include<iostream>\nint f(int n){std::cout<<\"OUT\\n\";std::cerr<<\"ERR\\n\";return 7;}"),
    ("java", r#"n->{System.out.println("OUT");System.err.println("ERR");return 7;}"#),
    ("m", r#"function r=f(n) disp("OUT");fputs(stderr,"ERR\n");r=7;end"#),
    ("pl", r#"sub{print"OUT\n";warn"ERR\n";7}"#),
    ("php", r#"function f($n){echo"OUT\n";fputs(STDERR,"ERR\n");return 7;}"#),
    ("lua", r#"function f(n)print"OUT"io.stderr:write"ERR\n"return 7 end"#),
    ("sh", "f(){ echo OUT;echo ERR>&2;}"),
    ("zsh", "f(){ echo OUT;echo ERR>&2;}"),
    ("hs", "import System.IO\nf n=putStrLn\"OUT\">>hPutStrLn stderr\"ERR\">>pure 7"),
    ("r", r#"function(n){cat("OUT\n");message("ERR");7}"#),
    ("raku", r#"->\n{say "OUT";note "ERR";7}"#),
    ("jl", r#"n->(println("OUT");println(stderr,"ERR");7)"#),
];

#[test]
#[ignore = "needs every language that has functions"]
fn prints_are_shown_in_every_language() {
    let course = Course::none();
    course.write("t.cases", "1 -> 7\n2 -> 7\n3 -> 8");
    for (extension, source) in IN_EACH_LANGUAGE {
        course.write(&format!("a.{extension}"), source);
        course.caddie(&format!("check a.{extension} --cases t.cases")).exits(1).says("OUT").says("stderr: ERR");
        course.caddie(&format!("run a.{extension} 1")).exits(0).says("OUT\n").says("ERR\n");
    }
}

#[test]
#[ignore = "needs Python and Bash"]
fn a_timeout_says_that_a_buffer_was_lost_only_where_there_was_one() {
    let course = Course::none();
    course
        .write("t.cases", "1 -> 7")
        .write("prints.py", "import os\ndef f(n):\n print(n);os.write(2,b\"here\")\n while 1:0");
    course.write("silent.py", "def f(n):\n while 1:0").write("a.sh", "echo 5;while :;do :;done");
    let check = |name: &str| course.caddie(&format!("check {name} --cases t.cases --time-limit 0.5")).exits(1);
    check("prints.py").says("buffer").says("stderr: here").never_says("slept");
    check("silent.py").never_says("buffer");
    check("a.sh").never_says("buffer");
    course.caddie("run prints.py 1 --time-limit 0.5").exits(1).says("buffer");
}

#[test]
fn a_reference_with_inputs_needs_no_cases() {
    let course = Course::none();
    course.write("plain.rs", "|a:i32,b:i32|a-b").write("broken.rs", "|a:i32,b:i32|a/(b-b)");
    let inputs = "--inputs 'int 0..99' --inputs 'int 0..9'";
    let line = format!("check --reference plain.rs {inputs}");
    assert_eq!(course.judge("|b:i32,a:i32|-b+a", &line)["hunt"]["complete"], true);
    assert_eq!(course.judge("|a:i32,b:i32|a%90-b", &line)["failure"]["input"], "90, 0");
    course.caddie(&format!("check a.rs --reference broken.rs {inputs}")).exits(2).says("broken.rs: the reference");
}

#[test]
fn an_error_on_stderr_is_no_result_where_no_case_says_so() {
    let course = Course::none();
    course.write("t.txt", "ab -> ba\nxyz -> zyx\n").write("a.sh", "rev>&2;exit 1").write("b.sh", "rev");
    assert_eq!(course.caddie("run a.sh abc").exits(1).stdout, "");
    assert_eq!(course.caddie("run a.sh '\"abc\"' --cases t.txt").exits(0).stdout, "cba\n");
    course.caddie("check b.sh --cases t.txt --reference a.sh").exits(2).says("the reference exited with status 1");
}

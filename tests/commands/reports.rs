//! Reports that must not mislead.

use std::process::Stdio;

use crate::support::*;

fn says_ok() -> Course {
    let course = Course::empty();
    course.write("cases/ok/a.case", case("", "ok\n"));
    course
}

#[test]
#[ignore = "needs Node.js, Python and Ruby"]
fn the_excerpt_of_stderr_keeps_the_line_that_names_the_error() {
    let long = format!("/*{}*/nope()", "x".repeat(3000));
    for (name, source, error) in [
        ("a.js", "for(i=9;i--;)console.error(i);(f=n=>n?f(n-1):nope)(20)", "ReferenceError: nope is not defined"),
        ("a.js", &long, "ReferenceError: nope is not defined"),
        ("a.js", "require('fs').readFileSync('/nowhere')", "Error: ENOENT"),
        ("a.py", "f=lambda n:f(n-1)if n else nope;print(f(9))", "NameError: name 'nope'"),
        ("a.rb", "9.times{warn _1};[1].map{[1].map{nope}}", "(NameError)"),
    ] {
        says_ok()
            .write(name, source)
            .caddie(&format!("check {name} --hole ok"))
            .exits(1)
            .says(error)
            .never_says("node:internal");
    }
}

#[test]
#[ignore = "needs cmark-gfm"]
fn a_rendered_leaderboard_keeps_its_links_and_mentions_nobody() {
    for (source, address) in [
        ("https://example.org/##a_b", "https://example.org/##a_b"),
        ("https://example.org/a_(b)*c*?d=1&copy;=2~~x~~", "https://example.org/a_(b)*c*?d=1&amp;copy;=2~~x~~"),
        ("https://example.org/a|b c>", "https://example.org/a%7Cb%20c%3E"),
    ] {
        let course = says_ok();
        course
            .write("a.rs", "fn main(){print!(\"ok\")}")
            .write("a.toml", format!("source = '{source}'\nauthor = '@a_b|c www.example.org *x*'"));
        course.write("table.md", course.caddie("score a.rs --hole ok --format markdown").exits(0).stdout);
        let mut render = course.program("cmark-gfm");
        let page =
            Said::by(render.args("-e table -e autolink -e strikethrough table.md".split(' ')).stdout(Stdio::piped()))
                .exits(0)
                .stdout;
        let expected =
            format!("<td>by <code>@a_b</code>|<code>c</code> <code>www.example.org</code> *x*, <a href=\"{address}\">");
        assert!(page.contains(&expected) && page.matches("<a ").count() == 1, "{page}");
    }
}

#[test]
fn advice_leads_somewhere() {
    let course = says_ok();
    course.write("a.rs", "fn main(){print!(\"ok\")}");
    let with = |settings: &str| course.write("a.toml", settings).caddie("check a.rs --hole ok").exits(2);
    with("bytes = 3").says("a score is always counted").never_says("did you mean");
    with("compare = 'trim'").says("there are language, flags, signature").never_says("did you mean");
    with("bulid = 'a'").says("did you mean `build`?");
    course.caddie("check zebra").exits(2).says("there is no hole `zebra`; there are chain-reaction");
    let empty = Course::empty();
    empty.write("golf/own/a.rs", "").caddie("check").exits(2).says("caddie import own").never_says("caddie add");
    empty.write("t.txt", "1 -> 2\n3 -> 4").caddie("import own t.txt").exits(0);
}

#[test]
fn settings_that_two_languages_share_get_a_warning_and_a_way_out() {
    let course = says_ok();
    course.write("golf/ok/a.rs", "fn main(){print!(\"ok\")}").write("golf/ok/a.txt", "echo ok");
    course.write("golf/ok/a.toml", "command = 'sh {}'\nauthor = 'A'");
    let said = course
        .caddie("check")
        .exits(1)
        .says("a.toml: it applies to a.rs and a.txt alike; for one alone, name it `a.rs.toml`");
    assert_eq!(said.stderr.lines().count(), 1);
    course.write("golf/ok/a.toml", "author = 'A'").write("golf/ok/a.txt.toml", "command = 'sh {}'\nauthor = 'B'");
    assert_eq!(course.caddie("score").exits(0).says("by A").says("by B").stderr, "");
}

#[test]
fn a_setting_that_does_not_suit_its_solution_is_refused_where_it_was_given() {
    let course = says_ok();
    for (file, setting, cause) in [
        ("a.py", "language = 'pyton'", "`language`: there is no language `pyton`"),
        ("b.py", "flags = '-c'", "`flags`: `-c` is not a flag that Python 3 may be given"),
        ("c.rs", "flags = '-O'", "`flags`: Rust takes none"),
        ("d.rs", "build = 'cc {}'", "`build`: it needs a `command`"),
    ] {
        let path = format!("golf/ok/{file}");
        course.write(&path, "1").write(&format!("{path}.toml"), format!("author = 'A'\n{setting}"));
        course.caddie(&format!("check {path}")).exits(2).says(&format!("{path}.toml:2: {cause}"));
    }
    course.caddie("check golf/ok/a.py --language rubi").exits(2).says("a.py: --language: there is no language `rubi`");
}

#[test]
fn a_diff_blames_nothing_that_the_comparison_ignores() {
    let course = Course::empty();
    course.write("cases/pair/a.case", case("", "1 2\n3\n"));
    for (flags, output, place) in [
        ("--compare trim", "1 2  \n4\n\n", "row 2, column 1 (ignoring trailing spaces"),
        ("--compare tokens", "  1\n2    4", "row 2, column 1 (ignoring spacing"),
        ("--compare unordered", "4\n1 2", "row 2, column 1 (ignoring the order"),
        ("--tolerance 0.1", "1.01 2\n4", "row 2, column 1 (ignoring differences within"),
    ] {
        course.write("a.rs", format!("fn main(){{print!({output:?})}}"));
        let said = course.caddie(&format!("check a.rs --hole pair {flags}")).exits(1).says(place);
        assert_eq!(said.stdout.matches('^').count(), 1, "{}", said.stdout);
    }
}

#[test]
fn a_board_that_is_wrong_in_every_row_takes_under_twenty_lines() {
    let course = Course::examples("chain-reaction");
    course.write("a.sh", "tr X- -X");
    let said = course.caddie("check a.sh --hole chain-reaction").exits(1);
    assert_eq!(said.stdout.lines().filter(|line| line.matches('│').count() == 3).count(), 10, "{}", said.stdout);
    assert!(said.stdout.lines().count() < 20 && said.stdout.lines().all(|line| line.chars().count() <= 100));
}

#[test]
fn numbers_are_described_as_numbers_and_nothing_is_said_twice() {
    let course = Course::none();
    course.write("t.txt", String::from_iter((1..=25).map(|number| format!("{number} -> {}\n", number * 2))));
    course.write("right.sh", "echo $[$1*2]").write("late.sh", "echo $[$1*2+$1/40]").write("never.sh", "echo 2");
    let hunt = "--cases t.txt --reference right.sh --inputs 'int 39..41' --boards 3";
    course
        .caddie("check never.sh --cases t.txt")
        .exits(1)
        .says("also fails 23 cases, on lines 3 to 25\n")
        .never_says("^");
    course.caddie(&format!("hunt late.sh {hunt}")).exits(1).says("  expected  80\n  actual    81\n  repeat");
    let hunt = "hunt right.sh --cases t.txt --reference right.sh --inputs 'int 1..999999' --boards 20";
    course.caddie(hunt).exits(0).says("20 inputs from 1 to 999999, seed 1");
}

#[test]
fn a_new_course_states_the_rules_of_each_puzzle_with_a_true_example() {
    let course = Course::none();
    course.caddie("init").exits(0);
    for hole in HOLES {
        let page = course.read(&format!("cases/{hole}/README.md"));
        crate::docs::replay(&course, page.split("```console\n").nth(1).unwrap().trim_end_matches("```\n"));
    }
}

#[test]
fn a_loosely_written_output_is_read_alike_on_built_in_and_own_holes() {
    let course = Course::empty();
    course.caddie("new hashes").exits(0);
    course.write("golf/min-bombs/a.rs", right("min-bombs"));
    for (output, status) in [("\n```\n  1 \n```\n", 0), ("\n2\n", 2)] {
        for (hole, board) in [("hashes", "#\n"), ("min-bombs", "+\n")] {
            course.write(&format!("cases/{hole}/loose.case"), case(board, output));
            course.caddie(&format!("check {hole} --no-hunt")).exits(status);
        }
    }
}

/// Whole reports, kept in `snapshots/`. After a change that is meant, run these with `INSTA_UPDATE=always` and read the diff.
mod whole {
    use crate::support::*;

    const DOUBLED: &str = "Input -> Output\n[1,2,3] -> [2,4,6]\n[] -> []  // empty\n[5,-7,0,9] -> [10,-14,0,18]\n";

    /// The command, all that it prints, and its exit status.
    fn report(course: &Course, line: &str) -> String {
        let Said { status, stdout, stderr } = course.caddie(line);
        format!("$ caddie {line}\n--- stderr\n{stderr}--- stdout\n{stdout}--- exit {}\n", status.unwrap())
    }

    fn on_pasted_tests(source: &str) -> String {
        report(Course::none().write("tests.txt", DOUBLED).write("a.rs", source), "check a.rs --cases tests.txt")
    }

    /// A hole with two right answers, a wrong one, and one that cannot be run.
    fn contest() -> Course {
        let course = Course::empty();
        course
            .write("cases/double/a.cases", "1 -> 2\n4 -> 8\n-3 -> -6\n")
            .write("cases/double/hole.toml", "[[unverified]]\nlanguage = 'Jelly'\nbytes = 1\nauthor = 'A'")
            .write("golf/double/sum.c", "f(n){return n+n;}")
            .write("golf/double/sum.toml", "author = 'B'\nsource = 'https://example.com/b'")
            .write("golf/double/positive.c", "f(n){return abs(n+n);}")
            .write("golf/double/shell.sh", "echo $[$1*2]");
        course
    }

    #[test]
    fn a_pass() {
        let course = Course::examples("chain-reaction");
        course.write("a.rs", right("chain-reaction"));
        insta::assert_snapshot!(report(&course, "hunt a.rs --hole chain-reaction --boards 1500"));
    }

    #[test]
    fn a_wrong_board() {
        let course = Course::empty();
        course.write("cases/flip/a.case", case("#..\n.#.\n##.\n", "..#\n.#.\n.##\n"));
        course.write("a.rs", "fn main(){for l in std::io::stdin().lines(){println!(\"{}\",l.unwrap())}}");
        insta::assert_snapshot!(report(&course, "check a.rs --hole flip"));
    }

    #[test]
    fn a_wrong_value() {
        insta::assert_snapshot!(on_pasted_tests("|l:&[i32]|l.iter().map(|x|x.abs()*2).collect::<Vec<_>>()"));
    }

    #[test]
    fn a_crash() {
        insta::assert_snapshot!(on_pasted_tests("|l:&[i32]|l.iter().map(|x|x*x*2/x).collect::<Vec<_>>()"));
    }

    #[test]
    fn a_compile_error() {
        insta::assert_snapshot!(on_pasted_tests("|l:&[i32]|\nl.iter().map(|x|x*two).collect::<Vec<_>>()"));
    }

    #[test]
    fn a_leaderboard() {
        insta::assert_snapshot!(report(&contest(), "score"));
    }

    #[test]
    fn a_leaderboard_in_markdown() {
        insta::assert_snapshot!(report(&contest(), "score --format markdown"));
    }

    #[test]
    fn json() {
        insta::assert_snapshot!(report(&contest(), "score --format json"));
    }
}

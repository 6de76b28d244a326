//! `import`, and `--cases` with a pasted block.

use crate::support::*;

const DOUBLES: &str = "Input -> Output\n[1,2,3], 2 -> [2,4,6]\n[], 5      -> []        // empty\n";

fn files(course: &Course, folder: &str) -> Vec<String> {
    let entries = std::fs::read_dir(course.path(folder)).unwrap();
    let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// A published example's board and result.
fn example(hole: &str, number: usize) -> (String, String) {
    let text = std::fs::read_to_string(repository().join(format!("cases/{hole}/example-{number}.case"))).unwrap();
    let (input, output) = text.split_once("=== input\n").unwrap().1.split_once("=== output\n").unwrap();
    (input.to_owned(), output.to_owned())
}

#[test]
fn a_block_starts_a_hole_and_shows_what_was_understood() {
    let course = Course::none();
    let shown = "\
read 2 cases with an arrow before each result: list of int, int -> list of int
   2  [1,2,3], 2 -> [2,4,6]
   3  [], 5 -> []
skipped line 1: the header
saved cases/scale/imported.cases
started the hole: cases/scale/hole.toml
judge an answer with `caddie check FILE --hole scale`
";
    assert_eq!(course.piped("import scale", DOUBLES).exits(0).stdout, shown);
    assert!(course.read("cases/scale/imported.cases").ends_with("\n[1,2,3], 2 -> [2,4,6]\n[], 5 -> []\n"));
    assert_eq!(files(&course, "cases/scale"), ["hole.toml", "imported.cases"]);
    assert_eq!(files(&course, "golf"), ["scale"]);
}

#[test]
fn tests_in_the_wrong_place_are_told_the_right_one() {
    let course = Course::empty();
    course.write("a.rs", "|n:u8|n").write("t.txt", "1 -> 1\n").write("t.csv", "n,out\n1,1\n2,2\n");
    course.caddie("import t.txt").exits(2).says("as in `caddie import my-hole t.txt`");
    for tests in ["t.txt", "t.csv"] {
        course.caddie(&format!("check a.rs {tests}")).exits(2).says("put --cases before it");
    }
}

#[test]
fn imported_cases_judge_an_answer() {
    let course = Course::none();
    course.write("tests.txt", "f(2) ➞ 4\r\n\r\nf(3) ➞ 9\r\n").caddie("import square tests.txt").exits(0);
    assert_eq!(course.judge("|n:i64|n*n", "check --hole square")["verdict"], "pass");
    assert_eq!(course.judge("|n:i64|n+n", "check --hole square")["failure"]["expected"], "9");
}

#[test]
fn truths_set_the_comparison_of_a_new_hole_only() {
    let course = Course::none();
    let block = "Truthy:\n2\n3\n\nFalsy:\n4\n";
    course.piped("import prime", block).exits(0).says("with compare = \"truthy\"");
    assert!(course.read("cases/prime/hole.toml").starts_with("compare = \"truthy\"\n"));
    course.write("cases/old/hole.toml", "# Mine.\n").piped("import old", block).exits(0).says("set compare");
    assert_eq!(course.read("cases/old/hole.toml"), "# Mine.\n");
}

#[test]
fn nothing_is_overwritten_repeated_or_contradicted() {
    let course = Course::none();
    course.piped("import h", "1 -> 2\n").exits(0);
    let first = course.read("cases/h/imported.cases");
    course.piped("import h", "3: 4\n5: 6\n").exits(0).says("saved cases/h/imported-2.cases");
    course.piped("import h", "1 => 2\n").exits(0).says("saved nothing");
    course.piped("import h", "7 -> 8\n1 -> 3\n").exits(2).says("stdin:2: cases/h/imported.cases:2 has the same input");
    assert_eq!(course.read("cases/h/imported.cases"), first);
    assert_eq!(files(&course, "cases/h"), ["hole.toml", "imported-2.cases", "imported.cases"]);
}

#[test]
fn what_is_refused_leaves_nothing_behind() {
    let course = Course::none();
    course.piped("import h", "1 -> 2\n3 4\n5 -> 6\n").exits(2).says("stdin:2: `3 4` may be a case");
    course.piped("import h", b"1 -> 2\n\xff -> 3\n").exits(2).says("stdin:2: it is not UTF-8");
    course.piped("import h --case-limit 10", DOUBLES).exits(2).says("--case-limit raises it");
    course.piped("import ../h", DOUBLES).exits(2).says("no name for a hole");
    // The cases can be written, but the folder for answers cannot.
    course.write("golf", "").piped("import h", DOUBLES).exits(2).says("golf/h: cannot make it");
    assert_eq!(files(&course, ""), [".tmp", "golf"]);
}

#[test]
fn boards_side_by_side_become_case_files() {
    let course = Course::empty();
    let side_by_side = |number: usize| {
        let (input, output) = example("chain-reaction", number);
        let row = |(at, (left, right))| format!("{left}   {}   {right}\n", if at == 4 { '>' } else { ' ' });
        format!(
            "Test case {number}\n\n{}\n",
            input.lines().zip(output.lines()).enumerate().map(row).collect::<String>()
        )
    };
    course.piped("import chain-reaction", (1..=7).map(side_by_side).collect::<String>()).exits(0).says("read 7 cases");
    assert_eq!(files(&course, "cases/chain-reaction").len(), 7);
    for number in 1..=7 {
        let (input, output) = example("chain-reaction", number);
        let saved = course.read(&format!("cases/chain-reaction/imported-{number}.case"));
        assert!(saved.ends_with(&format!("=== input\n{input}=== output\n{output}")), "{saved}");
    }
}

#[test]
fn a_hole_of_boards_takes_matrices_and_any_zero() {
    let course = Course::none();
    course.piped("import min-bombs", "minBombsNeeded([\n  [\"+\", \"0\"],\n  [\"0\", \"+\"]\n]) ➞ 2\n").exits(0);
    assert!(course.read("cases/min-bombs/imported-1.case").ends_with("input\n+0\n0+\n=== output\n2\n"));
    course.piped("import minesweeper-complement", "Entrada:\n**\n**\nSaída:\n00\n00\n").exits(0);
    assert!(course.read("cases/minesweeper-complement/imported-1.case").ends_with("output\n..\n..\n"));
    course.write("cases/flip/hole.toml", "marks = \"01\"\n");
    course.piped("import flip", r#"[{"input": [[0,1],[1,1]], "output": [[1,0],[0,0]]}]"#).exits(0);
    assert!(course.read("cases/flip/imported-1.case").ends_with("input\n01\n11\n=== output\n10\n00\n"));
}

#[test]
fn a_bad_board_or_a_wrong_result_is_refused() {
    let course = Course::none();
    course
        .piped("import min-bombs", "+ -> 1\n\n+?\n++\n-> 1\n")
        .exits(2)
        .says("stdin:3: in row 1")
        .says("unknown mark");
    course.piped("import min-bombs", "+ -> 1\n+0+ -> 1\n").exits(2).says("stdin:2: this case's result is not");
    assert!(!course.path("cases").exists());
}

#[test]
fn a_hole_keeps_its_form() {
    let course = Course::none();
    course.write("cases/text/one.case", case("1\n", "1\n")).piped("import text", "2 3 -> 5\n").exits(0);
    assert!(course.read("cases/text/imported-1.case").ends_with("input\n2 3\n=== output\n5\n"));
    course.write("cases/typed/one.cases", "\"a\" -> 1\n").piped("import typed", "Input:\nab\ncd\nOutput: 4\n").exits(0);
    assert!(course.read("cases/typed/imported.cases").ends_with("\"ab\\ncd\" -> 4\n"));
    course.write("more.cases", "1, 2 -> 3\n4 -> 4\n").caddie("import sum more.cases").exits(0);
    assert!(course.read("cases/sum/imported.cases").ends_with("\n1, 2 -> 3\n4 -> 4\n"));
    course.caddie("import text more.cases").exits(2).says("the hole takes text");
}

#[test]
fn pasted_text_cannot_act_on_the_terminal() {
    Course::none().piped("import h", "a\u{1b}[2J\u{202e} -> b\n").exits(0).never_says("\u{1b}").never_says("\u{202e}");
}

#[test]
fn the_manuals_example_is_real() {
    let manual = std::fs::read_to_string(repository().join("src/manual/pasting.md")).unwrap();
    let (block, rest) = manual.split_once("$ printf '").unwrap().1.split_once("' | caddie ").unwrap();
    let (command, shown) = rest.split_once("```").unwrap().0.split_once('\n').unwrap();
    assert_eq!(Course::none().piped(command, block.replace("\\n", "\n")).exits(0).stdout, shown);
}

#[test]
fn a_block_judges_an_answer_without_being_saved() {
    let course = Course::none();
    course.write("tests.txt", "Truthy: 1, 3, 5, 7\nFalsy: 2, 4\n");
    assert_eq!(course.judge("|n:i64|n%2>0", "check --cases tests.txt")["verdict"], "pass");
    assert_eq!(course.judge("|n:i64|n<6", "check --cases tests.txt")["verdict"], "wrong");
    course.write("tests.txt", "1 -> 1\n2 -> 1 + 1\n3 -> 3\n");
    course.caddie("check a.rs --cases tests.txt").exits(2).says("tests.txt:2: `1 + 1` is no value");
    assert_eq!(files(&course, ""), [".tmp", "a.rs", "tests.txt"]);
}

#[test]
fn a_whole_challenge_is_summed_up() {
    let challenge = "Task\nYour program must output the sum.\n\n1 -> 1\n\nTest cases\n2 -> 3\n3 -> 6\n-1 -> undefined\n\n\
        The shortest answer wins.\n";
    let shown = "\
read 2 cases with an arrow before each result: int -> int
   7  2 -> 3
   8  3 -> 6
skipped line 9: no full result is given
skipped line 4: like cases, but not among the tests
skipped 4 lines of other text
";
    Course::none().piped("import h", challenge).exits(0).says(shown);
}

#[test]
fn a_looser_reading_is_saved_only_when_it_is_picked() {
    let (course, block) = (Course::none(), "2 -> 2*3 = 6\n3 -> 3*4 = 12\n");
    let listed = "
     1. 2 cases with an arrow before each result: int -> string
        2 -> \"2*3 = 6\"
     2. 2 cases with an arrow before each result, dropping the working before each result: int -> int
        2 -> 6
";
    course.piped("import h", block).exits(2).says("pick one with --reading N").says(listed);
    course.piped("import h --reading 3", block).exits(2).says(listed);
    assert!(!course.path("cases").exists());
    course.piped("import h --reading 2", block).exits(0);
    assert!(course.read("cases/h/imported.cases").ends_with("\n2 -> 6\n3 -> 12\n"));
    course.piped("import t", "\u{1b}[2J -> 2*3 = 6\n").exits(2).never_says("\u{1b}");
}

#[test]
fn files_are_read_as_their_kind_is_saved() {
    for (name, saved, cases) in [
        ("quoted.csv", "\"n\",\"Output\"\r\n\"2\",\"4\"\r\n,\r\n\"3\",\"9\"\r\n", "2 -> 4\n3 -> 9\n"),
        ("commas.csv", "sep=;\nn;Output\n5;1,25\n8;2\n", "5 -> 1.25\n8 -> 2\n"),
        ("titled.csv", "Squares;\nn ;Output \n1.500;0,5\n2;1 234,5\n", "1500 -> 0.5\n2 -> 1234.5\n"),
        ("spaced.csv", "n;Output\n30;1\u{a0}500\n2;100\n", "30 -> 1500\n2 -> 100\n"),
        ("texts.CSV", "Input,Output\n\"a, \"\"b\"\"!\",1\n c,2\n", "\"a, \\\"b\\\"!\" -> 1\n\" c\" -> 2\n"),
        (
            "noted.csv",
            "# Saved today, by me\n# From: a page\nn,Output\n\"[1,2]\",3\n  \n[4],4\n",
            "[1,2] -> 3\n[4] -> 4\n",
        ),
        ("fenced.csv", "```csv\nSums\nn,Output\n\"[1,2]\",3\n[4],4\n```\n", "[1,2] -> 3\n[4] -> 4\n"),
        ("lists.csv", "\"[1,2]\",3,\n[4],4,\n", "[1,2] -> 3\n[4] -> 4\n"),
        ("empty.tsv", "Input\tOutput\na b\t\nc\tc\n", "\"a b\" -> \"\"\n\"c\" -> \"c\"\n"),
    ] {
        let course = Course::none();
        course.write(name, saved).caddie(&format!("import h {name}")).exits(0);
        assert_eq!(course.read("cases/h/imported.cases").split_once('\n').unwrap().1, cases, "{name}");
    }
    let course = Course::none();
    course.write("t.case", case("", "ab\ncd\n")).caddie("import h t.case").exits(0);
    assert!(course.read("cases/h/imported-1.case").ends_with("=== input\n=== output\nab\ncd\n"));
}

#[test]
fn a_killed_import_leaves_no_part_of_a_hole_and_a_second_one_finishes() {
    let course = Course::none();
    let boards: String = (1..=200).map(|number| format!("Input:\n#{number}\n.\nOutput: {number}\n\n")).collect();
    let mut import = course.write("tests.txt", boards).command("import h tests.txt").spawn().unwrap();
    eventually("a case is written", || ["h", ".caddie-draft"].iter().any(|at| course.path("cases").join(at).exists()));
    import.kill().and_then(|()| import.wait()).unwrap();
    assert!(!course.path("cases/h").exists() || files(&course, "cases/h").len() == 201);
    course.caddie("import h tests.txt").exits(0);
    assert_eq!((files(&course, "cases"), files(&course, "cases/h").len()), (vec!["h".to_owned()], 201));
    // In a hole that exists, the files appear one by one.
    std::fs::remove_file(course.path("cases/h/imported-200.case")).unwrap();
    course.caddie("import h tests.txt").exits(0).says("saved cases/h/imported-200.case\n");
    assert_eq!(files(&course, "cases/h").len(), 201);
}

#[test]
fn a_list_of_terms_starts_a_sequence() {
    let (course, terms) = (Course::none(), "2, 4, 6, 8, 10, ...\n");
    course.piped("import h", terms).exits(2).says("stdin:1:").says("give --sequence");
    course.piped("import h --sequence", terms).exits(0).says("read 5 cases as terms, counted from 1");
    assert!(course.read("cases/h/hole.toml").starts_with("sequence = true\n"));
    assert!(course.read("cases/h/imported.cases").ends_with("\n4 -> 8\n5 -> 10\n"));
}

#[test]
fn a_header_of_unknown_words_may_be_padded_or_stand_below_titles() {
    let course = Course::none();
    course.write("a.rs", "|a:i32,b:i32|a+b");
    for top in ["a,b,sum", "a ,b ,sum ", "Totals,,\n,,\na,b,sum", "Totals,,\nFirst try,,\na,b,sum"] {
        course.write("tests.csv", format!("{top}\n1,2,3\n4,5,9\n10,20,30\n"));
        course.caddie("check a.rs --cases tests.csv").exits(0).says("read 3 cases in a spreadsheet: int, int -> int");
    }
}

#[test]
fn a_spreadsheet_that_may_be_misread_accuses_nobody() {
    let course = Course::none();
    course.write("a.rs", "|a:i32,b:i32|a*b");
    let gap = "tests.csv:2: input 1 is no number, but most in its column are";
    for (saved, status, said) in [
        ("Width;Height;Area\n2;3;6\n30;50;1.500\n", 0, "pass"),
        ("Width,Height,Area\nn/a,3,6\n4,5,20\n7,1,7\n", 2, gap),
        ("Width,Height,Area\n,3,6\n4,5,20\n7,1,7\n", 2, gap),
        ("Width,Height,Area\n-,-,-\n2,3,6\n4,5,20\n7,1,7\n", 2, gap),
        ("Width,Height,Area\n2,3,6\n4,5,20\nTotal,8,26\n", 2, "tests.csv:4: input 1 is no number"),
        ("Width,Height,Area\n2,3,\n4,5,\n", 2, "no case has a result"),
        ("Area,Width,Height\n6,2,3\n20,4,5\n", 2, "taking the left side as the result"),
        ("Width,Height,Area\n", 3, "may be no tests"),
    ] {
        course.write("tests.csv", saved).caddie("check a.rs --cases tests.csv").exits(status).says(said);
    }
}

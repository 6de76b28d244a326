//! `caddie post`: the post, its link and its harness.

use crate::support::*;

const SCALE: &str = "[1,2,3], 2 -> [2,4,6]\n[], 5 -> []\n[-4,1], -3 -> [12,-3]\n";
const DOUBLE: &str = "1 -> 2\n21 -> 42\n";

fn link(post: &str) -> &str {
    post.split_once("[Attempt This Online!](").unwrap().1.trim_end().trim_end_matches(')')
}

/// The post, once it and its link have passed at the answer's own bytes.
fn posted(course: &Course, file: &str, source: impl AsRef<[u8]>, flags: &str) -> String {
    let post = course.write(file, &source).caddie(&format!("post {file} --cases t.txt {flags}")).exits(0).stdout;
    let bytes = source.as_ref().strip_suffix(b"\n").unwrap_or(source.as_ref()).len();
    for name in ["post.md", link(&post)] {
        let found = course.write("post.md", &post).caddie(&format!("check '{name}' --cases t.txt --format json"));
        assert_eq!(found.exits(0).solution()["bytes"], bytes, "{post}");
    }
    post
}

/// What the harness prints, when it is saved as `file` and run by a shell command.
fn harnessed(course: &Course, line: &str, file: &str, command: &str) -> String {
    course.write(file, course.caddie(&format!("post {line} --cases t.txt --harness")).exits(0).stdout);
    Said::by(course.program("sh").args(["-c", command])).exits(0).stdout
}

#[test]
fn a_rust_closure_gets_a_legal_type_and_a_harness_for_plain_rustc() {
    let (course, source) = (Course::none(), "|a,n|a.map(move|x|x*n)");
    course.write("t.txt", SCALE).write(".kept/a.rs/26.rs", "|a,n|a.map(move|x|x*n*1*1)");
    let post = posted(&course, "a.rs", source, "");
    assert!(post.starts_with(&format!("# Rust, <s>26</s> 22 bytes\n\n```rust\n{source}\n```\n\nA function of type `")));
    let signature = post.split("type `").nth(1).unwrap().split('`').next().unwrap();
    course.caddie(&format!("check a.rs --cases t.txt --signature '{signature}'")).exits(0).says(signature);
    course.write("typed.rs", format!("fn main(){{let _:{signature}={source};}}"));
    let shown = harnessed(&course, "a.rs", "main.rs", "rustc --emit=metadata typed.rs && rustc main.rs && ./main");
    assert_eq!(
        shown,
        "[1,2,3], 2 -> [2,4,6], got [2, 4, 6]\n[], 5 -> [], got []\n[-4,1], -3 -> [12,-3], got [12, -3]\n"
    );
}

#[test]
fn a_program_is_started_for_each_case() {
    let course = Course::none();
    let source = r#"fn main(){for l in std::io::stdin().lines(){print!("{}",l.unwrap().parse::<u8>().unwrap()*2)}}"#;
    course.write("t.txt", DOUBLE).write("a.rs", source).write("a.sh", "echo $[$1*2]");
    for (answer, file, command) in [("a.rs", "main.rs", "rustc main.rs && ./main"), ("a.sh", "try.sh", "sh try.sh")] {
        let shown = harnessed(&course, answer, file, command).replace("\n\n", "\n");
        assert_eq!(shown.trim(), "1 -> 2, got 2\n21 -> 42, got 42");
    }
}

#[test]
#[ignore = "slow"]
fn awkward_code_survives_in_the_post_and_in_its_link() {
    let course = Course::none();
    course.write("t.txt", DOUBLE);
    for source in [
        &b"echo `expr $1 \\* 2` # ````"[..],
        b"echo $[$1*2];: '\n```\n'",
        b"\n\n  echo $[$1*2] \n\n",
        b"\techo $[$1*2] #\x01\x1b\r<b>&amp;</code></pre>\x7f",
        b"echo $[$1*2] #\xc2\x85\xc2\xa0\xe2\x80\xae",
        b"echo $[$1*2] #\xff\xfe",
    ] {
        let post = posted(&course, "a.sh", source, "");
        assert!(!post.contains(['\x01', '\x1b', '\r', '\t']), "{post}");
    }
}

#[test]
fn a_programs_flags_are_in_its_heading_and_its_link() {
    let course = Course::none();
    course.write("t.txt", "ab -> b\nbab -> bb\n");
    assert!(posted(&course, "a.sed", "s/a+//", "--flags=-E").starts_with("# sed `-E`, 6 bytes\n"));
}

#[test]
fn a_case_stays_text_in_a_script() {
    let course = Course::none();
    let text = r#""$(touch x)'`touch x`\\n %s {CASES} \"""#;
    course.write("t.txt", format!("{text} -> {text}\n\"a\" -> \"a\"")).write("a.sh", "printf %s \"$1\"");
    let shown = harnessed(&course, "a.sh", "try.sh", "sh try.sh");
    assert!(shown.contains(r#", got $(touch x)'`touch x`\n %s {CASES} ""#), "{shown}");
}

#[test]
fn an_answer_that_fails_gets_no_post() {
    let course = Course::none();
    course.write("t.txt", DOUBLE).write("a.sh", "echo $[$1+1]").write("b.sh", "echo $[$1*2%99]");
    let said = course.caddie("post a.sh --cases t.txt").exits(1).says("wrong  a.sh").says("nothing to post");
    assert_eq!(said.stdout, "");
    course.write("right.sh", "echo $[$1*2]");
    let hunted = course.caddie("post b.sh --cases t.txt --reference right.sh --inputs 'int 1..99' --harness").exits(1);
    assert_eq!(hunted.stdout, "");
    course.caddie("post . --cases t.txt").exits(2).says("name one");
}

#[test]
fn a_harness_that_shows_wrong_results_is_not_printed() {
    let course = Course::empty();
    let row = "[toy]\nlike = 'bash'\nextensions = ['toy']\nharness = { frame = \"{source}\\n{cases}\", say = 'printf %s {};', apply = ' 7 {}' }";
    course.write("golf/languages.toml", row).write("t.txt", DOUBLE).write("a.toy", "f(){ echo $[$1*2];}");
    course.caddie("post a.toy --cases t.txt --harness").exits(2).says("cannot write a harness");
    course.write("golf/languages.toml", row.replace(" 7 ", " "));
    course.caddie("post a.toy --cases t.txt").exits(0).says("# toy, 19 bytes").says("there is no link");
    course.caddie("post a.toy --cases t.txt --harness").exits(0).says("f 21;");
}

#[test]
#[ignore = "needs every language that has functions"]
fn each_languages_harness_runs_without_caddie() {
    for (extension, source, command) in [
        ("py", "import operator\nlambda a,n:[operator.mul(x,n)for x in a]", "python3 h.py"),
        ("py", "a=eval(input());n=int(input());print([x*n for x in a])", "python3 h.py"),
        ("js", "n=>a=>a.map(x=>x*n)", "node h.js"),
        ("js", "a=eval(readline());n=readline();print(a.map(x=>x*n))", "node h.js"),
        ("rb", "->a,n{a.map!{_1*n};0}", "ruby h.rb"),
        ("c", "f(a,n,k)int*a;{for(;n--;)*a++*=k;}", "cc h.c && ./a.out"),
        ("cpp", "#import<map>\n[](auto&a,int n){for(int&x:a)x*=n;}", "c++ -w -std=gnu++2a h.cpp && ./a.out"),
        ("java", "import java.util.*;a->k->Arrays.stream(a).map(x->x*k)", "java h.java"),
        ("pl", "sub{($a,$n)=@_;[map$_*$n,@$a]}", "perl h.pl"),
        ("php", "fn($a,$n)=>array_map(fn($x)=>$x*$n,$a)", "php h.php"),
        ("lua", "function f(t,n)for i=1,#t do t[i]=t[i]*n end end", "lua5.4 h.lua"),
        ("lua", "function(t,n)r={}for i=1,#t do r[i]=t[i]*n end return r end", "lua5.4 h.lua"),
        ("hs", "map.(*)", "ghc -v0 h.hs && ./h"),
        ("r", "\\(a,n)a*n", "Rscript h.r"),
        ("jl", "(a,n)->a.*n", "julia h.jl"),
        ("r", "\\(a,n)g(a,n);g=`*`", "Rscript h.r"),
        ("tcl", "proc f a\\ n {lmap x $a {expr $x*$n}}", "tclsh h.tcl"),
        ("tcl", "{{a n} {lmap x $a {expr $x*$n}}}", "tclsh h.tcl"),
        ("raku", "{@^a X*$^n}", "raku h.raku"),
    ] {
        let (course, file) = (Course::none(), format!("a.{extension}"));
        posted(course.write("t.txt", SCALE), &file, source, "");
        let shown = harnessed(&course, &file, &format!("h.{extension}"), command).replace([' ', ',', '['], "");
        assert!(shown.contains("got246") && shown.contains("got12-3"), "{source}: {shown}");
    }
}

#[test]
#[ignore = "needs Octave"]
fn an_anonymous_function_of_octave_gets_a_harness() {
    let course = Course::none();
    course.write("t.txt", DOUBLE).write("a.m", "@(n)n *2");
    assert_eq!(harnessed(&course, "a.m", "h.m", "octave-cli -q h.m"), "1 -> 2, got 2\n21 -> 42, got 42\n");
}

#[test]
#[ignore = "needs ghc, Tcl, R, Octave and a C++ compiler"]
fn an_unusual_function_gets_a_harness() {
    let course = Course::none();
    course.write("t.txt", "5, 2 -> 3\n7, 1 -> 6\n");
    let answers = [
        ("a.hs", r"\a b->a-b"),
        ("a.hs", "import Data.List\n\\a b->foldl' (-) a [b]"),
        ("a.m", "minus"),
        ("a.tcl", "tcl::mathop::-"),
        ("a.tcl", "{a b} {expr $a-$b}"),
        ("a.hs", "a#b=read$show$a-b"),
        ("a.cpp", "[](int a,int b,auto&o){o<<a-b;}"),
        ("a.r", r#""-""#),
        ("a.sh", "f(){ return $[$1-$2];}"),
        ("a.cpp", "[&](int a,int b){return a-b;}"),
    ];
    for (file, source) in answers {
        course.write(file, source).caddie(&format!("post {file} --cases t.txt --harness")).exits(0).says("7, 1 -> 6");
    }
}

#[test]
#[ignore = "needs Python, Ruby, R, Java and a C++ compiler"]
fn unusual_types_get_a_harness() {
    let dot = "[1,2], [3,4] -> 11\n[5], [2] -> 10\n";
    for (cases, file, source) in [
        (dot, "a.cpp", "int f(int*a,int*b,int n){return n--?a[n]*b[n]+f(a,b,n):0;}"),
        ("[1.5,2] -> 3.5\n[0.25] -> 0.25\n", "a.cpp", "float f(float*a,int n){return n--?a[n]+f(a,n):0;}"),
        ("[1,2] -> true\n[3] -> false\n", "a.java", "boolean f(java.util.List a){return a.contains(2);}"),
        ("\"abc\" -> \"cba\"\n\"xy\" -> \"yx\"\n", "a.r", "function(s)s[length(s):1]"),
        ("[[1,2],[3,4]] -> 14\n[[2,5]] -> 10\n", "a.cpp", "[](auto v){int s=0;for(auto[a,b]:v)s+=a*b;return s;}"),
        ("1/3 -> 3\n7/2 -> 2\n", "a.py", "lambda x:x.denominator"),
        ("0.3 -> 10\n1.25 -> 4\n", "a.rb", "->x{x.denominator if Rational===x}"),
        ("1 -> [1,[2]]\n4 -> [4,[8]]\n", "a.r", "function(n)list(n,list(2*n))"),
        ("\"10\" -> \"01\"\n\"110\" -> \"001\"\n", "a.rs", "|v:Vec<bool>|Vec::from_iter(v.iter().map(|b|!b))"),
    ] {
        let course = Course::none();
        course.write("t.txt", cases).write(file, source);
        course.caddie(&format!("post {file} --cases t.txt --harness")).exits(0).says(", got ");
    }
}

#[test]
#[ignore = "needs Perl"]
fn a_way_to_call_is_not_taken_for_a_code_page() {
    let course = Course::none();
    let post = posted(course.write("t.txt", "\"abc\" -> \"cba\"\n\"xy\" -> \"yx\"\n"), "a.pl", "sub{reverse@_}", "");
    assert!(post.contains("A function: in scalar context."), "{post}");
}

#[test]
fn a_sequence_gets_no_misleading_example() {
    let course = Course::none();
    course.write("t.txt", "1 -> 1\n2 -> 4\n3 -> 9\n4 -> 16\n").write("a.rs", "||(1..).map(|n:u64|n*n)");
    course.caddie("post a.rs --cases t.txt --sequence").exits(0).says("without end").never_says("For example");
    let shown = harnessed(&course, "a.rs --sequence", "main.rs", "rustc main.rs && ./main");
    assert!(shown.ends_with("got [1, 4, 9, 16]\n"), "{shown}");
}

#[test]
fn a_post_in_a_code_page_reads_back_at_its_own_size() {
    let course = Course::none();
    course.write("t.cases", "1 -> \"é\"\n2 -> \"éé\"\n").write("a.rs", "|n|\"é\".repeat(n)");
    let post = course.caddie("post a.rs --cases t.cases --encoding latin1").exits(0).says("16 bytes").stdout;
    let read = course.write("post.md", post).caddie("check post.md --cases t.cases --format json").solution();
    assert_eq!((&read["bytes"], &read["count"]), (&16.into(), &"confirmed".into()));
}

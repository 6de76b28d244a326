//! An answer as it was posted.

use crate::support::*;

const QUESTION: &str = "1 -> 2\n5 -> 10\n21 -> 42\n";
const TIO: &str = "https://tio.run/##KyotLvmflqeQm5iZp6FZnZNaopBm@78mzyrT2KgmT8vov3XtfwA";
const ATTEMPT: &str =
    "https://ato.pxeger.com/run?1=m72kqLS4ZMGGtDyF3MTMPA3N6pzUEoU026WlJWm6Fqtq8qwyjY1q8rSMIAKLrGshjAULIDQA";

fn challenge() -> Course {
    let course = Course::none();
    course.write("question.txt", QUESTION);
    course
}

fn check(post: &str) -> Said {
    challenge().write("post.md", post).caddie("check post.md --cases question.txt")
}

#[test]
fn a_post_is_judged_in_each_form() {
    let markdown = "# [Rust](https://rust-lang.org), <s>13</s> 10 bytes\n\nFirst:\n\n    |n:i32|n+n+0\n\n```rust\n|n:i32|n*2\n```\n";
    let course = challenge();
    course
        .write("post.md", markdown)
        .write(
            "post.txt",
            "Rust, 13 10 bytes\r\nThanks to Bo for the three bytes.\r\n\r\n|n:i32|n*2\r\nTry it online!\r\n",
        )
        .write("post.html", "<h1>Rust, 10 bytes</h1>\n<pre><code>|n:i32|n*2\n</code></pre>");
    for target in ["post.md", "post.txt", "post.html", "-", TIO, ATTEMPT] {
        let found = course.piped(&format!("check '{target}' --cases question.txt --format json"), markdown).solution();
        assert_eq!(
            (&found["verdict"], &found["bytes"], &found["language"]),
            (&"pass".into(), &10.into(), &"Rust".into())
        );
    }
}

#[test]
fn a_count_that_differs_is_said_and_a_wrong_post_is_wrong() {
    check("# Rust, 9 bytes\n\n    |n:i32|n*2\n").exits(0).says("it claims 9 bytes, but has 10 bytes");
    check("# Rust, 10 bytes\n\n    |n:i32|n+1\n").exits(1).says("repeat: caddie check post.md --cases question.txt");
}

#[test]
fn code_that_may_not_be_the_answer_is_never_accused() {
    let post = "# Rust, 40 bytes\n\n    cargo run\n\nprints\n\n    42\n";
    check(post).exits(2).says("nothing in the post has the claimed length");
}

#[test]
fn a_flag_that_only_the_link_has_is_left_out_if_it_is_refused() {
    check("https://tio.run/##KyotLvn/vybPKtPYqCZPy@j//3/JaTmJ6cX/df0B").exits(0);
    check("https://tio.run/##KyotLvn/vybPKtPYqCZP2/D//3/JaTmJ6cX/df0B").exits(2).says("it may not be given `-O`");
}

#[test]
fn a_thread_with_no_cases_is_still_counted() {
    let thread = "# Rust, 10 bytes\n\n    |n:i32|n*2\n\n# Husk, 2 bytes\n\n    D\n";
    let said = Course::none().write("thread.md", thread).caddie("score thread.md").exits(2);
    said.says("Add --cases FILE").says("counts: 1 confirmed, 1 not as claimed");
}

#[test]
fn what_cannot_be_run_gets_its_cause() {
    check("# Rust, 10 bytes\n\nSoon.\n").exits(2).says("post.md: the post has no code");
    check("# Husk, 1 byte\n\n    D\n").exits(2).says("post.md: caddie cannot run Husk; it has 1 byte");
    check("# Perl `-i`, 5 bytes\n\n    $_*=2\n").exits(2).says("`-i` is not a flag");
    check("Just some notes.\n").exits(2).says("post.md: it has no code under a heading");
    let course = challenge();
    course
        .caddie(&format!("check '{}' --cases question.txt", &TIO[..TIO.len() - 6]))
        .exits(2)
        .says("the link is cut off");
    course.caddie(&format!("check '{TIO}' --cases question.txt --source-limit 20")).exits(2).says("--source-limit");
    course.caddie("check https://example.org/1 --cases question.txt").exits(2).says("this is no link to");
}

#[test]
fn a_post_may_be_the_reference() {
    let course = challenge();
    course.write("post.md", "# Rust, 10 bytes\n\n    |n:i32|n*2\n").write("a.rs", "|n:i32|n%50*2");
    course.caddie("check a.rs --cases question.txt --reference post.md --inputs 'int 0..99'").exits(1).says("50");
}

#[test]
fn markdown_in_a_folder_and_a_text_with_its_language_are_no_posts() {
    let course = Course::empty();
    course.write("cases/double/a.cases", QUESTION).write("golf/double/a.rs", "|n:i32|n*2");
    course
        .write("golf/double/post.md", "# Rust, 10 bytes\n\n    |n:i32|n+1\n")
        .write("b.txt", "// Rust, 10 bytes\n|n:i32|n*2");
    course.caddie("check").exits(0).never_says("post.md");
    course.caddie("check golf/double/post.md").exits(1);
    course.caddie("check b.txt --language rust --hole double").exits(0).says("28 bytes");
}

#[test]
#[ignore = "needs Python and Perl"]
fn the_heading_gives_the_version_and_the_flags() {
    check("# Perl 5, 5 + 1 (`-p`) = 6 bytes\n\n    $_*=2\n").exits(0).says("flags -p").says("adds 1");
    check("# Python 3.99, 12 bytes\n\n    lambda n:n*2\n").exits(0);
    check("# Python 3.99, 12 bytes\n\n    lambda n:n+1\n").exits(2).says("3.99");
    check("# Python 3, 12 bytes\n\n    lambda n:n+1\n").exits(1);
}

#[test]
#[ignore = "needs GHC, a JDK, R, PHP and g++"]
fn an_error_that_another_version_would_not_give_is_held_against_a_file_but_not_a_post() {
    for (heading, extension, code, said) in [
        ("Haskell", "hs", "n!_=n*2\n(!0)", "Bang pattern"),
        ("Java", "java", "n->{int _=n;return _*2;}", "'_'"),
        ("R", "r", "function(n)if(1:max(n,1))n*2", "length > 1"),
        ("PHP", "php", "fn($n)=>1/($n-1)?$n*2:0", "Division by zero"),
        ("C++", "cpp", "#include<iostream>\nvoid main(){int n;std::cin>>n;std::cout<<n*2;}", "must return"),
    ] {
        let post = format!("# {heading}, {} bytes\n\n```\n{code}\n```\n", code.len());
        check(&post).exits(2).says("another version").says(said);
        let file = format!("a.{extension}");
        challenge().write(&file, code).caddie(&format!("check {file} --cases question.txt")).exits(1).says(said);
    }
    check("# Haskell, 6 bytes\n\n    f n=n*\n").exits(1).says("compile-error");
    check("# PHP, 12 bytes\n\n    fn($n)=>$n+1\n").exits(1);
}

#[test]
#[ignore = "needs Perl, Ruby and sed"]
fn a_flag_that_only_says_that_code_follows_is_left_out() {
    check("# Perl 5 `-pE`, 5 bytes\n\n    $_*=2\n").exits(0).says("flags -p\n");
    check("# Perl `-E`, 8 bytes\n\n    say 2*<>\n").exits(0).never_says("flags");
    check("# Perl, 7 bytes\n\n    perl -lp -e '$_*=2'\n").exits(0).says("flags -lp,").says("adds 2");
    check("# Perl, 7 bytes\n\n    perl -lpe '$_*=2'\n").exits(0).says("flags -lp,").says("adds 2");
    check("# Ruby `-rprime`, 8 bytes\n\n    ->n{n*2}\n").exits(0).says("flags -rprime");
    check("# sed `-E`, 8 bytes\n\n    s/(x)/y/\n").exits(1).says("flags -E");
}

#[test]
#[ignore = "needs Python"]
fn a_post_that_gets_no_verdict_is_still_told_the_flag_that_passes() {
    let course = Course::none();
    course.write("question.txt", "1 -> 1\n2 -> 4\n3 -> 9\n4 -> 16\n5 -> 25\n6 -> 36\n");
    course.write("post.md", "# Python 3, 40 bytes\n\n    def f():\n     n=0\n     while 1:n+=1;yield n*n\n");
    course.caddie("check post.md --cases question.txt").exits(2).says("it passes the cases with --sequence");
    course.caddie("check post.md --cases question.txt --sequence").exits(0);
}

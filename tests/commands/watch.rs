//! `check --watch`.

use std::fs::{self, File};

use itertools::Itertools;

use crate::support::*;

/// Ends the watch even if an assertion fails.
struct Watching<'a> {
    child: std::process::Child,
    course: &'a Course,
    /// How much of the log has been seen.
    seen: usize,
}

impl Watching<'_> {
    fn start<'a>(course: &'a Course, line: &str) -> Watching<'a> {
        let log = File::create(course.path("log")).unwrap();
        let mut command = course.command(&format!("check --watch {line}"));
        Watching { child: command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap(), course, seen: 0 }
    }

    /// Waits for a text that comes after all those seen.
    fn sees(&mut self, text: &str) -> &mut Self {
        let found = || self.course.read("log")[self.seen..].find(text);
        eventually(text, || found().is_some());
        self.seen += found().unwrap() + text.len();
        self
    }
}

impl Drop for Watching<'_> {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

#[test]
fn each_save_is_judged_against_the_last_pass_and_the_best() {
    let course = Course::empty();
    course.caddie("new hashes").exits(0);
    course.write("work/a.rs", "|board|board.matches('#').count()");
    let mut watching = Watching::start(&course, "work/a.rs --hole hashes");
    watching.sees("33 bytes; the best in the course is 25 (golf/hashes/first.rs), so +8").sees("watching");

    course.write("work/.a.rs.new", "|s|s.matches('#').count()%9");
    fs::rename(course.path("work/.a.rs.new"), course.path("work/a.rs")).unwrap();
    watching.sees("the hunt found it");
    watching.sees("27 bytes, -6 since the last pass (33)");

    course.write("work/a.rs", "|s|s.matches('#').count().min(8)");
    watching.sees("fails a board that broke an earlier version");
    watching.sees("32 bytes, -1 since the last pass (33)");

    press_ctrl_c(&watching.child);
    assert_eq!(watching.child.wait().unwrap().code(), Some(0));
    course.assert_nothing_is_left();
}

#[test]
fn saves_are_seen_through_links_and_after_the_folder_is_replaced() {
    let course = Course::none();
    let prints = |number: u32| format!("fn main(){{print!(\"{number}\")}}");
    course.write("t.cases", "-> 0").write("work/a.rs", prints(11)).write("far/b.rs", prints(44));
    let mut watching = Watching::start(&course, "work --cases t.cases");
    watching.sees("watching");

    fs::remove_dir_all(course.path("work")).unwrap();
    course.write("work/a.rs", prints(22));
    watching.sees("actual    22");
    course.write("work/a.rs", prints(33));
    watching.sees("actual    33");

    std::os::unix::fs::symlink("../far/b.rs", course.path("work/b.rs")).unwrap();
    watching.sees("actual    44");
    course.write("far/b.rs", prints(55));
    watching.sees("actual    55");
    course.write("t.cases", "-> 55");
    watching.sees("pass  work/b.rs");
}

const CASES: &str = "1 -> 2\n3 -> 6\n10 -> 20\n";

fn kept(course: &Course) -> Vec<String> {
    let files = fs::read_dir(course.path(".kept/a.rs")).unwrap().map(|file| file.unwrap().file_name());
    let line = |name: String| format!("{name} {}", course.read(&format!(".kept/a.rs/{name}")));
    files.map(|name| line(name.into_string().unwrap())).sorted().collect()
}

#[test]
fn with_no_reference_a_save_is_hunted_against_the_last_pass() {
    let course = Course::none();
    course.write("t.cases", CASES).write("a.rs", "|n:i32|n*2+n/40");
    let mut watching = Watching::start(&course, "a.rs --cases t.cases --inputs 'int 1..40'");
    watching.sees("is kept as .kept/a.rs/15.rs");
    course.write("a.rs", "|n:i32|n*2");
    watching.sees("suspect  a.rs").sees("f(40)").sees("81").sees("the last version that passed");

    // A new watch has not forgotten, and a case settles which of the two is right.
    drop(watching);
    let mut watching = Watching::start(&course, "a.rs --cases t.cases --inputs 'int 1..40'");
    watching.sees("suspect  a.rs");
    course.write("t.cases", format!("{CASES}40 -> 80"));
    watching.sees("pass  a.rs").sees("is kept as .kept/a.rs/10.rs");
    course.write("a.rs", "|n:i32|n + n");
    watching.sees("all 40 legal inputs").sees("+2 since the last pass").sees("is kept as .kept/a.rs/10.rs");
    assert_eq!(kept(&course), ["10.rs |n:i32|n*2\n", "15.rs |n:i32|n*2+n/40\n"]);
}

#[test]
fn a_kept_version_is_not_overwritten_by_one_for_another_challenge() {
    let course = Course::none();
    course.write("t.cases", CASES).write("a.rs", "|n:i32|n*2").write(".kept/a.rs/10.rs", "|n:i32|n*3\n");
    Watching::start(&course, "a.rs --cases t.cases").sees("is kept as .kept/a.rs/10-2.rs");
    assert_eq!(kept(&course), ["10-2.rs |n:i32|n*2\n", "10.rs |n:i32|n*3\n"]);
}

#[test]
fn a_save_cancels_an_endless_run() {
    let course = Course::none();
    course.write("t.cases", CASES).write("a.rs", "fn main(){loop{std::thread::park()}}");
    let mut watching = Watching::start(&course, "a.rs --cases t.cases --time-limit 9999");
    eventually("it is under way", || course.processes() > 0);
    course.write("a.rs", "|n:i32|n*2");
    watching.sees("pass  a.rs").sees("watching");
    press_ctrl_c(&watching.child);
    assert_eq!(watching.child.wait().unwrap().code(), Some(0));
    assert!(!course.read("log").contains("interrupted"));
    course.assert_nothing_is_left();
}

#[test]
#[ignore = "needs Python"]
fn the_manuals_first_page_leads_from_a_plain_solution_to_its_post() {
    let (course, page) = (Course::none(), fs::read_to_string(repository().join("src/manual/start.md")).unwrap());
    let blocks = |language| crate::docs::blocks(&page, language);
    for (name, text) in blocks("console")[0].split("$ ").filter_map(|step| step.strip_prefix("cat ")?.split_once('\n'))
    {
        course.write(name, text);
    }
    let mut watching = Watching::start(&course, &blocks("sh")[0].replace("caddie check", "").replace("--watch", ""));
    watching.sees("watching");
    for (source, report) in blocks("python").into_iter().zip_eq(blocks("text")) {
        course.write("a.py", source);
        watching.sees(report);
    }
    crate::docs::replay(&course, blocks("console")[1]);
}

//! `check --watch`.

use std::fs::{self, File};

use crate::support::*;

/// Ends the watch even if an assertion fails.
struct Watching(std::process::Child);

impl Drop for Watching {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn each_save_is_judged_against_the_last_pass_and_the_best() {
    let course = Course::empty();
    course.caddie("new hashes").exits(0);
    course.write("work/a.rs", "|board|board.matches('#').count()");
    let log = File::create(course.path("log")).unwrap();
    let mut command = course.command("check --watch work/a.rs --hole hashes");
    let mut watching = Watching(command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap());
    let sees = |text: &str| eventually(text, || course.read("log").contains(text));
    sees("33 bytes; the best in the course is 25 (golf/hashes/first.rs), so +8\nwatching");

    course.write("work/.a.rs.new", "|s|s.matches('#').count()%9");
    fs::rename(course.path("work/.a.rs.new"), course.path("work/a.rs")).unwrap();
    sees("the hunt found it");
    sees("27 bytes, -6 since the last pass (33)");

    course.write("work/a.rs", "|s|s.matches('#').count().min(8)");
    sees("fails a board that broke an earlier version");
    sees("32 bytes, -1 since the last pass (33)");

    press_ctrl_c(&watching.0);
    assert_eq!(watching.0.wait().unwrap().code(), Some(0));
    course.assert_nothing_is_left();
}

#[test]
fn saves_are_seen_through_links_and_after_the_folder_is_replaced() {
    let course = Course::none();
    let prints = |number: u32| format!("fn main(){{print!(\"{number}\")}}");
    course.write("t.cases", "-> 0").write("work/a.rs", prints(11)).write("far/b.rs", prints(44));
    let log = File::create(course.path("log")).unwrap();
    let mut command = course.command("check --watch work --cases t.cases");
    let _watching = Watching(command.stdout(log.try_clone().unwrap()).stderr(log).spawn().unwrap());
    let sees = |text: &str| eventually(text, || course.read("log").contains(text));
    sees("watching");

    fs::remove_dir_all(course.path("work")).unwrap();
    course.write("work/a.rs", prints(22));
    sees("but it is 22");
    course.write("work/a.rs", prints(33));
    sees("but it is 33");

    std::os::unix::fs::symlink("../far/b.rs", course.path("work/b.rs")).unwrap();
    sees("but it is 44");
    course.write("far/b.rs", prints(55));
    sees("but it is 55");
    course.write("t.cases", "-> 55");
    sees("pass  work/b.rs");
}

//! `solve` and `add`.

use crate::support::*;

#[test]
fn solve_reads_a_file_or_stdin() {
    let course = Course::none();
    assert_eq!(course.piped("solve min-bombs", r#"[["x","0","x"],["x","x","x"]]"#).exits(0).stdout, "3\n");
    assert_eq!(
        course.write("b.txt", "111\r\n1*1\r\n111").caddie("solve minesweeper-complement b.txt").stdout,
        "***\n*8*\n***\n"
    );
    course.piped("solve min-bombs", "++\n+\n").exits(2).says("stdin:2: row has 1 cell");
    course.piped("solve min-bombs --steps", "+").exits(2).says("for chain-reaction only");
}

#[test]
fn steps_draws_each_wave() {
    let course = Course::none();
    assert_eq!(course.piped("solve chain-reaction --steps", "!@xx").stdout, "step 1\n--XX\n\nstep 2\n---X\n");
    for (example, waves) in (1..).zip([3, 2, 2, 1, 9, 8, 3]) {
        let text =
            std::fs::read_to_string(repository().join(format!("cases/chain-reaction/example-{example}.case"))).unwrap();
        let (input, output) = text.split_once("=== input\n").unwrap().1.split_once("=== output\n").unwrap();
        let drawn = course.piped("solve chain-reaction --steps", input).stdout;
        assert!(drawn.ends_with(&format!("step {waves}\n{output}")), "{drawn}");
    }
}

#[test]
fn add_saves_the_clean_board_with_its_answer_and_never_overwrites() {
    let course = Course::empty();
    course.piped("add min-bombs edges/two", "['X0', '00', '0X']").exits(0).says("saved cases/min-bombs/edges/two.case");
    let saved = course.read("cases/min-bombs/edges/two.case");
    assert!(saved.ends_with("\n=== input\nx0\n00\n0x\n=== output\n2\n"), "{saved}");
    course.piped("add min-bombs edges/two.case", "+").exits(2).says("never overwrites");
    course.piped("add min-bombs bad", "+x").exits(2).says("stdin:1:");
    assert_eq!(course.read("cases/min-bombs/edges/two.case"), saved);
    assert_eq!(std::fs::read_dir(course.path("cases/min-bombs/edges")).unwrap().count(), 1);
    assert!(!course.path("cases/min-bombs/bad.case").exists());
}

#[test]
fn add_refuses_a_name_that_leaves_the_holes_folder() {
    let course = Course::examples("min-bombs");
    std::os::unix::fs::symlink("../../golf", course.path("cases/min-bombs/link")).unwrap();
    let absolute = format!("'{}'", course.path("out").display());
    for name in ["../out", "a/../../out", &absolute, ".hidden", "''", "link/out"] {
        course.piped(&format!("add min-bombs {name}"), "+").exits(2).says("cases/min-bombs");
    }
    assert!(["out.case", "cases/out.case", "golf/out.case"].iter().all(|path| !course.path(path).exists()));
    Course::none().piped("add min-bombs a", "+").exits(2).says("caddie init");
}

//! What the READMEs show is what caddie does.

use crate::support::*;

fn document(path: &str) -> String {
    std::fs::read_to_string(repository().join(path)).unwrap()
}

/// The contents of each code block of this language.
fn blocks<'a>(document: &'a str, language: &str) -> Vec<&'a str> {
    document
        .split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

#[test]
fn the_readmes_leaderboard_is_what_score_prints() {
    let printed = Said::by(Course::none().command("score --no-hunt --course").arg(repository())).exits(0).stdout;
    let readme = document("README.md");
    let shown = blocks(&readme, "console").into_iter().find_map(|block| block.strip_prefix("$ caddie score\n"));
    assert_eq!(shown, Some(printed.as_str()), "paste the output of `caddie score` into README.md");
}

/// Runs the `$` lines of a console block, and compares what they print with the other lines.
fn replay(course: &Course, block: &str) {
    let caddie = std::path::Path::new(env!("CARGO_BIN_EXE_caddie")).parent().unwrap();
    let search_path = format!("{}:{}", caddie.display(), std::env::var("PATH").unwrap());
    for step in format!("\n{block}").split("\n$ ").skip(1) {
        let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
        let said = Said::by(course.program("sh").args(["-c", line]).env("PATH", &search_path));
        assert_eq!((said.stdout + &said.stderr).trim_end(), shown.trim_end(), "{line}");
    }
}

#[test]
fn the_readmes_failure_is_real() {
    let readme = document("README.md");
    let course = Course::examples("chain-reaction");
    course.write("mine.rs", blocks(&readme, "rust")[0]);
    replay(&course, blocks(&readme, "console")[0]);
}

#[test]
fn the_walk_through_works() {
    let guide = document("cases/README.md");
    let course = Course::none();
    let mut steps = 0;
    for block in guide.split_once("## A walk-through").unwrap().1.split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        if language == "console" {
            replay(&course, text);
            steps += 1;
        } else {
            // A file's first line is a comment that gives its path.
            let (path, text) = text.split_once('\n').unwrap();
            course.write(path.trim_start_matches(['#', '/', ' ']), text);
        }
    }
    assert!(steps >= 3);
}

#[test]
fn the_spaced_out_solutions_are_the_shipped_ones() {
    let guide = document("golf/README.md");
    let bare = |code: &str| code.lines().flat_map(|line| line.split("//").next()).collect::<String>().replace(' ', "");
    for hole in HOLES {
        let section = guide.split_once(&format!("### {hole}\n")).unwrap().1;
        assert_eq!(bare(blocks(section, "rust")[0]), bare(&document(&format!("golf/{hole}/closure.rs"))));
    }
}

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
fn the_leaderboard_is_what_score_prints() {
    let printed = Said::by(Course::none().command("score --no-hunt --course").arg(repository())).exits(0).stdout;
    let guide = document("golf/README.md");
    let shown =
        blocks(&guide, "console").into_iter().find_map(|block| block.strip_prefix("$ caddie score --no-hunt\n"));
    assert_eq!(shown, Some(printed.as_str()), "paste the output of `caddie score --no-hunt` into golf/README.md");
}

/// Runs the `$` lines of a console block, and compares what they print with the other lines.
fn replay(course: &Course, block: &str) {
    let caddie = std::path::Path::new(env!("CARGO_BIN_EXE_caddie")).parent().unwrap();
    let search_path = format!("{}:{}", caddie.display(), std::env::var("PATH").unwrap());
    for step in format!("\n{block}").split("\n$ ").skip(1) {
        let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
        let said = Said::by(course.program("sh").args(["-c", &format!("{line} 2>&1")]).env("PATH", &search_path));
        assert_eq!(said.stdout.trim_end(), shown.trim_end(), "{line}");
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
#[ignore = "needs Node.js"]
fn the_readmes_pasted_tests_are_judged_in_an_empty_folder() {
    let (readme, course) = (document("README.md"), Course::none());
    let block = blocks(&readme, "console")[1];
    for (name, text) in block.split("$ ").filter_map(|step| step.strip_prefix("cat ")?.split_once('\n')) {
        course.write(name, text);
    }
    replay(&course, block);
}

#[test]
fn every_link_between_pages_leads_somewhere() {
    let folders =
        ["cases", "golf", "src", "tests/bench", "README.md"].map(|part| walkdir::WalkDir::new(repository().join(part)));
    for page in folders.into_iter().flatten().map(Result::unwrap).filter(|entry| entry.file_name() == "README.md") {
        let text = std::fs::read_to_string(page.path()).unwrap();
        let links = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for link in links.filter(|link| link.ends_with(".md") || link.ends_with(".rs")) {
            assert!(page.path().with_file_name(link).is_file(), "{link} in {}", page.path().display());
        }
    }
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
    let bare = |code: &str| code.lines().flat_map(|line| line.split("//").next()).collect::<String>().replace(' ', "");
    for hole in HOLES {
        let page = document(&format!("golf/{hole}/README.md"));
        assert_eq!(bare(blocks(&page, "rust")[0]), bare(&document(&format!("golf/{hole}/closure.rs"))));
    }
}

//! What the README and the manual show is what caddie does.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use itertools::Itertools;

use crate::support::*;

fn document(path: &str) -> String {
    std::fs::read_to_string(repository().join(path)).unwrap()
}

/// The contents of each code block of this language.
pub(crate) fn blocks<'a>(document: &'a str, language: &str) -> Vec<&'a str> {
    document
        .split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

#[test]
#[ignore = "slow"]
fn the_leaderboard_is_what_score_prints() {
    let printed = Said::by(Course::none().command("score --no-hunt --course").arg(repository())).exits(0).stdout;
    let guide = document("golf/README.md");
    let shown =
        blocks(&guide, "console").into_iter().find_map(|block| block.strip_prefix("$ caddie score --no-hunt\n"));
    assert_eq!(shown, Some(printed.as_str()), "paste the output of `caddie score --no-hunt` into golf/README.md");
}

/// Runs the `$` lines of a console block, and compares what they print with the other lines.
pub(crate) fn replay(course: &Course, block: &str) {
    let caddie = std::path::Path::new(env!("CARGO_BIN_EXE_caddie")).parent().unwrap();
    let search_path = format!("{}:{}", caddie.display(), std::env::var("PATH").unwrap());
    for step in format!("\n{block}").split("\n$ ").skip(1) {
        let (line, shown) = step.split_once('\n').unwrap_or((step, ""));
        let said = Said::by(course.program("sh").args(["-c", &format!("exec 2>&1; {line}")]).env("PATH", &search_path));
        assert_eq!(said.stdout.trim_end(), shown.trim_end(), "{line}");
    }
}

#[test]
fn the_readmes_failure_is_real() {
    let readme = document("README.md");
    let course = Course::examples("chain-reaction");
    course.write("mine.rs", blocks(&readme, "rust")[0]);
    replay(&course, blocks(&readme, "console")[1]);
}

#[test]
#[ignore = "needs Node.js and Python"]
fn the_first_pasted_tests_are_judged_in_an_empty_folder() {
    for page in ["README.md", "src/manual/start.md"].map(document) {
        let course = Course::none();
        let block = blocks(&page, "console").into_iter().find(|block| block.starts_with("$ cat ")).unwrap();
        for (name, text) in block.split("$ ").filter_map(|step| step.strip_prefix("cat ")?.split_once('\n')) {
            course.write(name, text);
        }
        replay(&course, block);
    }
}

/// Every Markdown page, with its path.
fn pages() -> Vec<(PathBuf, String)> {
    let parts = ["cases", "golf", "src", "tests/bench", "README.md"];
    let files = parts.into_iter().flat_map(|part| walkdir::WalkDir::new(repository().join(part)));
    let paths = files.map(|file| file.unwrap().path().to_owned());
    let pages = paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.map(|path| (path.clone(), std::fs::read_to_string(path).unwrap())).collect()
}

/// The manual's pages, by topic.
fn manual() -> BTreeMap<String, String> {
    let pages = pages().into_iter().filter(|(path, _)| path.starts_with(repository().join("src/manual")));
    pages.map(|(path, text)| (path.file_stem().unwrap().to_str().unwrap().to_owned(), text)).collect()
}

fn help(topic: &str) -> String {
    Course::none().caddie(&format!("help {topic}")).exits(0).stdout
}

fn commands() -> Vec<String> {
    let listed = help("");
    let lines = listed.lines().skip_while(|line| *line != "Commands:").skip(1);
    lines.map_while(|line| line.split_whitespace().next().map(String::from)).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|sign: char| !sign.is_ascii_alphanumeric() && sign != '-').filter(|word| !word.is_empty())
}

#[test]
fn every_link_between_pages_leads_somewhere() {
    let (manual, commands) = (manual(), commands());
    for (path, text) in pages() {
        let links = text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for link in links.filter(|link| link.ends_with(".md") || link.ends_with(".rs")) {
            assert!(path.with_file_name(link).is_file(), "{link} in {}", path.display());
        }
        let topics = text.split("caddie help ").skip(1).filter_map(|rest| words(rest).next());
        for topic in topics.filter(|topic| *topic != "TOPIC").map(String::from) {
            assert!(manual.contains_key(&topic) || commands.contains(&topic), "{topic} in {}", path.display());
        }
    }
}

#[test]
fn every_flag_in_the_manual_exists() {
    let all_help: String =
        commands().iter().map(|command| Course::none().caddie(&format!("{command} -h")).stdout).collect();
    let flags: BTreeSet<&str> = words(&all_help).collect();
    // The flags on that page are those of cargo and libtest.
    for (topic, text) in manual().iter().filter(|(topic, _)| !["testing", "changelog"].contains(&topic.as_str())) {
        let is_flag = |word: &&str| word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_lowercase));
        words(text).filter(is_flag).for_each(|flag| assert!(flags.contains(flag), "{flag} in {topic}.md"));
    }
}

#[test]
fn every_command_is_on_the_page_of_commands() {
    let page = &manual()["commands"];
    commands().iter().for_each(|command| assert!(page.contains(&format!("| `caddie {command} ")), "{command}"));
}

#[test]
fn help_lists_every_page_and_prints_it_whole() {
    let contents = help("");
    for (topic, markdown) in manual() {
        assert!(contents.contains(&format!("\n  {topic} ")), "add {topic} to PARTS in src/manual/mod.rs");
        let printed = help(&topic);
        let page = &printed[printed.find(&markdown.lines().next().unwrap()[2..]).unwrap()..];
        let text = markdown.lines().filter(|line| !line.starts_with("```")).join("\n");
        let is_word = |word: &&str| word.contains(char::is_alphanumeric);
        assert_eq!(words(page).filter(is_word).collect_vec(), words(&text).filter(is_word).collect_vec(), "{topic}");
        assert!(!page.contains(".md)"), "{topic}: a terminal cannot follow a link, so write `caddie help TOPIC`");
        for line in page.lines().filter(|line| !markdown.contains(line.trim())) {
            assert!(line.chars().count() <= 80 && !line.starts_with(['|', '#']), "{topic}: {line}");
        }
    }
}

#[test]
fn help_on_a_command_shows_its_flags_and_then_its_page() {
    let flags = |command: &str| Course::none().caddie(&format!("{command} -h")).exits(0).stdout;
    assert_eq!(help("check"), flags("check"));
    assert!(help("hunt").strip_prefix(&flags("hunt")).unwrap().starts_with("\nHunt for an input"));
}

#[test]
fn help_on_an_unknown_topic_leads_to_a_page() {
    let course = Course::none();
    course.caddie("help langauges").exits(2).says("did you mean `languages`?");
    course.caddie("help verdict").exits(2).says("try `caddie help verdicts`");
    course.caddie("help tolerance").exits(2).says("try `caddie help comparing`");
    course.caddie("help \u{1b}[2Jzzz --color always").exits(2).says("there are start, ").never_says("\u{1b}[2");
}

#[test]
#[ignore = "slow"]
fn the_walk_through_works() {
    let guide = document("src/manual/walkthrough.md");
    let course = Course::none();
    let mut steps = 0;
    for block in guide.split("```").skip(1).step_by(2) {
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

//! What each release stored and promised. `fixtures/release-1` (f38b5a9) and `fixtures/release-2` (146a2f5) are
//! courses as those kept them, beside what they printed. Never regenerate them: a later release may only add to them.

use serde_json::Value;

use crate::support::*;

/// Every field of `released` is in `now`, with the same value unless it is prose or a measure.
#[track_caller]
fn assert_keeps(released: &Value, now: &Value, place: &str) {
    match released {
        Value::Object(fields) => {
            for (name, value) in fields {
                let found = now.get(name).unwrap_or_else(|| panic!("{place}.{name} is gone"));
                match name.as_str() {
                    "message" | "reason" => assert!(found.is_string(), "{place}.{name}"),
                    "notes" => assert!(found.is_array(), "{place}.{name}"),
                    "largest" => assert!(found.is_u64(), "{place}.{name}"),
                    "fast" => assert!(found.is_boolean(), "{place}.{name}"),
                    _ => assert_keeps(value, found, &format!("{place}.{name}")),
                }
            }
        }
        Value::Array(items) => {
            assert_eq!(now.as_array().map(Vec::len), Some(items.len()), "{place}");
            items.iter().enumerate().for_each(|(at, item)| assert_keeps(item, &now[at], &format!("{place}[{at}]")));
        }
        _ => assert_eq!(released, now, "{place}"),
    }
}

/// Runs `line` in a release's course, and holds its JSON to the `file` that the release printed.
#[track_caller]
fn assert_same_json(release: &str, line: &str, status: i32, file: &str) -> Said {
    let course = Course::copy_of(release);
    let said = course.caddie(&format!("{line} --format json")).exits(status);
    assert_keeps(&serde_json::from_str(&course.read(file)).unwrap(), &said.json(), file);
    said
}

#[test]
fn the_first_course_opens_whole_and_gets_the_same_json() {
    assert_same_json("release-1", "score --no-hunt", 1, "score.json").never_says("warning");
    assert_same_json("release-1", "hunt hashes --boards 50 --seed 3", 0, "hunt.json").never_says("warning");
}

#[test]
#[ignore = "slow"]
fn the_second_course_opens_whole_and_gets_the_same_json() {
    assert_same_json("release-2", "score --no-hunt double values constant marks generated twice", 1, "score.json");
    assert_same_json("release-2", "hunt golf/double/right.sums generated --boards 30 --seed 3", 0, "hunt.json");
}

#[test]
fn each_released_comparison_passes_what_it_passed() {
    let holes = "trim tokens unordered truthy decision tolerance checker once";
    assert_same_json("release-2", &format!("check --no-hunt {holes}"), 0, "compare.json");
}

#[test]
#[ignore = "needs Python"]
fn a_released_row_may_use_a_built_in_driver() {
    assert_same_json("release-2", "check --no-hunt snakes", 0, "snakes.json");
}

#[test]
#[ignore = "slow"]
fn each_released_description_of_inputs_is_read() {
    let course = Course::copy_of("release-2");
    course.write("golf/h/a.sh", "echo 1").write("cases/h/reference.sh", "echo 1");
    for line in course.read("descriptions.txt").lines() {
        let (description, value) = line.split_once(" | ").unwrap();
        course.write("cases/h/hole.toml", format!("reference = 'reference.sh'\ninputs = ['{description}']"));
        let found = course.write("cases/h/a.cases", format!("{value} -> 1")).caddie("hunt h --boards 2 --format json");
        assert_eq!(found.exits(0).solution()["hunt"]["guessed"], false, "{description}");
    }
}

#[test]
fn commands_keep_their_flags() {
    for line in [fixture("release-1/flags.txt"), fixture("release-2/flags.txt")].concat().lines() {
        let (command, flags) = line.split_once(' ').unwrap();
        let help = Course::none().caddie(&format!("{command} --help")).exits(0).stdout;
        let words: Vec<&str> = help.split([' ', ',', '\n']).collect();
        flags.split(' ').for_each(|flag| assert!(words.contains(&flag), "{command} {flag}"));
    }
}

#[test]
#[ignore = "slow"]
fn the_first_releases_commands_keep_their_exit_status() {
    let course = Course::copy_of("release-1");
    let settings = "--signature 'fn(&[u8])->usize' --zero . --edition 2018 --overflow panic --encoding ISO-8859-1 \
        --final-newline true --author A --source B";
    let limits = "--time-limit 5 --memory-limit 512MB --output-limit 1KB --compile-time 30 --compile-memory 2GB \
        --source-limit 1KB --case-limit 1KB --board-limit 1KB -j 1 --color never --no-sandbox --course .";
    for (line, status) in [
        (format!("check golf/hashes/latin.rs --hole hashes --seed 2 {settings} {limits}"), 0),
        ("check golf/echo/built.txt --build 'cp {} other' --command 'sh other'".to_owned(), 0),
        ("check sum --no-hunt".to_owned(), 0),
        ("hunt sum --seconds 60 --save".to_owned(), 1),
        ("check sum --no-hunt".to_owned(), 1),
        ("score echo --format markdown".to_owned(), 0),
        ("trim golf/min-bombs/wrong.rs --write --seconds 1".to_owned(), 1),
        ("solve min-bombs cases/min-bombs/deep/pair.in".to_owned(), 0),
        ("add min-bombs again cases/min-bombs/deep/pair.in".to_owned(), 0),
        ("add min-bombs again cases/min-bombs/deep/pair.in".to_owned(), 2),
        ("check golf/echo/missing.txt".to_owned(), 2),
        ("hunt echo".to_owned(), 2),
        ("new hashes".to_owned(), 2),
        ("check --no-such-flag".to_owned(), 2),
    ] {
        let said = course.caddie(&line);
        assert_eq!(said.status, Some(status), "{line}\n{said:?}");
    }
}

#[test]
#[ignore = "slow"]
fn the_second_releases_commands_keep_their_exit_status() {
    let course = Course::copy_of("release-2");
    course.write("five.txt", "5").write("large.c", "f(n){return n>999?0:2*n;}");
    let hole = "--cases cases/double/small.cases --reference cases/double/reference.c --inputs 'int 0..10^6' \
        --legal cases/double/legal.c --compare exact --reusable true";
    let board = "--hole marks --marks .# --rows 1..3 --columns 2..4";
    for (line, status) in [
        ("check posted.c --cases posted.txt --language c --flags=-O1".to_owned(), 0),
        ("import posted posted.txt".to_owned(), 0),
        ("check posted.c --hole posted --signature 'f(a,b) with takes (input size input)'".to_owned(), 0),
        ("check posted.c --hole posted --tolerance 1e-6".to_owned(), 0),
        ("check golf/checker/a.c --cases cases/checker/a.cases --checker cases/checker/checker.c".to_owned(), 0),
        ("check golf/checker/a.c --cases cases/checker/a.cases".to_owned(), 1),
        (format!("hunt golf/double/like.oldc --boards 50 {hole}"), 0),
        (format!("hunt large.c --boards 500 {hole}"), 1),
        (format!("hunt golf/marks/text.rs --boards 20 {board}"), 0),
        ("hunt generated --boards 5 --generator cases/generated/generator.sh".to_owned(), 0),
        ("solve double five.txt".to_owned(), 0),
        ("add double five five.txt".to_owned(), 0),
        ("check golf/double/plain.shell --flags=-x".to_owned(), 2),
        ("check golf/double/missing.absent".to_owned(), 2),
        ("check posted.c --cases posted.txt --compare loosely".to_owned(), 2),
    ] {
        let said = course.caddie(&line);
        assert_eq!(said.status, Some(status), "{line}\n{said:?}");
    }
}

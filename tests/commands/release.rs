//! What release f38b5a9 stored and promised. `fixtures/release-1` is a course as it kept one, beside
//! what it printed. Never regenerate those files: a later release may only add to them.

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

#[test]
fn its_course_opens_whole_and_gets_the_same_json() {
    let course = Course::copy_of("release-1");
    for (line, status, file) in
        [("score --no-hunt", 1, "score.json"), ("hunt hashes --boards 50 --seed 3", 0, "hunt.json")]
    {
        let said = course.caddie(&format!("{line} --format json")).exits(status).never_says("warning");
        assert_keeps(&serde_json::from_str(&course.read(file)).unwrap(), &said.json(), file);
    }
}

#[test]
fn its_commands_keep_their_flags() {
    for line in fixture("release-1/flags.txt").lines() {
        let (command, flags) = line.split_once(' ').unwrap();
        let help = Course::none().caddie(&format!("{command} --help")).exits(0).stdout;
        let words: Vec<&str> = help.split([' ', ',', '\n']).collect();
        flags.split(' ').for_each(|flag| assert!(words.contains(&flag), "{command} {flag}"));
    }
}

#[test]
fn its_commands_keep_their_exit_status() {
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

//! The hunt finds mistakes, shrinks them, and raises no false alarm.

use crate::support::*;

/// The boards of the quick hunt, without its time budget, so that a busy machine changes nothing.
fn exposes_and_shrinks(hole: &str) {
    let course = Course::examples(hole);
    let mistakes: Vec<Mistake> = Mistake::all().into_iter().filter(|mistake| mistake.hole == hole).collect();
    assert!(mistakes.len() >= 10);
    for mistake in mistakes {
        let found = course.judge(&mistake.source(), &format!("hunt --hole {hole} --boards 4000"));
        let passes_the_examples = found["hunt"].is_object();
        assert!(passes_the_examples && found["failure"].is_object(), "{}: {found}", mistake.name);
        let size = Mistake::size(&found).unwrap();
        assert!(mistake.smallest.is_none_or(|smallest| size * 4 <= smallest * 5), "{}: {size}", mistake.name);
    }
}

#[test]
#[ignore = "slow"]
fn chain_reaction_mistakes_are_exposed_and_shrunk() {
    exposes_and_shrinks("chain-reaction");
}

#[test]
#[ignore = "slow"]
fn minesweeper_mistakes_are_exposed_and_shrunk() {
    exposes_and_shrinks("minesweeper-complement");
}

#[test]
#[ignore = "slow"]
fn min_bombs_mistakes_are_exposed_and_shrunk() {
    exposes_and_shrinks("min-bombs");
}

#[test]
#[ignore = "slow"]
fn min_bombs_mixed_mistakes_are_exposed_and_shrunk() {
    exposes_and_shrinks("min-bombs-mixed");
}

/// Wrong only on a board 64 wide, where a bomb is 2,500 steps from the first.
const LONG_CHAIN: &str = "let mut left = board.clone();
    let mut wave = Vec::from_iter(left.iter().position(|&c| c == b'+').filter(|_| left.len() > 4100 && s == 65));
    let mut waves = 0;
    while !wave.is_empty() {
        wave.iter().for_each(|&i| left[i] = 0);
        let onward = wave.iter().flat_map(|i| [-s, -1, 1, s].map(|d| i.wrapping_add_signed(d)));
        wave = onward.filter(|&j| left.get(j) == Some(&b'+')).collect();
        wave.sort();
        wave.dedup();
        waves += 1
    }
    if waves > 2500 { return }";

#[test]
#[ignore = "slow"]
fn an_own_hole_gets_the_longest_chains_early_on_any_cores_and_any_cache() {
    let course = Course::empty();
    course.write("cases/own/hole.toml", "marks = '+x0'\nreference = 'reference.rs'\n");
    course.write("cases/own/reference.rs", right("min-bombs-mixed")).write("cases/own/a.case", case("+0+\n", "2\n"));
    let mixed = edited(&right("min-bombs-mixed"), "let bomb =", &format!("{LONG_CHAIN}\nlet bomb ="));
    course.write("a.rs", mixed);
    let boards = ["--jobs 3", "--jobs 1"].map(|jobs| {
        let mut command = course.command(&format!("hunt a.rs --hole own --boards 20 --format json {jobs}"));
        let found = Said::by(command.env("CADDIE_CACHE", course.path("cache"))).solution();
        assert_eq!(found["verdict"], "wrong");
        found["boards"].clone()
    });
    assert_eq!(boards[0], boards[1]);
}

#[test]
#[ignore = "slow"]
fn a_queue_that_holds_four_rows_is_too_short() {
    let source = "|s:&[u8]| {
        let w = s.iter().position(|&c| c == 10).unwrap() as isize + 1;
        let (mut left, mut groups) = (s.to_vec(), 0);
        for first in 0..s.len() {
            let steps = if s[first] == b'+' { [-w, -1, 1, w] } else { [-w - 1, 1 - w, w - 1, w + 1] };
            let mut wave = Vec::from_iter(b\"+x\".contains(&std::mem::take(&mut left[first])).then_some(first));
            groups += wave.len();
            while !wave.is_empty() {
                let near = wave.iter().flat_map(|i| steps.map(|d| i.wrapping_add_signed(d)));
                wave = near.filter(|&j| left.get(j) == Some(&s[first]) && std::mem::take(&mut left[j]) > 0).collect();
                assert!(wave.len() <= 256)
            }
        }
        groups
    }";
    let found = Course::examples("min-bombs").judge(source, "hunt --boards 296 --hole min-bombs");
    assert!(found["verdict"] == "crash" && found["boards"].as_u64() > Some(0), "{found}");
}

/// Wrong only where over 512 links lead to one last bomb, and none works both ways.
const LONG_CASCADE: &str = "let lit = |i: usize| {
        let steps = if board[i] == b'+' { [-s, -1, 1, s] } else { [-s - 1, 1 - s, s - 1, s + 1] };
        let near = steps.map(|d| i.wrapping_add_signed(d)).into_iter();
        Vec::from_iter(near.filter(|&j| [i, j].iter().all(|&at| matches!(board.get(at), Some(b'+' | b'x')))))
    };
    let links = Vec::from_iter((0..board.len()).flat_map(|i| lit(i).into_iter().map(move |j| (i, j))));
    let ends = links.iter().filter(|&&(_, j)| lit(j).is_empty()).count();
    if links.len() > 512 && ends == 1 && links.iter().all(|&(i, j)| !lit(j).contains(&i)) { return }";

#[test]
#[ignore = "slow"]
fn a_long_one_way_chain_comes_early() {
    let mixed = edited(&right("min-bombs-mixed"), "let bomb =", &format!("{LONG_CASCADE}\nlet bomb ="));
    let found = Course::examples("min-bombs-mixed").judge(&mixed, "hunt --boards 50 --hole min-bombs-mixed");
    assert!(found["verdict"] == "wrong" && found["boards"].as_u64() > Some(0), "{found}");
}

#[test]
#[ignore = "needs Node.js and Python"]
fn a_hunt_exposes_each_mistake_that_shows_only_at_an_extreme() {
    for file in repository().join("tests/fixtures/survivors").read_dir().unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        let (hole, _) = name.split_once("--").unwrap();
        let course = Course::examples(hole);
        course.write(&name, fixture(&format!("survivors/{name}")));
        course.caddie(&format!("hunt {name} --hole {hole} --boards 1000")).exits(1).says("the hunt found it");
    }
}

#[test]
fn the_stored_extremes_expose_the_mistakes_that_they_were_made_for() {
    for (hole, mistake) in [("min-bombs", "999-sweeps"), ("min-bombs", "trim-output")] {
        let source = fixture(&format!("survivors/{hole}--{mistake}.rs"));
        let found = Course::none().judge(&source, &format!("check --no-hunt --hole {hole}"));
        assert!(found["failure"]["case"].as_str().is_some_and(|case| case.contains("extremes/")), "{mistake}: {found}");
    }
}

#[test]
#[ignore = "slow"]
fn the_programs_that_the_mistakes_come_from_are_right() {
    let programs: std::collections::BTreeSet<_> =
        Mistake::all().into_iter().map(|mistake| (mistake.hole, mistake.program)).collect();
    for (hole, program) in programs {
        let found = Course::none().judge(&fixture(&format!("right/{program}")), &format!("check --hole {hole}"));
        assert_eq!(found["verdict"], "pass", "{program}: {found}");
    }
}

#[test]
#[ignore = "slow"]
fn awkward_programs_pass_plainly_and_on_the_fast_path_alike() {
    let course = Course::none();
    for file in std::fs::read_dir(repository().join("tests/fixtures/awkward")).unwrap() {
        let name = file.unwrap().file_name().into_string().unwrap();
        let found = course.judge(&fixture(&format!("awkward/{name}")), "hunt --hole min-bombs --boards 500");
        assert_eq!(found["verdict"], "pass", "{name}: {found}");
        assert_eq!(found["boards"].as_u64(), Some(500 + found["cases"].as_u64().unwrap()), "{name}");
        // The fast path is given up as soon as it disagrees with a plain run.
        let can_be_fast = cfg!(all(target_os = "linux", target_arch = "x86_64")) && name != "big-static.rs";
        assert_eq!(found["hunt"]["fast"], can_be_fast, "{name}");
    }
}

#[test]
#[ignore = "slow"]
fn state_from_an_earlier_board_hides_no_mistake() {
    let course = Course::examples("min-bombs");
    // Each is wrong on wide boards in a fresh process, and would be right on a second run in one.
    for is_first_run in [
        "unsafe{static mut N:u8=0;N+=1;N==1}",
        "{thread_local!(static N:std::cell::Cell<bool>=true.into());N.replace(false)}",
        "unsafe{let unset=std::env::var(\"N\").is_err();std::env::set_var(\"N\",\"\");unset}",
        "unsafe{unsafe extern\"C\"{fn rand()->i32;fn srand(s:u32);}let n=rand();srand(1);let first=rand();n==first}",
    ] {
        let found = course.judge(
            &min_bombs_after(&format!("if({is_first_run})&&s>99{{return}}")),
            "hunt --hole min-bombs --boards 500",
        );
        assert_eq!(found["failure"]["input"].as_str().map(str::len), Some(100), "{is_first_run}");
    }
}

#[test]
#[ignore = "slow"]
fn the_result_does_not_depend_on_the_cores() {
    let course = Course::examples("chain-reaction");
    let mistake = Mistake::all().into_iter().find(|mistake| mistake.name == "sweep-skips-the-corner").unwrap();
    for source in [mistake.source(), right("chain-reaction")] {
        let hunt = |jobs: u8| {
            course.judge(&source, &format!("hunt --hole chain-reaction --seed 7 --boards 20000 --jobs {jobs}"))
        };
        assert_eq!(hunt(1), hunt(5));
    }
}

#[test]
fn a_failing_case_is_shrunk_and_can_be_saved() {
    let course = Course::examples("min-bombs");
    course.write("golf/min-bombs/a.rs", edited(&right("min-bombs"), "groups += 1", "groups = 1"));
    let said = course.caddie("hunt --save").exits(1).says("shrunk from 6 cells");
    let path = said.stderr.trim().strip_prefix("saved ").unwrap();
    assert!(course.read(path).ends_with("=== input\nxx\n=== output\n2\n"));
    course.caddie("hunt --save").exits(1).says("a case already");
    course.caddie("check").exits(1).says(&format!("fails {path}"));
}

#[test]
#[ignore = "slow"]
fn slow_on_big_boards_is_not_wrong() {
    let source = min_bombs_after("for i in 0..board.len().pow(3){std::hint::black_box(i);}");
    let course = Course::examples("min-bombs");
    course
        .write("a.rs", source)
        .caddie("hunt a.rs --hole min-bombs --boards 30 --time-limit 1")
        .exits(0)
        .says("backed off");
}

#[test]
#[ignore = "slow"]
fn a_slow_starter_gets_a_few_varied_boards_and_the_report_says_how_few() {
    let course = Course::examples("min-bombs");
    course.write("a.rs", min_bombs_after("std::thread::sleep(std::time::Duration::from_millis(300))"));
    let said = course.caddie("check a.rs --hole min-bombs --jobs 1").exits(0);
    said.says("3 cases and 12 boards").says("time ran out before the planned 4,000 boards");
}

#[test]
#[ignore = "slow"]
fn stuck_is_a_timeout_on_a_small_board_or_past_a_cliff() {
    let course = Course::examples("min-bombs");
    for (deed, cells) in [("while s==2{}", 1..=4), ("while s>200{}", 200..=300)] {
        let found = course.judge(&min_bombs_after(deed), "hunt --hole min-bombs --boards 100 --time-limit 1");
        assert_eq!(found["verdict"], "timeout", "{deed}: {found}");
        assert!(cells.contains(&found["failure"]["input"].as_str().unwrap().replace('\n', "").len()), "{found}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_what_was_covered_and_leaves_nothing() {
    use std::process::Stdio;
    let course = Course::examples("chain-reaction");
    course.write("golf/chain-reaction/a.rs", right("chain-reaction"));
    let child = course.command("hunt --seconds 1000").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let is_worker = |process: std::fs::DirEntry| {
        std::fs::read_link(process.path().join("cwd")).is_ok_and(|cwd| cwd.starts_with(course.path(".tmp")))
            && std::fs::read_link(process.path().join("fd/0"))
                .is_ok_and(|input| input.to_string_lossy().starts_with("socket"))
    };
    eventually("the hunt starts", || std::fs::read_dir("/proc").unwrap().flatten().any(is_worker));
    press_ctrl_c(&child);
    Said::from(child.wait_with_output().unwrap()).exits(2).says("7 cases and ").says("seed 1; interrupted");
    course.assert_nothing_is_left();
}

//! How time and memory grow with the job.

use std::fs;
use std::process::{Command, Stdio};

use crate::support::*;
use crate::{paired, row, seconds};

/// The high-water marks of a process and all below it, in MB.
fn high_water(process: &str) -> f64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap_or_default();
    let own = status.split_once("VmHWM:").and_then(|(_, rest)| rest.split_whitespace().next()?.parse::<f64>().ok());
    let threads = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten().flatten();
    let children: String =
        threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()).collect();
    own.unwrap_or(0.0) / 1024.0 + children.split_whitespace().map(high_water).sum::<f64>()
}

pub(crate) fn peak(command: &mut Command) -> f64 {
    let mut child = command.stdout(Stdio::null()).spawn().unwrap();
    let mut most: f64 = 0.0;
    while child.try_wait().unwrap().is_none() {
        most = most.max(high_water(&child.id().to_string()));
        std::thread::sleep(std::time::Duration::from_millis(2));
    }
    most
}

pub(crate) fn memory() {
    let course = Course::none();
    course.write("a.rs", right("chain-reaction")).caddie("hunt a.rs --hole chain-reaction --seconds 0.5").exits(0);
    let hunt = |boards: u32| peak(&mut course.command(&format!("hunt a.rs --hole chain-reaction --boards {boards}")));
    let [ratio, long, short] = paired(1, || hunt(10_000_000), || hunt(1_000_000));
    row(
        "10 million boards over 1 million, workers included",
        format_args!("{ratio:.2}× ({long:.0} and {short:.0} MB)"),
    );

    let flood = |lines: u32| {
        course.write("a.rs", min_bombs_after(&format!("for _ in 0..{lines}{{eprintln!(\"{{}}\",\"y\".repeat(999))}}")));
        course.caddie("check a.rs --hole min-bombs --no-hunt").exits(0);
        peak(&mut course.command("check a.rs --hole min-bombs --no-hunt"))
    };
    let [ratio, long, short] = paired(1, || flood(100_000), || flood(1000));
    row("100 MB of stderr a case over 1 MB", format_args!("{ratio:.2}× ({long:.0} and {short:.0} MB)"));
}

pub(crate) fn cases() {
    let [many, few] = [10_000, 1000].map(|count| {
        let course = Course::empty();
        course.write("golf/min-bombs/a.rs", right("min-bombs"));
        for number in 0..count {
            let bombs = 1 + number % 50;
            course.write(
                &format!("cases/min-bombs/{number}.case"),
                case(&("x".repeat(bombs) + "\n"), &format!("{bombs}\n")),
            );
        }
        course
    });
    let check = |course: &Course| seconds(&mut course.command("check --no-hunt"));
    check(&few);
    let [ratio, many, few] = paired(3, || check(&many), || check(&few));
    row("10,000 cases over 1,000", format_args!("{ratio:.1}× ({:.0} and {:.0} ms)", many * 1e3, few * 1e3));
}

pub(crate) fn references() {
    let course = Course::none();
    for (hole, [first, path, ground]) in HOLES.into_iter().zip([*b"!@X", *b"++0", *b"++0", *b"***"]) {
        for side in [2000, 1000] {
            // One chain that winds to and fro over the whole board.
            let mark = |row: usize, column: usize| {
                if row.is_multiple_of(2) || column == [0, side - 1, 0, 0][row % 4] { path } else { ground }
            };
            let mut board: Vec<u8> =
                (0..side).flat_map(|row| (0..side).map(move |column| mark(row, column)).chain([b'\n'])).collect();
            board[0] = first;
            course.write(&side.to_string(), board);
        }
        let solve = |side: u32| course.command(&format!("solve {hole} {side}"));
        let [ratio, large, _] = paired(5, || seconds(&mut solve(2000)), || seconds(&mut solve(1000)));
        let found = format_args!("{ratio:.1}× ({large:.2} s, {:.0} MB)", peak(&mut solve(2000)));
        row(&format!("{hole}: 2000×2000 over 1000×1000"), found);
    }
}

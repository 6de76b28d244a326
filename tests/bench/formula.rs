//! The time to exhaust a length in `formula`, and what a second core gains.

use std::process::Stdio;
use std::time::Instant;

use crate::support::*;
use crate::{paired, row};

const TABLES: [&str; 6] = ["months", "segments", "letters", "roman", "vowels", "divisors"];
/// The operators and literals that pysearch has by default.
const FLAGS: &str =
    "--language python --operators 'or < <= | ^ & << >> + - * % // ** ~' --literals 1..40 --seconds 600";

/// The seconds to search every length up to this, or until a formula is found, and that formula.
fn search(table: &str, length: usize, jobs: usize) -> (f64, String) {
    let course = Course::none();
    course.write("t.txt", fixture(&format!("formula/{table}.txt")));
    let mut command = course.command(&format!("formula --cases t.txt {FLAGS} --shorter-than {} -j {jobs}", length + 1));
    let started = Instant::now();
    let said = Said::by(command.stdin(Stdio::null()));
    let seconds = started.elapsed().as_secs_f64();
    (seconds, said.says("with these operators and literals").never_says("ran out").stdout)
}

pub(crate) fn lengths() {
    for table in TABLES {
        let [(eleven, _), (twelve, _), (thirteen, found)] = [11, 12, 13].map(|length| search(table, length, 1));
        let times = format_args!("{eleven:.2} s, {twelve:.2} s, {thirteen:.2} s  {}", found.trim_end());
        row(&format!("{table}, on one core: up to 11, 12 and 13 bytes"), times);
    }
}

pub(crate) fn cores() {
    let [ratio, one, two] = paired(3, || search("segments", 14, 1).0, || search("segments", 14, 2).0);
    row("two cores over one, up to 14 bytes", format_args!("{ratio:.2}× ({one:.1} s and {two:.1} s)"));
}

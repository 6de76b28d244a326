//! The hunt on the typed puzzles of `fixtures/typed/`. Its length is a count of inputs, so a busy machine changes nothing.

use crate::support::shaves::Puzzle;

#[test]
#[ignore = "needs Python, Node.js and Ruby"]
fn a_hunt_exposes_each_shave_that_passes_the_cases() {
    let mut survivors = Vec::new();
    for (name, puzzle) in Puzzle::all() {
        for shave in puzzle.wrong.iter().filter(|shave| shave.elusive.is_none()) {
            let found = puzzle.judge(shave, "hunt --boards 20000 --seed 1");
            assert!(found["hunt"].is_object(), "{name}/{} must pass the cases: {found}", shave.name);
            survivors.extend((found["verdict"] == "pass").then(|| format!("{name}/{}", shave.name)));
        }
    }
    assert!(survivors.is_empty(), "{survivors:?}");
}

#[test]
#[ignore = "needs Python, Node.js and Ruby"]
fn a_hunt_accuses_no_right_answer() {
    for (name, puzzle) in Puzzle::all() {
        for answer in &puzzle.right {
            let found = puzzle.judge(answer, "hunt --boards 2000 --seed 1");
            assert_eq!(found["verdict"], "pass", "{name}/{}: {found}", answer.name);
        }
    }
}

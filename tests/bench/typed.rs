//! How many of the mistakes in `fixtures/typed/` the hunt exposes, and that it accuses no right answer.

use crate::row;
use crate::support::shaves::Puzzle;

#[derive(Default)]
struct Tally {
    mistakes: usize,
    right: usize,
    survive_check: Vec<String>,
    survive_hunt: Vec<String>,
    accused: Vec<String>,
}

impl Tally {
    fn add(&mut self, name: &str, puzzle: &Puzzle) {
        let passes = |answer, command| puzzle.judge(answer, command)["verdict"] == "pass";
        for answer in &puzzle.wrong {
            let name = format!("{name}/{}", answer.name);
            assert!(passes(answer, "check --no-hunt"), "{name} must pass the cases");
            self.mistakes += 1;
            self.survive_check.extend(passes(answer, "check").then(|| name.clone()));
            self.survive_hunt.extend(passes(answer, "hunt --seconds 10").then_some(name));
        }
        for answer in &puzzle.right {
            let is_cleared = passes(answer, "check") && passes(answer, "hunt --seconds 2");
            self.right += 1;
            self.accused.extend((!is_cleared).then(|| format!("{name}/{}", answer.name)));
        }
    }
}

pub(crate) fn mistakes() {
    let mut tally = Tally::default();
    Puzzle::all().for_each(|(name, puzzle)| tally.add(&name, &puzzle));
    for (command, survivors) in [("check", &tally.survive_check), ("hunt --seconds 10", &tally.survive_hunt)] {
        let exposed = format_args!("{} of {}", tally.mistakes - survivors.len(), tally.mistakes);
        row(&format!("typed mistakes exposed by {command}"), exposed);
        survivors.iter().for_each(|name| println!("    survives: {name}"));
    }
    row("right typed answers accused", format_args!("{} of {}", tally.accused.len(), tally.right));
    tally.accused.iter().for_each(|name| println!("    accused: {name}"));
}

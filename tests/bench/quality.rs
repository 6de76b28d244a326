//! What the hunt and trim achieve within their time budgets.

use crate::row;
use crate::support::*;

pub(crate) fn mistakes() {
    let mistakes = Mistake::all();
    for (line, target) in [("check", "nine in ten"), ("hunt --seconds 10", "all")] {
        let (mut exposed, mut worst) = (0, 0.0_f64);
        for mistake in &mistakes {
            let found =
                Course::examples(&mistake.hole).judge(&mistake.source(), &format!("{line} --hole {}", mistake.hole));
            let Some(size) = Mistake::size(&found) else { continue };
            exposed += 1;
            worst = worst.max(mistake.smallest.map_or(0.0, |smallest| size as f64 / smallest as f64));
        }
        row(&format!("mistakes exposed by {line}"), format_args!("{exposed} of {}", mistakes.len()), target);
        row("  the worst shrunk size over the known smallest", format_args!("{worst:.2}×"), "about 1.25×");
    }
}

pub(crate) fn trim() {
    let course = Course::none();
    for (style, target) in [("plain", "at least 35%"), ("tight", "at least 5%")] {
        for hole in HOLES {
            let source = fixture(&format!("trim/{hole}-{style}.rs"));
            let said = course.write("a.rs", &source).caddie(&format!("trim a.rs --hole {hole}")).exits(0);
            let compacted = said.stderr.lines().find(|line| line.ends_with("whitespace and comments"));
            let before: usize = compacted
                .map_or(source.trim_end().len(), |line| line.split_whitespace().next().unwrap().parse().unwrap());
            let after = said.stdout.len() - 1;
            let found =
                format_args!("{:.0}% ({before} to {after} bytes)", 100.0 - 100.0 * after as f64 / before as f64);
            row(&format!("{hole}, {style}: saved beyond whitespace"), found, target);
        }
    }
}

//! What the hunt and trim achieve within their time budgets.

use crate::row;
use crate::support::*;

pub(crate) fn mistakes() {
    let mistakes = Mistake::all();
    for line in ["check", "hunt --seconds 10"] {
        let (mut exposed, mut worst) = (0, 0.0_f64);
        for mistake in &mistakes {
            let found =
                Course::examples(&mistake.hole).judge(&mistake.source(), &format!("{line} --hole {}", mistake.hole));
            let Some(size) = Mistake::size(&found) else { continue };
            exposed += 1;
            worst = worst.max(mistake.smallest.map_or(0.0, |smallest| size as f64 / smallest as f64));
        }
        row(&format!("mistakes exposed by {line}"), format_args!("{exposed} of {}", mistakes.len()));
        row("  the worst shrunk size over the known smallest", format_args!("{worst:.2}×"));
    }
}

/// Mistakes that once passed a whole hunt. The mixed ones are also tried on a user's own copy of that hole.
pub(crate) fn survivors() {
    let folder = repository().join("tests/fixtures/survivors");
    let names: Vec<String> =
        folder.read_dir().unwrap().map(|file| file.unwrap().file_name().into_string().unwrap()).collect();
    let hole_of = |name: &str| name.split("--").next().unwrap().to_owned();
    let is_exposed = |course: Course, name: &str, line: &str| {
        course.write(name, fixture(&format!("survivors/{name}")));
        course.caddie(&format!("{line} {name} --format json")).solution()["failure"].is_object()
    };
    for line in ["check", "hunt --seconds 10"] {
        let on_its_hole = |name: &&String| {
            is_exposed(Course::examples(&hole_of(name)), name, &format!("{line} --hole {}", hole_of(name)))
        };
        let exposed = names.iter().filter(on_its_hole).count();
        row(&format!("survivors exposed by {line}"), format_args!("{exposed} of {}", names.len()));
    }
    let mixed: Vec<&String> = names.iter().filter(|name| hole_of(name) == "min-bombs-mixed").collect();
    let own = || {
        let course = Course::empty();
        course.write("cases/own/hole.toml", "marks = '0+x'\nreference = 'reference.rs'\n");
        course
            .write("cases/own/reference.rs", right("min-bombs-mixed"))
            .write("cases/own/a.case", case("x+x\n", "1\n"));
        course
    };
    let exposed = mixed.iter().filter(|name| is_exposed(own(), name, "hunt --seconds 10 --hole own")).count();
    row("  on an own hole with only marks and a reference", format_args!("{exposed} of {}", mixed.len()));
}

pub(crate) fn trim() {
    let course = Course::none();
    for style in ["plain", "tight"] {
        for hole in HOLES {
            let source = fixture(&format!("trim/{hole}-{style}.rs"));
            let said = course.write("a.rs", &source).caddie(&format!("trim a.rs --hole {hole}")).exits(0);
            let compacted = said.stderr.lines().find(|line| line.ends_with("whitespace and comments"));
            let before: usize = compacted
                .map_or(source.trim_end().len(), |line| line.split_whitespace().next().unwrap().parse().unwrap());
            let after = said.stdout.len() - 1;
            let found =
                format_args!("{:.0}% ({before} to {after} bytes)", 100.0 - 100.0 * after as f64 / before as f64);
            row(&format!("{hole}, {style}: saved beyond whitespace"), found);
        }
    }
}

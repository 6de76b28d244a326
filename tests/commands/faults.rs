//! Inputs that caddie once got wrong, from the tables in `fixtures/faults/`.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::support::*;

#[derive(serde::Deserialize)]
#[serde(deny_unknown_fields)]
struct Fault {
    why: String,
    files: BTreeMap<String, String>,
    run: String,
    /// The exit statuses that are right.
    exit: Vec<i32>,
    #[serde(default)]
    says: String,
}

impl Fault {
    /// What caddie said, if the fault is back.
    fn recurs(&self) -> Option<String> {
        let course = Course::none();
        for (name, text) in &self.files {
            course.write(name, text);
        }
        let Said { status, stdout, stderr } = course.caddie(&self.run);
        let said = stdout + &stderr;
        // A mistyped flag also exits with 2.
        let is_mended = status.is_some_and(|status| self.exit.contains(&status))
            && said.contains(&self.says)
            && !said.contains("unexpected argument");
        (!is_mended)
            .then(|| format!("{}\nwanted {:?} and {:?}, got {status:?}\n{said}", self.why, self.exit, self.says))
    }
}

#[test]
#[ignore = "needs every language"]
fn mended_faults_stay_mended() {
    let faults = fixtures_in::<BTreeMap<String, Fault>>("faults").flat_map(|(_, table)| table).collect_vec();
    assert!(!faults.is_empty());
    let back = faults.iter().filter_map(|(name, fault)| Some(format!("{name}: {}", fault.recurs()?))).join("\n");
    assert!(back.is_empty(), "\n{back}");
}

//! Why a trim did not save more.

use crate::text::count;
use crate::trim::{Account, Refusals};

/// `saved` is in bytes.
pub(crate) fn account(account: &Account, saved: usize) -> String {
    let Refusals { do_not_compile, change_types, fail } = account.refusals;
    let reasons = [
        (do_not_compile, "would not compile"),
        (change_types, "would change a type, which only a rare input might show"),
        (fail, "failed a case or a hunt, or ran too slowly for one"),
        (account.undone, "failed the last hunt"),
    ];
    let reasons = reasons.iter().filter(|(number, _)| *number > 0);
    let reasons = Vec::from_iter(reasons.map(|(number, why)| format!("{} {why}", count(*number, "rewrite"))));
    let mut said = match reasons.is_empty() {
        false => format!("Left out: {}.\n", reasons.join("; ")),
        true if saved == 0 && !account.was_cut_short => "None of the rewrites applies to it.\n".to_owned(),
        true => String::new(),
    };
    said.extend(account.weakness.map(|why| format!("Only rewrites that keep the meaning were tried, since {why}.\n")));
    said.extend(account.was_cut_short.then_some("The search was cut short; --seconds gives it longer.\n"));
    said
}

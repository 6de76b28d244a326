//! Code that a post shows inside a command line, as in `perl -lpe '...'`. Like a link, that holds its flags too.

use super::Link;
use crate::text::pattern;

/// The first command in a block that gives code to the heading's own language.
pub(super) fn read(block: &str, language: &str) -> Option<Link> {
    let name = pattern!(r"(?i)^(?:gnu )?([a-z]{2,})").captures(language)?[1].to_lowercase();
    let command =
        pattern!(r"(?m)(?:^|[$|] *)(([a-z]+)[\d.]*)((?: +-[^\s']+(?: ?'.?')?)*) *'([^']{2,})'((?: +\w+=\S*)*)(?:\s|$)");
    let found = command.captures_iter(block).find(|found| found[2].ends_with(&name))?;
    let flags = found[3].split_whitespace().chain(found[5].split_whitespace());
    let flags = flags.map(str::to_owned).collect();
    Some(Link { language: found[1].to_owned(), flags, code: found[4].into(), has_harness: false })
}

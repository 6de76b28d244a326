//! `caddie help`: a command's flags, a page of the manual, or both.

use std::cmp::Reverse;

use anyhow::{Result, bail};
use clap::{Args, Command};
use itertools::Itertools;

use super::session::Status;
use crate::{manual, report, text};

#[derive(Args)]
pub(super) struct Help {
    /// A page of the manual, or a command [default: list them]
    topic: Option<String>,
}

impl Help {
    pub(super) fn run(self, mut caddie: Command) -> Result<Status> {
        // Building gives each command the flags that all of them share.
        caddie.build();
        let parts = match self.topic.as_deref().map(str::to_lowercase) {
            None => vec![caddie.render_help().ansi().to_string(), manual::contents()],
            Some(topic) => {
                let flags = caddie.find_subcommand_mut(&topic).map(|command| command.render_help().ansi().to_string());
                let page = manual::pages().find(|page| page.topic == topic).map(manual::ManualPage::for_terminal);
                if flags.is_none() && page.is_none() {
                    bail!("there is no help on `{topic}`; {}", advice(&topic, &caddie));
                }
                flags.into_iter().chain(page).collect()
            }
        };
        report::print(&parts.join("\n")).map(|()| Status::Pass)
    }
}

/// The pages that speak most of `word`, or else the topic that it is a misspelling of.
fn advice(word: &str, caddie: &Command) -> String {
    let commands = caddie.get_subcommands().map(Command::get_name);
    let topics = manual::pages().map(|page| page.topic).chain(commands).unique().collect_vec();
    let mentioning = manual::pages().filter(|page| page.mentions(word) > 0);
    let best = mentioning.sorted_by_key(|page| (!page.topic.starts_with(word), Reverse(page.mentions(word)))).take(3);
    match best.map(|page| format!("`caddie help {}`", page.topic)).join(" or ") {
        pages if pages.is_empty() => text::suggestion(word, &topics),
        pages => format!("try {pages}"),
    }
}

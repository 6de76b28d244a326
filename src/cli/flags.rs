//! Settings as flags, and flags as the words of a command again.

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, Error, FromArgMatches};
use toml::Value;

use crate::report::escape;
use crate::text::keys::{Key, Keys};

/// A flag for each key.
pub(super) struct Flags<S>(pub(super) S);

fn is_a_flag<S>(key: &&Key<S>) -> bool {
    !key.help[0].is_empty()
}

fn is_a_list<S>(key: &Key<S>) -> bool {
    key.help[1].ends_with("...")
}

impl<S: Keys> Args for Flags<S> {
    fn augment_args(command: Command) -> Command {
        command.args(S::KEYS.iter().filter(is_a_flag).map(|key| {
            let [heading, value, help] = key.help;
            let flag = Arg::new(key.field).long(key.name()).help_heading(heading).help(help.trim());
            // One whose value has no name is a switch.
            let flag = if value.is_empty() { flag.num_args(0).default_missing_value("true") } else { flag };
            let action = if is_a_list(key) { ArgAction::Append } else { ArgAction::Set };
            let may_start_with_a_dash = matches!(key.field, "flags" | "forbid");
            flag.value_name(value.trim_end_matches('.')).action(action).allow_hyphen_values(may_start_with_a_dash)
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<S: Keys> FromArgMatches for Flags<S> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, Error> {
        let mut flags = Flags(S::default());
        flags.update_from_arg_matches(matches).map(|()| flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), Error> {
        for key in S::KEYS.iter().filter(is_a_flag) {
            let Some(given) = matches.get_many::<String>(key.field) else { continue };
            let mut given: Vec<Value> = given.map(|word| word.as_str().into()).collect();
            let value = if is_a_list(key) { given.into() } else { given.remove(0) };
            let said = |cause: String| escape::text(&format!("--{}: {cause}", key.name())) + "\n";
            (key.set)(&mut self.0, &value).map_err(|cause| Error::raw(ErrorKind::InvalidValue, said(cause)))?;
        }
        Ok(())
    }
}

/// The flags given that bear on a verdict, each with its value in quotes.
pub(super) fn to_repeat(command: &Command, matches: &ArgMatches) -> Vec<String> {
    let bears = |flag: &&Arg| {
        matches!(flag.get_help_heading(), Some("Limits" | "Settings" | "A stranger's answer" | "The hole"))
            || matches!(flag.get_long(), Some("course" | "no-sandbox"))
    };
    let is_given = |flag: &&Arg| matches.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine);
    let words = |flag: &Arg| {
        let name = format!("--{}", flag.get_long().unwrap_or_default());
        let each = |value| format!("{name} {}", escape::word(value));
        if flag.get_num_args().is_none_or(|count| count.takes_values()) && flag.get_action().takes_values() {
            matches.get_raw(flag.get_id().as_str()).into_iter().flatten().map(each).collect()
        } else {
            vec![name]
        }
    };
    command.get_arguments().filter(bears).filter(is_given).flat_map(words).collect()
}

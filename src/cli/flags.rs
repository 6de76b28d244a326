//! Settings as flags, and flags as the words of a command again.

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command, Error, FromArgMatches};

use crate::report::escape;
use crate::text::keys::Keys;

/// A flag for each key.
pub(super) struct Flags<S>(pub(super) S);

impl<S: Keys> Args for Flags<S> {
    fn augment_args(command: Command) -> Command {
        command.args(S::KEYS.iter().map(|key| {
            let [heading, value, help] = key.help;
            Arg::new(key.field).long(key.name()).help_heading(heading).value_name(value).help(help.trim())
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
        S::KEYS.iter().try_for_each(|key| {
            let Some(value) = matches.get_one::<String>(key.field) else { return Ok(()) };
            let refuse = |cause: String| {
                Error::raw(ErrorKind::InvalidValue, escape::text(&format!("--{}: {cause}", key.name())) + "\n")
            };
            (key.set)(&mut self.0, &value.as_str().into()).map_err(refuse)
        })
    }
}

/// The flags given that bear on a verdict, quoted, each after a space.
pub(super) fn to_repeat(command: &Command, matches: &ArgMatches) -> String {
    let bears = |flag: &&Arg| {
        matches!(flag.get_help_heading(), Some("Limits" | "Settings"))
            || matches!(flag.get_long(), Some("course" | "no-sandbox"))
    };
    let is_given = |flag: &&Arg| matches.value_source(flag.get_id().as_str()) == Some(ValueSource::CommandLine);
    let words = |flag: &Arg| {
        let values =
            matches.get_raw(flag.get_id().as_str()).into_iter().flatten().filter(|_| flag.get_action().takes_values());
        let values: String = values.map(|value| format!(" {}", escape::word(value.as_encoded_bytes()))).collect();
        format!(" --{}{values}", flag.get_long().unwrap_or_default())
    };
    command.get_arguments().filter(bears).filter(is_given).map(words).collect()
}

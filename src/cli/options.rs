//! The flags that several commands share.

use std::num::NonZeroU16;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::parser::ValueSource;
use clap::{ArgMatches, Args, ColorChoice, Parser, ValueEnum};

use crate::course::settings::Settings;
use crate::course::{Limit, Request, Sizes};
use crate::lang::{Limits, Sandbox};
use crate::report::escape;

#[derive(Clone, Parser)]
#[command(next_help_heading = "Everywhere")]
pub(super) struct Options {
    /// The course [default: the nearest at or above here, or else the built-in holes]
    #[arg(long, global = true, value_name = "DIR")]
    pub(super) course: Option<PathBuf>,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
    /// The cores to use [default: all]
    #[arg(long, short, global = true, value_name = "N")]
    jobs: Option<NonZeroU16>,
    /// Refuse to run unless every guard is available
    #[arg(long, global = true, conflicts_with = "no_sandbox")]
    require_sandbox: bool,
    /// Run solutions unconfined; the limits still hold
    #[arg(long, global = true)]
    no_sandbox: bool,

    /// CPU time for one run
    #[arg(long, global = true, help_heading = "Limits", value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    time_limit: Duration,
    /// Memory for one run
    #[arg(long, global = true, help_heading = "Limits", value_name = "SIZE", default_value = "1GB", value_parser = size)]
    memory_limit: u64,
    /// Output of one run [default: 4 times the expected, plus 64KB]
    #[arg(long, global = true, help_heading = "Limits", value_name = "SIZE", value_parser = size)]
    output_limit: Option<u64>,
    /// CPU time for one build
    #[arg(long, global = true, help_heading = "Limits", value_name = "SECONDS", default_value = "20", value_parser = seconds)]
    compile_time: Duration,
    /// Memory for one build
    #[arg(long, global = true, help_heading = "Limits", value_name = "SIZE", default_value = "2GB", value_parser = size)]
    compile_memory: u64,
    /// The size of a source or a settings file
    #[arg(long, global = true, help_heading = "Limits", value_name = "SIZE", default_value = "256KB", value_parser = size)]
    source_limit: u64,
    /// The size of a case file
    #[arg(long, global = true, help_heading = "Limits", value_name = "SIZE", default_value = "32MB", value_parser = size)]
    case_limit: u64,
    /// The size of a board
    #[arg(long, global = true, help_heading = "Limits", value_name = "SIZE", default_value = "24MB", value_parser = size)]
    board_limit: u64,
}

impl Options {
    pub(super) fn defaults() -> Options {
        Options::parse_from(["caddie"])
    }

    pub(super) fn choose_colour(&self) {
        match self.color {
            ColorChoice::Auto => anstream::ColorChoice::Auto,
            ColorChoice::Always => anstream::ColorChoice::Always,
            ColorChoice::Never => anstream::ColorChoice::Never,
        }
        .write_global();
    }

    pub(super) fn jobs(&self) -> usize {
        self.jobs.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), |jobs| jobs.get().into())
    }

    pub(super) fn sandbox(&self) -> Sandbox {
        match (self.require_sandbox, self.no_sandbox) {
            (true, _) => Sandbox::Required,
            (_, true) => Sandbox::Off,
            _ => Sandbox::Wanted,
        }
    }

    pub(super) fn limits(&self) -> Limits {
        Limits {
            time: self.time_limit,
            memory: self.memory_limit,
            output: self.output_limit,
            compile_time: self.compile_time,
            compile_memory: self.compile_memory,
        }
    }

    pub(super) fn sizes(&self) -> Sizes {
        Sizes {
            source: Limit { bytes: self.source_limit, flag: "--source-limit" },
            case: Limit { bytes: self.case_limit, flag: "--case-limit" },
            board: Limit { bytes: self.board_limit, flag: "--board-limit" },
        }
    }
}

pub(super) fn seconds(written: &str) -> Result<Duration, String> {
    let number = written.trim_end_matches('s').parse::<f64>().ok().filter(|number| (0.001..=1e7).contains(number));
    number.map(Duration::from_secs_f64).ok_or_else(|| "give seconds, from 0.001 to 10000000".to_owned())
}

fn size(written: &str) -> Result<u64, String> {
    let upper = written.to_uppercase();
    let (digits, unit) = upper.split_at(upper.find(|found: char| !found.is_ascii_digit()).unwrap_or(upper.len()));
    let power = ["", "K", "M", "G"].iter().position(|known| *known == unit.trim().trim_end_matches(['B', 'I']));
    let bytes = digits.parse::<u64>().ok().zip(power).and_then(|(number, power)| number.checked_mul(1 << (10 * power)));
    bytes
        .filter(|bytes| (1..1 << 50).contains(bytes))
        .ok_or_else(|| "give a whole size, such as 900, 64KB, 512MB or 2GB".to_owned())
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Text,
    Json,
}

/// Which solutions to judge, and how to take them.
#[derive(Args)]
pub(super) struct Targets {
    /// Solutions, folders of them, or holes [default: the whole course]
    #[arg(value_name = "PATH|HOLE")]
    targets: Vec<PathBuf>,
    #[command(flatten)]
    settings: SettingFlags,
}

impl Targets {
    pub(super) fn request(&self) -> Result<Request> {
        self.settings.request(self.targets.clone())
    }
}

#[derive(Args)]
pub(super) struct SettingFlags {
    /// The hole, for a solution that is not under golf/<hole>/
    #[arg(long)]
    hole: Option<String>,
    /// A function's type, such as 'fn(&str)->usize' [default: detected]
    #[arg(long, help_heading = "Settings", value_name = "TYPE")]
    signature: Option<String>,
    /// How minesweeper's zero is spelled: ., 0 or space [default: detected]
    #[arg(long, help_heading = "Settings", value_name = "MARK")]
    zero: Option<String>,
    /// The Rust edition [default: the newest that compiles]
    #[arg(long, help_heading = "Settings", value_name = "YEAR")]
    edition: Option<String>,
    /// panic or wrap [default: panic, unless the source needs wrap]
    #[arg(long, help_heading = "Settings", value_name = "HOW")]
    overflow: Option<String>,
    /// How to run another language, such as 'ruby {}' [default: by extension]
    #[arg(long, help_heading = "Settings", value_name = "WORDS")]
    command: Option<String>,
    /// How to compile it first, such as 'cc {} -o main'
    #[arg(long, help_heading = "Settings", value_name = "WORDS")]
    build: Option<String>,
    /// A one-byte code page to score in [default: UTF-8]
    #[arg(long, help_heading = "Settings", value_name = "PAGE")]
    encoding: Option<String>,
    /// Whether the input's last row ends with a newline [default: true]
    #[arg(long, help_heading = "Settings", value_name = "BOOL")]
    final_newline: Option<String>,
    /// Who wrote it, for the leaderboard
    #[arg(long, help_heading = "Settings", value_name = "NAME")]
    author: Option<String>,
    /// Where it is from, for the leaderboard
    #[arg(long, help_heading = "Settings", value_name = "URL")]
    source: Option<String>,
}

impl SettingFlags {
    pub(super) fn request(&self, targets: Vec<PathBuf>) -> Result<Request> {
        let given = [
            ("signature", &self.signature),
            ("zero", &self.zero),
            ("edition", &self.edition),
            ("overflow", &self.overflow),
            ("command", &self.command),
            ("build", &self.build),
            ("encoding", &self.encoding),
            ("final-newline", &self.final_newline),
            ("author", &self.author),
            ("source", &self.source),
        ];
        let mut flags = Settings::default();
        for (key, value) in given {
            value.iter().try_for_each(|value| flags.set(key, value)).map_err(|cause| anyhow!("--{key}: {cause}"))?;
        }
        Ok(Request { targets, hole: self.hole.clone(), flags })
    }
}

/// The flags given that bear on a verdict, quoted, each after a space.
pub(super) fn to_repeat(matches: &ArgMatches) -> String {
    const BEARING: &str = "course no_sandbox time_limit memory_limit output_limit compile_time compile_memory source_limit \
        case_limit board_limit signature zero edition overflow command build encoding final_newline";
    let is_given = |id: &&str| {
        matches.ids().any(|known| known == id) && matches.value_source(id) == Some(ValueSource::CommandLine)
    };
    let flag = |id: &str| {
        let value = matches.get_raw(id).into_iter().flatten().filter(|_| id != "no_sandbox");
        let value: String = value.map(|value| format!(" {}", escape::word(value.as_encoded_bytes()))).collect();
        format!(" --{}{value}", id.replace('_', "-"))
    };
    BEARING.split_whitespace().filter(is_given).map(flag).collect()
}

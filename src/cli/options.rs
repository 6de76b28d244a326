//! The flags that several commands share.

use std::num::NonZeroU16;
use std::path::PathBuf;
use std::time::Duration;

use clap::{Args, ColorChoice, Parser, ValueEnum};

use super::flags::Flags;
use crate::course::open::HoleFlags;
use crate::course::select::Selector;
use crate::course::settings::HoleSettings;
use crate::course::{Limit, Settings, Sizes};
use crate::sandbox::{Limits, Policy};

#[derive(Parser)]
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
    /// Show on stderr each way of calling the answer that was tried, and why it was dropped
    #[arg(long, global = true)]
    pub(super) explain: bool,
    /// Refuse to run unless the whole sandbox is available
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
    /// The size of one input
    #[arg(long, global = true, help_heading = "Limits", value_name = "SIZE", default_value = "24MB", value_parser = size)]
    board_limit: u64,
}

impl Options {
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

    pub(super) fn policy(&self) -> Policy {
        match (self.require_sandbox, self.no_sandbox) {
            (true, _) => Policy::Required,
            (_, true) => Policy::Off,
            _ => Policy::Wanted,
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
    let bytes = bytes.filter(|bytes| (1..1 << 50).contains(bytes));
    bytes.ok_or_else(|| "give a whole size, such as 900, 64KB, 512MB or 2GB".to_owned())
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
    pub(super) fn selector(&self) -> Selector {
        self.settings.selector(self.targets.clone())
    }
}

#[derive(Args)]
pub(super) struct SettingFlags {
    #[command(flatten)]
    hole: HoleChoice,
    #[command(flatten)]
    settings: Flags<Settings>,
}

impl SettingFlags {
    pub(super) fn selector(&self, targets: Vec<PathBuf>) -> Selector {
        let (hole, flags) = (self.hole.hole.clone(), self.settings.0.clone());
        Selector { targets, hole, flags, hole_flags: self.hole.flags() }
    }
}

#[derive(Args)]
pub(super) struct HoleChoice {
    /// The hole (a saved challenge), for a solution that is not under golf/<hole>/
    #[arg(long)]
    pub(super) hole: Option<String>,
    /// Judge against these cases, as a challenge posts them, by its link, or as a .cases file; no course is needed
    #[arg(long, help_heading = "The hole", value_name = "FILE")]
    cases: Option<PathBuf>,
    /// If pasted tests can be understood in several ways: which one, counted from 1 [default: the first that an answer passes]
    #[arg(long, help_heading = "The hole", value_name = "N")]
    reading: Option<usize>,
    /// In place of --cases, the whole output of a challenge that has no input
    #[arg(long, help_heading = "The hole", value_name = "FILE", conflicts_with_all = ["cases", "reading"])]
    output: Option<PathBuf>,
    #[command(flatten)]
    hole_settings: Flags<HoleSettings>,
}

impl HoleChoice {
    pub(super) fn flags(&self) -> HoleFlags {
        let (cases, output, settings) = (self.cases.clone(), self.output.clone(), self.hole_settings.0.clone());
        HoleFlags { settings, cases, reading: self.reading, output, ..HoleFlags::default() }
    }
}

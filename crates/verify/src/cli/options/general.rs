//! The options of every command.

use clap::{Args, ColorChoice};

use super::values::{between, bytes};

const MOST_THREADS: u64 = 1024;

#[derive(Args)]
#[command(next_help_heading = "General")]
pub(crate) struct GeneralArgs {
    /// Count rows and columns from 1 (JSON reports and baselines always count from 0)
    #[arg(long, global = true, hide_short_help = true)]
    pub(crate) one_based: bool,
    /// Use this many threads [default: all cores]
    #[arg(long, global = true, value_name = "N", value_parser = |text: &str| between(text, 1, MOST_THREADS), allow_negative_numbers = true, hide_short_help = true)]
    pub(crate) threads: Option<u64>,
    /// Refuse work that needs more memory
    #[arg(long, global = true, value_name = "SIZE", default_value = "4GiB", value_parser = bytes, hide_short_help = true)]
    pub(crate) max_memory: f64,
    /// Allow work that takes over ten minutes of one core
    #[arg(long, global = true, hide_short_help = true)]
    pub(crate) no_time_limit: bool,
    /// When to use colour; auto honours NO_COLOR
    #[arg(
        long,
        global = true,
        value_name = "WHEN",
        default_value = "auto",
        hide_short_help = true
    )]
    pub(crate) color: ColorChoice,
    /// Show no progress or remarks, and of a text report only the verdict
    #[arg(long, short, global = true, hide_short_help = true)]
    pub(crate) quiet: bool,
}

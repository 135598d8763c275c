//! Small pieces of text that messages and reports share.

mod shell;

pub use shell::{is_unsafe, posix_shell, shell};

/// How the user reaches us. Advice names an option as the command does, and this type spells it as
/// a flag, a Rust method or a Python keyword. No other code tells the three apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Interface {
    #[default]
    Command,
    Library,
    Python,
}

impl Interface {
    /// Whether the user can set the option `name`.
    pub fn offers(self, name: &str) -> bool {
        let is_of_rule = ["rel", "abs", "ulps", "float"].contains(&name);
        let is_of_gate = ["baseline", "slack", "strict", "save-baseline"].contains(&name);
        match self {
            Self::Command => true,
            Self::Library => is_of_rule || is_of_gate || name == "sample",
            Self::Python => !["max-memory", "no-time-limit", "solve", "each"].contains(&name),
        }
    }

    /// `--save-baseline FILE`, `.save_baseline(FILE)` or `save_baseline=FILE`, from `save-baseline`
    /// and `FILE`.
    pub fn option(self, name: &str, value: &str) -> String {
        let takes_a_float = name != "sample" && value.parse::<u64>().is_ok();
        match self {
            Self::Command => format!("--{name} {value}").trim_end().to_owned(),
            Self::Library if takes_a_float => format!(".{name}({value}.0)"),
            Self::Library => format!(".{}({value})", name.replace('-', "_")),
            Self::Python => format!("{}={value}", name.replace('-', "_")),
        }
    }

    /// The same for an option that takes no value: `--grid` or `grid=True`.
    pub fn flag(self, name: &str) -> String {
        self.option(name, if self == Self::Python { "True" } else { "" })
    }

    /// The same for an option that takes a text, which is quoted as the language needs it.
    pub fn text(self, name: &str, text: &str) -> String {
        match self {
            Self::Command if text.starts_with('-') => format!("--{name}={}", shell(text)),
            Self::Command => self.option(name, &shell(text)),
            Self::Library if name == "float" => format!(".judge_{text}()"),
            Self::Library if !self.offers(name) => format!("{name} {text}"),
            Self::Library | Self::Python => self.option(name, &format!("{text:?}")),
        }
    }

    /// Several options, one after another.
    pub fn join(self, options: &[String]) -> String {
        options.join(if self == Self::Command { " " } else { ", " })
    }
}

/// `558,025`.
pub fn count(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

/// A number of cases that may be past 2⁶⁴: `558,025` or `about 1.0e36`.
pub fn vast_count(number: f64) -> String {
    if number < 1e15 { count(number as u64) } else { format!("about {number:.1e}") }
}

/// `1 case`, `2 cases`.
pub fn plural(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

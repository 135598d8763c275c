//! Small pieces of text that messages and reports share.

/// How the user reaches us. Advice names a flag, a Rust method or a Python keyword to match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Interface {
    #[default]
    Command,
    Library,
    Python,
}

impl Interface {
    /// `--save-baseline FILE`, `.save_baseline(FILE)` or `save_baseline=FILE`, from `save-baseline`
    /// and `FILE`.
    pub fn option(self, name: &str, value: &str) -> String {
        match self {
            Self::Command => format!("--{name} {value}").trim_end().to_owned(),
            Self::Library => format!(".{}({value})", name.replace('-', "_")),
            Self::Python => format!("{}={value}", name.replace('-', "_")),
        }
    }

    /// The same for an option that takes no value: `--grid` or `grid=True`.
    pub fn flag(self, name: &str) -> String {
        self.option(name, if self == Self::Python { "True" } else { "" })
    }
}

/// `558,025`.
pub fn count(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", count(number / 1000), number % 1000),
    }
}

/// `1 case`, `2 cases`.
pub fn plural(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

//! Tells the user how to replace a baseline. For the command, that is their own command line with
//! other options, so that it can be pasted.

use std::ffi::OsString;
use std::path::Path;

use knight_judge::baseline::Coverage;
use knight_judge::report::escape::shell;
use knight_judge::wording::Interface;

/// The options with a value that a command which only saves a baseline leaves out.
const LEFT_OUT: [&str; 9] = [
    "--baseline",
    "--save-baseline",
    "--shard",
    "--format",
    "--json",
    "--junit",
    "--markdown",
    "--svg",
    "--csv",
];
/// The options with a value that choose cases.
const SELECTION: [&str; 7] =
    ["--boards", "--moves", "--sample", "--seed", "--min-answer", "--cases", "--case"];

/// What to run to replace the baseline in `path`.
pub(crate) struct Rerun<'a> {
    pub(crate) path: &'a Path,
    pub(crate) interface: Interface,
    /// The command line, which is empty in a library.
    pub(crate) words: &'a [OsString],
}

impl Rerun<'_> {
    /// Gates as this run did, and replaces the baseline if the gate passes.
    pub(crate) fn ratchet(&self) -> String {
        let both = format!("{} {}", self.option("baseline"), self.option("save-baseline"));
        self.with(&[], both)
    }

    /// Replaces the baseline with this run. Without `--baseline`, `verify run` would ask its default
    /// cases, so it is given the options of those that were `replayed`.
    pub(crate) fn accept(&self, replayed: Option<&Coverage>) -> String {
        let save = self.option("save-baseline");
        match replayed.and_then(|coverage| coverage.selection.as_ref()) {
            Some(selection) => {
                let options = [selection.options(self.interface), vec![save]].concat();
                self.with(
                    &[&SELECTION[..], &["--slack", "--strict", "--all"]].concat(),
                    options.join(" "),
                )
            }
            None => self.with(&["--slack", "--strict"], save),
        }
    }

    fn option(&self, name: &str) -> String {
        self.interface.text(name, &self.path.to_string_lossy())
    }

    fn with(&self, dropped: &[&str], added: String) -> String {
        if self.words.is_empty() {
            return format!("run once with {} in place of the gate", self.option("save-baseline"));
        }
        rewritten(self.words, dropped, added)
    }
}

/// The `given` command line without the options `dropped`, and with `added` before any `--`.
fn rewritten(given: &[OsString], dropped: &[&str], added: String) -> String {
    let mut given = given.iter().skip(1).map(|word| word.to_string_lossy().into_owned()).peekable();
    let mut words = vec!["verify".to_owned()];
    while let Some(word) = given.next_if(|word| word != "--") {
        let name = word.split('=').next().unwrap_or_default();
        if !LEFT_OUT.contains(&name) && !dropped.contains(&name) {
            words.push(shell(&word));
        } else if name == word && !["--all", "--strict"].contains(&name) {
            given.next();
        }
    }
    words
        .into_iter()
        .chain([added])
        .chain(given.map(|word| shell(&word)))
        .collect::<Vec<_>>()
        .join(" ")
}

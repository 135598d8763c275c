//! The user's own command line with other baseline options, for advice that can be pasted.

use std::ffi::OsString;
use std::path::Path;

use knight_judge::baseline::Coverage;
use knight_judge::report::escape::shell;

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

/// The command that gates on `baseline` as this one does, and replaces it if the gate passes.
pub(crate) fn ratchet(given: &[OsString], baseline: &Path) -> String {
    rewritten(
        given,
        &[],
        format!("{} {}", option("baseline", baseline), option("save-baseline", baseline)),
    )
}

/// The command that replaces `baseline` with this run. Without `--baseline`, `verify run` would ask
/// its default cases, so the command names the cases that are `recorded`.
pub(crate) fn accept(
    given: &[OsString],
    baseline: &Path,
    command: &str,
    recorded: &Coverage,
) -> String {
    let save = option("save-baseline", baseline);
    match recorded.selection.as_ref().filter(|_| command == "run") {
        Some(selection) => {
            let options = selection.options().into_iter().chain([save]);
            rewritten(
                given,
                &[&SELECTION[..], &["--slack", "--all"]].concat(),
                options.collect::<Vec<_>>().join(" "),
            )
        }
        None => rewritten(given, &["--slack"], save),
    }
}

fn option(name: &str, path: &Path) -> String {
    let path = path.to_string_lossy();
    format!("--{name}{}{}", if path.starts_with('-') { '=' } else { ' ' }, shell(&path))
}

/// The `given` command line without the options `dropped`, and with `added` before any `--`.
fn rewritten(given: &[OsString], dropped: &[&str], added: String) -> String {
    let mut given = given.iter().skip(1).map(|word| word.to_string_lossy().into_owned()).peekable();
    let mut words = vec!["verify".to_owned()];
    while let Some(word) = given.next_if(|word| word != "--") {
        let name = word.split('=').next().unwrap_or_default();
        if !LEFT_OUT.contains(&name) && !dropped.contains(&name) {
            words.push(shell(&word));
        } else if name == word && name != "--all" {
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

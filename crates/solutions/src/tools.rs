//! Finding a language's compiler or interpreter.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;

use super::flags::split;

/// For each tool of a manifest, the program and any arguments that belong to it.
pub(super) type Tools = BTreeMap<&'static str, Vec<OsString>>;

/// Tools that work.
#[derive(Clone, Debug, Default)]
pub(super) struct Toolchain {
    pub(super) tools: Tools,
    /// The compiler or interpreter and its version, such as `Python 3.12.4`.
    pub(super) version: String,
}

/// The ways to choose the `wanted` tools, best first. The error says which tool is missing.
///
/// The first may not work: Windows has a `python3` that only points to its Store.
pub(super) fn choices(
    wanted: &'static BTreeMap<String, Vec<String>>,
) -> Result<Vec<Tools>, String> {
    let found = wanted.iter().map(|(tool, names)| Ok((tool.as_str(), candidates(names)?)));
    let found: Vec<_> = found.collect::<Result<_, String>>()?;
    let most = found.iter().map(|(_, candidates)| candidates.len()).max().unwrap_or(1);
    let choice = |rank: usize| {
        found.iter().map(|(tool, all)| (*tool, all[rank.min(all.len() - 1)].clone())).collect()
    };
    Ok((0..most).map(choice).collect())
}

/// The name and the value of the first variable among `names` that is set, such as `CC` for `$CC`.
pub(super) fn variable(names: &[String]) -> Option<(&str, String)> {
    let mut variables = names.iter().filter_map(|name| name.strip_prefix('$'));
    variables.find_map(|name| Some((name, env::var(name).ok().filter(|it| !it.trim().is_empty())?)))
}

/// The command in a variable of `names`, or else each command on the PATH that has one of the others.
fn candidates(names: &[String]) -> Result<Vec<Vec<OsString>>, String> {
    if let Some((variable, text)) = variable(names) {
        let problem = || format!("found no {text:?}, which {variable} names");
        return command_in(&text).map(|command| vec![command]).ok_or_else(problem);
    }
    let commands: Vec<_> = names.iter().filter(|name| !name.starts_with('$')).cloned().collect();
    let found: Vec<_> = commands.iter().flat_map(|name| paths(name)).map(|it| vec![it]).collect();
    if found.is_empty() {
        return Err(format!("found no {} on the PATH", commands.join(" or ")));
    }
    Ok(found)
}

/// `text` may be a path with spaces, or a command with arguments such as `ccache gcc`.
fn command_in(text: &str) -> Option<Vec<OsString>> {
    paths(text).next().map(|whole| vec![whole]).or_else(|| {
        let mut words = split(text)?.into_iter();
        let program = paths(&words.next()?).next()?;
        Some([program].into_iter().chain(words.map(Into::into)).collect())
    })
}

pub(super) fn paths(name: &str) -> impl Iterator<Item = OsString> {
    which::which_all(name).into_iter().flatten().flat_map(std::path::absolute).map(Into::into)
}

//! Writes the command line again from what clap has read, so that advice can repeat it.

use clap::parser::ValueSource;
use clap::{ArgMatches, Args, Command};
use knight_judge::wording::{Interface, shell};

use super::options::{ReportArgs, SelectionArgs};
use crate::settings::CommandLine;

/// `command` is the one that has found `matches`.
pub(super) fn read(command: &Command, matches: &ArgMatches) -> Option<CommandLine> {
    let (name, matches) = matches.subcommand()?;
    let arguments =
        command.find_subcommand(name)?.get_arguments().map(|it| (it.get_id().as_str(), it));
    let is_given = |id: &str| {
        matches.ids().any(|it| it == id)
            && matches.value_source(id) == Some(ValueSource::CommandLine)
    };
    let mut given = Vec::from_iter(arguments.filter(|(id, _)| is_given(id)));
    given.sort_by_key(|(id, _)| matches.index_of(id));

    let [reports, selection] =
        [ReportArgs::augment_args, SelectionArgs::augment_args].map(|add| add(Command::new("")));
    let is_of = |group: &Command, id: &str| group.get_arguments().any(|arg| arg.get_id() == id);
    let mut line = CommandLine { start: vec![format!("verify {name}")], ..CommandLine::default() };
    for (id, arg) in given {
        let values = Vec::from_iter(matches.get_raw(id)?.map(|value| value.to_string_lossy()));
        let words = values.iter().map(|value| match arg.get_long() {
            Some(name) if arg.get_action().takes_values() => Interface::Command.text(name, value),
            Some(name) => Interface::Command.flag(name),
            None => shell(value),
        });
        let looks_like_option = values.iter().any(|it| it.starts_with('-') && it != "-");
        match id {
            "slack" | "strict" => line.allowance.extend(words),
            _ if id == "shard" || is_of(&reports, id) => {}
            _ if id == "case" || id == "cases" || is_of(&selection, id) => {
                line.selection.extend(words)
            }
            _ if arg.is_last_set() || arg.is_positional() && looks_like_option => {
                line.end.extend(["--".to_owned()].into_iter().chain(words));
            }
            _ => line.start.extend(words),
        }
    }
    Some(line)
}

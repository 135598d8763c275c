//! Tells the user how to replace a baseline. For the command, that is their own command line with
//! other options, so that it can be pasted.

use knight_judge::cases::Recorded;
use knight_report::Rerun;

use crate::settings::{CommandLine, Settings};

pub(crate) fn commands(settings: &Settings, recorded: &Recorded) -> Rerun {
    let [gate, save] =
        ["baseline", "save-baseline"].map(|it| [recorded.interface.text(it, &recorded.name)]);
    let Some(CommandLine { start, selection, allowance, end }) = &settings.command_line else {
        let once = format!("run once with {} in place of the gate", save[0]);
        return Rerun { accept: once.clone(), ratchet: once };
    };
    let ratchet = [&start[..], selection, allowance, &gate, &save, end].concat().join(" ");
    // Without its baseline, `verify run` would ask the default cases and not the recorded ones.
    let (is_run, coverage) = (settings.subject.command == "run", &recorded.coverage);
    let cases = match &coverage.selection {
        Some(replayed) if is_run => replayed.options(recorded.interface),
        None if is_run && selection.is_empty() && !coverage.cases.is_empty() => {
            let accept = format!(
                "give the --case or --cases that the baseline was saved with, and {} in place of the gate",
                save[0]
            );
            return Rerun { accept, ratchet };
        }
        _ => selection.clone(),
    };
    Rerun { accept: [&start[..], &cases, &save, end].concat().join(" "), ratchet }
}

//! The working folder and the environment in which a command starts.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::process::Command;

/// By default, a command has our own folder and our whole environment.
#[derive(Clone, Debug, Default)]
pub struct Surroundings {
    pub folder: Option<PathBuf>,
    /// If given, these variables take the place of our environment.
    pub inherited: Option<Vec<(OsString, OsString)>>,
    pub added: Vec<(String, String)>,
}

impl Surroundings {
    pub fn command(&self, program: &OsStr, arguments: &[OsString]) -> Command {
        let mut command = Command::new(program);
        if let Some(variables) = &self.inherited {
            command.env_clear().envs(variables.clone());
        }
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command.args(arguments).envs(self.added.clone());
        command
    }
}

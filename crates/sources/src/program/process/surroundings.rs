//! The working folder and the environment in which a command starts.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::PathBuf;
use std::process::Command;

/// The variables that any toolchain may need. A last `*` stands for any text.
const NEEDED_BY_ALL: &str = "PATH HOME USER LOGNAME LANG LC_* TZ TMPDIR \
    LD_LIBRARY_PATH DYLD_LIBRARY_PATH DYLD_FALLBACK_LIBRARY_PATH DEVELOPER_DIR SDKROOT \
    XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME CONDA_PREFIX ASDF_DIR ASDF_DATA_DIR MISE_DATA_DIR \
    SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT TEMP TMP USERPROFILE APPDATA LOCALAPPDATA \
    PROGRAMDATA PROGRAMFILES* PROCESSOR_ARCHITECTURE NUMBER_OF_PROCESSORS";

/// By default, a command has our own folder and our whole environment.
#[derive(Clone, Debug, Default)]
pub(crate) struct Surroundings {
    pub(crate) folder: Option<PathBuf>,
    /// If given, the command inherits only these variables, and those that any toolchain may need.
    pub(crate) inherited: Option<&'static [String]>,
    pub(crate) added: Vec<(String, String)>,
}

impl Surroundings {
    pub(crate) fn command(&self, program: &OsStr, arguments: &[OsString]) -> Command {
        let mut command = Command::new(program);
        if let Some(own) = self.inherited {
            let patterns = || NEEDED_BY_ALL.split(' ').chain(own.iter().map(String::as_str));
            let kept = env::vars_os().filter(|(name, _)| patterns().any(|it| matches(it, name)));
            command.env_clear().envs(kept);
        }
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        command.args(arguments).envs(self.added.clone());
        command
    }
}

/// Letter case does not count, as on Windows.
fn matches(pattern: &str, name: &OsStr) -> bool {
    let name = name.to_string_lossy().to_ascii_uppercase();
    pattern.strip_suffix('*').map_or(name == pattern, |start| name.starts_with(start))
}

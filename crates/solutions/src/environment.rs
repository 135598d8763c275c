//! The part of our environment that somebody else's solution inherits.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::Path;

use regex_lite::{Captures, Regex};
use serde::Deserialize;

/// The paths that any toolchain may need.
const PATHS: &str = "PATH TMPDIR TEMP TMP LD_LIBRARY_PATH DYLD_LIBRARY_PATH \
    DYLD_FALLBACK_LIBRARY_PATH CONDA_PREFIX ASDF_DIR ASDF_DATA_DIR MISE_DATA_DIR";

/// The other variables that any toolchain may need.
const SETTINGS: &str = "HOME USER LOGNAME TZ LANG LC_ALL LC_COLLATE LC_CTYPE LC_MESSAGES \
    LC_MONETARY LC_NUMERIC LC_TIME XDG_CACHE_HOME XDG_CONFIG_HOME XDG_DATA_HOME DEVELOPER_DIR SDKROOT \
    SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT USERPROFILE APPDATA LOCALAPPDATA PROGRAMDATA \
    PROGRAMFILES PROGRAMFILES(X86) PROCESSOR_ARCHITECTURE NUMBER_OF_PROCESSORS";

/// An option and its path, as in `-Ilib`, `@options` or `--require ./setup.js`.
const PATH_OPTION: &str =
    r#"((?:^|\s)(?:-I\s*|@|-javaagent:))([^\s=]+)|(-r|[\s="'])(\.\.?/[^\s"']+)"#;

/// The variables that one language needs. Each field holds names, with spaces between them.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Inherits {
    /// Variables that hold a path, or a list of paths.
    paths: String,
    settings: String,
    /// Variables that only the compiler sees. A last `*` stands for any text.
    build: String,
}

impl Inherits {
    /// The variables for the solution, or for its compiler if `is_build`. The solution runs in
    /// another folder, so paths that are relative to the user's folder `here` become absolute.
    pub(super) fn variables(&self, here: &Path, is_build: bool) -> Vec<(OsString, OsString)> {
        let inherit = |(name, value): (OsString, OsString)| {
            let value = if is_among(&name, PATHS) || is_among(&name, &self.paths) {
                absolute_paths(&value, here)
            } else if is_among(&name, SETTINGS) || is_among(&name, &self.settings) {
                value.to_str().map(|text| absolute_options(text, here).into()).unwrap_or(value)
            } else {
                (is_build && is_among(&name, &self.build)).then_some(value)?
            };
            Some((name, value))
        };
        env::vars_os().filter_map(inherit).collect()
    }
}

/// Letter case does not count, as on Windows.
fn is_among(name: &OsStr, names: &str) -> bool {
    let name = name.to_string_lossy().to_ascii_uppercase();
    let matches = |it: &str| it.strip_suffix('*').map_or(name == it, |it| name.starts_with(it));
    names.split_whitespace().any(matches)
}

fn absolute_paths(list: &OsStr, here: &Path) -> OsString {
    let paths = env::split_paths(list).map(|path| here.join(path));
    // Most tools take an empty entry for the working folder. Ruby takes a last one for its defaults.
    let empty = env::split_paths(list).last().filter(|path| path.as_os_str().is_empty());
    env::join_paths(paths.chain(empty)).ok().filter(|_| !list.is_empty()).unwrap_or(list.into())
}

/// `RUBYOPT` cannot quote a space, so a path that would get one stays as it is.
fn absolute_options(options: &str, here: &Path) -> String {
    let absolute = |found: &Captures| {
        let (whole, [option, path]) = found.extract();
        // A path that begins with a dot may lack the extension of its file.
        let is_path = path.starts_with('.') || here.join(path).exists();
        match here.join(path).to_str().filter(|it| is_path && !it.contains(' ')) {
            Some(path) => format!("{option}{path}"),
            None => whole.to_owned(),
        }
    };
    Regex::new(PATH_OPTION).expect("it is valid").replace_all(options, absolute).into_owned()
}

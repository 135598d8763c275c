//! The user's source, a temporary folder, and the running of tools in it.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use super::Error;
use crate::program::process::{Control, Ending, Process, Scratch, describe_exit};

/// The longest source file, in bytes.
const LARGEST_SOURCE: u64 = 16 << 20;

/// How long one compiler or one trial load may take.
const TIME_LIMIT: Duration = Duration::from_secs(60);

/// The exit status of a driver that loaded the file and found no function in it.
const NO_FUNCTION: i32 = 86;

/// Where one solution is built.
pub(super) struct BuildDir<'a> {
    /// The user's file.
    pub(super) path: &'a Path,
    /// Its text, with no byte order mark. Bytes that are not UTF-8 have been replaced.
    pub(super) source: String,
    pub(super) folder: Scratch,
    pub(super) time_limit: Duration,
}

impl<'a> BuildDir<'a> {
    pub(super) fn open(path: &'a Path) -> Result<Self, Error> {
        let source = read(path).map_err(|source| Error::Read { path: path.to_owned(), source })?;
        Ok(Self { path, source, folder: Scratch::new()?, time_limit: TIME_LIMIT })
    }

    /// The path of `name` in the temporary folder.
    pub(super) fn file(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Where a compiler should put the program.
    pub(super) fn executable(&self) -> PathBuf {
        self.file(&format!("solution{}", std::env::consts::EXE_SUFFIX))
    }

    /// Writes a file into the temporary folder.
    pub(super) fn write(&self, name: &str, text: &str) -> io::Result<PathBuf> {
        let path = self.file(name);
        fs::create_dir_all(path.parent().unwrap_or(self.folder.path()))?;
        fs::write(&path, text)?;
        Ok(path)
    }

    pub(super) fn no_function(&self) -> Error {
        Error::NoFunction(self.path.to_owned())
    }

    /// Runs the first of `tools` that is installed, with no input, and gives back its command line.
    ///
    /// Where its complaints name `copy`, they are made to name the user's file.
    pub(super) fn run(
        &self,
        tools: &'static [&'static str],
        arguments: &[&dyn AsRef<OsStr>],
        copy: Option<&Path>,
    ) -> Result<Vec<OsString>, Error> {
        for tool in tools {
            let mut command = Command::new(tool);
            // A compiler that is killed leaves its own temporary files behind.
            command.args(arguments).env("TMPDIR", self.folder.path());
            let argv =
                [tool.into()].into_iter().chain(command.get_args().map(OsString::from)).collect();
            match Process::start(command) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => continue,
                process => self.finish(tool, process?, copy)?,
            }
            return Ok(argv);
        }
        Err(Error::NoToolchain { path: self.path.to_owned(), tools })
    }

    fn finish(&self, tool: &str, process: Process, copy: Option<&Path>) -> Result<(), Error> {
        let finished = process.finish(String::new(), self.time_limit, &mut |_| Control::Wait)?;
        let path = self.path.to_owned();
        let status = match finished.ending {
            Ending::Exited(status) if status.success() => return Ok(()),
            Ending::Exited(status) if status.code() == Some(NO_FUNCTION) => {
                return Err(self.no_function());
            }
            Ending::Exited(status) => status,
            Ending::Stalled | Ending::Cut => {
                return Err(Error::Slow { path, seconds: self.time_limit.as_secs() });
            }
        };
        let mut message = finished.stderr.first_lines();
        if let Some(copy) = copy {
            let (copy, original) = (copy.to_string_lossy(), path.to_string_lossy());
            message = message.replace(&format!("file://{copy}"), &copy).replace(&*copy, &original);
        }
        if message.is_empty() {
            message = format!("{tool} {}", describe_exit(status));
        }
        Err(Error::Rejected { path, message })
    }
}

fn read(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(LARGEST_SOURCE + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST_SOURCE {
        let limit = format!("it is larger than the limit of {} MiB", LARGEST_SOURCE >> 20);
        return Err(io::Error::other(limit));
    }
    if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") {
        return Err(io::Error::other("it is UTF-16; save it as UTF-8"));
    }
    Ok(String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').to_owned())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn dir() -> BuildDir<'static> {
        BuildDir::open(Path::new("/dev/null")).unwrap()
    }

    #[test]
    fn takes_the_first_tool_that_is_installed() {
        let argv = dir().run(&["verify-absent", "sh"], &[&"-c", &":"], None).unwrap();
        assert_eq!(argv, ["sh", "-c", ":"]);
        let error = dir().run(&["verify-absent"], &[], None).unwrap_err().to_string();
        assert!(error.contains("found no verify-absent on the PATH"), "{error}");
    }

    #[test]
    fn a_build_has_a_time_limit() {
        let dir = BuildDir { time_limit: Duration::from_millis(50), ..dir() };
        let result = dir.run(&["sh"], &[&"-c", &"sleep 60"], None);
        assert!(matches!(result, Err(Error::Slow { .. })), "{result:?}");
    }

    #[test]
    fn an_endless_file_is_refused() {
        assert!(read(Path::new("/dev/zero")).unwrap_err().to_string().contains("16 MiB"));
    }
}

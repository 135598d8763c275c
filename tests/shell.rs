//! A temporary folder with `verify` on the PATH, and `$TESTS` naming this folder.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub(crate) struct Shell(TempDir);

#[derive(Debug)]
pub(crate) struct Ran {
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

pub(crate) fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

/// Runs one script in a folder of its own.
pub(crate) fn sh(script: &str) -> Ran {
    Shell::new().run(script)
}

/// A folder with `verify` and the tools of another platform, as `.ci/windows` makes it.
fn other_platform() -> Option<PathBuf> {
    std::env::var_os("VERIFY_TEST_TOOLS").map(PathBuf::from)
}

/// What the Windows build printed, with the quotes and the paths of Unix. Other text stays as it is.
pub(crate) fn as_on_unix(text: &str) -> String {
    if other_platform().is_none() {
        return text.to_owned();
    }
    let on_unix = |word: &str| {
        // With slashes, a path needs no quotes.
        let is_path = word.contains('\\') && word.matches('"').count() == 2;
        word.replace('"', if is_path { "" } else { "'" }).replace('\\', "/")
    };
    text.split_inclusive([' ', '\n']).map(on_unix).collect::<String>().replace("file=Z%3A", "file=")
}

/// Whether `tool` is installed. A test that needs it says so and returns if not, except in CI.
pub(crate) fn has(tool: &str) -> bool {
    let found = match other_platform() {
        Some(tools) => tools.join(tool).exists(),
        None => sh(&format!("command -v {tool}")).code == Some(0),
    };
    if !found {
        assert!(std::env::var_os("VERIFY_REQUIRE_TOOLCHAINS").is_none(), "{tool} is missing");
        // The test harness would swallow `eprintln!`.
        let note = format!("skipped a test that needs {tool}\n");
        std::io::stderr().write_all(note.as_bytes()).unwrap();
    }
    found
}

impl Shell {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// A folder that holds `./varied`, built from `solutions/varied.c`, if there is a compiler.
    pub(crate) fn with_varied() -> Option<Self> {
        let shell = has("cc").then(Self::new)?;
        shell.run("cc -O2 -ffp-contract=off -o varied \"$TESTS/solutions/varied.c\" -lm").exits(0);
        Some(shell)
    }

    pub(crate) fn run(&self, script: &str) -> Ran {
        let built = Path::new(env!("CARGO_BIN_EXE_verify")).parent().unwrap();
        let binaries = other_platform().unwrap_or(built.to_owned());
        let output = Command::new("/bin/sh")
            .args(["-c", script])
            .current_dir(self.0.path())
            .env("PATH", format!("{}:{}", binaries.display(), std::env::var("PATH").unwrap()))
            .env("TESTS", root().join("tests"))
            .env_remove("GITHUB_ACTIONS")
            .stdin(Stdio::null())
            .output()
            .unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code(), stdout, stderr }
    }

    pub(crate) fn write(&self, name: &str, content: &str) {
        std::fs::write(self.0.path().join(name), content).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }
}

impl Ran {
    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self
    }

    #[track_caller]
    pub(crate) fn says(self, words: &str) -> Self {
        let holds = |text: &str| text.contains(words) || as_on_unix(text).contains(words);
        assert!(holds(&self.stdout) || holds(&self.stderr), "no {words:?} in {self:#?}");
        self
    }

    /// Exit 2, with one error on standard error and nothing on standard output.
    #[track_caller]
    pub(crate) fn refuses(self, words: &str) {
        let lines = self.stderr.lines().filter(|line| line.starts_with("error: "));
        assert!(self.stdout.is_empty() && lines.count() == 1, "{self:#?}");
        self.exits(2).says(words);
    }

    /// The JSON report, whose verdict has to match the exit code.
    #[track_caller]
    pub(crate) fn report(self, code: i32) -> Value {
        let report: Value = serde_json::from_str(&self.exits(code).stdout).unwrap();
        assert_eq!(report["verdict"], ["pass", "fail", "error"][code as usize]);
        report
    }
}

/// A case of a JSON report, as `8x8 30 6 4`.
pub(crate) fn case(case: &Value) -> String {
    format!("{}x{} {} {} {}", case["rows"], case["cols"], case["k"], case["row"], case["col"])
}

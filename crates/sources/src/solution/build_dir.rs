//! The temporary folder in which a language's tools build one solution.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use minijinja::value::Serde;
use minijinja::{Value, context};

use super::error::{Error, marked};
use super::flags::CompilerFlags;
use super::language::Language;
use super::source::Source;
use super::templates::render;
use super::tools::{self, Toolchain};
use crate::program::process::{Control, Ending, Process, Scratch, Surroundings, describe_exit};

/// How long one run of a compiler may take.
pub(super) const COMPILE_LIMIT: Duration = Duration::from_secs(300);

/// The bytes of a tool's standard output that are kept.
const KEPT_OUTPUT: usize = 1 << 20;

/// The lines of a tool's standard output that an error quotes.
const QUOTED_LINES: usize = 20;

/// Where one solution is built.
pub(super) struct BuildDir {
    pub(super) language: &'static Language,
    /// The user's file, as they named it.
    pub(super) path: PathBuf,
    pub(super) source: Source,
    pub(super) folder: Arc<Scratch>,
    pub(super) toolchain: Toolchain,
    /// The user's compiler flags, or else those of the language.
    pub(super) flags: Option<CompilerFlags>,
    /// Where the solution runs.
    pub(super) surroundings: Surroundings,
    /// The variables that every template sees.
    pub(super) variables: Value,
    /// Maps the text of each path variable back to the path, which need not be valid Unicode.
    paths: BTreeMap<String, PathBuf>,
}

/// What a tool that succeeded has printed.
pub(super) struct ToolOutput {
    pub(super) stdout: String,
    stderr: String,
}

impl BuildDir {
    /// Finds the tools of `language` and makes an empty folder. `text` is the content of `path`.
    pub(super) fn new(
        language: &'static Language,
        path: &Path,
        text: String,
        is_foreign: bool,
    ) -> Result<Self, Error> {
        let folder = Arc::new(Scratch::new()?);
        let executable = format!("solution{}", std::env::consts::EXE_SUFFIX);
        let absolute = std::path::absolute(path)?;
        let paths = BTreeMap::from([
            ("folder", absolute.with_file_name("")),
            ("path", if is_foreign { absolute } else { path.to_owned() }),
            ("dir", folder.path().to_owned()),
            ("executable", folder.path().join(executable)),
        ]);
        let text_of = |path: &PathBuf| path.to_string_lossy().into_owned();
        let named = Value::from_pairs(paths.iter().map(|(name, path)| (*name, text_of(path))));
        let source = Source::new(text, &language.syntax);
        let windows = cfg!(windows);
        let path_separator = if windows { ";" } else { ":" };
        let variables = context! { ..named, ..Serde(&source) };
        let copy = render(&language.copy, &variables)?;
        let variables = context! { windows, path_separator, copy, ..variables };
        let paths = paths.into_values().map(|path| (text_of(&path), path)).collect();
        let mut surroundings = Surroundings::default();
        for (name, value) in &language.env {
            surroundings.added.push((name.clone(), render(value, &variables)?));
        }
        if is_foreign {
            fs::create_dir(surroundings.folder.insert(folder.path().join("working-folder")))?;
            surroundings.inherited = Some(&language.inherits);
        }
        let (path, flags) = (path.to_owned(), language.flags.clone());
        let toolchain = Toolchain::default();
        let mut dir = Self {
            language,
            path,
            source,
            folder,
            toolchain,
            flags,
            surroundings,
            variables,
            paths,
        };
        dir.toolchain = dir.find_toolchain()?.clone();
        Ok(dir)
    }

    /// The name and the text of each file that a build needs.
    pub(super) fn files(&self, variables: &Value) -> Result<Vec<(String, String)>, Error> {
        let file = |(name, origin): (&String, &String)| {
            let text = self.language.file(origin)?;
            let is_template = origin.ends_with(".jinja");
            let text = if is_template { render(text, variables)? } else { text.to_owned() };
            Ok((render(name, variables)?, text))
        };
        self.language.files.iter().map(file).collect()
    }

    pub(super) fn write(&self, name: &str, text: &str) -> Result<(), Error> {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(self.folder.path()))?;
        Ok(fs::write(&path, text)?)
    }

    /// Fills in a command line of the manifest.
    pub(super) fn argv(&self, line: &[String], variables: &Value) -> Result<Vec<OsString>, Error> {
        let mut argv = Vec::new();
        for word in line {
            let variable = word.trim_start_matches("{{ ").trim_end_matches(" }}");
            if let Some(command) = self.toolchain.tools.get(variable).filter(|_| variable != word) {
                argv.extend_from_slice(command);
                continue;
            }
            if word == "{{ flags }}" {
                argv.extend(self.flags.iter().flat_map(|flags| &flags.0).map(OsString::from));
                continue;
            }
            let word = render(word, variables)?;
            match self.paths.get(&word) {
                Some(path) => argv.push(path.into()),
                None if word.is_empty() => {}
                None => argv.push(word.into()),
            }
        }
        Ok(argv)
    }

    /// Runs a tool with no input, for at most `limit`.
    pub(super) fn run(&self, argv: &[OsString], limit: Duration) -> Result<ToolOutput, Error> {
        let mut surroundings = self.surroundings.clone();
        if self.language.isolated {
            surroundings.folder = Some(self.folder.path().to_owned());
        } else if self.flags.is_some() {
            // Paths in the flags start from the user's folder, and a compiler runs none of the solution.
            surroundings.folder = None;
        }
        let mut command = surroundings.command(&argv[0], &argv[1..]);
        // A killed compiler leaves temporary files behind, so TMPDIR is a folder that we remove.
        command.env("TMPDIR", self.folder.path());
        let mut stdout = Vec::new();
        let finished = Process::start(command)?.finish(String::new(), limit, &mut |bytes| {
            stdout.extend(bytes.iter().take(KEPT_OUTPUT - stdout.len()));
            Control::Wait
        })?;
        let Ending::Exited(status) = finished.ending else {
            return Err(Error::Slow { path: self.path.clone(), seconds: limit.as_secs() });
        };
        let stdout = String::from_utf8_lossy(&stdout).into_owned();
        let (stderr, last_lines) = (finished.stderr.first_lines(), finished.stderr.last_lines());
        if status.success() {
            return Ok(ToolOutput { stdout, stderr });
        }
        if let Some(problem) = marked(&last_lines, "verify-no-toolchain") {
            return Err(no_toolchain(self.language, &self.path, problem.to_owned()));
        }
        if let Some(error) = Error::from_driver(&last_lines) {
            return Err(error);
        }
        let lines = stdout.lines().take(QUOTED_LINES).chain(stderr.lines());
        let quoted = lines.collect::<Vec<_>>().join("\n").replace('\t', "    ");
        let mut message = self.with_original_path(quoted.trim())?;
        if message.is_empty() {
            message = format!("{} {}", argv[0].display(), describe_exit(status));
        }
        Err(self.rejection(message))
    }

    /// The error for a file that a tool has rejected with `message`.
    pub(super) fn rejection(&self, message: String) -> Error {
        let lacks_files = self.language.missing.as_ref().is_some_and(|it| it.is_match(&message));
        // A compiler starts with context, and a traceback ends with the error.
        let text = message.replace(&*self.path.to_string_lossy(), "");
        let line = text.lines().find(|line| line.contains("rror")).or(text.lines().next());
        let headline = line.unwrap_or_default().trim_start_matches([':', ' ']).to_owned();
        Error::Rejected { path: self.path.clone(), message, headline, lacks_files }
    }

    /// Names the user's file in a tool's `message` as they named it, and not by the path of our copy.
    fn with_original_path(&self, message: &str) -> Result<String, Error> {
        let original = self.path.to_string_lossy();
        let message = message.replace(&render("{{ path }}", &self.variables)?, &original);
        let name = render("{{ copy }}", &self.variables)?;
        if name.is_empty() {
            return Ok(message);
        }
        // A tool may give the copy as a URL, or relative to where it runs.
        let folder = self.folder.path().file_name().unwrap_or_default().to_string_lossy();
        let [folder, name] = [&*folder, &name].map(regex_lite::escape);
        let copy = regex_lite::Regex::new(&format!(r#"[^\s"'(]*{folder}[/\\]{name}"#))
            .map_err(|error| Error::Driver(error.to_string()))?;
        Ok(copy.replace_all(&message, regex_lite::NoExpand(&original)).into_owned())
    }

    /// Takes the first choice of tools that can tell its version. If none can, they count as missing.
    fn find_toolchain(&mut self) -> Result<&'static Toolchain, Error> {
        let language = self.language;
        if let Some(known) = language.toolchain.get() {
            return Ok(known);
        }
        let choices = tools::choices(&language.tools)
            .map_err(|problem| no_toolchain(language, &self.path, problem))?;
        let mut problems = Vec::new();
        for tools in choices {
            self.toolchain.tools.clone_from(&tools);
            let argv = self.argv(&language.version.run, &self.variables)?;
            let problem = match self.run(&argv, COMPILE_LIMIT) {
                Ok(printed) => {
                    let output = printed.stdout + &printed.stderr;
                    let text = render(&language.version.text, &context! { output })?;
                    let version = text.trim().lines().next().unwrap_or(&language.name).to_owned();
                    return Ok(language.toolchain.get_or_init(|| Toolchain { tools, version }));
                }
                Err(Error::Rejected { message, .. }) => message,
                Err(Error::Io(error)) if error.kind() != ErrorKind::Other => error.to_string(),
                Err(error) => return Err(error),
            };
            let first = problem.lines().next().unwrap_or_default();
            problems.push(format!("{} does not work ({first})", argv[0].display()));
        }
        Err(no_toolchain(language, &self.path, problems.swap_remove(0)))
    }
}

fn no_toolchain(language: &Language, path: &Path, problem: String) -> Error {
    Error::NoToolchain { path: path.to_owned(), problem, install: language.install.clone() }
}

//! The temporary folder in which a language's tools build one solution.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use knight_programs::process::{Control, Ending, Process, Scratch, Surroundings, describe_exit};
use minijinja::value::Serde;
use minijinja::{Value, context};

use super::error::{Error, marked};
use super::flags::CompilerFlags;
use super::language::Language;
use super::source::SourceText;
use super::templates::render;
use super::tools::{self, Toolchain, Tools};

/// How long one run of a compiler may take.
const COMPILE_LIMIT: Duration = Duration::from_secs(300);

/// How long a file may take to load.
const LOAD_LIMIT: Duration = Duration::from_secs(60);

/// Up to this many bytes of a tool's standard output are kept.
const KEPT_OUTPUT: usize = 1 << 20;

/// The lines of a tool's standard output that an error quotes.
const QUOTED_LINES: usize = 20;

/// Where one solution is built.
pub(super) struct BuildDir {
    pub(super) language: &'static Language,
    /// The user's file, as they named it.
    pub(super) path: PathBuf,
    pub(super) source: SourceText,
    pub(super) folder: Arc<Scratch>,
    pub(super) toolchain: Toolchain,
    /// The user's compiler flags, or else those of the language.
    pub(super) flags: Option<CompilerFlags>,
    /// Where the solution runs.
    pub(super) surroundings: Surroundings,
    /// Where its compiler runs.
    for_build: Surroundings,
    /// The variables that every template sees.
    pub(super) variables: Value,
    /// Maps the text of each path variable back to the path, which need not be valid Unicode.
    paths: BTreeMap<String, PathBuf>,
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
        let source = SourceText::new(text, &language.syntax);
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
        // A compiler runs none of the solution, so it stays in the user's folder. Paths in its flags
        // start there, and a version manager looks there for the version to run.
        let mut for_build = surroundings.clone();
        for_build.folder = language.isolated.then(|| folder.path().to_owned());
        if is_foreign {
            fs::create_dir(surroundings.folder.insert(folder.path().join("working-folder")))?;
            let here = std::env::current_dir().unwrap_or_default();
            surroundings.inherited = Some(language.inherits.variables(&here, false));
            for_build.inherited = Some(language.inherits.variables(&here, true));
        }
        let mut dir = Self {
            language,
            path: path.to_owned(),
            source,
            folder,
            toolchain: Toolchain::default(),
            flags: language.flags.clone(),
            surroundings,
            for_build,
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

    /// Fills in a command line of the manifest.
    pub(super) fn argv(&self, line: &[String], variables: &Value) -> Result<Vec<OsString>, Error> {
        let mut argv = Vec::new();
        for word in line {
            let variable = word.strip_prefix("{{ ").and_then(|rest| rest.strip_suffix(" }}"));
            if let Some(command) = variable.and_then(|name| self.toolchain.tools.get(name)) {
                argv.extend_from_slice(command);
            } else if variable == Some("flags") {
                argv.extend(self.flags.iter().flat_map(|flags| &flags.0).map(OsString::from));
            } else if let word = render(word, variables)?
                && !word.is_empty()
            {
                argv.push(self.paths.get(&word).map_or_else(|| OsString::from(&word), Into::into));
            }
        }
        Ok(argv)
    }

    /// Runs a step of the build, and returns all that it printed.
    pub(super) fn build(&self, argv: &[OsString]) -> Result<String, Error> {
        Ok(self.run(argv, &self.for_build, COMPILE_LIMIT)?.join("\n"))
    }

    /// Runs a command line that may run code of the solution, and returns its standard output.
    pub(super) fn load(&self, line: &[String], variables: &Value) -> Result<String, Error> {
        let [stdout, _] = self.run(&self.argv(line, variables)?, &self.surroundings, LOAD_LIMIT)?;
        Ok(stdout)
    }

    /// Runs a tool with no input, and returns the start of its standard output and standard error.
    pub(super) fn run(
        &self,
        argv: &[OsString],
        surroundings: &Surroundings,
        limit: Duration,
    ) -> Result<[String; 2], Error> {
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
        if status.success() {
            return Ok([stdout, finished.stderr.start()]);
        }
        let (stderr, last_lines) = (finished.stderr.first_lines(), finished.stderr.last_lines());
        if let Some(problem) = marked(&last_lines, "verify-no-toolchain") {
            return Err(self.no_toolchain(problem.to_owned()));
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

    /// The file and line of the compiler's first warning in `printed` that a function lacks a `return`.
    pub(super) fn missing_return(&self, printed: &str) -> Option<String> {
        let warnings = self.language.no_return.as_ref()?.captures_iter(printed);
        // `main` needs none, but we have renamed it, so the compiler cannot know that.
        let mut others = warnings.filter(|it| it["line"].parse().ok() != self.source.end_of_main());
        self.with_original_path(&others.next()?["place"]).ok()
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
        let mut problems = Vec::new();
        for tools in tools::choices(&language.tools).map_err(|it| self.no_toolchain(it))? {
            self.toolchain.tools = tools;
            let problem = match self.resolve_shims().and_then(|()| self.version()) {
                Ok(version) => {
                    let tools = self.toolchain.tools.clone();
                    return Ok(language.toolchain.get_or_init(|| Toolchain { tools, version }));
                }
                Err(Error::Rejected { message, .. }) => message,
                Err(Error::Io(error)) if error.kind() != ErrorKind::Other => error.to_string(),
                Err(error) => return Err(error),
            };
            let argv = self.argv(&language.version.run, &self.variables)?;
            let first = problem.lines().next().unwrap_or_default();
            problems.push(format!("{} does not work ({first})", argv[0].display()));
        }
        Err(self.no_toolchain(problems.swap_remove(0)))
    }

    fn version(&self) -> Result<String, Error> {
        let Language { version, name, .. } = self.language;
        let output = self.build(&self.argv(&version.run, &self.variables)?)?;
        let text = render(&version.text, &context! { output })?;
        Ok(text.trim().lines().next().unwrap_or(name).to_owned())
    }

    /// A shim of pyenv or asdf chooses a version by its working folder and its environment, and ours
    /// differ from the user's. If that changes its choice, we call the user's version directly.
    fn resolve_shims(&mut self) -> Result<(), Error> {
        let ours = if self.language.isolated { &self.for_build } else { &self.surroundings };
        let (Some(locate), Some(_)) = (&self.language.locate, &ours.folder) else { return Ok(()) };
        let argv = self.argv(&locate.run, &self.variables)?;
        let tools_in = |surroundings| -> Result<Tools, Error> {
            let output = self.run(&argv, surroundings, COMPILE_LIMIT)?.join("\n");
            let mut tools = self.toolchain.tools.clone();
            for (tool, path) in &locate.paths {
                let path = render(path, &context! { output => &output })?;
                tools.extend(tools::paths(path.trim()).next().map(|it| (tool.as_str(), vec![it])));
            }
            Ok(tools)
        };
        let users = Surroundings { added: ours.added.clone(), ..Surroundings::default() };
        let wanted = tools_in(&users)?;
        if !tools_in(ours).is_ok_and(|tools| tools == wanted) {
            self.toolchain.tools = wanted;
        }
        Ok(())
    }

    /// The flags that bear on results, including any that `CC` holds after the compiler's name.
    pub(super) fn all_flags(&self) -> Option<CompilerFlags> {
        let words = self.toolchain.tools.values().flat_map(|command| &command[1..]);
        let words = words.map(|word| word.to_string_lossy().into_owned());
        let in_command = words.skip_while(|word| !word.starts_with(['-', '@']));
        Some(CompilerFlags(in_command.chain(self.flags.clone()?.0).collect()))
    }

    fn no_toolchain(&self, problem: String) -> Error {
        let (path, install) = (self.path.clone(), self.language.install.clone());
        Error::NoToolchain { path, problem, install }
    }
}

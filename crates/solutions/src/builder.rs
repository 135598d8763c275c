//! The steps from a source file to a program.

use std::ffi::OsString;
use std::fs;
use std::path::Path;

use knight_files::read_text;
use knight_programs::process::Scratch;
use knight_programs::{Program, ProgramKind};
use minijinja::value::Serde;
use minijinja::{Value, context};

use super::build_dir::BuildDir;
use super::function::{self, Function, normal_form};
use super::language::Language;
use super::signature::parameters_for;
use super::{Entry, EntryPoint, Error, Signature, Solution, find_function, suggestion};

/// The longest source file, in bytes.
const LARGEST_SOURCE: usize = 16 << 20;

/// The files and the command lines of one attempt to build.
type BuildSteps = (Vec<(String, String)>, Vec<Vec<OsString>>);

/// Builds programs from one file. They share a folder, so a new build may overwrite the last.
pub(super) struct SolutionBuilder {
    pub(super) dir: BuildDir,
    /// The last successful build, which is not repeated.
    built: Option<BuildSteps>,
    /// Where the compiler saw a function end without a `return` in that build, as in `a.c:7`.
    pub(super) no_return: Option<String>,
    /// The functions of the file, as the last search for one found them.
    pub(super) functions: Vec<Function>,
    /// Whether a function is to return a whole board.
    pub(super) grid: bool,
}

impl SolutionBuilder {
    pub(super) fn open(
        language: &'static Language,
        path: &Path,
        is_foreign: bool,
    ) -> Result<Self, Error> {
        let unreadable = |source| Error::Read { path: path.to_owned(), source };
        let text = read_text(path, LARGEST_SOURCE).map_err(unreadable)?;
        let dir = BuildDir::new(language, path, text, is_foreign)?;
        Ok(Self { dir, built: None, no_return: None, functions: Vec::new(), grid: false })
    }

    /// Builds `entry`. A failure is reported as the file's only if the language's sample builds.
    pub(super) fn build(&mut self, entry: &Entry) -> Result<Solution, Error> {
        let language = self.dir.language;
        if entry.flags.is_some() && language.flags.is_none() {
            return Err(Error::Refused(format!(
                "it is written in {}, and --compiler-flags is only for {}",
                language.name,
                Language::names(|language| language.flags.is_some())
            )));
        }
        self.dir.flags = entry.flags.as_ref().or(language.flags.as_ref()).cloned();
        self.grid = entry.grid;
        let result = match &entry.target {
            EntryPoint::Function(signature) => self.build_function(Some(signature), false),
            EntryPoint::Main => self.build_main(),
            EntryPoint::UsualOrMain if self.has_main() => match self.build_function(None, true) {
                Err(Error::NoFunction { .. }) => self.build_main(),
                result => result,
            },
            EntryPoint::Usual | EntryPoint::UsualOrMain => self.build_function(None, false),
        };
        match result {
            Err(Error::NoFunction { path, problem, .. }) => {
                let (advice, hint) = suggestion::advice(self);
                Err(Error::NoFunction { path, problem, advice, hint })
            }
            Err(Error::Rejected { .. }) => build_sample(language, entry.is_foreign).and(result),
            _ => result,
        }
    }

    pub(super) fn has_main(&self) -> bool {
        self.dir.language.main.pattern.is_match(&self.dir.source.text)
    }

    fn build_main(&mut self) -> Result<Solution, Error> {
        if !self.has_main() {
            return Err(Error::NoMain(self.dir.path.clone()));
        }
        let main = &self.dir.language.main;
        let variables = context! { own_main => true, ..self.dir.variables.clone() };
        self.compile(&variables)?;
        let output = main.check.as_ref().map(|it| self.dir.load(it, &variables)).transpose()?;
        let argv = self.dir.argv(&main.run, &context! { output, ..variables })?;
        let program = Program { kind: ProgramKind::Main, ..Program::new(argv) };
        Ok(Solution::new(self, program, "main".to_owned(), Vec::new()))
    }

    /// Builds a driver around the `wanted` function, or else the usual one. If `mentions_main`, the
    /// note says that the file's own main was not judged.
    pub(super) fn build_function(
        &mut self,
        wanted: Option<&Signature>,
        mentions_main: bool,
    ) -> Result<Solution, Error> {
        let language = self.dir.language;
        let name = wanted.map(|signature| signature.name.as_str());
        if self.grid && !language.function.grid {
            return Err(Error::Refused(format!(
                "--grid calls a function only in {}; in {}, give the file a main that reads n and k \
                 and prints the board, and add --input \"{{n}} {{k}}\"",
                Language::names(|language| language.function.grid),
                language.name
            )));
        }
        let parameters = parameters_for(wanted, self.grid).map_err(Error::Refused)?;
        let variables = context! { own_main => false, wanted => name.unwrap_or(""), ..self.dir.variables.clone() };
        let functions = match &language.function.list {
            Some(list) => {
                self.compile(&variables)?;
                let printed = self.dir.load(list, &variables)?;
                printed.lines().filter_map(Function::from_listing).collect()
            }
            None => find_function::functions(&self.dir.source.code, &language.syntax),
        };

        self.functions.clone_from(&functions);
        let mut function = self.choose(&functions, name, parameters)?.clone();
        function.declarations.truncate(parameters.len());
        let variables = context! { function => Serde(&function), grid => self.grid, ..variables };
        if language.function.list.is_none() {
            self.compile(&variables)?;
        }
        // A macro may hide a `return` from our search, so we refuse only if the compiler warns too.
        if function.lacks_return && self.no_return.is_some() {
            let path = &function.path;
            return Err(Error::Refused(format!(
                "{path} has no return statement; return the chance"
            )));
        }

        let mut others = function::lookalikes(&functions, &function, parameters.len());
        let is_redefined = |name: &str| {
            find_function::is_redefined(&self.dir.source.code, &language.syntax, name, &functions)
        };
        if let Some(origin) = &function.origin {
            let named = functions
                .iter()
                .filter(|other| normal_form(&other.name) == normal_form(&function.name));
            if let Some(hidden) = named.map(|other| &other.name).find(|name| is_redefined(name)) {
                return Err(Error::Refused(format!(
                    "its own {hidden} is hidden by an import from {origin}; remove the import, or \
                     move it above the definition"
                )));
            }
        } else if is_redefined(&function.name) {
            others.push(format!("an earlier {} that a later one replaces", function.name));
        }
        others.extend(mentions_main.then(|| "its own main, which --input would run".to_owned()));
        let name = Signature { name: function.path, parameters: parameters.to_vec() }.to_string();
        let mut notes =
            Vec::from_iter(function.origin.map(|it| format!("{name} comes from {it}.")));
        if !others.is_empty() {
            notes.push(format!("Only {name} was judged, and not: {}.", others.join("; ")));
        }

        let argv = self.dir.argv(&language.function.run, &variables)?;
        let mut program = Program { kind: ProgramKind::Driver, ..Program::new(argv) };
        // A driver is told the size of the board too, so that it can check the result's shape.
        let size = if self.grid { "{rows} {cols} " } else { "" };
        let line = format!("{size}{{{}}}", parameters.join("} {"));
        program.input.template = line.parse().map_err(Error::Driver)?;
        Ok(Solution::new(self, program, name, notes))
    }

    fn choose<'a>(
        &self,
        functions: &'a [Function],
        name: Option<&str>,
        parameters: &[&str],
    ) -> Result<&'a Function, Error> {
        let named = function::candidates(functions, name, &self.dir.language.function.names);
        if let Some(function) = named.iter().find(|function| function.takes(parameters.len())) {
            return Ok(function);
        }
        let problem = match named.first() {
            Some(function) => {
                let (count, list) = (parameters.len(), parameters.join(", "));
                format!("has {function}, which does not take the {count} numbers {list}")
            }
            None => {
                let name = name.unwrap_or("knightProbability or knight_probability");
                let result = if self.grid { "board" } else { "chance" };
                format!("has no function {name} that returns the {result}")
            }
        };
        let path = self.dir.path.clone();
        Err(Error::NoFunction { path, problem, advice: String::new(), hint: None })
    }

    /// Builds the usual way, and on failure tries the language's retries until one works.
    fn compile(&mut self, variables: &Value) -> Result<(), Error> {
        let mut message = match self.attempt("", variables) {
            Err(Error::Rejected { message, .. }) => message,
            result => return result,
        };
        let mut tried = Vec::new();
        for retry in &self.dir.language.retries {
            let applies = retry.after.as_ref().is_none_or(|after| after.is_match(&message));
            if !applies || tried.contains(&&retry.name) {
                continue;
            }
            tried.push(&retry.name);
            match self.attempt(&retry.name, variables) {
                Err(Error::Rejected { message: new, .. }) if retry.after.is_some() => message = new,
                Err(Error::Rejected { .. }) => {}
                result => return result,
            }
        }
        Err(self.dir.rejection(message))
    }

    fn attempt(&mut self, retry: &str, variables: &Value) -> Result<(), Error> {
        let flags = self.dir.flags.as_ref().map(ToString::to_string);
        let variables = context! { retry, flags, ..variables.clone() };
        let commands = self.dir.language.build.iter().map(|line| self.dir.argv(line, &variables));
        let steps: BuildSteps = (self.dir.files(&variables)?, commands.collect::<Result<_, _>>()?);
        if self.built.take().as_ref() != Some(&steps) {
            let (files, commands) = &steps;
            for (name, text) in files {
                let path = self.dir.folder.path().join(name);
                fs::create_dir_all(path.parent().expect("it is in the build folder"))?;
                fs::write(&path, text)?;
            }
            let printed: String =
                commands.iter().map(|argv| self.dir.build(argv)).collect::<Result<_, _>>()?;
            self.no_return = self.dir.missing_return(&printed);
        }
        self.built = Some(steps);
        Ok(())
    }
}

/// Fails if the toolchain rejects a file that is known to be sound, which is a fault of ours.
fn build_sample(language: &'static Language, is_foreign: bool) -> Result<(), Error> {
    let (folder, name) = (Scratch::new()?, language.sample_name());
    let path = folder.path().join(&name);
    fs::write(&path, language.file(&name)?)?;
    match SolutionBuilder::open(language, &path, is_foreign)?.build_function(None, false) {
        Err(Error::Rejected { message, .. }) => Err(Error::Driver(message)),
        result => result.map(drop),
    }
}

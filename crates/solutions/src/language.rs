//! The folders of `languages/`, and their manifests. `docs/internals/adding-a-language.md`
//! explains each key.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{LazyLock, OnceLock};

use include_dir::{Dir, include_dir};
use serde::Deserialize;

use super::environment::Inherits;
use super::flags::CompilerFlags;
use super::pattern::Pattern;
use super::tools::Toolchain;
use super::{Error, Solution};

static FOLDERS: Dir = include_dir!("$CARGO_MANIFEST_DIR/languages");

static LANGUAGES: LazyLock<Vec<Language>> = LazyLock::new(|| {
    let folders = FOLDERS.dirs().map(|folder| folder.path().to_string_lossy());
    folders.map(|folder| Language::parse(&folder, manifest_in(&folder))).collect()
});

/// A command line. Each word is a template, and one that comes out empty is left out.
pub(super) type CommandTemplate = Vec<String>;

/// A manifest. Its strings are templates, except names, extensions, flags and patterns.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Language {
    pub(super) name: String,
    pub(super) extensions: Vec<String>,
    /// The words after "install" in the message for a missing toolchain.
    pub(super) install: String,
    /// For each tool, the commands to look for on the PATH, best first. `$CC` is the one in that variable.
    pub(super) tools: BTreeMap<String, Vec<String>>,
    pub(super) version: Version,
    pub(super) locate: Option<Locate>,
    #[serde(default)]
    pub(super) env: BTreeMap<String, String>,
    /// The variables of our environment that the tools need, beyond those that all need.
    #[serde(default)]
    pub(super) inherits: Inherits,
    /// Whether the compiler runs in the build folder, out of sight of the user's project.
    #[serde(default)]
    pub(super) isolated: bool,
    /// The name of the solution in the build folder, which messages replace with the user's path.
    #[serde(default)]
    pub(super) copy: String,
    /// For each file of the build folder, the file of the language that it is made from.
    pub(super) files: BTreeMap<String, String>,
    /// The flags that bear on results. The word `{{ flags }}` of a command line stands for them.
    pub(super) flags: Option<CompilerFlags>,
    #[serde(default)]
    pub(super) build: Vec<CommandTemplate>,
    #[serde(default)]
    pub(super) retries: Vec<Retry>,
    /// Matches a tool's message about a header, module or symbol that is in another file.
    pub(super) missing: Option<Pattern>,
    /// Matches a compiler's warning that a function lacks a `return`, with the groups `place` and `line`.
    pub(super) no_return: Option<Pattern>,
    pub(super) function: FunctionMode,
    pub(super) main: MainMode,
    pub(super) syntax: Syntax,
    /// Kept so that a folder of solutions looks for it only once.
    #[serde(skip)]
    pub(super) toolchain: OnceLock<Toolchain>,
    #[serde(skip)]
    folder: String,
}

/// How to name the toolchain.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Version {
    pub(super) run: CommandTemplate,
    /// Made from `output`. Only its first line is kept.
    pub(super) text: String,
}

/// How to ask a tool where it is installed, since the command on the PATH may be a shim.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Locate {
    pub(super) run: CommandTemplate,
    /// The path of each tool, made from `output`.
    pub(super) paths: BTreeMap<String, String>,
}

/// Another way to build a file, which is tried when the usual way fails.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Retry {
    /// What the templates see as `retry`.
    pub(super) name: String,
    /// If given, the retry needs an error that matches, and a failed retry reports its own error.
    pub(super) after: Option<Pattern>,
}

/// How to judge one function of a file.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct FunctionMode {
    /// Names that are judged where the file has no `knightProbability`.
    #[serde(default)]
    pub(super) names: Vec<String>,
    /// Prints the functions of the built file. Without it, they are read from the source.
    pub(super) list: Option<CommandTemplate>,
    /// Whether the driver can hand over a whole board, when `run` sees `grid`.
    #[serde(default)]
    pub(super) grid: bool,
    pub(super) run: CommandTemplate,
}

/// How to run a file as a program.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct MainMode {
    /// Matches the source of a file that is a program.
    pub(super) pattern: Pattern,
    /// Checks the syntax, in a language that has no build step. `run` sees what it prints as `output`.
    pub(super) check: Option<CommandTemplate>,
    pub(super) run: CommandTemplate,
}

/// What we need to know of a language's syntax.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Syntax {
    /// Comments and literals, where they are not those of C.
    pub(super) ignored: Option<Vec<String>>,
    /// Whether lines that start with `#` are ignored too.
    #[serde(default)]
    pub(super) preprocessor: bool,
    /// What has to stay at the start of the file, such as a package and its imports.
    pub(super) header: Option<Pattern>,
    /// A definition that a later one of the same name would replace without an error.
    pub(super) redefinable: Option<Pattern>,
    /// The heading of a function up to its `(`, with the groups `name` and perhaps `owner`.
    pub(super) function: Option<Pattern>,
    /// The heading of a function that cannot be the solution, such as one that returns nothing.
    pub(super) unusable: Option<Pattern>,
    /// The heading of a block of methods, with the name of their type.
    pub(super) class: Option<Pattern>,
    /// The heading of any other block of functions, with its name if it has one.
    pub(super) namespace: Option<Pattern>,
    /// A first parameter that stands for the object.
    pub(super) receiver: Option<Pattern>,
    /// The declaration of a parameter, with its name.
    pub(super) parameter: Option<Pattern>,
}

impl Language {
    /// Manifests are part of the program, so an invalid one panics, and the tests catch it.
    pub(super) fn parse(folder: &str, manifest: &str) -> Self {
        let read = || {
            let mut keys: toml::Table = manifest.parse()?;
            if let Some(toml::Value::String(other)) = keys.remove("like") {
                let own = std::mem::replace(&mut keys, manifest_in(&other).parse()?);
                keys.extend(own);
            }
            keys.try_into()
        };
        match read() {
            Ok(language) => Self { folder: folder.to_owned(), ..language },
            Err(error) => panic!("the manifest of {folder} is invalid: {error}"),
        }
    }

    pub(super) fn all() -> &'static [Self] {
        &LANGUAGES
    }

    /// The language of `path`. An extension may be in upper case, but `.C` is C++ and `.c` is C.
    pub(super) fn of(path: &Path) -> Result<&'static Self, Error> {
        let extension = path.extension().and_then(|text| text.to_str()).unwrap_or_default();
        let with = |extension: String| {
            Self::all().iter().find(|language| language.extensions.contains(&extension))
        };
        let found = with(extension.to_owned()).or_else(|| with(extension.to_ascii_lowercase()));
        found
            .ok_or_else(|| Error::Language { path: path.to_owned(), known: Solution::extensions() })
    }

    /// The names of the languages that are `wanted`, as a list in words.
    pub(super) fn names(wanted: impl Fn(&Self) -> bool) -> String {
        let languages = Self::all().iter().filter(|language| wanted(language));
        languages.map(|language| language.name.as_str()).collect::<Vec<_>>().join(", ")
    }

    /// A file in this language's folder. A name like `../c/driver.c` is in another language's.
    pub(super) fn file(&self, name: &str) -> Result<&'static str, Error> {
        let path = name.strip_prefix("../").map_or(format!("{}/{name}", self.folder), Into::into);
        embedded(&path).ok_or_else(|| Error::Driver(format!("languages/{path} is missing")))
    }

    /// The file name of the language's sample, a solution that is known to be correct.
    pub(super) fn sample_name(&self) -> String {
        format!("sample.{}", self.extensions[0])
    }
}

fn manifest_in(folder: &str) -> &'static str {
    embedded(&format!("{folder}/language.toml")).unwrap_or_default()
}

fn embedded(path: &str) -> Option<&'static str> {
    FOLDERS.get_file(path)?.contents_utf8()
}

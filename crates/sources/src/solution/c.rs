//! C and C++: the source between a prelude and one call, linked to a driver compiled apart.

use std::ffi::OsString;
use std::path::Path;

use super::build_dir::BuildDir;
use super::{Error, find_function};

struct Dialect {
    compilers: &'static [&'static str],
    extension: &'static str,
    standard: &'static str,
    prelude: &'static str,
}

const C: Dialect = Dialect {
    compilers: &["cc", "gcc", "clang"],
    extension: "c",
    standard: "-std=gnu11",
    prelude: "#include <verify/prelude.h>\n",
};

const CPP: Dialect = Dialect {
    compilers: &["c++", "g++", "clang++"],
    extension: "cpp",
    standard: "-std=gnu++2a",
    prelude: "#include <verify/prelude.hpp>\nusing namespace std;\n",
};

pub(super) fn build_c(dir: &BuildDir) -> Result<Vec<OsString>, Error> {
    build(dir, &C)
}

pub(super) fn build_cpp(dir: &BuildDir) -> Result<Vec<OsString>, Error> {
    build(dir, &CPP)
}

fn build(dir: &BuildDir, dialect: &Dialect) -> Result<Vec<OsString>, Error> {
    let tokens = find_function::tokens(&dir.source);
    let entry = find_function::entry(&tokens).ok_or_else(|| dir.no_function())?;
    let scope = entry.scopes.join("::");
    let function = match entry.name {
        name if entry.is_method => format!("std::unique_ptr<{scope}>(new {scope}())->{name}"),
        name if scope.is_empty() => name.to_owned(),
        name => format!("{scope}::{name}"),
    };
    dir.write("verify/prelude.h", include_str!("drivers/prelude.h"))?;
    dir.write("verify/prelude.hpp", include_str!("drivers/prelude.hpp"))?;
    // Only GCC's library has this header. Ours is searched last.
    dir.write("bits/stdc++.h", "#include <verify/prelude.hpp>\n")?;

    match compile(dir, dialect, dialect.prelude, &function) {
        // A file that brings its own headers may use names that the prelude takes.
        Err(error @ Error::Rejected { .. }) => {
            let prelude = if entry.is_method { "#include <memory>\n" } else { "" };
            compile(dir, dialect, prelude, &function).map_err(|_| error)
        }
        result => result,
    }
}

fn compile(
    dir: &BuildDir,
    dialect: &Dialect,
    prelude: &str,
    function: &str,
) -> Result<Vec<OsString>, Error> {
    let (source, name) = (&dir.source, string_literal(dir.path));
    let tail = include_str!("drivers/tail.c").replace("FUNCTION", function);
    let text =
        format!("{prelude}#define main verify_unused_main\n#line 1 {name}\n{source}\n\n{tail}");
    let extension = dialect.extension;
    let wrapped = dir.write(&format!("solution.{extension}"), &text)?;
    let driver = dir.write(&format!("driver.{extension}"), include_str!("drivers/driver.c"))?;
    let neighbours = std::path::absolute(dir.path)?.with_file_name("");
    let executable = dir.executable();
    #[rustfmt::skip]
    dir.run(dialect.compilers, &[
        &dialect.standard, &"-O2", &"-fwrapv", &"-ffp-contract=off", &"-w",
        &"-iquote", &neighbours, &"-idirafter", &dir.folder.path(),
        &driver, &wrapped, &"-lm", &"-o", &executable,
    ], None)?;
    Ok(vec![executable.into()])
}

fn string_literal(path: &Path) -> String {
    let escape = |&byte: &u8| match byte {
        b' '..=b'~' if !b"\"\\?".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"{}\"", path.as_os_str().as_encoded_bytes().iter().map(escape).collect::<String>())
}

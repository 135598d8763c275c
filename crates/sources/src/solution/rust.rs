//! Rust: the source as a module of the driver, with one call added at its end.

use std::ffi::OsString;

use super::build_dir::BuildDir;
use super::{Error, find_function};

pub(super) fn build(dir: &BuildDir) -> Result<Vec<OsString>, Error> {
    let tokens = find_function::tokens(&dir.source);
    let entry = find_function::entry(&tokens).ok_or_else(|| dir.no_function())?;
    let words: Vec<_> = tokens.iter().map(|token| token.text).collect();
    let takes_self = words[entry.index + 2..].iter().find(|word| !["&", "mut"].contains(word));
    let has_new = words.windows(4).any(|words| words == ["fn", "new", "(", ")"]);
    let (scope, name) = (entry.scopes.join("::"), entry.name);
    let function = match takes_self {
        Some(&"self") if has_new => format!("{scope}::new().{name}"),
        Some(&"self") => format!("({scope} {{}}).{name}"),
        _ if scope.is_empty() => name.to_owned(),
        _ => format!("{scope}::{name}"),
    };
    let tail = include_str!("drivers/tail.rs.in").replace("FUNCTION", &function);
    let copy = dir.write("solution.rs", &format!("{}\n{tail}", dir.source))?;
    let driver = dir.write("driver.rs", include_str!("drivers/driver.rs.in"))?;
    let executable = dir.executable();
    #[rustfmt::skip]
    dir.run(&["rustc"], &[
        &"--edition=2021", &"-Copt-level=2", &"-Coverflow-checks=off", &"--cap-lints=allow",
        &driver, &"-o", &executable,
    ], Some(&copy))?;
    Ok(vec![executable.into()])
}

//! Python and JavaScript. Their drivers find the function themselves, so the build is a trial run
//! on no cases, whose command line is then the program.

use std::ffi::OsString;

use super::Error;
use super::build_dir::BuildDir;

pub(super) fn build_python(dir: &BuildDir) -> Result<Vec<OsString>, Error> {
    let driver = dir.write("driver.py", include_str!("drivers/driver.py"))?;
    dir.run(&["python3", "python"], &[&"-B", &driver, &dir.path], None)
}

pub(super) fn build_javascript(dir: &BuildDir) -> Result<Vec<OsString>, Error> {
    let driver = dir.write("driver.cjs", include_str!("drivers/driver.cjs"))?;
    // Node goes by the extension, and only a module's own text can reach what it does not export.
    let module = format!("{}\n{}", dir.source, include_str!("drivers/tail.mjs"));
    let module = dir.write("solution.mjs", &module)?;
    dir.run(&["node", "nodejs"], &[&driver, &dir.path, &module], Some(&module))
}

//! Python and JavaScript. Their drivers find the function themselves, so the build is a trial run
//! on no cases, whose command line is then the program.

use std::ffi::OsString;

use super::Error;
use super::workshop::Workshop;

pub(super) fn build_python(workshop: &Workshop) -> Result<Vec<OsString>, Error> {
    let driver = workshop.write("driver.py", include_str!("drivers/driver.py"))?;
    workshop.run(&["python3", "python"], &[&"-B", &driver, &workshop.path], None)
}

pub(super) fn build_javascript(workshop: &Workshop) -> Result<Vec<OsString>, Error> {
    let driver = workshop.write("driver.cjs", include_str!("drivers/driver.cjs"))?;
    // Node goes by the extension, and only a module's own text can reach what it does not export.
    let module = format!("{}\n{}", workshop.source, include_str!("drivers/tail.mjs"));
    let module = workshop.write("solution.mjs", &module)?;
    workshop.run(&["node", "nodejs"], &[&driver, &workshop.path, &module], Some(&module))
}

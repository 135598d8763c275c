//! The languages are embedded by a macro, which cannot tell Cargo that a new folder has appeared.

fn main() {
    println!("cargo::rerun-if-changed=languages");
}

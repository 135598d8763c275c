//! A preloaded library that changes the floating-point mode changes no verdict.

#![cfg(all(target_os = "linux", target_arch = "x86_64"))]

use crate::shell::{Shell, has};

#[test]
fn flush_to_zero_changes_no_verdict() {
    if !has("cc") {
        return;
    }
    let shell = Shell::new();
    let flush =
        "__attribute__((constructor)) void flush(void) { _mm_setcsr(_mm_getcsr() | 0x8040); }";
    shell.write("flush.c", &format!("#include <xmmintrin.h>\n{flush}\n"));
    shell.write("r.csv", "1 1 0 0 5e-324\n");
    shell.run("cc -shared -fPIC -o flush.so flush.c").exits(0);
    for command in ["1 1 0 0 5e-324", "check r.csv --threads 1", "check r.csv --threads 2"] {
        shell.run(&format!("LD_PRELOAD=./flush.so verify {command}")).exits(1);
    }
}

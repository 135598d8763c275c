//! `run --compiler-flags`: a solution built the way that its project builds it.

use crate::shell::{Shell, has};

/// With no move the answer is 1.
const RUN: &str = "verify run --case 3,0,0,0 --timeout 300";

const HEADING: &str = "double knightProbability(int n, int k, int r, int c)";

#[test]
fn the_flags_replace_ours_and_are_in_the_command_that_reproduces_a_failure() {
    if !has("cc") {
        return;
    }
    let shell = Shell::new();
    let body = "#ifdef __OPTIMIZE__\nreturn 1;\n#else\nreturn WRONG;\n#endif";
    shell.write("a.c", &format!("{HEADING} {{\n{body}\n}}"));
    shell.run(&format!("{RUN} --solution a.c")).exits(0);
    let flags = r#"--compiler-flags '-std=c11 "-DWRONG=1.0 / 4"'"#;
    let failed = shell.run(&format!("{RUN} --solution a.c {flags}")).exits(1).says("got 0.25");
    let command =
        failed.stdout.lines().find_map(|line| line.find("verify run ").map(|at| &line[at..]));
    shell.run(command.unwrap()).exits(1).says("got 0.25");
}

#[test]
fn the_flags_may_name_headers_and_sources_from_the_working_folder() {
    for (tool, extension) in [("cc", "c"), ("c++", "cpp")] {
        if !has(tool) {
            continue;
        }
        let shell = Shell::new();
        shell.run("mkdir src 'my include'").exits(0);
        shell.write("my include/one.h", "double one(void);");
        shell.write(&format!("one.{extension}"), "double one(void) { return 1; }");
        let main = r#"int main(void) { printf("%g\n", one()); }"#;
        let source = format!("#include <one.h>\n{HEADING} {{ return one(); }}\n{main}");
        shell.write(&format!("src/a.{extension}"), &source);
        let run = format!("{RUN} --solution src/a.{extension}");
        let flags = format!("--compiler-flags \"-I 'my include' one.{extension}\"");
        shell.run(&format!("{run} {flags}")).exits(0);
        shell.run(&format!("{run} {flags} --each --input '{{n}}'")).exits(0);
    }
}

/// The answer is 0. With a `long double` that the C library does not share, 0.5 may print as 0.
#[test]
#[cfg(target_arch = "x86_64")]
fn flags_that_change_how_floats_are_passed_make_no_wrong_answer_pass() {
    if !has("cc") {
        return;
    }
    let shell = Shell::new();
    shell.write("a.c", &format!("{HEADING} {{ return 0.5; }}"));
    let run = "verify run --case 2,1,0,0 --timeout 300 --solution a.c --compiler-flags";
    shell.run(&format!("{run} '-O2 -mlong-double-64'")).exits(1).says("got 0.5");
    // Without the quad type, the driver prints through `long double`, as it does on Arm.
    shell.run(&format!("{run} '-O2 -U__SIZEOF_FLOAT128__'")).exits(1).says("got 0.5");
    shell.run(&format!("{run} '-O2 -U__SIZEOF_FLOAT128__ -mlong-double-64'")).refuses("given 1/3");
}

#[test]
fn cc_and_cxx_name_the_compiler() {
    for (variable, tool, file) in [("CC", "cc", "a.c"), ("CXX", "c++", "a.cpp")] {
        if !has(tool) {
            continue;
        }
        let shell = Shell::new();
        shell.write(file, &format!("{HEADING} {{ return ONE; }}"));
        let run = |value| shell.run(&format!("{variable}='{value}' {RUN} --solution {file}"));
        run(format!("{tool} -DONE=1")).exits(0);
        run(String::new()).exits(2).says("does not compile");
        run("absent".into()).refuses(&format!("\"absent\", which {variable} names"));
    }
}

#[test]
fn flags_in_cc_are_in_the_report_the_baseline_and_the_command_that_reproduces_a_failure() {
    if !has("cc") {
        return;
    }
    let shell = Shell::new();
    let body = "#ifdef __FAST_MATH__\nif (r) return 0.25;\n#endif\nreturn 1;";
    shell.write("a.c", &format!("{HEADING} {{\n{body}\n}}"));
    let (cc, flags) = ("CC='cc -ffast-math'", "-ffast-math -O2 -fwrapv -ffp-contract=off");
    shell.run(&format!("{cc} {RUN} --solution a.c --save-baseline saved")).exits(0).says(cc);
    shell.run(&format!("{cc} {RUN} --solution a.c --verbose")).exits(0).says(flags);
    assert!(shell.read("saved").contains(flags));
    let failed = shell.run(&format!("{cc} {} --solution a.c", RUN.replace("0,0,0", "0,1,0")));
    let failed = failed.exits(1).stdout;
    let command = failed.lines().find_map(|line| line.find("CC=").map(|at| &line[at..]));
    shell.run(command.unwrap()).exits(1).says("got 0.25");
}

#[test]
fn a_function_that_lacks_its_return_is_told_so() {
    for (tool, file) in [("cc", "a.c"), ("c++", "a.cpp")] {
        if !has(tool) {
            continue;
        }
        let shell = Shell::new();
        let run = |source: String, options| {
            shell.write(file, &source);
            shell.run(&format!("{RUN} --solution {file} {options}"))
        };
        run(format!("int one() {{ return 1; }} {HEADING} {{ one(); }}"), "")
            .refuses("knightProbability has no return statement");
        // A path that is never taken leaves the function right, and -Werror changes nothing.
        let partial = format!("\n{HEADING} {{ if (n) return 1; }}");
        run(partial.clone(), "").exits(0).says(&format!("without a return, at {file}:2."));
        run(partial, "--compiler-flags -Werror").exits(0);
        let hidden =
            format!("#define GIVE return\n{HEADING} {{ GIVE 1; }}\nint main() {{ {{}}\n}}");
        assert!(!run(hidden, "").exits(0).stdout.contains("without a return"));
    }
}

#[test]
fn a_stub_on_the_path_gives_way_to_a_tool_that_works() {
    if !has("python3") {
        return;
    }
    let shell = Shell::new();
    shell.write("a.py", "def knightProbability(n, k, r, c): return 1");
    shell.write("python3", "#!/bin/sh\necho Python was not found >&2; exit 49");
    let run = format!("verify=$(command -v verify); PATH=$PWD ${RUN} --solution a.py");
    shell.run(&format!("chmod +x python3; {run}")).refuses("python3 does not work (Python was not");
    shell.run("ln -s \"$(python3 -c 'import sys; print(sys.executable)')\" py").exits(0);
    shell.run(&run).exits(0);
}

#[test]
fn rust_takes_flags_and_an_edition() {
    let shell = Shell::new();
    let body = "f64::from(n + 254)";
    shell.write(
        "a.rs",
        &format!("fn knight_probability(n: u8, k: u8, r: u8, c: u8) -> f64 {{ {body} }}"),
    );
    shell.run(&format!("{RUN} --solution a.rs")).exits(0);
    let flags = "--compiler-flags '--edition 2024 -C overflow-checks=on'";
    shell.run(&format!("{RUN} --solution a.rs {flags}")).exits(1).says("with overflow");
}

#[test]
fn flags_that_cannot_be_used_are_refused() {
    let shell = Shell::new();
    shell.write("a.py", "def knightProbability(n, k, r, c): return 1");
    shell.write("a.rs", "fn knight_probability(n: u8, k: u8, r: u8, c: u8) -> u8 { 1 }");
    let run = |options| shell.run(&format!("{RUN} --compiler-flags {options}")).exits(2);
    run("--absent --solution a.rs").says("Unrecognized option: 'absent'");
    run("\"-I 'a\" --solution a.rs").says("unclosed quote");
    run("-O2 -- cat").says("--compiler-flags");
    if has("python3") {
        run("-O2 --solution a.py").refuses("Python, and --compiler-flags is only for C, C++, Rust");
    }
}

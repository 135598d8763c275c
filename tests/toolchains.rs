//! A solution gets the same tools and paths in a folder as alone, and none of the user's secrets.

use crate::shell::{Shell, has};

/// With no move the answer is 1.
const RUN: &str = "verify run --case 3,0,0,0 --timeout 300";

const C: &str = "double knightProbability(int n, int k, int r, int c)";

/// A folder `class` that holds one solution.
fn class(file: &str, source: &str) -> Shell {
    let shell = Shell::new();
    shell.run("mkdir class bin lib").exits(0);
    shell.write(&format!("class/{file}"), source);
    shell
}

#[test]
fn a_shim_chooses_its_version_in_the_users_folder() {
    for (tools, file, source) in [
        ("python3", "a.py", "def knightProbability(n, k, r, c): return 1"),
        ("node", "a.js", "const knightProbability = (n, k, r, c) => 1;"),
        ("node", "a.ts", "const knightProbability = (...all: number[]) => 1;"),
        ("ruby", "a.rb", "def knight_probability(n, k, r, c) = 1"),
        ("go", "a.go", "func knightProbability(n, k, r, c int) int { return 1 }"),
        ("cc", "a.c", &format!("{C} {{ return 1; }}")),
        ("java javac", "a.java", &format!("{C} {{ return 1; }}")),
        ("dotnet", "a.cs", &format!("class Solution {{ {C} => 1; }}")),
    ] {
        if !tools.split(' ').all(has) {
            continue;
        }
        let shell = class(file, source);
        shell.write(".tool-versions", "");
        // Like asdf's, this shim fails where no version is set. It tells its version anywhere,
        // or else the next command on the PATH would be tried.
        let shim = r#"printf '#!/bin/sh\ncase "$*" in *--version|version) ;; *) test -e .tool-versions || exit 126 ;; esac
            exec %s "$@"\n' "$(command -v $tool)" >bin/$tool; chmod +x bin/$tool"#;
        shell.run(&format!("for tool in {tools}; do {shim}; done")).exits(0);
        shell.run(&format!("PATH=$PWD/bin:$PATH {RUN} --solution class")).exits(0);
    }
}

#[test]
fn a_wrapper_that_works_in_any_folder_is_kept() {
    if !has("python3") {
        return;
    }
    let shell =
        class("a.py", "import os\ndef knightProbability(*all): return int(os.environ['ONE'])");
    shell.run(r#"printf '#!/bin/sh\nONE=1 exec %s "$@"' "$(command -v python3)" >bin/python3"#);
    shell.run(&format!("chmod +x bin/*; PATH=$PWD/bin:$PATH {RUN} --solution class")).exits(0);
}

#[test]
fn relative_paths_start_from_the_users_folder() {
    let python = ("python3", "py", "from one import one\ndef knightProbability(*all): return one");
    let node = ("node", "js", "require('one'); const knightProbability = (...all) => one;");
    let preloaded = ("node", "js", "const knightProbability = (...all) => one;");
    let ruby = ("ruby", "rb", "require 'one'\ndef knight_probability(*all) = $one");
    for ((tool, extension, source), variable) in [
        (python, "PYTHONPATH=lib"),
        (node, "NODE_PATH=lib"),
        (preloaded, "NODE_OPTIONS='--require ./lib/one.js'"),
        (ruby, "RUBYLIB=absent:lib"),
        (ruby, "RUBYOPT='-W0 -Ilib'"),
    ] {
        if !has(tool) {
            continue;
        }
        let shell = class(&format!("a.{extension}"), source);
        let one = if tool == "ruby" { "$one = 1" } else { "one = 1" };
        shell.write(&format!("lib/one.{extension}"), one);
        shell.run(&format!("{variable} {RUN} --solution class")).exits(0);
    }
}

#[test]
fn a_classmates_solution_hides_no_standard_module_but_a_helper_does() {
    if !has("python3") {
        return;
    }
    let source = "from queue import Queue\ndef knightProbability(*all): return Queue(1).maxsize\n\
                  if __name__ == '__main__': input(); print(knightProbability())";
    let shell = class("a.py", source);
    shell.write("class/queue.py", source);
    let as_program = "--each --input '{n}'";
    for options in ["class", "class/a.py", &format!("class {as_program}")] {
        shell.run(&format!("{RUN} --solution {options}")).exits(0);
    }
    shell.write("class/queue.py", "class Queue(int): maxsize = 0.25");
    for options in ["", as_program] {
        shell.run(&format!("{RUN} --solution class/a.py {options}")).exits(1).says("got 0.25");
    }
}

#[test]
fn a_compiler_cache_gets_its_settings_and_the_solution_does_not() {
    if !has("cc") {
        return;
    }
    let shell = class("a.c", &format!("{C} {{ return !getenv(\"CCACHE_DIR\"); }}"));
    shell.write("bin/cache", "#!/bin/sh\ntest -d \"$CCACHE_DIR\" && exec \"$@\"");
    let run = format!("CC='bin/cache cc' CCACHE_DIR=lib {RUN} --solution class --format json");
    let report = shell.run(&format!("chmod +x bin/cache; {run}")).report(0);
    assert_eq!(report["solutions"][0]["compiler_flags"], "-O2 -fwrapv -ffp-contract=off");
}

#[test]
fn a_name_that_only_begins_like_a_toolchains_is_not_inherited() {
    if !has("python3") {
        return;
    }
    let source =
        "import os\ndef knightProbability(*all): return int('hush' not in str(os.environ))";
    let shell = class("a.py", source);
    let secrets = "PYTHON_REGISTRY_TOKEN=hush PYENV_TOKEN=hush LC_TOKEN=hush";
    shell.run(&format!("{secrets} {RUN} --solution class")).exits(0);
    let compare = "verify compare class class/a.py --boards 3 --moves 0 --timeout 300";
    shell.run(&format!("{secrets} {compare}")).exits(0);
    shell.run(&format!("{secrets} {RUN} --solution class/a.py")).exits(1);
}

#[test]
fn the_options_that_a_jvm_repeats_stay_out_of_reports() {
    if !has("javac") {
        return;
    }
    let shell = class("a.java", &format!("{C} {{ return 1 / k; }}"));
    shell.write("class/b.java", "class Solution { absent }");
    let secrets = "JAVA_TOOL_OPTIONS='-Da=hush\n-Db=hush' JDK_JAVA_OPTIONS=-Dc=hush";
    let ran = shell.run(&format!("{secrets} {RUN} --solution class --format json --junit r.xml"));
    let reports = ran.exits(2).stdout + &shell.read("r.xml");
    assert!(reports.contains("by zero") && reports.contains("b.java:1"), "{reports}");
    assert!(!reports.contains("hush"), "{reports}");
}

#[test]
fn nohup_keeps_a_run_alive() {
    let run =
        "verify run --case 3,0,0,0 --timeout 300 -- sh -c 'kill -HUP $PPID; sleep 0.3; echo 1'";
    Shell::new().run(&format!("nohup {run}")).exits(0);
}

#[test]
fn a_required_file_may_lack_its_extension_or_stand_in_quotes() {
    if !has("node") {
        return;
    }
    let shell = Shell::new();
    shell.run("mkdir class; echo 'global.one = 1' > setup.js").exits(0);
    shell.write("class/a.js", "function knightProbability(n, k, row, col) { return one; }\n");
    for options in ["-r ./setup", "--require \"./setup.js\""] {
        let run = "verify run --case 3,0,0,0 --timeout 300 --solution class";
        shell.run(&format!("NODE_OPTIONS='{options}' {run}")).exits(0);
    }
}

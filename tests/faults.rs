//! A hostile machine: each fault ends clearly, loses nothing and never exits 0 by mistake.

use crate::shell::{Shell, has, sh};

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_exit_2() {
    for command in [
        "verify sweep --boards 3 >",
        "verify cases >",
        "verify 3 2 0 0 >",
        "verify sweep --boards 3 -q --json",
        "verify sweep --boards 3 -q --save-baseline",
    ] {
        sh(&format!("{command} /dev/full")).exits(2).says("No space left");
    }
}

#[test]
fn a_write_that_fails_leaves_the_old_file_whole() {
    let shell = Shell::new();
    shell.run("verify sweep --boards 3 --save-baseline b; chmod 640 b; ln -s b link").exits(0);
    let old = shell.read("b");
    for signal in ["trap '' XFSZ;", ""] {
        shell
            .run(&format!("{signal} ulimit -f 1; verify sweep --save-baseline b"))
            .exits(2)
            .says("cannot write b");
    }
    assert_eq!(shell.run("ls -A").stdout, "b\nlink\n");
    assert_eq!(shell.read("b"), old);
    shell
        .run("verify sweep --boards 3-4 --save-baseline link && test -L link && ls -l b")
        .exits(0)
        .says("-rw-r-----");
    assert_ne!(shell.read("b"), old);
}

#[test]
fn a_closed_pipe_is_quiet_and_keeps_the_verdict() {
    for (command, code) in
        [("sweep --ulps 0 --boards 8 --max-failures 5000", 1), ("cases --all --boards 9", 0)]
    {
        let ran = sh(&format!("(verify {command}; echo $? >&2) | true"));
        assert_eq!(ran.stderr, format!("{code}\n"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn too_little_memory_is_a_message() {
    sh("ulimit -v 400000; verify 20000 6000 0 0 --no-time-limit --max-memory 1TiB --threads 1")
        .refuses("does not grant");
    // Only rows with a slow reference are all kept.
    sh("ulimit -v 100000; yes 2000 1e6 0 0 0.5 | verify check - --threads 2")
        .refuses("does not grant");
    sh("yes 2000 1e6 0 0 0.5 | verify check - --max-memory 20MB").refuses("--max-memory");
    sh("ulimit -v 400000; yes 1 | tr -d '\\n' | verify check - --threads 1").exits(2).says("line");
}

#[test]
#[cfg(target_os = "linux")]
fn more_jobs_than_the_memory_allows_are_refused() {
    let run = "verify run --boards 1-2 --moves 1-100 --timeout 300 --threads 2 --jobs 128";
    let run = format!("{run} -- sed s/.*/0/");
    for kibibytes in [150_000, 400_000, 1_000_000] {
        sh(&format!("ulimit -v {kibibytes}; {run}")).refuses("use fewer --jobs");
    }
    sh(&format!("ulimit -v 4000000; {}", run.replace("128", "4"))).exits(0);
}

#[test]
fn a_program_that_floods_hangs_or_never_reads_fails() {
    for (program, cause) in [
        ("yes 0.5", "bad-output"),
        ("sleep 60", "timeout"),
        ("sh -c 'yes >&2'", "timeout"),
        ("sh -c 'kill -9 $$'", "crash"),
    ] {
        let report =
            sh(&format!("verify run --all --boards 20 --timeout 0.5 --format json -- {program}"))
                .report(1);
        assert_eq!((&report["cause"], &report["passed"]), (&cause.into(), &0.into()), "{program}");
    }
}

#[test]
fn no_grandchild_outlives_a_run_or_its_interruption() {
    let is_gone = "test -s pid || exit; if kill -0 $(cat pid) && ! ps -o stat= -p $(cat pid) | grep -q Z; then echo alive; else echo gone; fi";
    // The program ends by a flood of output, or by having `verify` terminated.
    for (ending, status) in [("yes", 1), ("kill -TERM $PPID; wait", 143)] {
        let program = format!("sh -c 'sleep 1000 & echo $! > pid; {ending}'");
        let run = format!("verify run --case 3,2,0,0 --timeout 600 -- {program} > report");
        assert_eq!(sh(&format!("{run}; echo $?; {is_gone}")).stdout, format!("{status}\ngone\n"));
    }
}

#[test]
fn ctrl_c_ends_a_run_by_the_signal_and_leaves_no_file() {
    let shell = Shell::new();
    let ran = shell.run("exec verify run --json r.json -- sh -c 'kill -INT $PPID; sleep 60'");
    assert_eq!((ran.code, shell.run("ls -A").stdout.as_str()), (None, ""));
}

#[test]
fn ctrl_c_ends_a_hung_solution_and_removes_its_folder() {
    if !has("python3") {
        return;
    }
    let shell = Shell::new();
    let hangs = "import sys, time\ndef knightProbability(n, k, r, c):\n    \
                 open('driver', 'w').write(sys.modules['__main__'].__file__)\n    \
                 for _ in range(6000): open('beats', 'a').write('.'); time.sleep(0.05)";
    shell.write("a.py", hangs);
    let is_there = "python3 -c \"import os; print(os.path.exists(open('driver').read()))\"";
    let ran = shell.run(&format!(
        "verify run --case 3,2,0,0 --timeout 300 --solution a.py >report 2>&1 &
        until test -s beats || test -s report; do sleep 0.1; done
        {is_there}; kill -INT $!; wait $! || {is_there}
        cp beats before; sleep 1; cmp beats before && cat report"
    ));
    assert_eq!(ran.exits(0).stdout.lines().collect::<Vec<_>>(), ["True", "False"]);
}

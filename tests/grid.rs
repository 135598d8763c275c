//! `run --grid` and `run --jobs`.

use serde_json::Value;

use crate::shell::{Shell, as_on_unix, case, has};

const SMALL: &str = "verify run --timeout 300 --boards 3-5 --moves 0-3";

/// `board` is right, and the main prints it.
const PYTHON: &str = r#"
import sys
MOVES = [(1, 2), (2, 1), (-1, 2), (-2, 1), (1, -2), (2, -1), (-1, -2), (-2, -1)]
def chances(rows, cols, k, one=1.0):
    p = [[one] * cols for _ in range(rows)]
    for _ in range(k):
        p = [[sum(p[r + a][c + b] for a, b in MOVES if 0 <= r + a < rows and 0 <= c + b < cols) * one / 8
              for c in range(cols)] for r in range(rows)]
    return p
def board(n, k): return chances(n, n, k)
def planted(n, k):
    p = board(n, k)
    if (n, k) == (5, 2): p[4][3] += 0.25
    return p
def crashes(n, k): return board(n, k) if (n, k) != (4, 2) else 1 // 0
def main(shown):
    for line in sys.stdin:
        for row in shown(*map(int, line.split())): print(*row, flush=True)
if __name__ == "__main__": main(board)
"#;

/// A folder with `mine.py`, which is [`PYTHON`] and `more`.
fn python(more: &str) -> Option<Shell> {
    let shell = has("python3").then(Shell::new)?;
    shell.write("mine.py", &format!("{PYTHON}\n{more}\n"));
    Some(shell)
}

/// The report without what names the way of asking.
fn findings(report: &Value) -> Value {
    let mut report = report.clone();
    let fields = report.as_object_mut().unwrap();
    fields
        .retain(|name, _| !["function", "notes", "seconds", "selection"].contains(&name.as_str()));
    report["worst"].as_object_mut().unwrap().remove("reproduce");
    for failure in report["failures"].as_array_mut().unwrap() {
        failure.as_object_mut().unwrap().remove("reproduce");
    }
    report
}

#[test]
fn boards_are_judged_as_their_squares_would_be() {
    let cells = "from functools import cache\nkept = cache(planted)\n\
                 def cell(n, k, row, col): return kept(n, k)[row][col]";
    let Some(shell) = python(cells) else { return };
    // Both ranges are judged in passes with --grid, and as a list of claims without it.
    for (range, code) in [("--boards 6-12 --moves 0-40", 0), ("--boards 4-12 --moves 0-25", 1)] {
        let run =
            format!("verify run --timeout 300 {range} --all --format json --solution mine.py");
        let by_case = shell.run(&format!("{run} --function cell --csv a.csv")).report(code);
        let by_board = shell.run(&format!("{run} --function planted --grid --csv b.csv"));
        assert_eq!(findings(&by_board.report(code)), findings(&by_case));
        shell.run("sort a.csv > a; sort b.csv | cmp - a").exits(0);
    }
}

#[test]
fn a_sample_is_widened_and_boards_are_asked_whole() {
    let Some(shell) = python("") else { return };
    shell.write("cases", "5 2 1 1\n5 2 3 0\n3 1 0 0\n");
    let program = "sh -c 'tee asked | python3 mine.py'";
    let run = "verify run --timeout 300 --grid --cases cases";
    shell.run(&format!("{run} -- {program}")).exits(0).says("34 cases passed");
    assert_eq!(shell.read("asked"), "3 1\n5 2\n5 2\n5 2\n");
    let counted = "sh -c 'tee asked | sed 1d | tr x \" \" | python3 mine.py'";
    shell.run(&format!("{run} --count-first --input '{{n}}x{{k}}' -- {counted}")).exits(0);
    assert_eq!(shell.read("asked"), "4\n3x1\n5x2\n5x2\n5x2\n");
    shell.run(&format!("{run} -- sh -c 'echo {{n}} {{k}} | python3 mine.py'")).exits(0);
    shell.run(&format!("{run} --each --solution mine.py --input '{{n}} {{k}}'")).exits(0);
}

#[test]
fn a_failure_is_shrunk_and_its_command_fails() {
    let Some(shell) = python("") else { return };
    for (function, smallest, failed) in [("planted", "5x5 2 4 3", 1), ("crashes", "4x4 2 0 0", 16)]
    {
        let run = format!("{SMALL} --all --grid --solution mine.py --function {function}");
        let report = shell.run(&format!("{run} --format json")).report(1);
        assert_eq!((&report["cases"], &report["failed"]), (&200.into(), &failed.into()));
        assert_eq!(case(&report["failures"][0]["case"]), smallest);
        shell.run(report["failures"][0]["reproduce"].as_str().unwrap()).exits(1);
    }
    let swapped = format!("{SMALL} --grid --input '{{k}} {{n}}' -- python3 mine.py");
    shell.run(&swapped).exits(1).says("Run it with --input '{n} {k}'");
}

#[test]
fn a_program_that_prints_another_shape_has_bad_output() {
    let shell = Shell::new();
    for (printed, words) in [
        ("1 1 1", "printed only 3 numbers instead of 2 rows of 2 numbers"),
        ("1 1 1 1 1", "printed too many numbers instead of"),
        ("1 1 one 1", "printed \"one 1\" instead of"),
        ("1 1 1 \\#3ff0000000000000", "printed \"#3ff0000000000000\" instead of"),
    ] {
        let run =
            format!("verify run --timeout 300 --grid --case 2,0,1,1 -- sh -c 'echo {printed}'");
        shell.run(&run).exits(1).says(words).says("[bad-output]");
    }
}

/// The boards of zeros that follow a short board look the same when they are shifted.
#[test]
fn a_short_or_long_board_fails_only_its_own_squares() {
    let more = "def uneven(n, k):\n    cells = sum(board(n, k), [])\n    \
                return [{(5, 2): cells[:-1], (4, 5): cells[:-1], (3, 7): cells + [0]}.get((n, k), cells)]";
    let Some(shell) = python(more) else { return };
    let program = "-- python3 -c 'import mine; mine.main(mine.uneven)'";
    for (moves, failed) in [("0-4", 25), ("0-6", 25 + 16), ("6-9", 9)] {
        let run = format!("verify run --timeout 300 --grid --all --boards 1-5 --moves {moves}");
        let report = shell.run(&format!("{run} --format json {program}")).report(1);
        assert_eq!((&report["failed"], &report["unjudged"]), (&failed.into(), &0.into()));
    }
}

/// At k = 0 every square holds 1, so only the shape can fail these.
#[test]
fn a_function_that_returns_another_shape_never_passes() {
    let shell = Shell::new();
    let shapes = [
        ("[[1, 1, 1], [1.0, 1, 1]]", 0),
        ("[1, 1, 1, 1, 1, 1]", 0),
        ("[[1, 1], [1, 1], [1, 1]]", 1),
        ("[[1, 1, 1, 1], [1, 1]]", 1),
        ("[[1, 1, 1], 1, 1, 1]", 1),
        ("[[[1], [1], [1]], [[1], [1], [1]]]", 1),
        ("[[\"1 1\", \"\", 1], [1, 1, 1]]", 1),
        ("[1, 1, 1, 1, 1]", 1),
        ("\"1 1 1 1 1 1\"", 1),
    ];
    let all = shapes.map(|(shape, _)| shape).join(", ");
    for (tool, file, source) in [
        (
            "python3",
            "a.py",
            format!("def f(rows, cols, k): return [{all}][int(open('at').read())]"),
        ),
        ("ruby", "a.rb", format!("def f(rows, cols, k)\n[{all}][File.read('at').to_i]\nend")),
        (
            "node",
            "a.js",
            format!("const f = (rows, cols, k) => [{all}][+require('fs').readFileSync('at')];"),
        ),
    ] {
        shell.write(file, &source);
        for (at, (shape, code)) in shapes.into_iter().enumerate().filter(|_| has(tool)) {
            shell.write("at", &at.to_string());
            let run = "verify run --timeout 300 --grid --case 2x3,0,0,0 --format json --function";
            let report =
                shell.run(&format!("{run} 'f(rows,cols,k)' --solution {file}")).report(code);
            assert_eq!(report["failed"], 6 * code, "{file}: {shape}");
            assert!(code == 0 || report["failures"][0]["cause"] == "bad-output", "{report}");
        }
    }
}

#[test]
fn no_value_of_a_board_is_rounded() {
    let more = "from fractions import Fraction\n\
                def exact(n, k): return chances(n, n, k, Fraction(1))\n\
                def array(n, k): import numpy; return numpy.array(board(n, k))\n\
                def turned(rows, cols, k): import numpy; return numpy.ones((cols, rows))\n\
                def masked(n, k): import numpy; return numpy.ma.masked_equal(board(n, k), 0)\n\
                def long(n, k): import numpy; return numpy.array(board(n, k), 'g') + numpy.finfo('g').eps";
    let Some(shell) = python(more) else { return };
    let run = |options: &str, code| {
        let run = "verify run --timeout 300 --grid --format json --solution mine.py";
        shell.run(&format!("{run} {options}")).report(code)
    };
    run("--case 8,30,0,0 --ulps 0 --function exact", 0);
    let listed = run("--case 8,30,0,0 --ulps 0 --function board", 1);
    if shell.run("python3 -c 'import numpy'").code == Some(0) {
        assert_eq!(
            findings(&run("--case 8,30,0,0 --ulps 0 --function array", 1)),
            findings(&listed)
        );
        run("--case 2,0,0,0 --ulps 0 --function long", 1);
        run("--case 3,1,0,0 --function masked", 1);
        run("--case 2x3,0,0,0 --function 'turned(rows, cols, k)'", 1);
    }
}

#[test]
fn a_baseline_holds_the_widened_cases() {
    let Some(shell) = python("") else { return };
    let (sample, program) = (format!("{SMALL} --sample 4"), "-- python3 mine.py");
    let saved = shell.run(&format!("{sample} --grid --save-baseline b --format json {program}"));
    let cases = saved.report(0)["cases"].as_u64().unwrap();
    assert!(shell.read("b").contains(" all weight "));
    let replay = |shard: &str| {
        let run = format!("verify run --timeout 300 --grid --baseline b --format json {shard}");
        shell.run(&format!("{run} {program}")).report(0)["cases"].as_u64().unwrap()
    };
    assert_eq!([replay(""), replay("--shard 1/2") + replay("--shard 2/2")], [cases; 2]);
    shell
        .run(&format!("{SMALL} --all --grid --baseline b {program}"))
        .refuses("covers other cases");
    shell.run(&format!("{SMALL} --all --grid --save-baseline all {program}")).exits(0);
    assert!(!shell.read("all").contains("\ncase "));
    let by_case = "-- verify solve {n} {k} {row} {col}";
    shell.run(&format!("{sample} --save-baseline narrow {by_case}")).exits(0);
    shell.run(&format!("{sample} --grid --baseline narrow {program}")).refuses("leave out --grid");
}

#[test]
fn what_cannot_be_asked_for_a_board_is_refused() {
    let shell = Shell::new();
    shell.write("a.rs", "fn knight_probability(n: u8, k: u8) -> f64 { 1.0 }");
    for (options, words) in [
        ("--grid --input '{n} {k} {row}' -- cat", "{row} and {col} stand for nothing"),
        ("--grid -- echo {col}", "{row} and {col} stand for nothing"),
        ("--grid --case 1e9,1,0,0 -- cat", "every square of these boards would need"),
        ("--grid --solution a.rs", "give the file a main"),
        ("--grid --solution a.rs --function 'f(n,row,col,k)'", "cannot take row and col"),
        ("--solution a.rs --function 'f(n,k)'", "add --grid"),
        ("--jobs 129 -- cat", "past the limit of 128"),
    ] {
        shell.run(&format!("verify run {options}")).refuses(words);
    }
}

/// A program for k = 0, which runs `step` before each answer.
fn ones(step: &str) -> String {
    format!("-- sh -c 'while read n k r c; do {step}; echo ${{answer:-1}}; done'")
}

#[test]
fn jobs_change_no_failing_report() {
    let shell = Shell::new();
    for (timeout, step) in [
        (300, "answer=1; [ $n$r != 31 ] || answer=0.5"),
        (300, "[ $n$r$c != 312 ] || exit 3"),
        (300, "[ $n$r$c != 312 ] || echo oops"),
        (4, "[ $n$r$c != 312 ] || sleep 100000"),
    ] {
        for each in ["", "--each"].into_iter().skip(usize::from(timeout < 300)) {
            let run = format!("verify run --timeout {timeout} --boards 1-4 --moves 0 --all {each}");
            let [one, three] = [1, 3]
                .map(|jobs| shell.run(&format!("{run} --jobs {jobs} {}", ones(step))).exits(1));
            assert_eq!(one.stdout, three.stdout);
        }
    }
}

#[test]
fn copies_run_at_once_and_a_fault_that_needs_them_is_refused() {
    let shell = Shell::new();
    let run = "verify run --timeout 300 --boards 2 --moves 0 --all";
    let waits = ones("touch $$.here; until [ $(ls *.here | wc -l) = 2 ]; do sleep 0.1; done");
    shell.run(&format!("{run} --jobs 2 --quiet {waits}")).exits(0);
    let only_together = "-- sh -c 'read n k r c; [ $c = 0 ] || exit 3; echo 1; sed s/.*/1/'";
    shell.run(&format!("{run} --jobs 2 {only_together}")).refuses("when 2 copies ran at once");
}

/// The second copy needs its daemon after the first copy has ended.
#[cfg(target_os = "linux")]
#[test]
fn a_daemon_outlasts_other_jobs_but_not_the_run() {
    let shell = Shell::new();
    shell.write(
        "a.sh",
        "read n k r c
         if [ $c = 0 ]; then
             until [ -s daemon ]; do sleep 0.1; done
         elif [ $c = 1 ]; then
             pid=$(setsid sh -c 'sleep 100000 >/dev/null 2>&1 & echo $!'); echo $pid > daemon
             until [ -e third ]; do sleep 0.1; done; kill -0 $pid || touch killed
         else
             touch third
         fi
         echo 1",
    );
    shell.run("verify run --timeout 300 --boards 1x3 --moves 0 --all --each --jobs 2 --input '{cols} {k} {row} {col}' -- sh a.sh").exits(0);
    shell.run("[ ! -e killed ] && ! kill -0 $(cat daemon)").exits(0);
}

#[test]
fn the_files_of_a_folder_run_at_once_and_keep_their_order() {
    let Some(shell) = python("") else { return };
    shell.run("mkdir class").exits(0);
    let sign = "import os, time\nsign = os.path.join(os.path.dirname(__file__), '..', 'b')\n";
    let waits =
        "def f(n, k):\n    while not os.path.exists(sign): time.sleep(0.1)\n    return board(n, k)";
    shell.write("class/a.py", &format!("{PYTHON}{sign}{waits}"));
    shell.write(
        "class/b.py",
        &format!("{PYTHON}{sign}def f(n, k): open(sign, 'w'); return planted(n, k)"),
    );
    let run = format!("{SMALL} --all --grid --function f --jobs 2 --format json --solution class");
    let rows = shell.run(&run).report(1)["solutions"].clone();
    let row = |at: usize| format!("{} {}", rows[at]["file"].as_str().unwrap(), rows[at]["failed"]);
    assert_eq!([0, 1].map(|at| as_on_unix(&row(at))), ["class/a.py 0", "class/b.py 1"]);
}

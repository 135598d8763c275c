//! `run`, `compare`, a folder and the gate say the same of a program, and say it briefly.

use serde_json::Value;

use crate::shell::{Shell, has, root};

const END: &str = "return now[row][column];";

/// A folder `all` with changed copies of the plain backward loop, if there is a compiler.
fn changed() -> Option<Shell> {
    let shell = has("cc").then(Shell::new)?;
    let read =
        |name: &str| std::fs::read_to_string(root().join("tests/solutions").join(name)).unwrap();
    let (plain, better) = (read("sound/backward.c"), read("other/compensated.c"));
    let then = |change: &str| {
        plain.replace(END, &format!("double p = now[row][column]; {change}; return p;"))
    };
    shell.run("mkdir all").exits(0);
    for (name, code) in [
        ("plain", plain.clone()),
        ("reordered", plain.replace("MOVES[m]", "MOVES[(3 * m + 1) % 8]")),
        ("better", better.clone()),
        ("digits", then("char text[32]; sprintf(text, \"%.14e\", p); p = strtod(text, 0)")),
        ("one_board", then("p += n == 17 && k > 30 ? ldexp(p, -45) : 0")),
        ("tenths", read("other/tenths.c")),
        ("no_example", better.replace("return now", "return n == 3 ? 0 : now")),
        ("wraps", then("p -= k == 22 ? floor(4 * p) / 4 : 0")),
        ("floor", then("p = p == 0 ? 0 : fmax(p, 1e-15)")),
        ("gives_up", then("if (k > 10) exit(3)")),
    ] {
        shell.write(&format!("all/{name}.c"), &code);
    }
    Some(shell)
}

fn entry<'a>(list: &'a Value, key: &str, name: &str) -> &'a Value {
    let file = format!("{name}.c");
    list.as_array().unwrap().iter().find(|it| it[key].as_str().unwrap()[4..] == file).unwrap()
}

#[test]
fn every_command_gives_the_same_verdict_and_rms_and_the_gate_needs_no_number() {
    let Some(shell) = changed() else { return };
    let compared = shell.run("verify compare all --jobs 2 --format json").report(1);
    let folder = shell.run("verify run --solution all --jobs 2 --format json").report(1);
    assert!(compared["winner"].as_str().unwrap().ends_with("better.c"));
    assert_eq!(compared["lead_is_within_spread"], false);
    assert!(entry(&compared["implementations"], "name", "gives_up")["compared_rms_ulps"].is_null());

    shell.run("verify run --solution all/plain.c --save-baseline b").exits(0);
    for (name, verdict, gate) in [
        ("reordered", "pass", 0),
        ("better", "pass", 0),
        ("digits", "pass", 1),
        ("one_board", "pass", 1),
        ("tenths", "pass", 1),
        ("no_example", "fail", 1),
        ("wraps", "fail", 1),
        ("floor", "fail", 1),
    ] {
        let run =
            shell.run(&format!("verify run --solution all/{name}.c --baseline b --format json"));
        let run = run.report(gate);
        assert_eq!(run["failed"] == 0, verdict == "pass", "{name}");
        assert_eq!(run["drift_ulps_per_move"].is_null(), name != "tenths", "{name}");
        for other in [
            entry(&compared["implementations"], "name", name),
            entry(&folder["solutions"], "file", name),
        ] {
            assert_eq!(other["verdict"], verdict, "{name}");
            for figure in ["cases", "failed", "rms_ulps", "rms_uncertainty_ulps"] {
                assert_eq!(other[figure], run[figure], "{name}: {figure}");
            }
        }
    }
    shell.run("verify run --solution all/reordered.c --baseline b --strict").exits(1);
    shell.run("verify run --solution all/reordered.c --baseline b --slack 5").exits(0);
    shell.run("verify run --solution all/digits.c --baseline b --slack 5").exits(1);
}

#[test]
fn the_allowance_does_not_depend_on_threads_or_vectors() {
    let shell = Shell::new();
    shell.run("verify sweep --boards 5-9 --save-baseline b").exits(0);
    let gate = |prefix: &str, threads: u8| {
        let command = format!(
            "{prefix} verify sweep --boards 5-9 --method memo --baseline b --threads {threads} --format json"
        );
        let report = shell.run(&command).report(0);
        report["baseline"]["allowance"].as_str().unwrap().to_owned()
    };
    assert_eq!(gate("", 3), gate("VERIFY_SIMD=scalar", 1));
}

#[test]
fn a_report_fits_a_screen_and_begins_with_what_decided_it() {
    let Some(shell) = changed() else { return };
    shell.run("cp \"$TESTS\"/solutions/faulty/* all; verify run --solution all/plain.c --save-baseline b").exits(0);
    for (options, code, most_lines, first) in [
        ("plain.c", 0, 10, "Judged "),
        ("tenths.c", 0, 10, "Judged "),
        ("better.c --baseline b", 0, 10, "Judged "),
        ("digits.c --baseline b", 1, 25, "The RMS error went from"),
        ("single.c", 1, 25, "Likely cause: f32"),
        ("doubled_move.c", 1, 35, "Likely cause: wrong-moves"),
        ("int32.c", 1, 35, "Likely cause: int-overflow"),
        ("gives_up.c --baseline b", 1, 35, "Likely cause: crash"),
    ] {
        let text = shell.run(&format!("verify run --solution all/{options}")).exits(code).stdout;
        assert!(text.lines().count() <= most_lines && text.starts_with(first), "{text}");
        assert!(
            !text.contains("to 0 ±") && (code == 0 || !text.contains("errors by size")),
            "{text}"
        );
    }
    let listed = shell.run("verify run --solution all/single.c --max-failures 12").exits(1).stdout;
    assert_eq!(listed.matches("ULP off) [").count(), 12);
}

#[test]
fn a_lead_that_the_order_of_the_moves_explains_is_said_to_be_so() {
    let Some(shell) = changed() else { return };
    let ran = shell.run("verify compare all/plain.c all/reordered.c --boards 8 --all -q");
    ran.exits(0).says("by no more than the order of the moves can change");
    shell
        .run("cp \"$TESTS/solutions/faulty/single.c\" .; verify compare single.c --float f32 -q")
        .exits(0)
        .says("PASS: single.c passes, with an RMS error of");
}

#[test]
fn the_last_release_s_sample_still_gates_and_shows_no_improvement() {
    let Some(shell) = changed() else { return };
    shell.run("cp \"$TESTS\"/baselines/format-2/last/* .").exits(0);
    let gate = |name: &str, options: &str| {
        shell.run(&format!("verify run --solution all/{name}.c --baseline {options}"))
    };
    gate("plain", "default.baseline --strict")
        .exits(0)
        .says("Every board matches")
        .says("1,044 cases passed");
    gate("reordered", "default.baseline").exits(0);
    gate("reordered", "default.baseline --slack 5").exits(0);
    gate("tenths", "default.baseline").exits(1);
    gate("plain", "crash.baseline").refuses("failed");

    shell.run("cp \"$TESTS/solutions/sound/count.c\" all").exits(0);
    let better = gate("count", "default.baseline --verbose").exits(0).stdout;
    assert!(
        !better.contains("more accurate") && better.contains("on these cases alone"),
        "{better}"
    );
    let advice = better.split_once("To save one that has it: ").unwrap().1.lines().next().unwrap();
    shell.run(advice).exits(0);
    assert!(!gate("count", "default.baseline").exits(0).stdout.contains("To save one"));
    shell.run("verify compare default.json").exits(0).says("default.json passes");
}

#[test]
fn the_table_of_changes_in_the_manual_is_what_they_measure() {
    if !has("cc") || !has("python3") {
        return;
    }
    let page = std::fs::read_to_string(root().join("docs/measuring.md")).unwrap();
    let rows =
        page.split_once("## Reduce an error").unwrap().1.split("\n## ").next().unwrap().lines();
    let rows = rows.filter(|row| row.contains("| `")).map(|row| Vec::from_iter(row.split(" | ")));
    let stated: std::collections::BTreeSet<(&str, &str)> = rows
        .flat_map(|row| [(row[1], row[3]), (row[2], row[4])])
        .map(|(file, rms)| (file.trim_matches('`'), rms.trim_end_matches(" |")))
        .collect();
    assert_eq!(stated.len(), 6);
    for (file, rms) in stated {
        let ran = Shell::new().run(&format!("verify run --solution \"$TESTS/solutions/{file}\""));
        ran.exits(0).says(&format!("{rms} ±"));
    }
}

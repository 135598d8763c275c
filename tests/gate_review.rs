//! What a reviewer reads of a gate, and baselines of runs that failed.

use crate::shell::{Shell, sh};

/// The rows of 8×8 for k = 30 with the nearest f64, but for `changes`: ULPs added, or else NaN.
fn rows(changes: &[(usize, Option<u64>)]) -> String {
    let vectors = sh("verify cases --all --boards 8 --moves 30").exits(0).stdout;
    let row = |(index, row): (usize, &str)| {
        let fields: Vec<&str> = row.split(',').collect();
        let added =
            changes.iter().find(|change| change.0 == index).map_or(Some(0), |change| change.1);
        let bits = fields[4].parse::<f64>().unwrap().to_bits();
        let value = added.map_or(f64::NAN, |added| f64::from_bits(bits + added));
        format!("{} {value:?}\n", fields[..4].join(" "))
    };
    vectors.lines().skip(1).enumerate().map(row).collect()
}

#[test]
fn a_case_with_no_finite_error_hides_no_other_and_may_be_mended() {
    // The chance from the centre of 3×3 is 0, so any other result is infinitely many ULPs off.
    let shell = Shell::new();
    let with =
        |centre: &str, corner: &str| format!("3 2 1 1 {centre}\n3 2 0 0 {corner}\n{}", rows(&[]));
    shell.write("old", &with("1e-9", "0.0625"));
    shell.write("mended", &with("0", "0.0625"));
    shell.write("worse", &with("0", "0.0625000000001"));
    shell.run("verify check old --abs 1e-5 --save-baseline b").exits(0);
    for slack in ["", "--strict", "--slack 5"] {
        let gate =
            |file: &str| shell.run(&format!("verify check {file} --abs 1e-5 --baseline b {slack}"));
        gate("mended").exits(0);
        gate("worse").exits(1).says("board 3x3 regressed");
    }
    shell
        .run("verify check mended --save-baseline b; verify check old --abs 1e-5 --baseline b")
        .exits(1);
}

#[test]
fn a_board_of_which_an_old_baseline_says_too_little_is_named() {
    let gate = "cd \"$TESTS/baselines/format-2\" && verify check nan.csv --baseline";
    let ran = sh(&format!("{gate} nan.baseline")).exits(1);
    ran.says("guards 6 of the 12 cases").says("does not say enough about those on 8x8");
    let ran = sh(&format!("{gate} last/nan.baseline")).exits(1).says("guards 11 of the 12 cases");
    assert!(!ran.stdout.contains("does not say enough"), "{ran:?}");
}

#[test]
fn format_2_opens_and_matches_as_it_was_stored() {
    for (command, code) in [
        ("sweep --boards 1-9,2x5 --moves 0-60,3000 --baseline sweep.baseline", 0),
        ("check results.csv --rel 1e-9 --baseline check.baseline", 0),
        ("check single.csv --float f32 --baseline single.baseline", 0),
        ("check nan.csv --baseline nan.baseline", 1),
        ("run --solution knight.py --baseline run.baseline", 0),
    ] {
        if command.starts_with("run") && !crate::shell::has("python3") {
            continue;
        }
        let report =
            sh(&format!("cd \"$TESTS/baselines/format-2\" && verify {command} --format json"))
                .report(code);
        for list in ["regressed", "within_allowance", "changed"] {
            assert_eq!(report["baseline"][list], serde_json::json!([]), "{command}");
        }
    }
}

#[test]
fn doubles_are_no_regression_under_a_baseline_of_floats() {
    let Some(shell) = Shell::with_varied() else { return };
    shell.run("verify run --float f32 --save-baseline b -- ./varied f32 0").exits(0);
    shell
        .run("verify run --float f32 --baseline b -- ./varied backward 0")
        .exits(0)
        .says("clearly more accurate");
}

/// The command that follows `words` in the report.
fn advised<'a>(report: &'a str, words: &str) -> &'a str {
    report.split_once(words).unwrap_or_else(|| panic!("{report}")).1.lines().next().unwrap()
}

#[test]
fn the_advice_of_a_gate_does_what_it_says() {
    let Some(shell) = Shell::with_varied() else { return };
    shell.run("verify run --boards 5-7 --sample 300 --seed 3 --save-baseline 'my b' -- ./varied backward 0").exits(0);
    let cases = || shell.run("grep '^case' 'my b'").stdout;
    let (gate, recorded) = ("verify run --baseline 'my b'", cases());
    let failed =
        shell.run(&format!("{gate} --slack=2 --json out -- ./varied tenths 0")).exits(1).stdout;
    assert!(!failed.contains("eproduce"), "{failed}");

    let slack = advised(&failed, "within tolerance; ").trim_end_matches(" would pass)");
    let passed = shell.run(&format!("{gate} {slack} -- ./varied tenths 0")).exits(0).stdout;
    assert!(!passed.contains("board 5x5"), "{passed}");

    shell.run(advised(&failed, "To accept this change: ")).exits(0).says("The RMS error went from");
    shell.run(&format!("{gate} -- ./varied tenths 0")).exits(0).says("Every board matches");
    assert_eq!(cases(), recorded);

    let better = shell.run(&format!("{gate} -- ./varied backward 0")).exits(0).stdout;
    shell.run(advised(&better, "To hold later runs to it: ")).exits(0).says("has replaced");
    shell.run(&format!("{gate} -- ./varied tenths 0")).exits(1);
}

#[test]
fn a_ratchet_never_loosens_its_baseline() {
    let (shell, sweep) = (Shell::new(), "verify sweep --boards 8 -q");
    shell.run(&format!("{sweep} --method rolling --save-baseline b")).exits(0);
    let rolling = shell.read("b");
    shell.run(&format!("{sweep} --baseline b --save-baseline ./b")).exits(0).says("has replaced");
    let fast = shell.read("b");
    assert_ne!(fast, rolling);
    for (gate, code) in [("--strict", 1), ("", 0), ("--slack 5", 0)] {
        let ratchet = format!("{sweep} --method rolling {gate} --baseline b --save-baseline b");
        shell.run(&ratchet).exits(code).says("left as it was");
        assert_eq!(shell.read("b"), fast);
    }
    shell.run(&format!("{sweep} --baseline b --json b")).refuses("is an input of this run");
}

#[test]
fn a_baseline_begins_with_the_totals_of_its_report() {
    let shell = Shell::new();
    let report = shell.run("verify sweep --boards 8 --save-baseline b --format json").report(0);
    let rms: f64 = report["rms_ulps"].as_str().unwrap().parse().unwrap();
    let worst = report["worst"]["ulps"].as_str().unwrap();
    let head = format!(
        "knight-verify baseline 3\n# cases 6464\n# rms-ulps {rms:.3}\n# worst-ulps {worst}\n"
    );
    assert!(shell.read("b").starts_with(&head), "{}", shell.read("b"));
}

#[test]
fn a_failing_gate_mentions_other_flags_and_another_architecture() {
    if !crate::shell::has("cc") {
        return;
    }
    let (shell, run) =
        (Shell::new(), "verify run --boards 8 --solution \"$TESTS/solutions/sound\"");
    shell.run(&format!("{run}/count.c --save-baseline b && sed 's/^architecture .*/architecture m68k/' b > other; sed '/^flags/d; /^architecture/d' b > old")).exits(0);
    let gate = |baseline: &str| {
        shell
            .run(&format!("{run}/backward.c --compiler-flags -O1 --strict --baseline {baseline}"))
            .exits(1)
    };
    gate("other")
        .says("with the flags -O2 -fwrapv -ffp-contract=off, and this run used -O1")
        .says("saved on m68k");
    assert!(!gate("old").stdout.contains("was saved"));
}

#[test]
fn annotations_name_the_file_and_the_line() {
    let shell = Shell::new();
    let annotated = |command: &str| shell.run(&format!("GITHUB_ACTIONS=true verify {command}"));
    shell.write("r.csv", "3 2 0 0 0.0625\n3 2 0 x 1\n");
    let file = format!("::error file={}", shell.run("mkdir sub; pwd -P").stdout.trim());
    annotated("check sub/../r.csv").exits(2).says(&format!("{file}/r.csv,line=2,title=Could not"));
    annotated("check - < r.csv").exits(2).says("::error title=Could not judge::-:2");
    annotated("8 1 9 9").exits(2).says("::error title=Could not judge::square (9, 9)");
    annotated("sweep --boards x").exits(2).says("::error title=Could not judge::");
    if crate::shell::has("python3") {
        shell.write(
            "boom.py",
            "def knightProbability(n, k, row, col):\n    x = 1\n    raise ValueError('boom')\n",
        );
        annotated("run --solution boom.py")
            .exits(1)
            .says(&format!("{file}/boom.py,line=3,title=Wrong result::"))
            .says("ValueError: boom");
    }
    if crate::shell::has("cc") {
        shell.write(
            "bad.c",
            "\ndouble knightProbability(int n, int k, int r, int c) { return x; }\n",
        );
        annotated("run --solution bad.c")
            .exits(2)
            .says(&format!("{file}/bad.c,line=2,"))
            .says("%0A");
    }
}

//! The gate lets harmless changes through and no regression, with its own allowance or with `--slack`.

use crate::shell::{Shell, has};

const PARTS: [&str; 5] = ["", "--shard 1/4", "--shard 2/4", "--shard 3/4", "--shard 4/4"];

/// Saves a baseline from `saved` and gates `gated` on it, with other orders of the moves.
/// Gives the verdict for the whole default sample and for each shard.
fn gate(shell: &Shell, saved: &str, gated: &str, slack: &str) -> [bool; 5] {
    shell.run(&format!("verify run --save-baseline b -- ./varied {saved} 0")).exits(0);
    PARTS.map(|part| {
        let program = format!("./varied {gated} 1");
        let ran = shell
            .run(&format!("verify run --baseline b {slack} {part} --format json -- {program}"));
        let passed = ran.code == Some(0);
        ran.report((!passed).into());
        passed
    })
}

#[test]
fn slack_passes_another_order_and_fails_a_loss_of_accuracy() {
    let Some(shell) = Shell::with_varied() else { return };
    for (gated, slack) in [("chopped", "--slack 5"), ("tenths", "")] {
        assert_eq!(gate(&shell, "backward", gated, slack), [false; 5], "{gated}");
    }
    for (way, slack) in [("forward", "--slack 5"), ("backward", "")] {
        assert_eq!(gate(&shell, way, way, slack), [true; 5], "{way}");
    }
    shell
        .run("verify run --baseline b --strict -q -- ./varied backward 1")
        .exits(1)
        .says(" would pass");
}

#[test]
fn one_bad_result_hides_no_other() {
    let shell = Shell::new();
    shell.write("old", "8 30 6 4 0.00019052566298333654\n8 200 0 0 0\n");
    shell.write("new", "8 30 6 4 0.0002\n8 200 0 0 0\n");
    shell.run("verify check old --abs 1e-5 --save-baseline two").exits(0);

    let vectors = shell.run("verify cases --all --boards 8 --moves 40-41").exits(0).stdout;
    for (name, usual) in [("near", 2), ("far", 45)] {
        let rows = vectors.lines().skip(1).enumerate().map(|(index, row)| {
            let fields: Vec<&str> = row.split(',').collect();
            let bits =
                fields[4].parse::<f64>().unwrap().to_bits() + if index == 0 { 50 } else { usual };
            format!("{} {:?}\n", fields[..4].join(" "), f64::from_bits(bits))
        });
        shell.write(name, &rows.collect::<String>());
    }
    shell.run("verify check near --save-baseline many").exits(0);

    for (run, strictly) in [
        ("new --abs 1e-5 --baseline two", "went from 1 to 2"),
        ("far --baseline many", "went from 1 to 128"),
    ] {
        shell.run(&format!("verify check {run} --strict")).exits(1).says(strictly);
        for slack in ["", "--slack 2"] {
            let ran = shell.run(&format!("verify check {run} {slack}"));
            ran.exits(1).says("The RMS without the largest errors grew");
        }
    }
    shell
        .run("sort -r near | verify check - --threads 1 --save-baseline again && cmp many again")
        .exits(0);
}

#[test]
fn slack_excuses_no_wrong_result_and_no_other_reference() {
    let shell = Shell::new();
    shell.run("echo 3 2 0 0 0.5 | verify check - --abs 0.9 --save-baseline wrong").exits(0);
    shell.run("echo 3 2 0 0 0.5 | verify check - --baseline wrong --slack 9").exits(1);
    shell.run("verify sweep --boards 8 --save-baseline b; sed 's/reference ................/reference 0000000000000000/' b > other").exits(0);
    shell
        .run("verify sweep --boards 8 --baseline other --slack 9")
        .exits(1)
        .says("reference values changed");
    for (options, words) in [
        ("--slack 2", "--baseline"),
        ("--strict", "--baseline"),
        ("--baseline b --strict --slack 2", "cannot be used with"),
        ("--baseline b --slack 0.5", "from 1 up"),
        ("--baseline b --slack inf", "from 1 up"),
    ] {
        shell.run(&format!("verify sweep --boards 8 {options}")).refuses(words);
    }
}

#[test]
fn format_1_has_no_rms_and_still_catches_a_loss() {
    let Some(shell) = Shell::with_varied() else { return };
    shell.run("verify run --all --boards 8 --save-baseline b -- ./varied backward 0").exits(0);
    shell
        .run("sed '/^#/d; /^float/d; /^arch/d; s/baseline 3/baseline 1/; s/ errors .*//' b > old")
        .exits(0);
    let gate = |options: &str| shell.run(&format!("verify run --baseline old {options}"));
    gate("-- ./varied backward 1")
        .exits(0)
        .says("went from at most")
        .says("To save one that has it");
    gate("-- ./varied tenths 0").exits(1);
    gate("--slack 5 -- ./varied tenths 0").exits(1);
}

#[test]
fn a_failing_gate_mentions_another_toolchain() {
    if !has("cc") {
        return;
    }
    let (shell, run) =
        (Shell::new(), "verify run --boards 8 --solution \"$TESTS/solutions/sound\"");
    shell
        .run(&format!("{run}/backward.c --save-baseline b && grep '^toolchain .*[0-9]' b"))
        .exits(0);
    shell.run("sed 's/^toolchain .*/toolchain oldcc 1.0/' b > other").exits(0);
    let mentions = |file: &str, baseline: &str, code| {
        shell
            .run(&format!("{run}/{file} --strict --baseline {baseline}"))
            .exits(code)
            .stdout
            .contains("was saved with")
    };
    assert_eq!(
        [
            mentions("backward.c", "other", 0),
            mentions("forward.c", "b", 1),
            mentions("forward.c", "other", 1)
        ],
        [false, false, true]
    );
}

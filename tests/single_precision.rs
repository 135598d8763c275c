//! `--float f32`.

use crate::shell::{Shell, sh};

#[test]
fn sound_f32_passes_and_anything_narrower_fails() {
    let Some(shell) = Shell::with_varied() else { return };
    let run = |options: &str, way: &str| {
        shell.run(&format!("verify run {options} --format json -- ./varied {way} 1"))
    };
    assert_eq!(run("--float f32", "f32").report(0)["float"], "f32");
    assert_eq!(run("", "f32").report(1)["cause"], "f32");
    for way in ["f16", "bfloat16"] {
        run("--float f32", way).report(1);
    }
}

#[test]
fn errors_are_in_the_units_of_f32() {
    let judge = |value: &str, code| {
        sh(&format!("echo 3 2 0 0 {value} | verify check - --float f32 --format json")).report(code)
    };
    let next = judge(&0.0625f32.next_up().to_string(), 0);
    assert_eq!((&next["worst"]["ulps"], &next["correctly_rounded"]), (&"1.00".into(), &0.into()));
    judge("0.06251", 1);
    let underflow = sh("echo 3 100 0 0 0 | verify check - --float f32 --format json").report(0);
    assert_eq!((&underflow["underflow"], &underflow["correctly_rounded"]), (&1.into(), &1.into()));
    sh("echo 8 5000 0 0 0 | verify check - --float f32").refuses("--rel");
}

#[test]
fn a_baseline_is_of_one_precision() {
    let (shell, check) = (Shell::new(), "echo 8 30 6 4 0.00019052566 | verify check - --rel 1e-6");
    shell.run(&format!("{check} --float f32 --save-baseline b")).exits(0);
    shell.run(&format!("{check} --float f32 --baseline b")).exits(0).says("Every board matches");
    shell.run(&format!("{check} --baseline b")).refuses("is of f32 results");
}

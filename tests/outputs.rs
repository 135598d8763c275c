//! No output replaces a file of the user's, and no baseline is replaced by one that guards less.

use crate::shell::Shell;

const ROW: &str = "3 2 0 0 0.0625\n";

#[test]
fn an_output_replaces_only_our_own_file_of_its_kind() {
    let shell = Shell::new();
    shell.write("r.csv", ROW);
    let of_run = ["json", "junit", "markdown", "svg", "csv", "save-baseline"];
    let mut writers = of_run.map(|option| format!("verify check r.csv --{option}")).to_vec();
    writers.extend(["json", "markdown", "svg"].map(|it| format!("verify compare r.csv --{it}")));
    writers.push("verify map 3 2 --svg".to_owned());
    for (number, writer) in writers.iter().enumerate() {
        shell
            .run(&format!(": > out{number}; {writer} out{number} && {writer} out{number}"))
            .exits(0);
    }
    shell.write(&format!("out{}", writers.len()), ROW);
    for (number, writer) in writers.iter().enumerate() {
        for other in (0..=writers.len()).filter(|&other| other != number) {
            let (name, option) = (format!("out{other}"), writer.rsplit(' ').next().unwrap());
            let before = shell.read(&name);
            let refusal =
                format!("{name} exists and holds something else, and {option} FILE would");
            shell.run(&format!("{writer} {name}")).refuses(&refusal);
            assert_eq!(shell.read(&name), before);
        }
    }
}

#[test]
fn the_report_of_a_run_that_could_not_judge_is_ours_too() {
    let shell = Shell::new();
    shell.write("r.csv", ROW);
    for (command, name) in [("check", "a"), ("compare", "b")] {
        let files = format!("--json {name}.json --markdown {name}.md --svg {name}.svg");
        shell.run(&format!("verify {command} missing {files}")).exits(2);
        shell.run(&format!("verify {command} r.csv {files}")).exits(0);
    }
}

#[test]
fn the_reports_of_earlier_releases_are_ours() {
    let shell = Shell::new();
    shell.write("r.csv", ROW);
    shell
        .run("cp \"$TESTS\"/baselines/format-2/nan.json \"$TESTS\"/baselines/format-2/last/* .")
        .exits(0);
    let files =
        "--json nan.json --markdown report.md --junit report.xml --svg report.svg --csv cases.csv";
    shell
        .run(&format!("verify check r.csv {files} && verify check r.csv --json whole.json"))
        .exits(0);
}

#[test]
fn an_input_is_never_an_output() {
    let shell = Shell::new();
    shell.write("r.csv", ROW);
    shell.run("verify check r.csv --csv ours.csv; ln ours.csv hard; ln -s ours.csv soft").exits(0);
    let before = shell.read("ours.csv");
    for command in ["ours.csv --csv hard", "soft --csv ours.csv", "- --csv ours.csv < ours.csv"] {
        shell.run(&format!("verify check {command}")).refuses("is an input of this run");
    }
    assert_eq!(shell.read("ours.csv"), before);
    shell.run("verify check r.csv --json new --junit ./new").refuses("named twice");
}

#[test]
fn only_a_run_that_exits_with_0_saves_a_baseline() {
    let (shell, save) = (Shell::new(), "verify check - -q --save-baseline b");
    shell
        .run(&format!("echo 3 2 0 0 0.5 | {save}; test ! -e b"))
        .exits(0)
        .says("No baseline is saved");
    shell.run(&format!("echo 3 2 0 0 0.06250000000000001 | {save}")).exits(0);
    let before = shell.read("b");
    let mut endings = vec![("0.5", "", 1), ("x", "", 2)];
    if std::path::Path::new("/dev/full").exists() {
        let full = ["--json /dev/full", "--baseline b --csv /dev/full", "> /dev/full"];
        endings.extend(full.map(|options| ("0.0625", options, 2)));
    }
    for (value, options, code) in endings {
        let ran = shell.run(&format!("echo 3 2 0 0 {value} | {save} {options}")).exits(code);
        assert_eq!(shell.read("b"), before, "{options}");
        assert!(!ran.stderr.contains("has replaced"), "{ran:?}");
    }
    shell
        .run(&format!("echo 3 2 0 0 0.0625 | {save}"))
        .exits(0)
        .says("has replaced the baseline b. The RMS error went from 1.00 to 0 ULP");
}

#[test]
fn a_baseline_is_not_replaced_by_one_that_covers_less() {
    let Some(shell) = Shell::with_varied() else { return };
    let save = |options: &str| {
        shell.run(&format!("verify run {options} --save-baseline b -- ./varied backward 0"))
    };
    save("--boards 1-8").exits(0);
    let before = shell.read("b");
    for (options, words) in [
        ("--case 8,30,6,4", "covers board 1x1"),
        ("--boards 1-8 --moves 0-50 --all", "covers the moves 0-100, and this run only 0-50"),
        ("--boards 1-8 --min-answer 1e-3", "small answers"),
        ("--sample 50", "and this run only 50; to replace it all the same, delete the file first"),
    ] {
        save(options).refuses(words);
    }
    shell.run("verify sweep --boards 8 --save-baseline b").exits(2).says("covers board 1x1");
    assert_eq!(shell.read("b"), before);
    save("--boards 1-9").exits(0).says("has replaced");
}

#[test]
fn a_quiet_pass_says_that_it_is_vacuous() {
    let ran = Shell::new().run("echo 8 200 0 0 0 | verify check - -q --abs 1e-5").exits(0);
    assert!(ran.stderr.contains("vacuous for 1 case"), "{ran:?}");
}

#[test]
fn a_run_that_judged_nothing_leaves_its_table_as_it_was() {
    let shell = Shell::new();
    shell.write("r.csv", ROW);
    shell.write("bad.csv", "3 2 0 x 1\n");
    shell.run("verify check r.csv --csv k.csv; mkdir class; : > class/a.py").exits(0);
    shell.write(
        "grades.csv",
        "file,verdict,cases,failed,cause,rms_ulps,seconds,problem\na.py,pass\n",
    );
    let before = ["k.csv", "grades.csv"].map(|name| shell.read(name));
    for command in [
        "check typo.csv --csv k.csv",
        "check bad.csv --csv k.csv",
        "run --csv k.csv -- ./missing",
        "run --solution class --boards 5x9 --csv grades.csv",
        "run --solution class --function typo --csv grades.csv",
    ] {
        shell.run(&format!("verify {command}")).exits(2);
    }
    assert_eq!(["k.csv", "grades.csv"].map(|name| shell.read(name)), before);
}

#[test]
fn when_one_output_is_refused_the_others_lose_their_old_pass() {
    let shell = Shell::new();
    shell.write("r.csv", ROW);
    for (command, name) in [("check", "a"), ("compare", "b")] {
        let run = format!("verify {command} r.csv --json {name}.json --markdown {name}.md");
        for refused in ["--svg r.csv".to_owned(), format!("--svg {name}.json")] {
            shell.run(&run).exits(0);
            shell.run(&format!("{run} {refused}")).refuses("give another name");
            assert!(shell.read(&format!("{name}.json")).contains("\"verdict\": \"error\""));
            assert!(shell.read(&format!("{name}.md")).starts_with("## ERROR"));
        }
    }
    assert_eq!(shell.read("r.csv"), ROW);
}

#[test]
fn a_link_to_a_file_that_is_not_there_yet_stays_a_link() {
    let shell = Shell::new();
    shell.write("r.csv", ROW);
    shell.run("mkdir sub; ln -s sub/next link; ln -s report sub/next; ln -s loop loop").exits(0);
    shell
        .run("verify check r.csv --json link && test -L link -a -L sub/next -a -s sub/report")
        .exits(0);
    shell.run("verify check r.csv --json loop").refuses("cannot write loop");
}

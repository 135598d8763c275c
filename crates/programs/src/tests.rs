//! Shell scripts that behave and misbehave. A sound one answers each case with its k.

use std::cell::Cell;
use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, Stdio};
use std::time::Duration;

use knight_board::{Board, Case, Square};
use knight_judge::cases::Indexing;
use knight_judge::claim::{Fault, FaultKind};

use super::isolate::MOST_FAULTS;
use super::process::{Scratch, end_children_on_interrupt};
use super::*;

fn cases(count: u64) -> Vec<Case> {
    let board = Board::square(8).unwrap();
    (0..count).map(|moves| Case::new(board, moves, Square::new(1, 2)).unwrap()).collect()
}

fn shell(script: &str) -> Program {
    Program::new(vec!["sh".into(), "-c".into(), script.into()])
}

/// Runs `step` before each answer, which it prints at once.
fn flushing(step: &str) -> Program {
    shell(&format!("while read n k r c; do {step}\necho $k; done"))
}

/// The same, printing only at the end.
fn buffered(step: &str) -> Program {
    shell(&format!("while read n k r c; do {step}\nall=\"$all $k\"; done; echo $all"))
}

/// The script of `program` as one of our drivers, which first prints `known`.
fn as_driver(known: &str, mut program: Program) -> Program {
    program.argv[2] = format!("echo {known}; {}", program.argv[2].display()).into();
    Program { kind: ProgramKind::Driver, ..program }
}

const THIRD: &str = "0x1.5555555555555p-2";

/// Never ends within a test.
const HANG: &str = "sleep 100000";

fn within(seconds: f64, program: Program) -> Program {
    Program { timeout: Duration::from_secs_f64(seconds), ..program }
}

/// A busy machine can make a sound case miss a short timeout, so `holds` gets ever longer ones.
#[track_caller]
fn assert_with_some_timeout(holds: impl Fn(f64) -> bool) {
    assert!([1.0, 4.0, 16.0, 64.0].into_iter().any(holds));
}

/// The faults with their positions, and the number of unjudged cases. Checks every answer.
fn ask(program: &Program, count: u64) -> (Vec<(usize, Fault)>, usize) {
    let calls = Cell::new(0);
    let outcomes =
        program.answer(&cases(count), &[], &|| calls.set(calls.get() + 1)).unwrap().replies;
    assert_eq!(outcomes.len() as u64, count);
    let (mut faults, mut unjudged) = (Vec::new(), 0);
    for (index, outcome) in outcomes.into_iter().enumerate() {
        match outcome {
            Reply::Answer { text, .. } => assert_eq!(text, index.to_string()),
            Reply::Fault(fault) => faults.push((index, fault)),
            Reply::Unjudged => unjudged += 1,
            Reply::Board(_) => panic!("no board was asked for"),
        }
    }
    assert!((count - unjudged as u64..=count).contains(&calls.get()));
    (faults, unjudged)
}

fn passes(program: &Program, count: u64) {
    assert_eq!(ask(program, count), (Vec::new(), 0));
}

fn only_fault(program: &Program, count: u64) -> (usize, Fault) {
    let (mut faults, _) = ask(program, count);
    assert_eq!(faults.len(), 1, "{faults:?}");
    faults.remove(0)
}

fn is_running(pid: &str) -> bool {
    let mut probe = Command::new("sh");
    probe.args(["-c", "kill -0 $0", pid]).stderr(Stdio::null()).status().unwrap().success()
}

#[test]
fn sound_programs_pass_however_they_read_and_write() {
    passes(&flushing(":"), 50);
    passes(&buffered(":"), 50);
    passes(&shell(r#"while read n k r c; do printf '\r\n%s\r\n' $k; done"#), 50);
    passes(&Program { each: true, ..shell("read n k r c; printf $k") }, 5);
    passes(&shell("exit 1"), 0);
}

#[test]
fn the_classic_range_fits_one_call() {
    passes(&shell("cut -d ' ' -f 2"), 558_025);
}

#[test]
fn options_shape_the_input() {
    let script =
        "read t; while [ $t != 0 ]; do read k; read s; [ $s = 2,3 ] && echo $k; t=$((t-1)); done";
    let input = r"{k}\n{row},{col}".parse().unwrap();
    passes(
        &Program {
            input: InputFormat { template: input, count_first: true, indexing: Indexing::One },
            ..shell(script)
        },
        9,
    );
}

#[test]
fn placeholders_in_arguments_start_a_process_for_each_case() {
    passes(&shell("echo {k}"), 5);
    let rectangle = [Case::new("5x9".parse().unwrap(), 0, Square::new(0, 0)).unwrap()];
    let outcomes = shell("echo {cols}").answer(&rectangle, &[], &|| ()).unwrap().replies;
    assert!(matches!(&outcomes[0], Reply::Answer { text, .. } if text == "9"));
    for script in ["echo {n}", "cat"] {
        assert!(matches!(shell(script).answer(&rectangle, &[], &|| ()), Err(Error::Rectangle(_))));
    }
}

#[test]
fn a_crash_is_pinned_on_its_case() {
    for style in [flushing, buffered] {
        let (faults, unjudged) = ask(&style("[ $k = 37 ] && { echo oh no >&2; exit 3; }"), 100);
        let (detail, stderr) = ("exited with status 3".into(), "oh no".into());
        assert_eq!(faults, [(37, Fault { kind: FaultKind::Crash, detail, stderr })]);
        assert_eq!(unjudged, 0);
    }
    let (_, fault) = only_fault(&flushing("[ $k = 2 ] && kill -9 $$"), 4);
    assert_eq!(fault.detail, "was killed by SIGKILL");
}

#[test]
fn right_answers_do_not_excuse_the_exit_status() {
    let (faults, unjudged) = ask(&shell("cut -d ' ' -f 2; exit 1"), 40);
    assert_eq!((faults.len(), unjudged), (MOST_FAULTS, 0));
    assert_eq!(faults[0].1.detail, r#"exited with status 1 after printing "0""#);
}

#[test]
fn bad_output_is_pinned_and_never_shifted() {
    for (action, detail) in [
        ("echo debug", r#"printed "debug\n13" where one number was expected"#),
        ("echo 7", r#"printed "7\n13" where one number was expected"#),
        ("continue", "printed nothing"),
        ("yes", r#"flooded its output, starting with "y\ny\n"#),
        ("yes ''", "flooded its output"),
    ] {
        let (faults, unjudged) = ask(&flushing(&format!("[ $k = 13 ] && {action}")), 30);
        let [(13, fault)] = &faults[..] else { panic!("{action}: {faults:?}") };
        assert_eq!((fault.kind, unjudged), (FaultKind::BadOutput, 0));
        assert!(fault.detail.starts_with(detail), "{}", fault.detail);
    }
}

/// Equal answers hide a shift, so no answer of the failed batch shows which case is to blame.
#[test]
fn a_missing_answer_among_equal_ones_is_pinned() {
    let program = shell("while read n k r c; do [ $k = 7 ] || [ $k = 21 ] || echo 0; done");
    let replies = program.answer(&cases(30), &[], &|| ()).unwrap().replies;
    let unanswered = (0..30).filter(|&at| !matches!(replies[at], Reply::Answer { .. }));
    assert_eq!(Vec::from_iter(unanswered), [7, 21]);
}

#[test]
fn a_stray_number_before_a_crash_shifts_nothing() {
    let (faults, _) = ask(&flushing("[ $k = 3 ] && echo 3; [ $k -ge 8 ] && exit 1"), 10);
    assert_eq!(faults.iter().map(|(index, _)| *index).collect::<Vec<_>>(), [3, 8, 9]);
}

#[test]
fn a_hang_is_pinned_on_its_case_and_ends_the_work() {
    for style in [flushing, buffered] {
        assert_with_some_timeout(|seconds| {
            let program = within(seconds, style(&format!("[ $k = 333 ] && {HANG}")));
            let detail = format!("did not answer within {seconds} s");
            let fault = Fault { kind: FaultKind::Timeout, detail, stderr: String::new() };
            ask(&program, 400) == (vec![(333, fault)], 66)
        });
    }
}

#[test]
fn a_driver_is_started_once_for_a_hang_or_a_slow_crash() {
    for kind in [FaultKind::Timeout, FaultKind::Crash] {
        assert_with_some_timeout(|seconds| {
            let slow_crash = format!("sleep {seconds}; exit 1");
            let step = if kind == FaultKind::Timeout { HANG } else { &slow_crash };
            let starts = tempfile::NamedTempFile::new().unwrap();
            let mut driver =
                flushing(&format!("[ $once ] || echo >> $0; once=1; [ $k = 33 ] && {{ {step}; }}"));
            driver.argv.push(starts.path().into());
            let driver = as_driver(THIRD, driver);
            matches!(&ask(&within(3.0 * seconds, driver), 40), (faults, 6) if faults[0].0 == 33 && faults[0].1.kind == kind)
                && fs::read_to_string(starts).unwrap() == "\n"
        });
    }
}

#[test]
fn a_driver_gets_one_case_of_each_large_k_early_and_its_answers_keep_their_cases() {
    let board = Board::square(8).unwrap();
    let starts = |moves| [0, 3, 7].map(|at| Case::new(board, moves, Square::new(at, at)).unwrap());
    let cases = [starts(5), starts(6), starts(7)].concat();
    let driver = as_driver(THIRD, shell("grep -n . | cut -d : -f 1"));
    let turns =
        driver.answer(&cases, &[], &|| ()).unwrap().replies.into_iter().map(|reply| match reply {
            Reply::Answer { text, .. } => text,
            other => panic!("{other:?}"),
        });
    assert_eq!(turns.collect::<String>(), "123647859");
}

#[test]
fn a_driver_that_changes_the_known_value_is_not_trusted() {
    passes(&as_driver(THIRD, flushing(":")), 3);
    for known in ["0", "0x1.555556p-2", "0x1.5555555555554p-2", "third", ""] {
        let asked = as_driver(known, flushing(":")).answer(&cases(3), &[], &|| ());
        assert!(matches!(asked, Err(Error::Distorted(printed)) if printed == known));
    }
}

#[test]
fn a_slow_buffered_program_is_no_hang() {
    assert_with_some_timeout(|seconds| {
        ask(&within(seconds, buffered(&format!("sleep {}", seconds / 20.0))), 40) == (Vec::new(), 0)
    });
}

#[test]
fn a_program_that_never_reads_or_floods_its_errors_only_times_out() {
    let (index, fault) = only_fault(&within(0.3, shell("yes complaint >&2")), 20_000);
    assert_eq!((index, fault.kind), (0, FaultKind::Timeout));
    assert!(fault.stderr.contains("complaint") && fault.stderr.len() < 1000);
}

#[test]
fn a_failure_that_needs_several_cases_names_each() {
    for (program, kind) in [
        (shell("read n k r c; echo $k"), FaultKind::BadOutput),
        (buffered("seen=$((seen+1)); [ $seen = 25 ] && exit 1"), FaultKind::Crash),
    ] {
        let (_, fault) = only_fault(&program, 30);
        assert_eq!(fault.kind, kind);
        assert!(fault.detail.ends_with("but not when given fewer"), "{}", fault.detail);
    }
    assert_with_some_timeout(|seconds| {
        let program = within(seconds, buffered(&format!("[ -n \"$all\" ] && {HANG}")));
        let (_, fault) = only_fault(&program, 30);
        fault.kind == FaultKind::Timeout && fault.detail.ends_with("but not when given fewer")
    });
}

#[test]
fn says_why_a_program_does_not_start() {
    let folder = Scratch::new().unwrap();
    for (name, reason) in [("a.py", "--solution"), ("a.txt", "not executable"), ("", "not found")] {
        let path = folder.path().join(format!("file{name}"));
        if !name.is_empty() {
            fs::write(&path, "").unwrap();
        }
        let error = Program::new(vec![path.into()]).answer(&cases(1), &[], &|| ()).unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
    }
    assert!(matches!(
        Program::new(Vec::new()).answer(&cases(1), &[], &|| ()),
        Err(Error::NoProgram)
    ));
}

#[cfg(target_os = "linux")]
#[test]
fn descendants_that_hold_the_pipes_are_ended() {
    let daemon = "echo $($(command -v setsid) sh -c 'sleep 100000 >&2 & echo $!')";
    for script in ["sleep 100000 & echo $!", daemon] {
        let outcomes = within(600.0, shell(script)).answer(&cases(1), &[], &|| ()).unwrap().replies;
        let Reply::Answer { text: pid, .. } = &outcomes[0] else { panic!("{outcomes:?}") };
        // A daemon lasts until no program runs, and other tests run theirs in this process too.
        let is_gone = |_| {
            std::thread::sleep(Duration::from_millis(100));
            !is_running(pid)
        };
        assert!(!is_running(pid) || script == daemon && (0..6000).any(is_gone), "{script}");
    }
}

/// Runs a copy of itself, whose program notes what must go and then interrupts that copy.
#[test]
fn an_interrupt_leaves_nothing_behind() {
    const NOTES: &str = "VERIFY_TEST_INTERRUPT_NOTES";
    if std::env::var_os(NOTES).is_some() {
        end_children_on_interrupt();
        let folder = Scratch::new().unwrap();
        let mut program =
            shell(&format!("sleep 60 & echo $! $0 > ${NOTES}; kill -INT $PPID; wait"));
        program.argv.push(folder.path().into());
        panic!("outlived the interrupt: {:?}", program.answer(&cases(1), &[], &|| ()));
    }
    let notes = tempfile::NamedTempFile::new().unwrap();
    let mut copy = Command::new(std::env::current_exe().unwrap());
    copy.arg("an_interrupt_leaves_nothing_behind").env(NOTES, notes.path());
    assert_eq!(copy.output().unwrap().status.signal(), Some(signal_hook::consts::SIGINT));
    let notes = fs::read_to_string(notes).unwrap();
    let (pid, folder) = notes.trim().split_once(' ').unwrap();
    assert!(!fs::exists(folder).unwrap());
    // Elsewhere the killed process may not have been reaped yet.
    assert!(!cfg!(target_os = "linux") || !is_running(pid));
}

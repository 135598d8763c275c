//! Who gets the blame when a file gives no answers.

use std::path::Path;
use std::time::Duration;

use super::support::{File, ask, case};
use crate::build_dir::BuildDir;
use crate::builder::SolutionBuilder;
use crate::language::Language;
use crate::{EntryPoint, Error, Solution};
use knight_programs::Reply;

/// The error from building `source`, or else from asking it a case of `moves`.
fn error(extension: &str, source: &str, moves: u64) -> Option<Error> {
    let file = File::new(extension, source);
    let asked =
        file.build(&EntryPoint::Usual.into())?.and_then(|built| ask(&built, &[case(moves)]));
    Some(asked.expect_err(source))
}

#[test]
fn a_compile_error_cites_the_users_file_and_line() {
    for (extension, source, place) in [
        ("py", "x = 1\ndef knightProbability(:", "\", line 2"),
        ("py", "x = 1\nimport verify_absent", "\", line 2"),
        ("js", "let x;\nlet = = 1;", ":2"),
        ("js", "export let x;\nlet = = 1;", ":2"),
        ("ts", "let x: number;\nlet = = 1;", ":2"),
        ("rb", "x = 1\nrequire 'verify_absent'", ":2"),
        ("c", "double knightProbability(int n, int k, int r, int c) {\nreturn x; }", ":2"),
        ("go", "func knightProbability(n, k, r, c int) float64 {\nreturn x }", ":2"),
        ("java", "class Solution { double knightProbability() {\nreturn x; } }", ":2"),
        ("rs", "fn knight_probability(n: i32, k: i32, r: i32, c: i32) -> f64 {\nx }", ":2"),
    ] {
        let Some(error) = error(extension, source, 0) else { continue };
        let Error::Rejected { message, .. } = &error else { panic!("{error}") };
        assert!(message.contains(&format!("mine.{extension}{place}")), "{message}");
        let points_to_the_project = error.to_string().contains("verify run -- PROGRAM");
        assert_eq!(points_to_the_project, source.contains("verify_absent"), "{error}");
    }
}

#[test]
fn a_file_that_needs_its_project_is_pointed_to_the_recipe() {
    let c = "double knightProbability(int n, int k, int r, int c)";
    for (extension, source) in [
        ("js", "require('./absent');".to_owned()),
        ("js", "import './absent.mjs';".to_owned()),
        ("c", format!("#include \"absent.h\"\n{c} {{ return 1; }}")),
        ("c", format!("double absent(void); {c} {{ return absent(); }}")),
        ("java", "import absent.Board; class Solution {}".to_owned()),
        (
            "go",
            "import \"my/absent\"\nfunc knightProbability(n, k, r, c int) int { return 1 }".into(),
        ),
        ("rs", "mod absent; fn knight_probability(n: u8, k: u8, r: u8, c: u8) -> u8 { 1 }".into()),
    ] {
        let Some(error) = error(extension, &source, 0) else { continue };
        assert!(error.to_string().contains("A project with its own build"), "{error}");
    }
}

#[test]
fn a_table_quotes_the_line_with_the_error() {
    let message = "Errors/a.c: In function 'f':\nErrors/a.c:2:1: error: no x".to_owned();
    let dir =
        BuildDir::new(language("sh", ""), Path::new("Errors/a.c"), String::new(), false).unwrap();
    assert_eq!(dir.rejection(message).brief(), "does not compile or load: 2:1: error: no x");
}

#[test]
fn a_crash_shows_its_cause() {
    for (extension, source, cause) in [
        ("py", "def knightProbability(n, k, r, c): return [1][k]", "IndexError"),
        ("js", "const knightProbability = (n, k, r, c) => [[1]][k][0];", "TypeError"),
        ("js", "const knightProbability = (n, k, r, c) => 1 + knightProbability();", "stack"),
        ("rb", "def knight_probability(n, k, r, c)\n[1].fetch(k)\nend", "IndexError"),
        ("java", "double knightProbability(int n, int k, int r, int c) { return 1 / 0; }", "zero"),
    ] {
        let file = File::new(extension, source);
        let Some(built) = file.build(&EntryPoint::Usual.into()) else { continue };
        let replies = ask(&built.unwrap(), &[case(1)]).unwrap();
        let [Reply::Fault(fault)] = &replies[..] else { panic!("{replies:?}") };
        assert!(fault.stderr.contains(cause), "{fault:?}");
    }
}

#[test]
fn a_number_that_does_not_fit_is_refused_and_never_cut_short() {
    let c = "double knightProbability(int n, int k, int r, int c) { return 1; }";
    for (extension, source) in [
        ("c", c),
        ("java", c),
        ("js", "function knightProbability(n, k, r, c) { return 1; }"),
        ("go", "func knightProbability(n, k, r, c int32) float64 { return 1 }"),
        ("rs", "fn knight_probability(n: i32, k: i32, r: i32, c: i32) -> f64 { 1.0 }"),
    ] {
        let Some(error) = error(extension, source, (1 << 53) + 1) else { continue };
        assert!(matches!(&error, Error::Refused(why) if why.contains("does not fit")), "{error}");
    }
}

#[test]
fn a_class_that_needs_arguments_is_no_crash() {
    for (extension, source) in [
        ("py", "class A:\n def __init__(a, b): pass\n def knightProbability(*all): return 1"),
        ("rb", "class A\ndef initialize(b) = 1\ndef knight_probability(*all) = 1\nend"),
    ] {
        let Some(error) = error(extension, source, 0) else { continue };
        assert!(error.to_string().ends_with("A cannot be made without arguments"), "{error}");
    }
}

#[test]
fn python_2_is_no_crash() {
    for source in [
        "print 'a'",
        "def knightProbability(n, k, r, c): return len(xrange(k))",
        "def knightProbability(n, k, r, c): return {}.iteritems()",
    ] {
        let Some(error) = error("py", source, 0) else { continue };
        assert!(matches!(&error, Error::Refused(why) if why.contains("Python 2")), "{error}");
    }
    let built = File::new("py", "print(raw_input())").build(&EntryPoint::Main.into());
    assert!(matches!(built, None | Some(Err(Error::Refused(_)))), "{built:?}");
}

#[test]
fn a_global_that_only_the_main_part_sets_is_no_crash_in_python() {
    let source =
        "def knightProbability(n, k, r, c): return SIZE\nif __name__ == '__main__': SIZE = 8";
    let Some(error) = error("py", source, 0) else { return };
    assert!(matches!(&error, Error::Refused(why) if why.contains("--input")), "{error}");
}

#[test]
fn a_name_from_a_newer_python_works_or_is_no_crash() {
    let source = "def knightProbability(n, k, r, c): return len(list(batched([1], 1)))";
    let file = File::new("py", source);
    let Some(built) = file.build(&EntryPoint::Usual.into()) else { return };
    let built = built.unwrap();
    let is_old = ["3.9.", "3.10.", "3.11."].iter().any(|old| built.toolchain.contains(old));
    match ask(&built, &[case(0)]) {
        Ok(replies) => assert!(!is_old && matches!(replies[0], Reply::Answer { .. })),
        Err(error) => assert!(is_old && error.to_string().contains("needs Python 3.12"), "{error}"),
    }
}

#[test]
fn a_python_driver_that_cannot_answer_says_that_the_fault_is_ours() {
    let closes = "import os\ndef knightProbability(n, k, r, c): os.closerange(3, 99); return 1";
    let error = error("py", closes, 0);
    assert!(matches!(error, None | Some(Error::Driver(_))), "{error:?}");
}

/// A made-up language that is built by running `script` in the shell `tool`. It has C's sample.
fn language(tool: &str, script: &str) -> &'static Language {
    let manifest = format!(
        r#"name = "Shell"
        extensions = ["c"]
        install = "a shell"
        tools.sh = ["verify-absent", "{tool}"]
        version = {{ run = ["{{{{ sh }}}}", "-c", "echo 1"], text = "" }}
        files = {{}}
        build = [["{{{{ sh }}}}", "-c", "{script}", "{{{{ path }}}}"]]
        function = {{ list = ["echo", "knightProbability(...)"], run = [] }}
        main = {{ pattern = "", run = [] }}
        syntax = {{}}"#
    );
    Box::leak(Box::new(Language::parse("c", &manifest)))
}

fn build_nothing(language: &'static Language) -> Error {
    let builder = SolutionBuilder::open(language, Path::new("/dev/null"), false);
    builder.and_then(|mut builder| builder.build(&EntryPoint::Usual.into())).err().unwrap()
}

#[test]
fn a_file_is_blamed_only_if_the_sample_builds() {
    assert!(matches!(build_nothing(language("sh", "grep -q main $0")), Error::Rejected { .. }));
    assert!(matches!(build_nothing(language("sh", "false")), Error::Driver(_)));
}

#[test]
fn a_toolchain_that_is_missing_or_broken_is_named() {
    let missing = build_nothing(language("verify-gone", "")).to_string();
    assert!(missing.ends_with("no verify-absent or verify-gone on the PATH; install a shell"));
    assert!(matches!(build_nothing(language("false", "")), Error::NoToolchain { .. }));
}

#[test]
fn an_endless_file_is_refused() {
    let error =
        SolutionBuilder::open(language("sh", ""), Path::new("/dev/zero"), false).err().unwrap();
    assert!(error.brief().contains("longer than the limit"), "{error}");
}

#[test]
fn a_tool_has_a_time_limit() {
    let dir = BuildDir::new(language("sh", ""), Path::new("a.c"), String::new(), false).unwrap();
    let result =
        dir.run(&["sleep".into(), "60".into()], &dir.surroundings, Duration::from_millis(50));
    assert!(matches!(result, Err(Error::Slow { .. })));
}

#[test]
fn the_extension_names_the_language() {
    let name = |file: &str| Language::of(file.as_ref()).unwrap().name.as_str();
    assert_eq!(
        [name("a.c"), name("a.C"), name("a.h"), name("a.PY")],
        ["C", "C++", "C++", "Python"]
    );
    let build = |file: &str| Solution::build(file.as_ref(), &EntryPoint::Usual.into());
    assert!(matches!(build("Cargo.toml"), Err(Error::Language { .. })));
    assert!(matches!(build("verify-absent"), Err(Error::Read { .. })));
}

//! What every folder of `languages/` has to do, shown on its sample.

use std::fs;

use super::support::{File, answers, ask, case, function, unless_missing};
use crate::builder::SolutionBuilder;
use crate::language::Language;
use crate::{EntryPoint, Error};
use knight_judge::claim::FaultKind;
use knight_programs::Reply;

/// Of the 8 and the 64 paths from (1, 2) on the chessboard, 6 and 32 stay on it.
const CHANCES: [f64; 3] = [1.0, 6.0 / 8.0, 32.0 / 64.0];

#[test]
fn every_language_conforms() {
    for language in Language::all() {
        println!("{}", language.name);
        let sample = language.file(&language.sample_name()).unwrap();
        let file = File::new(&language.extensions[0], sample);
        assert_eq!(Language::of(&file.path).unwrap().name, language.name);
        // As a foreign file, it shows that the manifest names the variables that the tools need.
        let opened = SolutionBuilder::open(language, &file.path, true)
            .and_then(|mut builder| builder.build(&EntryPoint::Usual.into()).map(|_| builder));
        let Some(builder) = unless_missing(opened) else { continue };
        let mut builder = builder.unwrap_or_else(|error| panic!("{error}"));
        conforms(&mut builder);

        let built_in = builder.dir.folder.path().to_owned();
        drop(builder);
        assert!(!built_in.exists());
        assert_eq!(fs::read_dir(file.folder.path()).unwrap().count(), 1);
        assert_eq!(fs::read_to_string(&file.path).unwrap(), format!("\u{feff}{sample}"));
    }
}

/// All checks share one builder, so that an unchanged build is not compiled again.
fn conforms(builder: &mut SolutionBuilder) {
    let mut build = |entry| builder.build(&entry);
    let cases = [0, 1, 2].map(case);

    let right = build(EntryPoint::Usual.into()).unwrap();
    assert_eq!(answers(&right, &cases), CHANCES);
    assert!(right.function.ends_with("robability"));
    assert_eq!(right.note, None);
    let has_flags = ["c", "cpp", "rs"].iter().any(|it| right.path.extension().unwrap() == *it);
    assert_eq!(right.flags.as_ref().is_some_and(|flags| flags.contains('2')), has_flags);
    let toolchain = &right.toolchain;
    assert!(toolchain.contains(char::is_alphabetic) && toolchain.contains(char::is_numeric));

    let wrong = build(function("wrong")).unwrap();
    assert_eq!(answers(&wrong, &cases[..2]), CHANCES[1..]);

    let prints = build(function("prints")).unwrap();
    assert_eq!(answers(&prints, &cases), CHANCES);

    let replies = ask(&build(function("crashes")).unwrap(), &cases[..2]).unwrap();
    let [Reply::Answer { .. }, Reply::Fault(fault)] = &replies[..] else { panic!("{replies:?}") };
    assert_eq!(fault.kind, FaultKind::Crash);

    let Err(Error::NoFunction { advice, .. }) = build(function("wrong(row, col, k)")) else {
        panic!("a function of four parameters was given three")
    };
    assert!(advice.contains("prints(n, k, row, col)\n"), "{advice}");

    assert_eq!(answers(&build(EntryPoint::Main.into()).unwrap(), &cases[2..]), CHANCES[2..]);
}

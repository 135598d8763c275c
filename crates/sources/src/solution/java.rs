//! Java: a copy under the name that `javac` demands, called by reflection.

use std::ffi::OsString;

use super::Error;
use super::build_dir::BuildDir;
use super::find_function::{self, Token};

/// On one line, so that the user's lines keep their numbers.
const IMPORTS: &str = "import java.math.*; import java.util.*; import java.util.function.*; \
                       import java.util.stream.*; ";
const PAIR_IMPORT: &str = "import javafx.util.*; ";

pub(super) fn build(dir: &BuildDir) -> Result<Vec<OsString>, Error> {
    let tokens = find_function::tokens(&dir.source);
    let entry = find_function::entry(&tokens).ok_or_else(|| dir.no_function())?;
    let (package, header_end) = header(&tokens);
    let (head, body) = dir.source.split_at(header_end);
    let declares_pair = tokens
        .windows(2)
        .any(|two| ["class", "record"].contains(&two[0].text) && two[1].text == "Pair");
    let needs_pair = !declares_pair && tokens.iter().any(|token| token.text == "Pair");
    let imports = IMPORTS.to_owned() + if needs_pair { PAIR_IMPORT } else { "" };
    let (class, file, text) = if entry.is_method {
        let file = public_type(&tokens).unwrap_or("Solution");
        (entry.scopes.join("$"), file, format!("{head}{imports}{body}"))
    } else {
        ("Solution".to_owned(), "Solution", format!("{head}{imports}class Solution {{ {body}\n}}"))
    };
    let copy = dir.write(&format!("{file}.java"), &text)?;
    let driver = dir.write("VerifyDriver.java", include_str!("drivers/VerifyDriver.java"))?;
    // Naming the driver twice is harmless.
    let pair = if needs_pair {
        dir.write("Pair.java", include_str!("drivers/Pair.java"))?
    } else {
        driver.clone()
    };
    let classes = dir.folder.path();
    #[rustfmt::skip]
    dir.run(&["javac"], &[
        &"-J-XX:-UsePerfData", &"-J-XX:TieredStopAtLevel=1", &"-encoding", &"UTF-8", &"-nowarn",
        &"-proc:none", &"-sourcepath", &"", &"-cp", &classes, &"-d", &classes, &copy, &driver, &pair,
    ], Some(&copy))?;
    // A trial run on no cases. Without the first flag, a killed JVM leaves a file behind.
    #[rustfmt::skip]
    let argv = dir.run(&["java"], &[
        &"-XX:-UsePerfData", &"-XX:+UseSerialGC", &"-XX:+DisplayVMOutputToStderr",
        &"-cp", &classes, &"VerifyDriver", &(package + &class), &entry.name,
    ], None)?;
    Ok(argv)
}

/// The package with a dot after it, and the offset at which its line and the imports end.
fn header(tokens: &[Token]) -> (String, usize) {
    let (mut package, mut end) = (String::new(), 0);
    for statement in tokens.split_inclusive(|token| token.text == ";") {
        match statement {
            [first, name @ .., last] if first.text == "package" => {
                package = name.iter().map(|token| token.text).chain(["."]).collect();
                end = last.end;
            }
            [first, .., last] if first.text == "import" => end = last.end,
            _ => break,
        }
    }
    (package, end)
}

/// The name of the public type at the top level, after which the file must be named.
fn public_type<'a>(tokens: &[Token<'a>]) -> Option<&'a str> {
    let outermost = tokens.iter().filter(|token| token.depth == 0).map(|token| token.text);
    let declaration = outermost.skip_while(|&text| text != "public");
    declaration
        .skip_while(|text| !["class", "interface", "enum", "record"].contains(text))
        .nth(1)
        .filter(|name| name.starts_with(|c: char| c.is_alphabetic() || c == '_' || c == '$'))
}

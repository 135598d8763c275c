//! Runs each `console` block of the README and the docs, and compares what it prints.
//!
//! A page's commands share a folder that holds a copy of `tests/solutions` and `tests/arrays`.
//! A line `...` stands for any lines, and a time at the end of a line for any time.
//! From its first command that names a C solution on, a page needs a C compiler.

use std::fs;
use std::path::PathBuf;

use crate::shell::{Shell, has, root};

fn without_time(line: &str) -> &str {
    let number = |c: char| c.is_ascii_digit() || c == '.';
    line.strip_suffix(" s").map_or(line, |rest| rest.trim_end_matches(number).trim_end())
}

fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected.split_first() {
        None => actual.is_empty(),
        Some((&"...", rest)) => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        Some((line, rest)) => {
            actual.first().is_some_and(|first| without_time(first) == without_time(line))
                && matches(rest, &actual[1..])
        }
    }
}

fn pages() -> impl Iterator<Item = PathBuf> {
    let folders = ["docs", "docs/internals"].map(|name| fs::read_dir(root().join(name)).unwrap());
    let files = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    let pages = files.filter(|path| path.extension().is_some_and(|it| it == "md"));
    pages.chain([root().join("README.md")])
}

#[test]
fn the_examples_print_what_the_manual_shows() {
    let mut examples = 0;
    for page in pages() {
        let (text, shell) = (fs::read_to_string(&page).unwrap(), Shell::new());
        shell.run("mkdir tests && cp -R \"$TESTS/solutions\" \"$TESTS/arrays\" tests").exits(0);
        let blocks =
            text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
        let mut needs_compiler = false;
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let lines: Vec<&str> = example.lines().collect();
            needs_compiler |= lines[0].contains("tests/solutions");
            if needs_compiler && !has("cc") {
                continue;
            }
            let printed = shell
                .run(&format!(
                    "exec 2>&1; {}",
                    lines[0].replace("cargo run --release --", "verify")
                ))
                .stdout;
            assert!(
                matches(&lines[1..], &printed.lines().collect::<Vec<_>>()),
                "{page:?}: {}\n{printed}",
                lines[0]
            );
            examples += 1;
        }
    }
    assert!(examples >= 10, "only {examples} examples were found");
}

#[test]
fn every_link_leads_to_a_page_and_a_heading() {
    let anchor = |heading: &str| -> String {
        let kept = heading.chars().filter(|c| c.is_alphanumeric() || " -_".contains(*c));
        kept.collect::<String>().trim().to_lowercase().replace(' ', "-")
    };
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let target = fs::read_to_string(target).unwrap_or_else(|_| panic!("{page:?}: {link}"));
            let mut headings = target.lines().filter(|line| line.starts_with('#'));
            assert!(
                heading.is_empty() || headings.any(|line| anchor(line) == heading),
                "{page:?}: {link}"
            );
        }
    }
}

//! Small solutions in the shapes that people write. Each returns n + k + row + col + 0.5.

use std::fs;
use std::io::Write;
use std::process::Command;

use knight_board::{Board, Case, Square};

use super::*;
use knight_judge::claim::FaultKind;

/// Whether `tool` works here. If not, the test is skipped aloud, or fails where that is required.
fn has(tool: &str) -> bool {
    let version = if tool == "javac" { "-version" } else { "--version" };
    if Command::new(tool).arg(version).output().is_ok_and(|output| output.status.success()) {
        return true;
    }
    assert!(std::env::var_os("VERIFY_REQUIRE_TOOLCHAINS").is_none(), "{tool} is not installed");
    // Unlike `eprintln!`, this is not captured by the test harness.
    let _ = writeln!(io::stderr(), "skipped a test of --solution: {tool} is not installed");
    false
}

/// Builds a file with an awkward name and a byte order mark, and asks it two cases.
fn ask(extension: &str, source: &str) -> Result<Vec<Reply>, Error> {
    let folder = Scratch::new().unwrap();
    let path = folder.path().join(format!("688. \"{{n}}\" é\\ mine.{extension}"));
    let source = format!("\u{feff}{source}");
    fs::write(&path, &source).unwrap();
    let solution = Solution::build(&path)?;
    let case = |moves| Case::new(Board::square(8).unwrap(), moves, Square::new(1, 2)).unwrap();
    let outcomes = solution.program().answer(&[case(0), case(30)], &|| ()).unwrap().replies;

    let built_in = solution._folder.path().to_owned();
    drop(solution);
    assert!(!built_in.exists());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(&path).unwrap(), source);
    Ok(outcomes)
}

fn answers(extension: &str, source: &str) -> Vec<f64> {
    let outcomes = ask(extension, source).unwrap_or_else(|error| panic!("{error}\n{source}"));
    let number = |outcome| match outcome {
        Reply::Answer { value, .. } => value.as_f64().unwrap(),
        other => panic!("{other:?}\n{source}"),
    };
    outcomes.into_iter().map(number).collect()
}

fn works(extension: &str, sources: &[&str]) {
    for source in sources {
        assert_eq!(answers(extension, source), [11.5, 41.5], "{source}");
    }
}

/// `source` has an error on its second line, which the toolchain cites as `place`.
fn is_rejected(extension: &str, source: &str, place: &str) {
    let Err(Error::Rejected { message, .. }) = ask(extension, source) else { panic!("{source}") };
    assert!(message.contains(&format!("mine.{extension}{place}")), "{message}");
}

fn has_no_function(extension: &str, source: &str) {
    let result = ask(extension, source);
    assert!(matches!(result, Err(Error::NoFunction(_))), "{result:?}");
}

/// `source` fails on the second case alone, with `complaint`.
fn crashes(extension: &str, source: &str, complaint: &str) {
    let outcomes = ask(extension, source).unwrap();
    let [Reply::Answer { .. }, Reply::Fault(fault)] = &outcomes[..] else { panic!("{outcomes:?}") };
    check_driver(&outcomes).unwrap();
    assert!(fault.kind == FaultKind::Crash && fault.stderr.contains(complaint), "{fault:?}");
}

#[test]
fn python() {
    if !has("python3") {
        return;
    }
    let class = "
print(1)
class Solution:
    calls = 0
    def knightProbability(self, n: int, k: int, row: int, column: int) -> Optional[float]:
        @lru_cache(None)
        def depth(left): return left and depth(left - 1)
        def plain(left): return left and plain(left - 1)
        print(2, defaultdict(int), collections.deque(), list(product()), math.inf, pow(2, 3, 5))
        self.calls += 1
        return n + k + row + column + self.calls / 2 + depth(200) + plain(50_000)
if __name__ == '__main__':
    raise RuntimeError
";
    let bare = "
import os
def knight_probability(n, k, r, c):
    os.write(1, b'3')
    return n + k + r + c + 0.5
print(knight_probability(*map(int, input().split())))
";
    works("py", &[class, bare]);
    is_rejected("py", "x = 1\ndef knightProbability(:", "\", line 2");
    is_rejected("py", "x = 1\nimport verify_absent", "\", line 2");
    has_no_function("py", "class Solution: pass");
    crashes("py", "def knightProbability(n, k, r, c): return [1][k]", "IndexError");
}

/// Builds `source` beside `neighbours`, and asks it one case.
fn ask_one(name: &str, source: &str, neighbours: &[(&str, &str)], moves: u64) -> Vec<Reply> {
    let folder = Scratch::new().unwrap();
    for (name, text) in neighbours.iter().chain([&(name, source)]) {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let solution = Solution::build(&folder.path().join(name)).unwrap();
    let case = Case::new(Board::square(8).unwrap(), moves, Square::new(1, 2)).unwrap();
    solution.program().answer(&[case], &|| ()).unwrap().replies
}

#[test]
fn python_prints_a_long_fraction_and_sees_a_neighbour_named_solution() {
    if !has("python3") {
        return;
    }
    let source = "
from fractions import Fraction
from solution import BASE
def knightProbability(n, k, r, c): return Fraction(1, BASE ** k)";
    let outcomes = ask_one("a.py", source, &[("solution.py", "BASE = 10")], 6000);
    let [Reply::Answer { text, .. }] = &outcomes[..] else { panic!("{outcomes:?}") };
    assert_eq!(*text, format!("1/1{}", "0".repeat(6000)));
}

#[test]
fn a_fault_of_a_driver_while_it_answers_is_ours() {
    let closes = "import os\ndef knightProbability(n, k, r, c): os.closerange(3, 99); return 1";
    for (tool, name, source) in [
        ("python3", "a.py", closes),
        ("node", "a.js", JS_SAMPLE),
        ("javac", "a.java", C_SAMPLE),
        ("rustc", "a.rs", RUST_SAMPLE),
    ] {
        if has(tool) {
            let result = check_driver(&ask_one(name, source, &[], (1 << 53) + 1));
            assert!(matches!(result, Err(Error::Driver(_))), "{name}: {result:?}");
        }
    }
}

#[test]
fn a_build_that_fails_on_a_sound_file_too_is_ours() {
    let needs_a_word: Build =
        |dir| dir.run(&["sh"], &[&"-c", &"grep -q sound \"$0\"", &dir.path], None);
    let build = |sample| Solution::build_with(needs_a_word, Path::new("/dev/null"), sample);
    assert!(matches!(build("sound"), Err(Error::Rejected { .. })));
    assert!(matches!(build("broken"), Err(Error::Driver(_))));
}

#[test]
fn javascript() {
    if !has("node") {
        return;
    }
    let sum =
        "(n, k, r, c) { console.log(1); process.stdout.write('2'); return n + k + r + c + 0.5; }";
    let class = "class Solution { calls = 0;
        knightProbability(n, k, r, c) { return n + k + r + c + ++this.calls / 2; } }";
    works(
        "js",
        &[
            &format!(
                "console.log(3); const fs = require('fs'); var knightProbability = function{sum}"
            ),
            &format!("#!/usr/bin/env node\nmodule.exports = {{ knight_probability{sum} }};"),
            &format!("import os from 'os'; console.log(3); function knightProbability{sum}"),
            &format!("export default function{sum}"),
            class,
            &format!("export {class}"),
        ],
    );
    is_rejected("js", "let x;\nlet = = 1;", ":2");
    is_rejected("js", "export let x;\nlet = = 1;", ":2");
    has_no_function("js", "function other() {}");
    crashes("js", "const knightProbability = (n, k) => [[1]][k][0];", "TypeError");
}

#[test]
fn c() {
    if !has("cc") {
        return;
    }
    let bare = r#"double knightProbability(int n, int k, int row, int column) {
            bool *unused = calloc(1, 1); free(unused); printf("1\n");
            return n + k + row + column + pow(2, -1);
        }
        int main() { abort(); }"#;
    let clashing = "static double y1 = 0.5;
        double knight_probability(int n, int k, int r, int c) { return n + k + r + c + y1; }";
    works("c", &[bare, clashing]);
    let single = "float knightProbability(int n, int k, int r, int c) { return 0.1f; }";
    assert_eq!(answers("c", single), [f64::from(0.1f32); 2]);
    is_rejected("c", "double knightProbability(int n, int k, int r, int c) {\nreturn x; }", ":2");
    has_no_function("c", "int main() {}");
}

#[test]
fn cpp() {
    if !has("c++") {
        return;
    }
    let class =
        "static int early = [] { ios::sync_with_stdio(false); cout << 1 << endl; return 0; }();
        class Solution {
            vector<int> calls;
        public:
            double knightProbability(int n, int k, int row, int column) {
                calls.push_back(2); cout << 2;
                return n + k + row + column + calls.size() / 2.0;
            }
        };
        int main() { return 1; }";
    let bare = "#define int long long
        namespace mine { double knightProbability(int n, int k, int r, int c) { return n + k + r + c + .5; } }";
    works("cpp", &[class, bare]);
}

#[test]
fn java() {
    if !has("javac") {
        return;
    }
    let packaged = "package a.b;
        import java.util.List;
        public final class Other {
            static { System.out.println(1); }
            private final List<Integer> calls = new ArrayList<>();
            double knightProbability(int n, int k, int row, long column) {
                calls.add(2); System.out.print(2);
                return n + k + row + column + calls.size() / 2.0;
            }
            public static void main(String[] arguments) { System.exit(1); }
        }";
    works("java", &[packaged]);
    let bare =
        "public static float knight_probability(int n, int k, int r, int c) { return 0.1f; }";
    assert_eq!(answers("java", bare), [f64::from(0.1f32); 2]);
    is_rejected("java", "class Solution { double knightProbability() {\nreturn x; } }", ":2");
    let short = "class Solution {
        public double knightProbability(int n, int k, int r, int c) { return (new double[1])[k]; } }";
    crashes("java", short, "ArrayIndexOutOfBoundsException");
}

#[test]
fn rust() {
    if !has("rustc") {
        return;
    }
    let plain = r#"impl Solution {
        pub fn knight_probability(n: i32, k: i32, row: i32, column: i32) -> f64 {
            println!("{:?}", HashMap::<i32, i32>::new());
            let wrapped = (i32::MAX + n) - i32::MAX;
            f64::from(wrapped + k + row + column) + 0.5
        }
    }"#;
    let own = "#![allow(unused)]
        use std::collections::HashMap;
        struct Solution;
        impl Solution {
            fn knight_probability(&self, n: usize, k: usize, r: usize, c: usize) -> f32 {
                (n + k + r + c) as f32 + 0.5
            }
        }
        fn main() { panic!() }";
    works("rs", &[plain, own]);
    is_rejected("rs", "fn knight_probability(n: i32, k: i32, r: i32, c: i32) -> f64 {\nx }", ":2");
}

#[test]
fn refuses_other_languages_and_missing_files() {
    assert!(matches!(ask("go", ""), Err(Error::Language(_))));
    let folder = Scratch::new().unwrap();
    assert!(matches!(Solution::build(&folder.path().join("a.py")), Err(Error::Read { .. })));
}

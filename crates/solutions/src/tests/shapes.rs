//! Small solutions in the shapes that people write. Each returns n + k + row + col + 0.5.

use super::support::{File, answers, ask, case};
use crate::{Entry, EntryPoint};
use knight_programs::Reply;

const SUMS: [f64; 2] = [11.5, 41.5];

fn gives(file: &File, expected: [f64; 2]) {
    println!("{}", std::fs::read_to_string(&file.path).unwrap());
    let Some(built) = file.build(&EntryPoint::Usual.into()) else { return };
    let solution = built.unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(answers(&solution, &[case(0), case(30)]), expected);
}

fn works(extension: &str, sources: &[&str]) {
    for source in sources {
        gives(&File::new(extension, source), SUMS);
    }
}

#[test]
fn python() {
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
    let supplied = "
import sys
def knightProbability(n, k, r, c, memo=None):
    assert random() < 1 and random.randint(1, 1) == mean([1]) == len(array('i', [1]))
    assert ascii_lowercase and maxsize and findall('a', 'a') and json.dumps(1) and copy.copy([1])
    return n + k + r + c + 0.5
n, k = map(int, sys.stdin.readline().split())
";
    let from_arguments = "
class Solution:
    def __init__(self, unused): pass
    @staticmethod
    def knightProbability(n, k, r, c): return n + k + r + c + 0.5
print(Solution.knightProbability(*map(int, sys.argv[1:])))
";
    let reads_first = "
n, k, r, c = map(int, input('Case: ').split())
HALF = 0.5
def knightProbability(n, k, r, c): return n + k + r + c + HALF
print(knightProbability(n, k, r, c))
";
    let leftover_self = "
@cache
def half(self): return self.one / 2
def knightProbability(self, n, k, r, c):
    self.one = 1
    return 1 + self.knightProbability(n, k - 1, r, c) if k else n + r + c + self.half()
";
    works("py", &[class, bare, supplied, from_arguments, reads_first, leftover_self]);
}

#[test]
fn python_prints_a_long_fraction_and_sees_a_neighbour_named_solution() {
    let source = "
from fractions import Fraction
from solution import BASE
def knightProbability(n, k, r, c): return Fraction(1, BASE ** k)";
    let file = File::new("py", source).beside("solution.py", "BASE = 10");
    let Some(built) = file.build(&EntryPoint::Usual.into()) else { return };
    let replies = ask(&built.unwrap(), &[case(6000)]).unwrap();
    let [Reply::Answer { text, .. }] = &replies[..] else { panic!("{replies:?}") };
    assert_eq!(*text, format!("1/1{}", "0".repeat(6000)));
}

#[test]
fn javascript() {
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
            "const depth = (left) => left && depth(left - 1);
             knightProbability = (n, k, r, c, memo) => n + k + r + c + 0.5 + depth(200000);
             new Array(Number.parseInt(require('fs').readFileSync(0)));",
            &format!("export {class}"),
        ],
    );
}

#[test]
fn javascript_gets_lodash_and_its_neighbours() {
    let source = "import { half } from './half.mjs';
        const knightProbability = (...numbers) => _.sum(numbers.map((_, i) => numbers[i])) + half;";
    let file = File::new("js", source).beside("half.mjs", "export const half = 0.5;");
    std::fs::create_dir(file.folder.path().join("node_modules")).unwrap();
    let lodash = "exports.sum = (numbers) => numbers.reduce((a, b) => a + b);";
    gives(&file.beside("node_modules/lodash.js", lodash), SUMS);
}

#[test]
fn typescript() {
    let class = "enum Part { Half = 0.5 }
        export default class Solution {
            constructor(private half: number = Part.Half) {}
            knightProbability(n: number, k: number, r: number, c: number, memo?: Absent): number {
                return n + k + r + c + this.half;
            }
        }";
    // Node's own removal of types knows no enums.
    if which::which("tsc").is_ok() {
        works("ts", &[class]);
    }
    works(
        "ts",
        &["const knightProbability = (...all: number[]) => all.reduce((a, b) => a + b, 0.5)"],
    );
}

#[test]
fn ruby() {
    let class = "module Mine
          class Solution
            def initialize; @seen = Set.new; end
            def depth(left); left.zero? ? 0 : depth(left - 1); end
            def knight_probability(n, k, r, c, memo = {})
              n + k + r + c + (@seen << k).size / 2.0 + depth(100_000)
            end
          end
        end
        at_exit { exit 1 }
        gets.split.fetch(3)";
    let from_arguments = "def knight_probability(n, k, r, c) = n + k + r + c + 0.5
        puts knight_probability(*ARGV.map(&:to_i))";
    works("rb", &[class, from_arguments]);
}

#[test]
fn go() {
    let method = "// A comment.
        package main
        import \"os\"
        var early, _ = fmt.Println(1)
        type Solver struct{ calls int }
        func (s *Solver) KnightProbability(n, k int, r, c int64) float32 {
            list := struct{ Half float64 }{math.Sqrt(0.25)}
            return float32(n+k) + float32(r+c) + float32(list.Half)
        }
        func main() { os.Exit(1) }";
    let bare = "var list = struct{ Half float64 }{0.5}
        func knightProbability(n, k, r, c int) float64 { return float64(n+k+r+c) + list.Half }";
    works("go", &[method, bare]);
}

#[test]
fn csharp() {
    let top_level = "using System;
        Console.WriteLine(KnightProbability(int.Parse(Console.ReadLine()), 0, 0, 0));
        double KnightProbability(int n, long k, int r, int c, double half = 0.5) => n + k + r + c + half;
        class Thread {}";
    works("cs", &[top_level]);
}

#[test]
fn c() {
    let bare = r#"double knightProbability(int n, int k, int row, int column) {
            bool *unused = calloc(1, 1); free(unused); printf("1\n");
            return n + k + row + column + pow(2, -1);
        }
        int main() { abort(); }"#;
    let clashing = "static double y1 = 0.5;
        double knight_probability(int n, int k, int r, int c) { return n + k + r + c + y1; }";
    let old = "double knightProbability(int n, int k, int r, int c) { return n + k + r + c + .5; }
        main() {}";
    works("c", &[bare, clashing, old]);
    let single = "float knightProbability(int n, int k, int r, int c) { return 0.1f; }";
    gives(&File::new("c", single), [f64::from(0.1f32); 2]);
}

#[test]
fn c_tells_the_flags_that_it_was_built_with() {
    let file = File::new("c", "double knightProbability(int n, int k, int r, int c) { return 1; }");
    for (given, told) in
        [(None, "-O2 -fwrapv -ffp-contract=off"), (Some(" -O3  -I\"a b\""), "-O3 '-Ia b'")]
    {
        let flags = given.map(|text| text.parse().unwrap());
        let Some(built) = file.build(&Entry { flags, ..EntryPoint::Usual.into() }) else {
            return;
        };
        assert_eq!(built.unwrap().flags.unwrap(), told);
    }
}

#[test]
fn cpp() {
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
    let old = "#include <vector>
        using namespace std;
        double data = 0.5;
        double knightProbability(int &n, int k, int r, int c) { return n + k + r + c + data; }
        main() {}";
    works("cpp", &[class, bare, old]);
    let ranges = "double knightProbability(int n, int k, int r, int c) {
            return n + k + r + c + ranges::max(views::iota(0, 2)) / 2.0 * string(\"a\").contains('a');
        }";
    works("hpp", &[ranges]);
}

#[test]
fn java() {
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
    let sum = "public double knightProbability(int n, int k, int r, int c)";
    let body = "{ return n + k + r + c + 0.5; }";
    let inner = format!("public class P688 {{ class Solution {{ {sum} {body} }} }}");
    let nested = format!("public interface I {{ {sum}; class A implements I {{ {sum} {body} }} }}");
    let inherited = format!("interface I {{ default {sum} {body} }} class A implements I {{}}");
    works("java", &[packaged, &inner, &nested, &inherited]);
    let bare =
        "public static float knight_probability(int n, int k, int r, int c) { return 0.1f; }";
    gives(&File::new("java", bare), [f64::from(0.1f32); 2]);
}

#[test]
fn rust() {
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
}

#[test]
fn a_table_of_4_mib_fits_on_the_stack() {
    let source = "double knightProbability(int n, int k, int r, int c) {
        volatile double table[1 << 19];
        table[k] = 0.5;
        return n + k + r + c + table[k];
    }";
    for extension in ["c", "cpp"] {
        works(extension, &[source]);
    }
}

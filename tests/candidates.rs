//! `run --solution` on files with two candidates: a wrong value planted in the right one must fail.

use crate::shell::{Shell, has};

/// With no move the answer is 1, so a function that returns 0.5 is wrong.
const RUN: &str = "verify run --case 3,0,0,0 --timeout 300 --solution";

/// `JUDGED` in the files stands for the value of the function that has to be judged, and `OTHER`
/// for that of its rival. The verdict must follow the first alone.
fn follows_the_judged(extension: &str, reference: &str, sources: &[(&str, &str)]) {
    for (source, note) in sources {
        println!("{source}");
        for (judged, other, code) in [("0.5", "1.0", 1), ("1.0", "0.5", 0)] {
            let plant = |text: &str| text.replace("JUDGED", judged).replace("OTHER", other);
            let shell = Shell::new();
            let neighbour = if extension == "ts" { "js" } else { extension };
            shell.write(&format!("ref.{neighbour}"), &plant(reference));
            shell.write(&format!("a.{extension}"), &plant(source));
            shell.run(&format!("{RUN} a.{extension}")).exits(code).says(note);
        }
    }
}

#[test]
fn python_judges_its_own_function_before_an_import() {
    if !has("python3") {
        return;
    }
    let reference = "
class Solution:
    def knightProbability(self, n, k, r, c): return VALUE
def knight_probability(n, k, r, c): return VALUE
def logged(function): return lambda *numbers: function(*numbers)
";
    let own = "def knightProbability(n, k, r, c): return JUDGED";
    let method = "class Mine:\n def knightProbability(self, n, k, r, c): return JUDGED";
    let not = "not: Solution.knightProbability from ";
    follows_the_judged(
        "py",
        &reference.replace("VALUE", "OTHER"),
        &[
            (&format!("from ref import Solution\n{own}"), not),
            (&format!("from ref import *\n{method}"), not),
            (&format!("from ref import *\n@logged\n{own}"), not),
            (&format!("import ref\nclass Solution(ref.Solution): pass\n{own}"), not),
        ],
    );
    let only_imports = [("from ref import Solution", "Solution.knightProbability comes from ")];
    follows_the_judged("py", &reference.replace("VALUE", "JUDGED"), &only_imports);

    let shell = Shell::new();
    shell.write("ref.py", &reference.replace("VALUE", "1.0"));
    shell.write("short.py", "from ref import *\ndef knightProbability(n, k): return 0.5");
    shell.run(&format!("{RUN} short.py")).exits(2).says("does not take the 4 numbers");
    shell.write(
        "late.py",
        "def knight_probability(n, k, r, c): return 0.5\nfrom ref import knight_probability",
    );
    shell.run(&format!("{RUN} late.py")).exits(2).says("is hidden by").says("ref.py");
    shell.write("late.py", "def knight_probability(n, k, r, c): return 0.5\nfrom ref import *");
    shell.run(&format!("{RUN} late.py")).exits(2).says("is hidden by");
}

#[test]
fn javascript_judges_its_export_then_its_own_function_then_an_import() {
    if !has("node") {
        return;
    }
    let class = "class Solution { knightProbability(n, k, r, c) { return OTHER; } }";
    let own = "function knightProbability(n, k, r, c) { return JUDGED; }";
    let local = own.replace("JUDGED", "OTHER");
    let export = "(n, k, r, c) => JUDGED";
    let solver = class.replace("Solution", "Solver").replace("OTHER", "JUDGED");
    let required = "const { Solution, logged } = require('./ref.js');";
    let (not, not_local) = ("not: Solution.knightProbability", "not: local.knightProbability");
    let commonjs =
        format!("{class} module.exports = {{ Solution, logged: (f) => (...all) => f(...all) }};");
    follows_the_judged(
        "js",
        &commonjs,
        &[
            (&format!("{required} {own}"), not),
            (&format!("{required} const knightProbability = logged({export});"), not),
            (&format!("{local} module.exports = {{ knightProbability: {export} }};"), not_local),
            (&format!("{class} exports.knightProbability = {export};"), not),
            (&format!("{local} module.exports = {export};"), "not: knightProbability"),
            (&format!("{class} {own} module.exports = knightProbability;"), not),
            (&format!("{local} {solver} module.exports = new Solver();"), "not: knightProbability"),
            (&format!("{own} module.exports = (x, y) => x < y;"), "knightProbability"),
        ],
    );
    let renamed = format!("{local} const f = {export}; export {{ f as knightProbability }};");
    follows_the_judged(
        "mjs",
        &format!("export {class}"),
        &[(&format!("import {{ Solution }} from './ref.mjs'; {own}"), not), (&renamed, not_local)],
    );
    let from = "knightProbability comes from ";
    let only_requires = "var knightProbability = require('./ref.js');";
    follows_the_judged("js", &format!("module.exports = {export};"), &[(only_requires, from)]);
    let only_exports = "export { knightProbability } from './ref.mjs';";
    follows_the_judged("mjs", &format!("export {own}"), &[(only_exports, from)]);
    if has("tsc") {
        follows_the_judged(
            "ts",
            &commonjs,
            &[(&format!("{required} {own}"), not), (&renamed, not_local)],
        );
    }
}

#[test]
fn ruby_judges_its_own_method_before_a_required_one() {
    if !has("ruby") {
        return;
    }
    let method = |value| format!("def knight_probability(n, k, r, c)\n{value}\nend\n");
    let class = |name, value| format!("class {name}\n{}end\n", method(value));
    let own = |name| format!("require_relative 'ref'\n{}", class(name, "JUDGED"));
    let not = "not: knight_probability from ";
    let reference = method("OTHER") + &class("Solution", "OTHER");
    follows_the_judged("rb", &reference, &[(&own("Mine"), not), (&own("Solution"), not)]);
    follows_the_judged("rb", &method("JUDGED"), &[("require_relative 'ref'", "comes from ")]);

    let shell = Shell::new();
    shell.write("ref.rb", &class("Solution", "1.0"));
    shell.write("late.rb", &(class("Solution", "0.5") + "require_relative 'ref'"));
    shell.run(&format!("{RUN} late.rb")).exits(2).says("is hidden by");
}

#[test]
fn c_judges_its_own_function_before_one_that_it_only_declares() {
    if !has("cc") {
        return;
    }
    let heading = "double knightProbability(int n, int k, int r, int c)";
    let declares = format!("#include \"ref.c\"\n{heading};\n");
    let own = "double knight_probability(int n, int k, int r, int c) { return JUDGED; }";
    let both = [(&*format!("{declares}{own}"), "not: knightProbability from another file")];
    follows_the_judged("c", &format!("{heading} {{ return OTHER; }}"), &both);
    let only_declares = [(&*declares, "comes from another file")];
    follows_the_judged("c", &format!("{heading} {{ return JUDGED; }}"), &only_declares);
}

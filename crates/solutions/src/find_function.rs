//! Just enough reading of a source file to see its functions, where no driver can list them.
//!
//! The code is cut into headings at each `{`, `}` and `;`, and the patterns of the language say
//! what each heading starts. A misread heading leads to a call that the compiler rejects.

use std::collections::{HashMap, HashSet};

use super::function::Function;
use super::language::Syntax;
use super::pattern::Pattern;

/// What a pair of braces holds.
enum Braces<'a> {
    Class(&'a str),
    /// The name is empty for `namespace {` and `extern "C" {`.
    Namespace(&'a str),
    /// The body of a function, or anything else in which we do not look.
    Other,
}

/// The functions in `code`, which has no comments or literals, in their order.
pub(super) fn functions(code: &str, syntax: &Syntax) -> Vec<Function> {
    let (mut found, mut open) = (Vec::<Function>::new(), Vec::new());
    let (mut start, mut brackets) = (0, 0usize);
    // For each name that is defined, whether a function of that name has a `return`.
    let (mut defined, mut last_defined) = (HashMap::new(), String::new());
    for (at, character) in code.char_indices() {
        let is_hidden = matches!(open.last(), Some(Braces::Other));
        match character {
            '(' | '[' if !is_hidden => brackets += 1,
            ')' | ']' if !is_hidden => brackets = brackets.saturating_sub(1),
            '{' | '}' | ';' if brackets == 0 => {
                let heading = if is_hidden { "" } else { &code[start..at] };
                if is_hidden && code[start..at].contains("return") {
                    defined.insert(last_defined.clone(), true);
                }
                start = at + 1;
                // A prototype needs over two parameters, to tell it from `vector<int> sizes(n);`.
                let function = function(heading, &open, syntax)
                    .filter(|function| character == '{' || function.parameters.len() > 2);
                if let Some(function) = function.as_ref().filter(|_| character == '{') {
                    last_defined.clone_from(&function.name);
                    defined.entry(function.name.clone()).or_insert(false);
                }
                match character {
                    '{' if is_hidden || function.is_some() => open.push(Braces::Other),
                    '{' => open.push(block(heading, syntax)),
                    '}' => drop(open.pop()),
                    _ => {}
                }
                let is_unusable = syntax.unusable.as_ref().is_some_and(|it| it.is_match(heading));
                found.extend(function.filter(|function| !is_unusable && function.name != "main"));
            }
            _ => {}
        }
    }
    // Of a prototype and its definition, keep the prototype, which has the default values.
    let mut seen = HashSet::new();
    found.retain(|function| seen.insert((function.path.clone(), function.parameters.len())));
    for function in &mut found {
        match defined.get(&function.name) {
            Some(returns) => function.lacks_return = !returns,
            None => function.origin = Some("another file".to_owned()),
        }
    }
    found
}

fn block<'a>(heading: &'a str, syntax: &Syntax) -> Braces<'a> {
    let name = |pattern: &Option<Pattern>| pattern.as_ref()?.capture(heading);
    let namespace = name(&syntax.namespace).map(Braces::Namespace);
    namespace.or_else(|| name(&syntax.class).map(Braces::Class)).unwrap_or(Braces::Other)
}

fn function(heading: &str, open: &[Braces], syntax: &Syntax) -> Option<Function> {
    let found = syntax.function.as_ref()?.captures(heading)?;
    let owner = found.name("owner").map(|owner| Braces::Class(owner.as_str()));
    let around: Vec<&Braces> = open.iter().chain(&owner).collect();
    let scopes = around.iter().flat_map(|block| match block {
        Braces::Class(name) | Braces::Namespace(name) => name.split("::"),
        Braces::Other => "".split("::"),
    });
    let scopes = scopes.filter(|name| !name.is_empty()).map(Into::into).collect();

    let mut declarations = declarations(&heading[found.get(0)?.end()..]);
    let receiver = syntax.receiver.as_ref().zip(declarations.first());
    let takes_self = receiver.is_some_and(|(receiver, first)| receiver.is_match(first));
    declarations.drain(..usize::from(takes_self));
    let parameter = |declaration: &String| {
        let name = syntax.parameter.as_ref().and_then(|pattern| pattern.capture(declaration));
        name.unwrap_or("_").to_owned() + if declaration.contains('=') { "?" } else { "" }
    };
    let parameters = declarations.iter().map(parameter).collect();
    Some(Function {
        declarations,
        is_method: matches!(around.last(), Some(Braces::Class(_))),
        takes_self,
        ..Function::new(scopes, found.name("name")?.as_str(), parameters)
    })
}

/// The parameters in `text`, which starts just after a function's `(`.
fn declarations(text: &str) -> Vec<String> {
    let (mut declarations, mut start, mut depth) = (Vec::new(), 0, 0usize);
    for (at, character) in text.char_indices() {
        match character {
            ',' | ')' if depth == 0 => {
                declarations.push(text[start..at].split_whitespace().collect::<Vec<_>>().join(" "));
                start = at + 1;
                if character == ')' {
                    break;
                }
            }
            '(' | '[' | '{' | '<' => depth += 1,
            ')' | ']' | '}' | '>' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    declarations.retain(|declaration| !declaration.is_empty() && declaration != "void");
    declarations
}

/// Whether `code` defines `name` more often than `functions` has it, so that one has been replaced.
pub(super) fn is_redefined(
    code: &str,
    syntax: &Syntax,
    name: &str,
    functions: &[Function],
) -> bool {
    let definitions = syntax.redefinable.iter().flat_map(|pattern| pattern.captures_iter(code));
    let defined = definitions
        .filter(|groups| groups.iter().skip(1).flatten().any(|group| group.as_str() == name));
    let own = functions.iter().filter(|it| it.name == name && it.origin.is_none());
    defined.count() > own.count()
}

#[cfg(test)]
mod tests {
    use super::super::language::Language;
    use super::super::source::SourceText;
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    fn listed(file: &str, text: &str) -> Vec<String> {
        let syntax = &Language::of(file.as_ref()).unwrap().syntax;
        let code = SourceText::new(text.to_owned(), syntax).code;
        functions(&code, syntax).iter().map(ToString::to_string).collect()
    }

    #[test]
    fn reads_rust() {
        let text = r#"// fn a() -> u8 {
            /* impl Solution { fn b( */
            fn main<'a>() { f("\"} fn c() -> u8 {", '}', '\'', '"'); fn inner() -> u8 { 1 } }
            mod m { impl Trait for super::Solution { fn d(&mut self, mut n: [u8; 2]) -> u8 {} } }
            pub fn e<T: Copy>(memo: &mut HashMap<u8, u8>, k: T,) -> u8 {}"#;
        assert_eq!(listed("a.rs", text), ["m.Solution.d(n)", "e(memo, k)"]);
    }

    #[test]
    fn reads_cpp() {
        let text = r#"#define F(x) int f(x) {
            #if 0
            double off(int n) {}
            #endif
            vector<int> sizes(n); int x = a * g(1, 2, 3); auto l = [](int a) { int h(int a) {} };
            extern "C" { double bare(struct Unused *u, int grid[][3]) {} }
            namespace a::b { struct Solution final : Base<int> {
                Solution() : x(1) {}
                void print(int n) {}
                virtual double pure(int a, int b, int c) = 0;
            public:
                double late(int &n, int k, int r, map<int, int> memo = {});
                template <class T = int> static vector<T> &early(void) const {}
            };
            double Solution::late(int &n, int k, int r, map<int, int> memo) {} }
            __attribute__((optimize("O3"))) double fast(int n) {}"#;
        assert_eq!(
            listed("a.cpp", text),
            [
                "bare(u, grid)",
                "a.b.Solution.late(n, k, r, memo?)",
                "a.b.Solution.early()",
                "fast(n)"
            ]
        );
    }

    #[test]
    fn reads_go() {
        let text = "package a\nimport (\n\"fmt\"\n)\nvar d = [2]int{1, 2}\nvar s = `func a() int {`
            func (s *Solver) b(n, k int, v interface{}) (p float64) {}\nfunc c() {}\nfunc d() int {}";
        assert_eq!(listed("a.go", text), ["Solver.b(n, k, v)", "d()"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_function_is_found_whatever_follows_it(rest in r#"[{}()<>,;#'"\\/*é€a \n]{0,24}"#) {
            let found = listed("a.cpp", &format!("int f(int n) {{}}{rest}"));
            prop_assert_eq!(&found[0], "f(n)");
        }
    }
}

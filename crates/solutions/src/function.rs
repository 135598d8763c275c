//! The functions of a file, and the choice of the one to judge.

use std::fmt;

use serde::Serialize;

use super::signature::USUAL_PARAMETERS;

/// The usual name, in the form that [`normal_form`] gives.
const USUAL_NAME: &str = "knightprobability";

/// A function that a file has.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub(super) struct Function {
    /// The scopes and the name, with dots between them.
    pub(super) path: String,
    /// The namespaces, modules and classes around it, outermost first.
    pub(super) scopes: Vec<String>,
    pub(super) name: String,
    /// The parameters' names, with `?` after an optional one, and `...` for any number of them.
    pub(super) parameters: Vec<String>,
    /// The parameters as they are written. Empty for a function that a driver has listed.
    pub(super) declarations: Vec<String>,
    /// Whether the innermost scope is a class.
    pub(super) is_method: bool,
    /// Whether it declares a parameter for its object, which `parameters` leaves out.
    pub(super) takes_self: bool,
    /// Whether we have read its body, and found no `return` there.
    pub(super) lacks_return: bool,
    /// The file that defines the function, if the solution only imports it.
    pub(super) origin: Option<String>,
    /// Whether a JavaScript module exports the function.
    pub(super) is_exported: bool,
}

impl Function {
    pub(super) fn new(scopes: Vec<String>, name: &str, parameters: Vec<String>) -> Self {
        let path = scopes.iter().map(|scope| format!("{scope}.")).collect::<String>() + name;
        Self { path, scopes, name: name.to_owned(), parameters, ..Self::default() }
    }

    /// Reads a line of a driver's list, such as `Solution.solve(n, k, row, col, memo?)`.
    /// `exported` and `from FILE` may follow, each after a tab.
    pub(super) fn from_listing(line: &str) -> Option<Self> {
        let mut fields = line.trim_end().split('\t');
        let (path, list) = fields.next()?.strip_suffix(')')?.split_once('(')?;
        let mut scopes: Vec<String> = path.split('.').map(Into::into).collect();
        let name = scopes.pop()?;
        let parameters = list.split(", ").filter(|word| !word.is_empty()).map(Into::into);
        Some(Self {
            is_exported: fields.clone().any(|field| field == "exported"),
            origin: fields.find_map(|field| field.strip_prefix("from ")).map(Into::into),
            ..Self::new(scopes, &name, parameters.collect())
        })
    }

    /// The names of the parameters that cannot be left out.
    pub(super) fn required(&self) -> impl Iterator<Item = &str> {
        self.parameters.iter().map(String::as_str).filter(|name| !name.ends_with(['?', '.']))
    }

    /// Whether it can be called with `count` arguments.
    pub(super) fn takes(&self, count: usize) -> bool {
        let is_variadic = self.parameters.iter().any(|name| name == "...");
        self.required().count() <= count && (is_variadic || count <= self.parameters.len())
    }

    /// Whether `name` is its path, or the last parts of that.
    pub(super) fn is_called(&self, name: &str) -> bool {
        self.path.strip_suffix(name).is_some_and(|start| start.is_empty() || start.ends_with('.'))
    }

    /// Whether it is `knightProbability`, as any language would spell that.
    pub(super) fn has_usual_name(&self) -> bool {
        normal_form(&self.name) == USUAL_NAME && !self.name.starts_with('_')
    }

    /// 0 for an export, 1 for any other function of the file's own, and 2 for an import.
    pub(super) fn precedence(&self) -> u8 {
        if self.is_exported { 0 } else { 1 + u8::from(self.origin.is_some()) }
    }
}

impl fmt::Display for Function {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}({})", self.path, self.parameters.join(", "))
    }
}

/// A name in lower case and without underscores.
pub(super) fn normal_form(name: &str) -> String {
    name.to_lowercase().replace('_', "")
}

/// The functions named `wanted` or, without that, those with the usual name or one of `fallbacks`.
///
/// An export hides all other functions, and one that the file defines hides those that it imports.
/// Of the rest, the best comes first: the one with exactly that path, then one in `Solution`, then
/// a bare one.
pub(super) fn candidates<'a>(
    functions: &'a [Function],
    wanted: Option<&str>,
    fallbacks: &[String],
) -> Vec<&'a Function> {
    let has_the_name = |function: &&Function| match wanted {
        Some(name) => function.is_called(name),
        None if fallbacks.contains(&function.path) => function.takes(USUAL_PARAMETERS.len()),
        None => function.has_usual_name(),
    };
    let mut found: Vec<_> = functions.iter().filter(has_the_name).collect();
    let first = found.iter().map(|function| function.precedence()).min();
    found.retain(|function| Some(function.precedence()) == first);
    found.sort_by_key(|function| {
        let is_exact = wanted.map_or(function.has_usual_name(), |name| name == function.path);
        let is_in_solution = function.scopes.last().is_some_and(|scope| scope == "Solution");
        (!is_exact, !is_in_solution, !function.scopes.is_empty())
    });
    found
}

/// The paths of the functions that could be mistaken for `judged`. Each takes as many arguments,
/// and its name contains the usual name or starts with the name of `judged`.
pub(super) fn lookalikes(
    functions: &[Function],
    judged: &Function,
    arguments: usize,
) -> Vec<String> {
    let mut paths = Vec::new();
    for function in functions.iter().filter(|function| function.takes(arguments)) {
        let name = normal_form(&function.name);
        let is_alike = name.contains(USUAL_NAME) || name.starts_with(&normal_form(&judged.name));
        let from = function.origin.as_ref().map(|file| format!(" from {file}"));
        let path = function.path.clone() + &from.unwrap_or_default();
        if is_alike && function.path != judged.path && !paths.contains(&path) {
            paths.push(path);
        }
    }
    paths
}

#[cfg(test)]
mod tests {
    use super::*;

    fn list(lines: &[&str]) -> Vec<Function> {
        lines.iter().map(|line| Function::from_listing(line).unwrap()).collect()
    }

    #[test]
    fn counts_optional_and_variadic_parameters() {
        let takes = |line| (3..=6).filter(move |&count| list(&[line])[0].takes(count));
        assert!(takes("f(a, b, c, d)").eq([4]));
        assert!(takes("f(a, b, c, d, memo?)").eq([4, 5]));
        assert!(takes("f(a, ...)").eq([3, 4, 5, 6]));
        assert!(takes("f()").eq([0; 0]));
    }

    #[test]
    fn solution_wins_over_a_bare_function_and_that_over_other_classes() {
        let functions = list(&[
            "default(...)",
            "MySolution.KnightProbability(...)",
            "knight_probability(...)",
            "a.Solution.knightProbability(...)",
            "knightProbability2(...)",
            "knightProbabilityHelper(n)",
        ]);
        let best = |wanted| -> Vec<_> {
            let found = candidates(&functions, wanted, &["default".to_owned()]);
            found.iter().map(|one| functions.iter().position(|f| f == *one).unwrap()).collect()
        };
        assert_eq!(best(None), [3, 2, 1, 0]);
        assert_eq!(best(Some("Solution.knightProbability")), [3]);
        assert_eq!(best(Some("Solution.KnightProbability")), [0; 0]);
        assert_eq!(
            lookalikes(&functions, &functions[3], 4),
            ["MySolution.KnightProbability", "knight_probability", "knightProbability2"]
        );
    }
}

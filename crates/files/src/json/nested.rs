//! Recognises rows in the JSON that is nested inside another row, or lies beside an array of rows.

use super::syntax::{Kind, Node};
use crate::columns::{Hint, Role};
use crate::fields::NumberKind;

/// The members of objects under these keys count as members of the row.
const GROUP_KEYS: [&str; 7] = ["case", "input", "inputs", "args", "params", "start", "board"];

/// A case has four parts. A value with this many is taken for a row, which may be damaged.
const FEWEST_PARTS: usize = 3;

/// Hands the members of a row to `each`. An object under a group key gives its own members.
pub(super) fn for_each_member<'a>(row: Node<'a>, each: &mut impl FnMut(Node<'a>)) {
    for member in row.children() {
        if member.kind() == Kind::Object && GROUP_KEYS.contains(&member.key()) {
            for_each_member(member, each);
        } else {
            each(member);
        }
    }
}

pub(super) fn members(row: Node<'_>) -> Vec<Node<'_>> {
    let mut members = Vec::new();
    for_each_member(row, &mut |member| members.push(member));
    members
}

/// Whether an object names most of a case and something that may be its result.
pub(super) fn is_keyed_row(object: Node<'_>, needs_result: bool) -> bool {
    let members = members(object);
    let is_part = |member: &&Node<'_>| Role::named(member.key()).is_some_and(Role::is_of_case);
    let is_result = |member: &Node<'_>| match Hint::of(member.key()) {
        _ if Role::named(member.key()).is_some() => !is_part(&member),
        Hint::Results => member.kind() == Kind::Scalar,
        Hint::Nothing => NumberKind::inside(member.text()) == Some(NumberKind::Chance),
        Hint::SomethingElse => false,
    };
    let parts = members.iter().filter(is_part).count();
    if needs_result {
        parts >= FEWEST_PARTS && members.iter().any(is_result)
    } else {
        parts > FEWEST_PARTS
    }
}

/// Whether an array has the whole numbers and the chance of a row, in whatever order.
pub(super) fn has_parts_of_row(array: Node<'_>) -> bool {
    let numbers = || array.children().filter_map(|item| NumberKind::of(item.text()));
    let wholes =
        numbers().filter(|number| matches!(number, NumberKind::ZeroOrOne | NumberKind::Whole));
    wholes.count() >= FEWEST_PARTS && numbers().any(|number| number == NumberKind::Chance)
}

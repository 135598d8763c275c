//! Result files of every layout, each written once right and once with a wrong,
//! unreadable or empty value in it.

use super::choices::Choices;
use super::reading::{self, Reading};
use crate::Layout;

/// Cases and their answers. Whole answers are there because they are the easiest to misread.
const ANSWERS: [([u8; 4], &str); 6] = [
    ([3, 2, 0, 0], "0.0625"),
    ([8, 1, 0, 1], "0.375"),
    ([2, 1, 0, 0], "0"),
    ([5, 0, 2, 1], "1"),
    ([8, 1, 3, 3], "1"),
    ([3, 1, 1, 1], "0"),
];
const WRONG: [&str; 7] = ["0.9", "0.25", "0.05", "7.5e-400", "3/7", "1.5", "NaN"];

/// This many of `WRONG` are chances. Only a chance marks a column of unknown name as results.
const WRONG_CHANCES: usize = 5;

/// What a program may leave in place of a result. The first holds a chance.
pub(super) const UNREADABLE: [&str; 4] = ["tensor(0.5)", "None", "null", ""];

struct Sheet {
    names: Vec<&'static str>,
    rows: Vec<Vec<String>>,
}

/// A file that the `bytes` describe.
struct File {
    text: String,
    /// Every row as `n k row col=value`.
    rows: Vec<String>,
    /// Whether the manual promises that it is read.
    is_plain: bool,
}

/// Checks that a file in a documented form reads back as written, and that a planted value is read or
/// refused. A file may read differently only if a note warns of decimal commas.
///
/// Returns how many rows of the wrong file the fast path read.
pub(super) fn check(bytes: &[u8]) -> usize {
    let (right, wrong) = (write(bytes, false), write(bytes, true));
    let read = |file: &File| reading::read(file.text.as_bytes(), &Layout::default());
    let read_back = rows_of(&read(&right));
    let is_faithful = |(rows, is_doubted): &(Vec<String>, bool)| {
        *rows == right.rows || (*is_doubted && !right.is_plain)
    };
    assert!(
        read_back.as_ref().map_or(!right.is_plain, is_faithful),
        "{}\n{read_back:?}",
        right.text
    );
    let reading = read(&wrong);
    let read_back = rows_of(&reading);
    let is_caught = |(rows, is_doubted): &(Vec<String>, bool)| {
        (*rows == wrong.rows || *is_doubted) && *rows != right.rows
    };
    assert!(read_back.as_ref().is_none_or(is_caught), "{}\n{read_back:?}", wrong.text);
    reading.fast
}

/// The sorted rows, and whether a note warns of decimal commas. `None` if any of the file is refused.
fn rows_of(reading: &Reading) -> Option<(Vec<String>, bool)> {
    let mut rows = Vec::new();
    for (_, claims) in &reading.rows {
        let claim = &claims.as_ref().ok()?[0];
        rows.push(format!("{}={}", claim.case, claim.text().replace(',', ".")));
    }
    rows.sort();
    Some((rows, reading.end.as_ref().ok()?.iter().any(|note| note.contains("decimal comma"))))
}

fn write(bytes: &[u8], plant: bool) -> File {
    let choose = &mut Choices(bytes.iter());
    let is_json = choose.one_in(2);
    let mut table = Sheet { names: vec!["n", "k", "row", "col", "value"], rows: Vec::new() };
    for _ in 0..=choose.below(6) {
        let (case, answer) = choose.one_of(&ANSWERS);
        table.rows.push(case.iter().map(u8::to_string).chain([answer.to_owned()]).collect());
    }
    table.names[0] = choose.one_of(&["n", "board", "Size"]);
    table.names[4] = choose.one_of(&["value", "actual", "p"]);

    let has_rival = choose.one_in(4);
    if has_rival {
        table.names.push(choose.one_of(&[
            "my_result",
            "predicted",
            "test",
            "value.1",
            "x",
            "got",
            "",
        ]));
        table.rows.iter_mut().for_each(|row| row.push(row[4].clone()));
    }
    let (row, in_rival) = (choose.below(table.rows.len()), choose.one_in(2) && has_rival);
    let wrong = choose.one_of(if in_rival { &WRONG[..WRONG_CHANCES] } else { &WRONG });
    let (is_unreadable, unreadable) = (choose.one_in(3), choose.one_of(&UNREADABLE));
    // With no number in it, only its name or our own fractions beside it mark a column as results.
    let has_fraction = choose.one_in(3) && has_rival && table.names[5] == "x";
    let is_marked =
        !in_rival || has_fraction || ["my_result", "predicted", "got"].contains(&table.names[5]);
    if has_fraction {
        table.names.push("fraction");
        table.rows.iter_mut().for_each(|row| row.push(row[4].clone()));
    }
    let unreadable = if is_marked { unreadable } else { UNREADABLE[0] };
    if plant && is_unreadable && in_rival {
        table.rows.iter_mut().for_each(|row| unreadable.clone_into(&mut row[5]));
    } else if plant && is_unreadable {
        unreadable.clone_into(&mut table.rows[row][4]);
    } else if plant {
        wrong.clone_into(&mut table.rows[row][4 + usize::from(in_rival)]);
    }
    let mut rows: Vec<String> =
        table.rows.iter().map(|row| format!("{}={}", row[..4].join(" "), row[4])).collect();
    rows.sort();

    for (name, cell) in [("seconds", "0.5"), ("threads", "25"), ("note", "fine")] {
        if choose.one_in(3) {
            table.names.push(name);
            table.rows.iter_mut().for_each(|row| row.push(cell.to_owned()));
        }
    }
    if choose.one_in(3) {
        let turn = choose.below(table.names.len());
        table.names.rotate_left(turn);
        table.rows.iter_mut().for_each(|row| row.rotate_left(turn));
    }
    let (text, is_plain) = if is_json { json(&table, choose) } else { text(table, choose) };
    File { text, rows, is_plain: is_plain && !has_rival }
}

fn text(Sheet { mut names, mut rows }: Sheet, choose: &mut Choices<'_>) -> (String, bool) {
    let separator = choose.one_of(&[",", ",", ";", "\t", " | ", "  "]);
    // Spaces cannot mark an empty name between two others.
    if separator == "  "
        && let [_, inner @ .., _] = &mut names[..]
    {
        inner.iter_mut().filter(|name| name.is_empty()).for_each(|name| *name = "x");
    }
    let value = names.iter().position(|name| ["value", "actual", "p"].contains(name));
    let value = value.expect("every table has a value column");
    let mut is_plain = true;
    if choose.one_in(3) {
        let ends_with_extra = ["seconds", "threads", "note"].contains(&names[names.len() - 1]);
        for row in &mut rows {
            row[value] = row[value].replace('.', ",");
            // One row must show that columns are left out, or `0,25` is a sound row of two fields.
            let is_left_out = choose.one_in(2) || !row[value].contains(',');
            if is_left_out && ends_with_extra && separator == "," {
                row.pop();
            }
        }
        is_plain = separator != ",";
    }
    let is_bare = names.len() == 5 && value == 4;
    let header = names.join(separator);
    let header = match choose.below(8) {
        0 if is_bare => String::new(),
        1 if is_bare => ["0", "1", "2", "3", "4"].join(separator),
        2 if is_bare => names[..4].join(separator),
        3 => format!("{} {header}", choose.one_of(&["#", "%", "//"])),
        4 => {
            // A row or two are too few to tell an index from a decimal comma.
            is_plain &= separator != "," || rows.len() > 2;
            for (index, row) in (choose.below(2)..).zip(&mut rows) {
                // Spaces cannot mark an empty cell, and the index would make up for the missing one.
                let empty = row.iter_mut().filter(|cell| cell.is_empty() && separator == "  ");
                empty.for_each(|cell| "None".clone_into(cell));
                row.insert(0, index.to_string());
            }
            header
        }
        5 => format!("Results\n\n{header}"),
        _ => header,
    };
    // In a file of one row, a whole value before the column `threads`, as in `1,4`, could mean 1.4.
    is_plain &= separator != "," || !names.contains(&"threads") || rows.len() > 1;
    let lines = [header].into_iter().chain(rows.iter().map(|row| row.join(separator)));
    let end = choose.one_of(&["\n", "\r\n", "\r"]);
    (lines.collect::<Vec<_>>().join(end) + choose.one_of(&[end, ""]), is_plain)
}

fn json(Sheet { names, rows }: &Sheet, choose: &mut Choices<'_>) -> (String, bool) {
    let cell = |text: &str| {
        if ["fine", ""].contains(&text) || text.contains('/') {
            format!("{text:?}")
        } else {
            text.to_owned()
        }
    };
    let join = |items: Vec<String>| items.join(", ");
    let array =
        |row: &Vec<String>| format!("[{}]", join(row.iter().map(|text| cell(text)).collect()));
    let members = |row: &Vec<String>| {
        join(
            names.iter().zip(row).map(|(name, text)| format!("{name:?}: {}", cell(text))).collect(),
        )
    };
    let indexed = |items: Vec<String>| {
        format!(
            "{{{}}}",
            join(
                items
                    .iter()
                    .enumerate()
                    .map(|(index, item)| format!("\"{index}\": {item}"))
                    .collect()
            )
        )
    };
    let by_column = |wrap: &dyn Fn(Vec<String>) -> String| {
        let column = |(place, name): (usize, &&str)| {
            format!("{name:?}: {}", wrap(rows.iter().map(|row| cell(&row[place])).collect()))
        };
        format!("{{{}}}", join(names.iter().enumerate().map(column).collect()))
    };
    let arrays = join(rows.iter().map(array).collect());
    let mut objects: Vec<String> = rows.iter().map(|row| format!("{{{}}}", members(row))).collect();
    // The last rows move, one by one, into the row before them.
    while objects.len() > 1 && choose.one_in(3) {
        let (inner, key) = (
            objects.pop().unwrap_or_default(),
            choose.one_of(&["retry", "errors", "data", "schema"]),
        );
        let inner = choose.one_of(&["@", "[@]", "{\"deep\": [null, [@]]}"]).replace('@', &inner);
        let outer = objects.pop().unwrap_or_default();
        objects.push(format!("{{\"{key}{}\": {inner}, {}", choose.one_of(&["", "2"]), &outer[1..]));
    }
    let is_plain = objects.len() == rows.len();
    let (first, rest) = (&objects[0], objects[1..].join(",\n"));
    let text = match choose.below(9) {
        0 => objects.join("\n"),
        1 => format!("[\n{}\n]", objects.join(",\n")),
        2 => format!("{{\"best\": {first}, \"results\": [{rest}]}}"),
        3 => format!("{{\"results\": [{rest}],\n\"meta\": {{\"more\": {first}}}}}"),
        4 => indexed(objects),
        5 => by_column(&indexed),
        6 => by_column(&|cells| format!("[{}]", join(cells))),
        7 => format!("[{names:?}, {arrays}]"),
        _ => format!("{{\"columns\": {names:?}, \"data\": [{arrays}]}}"),
    };
    (text, is_plain)
}

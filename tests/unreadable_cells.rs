//! A cell that is empty or cannot be read never lets the rest of its file pass in its place.

use crate::shell::{Ran, Shell, sh};

const CELLS: [&str; 6] = ["tensor(0.5)", "None", "null", "", "n/a", "[0.5]"];

#[test]
fn our_answers_are_not_judged_in_place_of_unreadable_results() {
    let shell = Shell::new();
    shell
        .run("verify cases --sample 9 > csv; verify cases --sample 9 --format jsonl > json")
        .exits(0);
    for cell in CELLS {
        for name in ["my_result", "dp"] {
            let csv = format!("sed '1s/$/,{name}/; 2,$s|$|,{cell}|' csv | verify check -");
            shell.run(&csv).exits(2).says("--columns n,k,row,col,_,_,value");
            shell.run(&format!("{csv} --columns n,k,row,col,_,_,value")).exits(2).says("the value");
            shell
                .run(&format!(r#"sed 's|}}$|,"{name}":"{cell}"}}|' json | verify check -"#))
                .exits(2);
        }
        let unnamed = format!("sed '2,$s|$|,{cell}x|' csv | verify check -");
        shell.run(&unnamed).exits(2);
    }
}

#[test]
fn a_wrapped_chance_marks_a_column_of_any_name_as_results() {
    let check = |cell: &str| {
        sh(&format!(r#"printf 'n,k,r,c,p,x\n3,2,0,0,0.0625,"{cell}"' | verify check -"#))
    };
    for cell in ["tensor(0.5, dtype=torch.float64)", "array([0.5])", "Some(0.5)"] {
        check(cell).exits(2).says("more than one column");
    }
    for cell in ["(0, 0)", "slow (0.5)", "None"] {
        check(cell).exits(0).says(r#""x" is not"#);
    }
}

#[test]
fn a_board_with_an_empty_edge_is_not_judged_as_a_smaller_one() {
    for (text, words) in [
        (r"0,1,2\n1,1,\n1,1,\n1,1,\n", "line 2: a column has a name"),
        (r",0,1,2\n0,1,1,\n1,1,1,\n", "line 2: a column has a name"),
        (r"0 1 2\n1 1 \n1 1 \n", "line 2: a column has a name"),
        (r"1,1,\n1,1,\n1,1,\n", "line 1: the row starts or ends with a separator"),
        (r"\t1\t1\n\t1\t1\n", "line 1: the row starts or ends with a separator"),
        (r"1\t\t1\n1\t\t1\n", "line 1: a cell is empty"),
        (r"0,1,2\n,,\n1,1,1\n1,1,1\n", "line 2: the row is empty"),
        (r"1,1,1\n1,1,1\n,,\n", "line 3: the row is empty"),
        (r"\t\t\n1\t1\t1\n1\t1\t1\n", "line 1: the row is empty"),
        (r#"1\n1\n""\n"#, "line 3: the row is empty"),
        (r"None,None,None\n1,1,1\n1,1,1\n", "line 1: \"None\" is neither"),
        (r"After 0 moves\n1 1 1 1\n1 1 1 1\n", "start it with #"),
        (r#"[["", 1], ["", 1]]"#, "a cell is empty"),
        (r"[[1,,1], [1,,1]]", "a cell is empty"),
    ] {
        sh(&format!("printf '{text}' | verify check - --grid 0")).refuses(words);
    }
    sh(r"printf '.25,.25,\n.25,0,\n.25,.25,\n' | verify check - --grid 1")
        .refuses("last cell is empty");
}

/// The 3x3 board after one move. `{}` is replaced by the number of the row.
fn board(before: &str, after: &str) -> String {
    let rows = ["0.25,0.25,0.25", "0.25,0,0.25", "0.25,0.25,0.25"].iter().enumerate();
    rows.map(|(at, row)| format!("{}{row}{after}\n", before.replace("{}", &at.to_string())))
        .collect()
}

fn check_board(text: &str) -> Ran {
    let shell = Shell::new();
    shell.write("board.csv", text);
    shell.run("verify check board.csv --grid 1")
}

#[test]
fn the_empty_cells_that_a_spreadsheet_saves_around_a_board_are_skipped() {
    for text in [
        format!("After 1 move,,\n,,\n{},,\n,,\n", board("", "")),
        format!(",,,,,,\n,,Survival,,,,\n{},,,,,,\n", board(",,", ",,")),
        format!("Survival,one move,,,,\n{}", board(",,", ",")),
        format!("Survival,,,,,\n,,0,1,2,\n{}", board(",{},", ",")),
        format!(",a,b,c\nchance,,,\n{},,,\n", board("row {},", "")),
        format!(",,,,\n{},,,,\n", board(",", ",")).replace(',', "\t"),
    ] {
        check_board(&text).exits(0).says("9 cases passed");
        check_board(&text.replacen("0.25", "0.5", 1)).exits(1).says("from (0, 0)");
        check_board(&text.replacen("0.25", "", 1)).exits(2);
    }
    for (text, words) in [
        (",,\n.25,.25,.25\n,,\n.25,0,.25\n.25,.25,.25\n".to_owned(), "line 3: the row is empty"),
        // These are right for a board of 2x3 or 3x2, which is what a loop that stops early computes.
        (".125,0,.125\n.125,0,.125\n,,\n".to_owned(), "line 3: the row is empty"),
        (",.125,.125\n,0,0\n,.125,.125\n".to_owned(), "line 1: the row starts or ends"),
        (format!("a,b,c,d\n{}", board(",", "")), "a column has a name"),
        (format!("row,a,b,c\n{}", board("{},", "")), "the first column counts the rows"),
        (board("{},", ""), "the first column counts the rows"),
        (board(",", ",").replace(",0,0.25,", ",0,0.25,0.9"), "and this one 4"),
        (board(",", ",").replace(",0.25,0,", "0.9,0.25,0,"), "a cell is empty"),
    ] {
        check_board(&text).refuses(words);
    }
}

#[test]
fn totals_or_units_beside_a_board_are_named_and_may_be_commented_out() {
    let labelled = board("{},", "");
    for (text, other, name) in [
        (board("", "") + "@", "Total,0.5,0.75", "Total"),
        (board(",", "") + "@", "Total,0.75,0.5,0.75", "Total"),
        (board("", "") + "@", ",Sum,2", "Sum"),
        (format!(",0,1,2\n{labelled}@"), "Summe,0.75,0.5,0.75", "Summe"),
        (format!(",0,1,2\n{labelled}@"), ",0.75,0.5,0.75", "0.75"),
        (format!(",0,1,2\n@\n{labelled}"), "unit,1,1,1", "unit"),
        (format!(",0,1,2\n@\n{labelled}"), ",chance,chance,chance", "chance"),
    ] {
        let refused = check_board(&text.replace('@', other)).exits(2);
        refused.says(&format!("{name:?} is ")).says("comment it out");
        check_board(&text.replace('@', &format!("#{other}"))).exits(0).says("9 cases passed");
    }
    check_board(&format!("a,b,c,Total\n{}", board("", ",0.75"))).refuses("column holds totals");
}

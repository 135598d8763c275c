//! Whole files, read through the module's own interface.

use std::io;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use std::io::Read;
use std::ops::ControlFlow;

use knight_judge::cases::Indexing;
use knight_judge::claim::Number;

use super::error::Error;
use super::rows::Row;
use super::sink::Unreadable;
use super::*;

/// What a file gave: rows as `case=claim`, unreadable ones as `!line`, and how it ended.
struct Outcome {
    rows: Vec<String>,
    causes: String,
    end: Result<Vec<String>, Error>,
}

fn layout(columns: &str) -> Layout {
    Layout {
        columns: (!columns.is_empty()).then(|| columns.parse().unwrap()),
        indexing: Indexing::Zero,
    }
}

fn results(input: impl Read, columns: &str) -> Outcome {
    let (mut rows, mut causes) = (Vec::new(), String::new());
    let end = read_results(input, &layout(columns), |row| {
        rows.push(match row {
            Ok(Row { case, text, .. }) => match Number::parse(text).unwrap().as_f64() {
                Some(float) => format!("{case}={float}"),
                None => format!("{case}={text}"),
            },
            Err(Unreadable { line, cause }) => {
                causes += &cause;
                format!("!{line}")
            }
        });
        ControlFlow::Continue(())
    });
    Outcome { rows, causes, end }
}

#[track_caller]
fn assert_rows(text: &str, columns: &str, expected: &[&str]) -> Vec<String> {
    let Outcome { rows, causes, end } = results(text.as_bytes(), columns);
    assert_eq!(rows, expected, "{text}\n{causes}\n{end:?}");
    end.unwrap()
}

#[track_caller]
fn assert_error(text: &str, part: &str) {
    let message = results(text.as_bytes(), "").end.expect_err(text).to_string();
    assert!(message.contains(part), "{text}\n{message}");
}

const ROW: &str = "3 2 0 1=0.0625";
const OBJECT: &str = r#"{"n":3,"k":2,"row":0,"col":1,"value":0.0625}"#;

#[test]
fn delimited_text_in_every_dialect() {
    for text in [
        "3,2,0,1,0.0625",
        "  3  2\t0 1 6.25%\n\n",
        "3;2;0;1;0,0625",
        "3 2 0 1 0,0625",
        "3, 2, 0, 1, \"0,0625\",",
        "3.0D+00 np.float64(2.0) 0 1 0.0625",
        "3.000 2.000 0.000 1.000 0.0625",
        "sep=:\nn:k:r:c:p\n3:2:0:1:0x1p-4",
        "Probability\tColumn\tRow\tSteps\tBoard size\n0.0625\t1\t0\t2\t3x3",
        ",rows,cols,k,row,col,result,note\n7,3.0,3.0,2.0,0.0,1.0,0.0625,\"a,\nb\"\n,,,,,,,",
        "board,k,row,col,value,fraction\n3,2,0,1,0.0625,1/16",
        "id,n,k,row,col,value,note\n#1,3,2,0,1,0.0625",
        "# made by hand\n# n row col k value\n# k is moves, n is size\n3,0,1,2,0.0625\n// done",
        "```\n| n | k | row | col | value |\n|--|--|--|--|--|\n| 3 | 2 | 0 | 1 | 0.0625 |\n```",
    ] {
        assert_eq!(assert_rows(text, "", &[ROW]), [""; 0], "{text}");
    }
    assert_rows("n,k,row,col,fraction\n3,2,0,1,1/16", "", &["3 2 0 1=1/16"]);
}

#[test]
fn json_in_every_shape() {
    for text in [
        OBJECT,
        &format!("// results\n[\n{OBJECT},\n]"),
        &format!(r#"{{"version":1,"run":{{"anything":[{OBJECT}]}},"tags":[]}}"#),
        &format!(r#"{{"schema":{{"fields":[{{"name":"n"}}]}},"data":[{OBJECT}]}}"#),
        &format!(r#"{{"0":{OBJECT}}}"#),
        "[3,2,0,1,0.0625]",
        "[[3,2,0,1,0.0625]]",
        r#"[["p","n","k","r","c"],[0.0625,3,2,0,1]]"#,
        r#"{"columns":["p","n","k","r","c"],"index":[0],"data":[[0.0625,3,2,0,1]]}"#,
        r#"{"n":{"0":3},"k":{"0":2},"row":{"0":0},"col":{"0":1},"value":{"0":0.0625}}"#,
        r#"{"n":[3],"k":[2],"row":[0],"col":[1],"value":[0.0625]}"#,
        r#"{"case":{"rows":3,"cols":3,"k":2,"row":0,"col":1},"claim":"0.0625","x":{"k":9}}"#,
        r#"{"board":"3","k":2,"row":0,"col":1,"value":"\u0030.0625","fraction":"\"\\"}"#,
    ] {
        assert_rows(text, "", &[ROW]);
    }
}

#[test]
fn json_claims_keep_their_digits() {
    let text = "[[1,0,0,0,1e-400],[1,0,0,0,NaN],[1,0,0,0,-Infinity],[1,0,0,0,null],7]";
    assert_rows(text, "", &["1 0 0 0=1e-400", "1 0 0 0=NaN", "1 0 0 0=-inf", "!1", "!1"]);
}

#[test]
fn what_is_passed_over_is_noted() {
    for text in [
        "Results of 12 May 2024, run 3\n\nn,k,row,col,value\n3,2,0,1,0.0625",
        "Results by n and k\nn k row col value\n3 2 0 1 0.0625",
        "[INFO] results\n3,2,0,1,0.0625",
    ] {
        assert_eq!(assert_rows(text, "", &[ROW]), ["line 1 is taken for a title"]);
    }
    let notes = assert_rows("3,2,0,1,0.0625\n#3,2,0,0,0.5", "", &[ROW]);
    assert_eq!(notes, ["line 2 looks like a row, but is a comment and is not judged"]);
}

#[test]
fn a_damaged_first_row_is_no_title() {
    for first in [
        "x,2,0,1,0.0625",
        "#N/A,2,0,1,0.0625",
        "3,2,0,1,",
        "3,2,0,1,0,0625",
        "3,2",
        "3",
        "x,y,z,0,oops",
        "3 2 0 1 oops x y z",
        "\"3,2,0,1,0.0625",
    ] {
        assert_rows(&format!("{first}\n3,2,0,1,0.0625"), "", &["!1", ROW]);
    }
    assert_rows("3,2,0\nn,k,row,col,value\n3,2,0,1,0.0625", "", &["!1", ROW]);
}

#[test]
fn a_damaged_row_costs_only_itself() {
    for (row, cause) in [
        ("3,2,0,1,0,0625,x", "7 fields for 6 columns"),
        ("3,2,0,1,0,25,", "7 fields for 6 columns"),
        ("3,2,0,1,0,0625", "decimal comma"),
        ("3,2,0,1", "4 fields"),
        ("3,2,0,1,,x", "is empty"),
        ("3,2,0,1,n/a,x", "\"n/a\" is not a number"),
        ("3,1.000,0,1,0,x", "thousands"),
        ("3,\"1,000\",0,1,0,x", "thousands"),
        ("3,#DIV/0!,0,1,0,x", "\"#DIV/0!\" is not"),
        ("3,2,3,1,0,x", "--one-based"),
        ("3,2,0,1,0,\"x", "not closed"),
        ("Segmentation fault", "1 field for"),
    ] {
        let text = format!("n,k,row,col,value,note\n{row}\n3,2,0,1,0.0625,y\"");
        assert_rows(&text, "", &["!2", ROW]);
        assert!(results(text.as_bytes(), "").causes.contains(cause), "{row}");
    }
    assert_rows("n,k,row,col,value,\n3,2,0,1,\"0", "", &["!2"]);
    for line in [r#"{"n":3,"k":2,"ro"#, r#"{"n":3,"k":"#, r#"{"n":3}"#, "{}", "Killed"] {
        assert_rows(&format!("{OBJECT}\n{line}\n{OBJECT}"), "", &[ROW, "!2", ROW]);
    }
    assert_rows(&format!("{{\"n\":3\n{OBJECT}"), "", &["!1", ROW]);
}

#[test]
fn joined_files_follow_each_header() {
    let text = "n,k,row,col,value\n3,2,0,1,0.0625\n\u{feff}k;n;r;c;p\n2;3;0;1;0,0625";
    assert_rows(text, "", &[ROW, ROW]);
    assert_rows(&"a,b,c,d,e\n3,0,1,2,0.0625\n".repeat(2), "n,row,col,k,value", &[ROW, ROW]);
    assert_rows(&format!("[{OBJECT}]\n\u{feff}[{OBJECT}]"), "", &[ROW, ROW]);
}

#[test]
fn two_readings_point_to_the_option() {
    for text in [
        "n,k,row,col,expected,actual\n3,2,0,1,0.0625,0",
        "n,k,rows,col,value\n3,2,0,1,0.0625",
        "row,n,k,r,c,value\n1,3,2,0,1,0.0625",
        "n,x,y,k,value\n3,0,1,2,0.0625",
        "# n x y k value\n3,0,1,2,0.0625",
        "# the order is n row col k value\n3,0,1,2,0.0625",
        "a,b,d,e,f\n3,0,1,2,0.0625",
        "3,3,2,0,1,0.0625",
        "3,2,0,1",
        "[[3,3,2,0,1,0.0625]]",
        r#"{"data":[[3,2,0,1,0.0625]],"columns":["k","n","r","c","p"]}"#,
        r#"{"n":3,"k":2,"row":0,"col":1,"value":0,"value":0.0625}"#,
    ] {
        assert_error(text, "--columns");
    }
}

#[test]
fn a_second_column_of_results_is_refused_with_the_list_for_each() {
    for names in
        ["actual,predicted", "expected,test", "value,value.1", "value,x", "p,", "p,got", "value"]
    {
        let text = format!("n,k,row,col,{names}\n3,2,0,1,0.0625,0.9");
        for (list, row) in [("n,k,row,col,value", ROW), ("n,k,row,col,_,value", "3 2 0 1=0.9")] {
            assert_error(&text, &format!("--columns {list}"));
            let list = if row == ROW { "n,k,row,col,value,_" } else { list };
            assert_error(&text, list);
            assert_rows(&text, list, &[row]);
        }
    }
    let markdown = "|n|k|r|c|p|x|\n|3|2|0|1|0.0625|0.9|";
    assert_error(markdown, "--columns _,n,k,row,col,value,_,_ ");
    assert_rows(markdown, "_,n,k,row,col,value,_,_", &[ROW]);
    for text in [
        "n,k,row,col,value,myResult\n3,2,0,1,0.0625,0",
        "n,k,row,col,value,fraction,x\n3,2,0,1,0.0625,1/16,NaN",
        "n,k,row,col,value,x\n3,2,0,1,0.0625,7\n3,2,0,1,0.0625,1e-400",
        "n,k,row,col,value\n3,2,0,1,0.0625\n# n k r c got\nn,k,r,c,p,got\n3,2,0,1,0.0625,0",
    ] {
        assert_error(text, "more than one column");
    }
}

#[test]
fn a_fraction_that_is_no_number_is_never_passed_over_in_silence() {
    let file = |fraction| format!("n,k,row,col,value,fraction\n3,2,0,1,0.0625,{fraction}");
    assert!(assert_rows(&file("Jan-16"), "", &[ROW])[0].contains("not judged"));
    assert_rows(&file("1/0"), "", &["!2"]);
}

#[test]
fn every_column_that_could_hold_a_wrong_answer_is_named() {
    for (names, cells, note) in [
        ("x,y", "4,NaN", r#""p" is judged, and "x", "y" are not"#),
        ("test", "0", r#""test" is not"#),
        ("", "7", "column 6 is not"),
    ] {
        let notes = assert_rows(&format!("n,k,r,c,p,{names}\n3,2,0,1,0.0625,{cells}"), "", &[ROW]);
        assert!(notes[0].contains(note), "{notes:?}");
    }
    let first_column = |cells: [u8; 2]| {
        let rows = cells.map(|cell| format!("\n{cell},3,2,0,1,0.0625")).concat();
        assert_rows(&format!("test,n,k,r,c,p{rows}"), "", &[ROW, ROW]).len()
    };
    assert_eq!([[1, 2], [0, 0]].map(first_column), [0, 1]);
}

#[test]
fn other_numbers_beside_the_value_are_no_results() {
    for name in ["seconds", "time (s)", "elapsed_ms", "relError", "value_error", "abs diff"] {
        assert_rows(&format!("n,k,r,c,expected,{name}\n3,2,0,1,0.0625,0.9"), "", &[ROW]);
    }
    let rows = |cells: [&str; 3]| cells.map(|cell| format!("\n3,2,0,1,0.0625,{cell}")).concat();
    assert_rows(&format!("n,k,r,c,p,fraction,run{}", rows([",1", ",2", ",3"])), "", &[ROW; 3]);
    for cells in [["0", "1", "1"], ["0.5", "2.5", "40"], ["a", "", "b"]] {
        assert_rows(&format!("n,k,r,c,p,x{}", rows(cells)), "", &[ROW; 3]);
    }
}

#[test]
fn a_value_that_a_comma_may_have_split_needs_other_rows_to_tell() {
    for rows in ["2,1,0,0,0,25", "3,2,0,1,0.0625,7\n3,2,0,1,0.0625\n2,1,0,0,6,25e-2"] {
        assert_error(&format!("n,k,row,col,value,ms\n{rows}"), "decimal comma");
    }
    assert_error("n,k,row,col,value,\n3,2,0,1,0,25", "decimal comma");
    assert_error("n,k,row,col,value,\n2,1,0,0,0,25\n2,1,0,0,0,5", "decimal comma");
    for (text, columns, rows) in [
        ("n,k,r,c,p,note\n2,1,0,0,0,25\n3,2,0,1,0.0625,x", "", &["2 1 0 0=0", ROW][..]),
        ("n,k,r,c,p,id\n2,1,0,0,0,25\n2,0,0,0,1,26", "", &["2 1 0 0=0", "2 0 0 0=1"]),
        ("n,k,r,c,p,seed\n2,1,0,0,0,25\n2,0,0,0,1,", "", &["2 1 0 0=0", "2 0 0 0=1"]),
        ("2,1,0,0,0,25", "n,k,row,col,value,_", &["2 1 0 0=0"]),
    ] {
        assert!(assert_rows(text, columns, rows)[0].contains(r#""0,25" is read as two fields"#));
    }
    assert_rows("n,k,r,c,p,fraction\n2,0,0,0,1,1\n2,1,0,0,0,0", "", &["2 0 0 0=1", "2 1 0 0=0"]);
}

#[test]
fn a_column_may_lack_its_name() {
    for text in [
        "\"n\" \"k\" \"row\" \"col\" \"value\"\n\"1\" 3 2 0 1 0.0625",
        "   n  k  row  col   value\n0  3  2    0    1  0.0625",
        "% n k row col value\n3 2 0 1 0.0625",
        "%k,n,row,col,value\n2,3,0,1,0.0625",
        "k,n,row,col\n2,3,0,1,0.0625",
        "k,n,row,col,\n2,3,0,1,0.0625",
        "k,n,row,col,0\n2,3,0,1,0.0625",
        "n,k,row,col,value\n3,2,0,1,0.0625,checked",
        "n,k,row,col,value,\n3,2,0,1,0.0625,checked",
        "0,1,2,3,4\n3,2,0,1,0.0625",
        ",0,1,2,3,4\n0,3,2,0,1,0.0625",
        "   0  1  2  3  4\n0  3  2  0  1  0.0625",
        r#"[{"0":3,"1":2,"2":0,"3":1,"4":0.0625}]"#,
        r#"{"0":{"0":3},"1":{"0":2},"2":{"0":0},"3":{"0":1},"4":{"0":0.0625}}"#,
        r#"{"board":{"0":3},"k":{"0":2},"row":{"0":0},"col":{"0":1},"value":{"0":0.0625}}"#,
    ] {
        assert_rows(text, "", &[ROW]);
    }
    assert_rows("0,1,2,3,4\n3,0,1,2,0.0625", "n,row,col,k,value", &[ROW]);
    assert_rows("n k row col value\n17 3 2 0 1 0.0625\n9 3 2 0 1 0.0625", "", &[ROW, ROW]);
    // Either 8 or 1 could be the field with no name.
    assert_rows("n k row col value\n8 3 0 0 0 1", "", &["!2"]);
    assert_rows("n k row col value\n3 2 0 1 6.25 %", "", &["!2"]);
}

#[test]
fn numbers_of_other_languages_arrive_whole() {
    for value in ["6.25D-02", "3.87-121", "1.16*^-13", "1//16", "np.float64(0.0625)"] {
        for layout in [
            "3 2 0 1 @",
            "3,2,0,1,@",
            "n;k;r;c;p\n3;2;0;1;@",
            "[3, 2, 0, 1, @]",
            r#"[[3,2,0,1,"@"]]"#,
        ] {
            let mut texts = Vec::new();
            let end =
                read_results(layout.replace('@', value).as_bytes(), &Layout::default(), |row| {
                    texts.push(row.unwrap().text.to_owned());
                    ControlFlow::Continue(())
                });
            assert_eq!((texts, end.unwrap()), (vec![value.to_owned()], vec![]));
        }
    }
}

#[test]
fn rows_are_read_wherever_they_lie_in_json() {
    let open = OBJECT.trim_end_matches('}');
    for text in [
        format!(r#"[{open},"retry":{OBJECT}}}]"#),
        format!(r#"[{open},"errors":[[3,2,0,1,0.0625]]}}]"#),
        format!(r#"{open},"more":[{OBJECT}]}}"#),
        format!(r#"{{"results":[{OBJECT}],"best":{OBJECT},"rel":0.001,"sizes":[8,16,4,2,32]}}"#),
        format!(r#"{{"results":[{OBJECT}],"best":[3,2,0,1,0.0625]}}"#),
        format!(r#"{{"results":[{OBJECT}],"schema":{{"x":[null,{OBJECT}]}}}}"#),
        format!(
            r#"{{"results":[{OBJECT}],"old":{{"n":[3],"k":[2],"r":[0],"c":[1],"p":[0.0625]}}}}"#
        ),
        format!(r#"[{{"suite":"a","results":[{OBJECT},{OBJECT}]}}]"#),
    ] {
        assert_rows(&text, "", &[ROW, ROW]);
    }
    assert_rows(&format!(r#"[{open},"retry":{{"k":2,"r":0,"c":1,"p":0}}}}]"#), "", &[ROW, "!1"]);
    assert_rows(&format!(r#"[{open},"timings":[0.5,0.25]}}]"#), "", &[ROW]);
    assert_error(&format!(r#"[{open},"runs":[0.9]}}]"#), "0.9 may be a result");
    assert_error(&format!(r#"{{"value":0.9,"results":[{OBJECT}]}}"#), "0.9 may be a result");
    assert_error(&format!(r#"{open},"got":0.9,"results":[{OBJECT}]}}"#), "more than one column");
}

#[test]
fn given_columns_replace_the_header() {
    for text in [
        "n,k,row,col,value,other\n9,3,0,1,2,0.0625",
        "#1 3 0 1 2 0.0625",
        r#"[["a","b","c","d","e","f"],[9,3,0,1,2,0.0625]]"#,
        r#"{"a":9,"b":3,"c":0,"d":1,"e":2,"f":0.0625}"#,
    ] {
        assert_rows(text, "_,n,row,col,k,value", &[ROW]);
    }
    let reordered = r#"{"k":2,"n":3,"row":0,"col":1,"value":0.0625}"#;
    assert_rows(&format!("{OBJECT}\n{reordered}"), "n,k,row,col,value", &[ROW, "!2"]);
}

#[test]
fn a_file_with_no_rows_is_an_error() {
    for text in ["", "\n \n", "# nothing", "n,k,row,col,value\n", "[]"] {
        assert_error(text, "no cases");
    }
    assert_error("just words", "no header or row");
}

#[test]
fn truncated_json_is_an_error_after_its_rows() {
    let text = format!("{{\"results\": [{OBJECT},\n{OBJECT}]}}");
    for length in 1..text.len() {
        let Outcome { rows, end, .. } = results(&text.as_bytes()[..length], "");
        assert!(end.is_err(), "{length}");
        assert_eq!(rows.len(), text[..length].matches(OBJECT).count());
    }
}

#[test]
fn rows_keep_their_lines_across_chunks_and_beside_long_columns() {
    let long = "7".repeat(2 * knight_judge::claim::LONGEST_NUMBER);
    let csv =
        format!("n,k,r,c,p,note\n3,2,0,1,0.0625,x{long}\n") + &"3,2,0,1,0.0625,\r\n".repeat(9999);
    let json = format!("[\n{}]", format!("{OBJECT}, \r\n").repeat(10_000));
    for text in [csv, json] {
        let mut lines = Vec::new();
        let notes = read_results(text.as_bytes(), &Layout::default(), |row| {
            lines.push(row.ok().filter(|row| row.text == "0.0625").unwrap().line);
            ControlFlow::Continue(())
        });
        assert!(notes.unwrap().is_empty() && lines.into_iter().eq(2..10_002));
    }
}

#[test]
fn endless_input_meets_a_limit() {
    assert!(matches!(results(io::repeat(b'['), "").end, Err(Error::DeepJson { .. })));
    let endless_string = b"[\"".chain(io::repeat(b'a'));
    assert!(matches!(results(endless_string, "").end, Err(Error::LargeJson { .. })));
    assert_error(&"{\"a\":".repeat(100), "nested deeper");
    assert_error(&("words\n".repeat(101) + "3,2,0,1,0.0625"), "first 100 lines");
}

#[test]
fn cases_need_no_value_and_stop_when_asked() {
    let layout = Layout { columns: None, indexing: Indexing::One };
    for text in ["3 2 1 2\nx", "3,2,1,2,oops", "n,k,r,c,got,expected\n3,2,1,2,,", "[[3,2,1,2],"] {
        let mut cases = Vec::new();
        let end = read_cases(text.as_bytes(), &layout, |case| {
            cases.push(case.unwrap().to_string());
            ControlFlow::Break(())
        });
        assert_eq!((cases, end.is_ok()), (vec!["3 2 0 1".to_owned()], true), "{text}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_gives_a_row_or_an_error(
        text in r#"([\[\]{}",;:#\\ \n\r03.xé-]|n,k,r,c,p|3,2,0,1,|"k":|"data":|sep=){0,30}"#,
        columns in "(n,k,row,col,value)?",
    ) {
        let Outcome { rows, end, .. } = results(text.as_bytes(), &columns);
        prop_assert!(end.is_err() || !rows.is_empty());
    }

    #[test]
    fn damage_to_a_row_never_makes_it_vanish(
        row in prop::sample::select(vec![
            "3,2,0,1,0.0625", "3 2 0 1 0.0625", "[3,2,0,1,0.0625]", OBJECT,
        ]),
        damaged in 0..3usize,
        at in any::<prop::sample::Index>(),
        noise in r#"[\[\]{}",;: a-z0-9]{0,3}"#,
    ) {
        let mut lines = vec![row.to_owned(); 3];
        let at = at.index(row.len());
        lines[damaged].replace_range(at..=at, &noise);
        let Outcome { rows, end, .. } = results(lines.join("\n").as_bytes(), "");
        prop_assert!(end.is_err() || rows.len() >= 3, "{lines:?} gave {rows:?}");
    }
}

//! Whole files, read through the module's own interface.

mod blocks;
mod columns;
mod json;

use std::io::{self, Read};

use knight_judge::cases::Indexing;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::error::Error;
use super::{Item, Layout, Wanted, read_rows};
use crate::fuzz::reading::{self, Reading};

/// What a file gave: rows as `case=claim`, unreadable ones as `!line`, and how it ended.
struct Outcome {
    rows: Vec<String>,
    causes: String,
    end: Result<Vec<String>, String>,
}

fn layout(columns: &str) -> Layout {
    Layout {
        columns: (!columns.is_empty()).then(|| columns.parse().unwrap()),
        indexing: Indexing::Zero,
    }
}

fn results(bytes: &[u8], columns: &str) -> Outcome {
    let (Reading { rows, end, .. }, mut causes) =
        (reading::read(bytes, &layout(columns)), String::new());
    let rows = rows.into_iter().map(|(line, claims)| match claims.as_deref() {
        Ok(claims) => match claims[0].value().unwrap().as_f64() {
            Some(float) => format!("{}={float}", claims[0].case),
            None => format!("{}={}", claims[0].case, claims[0].text()),
        },
        Err(cause) => {
            causes += cause;
            format!("!{line}")
        }
    });
    Outcome { rows: rows.collect(), causes, end }
}

#[track_caller]
fn assert_rows(text: &str, columns: &str, expected: &[&str]) -> Vec<String> {
    let Outcome { rows, causes, end } = results(text.as_bytes(), columns);
    assert_eq!(rows, expected, "{text}\n{causes}\n{end:?}");
    end.unwrap()
}

#[track_caller]
fn assert_error(text: &str, part: &str) {
    let message = results(text.as_bytes(), "").end.expect_err(text);
    assert!(message.contains(part), "{text}\n{message}");
}

const ROW: &str = "3 2 0 1=0.0625";
const OBJECT: &str = r#"{"n":3,"k":2,"row":0,"col":1,"value":0.0625}"#;

#[test]
fn an_accent_in_a_title_or_a_header_reads_the_same_in_windows_1252() {
    for text in [
        "Résultats\nn,k,row,col,value\n3,2,0,1,0.0625",
        "[Übung 3]\n3,2,0,1,0.0625",
        "n,k,row,col,value,période\n3,2,0,1,0.0625,0.5",
        "n,k,row,col,value,µs\n3,2,0,1,0.0625,0.5",
    ] {
        let legacy = results(&encoding_rs::WINDOWS_1252.encode(text).0, "");
        let unicode = results(text.as_bytes(), "");
        let notes = |outcome: &Outcome| outcome.end.as_ref().map(Vec::len).ok();
        assert_eq!((&legacy.rows, notes(&legacy)), (&unicode.rows, notes(&unicode)), "{text}");
        assert_eq!(legacy.rows, [ROW]);
    }
}

#[test]
fn a_number_beside_a_no_break_space_of_windows_1252_is_never_passed_over() {
    for bytes in [
        &b"\xa03;\xa02;\xa00;\xa00;\xa00.5\nn;k;row;col;value\n3;2;0;1;0.0625"[..],
        b"\xa03\xa02\xa00\xa00\xa00.5\n3 2 0 1 0.0625",
        b"n;k;row;col;value;x\n3;2;0;1;0.0625;0.5\xa0",
        b"n;k;row;col;value;name\n3;2;0;1;0.0625;\xa00.5",
    ] {
        let Outcome { rows, end, .. } = results(bytes, "");
        assert!(end.is_err() || rows.contains(&"!1".to_owned()), "{bytes:?}");
    }
}

#[test]
fn a_quoted_field_may_span_lines_unless_it_holds_a_row() {
    for text in [
        "name,n,k,row,col,value\n\"first\nsecond\",3,2,0,1,0.0625",
        "n,k,name,row,col,value\n3,2,\"a\n\n\"\"b\"\"\r\nc\",0,1,0.0625",
        "n,k,\"start\nrow\",\"start\ncol\",value\n3,2,0,1,0.0625",
        "\"My results,\nsecond try\"\nn,k,row,col,value\n3,2,0,1,0.0625",
        "name n k row col value\n\"a\nb\" 3 2 0 1 0.0625",
    ] {
        assert_rows(text, "", &[ROW]);
    }
    let header = "name,n,k,row,col,value";
    assert_rows(&format!("{header}\n\"a\nb\",3,2,0,1,0.0625\nc,3,2"), "", &[ROW, "!4"]);
    assert_rows(&format!("{header}\n\"a,3,2,0,1,0.5\nb\",3,2,0,1,0.0625"), "", &["!2", ROW]);
}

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
fn a_row_of_totals_or_units_is_named_and_may_be_commented_out() {
    for (header, row, other, name) in [
        ("n,k,row,col,value", "3,2,0,1,0.0625", "Total,,,,0.5", "Total"),
        ("n,k,row,col,value", "3,2,0,1,0.0625", "Summe,8,0,4,0.25", "Summe"),
        ("n,k,row,col,value", "3,2,0,1,0.0625", ",,,,0.25", "0.25"),
        ("n,k,row,col,value", "3,2,0,1,0.0625", "squares,moves,,,probability", "squares"),
        (",n,k,row,col,value", "7,3,2,0,1,0.0625", "Total,12,8,0,4,0.25", "Total"),
        ("n k row col value", "3 2 0 1 0.0625", "Total 0.25", "Total"),
    ] {
        let rows = format!("{row}\n").repeat(4);
        let text = format!("{header}\n{other}\n{rows}{other}\n");
        assert_rows(&text, "", &["!2", ROW, ROW, ROW, ROW, "!7"]);
        let causes = results(text.as_bytes(), "").causes;
        assert!(causes.contains(&format!("with {name:?}")) && causes.contains("comment it out"));
        assert_rows(&text.replace(other, &format!("#{other}")), "", &[ROW; 4]);
    }
    assert!(!results(b"n,k,r,c,p\n3,2,0,1,oops", "").causes.contains("comment it out"));
}

#[test]
fn joined_files_follow_each_header() {
    let text = "n,k,row,col,value\n3,2,0,1,0.0625\n\u{feff}k;n;r;c;p\n2;3;0;1;0,0625";
    assert_rows(text, "", &[ROW, ROW]);
    assert_rows(&"a,b,c,d,e\n3,0,1,2,0.0625\n".repeat(2), "n,row,col,k,value", &[ROW, ROW]);
    assert_rows(&format!("[{OBJECT}]\n\u{feff}[{OBJECT}]"), "", &[ROW, ROW]);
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
            let Reading { rows, end, .. } =
                reading::read(layout.replace('@', value).as_bytes(), &Layout::default());
            let texts: Vec<String> = rows.into_iter().map(|row| row.1.unwrap()[0].text()).collect();
            assert_eq!((texts, end.unwrap()), (vec![value.to_owned()], vec![]));
        }
    }
}

#[test]
fn a_file_with_no_rows_is_an_error() {
    for text in ["", "\n \n", "# nothing", "n,k,row,col,value\n", "[]"] {
        assert_error(text, "no cases");
    }
    assert_error("just words", "no header or row");
}

#[test]
fn rows_keep_their_lines_across_chunks_and_beside_long_columns() {
    let long = "7".repeat(2 * knight_judge::claim::LONGEST_NUMBER);
    let csv =
        format!("n,k,r,c,p,note\n3,2,0,1,0.0625,x{long}\n") + &"3,2,0,1,0.0625,\r\n".repeat(9999);
    let json = format!("[\n{}]", format!("{OBJECT}, \r\n").repeat(10_000));
    for text in [csv, json] {
        let Reading { rows, end, .. } = reading::read(text.as_bytes(), &Layout::default());
        assert!(rows.iter().all(|row| row.1.as_ref().unwrap()[0].text() == "0.0625"));
        assert!(end.unwrap().is_empty() && rows.iter().map(|row| row.0).eq(2..10_002));
    }
}

#[test]
fn endless_input_meets_a_limit() {
    let end = |input: &mut dyn Read| {
        let end = read_rows(input, &Layout::default(), Wanted::Results, None, &mut |_| Ok(()));
        end.unwrap_err().to_string()
    };
    assert!(end(&mut io::repeat(b'[')).contains("limit of 32 levels"));
    assert!(end(&mut b"[\"".chain(io::repeat(b'a'))).contains("limit of 128 MiB"));
    assert_error(&"{\"a\":".repeat(100), "nested deeper");
    assert_error(&("words\n".repeat(101) + "3,2,0,1,0.0625"), "first 100 lines");
}

#[test]
fn cases_need_no_value_and_stop_when_asked() {
    let layout = Layout { columns: None, indexing: Indexing::One };
    for text in ["3 2 1 2\nx", "3,2,1,2,oops", "n,k,r,c,got,expected\n3,2,1,2,,", "[[3,2,1,2],"] {
        let mut cases = Vec::new();
        let end = read_rows(&mut text.as_bytes(), &layout, Wanted::Cases, None, &mut |item| {
            let Item::Row(row) = item else { panic!("{text}") };
            cases.push(row.case.to_string());
            Err(knight_judge::Error::Limit("enough".to_owned()))
        });
        assert!(cases == ["3 2 0 1"] && matches!(end, Err(Error::Judge(_))), "{text}");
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

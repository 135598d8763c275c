//! Which column is judged, and what is said of the others.

use super::*;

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

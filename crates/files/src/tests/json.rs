//! The shapes of JSON.

use super::*;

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
fn truncated_json_is_an_error_after_its_rows() {
    let text = format!("{{\"results\": [{OBJECT},\n{OBJECT}]}}");
    for length in 1..text.len() {
        let Outcome { rows, end, .. } = results(&text.as_bytes()[..length], "");
        assert!(end.is_err(), "{length}");
        assert_eq!(rows.len(), text[..length].matches(OBJECT).count());
    }
}

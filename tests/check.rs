//! `verify check`.

use serde_json::json;

use crate::shell::{Shell, case, sh};

#[test]
fn our_own_cases_pass_in_every_format_and_base() {
    for script in [
        "verify cases | verify check -",
        "verify cases --format jsonl --boards 2x7,1e18 --moves 0-40 | verify check -",
        "verify cases --one-based | verify check - --one-based",
        "verify cases --boards 2-4 --moves 500-1100 | verify check -",
        "verify cases | cut -d, -f1-4,6 | verify check - --rel 0",
    ] {
        let script = script.replace("verify cases", "verify cases --sample 400");
        assert_eq!(sh(&format!("{script} --format json")).report(0)["passed"], 400, "{script}");
    }
}

#[test]
fn a_failure_names_its_file_line_and_cause() {
    let shell = Shell::new();
    shell.write(
        "results.csv",
        "\u{feff}Size;Moves;Row;Column;Result\r\n3;2;0;0;6,25%\r\n8;30;6;4;1,9052566E-4\r\n",
    );
    let report = shell.run("verify check results.csv --format json").report(1);
    assert_eq!(
        [&report["passed"], &report["failed"], &report["accepted_by_online_judge"]],
        [1, 1, 1]
    );
    let failure = &report["failures"][0];
    assert_eq!(
        (case(&failure["case"]).as_str(), &failure["file"], &failure["line"]),
        ("8x8 30 6 4", &json!("results.csv"), &json!(3))
    );
    assert_eq!(
        [&failure["expected"], &failure["cause"], &report["cause"]],
        ["1.9052566298333649057e-4", "rounded", "rounded"]
    );
}

#[test]
fn an_unreadable_row_or_file_is_exit_2_and_the_rest_is_judged() {
    let shell = Shell::new();
    shell.write("a.txt", "3 2 0 0 0.0625\n3 2 3 0 0.0625\n3 2 0 0 abc\n3 2 0 0 0.5\n8 1e9 0 0 0\n");
    let ran = shell
        .run("verify check a.txt missing.txt --format json")
        .says("a.txt:2: ")
        .says("--one-based")
        .says("a.txt:3: ")
        .says("a.txt:5: ")
        .says("missing.txt");
    let report = ran.report(2);
    assert_eq!(
        [&report["cases"], &report["passed"], &report["failed"], &report["unjudged"]],
        [5, 1, 1, 3]
    );
}

#[test]
fn a_file_with_no_cases_never_passes() {
    for content in ["", "n,k,row,col,value\\n", "# nothing\\n", "[]"] {
        sh(&format!("printf '{content}' | verify check -")).exits(2);
    }
}

#[test]
fn claims_of_any_size_are_judged_side_by_side() {
    let rows = "4 2 0 0 0.125\\n8 30 6 4 0.00019052566298333648\\n8 1e18 0 0 6.05333710268e-124167782575974980\\n1e18 1e15 5e17 5e17 1\\n3 1e18 0 0 0x1p-2000000000000000000\\n";
    let report =
        sh(&format!("printf '{rows}' | verify check - --digits 12 --format json")).report(0);
    assert_eq!(
        (&report["passed"], &report["references"]),
        (&json!(5), &json!(["exact", "enclosure"]))
    );
    assert_eq!(
        sh(&format!("printf '{rows}' | verify check - --digits 14 --format json")).report(1)["failed"],
        1
    );
}

#[test]
fn an_enclosure_tightens_until_it_can_tell_a_claim_from_the_truth() {
    let exact = "echo 9 700 1 2 $(verify solve 9 700 1 2 --as fraction) | verify check - --reference enclosure --rel 0 --format json";
    assert_eq!(sh(exact).report(0)["max_abs"], "0");
    let long = |rel| {
        format!(
            "echo 9 700 1 2 $(verify solve 9 700 1 2 --digits 200) | verify check - --reference enclosure --rel {rel}"
        )
    };
    sh(&long("1e-199")).exits(0);
    sh(&long("1e-205")).exits(1);
}

#[test]
fn five_decimals_fail_until_they_are_allowed() {
    sh("echo 3 3 0 0 0.01562 | verify check -").exits(1).says("--decimals 5 would pass");
    sh("printf '3 3 0 0 0.01562\\n3 3 0 0 0.01563\\n' | verify check - --decimals 5").exits(0);
}

#[test]
fn numbers_may_be_as_numpy_and_julia_print_them() {
    sh("echo 'np.int64(3),np.int32(2),np.uint8(0),0,6.25f-2' | verify check -").exits(0);
    sh("echo 3 2 0 0 6.26f-2 | verify check - --float f32").exits(1);
}

#[test]
fn columns_name_an_unusual_order() {
    sh("echo x 8 6 4 30 0.00019052566298333648 | verify check - --columns _,n,row,col,k,value")
        .exits(0);
    sh("printf 'n,k,row,col,result,answer\\n3,2,0,0,1,1\\n' | verify check -").refuses("--columns");
}

#[test]
fn right_answers_are_not_taken_for_the_results_beside_them() {
    let check = |name: &str| {
        sh(&format!("printf 'n,k,row,col,{name},mine\\n3,2,0,0,0.0625,0.9\\n' | verify check -"))
    };
    check("expected").refuses("--columns");
    check("value").refuses("to judge \"mine\", add --columns n,k,row,col,_,value");
}

#[test]
fn our_own_cases_with_a_column_added_say_how_to_choose_it() {
    let shell = Shell::new();
    shell.run("verify cases | sed '1s/$/,my_result/; 2,$s/$/,0.77/' > v.csv").exits(0);
    let (ours, theirs) = ("n,k,row,col,value,_,_", "n,k,row,col,_,_,value");
    shell.run("verify check v.csv").exits(2).says(ours).says(theirs);
    shell.run(&format!("verify check v.csv --columns {ours}")).exits(0);
    shell.run(&format!("verify check v.csv --columns {theirs}")).exits(1);
}

#[test]
fn a_fraction_beside_the_value_has_to_be_right_too() {
    let check = |cells: &str, options: &str| {
        let file = format!("n,k,row,col,value,fraction\\n3,2,0,0,{cells}\\n");
        sh(&format!("printf '{file}' | verify check - --format json {options}"))
    };
    for (cells, wrong) in [
        ("0.0625,1/2", "1/2"),
        ("0.0625,100000000001/1600000000000", "100000000001/1600000000000"),
        ("0.0625,0.9", "0.9"),
        ("0.5,1/16", "0.5"),
        ("0.5,1/3", "0.5"),
    ] {
        let report = check(cells, "").report(1);
        assert_eq!((&report["cases"], &report["failures"][0]["claim"]), (&json!(1), &json!(wrong)));
    }
    assert_eq!(check("0.0625,2/32", "").report(0)["cases"], 1);
    check("0.0625,1/2", "--columns n,k,row,col,value,fraction").exits(1);
    check("0.0625,1/2", "--columns n,k,row,col,value,_").exits(0);
}

#[test]
fn a_long_file_gives_one_report_on_any_threads_and_through_either_reader() {
    let shell = Shell::new();
    let rows = "verify cases --all --boards 3-12,5x9 --moves 0-120 | cut -d, -f1-5";
    shell
        .run(&format!(r"{rows} | sed '40000s/,[^,]*$/,0.77/; 70000s/,[^,]*$/,/' > plain"))
        .exits(0);
    // Quotes keep the fast path out.
    shell.run(r#"sed 's/[^,]*$/"&"/' plain > quoted"#).exits(0);
    let report = |input: &str, options: &str| {
        let mut report =
            shell.run(&format!("verify check - --format json {options} < {input}")).report(2);
        report.as_object_mut().unwrap().retain(|key, _| !key.contains("seconds"));
        report
    };
    let expected = report("quoted", "--threads 1");
    assert_eq!(
        [&expected["failed"], &expected["failures"][0]["line"], &expected["unjudged"]],
        [1, 40_000, 1]
    );
    assert_eq!(report("plain", "--threads 3"), expected);
    let in_batches = |threads| report("plain", &format!("--max-memory 10MiB --threads {threads}"));
    assert_eq!(in_batches(1)["boards"], expected["boards"]);
    assert_eq!(in_batches(1), in_batches(4));
}

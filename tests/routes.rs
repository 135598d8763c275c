//! The same answers get the same verdict, RMS and allowance, however they reach the gate.

use knight_verify::{Case, Validator};
use serde_json::Value;

use crate::loops::{Table, path, random};
use crate::shell::Shell;

/// Answers each case from the file `a.csv`.
const PROGRAM: &str = r#"-- awk -F '[ ,]' 'NR == FNR { known[$1, $2, $3, $4] = $5; next } { print known[$1, $2, $3, $4] }' a.csv -"#;

fn figures(report: &Value) -> [Value; 6] {
    let gate = &report["baseline"];
    assert!(gate["allowance"].is_string(), "{gate}");
    [
        &report["verdict"],
        &report["rms_ulps"],
        &gate["allowance"],
        &gate["rms_growth"],
        &gate["regressed"],
        &gate["within_allowance"],
    ]
    .map(Value::clone)
}

fn write_rows(shell: &Shell, mut rows: Vec<String>) {
    shell.write("a.csv", &rows.concat());
    let record = |row: &String| {
        let fields = ["n", "k", "row", "col", "value"].iter().zip(row.trim().split(','));
        format!(
            "{{{}}}",
            Vec::from_iter(fields.map(|(name, it)| format!("\"{name}\": {it}"))).join(", ")
        )
    };
    shell.write("a.json", &format!("[{}]", Vec::from_iter(rows.iter().map(record)).join(",\n")));
    let mut draw = random(1);
    (1..rows.len()).for_each(|last| rows.swap(last, draw() % (last + 1)));
    let (first, second) = rows.split_at(rows.len() / 3);
    shell.write("first.csv", &first.concat());
    shell.write("second.csv", &second.concat());
}

fn in_library(shell: &Shell, validator: Validator, tables: &[Table]) -> Value {
    let solve = |case: Case| {
        let table = tables.iter().find(|it| it.side as u64 == case.board().rows()).unwrap();
        let start = case.start();
        table.boards[case.moves() as usize]
            [start.row() as usize * table.side + start.col() as usize]
    };
    serde_json::from_str(&validator.baseline(path(shell, "b")).judge(solve).unwrap().to_json())
        .unwrap()
}

fn assert_routes_agree(sides: &[usize], last_move: usize, noise: u64, code: i32) {
    let shell = Shell::new();
    let names = Vec::from_iter(sides.iter().map(|side| format!("{side}.npy"))).join(" ");
    let save = |order, noise| {
        let tables = sides.iter().map(|&side| Table::new(side, last_move, order).with_noise(noise));
        Vec::from_iter(tables.inspect(|it| it.save(&shell, &format!("{}.npy", it.side), 0)))
    };
    save(1, 0);
    shell.run(&format!("verify check {names} --save-baseline b")).exits(0);
    let tables = save(2, noise);
    write_rows(&shell, tables.iter().flat_map(Table::rows).collect());

    let gate = |command: &str, rest: &str| {
        figures(
            &shell.run(&format!("verify {command} --baseline b --format json {rest}")).report(code),
        )
    };
    let boards = Vec::from_iter(sides.iter().map(usize::to_string)).join(",");
    let (expected, moves) = (gate("check", &names), format!("0-{last_move}"));
    for (command, rest) in [
        ("check --threads 1", &names[..]),
        ("check --threads 2", "a.csv"),
        ("check", "a.json"),
        ("check --threads 1", "second.csv first.csv"),
        // Rows are then judged in several batches, on the larger tables.
        ("check --max-memory 16MiB", "a.csv"),
        (&format!("run --all --boards {boards} --moves {moves}"), PROGRAM),
    ] {
        assert_eq!(gate(command, rest), expected, "{command} {rest}");
    }
    assert_eq!(
        figures(&in_library(&shell, Validator::new(&boards, &moves).unwrap(), &tables)),
        expected
    );
}

#[test]
fn on_few_cases() {
    assert_routes_agree(&[8], 60, 1, 0);
    assert_routes_agree(&[8], 60, 12, 1);
}

/// The plain loops measure only a share of the largest board.
#[test]
fn on_boards_of_unequal_sizes() {
    assert_routes_agree(&[4, 6, 8, 24], 90, 6, 1);
}

/// A file has too many rows to keep them all.
#[test]
fn on_many_cases() {
    assert_routes_agree(&[8, 32], 100, 6, 1);
}

#[test]
fn on_a_sample_with_or_without_weights() {
    let (shell, range) = (Shell::new(), "--boards 5-9 --sample 300");
    let cases = shell.run(&format!("verify cases {range}")).exits(0).stdout;
    let write = |order, noise| {
        let tables =
            Vec::from_iter((5..=9).map(|side| Table::new(side, 100, order).with_noise(noise)));
        let row = |line: &str| {
            let [n, k, row, col] =
                [0, 1, 2, 3].map(|at| line.split(',').nth(at).unwrap().parse::<usize>().unwrap());
            format!("{n},{k},{row},{col},{:?}\n", tables[n - 5].boards[k][row * n + col])
        };
        write_rows(&shell, cases.lines().skip(1).map(row).collect());
        tables
    };
    let commands = ["check OPTIONS a.csv".to_owned(), format!("run {range} OPTIONS {PROGRAM}")];
    for saver in &commands {
        let run = |command: &String, options| {
            shell.run(&format!("verify {}", command.replace("OPTIONS", options)))
        };
        write(1, 0);
        shell.run("rm -f b");
        run(saver, "--save-baseline b").exits(0);
        let tables = write(2, 9);
        let [checked, asked] =
            commands.each_ref().map(|it| figures(&run(it, "--baseline b --format json").report(1)));
        assert_eq!(checked, asked);
        let validator = Validator::new("5-9", "0-100").unwrap().sample(300);
        assert_eq!(figures(&in_library(&shell, validator, &tables)), asked);
    }
}

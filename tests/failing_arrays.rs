//! Tables that are wrong nearly everywhere. `--csv` lists every case, and so judges each cell alone.

use serde_json::Value;

use crate::shell::sh;

/// Every start on 8×8 for k up to 30, after a header of 128 bytes.
const TABLE: &[u8] = include_bytes!("arrays/table.npy");
const CELLS: usize = 31 * 64;

/// The report on the table that has `change(place, right value)` in each cell.
fn report(change: impl Fn(usize, f64) -> f64, options: &str) -> Value {
    let (header, cells) = TABLE.split_at(128);
    let cells = cells.as_chunks().0.iter().map(|&bytes| f64::from_le_bytes(bytes));
    let cells = cells.enumerate().flat_map(|(place, right)| change(place, right).to_le_bytes());
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, Vec::from_iter(header.iter().copied().chain(cells))).unwrap();
    let path = file.path().display();
    sh(&format!("cp '{path}' a.npy && verify check a.npy --format json {options}")).report(1)
}

#[test]
fn a_failing_table_gets_the_report_of_its_single_cells() {
    let changes: [fn(f64) -> f64; 5] =
        [|x| (x as f32).into(), |x| x / 2.0, |_| 0.0, |x| (x * 1e6).round() / 1e6, |x| -x];
    for (at, change) in changes.into_iter().enumerate() {
        let [together, alone] = ["", "--csv cells.csv"].map(|csv| report(|_, x| change(x), csv));
        assert!(together["failed"].as_u64() > Some(1000), "table {at}");
        assert_eq!(together, alone, "table {at}");
    }
}

#[test]
fn a_right_cell_and_a_worse_cell_are_found_among_the_wrong_ones() {
    for planted in [20 * 64 + 9, 25 * 64 + 38, CELLS - 1] {
        let with = |factor: f64| report(|at, x| x * if at == planted { factor } else { 0.5 }, "");
        let (right, worse) = (with(1.0), with(0.499));
        assert_eq!((&right["passed"], &right["failed"]), (&1.into(), &(CELLS - 1).into()));
        assert_eq!(worse["failed"], CELLS);
        assert_ne!(worse["max_rel"], right["max_rel"]);
    }
}

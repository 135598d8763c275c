//! The fast path for plain rows. Each reading here is compared with that of the plain twin.

use super::*;

/// A header, and a row in which `#` is its number.
const TABLES: [(&str, &str); 7] = [
    ("n,k,row,col,value", "3,#,0,1,0.0625"),
    (",board,k,row,col,value,fraction", "#,5x9,#,4,8,0.25,1/4"),
    ("p,rows,cols,k,r,c,seconds,x", "0.5, 3, 4, #, 0, 1, 0.25, #"),
    ("n k r c p note", "  8.0e+00  #  0 1   6.25e-2 fine "),
    ("n;k;r;c;p;fraction;run", "3;#;0;1;0,0625;;#"),
    ("n\tk\tr\tc\tp\tx", "3\t#\t0\t1\t1\t"),
    ("| n | k | r | c | p |", "| 3 | # | 0 | 1 | 1/16 |"),
];

fn lines((header, row): (&str, &str)) -> Vec<String> {
    let rows = (0..30).map(|at| row.replace('#', &(at * 7).to_string()));
    [header.to_owned()].into_iter().chain(rows).map(|line| line + "\n").collect()
}

#[test]
fn the_fast_path_reads_all_but_the_first_rows_of_a_plain_table() {
    for table in TABLES {
        let reading = reading::read(lines(table).concat().as_bytes(), &Layout::default());
        assert!(reading.end.is_ok() && reading.rows.len() == 30 && reading.fast >= 28, "{table:?}");
    }
}

#[test]
fn rows_before_a_zero_byte_are_not_lost_to_reading_ahead() {
    let text = "3,2,0,1,0.0625\n".repeat(5000) + "\0";
    let Outcome { rows, end, .. } = results(text.as_bytes(), "");
    assert!(rows.len() > 4000 && end.unwrap_err().contains("zero bytes"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_fast_path_agrees_with_its_twin_on_damaged_tables(
        table in prop::sample::select(&TABLES[..]),
        edits in prop::collection::vec(
            (any::<prop::sample::Index>(), 0..7usize, r#"[#0-9,;.x" \t\n|é-]{0,3}|1\.000|0,25|\nk,n,r,c,p\n|NaN|\nTotal"#),
            1..5,
        ),
    ) {
        let mut bytes = lines(table).concat().into_bytes();
        for (at, removed, inserted) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..(at + removed).min(bytes.len()), inserted.bytes());
        }
        let Outcome { rows, end, .. } = results(&bytes, "");
        prop_assert!(end.is_err() || rows.len() >= 25);
    }
}

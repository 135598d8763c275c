//! `--svg` of the squares of one board at one k.

use crate::shell::Shell;

const CAPTION: &str = "from each start";

/// The labels of the cells, row by row.
fn labels(svg: &str) -> Vec<f64> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let cells = document.descendants().filter(|node| node.has_tag_name("text"));
    let cells = cells.filter(|node| node.has_attribute("style"));
    cells.map(|node| node.text().unwrap().parse().unwrap()).collect()
}

#[test]
fn each_square_shows_the_signed_error_of_its_line_in_the_csv() {
    let shell = Shell::new();
    shell.run("verify cases --all --boards 5x8 --moves 40 > rows.csv").exits(0);
    for command in [
        "check \"$TESTS/arrays/layer.npy\" --grid 30",
        "check \"$TESTS/arrays/layer.txt\" --grid 30",
        "check rows.csv",
        "sweep --boards 7 --moves 50",
        "sweep --boards 6x4 --moves 50 --method rolling",
    ] {
        // The second run replaces the plot of the first, which it has to take for our own.
        let script =
            format!("verify {command} --csv e.csv --svg a.svg && verify {command} --svg a.svg");
        shell.run(&script).exits(0);
        let line = |line: &str| {
            let fields: Vec<&str> = line.split(',').collect();
            ([3, 4].map(|at| fields[at].parse::<u64>().unwrap()), fields[10].parse().unwrap())
        };
        let mut expected: Vec<(_, f64)> = shell.read("e.csv").lines().skip(1).map(line).collect();
        expected.sort_by_key(|(start, _)| *start);
        let shown = labels(&shell.read("a.svg"));
        assert_eq!(shown.len(), expected.len(), "{command}");
        for (shown, (start, ulps)) in shown.into_iter().zip(expected) {
            assert!((shown - ulps).abs() < 0.0051, "{command} {start:?}: {shown} {ulps}");
        }
    }
}

#[test]
fn other_cases_are_plotted_against_k() {
    let shell = Shell::new();
    shell.run("verify cases --all --boards 4 --moves 40 > all.csv").exits(0);
    for script in [
        "verify sweep --boards 4 --moves 40-41",
        "verify sweep --boards 4-5 --moves 40",
        "verify check all.csv all.csv",
        "sed 3d all.csv | verify check -",
        "sed '2p;3d' all.csv | verify check -",
    ] {
        shell.run(&format!("{script} --svg a.svg")).exits(0);
        let svg = shell.read("a.svg");
        assert!(!svg.contains(CAPTION) && svg.contains("moves, k"), "{script}");
    }
}

#[test]
fn one_wrong_square_shows_on_a_large_board() {
    let (shell, mut rows) = (Shell::new(), vec![vec!["1"; 300]; 250]);
    (rows[249][4], rows[7][298], rows[100][100]) = ("2", "0", "nan");
    shell.write("board.txt", &rows.iter().map(|row| row.join(" ") + "\n").collect::<String>());
    shell.run("verify check board.txt --grid 0 --svg a.svg").exits(1);
    let svg = shell.read("a.svg");
    for part in [
        "block of 3x3",
        "0, logarithmic",
        "no finite error",
        r##"x="60" y="456" width="4" height="4" fill="#a54100""##,
        r##"x="452" y="132" width="4" height="4" fill="#0a4696""##,
    ] {
        assert!(svg.contains(part), "{part}");
    }
    assert_eq!(svg.matches(r#"width="4" height="4""#).count(), 84 * 100 - 1);
}

//! What a newcomer reads first: a short pass, and where failures of no known cause lie.

use knight_verify::{Case, Validator};

use crate::shell::{Shell, sh};

#[test]
fn a_pass_takes_ten_lines_at_most_and_says_whether_it_is_ordinary() {
    let Some(shell) = Shell::with_varied() else { return };
    for (options, way, words) in [
        ("--save-baseline b", "backward 0", "That is ordinary: "),
        ("--baseline b", "backward 1", "That is ordinary: "),
        (
            "--baseline b --slack 99 --save-baseline b",
            "tenths 0",
            "times as much error as is ordinary",
        ),
    ] {
        let ran =
            shell.run(&format!("verify run {options} -- ./varied {way}")).exits(0).says(words);
        assert!(ran.stdout.lines().count() <= 10, "{ran:?}");
        assert_eq!(ran.stdout.matches("unit in the last place").count(), 1);
    }
    let check = "echo 3 2 0 0 0.0625 | verify check -";
    assert!(!sh(check).says("correctly rounded, so").stdout.contains("errors by size"));
    sh(&format!("{check} --verbose")).exits(0).says("errors by size     1 exact");
}

#[test]
fn failures_of_no_known_cause_are_placed_by_one_threshold() {
    type IsWrong = fn(Case, f64) -> bool;
    let places: [(IsWrong, &str); 9] = [
        (|case, _| case.board().rows() == 7, "Every failure is on the 7x7 board."),
        (|case, _| case.moves() == 17, "Every failure has k = 17."),
        (|case, _| case.board().rows() >= 11, "Every failure is on a board of 11x11 or more."),
        (|case, _| case.board().rows() <= 5, "Every failure is on a board of 5x5 or less."),
        (|case, _| case.moves() >= 33, "Every failure has k = 33 or more."),
        (|case, _| (5..=9).contains(&case.moves()), "Every failure has k = 9 or less."),
        (|_, chance| chance < 1e-9, "Every failure has an answer of at most 1."),
        (|case, _| case.start().row() == 1, "Cause unknown"),
        (|case, _| case.moves() > 0, "Cause unknown"),
    ];
    for (is_wrong, first_words) in places {
        let solve = |case| {
            let chance = core_f64::fast::probability(case).unwrap().to_f64();
            if is_wrong(case, chance) { chance * 0.9 } else { chance }
        };
        let text = Validator::new("3-12", "0-40").unwrap().judge(solve).unwrap().to_string();
        assert!(text.starts_with(first_words), "{text}");
        assert!(!text.contains("accepted"), "{text}");
    }
}

#[test]
fn errors_of_one_sign_get_the_whole_range_of_their_colour() {
    let shell = Shell::new();
    let value = |ulps: u64| format!("{:?}", f64::from_bits(1f64.to_bits() + ulps));
    shell
        .write("board.txt", &format!("{} {}\n{} {}\n", value(20), value(21), value(22), value(24)));
    shell.run("verify check board.txt --grid 0 --ulps 30 --svg a.svg").exits(0);
    let svg = shell.read("a.svg");
    for colour in ["#f6f6f6", "#faaa55", "#a54100"] {
        assert!(svg.contains(&format!("width=\"56\" height=\"56\" fill=\"{colour}\"")), "{colour}");
    }
}

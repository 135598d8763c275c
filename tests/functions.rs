//! `run --solution`: which function of a file is judged, and when its own main is.

use crate::shell::{Ran, Shell, has};

/// Right for at most one move, on any rectangle. `{}` is the heading of the function.
const ONE_MOVE: &str = "{} {
    let moves = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
    let stays = |(r, c): &&(i32, i32)| (0..rows).contains(&(row + r)) && (0..cols).contains(&(col + c));
    if k == 0 { 1.0 } else { moves.iter().filter(stays).count() as f64 / 8.0 }
}";

const CLASSROOM: &str = "verify run --solution \"$TESTS/solutions/other/classroom.c\"";

#[test]
fn parameters_may_come_in_any_order_and_describe_a_rectangle() {
    let shell = Shell::new();
    let heading = "fn stay(k: i32, col: i32, row: i32, cols: i32, rows: i32) -> f64";
    shell.write("a.rs", &ONE_MOVE.replace("{}", heading));
    let run = "verify run --solution a.rs --boards 3x7 --moves 0-1 --all";
    shell.run(&format!("{run} --function 'stay(k, col, row, cols, rows)'")).exits(0);

    let swapped = shell.run(&format!("{run} --function 'stay(k, col, row, rows, cols)'")).exits(1);
    let command = swapped.stdout.lines().find_map(|line| line.split_once("with: ")).unwrap().1;
    shell.run(command).exits(1).says("  stay(k, col, row, rows, cols)\n").says("  rustc 1.");
}

#[test]
fn a_function_is_never_asked_about_boards_that_it_cannot_take() {
    let shell = Shell::new();
    let run = |options| shell.run(&format!("{CLASSROOM} {options}"));
    run("--function 'findProb(row, col, k)'").refuses("--boards 8");
    run("--function 'findProb(row, col, k)' --sample 1 --boards 8-9").refuses("one board");
    run("--function findProb --boards 5x9").refuses("rows, cols");
    run("--function 'findProb(x, y, k)'").refuses("row and col");
    run("--each --input '{row} {col} {k}'").refuses("--boards 8");
    run("--function findProb --count-first").refuses("--count-first");
    shell.run("verify run --function findProb -- cat").exits(2).says("--function");
    if has("cc") {
        run("--function findProb").exits(2).says("does not take the 4 numbers");
    }
}

#[test]
fn the_report_names_the_functions_that_were_not_judged() {
    if !has("python3") {
        return;
    }
    let shell = Shell::new();
    let class = |name, value| {
        format!("class {name}:\n  def knightProbability(self, n, k, r, c): return {value}\n")
    };
    shell.write("a.py", &(class("Solution", 0) + &class("Solution", 1) + &class("Solution2", 0)));
    let run = "verify run --solution a.py --case 3,0,0,0 --timeout 300 --verbose";
    shell
        .run(run)
        .exits(0)
        .says("  Python 3")
        .says("Only Solution.knightProbability was judged")
        .says("not: Solution2.knightProbability; an earlier knightProbability");
    shell.run(&format!("{run} --function Solution2.knightProbability")).exits(1);
}

#[test]
fn each_alone_judges_the_usual_function_and_else_main() {
    let shell = Shell::new();
    let main = "fn main() { println!(\"0\"); }";
    let function = "fn knight_probability(n: u8, k: u8, r: u8, c: u8) -> f64 { 1.0 }";
    shell.write("both.rs", &format!("{main}{function}"));
    shell.write("main.rs", main);
    shell.write("function.rs", function);
    let run = |options| shell.run(&format!("verify run --case 3,0,0,0 --solution {options}"));
    run("both.rs --each")
        .exits(0)
        .says("Only knight_probability was judged, and not: its own main");
    run("both.rs --count-first").exits(1).says("  main\n");
    run("main.rs --each").exits(1).says("  main\n");
    run("main.rs").exits(2).says("To judge its own main, give --input");
    run("function.rs --input '{n}'").refuses("has no main");
}

#[test]
fn a_main_that_is_started_for_each_case_may_print_prompts() {
    let shell = Shell::new();
    shell.write("a.rs", r#"fn main() { println!("Row (0-2): After 2 moves: 6.25%."); }"#);
    let run = |options| shell.run(&format!("verify run --solution a.rs --input '{{n}}' {options}"));
    run("--case 3,2,0,0 --each").exits(0).says("its last number was taken");
    run("--case 3,1,0,0 --each").exits(1).says("got 6.25%");
    run("--case 3,2,0,0").exits(1).says("Run it with --each");
}

#[test]
fn a_slow_solution_says_how_far_it_got_and_still_shows_its_smallest_wrong_answer() {
    let shell = Shell::new();
    let heading = "fn knight_probability(n: u8, k: u8, r: u8, c: u8) -> f64";
    let body = "if k > 6 { loop { std::thread::park() } } if k == 0 { 1.0 } else { 0.0 }";
    shell.write("a.rs", &format!("{heading} {{ {body} }}"));
    // A slow machine may time out on a smaller k, and then gets more time.
    let run =
        |seconds| shell.run(&format!("verify run --solution a.rs --moves 0-7 --timeout {seconds}"));
    let blames_7 = |ran: &Ran| ran.stdout.contains("with up to k = 6. One with k = 7 then took");
    ([1, 10, 100].into_iter().map(run).find(blames_7).expect("k = 7 takes too long").exits(1))
        .says("smallest first\n  3x3, k = 1, from (0, 0): got 0")
        .says("No smaller case");
}

#[test]
fn a_function_is_suggested_only_after_it_has_given_right_answers() {
    if !has("python3") {
        return;
    }
    let shell = Shell::new();
    let inside = "def inside(r, c, n): return 1 <= r <= n and 1 <= c <= n\n";
    let walk = "def walk(a, b, c, d):
    if d == 0 or not inside(b, c, a): return inside(b, c, a) * 1.0
    moves = [(r, s) for r in (-2, -1, 1, 2) for s in (-2, -1, 1, 2) if abs(r) != abs(s)]
    return sum(walk(a, b + r, c + s, d - 1) for r, s in moves) / 8\n";
    let run = |source: String, options: &str| {
        shell.write("a.py", &source);
        shell.run(&format!("verify run --solution a.py --moves 0-3 --sample 50 {options}"))
    };
    let options = "--function 'walk(n, row, col, k)' --one-based";
    run(format!("{inside}{walk}"), "").exits(2).says(&format!("correctly: {options}\n"));
    run(format!("{inside}{walk}"), options).exits(0);
    for source in [inside.to_owned(), inside.to_owned() + &walk.replace("/ 8", "/ 7")] {
        let ran =
            run(source + "if __name__ == '__main__': input()", "").exits(2).says("give --input");
        assert!(!ran.stderr.contains("--function '"), "{ran:?}");
    }
}

#[test]
fn a_returned_float_is_judged_and_not_the_decimal_that_it_prints_as() {
    if !has("cc") {
        return;
    }
    // Up to k = 10 every sum is exact in f64, but many need more than 17 digits.
    let solution = "--solution \"$TESTS/solutions/sound/backward.c\"";
    Shell::new().run(&format!("verify run {solution} --moves 0-10 --rel 1e-30")).exits(0);
}

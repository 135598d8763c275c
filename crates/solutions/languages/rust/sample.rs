const MOVES: [(i32, i32); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];

struct Solution;

impl Solution {
    pub fn knight_probability(n: i32, k: i32, row: i32, col: i32) -> f64 {
        if !(0..n).contains(&row) || !(0..n).contains(&col) {
            return 0.0;
        }
        if k == 0 {
            return 1.0;
        }
        MOVES.iter().map(|(r, c)| Self::knight_probability(n, k - 1, row + r, col + c) / 8.0).sum()
    }
}

fn wrong(n: i32, k: i32, row: i32, col: i32) -> f64 {
    Solution::knight_probability(n, k + 1, row, col)
}

fn prints(n: i32, k: i32, row: i32, col: i32) -> f64 {
    println!("0.5");
    Solution::knight_probability(n, k, row, col)
}

fn crashes(_n: usize, k: usize, _row: usize, _col: usize) -> f64 {
    [1.0][k]
}

fn main() {
    let mut line = String::new();
    std::io::stdin().read_line(&mut line).unwrap();
    let numbers: Vec<i32> = line.split_whitespace().map(|word| word.parse().unwrap()).collect();
    println!("{}", Solution::knight_probability(numbers[1], numbers[0], numbers[2], numbers[3]));
}

import * as fs from "fs";

const MOVES: [number, number][] = [[1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, -1], [-2, 1], [-1, 2]];

function knightProbability(n: number, k: number, row: number, col: number): number {
  if (row < 0 || row >= n || col < 0 || col >= n) return 0;
  if (k === 0) return 1;
  return MOVES.reduce((sum, [r, c]) => sum + knightProbability(n, k - 1, row + r, col + c) / 8, 0);
}

export const wrong = (n: number, k: number, row: number, col: number) => knightProbability(n, k + 1, row, col);

function prints(n: number, k: number, row: number, col: number): number {
  console.log(0.5);
  return knightProbability(n, k, row, col);
}

const crashes = (n: number, k: number, row: number, col: number): number => [[1]][k][0];

const input: string = fs.readFileSync(0, "utf8");
if (input) {
  const [k, n, row, col] = input.split(" ").map(Number);
  console.log(knightProbability(n, k, row, col));
}

const MOVES = [[1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, -1], [-2, 1], [-1, 2]];

var knightProbability = function (n, k, row, col) {
  if (row < 0 || row >= n || col < 0 || col >= n) return 0;
  if (k === 0) return 1;
  return MOVES.reduce((sum, [r, c]) => sum + knightProbability(n, k - 1, row + r, col + c) / 8, 0);
};

const wrong = (n, k, row, col) => knightProbability(n, k + 1, row, col);

function prints(n, k, row, col) {
  console.log(0.5);
  require("fs").writeSync(1, "0.5\n");
  return knightProbability(n, k, row, col);
}

const crashes = (n, k, row, col) => [[1]][k][0];

if (require.main === module) {
  const [k, n, row, col] = require("fs").readFileSync(0, "utf8").split(" ").map(Number);
  console.log(knightProbability(n, k, row, col));
}

MOVES = [[1, 2], [2, 1], [2, -1], [1, -2], [-1, -2], [-2, -1], [-2, 1], [-1, 2]].freeze

def knight_probability(n, k, row, col)
  return 0.0 unless row.between?(0, n - 1) && col.between?(0, n - 1)
  return 1.0 if k.zero?

  MOVES.sum { |r, c| knight_probability(n, k - 1, row + r, col + c) } / 8
end

def wrong(n, k, row, col)
  knight_probability(n, k + 1, row, col)
end

def prints(n, k, row, col)
  puts 0.5
  knight_probability(n, k, row, col)
end

def crashes(_n, k, _row, _col)
  [1].fetch(k)
end

if __FILE__ == $PROGRAM_NAME
  k, n, row, col = gets.split.map(&:to_i)
  puts knight_probability(n, k, row, col)
end

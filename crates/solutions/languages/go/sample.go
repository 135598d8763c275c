package knight

var moves = [8][2]int{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}}

func knightProbability(n int, k int, row int, col int) float64 {
	if row < 0 || row >= n || col < 0 || col >= n {
		return 0
	}
	if k == 0 {
		return 1
	}
	sum := 0.0
	for _, move := range moves {
		sum += knightProbability(n, k-1, row+move[0], col+move[1])
	}
	return sum / 8
}

func wrong(n, k, row, col int) float64 {
	return knightProbability(n, k+1, row, col)
}

func prints(n, k, row, col int) float64 {
	fmt.Println(0.5)
	return knightProbability(n, k, row, col)
}

func crashes(n, k, row, col int) float64 {
	return []float64{1}[k]
}

func main() {
	var n, k, row, col int
	fmt.Scan(&k, &n, &row, &col)
	fmt.Println(knightProbability(n, k, row, col))
}

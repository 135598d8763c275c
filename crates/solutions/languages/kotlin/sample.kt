package knight

val MOVES = listOf(1 to 2, 2 to 1, 2 to -1, 1 to -2, -1 to -2, -2 to -1, -2 to 1, -1 to 2)

class Solution {
    fun knightProbability(n: Int, k: Int, row: Int, col: Int): Double {
        if (min(row, col) < 0 || max(row, col) >= n) return 0.0
        if (k == 0) return 1.0
        return MOVES.map { (r, c) -> knightProbability(n, k - 1, row + r, col + c) }.sum() / 8
    }

    companion object {
        fun wrong(n: Int, k: Int, row: Int, col: Int) = Solution().knightProbability(n, k + 1, row, col)
    }
}

object Loud {
    fun prints(n: Int, k: Int, row: Int, col: Int): Double {
        println(0.5)
        return Solution().knightProbability(n, k, row, col)
    }
}

fun crashes(n: Int, k: Int, row: Int, col: Int) = doubleArrayOf(1.0)[k]

fun main() {
    val (k, n, row, col) = readLine()!!.split(" ").map { it.toInt() }
    println(Solution().knightProbability(n, k, row, col))
}

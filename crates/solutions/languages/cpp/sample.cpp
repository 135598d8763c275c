class Solution {
    const vector<pair<int, int>> moves{{1, 2}, {2, 1}, {2, -1}, {1, -2}, {-1, -2}, {-2, -1}, {-2, 1}, {-1, 2}};

public:
    double knightProbability(int n, int k, int row, int col) {
        if (row < 0 || row >= n || col < 0 || col >= n) return 0;
        if (k == 0) return 1;
        double sum = 0;
        for (auto step : moves) sum += knightProbability(n, k - 1, row + step.first, col + step.second);
        return sum / 8;
    }

    double wrong(int &n, const int &k, long long &row, int &&col) { return knightProbability(n, k + 1, row, col); }

    double prints(int n, int k, int row, int col) {
        cout << 0.5 << endl;
        return knightProbability(n, k, row, col);
    }

    double crashes(int n, int k, int row, int col) {
        if (k > 0) exit(3);
        return 1;
    }
};

int main() {
    int n, k, row, col;
    cin >> k >> n >> row >> col;
    cout << setprecision(17) << Solution().knightProbability(n, k, row, col) << endl;
}

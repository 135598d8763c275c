/* Sound, but for the chessboard only, under another name, and with a main that reads one case. */
#include <stdio.h>
#include <string.h>

static const int dx[] = {1, 2, 2, 1, -1, -2, -2, -1}, dy[] = {2, 1, -1, -2, -2, -1, 1, 2};

int inside(int x, int y) { return x >= 0 && x < 8 && y >= 0 && y < 8; }

double findProb(int start_x, int start_y, int steps) {
    double chance[8][8];
    for (int square = 0; square < 64; square++) chance[square / 8][square % 8] = 1;
    while (steps--) {
        double next[8][8] = {{0}};
        for (int x = 0; x < 8; x++)
            for (int y = 0; y < 8; y++)
                for (int i = 0; i < 8; i++)
                    if (inside(x + dx[i], y + dy[i])) next[x][y] += chance[x + dx[i]][y + dy[i]] / 8;
        memcpy(chance, next, sizeof chance);
    }
    return chance[start_x][start_y];
}

int main(void) {
    int x, y, steps;
    if (scanf("%d %d %d", &x, &y, &steps) != 3) return 1;
    printf("%.17g\n", findProb(x, y, steps));
}

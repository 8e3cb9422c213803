#include <cstdio>

int n, grid[10][10], pos[2][10];
long long ans;

bool safe(int colour, int row, int col) {
    for (int above = 0; above < row; above++) {
        int gap = pos[colour][above] - col;
        if (gap == 0 || gap == row - above || gap == above - row) return false;
    }
    return grid[row][col] && (colour == 0 || pos[0][row] != col);
}

void dfs(int colour, int row) {
    if (row == n) {
        if (colour == 0) dfs(1, 0);
        else ans++;
        return;
    }
    for (int col = 0; col < n; col++) {
        if (!safe(colour, row, col)) continue;
        pos[colour][row] = col;
        dfs(colour, row + 1);
    }
}

int main() {
    scanf("%d", &n);
    for (int row = 0; row < n; row++)
        for (int col = 0; col < n; col++) scanf("%d", &grid[row][col]);
    dfs(0, 0);
    printf("%lld\n", ans);
}

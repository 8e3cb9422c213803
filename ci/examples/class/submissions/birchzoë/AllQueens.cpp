#include <cstdio>

int n, pos[16];
bool used[16], rising[32], falling[32];

void dfs(int row) {
    if (row == n) {
        for (int i = 0; i < n; i++) printf("%d ", pos[i] + 1);
        printf("\n");
        return;
    }
    for (int col = 0; col < n; col++) {
        if (used[col] || rising[row + col] || falling[row - col + n]) continue;
        used[col] = rising[row + col] = falling[row - col + n] = true;
        pos[row] = col;
        dfs(row + 1);
        used[col] = rising[row + col] = falling[row - col + n] = false;
    }
}

int main() {
    int tests;
    scanf("%d", &tests);
    while (tests--) {
        scanf("%d", &n);
        dfs(0);
    }
}

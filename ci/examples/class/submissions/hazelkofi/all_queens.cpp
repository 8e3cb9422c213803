#include <cstdio>

int n, spot[16];
bool held[16], rising[32], falling[32];

void explore(int row) {
    if (row == n) {
        for (int i = 0; i < n; i++) printf("%d ", spot[i] + 1);
        printf("\n");
        return;
    }
    for (int col = 0; col < n; col++) {
        if (held[col] || rising[row + col] || falling[row - col + n]) continue;
        held[col] = rising[row + col] = falling[row - col + n] = true;
        spot[row] = col;
        explore(row + 1);
        held[col] = rising[row + col] = falling[row - col + n] = false;
    }
}

int main() {
    int tests;
    scanf("%d", &tests);
    while (tests--) {
        scanf("%d", &n);
        explore(0);
    }
}

#include <cstdio>

int n, huanghou[16];
bool lie[16], rising[32], falling[32];

void sousuo(int row) {
    if (row == n) {
        for (int i = 0; i < n; i++) printf("%d ", huanghou[i] + 1);
        printf("\n");
        return;
    }
    for (int col = 0; col < n; col++) {
        if (lie[col] || rising[row + col] || falling[row - col + n]) continue;
        lie[col] = rising[row + col] = falling[row - col + n] = true;
        huanghou[row] = col;
        sousuo(row + 1);
        lie[col] = rising[row + col] = falling[row - col + n] = false;
    }
}

int main() {
    int tests;
    scanf("%d", &tests);
    while (tests--) {
        scanf("%d", &n);
        sousuo(0);
    }
}

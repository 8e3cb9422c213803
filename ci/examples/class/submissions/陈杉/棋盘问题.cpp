#include <cstdio>

int n, k;
char qipan[10][10];
bool lie[10];
long long sum;

void sousuo(int start, int placed) {
    if (placed == k) {
        sum++;
        return;
    }
    for (int row = start; row < n; row++) {
        for (int col = 0; col < n; col++) {
            if (qipan[row][col] != '#' || lie[col]) continue;
            lie[col] = true;
            sousuo(row + 1, placed + 1);
            lie[col] = false;
        }
    }
}

int main() {
    while (scanf("%d %d", &n, &k) == 2 && n != -1) {
        for (int row = 0; row < n; row++) scanf("%s", qipan[row]);
        sum = 0;
        sousuo(0, 0);
        printf("%lld\n", sum);
    }
}
